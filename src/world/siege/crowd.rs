//! The marchers sorted into blocks of the map, so that a tower looks only at those near it.

use super::Routes;
use crate::world::{COLUMNS, Gremlin, Point, TILE};

/// The side of a block, in pixels. The map is no higher than it is wide.
const BLOCK: i32 = 2 * TILE;
const ACROSS: usize = COLUMNS / 2;
const NOBODY: u16 = u16::MAX;

/// Each block is a chain of places in the world's list of enemies.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Crowd {
    first: [[u16; ACROSS]; ACROSS],
    links: Vec<Link>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Link {
    next: u16,
    /// Many towers ask, so it is worked out once.
    pixels_to_keep: i32,
}

impl Default for Crowd {
    fn default() -> Self {
        Self { first: [[NOBODY; ACROSS]; ACROSS], links: Vec::new() }
    }
}

fn block(pixels: i32) -> usize {
    (pixels.max(0) as usize / BLOCK as usize).min(ACROSS - 1)
}

impl Crowd {
    /// Those who came in first are first in a chain, as they are most often the foremost.
    pub fn sort(&mut self, enemies: &[Gremlin], routes: &Routes) {
        self.first = [[NOBODY; ACROSS]; ACROSS];
        self.links.resize(enemies.len(), Link { next: NOBODY, pixels_to_keep: 0 });
        for (index, (enemy, link)) in enemies.iter().zip(&mut self.links).enumerate().rev() {
            if enemy.is_on_the_march() {
                let first = &mut self.first[block(enemy.position.y)][block(enemy.position.x)];
                *link = Link { next: *first, pixels_to_keep: enemy.pixels_to_keep(routes) };
                *first = index as u16;
            }
        }
    }

    /// Visits every marcher that is within `reach` across and down of `centre`, and some others,
    /// with its place in the list and its pixels to the keep.
    pub fn visit_near(&self, centre: Point, reach: Point, mut visit: impl FnMut(usize, i32)) {
        let (from, to) = (centre - reach, centre + reach);
        for row in &self.first[block(from.y)..=block(to.y)] {
            for &first in &row[block(from.x)..=block(to.x)] {
                let mut index = usize::from(first);
                while let Some(link) = self.links.get(index) {
                    visit(index, link.pixels_to_keep);
                    index = link.next.into();
                }
            }
        }
    }
}
