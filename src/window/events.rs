//! The platform's input events, in the screens' terms, and the same on every system.

use super::viewport;
use crate::draw::Rect;
use crate::platform::system::{Backend, System};
use crate::ui::{Mouse, UiEvent, UiKey};
use crate::world::{Direction, Point};
use macroquad::miniquad::{EventHandler, KeyCode, KeyMods, MouseButton, TouchPhase};

/// The most that one scroll moves, and the most characters that one paste brings.
const MOST_NOTCHES: f32 = 100.0;
const LONGEST_PASTE: usize = 1000;

#[derive(Clone, Copy)]
struct HeldKey {
    code: KeyCode,
    button: UiKey,
    /// In the system's keymap, if it has one.
    number: Option<usize>,
}

/// Every event of a frame, in order. Polling would miss a tap inside one frame.
pub(super) struct Events {
    pub list: Vec<UiEvent>,
    /// Where the game is in the window.
    pub view: Rect,
    pub system: System,
    held: Vec<HeldKey>,
    /// What was held when the focus went, and may still be when it comes back.
    held_before_loss: Vec<HeldKey>,
    /// On X11 a character comes just before its key, and elsewhere just after.
    early_character: Option<char>,
    has_had_keys: bool,
    pub held_mouse: Vec<Mouse>,
    pointer: Point,
    /// The part of a notch that has been scrolled and not yet reported.
    scrolled: f32,
}

impl Events {
    pub fn new(view: Rect) -> Self {
        Self {
            list: Vec::new(),
            view,
            system: System::plain(Backend::X11),
            held: Vec::new(),
            held_before_loss: Vec::new(),
            early_character: None,
            has_had_keys: false,
            held_mouse: Vec::new(),
            pointer: Point::default(),
            scrolled: 0.0,
        }
    }

    /// Lets go of each held mouse button that `is_up`. Its own release may never come.
    pub fn release_mouse(&mut self, is_up: impl Fn(Mouse) -> bool) {
        for &button in self.held_mouse.iter().filter(|&&button| is_up(button)) {
            self.list.push(UiEvent::MouseUp(button, self.pointer));
        }
        self.held_mouse.retain(|&button| !is_up(button));
    }

    /// Follows Ctrl+V with the clipboard's text, as one line.
    pub fn paste(&mut self, clipboard: impl FnOnce() -> Option<String>) {
        let Some(index) = self.list.iter().position(|&event| event == UiEvent::Shortcut('v'))
        else {
            return;
        };
        let text = clipboard().unwrap_or_default();
        let spaced = text.trim().chars().map(|c| if c.is_whitespace() { ' ' } else { c });
        let characters = spaced.filter(|&character| is_text(character)).take(LONGEST_PASTE);
        self.list.splice(index + 1..index + 1, characters.map(UiEvent::Pasted));
    }
}

fn button(code: KeyCode) -> UiKey {
    const F1: u16 = KeyCode::F1 as u16;
    const F12: u16 = KeyCode::F12 as u16;
    match (code, code as u16) {
        (KeyCode::Left, _) => UiKey::Arrow(Direction::Left),
        (KeyCode::Right, _) => UiKey::Arrow(Direction::Right),
        (KeyCode::Up, _) => UiKey::Arrow(Direction::Up),
        (KeyCode::Down, _) => UiKey::Arrow(Direction::Down),
        (KeyCode::Escape, _) => UiKey::Escape,
        (KeyCode::Enter | KeyCode::KpEnter, _) => UiKey::Enter,
        (KeyCode::LeftShift | KeyCode::RightShift, _) => UiKey::Shift,
        (KeyCode::Tab, _) => UiKey::Tab,
        (KeyCode::Backspace, _) => UiKey::Backspace,
        (KeyCode::Delete, _) => UiKey::Delete,
        (KeyCode::Home, _) => UiKey::Home,
        (KeyCode::End, _) => UiKey::End,
        (KeyCode::PageUp, _) => UiKey::PageUp,
        (KeyCode::PageDown, _) => UiKey::PageDown,
        (_, number @ F1..=F12) => UiKey::Function((number - F1 + 1) as u8),
        // The codes of printing keys are their ASCII codes.
        (_, ascii @ 0x20..=0x7E) => UiKey::Character((ascii as u8).to_ascii_lowercase().into()),
        (_, number) => UiKey::Other(number),
    }
}

/// Ctrl with Alt is how Windows reports AltGr, which types characters.
fn is_command(modifiers: KeyMods) -> bool {
    (modifiers.ctrl && !modifiers.alt) || modifiers.logo
}

/// A shortcut goes by the Latin letter or sign that its key types, and else by the key's place.
fn shortcut(place: char, typed: Option<char>, modifiers: KeyMods) -> UiEvent {
    let name = match typed {
        // With Ctrl, Windows and macOS type A to Z as the characters 1 to 26.
        Some(control @ '\u{1}'..='\u{1A}') => char::from(b'a' + control as u8 - 1),
        Some(latin) if latin.is_ascii_graphic() => latin.to_ascii_lowercase(),
        _ => place,
    };
    UiEvent::Shortcut(if modifiers.shift { name.to_ascii_uppercase() } else { name })
}

/// macOS gives function keys characters from the private use area.
fn is_text(character: char) -> bool {
    !character.is_control() && !('\u{E000}'..='\u{F8FF}').contains(&character)
}

