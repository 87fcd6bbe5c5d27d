//! What triggers remember between ticks, and what is kept when a level is left or lost.

use super::boosts::TimedBoost;
use super::causes::Cause;
use super::crowd::Crowd;
use super::messages::Messages;
use super::{Destination, FiringLog, Obstacles, ThingId, TileChange};
use crate::world::{
    Cell, Direction, Grid, Level, OwnTileId, Point, TILE, Thing, Ticks, Tile, World,
};
use std::sync::Arc;

/// The limit on the triggers of one thing. Each has one bit in [`ThingState`].
pub(crate) const MAX_THING_TRIGGERS: usize = u32::BITS as usize;
/// A variable stays between this and its negative.
pub(crate) const MAX_VALUE: i32 = 999_999_999;

/// An index into the pack's list of variable names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct VariableId(pub u8);

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Variable {
    pub id: VariableId,
    pub name: String,
    pub start: i32,
    /// Whether its value comes from the level before, as it does for a pack's variable.
    pub is_carried: bool,
}

/// What triggers remember about one thing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct ThingState {
    /// The level's age when the thing appeared.
    pub born: Ticks,
    /// One bit for each trigger: a `when` or an `on spawn` has fired, or a `whenever` is true.
    pub fired: u32,
    /// The direction in which the thing was last moved, pushed or spawned.
    pub facing: Option<Direction>,
    /// A thing that is moved is on its new cell at once, but is drawn gliding there. It touches
    /// the tile only when it arrives.
    pub arrives_at: Ticks,
    pub(super) glide_ticks: u8,
}

/// One of the author's own tiles on the map.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct PlacedTile {
    pub id: OwnTileId,
    pub health: u16,
    pub state: ThingState,
}

/// On a level with no triggers, all of this stays empty.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct TriggerState {
    /// For each of the level's own triggers, the same as a bit of [`ThingState::fired`].
    pub fired: Vec<bool>,
    pub variables: Vec<i32>,
    /// The variables as they were when the hero entered the level.
    variables_on_entry: Vec<i32>,
    /// A copy of `Game`'s lives, for conditions.
    pub(super) lives: u32,
    /// Whether the level has a `win_requires` that is not true now.
    pub is_win_blocked: bool,
    /// The level's age when the hero last walked onto a tile.
    pub(in crate::world) stepped_at: Ticks,
    pub messages: Messages,
    /// Clones share the grid until one of them changes it.
    pub own_tiles: Option<Arc<Grid<Option<PlacedTile>>>>,
    pub(super) own_tile_counts: Vec<u32>,
    /// How many members of each breed have been defeated.
    pub(super) defeated: Vec<u32>,
    /// Tile changes that are waiting for their cell to be free. Each cell has at most one.
    pub(super) waiting_tiles: Vec<TileChange>,
    pub(super) causes: Vec<Cause>,
    /// The pairs of things that touched on the previous tick, sorted.
    pub(super) touching: Vec<(ThingId, ThingId)>,
    /// The pairs of things that have bumped into each other since then.
    pub(super) bumps: Vec<(ThingId, ThingId)>,
    /// The walkers that have found their way blocked since then, each with the blocked cell.
    pub(in crate::world) blocked_walkers: Vec<(ThingId, Cell)>,
    pub(super) timed_boosts: Vec<TimedBoost>,
    pub(in crate::world) crowd: Crowd,
    pub(in crate::world) obstacles: Obstacles,
    /// The highest number that a breed member has had.
    pub(in crate::world) last_number: u32,
    /// The steps that triggers have taken on the latest tick.
    pub work: u32,
    /// Whether triggers have ever been skipped because there was too much to do.
    pub was_overloaded: bool,
    /// Whether a trigger has won, lost or left the level on this tick.
    pub(super) is_over: bool,
    /// In a test play, `Game` lends its log while the triggers run.
    pub log: Option<Box<FiringLog>>,
}

impl ThingState {
    pub fn new(born: Ticks) -> Self {
        Self { born, ..Self::default() }
    }

    pub fn at_rest(self) -> Self {
        Self { arrives_at: Ticks::ZERO, ..self }
    }

    pub fn is_gliding(self, now: Ticks) -> bool {
        now < self.arrives_at
    }

    /// Returns whether the thing began to glide at this moment.
    pub(super) fn set_off(self, now: Ticks) -> bool {
        self.is_gliding(now) && self.arrives_at.0 - now.0 + 1 == u32::from(self.glide_ticks)
    }

    /// Returns where a thing that is at `position` should be drawn.
    pub fn drawn_at(self, position: Point, now: Ticks) -> Point {
        let left = self.arrives_at.0.saturating_sub(now.0) as i32;
        match self.facing {
            Some(facing) if left > 0 => {
                position.moved(facing, -TILE * left / i32::from(self.glide_ticks))
            }
            _ => position,
        }
    }
}

