//! What must be true of every screen on a phone. A seeded walk taps its way through each game, and
//! checks every screen that it reaches.
//!
//! No tap may spend without a Yes, or leave a screen that has just appeared. No list of buttons
//! may change, no text may name a key, and every level must have a goal and meters.

use super::touch_tests::{Phone, WINDOW};
use crate::app::page_view::PageView;
use crate::draw::recording::RecordingCanvas;
use crate::game::testing::{scene, scene_with, siege_with, waves_of};
use crate::pack::built_in::BUILT_IN;
use crate::pack::source::Source;
use crate::screen::{Action, Context, Screen};
use crate::store::Change;
use crate::ui::{TouchMode, Ui, UiKey};
use crate::world::{Direction, Random};
use serde_json::{Value, json};
use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

#[rustfmt::skip]
const KEYBOARD_WORDS: [&str; 14] = [
    "Esc", "Enter", "Space", "Ctrl", "Shift", "Tab", "Backspace", ". Key:", "Press any key", "keyboard",
    "arrow keys", "click", "Click", "←↑↓→",
];
/// These go back in time or give coins back, so they need no Yes.
const GOES_BACK: [&str; 5] = ["Undo", "Rewind", "Research", "Again", "Replay this wave"];

struct Walk {
    phone: Phone,
    random: Random,
    /// How many times each control has been pressed, by its screen's title and its label.
    presses: BTreeMap<(String, String), u32>,
    latest_tap: String,
    titles: BTreeSet<String>,
    checked_texts: BTreeSet<String>,
    faults: BTreeSet<String>,
}

impl Walk {
    /// Takes `steps` steps from a new phone, and does that `rounds` times.
    fn from(start: impl Fn() -> Phone, rounds: u32, steps: u32) -> Self {
        let (presses, latest_tap, titles, checked_texts, faults) = Default::default();
        let mut walk = Self {
            phone: start(),
            random: Random::new(1),
            presses,
            latest_tap,
            titles,
            checked_texts,
            faults,
        };
        for _ in 0..rounds {
            walk.take_steps(steps);
            // The title screen would read every built-in game again.
            let campaigns = std::mem::take(&mut walk.phone.app.context.campaigns);
            walk.phone = start();
            walk.phone.app.context.campaigns = campaigns;
        }
        walk
    }

    fn below(&mut self, count: usize) -> usize {
        self.random.between(0..=count as u32 - 1) as usize
    }

    fn check(&mut self, is_true: bool, view: &PageView, fault: &str) {
        if !is_true {
            self.faults.insert(format!("{fault}, on `{}`", view.title));
        }
    }

    /// Names the game that is being played, and gives the numbers that only a Yes may change.
    fn possessions(&self) -> (String, Vec<u32>) {
        let app = &self.phone.app;
        if app.context.paused_game.as_ref().is_some_and(|it| it.game.pack().is_for_duels()) {
            let duel = app.duel();
            let gold = duel.sides.iter().map(|side| side.gold);
            return (duel.start.seed.to_string(), gold.chain([duel.round]).collect());
        }
        let game = app.game();
        let numbers = game.world().siege.as_ref().map(|siege| {
            let ranks = siege.towers.iter().map(|tower| tower.rank as u32);
            ranks.chain([siege.coins, siege.waves.begun]).collect()
        });
        (format!("{} {}", game.seed(), game.level()), numbers.unwrap_or_default())
    }

    /// Chooses what to tap. Returns its name, and the requests that the page would send.
    fn choose_tap(&mut self, view: &PageView) -> (String, [Value; 2]) {
        let choice = self.below(if view.shows_map { 8 } else { 24 });
        if choice == 0 && self.below(3) == 0 {
            return ("Back".into(), [json!("back"), Value::Null]);
        }
        if choice < 3 || view.controls.is_empty() {
            let at = [WINDOW.0, WINDOW.1].map(|side| self.below(side as usize));
            let is_on_pad = choice == 0;
            let touch =
                |phase| json!({"finger": 1, "phase": phase, "at": at, "is_on_pad": is_on_pad});
            return ("the board".into(), ["down", "up"].map(|it| json!({"touch": touch(it)})));
        }
        // The least pressed control leads to new screens soonest.
        let mut controls: Vec<_> = view.controls.iter().collect();
        controls.rotate_left(self.below(view.controls.len()));
        let presses = |label: &str| self.presses.get(&(view.title.clone(), label.to_owned()));
        let least = controls.into_iter().min_by_key(|it| (it.heading, presses(&it.label)));
        let control = least.unwrap();
        let part = ["main", "less", "more"][self.below(3)];
        let id = &control.id;
        (control.label.clone(), [json!({"press": [id, part]}), json!({"release": id})])
    }

    fn send(&mut self, requests: &[Value]) {
        for request in requests {
            self.phone.request(request.clone());
        }
    }

