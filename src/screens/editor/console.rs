//! One trigger's line being written. The parser says what may come next: each such word is a
//! button, and Tab takes the first. So a line is built by clicks alone, by typing, or by both.

use super::Editor;
use super::dialog::text_field;
use super::popups::frame;
use super::ui::{Items, Outcome, Row, Scroller, Ui};
use crate::assets::sprite::Sprite;
use crate::draw::colours::{ACCENT, BAD, GOOD, QUIET, TEXT};
use crate::draw::{self, Part, Picture, Rect};
use crate::pack::json::Json;
use crate::pack::triggers::{Expected, Offer, Vocabulary, is_sign};
use crate::screens::caret::Caret;
use crate::screens::{Button, Context, UiEvent};
use crate::text::sentence;
use crate::world::Point;

const NUMBERS: [u32; 12] = [0, 1, 2, 3, 5, 10, 15, 20, 30, 60, 100, 300];

pub(super) struct Console {
    /// Of the line that it replaces. With none, it is a new one.
    index: Option<usize>,
    text: String,
    caret: Caret,
}

impl Console {
    pub fn new(index: Option<usize>, text: String) -> Self {
        Self { index, caret: Caret::after(&text), text }
    }

    /// What may come next, and how much of the line stays before it. A word that is begun is completed.
    fn next(&self, vocabulary: Vocabulary) -> (usize, Option<Expected>) {
        let text = &self.text;
        let kept =
            text.trim_end_matches(|letter: char| !letter.is_whitespace() && !is_sign(letter));
        let begun = text[kept.len()..].to_lowercase();
        if let Some(Expected::OneOf(mut offers)) = vocabulary.next_after(kept) {
            offers.retain(|offer| offer.word.to_lowercase().starts_with(&begun));
            if !offers.is_empty() && offers.iter().all(|offer| offer.word.to_lowercase() != begun) {
                return (kept.len(), Some(Expected::OneOf(offers)));
            }
        }
        (text.len(), vocabulary.next_after(text))
    }

    fn write(&mut self, kept: usize, word: &str) {
        let start = self.text[..kept].trim_end();
        let gap = if start.is_empty() || matches!(word, ":" | ";") { "" } else { " " };
        *self = Self::new(self.index, format!("{start}{gap}{word} "));
    }

    fn take_back_word(&mut self) {
        let text = self.text.trim_end();
        let kept = text
            .strip_suffix([':', ';'])
            .unwrap_or(text.trim_end_matches(|c: char| !c.is_whitespace()));
        *self = Self::new(self.index, kept.into());
    }

    pub fn lay_out(&self, editor: &Editor, ui: &mut Ui) {
        let title =
            self.index.map_or("A new trigger".into(), |index| format!("Trigger {}", index + 1));
        let inside = frame(ui, &title, Point::new(672, 500));
        text_field(ui.canvas, Rect { height: 28, ..inside }, &self.text, &self.caret);
        let vocabulary = editor.vocabulary();
        let (kept, next) = self.next(vocabulary);
        let parsed = vocabulary.parse(&self.text);
        let is_whole = parsed.is_ok();
        let (verdict, style) = match parsed {
            Ok(trigger) if trigger.wins() => {
                let goal = draw::goal::describe(&trigger, vocabulary.breeds, &|_| None);
                (format!("The line is whole. Players will see the goal: {goal}"), GOOD)
            }
            Ok(_) => ("The line is whole.".into(), GOOD),
            Err(fault) if next.is_none() => (sentence(fault.message), BAD),
            Err(_) => ("Click what comes next, or type it. Tab takes the first.".into(), QUIET),
        };
        ui.paragraph(Rect { y: inside.y + 36, height: 40, ..inside }, &verdict, style);
        let choices = Rect { y: inside.y + 80, height: inside.height - 116, ..inside };
        let first_line = Rect { height: 20, ..choices };
        match next {
            Some(Expected::OneOf(offers)) => lay_out_words(ui, choices, &offers, kept),
            Some(Expected::Number(range)) => {
                let offers = NUMBERS.map(|number| Offer {
                    word: number.to_string(),
                    help: "",
                    sprite: None,
                });
                ui.label(first_line, &format!("Type {range}, or choose:"), TEXT);
                lay_out_words(ui, Rect { height: 120, ..choices.below(28) }, &offers, kept);
            }
            Some(Expected::Place) => {
                let flag = Some(Picture::of(Sprite::Flag));
                let area = Rect { width: 260, height: 36, ..choices };
                let spot = ui.item(area, flag, "Pick the place on the map", false);
                spot.hint("Or type its column and its row.").does(Editor::pick_trigger_place);
            }
            Some(Expected::Row) => ui.label(first_line, "Type the row.", TEXT),
            Some(Expected::Text) => ui.label(first_line, "Type the words to show.", TEXT),
            None => {}
        }
        let mut row = Row(inside.at(0, inside.height - 26));
        row.switch(ui, "  Done  ", is_whole).hint("Enter Keep this line.").tries(Editor::keep_line);
        row.button(ui, "← Last word").hint("Take the last word back.").does(|editor| {
            if let Some(console) = &mut editor.console {
                console.take_back_word();
            }
        });
        row.button(ui, "Cancel")
            .hint("Esc Leave the triggers as they were.")
            .does(|editor| editor.console = None);
    }
}

