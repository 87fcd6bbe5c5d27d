//! How a level is won and lost. The rules, the reader, `check` and the solver all ask here.

use super::{Event, Gremlin, Grid, Ticks, Tile, World};

const HURRY: Ticks = Ticks::seconds(10);

/// Something that a win needs. A level is won on the tick when all of its tasks are done,
/// if it has any, or by a trigger.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Task {
    /// Every piece.
    TakeGold,
    /// Any one.
    FindDoorKey,
    /// Every enemy that guards.
    BeatGuards,
    /// Any one, after the other tasks.
    Leave,
    /// Until the last wave is gone. A siege has no other task.
    HoldKeep,
}

impl Task {
    /// What a map asks for, going by the kinds of tile that it `has`. With none it cannot be won.
    pub fn all_for(has: impl Fn(Tile) -> bool) -> Vec<Self> {
        let has_exit = has(Tile::Exit);
        let mut tasks = Vec::new();
        if has(Tile::Gold) {
            tasks.push(Self::TakeGold);
        }
        if has_exit && (has(Tile::DoorKey) || has(Tile::KeyBarrel)) {
            tasks.push(Self::FindDoorKey);
        }
        if has_exit {
            tasks.push(Self::Leave);
        }
        tasks
    }

    /// Whether the hero must get to such a tile for it.
    pub fn is_done_at(self, tile: Tile) -> bool {
        match self {
            Self::TakeGold => tile == Tile::Gold,
            Self::FindDoorKey => tile.holds_door_key(),
            Self::Leave => tile == Tile::Exit,
            Self::BeatGuards | Self::HoldKeep => false,
        }
    }

    /// Whether a hero who can get to the `reached` cells can do it.
    pub fn is_within(self, reached: &Grid<bool>, tiles: &Grid<Tile>) -> bool {
        let mut places = tiles.cells_where(|tile| self.is_done_at(tile));
        match self {
            Self::TakeGold => places.all(|cell| reached[cell]),
            Self::FindDoorKey | Self::Leave => places.any(|cell| reached[cell]),
            Self::BeatGuards | Self::HoldKeep => true,
        }
    }
}

/// What being hurt costs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Penalty {
    /// A life, and the level starts again.
    Reload,
    /// A life, and the hero starts again on the map as it is.
    KeepMap,
    /// Hearts, and play goes on.
    Hearts,
}

impl World {
    pub(crate) fn has_done(&self, task: Task) -> bool {
        match task {
            Task::TakeGold => self.gold_left == 0,
            Task::FindDoorKey => self.inventory.has_door_key,
            Task::Leave => self.wizard.is_on_exit,
            Task::BeatGuards => self.guards().next().is_none(),
            Task::HoldKeep => self.siege.as_ref().is_some_and(|siege| siege.is_held()),
        }
    }

    pub(crate) fn guards(&self) -> impl Iterator<Item = &Gremlin> {
        self.gremlins.iter().filter(|enemy| self.level.breed(enemy.breed).guards)
    }

    /// An exit is shut while there is gold to take, a door key to find or a guard to beat.
    pub fn is_exit_open(&self) -> bool {
        self.level.tasks.iter().all(|&task| task == Task::Leave || self.has_done(task))
    }

    /// Wins the level, if every task is done.
    pub(super) fn wins(&mut self) -> bool {
        // On nearly every tick, this is all that is asked.
        if !self.wizard.is_on_exit && self.level.tasks.last() == Some(&Task::Leave) {
            return false;
        }
        self.wins_if_all_is_done()
    }

    #[inline(never)]
    fn wins_if_all_is_done(&mut self) -> bool {
        let tasks = &self.level.tasks;
        if !tasks.is_empty() && tasks.iter().all(|&task| self.has_done(task)) {
            self.win();
        }
        self.is_won
    }

    pub(super) fn win(&mut self) {
        self.is_won = true;
        if let Some(left) = self.time_left {
            self.score += left.0 / Ticks::PER_SECOND;
        }
        self.events.push(Event::LevelWon(self.age));
    }

    /// Running out of time hurts as an enemy does, and no shield helps.
    pub(super) fn runs_out_of_time(&mut self) -> bool {
        let Some(left) = &mut self.time_left else { return false };
        let is_out = left.expires();
        if *left <= HURRY && left.0 % Ticks::PER_SECOND == 0 {
            self.events.push(Event::Hurry);
        }
        is_out
    }
}
