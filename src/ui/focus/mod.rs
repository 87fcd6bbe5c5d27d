//! Turns clicks, keys and taps into presses of controls. Each screen on the stack has one `Focus`,
//! which is all that the toolkit remembers between frames.

mod navigation;

use super::control::Identity;
use super::list::{ListView, ScrollTo};
use super::{Caution, Control, Device, KeyboardMode, Layout, Message};
use super::{Mouse, TouchMode, UiEvent, UiKey};
use crate::draw::colours::BAD;
use crate::draw::{BOTTOM_ROW, Canvas, Rect};
use crate::text::sentence;
use crate::world::Point;
use std::time::Duration;

/// Two clicks or taps that are closer together than this count as one gesture.
pub(crate) const DOUBLE_TAP: Duration = Duration::from_millis(400);
/// How long a question waits for a second press, and how long a refusal shows.
const QUESTION_TIME: Duration = Duration::from_secs(4);

#[derive(Default)]
pub(crate) struct Focus {
    pub pointer: Option<Point>,
    /// The focus is a point, so it needs no name for a control. It is on the control that is there.
    point: Option<Point>,
    lists: Vec<ListView>,
    /// The title and the number of controls of the latest layout.
    showing: (String, usize, Option<String>),
    /// Whether the latest layout has a focus. Without one, moving the pointer changes nothing here.
    pub is_in_use: bool,
    /// The time that the screen has been on top.
    now: Duration,
    /// Taps do nothing until this time, because they were aimed at what was there before.
    ready_at: Duration,
    latest_press: Option<LatestPress>,
    waiting: Option<Waiting>,
    refusal: Option<String>,
}

struct LatestPress {
    /// None for a refusal that no control caused.
    control: Option<Identity>,
    area: Option<Rect>,
    time: Duration,
}

/// A message that is sent only if the player confirms it.
struct Waiting {
    question: String,
    message: Message,
}

/// The result of an event.
pub(crate) enum Reaction {
    /// The event is not for a control, so the screen gets it.
    NotUsed,
    Used,
    Moved,
    Refused,
    Send(Message),
}

impl Focus {
    pub fn pass_time(&mut self, elapsed: Duration, device: &Device) {
        self.now += elapsed;
        if self.latest_press.as_ref().is_none_or(|press| self.now > press.time + QUESTION_TIME) {
            self.refusal = None;
            // The web page has a Cancel button, so its question can wait.
            self.waiting.take_if(|_| !device.is_touch && !device.is_web_page);
        }
    }

    /// Catches up with a new layout.
    pub fn follow(&mut self, layout: &Layout) {
        self.lists.clone_from(&layout.lists);
        self.is_in_use = layout.has_focus();
        if self.showing.0 != layout.title {
            self.point = None;
            self.cancel();
        }
        let showing = (layout.title.clone(), layout.controls.len(), layout.typed_text.clone());
        if self.showing != showing {
            self.showing = showing;
            self.ignore_next_taps();
        }
        self.keep_on_a_control(layout);
    }

    /// Makes taps do nothing for a moment, because they were aimed at what was showing before.
    pub fn ignore_next_taps(&mut self) {
        self.ready_at = self.now + DOUBLE_TAP;
    }

    /// Whether a tap now is too soon after a change of screen. Such a tap makes the wait longer.
    pub fn is_tap_too_soon(&mut self) -> bool {
        let is_too_soon = self.now < self.ready_at;
        if is_too_soon {
            self.ignore_next_taps();
        }
        is_too_soon
    }

    pub fn handle(&mut self, event: UiEvent, layout: &Layout, device: &Device) -> Reaction {
        if let UiEvent::PointerMoved(at) | UiEvent::MouseDown(_, at) = event {
            let has_moved = self.move_to_pointer(at, layout);
            if has_moved
                && event == UiEvent::PointerMoved(at)
                && layout.keyboard == KeyboardMode::Menu
            {
                return Reaction::Moved;
            }
        }
        let control = match event {
            UiEvent::MouseDown(..) if device.is_touch && self.is_tap_too_soon() => {
                return Reaction::Used;
            }
            UiEvent::MouseDown(Mouse::Left, at) => layout.control_at(at),
            UiEvent::KeyRepeat(key) => with_key(layout, key.into()),
            _ => with_key(layout, event),
        };
        match (control, event) {
            (Some(control), UiEvent::KeyRepeat(_)) if !control.repeats => Reaction::Used,
            (Some(control), UiEvent::MouseDown(..)) => self.click(control, device),
            (Some(control), _) => self.press(control, false),
            (None, UiEvent::KeyDown(UiKey::Enter | UiKey::Character(' ')))
                if layout.has_focus() =>
            {
                self.focused(layout)
                    .map_or(Reaction::NotUsed, |(control, _)| self.press(control, false))
            }
            (None, UiEvent::Typed('0'..='9')) if layout.keyboard == KeyboardMode::Form => {
                let field = self.focused(layout).filter(|(control, _)| control.steps.is_some());
                field.map_or(Reaction::NotUsed, |(control, _)| self.press(control, false))
            }
            (None, _) => {
                // A player who is steering a hero keeps pressing keys while a question waits, and
                // so does a second player.
                let is_press = matches!(event, UiEvent::KeyDown(_) | UiEvent::MouseDown(..));
                if is_press && layout.touch != TouchMode::Steer && !layout.has_two_players {
                    self.cancel();
                    self.latest_press = None;
                }
                self.navigate(event, layout).unwrap_or(Reaction::NotUsed)
            }
        }
    }

