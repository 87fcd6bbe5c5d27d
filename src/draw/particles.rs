//! Sparks, puffs and trails. They are made from each tick's events, and never affect the rules.

use super::{Canvas, Picture, Rect, Rgba, colours};
use crate::assets::sprite::Sprite;
use crate::world::siege::SiegeEvent;
use crate::world::{
    BLAST_RADIUS, Cell, Direction, Effect, Event, FROST_RADIUS, MoveState, Point, Random, ShotKind,
    TILE, Tile, World,
};
use std::collections::VecDeque;

const MAX_PARTICLES: usize = 500;
const FRAMES: u32 = 4;
/// Points of a circle of radius 100.
#[rustfmt::skip]
const RING: [(i32, i32); 12] = [
    (100, 0), (87, 50), (50, 87), (0, 100), (-50, 87), (-87, 50),
    (-100, 0), (-87, -50), (-50, -87), (0, -100), (50, -87), (87, -50),
];
const CONFETTI: [Rgba; 5] =
    [colours::GOLD, colours::RED, colours::ICE, colours::GREEN, colours::VIOLET];
const BRICK_RED: Rgba = Rgba::opaque(178, 72, 48);

#[derive(Clone, Copy)]
enum ParticleKind {
    /// A sprite that plays its frames once.
    Burst(Sprite),
    Slash(Direction),
    /// A small square that flies this far during its life.
    Chip(Point),
    /// A spark that flies this far while it plays its frames.
    Twinkle(Point),
    /// A fading square, which shows what a spell reached.
    Area(Rect),
    /// A sprite that flies this far.
    Missile(Sprite, Point),
    /// A ring of sparks that grows to this radius.
    Ring(i32),
    /// A piece of paper that flutters down, after it has waited for this many ticks.
    Confetti(u32),
    /// A number of coins that floats upwards.
    Payment(u32),
}

#[derive(Clone, Copy)]
struct Particle {
    kind: ParticleKind,
    at: Point,
    colour: Rgba,
    age: u32,
    life: u32,
}

pub(crate) struct Particles {
    alive: VecDeque<Particle>,
    /// Particles have their own generator, because using the world's would change the game.
    random: Random,
    /// For the option "Less motion": nothing flies, and only puffs and numbers are shown.
    pub is_calm: bool,
}

impl Default for Particles {
    fn default() -> Self {
        Self { alive: VecDeque::new(), random: Random::new(0), is_calm: false }
    }
}

impl Particles {
    /// Replaces everything with a celebration of the level that has just been won.
    pub fn celebrate(&mut self, won: &World) {
        let at = won.wizard.position;
        self.alive.clear();
        self.stars(at, 80);
        for (colour, reach) in [(colours::GOLD, 130), (colours::CREAM, 90), (colours::GREEN, 60)] {
            self.chips(at, colour, 30, reach);
        }
        for colour in CONFETTI.into_iter().cycle().take(if self.is_calm { 0 } else { 200 }) {
            let mut near = |middle: i32| middle + self.random.between(0..=600) as i32 - 300;
            let start = Point::new(near(at.x), near(at.y) - 60);
            let delay = self.random.between(0..=30);
            self.add(ParticleKind::Confetti(delay), start, colour, delay + 50);
        }
    }

    /// Call this after each tick.
    pub fn update(&mut self, world: &World) {
        self.age_one_tick();
        self.follow(&world.events, world);
        let wizard = &world.wizard;
        if wizard.is_dashing()
            || (world.has(Effect::Haste) && wizard.move_state != MoveState::Standing)
        {
            self.chips(wizard.position.moved(wizard.facing, -8), colours::GOLD, 2, 7);
        }
        let burning = world
            .fireballs
            .iter()
            .filter(|shot| !matches!(shot.kind, ShotKind::Arrow(_) | ShotKind::Own { .. }));
        for fireball in burning.take(20) {
            self.chips(fireball.position.moved(fireball.direction, -6), colours::FLAME, 1, 3);
        }
    }

    pub fn age_one_tick(&mut self) {
        self.alive.retain_mut(|particle| {
            particle.age += 1;
            particle.age < particle.life
        });
    }

    pub fn follow(&mut self, events: &[Event], world: &World) {
        for &event in events {
            self.show(event, world);
        }
    }

