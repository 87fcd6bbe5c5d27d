//! Finds clear reasons why a level cannot be won. `check` and the solver both report them.

use crate::world::trigger::{Quantity, QuantityTest, Trigger};
use crate::world::{
    Cell, Colour, DoorMode, Grid, Level, OpenLocks, Requirement, Task, Tile, is_beside,
};

const SEALED_EXIT: &str = "stone or another lasting wall seals this exit off; expected a way from the start, by floor, bricks or teleporters";

/// A problem with a level, and the cell that shows it.
#[derive(PartialEq)]
pub(crate) struct LevelProblem {
    pub cell: Cell,
    pub reason: String,
}

impl LevelProblem {
    pub fn at(cell: Cell, reason: impl Into<String>) -> Self {
        Self { cell, reason: reason.into() }
    }
}

struct WinCheck<'a> {
    level: &'a Level,
    reached: Grid<bool>,
}

/// Returns the problems that prevent a win first, and then the tiles that are only useless.
pub(crate) fn problems(level: &Level) -> Vec<LevelProblem> {
    if !level.rules.has_hero() {
        return Vec::new();
    }
    let check = WinCheck::of(level);
    if !level.is_decided_by_map() {
        return check.impossible_goal().into_iter().collect();
    }
    let mut problems: Vec<LevelProblem> = Vec::new();
    for problem in check.obstacles().chain(check.useless_things()) {
        if problems.iter().all(|reported| reported.reason != problem.reason) {
            problems.push(problem);
        }
    }
    problems
}

/// Returns why the level cannot be won, if the map alone shows that.
pub(crate) fn obstacle(level: &Level) -> Option<String> {
    if level.is_endless() {
        return Some("its waves go on for ever".into());
    }
    if !level.rules.has_hero() {
        return None;
    }
    let check = WinCheck::of(level);
    let LevelProblem { cell, reason } = if level.is_decided_by_map() {
        check.obstacles().next()?
    } else {
        check.impossible_goal()?
    };
    Some(format!("{reason} (row {}, column {})", cell.row() + 1, cell.column() + 1))
}

impl<'a> WinCheck<'a> {
    fn of(level: &'a Level) -> Self {
        Self { level, reached: level.reachable(DoorMode::AlsoPass) }
    }

    fn unreached(&self, is_wanted: impl Fn(Tile) -> bool) -> impl Iterator<Item = Cell> {
        self.level.tiles.cells_where(is_wanted).filter(|&cell| !self.reached[cell])
    }

    fn can_be(&self, colour: Colour) -> bool {
        let mut buckets = self.level.tiles.cells_where(|tile| tile == Tile::Bucket(colour));
        colour == Colour::LightBlue || buckets.any(|bucket| is_beside(&self.reached, bucket))
    }

    /// Returns the cause for each task that cannot be done.
    fn obstacles(&self) -> impl Iterator<Item = LevelProblem> {
        let tasks = self.level.tasks.iter();
        let impossible = tasks.filter(|task| !task.is_reachable(&self.reached, &self.level.tiles));
        let causes = impossible.filter_map(|&task| {
            let places: Vec<_> = self.unreached(|tile| task.is_done_at(tile)).collect();
            let sealed = match task {
                Task::TakeGold => "this gold is out of reach; expected a way to every piece",
                Task::FindDoorKey => "this door key is out of reach, so the exit stays shut",
                Task::Leave => self.sealed_exit(),
                Task::BeatGuards | Task::DefendKeep => return None,
            };
            let place = *places.first()?;
            Some(self.find_blocker(place).unwrap_or_else(|| LevelProblem::at(place, sealed)))
        });
        causes.chain(self.too_few_keys(|reached| self.level.are_all_tasks_reachable(reached)))
    }

    /// Reports a level that could be won only with more keys. It points at a lock that must be
    /// opened.
    fn too_few_keys(&self, is_enough: impl Fn(&Grid<bool>) -> bool) -> Option<LevelProblem> {
        let level = self.level;
        let mut locks = OpenLocks::new();
        locks.extend(level.locks().filter(|&lock| self.reached[lock]));
        let &last = locks.last()?;
        if !is_enough(&self.reached) || !level.lacks_keys(&OpenLocks::new(), &is_enough) {
            return None;
        }
        let is_in_the_way = |lock: &Cell| {
            let mut others = locks.clone();
            others.remove(lock);
            !is_enough(&level.reachable_through(&others))
        };
        let lock = locks.iter().copied().rfind(is_in_the_way).unwrap_or(last);
        let reason = "there are too few keys for the locks in the way; expected a key before each";
        Some(LevelProblem::at(lock, reason))
    }

    /// Reports a level that only triggers can win, if clearly none ever will. If triggers change
    /// the map, the level is assumed to be winnable.
    fn impossible_goal(&self) -> Option<LevelProblem> {
        let level = self.level;
        let may_change =
            level.rules.tile_changes().next().is_some() || level.cast.has_own_mechanics;
        if !level.tasks.is_empty() || may_change {
            return None;
        }
        let problems: Option<Vec<_>> = level.goals().map(|goal| self.why_never(goal)).collect();
        problems?.into_iter().next()
    }

