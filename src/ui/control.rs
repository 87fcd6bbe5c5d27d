//! A control, and the chain of calls that declares one.

use super::looks::{self, Look, Shape};
use super::{Binding, KeyboardMode, Ui, UiEvent, UiKey};
use crate::draw::{Picture, Rect, Style};
use crate::world::Cell;
use std::any::Any;
use std::rc::Rc;

/// What a control sends when it is pressed. Each screen has its own type of message.
#[derive(Clone)]
pub(crate) struct Message(Rc<dyn Any>);

impl Message {
    pub fn new(value: impl Any) -> Self {
        Self::from_shared(Rc::new(value))
    }

    fn from_shared(value: Rc<dyn Any>) -> Self {
        // A message is never wrapped in another.
        value.downcast_ref::<Self>().cloned().unwrap_or(Self(value))
    }

    /// Returns None if the message is of another type.
    pub fn get<T: Any>(&self) -> Option<&T> {
        self.0.downcast_ref()
    }
}

/// Tells whether two presses were on the same control.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Identity {
    index: usize,
    target: Option<Cell>,
}

#[derive(Clone, Default)]
pub(crate) struct Control {
    pub identity: Identity,
    /// None for a control that is not on the picture. It still has its keys, and the page lists it.
    pub area: Option<Rect>,
    pub kind: Kind,
    pub label: String,
    pub value: String,
    pub hint: String,
    pub keys: Vec<UiEvent>,
    /// None for a place that only has a hint, or only stops clicks.
    pub message: Option<Message>,
    /// The messages that lower and raise the value, if the control has one to adjust.
    pub steps: Option<[Message; 2]>,
    pub is_on: bool,
    /// Why the control cannot be used now.
    pub refusal: Option<String>,
    pub caution: Caution,
    pub listing: Listing,
    /// Whether it has the focus when its screen opens.
    pub is_default: bool,
    /// Whether holding its key presses it again and again.
    pub repeats: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Kind {
    #[default]
    Button,
    /// A wide button that has a line to itself.
    Row,
    Switch,
    /// It shows a value, and opens a box to type another.
    Field,
    /// It shows a value, and opens a list of the others.
    DropDown,
    /// A phone's button that holds a key down for as long as it is touched.
    Held(UiKey),
}

/// How much protection a control has against being pressed by accident.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) enum Caution {
    #[default]
    None,
    /// On a touch screen the player must confirm it. A double click counts once.
    Costly,
    /// The player is always asked this question first.
    Asks(String),
}

/// Where the web page lists a control.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Listing {
    #[default]
    Everywhere,
    /// Only in the side panel, under this heading.
    SidePanel(&'static str),
    /// For a control that only helps to reach others, such as a scroll bar. The focus skips it too.
    Nowhere,
}

/// A control that is being declared. It appears when `sends` or `add` is called.
#[must_use = "a control appears only after `sends` or `add`"]
pub(crate) struct NewControl<'u, 'a> {
    ui: &'u mut Ui<'a>,
    control: Control,
    look: Look,
}

impl<'a> Ui<'a> {
    pub(super) fn control(
        &mut self,
        area: Option<Rect>,
        label: &str,
        kind: Kind,
        shape: Shape,
    ) -> NewControl<'_, 'a> {
        let control = Control { area, kind, label: label.into(), ..Control::default() };
        NewControl { ui: self, control, look: Look::of(shape) }
    }

    /// A button with its label in the middle.
    pub fn button(&mut self, area: impl Into<Option<Rect>>, label: &str) -> NewControl<'_, 'a> {
        self.control(area.into(), label, Kind::Button, Shape::Centred)
    }

    /// A button with its picture and its label on the left, and its value on the right.
    pub fn item(&mut self, area: impl Into<Option<Rect>>, label: &str) -> NewControl<'_, 'a> {
        self.control(area.into(), label, Kind::Button, Shape::Item)
    }

    /// A button that shows only a picture.
    pub fn icon(&mut self, area: Rect, picture: Picture, label: &str) -> NewControl<'_, 'a> {
        self.control(Some(area), label, Kind::Button, Shape::Blank).picture(picture)
    }

    /// A button with nothing on it. The caller draws its face afterwards.
    pub fn card(&mut self, area: Rect, label: &str) -> NewControl<'_, 'a> {
        self.control(Some(area), label, Kind::Button, Shape::Blank)
    }

    pub fn switch(&mut self, area: Rect, label: &str, is_on: bool) -> NewControl<'_, 'a> {
        self.item(area, label).switch(is_on)
    }

    /// Only its value is drawn. The label is for the web page.
    pub fn field(&mut self, area: Rect, label: &str, value: &str) -> NewControl<'_, 'a> {
        self.control(Some(area), label, Kind::Field, Shape::Box).value(value)
    }

    /// Only its value is drawn. The label is for the web page.
    pub fn drop_down(&mut self, area: Rect, label: &str, value: &str) -> NewControl<'_, 'a> {
        self.control(Some(area), label, Kind::DropDown, Shape::Box).value(value)
    }

    /// A place that draws nothing. The web page lists it only if it has a label.
    pub fn region(&mut self, area: Rect, label: &str) -> NewControl<'_, 'a> {
        self.control(Some(area), label, Kind::Button, Shape::Invisible)
    }

    /// A control for the web page and for its keys, which has no place on the picture.
    pub fn off_screen(&mut self, label: &str) -> NewControl<'_, 'a> {
        self.control(None, label, Kind::Button, Shape::Invisible)
    }

