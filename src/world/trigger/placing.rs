//! The actions that add and remove things: `set`, `spawn`, `remove` and `replace`.

use super::finding::Scope;
use super::things::Actor;
use super::{Figure, Location, PlacedTile, ThingId, TileChange};
use crate::world::dungeon::traps::SlamWall;
use crate::world::powerups::Pad;
use crate::world::{BreedId, Cell, Event, Gremlin, Movement, Thing, Ticks, Tile, World};
use std::mem;

/// No breed member appears while this many of its side are alive.
pub(crate) const MAX_LIVING: u32 = 500;
/// Adding or removing a member moves the others in the list. This many cost one step of work.
const MEMBERS_PER_STEP: u32 = 16;

impl World {
    pub(super) fn put_several(
        &mut self,
        count: &Figure,
        thing: Thing,
        location: &Location,
        scope: &Scope,
    ) {
        // What appears here goes on from where `me` is. What appears beside `me` faces away.
        let parent = scope.me.map(|me| match *location {
            Location::Here => me,
            Location::Beside(heading) => {
                Actor { facing: Some(scope.direction(heading, None)), ..me }
            }
            _ => Actor { facing: None, ..me },
        });
        for _ in 0..self.amount(count, scope).min(MAX_LIVING) {
            self.triggers.work += 2;
            let Some(cell) = self.locate(location, scope) else { return };
            match self.put(thing, cell, parent) {
                Some(new) if !thing.is_tile() => {
                    self.events.push(Event::EnemySpawned(new.position))
                }
                Some(_) if scope.me.is_none() => self.events.push(Event::Changed(cell)),
                _ => {}
            }
            if self.is_overloaded() {
                return;
            }
        }
    }

    /// Adds a thing, and returns it if it has appeared. `parent` is the thing that it comes from.
    pub(super) fn put(&mut self, thing: Thing, cell: Cell, parent: Option<Actor>) -> Option<Actor> {
        if let Thing::Enemy(breed) = thing {
            let side = self.level.breed(breed).side;
            let living = self.count_members(|world, other| world.level.breed(other).side == side);
            if living >= MAX_LIVING {
                return None;
            }
        }
        self.put_regardless(thing, cell, parent)
    }

    fn put_regardless(&mut self, thing: Thing, cell: Cell, parent: Option<Actor>) -> Option<Actor> {
        let id = match thing {
            _ if !self.tiles.contains(cell) => return None,
            Thing::Enemy(breed) => return self.spawn(breed, cell, parent),
            Thing::Tower(kind) if self.can_take_tower(cell) => {
                self.add_free_tower(kind, cell);
                ThingId::Tower(cell)
            }
            Thing::Tower(_) | Thing::Start => return None,
            _ if self.lay_tile(TileChange { cell, thing }) => self.tile_id(cell),
            _ => return None,
        };
        if let Some(facing) = parent.and_then(|parent| parent.facing) {
            if let Some(state) = self.state_mut(id) {
                state.facing = Some(facing);
            }
        }
        self.actor(id)
    }

    /// Adds a breed member. It does not appear inside a wall, unless it can fly or sail there.
    fn spawn(&mut self, breed: BreedId, cell: Cell, parent: Option<Actor>) -> Option<Actor> {
        let mut member = Gremlin::new(cell, breed, &self.level, self.age);
        let traits = self.level.breed(breed);
        let movement = traits.movement;
        let is_solid = traits.blocks();
        if let Some(parent) = parent {
            member.state.facing = parent.facing;
            let is_from_walker = matches!(parent.id, ThingId::Gremlin(_)) && parent.cell() == cell;
            if is_from_walker && movement != Movement::Stand && parent.facing.is_some() {
                member.position = parent.position;
                member.heading = parent.facing;
            }
        }
        if is_solid && self.solid_member_on(cell, None).is_some() {
            return None;
        }
        match &mut self.siege {
            Some(siege) if movement == Movement::March => {
                let wave = parent.and_then(|parent| parent.wave);
                member = siege.make_marcher(member, wave, &self.level, &self.tiles)?;
            }
            _ if self.tiles[cell].is_wall() => return None,
            _ => {
                self.triggers.last_number += 1;
                member.number = self.triggers.last_number;
            }
        }
        let actor = member.actor();
        let index = self.gremlins.partition_point(|other| other.id() < member.id());
        self.triggers.work += 4 + self.gremlins.len() as u32 / MEMBERS_PER_STEP;
        self.triggers.crowd.add(&member);
        self.gremlins.insert(index, member);
        Some(actor)
    }

