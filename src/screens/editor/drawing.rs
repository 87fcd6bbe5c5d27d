//! The editor on the screen: the map where it is in play, and the tools in the HUD's place.

use super::Editor;
use super::commands::{self, CONTROLS, Command, QUICK_TILES};
use crate::draw::colours::{self, ACCENT, QUIET, TEXT};
use crate::draw::{self, Canvas, HUD, Line, Picture, Rect, Rgba, Style};
use crate::pack::Problem;
use crate::pack::symbols::Thing;
use crate::screens::Context;
use crate::text::{counted, shortened};
use crate::world::{COLUMNS, Direction, Grid, Point, ROWS, TILE, Tile};

const COLUMNS_OF_TEXT: usize = 88;
const BRUSH: Point = HUD.at(HUD.width - 30, 6);

fn colour_of(problem: &Problem) -> Rgba {
    if problem.is_error() { colours::RED } else { colours::GOLD }
}

impl Editor {
    pub fn draw(&self, canvas: &mut dyn Canvas, context: &Context) {
        if let Some(trial) = &self.trial {
            return trial.draw(canvas, context);
        }
        self.draw_map(canvas);
        self.draw_marks(canvas);
        self.draw_toolbar(canvas);
        self.draw_status(canvas);
        self.panel.iter().for_each(|panel| panel.draw(canvas, &self.view));
        self.prompt.iter().for_each(|prompt| prompt.draw(canvas));
        self.question.iter().for_each(|question| question.draw(canvas));
    }

    fn draw_map(&self, canvas: &mut dyn Canvas) {
        let grid = self.stroke.as_ref().map_or(&self.view.grid, |stroke| &stroke.grid);
        let tiles = Grid::from_fn(|cell| self.view.config.legend.thing(grid[cell]).tile());
        let theme = self.view.rules().theme;
        draw::map::floor(canvas, &tiles, theme);
        for (cell, tile) in tiles.iter() {
            draw::map::still_picture(tile, theme)
                .into_iter()
                .for_each(|picture| canvas.sprite(picture, cell.position()));
        }
        let faint = colours::INK.faded(24);
        (1..COLUMNS as i32)
            .for_each(|x| canvas.rectangle(Rect::new(x * TILE, 0, 1, draw::MAP.height), faint));
        (1..ROWS as i32)
            .for_each(|y| canvas.rectangle(Rect::new(0, y * TILE, draw::MAP.width, 1), faint));
        grid.iter().for_each(|(cell, symbol)| self.draw_on_tile(canvas, symbol, cell.position()));
    }

    /// What a symbol shows besides its plain tile. One with no meaning shows itself.
    fn draw_on_tile(&self, canvas: &mut dyn Canvas, symbol: char, at: Point) {
        match self.view.config.legend.look_up(symbol) {
            None => {
                canvas.text(&symbol.to_string(), at + Point::new(6, 4), Style::plain(colours::INK))
            }
            Some((ring, Thing::Tile(Tile::Door))) => draw::map::door(canvas, ring, at, 0),
            Some((_, Thing::Tile(_))) => {}
            Some((_, Thing::Start)) => canvas.sprite(
                Picture::of(draw::hero_sprite(self.view.rules().heroes[0], Direction::Right)),
                at,
            ),
            Some((_, thing)) => canvas.sprite(self.view.config.entry(thing).picture(), at),
        }
    }

    fn draw_marks(&self, canvas: &mut dyn Canvas) {
        let points = self.route.iter().flat_map(|route| route.points.iter().step_by(3));
        for (size, colour) in [(6, colours::INK), (4, colours::GREEN)] {
            let dot = |at: &Point| {
                Rect::new(at.x + (TILE - size) / 2, at.y + (TILE - size) / 2, size, size)
            };
            points.clone().for_each(|at| canvas.rectangle(dot(at), colour));
        }
        for problem in &self.view.problems {
            if let Some(area) = problem.cell.map(Rect::of_cell) {
                canvas.outline(area.grown(4), 5, colours::INK);
                canvas.outline(area.grown(3), 3, colour_of(problem));
            }
        }
        let cursor = Rect::of_cell(self.cursor);
        canvas.outline(cursor.grown(2), 3, colours::INK);
        canvas.outline(cursor.grown(1), 1, colours::CREAM);
        if let Some(problem) =
            self.view.problems.iter().find(|problem| problem.cell == Some(self.cursor))
        {
            let lines = draw::wrapped(&problem.message, 44);
            let height = lines.len() as i32 * draw::LINE_HEIGHT + 8;
            let y = if cursor.y > draw::MAP.height / 2 {
                cursor.y - height - 12
            } else {
                cursor.y + TILE + 12
            };
            let area = Rect::new((cursor.x - 175).clamp(8, 342), y, 370, height);
            draw::panel(canvas, area);
            draw::paragraph(canvas, &lines, area.at(9, 6), Style::plain(colour_of(problem)));
        }
    }

    fn draw_toolbar(&self, canvas: &mut dyn Canvas) {
        draw::hud_background(canvas);
        let brush = self.view.config.legend.thing(self.brush);
        let controls = CONTROLS.iter().map(|control| {
            (Picture::of(control.sprite), control.command == Command::Use(self.tool))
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
        self.draw_on_tile(canvas, self.brush, BRUSH);
    }

    fn draw_status(&self, canvas: &mut dyn Canvas) {
        let view = &self.view;
        let mut line = Line::at(canvas, HUD.at(8, 31));
        let star = if view.has_unsaved_work { "*" } else { "" };
        let place = format!("Level {}/{} {}", view.level + 1, view.level_count, view.layout);
        line.text(&(shortened(&place, 27) + star), TEXT).gap();
        line.text(&format!("{:>2},{:<2}", self.cursor.column() + 1, self.cursor.row() + 1), QUIET)
            .gap();
        match (&self.search, &self.route, view.problems.first()) {
            (Some(search), ..) => line.text(&format!("Solving: {}%", search.percent()), ACCENT),
            (_, Some(route), _) => line.text(
                &format!("Won in {}", draw::clock_time(route.time())),
                Style::plain(colours::GREEN),
            ),
            (.., Some(first)) => {
                line.text(&counted(view.problems.len(), "problem"), Style::plain(colour_of(first)))
            }
            (.., None) => line.text("Valid", Style::plain(colours::GREEN)),
        };
        let keys = [("Tab", "more"), ("F7", "play"), ("F8", "solve"), ("Esc", "leave")];
        Line::at(canvas, HUD.at(418, 31)).keys(&keys);
        let (hint, style) = self.hint();
        canvas.text(&shortened(&hint, COLUMNS_OF_TEXT), HUD.at(8, 45), style);
    }

    /// What the pointer is over; or else the first problem; or else how to use the tool.
    fn hint(&self) -> (String, Style) {
        let view = &self.view;
        let under_cursor = view.config.legend.thing(view.grid[self.cursor]);
        let tool = CONTROLS.iter().position(|control| control.command == Command::Use(self.tool));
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
                (problem.message.clone(), Style::plain(colour_of(problem)))
            }
            _ if under_cursor != Thing::FLOOR && self.stroke.is_none() => {
                (view.explain(under_cursor), QUIET)
            }
            _ => (tool.and_then(explain_slot).unwrap_or_default(), QUIET),
        }
    }
}