    /// A press by the mouse or by a finger, on the picture or on the web page.
    pub fn click(&mut self, control: &Control, device: &Device) -> Reaction {
        let is_repeat = |press: &LatestPress| {
            press.control == Some(control.identity) && self.now < press.time + DOUBLE_TAP
        };
        if control.caution != Caution::None && self.latest_press.as_ref().is_some_and(is_repeat) {
            return Reaction::Used;
        }
        self.press(control, device.is_touch)
    }

    fn press(&mut self, control: &Control, is_touch: bool) -> Reaction {
        let is_second_press = self.is_waiting_for(control) && !is_touch;
        let waiting = self.waiting.take().filter(|_| is_second_press);
        self.latest_press = Some(LatestPress {
            control: Some(control.identity),
            area: control.area,
            time: self.now,
        });
        self.refusal.clone_from(&control.refusal);
        if self.refusal.is_some() {
            return Reaction::Refused;
        }
        let Some(message) = control.message.clone() else { return Reaction::Used };
        if let Some(ScrollTo { list, top }) = message.get() {
            self.scroll(list, *top);
            return Reaction::Used;
        }
        let question = match (&control.caution, waiting) {
            (_, Some(waiting)) => return Reaction::Send(waiting.message),
            (Caution::Asks(question), _) if is_touch => question.clone(),
            (Caution::Asks(question), _) => format!("{question} Press it again."),
            (Caution::Costly, _) if is_touch && control.value.is_empty() => {
                format!("{}?", control.label)
            }
            (Caution::Costly, _) if is_touch => format!("{}: {}?", control.label, control.value),
            _ => return Reaction::Send(message),
        };
        self.waiting = Some(Waiting { question, message });
        Reaction::Used
    }

    /// Puts the focus on a control that was pressed on the web page.
    #[cfg(any(test, target_arch = "wasm32"))]
    pub fn move_to(&mut self, control: &Control) {
        self.point = control.area.map(Rect::middle).or(self.point);
        self.pointer = None;
    }

    /// Asks the player to confirm something that is not a control, such as a tap on the map.
    pub fn ask(&mut self, question: String, message: Message) {
        self.latest_press = None;
        self.waiting = Some(Waiting { question, message });
    }

    pub fn question(&self) -> Option<&str> {
        self.waiting.as_ref().map(|waiting| &*waiting.question)
    }

    /// Answers the question with yes.
    #[cfg(any(test, target_arch = "wasm32"))]
    pub fn confirm(&mut self) -> Option<Message> {
        self.ignore_next_taps();
        self.waiting.take().map(|waiting| waiting.message)
    }

    pub fn cancel(&mut self) {
        self.waiting = None;
        self.refusal = None;
    }

    pub(super) fn is_waiting_for(&self, control: &Control) -> bool {
        let is_it = |press: &LatestPress| press.control == Some(control.identity);
        self.waiting.is_some()
            && control.caution != Caution::None
            && self.latest_press.as_ref().is_some_and(is_it)
    }

    /// Shows why the latest press did nothing.
    pub fn refuse(&mut self, reason: &str) {
        self.latest_press
            .get_or_insert(LatestPress { control: None, area: None, time: self.now })
            .time = self.now;
        self.refusal = Some(sentence(reason.trim_end_matches('.')));
    }

    pub fn refusal(&self) -> Option<&str> {
        self.refusal.as_deref()
    }

    pub fn draw_refusal(&self, canvas: &mut dyn Canvas, layout: &Layout) {
        if let Some(reason) = self.refusal() {
            let area = layout.text_box.or(self.latest_press.as_ref().and_then(|press| press.area));
            super::tip(canvas, area.unwrap_or(BOTTOM_ROW), reason, BAD);
        }
    }

    pub(super) fn highlight_point(&self, layout: &Layout) -> Option<Point> {
        if layout.has_focus() { self.point } else { self.pointer }
    }

    pub(super) fn list_named(&self, name: &str) -> Option<&ListView> {
        self.lists.iter().find(|list| list.name == name)
    }
}

fn with_key(layout: &Layout, key: UiEvent) -> Option<&Control> {
    layout.controls.iter().rfind(|control| control.keys.contains(&key))
}
