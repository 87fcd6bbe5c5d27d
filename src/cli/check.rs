//! `gremlins check`: every problem in a pack, in one go.

use super::{Args, Failure, load, locate};
use crate::duel::{Duel, Player, Start};
use crate::pack::Problem;
use crate::pack::source::check_sprites;
use crate::text::counted;
use std::io::{self, Write};

pub(super) fn run(args: &Args) -> Result<(), Failure> {
    let source = locate(args)?;
    let pack = load(&source).map_err(|error| {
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
        super::tell(warning);
    }
    let warnings = counted(pack.warnings().len() + art_warnings.len(), "warning");
    Ok(writeln!(io::stdout(), "ok: {}, {warnings}", counted(pack.level_count(), "level"))?)
}
