//! Hints from the text of the triggers. They only steer the search: the real game decides every win.

use crate::game::Game;
use crate::world::trigger::{
    Condition, Figure, Filter, Group, Location, Trigger, TriggerEvent, VariableId, Who,
};
use crate::world::{Cell, Level, Task, Thing, Ticks, Tile, World};

/// A line that repeats more slowly than this is not waited for after each move.
const LONGEST_REACTION: Ticks = Ticks::seconds(1);

#[derive(Default)]
pub(super) struct Clues {
    /// The variables that a condition reads, each with the value above which more is no use. Other
    /// variables, such as a count of moves, change nothing.
    variables: Vec<(VariableId, i32)>,
    /// The kinds of tile, and the cells, on which a trigger may notice the hero.
    watched_tiles: Vec<Thing>,
    watched_cells: Vec<Cell>,
    /// How long the triggers may need to react to a move.
    pub reaction_time: Ticks,
}

impl Clues {
    pub fn of(game: &Game) -> Self {
        let mut clues = Self { reaction_time: Ticks(1), ..Self::default() };
        if game.pack().has_rooms() {
            game.pack().levels().for_each(|level| clues.read_level(level));
        } else {
            clues.read_level(&game.world().level);
        }
        clues
    }

    fn read_level(&mut self, level: &Level) {
        self.read_conditions(&level.rules.win_requires.conditions, None);
        for trigger in level.rules.triggers.iter() {
            self.read_trigger(trigger, None);
        }
        for &thing in &level.cast.things {
            for trigger in level.triggers_of(thing) {
                self.read_trigger(trigger, Some(thing));
            }
        }
    }

    fn read_trigger(&mut self, trigger: &Trigger, owner: Option<Thing>) {
        match trigger.event {
            TriggerEvent::Every(period) if period <= LONGEST_REACTION => {
                self.reaction_time = self.reaction_time.max(period)
            }
            TriggerEvent::Touch(ref group) => match group.who {
                Who::All(tile) if owner == Some(Thing::Start) => {
                    add_once(&mut self.watched_tiles, tile)
                }
                _ => self.read_group(group, owner),
            },
            _ => {}
        }
        self.read_conditions(trigger.conditions(), owner);
        self.read_conditions(&trigger.only_if, owner);
    }

    fn read_conditions(&mut self, conditions: &[Condition], owner: Option<Thing>) {
        for condition in conditions {
            match condition {
                Condition::Compare(left, _, right) => {
                    for (figure, other) in [(left, right), (right, left)] {
                        match figure {
                            Figure::Variable(id) => self.read_variable(*id, other),
                            Figure::Count(group) => self.read_group(group, owner),
                            _ => {}
                        }
                    }
                }
                Condition::Exists(group) => self.read_group(group, owner),
                Condition::Not(inner) => self.read_conditions(std::slice::from_ref(inner), owner),
                Condition::Any(lists) => {
                    lists.iter().for_each(|list| self.read_conditions(list, owner))
                }
                Condition::Chance(_) => {}
            }
        }
    }

    fn read_variable(&mut self, id: VariableId, compared_with: &Figure) {
        let enough = if let Figure::Number(number) = compared_with { number + 1 } else { i32::MAX };
        match self.variables.iter_mut().find(|(other, _)| *other == id) {
            Some((_, most)) => *most = enough.max(*most),
            None => self.variables.push((id, enough)),
        }
    }

    /// Returns the variables that matter, each with as much of its value as matters.
    pub fn variables(&self, world: &World) -> impl Iterator<Item = (VariableId, i32)> {
        self.variables.iter().map(|&(id, enough)| (id, world.triggers.variable(id).min(enough)))
    }

    fn read_group(&mut self, group: &Group, owner: Option<Thing>) {
        let is_hero = match group.who {
            Who::Me => owner == Some(Thing::Start),
            who => who == Who::All(Thing::Start),
        };
        if !is_hero {
            return;
        }
        if let Some(owner) = owner {
            add_once(&mut self.watched_tiles, owner);
        }
        for filter in &group.filters {
            match *filter {
                Filter::On(tile) => add_once(&mut self.watched_tiles, tile),
                Filter::At(Location::Cell(cell)) => add_once(&mut self.watched_cells, cell),
                _ => {}
            }
        }
    }