    /// Checks what is showing now, and compares it with what was showing before.
    fn look(&mut self, before: &PageView) -> PageView {
        let view = self.phone.app.page_view();
        self.titles.insert(view.title.clone());
        let is_editor = view.needs_every_key;
        if view.screen == before.screen {
            // A form shows what is being edited, so rows below a press can change, and a row can
            // remove itself.
            let pressed = before.controls.iter().position(|it| it.label == self.latest_tap);
            let pressed = pressed.filter(|_| !self.latest_tap.starts_with("Remove"));
            let is_form = is_editor && !view.shows_map;
            let count = if is_form { pressed.unwrap_or(0) + 1 } else { usize::MAX };
            let fault = format!("the buttons moved after {}", self.latest_tap);
            self.check(shape(&view, count) == shape(before, count), &view, &fault);
        }
        if (view.shows_map || view.is_running) && !is_editor {
            self.check(!view.goal.is_empty(), &view, "there is no goal");
            self.check(view.meters.len() > 1, &view, "there are no meters");
        }
        view
    }

    fn check_texts(&mut self, view: &PageView) {
        let picture = RecordingCanvas::of(|canvas| self.phone.app.draw(canvas));
        let mut texts = Vec::new();
        // The editor's Screens page previews a game as a player with a keyboard sees it.
        if !picture.has_text("Title page") {
            texts.extend(picture.texts.into_iter().map(|(text, ..)| text));
        }
        texts.extend(view.words.iter().chain(&view.question).cloned());
        texts.extend([view.status.clone(), view.goal.clone()]);
        texts.extend(view.controls.iter().flat_map(|it| [it.label.clone(), it.hint.clone()]));
        // A tablet can have a keyboard, so the menu that changes keys is there too.
        for text in texts.into_iter().filter(|_| view.title != "Keys") {
            if self.checked_texts.insert(text.clone()) && mentions_keys(&text) {
                self.check(false, view, &format!("`{text}` is not about touch"));
            }
        }
    }

    /// A screen that has just appeared, such as a result, ignores a tap anywhere.
    fn tap_too_soon(&mut self, view: &PageView) {
        let (name, requests) = self.choose_tap(view);
        self.phone.wait(150);
        self.send(&requests);
        let is_same = self.phone.app.page_view().screen == view.screen;
        self.check(is_same, view, &format!("a stray tap on {name} left a new screen"));
    }

    /// A single or a double tap, with no Yes.
    fn tap(&mut self, before: &PageView) -> PageView {
        let (game, numbers) = self.possessions();
        let (name, requests) = self.choose_tap(before);
        *self.presses.entry((before.title.clone(), name.clone())).or_default() += 1;
        self.latest_tap.clone_from(&name);
        self.send(&requests);
        let view = self.look(before);
        if view.screen != before.screen {
            self.tap_too_soon(&view);
        } else if self.below(2) == 0 {
            self.phone.wait(150);
            self.send(&requests);
        }
        let (game_now, numbers_now) = self.possessions();
        let is_same = game != game_now || numbers == numbers_now;
        // A tap on the board may have hit the picture of such a button.
        let could_be = |label: &str| {
            name == label
                || name == "the board" && before.controls.iter().any(|it| it.label == label)
        };
        let may_go_back = GOES_BACK.iter().any(|label| could_be(label) || before.title == *label);
        let has_gained = numbers_now > numbers || !before.shows_map;
        let fault = format!("a tap on {name} spent something");
        self.check(is_same || may_go_back && has_gained, before, &fault);
        self.look(&view)
    }

    /// Lets the game run until another screen appears, or for 2 seconds.
    fn play(&mut self, before: &PageView) -> PageView {
        let app = &mut self.phone.app;
        for _ in 0..8 {
            app.advance(Duration::from_millis(250));
            if app.is_at_rest() || app.screen_name(&app.layout()) != before.screen {
                break;
            }
        }
        let view = self.look(before);
        if view.screen != before.screen {
            self.tap_too_soon(&view);
        }
        view
    }

    fn take_steps(&mut self, count: u32) {
        let mut view = self.phone.app.page_view();
        for _ in 0..count {
            view = self.play(&view);
            self.phone.wait(500);
            view = self.look(&view);
            self.check_texts(&view);
            view = self.tap(&view);
            self.check_texts(&view);
            if view.question.is_some() && self.below(3) > 0 {
                self.phone.wait(500).request(json!({"answer": true}));
                view = self.look(&view);
            }
        }
    }

    #[track_caller]
    fn expect(self, titles: &[&str]) {
        assert!(self.faults.is_empty(), "{:#?}", self.faults);
        for title in titles {
            let is_reached = self.titles.iter().any(|reached| reached.contains(title));
            assert!(is_reached, "no `{title}` in {:?}", self.titles);
        }
    }
}

