//! The events that a tick reports. They drive sound, particles and the count of lives.

use super::siege::SiegeEvent;
use super::trigger::{Destination, TriggerSound};
use super::{BossAttack, Cell, Direction, Point, ShotKind, Ticks, Tile};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Event {
    Cast(ShotKind),
    Swung {
        at: Point,
        direction: Direction,
    },
    Dashed,
    Bounced,
    Teleported {
        from: Cell,
        to: Cell,
    },
    /// The hero took, opened, pushed or broke this tile, or the tile affected the hero.
    Touched(Tile, Cell),
    /// The hero was hurt, and loses this many hearts.
    Hurt(u32),

    ShotHit {
        kind: ShotKind,
        at: Point,
    },
    BrickHit(Cell),
    RuneHit(Cell),
    Frosted(Cell),
    Blasted(Cell),

    Thrown,
    Noticed,
    BossWarned,
    BossAttacked(BossAttack),
    EnemyHit(Point),
    /// A hit was too weak to hurt.
    Deflected(Point),
    EnemySpawned(Point),
    EnemyDied(Point),
    /// A trap near the hero struck.
    TrapFired(Tile, Cell),

    PowerupShown(Cell),
    PowerupTaken(Cell),
    /// One of the last seconds of the time limit has passed.
    Hurry,
    /// The level was won in this time.
    LevelWon(Ticks),
    Siege(SiegeEvent),

    // Triggers add these.
    Changed(Cell),
    Paid(u32, Point),
    SoundPlayed(TriggerSound),
    /// A trigger's `lose` action ran, which costs a life.
    LostByTrigger,
    LivesSet(u32),
    SentTo(Destination),
    Removed(Point),
    /// The hero pushed the thing that was on this cell.
    Pushed(Cell),

    // `Game` adds these.
    LevelBegan,
    LifeLost,
    LifeEarned,
    GameWon,
    GameOver,
}
