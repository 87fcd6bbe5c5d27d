//! The screens say what is true, in full, and name the keys that this player has.

use super::*;
use crate::game::script::Script;
use crate::pack::built_in::BUILT_IN;
use crate::store::replay::Run;
use crate::store::{LevelId, Percent};

/// Every key has a name, whatever its number is, and never shows the number itself.
#[test]
fn no_key_is_shown_as_a_number() {
    use macroquad::miniquad::KeyCode::*;
    let named = [
        (LeftControl, "Ctrl"),
        (LeftAlt, "Alt"),
        (CapsLock, "Caps Lock"),
        (Kp0, "Num 0"),
        (Kp9, "Num 9"),
        (KpAdd, "Num +"),
        (Insert, "Insert"),
    ];
    for (code, name) in named {
        assert_eq!(UiKey::Other(code as u16).label(), name);
    }
    for number in 0..=u16::MAX {
        assert!(!UiKey::Other(number).label().contains('#'));
    }
}

/// After keys are changed, the options, the help page and the siege name the new ones.
#[test]
fn hints_follow_changed_keys() {
    let mut app = playing(Game::nearest_level(&crate::Pack::load("siege").unwrap(), 2, 0));
    app.context.store.change(Change::Rewind(true));
    for (usual, own) in
        [(UiKey::Backspace, 'z'), (UiKey::Character('1'), 'k'), (UiKey::Character('n'), 'j')]
    {
        app.context.device.keys.bind(usual, UiKey::Character(own));
    }
    assert!(app.has_text("K/2 choose a tower"));
    assert!(app.point_at("Next wave").has_text("Key: J"));
    assert!(app.press(UiKey::Escape).click_on("How to play").has_text("K/2 build"));
    assert!(app.has_text("Z rewind"));
    assert!(
        app.press(UiKey::Escape).click_on("Options").point_at("Assist: rewind").has_text("Hold Z")
    );
}

/// A race ends with its verdict as the heading, in the classic game and in a campaign.
#[test]
fn a_race_ends_with_its_verdict() {
    let folder = TempFolder::new();
    let campaign = campaign::campaign(&folder, &[&["W E"]], json!({"lives": 3}));
    for start in [scene(&["W E"]).game, Game::new(&campaign.load().unwrap(), 0)] {
        for (wait, heading) in
            [(0, "You win the race!"), (10, "The race is a tie"), (30, "The ghost wins")]
        {
            let ghost =
                Run::of(start.clone(), &Script::parse("", "10; 20 right").unwrap()).recording();
            let mut app = playing(scene(&["W"]).game);
            app.act(Action::Race(ghost.into()));
            app.press(UiKey::Enter).frames(wait).hold(UiKey::Arrow(Right), 20).frames(600);
            assert_eq!(app.layout().title, heading);
        }
    }
}

/// A result explains the star after a time that was made with an assist, and only then.
#[test]
fn a_result_explains_its_star() {
    let folder = TempFolder::new();
    let source = campaign::campaign(&folder, &[&["WE"], &["WE"]], json!({"lives": 3}));
    for speed in [100, 110] {
        let mut app = playing(Game::new(&source.load().unwrap(), 0));
        app.context.store.change(Change::Speed(Percent(speed)));
        assert_eq!(
            app.hold(UiKey::Arrow(Right), 10).frames(90).has_text("* with an assist"),
            speed != 100
        );
    }
}

/// Every shipped level's name is shown whole, in play and in level select, and both count the same levels.
#[test]
fn shipped_names_and_counts_agree() {
    for built_in in BUILT_IN.iter().filter(|pack| !["duel", "classic"].contains(&pack.name)) {
        let pack = Source::BuiltIn(built_in).load().unwrap();
        let mut context = Context::new(Store::default(), 0);
        for level in pack.levels() {
            context.store.change(Change::Reached(LevelId::of(level)));
        }
        let mut menu = App::new(Source::BuiltIn(built_in), Game::new(&pack, 0), context);
        let cards = menu.press(UiKey::Escape).click_on("Level select").picture();
        let on_cards = cards.texts.iter().map(|text| &*text.0).collect::<Vec<_>>().join(" ");
        let count = pack.levels().filter(|level| !level.is_endless()).count();
        assert!(on_cards.contains(&format!("0/{count} levels")));
        for (number, level) in (1..).zip(pack.levels()) {
            let name = level.name.as_deref().unwrap();
            assert!(on_cards.contains(name), "{name}");
            let game = Game::nearest_level(&pack, number, 0);
            let mut app = App::new(Source::classic(), game, Context::new(Store::default(), 0));
            assert!(app.press(SPACE).press(SPACE).has_text(name), "{name}");
            assert!(
                level.is_endless() || app.has_text(&format!("Level {number}/{count}")),
                "{name}"
            );
        }
    }
}

/// Every shipped game's help fits on one page.
#[test]
fn shipped_help_is_one_page() {
    for built_in in crate::pack::built_in::BuiltIn::all() {
        let source = Source::BuiltIn(built_in);
        let game = Game::new(&source.load().unwrap(), 0);
        let mut app = App::new(source, game, Context::new(Store::default(), 0));
        app.act(Action::Pause);
        let scroll_arrows = ["↑", "↓"];
        let texts = app.click_on("How to play").picture().texts;
        assert!(app.has_text("Point at a picture"));
        assert!(!texts.iter().any(|text| scroll_arrows.contains(&&*text.0)), "{}", built_in.name);
    }
}

/// At the start, Level select is for the game that Continue leads to.
#[test]
fn level_select_follows_continue() {
    let folder = TempFolder::new();
    let mut app = campaign::title_screen(&folder);
    app.click_exactly("Gold").press(SPACE).press(SPACE).hold(UiKey::Arrow(Right), 5).save_now();
    let mut app = campaign::title_screen(&folder);
    assert_eq!(app.click_on("Level select").layout().title, "Gold");
}

/// A game that was opened from a link is listed under More, and opens from there after a restart.
#[test]
fn a_game_from_a_link_is_listed() {
    let folder = TempFolder::new();
    let source = campaign::campaign(&folder, &[&["W E"]], json!({"lives": 3, "name": "A gift"}));
    let code =
        crate::store::share::Code::of_pack(&source.load().unwrap(), None, &Vec::new()).unwrap();
    campaign::title_screen(&folder).paste(&code.text).save_now();
    let mut app = campaign::title_screen(&folder);
    assert!(app.click_on("More").listed().contains(&"A gift: from a link".to_owned()));
    assert_eq!(app.click_on("A gift").game().pack().name(), Some("A gift"));
}
