//! The popup that shows every message in full. Choosing a problem goes to it.

use super::command::{Command, edit_then};
use super::document::Document;
use super::map::MapCommand;
use super::pages::Page;
use super::pages::screens::{Part, cosmetic_keys};
use super::popups::{Popup, frame};
use super::status::{level_and_file, style_of};
use crate::draw::colours::{self, QUIET, TEXT};
use crate::draw::{self, LINE_HEIGHT, Rect, Style};
use crate::pack::Problem;
use crate::pack::json_path::{JsonPath, PathStep};
use crate::store::draft::{Draft, ItemKind};
use crate::text::counted;
use crate::ui::{Device, Items};
use crate::world::Point;

const COLUMNS: usize = 78;

struct Entry {
    text: String,
    style: Style,
    problem: Option<Problem>,
}

/// Shows the status lines in full, and then everything that `gremlins check` would say.
pub(super) fn popup(document: &mut Document, advice: (String, Style), device: &Device) -> Popup {
    let mut problems = document.check.finish().to_vec();
    problems.extend_from_slice(&document.pictures.warnings);
    let heading = format!("{} in the whole game", counted(problems.len(), "problem"));
    let mut entries = Vec::new();
    for (text, style) in [(level_and_file(document), TEXT), advice, (heading, QUIET)] {
        entries.push(Entry { text, style, problem: None });
    }
    for problem in problems {
        let text = document.readable(&problem.to_string(), device);
        entries.push(Entry { text, style: style_of(&problem), problem: Some(problem) });
    }
    // Each line has the index of its entry, and says whether it is that entry's first line.
    let mut lines = Vec::new();
    for (index, entry) in entries.iter().enumerate() {
        let wrapped = draw::wrapped(&entry.text, COLUMNS).into_iter().chain([String::new()]);
        lines.extend(wrapped.enumerate().map(|(row, line)| (line, index, row == 0)));
    }
    Popup::new(move |ui, _, _| {
        let inside = frame(ui, "Messages", Point::new(660, 30 * LINE_HEIGHT));
        let size = Point::new(inside.width, LINE_HEIGHT);
        ui.focus_next_control();
        let rows = ui.list(inside, Items { name: "messages", count: lines.len(), size, chosen: 0 });
        let highlighted = rows.iter().find(|&&(_, area)| ui.is_highlighted(area.grown(1)));
        let highlighted_entry = highlighted.map(|&(row, _)| lines[row].1);
        for (row, area) in rows {
            let (line, index, is_first) = &lines[row];
            let Entry { text, style, problem } = &entries[*index];
            let label = if *is_first { text.as_str() } else { "" };
            if let Some(problem) = problem.clone() {
                if highlighted_entry == Some(*index) && !line.is_empty() {
                    ui.canvas.rectangle(area.grown(1), colours::RAISED);
                }
                ui.region(Rect { height: LINE_HEIGHT, ..area }, label)
                    .wide()
                    .hint("Go to it.")
                    .sends(edit_then(move |document| Ok(go_to(&problem, &mut document.draft))));
            } else {
                ui.describe(label);
            }
            ui.label(area.beyond(4), line, *style);
        }
    })
}

/// Selects the problem's level, and returns the command that shows the problem.
fn go_to(problem: &Problem, draft: &mut Draft) -> Command {
    if let Some(offset) = problem.offset {
        return go_to_key(&draft.path_to(offset), draft);
    }
    let Some(level) = draft.level_with(&problem.file) else { return Command::Open(Page::Pictures) };
    draft.level = level;
    problem.cell.map_or(Command::Open(Page::Map), |cell| Command::Map(MapCommand::MoveCursor(cell)))
}

fn go_to_key(path: &JsonPath, draft: &mut Draft) -> Command {
    for kind in [
        ItemKind::Breed,
        ItemKind::Tile,
        ItemKind::Tower,
        ItemKind::Variable,
        ItemKind::Sound,
        ItemKind::ResearchItem,
    ] {
        if let Some(rest) = path.beyond(&kind.table()) {
            let is_named = |name: &String| rest.first().is_some_and(|step| step.is_key(name));
            let index = kind.names(draft.json()).iter().position(is_named);
            return Command::OpenAt(Page::of_items(kind), index.unwrap_or(0));
        }
    }
    let (page, part, steps) = match &path.0[..] {
        [first, PathStep::Item(level), rest @ ..] if first.is_key("levels") => {
            draft.level = *level;
            (Page::Levels, Part::ThisLevel, rest)
        }
        steps => (Page::Game, Part::AllLevels, steps),
    };
    match steps {
        [first, _, PathStep::Item(wave), ..] if first.is_key("siege") => {
            Command::OpenAt(Page::Waves, wave + 1)
        }
        [first, ..] if first.is_key("siege") => Command::OpenAt(Page::Waves, 0),
        [first, ..] if first.is_key("triggers") || first.is_key("win_requires") => {
            Command::Open(if page == Page::Game { Page::SharedTriggers } else { Page::Triggers })
        }
        [first, ..] if first.is_key("hero_triggers") => Command::Open(Page::Hero),
        [first, ..] if first.is_key("duel") => Command::Open(Page::Duel),
        [first, ..] if first.is_key("screens") => Command::OpenAt(Page::Screens, 0),
        [first, ..] if cosmetic_keys().iter().any(|key| first.is_key(key.name)) => {
            Command::OpenAt(Page::Screens, part as usize)
        }
        _ => Command::Open(page),
    }
}