impl TriggerState {
    pub(in crate::world) fn of(level: &Level) -> Self {
        if !level.cast.has_triggers {
            return Self::default();
        }
        let mut state = Self {
            fired: vec![false; level.rules.triggers.len()],
            defeated: vec![0; level.breeds.len()],
            own_tile_counts: vec![0; level.own_tiles.len()],
            own_tiles: level.cast.has_own_tiles.then(|| Arc::new(level.tiles.map(|_| None))),
            ..Self::default()
        };
        for variable in &level.rules.variables {
            state.set_variable(variable.id, variable.start);
        }
        state.variables_on_entry.clone_from(&state.variables);
        for &(cell, thing) in &level.placed {
            if let Thing::OwnTile(id, _) = thing {
                state.set_own_tile(cell, Some(PlacedTile::new(id, level, Ticks::ZERO)));
            }
        }
        state
    }

    /// A variable that this level does not list starts at 0.
    pub fn variable(&self, VariableId(index): VariableId) -> i32 {
        self.variables.get(usize::from(index)).copied().unwrap_or(0)
    }

    pub(super) fn set_variable(&mut self, VariableId(index): VariableId, value: i32) {
        let index = usize::from(index);
        if index >= self.variables.len() {
            self.variables.resize(index + 1, 0);
        }
        self.variables[index] = value;
    }

    pub fn own_tile(&self, cell: Cell) -> Option<PlacedTile> {
        self.own_tiles.as_ref()?[cell]
    }

    pub(super) fn own_tile_mut(&mut self, cell: Cell) -> Option<&mut PlacedTile> {
        Arc::make_mut(self.own_tiles.as_mut()?)[cell].as_mut()
    }

    pub(in crate::world) fn set_own_tile(&mut self, cell: Cell, new: Option<PlacedTile>) {
        let old = self.own_tile(cell);
        let Some(tiles) = self.own_tiles.as_mut().filter(|_| old != new) else { return };
        Arc::make_mut(tiles)[cell] = new;
        if let Some(old) = old {
            self.own_tile_counts[usize::from(old.id.0)] -= 1;
        }
        if let Some(new) = new {
            self.own_tile_counts[usize::from(new.id.0)] += 1;
        }
    }

    /// Returns the state for starting the level again. Unread messages are still shown.
    pub(in crate::world) fn restarted(&self, level: &Level) -> Self {
        Self {
            variables: self.variables_on_entry.clone(),
            variables_on_entry: self.variables_on_entry.clone(),
            messages: self.messages.clone(),
            ..Self::of(level)
        }
    }
}

impl PlacedTile {
    pub(super) fn new(id: OwnTileId, level: &Level, now: Ticks) -> Self {
        let health = level.own_tile(id).health.unwrap_or(1) as u16;
        Self { id, health, state: ThingState::new(now) }
    }
}

impl World {
    /// Returns whether something has begun that will go on without the player, such as a glide.
    pub(crate) fn has_anything_under_way(&self) -> bool {
        let TriggerState { causes, bumps, .. } = &self.triggers;
        let has_shots = !(self.fireballs.is_empty() && self.slimes.is_empty());
        let has_news = !(causes.is_empty() && bumps.is_empty() && self.crumbling.is_empty());
        let glides = self.gremlins.iter().any(|member| member.state.is_gliding(self.age));
        has_shots || has_news || glides || (self.has_hero() && !self.can_hero_begin_step())
    }

    /// Returns about how many bytes a copy of this world takes, if it shares no own tiles.
    pub(crate) fn size_of_copy(&self) -> usize {
        let own =
            if self.triggers.own_tiles.is_some() { size_of::<Option<PlacedTile>>() } else { 0 };
        let cells = self.tiles.size().area() * (own + size_of::<Tile>());
        size_of::<Self>() + cells + size_of_val(&*self.gremlins)
    }

    /// Takes the pack's variables from the level that the hero has just left.
    pub(crate) fn carry_variables_from(&mut self, left: &Self) {
        for variable in self.level.rules.variables.iter().filter(|each| each.is_carried) {
            self.triggers.set_variable(variable.id, left.triggers.variable(variable.id));
        }
        self.triggers.variables_on_entry.clone_from(&self.triggers.variables);
    }

    /// Prepares this level for a hero whom `go to level` has sent from another.
    pub(crate) fn receive_hero(&mut self, left: &Self, destination: Destination) {
        self.triggers.messages.clone_from(&left.triggers.messages);
        if let Some(cell) = destination.cell.filter(|&cell| !self.tiles[cell].is_wall()) {
            self.wizard.jump_to(cell);
        }
        // A way out of a room must work on every visit.
        for (fired, trigger) in self.triggers.fired.iter_mut().zip(self.level.rules.triggers.iter())
        {
            *fired &= !trigger.changes_level();
        }
        self.ignore_hero_tile();
    }
}
