//! Two small screens that lie over another and send it an answer: a question, and a box to type in.

use super::{Action, Context, Screen, Transition};
use crate::draw::colours::TEXT;
use crate::draw::{self, LINE_HEIGHT, MAP, Rect};
use crate::ui::{Message, Mouse, TextInput, Ui, UiEvent, UiKey};
use std::any::Any;

const LEFT: i32 = 60;
const WIDTH: i32 = 600;
const COLUMNS: usize = 70;
const MOST_LINES: usize = 20;
const ANSWER_HEIGHT: i32 = 36;
const PROMPT_PANEL: Rect = Rect::new(LEFT, 230, WIDTH, 184);

#[derive(Clone)]
pub(crate) struct Question {
    text: String,
    answers: Vec<(&'static str, Message)>,
    /// The label of the last button, which only closes the question. Esc presses it.
    close: &'static str,
    starts_on_close: bool,
}

/// The message of an answer's button, which holds the message for the screen below.
struct ChosenAnswer(Message);

impl Question {
    pub fn new(text: impl Into<String>) -> Self {
        Self { text: text.into(), answers: Vec::new(), close: "Close", starts_on_close: false }
    }

    pub fn answer(mut self, label: &'static str, message: impl Any) -> Self {
        self.answers.push((label, Message::new(message)));
        self
    }

    pub fn or_close(self, close: &'static str) -> Self {
        Self { close, ..self }
    }

    /// Puts the focus on the last button, so that a stray Enter cannot give a risky answer.
    pub fn risky(self) -> Self {
        Self { starts_on_close: true, ..self }
    }
}

impl Screen for Question {
    fn lay_out(&self, ui: &mut Ui, _: &Context) {
        let lines = draw::wrapped(&self.text, COLUMNS).len().min(MOST_LINES);
        let text_height = lines as i32 * LINE_HEIGHT;
        let rows_height = (self.answers.len() as i32 + 1) * ANSWER_HEIGHT;
        let height = text_height + rows_height + 50;
        let panel = Rect::new(LEFT, (MAP.height - height) / 2, WIDTH, height);
        ui.panel(panel, "");
        let inside = panel.grown(-20);
        ui.paragraph(Rect { height: text_height, ..inside }, &self.text, TEXT);
        ui.rows(Rect { height: rows_height, ..inside.below(text_height + 14) }, |rows| {
            for (label, message) in &self.answers {
                rows.row(label).sends(ChosenAnswer(message.clone()));
            }
            rows.row(self.close)
                .key(UiKey::Escape)
                .default_if(self.starts_on_close)
                .sends(Action::Back);
        });
    }

    fn on_message(&mut self, message: &Message, _: &mut Context) -> Option<Transition> {
        message.get().map(|ChosenAnswer(answer)| Transition::Answer(answer.clone()))
    }

    fn is_overlay(&self) -> bool {
        true
    }
}

pub(crate) struct Prompt {
    title: String,
    help: String,
    input: TextInput,
    /// The field that is typed in. With none, the prompt has a panel of its own.
    field: Option<Rect>,
    message_for: Box<dyn Fn(String) -> Message>,
    /// A click elsewhere drops this text: it is the field's old value, or it was refused.
    needless: Option<String>,
}

struct Accept;

impl Prompt {
    /// `message_for` makes the answer from the typed text.
    pub fn new<M: Any>(
        title: &str,
        help: &str,
        text: String,
        message_for: impl Fn(String) -> M + 'static,
    ) -> Self {
        Self {
            title: title.into(),
            help: help.into(),
            input: TextInput::selected(text),
            field: None,
            message_for: Box::new(move |text| Message::new(message_for(text))),
            needless: None,
        }
    }

    /// Puts the text box over the value that it is for.
    pub fn in_place(self, field: Option<Rect>) -> Self {
        Self { field, needless: field.map(|_| self.input.text.clone()), ..self }
    }

    fn accept(&mut self) -> Option<Transition> {
        self.needless = Some(self.input.text.clone());
        Some(Transition::Answer((self.message_for)(self.input.text.clone())))
    }
}

impl Screen for Prompt {
    fn lay_out(&self, ui: &mut Ui, _: &Context) {
        // A phone lists fields that are scrolled out of the picture, and its keyboard may cover one.
        if let Some(field) =
            self.field.filter(|&it| !ui.device.is_touch && MAP.contains(it.middle()))
        {
            ui.cover(&self.title);
            ui.text_box(field, &self.input);
            ui.layout.is_typing_in_place = true;
            ui.describe(&self.help);
            ui.region(field, "").unlisted().add();
            ui.off_screen("OK").key(UiKey::Enter).key(UiKey::Tab).sends(Accept);
            return ui.off_screen("Cancel").key(UiKey::Escape).sends(Action::Back);
        }
        ui.panel(PROMPT_PANEL, &self.title);
        let inside = PROMPT_PANEL.grown(-20);
        ui.heading(inside.below(-10), &self.title);
        ui.text_box(Rect { height: 26, ..inside.below(30) }, &self.input);
        ui.note(Rect { height: 3 * LINE_HEIGHT, ..inside.below(68) }, &self.help);
        let button = Rect { width: 130, height: 26, ..inside.below(inside.height - 14) };
        ui.item(button, "OK").key(UiKey::Enter).shows_key().sends(Accept);
        let beside = Rect { x: button.x + 136, ..button };
        ui.item(beside, "Cancel").key(UiKey::Escape).shows_key().sends(Action::Back);
    }

    fn on_message(&mut self, message: &Message, _: &mut Context) -> Option<Transition> {
        message.get::<Accept>()?;
        self.accept()
    }

    fn on_event(&mut self, event: UiEvent, _: &mut Context) -> Option<Transition> {
        let is_needless = self.needless.as_ref() == Some(&self.input.text);
        match event {
            // A click that reaches this far is outside the panel.
            UiEvent::MouseDown(Mouse::Left, _) if is_needless => Some(Transition::Pop),
            UiEvent::MouseDown(Mouse::Left, _) => self.accept(),
            _ => self.input.edit(event).err().map(Transition::Refuse),
        }
    }

    fn is_overlay(&self) -> bool {
        true
    }
}