fn mouse(button: MouseButton) -> Option<Mouse> {
    match button {
        MouseButton::Left => Some(Mouse::Left),
        MouseButton::Right => Some(Mouse::Right),
        _ => None,
    }
}

impl EventHandler for Events {
    fn update(&mut self) {}

    fn draw(&mut self) {}

    fn key_down_event(&mut self, code: KeyCode, modifiers: KeyMods, is_repeat: bool) {
        self.has_had_keys = true;
        let character = self.early_character.take();
        let keymap = (self.system.keymap)();
        let physical = keymap.find(code, character);
        let button = match (button(code), physical.and_then(|key| key.place())) {
            (UiKey::Character(_) | UiKey::Other(_), Some(place)) => UiKey::Character(place),
            (button, _) => button,
        };
        // Asked of this event, because a quick Ctrl+S can begin and end inside one frame.
        if let (UiKey::Character(place @ '!'..='~'), true) = (button, is_command(modifiers)) {
            return self.list.push(shortcut(place, character, modifiers));
        }
        // X11 calls a press a repeat if the key's last release went to another window.
        let is_held = self.held.iter().any(|key| key.button == button);
        if is_repeat && (is_held || self.system.backend != Backend::X11) {
            self.list.push(UiEvent::KeyRepeat(button));
        } else {
            self.list.push(UiEvent::KeyDown(button));
        }
        if !self.held.iter().any(|key| key.button == button && key.code == code) {
            self.held.push(HeldKey { code, button, number: physical.map(|key| key.number) });
        }
    }

    fn char_event(&mut self, character: char, modifiers: KeyMods, _: bool) {
        // Where the key came first, the character goes in before it.
        let mut index = self.list.len();
        if self.system.backend == Backend::X11 {
            self.early_character = Some(character);
        } else if let Some(UiEvent::KeyDown(_) | UiEvent::KeyRepeat(_) | UiEvent::Shortcut(_)) =
            self.list.last()
        {
            index -= 1;
        }
        if !is_command(modifiers) {
            if is_text(character) {
                self.list.insert(index, UiEvent::Typed(character));
            }
        } else if let Some(&UiEvent::Shortcut(place)) = self.list.get(index) {
            self.list[index] = shortcut(place, Some(character), modifiers);
        }
    }

    fn key_up_event(&mut self, code: KeyCode, _: KeyMods) {
        // All letters that are not Latin share one code, so the keyboard must say which is up.
        let keymap = (code == KeyCode::Unknown).then(self.system.keymap).unwrap_or_default();
        let is_up = |key: &HeldKey| key.code == code && !keymap.is_down(key.number);
        for key in self.held.iter().filter(|key| is_up(key)) {
            self.list.push(UiEvent::KeyUp(key.button));
        }
        self.held.retain(|key| !is_up(key));
    }

    fn mouse_motion_event(&mut self, x: f32, y: f32) {
        self.pointer = viewport::to_game(self.view, x, y);
        self.list.push(UiEvent::PointerMoved(self.pointer));
    }

    fn mouse_button_down_event(&mut self, button: MouseButton, x: f32, y: f32) {
        let Some(button) = mouse(button) else { return };
        self.release_mouse(|held| held == button);
        self.pointer = viewport::to_game(self.view, x, y);
        self.held_mouse.push(button);
        self.list.push(UiEvent::MouseDown(button, self.pointer));
    }

    fn mouse_button_up_event(&mut self, button: MouseButton, x: f32, y: f32) {
        if let Some(button) = mouse(button) {
            self.held_mouse.retain(|&held| held != button);
            self.list.push(UiEvent::MouseUp(button, viewport::to_game(self.view, x, y)));
        } else if button == MouseButton::Unknown {
            // This is how macroquad reports a pointer that comes in with no button down.
            self.release_mouse(|_| true);
        }
    }

    /// macroquad has already reported the touch as the mouse. The default would do so again.
    fn touch_event(&mut self, _: TouchPhase, _: u64, _: f32, _: f32) {}

    fn mouse_wheel_event(&mut self, _: f32, y: f32) {
        self.scrolled += self.system.backend.notches(y).clamp(-MOST_NOTCHES, MOST_NOTCHES);
        let notches = self.scrolled.round_ties_even();
        self.scrolled -= notches;
        let way = if notches > 0.0 { Direction::Up } else { Direction::Down };
        for _ in 0..notches.abs() as u32 {
            self.list.push(UiEvent::Wheel(way));
        }
    }

    /// This is how a loss of focus arrives, with no release of what was held.
    fn window_minimized_event(&mut self) {
        if (self.system.still_has_focus)() {
            return;
        }
        self.list.extend(self.held.iter().map(|key| UiEvent::KeyUp(key.button)));
        self.held_before_loss.append(&mut self.held);
        self.release_mouse(|_| true);
        self.list.push(UiEvent::FocusLost);
    }

    fn window_restored_event(&mut self) {
        // Switching to full screen takes the focus away and back, while Enter may stay down.
        let keymap = (self.system.keymap)();
        self.held.extend(self.held_before_loss.drain(..).filter(|key| keymap.is_down(key.number)));
        // X11 may hand a new window the focus as a loss and a gain at once, which is no reason to pause.
        if !self.has_had_keys && self.list.last() == Some(&UiEvent::FocusLost) {
            self.list.pop();
        }
    }
}
