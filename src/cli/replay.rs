//! `gremlins replay`: shows a recording, or verifies several.

use super::{Args, Failure, show, tell};
use crate::disk;
use crate::duel::{Duel, is_match};
use crate::pack::Problem;
use crate::replay::{LIMIT, Recording, Timeline};
use crate::screens::{Action, App, Viewer};
use crate::share::Shared;
use crate::text::{counted, escaped};
use std::io::{self, Write};
use std::path::Path;

/// Every file is checked even if nobody reads the output, since the exit status is the answer.
pub(super) fn verify(args: &Args) -> Result<(), Failure> {
    let mut failures = 0;
    let mut output = Ok(());
    for path in &args.paths {
        match verdict(path) {
            Ok(outcome) => {
                let name = if disk::exists(path) {
                    escaped(&path.to_string_lossy())
                } else {
                    "code".into()
                };
                output = output.and_then(|()| writeln!(io::stdout(), "{name}: ok: {outcome}"));
            }
            Err(problem) => {
                tell(problem);
                failures += 1;
            }
        }
    }
    match failures {
        0 => Ok(output?),
        _ => Err(Failure::because(format!("{} did not verify", counted(failures, "recording")))),
    }
}

enum Recorded {
    Run(Box<Recording>),
    /// It has been played through already.
    Match(Box<Duel>),
}

fn load(path: &Path) -> Result<Recorded, Problem> {
    match Shared::at(path)? {
        Some(Shared::Run(recording)) => return Ok(Recorded::Run(recording)),
        Some(Shared::Turn(duel)) => return Ok(Recorded::Match(duel)),
        Some(Shared::Pack(..)) => {
            return Err(Problem::error("gremlins", "this code is a game to play, and not a run"));
        }
        None => {}
    }
    let failed = |reason| Problem::error(path.display(), reason);
    let bytes = disk::read(path, LIMIT).map_err(failed)?;
    if is_match(&bytes) {
        Ok(Recorded::Match(Box::new(Duel::from_bytes(&bytes).map_err(failed)?)))
    } else {
        Ok(Recorded::Run(Box::new(Recording::from_bytes(&bytes).map_err(failed)?)))
    }
}

fn verdict(path: &Path) -> Result<String, Problem> {
    match load(path)? {
        Recorded::Run(recording) => recording
            .verify()
            .map(|outcome| outcome.to_string())
            .map_err(|reason| Problem::error(path.display(), reason)),
        Recorded::Match(duel) => Ok(duel.standing()),
    }
}

pub(super) fn watch(args: &Args) -> Result<(), Failure> {
    let path = &args.paths[0];
    match load(path)? {
        Recorded::Run(recording) => {
            let viewer = viewer(*recording, path)?;
            show(args, |context| App::watching(viewer, context))
        }
        Recorded::Match(duel) => show(args, |context| App::watching_match(*duel, context)),
    }
}

/// A recording made under other rules is still shown, though it may not go as it did.
fn viewer(recording: Recording, path: &Path) -> Result<Viewer, Problem> {
    let timeline = Timeline::new(recording);
    match timeline.recording.compare(timeline.game()) {
        Ok(_) => {}
        Err(reason) if timeline.recording.has_known_rules() => {
            return Err(Problem::error(path.display(), reason));
        }
        Err(reason) => tell(Problem::warning(path.display(), reason)),
    }
    Ok(Viewer::new(timeline, Action::Quit))
}
