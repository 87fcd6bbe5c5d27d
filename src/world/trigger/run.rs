//! Runs a level's triggers. Each tick goes through the list once, so no pack can hang the game.

use super::{Condition, Quantity, QuantityTest, TileChange, Trigger, TriggerAction, TriggerEvent};
use crate::world::dungeon::traps::SlamWall;
use crate::world::powerups::Pad;
use crate::world::{
    BreedId, Cell, Event, Gremlin, Hitbox, Level, Movement, Point, Ticks, Tile, World,
};
use std::mem;
use std::sync::Arc;

/// `spawn` does nothing while this many enemies are alive.
pub(crate) const MAX_LIVING_ENEMIES: usize = 500;
/// A message is shown for this long, plus `TICKS_PER_LETTER` for each letter.
const MESSAGE_TIME: Ticks = Ticks::seconds(3);
const TICKS_PER_LETTER: u32 = 3;

/// What the triggers remember between ticks.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct TriggerState {
    /// For each trigger, whether it is a `when` that has fired.
    pub fired: Vec<bool>,
    /// How many enemies of each breed have been defeated.
    defeated: Vec<u32>,
    /// Tile changes that are waiting for their cell to be free. Each cell has at most one.
    waiting: Vec<TileChange>,
    /// The latest message, and the time when it disappears.
    message: Option<(Arc<str>, Ticks)>,
}

impl TriggerState {
    /// Returns `None` for a level with no triggers.
    pub(in crate::world) fn of(level: &Level) -> Option<Box<Self>> {
        let triggers = level.rules.triggers.len();
        if triggers == 0 {
            return None;
        }
        Some(Box::new(Self {
            fired: vec![false; triggers],
            defeated: vec![0; level.breeds.len()],
            waiting: Vec::new(),
            message: None,
        }))
    }
}

impl World {
    /// Runs the triggers at the end of a tick, after `Game` has updated `lives`.
    #[inline(never)]
    pub(crate) fn run_triggers(&mut self, lives: u32) {
        let last_id = self.siege.as_ref().map_or(0, |siege| siege.waves.last_id);
        let waiting = self.trigger_state.as_mut().map(|state| mem::take(&mut state.waiting));
        for change in waiting.unwrap_or_default() {
            self.change_tile(change);
        }
        let level = self.level.clone();
        for (index, trigger) in level.rules.triggers.iter().enumerate() {
            if !self.fires(index, trigger, lives) {
                continue;
            }
            for action in &trigger.actions {
                self.run_action(action);
            }
            if self.is_won || trigger.actions.contains(&TriggerAction::Lose) {
                break;
            }
        }
        self.reroute_after_triggers(last_id);
    }

    fn fires(&mut self, index: usize, trigger: &Trigger, lives: u32) -> bool {
        let conditions = match &trigger.event {
            TriggerEvent::Every(period) => return self.age.0 % period.0 == 0,
            TriggerEvent::When(conditions) => conditions,
        };
        if self.has_fired(index) || !conditions.iter().all(|&each| self.is_true(each, lives)) {
            return false;
        }
        if let Some(state) = &mut self.trigger_state {
            state.fired[index] = true;
        }
        true
    }

    pub(crate) fn has_fired(&self, trigger: usize) -> bool {
        self.trigger_state.as_ref().is_some_and(|state| state.fired[trigger])
    }

    pub(crate) fn is_true(&self, condition: Condition, lives: u32) -> bool {
        match condition {
            Condition::QuantityTest(test) => test.is_true_for(self.quantity(test, lives)),
            Condition::HeroAt(cell) => self.has_hero() && self.wizard.position.cell() == cell,
        }
    }

    /// Returns the current value of the quantity that `test` compares.
    pub(crate) fn quantity(&self, test: QuantityTest, lives: u32) -> u32 {
        let siege = self.siege.as_deref();
        match test.quantity {
            Quantity::Time => self.age.0,
            Quantity::Lives => lives,
            Quantity::Score => self.score,
            Quantity::Bricks => self.bricks_of_any_kind(),
            Quantity::Enemies => {
                self.gremlins.iter().filter(|enemy| test.counts(enemy.breed)).count() as u32
            }
            Quantity::Beaten => {
                let defeated =
                    self.trigger_state.iter().flat_map(|state| (0..).zip(&state.defeated));
                defeated.filter(|&(breed, _)| test.counts(BreedId(breed))).map(|(_, n)| n).sum()
            }
            Quantity::Wave => siege.map_or(0, |siege| siege.waves.begun),
            Quantity::Coins => siege.map_or(0, |siege| siege.coins),
            Quantity::Keep => siege.map_or(0, |siege| siege.keep),
            Quantity::Towers => siege.map_or(0, |siege| {
                siege.towers.iter().filter(|tower| tower.removed_at.is_none()).count() as u32
            }),
        }
    }

