//! A recording as a JSON file that stands alone. `docs/replays.md` describes the format.

use super::{Checksum, LONGEST, Outcome, Recording, StoredPack};
use crate::disk::{self, Limit};
use crate::game::{Game, State};
use crate::pack::Problem;
use crate::pack::json::{Json, with_plain_spaces};
use crate::script::Script;
use crate::text;
use crate::world::{Hero, RulesNumber};
use serde::Deserialize;
use serde_json::value::RawValue;
use std::path::Path;

const FORMAT: &str = "gremlins-replay";
/// Raised whenever a file may hold something that older versions do not know, even one new word.
const VERSION: u32 = 3;
pub(crate) const LIMIT: Limit = Limit::mebibytes(16, "a recording");
const RESEARCH_LIMIT: Limit = Limit::kibibytes(64, "a recording's research");

/// The part that every version shares.
#[derive(Deserialize)]
struct Header {
    format: Option<String>,
    version: Option<u32>,
    rules: Option<RulesNumber>,
}

#[derive(Deserialize)]
struct Contents<'a> {
    rules: RulesNumber,
    level: usize,
    /// In quotes, because many JSON tools round numbers this large.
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
    #[cfg(test)]
    pub fn load(path: &Path) -> Result<Self, Problem> {
        let read = disk::read(path, LIMIT).and_then(|bytes| Self::from_bytes(&bytes));
        read.map_err(|reason| Problem::error(path.display(), reason))
    }

    pub fn save(&self, path: &Path) -> Result<(), Problem> {
        write_recording(path, &self.to_json().to_string())
    }

    pub fn to_json(&self) -> Json {
        let outcome = self.outcome;
        let mut pack = StoredPack::write(self.start.pack());
        let research = self.start.pack().armoury().names_of(self.start.chosen_research());
        let mut json = Json::object([
            ("format", Json::text(FORMAT)),
            ("version", Json::literal(VERSION)),
            ("rules", Json::literal(self.start.rules())),
            ("level", Json::literal(self.start.level())),
            ("seed", Json::text(self.start.seed())),
            (
                "hero",
                self.start
                    .chosen_hero()
                    .map_or(Json::literal("null"), |hero| Json::text(hero.name())),
            ),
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
        json.members_mut().append(pack.members_mut());
        json.push("inputs", Json::list(self.script.lines().map(Json::text)));
        if research.is_empty() {
            json.remove("research");
        }
        json
    }

    /// An error is the reason for refusing it.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, String> {
        let source = with_plain_spaces(&text::decode(bytes).0);
        let damaged = |reason: String| format!("the recording is damaged: {reason}");
        if !is_recording(&source) {
            return Err(format!("this is not a recording; expected \"format\": \"{FORMAT}\""));
        }
        let header: Header =
            serde_json::from_str(&source).map_err(|error| damaged(error.to_string()))?;
        match header.version.filter(|_| header.format.as_deref() == Some(FORMAT)) {
            Some(1..=VERSION) => Self::from_contents(&source).map_err(|reason| match header.rules > Some(RulesNumber::NEWEST) {
                true => format!("a newer Gremlins made this recording: {reason}"),
                false => damaged(reason),
            }),
            Some(version) if version > VERSION => Err(format!(
                "a newer Gremlins made this recording: its format is version {version}, and this one reads up to {VERSION}"
            )),
            _ => Err(damaged("its `format` or `version` is wrong".into())),
        }
        .and_then(|recording| match recording.script.ticks() > LONGEST.0.into() {
            true => Err("it is over 24 hours long, the limit for a recording".into()),
            false => Ok(recording),
        })
    }

    fn from_contents(source: &str) -> Result<Self, String> {
        let file: Contents = serde_json::from_str(source).map_err(|error| error.to_string())?;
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
        let studies = pack.armoury().studies_named(&research)?;
        let StoredOutcome { state, tick, level, lives, checksum } = file.outcome;
        let checksum =
            u64::from_str_radix(&checksum, 16).map_err(|_| "`checksum` is not hexadecimal")?;
        Ok(Self {
            start: Game::at_level(&pack, file.level, seed)
                .ok_or("its pack has no such `level`")?
                .with_hero(hero)
                .with_research(studies)
                .with_rules(file.rules),
            script: Script::parse("inputs", &file.inputs.join("\n"))
                .map_err(|error| error.headline())?,
            outcome: Outcome { state, tick, level, lives, checksum: Checksum(checksum) },
        })
    }
}

/// Whether a file says that it is one, even if the rest is damaged.
pub(crate) fn is_recording(text: &str) -> bool {
    text.contains(FORMAT)
}

pub(crate) fn write_recording(path: &Path, text: &str) -> Result<(), Problem> {
    let written = LIMIT.check(text.len()).and_then(|()| disk::write(path, text.as_bytes()));
    written.map_err(|reason| cannot_record(path, &reason))
}

/// Checks, before a run, that its recording can go to `path` and would replace nothing but another.
pub(crate) fn check_destination(path: &Path) -> Result<(), Problem> {
    let is_replaceable = |bytes: Vec<u8>| {
        let header = serde_json::from_str::<Header>(&text::decode(&bytes).0);
        bytes.is_empty()
            || header.is_ok_and(|header| {
                header.format.is_some_and(|format| format == FORMAT || format == "gremlins-duel")
            })
    };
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