fn lay_out_words(ui: &mut Ui, area: Rect, offers: &[Offer], kept: usize) {
    let has_help = offers.iter().any(|offer| !offer.help.is_empty());
    let size = Point::new(if has_help { 330 } else { 164 }, 34);
    for (index, place) in ui.list(area, Items::on_popup(offers.len(), size)) {
        let Offer { word, help, sprite } = offers[index].clone();
        ui.ground(place, false);
        let mut words = place.beyond(10);
        if let Some(sprite) = sprite {
            ui.canvas.sprite(Picture::of(sprite), place.at(6, 6));
            words = place.beyond(30);
        }
        ui.canvas.describe(Part::Button { area: place, label: &word, is_on: false });
        ui.label(words, &word, ACCENT);
        if !help.is_empty() {
            ui.label(place.beyond(88), help, TEXT);
        }
        ui.spot(place).does(move |editor| editor.write_word(kept, &word));
    }
}

impl Editor {
    pub(super) fn vocabulary(&self) -> Vocabulary<'_> {
        let config = &self.view.config;
        let has_siege = config.levels.first().is_some_and(|level| level.siege.is_some());
        Vocabulary { breeds: &config.breeds.table, has_siege }
    }

    pub(super) fn handle_console(&mut self, event: UiEvent, context: &mut Context) {
        let Some(console) = &self.console else { return };
        let field = Rect::new(24, 90, 672, 28);
        match event {
            UiEvent::KeyDown(Button::Enter) => {
                self.complaint = self.keep_line().err().map(|error| (field, error));
                self.refresh(context);
            }
            UiEvent::KeyDown(Button::Tab) => match console.next(self.vocabulary()) {
                (kept, Some(Expected::OneOf(offers))) => self.write_word(kept, &offers[0].word),
                (_, Some(Expected::Place)) => self.pick_trigger_place(),
                _ => {}
            },
            UiEvent::PointerMoved(_) | UiEvent::MouseDown(..) | UiEvent::Wheel(_) => {
                self.handle_buttons(event, context)
            }
            _ => {
                if let Some(Console { text, caret, .. }) = &mut self.console {
                    if let Err(reason) = caret.edit(text, event) {
                        context.warn(reason);
                    }
                }
            }
        }
    }

    fn write_word(&mut self, kept: usize, word: &str) {
        if let Some(console) = &mut self.console {
            console.write(kept, word);
        }
        self.focus.follow(Scroller::Popup);
    }

    fn pick_trigger_place(&mut self) {
        self.pick_place("Which place?", |editor, cell| {
            let kept = editor.console.as_ref().map_or(0, |console| console.text.len());
            editor.write_word(kept, &format!("{} {}", cell.column(), cell.row()));
            Ok(())
        });
    }

    fn keep_line(&mut self) -> Outcome {
        let Some(Console { index, text, .. }) = &self.console else { return Ok(()) };
        self.vocabulary().parse(text).map_err(|fault| fault.message)?;
        let (index, line) = (*index, Json::text(text.trim()));
        self.change_triggers(|lines| match index.and_then(|index| lines.get_mut(index)) {
            Some(old) => *old = line,
            None => lines.push(line),
        })?;
        self.console = None;
        Ok(())
    }
}
