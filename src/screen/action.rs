//! What any control or screen can ask the app to do.

use super::{Context, Screen, Transition};
use crate::game::Game;
use crate::pack::source::{Bytes, Source};
use crate::store::draft::EditTarget;
use crate::store::replay::Recording;
use crate::store::{Change, GameId};
use crate::world::Hero;
use serde::Serialize;
use std::rc::Rc;

/// Levels count from 1.
#[derive(Clone)]
pub(crate) enum Action {
    /// Closes the top screen.
    Back,
    /// Shows the title screen over the game.
    Pause,
    /// Makes this pack the game, at its first level, and shows the title screen over it.
    PauseOn(Source),
    /// Closes every screen above the game.
    Resume,
    ToGame(GameRequest),
    /// Starts a new run. With no hero, the player is asked for one if the pack offers a choice.
    Start {
        source: Source,
        level: usize,
        hero: Option<Hero>,
    },
    /// Starts a pack, and offers its newest saved game instead.
    StartOrContinue(Source),
    Continue(GameId),
    Edit {
        subject: EditTarget,
        level: usize,
    },
    /// Plays a game from the editor. It earns nothing and is not saved.
    TestPlay(Source, Box<Game>),
    /// Like `TestPlay`, with the game's title, result pages and ending.
    TestWholeGame(Source, Box<Game>),
    /// Opens what was pasted, dropped or chosen.
    Open(Bytes),
    /// Shows a recording.
    Watch(Rc<Recording>),
    /// Shows the solver's win. It offers no race, which would close the editor.
    WatchSolution(Rc<Recording>),
    /// Races a recording's ghost.
    Race(Rc<Recording>),
    Change(Change),
    Request(SystemRequest),
    /// Closes a deleted pack's menu, and stops playing that pack.
    Forget(Source),
    /// Quits, unless there is progress that could not be saved.
    AskToQuit,
    Quit,
    /// Calls a function, which saves a small menu from needing its own type of message.
    Run(Task),
}

type Task = Rc<dyn Fn(&mut Context) -> Option<Transition>>;

impl Action {
    /// Calls `task`, which returns None to stay on the same screen. To show a message, it can call
    /// `context.feedback.say`.
    pub fn run(task: impl Fn(&mut Context) -> Option<Transition> + 'static) -> Self {
        Self::Run(Rc::new(task))
    }

    /// Pushes the screen that `make` returns.
    pub fn show<S: Screen>(make: impl Fn(&Context) -> S + 'static) -> Self {
        Self::run(move |context| Transition::push(make(context)))
    }
}

/// What a menu can ask of the game at the bottom of the stack.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum GameRequest {
    /// Goes back to the start of this level, in the same run.
    RestartLevel,
    /// Starts this level as a new run.
    PlayAgain,
    /// Offers the run or the match to send to a friend.
    Share,
}

/// Something that only the operating system or the browser can do.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum SystemRequest {
    Copy(String),
    /// Like `Copy`, with no message.
    CopyQuietly(String),
    File {
        name: String,
        text: String,
    },
    /// Saves a copy of the web page that opens this code.
    Page {
        name: String,
        title: String,
        code: String,
    },
    /// Fetches a code from the clipboard, or asks for one.
    Receive,
    /// Opens the web page's file chooser, for a PNG.
    ChoosePicture,
}
