//! Share codes. A code is a map, a pack, a run or a duel's turn as one line of text.
//!
//! A code contains the JSON of a stored pack, a recording or a match. It is read by the same
//! functions as those files, and has the same limits.

mod code;
mod compression;
#[cfg(test)]
mod tests;
mod trim;
mod win;

pub(crate) use code::{Code, CodeKind, contains_code};
pub(crate) use win::Win;

use crate::pack::json::{Json, with_plain_spaces};
use crate::pack::source::{Bytes, CONFIG_NAME, Files, MemoryPack, Source};
use crate::pack::{Pack, Problem};
use crate::platform::disk;
use crate::store::LevelId;
use crate::store::match_file::{self, MatchFile, is_match};
use crate::store::replay::{
    LIMIT, Recording, Run, StoredPack, is_layout_name, is_recording, keep_levels,
};
use crate::text;
use serde::Deserialize;
use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

/// The name that messages use for a pack that came from a code.
const NAME: &str = "Shared game";

/// The known winning runs, each with its level.
pub(crate) type Wins = Vec<(LevelId, Win)>;

/// What a friend has sent.
pub(crate) enum Shared {
    /// A pack, and its winning runs by level number.
    Pack(Source, BTreeMap<usize, Win>),
    /// The run has been played through, so its result is verified.
    Run(Box<Recording>),
    Turn(Turn),
}

/// A duel's turn. Its moves have not been checked yet: `Duel::from_turn` does that.
pub(crate) struct Turn {
    /// The text of the whole match's file.
    pub text: String,
    pack: Pack,
}

/// The key that a shared pack has in addition to those of a `StoredPack`.
#[derive(Deserialize)]
struct SharedWins {
    #[serde(default)]
    wins: BTreeMap<usize, Win>,
}

impl Shared {
    /// Opens a PATH argument that is a code, or a file with a code in it. Otherwise returns `None`.
    pub fn at(path: &Path) -> Result<Option<Self>, Problem> {
        if !disk::exists(path) {
            let opened = Self::in_text(&path.to_string_lossy()).transpose();
            return opened.map_err(|reason| Problem::error("gremlins", reason));
        }
        let text = text::decode(&disk::read(path, LIMIT).unwrap_or_default()).0;
        // A level's title or a config's briefing may quote a code.
        let is_own_file = || {
            text.trim_start().starts_with('{')
                || Source::at(path).is_ok_and(|source| source.load().is_ok())
        };
        if !contains_code(&text) || is_own_file() {
            return Ok(None);
        }
        Self::in_text(&text).transpose().map_err(|reason| Problem::error(path.display(), reason))
    }

    /// Opens something that was pasted or dropped: a code, a recording, a match or a map.
    pub fn of_bytes(bytes: &[u8]) -> Result<Self, String> {
        LIMIT.check(bytes.len())?;
        let text = text::decode(bytes).0;
        if is_match(bytes) {
            Self::of_turn(bytes)
        } else if is_recording(bytes) {
            Self::of_run(bytes)
        } else if let Some(opened) = Self::in_text(&text) {
            opened
        } else {
            let nothing_known = "this is no code, link, recording or map of Gremlins";
            let pack = Pack::from_map(&text).map_err(|_| nothing_known)?;
            Ok(Self::Pack(source_of(&pack), BTreeMap::new()))
        }
    }

    fn in_text(text: &str) -> Option<Result<Self, String>> {
        Some(code::open(text)?.and_then(|(kind, contents)| match kind {
            CodeKind::Map | CodeKind::Pack => {
                Self::of_pack(&contents).map_err(|reason| format!("this code is damaged: {reason}"))
            }
            CodeKind::Run => Self::of_run(&contents),
            CodeKind::Turn => Self::of_turn(&contents),
        }))
    }

    fn of_pack(json: &[u8]) -> Result<Self, String> {
        let SharedWins { wins } =
            serde_json::from_slice(json).map_err(|error| error.to_string())?;
        Ok(Self::Pack(read_source(json)?, wins))
    }

    fn of_run(json: &[u8]) -> Result<Self, String> {
        let recording = Recording::from_bytes(json)?;
        recording.compare(&win::play_through(&recording.start, &recording.script)?)?;
        Ok(Self::Run(Box::new(recording)))
    }

    fn of_turn(json: &[u8]) -> Result<Self, String> {
        let text = with_plain_spaces(&text::decode(json).0);
        MatchFile::parse(&text)?;
        let pack =
            StoredPack::read_in(&text).map_err(|reason| match_file::FORMAT.damaged(reason))?;
        Ok(Self::Turn(Turn { text, pack }))
    }

    /// The winning runs that were shared with a pack's levels.
    pub fn wins(&self) -> Wins {
        let Self::Pack(source, wins) = self else { return Wins::new() };
        let Ok(pack) = source.load() else { return Wins::new() };
        let with_level_id =
            |(&level, win): (&usize, &Win)| Some((LevelId::of(pack.level(level)?), win.clone()));
        wins.iter().filter_map(with_level_id).collect()
    }

