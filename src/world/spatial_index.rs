//! A spatial index. It sorts a list of things into square blocks of the map, so that a tower or a
//! spell checks only the things near it.

use super::{COLUMNS, Hitbox, Point, TILE};

/// The side of a block, in pixels. The grid of blocks is square, as wide as the map's longer side.
const BLOCK: i32 = 2 * TILE;
const ACROSS: usize = COLUMNS / 2;
const NOBODY: u32 = u32::MAX;

/// Each block holds a linked list of indexes into the original list, in increasing order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Crowd {
    first: [[u32; ACROSS]; ACROSS],
    next: Vec<u32>,
}

impl Default for Crowd {
    fn default() -> Self {
        Self { first: [[NOBODY; ACROSS]; ACROSS], next: Vec::new() }
    }
}

fn block(pixels: i32) -> usize {
    (pixels.max(0) as usize / BLOCK as usize).min(ACROSS - 1)
}

impl Crowd {
    /// Sorts `things` into blocks. A thing with no position is left out.
    pub fn sort<T>(&mut self, things: &[T], position: impl Fn(&T) -> Option<Point>) {
        self.first = [[NOBODY; ACROSS]; ACROSS];
        self.next.resize(things.len(), NOBODY);
        for (index, (thing, next)) in things.iter().zip(&mut self.next).enumerate().rev() {
            if let Some(at) = position(thing) {
                let first = &mut self.first[block(at.y)][block(at.x)];
                *next = *first;
                *first = index as u32;
            }
        }
    }

    /// Calls `visit` with the index of every thing within `reach` of `centre` on both axes. It may
    /// also visit some things that are further away.
    pub fn visit_near(&self, centre: Point, reach: Point, mut visit: impl FnMut(usize)) {
        let (from, to) = (centre - reach, centre + reach);
        for row in &self.first[block(from.y)..=block(to.y)] {
            for &first in &row[block(from.x)..=block(to.x)] {
                let mut index = first as usize;
                while let Some(&next) = self.next.get(index) {
                    visit(index);
                    index = next as usize;
                }
            }
        }
    }

    /// Returns the lowest index near `centre` that `touches`. No hitbox may exceed `Hitbox::Body`.
    pub fn first_to_touch(&self, centre: Point, touches: impl Fn(usize) -> bool) -> Option<usize> {
        let mut first = None;
        let reach = Hitbox::Body as i32;
        self.visit_near(centre, Point::new(reach, reach), |index| {
            if first.is_none_or(|first| index < first) && touches(index) {
                first = Some(index);
            }
        });
        first
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Nearby things are visited. Distant things, and things with no position, are not.
    #[test]
    fn only_those_nearby_are_visited() {
        let things = [Some((300, 300)), Some((500, 300)), None, Some((321, 279)), Some((300, 60))];
        let mut crowd = Crowd::default();
        crowd.sort(&things, |thing| thing.map(|(x, y)| Point::new(x, y)));
        let mut visited = Vec::new();
        crowd.visit_near(Point::new(300, 300), Point::new(21, 21), |index| visited.push(index));
        visited.sort();
        assert_eq!(visited, [0, 3]);
    }
}
