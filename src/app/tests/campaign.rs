//! What a campaign has that the classic game has not: results, medals, ghosts and Continue.

use super::*;
use crate::assets::sprite::Sprite;
use crate::pack::built_in::BUILT_IN;
use crate::store::{LevelId, Medal};
use serde_json::Value;

const ENTER: UiKey = UiKey::Enter;
const RESULT_DELAY: u32 = 80;

/// A pack on disk with a level for each drawing, and a par of one second.
pub(super) fn campaign(folder: &TempFolder, drawings: &[&[&str]], mut config: Value) -> Source {
    let mut levels = Vec::new();
    for (number, drawing) in (1..).zip(drawings) {
        folder.write(&format!("{number}.txt"), map(drawing));
        let layout = format!("{number}.txt");
        levels.push(
            json!({"layout": layout, "wizard_cooldown": 0.2, "enemy_cooldown": 9999, "par": 1}),
        );
    }
    config["levels"] = levels.into();
    Source::Config(folder.write("config.json", config.to_string()))
}

pub(super) fn begin(source: &Source, folder: &TempFolder) -> App {
    let game = Game::new(&source.load().unwrap(), 0);
    App::playing(source.clone(), game, context(&folder.join("data")))
}

pub(super) fn title_screen(folder: &TempFolder) -> App {
    App::at_title_screen(Source::classic(), scene(&["W"]).game, context(&folder.join("data")))
}

impl App {
    pub(super) fn walk_out(&mut self) -> &mut Self {
        self.hold(UiKey::Arrow(Right), 40).frames(RESULT_DELAY)
    }

    fn medals(&self) -> Vec<Medal> {
        let level = self.game().pack().level(1).unwrap();
        let medals = self.context.store.medals(level, LevelId::of(level));
        medals.into_iter().filter_map(|(medal, is_earned)| is_earned.then_some(medal)).collect()
    }
}

/// The classic game states its goal, goes straight on, and shows each level's time in a notice.
#[test]
fn the_classic_game_has_no_pages() {
    let pack = pack(&[map(&["W E"]), map(&["W"])], json!({}));
    let mut app = playing(Game::new(&pack, 0));
    assert!(app.has_text("Reach the exit."));
    assert!(!app.has_text("You"));
    assert!(app.hold(UiKey::Arrow(Right), 25).has_text("Level 1 took 0:00.3"));
    assert!(!app.frames(400).press(UiKey::Character('r')).has_text("took"));
    assert_eq!((app.game().level(), app.game().tick()), (2, 425));
}

/// Each level ends on its result, where the player can go on, play again or quit. The last level
/// leads to the ending.
#[test]
fn a_level_ends_on_its_result() {
    let folder = TempFolder::new();
    let config = json!({"lives": 3, "screens": {"ending": {"heading": "Home at last"}}});
    let mut app = begin(&campaign(&folder, &[&["W  E"], &["W E"]], config), &folder);
    assert!(app.has_text("You"));
    assert!(!app.frames(100).has_text("You"));
    assert!(app.walk_out().has_text("Level won!"));
    assert!(app.has_text("0:02.1"));
    assert!(app.has_text("0:01.0"));
    assert_eq!(app.medals(), [Medal::Won, Medal::Unhurt]);
    assert!(app.press(UiKey::Character('r')).walk_out().has_text("0:00.5, a record!"));
    assert_eq!(app.medals(), [Medal::Won, Medal::UnderPar, Medal::Unhurt]);
    assert!(app.click_on("Menu").has_text("Editor"));
    assert!(app.press(ENTER).frames(1).has_text("Level won!"));
    assert_eq!(app.click_on("Next level").game().level(), 2);
    assert!(app.walk_out().click_on("The ending").has_text("Home at last"));
}

/// A lost life costs the medal for being unhurt, and walking past a boss costs the medal for beating it.
#[test]
fn medals_must_be_earned() {
    let folder = TempFolder::new();
    let config = json!({"lives": 3, "legend": {"O": "ogre"}, "breeds": {"ogre":
        {"sprite": "ogre", "boss_attack": "charge"}}});
    let source = campaign(&folder, &[&["G W E", "XXXXX", "XXOXX"]], config.clone());
    let mut app = begin(&source, &folder);
    app.frames(70).walk_out();
    assert_eq!(app.medals(), [Medal::Won, Medal::UnderPar]);
    let source = campaign(&folder, &[&["W    O E"]], config);
    let mut app = begin(&source, &folder);
    app.hold(SPACE, 60).hold(UiKey::Arrow(Right), 40).walk_out();
    assert_eq!(app.medals(), [Medal::Won, Medal::Unhurt, Medal::BossBeaten]);
}