    /// Returns whether the tile on `cell` probably does nothing when the hero steps on it or bumps it.
    pub fn is_dull(&self, world: &World, cell: Cell) -> bool {
        let kind = world.thing_at(cell);
        let is_inert = matches!(world.tiles[cell], Tile::Floor | Tile::Stone);
        let may_break = match kind {
            Thing::OwnTile(id, Tile::Stone) => world.level.own_tile(id).may_go(),
            _ => false,
        };
        let takes_turn = world.level.cast.has_turns && !world.tiles[cell].is_wall();
        is_inert
            && !takes_turn
            && !may_break
            && !self.watched_tiles.contains(&kind)
            && !self.watched_cells.contains(&cell)
    }

    /// Returns a number that is the same for two positions that probably have the same future. It
    /// leaves out the time, the hero's place, and the places of things that walk.
    pub fn fingerprint(&self, game: &Game) -> u64 {
        let World { level, tiles, triggers, gremlins, inventory, .. } = game.world();
        let mut sum = mix(game.level() as u64, game.lives().into());
        for fact in [inventory.has_key, inventory.has_door_key].iter().chain(&triggers.fired) {
            sum = mix(sum, u64::from(*fact));
        }
        sum = mix(sum, inventory.colour as u64);
        for &(id, _) in &self.variables {
            sum = mix(sum, triggers.variable(id) as u64);
        }
        for (cell, tile) in tiles.iter() {
            if let Some(own) = triggers.own_tile(cell) {
                let facts = u64::from(own.id.0) << 48 | u64::from(own.health) << 32;
                sum = mix(mix(sum, number_of(cell)), facts | u64::from(own.state.fired));
            } else if tile != level.tiles[cell] {
                sum = mix(mix(sum, number_of(cell)), tile.is_wall().into());
            }
        }
        // These are added up, because it makes no difference which of two boxes is where.
        gremlins.iter().fold(sum, |sum, member| {
            let place =
                if member.heading.is_some() { 0 } else { number_of(member.position.cell()) };
            let facts = u64::from(member.health) << 32 | u64::from(member.state.fired);
            sum.wrapping_add(mix(mix(mix(0, member.breed.0.into()), place), facts))
        })
    }
}

fn add_once<T: PartialEq>(list: &mut Vec<T>, item: T) {
    if !list.contains(&item) {
        list.push(item);
    }
}

pub(super) fn number_of(cell: Cell) -> u64 {
    (cell.row() << 16 | cell.column()) as u64
}

/// Adds `value` to a hash. The standard hasher would take longer than the moves themselves.
pub(super) fn mix(hash: u64, value: u64) -> u64 {
    let product = (hash ^ value).wrapping_add(1).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    product ^ (product >> 29)
}

/// Returns how far the nearest goal's figures are from what it asks for, such as 3 missing gems.
pub(super) fn goal_gap(world: &World) -> u32 {
    let level = &world.level;
    let mut copy = world.clone();
    let mut gap_of = |conditions: &[Condition]| -> i64 {
        conditions.iter().map(|condition| gap(condition, &mut copy)).sum()
    };
    let tasks = (!level.tasks.is_empty()).then(|| {
        let is_undone = |&&task: &&Task| task != Task::Leave && !world.has_done(task);
        let undone = level.tasks.iter().filter(is_undone).count() as i64;
        undone + i64::from(world.gold_left) + gap_of(&level.rules.win_requires.conditions)
    });
    let goals = level.goals().map(|goal| gap_of(goal.conditions()) + gap_of(&goal.only_if));
    goals.chain(tasks).min().unwrap_or(0).try_into().unwrap_or(u32::MAX)
}

fn gap(condition: &Condition, world: &mut World) -> i64 {
    match condition {
        _ if world.is_true_for_level(condition) => 0,
        Condition::Compare(left, _, right) => {
            1 + (world.level_figure(left) - world.level_figure(right)).abs()
        }
        _ => 1,
    }
}
