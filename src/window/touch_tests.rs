//! A phone, driven as the page drives it.

use super::page::Page;
use crate::draw::Rect;
use crate::draw::recording::Recording;
use crate::game::Game;
use crate::game::testing::*;
use crate::pack::source::Source;
use crate::screens::deck::Deck;
use crate::screens::{Action, App, Context, Play};
use crate::store::Store;
use crate::store::draft::Subject;
use crate::world::{Direction, Point};
use serde_json::{Value, json};
use std::time::Duration;

const WINDOW: (f32, f32) = (390.0, 470.0);

struct Phone {
    app: App,
    page: Page,
}

impl Phone {
    fn playing(game: Game) -> Self {
        let app = App::playing(
            Play::new(Source::classic(), game),
            Context::new(Store::default(), None, 0),
        );
        let mut phone = Self { app, page: Page::default() };
        phone.wish(json!("begin_touch")).page.fingers.as_mut().unwrap().window = WINDOW;
        phone
    }

    fn on(pack: &str) -> Self {
        let mut phone = Self::playing(scene(&["W"]).game);
        phone.wish(json!({"campaign": pack}));
        phone
    }

    fn editing() -> Self {
        let mut phone = Self::playing(scene(&["W"]).game);
        phone.app.act(Action::Edit { subject: Subject::NewPack, level: 1 });
        phone.wish(json!("escape")).press("Brick");
        phone
    }

    fn wish(&mut self, wish: Value) -> &mut Self {
        self.page.obey(&mut self.app, wish.to_string().as_bytes());
        self.page.show(&mut self.app);
        self
    }

    fn frames(&mut self, count: u32) -> &mut Self {
        for _ in 0..count {
            self.app.update(Duration::from_nanos(16_666_667));
        }
        self.wish(json!("begin_touch"))
    }

    fn finger(&mut self, finger: u32, phase: &str, at: (f32, f32)) -> &mut Self {
        self.wish(
            json!({"touch": {"finger": finger, "phase": phase, "at": at, "is_on_pad": false}}),
        )
    }

    fn tap(&mut self, at: (f32, f32)) -> &mut Self {
        self.finger(1, "down", at).finger(1, "up", at)
    }

    #[track_caller]
    fn press(&mut self, label: &str) -> &mut Self {
        let deck = Deck::of(&self.app);
        let labels: Vec<_> = deck.buttons().map(|button| &button.label).collect();
        let button = deck.buttons().find(|button| button.label.starts_with(label));
        let number = button.unwrap_or_else(|| panic!("no `{label}` in {labels:?}")).number;
        self.wish(json!({"press": number})).wish(json!({"release": number}))
    }

    fn view(&self) -> Rect {
        self.page.fingers.as_ref().unwrap().view(WINDOW)
    }

    /// Where a place in the game is on the screen.
    fn over(&self, place: Point) -> (f32, f32) {
        let view = self.view();
        ((view.x + place.x * view.width / 720) as f32, (view.y + place.y * view.width / 720) as f32)
    }

    /// In the editor's level.
    fn bricks(&mut self) -> usize {
        let picture = crate::draw::recording::Recording::of(|canvas| self.app.draw(canvas));
        let is_on_map = |at: &Point| at.y < 660;
        picture
            .places_of(crate::assets::sprite::Sprite::Brickwall)
            .iter()
            .filter(|at| is_on_map(at))
            .count()
    }

    fn says(&self, words: &str) -> bool {
        Deck::of(&self.app).words.iter().any(|said| said.contains(words))
    }
}

/// A drag steers once it leaves the dead zone, and turns with no lifting. A second finger fires,
/// and the view stays on the hero.
#[test]
fn a_drag_steers_and_a_second_finger_fires() {
    let floor = " ".repeat(30);
    let start = floor.replacen(' ', "W", 1);
    let mut rows = vec![&*floor; 9];
    rows[0] = &start;
    let mut phone = Phone::playing(scene(&rows).game);
    let hero = |phone: &mut Phone| phone.app.play.game().world().wizard.clone();
    phone.finger(1, "down", (100.0, 100.0)).finger(1, "moved", (108.0, 100.0));
    assert_eq!(hero(phone.frames(10)).position, at(0, 0));
    assert_eq!(hero(phone.finger(1, "moved", (112.0, 101.0)).frames(200)).position, at(20, 0));
    assert!(phone.view().width == 720 && phone.view().x < -200);
    assert_eq!(hero(phone.finger(1, "moved", (113.0, 113.0)).frames(10)).facing, Direction::Down);
    phone.finger(2, "down", (300.0, 300.0)).frames(1);
    assert_eq!(phone.app.play.game().world().fireballs.len(), 1);
    let stopped = hero(phone.finger(1, "lost", (0.0, 0.0)).frames(10)).position;
    assert_eq!(hero(phone.frames(30)).position, stopped);
    assert_eq!(phone.wish(json!("zoom")).view().width, 390);
}