/// After a game over that level can be tried again, with every life.
#[test]
fn a_game_over_offers_the_level_again() {
    let folder = TempFolder::new();
    let mut app = begin(&campaign(&folder, &[&["W E"], &["W G"]], json!({"lives": 2})), &folder);
    assert!(app.walk_out().press(ENTER).frames(300).has_text("Game over"));
    let game = app.click_on("Again").game();
    assert_eq!((game.level(), game.lives(), game.tick()), (2, 2, 0));
}

/// The best score is kept, and is not replaced by a worse score or by one with an assist.
#[test]
fn the_best_score_is_kept() {
    let folder = TempFolder::new();
    let source = campaign(&folder, &[&["W  E"]], json!({"lives": 3, "time_limit": 20}));
    begin(&source, &folder).frames(120).walk_out();
    begin(&source, &folder).frames(300).walk_out();
    let mut app = begin(&source, &folder);
    app.context.store.change(Change::Unhurtable(true));
    let id = LevelId::of(&app.game().world().level);
    assert_eq!(app.walk_out().context.store.best_score(id), Some(17));
}

/// The ghost of the best run is kept, walks as that run did, and shows only when it is switched on.
#[test]
fn the_best_run_has_a_ghost() {
    let folder = TempFolder::new();
    let source = campaign(&folder, &[&["W   E"]], json!({"lives": 3}));
    begin(&source, &folder).walk_out();
    begin(&source, &folder).frames(99).walk_out();
    let mut app = begin(&source, &folder);
    assert_eq!(app.frames(10).on_map(Sprite::WizardRightWalk), []);
    app.context.store.change(Change::Ghost(true));
    app.context.store.change(Change::Timer(true));
    assert_eq!(app.frames(10).on_map(Sprite::WizardRightWalk), [at(2, 0)]);
    assert!(app.has_text("0:00.3"));
    assert!(app.has_text("Time to beat 0:01"));
}

/// In every campaign, Continue goes back to the tick at which the game was closed, and waits there.
#[test]
fn shipped_campaigns_continue_to_the_tick() {
    for built_in in BUILT_IN.iter().filter(|pack| pack.name != "duel") {
        let folder = TempFolder::new();
        let mut app = title_screen(&folder);
        assert!(!app.has_text("Continue"));
        app.click_exactly(&crate::text::titled(built_in.title)).press(ENTER).press(ENTER);
        app.hold(UiKey::Arrow(Right), 33).press(UiKey::Character('n')).frames(24);
        let left = app.input(UiEvent::CloseRequested).session().run.outcome();
        let mut app = title_screen(&folder);
        assert_eq!(app.press(ENTER).frames(30).session().run.outcome(), left, "{}", built_in.name);
    }
}

/// The player can return to a game after starting another, and it is still marked if it was assisted.
#[test]
fn continue_goes_back_to_the_game_before() {
    let folder = TempFolder::new();
    let source = campaign(&folder, &[&["W     E"]], json!({"lives": 3}));
    let mut app = begin(&source, &folder);
    app.context.store.change(Change::Unhurtable(true));
    app.hold(UiKey::Arrow(Right), 20).context.store.change(Change::Unhurtable(false));
    app.press(UiKey::Escape).click_exactly("Classic").press(UiKey::Escape).click_on("Continue");
    assert!(app.press(ENTER).walk_out().has_text("0:01.0*"));
    assert_eq!(app.medals(), [Medal::Won]);
}

/// Choosing a game that has been played offers its first level not yet won, and no locked one.
#[test]
fn a_campaign_offers_its_first_level_not_won() {
    let folder = TempFolder::new();
    let source = campaign(&folder, &[&["W E"], &["W  E"], &["W   E"]], json!({"lives": 3}));
    begin(&source, &folder).walk_out();
    let mut app = title_screen(&folder);
    app.click_exactly("More").press(ENTER);
    assert!(app.has_text("Continue"));
    assert!(app.click_on("3 Locked").has_text("win the one before"));
    let game = app.press(UiKey::Escape).press(ENTER).press(ENTER).game();
    assert_eq!((game.level(), game.world().age.0), (2, 0));
}

