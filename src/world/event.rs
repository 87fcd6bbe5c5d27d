//! What a tick reports. Sound, particles and the count of lives follow these.

use super::siege::SiegeEvent;
use super::trigger::Cue;
use super::{BossAttack, Cell, Direction, Point, ShotKind, Ticks, Tile};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Event {
    Cast(ShotKind),
    Swung {
        at: Point,
        way: Direction,
    },
    Dashed,
    Bounced,
    Teleported {
        from: Cell,
        to: Cell,
    },
    /// The hero took, opened, pushed or broke this, or it acted on him.
    Met(Tile, Cell),
    /// With the hearts that it costs.
    Hurt(u32),

    ShotSpent {
        kind: ShotKind,
        at: Point,
    },
    BrickHit(Cell),
    RuneHit(Cell),
    Frosted(Cell),
    Blasted(Cell),

    Thrown,
    Noticed,
    WoundUp,
    Unleashed(BossAttack),
    EnemyHit(Point),
    /// A hit was too weak to hurt.
    Deflected(Point),
    EnemyReappeared(Point),
    EnemyDied(Point),
    /// A trap near the hero struck.
    Sprang(Tile, Cell),

    PowerupShown(Cell),
    PowerupTaken(Cell),
    /// One of the last seconds of a time limit has gone.
    Hurry,
    /// With the time that it took.
    LevelWon(Ticks),
    Siege(SiegeEvent),

    // Triggers add these.
    Changed(Cell),
    Paid(u32),
    Cued(Cue),
    /// It costs a life.
    Forfeit,

    // `Game` adds these.
    LevelBegan,
    LifeLost,
    LifeEarned,
    GameWon,
    GameOver,
}
