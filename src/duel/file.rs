//! Reads and writes a match as a self-contained JSON file: its start and its moves. The file is
//! both the saved game and the recording.
//!
//! The file is at most 16 MiB. Its keys are `format` (`"gremlins-duel"`), `version` (1), `level`,
//! `seed`, `players`, `config`, `maps`, `pictures`, `moves` and `checksum`. The config, maps and
//! pictures are stored as in a recording (`docs/replays.md`). The checksum is of the state after
//! the moves. Reading the file makes every move again, with the same checks as in play.

use super::{Duel, DuelSetup, IllegalMove, Move, Phase, Player};
use crate::game::Checksum;
use crate::pack::Pack;
use crate::pack::json::{Json, with_plain_spaces};
use crate::pack::keys::Keyed;
use crate::store::match_file::{FORMAT, Match, MatchFile};
use crate::store::replay::StoredPack;
use crate::store::replay::work::{ProgressCallback, WorkMeter};
use crate::text;
use crate::text::names::Named;

impl Duel {
    pub fn checksum(&self) -> Checksum {
        let mut sum = Checksum::default();
        sum.json(&self.terms.id_values()).number(self.round).number(self.history.len() as u64);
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

    /// Describes the state of the match in one line.
    pub fn status_line(&self) -> String {
        let result = self
            .winner()
            .map_or("unfinished".into(), |seat| format!("won by player {}", seat.number()));
        format!("{result} in round {}, checksum {}", self.round, self.checksum())
    }

    pub fn to_text(&self) -> String {
        self.to_json().to_string()
    }

    pub fn to_json(&self) -> Json {
        self.to_json_with(StoredPack::write(&self.start.pack))
    }

    /// Reads a match by replaying every move. An error is the reason for refusing the file.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, String> {
        Self::from_bytes_watched(bytes, &mut |_| Ok(()))
    }

    /// Like `from_bytes`, for a caller that shows progress or limits the work.
    pub fn from_bytes_watched(bytes: &[u8], on_progress: ProgressCallback) -> Result<Self, String> {
        let source = with_plain_spaces(&text::decode(bytes).0);
        let file = MatchFile::parse(&source)?;
        let mut duel =
            Self::at_start_of(&file, &source).map_err(|reason| FORMAT.damaged(reason))?;
        let mut meter = WorkMeter::new(file.moves.len() as u64, on_progress);
        for (number, text) in (1..).zip(file.moves) {
            let the_move: Move = serde_json::from_str(text.get())
                .map_err(|_| FORMAT.damaged(format!("move {number} is not a move")))?;
            let made = duel.replay_move(&the_move, &mut meter)?;
            made.map_err(|error| FORMAT.damaged(format!("move {number} is refused: {error}")))?;
            meter.finish_step();
        }
        if duel.checksum().to_string() != file.checksum {
            return Err(FORMAT.damaged("its moves do not lead to its `checksum`"));
        }
        Ok(duel)
    }

    /// Like `make`, but it counts the work, and a refused raid is left half played. The outer error
    /// comes from the meter.
    fn replay_move(
        &mut self,
        the_move: &Move,
        meter: &mut WorkMeter,
    ) -> Result<Result<(), IllegalMove>, String> {
        let (Phase::Raiding(_), Move::Raid(script)) = (self.phase, the_move) else {
            use Move::{Buy, Dig, Fill, Sell, Shift};
            meter.count_duel_move(matches!(
                the_move,
                Dig(_) | Fill(_) | Buy(..) | Shift(..) | Sell(_)
            ))?;
            return Ok(self.make(the_move));
        };
        let raids_before = self.reports.len();
        for act in script.acts() {
            let has_ended = self.reports.len() != raids_before;
            let raid = match &self.raid {
                Some(raid) if !has_ended => raid,
                _ => return Ok(Err(IllegalMove::NotRaiding)),
            };
            meter.count_act(&raid.game, act)?;
            if let Err(error) = self.act(act) {
                return Ok(Err(error));
            }
        }
        Ok(Ok(()))
    }

    /// The match before its first move. `source` is the whole file.
    fn at_start_of(file: &MatchFile, source: &str) -> Result<Self, String> {
        let [Some(first), Some(second)] = file.players.each_ref().map(|name| Player::named(name))
        else {
            return Err("one of its `players` is unknown".into());
        };
        Self::new(DuelSetup {
            pack: StoredPack::read_in(source)?,
            level: file.level,
            seed: file.seed.parse().map_err(|_| "`seed` is not a whole number")?,
            players: [first, second],
        })
    }
}

impl Match for Duel {
    fn pack(&self) -> &Pack {
        &self.start.pack
    }

    fn to_json_with(&self, mut pack: Json) -> Json {
        let DuelSetup { level, seed, players, .. } = &self.start;
        let as_json = |the_move| Json::literal(serde_json::to_string(the_move).unwrap_or_default());
        let mut json = FORMAT.envelope();
        let mut start = Json::object([
            ("level", Json::literal(level)),
            ("seed", Json::text(seed)),
            ("players", Json::list(players.map(|player| Json::text(player.name())))),
            ("checksum", Json::text(self.checksum())),
        ]);
        json.members_mut().append(start.members_mut());
        json.members_mut().append(pack.members_mut());
        json.push("moves", Json::list(self.history.iter().map(as_json)));
        json
    }
}
