//! `gremlins replay`: shows a recording, or verifies several.

use super::check::print_results;
use super::share::play_turn;
use super::{Args, Failure, print_error, show};
use crate::app::App;
use crate::duel::Duel;
use crate::pack::Problem;
use crate::platform::disk;
use crate::store::match_file::is_match;
use crate::store::replay::work::{self, WorkProgress};
use crate::store::replay::{LIMIT, Outcome, Recording, Timeline};
use crate::store::share::Shared;
use crate::text::escaped;
use std::io::{self, IsTerminal, Write};
use std::path::Path;

/// This much work takes about half a second.
const WORK_BETWEEN_REPORTS: u64 = 50_000_000;

pub(super) fn verify(args: &Args) -> Result<(), Failure> {
    let results = args.paths.iter().map(|path| {
        let name =
            if disk::exists(path) { escaped(&path.to_string_lossy()) } else { "code".into() };
        Ok(format!("{name}: ok: {}", verify_file(path)?))
    });
    print_results(results, "recording", "did not verify")
}

enum Recorded {
    Run(Box<Recording>),
    /// The match has already been replayed and checked.
    Match(Box<Duel>),
}

fn load(path: &Path) -> Result<Recorded, Problem> {
    match Shared::at(path)? {
        Some(Shared::Run(recording)) => return Ok(Recorded::Run(recording)),
        Some(Shared::Turn(turn)) => return Ok(Recorded::Match(Box::new(play_turn(&turn, path)?))),
        Some(Shared::Pack(..)) => {
            return Err(Problem::error("gremlins", "this code is a game to play, and not a run"));
        }
        None => {}
    }
    let failed = |reason| Problem::error(path.display(), reason);
    let bytes = disk::read(path, LIMIT).map_err(failed)?;
    if is_match(&bytes) {
        Ok(Recorded::Match(Box::new(
            with_progress(|on_progress| Duel::from_bytes_watched(&bytes, on_progress))
                .map_err(failed)?,
        )))
    } else {
        Ok(Recorded::Run(Box::new(Recording::from_bytes(&bytes).map_err(failed)?)))
    }
}

/// Shows progress on a terminal, because a file has no work limit and may take a long time.
fn with_progress<T>(play: impl FnOnce(work::ProgressCallback) -> T) -> T {
    let is_terminal = io::stderr().is_terminal();
    let show = |line: &str| _ = write!(io::stderr(), "\r{line:50}\r");
    let mut shown_at = 0;
    let played = play(&mut |WorkProgress { work, percent }| {
        if is_terminal && work > shown_at + WORK_BETWEEN_REPORTS {
            shown_at = work;
            show(&format!("{percent}% played through; Ctrl+C stops"));
        }
        Ok(())
    });
    if shown_at > 0 {
        show("");
    }
    played
}

fn verify_run(recording: &Recording) -> Result<Outcome, String> {
    if !io::stderr().is_terminal() {
        return recording.verify();
    }
    recording.compare(&with_progress(|on_progress| {
        work::play(&recording.start, &recording.script, on_progress)
    })?)
}

fn verify_file(path: &Path) -> Result<String, Problem> {
    match load(path)? {
        Recorded::Run(recording) => verify_run(&recording)
            .map(|outcome| outcome.to_string())
            .map_err(|reason| Problem::error(path.display(), reason)),
        Recorded::Match(duel) => Ok(duel.status_line()),
    }
}

pub(super) fn watch(args: &Args) -> Result<(), Failure> {
    let path = &args.paths[0];
    let (source, game) = super::background_game()?;
    match load(path)? {
        Recorded::Run(recording) => {
            let timeline = timeline(*recording, path)?;
            show(args, |context| App::new(source, game, context).watching(timeline))
        }
        Recorded::Match(duel) => {
            show(args, |context| App::new(source, game, context).watching_match(*duel))
        }
    }
}

/// A recording made under other rules is still shown, although it may play differently.
fn timeline(recording: Recording, path: &Path) -> Result<Timeline, Problem> {
    let timeline = with_progress(|on_progress| Timeline::with_progress(recording, on_progress));
    let timeline = timeline.map_err(|reason| Problem::error(path.display(), reason))?;
    match timeline.recording.compare(timeline.game()) {
        Ok(_) => {}
        Err(reason) if timeline.recording.has_known_rules() => {
            return Err(Problem::error(path.display(), reason));
        }
        Err(reason) => print_error(Problem::warning(path.display(), reason)),
    }
    Ok(timeline)
}
