//! The pages of triggers for one level and for all levels, with ready-made goals to add to them.

use super::{BODY, behaviours, level_buttons};
use crate::draw::colours::{self, GOOD};
use crate::draw::{Rect, Style};
use crate::editor::command::{Command, edit, prompt};
use crate::editor::console::{Console, place_words};
use crate::editor::document::Document;
use crate::editor::level_view::LevelView;
use crate::editor::lines::{LineList, show_line};
use crate::editor::map::PlacePicker;
use crate::editor::popups::{self, Popup};
use crate::pack::json::Json;
use crate::pack::json_path::JsonPath;
use crate::pack::triggers::Owner;
use crate::store::draft::{CheckScope, Genre, ItemKind};
use crate::ui::{ButtonRow, Ui};
use crate::world::{Point, Task};

/// What a goal needs to ask the author. The answer replaces the `#` in the goal's line.
#[derive(Clone, Copy)]
enum Blank {
    Nothing,
    Number(&'static str, u32),
    Place,
    Thing,
}

/// The levels that a goal is offered for.
#[derive(Clone, Copy, PartialEq)]
enum Suits {
    Sieges,
    Others,
    Both,
}

#[rustfmt::skip]
const GOALS: [(&str, &str, Blank, Suits); 10] = [
    ("Beat some enemies", "when beaten >= #: win", Blank::Number("How many enemies?", 10), Suits::Both),
    ("Beat every enemy", "when enemies = 0: win", Blank::Nothing, Suits::Others),
    ("Clear every one of something", "when count # = 0: win", Blank::Thing, Suits::Both),
    ("Reach a place", "when hero at #: win", Blank::Place, Suits::Both),
    ("Last for a time", "when time >= #: win", Blank::Number("How many seconds?", 60), Suits::Others),
    ("Break every brick", "when bricks = 0: win", Blank::Nothing, Suits::Others),
    ("Score some points", "when score >= #: win", Blank::Number("How many points?", 50), Suits::Both),
    ("Reach a wave", "when wave >= #: win", Blank::Number("Which wave?", 3), Suits::Sieges),
    ("Save up coins", "when coins >= #: win", Blank::Number("How many coins?", 200), Suits::Sieges),
    ("Build some towers", "when towers >= #: win", Blank::Number("How many towers?", 8), Suits::Sieges),
];

pub(super) fn lay_out_for_level(ui: &mut Ui, document: &Document) {
    let list = LineList::of_level(&document.draft);
    let mut note = ways_to_win(&document.view);
    if document.json().at(&list.path).is_none() && !list.lines(document.json()).is_empty() {
        note += " These triggers are those of all levels. A change here is for this level only.";
    }
    let requirement = document.draft.nearest_key("win_requires");
    lay_out(ui, document, &note, list, requirement);
    level_buttons(ui, Some(BODY), document);
}

pub(super) fn lay_out_for_game(ui: &mut Ui, document: &Document) {
    let list = LineList::at(JsonPath::of(&["triggers"]), Owner::Level);
    let note = "Every level that has no triggers of its own uses these.";
    lay_out(ui, document, note, list, JsonPath::of(&["win_requires"]));
    ui.heading(BODY, "All levels");
}

fn lay_out(ui: &mut Ui, document: &Document, note: &str, list: LineList, requirement: JsonPath) {
    ui.note(Rect { height: 36, ..BODY.below(40) }, note);
    let mut row = ButtonRow(BODY.at(0, 80));
    row.button(ui, "Add a goal…")
        .hint("Say how the level is won.")
        .sends(Command::ShowPopup(goals(list.clone())));
    row.button(ui, "Add a trigger…")
        .hint("A message, a wall that opens, an ambush, a prize, or a way to lose.")
        .sends(list.write_new());
    let mut area = BODY.below(114);
    if let Some(condition) = document.json().at(&requirement).filter(|json| !json.is_null()) {
        requirement_row(ui, Rect { height: 44, ..area }, &condition.as_typed(), requirement);
        area = area.below(50);
    }
    list.lay_out(ui, area, document);
}

fn requirement_row(ui: &mut Ui, area: Rect, condition: &str, path: JsonPath) {
    let main = Rect { width: area.width - 34, ..area };
    let about = match path.parent() == JsonPath::default() {
        true => "On all levels, the exit, the gold or the last wave needs this.",
        false => "The exit, the gold or the last wave wins only while this is true.",
    };
    let open = Command::WriteTrigger(Console::for_requirement(path.clone(), condition));
    ui.card(main, "Needed to win").wide().value(condition).hint(about).sends(open);
    ui.label(main.beyond(6), "Win", Style::plain(colours::ICE));
    show_line(ui, main.beyond(40), &format!("only when {condition}"), Some((about.into(), GOOD)));
    ui.button(area.beyond(main.width + 2), "Remove what is needed to win").caption("×").sends(
        edit(move |it| it.draft.change(CheckScope::ThisLevel, |json| json.set_at(&path, None))),
    );
}

pub(super) fn ways_to_win(view: &LevelView) -> String {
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
    format!("This level is won by {}, or by any goal that you add.", tasks.join(" and "))
}

fn goals(list: LineList) -> Popup {
    Popup::new(move |ui, document, _| {
        let is_siege = document.view.genre == Genre::Siege;
        let unsuited = if is_siege { Suits::Others } else { Suits::Sieges };
        let opens = if is_siege { "The last wave needs" } else { "The exit opens with" };
        let mut goals = Vec::new();
        for variable in ItemKind::Variable.names(document.json()) {
            let words = variable.replace('_', " ");
            let question = format!("How many {words}?");
            for (start, is_required) in [(opens, true), ("Win with", false)] {
                let add = add_variable_goal(&list, &variable, is_required);
                goals.push((
                    format!("{start} enough {words}"),
                    prompt([&question, "", "10"], None, add),
                ));
            }
        }
        for (label, line, blank, _) in GOALS.into_iter().filter(|&(.., suits)| suits != unsuited) {
            let add = add_goal(&list, line.into());
            let command = match blank {
                Blank::Nothing => add(String::new()),
                Blank::Number(question, usual) => {
                    prompt([question, "", &usual.to_string()], None, add)
                }
                Blank::Place => {
                    PlacePicker::open("Reach which place?", move |at| add(place_words(at)))
                }
                Blank::Thing => {
                    Command::ShowPopup(behaviours::thing_chooser("Clear what?".into(), add))
                }
            };
            goals.push((label.into(), command));
        }
        let path = list.path.parent().key("win_requires");
        let old = document.draft.requirement(&path).map(|old| format!("{old} and "));
        let own = Console::for_requirement(path, &old.unwrap_or_default());
        goals.push((format!("{opens} something else…"), Command::WriteTrigger(own)));
        for (index, area) in popups::grid(ui, "Add a goal", goals.len(), 1, Point::new(400, 32)) {
            let (label, command) = &goals[index];
            ui.item(area, label).sends(command.clone());
        }
    })
}

/// Returns a function from the author's answer to the command that adds the goal.
fn add_goal(list: &LineList, line: String) -> impl Fn(String) -> Command + Clone + use<> {
    let list = list.clone();
    move |answer| {
        let (list, line) = (list.clone(), line.replace('#', answer.trim()));
        edit(move |document| {
            document.view.trigger_parser(Owner::Level).parse(&line).map_err(|it| it.message)?;
            list.change(&mut document.draft, |lines| lines.push(Json::text(&line)))
        })
    }
}

/// Like `add_goal`. A goal that `is_required` opens the exit, and any other wins at once.
fn add_variable_goal(
    list: &LineList,
    variable: &str,
    is_required: bool,
) -> impl Fn(String) -> Command + Clone + use<> {
    let (list, variable) = (list.clone(), variable.to_owned());
    move |answer| {
        let (list, variable) = (list.clone(), variable.clone());
        edit(move |Document { draft, view, .. }| {
            let line = format!("when {variable} >= {}: win", answer.trim());
            view.trigger_parser(Owner::Level).parse(&line).map_err(|it| it.message)?;
            let owner = list.path.parent();
            draft.try_edit(|draft| {
                draft.restart_for_goal(&variable, &owner)?;
                match is_required {
                    true => draft.require(&owner.key("win_requires"), &variable, answer.trim()),
                    false => list.change(draft, |lines| lines.push(Json::text(&line))),
                }
            })
        })
    }
}
