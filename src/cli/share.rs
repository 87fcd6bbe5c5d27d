//! `gremlins share`: prints a code or a link.

use super::{Args, Failure, load, locate, start, tell};
use crate::duel::is_match;
use crate::game::Game;
use crate::pack::{Pack, Problem};
use crate::platform::disk;
use crate::screens::LONGEST_MESSAGE;
use crate::store::LevelId;
use crate::store::replay::{LIMIT, is_recording};
use crate::store::share::{Code, Shared, Win, Wins};
use std::io::{self, Write};
use std::path::Path;

pub(super) fn run(args: &Args) -> Result<(), Failure> {
    let given = args.paths.first().map_or(Ok(None), |path| played(path))?;
    let code = match (given, args.level) {
        (Some(Shared::Run(recording)), None) => Code::of_recording(&recording),
        (Some(Shared::Turn(duel)), None) => Code::of_turn(&duel),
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
        tell(Problem::warning("gremlins", advice));
    }
    Ok(writeln!(io::stdout(), "{line}")?)
}

/// A code, or the file of a recording or a match.
fn played(path: &Path) -> Result<Option<Shared>, Problem> {
    let bytes = disk::read(path, LIMIT).unwrap_or_default();
    if !is_match(&bytes) && !is_recording(&bytes) {
        return Shared::at(path);
    }
    Shared::of_bytes(&bytes).map(Some).map_err(|reason| Problem::error(path.display(), reason))
}

/// A level that it cannot win goes without.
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
            Err(miss) => tell(Problem::warning("gremlins", miss.to_string())),
        }
    }
    wins
}
