//! The message that the editor's controls send.

use super::DroppedPicture;
use super::console::Console;
use super::document::Document;
use super::map::{MapCommand, PlacePicker};
use super::pages::Page;
use super::popups::Popup;
use super::saving::Answer;
use super::test_play::StartAt;
use crate::assets::sprite::drawing::Drawing;
use crate::draw::Rect;
use crate::screen::{Action, Prompt, Question};
use crate::world::Hero;
use std::rc::Rc;

/// The command to carry out next, if there is one. An error is shown beside the control.
pub(super) type Outcome = Result<Option<Command>, String>;

#[derive(Clone)]
pub(super) enum Command {
    Edit(Rc<dyn Fn(&mut Document) -> Outcome>),
    /// Passes an action on to the app.
    Do(Action),
    Open(Page),
    /// Opens a page, and selects the item with this index in its list.
    OpenAt(Page, usize),
    /// Selects a tower's rank or a wave's group.
    SelectPart(usize),
    /// Shows or hides the rarer settings of a form.
    ShowMoreSettings(bool),
    ShowPopup(Popup),
    /// Closes a popup, or stops picking a place.
    ClosePopup,
    /// Opens the designer on the picture with this name.
    Design(String),
    CloseDesigner,
    /// Opens the console, or changes its text.
    WriteTrigger(Console),
    CloseConsole,
    PickPlace(PlacePicker),
    Map(MapCommand),
    Play(StartAt),
    ChooseHero(Hero),
    Solve,
    StopSolving,
    Report,
    Import(DroppedPicture),
    /// Adds a picture to the pack, under a name like this one.
    PlacePicture(String, Drawing),
    Save,
    Answer(Answer),
    /// Shares this level, counted from 1, or else the whole pack.
    Share(Option<usize>),
    /// Asks about unsaved work, and then does the action.
    Leave(Action),
}

/// A command that changes the document.
pub(super) fn edit(change: impl Fn(&mut Document) -> Result<(), String> + 'static) -> Command {
    Command::Edit(Rc::new(move |document| change(document).map(|()| None)))
}

/// Like `edit`, for a change that cannot fail.
pub(super) fn update(change: impl Fn(&mut Document) + 'static) -> Command {
    edit(move |document| {
        change(document);
        Ok(())
    })
}

/// Like `edit`, but `change` returns the command to carry out next.
pub(super) fn edit_then(
    change: impl Fn(&mut Document) -> Result<Command, String> + 'static,
) -> Command {
    Command::Edit(Rc::new(move |document| change(document).map(Some)))
}

/// A command that opens a box to type in. `answer` makes the next command from the typed text.
/// With a `field`, the typing happens there.
pub(super) fn prompt(
    [title, help, text]: [&str; 3],
    field: Option<Rect>,
    answer: impl Fn(String) -> Command + Clone + 'static,
) -> Command {
    let [title, help, text] = [title, help, text].map(str::to_owned);
    Command::Do(Action::show(move |_| {
        Prompt::new(&title, &help, text.clone(), answer.clone()).in_place(field)
    }))
}

pub(super) fn ask(question: Question) -> Command {
    Command::Do(Action::show(move |_| question.clone()))
}
