//! Fireballs, arrows, frost bolts and slime: their flight, and what they hit.
//!
//! A shot moves on the tick when it is made. If it touches several things in one tick, it hits an
//! enemy before slime, and slime before a wall.

use super::spatial_index::SpatialIndex;
use super::{
    BreedId, Cell, Colour, Direction, Event, Gremlin, Grid, Hitbox, Level, Point, Side, Ticks,
    Tile, World,
};
use crate::assets::sprite::Sprite;
use std::mem;

const SPEED: i32 = 4;
const ARROW_SPEED: i32 = 8;
const PIERCING_TIME: Ticks = Ticks(6);
/// A shot that flies at an angle measures distance in this many parts of a pixel.
const SUBPIXELS: i32 = 256;
const FROST_TIME: Ticks = Ticks::seconds(4);
/// The radius in tiles around the hit, which makes a 5 by 5 square.
pub(crate) const FROST_RADIUS: usize = 2;
/// The radius in tiles around the hit, which makes a 3 by 3 square.
pub(crate) const BLAST_RADIUS: usize = 1;
/// With this many spells or fewer, testing every target is faster than building a spatial index.
const FEW_SPELLS: usize = 12;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ShotKind {
    /// A fireball has the colour that the wizard had when casting it.
    Fireball(Colour),
    /// A fireball cast under the `blast` power-up.
    Blast(Colour),
    /// An arrow is fast, flies through enemies, and does not hit slime.
    Arrow(Colour),
    Frost,
    Thrown(BreedId),
    /// A shot of a trigger, or of a member that is not a plain enemy.
    Own {
        sprite: Sprite,
        side: Side,
        damage: u16,
    },
}

/// A projectile. It flies along a row or a column, unless it was aimed at the pointer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Shot {
    /// The shot's position, in pixels.
    pub position: Point,
    /// The direction of flight, or the closest one if the shot flies at an angle.
    pub direction: Direction,
    pub(crate) kind: ShotKind,
    angle: Option<AngledFlight>,
}

/// Movement at any angle, in integers. Both fields count `SUBPIXELS` parts of a pixel.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct AngledFlight {
    /// The distance that the shot flies in one tick.
    velocity: [i16; 2],
    /// The distance that the shot has flown beyond its whole-pixel position.
    remainder: [u8; 2],
}

impl ShotKind {
    pub(super) fn side(self) -> Side {
        match self {
            Self::Thrown(_) => Side::Enemy,
            Self::Own { side, .. } => side,
            Self::Fireball(_) | Self::Blast(_) | Self::Arrow(_) | Self::Frost => Side::Friend,
        }
    }

    /// The damage of the hero's own shots depends on what they hit, and is not in the shot.
    pub(super) fn damage(self, level: &Level) -> u32 {
        match self {
            Self::Thrown(breed) => level.breed(breed).damage,
            Self::Own { damage, .. } => damage.into(),
            Self::Fireball(_) | Self::Blast(_) | Self::Arrow(_) | Self::Frost => 0,
        }
    }

    fn speed(self) -> i32 {
        if let Self::Arrow(_) = self { ARROW_SPEED } else { SPEED }
    }
}

impl AngledFlight {
    /// Returns the whole pixels that the shot moves on this tick.
    #[cold]
    fn advance(&mut self) -> Point {
        let [x, y] = [0, 1].map(|axis| {
            let parts = i32::from(self.remainder[axis]) + i32::from(self.velocity[axis]);
            self.remainder[axis] = parts.rem_euclid(SUBPIXELS) as u8;
            parts.div_euclid(SUBPIXELS)
        });
        Point::new(x, y)
    }
}

impl Shot {
    pub(super) fn new(kind: ShotKind, position: Point, direction: Direction) -> Self {
        Self { position: position.in_lane(direction), direction, kind, angle: None }
    }

    /// Creates a shot that flies along `flight_vector`, which may have any length except 0.
    pub(super) fn at_angle(kind: ShotKind, position: Point, flight_vector: Point) -> Self {
        let [x, y] = [flight_vector.x, flight_vector.y]
            .map(|pixels| i64::from(pixels) * i64::from(SUBPIXELS));
        let length = (x * x + y * y).isqrt();
        let velocity =
            [x, y].map(|part| (part * i64::from(kind.speed() * SUBPIXELS) / length) as i16);
        let angle = Some(AngledFlight { velocity, remainder: [(SUBPIXELS / 2) as u8; 2] });
        Self { position, direction: Point::default().direction_to(flight_vector), kind, angle }
    }

    /// Returns a vector in the direction of flight. Its length has no meaning.
    pub(crate) fn flight_vector(&self) -> Point {
        self.angle.map_or(self.direction.unit(), |AngledFlight { velocity: [x, y], .. }| {
            Point::new(x.into(), y.into())
        })
    }

