//! A match as a JSON file that stands alone: its start and its moves. It is both the saved game and
//! the recording. `docs/duel.md` describes the format.

use super::{Duel, Move, Player, Start};
use crate::names::Named;
use crate::pack::json::{Json, with_plain_spaces};
use crate::pack::keys::Keyed;
use crate::replay::{Checksum, StoredPack};
use crate::text;
use serde::Deserialize;
use serde_json::value::RawValue;

const FORMAT: &str = "gremlins-duel";
const VERSION: u32 = 1;

#[derive(Deserialize)]
struct Header {
    format: String,
    version: u32,
}

#[derive(Deserialize)]
struct Contents<'a> {
    level: usize,
    seed: String,
    players: [String; 2],
    checksum: String,
    #[serde(borrow)]
    moves: Vec<&'a RawValue>,
}

/// Whether a file says that it is a match, even if the rest is damaged.
pub(crate) fn is_match(bytes: &[u8]) -> bool {
    let text = text::decode(bytes).0;
    text.contains(FORMAT) && !text.contains("\"gremlins-replay\"")
}

impl Duel {
    pub fn checksum(&self) -> Checksum {
        let mut sum = Checksum::default();
        sum.json(&self.terms.facts()).number(self.round).number(self.history.len() as u64);
        for player in self.start.players {
            sum.word(player.name());
        }
        for side in &self.sides {
            sum.number(side.gold).number(self.hearts_of(side)).word(side.weapon.name());
            sum.number(Checksum::of_level(&side.dungeon.level(super::Leg::Away)).0);
        }
        for report in &self.reports {
            sum.word(report.ending.name()).number(report.time.0).point(report.place.position());
        }
        if let Some(raid) = &self.raid {
            sum.number(Checksum::of_game(&raid.game).0);
        }
        sum
    }

    /// Where the match stands, in a few words.
    pub fn standing(&self) -> String {
        let result = self
            .winner()
            .map_or("unfinished".into(), |seat| format!("won by player {}", seat.number()));
        format!("{result} in round {}, checksum {}", self.round, self.checksum())
    }

    pub fn to_text(&self) -> String {
        self.to_json().to_string()
    }

    pub fn to_json(&self) -> Json {
        let Start { pack, level, seed, players } = &self.start;
        let as_json = |the_move| Json::literal(serde_json::to_string(the_move).unwrap_or_default());
        let mut json = Json::object([
            ("format", Json::text(FORMAT)),
            ("version", Json::literal(VERSION)),
            ("level", Json::literal(level)),
            ("seed", Json::text(seed)),
            ("players", Json::list(players.map(|player| Json::text(player.name())))),
            ("checksum", Json::text(self.checksum())),
        ]);
        json.members_mut().append(StoredPack::write(pack).members_mut());
        json.push("moves", Json::list(self.history.iter().map(as_json)));
        json
    }

    /// Makes every move again. An error is the reason for refusing the file.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, String> {
        let source = with_plain_spaces(&text::decode(bytes).0);
        let damaged = |reason: String| format!("the match is damaged: {reason}");
        let header: Header =
            serde_json::from_str(&source).map_err(|error| damaged(error.to_string()))?;
        match header.version {
            _ if header.format != FORMAT => {
                Err(format!("this is not a match; expected \"format\": \"{FORMAT}\""))
            }
            VERSION => Self::from_contents(&source).map_err(damaged),
            0 => Err(damaged("its `version` is wrong".into())),
            version => Err(format!(
                "a newer Gremlins made this match: its format is version {version}, and this one reads up to {VERSION}"
            )),
        }
    }

    fn from_contents(source: &str) -> Result<Self, String> {
        let file: Contents = serde_json::from_str(source).map_err(|error| error.to_string())?;
        let [Some(first), Some(second)] = file.players.map(|name| Player::named(&name)) else {
            return Err("one of its `players` is unknown".into());
        };
        let mut duel = Self::new(Start {
            pack: StoredPack::read_in(source)?,
            level: file.level,
            seed: file.seed.parse().map_err(|_| "`seed` is not a whole number")?,
            players: [first, second],
        })?;
        for (number, text) in (1..).zip(file.moves) {
            let the_move: Move = serde_json::from_str(text.get())
                .map_err(|_| format!("move {number} is not a move"))?;
            duel.make(&the_move).map_err(|foul| format!("move {number} is refused: {foul}"))?;
        }
        if duel.checksum().to_string() != file.checksum {
            return Err("its moves do not lead to its `checksum`".into());
        }
        Ok(duel)
    }
}
