//! The rules of one level. Nothing here knows of a window, a file, a clock or a float.
//!
//! Start reading at [`World::update`]. It lists what happens in a tick, and each line calls a
//! method in the file that is named after its subject.
//!
//! The files in this folder are the classic game:
//!
//! - The hero: `wizard`, `powers`, `attacks`, `spells`, `damage` and `powerups`.
//! - The enemies: `gremlin`, `breed`, `spawning` and `chase_map`.
//! - The level: `level`, `cast`, `thing`, `tiles`, `bricks`, `shots`, `goal` and `appearance`.
//! - What goes into and comes out of a tick: `input`, `event` and `reports`.
//! - Helpers: `geometry`, `grid`, `ticks`, `random`, `distance_map`, `reachability` and
//!   `spatial_index`.
//! - Rules that old recordings still use: `old_rules`.
//!
//! The subfolders are what the other games add. Their code runs only on maps that use it.
//!
//! - `gold/`: the ball, colours, keys, locks and gold.
//! - `dungeon/`: the sword, the dash at any angle, bosses, traps, crates and darkness.
//! - `siege/`: tower defence.
//! - `trigger/`: the rules that an author writes in a config, for a level or for its things.
//!
//! The classic rules run in this order in a tick: timers, the hero's move, a teleporter or the
//! exit, casting, the enemies' moves, their throws, shots, pads and damage. A timer of `n` ticks
//! that is set on tick `t` ends at the start of tick `t + n`. A position is a sprite's top-left
//! pixel, and a hitbox is centred on its sprite.

mod appearance;
mod attacks;
mod breed;
mod bricks;
mod cast;
mod chase_map;
mod damage;
mod distance_map;
mod dungeon;
mod event;
pub(crate) mod geometry;
mod goal;
mod gold;
mod gremlin;
mod grid;
pub(crate) mod input;
mod level;
mod old_rules;
mod powers;
mod powerups;
mod random;
mod reachability;
mod reports;
mod shots;
pub(crate) mod siege;
mod spatial_index;
mod spawning;
mod spells;
#[cfg(test)]
mod tests;
mod thing;
mod ticks;
mod tiles;
pub(crate) mod trigger;
mod wizard;

pub use crate::world::geometry::{Cell, Direction, Point};
pub use gold::Colour;
pub use gremlin::Gremlin;
pub use grid::{Grid, Size};
pub use powers::Hero;
pub use powerups::Effect;
pub use reports::{EventKind, GameEvent, SiegeStatus};
pub use shots::Shot;
pub use tiles::Tile;
pub use wizard::Wizard;

pub(crate) use crate::world::geometry::{Hitbox, TILE};
pub(crate) use appearance::{Hud, HudItem, Outfit, Theme};
pub(crate) use breed::{BossAttack, Breed, BreedId, Movement, Reward, Side, Speed};
pub(crate) use distance_map::DistanceMap;
pub(crate) use dungeon::boss::{CHARGE, EnemyState, volley};
pub(crate) use dungeon::light::EnemySnapshot;
pub(crate) use dungeon::traps::TrapPhase;
pub(crate) use event::Event;
pub(crate) use goal::{Penalty, Task};
pub(crate) use gold::Inventory;
pub(crate) use grid::{COLUMNS, ROWS};
pub(crate) use level::{Door, Level, Rules};
pub(crate) use old_rules::RulesVersion;
pub(crate) use powers::{Power, PowerChoice};
pub(crate) use powerups::EFFECT_TIME;
pub(crate) use random::Random;
pub(crate) use reachability::{DoorMode, OpenLocks, is_beside};
pub(crate) use shots::{BLAST_RADIUS, FROST_RADIUS, ShotKind};
pub(crate) use spells::SpellId;
pub(crate) use thing::{OwnTile, OwnTileId, Thing};
pub(crate) use ticks::Ticks;
pub(crate) use tiles::{OnEnter, OnHit, OnTouch, Requirement, Solidity, Terrain};
pub(crate) use wizard::MoveState;

