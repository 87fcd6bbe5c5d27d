//! One way to refer to the hero, a breed member, a tower or a tile, so that every word of a trigger
//! works on all of them.

use super::ThingState;
use crate::world::siege::TowerKindId;
use crate::world::{Cell, Direction, Gremlin, OwnTileId, Point, Side, Thing, Tile, World};

/// Identifies a breed member. `World::gremlins` is always sorted by this.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct GremlinId(u32);

/// Identifies one thing on the map.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum ThingId {
    Hero,
    Gremlin(GremlinId),
    Tower(Cell),
    /// A tile that is replaced with another own tile is a different thing.
    Tile(Cell, Option<OwnTileId>),
}

/// A thing as it was last seen. A trigger can still use this after the thing is gone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::world) struct Actor {
    pub id: ThingId,
    pub kind: Thing,
    pub position: Point,
    pub facing: Option<Direction>,
    /// The wave of a marcher, which what it spawns belongs to as well.
    pub wave: Option<u32>,
}

impl Actor {
    pub fn tower(cell: Cell, kind: TowerKindId) -> Self {
        let id = ThingId::Tower(cell);
        Self { id, kind: Thing::Tower(kind), position: cell.position(), facing: None, wave: None }
    }

    pub fn cell(self) -> Cell {
        self.position.cell()
    }
}

impl Gremlin {
    pub(crate) fn id(&self) -> GremlinId {
        // Marchers come after all others in the list.
        const FIRST_MARCHER: u32 = 1 << 31;
        GremlinId(if self.march.id > 0 { FIRST_MARCHER | self.march.id } else { self.number })
    }

    pub(in crate::world) fn actor(&self) -> Actor {
        Actor {
            id: ThingId::Gremlin(self.id()),
            kind: Thing::Enemy(self.breed),
            position: self.position,
            facing: self.heading.or(self.state.facing),
            wave: (self.march.id > 0).then_some(self.march.wave),
        }
    }
}

impl World {
    pub(super) fn gremlin_index(&self, id: GremlinId) -> Option<usize> {
        self.gremlins.binary_search_by_key(&id, Gremlin::id).ok()
    }

    pub(super) fn member_index(&self, id: ThingId) -> Option<usize> {
        if let ThingId::Gremlin(id) = id { self.gremlin_index(id) } else { None }
    }

    /// Returns the kind of tile on `cell`. Under a tower, that is the ground.
    pub(crate) fn thing_at(&self, cell: Cell) -> Thing {
        if let Some(own) = self.triggers.own_tile(cell) {
            return Thing::OwnTile(own.id, self.level.own_tile(own.id).base());
        }
        Thing::Tile(match self.tiles[cell] {
            Tile::Slammed => Tile::SlamWall,
            Tile::Tower => {
                let tower = self.siege.as_ref().and_then(|siege| siege.tower_at(cell));
                tower.map_or(Tile::Tower, |tower| tower.ground)
            }
            tile => tile,
        })
    }

    pub(in crate::world) fn tile_id(&self, cell: Cell) -> ThingId {
        ThingId::Tile(cell, self.triggers.own_tile(cell).map(|own| own.id))
    }

    /// Returns the tower on `cell`, or else the tile.
    pub(in crate::world) fn obstacle_id(&self, cell: Cell) -> ThingId {
        if self.tiles[cell] == Tile::Tower { ThingId::Tower(cell) } else { self.tile_id(cell) }
    }

    pub(super) fn tile_actor(&self, cell: Cell) -> Actor {
        Actor {
            id: self.tile_id(cell),
            kind: self.thing_at(cell),
            position: cell.position(),
            facing: self.triggers.own_tile(cell).and_then(|own| own.state.facing),
            wave: None,
        }
    }

    /// Returns `None` if the thing is gone.
    pub(super) fn actor(&self, id: ThingId) -> Option<Actor> {
        let (kind, position, facing) = match id {
            ThingId::Gremlin(id) => return Some(self.gremlins[self.gremlin_index(id)?].actor()),
            ThingId::Tile(cell, _) => return Some(self.tile_actor(cell)).filter(|it| it.id == id),
            ThingId::Hero if !self.has_hero() => return None,
            ThingId::Hero => (Thing::Start, self.wizard.position, Some(self.wizard.facing)),
            ThingId::Tower(cell) => {
                let tower = self.siege.as_ref()?.tower_at(cell)?;
                if tower.removed_at.is_some() {
                    return None;
                }
                (Thing::Tower(tower.kind), cell.position(), tower.state.facing)
            }
        };
        Some(Actor { id, kind, position, facing, wave: None })
    }

    /// Returns the thing as it is now, or `None` if it is gone or has become something else.
    pub(super) fn refreshed(&self, actor: Actor) -> Option<Actor> {
        self.actor(actor.id).filter(|now| now.kind == actor.kind)
    }

    /// A built-in tile has no state.
    pub(super) fn state_of(&self, id: ThingId) -> Option<ThingState> {
        Some(match id {
            ThingId::Hero => self.wizard.state,
            ThingId::Gremlin(id) => self.gremlins[self.gremlin_index(id)?].state,
            ThingId::Tower(cell) => self.siege.as_ref()?.tower_at(cell)?.state,
            ThingId::Tile(cell, _) => self.triggers.own_tile(cell)?.state,
        })
    }

    pub(super) fn state_mut(&mut self, id: ThingId) -> Option<&mut ThingState> {
        Some(match id {
            ThingId::Hero => &mut self.wizard.state,
            ThingId::Gremlin(id) => {
                let index = self.gremlin_index(id)?;
                &mut self.gremlins[index].state
            }
            ThingId::Tower(cell) => &mut self.siege.as_mut()?.tower_at_mut(cell)?.state,
            ThingId::Tile(cell, _) => &mut self.triggers.own_tile_mut(cell)?.state,
        })
    }

    /// A thing that is gone has no health. The hero's health is the lives or hearts that are left.
    pub(super) fn health_of(&self, actor: Actor) -> Option<u32> {
        Some(match self.refreshed(actor)?.id {
            ThingId::Hero => self.triggers.lives,
            ThingId::Gremlin(id) => self.gremlins[self.gremlin_index(id)?].health,
            ThingId::Tower(cell) => self.siege.as_ref()?.tower_at(cell)?.health,
            ThingId::Tile(cell, _) => self.triggers.own_tile(cell)?.health.into(),
        })
    }

    pub(super) fn side_of(&self, kind: Thing) -> Side {
        match kind {
            Thing::Enemy(breed) => self.level.breed(breed).side,
            Thing::Start | Thing::Tower(_) => Side::Friend,
            Thing::Tile(_) | Thing::OwnTile(..) | Thing::PadOf(_) => Side::Neutral,
        }
    }
}
