//! Fireballs, frost bolts and slime: their flight, and what they hit.

use super::{BreedId, Cell, Colour, Direction, Event, Hitbox, Point, Ticks, World};
use std::mem;

const SPEED: i32 = 4;
const FROST_TIME: Ticks = Ticks::seconds(4);
/// In tiles from what was hit: 5 by 5.
pub(crate) const FROST_RADIUS: usize = 2;
/// In tiles from what was hit: 3 by 3.
pub(crate) const BLAST_RADIUS: usize = 1;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ShotKind {
    /// It carries the colour that the wizard had when he cast it.
    Fireball(Colour),
    /// A fireball cast under the `blast` power-up.
    Blast(Colour),
    Frost,
    Thrown(BreedId),
}

/// Something in flight. It always flies along the middle of a row or a column.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Shot {
    /// Where it is.
    pub position: Point,
    /// The way it flies.
    pub direction: Direction,
    pub(crate) kind: ShotKind,
}

impl Shot {
    pub(super) fn new(kind: ShotKind, position: Point, direction: Direction) -> Self {
        Self { position: position.in_lane(direction), direction, kind }
    }

    pub(super) fn touches(&self, other: Point, others: Hitbox) -> bool {
        self.position.touches(Hitbox::Shot, other, others)
    }

    fn spent(&self) -> Event {
        Event::ShotSpent { kind: self.kind, at: self.position }
    }

    fn fly(&mut self) {
        self.position = self.position.moved(self.direction, SPEED);
    }

    /// The tile that the front of its box has entered.
    fn front_cell(&self) -> Cell {
        let half = Hitbox::Shot as i32 / 2;
        let is_forwards = matches!(self.direction, Direction::Right | Direction::Down);
        self.position.moved(self.direction, if is_forwards { half - 1 } else { half }).cell()
    }
}

/// What a spell ran into.
#[derive(Clone, Copy)]
enum Target {
    Enemy(usize),
    Slime,
    Wall,
}

impl World {
    /// Everything flies before anything hits, so that two shots meet where they both are.
    pub(super) fn move_shots(&mut self) {
        for slime in &mut self.slimes {
            slime.fly();
        }
        if !self.fireballs.is_empty() {
            let fireballs = mem::take(&mut self.fireballs);
            self.fireballs = self.move_spells(fireballs);
        }
        if !self.frost_bolts.is_empty() {
            let frost_bolts = mem::take(&mut self.frost_bolts);
            self.frost_bolts = self.move_spells(frost_bolts);
        }
        self.slimes.retain(|slime| {
            let splats = self.tiles[slime.front_cell()].stops_shots();
            if splats {
                self.events.push(slime.spent());
            }
            !splats
        });
    }

    pub(super) fn destroy_slime(&mut self, is_hit: impl Fn(&Shot) -> bool) {
        self.events.extend(self.slimes.iter().filter(|slime| is_hit(slime)).map(Shot::spent));
        self.slimes.retain(|slime| !is_hit(slime));
    }

    /// Returns the spells that are still flying.
    fn move_spells(&mut self, mut spells: Vec<Shot>) -> Vec<Shot> {
        spells.retain_mut(|spell| {
            spell.fly();
            let Some((target, cell)) = self.meet_target(spell) else { return true };
            self.events.push(spell.spent());
            match (spell.kind, target) {
                (ShotKind::Frost, _) => self.frost(cell),
                (ShotKind::Blast(colour), _) => {
                    self.blast(cell);
                    self.strike_tile(cell, Some(colour));
                }
                (_, Target::Enemy(index)) => self.strike_enemy(index, None),
                (ShotKind::Fireball(colour), Target::Wall) => self.strike_tile(cell, Some(colour)),
                _ => {}
            }
            false
        });
        spells
    }

    /// The one thing a spell is spent on: an enemy before slime, which vanishes, before a wall.
    fn meet_target(&mut self, spell: &Shot) -> Option<(Target, Cell)> {
        let at = spell.position;
        if let Some(index) = self.gremlins.iter().position(|enemy| enemy.touches(at, Hitbox::Shot))
        {
            return Some((Target::Enemy(index), self.gremlins[index].position.cell()));
        }
        if let Some(index) = self.slimes.iter().position(|slime| slime.touches(at, Hitbox::Shot)) {
            let slime = self.slimes.remove(index);
            self.events.push(slime.spent());
            return Some((Target::Slime, slime.position.cell()));
        }
        let cell = spell.front_cell();
        self.tiles[cell].stops_shots().then_some((Target::Wall, cell))
    }

    fn frost(&mut self, centre: Cell) {
        for gremlin in &mut self.gremlins {
            if gremlin.position.cell().is_within(FROST_RADIUS, centre) {
                gremlin.freeze_until(self.age.after(FROST_TIME));
            }
        }
        self.events.push(Event::Frosted(centre));
    }

    pub(super) fn blast(&mut self, centre: Cell) {
        // Tiles first: an enemy caught in the same blast as a rune still reappears thawed.
        for cell in centre.square(BLAST_RADIUS) {
            self.strike_tile(cell, None);
        }
        self.strike_enemies(|enemy| enemy.position.cell().is_within(BLAST_RADIUS, centre), None);
        self.events.push(Event::Blasted(centre));
    }
}
