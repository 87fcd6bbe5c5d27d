//! A saved game is a recording of a run, or a duel's match, with one extra key. That key, `saved`,
//! holds what the list of saved games shows. Replaying the file restores the game exactly.
//!
//! A game is saved every 2 seconds, at each lost life and won level, and when the player pauses,
//! switches away or quits. A siege is also saved after every order, and a duel after every move. A
//! raid is saved every second and at every hit.

use super::PackId;
use super::match_file::Match;
use crate::pack::Pack;
use crate::pack::built_in::BuiltIn;
use crate::pack::json::Json;
use crate::pack::source::Source;
use crate::platform::disk;
use crate::store::replay::{Recording, Run};
use crate::text::{counted, titled};
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, SystemTime};

/// The name of a saved game's file, without `.json`. Every save makes a new one.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct GameId(pub(super) String);

impl GameId {
    pub(super) fn unique() -> Self {
        Self(format!("game-{:016x}", disk::entropy()))
    }
}

/// Milliseconds since 1970.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Timestamp(u64);

impl Timestamp {
    pub(super) fn of(time: SystemTime) -> Self {
        Self(time.duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default().as_millis() as u64)
    }

    pub(super) fn next(self) -> Self {
        Self(self.0.saturating_add(1))
    }

    /// The current time, or just after `latest` if the system clock has been set back.
    pub(super) fn after(latest: Option<Self>) -> Self {
        Self::of(disk::now()).max(latest.unwrap_or_default().next())
    }

    /// Says how long ago this time was, such as "2 hours ago".
    pub fn ago(self, now: SystemTime) -> String {
        const DAY: u64 = 24 * 60;
        let minutes_in = |milliseconds| Duration::from_millis(milliseconds).as_secs() / 60;
        let (count, unit) = match minutes_in(Self::of(now).0.saturating_sub(self.0)) {
            // Older versions stored no time with a game in a browser.
            _ if minutes_in(self.0) == 0 => return "some time ago".into(),
            0 => return "just now".into(),
            minutes @ ..60 => (minutes, "minute"),
            minutes @ ..DAY => (minutes / 60, "hour"),
            minutes => (minutes / DAY, "day"),
        };
        format!("{} ago", counted(count as usize, unit))
    }
}

/// Which pack a game was played on.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Origin {
    BuiltIn(String),
    Path(PathBuf),
    /// A pack with no files, such as one from a link.
    Shared(PackId),
}

impl Origin {
    pub fn of(source: &Source, pack: &Pack) -> Self {
        // JSON cannot hold a path that is not Unicode.
        let path = source.path().and_then(disk::canonical).filter(|path| path.to_str().is_some());
        match (source, path) {
            (Source::BuiltIn(built_in), _) => Self::BuiltIn(built_in.name.into()),
            (_, Some(path)) => Self::Path(path),
            (_, None) => Self::Shared(PackId::of_levels(pack)),
        }
    }

    /// Where the pack is now. Returns `None` if the saved game holds the only copy.
    pub fn source(&self) -> Option<Source> {
        match self {
            Self::BuiltIn(name) => BuiltIn::named(name).map(Source::BuiltIn),
            Self::Path(path) => Source::at(path).ok(),
            Self::Shared(_) => None,
        }
    }

    /// The id under which the pack's research is stored.
    pub fn pack_id(&self) -> PackId {
        match self {
            Self::BuiltIn(_) => PackId::of(&self.source().unwrap_or_else(Source::classic)),
            Self::Path(path) => PackId::of(&Source::Config(path.clone())),
            Self::Shared(id) => id.clone(),
        }
    }