    fn why_never(&self, goal: &Trigger) -> Option<LevelProblem> {
        if let Some(place) = goal.required_cell().filter(|&place| !self.reached[place]) {
            return Some(LevelProblem::at(
                place,
                "the goal's place is out of reach, so there is no way to win",
            ));
        }
        if let Some(problem) =
            goal.required_cell().and_then(|place| self.too_few_keys(|reached| reached[place]))
        {
            return Some(problem);
        }
        let mut tests = goal.tests().filter(|test| test.quantity == Quantity::Beaten);
        tests.find_map(|test| {
            let most = self.max_defeatable(test)?;
            let reason = format!(
                "the goal is to beat {}, and the level has only {most}, so there is no way to win",
                test.target()
            );
            (most < test.target() && !test.is_true_for(0))
                .then(|| LevelProblem::at(self.level.start, reason))
        })
    }

    /// Returns how many enemies that `test` counts can be defeated, or `None` if there is no limit.
    fn max_defeatable(&self, test: QuantityTest) -> Option<u32> {
        let level = self.level;
        let mut spawned = level.rules.triggers.iter().flat_map(Trigger::spawns);
        if spawned.any(|(breed, _)| test.counts(breed)) {
            return None;
        }
        let mut total = 0;
        let drawn = level.enemies.iter().map(|&(_, breed)| (breed, 1));
        for (breed, count) in drawn.chain(level.rules.spawns.iter().copied()) {
            if test.counts(breed) {
                if level.breed(breed).comes_back {
                    return None;
                }
                total += count;
            }
        }
        Some(total)
    }

    /// Finds the tile that the hero cannot take on the way to `place`. `None` means permanent
    /// walls.
    fn find_blocker(&self, place: Cell) -> Option<LevelProblem> {
        let tiles = &self.level.tiles;
        let is_beyond = |cell| !self.reached[cell] && !self.level.is_permanent(tiles[cell]);
        let beyond = self.level.flood(place, DoorMode::AlsoPass, is_beyond);
        let mut edge =
            beyond.cells_where(|is_in| is_in).filter(|&cell| is_beside(&self.reached, cell));
        edge.find_map(|cell| self.unmet_requirement(cell))
    }

    fn unmet_requirement(&self, cell: Cell) -> Option<LevelProblem> {
        let never_orange = |action| {
            format!(
                "the hero can never be orange to {action}; expected an orange bucket within reach"
            )
        };
        let has_key =
            || self.level.tiles.cells_where(|tile| tile == Tile::Key).any(|key| self.reached[key]);
        let reason = match self.level.tiles[cell].requirement()? {
            Requirement::Colour(colour) if !self.can_be(colour) => format!(
                "the hero can never be {} to take this brick; expected a bucket of that colour within reach",
                colour_in_words(colour)
            ),
            Requirement::NoKeyYet if !self.can_be(Colour::Orange) => never_orange("take this key"),
            Requirement::Key if !self.can_be(Colour::Orange) => never_orange("open this lock"),
            Requirement::Key if !has_key() => {
                "this lock has no key; expected one within reach".into()
            }
            Requirement::DoorKey => {
                "this locked door has no key before it; expected a door key within reach".into()
            }
            Requirement::NoColouredBricks => return self.brick_that_stays(),
            _ => return None,
        };
        Some(LevelProblem::at(cell, reason))
    }

    fn brick_that_stays(&self) -> Option<LevelProblem> {
        let bricks = || self.unreached(|tile| matches!(tile, Tile::ColouredBrick(_)));
        bricks().find_map(|brick| self.unmet_requirement(brick)).or_else(|| {
            let brick = bricks().next()?;
            let Tile::ColouredBrick(colour) = self.level.tiles[brick] else { return None };
            let colour = colour_in_words(colour);
            Some(LevelProblem::at(
                brick,
                format!("this {colour} brick is out of reach, so the gold cannot be taken"),
            ))
        })
    }

    /// Finds bricks and locks that can never be taken, and an exit behind permanent walls.
    fn useless_things(&self) -> impl Iterator<Item = LevelProblem> {
        let level = self.level;
        let stuck = self.unreached(|tile| matches!(tile, Tile::ColouredBrick(_) | Tile::Lock));
        let open = level
            .flood(level.start, DoorMode::AlsoPass, |cell| !level.is_permanent(level.tiles[cell]));
        // An exit behind another exit is not sealed off. It is just never needed.
        let is_sealed =
            |exit: &Cell| !exit.square(1).any(|near| open[near] && level.tiles[near] == Tile::Exit);
        let sealed = self.unreached(|tile| tile == Tile::Exit).find(is_sealed);
        stuck
            .filter_map(|cell| self.unmet_requirement(cell))
            .chain(sealed.map(|exit| LevelProblem::at(exit, self.sealed_exit())))
    }

    fn sealed_exit(&self) -> &'static str {
        let rules = &self.level.rules;
        if rules.has_walking_hero() && !rules.hero_can_attack() {
            "walls seal this exit off, and the hero has no attack to break bricks; expected a way from the start, by floor or teleporters"
        } else {
            SEALED_EXIT
        }
    }
}

fn colour_in_words(colour: Colour) -> String {
    colour.name().replace('_', " ")
}
