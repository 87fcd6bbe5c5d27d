//! A `Track` is the hero's position on each tick of a level, which is all that a ghost needs.
//! Unlike a recording, it does not depend on earlier levels.

use crate::store::Format;
use crate::world::{Direction, Hero, Point, Ticks, World};
use serde::{Deserialize, Serialize};

const FORMAT: Format = Format { name: "gremlins-ghost", version: 1, noun: "ghost" };
/// A ghost stands still after this long.
const MAX_LENGTH: Ticks = Ticks::seconds(20 * 60);

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Track {
    pub hero: Hero,
    /// The position on each tick since the level began.
    positions: Vec<Point>,
}

#[derive(Serialize, Deserialize)]
struct TrackFile {
    #[serde(skip_deserializing)]
    format: &'static str,
    version: u32,
    hero: String,
    /// Each step is (ticks, pixels right per tick, pixels down per tick). The first starts at 0, 0.
    steps: Vec<(u32, i16, i16)>,
}

impl Track {
    pub fn new(world: &World) -> Self {
        Self { hero: world.wizard.hero, positions: vec![world.wizard.position] }
    }

    /// Call this after each tick. After a restart or a rewind, the later positions are replaced.
    pub fn follow(&mut self, world: &World) {
        if world.age <= MAX_LENGTH {
            self.hero = world.wizard.hero;
            self.positions.resize(world.age.0 as usize, world.wizard.position);
            self.positions.push(world.wizard.position);
        }
    }

    /// Returns the hero's position at that time, and the direction of the last move.
    pub fn at(&self, age: Ticks) -> (Point, Direction) {
        let so_far = &self.positions[..self.positions.len().min(age.0 as usize + 1)];
        let now = so_far.last().copied().unwrap_or_default();
        let before = so_far.iter().rfind(|&&place| place != now);
        (now, before.map_or(Direction::Right, |before| before.direction_to(now)))
    }

    pub fn to_text(&self) -> String {
        let mut steps: Vec<(u32, i16, i16)> = Vec::new();
        let mut from = Point::default();
        for &to in &self.positions {
            let (right, down) = ((to.x - from.x) as i16, (to.y - from.y) as i16);
            match steps.last_mut() {
                Some((ticks, x, y)) if (*x, *y) == (right, down) => *ticks += 1,
                _ => steps.push((1, right, down)),
            }
            from = to;
        }
        let stored = TrackFile {
            format: FORMAT.name,
            version: FORMAT.version,
            hero: self.hero.name().into(),
            steps,
        };
        serde_json::to_string(&stored).unwrap_or_default()
    }

    /// Returns `None` if the file is damaged or from a newer version.
    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let stored: TrackFile = serde_json::from_slice(bytes).ok()?;
        let hero = Hero::ALL.into_iter().find(|hero| hero.name() == stored.hero)?;
        let steps = stored.steps.iter().flat_map(|&(ticks, x, y)| (0..ticks).map(move |_| (x, y)));
        let mut positions = Vec::new();
        let (mut x, mut y) = (0_i16, 0_i16);
        for (right, down) in steps.take(MAX_LENGTH.0 as usize + 1) {
            x = x.checked_add(right).filter(|&x| x >= 0)?;
            y = y.checked_add(down).filter(|&y| y >= 0)?;
            positions.push(Point::new(x.into(), y.into()));
        }
        (stored.version == FORMAT.version).then_some(Self { hero, positions })
    }
}
