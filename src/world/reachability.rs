//! Works out from the map alone which cells the hero could ever reach.
//!
//! The search is optimistic: it assumes that every crate can be moved, and that one key opens every
//! lock. So a cell that it reports as unreachable really is unreachable.

use super::{
    Cell, Colour, DistanceMap, Grid, Inventory, Level, OnTouch, Requirement, Solidity, Task, Tile,
    World,
};
use std::collections::{BTreeSet, HashSet};

/// After trying this many ways to spend the keys, the search assumes that there are enough keys.
const MAX_LOCK_SETS: usize = 200;

pub(crate) type OpenLocks = BTreeSet<Cell>;

/// How the search treats teleport doors.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum DoorMode {
    /// A door always teleports, as it does for a hero who only walks.
    Teleport,
    /// A door can also be crossed. A shot flies over it, and a sword or a dash can get past it.
    AlsoPass,
}

/// Everything that the hero could collect, as if the hero could hold it all at once.
#[derive(Clone, Copy, PartialEq)]
struct BestInventory {
    colours: [bool; Colour::ALL.len()],
    has_key: bool,
    has_door_key: bool,
    has_cleared_bricks: bool,
}

impl BestInventory {
    const MAX_GAINS: usize = Colour::ALL.len() + 3;

    fn satisfies(self, requirement: Requirement) -> bool {
        let is_orange = self.colours[Colour::Orange as usize];
        match requirement {
            Requirement::Nothing => true,
            Requirement::Colour(colour) => self.colours[colour as usize],
            Requirement::NoKeyYet => is_orange,
            Requirement::Key => is_orange && self.has_key,
            Requirement::NoColouredBricks => self.has_cleared_bricks,
            Requirement::DoorKey => self.has_door_key,
        }
    }

    fn with_all_in(mut self, reached: &Grid<bool>, tiles: &Grid<Tile>) -> Self {
        self.has_cleared_bricks = true;
        for (cell, tile) in tiles.iter() {
            match tile {
                Tile::Bucket(colour) => self.colours[colour as usize] |= is_beside(reached, cell),
                Tile::Key => self.has_key |= reached[cell],
                Tile::ColouredBrick(_) => self.has_cleared_bricks &= reached[cell],
                _ => self.has_door_key |= tile.holds_door_key() && reached[cell],
            }
        }
        self
    }
}

impl Level {
    /// Returns the cells that the hero can reach from the level's start.
    pub fn reachable(&self, doors: DoorMode) -> Grid<bool> {
        self.reachable_from(&self.tiles, self.start, Inventory::default(), doors)
    }

    pub fn locks(&self) -> impl Iterator<Item = Cell> {
        self.tiles.cells_where(|tile| tile == Tile::Lock)
    }

    /// Works like `reachable`, but treats the `open` locks as floor and the others as stone.
    pub fn reachable_through(&self, open: &OpenLocks) -> Grid<bool> {
        let tiles = Grid::from_fn(self.tiles.size(), Tile::Stone, |cell| match self.tiles[cell] {
            Tile::Lock if open.contains(&cell) => Tile::Floor,
            Tile::Lock => Tile::Stone,
            tile => tile,
        });
        self.reachable_from(&tiles, self.start, Inventory::default(), DoorMode::AlsoPass)
    }

    pub fn are_all_tasks_reachable(&self, reached: &Grid<bool>) -> bool {
        self.tasks.iter().all(|task| task.is_reachable(reached, &self.tiles))
    }

    pub fn lacks_keys_to_win(&self, open: &OpenLocks) -> bool {
        self.lacks_keys(open, |reached| self.are_all_tasks_reachable(reached))
    }

    /// Returns true if no choice of more locks to open, at one key each, satisfies `is_enough`.
    pub fn lacks_keys(&self, open: &OpenLocks, is_enough: impl Fn(&Grid<bool>) -> bool) -> bool {
        let mut tried = HashSet::new();
        let mut choices = vec![open.clone()];
        for _ in 0..MAX_LOCK_SETS {
            let Some(opened) = choices.pop() else { return true };
            let reached = self.reachable_through(&opened);
            if is_enough(&reached) {
                return false;
            }
            let keys = self.tiles.cells_where(|tile| tile == Tile::Key).filter(|&key| reached[key]);
            if keys.count() <= opened.len() {
                continue;
            }
            for lock in self.locks() {
                let mut more = opened.clone();
                if is_beside(&reached, lock) && more.insert(lock) && tried.insert(more.clone()) {
                    choices.push(more);
                }
            }
        }
        false
    }

    /// Repeats a flood fill each time it reaches a new colour, a key or the last coloured brick.
    fn reachable_from(
        &self,
        tiles: &Grid<Tile>,
        from: Cell,
        inventory: Inventory,
        doors: DoorMode,
    ) -> Grid<bool> {
        let mut best = BestInventory {
            colours: Colour::ALL.map(|colour| colour == inventory.colour),
            has_key: inventory.has_key,
            has_door_key: inventory.has_door_key,
            has_cleared_bricks: !self.uses_colour,
        };
        let flood = |best: BestInventory| {
            self.flood(from, doors, |cell| match tiles[cell].requirement() {
                Some(requirement) => best.satisfies(requirement),
                None => !self.is_permanent(tiles[cell]),
            })
        };
        let mut reached = flood(best);
        for _ in 0..BestInventory::MAX_GAINS {
            let more = best.with_all_in(&reached, tiles);
            if more == best {
                break;
            }
            best = more;
            reached = flood(best);
        }
        reached
    }

    /// Returns whether `tile` is a wall that this level's hero can never remove.
    pub fn is_permanent(&self, tile: Tile) -> bool {
        let properties = tile.properties();
        let can_clear = (tile.is_breakable() && self.rules.hero_can_attack())
            || (properties.touch == OnTouch::Push && self.rules.has_walking_hero());
        let is_passable = matches!(properties.solidity, Solidity::Ground | Solidity::TemporaryWall)
            || tile.requirement().is_some()
            || can_clear;
        !is_passable
    }

    pub fn flood(
        &self,
        from: Cell,
        doors: DoorMode,
        is_passable: impl Fn(Cell) -> bool,
    ) -> Grid<bool> {
        // An open exit ends the level, so the hero cannot walk across it.
        let may_cross_exits = self.tasks != [Task::Leave];
        let next_cells = |cell: Cell| {
            let goes_on = may_cross_exits || cell == from || self.tiles[cell] != Tile::Exit;
            let beside = if goes_on { cell.neighbours() } else { [cell; 4] };
            let landings = beside.map(|next| self.landing(next));
            [landings, if doors == DoorMode::AlsoPass { beside } else { landings }]
                .into_iter()
                .flatten()
        };
        let mut steps = DistanceMap::none(self.tiles.size());
        steps.spread([from], next_cells, is_passable);
        steps.reached()
    }
}

impl World {
    /// Returns whether the map alone shows that the level can no longer be won on this life.
    pub(crate) fn is_unwinnable(&self) -> bool {
        if !self.level.is_decided_by_map() {
            return false;
        }
        let here = self.wizard.position.cell();
        let reached =
            self.level.reachable_from(&self.tiles, here, self.inventory, DoorMode::AlsoPass);
        let is_possible =
            |&task: &Task| self.has_done(task) || task.is_reachable(&reached, &self.tiles);
        // A fireball in flight may still have a colour that the hero has lost.
        self.fireballs.is_empty() && !self.level.tasks.iter().all(is_possible)
    }
}

pub(crate) fn is_beside(reached: &Grid<bool>, cell: Cell) -> bool {
    cell.neighbours().into_iter().any(|next| reached[next])
}