    /// A key that has no button anywhere.
    pub fn shortcut(&mut self) -> NewControl<'_, 'a> {
        self.off_screen("").unlisted()
    }

    pub fn held_button(&mut self, label: &str, key: UiKey) {
        self.control(None, label, Kind::Held(key), Shape::Invisible).add();
    }
}

impl NewControl<'_, '_> {
    /// Adds a key, which is a `UiKey` or a `UiEvent::Shortcut`.
    pub fn key(mut self, key: impl Into<UiEvent>) -> Self {
        self.control.keys.push(key.into());
        self
    }

    /// Adds keys that the player can change.
    pub fn binding(mut self, binding: Binding) -> Self {
        self.control.keys.extend(binding.keys.iter().copied().map(UiEvent::KeyDown));
        self
    }

    /// Draws the name of the first key before the label.
    pub fn shows_key(mut self) -> Self {
        if let Some(&UiEvent::KeyDown(key)) = self.control.keys.first() {
            let is_in_play = self.ui.layout.keyboard == KeyboardMode::Play;
            let name = if is_in_play { self.ui.key_name(key) } else { key.label() };
            self.look.key = self.ui.by_device(name, String::new());
        }
        self
    }

    /// Draws this short text, such as an arrow, instead of the label. The web page shows the label.
    pub fn caption(mut self, caption: &str) -> Self {
        self.look.caption = Some(caption.into());
        self
    }

    pub fn repeats(mut self) -> Self {
        self.control.repeats = true;
        self
    }

    pub fn hint(mut self, hint: impl Into<String>) -> Self {
        self.control.hint = hint.into();
        self
    }

    pub fn value(mut self, value: impl Into<String>) -> Self {
        self.control.value = value.into();
        self
    }

    pub fn value_style(mut self, style: Style) -> Self {
        self.look.value_style = style;
        self
    }

    /// Two lines of small text in place of the value.
    pub fn details(mut self, lines: [String; 2]) -> Self {
        self.control.value = lines.join(", ");
        self.look.details = Some(lines);
        self
    }

    pub fn stars(mut self, lit: u32, all: u32) -> Self {
        self.look.stars = (lit, all);
        self
    }

    pub fn picture(mut self, picture: impl Into<Option<Picture>>) -> Self {
        self.look.picture = picture.into();
        self
    }

    /// Doubles the size of the label and the value.
    pub fn large(mut self) -> Self {
        self.look.scale = 2;
        self.look.value_style.scale = 2;
        self
    }

    /// Gives it a line to itself on the web page.
    pub fn wide(mut self) -> Self {
        self.control.kind = Kind::Row;
        self
    }

    /// Marks it as the chosen one of several.
    pub fn on(mut self, is_on: bool) -> Self {
        self.control.is_on = is_on;
        self
    }

    pub fn switch(mut self, is_on: bool) -> Self {
        self.control.kind = Kind::Switch;
        self.on(is_on)
    }

    /// Gives it arrows that send these messages. The left and right keys do the same.
    pub fn steps<T: Any>(mut self, less: T, more: T) -> Self {
        self.control.steps = Some([Message::new(less), Message::new(more)]);
        self
    }

    pub fn default_if(mut self, is_default: bool) -> Self {
        self.control.is_default = is_default;
        self
    }

    /// A press then only shows the reason.
    pub fn disabled_if(mut self, is_disabled: bool, reason: &str) -> Self {
        if is_disabled && self.control.refusal.is_none() {
            self.control.refusal = Some(reason.into());
        }
        self
    }

    /// For a control that spends coins or calls a wave.
    pub fn costly(mut self) -> Self {
        self.control.caution = Caution::Costly;
        self
    }

    pub fn asks_if(mut self, is_risky: bool, question: impl Into<String>) -> Self {
        if is_risky {
            self.control.caution = Caution::Asks(question.into());
        }
        self
    }

    /// Names the cell that it acts on, so that a question about one cell is not answered for another.
    pub fn target(mut self, cell: Cell) -> Self {
        self.control.identity.target = Some(cell);
        self
    }

    pub fn in_side_panel(mut self, heading: &'static str) -> Self {
        self.control.listing = Listing::SidePanel(heading);
        self
    }

    pub fn unlisted(mut self) -> Self {
        self.control.listing = Listing::Nowhere;
        self
    }

    pub fn sends(mut self, message: impl Any) {
        self.control.message = Some(Message::new(message));
        self.add();
    }

    /// Adds a control that sends nothing.
    pub fn add(mut self) {
        self.control.identity.index = self.ui.layout.controls.len();
        self.look.is_waiting = self.ui.focus.is_waiting_for(&self.control);
        let mut arrows = None;
        if let Some(area) = self.control.area {
            self.look.is_highlighted = self.ui.is_highlighted(area);
            self.look.has_focus = self.look.is_highlighted && self.ui.layout.has_focus();
            arrows = looks::draw(self.ui.canvas, area, &self.control, &self.look);
        }
        if self.control.area.is_some() && self.control.listing != Listing::Nowhere {
            self.control.is_default |= std::mem::take(&mut self.ui.is_next_default);
        }
        let steps = self.control.steps.clone();
        let hint = steps.as_ref().map(|_| self.control.hint.clone()).unwrap_or_default();
        self.ui.layout.controls.push(self.control);
        if let (Some(arrows), Some(steps)) = (arrows, steps) {
            for (area, message) in arrows.into_iter().zip(steps) {
                self.ui.region(area, "").unlisted().hint(&hint).sends(message);
            }
        }
    }
}
