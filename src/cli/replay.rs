//! `gremlins replay`: shows a recording, or verifies several.

use super::{Args, Failure, tell};
use crate::pack::Problem;
use crate::replay::{RULES, Recording, Timeline};
use crate::screens::Viewer;
use crate::text::{counted, escaped};
use std::io::{self, Write};
use std::path::Path;

pub(super) fn verify(args: &Args) -> Result<(), Failure> {
    let mut failures = 0;
    for path in &args.paths {
        let verify = |recording: Recording| {
            recording.verify().map_err(|reason| Problem::error(path.display(), reason))
        };
        match Recording::load(path).and_then(verify) {
            Ok(outcome) => {
                writeln!(io::stdout(), "{}: ok: {outcome}", escaped(&path.to_string_lossy()))?
            }
            Err(problem) => {
                tell(problem);
                failures += 1;
            }
        }
    }
    match failures {
        0 => Ok(()),
        _ => Err(Failure::because(format!("{} did not verify", counted(failures, "recording")))),
    }
}

/// A recording made under other rules is still shown, though it may not go as it did.
pub(super) fn viewer(path: &Path) -> Result<Viewer, Problem> {
    let timeline = Timeline::new(Recording::load(path)?);
    match timeline.recording.compare(timeline.game()) {
        Ok(_) => {}
        Err(reason) if timeline.recording.rules == RULES => {
            return Err(Problem::error(path.display(), reason));
        }
        Err(reason) => tell(Problem::warning(path.display(), reason)),
    }
    Ok(Viewer::new(timeline))
}
