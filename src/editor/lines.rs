//! A list of trigger lines, as the pages of a level, of the hero and of a thing all show it.

use super::command::{Command, edit};
use super::console::Console;
use super::document::Document;
use crate::draw::colours::{self, BAD, GOOD, TEXT};
use crate::draw::goal_words::GoalWords;
use crate::draw::{self, GLYPH, Rect, Style};
use crate::pack::json::Json;
use crate::pack::json_path::JsonPath;
use crate::pack::triggers::Owner;
use crate::store::draft::{CheckScope, Draft};
use crate::text::{sentence, shortened};
use crate::ui::{Items, Ui};
use crate::world::Point;

/// Where in the config some trigger lines are.
#[derive(Clone)]
pub(super) struct LineList {
    pub path: JsonPath,
    pub owner: Owner,
    /// The list that counts while there is none at `path`. A change makes a copy of it.
    pub inherited: Option<JsonPath>,
}

impl LineList {
    pub fn at(path: JsonPath, owner: Owner) -> Self {
        Self { path, owner, inherited: None }
    }

    pub fn of_level(draft: &Draft) -> Self {
        let path = JsonPath::of_level(draft.level).key("triggers");
        Self { path, owner: Owner::Level, inherited: Some(JsonPath::of(&["triggers"])) }
    }

    pub fn lines<'a>(&self, config: &'a Json) -> &'a [Json] {
        config.at(&self.path).or(self.inherited_in(config)).map_or(&[], Json::items)
    }

    fn inherited_in<'a>(&self, config: &'a Json) -> Option<&'a Json> {
        config.at(self.inherited.as_ref()?)
    }

    pub fn change(
        &self,
        draft: &mut Draft,
        change: impl FnOnce(&mut Vec<Json>),
    ) -> Result<(), String> {
        let mut lines = self.lines(draft.json()).to_vec();
        change(&mut lines);
        let is_needed = !lines.is_empty() || self.inherited_in(draft.json()).is_some();
        // A line may name a level or a variable that is elsewhere in the game.
        draft.change(CheckScope::WholePack, |json| {
            json.set_at(&self.path, is_needed.then(|| Json::list(lines)))
        })
    }

    /// The command that opens the console on a new line.
    pub fn write_new(&self) -> Command {
        Command::WriteTrigger(Console::for_line(self.clone(), None, ""))
    }

    pub fn lay_out(&self, ui: &mut Ui, area: Rect, document: &Document) {
        let lines = self.lines(document.json());
        let size = Point::new(area.width, 46);
        let items = Items { name: "triggers", count: lines.len(), size, chosen: 0 };
        for (index, place) in ui.list(area, items) {
            self.row(ui, place, document, index, &lines[index].as_typed());
        }
    }

    fn row(&self, ui: &mut Ui, area: Rect, document: &Document, index: usize, line: &str) {
        let view = &document.view;
        let remark = match view.trigger_parser(self.owner).parse(line) {
            Ok(trigger) if trigger.wins() && self.owner == Owner::Level => {
                let goal = GoalWords::without_progress(&view.config).of_goal(&trigger);
                Some((format!("Goal: {goal}"), GOOD))
            }
            Ok(_) => None,
            Err(error) => Some((sentence(error.message), BAD)),
        };
        let name = format!("T{}", index + 1);
        let main = Rect { width: area.width - 68, ..area };
        let open = Command::WriteTrigger(Console::for_line(self.clone(), Some(index), line));
        ui.card(main, &name).wide().value(line).hint(line).sends(open);
        ui.label(main.beyond(6), &name, Style::plain(colours::ICE));
        show_line(ui, main.beyond(40), line, remark);
        let square = |x| Rect { width: 32, ..area.beyond(main.width + x) };
        let (list, above) = (self.clone(), index.saturating_sub(1));
        ui.button(square(2), &format!("Move {name} up"))
            .caption("↑")
            .disabled_if(index == 0, "It is the first already.")
            .hint("Triggers run from the top down.")
            .sends(edit(move |it| list.change(&mut it.draft, |lines| lines.swap(index, above))));
        let list = self.clone();
        ui.button(square(36), &format!("Remove {name}"))
            .caption("×")
            .hint("Remove this trigger.")
            .sends(edit(move |it| list.change(&mut it.draft, |lines| _ = lines.remove(index))));
    }
}

/// A row has room for two lines of text. A remark takes the second.
pub(super) fn show_line(ui: &mut Ui, area: Rect, line: &str, remark: Option<(String, Style)>) {
    let columns = (area.width / GLYPH.x - 1) as usize;
    let wrapped = draw::wrapped(line, columns);
    let rows = match (remark, wrapped.split_first()) {
        (Some(remark), _) => vec![(line.to_owned(), TEXT), remark],
        (None, Some((first, rest @ [_, ..]))) => {
            vec![(first.clone(), TEXT), (rest.join(" "), TEXT)]
        }
        (None, _) => return ui.label(area, line, TEXT),
    };
    for (y, (text, style)) in [3, 22].into_iter().zip(rows) {
        ui.label(Rect { height: 18, ..area.below(y) }, &shortened(&text, columns), style);
    }
}
