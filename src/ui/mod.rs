//! The immediate-mode toolkit that every screen uses.
//!
//! A screen describes itself in one function, and declares each control in one statement:
//!
//! ```text
//! ui.button(area, "Sell").key(X).hint("Get 70% back.").sends(Order::Sell(place));
//! ```
//!
//! That statement draws the button and adds it to a [`Layout`]. The mouse, the keyboard, the web
//! page's side panel and a phone's large buttons all work from that list, so they cannot disagree
//! with the picture. To handle an event, the screen is laid out again without being drawn.

mod control;
mod events;
mod focus;
mod key_choices;
mod list;
mod looks;
mod menu;
#[cfg(test)]
mod tests;
mod text;
mod typing;

pub(crate) use control::{Caution, Control, Kind, Listing, Message, NewControl};
pub(crate) use events::{Mouse, UiEvent, UiKey};
pub(crate) use focus::{DOUBLE_TAP, Focus, Reaction};
pub(crate) use key_choices::{Binding, KeyChoices, SECOND_ESCAPE};
pub(crate) use list::{ButtonRow, Items, ROW_BUTTON_HEIGHT};
pub(crate) use looks::tip;
pub(crate) use menu::{MENU_PANEL, MENU_ROWS, Rows};
pub(crate) use typing::TextInput;

use crate::draw::{Canvas, Rect};
use crate::world::Point;
use list::ListView;

/// Everything that a screen declared while it was laid out.
#[derive(Default)]
pub(crate) struct Layout {
    /// Names what is showing. When it changes, the focus starts again.
    pub title: String,
    /// The lowest comes first.
    pub controls: Vec<Control>,
    /// The screen's text, which a phone shows again at a readable size.
    pub words: Vec<String>,
    /// One line of advice that may change at any moment.
    pub status: String,
    /// What the player must do to win the level that is showing.
    pub goal: String,
    /// Meters such as lives and coins, each with its name.
    pub meters: Vec<(&'static str, String)>,
    /// The main keys, each with what it does.
    pub key_help: Vec<(String, String)>,
    /// The text in the box that the player is typing in, if there is one.
    pub typed_text: Option<String>,
    pub keyboard: KeyboardMode,
    pub touch: TouchMode,
    /// Whether two fingers zoom and move the map alone, instead of the whole picture.
    pub has_fit_map: bool,
    /// Set when a finger can steer a hero.
    pub steering: Option<Steering>,
    /// Whether the screen needs Tab, the function keys and the Ctrl shortcuts, which a browser
    /// would otherwise keep.
    pub needs_every_key: bool,
    /// Whether Ctrl+V has a use on this screen, and so must not open a copied code.
    pub uses_paste: bool,
    /// Whether the text box lies over a form's field, so that the rest of the form can be clicked.
    pub is_typing_in_place: bool,
    /// Whether two people use the screen at once, so that a key may not be meant for a question.
    pub has_two_players: bool,
    /// Where the player is typing, which is where a refusal is shown.
    text_box: Option<Rect>,
    lists: Vec<ListView>,
}

/// What the keyboard does besides pressing the controls that have a key.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum KeyboardMode {
    /// The arrow keys move the focus, and Enter presses. One control always has the focus.
    #[default]
    Menu,
    /// Like a menu, but silent, and nothing has the focus at first.
    Form,
    /// The screen handles the other keys itself.
    Direct,
    /// Like `Direct`, and the player's own choice of keys applies.
    Play,
}

/// What one finger does on the picture.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum TouchMode {
    /// A drag moves the view or a list, and a tap clicks.
    #[default]
    Browse,
    /// A drag steers, and a tap or a second finger is the attack key.
    Steer,
    /// The finger points while it is down, and clicks where it is lifted.
    Aim,
    /// The whole stroke is made when the finger is lifted.
    Draw,
}

