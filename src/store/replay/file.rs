//! Reads and writes a recording as a self-contained JSON file.
//!
//! Version 3 is written, and versions 1 to 3 are read. Unknown keys are ignored.
//!
//! - `format` is `"gremlins-replay"`, and `version` is 3. A newer version is refused.
//! - `rules` is the version of the rules, which is 3 for a new run.
//! - `level` and `seed` say where the run starts. The seed is in quotes, because JSON tools round
//!   large numbers.
//! - `hero` is the player's choice, or `null`.
//! - `research` has the names that the run starts with. Later changes are in `inputs`.
//! - `outcome` has the final `state`, `tick`, `level`, `lives` and `checksum`.
//! - `config` is the game's config without unknown keys. Its maps are renamed `level1.txt` and so
//!   on, so that it holds no path.
//! - `maps` has the rows for each `layout`, with unknown symbols as floor.
//! - `pictures` has the game's pictures by name, as PNG files in hexadecimal that hold only
//!   pixels. It is left out if there are none, or over 2 MiB. Built-in sprites replace missing
//!   ones.
//! - `inputs` has the lines of an input script.
//!
//! A file may have 16 MiB and last 24 hours. Its config may have 2 MiB, and its maps have the
//! usual limits. Recording stops at 24 hours or 100,000 orders and key changes, so that every file
//! that is written can be read.

use super::{Checksum, MAX_LENGTH, Outcome, Recording, StoredPack};
use crate::game::script::Script;
use crate::game::{Game, State};
use crate::pack::Problem;
use crate::pack::json::{Json, with_plain_spaces};
use crate::platform::disk::{self, Limit};
use crate::store::Format;
use crate::store::match_file::is_match;
use crate::text;
use crate::world::{Hero, RulesVersion};
use serde::Deserialize;
use serde_json::value::RawValue;
use std::path::Path;

/// Raise the version whenever a file can hold something new, even one new word in a script.
const FORMAT: Format = Format { name: "gremlins-replay", version: 3, noun: "recording" };
pub(crate) const LIMIT: Limit = Limit::mebibytes(16, "a recording");
const RESEARCH_LIMIT: Limit = Limit::kibibytes(64, "a recording's research");

#[derive(Deserialize)]
struct RecordingFile<'a> {
    rules: RulesVersion,
    level: usize,
    /// The seed is a string, because many JSON tools round numbers this large.
    seed: String,
    hero: Option<String>,
    #[serde(default, borrow)]
    research: Option<&'a RawValue>,
    outcome: StoredOutcome,
    inputs: Vec<String>,
}

#[derive(Deserialize)]
struct StoredOutcome {
    state: State,
    tick: u64,
    level: usize,
    lives: u32,
    checksum: String,
}

impl Recording {
    pub fn save(&self, path: &Path) -> Result<(), Problem> {
        write_recording(path, &self.to_json().to_string())
    }

    pub fn to_json(&self) -> Json {
        self.to_json_with(StoredPack::write(self.start.pack()))
    }

    /// Like `to_json`, for a caller that already has the JSON from `StoredPack::write`.
    pub fn to_json_with(&self, mut pack: Json) -> Json {
        let outcome = self.outcome;
        let research = self.start.pack().catalog().names_of(self.start.chosen_research());
        let hero = match self.start.chosen_hero() {
            Some(hero) => Json::text(hero.name()),
            None => Json::literal("null"),
        };
        let mut json = FORMAT.envelope();
        let mut start = Json::object([
            ("rules", Json::literal(self.start.rules())),
            ("level", Json::literal(self.start.level())),
            ("seed", Json::text(self.start.seed())),
            ("hero", hero),
            ("research", Json::list(research.iter().map(Json::text))),
            (
                "outcome",
                Json::object([
                    ("state", Json::text(outcome.state.name())),
                    ("tick", Json::literal(outcome.tick)),
                    ("level", Json::literal(outcome.level)),
                    ("lives", Json::literal(outcome.lives)),
                    ("checksum", Json::text(outcome.checksum)),
                ]),
            ),
        ]);
        json.members_mut().append(start.members_mut());
        json.members_mut().append(pack.members_mut());
        json.push("inputs", Json::list(self.script.lines().map(Json::text)));
        json
    }

    /// An error is the reason for refusing the file.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, String> {
        let source = with_plain_spaces(&text::decode(bytes).0);
        FORMAT.open(&source)?;
        let file: RecordingFile =
            serde_json::from_str(&source).map_err(|error| FORMAT.damaged(error))?;
        let is_newer = file.rules > RulesVersion::NEWEST;
        let recording = Self::from_file(file, &source).map_err(|reason| {
            if is_newer {
                format!("a newer Gremlins made this recording: {reason}")
            } else {
                FORMAT.damaged(reason)
            }
        })?;
        if recording.script.ticks() > MAX_LENGTH.0.into() {
            return Err("it is over 24 hours long, the limit for a recording".into());
        }
        Ok(recording)
    }

    fn from_file(file: RecordingFile, source: &str) -> Result<Self, String> {
        let pack = StoredPack::read_in(source)?;
        let seed = file.seed.parse().map_err(|_| "`seed` is not a whole number")?;
        let hero = file
            .hero
            .map(|name| Hero::walker_named(&name).ok_or("`hero` is unknown"))
            .transpose()?;
        let research = file.research.map_or("[]", RawValue::get);
        RESEARCH_LIMIT.check(research.len())?;
        let research: Vec<String> =
            serde_json::from_str(research).map_err(|error| error.to_string())?;
        let owned_research = pack.catalog().research_named(&research)?;
        let StoredOutcome { state, tick, level, lives, checksum } = file.outcome;
        let checksum =
            u64::from_str_radix(&checksum, 16).map_err(|_| "`checksum` is not hexadecimal")?;
        Ok(Self {
            start: Game::at_level(&pack, file.level, seed)
                .ok_or("its game has no such `level`")?
                .with_hero(hero)
                .with_research(owned_research)
                .with_rules(file.rules),
            script: Script::parse("inputs", &file.inputs.join("\n"))
                .map_err(|error| error.headline())?,
            outcome: Outcome { state, tick, level, lives, checksum: Checksum(checksum) },
        })
    }
}

/// Whether a file says that it is a recording, even if the rest is damaged.
pub(crate) fn is_recording(bytes: &[u8]) -> bool {
    FORMAT.is_claimed_by(&text::decode(bytes).0)
}

pub(crate) fn write_recording(path: &Path, text: &str) -> Result<(), Problem> {
    let written = LIMIT.check(text.len()).and_then(|()| disk::write(path, text.as_bytes()));
    written.map_err(|reason| cannot_record(path, &reason))
}

/// Checks before a run that `path` can be written, and holds nothing except an older recording.
pub(crate) fn check_destination(path: &Path) -> Result<(), Problem> {
    let is_replaceable =
        |bytes: Vec<u8>| bytes.is_empty() || is_recording(&bytes) || is_match(&bytes);
    if path.file_name().is_none()
        || (disk::exists(path) && !disk::read(path, LIMIT).is_ok_and(is_replaceable))
    {
        return Err(cannot_record(path, "it is there already, and is not a recording"));
    }
    disk::check_writable(path).map_err(|reason| cannot_record(path, &reason))
}

fn cannot_record(path: &Path, reason: &str) -> Problem {
    Problem::error(path.display(), format!("cannot record to this file: {reason}"))
}
