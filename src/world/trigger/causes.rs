//! Things that happen to a thing, and that fire its `on` triggers. They wait in a queue until
//! triggers next run, so one trigger never runs inside another.

use super::things::Actor;
use super::{ThingId, TriggerEvent};
use crate::world::siege::Refusal;
use crate::world::{BreedId, Cell, Gremlin, Thing, World};

/// The limit on the queue.
const MAX_CAUSES: usize = 10_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum CauseKind {
    Touch,
    /// A touch of a tile that the hero has taken, so that it is gone already.
    Taking,
    Hit,
    Beaten,
    Click,
    /// A click for the level's own triggers. Its `me` is the tile that was clicked.
    MapClick,
    Fire,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Cause {
    pub kind: CauseKind,
    pub me: Actor,
    pub it: Option<Actor>,
}

impl CauseKind {
    pub fn fires(self, event: &TriggerEvent) -> bool {
        matches!(
            (self, event),
            (Self::Touch | Self::Taking, TriggerEvent::Touch(_))
                | (Self::Hit, TriggerEvent::Hit)
                | (Self::Beaten, TriggerEvent::Beaten)
                | (Self::Click | Self::MapClick, TriggerEvent::Click)
                | (Self::Fire, TriggerEvent::Fire)
        )
    }

    /// Otherwise a coin that two things touch at once, or that is clicked twice, would pay twice.
    pub fn needs_both_alive(self) -> bool {
        matches!(self, Self::Touch | Self::Click)
    }
}

impl World {
    fn has_trigger_for(&self, kind: CauseKind, thing: Thing) -> bool {
        let triggers = match kind {
            CauseKind::MapClick => &self.level.rules.triggers,
            _ => self.level.triggers_of(thing),
        };
        triggers.iter().any(|trigger| kind.fires(&trigger.event))
    }

    pub(super) fn add_cause(&mut self, kind: CauseKind, me: Actor, it: Option<Actor>) {
        if !self.has_trigger_for(kind, me.kind) {
            return;
        }
        if self.triggers.causes.len() < MAX_CAUSES {
            self.triggers.causes.push(Cause { kind, me, it });
        } else {
            self.report_overload();
        }
    }

    /// Call this before the thing is removed. `attacker` is `None` if it is not known.
    pub(in crate::world) fn note_hit(&mut self, id: ThingId, attacker: Option<ThingId>) {
        self.note(CauseKind::Hit, id, attacker);
    }

    pub(in crate::world) fn note_beaten(&mut self, id: ThingId, attacker: Option<ThingId>) {
        self.note(CauseKind::Beaten, id, attacker);
    }

    /// Notes a blow between a marcher and a tower. A siege uses this while it is out of the world,
    /// when a tower cannot be looked up.
    pub(in crate::world) fn note_blow(&mut self, victim: Actor, attacker: Actor, is_beaten: bool) {
        if self.level.cast.has_own_mechanics {
            self.add_cause(CauseKind::Hit, victim, Some(attacker));
            if is_beaten {
                self.add_cause(CauseKind::Beaten, victim, Some(attacker));
            }
        }
    }

    /// Call this before the hero takes the tile on `cell`.
    pub(in crate::world) fn note_taking(&mut self, cell: Cell) {
        self.note(CauseKind::Taking, self.tile_id(cell), Some(ThingId::Hero));
        self.note(CauseKind::Taking, ThingId::Hero, Some(self.tile_id(cell)));
    }

    pub(crate) fn note_fire_key(&mut self) {
        if !self.is_hero_stunned() {
            self.note(CauseKind::Fire, ThingId::Hero, None);
        }
    }

    pub(crate) fn note_hero_beaten(&mut self) {
        self.note_beaten(ThingId::Hero, None);
    }

    fn note(&mut self, kind: CauseKind, id: ThingId, other: Option<ThingId>) {
        if !self.level.cast.has_own_mechanics {
            return;
        }
        if let Some(me) = self.actor(id) {
            self.add_cause(kind, me, other.and_then(|other| self.actor(other)));
        }
    }

    pub(in crate::world) fn count_defeated(&mut self, breed: BreedId) {
        if let Some(defeated) = self.triggers.defeated.get_mut(usize::from(breed.0)) {
            *defeated = defeated.saturating_add(1);
        }
    }

    /// Returns the breed and the wave of each member that is gone, and whose `on beaten` is waiting.
    pub(in crate::world) fn beaten_members(&self) -> impl Iterator<Item = (BreedId, Option<u32>)> {
        self.triggers.causes.iter().filter_map(|cause| match (cause.kind, cause.me.kind) {
            (CauseKind::Beaten, Thing::Enemy(breed)) if !self.level.breed(breed).comes_back => {
                Some((breed, cause.me.wave))
            }
            _ => None,
        })
    }

    /// Returns whether the hero has an `on fire` trigger.
    pub(crate) fn has_fire_trigger(&self) -> bool {
        self.has_trigger_for(CauseKind::Fire, Thing::Start)
    }

    /// Returns the things on `cell`, even partly, that have an `on click`.
    fn clickable_on(&self, cell: Cell) -> Vec<Actor> {
        let bodies = self.gremlins.iter().map(|member| member.actor());
        let mut things: Vec<_> = bodies.chain(self.actor(ThingId::Hero)).collect();
        things.retain(|thing| thing.position.overlaps(cell));
        things.extend(self.actor(ThingId::Tower(cell)));
        things.push(self.tile_actor(cell));
        things.retain(|thing| self.has_trigger_for(CauseKind::Click, thing.kind));
        things
    }

    /// Returns whether a click on `cell` would fire a thing's trigger.
    pub(crate) fn has_clickable_thing(&self, cell: Cell) -> bool {
        self.level.cast.has_clicks && !self.clickable_on(cell).is_empty()
    }

    /// Returns whether the level has an `on click` of its own, which any cell fires.
    pub(crate) fn takes_any_click(&self) -> bool {
        self.has_trigger_for(CauseKind::MapClick, Thing::FLOOR)
    }

    pub(crate) fn clickable_members(&self) -> impl Iterator<Item = &Gremlin> {
        let kind = |member: &Gremlin| Thing::Enemy(member.breed);
        self.gremlins.iter().filter(move |each| self.has_trigger_for(CauseKind::Click, kind(each)))
    }

    /// Returns the cell of each thing that has an `on click`.
    pub(crate) fn clickable_cells(&self) -> Vec<Cell> {
        let is_clickable = |kind| self.has_trigger_for(CauseKind::Click, kind);
        let hero = self.actor(ThingId::Hero).filter(|hero| is_clickable(hero.kind));
        let members = self.clickable_members().map(|member| member.position.cell());
        let towers = self.siege.iter().flat_map(|siege| &siege.towers);
        let towers = towers.filter(|tower| is_clickable(Thing::Tower(tower.kind)));
        let tiles = self.tiles.cells().filter(|&cell| is_clickable(self.thing_at(cell)));
        members.chain(towers.map(|it| it.cell)).chain(tiles).chain(hero.map(Actor::cell)).collect()
    }

    /// Carries out a click. Its triggers run on the next tick.
    pub(in crate::world) fn click(&mut self, cell: Cell) -> Result<(), Refusal> {
        let things = self.clickable_on(cell);
        if things.is_empty() && !self.takes_any_click() {
            return Err(Refusal::NothingToClick);
        }
        for thing in things {
            self.add_cause(CauseKind::Click, thing, None);
        }
        self.add_cause(CauseKind::MapClick, self.tile_actor(cell), None);
        Ok(())
    }
}