    /// The shared pack, or the pack that the shared game is played on.
    pub fn source(&self) -> Source {
        match self {
            Self::Pack(source, _) => source.clone(),
            Self::Run(recording) => source_of(recording.start.pack()),
            Self::Turn(turn) => source_of(&turn.pack),
        }
    }
}

/// Makes a `Source` from a pack that has no files, so that it can be played again or edited.
pub(crate) fn source_of(pack: &Pack) -> Source {
    let mut document = StoredPack::write(pack);
    let mut maps = BTreeMap::new();
    for map in document.members_in("maps") {
        let rows: Vec<_> = map.json.items().iter().filter_map(Json::as_text).collect();
        maps.insert(map.key.clone(), rows.join("\n"));
    }
    memory_source(document.entry("config"), maps, Arc::new(pack.art().custom_pngs()))
}

/// Reads a shared pack. It does not have to be playable, because unfinished work can be shared.
fn read_source(json: &[u8]) -> Result<Source, String> {
    let stored: StoredPack = serde_json::from_slice(json).map_err(|error| error.to_string())?;
    let config = stored.config()?;
    let config = Json::parse(CONFIG_NAME, config).map_err(|problem| problem.message)?;
    let mut layouts =
        config.items_in("levels").iter().filter_map(|level| level.get("layout")?.as_text());
    let maps = stored.maps()?;
    if !layouts.all(is_layout_name) || !maps.keys().all(|name| is_layout_name(name)) {
        return Err("one of its maps has a path for a name".into());
    }
    Ok(memory_source(&config, maps, stored.pictures()?.files))
}

fn memory_source(
    config: &Json,
    maps: BTreeMap<String, String>,
    pictures: Arc<BTreeMap<String, Bytes>>,
) -> Source {
    let config = config.to_string().as_bytes().into();
    let mut files = Files { config, maps: BTreeMap::new(), pictures };
    for (layout, map) in maps {
        files.maps.insert(layout, (map + "\n").as_bytes().into());
    }
    Source::Memory(Arc::new(MemoryPack::named(NAME, files)))
}

/// In each of these functions, an error is the reason why no code can be made.
impl Code {
    /// Shares one level, or all levels if `level` is `None`. Each of `wins` that still wins is
    /// included.
    pub fn of_pack(pack: &Pack, level: Option<usize>, wins: &Wins) -> Result<Self, String> {
        let levels = level.map_or(1..=pack.level_count(), |level| level..=level);
        let mut document = StoredPack::write(pack);
        keep_levels(&mut document, levels.clone());
        if level.is_some() {
            trim::keep_what_the_level_needs(&mut document);
        }
        let trimmed = StoredPack::read_in(&document.compact())?;
        document.remove("pictures");
        StoredPack::add_pictures(&mut document, &trimmed.with_pictures(pack.art().pictures))?;
        for (number, level) in (1..).zip(levels) {
            let id = pack.level(level).map(|level| LevelId::of(level));
            let mut known = wins.iter().rev().filter(|(known, _)| Some(*known) == id);
            if let Some((_, win)) = known.find(|(_, win)| win.recording(pack, level).is_some()) {
                let win = serde_json::to_string(win).map_err(|error| error.to_string())?;
                document.entry("wins").push(&number.to_string(), Json::literal(win));
            }
        }
        let is_one_level = level.is_some() || pack.level_count() == 1;
        Self::of_document(if is_one_level { CodeKind::Map } else { CodeKind::Pack }, &document)
    }

    /// Shares an author's files as they are, even if they are unfinished.
    pub fn of_files(files: &Files) -> Result<Self, String> {
        Self::of_document(CodeKind::Pack, &StoredPack::write_files(files)?)
    }

    pub fn of_recording(recording: &Recording) -> Result<Self, String> {
        // If the receiver would refuse this run, tell the sender now.
        win::play_through(&recording.start, &recording.script)?;
        Self::of_document(CodeKind::Run, &recording.to_json())
    }

    /// Shares a run up to its last win, with only the levels it won. A run with no win is sent
    /// whole.
    pub fn of_challenge(recording: &Recording) -> Result<Self, String> {
        let Some((script, last)) = win::up_to_last_win(&recording.start, &recording.script) else {
            return Self::of_recording(recording);
        };
        let whole = Run::of(recording.start.clone(), &script).recording();
        let mut document = whole.to_json();
        keep_levels(&mut document, whole.start.level()..=last);
        document.set("level", Json::literal(1));
        // A run that restarted from level 1 needs the levels that were removed, so check it.
        let cut = Recording::from_bytes(document.compact().as_bytes()).ok();
        let cut = cut.map(|cut| Run::of(cut.start, &script).recording());
        Self::of_recording(&cut.filter(|cut| cut.is_won()).unwrap_or(whole))
    }

    /// Makes a turn's code from a match's file. Only the `level` that is being played is sent.
    pub fn of_match(mut document: Json, level: usize) -> Result<Self, String> {
        keep_levels(&mut document, level..=level);
        document.set("level", Json::literal(1));
        Self::of_document(CodeKind::Turn, &document)
    }

    fn of_document(kind: CodeKind, document: &Json) -> Result<Self, String> {
        Self::new(kind, document.compact().as_bytes())
    }
}
