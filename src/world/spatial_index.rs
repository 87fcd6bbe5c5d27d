//! A spatial index. It sorts a list of things into square blocks of the map, so that a tower or a
//! spell checks only the things near it.

use super::{COLUMNS, Hitbox, Point, TILE};

/// The side of a block, in pixels. The grid of blocks is square, as wide as the map's longer side.
const BLOCK_SIZE: i32 = 2 * TILE;
const BLOCKS_PER_SIDE: usize = COLUMNS / 2;
const END_OF_LIST: u32 = u32::MAX;

/// Each block holds a linked list of indexes into the original list, in increasing order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct SpatialIndex {
    first: [[u32; BLOCKS_PER_SIDE]; BLOCKS_PER_SIDE],
    next: Vec<u32>,
}

impl Default for SpatialIndex {
    fn default() -> Self {
        Self { first: [[END_OF_LIST; BLOCKS_PER_SIDE]; BLOCKS_PER_SIDE], next: Vec::new() }
    }
}

fn block(pixels: i32) -> usize {
    (pixels.max(0) as usize / BLOCK_SIZE as usize).min(BLOCKS_PER_SIDE - 1)
}

impl SpatialIndex {
    /// Sorts `things` into blocks. A thing with no position is left out.
    pub fn rebuild<T>(&mut self, things: &[T], position: impl Fn(&T) -> Option<Point>) {
        self.first = [[END_OF_LIST; BLOCKS_PER_SIDE]; BLOCKS_PER_SIDE];
        self.next.resize(things.len(), END_OF_LIST);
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
    fn only_nearby_things_are_visited() {
        let things = [Some((300, 300)), Some((500, 300)), None, Some((321, 279)), Some((300, 60))];
        let mut spatial_index = SpatialIndex::default();
        spatial_index.rebuild(&things, |thing| thing.map(|(x, y)| Point::new(x, y)));
        let mut visited = Vec::new();
        spatial_index
            .visit_near(Point::new(300, 300), Point::new(21, 21), |index| visited.push(index));
        visited.sort();
        assert_eq!(visited, [0, 3]);
    }
}