    /// Takes a member out of the list, with no reward.
    pub(in crate::world) fn remove_member(&mut self, index: usize) -> Gremlin {
        let member = self.gremlins.remove(index);
        self.triggers.crowd.remove(&member);
        self.triggers.work += self.gremlins.len() as u32 / MEMBERS_PER_STEP;
        member
    }

    pub(super) fn remove(&mut self, thing: Actor) {
        match thing.id {
            ThingId::Hero => self.end_with(Event::LostByTrigger),
            ThingId::Gremlin(id) => {
                let Some(index) = self.gremlin_index(id) else { return };
                let member = self.remove_member(index);
                if let Some(siege) = &mut self.siege {
                    siege.waves.remove_marcher(member.march.wave);
                }
            }
            ThingId::Tower(cell) => _ = self.remove_tower(cell),
            ThingId::Tile(cell, _) => _ = self.lay_tile(TileChange { cell, thing: Thing::FLOOR }),
        }
    }

    pub(super) fn replace(&mut self, old: Actor, new: Thing) -> Option<Actor> {
        let is_member = |thing| matches!(thing, Thing::Enemy(_));
        if old.id == ThingId::Hero {
            return None;
        }
        let home = self.member_index(old.id).map(|index| self.gremlins[index].home);
        if !(old.kind.is_tile() && new.is_tile()) {
            self.remove(old);
        }
        // One member in place of another makes the crowd no larger, so it needs no limit.
        if is_member(old.kind) && is_member(new) {
            let member = self.put_regardless(new, old.cell(), Some(old))?;
            if let (Some(home), Some(index)) = (home, self.member_index(member.id)) {
                self.gremlins[index].home = home;
            }
            Some(member)
        } else {
            self.put(new, old.cell(), Some(old))
        }
    }

    pub(super) fn lay_waiting_tiles(&mut self) {
        for change in mem::take(&mut self.triggers.waiting_tiles) {
            if self.lay_tile(change) {
                self.events.push(Event::Changed(change.cell));
            }
        }
    }

    /// Returns whether triggers may change the tile on `cell`.
    pub(super) fn can_change(&self, cell: Cell) -> bool {
        let tile = self.tiles[cell];
        let must_stay = tile == Tile::Door || (tile == Tile::Keep && self.siege.is_some());
        self.level.is_editable(cell) && !must_stay
    }

    /// Changes a tile, and returns whether it has changed now. A new wall waits until nobody is
    /// there, and any tile waits until no tower is.
    pub(super) fn lay_tile(&mut self, change: TileChange) -> bool {
        let TileChange { cell, thing } = change;
        let (old, new) = (self.tiles[cell], thing.tile());
        if !self.can_change(cell) {
            return false;
        }
        self.triggers.work += 4 + self.triggers.waiting_tiles.len() as u32 / MEMBERS_PER_STEP;
        self.triggers.waiting_tiles.retain(|other| other.cell != cell);
        if old == Tile::Tower || (new.is_wall() && self.body_on(cell, None).is_some()) {
            self.triggers.waiting_tiles.push(change);
            return false;
        }
        if thing == Thing::Tile(old) && self.triggers.own_tile(cell).is_none() {
            return false;
        }
        self.crumbling.retain(|brick| brick.cell != cell);
        self.pads.retain(|pad| pad.cell != cell);
        self.slam_walls.retain(|wall| wall.cell != cell);
        match new {
            Tile::Pad => self.pads.push(Pad::new(cell, thing.effect(), &mut self.random)),
            Tile::SlamWall => self.slam_walls.push(SlamWall { cell, left: Ticks::ZERO }),
            _ => {}
        }
        self.set_tile(cell, new);
        self.recount_collectibles(old, new);
        if let Thing::OwnTile(id, _) = thing {
            self.triggers.set_own_tile(cell, Some(PlacedTile::new(id, &self.level, self.age)));
        }
        true
    }

    fn can_take_tower(&mut self, cell: Cell) -> bool {
        self.siege.is_some()
            && self.can_change(cell)
            && self.tiles[cell].can_carry_tower()
            && self.body_on(cell, None).is_none()
    }

    /// Returns the hero or a member that takes up room on `cell`, other than `except`.
    pub(super) fn body_on(&mut self, cell: Cell, except: Option<ThingId>) -> Option<ThingId> {
        if self.hero_or_nowhere().overlaps(cell) && except != Some(ThingId::Hero) {
            return Some(ThingId::Hero);
        }
        let indexes = self.members_on(cell);
        let members = indexes.into_iter().map(|index| &self.gremlins[index]);
        let mut bodies = members.filter(|member| self.level.breed(member.breed).takes_up_room());
        bodies.find_map(|body| Some(ThingId::Gremlin(body.id())).filter(|&id| Some(id) != except))
    }
}
