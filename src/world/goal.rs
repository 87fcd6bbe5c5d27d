//! How a level is won and lost. The rules, the pack reader, `check` and the solver all use this.

use super::{Event, Gremlin, Grid, Ticks, Tile, World};

const WARNING_TIME: Ticks = Ticks::seconds(10);

/// A requirement for winning. A level that has tasks is won on the tick when all of them are done.
/// A trigger can also win a level.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Task {
    /// Take every piece of gold.
    TakeGold,
    /// Find any one door key.
    FindDoorKey,
    /// Defeat every guard.
    BeatGuards,
    /// Reach any exit, after the other tasks are done.
    Leave,
    /// Defend the keep until the last wave is gone. A siege has no other task.
    DefendKeep,
}

impl Task {
    /// Returns the tasks for a map, from the tiles that it `has`. With none, only a trigger can
    /// win.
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

    /// Returns whether the hero does this task by reaching this kind of tile.
    pub fn is_done_at(self, tile: Tile) -> bool {
        match self {
            Self::TakeGold => tile == Tile::Gold,
            Self::FindDoorKey => tile.holds_door_key(),
            Self::Leave => tile == Tile::Exit,
            Self::BeatGuards | Self::DefendKeep => false,
        }
    }

    /// Returns whether a hero who can get to the `reached` cells can do this task.
    pub fn is_reachable(self, reached: &Grid<bool>, tiles: &Grid<Tile>) -> bool {
        let mut places = tiles.cells_where(|tile| self.is_done_at(tile));
        match self {
            Self::TakeGold => places.all(|cell| reached[cell]),
            Self::FindDoorKey | Self::Leave => places.any(|cell| reached[cell]),
            Self::BeatGuards | Self::DefendKeep => true,
        }
    }
}

/// What being hurt costs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Penalty {
    /// The hero loses a life, and the level starts again.
    Reload,
    /// The hero loses a life and returns to the start. The map stays as it is.
    KeepMap,
    /// The hero loses hearts, and play continues.
    Hearts,
}

impl World {
    pub(crate) fn has_done(&self, task: Task) -> bool {
        match task {
            Task::TakeGold => self.gold_left == 0,
            Task::FindDoorKey => self.inventory.has_door_key,
            Task::Leave => self.wizard.is_on_exit,
            Task::BeatGuards => self.guards().next().is_none(),
            Task::DefendKeep => self.siege.as_ref().is_some_and(|siege| siege.is_held()),
        }
    }

    pub(crate) fn guards(&self) -> impl Iterator<Item = &Gremlin> {
        self.gremlins.iter().filter(|enemy| self.level.breed(enemy.breed).guards)
    }

    /// An exit is shut while there is gold to take, a door key to find or a guard to beat, and while
    /// the level's `win_requires` is not true.
    pub fn is_exit_open(&self) -> bool {
        self.level.tasks.iter().all(|&task| task == Task::Leave || self.has_done(task))
            && !self.triggers.is_win_blocked
    }

    /// Wins the level if every task is done. Returns whether the level is won.
    pub(super) fn try_win(&mut self) -> bool {
        // This quick test is enough on nearly every tick.
        if !self.wizard.is_on_exit && self.level.tasks.last() == Some(&Task::Leave) {
            return false;
        }
        self.win_if_all_tasks_done()
    }

    #[inline(never)]
    fn win_if_all_tasks_done(&mut self) -> bool {
        let tasks = &self.level.tasks;
        let are_done = !tasks.is_empty() && tasks.iter().all(|&task| self.has_done(task));
        if are_done && !self.triggers.is_win_blocked {
            self.win();
        }
        self.is_won
    }

    pub(super) fn win(&mut self) {
        self.is_won = true;
        if let Some(left) = self.time_left {
            self.score = self.score.saturating_add(left.0 / Ticks::PER_SECOND);
        }
        self.events.push(Event::LevelWon(self.age));
    }

    /// Counts the time limit down. Running out hurts like an enemy, and a shield does not help.
    pub(super) fn runs_out_of_time(&mut self) -> bool {
        let Some(left) = &mut self.time_left else { return false };
        let is_out = left.expires();
        if *left <= WARNING_TIME && left.0 % Ticks::PER_SECOND == 0 {
            self.events.push(Event::Hurry);
        }
        is_out
    }
}
