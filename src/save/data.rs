//! What is saved, and the changes that can be made to it.

use crate::replay::Checksum;
use crate::world::{Level, Ticks};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::ops::RangeInclusive;

pub(super) const VERSION: u32 = 1;
const MOST_RECENT: usize = 6;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Percent(pub u32);

impl Percent {
    pub fn fraction(self) -> f64 {
        f64::from(self.0) / 100.0
    }

    pub fn is_full(self) -> bool {
        self.0 == 100
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Options {
    pub sound: bool,
    pub music: bool,
    pub volume: Percent,
    pub full_screen: bool,
    pub speed: Percent,
    pub rewind: bool,
}

impl Options {
    pub const VOLUMES: RangeInclusive<u32> = 0..=100;
    pub const SPEEDS: RangeInclusive<u32> = 50..=150;
}

impl Default for Options {
    fn default() -> Self {
        Self {
            sound: true,
            music: true,
            volume: Percent(80),
            full_screen: false,
            speed: Percent(100),
            rewind: false,
        }
    }
}

/// A level, known by its map and its settings. Its name and its file's name play no part.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct LevelId(Checksum);

impl LevelId {
    pub fn of(level: &Level) -> Self {
        Self(Checksum::of_level(level))
    }

    pub(super) fn key(self) -> String {
        self.0.to_string()
    }
}

/// A level that has been reached. The two times are kept apart, so that an assisted one never
/// wipes out one made without.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Record {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub best: Option<Ticks>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub best_assisted: Option<Ticks>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Data {
    pub version: u32,
    #[serde(default)]
    pub options: Options,
    #[serde(default)]
    pub levels: BTreeMap<String, Record>,
    /// The paths of packs opened lately, the latest first.
    #[serde(default)]
    pub recent: Vec<String>,
}

impl Default for Data {
    fn default() -> Self {
        Self {
            version: VERSION,
            options: Options::default(),
            levels: BTreeMap::new(),
            recent: Vec::new(),
        }
    }
}

/// The save file is changed only by these, each applied to the file as it is at that moment. So two
/// copies of the game do not undo each other's work.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Change {
    Sound(bool),
    Music(bool),
    Volume(Percent),
    FullScreen(bool),
    Speed(Percent),
    Rewind(bool),
    Opened(String),
    Reached(LevelId),
    Won { level: LevelId, time: Ticks, is_assisted: bool },
}

impl Data {
    /// An option that someone has edited out of its range is no reason to lose their progress.
    pub fn keep_within_ranges(&mut self) {
        for (option, range) in [
            (&mut self.options.volume, Options::VOLUMES),
            (&mut self.options.speed, Options::SPEEDS),
        ] {
            option.0 = option.0.clamp(*range.start(), *range.end());
        }
    }

    pub fn apply(&mut self, change: &Change) {
        match *change {
            Change::Sound(is_on) => self.options.sound = is_on,
            Change::Music(is_on) => self.options.music = is_on,
            Change::Volume(volume) => self.options.volume = volume,
            Change::FullScreen(is_on) => self.options.full_screen = is_on,
            Change::Speed(speed) => self.options.speed = speed,
            Change::Rewind(is_on) => self.options.rewind = is_on,
            Change::Opened(ref path) => {
                self.recent.retain(|other| other != path);
                self.recent.insert(0, path.clone());
                self.recent.truncate(MOST_RECENT);
            }
            Change::Reached(level) => _ = self.levels.entry(level.key()).or_default(),
            Change::Won { level, time, is_assisted } => {
                let record = self.levels.entry(level.key()).or_default();
                let best = if is_assisted { &mut record.best_assisted } else { &mut record.best };
                *best = Some(best.map_or(time, |best| best.min(time)));
            }
        }
        self.keep_within_ranges();
    }
}
