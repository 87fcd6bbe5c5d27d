//! What every screen is built from: the [`Screen`] trait, the [`Context`] that a screen is given,
//! and the parts that several screens share. The stack that holds the screens is in `app/`.

mod action;
mod campaign;
mod clicking;
mod context;
mod dialogs;
mod examples;
mod feedback;
pub(crate) mod hero_keys;
mod keyboard;
pub(crate) mod level;
mod map_camera;
pub(crate) mod research;
mod save_slot;
pub(crate) mod sharing;
pub(crate) mod side_panel;
pub(crate) mod sounds;
mod steps;

pub(crate) use action::{Action, GameRequest, SystemRequest};
pub(crate) use campaign::Campaign;
pub(crate) use clicking::{Clicker, PICK};
pub(crate) use context::{Context, CurrentGame, GameProgress, Launch, RETRY_INTERVAL, Timer};
pub(crate) use dialogs::{Prompt, Question};
pub(crate) use examples::{Example, Examples};
pub(crate) use feedback::Feedback;
pub(crate) use keyboard::Keyboard;
pub(crate) use map_camera::{MapCamera, Subject, ZOOM_IN, ZOOM_OUT};
pub(crate) use save_slot::SaveSlot;

use crate::assets::sprite::Art;
use crate::draw::Canvas;
use crate::game::Game;
use crate::ui::{Message, Ui, UiEvent};
use std::any::Any;
use std::time::Duration;

/// One screen on the stack. Only the top one gets events and time. Only `lay_out` is required.
pub(crate) trait Screen: AsAny {
    /// Draws what is behind the controls, such as the map.
    fn draw(&self, _canvas: &mut dyn Canvas, _context: &Context) {}

    /// Declares the screen's controls and text.
    fn lay_out(&self, ui: &mut Ui, context: &Context);

    /// Handles the message of a control that was pressed. An `Action` goes to the app instead.
    fn on_message(&mut self, _message: &Message, _context: &mut Context) -> Option<Transition> {
        None
    }

    /// Handles an event that no control has used.
    fn on_event(&mut self, _event: UiEvent, _context: &mut Context) -> Option<Transition> {
        None
    }

    /// How fast the loop should call `tick`. 1 is sixty times a second, and 0 is never.
    fn speed(&self, _context: &Context) -> f64 {
        0.0
    }

    fn tick(&mut self, _context: &mut Context) {}

    /// Does work that goes by real time, once in each frame.
    fn on_frame(&mut self, _elapsed: Duration, _context: &mut Context) -> Option<Transition> {
        None
    }

    /// Like `on_frame`, for work that must go on while another screen is on top.
    fn on_covered_frame(&mut self, _elapsed: Duration) {}

    /// Whether it needs frames although it needs no ticks. Otherwise the window waits for an event.
    fn is_busy(&self, _context: &Context) -> bool {
        false
    }

    /// Whether the screen below shows through.
    fn is_overlay(&self) -> bool {
        false
    }

    /// The game that this screen shows, which decides the pictures and the tune.
    fn game(&self) -> Option<&Game> {
        None
    }

    fn art(&self) -> Option<Art> {
        self.game().map(|game| game.pack().art())
    }

    fn plays_music(&self) -> bool {
        false
    }

    /// What the menus need to know, if this is the game at the bottom of the stack.
    fn current_game(&self) -> Option<CurrentGame> {
        None
    }

    /// Another screen is covering this one, or the window has lost the keyboard.
    fn on_suspend(&mut self, _context: &mut Context) {}

    /// This screen is on top again.
    fn on_resume(&mut self, _context: &mut Context) {}

    /// The screen or the whole program may be about to end, so everything must be stored now.
    fn on_close(&mut self, _context: &mut Context) {}

    /// Something from outside, such as a dropped file, is about to close this screen with `action`.
    /// The screen can return a question to ask first.
    fn before_leaving(&mut self, _action: &Action, _context: &mut Context) -> Option<Transition> {
        None
    }

    /// Whether a dropped picture can be sent to it.
    fn takes_pictures(&self) -> bool {
        false
    }

    /// Whether it holds work that could not be stored.
    #[cfg_attr(not(any(test, target_arch = "wasm32")), allow(dead_code))]
    fn has_work_at_risk(&self) -> bool {
        false
    }
}

/// The message that every screen gets when a picture's file has changed on disk.
pub(crate) struct PicturesChanged;

/// A screen's answer to a message or an event. To stay as it is, a screen answers with None.
pub(crate) enum Transition {
    Push(Box<dyn Screen>),
    Pop,
    /// Replaces the game at the bottom of the stack with a new try at the same pack.
    Replace {
        game: Box<dyn Screen>,
        reuses_saved_game: bool,
    },
    /// Pops, and sends the message to the screen below. If that refuses, this screen comes back.
    Answer(Message),
    Do(Action),
    /// Asks this question on a touch screen, and sends the message if the answer is yes.
    Confirm(String, Message),
    /// Shows why the press did nothing.
    Refuse(String),
}

impl Transition {
    pub fn push(screen: impl Screen) -> Option<Self> {
        Some(Self::Push(Box::new(screen)))
    }
}

impl From<Action> for Option<Transition> {
    fn from(action: Action) -> Self {
        Some(Transition::Do(action))
    }
}

/// Lets a test look inside a screen on the stack.
pub(crate) trait AsAny: Any {
    #[cfg(test)]
    fn as_any(&self) -> &dyn Any;
}

impl<T: Any> AsAny for T {
    #[cfg(test)]
    fn as_any(&self) -> &dyn Any {
        self
    }
}
