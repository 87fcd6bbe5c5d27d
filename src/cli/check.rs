//! `gremlins check` lists every problem in a pack at once.

use super::{Args, Failure, load, locate};
use crate::duel::{Duel, DuelSetup, Player};
use crate::pack::Problem;
use crate::pack::source::{CONFIG_NAME, Source, check_sprites, maps_in};
use crate::platform::disk;
use crate::text::{counted, escaped, print_error};
use std::io::{self, Write};
use std::path::Path;

pub(super) fn run(args: &Args) -> Result<(), Failure> {
    let folder = args.paths.first().map_or(Path::new("."), |path| path);
    let has_config = disk::exists(&folder.join(CONFIG_NAME));
    let maps = if has_config { Vec::new() } else { maps_in(folder) };
    if maps.is_empty() {
        return Ok(writeln!(io::stdout(), "{}", check(&locate(args)?, args)?)?);
    }
    let message = format!("this folder has no {CONFIG_NAME}, so each of its maps is checked alone");
    print_error(Problem::warning(folder.display(), message));
    let results = maps.into_iter().map(|map| {
        let name = escaped(&map.to_string_lossy());
        Ok(format!("{name}: {}", check(&Source::Level(map), args)?))
    });
    print_results(results, "map", "cannot be played")
}

/// Prints each result. If any is an error, this fails with a message such as "2 maps cannot be
/// played". It continues even if nobody reads the output, since the exit status is the answer.
pub(super) fn print_results(
    results: impl Iterator<Item = Result<String, Failure>>,
    noun: &str,
    verdict: &str,
) -> Result<(), Failure> {
    let mut failures = 0;
    let mut output = Ok(());
    for result in results {
        match result {
            Ok(line) => output = output.and_then(|()| writeln!(io::stdout(), "{line}")),
            Err(Failure::Error(message)) => {
                print_error(message);
                failures += 1;
            }
            Err(other) => return Err(other),
        }
    }
    match failures {
        0 => Ok(output?),
        _ => Err(Failure::because(format!("{} {verdict}", counted(failures, noun)))),
    }
}

/// Prints the warnings, and returns a summary line if the pack has no errors.
fn check(source: &Source, args: &Args) -> Result<String, Failure> {
    let pack = load(source).map_err(|error| {
        if error.problems.len() == 1 {
            return error.into();
        }
        let errors = error.problems.iter().filter(|problem| problem.is_error()).count();
        let warnings = counted(error.problems.len() - errors, "warning");
        Failure::Error(format!("{error}\n{}, {warnings}", counted(errors, "error")))
    })?;
    super::research(&pack, args)?;
    if pack.is_for_duels() {
        for level in 1..=pack.level_count() {
            let start =
                DuelSetup { pack: pack.clone(), level, seed: 0, players: [Player::Human; 2] };
            Duel::new(start).map_err(|reason| Problem::error(source.name(), reason))?;
        }
    }
    let art_warnings = check_sprites(&pack.art());
    for warning in &art_warnings {
        print_error(warning);
    }
    let warnings = counted(pack.warnings().len() + art_warnings.len(), "warning");
    let levels = counted(pack.level_count(), "level");
    Ok(match source {
        Source::BuiltIn(pack) => {
            format!("ok: {levels}, {warnings}, in the built-in game `{}`", pack.title)
        }
        _ => format!("ok: {levels}, {warnings}"),
    })
}
