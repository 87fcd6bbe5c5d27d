//! Pads, and the effects that the wizard picks up from them.

use super::{Cell, DoorMode, Event, Hero, Hitbox, Level, Random, Ticks, Tile, World};
use crate::text::names::names;

pub(crate) const EFFECT_TIME: Ticks = Ticks::seconds(10);
const MIN_WAIT: Ticks = Ticks::seconds(2);
const MAX_WAIT: Ticks = Ticks::seconds(10);

/// What a power-up does for ten seconds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Effect {
    /// The wizard walks twice as fast.
    Haste,
    /// Nothing hurts the wizard.
    Shield,
    /// Enemies neither move nor throw.
    Freeze,
    /// Enemies move at half speed.
    Slow,
    /// Mana refills four times as fast.
    Rapid,
    /// Fireballs hit 3 by 3 tiles.
    Blast,
}

names!(pub Effect { Haste "haste", Shield "shield", Freeze "freeze", Slow "slow", Rapid "rapid", Blast "blast" });

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Pad {
    pub cell: Cell,
    pub showing: Option<Effect>,
    fixed_effect: Option<Effect>,
    wait: Ticks,
}

impl Pad {
    pub(super) fn new(cell: Cell, fixed_effect: Option<Effect>, random: &mut Random) -> Self {
        let wait = Ticks(random.between(MIN_WAIT.0..=MAX_WAIT.0));
        Self { cell, showing: None, fixed_effect, wait }
    }

    /// Picks a random cell for a pad, if the map has no pad of its own.
    pub(super) fn random_cell(level: &Level, random: &mut Random) -> Option<Cell> {
        let rules = &level.rules;
        let is_wanted = rules.wants_random_pad && rules.has_random_pad && rules.has_walking_hero();
        if !level.pads.is_empty() || !is_wanted {
            return None;
        }
        let reachable = level.reachable(DoorMode::Teleport);
        let stays = |cell| {
            level.rules.tile_changes().all(|change| change.cell != cell)
                && level.placed.binary_search_by_key(&cell, |&(cell, _)| cell).is_err()
        };
        let suits =
            |&cell: &Cell| reachable[cell] && level.tiles[cell] == Tile::Floor && stays(cell);
        random.pick(level.tiles.cells().filter(suits).filter(|&cell| cell != level.start))
    }
}

impl World {
    /// The power-up effect that is active.
    pub fn effect(&self) -> Option<Effect> {
        self.effect
    }

    /// The power-ups that are waiting to be picked up.
    pub fn powerups(&self) -> impl Iterator<Item = (Cell, Effect)> {
        self.pads.iter().filter_map(|pad| Some((pad.cell, pad.showing?)))
    }

    pub(crate) fn has(&self, effect: Effect) -> bool {
        self.effect == Some(effect)
    }

    /// Starts an effect that the hero gained at `cell`.
    pub(super) fn start_effect(&mut self, effect: Effect, cell: Cell) {
        self.effect = Some(effect);
        self.effect_left = EFFECT_TIME;
        self.events.push(Event::PowerupTaken(cell));
    }

    pub(super) fn update_pads(&mut self) {
        for pad in &mut self.pads {
            if pad.showing.is_none() && pad.wait.expires() {
                pad.showing =
                    pad.fixed_effect.or_else(|| self.random.pick(Effect::ALL.into_iter()));
                self.events.push(Event::PowerupShown(pad.cell));
            }
            if pad.showing.is_some()
                && self.wizard.position.touches(Hitbox::Body, pad.cell.position(), Hitbox::Body)
                && self.wizard.hero != Hero::None
            {
                self.effect = pad.showing;
                self.effect_left = EFFECT_TIME;
                *pad = Pad::new(pad.cell, pad.fixed_effect, &mut self.random);
                self.events.push(Event::PowerupTaken(pad.cell));
            }
        }
    }
}
