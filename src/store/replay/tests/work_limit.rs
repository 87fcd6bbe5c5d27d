//! Tests of the limit on the work of replaying a shared game.

use super::*;
use crate::duel::{Duel, DuelSetup, Move, Player};
use crate::store::replay::work::{self, WorkProgress, within_limit};
use crate::store::share::{Code, Shared};

/// The recorded siege win and the recorded match would be allowed even with 20 times more work.
#[test]
fn shipped_games_are_far_within_the_limit() {
    let mut stricter = |progress: WorkProgress| {
        within_limit(WorkProgress { work: 20 * progress.work, ..progress })
    };
    let siege =
        Recording::from_bytes(include_bytes!("../../../../tests/replays/siege/win.json")).unwrap();
    siege.compare(&work::play(&siege.start, &siege.script, &mut stricter).unwrap()).unwrap();
    let duel = include_bytes!("../../../../tests/replays/duel/match.json");
    assert!(Duel::from_bytes_watched(duel, &mut stricter).unwrap().winner().is_some());
}

/// A long run with very busy triggers is refused early, both when sent and when received. The
/// player can still load it as a file.
#[test]
fn a_run_of_too_much_work_is_refused_early() {
    let line = format!("every 0.01: {}", ["sound horn"; 40].join("; "));
    let game = scene_with(&["W"], json!({"triggers": vec![line; 100]})).game;
    let script = Script::parse("", "648000").unwrap();
    let recording = Recording { outcome: Outcome::of(&game), start: game, script };
    let mut reached = 0;
    let mut on_progress = |progress: WorkProgress| {
        reached = progress.percent;
        within_limit(progress)
    };
    assert!(work::play(&recording.start, &recording.script, &mut on_progress).is_err());
    assert!(reached < 5, "{reached}");
    let file = recording.to_json().to_string();
    assert!(Shared::of_bytes(file.as_bytes()).err().unwrap().contains("too long to check"));
    assert!(Code::of_recording(&recording).unwrap_err().contains("too long to check"));
    assert!(Recording::from_bytes(file.as_bytes()).is_ok());
}

/// Both building moves and raids count as work, and the callback can stop either.
#[test]
fn a_match_counts_its_work() {
    let pack = Pack::from_text(&duel_config().to_string(), &[("a.txt", &map(&DUEL_MAP))]).unwrap();
    let work_of = |moves: &[Move]| {
        let start =
            DuelSetup { pack: pack.clone(), level: 1, seed: 0, players: [Player::Human; 2] };
        let mut duel = Duel::new(start).unwrap();
        for the_move in moves {
            duel.make(the_move).unwrap();
        }
        let file = duel.to_text();
        let stopped = Duel::from_bytes_watched(file.as_bytes(), &mut |_| Err("stop".into()));
        assert_eq!(stopped.err().as_deref(), Some("stop"));
        let mut total = 0;
        let mut on_progress = |progress: WorkProgress| {
            total = progress.work;
            Ok(())
        };
        Duel::from_bytes_watched(file.as_bytes(), &mut on_progress).unwrap();
        total
    };
    let raid = Move::Raid(Script::parse("", "60").unwrap());
    assert!(work_of(&[Move::Done]) < work_of(&[Move::Done, Move::Done]));
    assert!(work_of(&[Move::Done, Move::Done]) < work_of(&[Move::Done, Move::Done, raid]));
}
