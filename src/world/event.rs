//! What a tick reports. Sound and particles follow these; no rule depends on either.

use super::{Cell, Point, ShotKind};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Event {
    Cast(ShotKind),
    Thrown,
    ShotSpent { kind: ShotKind, at: Point },
    BrickHit(Cell),
    RuneHit(Cell),
    Frosted(Cell),
    Blasted(Cell),
    EnemyHit(Point),
    EnemyReappeared(Point),
    Teleported { from: Cell, to: Cell },
    PowerupShown(Cell),
    PowerupTaken(Cell),
    Hurt,
    LevelWon,
    LevelBegan,
    GameWon,
    GameOver,
}