use crate::world::input::Keys;
use bricks::Crumbling;
use chase_map::ChaseMap;
use dungeon::traps::SlamWall;
use powerups::Pad;
use siege::{OwnedResearch, Siege};
use std::sync::Arc;
use trigger::TriggerState;

/// One level in play. The same level, seed and keys give the same `World` on every machine.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct World {
    /// The hero.
    pub wizard: Wizard,
    /// Every member of a breed, on any side: first those on the map, in reading order, then random
    /// and spawned ones, then marchers.
    pub gremlins: Vec<Gremlin>,
    /// The shots that enemies have thrown.
    pub slimes: Vec<Shot>,
    /// The wizard's fireballs.
    pub fireballs: Vec<Shot>,
    /// The wizard's frost bolts.
    pub frost_bolts: Vec<Shot>,
    /// The map as it is now.
    pub tiles: Grid<Tile>,

    pub(crate) level: Arc<Level>,
    pub(crate) random: Random,
    /// What happened on the latest tick.
    pub(crate) events: Vec<Event>,
    /// The time since the level was loaded.
    pub(crate) age: Ticks,
    pub(crate) is_won: bool,
    pub(crate) crumbling: Vec<Crumbling>,
    pub(crate) effect_left: Ticks,
    effect: Option<Effect>,
    pads: Vec<Pad>,
    /// The cell of the random pad, on a map that has no pad of its own.
    random_pad: Option<Cell>,
    chase_map: ChaseMap,

    // On a classic map, all of these stay empty or zero.
    pub(crate) inventory: Inventory,
    pub(crate) score: u32,
    pub(crate) time_left: Option<Ticks>,
    pub(crate) coloured_bricks_left: u32,
    pub(crate) gold_left: u32,
    pub(crate) siege: Option<Box<Siege>>,
    pub(crate) triggers: TriggerState,
    slam_walls: Vec<SlamWall>,
    /// The highest damage that a tile has done to the hero so far on this tick.
    tile_damage: u32,
}

impl World {
    /// Runs one tick. `Game` calls `run_triggers` afterwards, because triggers can test lives.
    pub(crate) fn update(&mut self, keys: Keys) {
        let keys = if self.is_hero_stunned() { Keys::NONE } else { keys };
        self.events.clear();
        self.run_timers();
        self.move_wizard(keys);
        self.handle_tile_under_hero();
        if self.try_win() {
            return;
        }
        self.attack(keys);
        let has_thrower = self.move_enemies();
        if has_thrower {
            self.throw_slime();
        }
        self.move_shots();
        self.update_pads();
        if self.level.has_traps_or_items && self.has_hero() {
            self.pick_up_items();
            self.run_traps();
        }
        if self.siege.is_some() {
            self.run_siege();
        }
        self.damage_wizard(keys);
    }

    /// Puts the game's own `words` into one of our sentences.
    pub(crate) fn reword(&self, sentence: &str) -> String {
        self.level.rules.words.reword(sentence)
    }

    fn run_timers(&mut self) {
        self.age.count_up();
        if self.effect_left.expires() {
            self.effect = None;
        }
        self.wizard.run_timers(self.effect);
        self.crumble_bricks();
    }

    /// Every change to the map goes through here, because it may open or close a path.
    fn set_tile(&mut self, cell: Cell, tile: Tile) {
        // A tower and a shut slamming wall only cover an own tile.
        let covers = |tile| matches!(tile, Tile::Tower | Tile::Slammed);
        if !covers(tile) && !covers(self.tiles[cell]) {
            self.triggers.set_own_tile(cell, None);
        }
        self.tiles[cell] = tile;
        self.chase_map.invalidate();
        if let Some(siege) = &mut self.siege {
            siege.has_stale_routes = true;
        }
    }

