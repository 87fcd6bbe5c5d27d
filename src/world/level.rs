//! A level as it was loaded: everything about it that play never changes.

use super::{Breed, BreedId, Cell, Direction, Effect, Grid, Ticks, Tile};

/// What a config says about how one level plays.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Rules {
    pub wizard_cooldown: Ticks,
    pub enemy_cooldown: Ticks,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Door {
    pub cell: Cell,
    pub leads_to: Cell,
    /// The symbol that all the doors of its ring share.
    pub ring: char,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Level {
    pub name: Option<String>,
    pub rules: Rules,
    pub breeds: Vec<Breed>,
    pub tiles: Grid<Tile>,
    pub start: Cell,
    pub enemies: Vec<(Cell, BreedId)>,
    /// Each pad, with its effect if it always gives the same one.
    pub pads: Vec<(Cell, Option<Effect>)>,
    pub doors: Vec<Door>,
}

impl Level {
    pub fn breed(&self, id: BreedId) -> &Breed {
        &self.breeds[usize::from(id.0)]
    }

    /// Where the wizard stands after walking onto `cell`: there, unless it is a door.
    pub fn landing(&self, cell: Cell) -> Cell {
        if self.tiles[cell] != Tile::Door {
            return cell;
        }
        self.doors.iter().find(|door| door.cell == cell).map_or(cell, |door| door.leads_to)
    }

    /// The cells that the wizard can get to stand on, by walking, blasting and taking doors.
    pub fn reachable(&self) -> Grid<bool> {
        let mut reached = Grid::filled(false);
        reached[self.start] = true;
        let mut frontier = vec![self.start];
        while let Some(cell) = frontier.pop() {
            for direction in Direction::ALL {
                let next = self.landing(cell.neighbour(direction));
                if !self.tiles[next].is_permanent() && !reached[next] {
                    reached[next] = true;
                    // An exit ends the level, so nobody walks on across one.
                    if self.tiles[next] != Tile::Exit {
                        frontier.push(next);
                    }
                }
            }
        }
        reached
    }
}
