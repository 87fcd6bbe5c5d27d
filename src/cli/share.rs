//! `gremlins share`: prints a code or a link.

use super::{Args, Failure, load, locate, print_error, start};
use crate::duel::{Duel, check_if_turn};
use crate::game::Game;
use crate::pack::{Pack, Problem};
use crate::platform::disk;
use crate::screen::sharing::LONGEST_MESSAGE;
use crate::store::LevelId;
use crate::store::match_file::is_match;
use crate::store::replay::{LIMIT, is_recording};
use crate::store::share::{Code, Shared, Turn, Win, Wins};
use std::io::{self, Write};
use std::path::Path;

pub(super) fn run(args: &Args) -> Result<(), Failure> {
    let given = args.paths.first().map_or(Ok(None), |path| open_game_or_code(path))?;
    let code = match (given, args.level) {
        (Some(Shared::Run(recording)), None) => Code::of_recording(&recording),
        (Some(Shared::Turn(turn)), None) => {
            Duel::from_turn(&turn).and_then(|duel| Code::of_turn(&duel))
        }
        (given, level) => {
            let (source, mut wins) = match given {
                Some(given) => (given.source(), given.wins()),
                None => (locate(args)?, Wins::new()),
            };
            let pack = load(&source)?;
            start(&pack, args, 0)?;
            if args.with_wins {
                wins.extend(solvers_wins(&pack, args));
            }
            Code::of_pack(&pack, level, &wins)
        }
    };
    let code =
        code.map_err(|reason| Failure::because(format!("this cannot be shared: {reason}")))?;
    let line = code.for_site(args.site.as_deref());
    if line.len() > LONGEST_MESSAGE {
        let advice = format!(
            "this takes {} characters, and some chat programs stop at {LONGEST_MESSAGE}; to send a file, add `> game.txt`",
            line.len()
        );
        print_error(Problem::warning("gremlins", advice));
    }
    Ok(writeln!(io::stdout(), "{line}")?)
}

/// Opens a code, or the file of a recording or a match.
fn open_game_or_code(path: &Path) -> Result<Option<Shared>, Problem> {
    let bytes = disk::read(path, LIMIT).unwrap_or_default();
    if !is_match(&bytes) && !is_recording(&bytes) {
        return open_code(path);
    }
    let shared = Shared::of_bytes(&bytes).and_then(check_if_turn);
    shared.map(Some).map_err(|reason| Problem::error(path.display(), reason))
}

/// Opens a PATH as `Shared::at` does, and also checks the moves of a duel's turn.
pub(super) fn open_code(path: &Path) -> Result<Option<Shared>, Problem> {
    let shared = Shared::at(path)?;
    if let Some(Shared::Turn(turn)) = &shared {
        play_turn(turn, path)?;
    }
    Ok(shared)
}

/// Plays the turn that came from `path`. An error names the file, if there is one.
pub(super) fn play_turn(turn: &Turn, path: &Path) -> Result<Duel, Problem> {
    let place = if disk::exists(path) { path } else { Path::new("gremlins") };
    Duel::from_turn(turn).map_err(|reason| Problem::error(place.display(), reason))
}

/// Finds a winning run for each level. A level that the solver cannot win is shared without one.
fn solvers_wins(pack: &Pack, args: &Args) -> Wins {
    let mut wins = Wins::new();
    for level in args.level.map_or(1..=pack.level_count(), |level| level..=level) {
        let game = Game::nearest_level(pack, level, 0);
        match super::solve::search(&game, level, args) {
            Ok(script) => {
                if let Some(win) = Win::of(&game, &script) {
                    wins.push((LevelId::of(&game.world().level), win));
                }
            }
            Err(miss) => print_error(Problem::warning("gremlins", miss.to_string())),
        }
    }
    wins
}
