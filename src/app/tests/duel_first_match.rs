//! What a newcomer to the shipped duel sees: the guide, new cards, the chest, rivals and outfits.

use super::*;
use crate::assets::sprite::Sprite;
use crate::duel::Player;

fn key(letter: char) -> UiKey {
    UiKey::Character(letter)
}

fn first_page() -> App {
    let mut app = playing(scene(&["W"]).game);
    app.press(UiKey::Escape).click_on("Duel");
    app
}

fn first_turn() -> App {
    let mut app = first_page();
    app.click_on("Begin").click_on("Build");
    app
}

fn cards(app: &mut App) -> Vec<String> {
    let is_card = |area: crate::draw::Rect| area.y == crate::draw::HUD.y + 1;
    let controls = app.layout().controls.clone().into_iter();
    controls.filter(|it| it.area.is_some_and(is_card)).map(|it| it.label).collect()
}

fn shows(app: &mut App, sprite: Sprite) -> bool {
    !app.picture().positions_of(sprite).is_empty()
}

/// The guide can be followed with the keys alone. It follows each purchase, and an undo.
#[test]
fn the_shipped_guide_follows_the_player() {
    let mut app = first_turn();
    assert!(app.has_text("Click the Barrel card"));
    assert!(app.press(key('e')).press(key('e')).has_text("Now click an empty floor tile"));
    assert!(app.press(UiKey::Enter).has_text("Click the Spikes card"));
    assert!(app.press(key('u')).has_text("1/4"));
    app.press(UiKey::Enter).press(key('e')).press(key('e'));
    assert!(app.has_text("Now click the dotted path"), "a bat will do as well as spikes");
    assert!(app.click(at(8, 4).middle()).has_text("Click Attack, or press T"));
    assert!(app.press(key('t')).has_text("Click End turn, or press N"));
}

/// The guide names the guardian. Its banner makes way for a refusal, and then comes back.
#[test]
fn the_shipped_guide_makes_way_for_a_refusal() {
    let mut app = first_turn();
    assert!(app.has_text("Your guardian"));
    assert!(app.press(UiKey::Enter).has_text("First choose a card") && !app.has_text("1/4"));
    assert!(app.press(key('e')).has_text("1/4"));
}

/// The guide does not ask for something that the player cannot pay for.
#[test]
fn the_shipped_guide_skips_what_is_too_expensive() {
    let mut app = first_turn();
    app.press(key('h')).press(key('t')).press(key('e')).press(key('e')).press(UiKey::Enter);
    assert!(app.has_text("4/4"));
}

/// Round 1 has five cards. Round 2 announces its new cards, and has no guide.
#[test]
fn shipped_cards_arrive_round_by_round() {
    let mut app = first_turn();
    assert_eq!(cards(&mut app), ["Dig", "Barrel", "Spikes", "Bat", "Skeleton"]);
    app.end_turn().wait_for("It holds 20 gold").click_on("Skip this raid");
    app.click_on("Skip").wait_for("Go on").click_on("Go on");
    assert!(app.has_text("New cards!") && app.has_text("Archer"));
    assert_eq!(cards(app.click_on("Build")).len(), 9);
    assert!(!app.has_text("/4"));
}

/// Armour and attack change the hero in the shop and in the raid, where the chest is pointed out.
#[test]
fn the_shipped_hero_wears_what_was_bought() {
    let mut app = first_turn();
    assert!(app.press(key('t')).has_text("Bronze sword") && shows(&mut app, Sprite::HeroInCloth));
    assert!(app.press(key('h')).has_text("Leather armour"));
    app.end_turn().wait_for("Skip this raid").click_on("Raid");
    assert!(app.has_text("Find the chest!"));
    for sprite in [Sprite::HeroInLeather, Sprite::HeldSword, Sprite::Chest] {
        assert!(shows(&mut app, sprite), "{sprite:?}");
    }
    assert!(!shows(&mut app, Sprite::KnightRight));
}

/// A rival has a name and a face, and reacts to a raid. A stored match keeps the word `normal`.
#[test]
fn a_shipped_rival_has_a_face() {
    let mut app = first_page();
    assert!(app.has_text("Pip (easy)") && shows(&mut app, Sprite::PipFace));
    assert!(shows(app.click_on("Rival"), Sprite::MaraFace));
    assert_eq!(app.duel().start.players[1], Player::Normal);
    assert!(app.duel().to_text().contains("\"normal\""));
    app.click_on("Begin").click_on("Build").end_turn().wait_for("Skip this raid").click_on("Raid");
    app.press(key('r')).press(key('r')).wait_for("Too slow, sailor!");
}

/// A person's raid starts zoomed in, and the minus key shows the whole map again.
#[test]
fn a_shipped_raid_is_zoomed_in() {
    let mut app = first_turn();
    app.end_turn().wait_for("Skip this raid").click_on("Raid");
    let hero_size = |app: &mut App| {
        let mut sprites = app.picture().sprites.into_iter().map(|drawn| drawn.0);
        sprites.find(|picture| picture.sprite == Sprite::HeroInCloth).unwrap().tile_size
    };
    assert_eq!(hero_size(&mut app), 40);
    assert_eq!(hero_size(app.press(key('-'))), 20);
}