    pub fn name_of(&self, pack: &Pack) -> String {
        match (pack.name(), self) {
            (Some(name), _) => name.into(),
            (None, Self::BuiltIn(name)) => {
                titled(BuiltIn::named(name).map_or(name, |pack| pack.title))
            }
            (None, Self::Path(path)) => Source::Config(path.clone()).name(),
            (None, Self::Shared(_)) => {
                let first_name = pack.level(1).and_then(|level| level.name.clone());
                first_name.unwrap_or("Shared game".into())
            }
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum GameKind {
    /// A link has been opened but not played yet. Without this entry, reloading would lose it.
    NotBegun,
    Run,
    Duel,
    /// A finished duel with a friend is kept, because the friend still needs the last turn.
    FinishedDuel,
    /// The file cannot be read. It is listed so that it can be deleted.
    Damaged,
}

/// The game that is written to a saved game's file.
pub(crate) enum Document {
    /// In a race, `ghost` is the run that the player is racing against.
    Run {
        recording: Box<Recording>,
        ghost: Option<Box<Recording>>,
    },
    Duel(Box<dyn Match>),
}

impl Document {
    pub(super) fn to_json(&self, write_pack: impl FnOnce(&Pack) -> Json) -> Json {
        match self {
            Self::Run { recording, ghost } => {
                let mut json = recording.to_json_with(write_pack(recording.start.pack()));
                if let Some(ghost) = ghost {
                    json.push("ghost", ghost.to_json());
                }
                json
            }
            Self::Duel(duel) => duel.to_json_with(write_pack(duel.pack())),
        }
    }
}

/// One entry in the list of saved games.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct SavedGame {
    #[serde(skip)]
    pub id: GameId,
    pub kind: GameKind,
    pub name: String,
    /// How far the player has got, such as "level 2, wave 5".
    pub place: String,
    pub time: Timestamp,
    pub origin: Origin,
    pub level: usize,
    pub(super) ticks: u64,
    /// Whether an assist has been used on this level.
    pub is_assisted: bool,
    /// An imported game is not removed for being old until the player continues it.
    pub(super) is_imported: bool,
    /// Identifies a duel with a friend. It is the same in both players' copies.
    pub match_id: Option<u64>,
    /// The previous save of this game. If the program is killed before removing it, it is removed
    /// later.
    pub(super) replaces: Option<GameId>,
    /// The game itself. This is set only until the file has been written.
    #[serde(skip)]
    pub(super) unwritten: Option<Arc<Document>>,
}

/// The keys that a saved game has besides those of a recording or a match.
#[derive(Deserialize)]
struct ExtraKeys<'a> {
    saved: Option<SavedGame>,
    #[serde(borrow)]
    ghost: Option<&'a RawValue>,
}

impl SavedGame {
    pub fn new(kind: GameKind, name: String, place: String, origin: Origin) -> Self {
        Self {
            id: GameId::unique(),
            kind,
            name,
            place,
            time: Timestamp::default(),
            origin,
            level: 1,
            ticks: 0,
            is_assisted: false,
            is_imported: false,
            match_id: None,
            replaces: None,
            unwritten: None,
        }
    }

    pub fn of_run(origin: Origin, run: &Run, ghost: Option<Recording>) -> Self {
        let game = run.game();
        let mut place = format!("level {}", game.level());
        if game.lives() == 0 {
            place += ", game over";
        } else if let Some(wave @ 1..) = game.world().siege.as_ref().map(|siege| siege.waves.begun)
        {
            place += &format!(", wave {wave}");
        }
        let recording = Box::new(run.recording());
        Self {
            level: game.level(),
            ticks: game.tick(),
            unwritten: Some(Arc::new(Document::Run { recording, ghost: ghost.map(Box::new) })),
            ..Self::new(GameKind::Run, origin.name_of(game.pack()), place, origin)
        }
    }

    /// Attaches the game itself, which the store will write to the file.
    pub fn with_document(self, document: Document) -> Self {
        Self { unwritten: Some(Arc::new(document)), ..self }
    }

    pub fn is_duel(&self) -> bool {
        matches!(self.kind, GameKind::Duel | GameKind::FinishedDuel)
    }

    /// Reads the `saved` key of a file's text.
    pub(super) fn in_text(text: &str) -> Option<Self> {
        serde_json::from_str::<ExtraKeys>(text).ok()?.saved
    }

    /// Reads the run that the player is racing against, from the text of a saved race.
    pub fn ghost_in(text: &str) -> Option<Recording> {
        let ghost = serde_json::from_str::<ExtraKeys>(text).ok()?.ghost?;
        Recording::from_bytes(ghost.get().as_bytes()).ok()
    }

    /// Adds the `saved` key to a recording or a match. The text is compact, as browser storage is
    /// small.
    pub(super) fn text_with(&self, mut game: Json) -> String {
        game.set("saved", Json::literal(serde_json::json!(self)));
        game.compact()
    }

    pub(super) fn unwritten_text(&self, write_pack: impl FnOnce(&Pack) -> Json) -> Option<String> {
        Some(self.text_with(self.unwritten.as_ref()?.to_json(write_pack)))
    }
}