/// Everything that decides where the page puts its first `count` buttons.
fn shape(view: &PageView, count: usize) -> impl PartialEq + use<> {
    let controls =
        view.controls.iter().take(count).map(|control| (control.kind, control.has_steps));
    (controls.collect::<Vec<_>>(), view.shows_map, view.can_steer, view.typed_text.is_some())
}

fn mentions_keys(text: &str) -> bool {
    // These name the floor's symbol in a map file, and an event of the trigger language.
    let text = text.replace("Floor (Space)", "").replace("on click", "").replace("click`", "");
    let words = || text.split(|c: char| !c.is_alphanumeric());
    let is_key = |word: &str| {
        word.len() == 1 || word.strip_prefix('F').is_some_and(|rest| rest.parse::<u8>().is_ok())
    };
    let is_pressed =
        |(verb, key): (&str, &str)| verb.eq_ignore_ascii_case("press") && key != "a" && is_key(key);
    let is_there = |sought: &&str| match sought.chars().all(char::is_alphabetic) {
        true => words().any(|word| word == *sought),
        false => text.contains(*sought),
    };
    KEYBOARD_WORDS.iter().any(is_there)
        || words().zip(words().skip(1)).any(is_pressed)
        || words().any(|word| word.len() > 1 && is_key(word))
}

fn paused_on(pack: &str) -> Phone {
    let mut phone = Phone::on(pack, 1);
    phone.app.act(Action::Pause);
    phone
}

#[test]
fn the_menus_suit_a_phone() {
    Walk::from(|| paused_on("tower"), 60, 8).expect(&[
        "Menu",
        "Options",
        "Keys",
        "How to play",
        "Share",
        "Saved games",
        "Backup and space",
        "More games",
        "Editor",
        "Choose your hero",
    ]);
}

#[test]
fn the_menus_of_a_siege_suit_a_phone() {
    Walk::from(|| paused_on("siege"), 16, 2).expect(&["Research", "How to play"]);
}

#[test]
fn every_built_in_game_suits_a_phone() {
    for built_in in BUILT_IN {
        let pack = Source::BuiltIn(built_in).load().unwrap();
        for level in [1, pack.level_count()].into_iter().filter(|_| !pack.is_for_duels()) {
            let name = pack.level(level).unwrap().name.clone().unwrap_or(format!("Level {level}"));
            Walk::from(|| Phone::on(built_in.name, level), 2, 30).expect(&[&name, "Menu"]);
        }
    }
}

#[test]
fn a_duel_suits_a_phone() {
    let titles = ["Round 1: build", "Round 1: raid", "dungeon", "Round 2"];
    Walk::from(|| Phone::on("duel", 1), 3, 150).expect(&titles);
}

/// Each walk begins with a level that is about to end, so its first taps come with the result.
#[test]
fn results_suit_a_phone() {
    let one_wave = json!({"keep": 1, "waves": waves_of(&["walker"])});
    for (game, title) in [
        (scene(&["WE"]).game, "You win"),
        (scene_with(&["WE"], json!({"hero": "knight"})).game, "Level won"),
        (siege_with(&["S..K", "W"], one_wave).run("wave").game.clone(), "destroyed"),
    ] {
        let start = || {
            let mut phone = Phone::playing(game.clone());
            phone.app.handle(UiKey::Arrow(Direction::Right).into());
            phone
        };
        Walk::from(start, 12, 6).expect(&[title]);
    }
}

#[test]
fn the_editor_suits_a_phone() {
    for page in [
        "Map",
        "Palette",
        "Levels",
        "Enemies and objects",
        "Hero",
        "Goals and triggers",
        "Screens",
        "Pictures",
        "Game",
    ] {
        let start = || {
            let mut phone = Phone::editing();
            phone.press("Page").press(page);
            phone
        };
        Walk::from(start, 6, 8).expect(&[page]);
    }
}

/// A level with no goal and no meters, whose list of buttons changes when its switch is pressed.
struct BadScreen;

impl Screen for BadScreen {
    fn lay_out(&self, ui: &mut Ui, context: &Context) {
        let is_on = context.store.options().sound;
        ui.layout.touch = TouchMode::Aim;
        ui.off_screen("Sound").sends(Action::Change(Change::Sound(!is_on)));
        if is_on {
            ui.off_screen("Help").hint("Press R to restart.").add();
        }
    }
}

/// The walk finds each kind of fault. Without the guards for fingers, one tap can spend or leave.
#[test]
fn every_check_can_fail() {
    let mut faults = BTreeSet::new();
    for action in [Action::show(|_| BadScreen), Action::Resume, Action::Pause] {
        let start = || {
            let mut phone = Phone::on("siege", 1);
            phone.request(json!({"set_touch": false})).app.act(action.clone());
            phone
        };
        faults.extend(Walk::from(start, 2, 15).faults);
    }
    for kind in ["moved", "no goal", "no meters", "Press R", "spent", "left a new screen"] {
        assert!(faults.iter().any(|fault| fault.contains(kind)), "no `{kind}` in {faults:#?}");
    }
}
