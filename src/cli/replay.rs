//! `gremlins replay`: shows a recording, or verifies several.

use super::{Args, Failure, tell};
use crate::pack::Problem;
use crate::replay::{Recording, Timeline};
use crate::screens::Viewer;
use crate::text::{counted, escaped};
use std::io::{self, Write};
use std::path::Path;

/// Every file is checked even if nobody reads the output, since the exit status is the answer.
pub(super) fn verify(args: &Args) -> Result<(), Failure> {
    let mut failures = 0;
    let mut output = Ok(());
    for path in &args.paths {
        let verify = |recording: Recording| {
            recording.verify().map_err(|reason| Problem::error(path.display(), reason))
        };
        match Recording::load(path).and_then(verify) {
            Ok(outcome) => {
                let name = escaped(&path.to_string_lossy());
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

/// A recording made under other rules is still shown, though it may not go as it did.
pub(super) fn viewer(path: &Path) -> Result<Viewer, Problem> {
    let timeline = Timeline::new(Recording::load(path)?);
    match timeline.recording.compare(timeline.game()) {
        Ok(_) => {}
        Err(reason) if timeline.recording.has_todays_rules() => {
            return Err(Problem::error(path.display(), reason));
        }
        Err(reason) => tell(Problem::warning(path.display(), reason)),
    }
    Ok(Viewer::new(timeline))
}
