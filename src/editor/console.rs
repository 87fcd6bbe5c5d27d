//! The console, where one trigger is written. The parser says which words may come next, and each
//! of them is a button. So a line can be built with buttons, by typing, or both ways.

use super::command::{Command, edit_then};
use super::document::Document;
use super::level_view::LevelView;
use super::lines::LineList;
use super::map::PlacePicker;
use super::popups;
use crate::assets::sprite::Sprite;
use crate::draw::colours::{ACCENT, BAD, GOOD, QUIET, TEXT};
use crate::draw::goal_words::GoalWords;
use crate::draw::{self, Picture, Rect};
use crate::pack::json::Json;
use crate::pack::json_path::JsonPath;
use crate::pack::triggers::{Blank, Expected, Owner, Part, Suggestion, TriggerParser, is_sign};
use crate::store::draft::CheckScope;
use crate::text::sentence;
use crate::ui::{ButtonRow, Items, TextInput, Ui, UiKey};
use crate::world::{Cell, Point};

const NUMBERS: [&str; 10] = ["0", "1", "2", "3", "5", "10", "20", "30", "60", "100"];
const COMPLETE_KEY: UiKey = UiKey::Tab;

/// A `win_requires` is written as the first half of a trigger, which begins with this.
const CONDITION_START: &str = "when ";

#[derive(Clone)]
enum Target {
    /// The index is that of the line to replace. It is None for a new line.
    Line(LineList, Option<usize>),
    Requirement(JsonPath),
}

#[derive(Clone)]
pub(super) struct Console {
    target: Target,
    pub input: TextInput,
}

impl Console {
    pub fn for_line(list: LineList, index: Option<usize>, text: &str) -> Self {
        Self { target: Target::Line(list, index), input: TextInput::at_end(text.into()) }
    }

    pub fn for_requirement(path: JsonPath, condition: &str) -> Self {
        let input = TextInput::at_end(format!("{CONDITION_START}{condition}"));
        Self { target: Target::Requirement(path), input }
    }

    fn owner(&self) -> Owner {
        if let Target::Line(list, _) = &self.target { list.owner } else { Owner::Level }
    }

    /// Returns the text as a whole trigger.
    fn line(&self) -> String {
        // A word from a button has a space after it, even if a sign is typed next.
        let text = self.input.text.trim().replace(" ;", ";");
        let text =
            text.split_once(':').map_or(text.clone(), |(a, b)| format!("{}:{b}", a.trim_end()));
        if let Target::Line(..) = self.target { text } else { format!("{text}: win") }
    }

    fn with_text(&self, text: String) -> Command {
        Command::WriteTrigger(Self { target: self.target.clone(), input: TextInput::at_end(text) })
    }

    /// The command that puts `word` after the text `before`.
    fn write(&self, before: &str, word: &str) -> Command {
        let before = before.trim_end();
        let gap = if before.is_empty() || matches!(word, ":" | ";") { "" } else { " " };
        self.with_text(format!("{before}{gap}{word} "))
    }

    fn keep(&self) -> Command {
        let console = self.clone();
        edit_then(move |Document { draft, view, .. }| {
            let line = console.line();
            view.trigger_parser(console.owner()).parse(&line).map_err(|error| error.message)?;
            match &console.target {
                Target::Line(list, index) => list.change(draft, |lines| {
                    match index.and_then(|index| lines.get_mut(index)) {
                        Some(old) => *old = Json::text(&line),
                        None => lines.push(Json::text(&line)),
                    }
                })?,
                Target::Requirement(path) => {
                    let text = console.input.text.trim();
                    let condition = Json::text(text.strip_prefix(CONDITION_START).unwrap_or(text));
                    draft
                        .change(CheckScope::ThisLevel, |json| json.set_at(path, Some(condition)))?
                }
            }
            Ok(Command::CloseConsole)
        })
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
        let title = match self.target {
            Target::Line(_, None) => "A new trigger".into(),
            Target::Line(_, Some(index)) => format!("Trigger {}", index + 1),
            Target::Requirement(_) => "The level can be won only…".into(),
        };
        let inside = popups::panel(ui, &title, Point::new(672, 500));
        ui.text_box(Rect { height: 28, ..inside }, &self.input);
        let parser = view.trigger_parser(self.owner());
        let (before, expected) = self.expected(parser);
        let line = self.line();
        let parsed = parser.parse(&line);
        self.lay_out_buttons(ui, inside, parsed.is_ok());
        let (verdict, style) = match parsed {
            Ok(trigger) if trigger.wins() && self.owner() == Owner::Level => {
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

        let Some(Expected { mut words, blank }) = expected else { return };
        if let Target::Requirement(_) = self.target {
            words.retain(|it| it.part != Part::Event && !matches!(it.word, ":" | "if"));
        }
        // The author's own names come before the many built-in ones.
        let is_ours = |name| view.config.thing_named(name).is_some_and(|thing| !thing.is_own());
        words.sort_by_cached_key(|it| it.part == Part::Name && is_ours(it.word));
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
                let (console, before) = (self.clone(), before.to_owned());
                let write_place = move |cell| console.write(&before, &place_words(cell));
                ui.item(Rect { width: 260, height: 36, ..area }, "Pick the place on the map")
                    .picture(Picture::of(Sprite::Flag))
                    .key(COMPLETE_KEY)
                    .hint("Or type its column and its row.")
                    .sends(PlacePicker::open("Which place?", write_place));
                return self.lay_out_words(ui, area.below(44), view, &self.input.text, &words);
            }
            Some(Blank::Row) => return ui.note(area, "Type the row."),
            Some(Blank::Text) => return ui.note(area, "Type the words to show."),
        };
        if let Some(first) = words.first() {
            ui.shortcut().key(COMPLETE_KEY).sends(self.write(before, first.word));
        }
        self.lay_out_words(ui, area, view, before, &words);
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
            .sends(self.keep());
        row.button(ui, "← Last word")
            .hint("Take the last word back.")
            .sends(self.with_text(without_last_word.into()));
        row.button(ui, "Cancel")
            .key(UiKey::Escape)
            .hint("Leave the triggers as they were.")
            .sends(Command::CloseConsole);
    }

    fn lay_out_words(
        &self,
        ui: &mut Ui,
        area: Rect,
        view: &LevelView,
        before: &str,
        words: &[Suggestion],
    ) {
        let has_help = words.iter().any(|word| !word.help().is_empty());
        let size = Point::new(if has_help { 330 } else { 164 }, 36);
        let items = Items { name: &self.input.text, count: words.len(), size, chosen: 0 };
        for (index, place) in ui.list(area, items) {
            let Suggestion { word, sprite, .. } = words[index];
            let help = words[index].help();
            ui.card(place, word).value(help).hint(help).sends(self.write(before, word));
            let thing = view.config.thing_named(word).filter(|_| words[index].part == Part::Name);
            let picture = thing.map(|it| view.board().picture_of(it)).or(sprite.map(Picture::of));
            if let Some(picture) = picture {
                draw::swatch(ui.canvas, picture, place.at(6, 6));
            }
            let text = place.beyond(if picture.is_some() { 34 } else { 10 });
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
