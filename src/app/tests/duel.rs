//! A duel, played through the screens.

use super::*;
use crate::assets::sprite::Sprite;
use crate::duel::{Phase, Player, Seat};
use crate::pack::symbols::Thing;
use crate::world::Tile;

pub(super) fn open(folder: &TempFolder, players: Option<[Player; 2]>) -> App {
    folder.write("pack/a.txt", map(&DUEL_MAP));
    let source = Source::Config(folder.write("pack/config.json", duel_config().to_string()));
    let game = Game::new(&source.load().unwrap(), 0);
    let mut app = App::playing(source, game, context(&folder.join("data")));
    if let Some(players) = players {
        app.start_match(players);
    }
    app
}

fn key(place: char) -> UiKey {
    UiKey::Character(place)
}

impl App {
    fn click_at(&mut self, column: usize, row: usize) -> &mut Self {
        self.click(at(column, row).middle())
    }

    fn thing_at(&self, column: usize, row: usize) -> Thing {
        self.duel().sides[0].dungeon.things[cell(column, row)]
    }

    pub(super) fn end_turn(&mut self) -> &mut Self {
        self.press(key('n')).press(key('n'))
    }

    #[track_caller]
    pub(super) fn wait_for(&mut self, words: &str) -> &mut Self {
        assert!((0..400).any(|_| self.frames(10).has_text(words)), "it never said `{words}`");
        self
    }
}

/// By mouse: the shovel digs a line, an item is bought, the hand moves it, and undo takes that back.
/// Pointing at a thing describes it.
#[test]
fn the_mouse_builds() {
    let folder = TempFolder::new();
    let mut app = open(&folder, None);
    app.click_on("Begin a new match").click_on("Build").click_on("Dig");
    app.input(UiEvent::MouseDown(Mouse::Left, at(9, 3))).input(UiEvent::PointerMoved(at(9, 6)));
    app.input(UiEvent::MouseUp(Mouse::Left, at(9, 6))).input(UiEvent::PointerMoved(at(9, 8)));
    assert_eq!(
        (app.thing_at(9, 5), app.thing_at(9, 7), app.duel().sides[0].gold),
        (Thing::FLOOR, Thing::STONE, 96)
    );
    assert!(app.click_on("Barrel").click_at(9, 6).has_text("Barrel, 10 gold, +4 each round"));
    app.click_on("Move").click_at(9, 6).click_at(9, 0);
    assert_eq!(app.thing_at(9, 0), Thing::Tile(Tile::Barrel));
    assert_eq!(app.click_on("Undo").thing_at(9, 6), Thing::Tile(Tile::Barrel));
}

/// The keyboard can build too, and a move that would seal the dungeon gets a warning before it is made.
#[test]
fn the_keyboard_builds() {
    let folder = TempFolder::new();
    let mut app = open(&folder, None);
    app.press(UiKey::Enter).press(UiKey::Enter).press(key('e')).press(key('e')).press(UiKey::Enter);
    assert_eq!(app.thing_at(10, 1), Thing::Tile(Tile::Barrel));
    assert!(
        app.press(key('1'))
            .press(UiKey::Arrow(Right))
            .frames(200)
            .has_text("This would block your rival")
    );
    app.press(key('h')).press(key('r'));
    assert_eq!((app.duel().sides[0].gold, app.duel().sides[0].weapon.name()), (70, "bow"));
    assert_eq!(
        app.press(key('n')).frames(260).press(key('n')).duel().phase,
        Phase::Building(Seat::First)
    );
}

/// Between two people's turns a page hides both dungeons.
#[test]
fn a_page_hides_the_dungeons() {
    let folder = TempFolder::new();
    let mut app = open(&folder, Some([Player::Human; 2]));
    app.click_on("Build")
        .press(key('e'))
        .press(key('e'))
        .press(key('e'))
        .press(UiKey::Enter)
        .end_turn();
    assert!(app.has_text("Player 1, look away"));
    assert!(app.picture().positions_of(Sprite::Exit).is_empty());
    assert!(app.click_on("Build").has_text("Round 1 · Player 2"));
    assert!(app.thing_at(10, 1) != Thing::FLOOR);
    assert_eq!(app.duel().sides[1].dungeon.things[cell(10, 1)], Thing::FLOOR);
}

/// A person wins a whole match against the computer, whose raids are shown and can be skipped.
#[test]
fn a_whole_match_is_played() {
    let folder = TempFolder::new();
    let mut app = open(&folder, Some([Player::Human, Player::Miser]));
    app.click_on("Build")
        .press(key('t'))
        .end_turn()
        .wait_for("Skip this raid")
        .click_on("Skip this raid");
    app.click_on("8x").wait_for("Penny gave up after").click_on("Go on");
    app.click_on("Build")
        .press(key('t'))
        .end_turn()
        .wait_for("You can hurt the guardian")
        .click_on("Raid");
    app.input(UiEvent::KeyDown(SPACE))
        .hold(UiKey::Arrow(Right), 140)
        .frames(60)
        .hold(UiKey::Arrow(Right), 70);
    assert!(app.has_text("to the treasure!"));
    app.hold(UiKey::Arrow(Left), 210).wait_for("You reached the treasure").click_on("Go on");
    assert!(app.click_on("Skip").wait_for("Go on").click_on("Go on").has_text("You win!"));
    assert!(!open(&folder, None).has_text("Continue"), "a finished match is not offered");
}

