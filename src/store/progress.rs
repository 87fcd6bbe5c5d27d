//! Options and progress, and the changes that can be made to them.

use super::Format;
use super::lenient::value;
use crate::game::Checksum;
use crate::pack::Pack;
use crate::pack::source::Source;
use crate::world::{Level, Ticks};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use std::collections::BTreeMap;
use std::ops::RangeInclusive;

pub(super) const FORMAT: Format =
    Format { name: "gremlins-progress", version: 1, noun: "save file" };
const MAX_RECENT: usize = 6;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub(crate) struct Percent(pub u32);

impl Percent {
    pub fn fraction(self) -> f64 {
        f64::from(self.0) / 100.0
    }

    pub fn is_full(self) -> bool {
        self.0 == 100
    }

    /// Reads any number, and rounds it to the nearest whole number in `range`.
    fn read(json: &Value, range: RangeInclusive<u32>) -> Option<Self> {
        Some(Self(json.as_f64()?.round() as u32).within(range))
    }

    fn within(self, range: RangeInclusive<u32>) -> Self {
        Self(self.0.clamp(*range.start(), *range.end()))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub(crate) struct Options {
    pub sound: bool,
    pub music: bool,
    pub volume: Percent,
    pub music_volume: Percent,
    pub full_screen: bool,
    pub less_motion: bool,
    pub timer: bool,
    pub ghost: bool,
    pub speed: Percent,
    pub rewind: bool,
    pub unhurtable: bool,
}

impl Options {
    pub const VOLUMES: RangeInclusive<u32> = 0..=100;
    pub const SPEEDS: RangeInclusive<u32> = 50..=150;

    fn read(json: &Value) -> Self {
        let defaults = Self::default();
        let volume = Percent::read(&json["volume"], Self::VOLUMES).unwrap_or(defaults.volume);
        Self {
            sound: value(&json["sound"]).unwrap_or(defaults.sound),
            music: value(&json["music"]).unwrap_or(defaults.music),
            volume,
            // The first release had one volume for both.
            music_volume: Percent::read(&json["music_volume"], Self::VOLUMES).unwrap_or(volume),
            less_motion: value(&json["less_motion"]).unwrap_or(defaults.less_motion),
            timer: value(&json["timer"]).unwrap_or(defaults.timer),
            ghost: value(&json["ghost"]).unwrap_or(defaults.ghost),
            unhurtable: value(&json["unhurtable"]).unwrap_or(defaults.unhurtable),
            full_screen: value(&json["full_screen"]).unwrap_or(defaults.full_screen),
            speed: Percent::read(&json["speed"], Self::SPEEDS).unwrap_or(defaults.speed),
            rewind: value(&json["rewind"]).unwrap_or(defaults.rewind),
        }
    }
}

impl Default for Options {
    fn default() -> Self {
        Self {
            sound: true,
            music: true,
            volume: Percent(80),
            music_volume: Percent(80),
            full_screen: false,
            less_motion: false,
            timer: false,
            ghost: false,
            speed: Percent(100),
            rewind: false,
            unhurtable: false,
        }
    }
}

/// Identifies a level by its map and its settings. Its name and its file name do not matter.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct LevelId(pub(super) Checksum);

impl LevelId {
    pub fn of(level: &Level) -> Self {
        Self(Checksum::of_level(level))
    }

    pub(super) fn key(self) -> String {
        self.0.to_string()
    }
}

/// Identifies a pack by its location.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct PackId(pub(super) String);

impl PackId {
    /// A pack that is only in memory is identified by its contents.
    pub fn of(source: &Source) -> Self {
        let path = source.path().map(crate::platform::disk::resolved);
        let place = path.map_or_else(|| source.name(), |path| path.display().to_string());
        let mut sum = Checksum::default();
        sum.word(&place);
        if let Source::Memory(pack) = source {
            for file in pack.files.maps.values().chain([&pack.files.config]) {
                sum.number(crc32fast::hash(file));
            }
        }
        Self(sum.to_string())
    }

    /// The id of a pack that has no files. It is the same in a link and in a saved game.
    pub fn of_levels(pack: &Pack) -> Self {
        let mut sum = Checksum::default();
        for level in pack.levels() {
            sum.number(Checksum::of_level(level).0);
        }
        Self(sum.to_string())
    }
}

/// The player's results on one level. The two best times are separate, so that an assisted time
/// never replaces an unassisted one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub(super) struct LevelRecord {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub best: Option<Ticks>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub best_assisted: Option<Ticks>,
    /// The stars won in a siege.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stars: Option<u32>,
    /// The most waves beaten in an endless siege.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub best_wave: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub best_score: Option<u32>,
    /// This field and the next are medals. The other medals are worked out from the best time.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub unhurt: bool,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub boss_beaten: bool,
}

impl LevelRecord {
    pub fn is_won(self) -> bool {
        self.best.is_some() || self.best_assisted.is_some()
    }

    /// Whether the level was won within `par` with no assist.
    pub fn beats(self, par: Ticks) -> bool {
        self.best.is_some_and(|best| best <= par)
    }

    /// Combines two records by keeping the better value of each field.
    pub fn best_of(self, other: Self) -> Self {
        let quicker = |a: Option<Ticks>, b| [a, b].into_iter().flatten().min();
        Self {
            best: quicker(self.best, other.best),
            best_assisted: quicker(self.best_assisted, other.best_assisted),
            stars: self.stars.max(other.stars),
            best_wave: self.best_wave.max(other.best_wave),
            best_score: self.best_score.max(other.best_score),
            unhurt: self.unhurt || other.unhurt,
            boss_beaten: self.boss_beaten || other.boss_beaten,
        }
    }