    pub(super) fn touches(&self, other: Point, others: Hitbox) -> bool {
        self.position.touches(Hitbox::Shot, other, others)
    }

    pub(super) fn hit_event(&self) -> Event {
        Event::ShotHit { kind: self.kind, at: self.position }
    }

    /// Moves a spell by one tick, and returns the cell that it enters. At an angle, that is the
    /// cell under its centre, unless it would slip between two walls that meet at a corner.
    fn fly_as_spell(&mut self, tiles: &Grid<Tile>) -> Cell {
        let Some(angle) = &mut self.angle else {
            self.position = self.position.moved(self.direction, self.kind.speed());
            return self.front_cell();
        };
        let Point { x, y } = angle.advance();
        let corners =
            [Point::new(x, 0), Point::new(0, y)].map(|step| (self.position + step).cell());
        self.position = self.position + Point::new(x, y);
        if corners.iter().all(|&corner| tiles[corner].stops_shots()) {
            corners[0]
        } else {
            self.position.cell()
        }
    }

    /// Returns the cell that the front of a slime will be in after the next tick.
    pub(super) fn next_cell(mut self) -> Cell {
        self.fly_as_slime();
        self.front_cell()
    }

    fn fly_as_slime(&mut self) {
        self.position = match &mut self.angle {
            None => self.position.moved(self.direction, SPEED),
            Some(angle) => self.position + angle.advance(),
        };
    }

    /// Returns the cell that the front of the shot's hitbox is in.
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

/// Spatial indexes of the moving things that a spell can hit.
struct SpellTargets {
    enemies: SpatialIndex,
    slimes: SpatialIndex,
}

impl World {
    /// All shots move before any hit is tested, so that two shots are compared at the same time.
    pub(super) fn move_shots(&mut self) {
        self.move_slimes();
        if !self.fireballs.is_empty() {
            let fireballs = mem::take(&mut self.fireballs);
            self.fireballs = self.move_spells(fireballs);
        }
        if !self.frost_bolts.is_empty() {
            let frost_bolts = mem::take(&mut self.frost_bolts);
            self.frost_bolts = self.move_spells(frost_bolts);
        }
        self.remove_slimes_in_walls();
    }

    #[inline(always)]
    pub(super) fn move_slimes(&mut self) {
        for slime in &mut self.slimes {
            slime.fly_as_slime();
        }
    }

    #[inline(always)]
    pub(super) fn remove_slimes_in_walls(&mut self) {
        self.slimes.retain(|slime| {
            let splats = self.tiles[slime.front_cell()].stops_shots();
            if splats {
                self.events.push(slime.hit_event());
            }
            !splats
        });
    }

    pub(super) fn destroy_slime(&mut self, is_hit: impl Fn(&Shot) -> bool) {
        self.events.extend(self.slimes.iter().filter(|slime| is_hit(slime)).map(Shot::hit_event));
        self.slimes.retain(|slime| !is_hit(slime));
    }

    /// Returns the spells that are still flying.
    fn move_spells(&mut self, mut spells: Vec<Shot>) -> Vec<Shot> {
        // The spatial index would miss the edges of a large enemy.
        let are_many = spells.len() > FEW_SPELLS && !self.level.cast.has_large_things;
        let mut targets = None;
        spells.retain_mut(|spell| {
            let entered = spell.fly_as_spell(&self.tiles);
            let hit = if let ShotKind::Arrow(_) = spell.kind {
                targets = None;
                self.pierce(spell, entered)
            } else {
                if are_many && targets.is_none() {
                    targets = Some(self.targets());
                }
                self.find_hit(spell, entered, targets.as_deref())
            };
            let Some((target, cell)) = hit else { return true };
            self.events.push(spell.hit_event());
            // Any other hit may move or remove a target, so the indexes must be rebuilt.
            if !matches!((spell.kind, target), (ShotKind::Fireball(_), Target::Wall)) {
                targets = None;
            }
            match (spell.kind, target) {
                (ShotKind::Frost, _) => self.frost(cell),
                (ShotKind::Blast(colour), _) => {
                    self.blast(cell);
                    self.hit_tile(cell, Some(colour));
                }
                (ShotKind::Own { side, damage, .. }, Target::Enemy(index)) => {
                    self.attack_member(index, side, damage.into(), None, None)
                }
                (ShotKind::Own { damage, .. }, Target::Wall) => {
                    self.damage_tile(cell, None, damage.into(), None)
                }
                (_, Target::Enemy(index)) => self.hit_enemy(index, None),
                (ShotKind::Fireball(colour) | ShotKind::Arrow(colour), Target::Wall) => {
                    self.hit_tile(cell, Some(colour))
                }
                _ => {}
            }
            false
        });
        spells
    }

