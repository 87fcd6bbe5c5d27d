//! A phone, driven by the same requests that the page sends.

use super::page::Page;
use crate::app::App;
use crate::app::tests::context;
use crate::assets::sprite::Sprite;
use crate::draw::Rect;
use crate::draw::recording::RecordingCanvas;
use crate::game::Game;
use crate::game::testing::*;
use crate::pack::built_in::BuiltIn;
use crate::pack::source::Source;
use crate::screen::Action;
use crate::store::draft::EditTarget;
use crate::text::titled;
use crate::world::{Direction, Point, SpellId};
use serde_json::{Value, json};
use std::time::Duration;

pub(super) const WINDOW: (f32, f32) = (390.0, 470.0);

pub(super) struct Phone {
    pub app: App,
    page: Page,
    /// Saved games and packs go here.
    _folder: TempFolder,
}

impl Phone {
    pub fn playing(game: Game) -> Self {
        let folder = TempFolder::new();
        let mut app = App::playing(Source::classic(), game, context(&folder));
        app.context.device.is_web_page = true;
        let mut phone = Self { app, page: Page::default(), _folder: folder };
        phone.page.fingers.window = WINDOW;
        phone.page.fingers.density = 1.0;
        phone.request(json!({"set_touch": true})).wait(500);
        phone
    }

    pub fn on(pack: &str, level: usize) -> Self {
        let mut phone = Self::playing(scene(&["W"]).game);
        let source = Source::BuiltIn(BuiltIn::named(pack).unwrap());
        phone.app.act(Action::Start { source, level, hero: None });
        phone.wait(500);
        phone
    }

    pub fn editing() -> Self {
        let mut phone = Self::playing(scene(&["W"]).game);
        phone.app.act(Action::Edit { subject: EditTarget::NewPack, level: 1 });
        phone.wait(500).back().press("Brick");
        phone
    }

    pub fn request(&mut self, request: Value) -> &mut Self {
        self.page.handle(&mut self.app, request.to_string().as_bytes());
        self
    }

    /// Lets this many milliseconds pass, with no ticks of the game.
    pub fn wait(&mut self, milliseconds: u64) -> &mut Self {
        crate::run::update(&mut self.app, 0, Duration::from_millis(milliseconds));
        self
    }

    fn frames(&mut self, count: u32) -> &mut Self {
        self.app.frames(count);
        self
    }

    fn finger(&mut self, finger: u32, phase: &str, at: (f32, f32)) -> &mut Self {
        let touch = json!({"finger": finger, "phase": phase, "at": at, "is_on_pad": false});
        self.request(json!({"touch": touch}))
    }

    fn tap(&mut self, at: (f32, f32)) -> &mut Self {
        self.finger(1, "down", at).finger(1, "up", at).wait(500)
    }

    #[track_caller]
    fn press_part(&mut self, label: &str, part: &str) -> &mut Self {
        let mut controls = self.app.page_view().controls.into_iter();
        let Some(control) = controls.find(|control| control.label.starts_with(label)) else {
            panic!("no `{label}` in {:?}", self.app.listed())
        };
        let id = control.id;
        self.request(json!({"press": [id, part]})).request(json!({"release": id})).wait(500)
    }

    #[track_caller]
    pub fn press(&mut self, label: &str) -> &mut Self {
        self.press_part(label, "main")
    }

    fn back(&mut self) -> &mut Self {
        self.request(json!("back")).wait(500)
    }

    pub fn yes(&mut self) -> &mut Self {
        self.request(json!({"answer": true})).wait(500)
    }

    /// Where the picture is in the window.
    fn view(&mut self) -> Rect {
        self.page.view_as_json(&mut self.app);
        self.page.fingers.view(WINDOW)
    }

    /// Where a place in the game is in the window.
    fn over(&mut self, place: Point) -> (f32, f32) {
        let view = self.view();
        ((view.x + place.x * view.width / 720) as f32, (view.y + place.y * view.width / 720) as f32)
    }

    /// The number of bricks on the editor's map.
    fn bricks(&self) -> usize {
        let picture = RecordingCanvas::of(|canvas| self.app.draw(canvas));
        picture.positions_of(Sprite::Brickwall).iter().filter(|at| at.y < 660).count()
    }

    fn towers(&self) -> usize {
        self.app.game().world().siege.as_ref().unwrap().towers.len()
    }

