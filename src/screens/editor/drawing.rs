//! The editor on the screen: the map where it is in play, and the tools in the HUD's place.

use super::commands::{self, CONTROLS, Command, QUICK_TILES};
use super::{Editor, report};
use crate::draw::colours::{self, ACCENT, QUIET, TEXT};
use crate::draw::{self, Canvas, HUD, Line, Picture, Rect, Rgba, Style};
use crate::pack::Problem;
use crate::pack::symbols::Thing;
use crate::screens::Context;
use crate::text::{counted, shortened};
use crate::world::{Point, TILE};

const COLUMNS_OF_TEXT: usize = 88;
/// What the report's key takes of them.
const COLUMNS_OF_KEY: usize = 9;
const BRUSH: Point = HUD.at(HUD.width - 30, 6);
/// The two lines under the toolbar. A click there opens the report.
pub(super) const STATUS: Rect = Rect::new(0, HUD.y + 31, HUD.width, HUD.height - 31);

fn colour_of(problem: &Problem) -> Rgba {
    if problem.is_error() { colours::RED } else { colours::GOLD }
}

fn style_of(problem: &Problem) -> Style {
    Style::plain(colour_of(problem))
}

impl Editor {
    pub fn draw(&self, canvas: &mut dyn Canvas, context: &Context) {
        if let Some(trial) = &self.trial {
            return trial.draw(canvas, context);
        }
        self.painter.draw(canvas, self.view.board());
        self.draw_marks(canvas);
        self.painter.draw_cursor(canvas);
        self.draw_problem_at_cursor(canvas);
        self.draw_toolbar(canvas);
        self.draw_status(canvas);
        if let Some(panel) = &self.panel {
            panel.draw(canvas, &self.view);
        }
        if let Some(report) = &self.report {
            report.draw(canvas);
        }
        if let Some(prompt) = &self.prompt {
            prompt.draw(canvas);
        }
        if let Some(question) = &self.question {
            question.draw(canvas);
        }
        self.draw_danger(canvas);
    }

    fn draw_marks(&self, canvas: &mut dyn Canvas) {
        if let Some(route) = &self.route {
            for (size, colour) in [(6, colours::INK), (4, colours::GREEN)] {
                let inset = (TILE - size) / 2;
                for at in route.points.iter().step_by(3) {
                    canvas.rectangle(Rect::new(at.x + inset, at.y + inset, size, size), colour);
                }
            }
        }
        for problem in &self.view.problems {
            if let Some(area) = problem.cell.map(Rect::of_cell) {
                canvas.outline(area.grown(4), 5, colours::INK);
                canvas.outline(area.grown(3), 3, colour_of(problem));
            }
        }
    }

    fn draw_problem_at_cursor(&self, canvas: &mut dyn Canvas) {
        let is_here = |problem: &&Problem| problem.cell == Some(self.painter.cursor);
        let Some(problem) = self.view.problems.iter().find(is_here) else { return };
        let cursor = Rect::of_cell(self.painter.cursor);
        let lines = draw::wrapped(&problem.message, 44);
        let height = lines.len() as i32 * draw::LINE_HEIGHT + 8;
        let y = if cursor.y > draw::MAP.height / 2 {
            cursor.y - height - 12
        } else {
            cursor.y + TILE + 12
        };
        let area = Rect::new((cursor.x - 175).clamp(8, 342), y, 370, height);
        draw::panel(canvas, area);
        draw::paragraph(canvas, &lines, area.at(9, 6), style_of(problem));
    }

    /// It has a place of its own, so that no notice can take it away.
    fn draw_danger(&self, canvas: &mut dyn Canvas) {
        let Some(danger) = &self.danger else { return };
        let lines = draw::wrapped(danger, COLUMNS_OF_TEXT);
        let area = Rect::new(0, 0, draw::MAP.width, lines.len() as i32 * draw::LINE_HEIGHT + 2);
        draw::panel(canvas, area);
        draw::paragraph(canvas, &lines, area.at(8, 3), Style::plain(colours::RED));
    }

