//! The console, where one trigger is written. The parser says which words may come next, and each
//! of them is a button. So a line can be built with buttons, by typing, or both ways.

use super::command::{Command, edit_then};
use super::level_view::LevelView;
use super::map::PlacePicker;
use super::pages::triggers::change_triggers;
use super::popups;
use crate::assets::sprite::Sprite;
use crate::draw::colours::{ACCENT, BAD, GOOD, QUIET, TEXT};
use crate::draw::goal_words::GoalWords;
use crate::draw::{Picture, Rect};
use crate::pack::json::Json;
use crate::pack::triggers::{Blank, Expected, Part, Suggestion, TriggerParser, is_sign};
use crate::text::sentence;
use crate::ui::{ButtonRow, Items, TextInput, Ui, UiKey};
use crate::world::{Cell, Point};

const NUMBERS: [&str; 10] = ["0", "1", "2", "3", "5", "10", "20", "30", "60", "100"];
const COMPLETE_KEY: UiKey = UiKey::Tab;

pub(super) struct Console {
    /// The index of the trigger that this line replaces. It is None for a new trigger.
    index: Option<usize>,
    pub input: TextInput,
}

impl Console {
    pub fn new(index: Option<usize>, text: String) -> Self {
        Self { index, input: TextInput::at_end(text) }
    }