    fn show_siege(&mut self, event: SiegeEvent, world: &World) {
        match event {
            SiegeEvent::Built(cell) => self.chips(cell.position(), colours::CREAM, 10, 16),
            SiegeEvent::Upgraded(cell) => self.chips(cell.position(), colours::GOLD, 18, 24),
            SiegeEvent::Repaired(cell) => self.chips(cell.position(), colours::GREEN, 10, 16),
            SiegeEvent::TowerFell(cell) => {
                let rubble = ParticleKind::Missile(Sprite::Rubble, Point::default());
                self.add(rubble, cell.position(), colours::CREAM, 40);
                self.chips(cell.position(), colours::MIST, 14, 22);
            }
            SiegeEvent::Landed { at, splash, slows } => {
                let colour = if slows { colours::ICE } else { colours::GOLD };
                if splash > 0 {
                    self.add(ParticleKind::Ring(splash.into()), at, colour, 10);
                } else {
                    self.chips(at, colour, 2, 8);
                }
            }
            SiegeEvent::MarcherAttacked { from, to, breed } => {
                if let Some(shot) = world.level.breed(breed).shot {
                    let flight = to.position() - from.position();
                    self.add(
                        ParticleKind::Missile(shot, flight),
                        from.position(),
                        colours::CREAM,
                        14,
                    );
                }
                self.chips(to.position(), colours::RED, 4, 12);
            }
            SiegeEvent::GaveUp(cell) => self.puff(cell.position(), colours::CREAM),
            SiegeEvent::MarcherDefeated(at) => self.puff(at, colours::CREAM),
            SiegeEvent::Earned { at, coins } => {
                self.add(ParticleKind::Payment(coins), at.position(), colours::GOLD, 40)
            }
            SiegeEvent::KeepHit(cell) => {
                self.area(cell, 1, colours::RED);
                self.chips(cell.position(), colours::FLAME, 14, 30);
            }
            SiegeEvent::KnockedOut => self.chips(world.wizard.position, colours::GOLD, 12, 20),
            SiegeEvent::Sold(_)
            | SiegeEvent::TowerFired { .. }
            | SiegeEvent::KeepFell
            | SiegeEvent::WaveBegan
            | SiegeEvent::WaveCleared => {}
        }
    }

    fn show(&mut self, event: Event, world: &World) {
        match event {
            Event::ShotHit { kind, at } => {
                let colour = match kind {
                    ShotKind::Fireball(_) | ShotKind::Blast(_) => colours::GOLD,
                    ShotKind::Arrow(_) | ShotKind::Own { .. } => colours::CREAM,
                    ShotKind::Frost => colours::ICE,
                    ShotKind::Thrown(_) => colours::GREEN,
                };
                self.spark(at, colour);
            }
            Event::BrickHit(cell) => self.chips(cell.position(), BRICK_RED, 6, 18),
            Event::RuneHit(cell) => self.chips(cell.position(), colours::ICE, 30, 70),
            Event::Frosted(cell) => self.area(cell, FROST_RADIUS, colours::ICE),
            Event::Blasted(cell) => self.area(cell, BLAST_RADIUS, colours::FLAME),
            Event::EnemyHit(at) => {
                self.add(ParticleKind::Ring(16), at, colours::CREAM, 8);
                self.chips(at, colours::CREAM, 10, 20);
            }
            Event::Deflected(at) => self.spark(at, colours::MIST),
            Event::Removed(at) => self.spark(at, colours::CREAM),
            // A puff must not hide a danger.
            Event::Changed(cell) if world.tiles[cell] == Tile::Devil => {}
            Event::Changed(cell) => self.puff(cell.position(), colours::CREAM),
            Event::Paid(coins, at) => self.add(ParticleKind::Payment(coins), at, colours::GOLD, 40),
            Event::EnemySpawned(at) => self.puff(at, colours::CREAM),
            Event::Teleported { from, to } => {
                self.puff(from.position(), colours::VIOLET);
                self.chips(to.position(), colours::VIOLET, 24, 36);
            }
            Event::PowerupShown(cell) => self.spark(cell.position(), colours::CREAM),
            Event::PowerupTaken(cell) => self.chips(cell.position(), colours::GOLD, 16, 28),
            Event::EnemyDied(at) => {
                self.puff(at, colours::MIST);
                self.stars(at, 26);
            }
            Event::Swung { at, direction } => {
                self.add(ParticleKind::Slash(direction), at, colours::CREAM, 9)
            }
            Event::Touched(Tile::Gold, cell) => {
                let rising = ParticleKind::Missile(Sprite::Gold, Point::new(0, -TILE));
                self.add(rising, cell.position(), colours::CREAM, 14);
                self.chips(cell.position(), colours::GOLD, 14, 26);
                self.stars(cell.position(), 20);
            }
            Event::Touched(Tile::Crate | Tile::Devil, _) => {}
            Event::Touched(tile, cell) | Event::TrapFired(tile @ Tile::Slammed, cell) => {
                let colour = match tile {
                    Tile::ColouredBrick(colour) | Tile::Bucket(colour) => colours::of(colour),
                    Tile::Heart => colours::RED,
                    Tile::Barrel | Tile::Slammed => colours::SHADOW,
                    _ => colours::GOLD,
                };
                self.chips(cell.position(), colour, 12, 22);
            }
            Event::LifeEarned => self.chips(world.wizard.position, colours::GREEN, 30, 50),
            Event::Hurt(_) => self.chips(world.wizard.position, colours::RED, 16, 30),
            Event::Siege(event) => self.show_siege(event, world),
            Event::LevelBegan => {
                self.alive.clear();
                self.chips(world.wizard.position, colours::CREAM, 24, 40);
            }
            _ => {}
        }
    }