    pub(crate) fn new(level: Arc<Level>, hero: Option<Hero>, mut random: Random) -> Self {
        let random_pad = Pad::random_cell(&level, &mut random);
        Self::with_tiles(level.tiles.clone(), level.rules.hero(hero), level, random_pad, random)
            .with_enemies()
            .with_siege(OwnedResearch::default(), RulesVersion::NEWEST)
    }

    /// Returns this level at its start. The random generator is not reset. `Game` adds any siege.
    pub(crate) fn restarted(&self) -> Self {
        let triggers = self.triggers.restarted(&self.level);
        Self { triggers, ..self.restarted_on(self.level.tiles.clone()) }.with_enemies()
    }

    /// Keeps the map, the inventory, the score and the triggers. Only the hero, the living enemies
    /// and the time limit start again.
    pub(crate) fn with_map_kept(mut self) -> Self {
        self.end_boosts(|_| true);
        let tiles = self.tiles.map(|tile| match tile {
            Tile::Crumbling => Tile::Floor,
            Tile::Slammed => Tile::SlamWall,
            tile => tile,
        });
        let gremlins =
            self.gremlins.iter().map(|member| member.restarted(&tiles, &self.level, self.age));
        let mut world = Self {
            gremlins: gremlins.collect(),
            inventory: Inventory { colour: Colour::default(), ..self.inventory },
            score: self.score,
            age: self.age,
            ..self.restarted_on(tiles)
        };
        world.wizard.state = self.wizard.state.at_rest();
        world.wizard.boosts = self.wizard.boosts;
        world.triggers = self.triggers;
        world
    }

    fn restarted_on(&self, tiles: Grid<Tile>) -> Self {
        let level = self.level.clone();
        Self::with_tiles(tiles, self.wizard.hero, level, self.random_pad, self.random.clone())
    }

    /// Creates a world with the hero at the start and no enemies yet.
    fn with_tiles(
        mut tiles: Grid<Tile>,
        hero: Hero,
        level: Arc<Level>,
        random_pad: Option<Cell>,
        mut random: Random,
    ) -> Self {
        let mut pads = Vec::new();
        let tile_changes = level.rules.tile_changes().filter(|it| it.thing.tile() == Tile::Pad);
        let later = tile_changes.map(|change| (change.cell, change.thing.effect()));
        // With `keep_map`, triggers may have added some pads and removed others.
        for (cell, fixed_effect) in level.pads.iter().copied().chain(later) {
            if tiles[cell] == Tile::Pad && pads.iter().all(|pad: &Pad| pad.cell != cell) {
                pads.push(Pad::new(cell, fixed_effect, &mut random));
            }
        }
        if let Some(cell) = random_pad {
            pads.push(Pad::new(cell, None, &mut random));
            // With `keep_map`, a crate may be standing on this cell.
            if tiles[cell] == Tile::Floor {
                tiles[cell] = Tile::Pad;
            }
        }
        let slam_walls = tiles
            .cells_where(|tile| tile == Tile::SlamWall)
            .map(|cell| SlamWall { cell, left: Ticks::ZERO })
            .collect();
        let mut world = Self {
            wizard: Wizard::new(hero, level.start),
            gremlins: Vec::new(),
            slimes: Vec::new(),
            fireballs: Vec::new(),
            frost_bolts: Vec::new(),
            events: Vec::new(),
            age: Ticks::ZERO,
            is_won: false,
            crumbling: Vec::new(),
            effect: None,
            effect_left: Ticks::ZERO,
            pads,
            random_pad,
            chase_map: ChaseMap::default(),
            inventory: Inventory::default(),
            score: 0,
            time_left: level.rules.time_limit,
            coloured_bricks_left: 0,
            gold_left: 0,
            siege: None,
            triggers: TriggerState::of(&level),
            slam_walls,
            tile_damage: 0,
            tiles,
            random,
            level,
        };
        world.count_collectibles();
        world
    }
}
