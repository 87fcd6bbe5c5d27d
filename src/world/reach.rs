//! Where the hero could ever get to, going by the map alone.
//!
//! It errs on the hopeful side: every crate gives way, and one key opens every lock. So what it
//! calls out of reach really is.

use super::{Cell, Colour, Direction, Grid, Inventory, Level, Tile};

impl Level {
    /// The cells that the hero can get to stand on, from the level's start.
    pub fn reachable(&self) -> Grid<bool> {
        self.reachable_from(&self.tiles, self.start, Inventory::default())
    }

    /// Floods the map again each time that it finds a colour or a key, or the last coloured brick.
    pub fn reachable_from(
        &self,
        tiles: &Grid<Tile>,
        from: Cell,
        inventory: Inventory,
    ) -> Grid<bool> {
        let mut colours = Colour::ALL.map(|colour| colour == inventory.colour);
        let (mut has_key, mut may_take_gold) = (inventory.has_key, false);
        loop {
            let is_orange = colours[Colour::Orange as usize];
            let reached = self.flood(tiles, from, |tile| match tile {
                Tile::ColouredBrick(colour) => colours[colour as usize],
                Tile::Key => is_orange,
                Tile::Lock => is_orange && has_key,
                Tile::Gold => may_take_gold,
                _ => !self.is_permanent(tile),
            });
            let before = (colours, has_key, may_take_gold);
            may_take_gold = true;
            for (cell, tile) in tiles.iter() {
                match tile {
                    Tile::Bucket(colour) => colours[colour as usize] |= is_beside(&reached, cell),
                    Tile::Key => has_key |= reached[cell],
                    Tile::ColouredBrick(_) => may_take_gold &= reached[cell],
                    _ => {}
                }
            }
            if before == (colours, has_key, may_take_gold) || !self.has_gold_tiles {
                return reached;
            }
        }
    }

    /// Whether this is a wall that this level's hero can never remove.
    pub fn is_permanent(&self, tile: Tile) -> bool {
        matches!(tile, Tile::Stone | Tile::Bucket(_) | Tile::Devil)
            || (self.rules.is_for_ball() && tile.is_wall() && !tile.is_golds())
    }

    fn flood(
        &self,
        tiles: &Grid<Tile>,
        from: Cell,
        gives_way: impl Fn(Tile) -> bool,
    ) -> Grid<bool> {
        // An open exit ends the level, so nobody walks on across one.
        let may_cross_exits = self.has_door_key || self.has(Tile::Gold);
        let mut reached = Grid::filled(false);
        reached[from] = true;
        let mut frontier = vec![from];
        while let Some(cell) = frontier.pop() {
            for next in Direction::ALL.map(|way| self.landing(cell.neighbour(way))) {
                if !reached[next] && gives_way(tiles[next]) {
                    reached[next] = true;
                    frontier.extend((may_cross_exits || tiles[next] != Tile::Exit).then_some(next));
                }
            }
        }
        reached
    }

    /// Whether all that a win needs is within reach: every piece of gold, a door key if one is
    /// needed, and an exit if there is one.
    pub fn is_goal_in(&self, reached: &Grid<bool>, tiles: &Grid<Tile>, has_door_key: bool) -> bool {
        let reaches = |kind: fn(Tile) -> bool| tiles.cells_where(kind).any(|cell| reached[cell]);
        tiles.cells_where(|tile| tile == Tile::Gold).all(|cell| reached[cell])
            && (has_door_key
                || !self.has_door_key
                || !self.has(Tile::Exit)
                || reaches(Tile::holds_door_key))
            && (!self.has(Tile::Exit) || reaches(|tile| tile == Tile::Exit))
    }
}

pub(crate) fn is_beside(reached: &Grid<bool>, cell: Cell) -> bool {
    Direction::ALL.into_iter().any(|way| reached[cell.neighbour(way)])
}