    fn spark(&mut self, at: Point, colour: Rgba) {
        self.add(ParticleKind::Burst(Sprite::Spark), at, colour, 12);
    }

    fn puff(&mut self, at: Point, colour: Rgba) {
        self.add(ParticleKind::Burst(Sprite::Puff), at, colour, 24);
    }

    /// A ring of twinkling stars that fly outwards.
    fn stars(&mut self, at: Point, reach: i32) {
        if self.is_calm {
            return self.spark(at, colours::GOLD);
        }
        self.add(ParticleKind::Ring(reach), at, colours::CREAM, 10);
        for (x, y) in RING.into_iter().step_by(2) {
            let flight = Point::new(x * reach / 100, y * reach / 100);
            self.add(ParticleKind::Twinkle(flight), at, colours::GOLD, 14 + reach as u32 / 3);
        }
    }

    fn area(&mut self, centre: Cell, radius: usize, colour: Rgba) {
        let area = Rect::of_cell(centre).grown(radius as i32 * TILE);
        self.add(ParticleKind::Area(area), centre.position(), colour, 20);
    }

    fn chips(&mut self, at: Point, colour: Rgba, count: usize, reach: u32) {
        for _ in 0..if self.is_calm { 0 } else { count } {
            let mut spread = || self.random.between(0..=2 * reach) as i32 - reach as i32;
            let flight = Point::new(spread(), spread());
            self.add(ParticleKind::Chip(flight), at, colour, 10 + reach / 2);
        }
    }

    fn add(&mut self, kind: ParticleKind, at: Point, colour: Rgba, life: u32) {
        if self.alive.len() == MAX_PARTICLES {
            self.alive.pop_front();
        }
        self.alive.push_back(Particle { kind, at, colour, age: 0, life });
    }

    pub fn draw(&self, canvas: &mut dyn Canvas) {
        for &Particle { kind, at, colour, age, life } in &self.alive {
            // A chip or a twinkle starts fast and then slows down.
            let flown = |whole: i32| whole * (age * (2 * life - age)) as i32 / life.pow(2) as i32;
            match kind {
                ParticleKind::Twinkle(flight) => {
                    let spark = Picture::of(Sprite::Spark).frame((age * FRAMES / life) as usize);
                    canvas.sprite(
                        spark.tinted(colour),
                        at + Point::new(flown(flight.x), flown(flight.y)),
                    );
                }
                ParticleKind::Confetti(delay) => {
                    let Some(fallen) = age.checked_sub(delay) else { continue };
                    let width = [4, 2, 1, 2][fallen as usize / 4 % 4];
                    canvas.rectangle(
                        Rect::new(at.x - width / 2, at.y + 2 * fallen as i32, width, 4),
                        colour,
                    );
                }
                ParticleKind::Burst(sprite) => {
                    let frame = (age * FRAMES / life) as usize;
                    canvas.sprite(Picture::of(sprite).frame(frame).tinted(colour), at);
                }
                ParticleKind::Slash(direction) => {
                    let frame = (3 * age / life) as usize;
                    canvas.sprite(Picture::of(Sprite::Slash).frame(frame).facing(direction), at);
                }
                ParticleKind::Chip(flight) => {
                    let size = if 2 * age < life { 3 } else { 2 };
                    let corner = at + Point::new(flown(flight.x) + 9, flown(flight.y) + 9);
                    canvas.rectangle(Rect::new(corner.x, corner.y, size, size), colour);
                }
                ParticleKind::Missile(sprite, flight) => {
                    let flown = |whole: i32| whole * age as i32 / life as i32;
                    let position = at + Point::new(flown(flight.x), flown(flight.y));
                    canvas.sprite(Picture::of(sprite), position);
                }
                ParticleKind::Ring(radius) => {
                    let reach = radius * (age + life) as i32 / (2 * life) as i32;
                    for (x, y) in RING {
                        let corner = at + Point::new(9 + x * reach / 100, 9 + y * reach / 100);
                        canvas.rectangle(Rect::new(corner.x, corner.y, 3, 3), colour);
                    }
                }
                ParticleKind::Payment(coins) => {
                    let middle = at + Point::new(TILE / 2, -6 - age as i32 / 3);
                    canvas.shadowed_text(&format!("+{coins}"), middle, colour);
                }
                ParticleKind::Area(area) => {
                    canvas.rectangle(area, colour.faded((130 * (life - age) / life) as u8))
                }
            }
        }
    }
}
