//! The statistics of a run, for its end screen.

use crate::world::siege::SiegeEvent;
use crate::world::{Event, Ticks, Tile};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct RunStats {
    /// The time spent playing, without the pauses after lost lives.
    pub time: Ticks,
    pub bricks: u32,
    pub enemies: u32,
    pub powerups: u32,
    pub hits: u32,
    pub bounces: u32,
}

impl RunStats {
    pub fn count(&mut self, event: Event) {
        let counter = match event {
            Event::BrickHit(_) | Event::Touched(Tile::ColouredBrick(_), _) => &mut self.bricks,
            Event::EnemyHit(_) | Event::Siege(SiegeEvent::MarcherDefeated(_)) => &mut self.enemies,
            Event::PowerupTaken(_) => &mut self.powerups,
            Event::Bounced => &mut self.bounces,
            Event::Hurt(_) => &mut self.hits,
            _ => return,
        };
        *counter = counter.saturating_add(1);
    }
}
