//! `gremlins check` lists every problem in a pack at once.

use super::{Args, Failure, load, locate};
use crate::duel::{Duel, Player, Start};
use crate::pack::Problem;
use crate::pack::source::{CONFIG_NAME, Source, check_sprites, maps_in};
use crate::platform::disk;
use crate::text::{counted, escaped, tell};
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
    tell(Problem::warning(folder.display(), message));
    // Every map is checked even if nobody reads the output, since the exit status is the answer.
    let mut failures = 0;
    let mut output = Ok(());
    for map in maps {
        let name = escaped(&map.to_string_lossy());
        match check(&Source::Level(map), args) {
            Ok(line) => output = output.and_then(|()| writeln!(io::stdout(), "{name}: {line}")),
            Err(Failure::Error(message)) => {
                tell(message);
                failures += 1;
            }
            Err(other) => return Err(other),
        }
    }
    match failures {
        0 => Ok(output?),
        _ => Err(Failure::because(format!("{} cannot be played", counted(failures, "map")))),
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
            let start = Start { pack: pack.clone(), level, seed: 0, players: [Player::Human; 2] };
            Duel::new(start).map_err(|reason| Problem::error(source.name(), reason))?;
        }
    }
    let art_warnings = check_sprites(&pack.art());
    for warning in &art_warnings {
        tell(warning);
    }
    let warnings = counted(pack.warnings().len() + art_warnings.len(), "warning");
    let levels = counted(pack.level_count(), "level");
    Ok(match source {
        Source::BuiltIn(pack) => {
            format!("ok: {levels}, {warnings}, in the built-in pack `{}`", pack.name)
        }
        _ => format!("ok: {levels}, {warnings}"),
    })
}