/// A match survives the program being killed, and a raid continues from where it was.
#[test]
fn a_killed_match_goes_on() {
    let folder = TempFolder::new();
    let mut app = open(&folder, Some([Player::Human; 2]));
    app.click_on("Build").press(key('h'));
    assert_eq!(open(&folder, None).click_on("Continue your").duel().sides[0].gold, 80);
    app.end_turn().click_on("Build").end_turn().click_on("Raid").hold(UiKey::Arrow(Right), 160);
    let hearts = app.duel().raid.as_ref().unwrap().game.lives();
    assert_eq!(hearts, 6, "the hero has run into the guardian");
    let mut again = open(&folder, None);
    again.click_on("Continue your");
    let time_left = crate::draw::minutes(again.duel().raid.as_ref().unwrap().time_left());
    assert!(again.has_text("6 hearts"));
    assert!(again.has_text(&format!("You have {time_left} left.")));
    again.click_on("Go on with the raid");
    assert_eq!(again.duel().raid.as_ref().unwrap().game.lives(), hearts);
    assert!(
        again.press(key('r')).press(key('r')).wait_for("Player 1 gave up after").has_text("Go on")
    );
}

/// A recorded match is shown to its very end.
#[test]
fn a_recorded_match_is_shown() {
    let recorded = played_out(duel_of([Player::Normal, Player::Easy], 1), |duel| duel);
    let mut app = playing(scene(&["W"]).game).watching_match(recorded.clone());
    assert!(
        (0..3000).any(|_| app.frames(8).press(UiKey::Enter).frames(0).duel().winner().is_some())
    );
    assert_eq!(app.duel().checksum(), recorded.checksum());
}

/// The shipped duel is in the menu, its help has hints, and every hint of its shop fits the screen.
#[test]
fn the_shipped_duel_explains_itself() {
    let mut app = playing(scene(&["W"]).game);
    app.press(UiKey::Escape).click_on("Duel").click_on("Rival").click_on("Map");
    assert_eq!((app.duel().start.players[1], app.duel().start.level), (Player::Normal, 2));
    app.click_on("Begin").click_on("Build");
    for at in (10..720).step_by(36).flat_map(|x| [Point::new(x, 675), Point::new(x, 710)]) {
        assert!(!app.input(UiEvent::PointerMoved(at)).has_text("…"), "{at:?}");
    }
    assert!(app.press(UiKey::Escape).click_on("How to play").has_text("Earn early"));
}

/// Watching two computers leaves a person's saved match alone, and another match keeps the rival.
#[test]
fn a_persons_match_and_rival_are_kept() {
    let folder = TempFolder::new();
    let mut app = open(&folder, Some([Player::Human, Player::Hard]));
    app.click_on("Build").press(key('h')).press(UiKey::Escape).click_on("Another match");
    assert_eq!(app.duel().start.players, [Player::Human, Player::Hard]);
    open(&folder, Some([Player::Easy; 2])).wait_for("Go on").input(UiEvent::CloseRequested);
    assert_eq!(open(&folder, None).click_on("Continue").duel().start.players[1], Player::Hard);
}

/// A raid is named after the owner of the dungeon, and the workshop's exit has its own hint.
#[test]
fn the_duel_names_its_places() {
    let folder = TempFolder::new();
    let mut app = open(&folder, Some([Player::Human, Player::Easy]));
    let exit = app.duel().sides[0].dungeon.way_in.last().unwrap().position().middle();
    assert!(
        app.click_on("Build").input(UiEvent::PointerMoved(exit)).has_text("Your rival leaves here")
    );
    assert!(app.end_turn().wait_for("Skip this raid").click_on("Raid").has_text("Pip's dungeon"));
    app.press(key('r')).press(key('r')).wait_for("Go on").click_on("Go on");
    assert!(app.has_text("Your dungeon"));
}

/// A duel's pack that came as a link is still there after a restart, although no match was begun.
#[test]
fn a_duel_from_a_link_is_kept() {
    let folder = TempFolder::new();
    let pack = duel_pack(&duel_config()).unwrap();
    let code = crate::store::share::Code::of_pack(&pack, None, &Vec::new()).unwrap();
    campaign::title_screen(&folder).paste(&code.text).save_now();
    let mut app = campaign::title_screen(&folder);
    app.click_on("Continue").click_on("Begin a new match").click_on("Build").end_turn();
    let kinds: Vec<_> = app.context.store.games().iter().map(|game| game.kind).collect();
    assert_eq!(kinds, [crate::store::GameKind::Duel]);
}

/// "Another match" reads the pack again, and a retreat can be confirmed while fighting.
#[test]
fn another_match_uses_the_pack_on_disk() {
    let folder = TempFolder::new();
    let mut app = open(&folder, Some([Player::Human, Player::Easy]));
    app.click_on("Build").end_turn().wait_for("Skip this raid").click_on("Raid");
    assert_eq!(app.press(key('r')).hold(SPACE, 5).press(key('r')).duel().reports.len(), 1);
    let mut config = duel_config();
    config["duel"]["gold"] = json!(777);
    folder.write("pack/config.json", config.to_string());
    assert_eq!(app.press(UiKey::Escape).click_on("Another match").duel().sides[0].gold, 777);
}

/// A saved run is still a run after its pack has been made into a duel.
#[test]
fn a_saved_run_survives_its_pack_becoming_a_duel() {
    let folder = TempFolder::new();
    let source = campaign::campaign(&folder, &[&["W     E"]], json!({"lives": 3}));
    campaign::begin(&source, &folder).hold(UiKey::Arrow(Right), 10).save_now();
    folder.write("a.txt", map(&DUEL_MAP));
    folder.write("config.json", duel_config().to_string());
    for column in [2, 3] {
        let mut app = campaign::title_screen(&folder);
        app.click_on("Continue").press(SPACE).hold(UiKey::Arrow(Right), 10).save_now();
        assert_eq!(app.wizard(), at(column, 0));
    }
}
