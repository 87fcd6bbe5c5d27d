//! What a tick reports. Sound and particles follow these; no rule depends on either.

use super::{Cell, Point, ShotKind, Ticks};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Event {
    Cast(ShotKind),
    Thrown,
    ShotSpent {
        kind: ShotKind,
        at: Point,
    },
    BrickHit(Cell),
    RuneHit(Cell),
    Frosted(Cell),
    Blasted(Cell),
    EnemyHit(Point),
    EnemyReappeared(Point),
    Teleported {
        from: Cell,
        to: Cell,
    },
    PowerupShown(Cell),
    PowerupTaken(Cell),
    Hurt,
    /// With the time that it took.
    LevelWon(Ticks),
    LifeLost,
    LevelBegan,
    GameWon,
    GameOver,
}
