//! A level's triggers: their lines, and goals that take two clicks.

use super::BODY;
use crate::draw::colours::{self, BAD, GOOD, QUIET, TEXT};
use crate::draw::{self, Rect, Style};
use crate::pack::json::Json;
use crate::screens::editor::console::Console;
use crate::screens::editor::dialog::Prompt;
use crate::screens::editor::ui::{Items, Outcome, Row, Scroller, Ui};
use crate::screens::editor::{Editor, popups};
use crate::store::draft::{Genre, Reach};
use crate::text::sentence;
use crate::world::{Point, Task};

/// What is asked before a goal's line is whole. The answer takes the place of its `#`.
#[derive(Clone, Copy)]
enum Blank {
    Nothing,
    Number(&'static str, u32),
    Place,
}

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

impl Editor {
    /// The level's own, or else those of the pack.
    fn trigger_lines(&self) -> &[Json] {
        let own = self.draft.levels()[self.draft.level].get("triggers");
        own.or(self.draft.json().get("triggers")).map_or(&[], Json::items)
    }

    /// Those of the pack become the level's own.
    pub(in crate::screens::editor) fn change_triggers(
        &mut self,
        change: impl FnOnce(&mut Vec<Json>),
    ) -> Outcome {
        let mut lines = self.trigger_lines().to_vec();
        change(&mut lines);
        let level = self.draft.level;
        self.draft.change(Reach::ThisLevel, |json| {
            let is_needless = lines.is_empty() && json.get("triggers").is_none();
            let level = &mut json.list_mut("levels")[level];
            if is_needless {
                level.remove("triggers")
            } else {
                level.set("triggers", Json::list(lines))
            }
        })
    }

    pub(super) fn lay_out_triggers(&self, ui: &mut Ui) {
        self.lay_out_level_switch(ui, BODY);
        ui.paragraph(Rect { height: 36, ..BODY.below(40) }, &self.ways_to_win(), QUIET);
        let mut row = Row(BODY.at(0, 80));
        row.button(ui, "Add a goal…")
            .hint("Another way to win this level.")
            .does(Self::offer_goals);
        let new = row
            .button(ui, "Add a trigger…")
            .hint("A message, a wall that opens, an ambush, a prize, or a way to lose.");
        new.does(|editor| editor.console = Some(Console::new(None, String::new())));
        let lines = self.trigger_lines();
        let area = BODY.below(114);
        let size = Point::new(area.width, 46);
        let items = Items { scroller: Scroller::Things, count: lines.len(), size, chosen: 0 };
        for (index, place) in ui.list(area, items) {
            self.lay_out_trigger(ui, place, index, lines[index].as_typed());
        }
    }

    fn lay_out_trigger(&self, ui: &mut Ui, area: Rect, index: usize, line: String) {
        let main = Rect { width: area.width - 68, ..area };
        let (meaning, style) = match self.vocabulary().parse(&line) {
            Ok(trigger) if trigger.wins() => {
                let goal = draw::goal::describe(&trigger, self.vocabulary().breeds, &|_| None);
                (format!("Goal: {goal}"), GOOD)
            }
            Ok(_) => (String::new(), QUIET),
            Err(fault) => (sentence(fault.message), BAD),
        };
        ui.ground(main, false);
        ui.label(main.beyond(6), &format!("T{}", index + 1), Style::plain(colours::ICE));
        let words =
            Rect { height: if meaning.is_empty() { main.height } else { 24 }, ..main.beyond(46) };
        ui.label(words, &line, TEXT);
        ui.label(Rect { height: 18, ..main.beyond(46).below(22) }, &meaning, style);
        ui.spot(main)
            .hint(line.clone())
            .does(move |editor| editor.console = Some(Console::new(Some(index), line.clone())));
        let square = |x| Rect { width: 32, ..area.beyond(main.width + x) };
        let earlier = ui.button(square(2), "↑").hint("Triggers run from the top down.");
        earlier.tries(move |editor| {
            editor.change_triggers(|lines| lines.swap(index, index.saturating_sub(1)))
        });
        let remove = ui.button(square(36), "×").hint("Remove it.");
        remove.tries(move |editor| editor.change_triggers(|lines| _ = lines.remove(index)));
    }

    fn ways_to_win(&self) -> String {
        let words = |task: &Task| match task {
            Task::TakeGold => "taking all the gold",
            Task::FindDoorKey => "finding the key",
            Task::BeatGuards => "beating the guards",
            Task::Leave => "reaching the exit",
            Task::HoldKeep => "beating the last wave",
        };
        let tasks: Vec<_> =
            self.view.level().into_iter().flat_map(|level| &level.tasks).map(words).collect();
        match &tasks[..] {
            [] => "With no exit and no gold, this level is won only by a goal.".into(),
            _ => format!(
                "This level is won by {}, or by any goal that you add here.",
                tasks.join(" and ")
            ),
        }
    }

    fn offer_goals(&mut self) {
        let unsuited = if self.view.genre == Genre::Siege { Suits::Others } else { Suits::Sieges };
        let goals: Vec<_> = GOALS.into_iter().filter(|&(.., suits)| suits != unsuited).collect();
        self.show(move |_, ui| {
            for (index, area) in popups::rows(ui, "Add a goal", goals.len()) {
                let (label, line, blank, _) = goals[index];
                let spot = ui.item(area, None, label, false).hint(line.replace('#', "…"));
                spot.tries(move |editor| editor.begin_goal(line, blank));
            }
        });
    }

    fn begin_goal(&mut self, line: &'static str, blank: Blank) -> Outcome {
        let add = move |editor: &mut Self, answer: &str| {
            let line = line.replace('#', answer.trim());
            editor.vocabulary().parse(&line).map_err(|fault| sentence(fault.message))?;
            editor.change_triggers(|lines| lines.push(Json::text(line)))
        };
        match blank {
            Blank::Nothing => return add(self, ""),
            Blank::Number(question, usual) => {
                self.ask(Prompt::new(question, "", usual.to_string()), add)
            }
            Blank::Place => self.pick_place("Reach which place?", move |editor, cell| {
                add(editor, &format!("{} {}", cell.column(), cell.row()))
            }),
        }
        Ok(())
    }
}