    fn read(json: &Value) -> Self {
        Self {
            best: value(&json["best"]),
            best_assisted: value(&json["best_assisted"]),
            stars: value(&json["stars"]).filter(|&stars| stars <= 3),
            best_wave: value(&json["best_wave"]),
            best_score: value(&json["best_score"]),
            unhurt: json["unhurt"] == true,
            boss_beaten: json["boss_beaten"] == true,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub(crate) struct Progress {
    pub format: &'static str,
    pub version: u32,
    pub options: Options,
    pub(super) levels: BTreeMap<String, LevelRecord>,
    /// The paths of recently opened packs, newest first.
    pub recent: Vec<String>,
    /// For each pack, the names of the research that the player has bought.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub research: BTreeMap<String, Vec<String>>,
    /// The game that release 864d2e6 saved last. This is read from old files and never written.
    #[serde(skip)]
    pub playing: Option<String>,
    /// Each default key that the player has rebound, and the key that replaces it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub keys: Option<Vec<[String; 2]>>,
}

impl Default for Progress {
    fn default() -> Self {
        Self::read(&Value::Null)
    }
}

/// One change to the save file. Each change is applied to the file as it is at that moment, so two
/// copies of the game do not undo each other's work.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Change {
    Sound(bool),
    Music(bool),
    Volume(Percent),
    MusicVolume(Percent),
    FullScreen(bool),
    LessMotion(bool),
    Timer(bool),
    Ghost(bool),
    Speed(Percent),
    Rewind(bool),
    Unhurtable(bool),
    Keys(Vec<[String; 2]>),
    Opened(String),
    Reached(LevelId),
    Won {
        level: LevelId,
        time: Ticks,
        is_assisted: bool,
    },
    Scored(LevelId, u32),
    Unhurt(LevelId),
    BossBeaten(LevelId),
    Stars(LevelId, u32),
    WavesBeaten(LevelId, u32),
    Research {
        pack: PackId,
        names: Vec<String>,
    },
    /// Adds the progress from a backup.
    Import(Box<Progress>),
}

impl Progress {
    /// Each value is read separately, so that one bad value does not spoil the others.
    pub fn read(json: &Value) -> Self {
        let mut levels = BTreeMap::new();
        for (id, record) in json["levels"].as_object().into_iter().flatten() {
            levels.insert(id.clone(), LevelRecord::read(record));
        }
        let mut research = BTreeMap::new();
        for (pack, names) in json["research"].as_object().into_iter().flatten() {
            research.extend(value(names).map(|names| (pack.clone(), names)));
        }
        let recent = json["recent"].as_array().into_iter().flatten();
        Self {
            format: FORMAT.name,
            version: FORMAT.version,
            options: Options::read(&json["options"]),
            levels,
            recent: recent.filter_map(value).take(MAX_RECENT).collect(),
            research,
            playing: value(&json["playing"]),
            keys: value(&json["keys"]),
        }
    }

    fn record(&mut self, level: LevelId) -> &mut LevelRecord {
        self.levels.entry(level.key()).or_default()
    }

    /// Merges in the progress from a backup. No result gets worse. Options, keys and research are
    /// taken only if the player has not chosen any.
    fn add(&mut self, other: &Self) {
        for (level, &record) in &other.levels {
            let own = self.levels.entry(level.clone()).or_default();
            *own = own.best_of(record);
        }
        for (pack, names) in &other.research {
            self.research.entry(pack.clone()).or_insert_with(|| names.clone());
        }
        if self.options == Options::default() {
            self.options = other.options;
        }
        if self.keys.is_none() {
            self.keys.clone_from(&other.keys);
        }
    }

    pub fn apply(&mut self, change: &Change) {
        match *change {
            Change::Sound(is_on) => self.options.sound = is_on,
            Change::Music(is_on) => self.options.music = is_on,
            Change::Volume(volume) => self.options.volume = volume.within(Options::VOLUMES),
            Change::MusicVolume(volume) => {
                self.options.music_volume = volume.within(Options::VOLUMES)
            }
            Change::LessMotion(is_on) => self.options.less_motion = is_on,
            Change::Timer(is_on) => self.options.timer = is_on,
            Change::Ghost(is_on) => self.options.ghost = is_on,
            Change::Unhurtable(is_on) => self.options.unhurtable = is_on,
            Change::Keys(ref keys) => self.keys = Some(keys.clone()),
            Change::FullScreen(is_on) => self.options.full_screen = is_on,
            Change::Speed(speed) => self.options.speed = speed.within(Options::SPEEDS),
            Change::Rewind(is_on) => self.options.rewind = is_on,
            Change::Opened(ref path) => {
                self.recent.retain(|other| other != path);
                self.recent.insert(0, path.clone());
                self.recent.truncate(MAX_RECENT);
            }
            Change::Import(ref other) => self.add(other),
            Change::Reached(level) => _ = self.record(level),
            Change::Unhurt(level) => self.record(level).unhurt = true,
            Change::BossBeaten(level) => self.record(level).boss_beaten = true,
            Change::Scored(level, score) => {
                let record = self.record(level);
                record.best_score = record.best_score.max(Some(score));
            }
            Change::Stars(level, stars) => {
                let record = self.record(level);
                record.stars = record.stars.max(Some(stars));
            }
            Change::WavesBeaten(level, waves) => {
                let record = self.record(level);
                record.best_wave = record.best_wave.max(Some(waves));
            }
            Change::Research { ref pack, ref names } => {
                self.research.insert(pack.0.clone(), names.clone());
            }
            Change::Won { level, time, is_assisted } => {
                let record = self.record(level);
                let best = if is_assisted { &mut record.best_assisted } else { &mut record.best };
                *best = Some(best.map_or(time, |best| best.min(time)));
            }
        }
    }
}