    pub(crate) fn bricks_of_any_kind(&self) -> u32 {
        self.tiles.count(Tile::is_brick) + self.coloured_bricks_left
    }

    /// Returns the trigger message that is currently shown.
    pub(crate) fn message(&self) -> Option<&str> {
        let (words, until) = self.trigger_state.as_ref()?.message.as_ref()?;
        (self.age < *until).then_some(words)
    }

    fn run_action(&mut self, action: &TriggerAction) {
        match *action {
            TriggerAction::Win if self.is_won => {}
            TriggerAction::Win => self.win(),
            TriggerAction::Lose => self.events.push(Event::LostByTrigger),
            TriggerAction::Say(ref words) => {
                let reading = Ticks(words.chars().count() as u32 * TICKS_PER_LETTER);
                if let Some(state) = &mut self.trigger_state {
                    state.message =
                        Some((words.clone(), self.age.after(MESSAGE_TIME).after(reading)));
                }
            }
            TriggerAction::Set(change) => self.change_tile(change),
            TriggerAction::Spawn(breed, cell) => self.spawn(breed, cell),
            TriggerAction::Coins(coins) => {
                match &mut self.siege {
                    Some(siege) => siege.earn(coins),
                    None => self.score = self.score.saturating_add(coins),
                }
                self.events.push(Event::Paid(coins));
            }
            TriggerAction::Sound(sound) => self.events.push(Event::SoundPlayed(sound)),
        }
    }

    /// Changes a tile. A new wall waits until nobody is there, and any tile waits until no tower
    /// is.
    fn change_tile(&mut self, change: TileChange) {
        let TileChange { cell, tile, effect } = change;
        let old = self.tiles[cell];
        let mut bodies = self.gremlins.iter().map(|enemy| enemy.position);
        let is_here = |at: Point| at.touches(Hitbox::Body, cell.position(), Hitbox::Lane);
        let mut is_occupied = || is_here(self.hero_or_nowhere()) || bodies.any(is_here);
        let must_wait = old == Tile::Tower || (tile.is_wall() && is_occupied());
        let Some(state) = &mut self.trigger_state else { return };
        state.waiting.retain(|other| other.cell != cell);
        if must_wait {
            return state.waiting.push(change);
        }
        if old == tile && effect.is_none() {
            return;
        }
        self.crumbling.retain(|brick| brick.cell != cell);
        self.pads.retain(|pad| pad.cell != cell);
        self.slam_walls.retain(|wall| wall.cell != cell);
        match tile {
            Tile::Pad => self.pads.push(Pad::new(cell, effect, &mut self.random)),
            Tile::SlamWall => self.slam_walls.push(SlamWall { cell, left: Ticks::ZERO }),
            _ => {}
        }
        self.set_tile(cell, tile);
        if old.is_collectible() || tile.is_collectible() {
            self.count_collectibles();
        }
        self.events.push(Event::Changed(cell));
    }

    /// Adds an enemy. It does not appear inside a wall, unless it can fly or sail there.
    fn spawn(&mut self, breed: BreedId, cell: Cell) {
        if self.gremlins.len() >= MAX_LIVING_ENEMIES {
            return;
        }
        let enemy = Gremlin::new(cell, breed, &self.level, self.age);
        let marches = self.level.breed(breed).movement == Movement::March;
        match &mut self.siege {
            Some(siege) if marches => match siege.make_marcher(enemy, &self.level, &self.tiles) {
                Some(marcher) => self.gremlins.push(marcher),
                None => return,
            },
            _ if self.tiles[cell].is_wall() => return,
            _ => {
                let first_marcher = self.gremlins.partition_point(|other| other.march.id == 0);
                self.gremlins.insert(first_marcher, enemy);
            }
        }
        self.events.push(Event::EnemySpawned(cell.position()));
    }

    pub(in crate::world) fn count_defeated(&mut self, breed: BreedId) {
        if let Some(state) = &mut self.trigger_state {
            let defeated = &mut state.defeated[usize::from(breed.0)];
            *defeated = defeated.saturating_add(1);
        }
    }
}
