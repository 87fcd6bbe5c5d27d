//! Messages in full, however long or many they are. A click on a problem goes to it.

use super::Editor;
use super::pages::Page;
use super::pages::screens::{Part, looks_keys};
use super::popups::frame;
use super::ui::Items;
use crate::draw::colours::{self, QUIET, TEXT};
use crate::draw::{self, LINE_HEIGHT, Rect, Style};
use crate::pack::Problem;
use crate::pack::json_path::{JsonPath, Step};
use crate::store::draft::Family;
use crate::text::counted;
use crate::world::Point;

const COLUMNS: usize = 78;

pub(super) fn style_of(problem: &Problem) -> Style {
    Style::plain(if problem.is_error() { colours::RED } else { colours::GOLD })
}

impl Editor {
    /// The status lines in full, and then all that `check` would say.
    pub(super) fn open_report(&mut self) {
        let mut problems = self.audit.finish().to_vec();
        problems.extend_from_slice(&self.pictures.warnings);
        let heading = format!("{} in the whole pack", counted(problems.len(), "problem"));
        let mut lines = Vec::new();
        let mut add = |message: &str, style: Style, problem: Option<usize>| {
            lines.extend(
                draw::wrapped(message, COLUMNS).into_iter().map(|line| (line, style, problem)),
            );
            lines.push((String::new(), style, None));
        };
        let (hint, style) = self.standing_hint();
        add(&self.place(), TEXT, None);
        add(&hint, style, None);
        add(&heading, QUIET, None);
        for (index, problem) in problems.iter().enumerate() {
            add(&problem.to_string(), style_of(problem), Some(index));
        }
        self.show(move |_, ui| {
            let inside = frame(ui, "Messages", Point::new(660, 30 * LINE_HEIGHT));
            let size = Point::new(inside.width, LINE_HEIGHT);
            let items = Items::on_popup(lines.len(), size);
            let rows = ui.list(inside, items);
            let pointed = rows.iter().find(|&&(_, area)| ui.is_pointed(area.grown(1)));
            let pointed = pointed.and_then(|&(index, _)| lines[index].2);
            for (index, area) in rows {
                let (line, style, problem) = &lines[index];
                if problem.is_some() && *problem == pointed {
                    ui.canvas.rectangle(area.grown(1), colours::RAISED);
                }
                ui.label(area.beyond(4), line, *style);
                if let Some(problem) = problem.map(|index| problems[index].clone()) {
                    let spot = ui.spot(Rect { height: LINE_HEIGHT, ..area });
                    spot.hint("Go to it.").does(move |editor| editor.go_to(&problem));
                }
            }
        });
    }

    fn go_to(&mut self, problem: &Problem) {
        if let Some(offset) = problem.offset {
            self.go_to_key(&self.draft.path_to(offset));
        } else if let Some(level) = self.draft.level_with(&problem.file) {
            self.draft.level = level;
            self.painter.cursor = problem.cell.unwrap_or(self.painter.cursor);
            self.open(Page::Map);
        } else {
            self.open(Page::Pictures);
        }
    }

    /// To the page that has this part of the config.
    fn go_to_key(&mut self, path: &JsonPath) {
        let mut steps = &path.0[..];
        for (family, page) in [
            (Family::Breed, Page::Enemies),
            (Family::Tower, Page::Towers),
            (Family::ResearchItem, Page::Research),
        ] {
            if let Some(rest) = path.beyond(&family.table()) {
                let is_named = |name: &String| rest.first().is_some_and(|step| step.is_key(name));
                let names = family.names(self.draft.json());
                return self.open_at(page, names.iter().position(is_named).unwrap_or(0));
            }
        }
        let mut page = Page::Pack;
        if let [_, Step::Item(level), rest @ ..] = steps {
            if steps[0].is_key("levels") {
                self.draft.level = *level;
                page = Page::Levels;
                steps = rest;
            }
        }
        match steps {
            [first, _, Step::Item(wave), ..] if first.is_key("siege") => {
                self.open_at(Page::Waves, wave + 1)
            }
            [first, ..] if first.is_key("siege") => self.open_at(Page::Waves, 0),
            [first, ..] if first.is_key("triggers") => self.open(Page::Triggers),
            [first, ..] if first.is_key("duel") => self.open(Page::Duel),
            [first, ..] if first.is_key("screens") => self.open_at(Page::Screens, 0),
            [first, ..] if looks_keys().iter().any(|key| first.is_key(key.name)) => {
                let part = if page == Page::Pack { Part::AllLevels } else { Part::ThisLevel };
                self.open_at(Page::Screens, part as usize)
            }
            _ => self.open(page),
        }
    }
}
