//! The dungeon's tiles: traps, crates, barrels and items to pick up.
//!
//! The traps' timings, in ticks:
//!
//! - Spikes and spike walls are idle for 70, warn for 30, and strike for 40.
//! - A fire jet is idle for 80, warns for 30, and burns for 40. See also `JET_DELAY`.
//! - A fire wall is idle for 110, warns for 30, and burns for 40.
//! - A slamming wall shakes for 24, is shut for 30, and rests for 100.

use crate::text::names::names;
use crate::world::trigger::ThingId;
use crate::world::{
    Cell, Direction, Event, Gremlin, Hitbox, OnEnter, Side, Thing, Ticks, Tile, World,
};

const SLAM_RANGE: i32 = 44;
const SLAM_WARNING: u32 = 24;
const SLAM_SHUT: u32 = 30;
const SLAM_REST: u32 = 100;
const SLAM_DAMAGE: u32 = 2;
/// Each fire jet lights this many ticks after the jet to its left or above, so flames form waves.
const JET_DELAY: u32 = 15;
const MAX_TRAP_REACH: usize = 2;
/// The distance at which a trap can be heard, in tiles. No trap reaches further than this.
const HEARING_RANGE: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TrapPhase {
    Idle,
    Warning,
    Striking,
    /// Only a slamming wall rests. It cannot be set off during that time.
    Resting,
}

names!(pub TrapPhase { Idle "idle", Warning "warning", Striking "striking", Resting "resting" });

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::world) struct SlamWall {
    pub cell: Cell,
    /// The time until the wall can be set off again.
    pub left: Ticks,
}

impl SlamWall {
    fn phase(self) -> TrapPhase {
        match self.left.0 {
            0 => TrapPhase::Idle,
            1..=SLAM_REST => TrapPhase::Resting,
            left if left <= SLAM_REST + SLAM_SHUT => TrapPhase::Striking,
            _ => TrapPhase::Warning,
        }
    }
}

/// Returns the phase of a repeating trap. It follows from the level's age, so it needs no state.
fn cycle_phase(tile: Tile, cell: Cell, age: u32) -> Option<TrapPhase> {
    let (idle, warning, striking, delay) = match tile {
        Tile::Spikes | Tile::SpikeWall => (70, 30, 40, 0),
        Tile::FireJet => (80, 30, 40, JET_DELAY * (cell.column() + cell.row()) as u32),
        Tile::FireWall => (110, 30, 40, 0),
        _ => return None,
    };
    let period = idle + warning + striking;
    Some(match (age % period + period - delay % period) % period {
        tick if tick < idle => TrapPhase::Idle,
        tick if tick < idle + warning => TrapPhase::Warning,
        _ => TrapPhase::Striking,
    })
}

impl Tile {
    /// Returns how many tiles a wall trap reaches, in each of the four directions.
    pub(crate) fn wall_trap_reach(self) -> usize {
        match self {
            Self::SpikeWall => 1,
            Self::FireWall => MAX_TRAP_REACH,
            _ => 0,
        }
    }
}

impl World {
    /// Returns the open cells that the wall trap at `cell` hits in one direction.
    pub(crate) fn cells_hit_from(
        &self,
        cell: Cell,
        direction: Direction,
    ) -> impl Iterator<Item = Cell> {
        let line =
            std::iter::successors(Some(cell), move |cell| Some(cell.neighbour(direction))).skip(1);
        line.take(self.tiles[cell].wall_trap_reach())
            .take_while(|&cell| !self.tiles[cell].stops_shots())
    }

    pub(crate) fn barrel_gold(&self, tile: Tile) -> u32 {
        if tile == Tile::Barrel { self.level.rules.barrel_gold.unwrap_or(0) } else { 0 }
    }

    /// Returns the phase of the trap at `cell`, if there is a trap.
    pub(crate) fn trap_phase(&self, cell: Cell) -> Option<TrapPhase> {
        match self.tiles[cell] {
            Tile::SlamWall | Tile::Slammed => {
                self.slam_walls.iter().find(|wall| wall.cell == cell).map(|wall| wall.phase())
            }
            tile => cycle_phase(tile, cell, self.age.0),
        }
    }