    /// Returns what may come next, and the text before it. A half-typed word can be completed.
    fn expected<'a>(&'a self, parser: TriggerParser<'a>) -> (&'a str, Option<Expected<'a>>) {
        let text = &self.input.text;
        let whole = parser.next_after(text);
        let is_break = |c: char| c.is_whitespace() || is_sign(c);
        let last_word = text.trim_end_matches(|c| !is_break(c));
        // A choice may be several words, as in `go to level`.
        let mut before = last_word;
        for _ in 0..3 {
            let begun = text[before.len()..].to_lowercase();
            let mut words = parser.next_after(before).map(|it| it.words).unwrap_or_default();
            words.retain(|each| each.word.to_lowercase().starts_with(&begun));
            let is_whole = words.iter().any(|each| each.word.to_lowercase() == begun.trim_end());
            if !begun.is_empty() && !words.is_empty() && !is_whole {
                return (before, Some(Expected { words, blank: None }));
            }
            if whole.is_some() {
                break;
            }
            before = before.trim_end().trim_end_matches(|c| !is_break(c));
        }
        (text, whole)
    }

    pub fn lay_out(&self, ui: &mut Ui, view: &LevelView) {
        let title =
            self.index.map_or("A new trigger".into(), |index| format!("Trigger {}", index + 1));
        let inside = popups::panel(ui, &title, Point::new(672, 500));
        ui.text_box(Rect { height: 28, ..inside }, &self.input);
        let parser = view.trigger_parser();
        let (before, expected) = self.expected(parser);
        let parsed = parser.parse(&self.input.text);
        self.lay_out_buttons(ui, inside, parsed.is_ok());
        let (verdict, style) = match parsed {
            Ok(trigger) if trigger.wins() => {
                let goal = GoalWords::without_progress(&view.config).of_goal(&trigger);
                (format!("This trigger is complete. Players will see the goal: {goal}"), GOOD)
            }
            Ok(_) => ("This trigger is complete.".into(), GOOD),
            Err(error) if expected.is_none() => (sentence(error.message), BAD),
            Err(_) if ui.device.is_touch => ("Tap what comes next, or type it.".into(), QUIET),
            Err(_) => {
                let key = COMPLETE_KEY.label();
                (format!("Click what comes next, or type it. {key} takes the first."), QUIET)
            }
        };
        ui.status(Rect { height: 40, ..inside.below(36) }, &verdict, style);

        let Some(Expected { words, blank }) = expected else { return };
        let area = Rect { height: inside.height - 116, ..inside.below(80) };
        let numbers = NUMBERS.map(|number| Suggestion::new(Part::Figure, number));
        let (area, words) = match blank {
            None => (area, words),
            Some(Blank::Number(range)) => {
                ui.paragraph(area, &format!("Type {range}, or choose:"), TEXT);
                let fits = |number: &Suggestion| {
                    parser.next_after(&format!("{before} {}", number.word)).is_some()
                };
                (area.below(28), numbers.into_iter().filter(fits).chain(words).collect())
            }
            Some(Blank::Place) => {
                let (index, before) = (self.index, before.to_owned());
                let write_place = move |cell| write(index, &before, &place_words(cell));
                ui.item(Rect { width: 260, height: 36, ..area }, "Pick the place on the map")
                    .picture(Picture::of(Sprite::Flag))
                    .key(COMPLETE_KEY)
                    .hint("Or type its column and its row.")
                    .sends(PlacePicker::open("Which place?", write_place));
                return self.lay_out_words(ui, area.below(44), &self.input.text, &words);
            }
            Some(Blank::Row | Blank::Text) => {
                let is_row = blank == Some(Blank::Row);
                ui.paragraph(
                    area,
                    if is_row { "Type the row." } else { "Type the words to show." },
                    TEXT,
                );
                return;
            }
        };
        if let Some(first) = words.first() {
            ui.shortcut().key(COMPLETE_KEY).sends(write(self.index, before, first.word));
        }
        self.lay_out_words(ui, area, before, &words);
    }

    fn lay_out_buttons(&self, ui: &mut Ui, inside: Rect, is_complete: bool) {
        let text = self.input.text.trim();
        let without_last_word = text
            .strip_suffix([':', ';'])
            .unwrap_or(text.trim_end_matches(|c: char| !c.is_whitespace()));
        let mut row = ButtonRow(inside.at(0, inside.height - 26));
        ui.button(row.next(80), "Done")
            .on(is_complete)
            .key(UiKey::Enter)
            .hint("Keep this line.")
            .sends(keep_line(self.index, text.into()));
        row.button(ui, "← Last word")
            .hint("Take the last word back.")
            .sends(Command::WriteTrigger(self.index, without_last_word.into()));
        row.button(ui, "Cancel")
            .key(UiKey::Escape)
            .hint("Leave the triggers as they were.")
            .sends(Command::CloseConsole);
    }

    fn lay_out_words(&self, ui: &mut Ui, area: Rect, before: &str, words: &[Suggestion]) {
        let has_help = words.iter().any(|word| !word.help().is_empty());
        let size = Point::new(if has_help { 330 } else { 164 }, 36);
        let items = Items { name: &self.input.text, count: words.len(), size, chosen: 0 };
        for (index, place) in ui.list(area, items) {
            let Suggestion { word, sprite, .. } = words[index];
            let help = words[index].help();
            ui.card(place, word).value(help).sends(write(self.index, before, word));
            if let Some(sprite) = sprite {
                ui.canvas.sprite(Picture::of(sprite), place.at(6, 6));
            }
            let text = place.beyond(if sprite.is_some() { 30 } else { 10 });
            let height = if help.is_empty() { text.height } else { 18 };
            ui.label(Rect { height, ..text }, word, ACCENT);
            ui.label(Rect { height: 18, ..text.below(15) }, help, TEXT);
        }
    }
}

/// A place as a trigger names it.
pub(super) fn place_words(cell: Cell) -> String {
    format!("{} {}", cell.column(), cell.row())
}

/// The command that puts `word` after the text `before`.
fn write(index: Option<usize>, before: &str, word: &str) -> Command {
    let before = before.trim_end();
    let gap = if before.is_empty() || matches!(word, ":" | ";") { "" } else { " " };
    Command::WriteTrigger(index, format!("{before}{gap}{word} "))
}

fn keep_line(index: Option<usize>, line: String) -> Command {
    edit_then(move |document| {
        document.view.trigger_parser().parse(&line).map_err(|error| error.message)?;
        change_triggers(&mut document.draft, |lines| {
            match index.and_then(|at| lines.get_mut(at)) {
                Some(old) => *old = Json::text(&line),
                None => lines.push(Json::text(&line)),
            }
        })?;
        Ok(Command::CloseConsole)
    })
}
