//! Tests of the toolkit, on small screens of their own.

use super::*;
use crate::draw::recording::RecordingCanvas;
use crate::draw::{NoCanvas, SCREEN};
use crate::world::Direction::{Down, Left, Right, Up};
use std::time::Duration;

const AREA: Rect = Rect::new(20, 20, 200, 30);
const X: UiKey = UiKey::Character('x');

/// A screen whose controls send numbers.
struct Bench {
    lay_out: fn(&mut Ui),
    focus: Focus,
    device: Device,
}

impl Bench {
    fn new(lay_out: fn(&mut Ui)) -> Self {
        let mut bench = Self { lay_out, focus: Focus::default(), device: Device::default() };
        bench.layout();
        bench.wait(1000);
        bench
    }

    fn layout(&mut self) -> Layout {
        let mut canvas = NoCanvas;
        let mut ui = Ui::new(&mut canvas, &self.focus, &self.device);
        (self.lay_out)(&mut ui);
        let layout = ui.layout;
        self.focus.follow(&layout);
        layout
    }

    fn picture(&self) -> RecordingCanvas {
        RecordingCanvas::of(|canvas| {
            (self.lay_out)(&mut Ui::new(canvas, &self.focus, &self.device))
        })
    }

    fn wait(&mut self, milliseconds: u64) -> &mut Self {
        self.focus.pass_time(Duration::from_millis(milliseconds), &self.device);
        self
    }

    /// Returns the number that the event made a control send.
    fn input(&mut self, event: impl Into<UiEvent>) -> Option<i32> {
        let layout = self.layout();
        match self.focus.handle(event.into(), &layout, &self.device) {
            Reaction::Send(message) => message.get().copied(),
            _ => None,
        }
    }

    fn click(&mut self) -> Option<i32> {
        self.input(UiEvent::MouseDown(Mouse::Left, AREA.middle()))
    }

    /// Presses some keys and then Enter.
    fn choose_after(&mut self, keys: &[UiKey]) -> Option<i32> {
        for &key in keys {
            self.input(key);
        }
        self.input(UiKey::Enter)
    }
}

/// One statement draws a control, and makes it answer to a click, to its key and to Enter.
#[test]
fn a_control_is_declared_once() {
    let mut bench = Bench::new(|ui| ui.button(AREA, "Sell").key(X).hint("Get 70% back.").sends(7));
    assert!(bench.picture().has_text("Sell"));
    assert_eq!(bench.click(), Some(7));
    assert_eq!(bench.input(X), Some(7));
    assert_eq!(bench.input(UiKey::Enter), Some(7));
    assert_eq!(bench.input(UiEvent::KeyRepeat(X)), None);
    assert_eq!(bench.input(UiEvent::MouseDown(Mouse::Left, SCREEN.middle())), None);
}

/// A button, a switch, a field and a drop-down are each drawn differently, and so are on and off.
#[test]
fn each_kind_of_control_has_its_own_look() {
    let kinds: [fn(&mut Ui); 5] = [
        |ui| ui.item(AREA, "A").add(),
        |ui| ui.switch(AREA, "A", true).add(),
        |ui| ui.switch(AREA, "A", false).add(),
        |ui| ui.field(AREA, "A", "A").add(),
        |ui| ui.drop_down(AREA, "A", "A").add(),
    ];
    let looks = kinds.map(|kind| Bench::new(kind).picture().rectangles);
    for (index, look) in looks.iter().enumerate() {
        assert!(!looks[..index].contains(look), "kind {index}");
    }
}

/// A disabled control sends nothing and says why, and a covered one cannot be reached at all.
#[test]
fn disabled_and_covered_controls_send_nothing() {
    let mut disabled =
        Bench::new(|ui| ui.button(AREA, "Buy").disabled_if(true, "No coins.").sends(1));
    assert_eq!(disabled.click(), None);
    assert_eq!(disabled.focus.refusal(), Some("No coins."));
    assert_eq!(disabled.wait(5000).focus.refusal(), None);

    let mut covered = Bench::new(|ui| {
        ui.button(AREA, "Buy").key(X).sends(1);
        ui.cover("A popup");
    });
    assert_eq!([covered.click(), covered.input(X), covered.input(UiKey::Enter)], [None; 3]);
}

/// A control that asks first needs a second press. A double click, a late press, or a press after
/// another key does not count as one.
#[test]
fn a_question_needs_a_separate_second_press() {
    let new = || Bench::new(|ui| ui.button(AREA, "Sell").key(X).asks_if(true, "Sell it?").sends(1));
    let mut bench = new();
    assert_eq!([bench.click(), bench.wait(150).click()], [None; 2]);
    assert!(bench.picture().has_text("Sure?"));
    assert_eq!(bench.wait(500).click(), Some(1));
    assert_eq!([bench.input(X), bench.input(X)], [None, Some(1)]);
    assert_eq!([bench.input(X), bench.wait(5000).input(X)], [None; 2]);
    let mut bench = new();
    assert_eq!([bench.input(X), bench.input(UiKey::Shift), bench.input(X)], [None; 3]);
}

/// A double click on a costly control counts once. A finger cannot press it without saying yes.
#[test]
fn a_costly_control_is_guarded() {
    let mut bench = Bench::new(|ui| ui.button(AREA, "Upgrade").value("40").costly().sends(1));
    assert_eq!(
        [bench.click(), bench.wait(150).click(), bench.wait(500).click()],
        [Some(1), None, Some(1)]
    );
    bench.device.is_touch = true;
    assert_eq!([bench.wait(500).click(), bench.wait(500).click()], [None; 2]);
    assert_eq!(bench.focus.question(), Some("Upgrade: 40?"));
    assert_eq!(bench.focus.confirm().unwrap().get(), Some(&1));
}

fn long_menu(ui: &mut Ui) {
    ui.rows(MENU_ROWS, |rows| {
        for number in 0..40 {
            rows.row(&number.to_string()).steps(-1, -2).sends(number);
        }
    });
}

/// The arrow keys reach every row of a menu that scrolls, and wrap around at both ends.
#[test]
fn the_keys_reach_every_row() {
    let mut bench = Bench::new(long_menu);
    for number in (1..40).chain([0]) {
        assert_eq!(bench.choose_after(&[UiKey::Arrow(Down)]), Some(number));
    }
    for number in (0..40).rev() {
        assert_eq!(bench.choose_after(&[UiKey::Arrow(Up)]), Some(number));
    }
    assert_eq!(bench.choose_after(&[UiKey::End]), Some(39));
    assert_eq!(bench.choose_after(&[UiKey::Home]), Some(0));
    assert_eq!(bench.choose_after(&[UiKey::PageDown; 5]), Some(39));
    assert_eq!(
        [bench.input(UiKey::Arrow(Left)), bench.input(UiKey::Arrow(Right))],
        [Some(-1), Some(-2)]
    );
}

/// A grid opens on its chosen item, and the keys reach every item, also on a short last row.
#[test]
fn a_grid_shows_its_chosen_item() {
    let mut bench = Bench::new(|ui| {
        let items = Items { name: "grid", count: 50, size: Point::new(100, 50), chosen: 30 };
        for (index, area) in ui.list(Rect::new(0, 0, 420, 200), items) {
            ui.button(area, "item").default_if(index == 30).sends(index as i32);
        }
    });
    assert_eq!(bench.choose_after(&[]), Some(30));
    assert_eq!(bench.choose_after(&[UiKey::Arrow(Down); 5]), Some(49));
    assert_eq!(bench.choose_after(&[UiKey::Home, UiKey::Arrow(Right)]), Some(1));
}