    fn has_text(&self, words: &str) -> bool {
        let view = self.app.page_view();
        view.words.iter().chain([&view.title]).any(|text| text.contains(words))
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
    let hero = |phone: &mut Phone| phone.app.game().world().wizard.clone();
    phone.finger(1, "down", (100.0, 100.0)).finger(1, "moved", (108.0, 100.0));
    assert_eq!(hero(phone.frames(10)).position, at(0, 0));
    assert_eq!(hero(phone.finger(1, "moved", (112.0, 101.0)).frames(200)).position, at(20, 0));
    assert_eq!(phone.view().width, 720);
    assert!(phone.view().x < -200);
    assert_eq!(hero(phone.finger(1, "moved", (113.0, 113.0)).frames(10)).facing, Direction::Down);
    phone.finger(2, "down", (300.0, 300.0)).frames(1);
    assert_eq!(phone.app.game().world().fireballs.len(), 1);
    let stopped = hero(phone.finger(1, "cancelled", (0.0, 0.0)).frames(10)).position;
    assert_eq!(hero(phone.frames(30)).position, stopped);
    assert_eq!(phone.request(json!("zoom")).view().width, 390);
}

/// The ball goes on to the right while the thumb drifts down, and turns when it moves left.
#[test]
fn only_sideways_movement_steers_the_ball() {
    let row = format!("W{}", " ".repeat(30));
    let mut phone = Phone::playing(scene_with(&[&row], json!({"hero": "ball"})).game);
    phone.finger(1, "down", (100.0, 100.0)).finger(1, "moved", (115.0, 100.0));
    for (place, sign) in [((116.0, 160.0), 1), ((112.0, 220.0), 1), ((100.0, 300.0), -1)] {
        let before = phone.finger(1, "moved", place).frames(10).app.wizard().x;
        assert_eq!((phone.frames(10).app.wizard().x - before).signum(), sign, "{place:?}");
    }
}

/// Every hero has a button for each power, and a tap closes a level's briefing.
#[test]
fn each_hero_can_be_played() {
    for (hero, buttons) in
        [("wizard", "Fire Dash"), ("knight", "Sword Dash"), ("ranger", "Shoot Dash"), ("ball", "")]
    {
        let level = json!({"hero": hero, "dash_cooldown": 1, "briefing": "Mind the step"});
        let mut phone = Phone::playing(scene_with(&["W"], level).game);
        assert!(phone.has_text("Mind the step"));
        assert!(!phone.tap((9.0, 200.0)).has_text("Mind the step"));
        let mut labels = phone.app.listed();
        labels.retain(|label| SpellId::all().all(|id| *label != titled(id.spell().name)));
        assert!(phone.app.page_view().can_steer, "{hero}");
        assert_eq!(labels.join(" "), buttons, "{hero}");
    }
}

/// A finger that was down when the game ended does nothing, and neither does a later tap on the
/// picture. Only the button starts the game again.
#[test]
fn the_last_screen_is_left_only_by_its_button() {
    let mut phone = Phone::playing(scene(&["WE"]).game);
    phone.finger(1, "down", (0.0, 0.0)).finger(1, "moved", (50.0, 0.0)).frames(220);
    assert!(phone.finger(1, "up", (50.0, 0.0)).frames(2).has_text("You win"));
    assert!(phone.tap((9.0, 200.0)).frames(2).has_text("You win"));
    assert!(!phone.press("Play again").frames(2).has_text("You win"));
}

/// A finger that came down on one screen presses nothing on the next, however long it waits.
#[test]
fn a_finger_from_another_screen_does_nothing() {
    let mut phone = Phone::playing(scene(&["W"]).game);
    let middle = phone.back().over(Point::new(360, 120));
    phone.finger(2, "down", middle).press("Options").finger(2, "up", middle);
    assert!(phone.app.context.store.options().sound);
    assert!(!phone.wait(500).tap(middle).app.context.store.options().sound);
}

/// A menu's rows are buttons, including those that are out of view, and arrows change a value.
#[test]
fn a_menu_works_from_the_large_buttons() {
    let mut phone = Phone::playing(scene(&["W"]).game);
    phone.back().press("Options").press("Sound").press_part("Assist: game speed", "less");
    let options = phone.app.context.store.options();
    assert_eq!((options.sound, options.speed.0), (false, 90));
    assert!(!phone.press("Back").press("Play").app.is_paused());
}

/// Tab reaches the side panel's first control, which must not spend gold in a duel's shop.
#[test]
fn the_side_panel_begins_with_a_harmless_control() {
    let mut phone = Phone::on("duel", 1);
    phone.press("Begin a new").press("Build").request(json!({"set_touch": false}));
    assert_eq!(phone.app.listed()[0], "Menu");
}

/// Nonsense is ignored, and so is a press of a button from a screen that has gone.
#[test]
fn bad_requests_are_ignored() {
    let mut phone = Phone::playing(scene(&["W"]).game);
    let old = phone.back().app.page_view().controls[0].id.clone();
    let before = phone.press("Options").app.listed();
    phone.page.handle(&mut phone.app, b"nonsense");
    phone.request(json!({"press": [old, "main"]})).request(json!({"answer": true}));
    assert_eq!(phone.app.listed(), before);
    assert!(phone.app.context.store.options().sound);
}

/// A stroke is painted when the finger lifts. A pinch zooms around the fingers and paints nothing,
/// however it begins and ends.
#[test]
fn a_pinch_never_paints() {
    let mut phone = Phone::editing();
    let [from, to] = [at(9, 9), at(12, 9)].map(|place| phone.over(place.middle()));
    assert_eq!(phone.finger(1, "down", from).finger(1, "moved", to).bricks(), 0);
    let trail = RecordingCanvas::of(|canvas| phone.page.fingers.draw(canvas));
    assert_eq!((trail.rectangles.len(), phone.finger(1, "up", to).bricks()), (2, 4));

    phone.finger(1, "down", (150.0, 200.0)).finger(1, "moved", (170.0, 200.0));
    phone.finger(2, "down", (220.0, 200.0)).finger(1, "moved", (145.0, 200.0));
    phone.finger(2, "moved", (245.0, 200.0)).finger(2, "up", (245.0, 200.0));
    phone.finger(1, "moved", (100.0, 150.0)).finger(1, "up", (100.0, 150.0));
    assert_eq!(phone.bricks(), 4);
    assert!((778..=780).contains(&phone.view().width));
    let zoomed = phone.over(at(15, 15).middle());
    assert_eq!(phone.wait(500).tap(zoomed).bricks(), 5);
    assert_eq!(phone.request(json!("zoom")).request(json!("zoom")).view().width, 720 * 44 / 24);
}

/// While the hero is steered, a second finger that slides away zooms the map and stops attacking.
#[test]
fn a_pinch_zooms_the_map_in_play() {
    let mut phone = Phone::playing(scene(&["W"]).game);
    phone.finger(1, "down", (150.0, 200.0)).finger(2, "down", (200.0, 200.0));
    phone.finger(2, "moved", (250.0, 200.0)).finger(2, "moved", (290.0, 200.0)).frames(60);
    let sprites = phone.app.picture().sprites;
    let hero = sprites.iter().find(|(picture, _)| picture.sprite == Sprite::WizardRight).unwrap();
    assert_eq!(hero.0.tile_size, 40);
    assert!(!phone.app.game().world().wizard.attack_timer.is_running());
}

/// The editor gets whatever a phone's keyboard leaves in the field.
#[test]
fn a_name_is_typed() {
    let mut phone = Phone::editing();
    phone.press("Page").press("Enemies").press("New enemy");
    phone.request(json!({"type": "ra"})).request(json!({"type": "Mouse"}));
    assert_eq!(phone.app.page_view().typed_text.as_deref(), Some("Mouse"));
    assert_eq!(phone.request(json!("enter")).app.page_view().typed_text, None);
}

/// In a siege a finger aims under a lens. The tower is built where it lifts, after a Yes.
#[test]
fn a_tower_is_built_and_sold_after_a_yes() {
    let mut phone = Phone::on("siege", 1);
    let place = phone.over(at(12, 10).middle());
    phone.press("Arrow").finger(1, "down", (9.0, 200.0)).finger(1, "moved", place);
    assert_eq!(phone.page.fingers.lens_place(), Some(place));
    assert_eq!(phone.finger(1, "up", place).towers(), 0);
    assert_eq!(phone.yes().towers(), 1);
    phone.tap(place).press("Sell").request(json!({"answer": false})).wait(500);
    assert_eq!(phone.yes().towers(), 1);
    assert_eq!(phone.press("Sell").yes().towers(), 0);
}

/// A duel's pages, its shop and its raid all work by touch.
#[test]
fn a_duel_is_played_by_touch() {
    let mut phone = Phone::on("duel", 1);
    phone.press("Begin a new").press("Build").press("Armour").yes().press("End turn").yes();
    assert!((0..400).any(|_| phone.frames(5).has_text("Round 1: raid")));
    assert!(phone.wait(500).press("Raid").app.page_view().can_steer);
    assert!(phone.press("Give up").yes().frames(200).has_text("You found 0 gold"));
}

/// The view follows the hero on a large map, but a small map is shown whole, with its messages.
#[test]
fn a_small_map_is_shown_whole() {
    let is_whole = |game| Phone::on(game, 1).view().width <= WINDOW.0 as i32;
    assert_eq!((is_whole("classic"), is_whole("lesson")), (false, true));
}
