//! Research that changes in the middle of a run.

use super::*;
use crate::world::siege::{Order, OwnedResearch, Refusal, Siege};

/// Two levels, each with one enemy that dies from one arrow.
fn campaign(edit: impl FnOnce(&mut serde_json::Value)) -> Pack {
    let mut config = siege_config(json!({"keep": 1, "waves": waves_of(&["walker"])}));
    config["levels"] = json!([config["levels"][0], config["levels"][0]]);
    edit(&mut config);
    read_siege(&["S..............K", ",,,,,,,,,"], &config).unwrap()
}

fn played(pack: &Pack, script: &str) -> Run {
    Run::of(Game::new(pack, 0), &Script::parse("", script).unwrap())
}

fn purse_research(run: &Run) -> OwnedResearch {
    run.game().pack().catalog().research_named(&["purse"]).unwrap()
}

fn siege_of(run: &Run) -> &Siege {
    run.game().world().siege.as_ref().unwrap()
}

/// Before a siege starts, adding or removing research works at once. Coins from a trigger are kept.
#[test]
fn research_applies_at_once_to_an_untouched_siege() {
    let pack = campaign(|config| config["triggers"] = json!(["when time > 0: coins 7"]));
    let mut run = played(&pack, "5");
    run.change_research(purse_research(&run));
    assert_eq!((siege_of(&run).coins, siege_of(&run).keep), (157, 2));
    reread(&run.recording()).unwrap().verify().unwrap();
    run.change_research(OwnedResearch::default());
    assert_eq!((siege_of(&run).coins, siege_of(&run).keep), (107, 1));
    let unknown = Order::Research(vec!["magic".into()]);
    assert_eq!(run.order(&unknown), Err(Refusal::UnknownResearch));
}

/// Once a siege has started, new research waits for the next level, a restart or a lost life.
#[test]
fn research_waits_for_a_level_to_begin() {
    let pack = campaign(|_| {});
    assert_eq!(siege_of(&played(&pack, "wave; research purse; 9")).coins, 100);
    for (script, level, lives, score) in [
        ("build arrow 3 2; build arrow 4 2; wave; research purse; 400", 2, 3, 5),
        ("wave; research purse; 1 restart", 1, 3, 0),
        ("wave; 310; research purse; 90", 1, 2, 0),
    ] {
        let run = played(&pack, script);
        let game = run.game();
        assert_eq!((game.level(), game.lives(), game.score()), (level, lives, score), "{script}");
        assert_eq!(siege_of(&run).coins, 150, "{script}");
        reread(&run.recording()).unwrap().verify().unwrap();
    }
}

/// Rewinding and going back to a wave do not undo the choice of research.
#[test]
fn research_survives_going_back() {
    let undo_actions: [fn(&mut Run); 2] = [Run::retry_wave, |run| run.rewind(99)];
    for undo in undo_actions {
        let mut run = played(&campaign(|_| {}), "");
        run.allow_rewinding(true);
        run.update(Input::default());
        run.order(&Order::Wave).unwrap();
        run.update(Input::default());
        run.change_research(purse_research(&run));
        undo(&mut run);
        assert_eq!((siege_of(&run).coins, siege_of(&run).waves.begun), (150, 0));
        reread(&run.recording()).unwrap().verify().unwrap();
    }
}

/// A recording starts on another copy of its pack with the same research by name and the same rules.
#[test]
fn a_recording_starts_on_another_copy() {
    let pack = campaign(|_| {});
    let start = Game::at_level(&pack, 2, 7).unwrap().with_rules(RulesVersion(1));
    let recording = Run::new(start.with_research(purse_research(&played(&pack, "")))).recording();
    let longer = campaign(|config| config["siege"]["research"]["axes"] = json!({"stars": 1}));
    let run = Run::new(recording.start_on(&longer).unwrap());
    let game = run.game();
    assert_eq!((game.level(), game.seed(), game.rules()), (2, 7, RulesVersion(1)));
    assert_eq!(game.chosen_research(), purse_research(&run));
    let poorer = campaign(|config| config["siege"]["research"] = json!({}));
    assert!(recording.start_on(&poorer).unwrap_err().contains("no research called `purse`"));
    assert!(recording.start_on(scene(&["W"]).game.pack()).unwrap_err().contains("no level 2"));
}