/// A closed exit says what it needs, but only when the hero is near.
#[test]
fn a_shut_exit_says_what_it_wants() {
    let guard = json!({"warden": {"sprite": "ogre", "guards": true}});
    for (thing, words) in
        [("door_key", "find the key"), ("gold", "take 1 more gold"), ("warden", "beat the warden")]
    {
        let settings = json!({"legend": {"?": thing}, "breeds": guard});
        let mut app = playing(scene_with(&["W      EX?"], settings).game);
        assert!(!app.has_text(words), "{thing}");
        assert!(app.hold(UiKey::Arrow(Right), 40).has_text(words), "{thing}");
    }
}

/// Choosing a game goes on with its saved level.
#[test]
fn a_campaign_offers_its_saved_game() {
    let folder = TempFolder::new();
    let source = campaign(&folder, &[&["W      E"]], json!({"lives": 3}));
    begin(&source, &folder).hold(UiKey::Arrow(Right), 20).input(UiEvent::CloseRequested);
    let mut app = title_screen(&folder);
    assert_eq!(app.click_exactly("More").press(ENTER).press(ENTER).wizard(), at(2, 0));
}

/// A time with an assist does not replace the time, the ghost or the records of a run without one.
#[test]
fn an_assist_has_records_of_its_own() {
    let folder = TempFolder::new();
    let source = campaign(&folder, &[&["W   E"]], json!({"lives": 3}));
    let won_after = |wait, is_assisted| {
        let mut app = begin(&source, &folder);
        app.context.store.change(Change::Unhurtable(is_assisted));
        app.frames(wait).walk_out();
        app
    };
    won_after(80, false);
    let mut app = won_after(2, true);
    assert!(app.click_on("Menu").click_on("Level select").has_text("0:02.0 without"));
    let mut app = begin(&source, &folder);
    app.context.store.change(Change::Ghost(true));
    assert_eq!(app.frames(30).on_map(Sprite::WizardRightWalk), [at(0, 0)]);
    assert!(won_after(20, false).has_text("0:01.0, a record!"));
}

/// A game that is left at a result, even before the page appears, goes on with the next briefing.
#[test]
fn a_briefing_outlasts_quitting() {
    let folder = TempFolder::new();
    let config = json!({"lives": 3, "briefing": "Mind the step."});
    let mut app = begin(&campaign(&folder, &[&["W E"], &["W  E"]], config), &folder);
    assert!(
        app.press(ENTER).hold(UiKey::Arrow(Right), 25).press(UiKey::Escape).has_text("level 1")
    );
    app.input(UiEvent::CloseRequested);
    assert!(title_screen(&folder).press(ENTER).has_text("Mind the step."));
}

/// A result waits until the player has stopped attacking, by key or by mouse, and then stays.
#[test]
fn attacking_does_not_dismiss_a_result() {
    let folder = TempFolder::new();
    let source = campaign(&folder, &[&["WE"], &["W E"]], json!({"lives": 3}));
    for is_mouse in [false, true] {
        let mut app = begin(&source, &folder);
        app.hold(UiKey::Arrow(Right), 10);
        for _ in 0..20 {
            if is_mouse { app.click(Point::new(360, 372)) } else { app.press(SPACE) }.frames(20);
        }
        assert!(app.frames(RESULT_DELAY).has_text("Level won!"));
    }
}

/// The second half of a double click does nothing on the screen that the first half opened.
#[test]
fn a_double_click_stops_at_the_next_screen() {
    let folder = TempFolder::new();
    let mut app = title_screen(&folder);
    let at = app.place_of("Climb", |label| label == "Climb");
    let briefing = app.click(at).layout().words;
    assert_eq!(app.frames(9).input(UiEvent::MouseDown(Mouse::Left, at)).layout().words, briefing);
    assert_ne!(app.frames(30).input(UiEvent::MouseDown(Mouse::Left, at)).layout().words, briefing);
}

/// With `free_retries`, playing a lost level again keeps the variables from the levels before it.
#[test]
fn a_free_retry_keeps_the_variables() {
    for has_free_retries in [true, false] {
        let folder = TempFolder::new();
        let config = json!({"hearts": 2, "free_retries": has_free_retries, "variables": {"gems": 0},
            "triggers": ["when hero at 2 1: add 1 to gems", "when hero at 1 2: set lives to 0"]});
        let mut app = begin(&campaign(&folder, &[&["W E"], &["W", " "]], config), &folder);
        app.walk_out().press(ENTER).hold(UiKey::Arrow(Down), 15).frames(RESULT_DELAY);
        assert_eq!((app.game().level(), app.game().lives()), (2, 0));
        app.press(UiKey::Character('r')).frames(2);
        assert_eq!((app.game().level(), app.game().lives()), (2, 2));
        assert_eq!(app.game().world().triggers.variables, [i32::from(has_free_retries)]);
    }
}
