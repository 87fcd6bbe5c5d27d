//! A spatial index. It sorts a list of things into square blocks of the map, so that a tower or a
//! spell checks only the things near it.

use super::{Hitbox, Point, Size, TILE};

/// The side of a block, in pixels.
const BLOCK_SIZE: i32 = 2 * TILE;
const END_OF_LIST: u32 = u32::MAX;

/// Each block holds a linked list of indexes into the original list, in increasing order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct SpatialIndex {
    /// The grid of blocks is square, as wide as the map's longer side.
    blocks_per_side: usize,
    first: Vec<u32>,
    next: Vec<u32>,
}

impl SpatialIndex {
    pub fn new(size: Size) -> Self {
        let blocks_per_side = size.columns.max(size.rows).div_ceil((BLOCK_SIZE / TILE) as usize);
        let first = vec![END_OF_LIST; blocks_per_side * blocks_per_side];
        Self { blocks_per_side, first, next: Vec::new() }
    }

    fn block(&self, pixels: i32) -> usize {
        (pixels.max(0) as usize / BLOCK_SIZE as usize).min(self.blocks_per_side - 1)
    }

    /// Sorts `things` into blocks. A thing with no position is left out.
    pub fn rebuild<T>(&mut self, things: &[T], position: impl Fn(&T) -> Option<Point>) {
        self.first.fill(END_OF_LIST);
        self.next.resize(things.len(), END_OF_LIST);
        for (index, thing) in things.iter().enumerate().rev() {
            if let Some(at) = position(thing) {
                let block = self.block(at.y) * self.blocks_per_side + self.block(at.x);
                self.next[index] = self.first[block];
                self.first[block] = index as u32;
            }
        }
    }

    /// Calls `visit` with the index of every thing within `reach` of `centre` on both axes. It may
    /// also visit some things that are further away.
    pub fn visit_near(&self, centre: Point, reach: Point, mut visit: impl FnMut(usize)) {
        let (from, to) = (centre - reach, centre + reach);
        let (left, right) = (self.block(from.x), self.block(to.x));
        for row in self.block(from.y)..self.block(to.y) + 1 {
            let start = row * self.blocks_per_side;
            for &first in &self.first[start + left..=start + right] {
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
        let mut spatial_index = SpatialIndex::new(Size::CLASSIC);
        spatial_index.rebuild(&things, |thing| thing.map(|(x, y)| Point::new(x, y)));
        let mut visited = Vec::new();
        spatial_index
            .visit_near(Point::new(300, 300), Point::new(21, 21), |index| visited.push(index));
        visited.sort();
        assert_eq!(visited, [0, 3]);
    }
}