    fn draw_toolbar(&self, canvas: &mut dyn Canvas) {
        draw::hud_background(canvas);
        let brush = self.view.config.legend.thing(self.painter.brush);
        let controls = CONTROLS.iter().map(|control| {
            (Picture::of(control.sprite), control.command == Command::Use(self.painter.tool))
        });
        let tiles = self
            .view
            .config
            .entries()
            .take(QUICK_TILES)
            .map(|entry| (entry.picture(), entry.thing == brush));
        for (index, (picture, is_chosen)) in controls.chain(tiles).enumerate() {
            let area = commands::slot(index);
            let ground = if self.hovered == Some(index) { colours::EDGE } else { colours::RAISED };
            canvas.rectangle(area, if index < CONTROLS.len() { ground } else { colours::BEIGE });
            canvas.sprite(picture, area.at(2, 2));
            if is_chosen {
                canvas.outline(area.grown(1), 2, colours::GOLD);
            }
        }
        canvas.text("Tile", BRUSH + Point::new(-38, 4), QUIET);
        draw::swatch(canvas, self.view.config.entry(brush).picture(), BRUSH);
        self.view.board().draw_on_tile(canvas, self.painter.brush, BRUSH);
    }

    fn place(&self) -> String {
        let view = &self.view;
        format!("Level {}/{} {}", view.level + 1, view.level_count, view.layout)
    }

    fn draw_status(&self, canvas: &mut dyn Canvas) {
        let star = if self.view.has_unsaved_work { "*" } else { "" };
        let cursor = self.painter.cursor;
        let (verdict, style) = self.verdict();
        let mut line = Line::at(canvas, HUD.at(8, 31));
        line.text(&(shortened(&self.place(), 27) + star), TEXT).gap();
        line.text(&format!("{:>2},{:<2}", cursor.column() + 1, cursor.row() + 1), QUIET).gap();
        line.text(&verdict, style);
        let keys = [("Tab", "more"), ("F7", "play"), ("F8", "solve"), ("Esc", "leave")];
        Line::at(canvas, HUD.at(418, 31)).keys(&keys);

        let (hint, style) = self.hint();
        let mut columns = COLUMNS_OF_TEXT;
        if hint.chars().count() > columns || !self.view.pack_problems.is_empty() {
            columns -= COLUMNS_OF_KEY;
            Line::at(canvas, HUD.at(650, 45)).keys(&[(report::KEY_NAME, "read")]);
        }
        canvas.text(&shortened(&hint, columns), HUD.at(8, 45), style);
    }

    /// It is "Valid" only if `check` has nothing to say of the whole pack.
    fn verdict(&self) -> (String, Style) {
        let view = &self.view;
        let green = Style::plain(colours::GREEN);
        if let Some(search) = &self.search {
            (format!("Solving: {}%", search.percent()), ACCENT)
        } else if let Some(route) = &self.route {
            (format!("Won in {}", draw::clock_time(route.time())), green)
        } else if let Some(first) = view.problems.first() {
            (counted(view.problems.len(), "problem"), style_of(first))
        } else if let Some(worst) = view.pack_problems.iter().max_by_key(|each| each.is_error()) {
            (format!("{} elsewhere", view.pack_problems.len()), style_of(worst))
        } else {
            ("Valid".into(), green)
        }
    }

    /// The status lines in full, and then all that `check` would say.
    pub(super) fn messages(&self) -> Vec<(String, Style)> {
        let problems = &self.view.pack_problems;
        let heading = format!("{} in the whole pack", counted(problems.len(), "problem"));
        let mut messages = vec![(self.place(), TEXT), self.hint(), (heading, TEXT)];
        messages.extend(problems.iter().map(|problem| (problem.to_string(), style_of(problem))));
        messages
    }

    /// What the pointer is over; or else the first problem; or else how to use the tool.
    fn hint(&self) -> (String, Style) {
        let view = &self.view;
        let under_cursor = view.config.legend.thing(view.grid[self.painter.cursor]);
        let tool =
            CONTROLS.iter().position(|control| control.command == Command::Use(self.painter.tool));
        let explain_slot = |index: usize| match CONTROLS.get(index) {
            Some(control) => Some(control.help.to_owned()),
            None => view
                .config
                .entries()
                .nth(index - CONTROLS.len())
                .map(|entry| view.explain(entry.thing)),
        };
        match (self.hovered, view.problems.first()) {
            (Some(slot), _) => (explain_slot(slot).unwrap_or_default(), TEXT),
            _ if self.panel.is_some() => {
                ("Arrows select, Enter chooses, and Tab goes back to the map.".into(), QUIET)
            }
            (_, Some(problem)) if problem.is_error() || under_cursor == Thing::FLOOR => {
                (problem.message.clone(), style_of(problem))
            }
            _ if under_cursor != Thing::FLOOR && !self.painter.is_in_stroke() => {
                (view.explain(under_cursor), QUIET)
            }
            _ => (tool.and_then(explain_slot).unwrap_or_default(), QUIET),
        }
    }
}