    /// A trap hurts only if the hero's centre is over it, so touching its edge is safe.
    pub(in crate::world) fn run_traps(&mut self) {
        for index in 0..self.slam_walls.len() {
            self.run_slam_wall(index);
        }
        let here = self.wizard.position.cell();
        for cell in here.square(HEARING_RANGE) {
            let tile = self.tiles[cell];
            if cycle_phase(tile, cell, self.age.0) != Some(TrapPhase::Striking) {
                continue;
            }
            if cycle_phase(tile, cell, self.age.0 - 1) != Some(TrapPhase::Striking) {
                self.events.push(Event::TrapFired(tile, cell));
            }
            let direction = cell.position().direction_to(here.position());
            if self.cells_hit_from(cell, direction).any(|struck| struck == here) {
                self.record_damage(1);
            }
        }
        if self.trap_phase(here) == Some(TrapPhase::Striking) {
            self.record_damage(if self.tiles[here] == Tile::Slammed { SLAM_DAMAGE } else { 1 });
        }
    }

    fn run_slam_wall(&mut self, index: usize) {
        let wall = &mut self.slam_walls[index];
        wall.left.count_down();
        if wall.phase() == TrapPhase::Idle
            && wall.cell.position().distance_squared(self.wizard.position) <= SLAM_RANGE.pow(2)
        {
            wall.left = Ticks(SLAM_WARNING + SLAM_SHUT + SLAM_REST);
        }
        let cell = wall.cell;
        let is_shut = wall.phase() == TrapPhase::Striking;
        if is_shut != (self.tiles[cell] == Tile::Slammed) {
            self.set_tile(cell, if is_shut { Tile::Slammed } else { Tile::SlamWall });
            if is_shut {
                self.events.push(Event::TrapFired(Tile::Slammed, cell));
            }
        }
    }

    /// A crate moves one tile, onto empty floor. It never moves onto the hero's start. Crates do
    /// not move in a siege, because they could block the marchers' route.
    pub(in crate::world) fn push_crate(&mut self, cell: Cell, direction: Direction) {
        let beyond = cell.neighbour(direction);
        let is_behind = |enemy: &Gremlin| enemy.touches(beyond.position(), Hitbox::Lane);
        let blocks_crate = |enemy: &Gremlin| {
            let is_crushed = self.level.rules.crates_crush && enemy.side == Side::Enemy;
            !is_crushed || self.level.breed(enemy.breed).guards
        };
        let is_blocked = self.gremlins.iter().any(|enemy| is_behind(enemy) && blocks_crate(enemy));
        if self.is_empty_floor(beyond) && !is_blocked && self.siege.is_none() {
            while let Some(index) = self.gremlins.iter().position(is_behind) {
                self.note_beaten(ThingId::Gremlin(self.gremlins[index].id()), Some(ThingId::Hero));
                let crushed = self.remove_member(index);
                self.count_defeated(crushed.breed);
                self.events.push(Event::EnemyDied(crushed.position));
            }
            let own_tile = self.triggers.own_tile(cell);
            self.set_tile(cell, self.floor_at(cell));
            self.set_tile(beyond, Tile::Crate);
            self.triggers.set_own_tile(beyond, own_tile);
            self.note_bump(ThingId::Hero, self.tile_id(beyond));
            self.destroy_slime(|slime| slime.touches(beyond.position(), Hitbox::Lane));
            self.wizard.pushing = Some(beyond);
            self.events.push(Event::Touched(Tile::Crate, cell));
        }
    }

    pub(crate) fn is_empty_floor(&self, cell: Cell) -> bool {
        self.thing_at(cell) == Thing::Tile(self.floor_at(cell))
            && !self.tiles[cell].is_wall()
            && cell != self.level.start
    }

    /// Returns the tile that counts as floor at `cell`. The random pad must not block a crate.
    fn floor_at(&self, cell: Cell) -> Tile {
        if self.random_pad == Some(cell) { Tile::Pad } else { Tile::Floor }
    }

    pub(in crate::world) fn break_barrel(&mut self, cell: Cell) {
        let inside = match self.tiles[cell] {
            Tile::KeyBarrel => Tile::DoorKey,
            _ if self.level.rules.barrel_gold.is_some() => Tile::Floor,
            _ if self.random.between(1..=3) == 1 => Tile::Heart,
            _ => Tile::Floor,
        };
        self.score = self.score.saturating_add(self.barrel_gold(self.tiles[cell]));
        self.set_tile(cell, inside);
        self.events.push(Event::Touched(Tile::Barrel, cell));
    }

    pub(in crate::world) fn pick_up_items(&mut self) {
        let cell = self.wizard.position.cell();
        let tile = self.tiles[cell];
        if tile.properties().on_enter == OnEnter::PickUp {
            self.inventory.has_door_key |= tile == Tile::DoorKey;
            self.note_taking(cell);
            self.set_tile(cell, Tile::Floor);
            self.events.push(Event::Touched(tile, cell));
        }
    }
}