    #[cold]
    fn targets(&self) -> Box<SpellTargets> {
        let index = || SpatialIndex::new(self.tiles.size());
        let mut targets = Box::new(SpellTargets { enemies: index(), slimes: index() });
        targets.enemies.rebuild(&self.gremlins, |enemy| Some(enemy.position));
        targets.slimes.rebuild(&self.slimes, |slime| Some(slime.position));
        targets
    }

    /// Finds the one thing that a spell hits: an enemy, or else slime (which is removed), or a
    /// wall.
    fn find_hit(
        &mut self,
        spell: &Shot,
        entered: Cell,
        targets: Option<&SpellTargets>,
    ) -> Option<(Target, Cell)> {
        let at = spell.position;
        let is_hit = |member: &Gremlin| {
            member.is_hit_at(at, &self.level)
                && self.level.breed(member.breed).stops_shots_of(Side::Friend)
        };
        // Most enemies are far away, and this test rules them out without looking up their breed.
        let may_be_hit =
            |member: &Gremlin| member.touches(at, Hitbox::Shot) || self.level.cast.has_large_things;
        let enemy = match targets {
            Some(targets) => {
                targets.enemies.first_to_touch(at, |index| is_hit(&self.gremlins[index]))
            }
            None => self.gremlins.iter().position(|member| may_be_hit(member) && is_hit(member)),
        };
        if let Some(index) = enemy {
            return Some((Target::Enemy(index), self.gremlins[index].position.cell()));
        }
        let hits_slime = |index: usize| self.slimes[index].touches(at, Hitbox::Shot);
        let slime = match targets {
            Some(targets) => targets.slimes.first_to_touch(at, hits_slime),
            None => (0..self.slimes.len()).position(hits_slime),
        };
        if let Some(index) = slime {
            let slime = self.slimes.remove(index);
            self.events.push(slime.hit_event());
            return Some((Target::Slime, slime.position.cell()));
        }
        self.tiles[entered].stops_shots().then_some((Target::Wall, entered))
    }

    /// Damages each enemy that the arrow touches. Only a wall stops an arrow.
    fn pierce(&mut self, arrow: &Shot, entered: Cell) -> Option<(Target, Cell)> {
        let now = self.age;
        for _ in 0..self.gremlins.len() {
            let is_hit = |enemy: &Gremlin| {
                enemy.pierced_until <= now && enemy.is_hit_at(arrow.position, &self.level)
            };
            let Some(index) = self.gremlins.iter().position(is_hit) else { break };
            let enemy = &mut self.gremlins[index];
            let scale = self.level.breed(enemy.breed).scale;
            enemy.pierced_until = now.after(Ticks(PIERCING_TIME.0 * scale));
            self.hit_enemy(index, None);
        }
        self.tiles[entered].stops_shots().then_some((Target::Wall, entered))
    }

    fn frost(&mut self, centre: Cell) {
        for gremlin in &mut self.gremlins {
            if gremlin.position.cell().is_within(FROST_RADIUS, centre) {
                let scale = self.level.breed(gremlin.breed).scale;
                gremlin.freeze_until(self.age.after(Ticks(FROST_TIME.0 / scale.pow(2))));
            }
        }
        self.events.push(Event::Frosted(centre));
    }

    pub(super) fn blast(&mut self, centre: Cell) {
        // Tiles are hit first, so an enemy in the same blast as a rune does not respawn frozen.
        for cell in centre.square(BLAST_RADIUS) {
            self.hit_tile(cell, None);
        }
        self.hit_enemies(|enemy| enemy.position.cell().is_within(BLAST_RADIUS, centre), None);
        self.events.push(Event::Blasted(centre));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::testing::*;
    use crate::world::Random;

    /// Many spells that use the spatial index hit the same things as they would one by one.
    #[test]
    fn the_spatial_index_changes_no_hits() {
        let mut random = Random::new(0);
        let colour = Colour::default();
        let kinds = [ShotKind::Fireball, ShotKind::Fireball, ShotKind::Blast, ShotKind::Arrow]
            .map(|kind| kind(colour));
        for seed in 0..20 {
            let pack = pack(&[random_map(&mut random, "          BG?")], serde_json::json!({}));
            let mut together = Scene::of(&pack, seed).clone();
            let mut shot = |kind| {
                let [x, y] = [0; 2].map(|_| random.between(40..=600) as i32);
                Shot::new(kind, Point::new(x, y), random.pick(Direction::ALL.into_iter()).unwrap())
            };
            let slime = ShotKind::Thrown(together.gremlins[0].breed);
            together.slimes = [slime; 300].map(&mut shot).into();
            let spells: Vec<_> = kinds.repeat(40).into_iter().map(shot).collect();
            let mut alone = together.clone();
            let flying = spells.iter().flat_map(|&spell| alone.move_spells(vec![spell]));
            assert_eq!(flying.collect::<Vec<_>>(), together.move_spells(spells));
            assert!(alone == together);
            assert!(together.slimes.len() < 300);
        }
    }
}
