//! Screen shake and edge flashes for hits. The option for less motion turns them off.

use super::{Canvas, MAP, Rgba, colours};
use crate::world::siege::SiegeEvent;
use crate::world::{Event, Point};

/// How long each shake lasts, in ticks. The map moves 1 pixel for every 4 ticks that are left.
const LIGHT: i32 = 6;
const HEAVY: i32 = 12;
const CRUSHING: i32 = 20;
const SHAKE_DIRECTIONS: [(i32, i32); 4] = [(1, 0), (0, -1), (-1, 0), (0, -1)];

#[derive(Default)]
pub(crate) struct ScreenShake {
    shaking: i32,
    flash: Option<(Rgba, i32)>,
}

impl ScreenShake {
    /// Call this once per tick.
    pub fn follow(&mut self, events: &[Event]) {
        self.shaking = (self.shaking - 1).max(0);
        self.flash = match self.flash {
            Some((colour, left)) if left > 1 => Some((colour, left - 1)),
            _ => None,
        };
        for event in events {
            let (force, flash) = match event {
                Event::EnemyDied(_) | Event::Blasted(_) => (LIGHT, None),
                Event::RuneHit(_) | Event::BossAttacked(_) => (HEAVY, None),
                Event::Siege(SiegeEvent::KeepHit(_)) => (LIGHT, Some(colours::RED)),
                Event::Hurt(_) => (HEAVY, Some(colours::RED)),
                Event::LifeLost => (CRUSHING, Some(colours::RED)),
                Event::LevelWon(_) => (0, Some(colours::GOLD)),
                _ => continue,
            };
            self.shaking = self.shaking.max(force);
            if let Some(colour) = flash {
                self.flash = Some((colour, CRUSHING));
            }
        }
    }

    /// How far to move the map. It never moves down, because it would cover the HUD.
    pub fn offset(&self) -> Point {
        let (x, y) = SHAKE_DIRECTIONS[self.shaking as usize / 2 % SHAKE_DIRECTIONS.len()];
        Point::new(x * (self.shaking / 4), y * (self.shaking / 4))
    }

    pub fn draw(&self, canvas: &mut dyn Canvas) {
        let Some((colour, left)) = self.flash else { return };
        for ring in 0..4 {
            let alpha = (4 - ring) * 45 * left / CRUSHING;
            canvas.outline(MAP.grown(-8 * ring), 8, colour.faded(alpha as u8));
        }
    }
}