/// Every hero has a button for each of his powers, and a page that waits for any key takes a tap.
#[test]
fn each_hero_can_be_played() {
    for (hero, buttons) in
        [("wizard", "Fire Dash"), ("knight", "Sword Dash"), ("ranger", "Shoot Dash"), ("ball", "")]
    {
        let level = json!({"hero": hero, "dash_cooldown": 1, "briefing": "Mind the step"});
        let mut phone = Phone::playing(scene_with(&["W"], level).game);
        assert!(phone.says("Mind the step") && !phone.tap((9.0, 9.0)).says("Mind the step"));
        let deck = Deck::of(&phone.app);
        let labels: Vec<_> =
            deck.keys.iter().map(|key| &*key.label).filter(|&label| label != "Frost").collect();
        assert!(deck.can_steer && labels.join(" ") == buttons, "{hero}: {labels:?}");
    }
    let mut phone = Phone::playing(scene(&["WE"]).game);
    phone.finger(1, "down", (0.0, 0.0)).finger(1, "moved", (50.0, 0.0)).frames(20).finger(
        1,
        "up",
        (50.0, 0.0),
    );
    assert!(phone.frames(200).says("You win") && !phone.tap((9.0, 9.0)).frames(2).says("You win"));
}

/// A menu's rows are buttons, those out of view too, and a value is stepped by its arrows.
#[test]
fn a_menu_is_worked_from_the_deck() {
    let mut phone = Phone::playing(scene(&["W"]).game);
    phone.wish(json!("escape")).press("Options").press("←");
    assert!(!phone.app.context.store.options().sound);
    assert!(!phone.press("Back").press("Play").app.is_paused());
}

/// A stroke is painted when the finger lifts. A pinch zooms about the fingers and paints nothing,
/// however it begins and ends.
#[test]
fn a_pinch_never_paints() {
    let mut phone = Phone::editing();
    let [from, to] = [at(9, 9), at(12, 9)].map(|place| phone.over(place.middle()));
    assert_eq!(phone.finger(1, "down", from).finger(1, "moved", to).bricks(), 0);
    let trail = Recording::of(|canvas| phone.page.fingers.as_ref().unwrap().draw(canvas));
    assert_eq!((trail.rectangles.len(), phone.finger(1, "up", to).bricks()), (2, 4));

    phone.finger(1, "down", (150.0, 200.0)).finger(1, "moved", (170.0, 200.0)).finger(
        2,
        "down",
        (220.0, 200.0),
    );
    phone.finger(1, "moved", (145.0, 200.0)).finger(2, "moved", (245.0, 200.0)).finger(
        2,
        "up",
        (245.0, 200.0),
    );
    phone.finger(1, "moved", (100.0, 150.0)).finger(1, "up", (100.0, 150.0));
    assert!(phone.bricks() == 4 && (778..=780).contains(&phone.view().width));
    let zoomed = phone.over(at(15, 15).middle());
    assert_eq!(phone.tap(zoomed).bricks(), 5);
    assert_eq!(phone.wish(json!("zoom")).wish(json!("zoom")).view().width, 720 * 44 / 24);
}

/// What a phone's keyboard leaves in the field is what the editor gets.
#[test]
fn a_name_is_typed() {
    let mut phone = Phone::editing();
    phone.press("Enemies");
    let picture = crate::draw::recording::Recording::of(|canvas| phone.app.draw(canvas));
    let button = picture.texts.iter().find(|text| text.0.starts_with("New enemy")).unwrap().1;
    phone.tap(phone.over(button + Point::new(9, 5)));
    phone.wish(json!({"type": "ra"})).wish(json!({"type": "Mouse"}));
    assert_eq!(Deck::of(&phone.app).field.as_deref(), Some("Mouse"));
    assert_eq!(Deck::of(&phone.press("OK").app).field, None);
}

/// In a siege a finger aims, and builds only where it is lifted. The tower's buttons then follow.
#[test]
fn a_tower_is_built_on_release() {
    let mut phone = Phone::on("siege");
    let towers =
        |phone: &mut Phone| phone.app.play.game().world().siege.as_ref().unwrap().towers.len();
    let place = phone.over(at(10, 8).middle());
    phone.press("Arrow").finger(1, "down", (9.0, 200.0)).finger(1, "moved", place);
    assert_eq!(
        (towers(&mut phone), phone.page.fingers.as_ref().unwrap().hidden_place()),
        (0, Some(place))
    );
    assert_eq!(towers(phone.finger(1, "up", place)), 1);
    assert_eq!(towers(phone.tap(place).press("Sell").press("Really sell")), 0);
}

/// A duel's pages, its shop and its raid all take fingers.
#[test]
fn a_duel_is_played_by_touch() {
    let mut phone = Phone::on("duel");
    phone.press("Begin a new").press("Build").press("Armour").press("End turn");
    if !phone.says("building") {
        phone.press("Really end?");
    }
    assert!((0..400).any(|_| phone.frames(5).says("Round 1: raid")));
    assert!(Deck::of(&phone.press("Raid").app).can_steer);
    assert!(phone.press("Retreat").press("Really retreat?").frames(200).says("Loot"));
}

/// A file to send never takes the place of another.
#[test]
fn a_file_to_send_gets_a_name_of_its_own() {
    let folder = TempFolder::new();
    let saved =
        ["a", "b"].map(|text| super::host::save_to_send(&folder, "game.txt", text).unwrap());
    assert_eq!(saved.map(|path| std::fs::read_to_string(path).unwrap()), ["a", "b"]);
}
