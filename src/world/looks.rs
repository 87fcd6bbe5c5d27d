//! What a config says of how a level looks. No rule reads any of it.

use crate::names::names;

/// The look of floor and stone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Theme {
    Classic,
    Dungeon,
    Meadow,
    Cavern,
}

names!(pub Theme { Classic "classic", Dungeon "dungeon", Meadow "meadow", Cavern "cavern" });

/// Something that the HUD can show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Gauge {
    Lives,
    Level,
    Score,
    Items,
    Powers,
    Keys,
    Goal,
    Clock,
    Enemies,
    Bricks,
}

names!(pub Gauge {
    Lives "lives", Level "level", Score "score", Items "items", Powers "powers", Keys "keys",
    Goal "goal", Clock "clock", Enemies "enemies", Bricks "bricks",
});

impl Gauge {
    pub const USUAL: [Self; 7] =
        [Self::Lives, Self::Level, Self::Score, Self::Items, Self::Powers, Self::Keys, Self::Goal];
}