#[derive(Clone, Copy, Debug)]
#[cfg_attr(
    not(any(test, target_arch = "wasm32")),
    allow(dead_code, reason = "only a page has touch")
)]
pub(crate) struct Steering {
    /// The middle of the hero, which the view follows.
    pub hero: Point,
    /// Whether the hero can only be steered left and right.
    pub is_sideways: bool,
    /// Whether the map is small, and so is already drawn with large tiles.
    pub is_enlarged: bool,
}

/// What the player is using, which decides how hints name a control.
#[derive(Default)]
pub(crate) struct Device {
    pub keys: KeyChoices,
    /// Whether the game runs in a web page, which cannot quit and has little storage.
    pub is_web_page: bool,
    /// Whether the page is showing its controls for fingers.
    pub is_touch: bool,
}

pub(crate) struct Ui<'a> {
    pub canvas: &'a mut dyn Canvas,
    pub device: &'a Device,
    pub layout: Layout,
    /// Set while laying out a part of the screen that a popup covers, so that it does not light up.
    pub is_covered: bool,
    /// Set for a screen that shows through from under another one.
    pub is_under_screen: bool,
    /// Set for the web page, which also lists the items that are scrolled out of view.
    pub lists_everything: bool,
    is_next_default: bool,
    focus: &'a Focus,
}

impl<'a> Ui<'a> {
    pub fn new(canvas: &'a mut dyn Canvas, focus: &'a Focus, device: &'a Device) -> Self {
        let layout = Layout::default();
        Self {
            canvas,
            device,
            layout,
            is_covered: false,
            is_under_screen: false,
            lists_everything: false,
            is_next_default: false,
            focus,
        }
    }

    /// Begins a popup. Everything that was declared before it stays visible but cannot be used.
    pub fn cover(&mut self, title: &str) {
        let mut lists = std::mem::take(&mut self.layout.lists);
        for list in &mut lists {
            list.is_covered = true;
        }
        self.layout = Layout { title: title.into(), lists, ..Layout::default() };
        self.is_covered = self.is_under_screen;
    }

    /// The next control that is declared on the picture has the focus when the screen opens.
    pub fn focus_next_control(&mut self) {
        self.is_next_default = true;
    }

    pub fn pointer(&self) -> Option<Point> {
        self.focus.pointer.filter(|_| !self.is_covered)
    }

    /// Where the focus is on a screen that has one, and otherwise where the pointer is.
    pub fn highlight_point(&self) -> Option<Point> {
        self.focus.highlight_point(&self.layout).filter(|_| !self.is_covered)
    }

    pub fn is_highlighted(&self, area: Rect) -> bool {
        self.highlight_point().is_some_and(|point| area.contains(point))
    }

    /// The control that has the focus or the pointer, among those declared so far.
    pub fn highlighted(&self) -> Option<&Control> {
        self.layout.control_at(self.highlight_point()?)
    }

    /// What to say about the controls declared so far: a question that is waiting for a second
    /// press, or else the hint of the highlighted control.
    pub fn hint(&self) -> Option<String> {
        let hint = self.focus.question().or(self.highlighted().map(|control| &*control.hint))?;
        (!hint.is_empty()).then(|| hint.to_owned())
    }

    /// The question that is waiting for the player to confirm a press.
    pub fn question(&self) -> Option<&str> {
        self.focus.question()
    }

    /// Why the latest press did nothing, while that is on the screen.
    pub fn refusal(&self) -> Option<&str> {
        self.focus.refusal()
    }

    /// The name of the key that this player presses for a usual key.
    pub fn key_name(&self, usual: UiKey) -> String {
        self.device.keys.own(usual).label()
    }

    /// Chooses the wording that suits what the player is using.
    pub fn by_device<T>(&self, with_keys: T, with_touch: T) -> T {
        if self.device.is_touch { with_touch } else { with_keys }
    }
}

impl Layout {
    /// The topmost control at a point.
    pub fn control_at(&self, point: Point) -> Option<&Control> {
        self.controls.iter().rfind(|control| control.area.is_some_and(|area| area.contains(point)))
    }

    pub fn has_focus(&self) -> bool {
        matches!(self.keyboard, KeyboardMode::Menu | KeyboardMode::Form)
    }
}
