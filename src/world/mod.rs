//! The rules of one level. Nothing here knows of a window, a file, a clock or a float.
//!
//! Start at [`World::update`]: it lists what happens in a tick, and each line is a method in the
//! file named after its subject.

mod breed;
mod event;
mod geometry;
mod gremlin;
mod level;
mod powerups;
mod random;
mod shots;
#[cfg(test)]
mod tests;
mod ticks;
mod tiles;
mod trail;
mod wizard;

pub use geometry::{Cell, Direction, Grid, Point};
pub use gremlin::Gremlin;
pub use powerups::Effect;
pub use shots::Shot;
pub use tiles::Tile;
pub use wizard::Wizard;

pub(crate) use breed::{Breed, BreedId, Movement, Speed};
pub(crate) use event::Event;
pub(crate) use geometry::{COLUMNS, Hitbox, ROWS, TILE};
pub(crate) use level::{Door, Level, Rules};
pub(crate) use powerups::EFFECT_TIME;
pub(crate) use random::Random;
pub(crate) use shots::{BLAST_RADIUS, FROST_RADIUS, ShotKind};
pub(crate) use ticks::Ticks;
pub(crate) use wizard::{FROST_COOLDOWN, Gait};

use crate::input::Keys;
use powerups::Pad;
use std::sync::Arc;
use tiles::Crumbling;
use trail::Trail;

/// One level in play. The same level, seed and keys give the same `World` on every machine.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct World {
    /// The hero.
    pub wizard: Wizard,
    /// Every enemy, in the map's reading order.
    pub gremlins: Vec<Gremlin>,
    /// What enemies have thrown.
    pub slimes: Vec<Shot>,
    /// The wizard's fireballs.
    pub fireballs: Vec<Shot>,
    /// The wizard's frost bolts.
    pub frost_bolts: Vec<Shot>,
    /// The map as it is now.
    pub tiles: Grid<Tile>,
    pub(crate) level: Arc<Level>,
    pub(crate) crumbling: Vec<Crumbling>,
    pub(crate) effect_left: Ticks,
    /// What happened on the latest tick.
    pub(crate) events: Vec<Event>,
    pub(crate) random: Random,
    /// How long since the level was loaded.
    pub(crate) age: Ticks,
    pub(crate) is_won: bool,
    effect: Option<Effect>,
    pads: Vec<Pad>,
    spare_pad: Option<Cell>,
    trail: Trail,
}

impl World {
    pub(crate) fn new(level: Arc<Level>, mut random: Random) -> Self {
        let spare_pad = Pad::spare_cell(&level, &mut random);
        Self::as_loaded(level, spare_pad, random)
    }

    /// The same level from its start. Only the generator runs on.
    pub(crate) fn restarted(&self) -> Self {
        Self::as_loaded(self.level.clone(), self.spare_pad, self.random.clone())
    }

    fn as_loaded(level: Arc<Level>, spare_pad: Option<Cell>, mut random: Random) -> Self {
        let mut tiles = level.tiles.clone();
        if let Some(cell) = spare_pad {
            tiles[cell] = Tile::Pad;
        }
        let pads = level.pads.iter().copied().chain(spare_pad.map(|cell| (cell, None)));
        Self {
            wizard: Wizard::new(level.start),
            gremlins: level.enemies.iter().map(|&(at, id)| Gremlin::new(at, id, &level)).collect(),
            slimes: Vec::new(),
            fireballs: Vec::new(),
            frost_bolts: Vec::new(),
            tiles,
            crumbling: Vec::new(),
            age: Ticks::ZERO,
            effect: None,
            effect_left: Ticks::ZERO,
            events: Vec::new(),
            pads: pads.map(|(cell, always)| Pad::new(cell, always, &mut random)).collect(),
            spare_pad,
            trail: Trail::default(),
            is_won: false,
            random,
            level,
        }
    }

    /// One tick, with `keys` held.
    pub(crate) fn update(&mut self, keys: Keys) {
        self.events.clear();
        self.run_timers();
        self.move_wizard(keys);
        self.arrive();
        if self.is_won {
            return;
        }
        self.cast(keys);
        self.move_enemies();
        self.throw_slime();
        self.move_shots();
        self.serve_pads();
        self.harm_wizard();
    }

    fn run_timers(&mut self) {
        self.age.count_up();
        if self.effect_left.expires() {
            self.effect = None;
        }
        self.wizard.run_timers(self.effect);
        self.gremlins.iter_mut().for_each(Gremlin::run_timers);
        self.crumble_bricks();
    }

    fn win(&mut self) {
        self.is_won = true;
        self.events.push(Event::LevelWon(self.age));
    }
}
