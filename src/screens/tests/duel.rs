//! A duel, played through the screens.

use super::*;
use crate::assets::sprite::Sprite;
use crate::duel::{Duel, Phase, Player, Seat};
use crate::pack::symbols::Thing;
use crate::world::Tile;

pub(super) fn open(folder: &TempFolder, players: Option<[Player; 2]>) -> App {
    folder.write("pack/a.txt", map(&DUEL_MAP));
    let source = Source::Config(folder.write("pack/config.json", duel_config().to_string()));
    let mut context = context(&folder.join("data"));
    context.given_players = players;
    let game = Game::new(&source.load().unwrap(), 0);
    App::playing(Play::new(source, game), context)
}

fn key(place: char) -> Button {
    Button::Character(place)
}

impl App {
    pub(super) fn duel(&self) -> &Duel {
        &self.duel.as_ref().unwrap().duel
    }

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
    fn wait_for(&mut self, words: &str) -> &mut Self {
        assert!((0..400).any(|_| self.frames(10).says(words)), "it never said `{words}`");
        self
    }
}

/// By mouse: the shovel digs a line, a ware is bought, the hand moves it, and undo takes that back.
/// What is pointed at says what it is.
#[test]
fn the_mouse_builds() {
    let folder = TempFolder::new();
    let mut app = open(&folder, None);
    app.click_on("Begin a new match").click_on("Build").click_on("dig");
    app.send(UiEvent::MouseDown(Mouse::Left, at(9, 3))).send(UiEvent::PointerMoved(at(9, 6)));
    app.send(UiEvent::MouseUp(Mouse::Left, at(9, 6))).send(UiEvent::PointerMoved(at(9, 8)));
    assert_eq!(
        (app.thing_at(9, 5), app.thing_at(9, 7), app.duel().sides[0].gold),
        (Thing::FLOOR, Thing::STONE, 96)
    );
    assert!(app.click(Point::new(125, 675)).click_at(9, 6).says("Barrel, 10 gold, pays 4 a round"));
    app.click_on("move").click_at(9, 6).click_at(9, 0);
    assert_eq!(app.thing_at(9, 0), Thing::Tile(Tile::Barrel));
    assert_eq!(app.click_on("Undo").thing_at(9, 6), Thing::Tile(Tile::Barrel));
}

/// By keyboard the same, and a move that would seal the dungeon is objected to before it is made.
#[test]
fn the_keyboard_builds() {
    let folder = TempFolder::new();
    let mut app = open(&folder, None);
    app.press(Button::Enter)
        .press(Button::Enter)
        .press(key('e'))
        .press(key('e'))
        .press(Button::Enter);
    assert_eq!(app.thing_at(10, 1), Thing::Tile(Tile::Barrel));
    assert!(
        app.press(key('1'))
            .press(Button::Arrow(Right))
            .frames(200)
            .says("A raider could not get through")
    );
    app.press(key('h')).press(key('r'));
    assert_eq!((app.duel().sides[0].gold, app.duel().sides[0].weapon.name()), (70, "bow"));
    assert_eq!(
        app.press(key('n')).frames(200).press(key('n')).duel().phase,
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
        .press(Button::Enter)
        .end_turn();
    assert!(app.says("Player 1, look away") && app.picture().places_of(Sprite::Exit).is_empty());
    assert!(
        app.click_on("Build").says("Round 1 · Player 2") && app.thing_at(10, 1) != Thing::FLOOR
    );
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
    app.click_on("8x").wait_for("Miser retreated").click_on("Go on");
    app.click_on("Build")
        .press(key('t'))
        .end_turn()
        .wait_for("You can hurt the guardian")
        .click_on("Raid");
    app.send(UiEvent::KeyDown(SPACE))
        .hold(Button::Arrow(Right), 140)
        .frames(60)
        .hold(Button::Arrow(Right), 70);
    assert!(app.says("to the treasure!"));
    app.hold(Button::Arrow(Left), 210).wait_for("You reached the treasure").click_on("Go on");
    assert!(app.click_on("Skip").wait_for("Go on").click_on("Go on").says("You win!"));
    assert!(!open(&folder, None).says("Continue"), "a finished match is not offered");
}

/// A match goes on after a kill, and a raid from where it was and not from its start.
#[test]
fn a_killed_match_goes_on() {
    let folder = TempFolder::new();
    let mut app = open(&folder, Some([Player::Human; 2]));
    app.click_on("Build").press(key('h'));
    assert_eq!(open(&folder, None).click_on("Continue your").duel().sides[0].gold, 80);
    app.end_turn().click_on("Build").end_turn().click_on("Raid").hold(Button::Arrow(Right), 160);
    let hearts = app.duel().raid.as_ref().unwrap().game.lives();
    assert_eq!(hearts, 6, "he has run into the guardian");
    let mut again = open(&folder, None);
    again.click_on("Continue your");
    let time_left = crate::draw::minutes(again.duel().raid.as_ref().unwrap().time_left());
    assert!(again.says("6 hearts") && again.says(&format!("You have {time_left} left.")));
    again.click_on("Go on with the raid");
    assert_eq!(again.duel().raid.as_ref().unwrap().game.lives(), hearts);
    assert!(again.press(key('r')).press(key('r')).wait_for("Player 1 retreated").says("Retreat"));
}

/// A recorded match is shown to its very end.
#[test]
fn a_recorded_match_is_shown() {
    let recorded = played_out(duel_of([Player::Normal, Player::Easy], 1), |duel| duel);
    let mut app = App::watching_match(recorded.clone(), Context::new(Store::default(), None, 0));
    assert!(
        (0..3000).any(|_| app.frames(8).press(Button::Enter).frames(0).duel().winner().is_some())
    );
    assert_eq!(app.duel().checksum(), recorded.checksum());
}

/// The shipped duel is in the menu, its help has hints, and every hint of its shop fits the screen.
#[test]
fn the_shipped_duel_explains_itself() {
    let mut app = playing(scene(&["W"]).game);
    app.press(Button::Escape).click_on("Duel").click_on("Rival").click_on("Map");
    assert_eq!((app.duel().start.players[1], app.duel().start.level), (Player::Normal, 2));
    app.click_on("Begin").click_on("Build");
    for at in (10..720).step_by(36).flat_map(|x| [Point::new(x, 675), Point::new(x, 710)]) {
        assert!(!app.send(UiEvent::PointerMoved(at)).says("…"), "{at:?}");
    }
    assert!(app.press(Button::Escape).click_on("How to play").says("Earn early"));
}

/// Watching two computers leaves a person's saved match alone, and another match keeps the rival.
#[test]
fn a_persons_match_and_rival_are_kept() {
    let folder = TempFolder::new();
    let mut app = open(&folder, Some([Player::Human, Player::Hard]));
    app.click_on("Build").press(key('h')).press(Button::Escape).click_on("Another match");
    assert_eq!(app.duel().start.players, [Player::Human, Player::Hard]);
    open(&folder, Some([Player::Easy; 2])).wait_for("Go on").send(UiEvent::CloseRequested);
    assert_eq!(open(&folder, None).click_on("Continue").duel().start.players[1], Player::Hard);
}
