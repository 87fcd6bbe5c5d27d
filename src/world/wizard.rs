//! The wizard: walking, doors, the exit, casting, and being hurt.

use super::{Cell, Direction, Effect, Event, Hitbox, Point, Shot, ShotKind, Ticks, Tile, World};
use crate::input::{Key, Keys};

const WALK_SPEED: i32 = 2;
const HASTE_SPEED: i32 = 4;
const RAPID_REFILL: u32 = 4;
pub(crate) const FROST_COOLDOWN: Ticks = Ticks::seconds(5);

/// How far into a walk the wizard is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Gait {
    Standing,
    /// Haste waits for the second tile, so that a tap stays one tile.
    FirstTile,
    Striding,
}

/// The player's hero.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Wizard {
    /// Where he is.
    pub position: Point,
    /// The way he walks and casts.
    pub facing: Direction,
    pub(crate) gait: Gait,
    /// The tile he was last wholly on. A door takes only someone who comes from another.
    last_cell: Cell,
    pub(crate) mana_wait: Ticks,
    pub(crate) frost_wait: Ticks,
}

impl Wizard {
    pub(super) fn new(start: Cell) -> Self {
        Self {
            position: start.position(),
            facing: Direction::Right,
            gait: Gait::Standing,
            last_cell: start,
            mana_wait: Ticks::ZERO,
            frost_wait: Ticks::ZERO,
        }
    }

    pub(super) fn run_timers(&mut self, effect: Option<Effect>) {
        let is_rapid = effect == Some(Effect::Rapid);
        self.mana_wait.count_down_by(if is_rapid { RAPID_REFILL } else { 1 });
        self.frost_wait.count_down();
    }
}

impl World {
    pub(super) fn move_wizard(&mut self, keys: Keys) {
        match self.wizard.position.whole_cell() {
            Some(cell) => self.set_off(cell, keys),
            None if keys.directions().next() == Some(self.wizard.facing.opposite()) => {
                self.wizard.facing = self.wizard.facing.opposite();
            }
            None => {}
        }
        let speed = match self.wizard.gait {
            Gait::Standing => return,
            Gait::Striding if self.has(Effect::Haste) => HASTE_SPEED,
            _ => WALK_SPEED,
        };
        let Wizard { position, facing, .. } = self.wizard;
        self.wizard.position = position.moved(facing, speed.min(position.to_next_tile(facing)));
    }

    /// On a whole tile the newest key counts, or else one at right angles, so that a turn can be
    /// held early.
    fn set_off(&mut self, cell: Cell, keys: Keys) {
        let wizard = &mut self.wizard;
        let Some(newest) = keys.directions().next() else {
            wizard.gait = Gait::Standing;
            return;
        };
        let mut ways = keys.directions().filter(|&way| way != newest.opposite());
        let open_way = ways.find(|&way| self.tiles.is_open(cell, way));
        wizard.facing = open_way.unwrap_or(newest);
        wizard.gait = match (open_way, wizard.gait) {
            (None, _) => Gait::Standing,
            (Some(_), Gait::Standing) => Gait::FirstTile,
            (Some(_), _) => Gait::Striding,
        };
    }

    /// Takes the door or the exit that he has just come wholly onto.
    pub(super) fn arrive(&mut self) {
        let Some(cell) = self.wizard.position.whole_cell() else { return };
        if self.wizard.last_cell == cell {
            return;
        }
        self.wizard.last_cell = cell;
        match self.tiles[cell] {
            Tile::Door => {
                let to = self.level.landing(cell);
                self.wizard.position = to.position();
                self.wizard.last_cell = to;
                self.events.push(Event::Teleported { from: cell, to });
            }
            Tile::Exit => self.win(),
            _ => {}
        }
    }

    pub(super) fn cast(&mut self, keys: Keys) {
        if keys.contains(Key::Fire) && !self.wizard.mana_wait.is_running() {
            self.wizard.mana_wait = self.level.rules.wizard_cooldown;
            let kind = if self.has(Effect::Blast) { ShotKind::Blast } else { ShotKind::Fireball };
            self.fireballs.push(Shot::new(kind, self.wizard.position, self.wizard.facing));
            self.events.push(Event::Cast(kind));
        }
        if keys.contains(Key::Frost) && !self.wizard.frost_wait.is_running() {
            self.wizard.frost_wait = FROST_COOLDOWN;
            let kind = ShotKind::Frost;
            self.frost_bolts.push(Shot::new(kind, self.wizard.position, self.wizard.facing));
            self.events.push(Event::Cast(kind));
        }
    }

    pub(super) fn harm_wizard(&mut self) {
        let at = self.wizard.position;
        if self.has(Effect::Shield) {
            let absorbed = |slime: &Shot| slime.touches(at, Hitbox::Body);
            self.events.extend(self.slimes.iter().filter(|slime| absorbed(slime)).map(Shot::spent));
            self.slimes.retain(|slime| !absorbed(slime));
        } else if self.gremlins.iter().any(|gremlin| gremlin.touches(at, Hitbox::Body))
            || self.slimes.iter().any(|slime| slime.touches(at, Hitbox::Body))
        {
            self.events.push(Event::Hurt);
        }
    }
}
