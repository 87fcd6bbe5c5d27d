//! The Triggers page: a level's triggers, and ready-made goals to add to them.

use super::{BODY, Selection, level_buttons};
use crate::draw::colours::{self, BAD, GOOD, QUIET, TEXT};
use crate::draw::goal_words::GoalWords;
use crate::draw::{Rect, Style};
use crate::editor::command::{Command, edit, prompt};
use crate::editor::console::place_words;
use crate::editor::document::Document;
use crate::editor::level_view::LevelView;
use crate::editor::map::PlacePicker;
use crate::editor::popups::{self, Popup};
use crate::pack::json::Json;
use crate::store::draft::{CheckScope, Draft, Genre};
use crate::text::sentence;
use crate::ui::{ButtonRow, Items, Ui};
use crate::world::{Point, Task};

/// What a goal needs to ask the author. The answer replaces the `#` in the goal's line.
#[derive(Clone, Copy)]
enum Blank {
    Nothing,
    Number(&'static str, u32),
    Place,
}

/// The levels that a goal is offered for.
#[derive(Clone, Copy, PartialEq)]
enum Suits {
    Sieges,
    Others,
    Both,
}

#[rustfmt::skip]
const GOALS: [(&str, &str, Blank, Suits); 9] = [
    ("Beat some enemies", "when beaten >= #: win", Blank::Number("How many enemies?", 10), Suits::Both),
    ("Beat every enemy", "when enemies = 0: win", Blank::Nothing, Suits::Others),
    ("Reach a place", "when hero at #: win", Blank::Place, Suits::Both),
    ("Last for a time", "when time >= #: win", Blank::Number("How many seconds?", 60), Suits::Others),
    ("Break every brick", "when bricks = 0: win", Blank::Nothing, Suits::Others),
    ("Score some points", "when score >= #: win", Blank::Number("How many points?", 50), Suits::Both),
    ("Reach a wave", "when wave >= #: win", Blank::Number("Which wave?", 3), Suits::Sieges),
    ("Save up coins", "when coins >= #: win", Blank::Number("How many coins?", 200), Suits::Sieges),
    ("Build some towers", "when towers >= #: win", Blank::Number("How many towers?", 8), Suits::Sieges),
];

/// Returns the level's own triggers, or else those of the pack.
fn trigger_lines(draft: &Draft) -> &[Json] {
    let own = draft.levels()[draft.level].get("triggers");
    own.or(draft.json().get("triggers")).map_or(&[], Json::items)
}

/// If the level was using the pack's triggers, it gets a changed copy of them.
pub(in crate::editor) fn change_triggers(
    draft: &mut Draft,
    change: impl FnOnce(&mut Vec<Json>),
) -> Result<(), String> {
    let mut lines = trigger_lines(draft).to_vec();
    change(&mut lines);
    let level = draft.level;
    draft.change(CheckScope::ThisLevel, |json| {
        let is_needless = lines.is_empty() && json.get("triggers").is_none();
        let level = &mut json.list_mut("levels")[level];
        if is_needless {
            level.remove("triggers")
        } else {
            level.set("triggers", Json::list(lines))
        }
    })
}

pub(super) fn lay_out(ui: &mut Ui, document: &Document) {
    ui.note(Rect { height: 36, ..BODY.below(40) }, &ways_to_win(&document.view));
    let mut row = ButtonRow(BODY.at(0, 80));
    row.button(ui, "Add a goal…")
        .hint("Another way to win this level.")
        .sends(Command::ShowPopup(Popup::new(goals)));
    row.button(ui, "Add a trigger…")
        .hint("A message, a wall that opens, an ambush, a prize, or a way to lose.")
        .sends(Command::WriteTrigger(None, String::new()));
    level_buttons(ui, Some(BODY), document);
    let lines = trigger_lines(&document.draft);
    let size = Point::new(BODY.width, 46);
    let items = Items { name: "triggers", count: lines.len(), size, chosen: 0 };
    for (index, place) in ui.list(BODY.below(114), items) {
        trigger_row(ui, place, &document.view, index, &lines[index].as_typed());
    }
}

fn trigger_row(ui: &mut Ui, area: Rect, view: &LevelView, index: usize, line: &str) {
    let parser = view.trigger_parser();
    let (meaning, style) = match parser.parse(line) {
        Ok(trigger) if trigger.wins() => {
            (format!("Goal: {}", GoalWords::without_progress(&view.config).of_goal(&trigger)), GOOD)
        }
        Ok(_) => (String::new(), QUIET),
        Err(error) => (sentence(error.message), BAD),
    };
    let name = format!("T{}", index + 1);
    let main = Rect { width: area.width - 68, ..area };
    let open = Command::WriteTrigger(Some(index), line.into());
    ui.card(main, &name).wide().value(line).hint(line).sends(open);
    ui.label(main.beyond(6), &name, Style::plain(colours::ICE));
    let height = if meaning.is_empty() { main.height } else { 24 };
    ui.label(Rect { height, ..main.beyond(46) }, line, TEXT);
    ui.label(Rect { height: 18, ..main.beyond(46).below(22) }, &meaning, style);
    let square = |x| Rect { width: 32, ..area.beyond(main.width + x) };
    let above = index.saturating_sub(1);
    ui.button(square(2), &format!("Move {name} up"))
        .caption("↑")
        .hint("Triggers run from the top down.")
        .sends(edit(move |it| change_triggers(&mut it.draft, |lines| lines.swap(index, above))));
    ui.button(square(36), &format!("Remove {name}"))
        .caption("×")
        .hint("Remove it.")
        .sends(edit(move |it| change_triggers(&mut it.draft, |lines| _ = lines.remove(index))));
}

fn ways_to_win(view: &LevelView) -> String {
    let words = |task: &Task| match task {
        Task::TakeGold => "taking all the gold",
        Task::FindDoorKey => "finding the key",
        Task::BeatGuards => "beating the guards",
        Task::Leave => "reaching the exit",
        Task::DefendKeep => "beating the last wave",
    };
    let tasks: Vec<_> =
        view.level().into_iter().flat_map(|level| &level.tasks).map(words).collect();
    if tasks.is_empty() {
        return "With no exit and no gold, this level is won only by a goal.".into();
    }
    format!("This level is won by {}, or by any goal that you add here.", tasks.join(" and "))
}

fn goals(ui: &mut Ui, document: &Document, _: &Selection) {
    let unsuited = if document.view.genre == Genre::Siege { Suits::Others } else { Suits::Sieges };
    let goals: Vec<_> = GOALS.into_iter().filter(|&(.., suits)| suits != unsuited).collect();
    for (index, area) in popups::rows(ui, "Add a goal", goals.len()) {
        let (label, line, blank, _) = goals[index];
        let add = move |answer: String| add_goal(line.replace('#', answer.trim()));
        ui.item(area, label).hint(line.replace('#', "…")).sends(match blank {
            Blank::Nothing => add_goal(line.into()),
            Blank::Number(question, usual) => prompt([question, "", &usual.to_string()], None, add),
            Blank::Place => PlacePicker::open("Reach which place?", move |at| add(place_words(at))),
        });
    }
}

fn add_goal(line: String) -> Command {
    edit(move |document| {
        document.view.trigger_parser().parse(&line).map_err(|error| error.message)?;
        change_triggers(&mut document.draft, |lines| lines.push(Json::text(&line)))
    })
}
