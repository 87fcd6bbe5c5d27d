//! Recordings that release `864d2e6` made under older rules. Never change those files.

use super::*;
use crate::store::share::{Code, Shared};
use std::path::{Path, PathBuf};

fn released(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/released/864d2e6/rules").join(name)
}

/// Each recording would end differently under the current rules. It still verifies, can be
/// continued like a saved game, and is written again with its old rules number.
#[test]
fn old_recordings_verify_and_go_on() {
    for name in ["two-slows", "turned-back", "no-way", "sold-wall", "spawn-then-set"] {
        let old = Recording::load(&released(&format!("{name}.json"))).unwrap();
        assert_eq!(old.verify(), Ok(old.outcome), "{name}");
        let today = Run::of(old.start.with_rules(RulesVersion::NEWEST), &old.script);
        assert_ne!(today.outcome(), old.outcome, "{name}");

        let mut run = Run::of(old.start_on(old.start.pack()).unwrap(), &old.script);
        run.update(Input::holding(&[crate::Key::Restart]));
        for act in old.script.acts() {
            match act {
                crate::game::script::ScriptAction::Tick(input) => run.update(input),
                crate::game::script::ScriptAction::Order(order) => _ = run.order(order),
            }
        }
        let enemies = |game: &Game| {
            game.world().gremlins.iter().map(|enemy| enemy.position).collect::<Vec<_>>()
        };
        assert_eq!(enemies(run.game()), enemies(Run::of(old.start, &old.script).game()), "{name}");
        let again = reread(&run.recording()).unwrap();
        assert_eq!((again.start.rules(), again.verify()), (RulesVersion(1), Ok(run.outcome())));
    }
}

/// A win in an old code still wins, also when the level is shared again.
#[test]
fn an_old_win_still_wins() {
    let shared = Shared::at(&released("win.txt")).unwrap().unwrap();
    let pack = shared.source().load().unwrap();
    let code = Code::of_pack(&pack, None, &shared.wins()).unwrap();
    let wins = Shared::of_bytes(code.text.as_bytes()).unwrap().wins();
    let win = wins[0].1.recording(&pack, 1).unwrap();
    assert!(!Run::of(Game::new(&pack, 0), &win.script).recording().is_won());
}
