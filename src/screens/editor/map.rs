//! The map's page: painting, dragging from a palette, picking a place, and what is marked on it.

use super::bar::tip;
use super::commands::CLIPPING;
use super::pages::Page;
use super::painter::Outcome;
use super::tools::Tool;
use super::ui::{self, Row, Ui};
use super::{Editor, report};
use crate::assets::sprite::Sprite;
use crate::draw::colours::{self, ACCENT, TEXT};
use crate::draw::{self, Canvas, HUD, MAP, Picture, Rect, Rgba};
use crate::pack::symbols::Thing;
use crate::screens::{Button, Context, Mouse, UiEvent};
use crate::world::{Cell, Point, TILE, Tile};
use std::rc::Rc;

/// In pixels. A shorter drag is a click.
const SHORTEST_DRAG: i32 = 16;
const MOST_RECENT: usize = 12;

/// The map is on show only so that one cell of it can be chosen.
pub(super) struct Picking {
    question: &'static str,
    then: UsePlace,
}

type UsePlace = Rc<dyn Fn(&mut Editor, Cell) -> ui::Outcome>;

impl Picking {
    pub fn lay_out(&self, ui: &mut Ui, pointer: Option<Point>) {
        ui.cover(pointer);
        draw::hud_background(ui.canvas);
        ui.canvas.text(self.question, HUD.at(12, 6), ACCENT.scaled(2));
        let help = "Click a place, or move there with the arrows and press Enter.";
        ui.canvas.text(help, HUD.at(12, 40), TEXT);
        ui.button(Rect::new(HUD.width - 92, HUD.y + 16, 80, 28), "Cancel")
            .does(|editor| editor.picking = None);
    }
}

impl Editor {
    pub(super) fn handle_map(&mut self, event: UiEvent, context: &mut Context) {
        if self.turns_level(event, context) {
            return;
        }
        match event {
            UiEvent::MouseUp(Mouse::Left, at) if self.dragged_from.is_some() => {
                self.drop_tile(at, context)
            }
            // The second half of a double click on what has just made way for the map.
            UiEvent::MouseDown(_, at)
                if self.focus.is_pressed && self.focus.at == Some(at) && !self.is_on_button(at) =>
            {
                return;
            }
            UiEvent::PointerMoved(at) | UiEvent::MouseDown(_, at) => {
                if self.focus.at != Some(at) {
                    self.focus.is_pressed = false;
                }
                self.focus.at = Some(at);
                let is_held =
                    self.painter.is_in_stroke() && matches!(event, UiEvent::PointerMoved(_));
                if !is_held && self.is_on_button(at) {
                    if !self.painter.is_pasting() {
                        self.end_stroke(context);
                    }
                    return self.handle_buttons(event, context);
                }
            }
            UiEvent::KeyDown(_) => self.focus.at = None,
            _ => {}
        }
        let outcome = self.painter.handle(event, self.view.board());
        self.take(outcome, context);
        self.note_brush();
    }

    fn is_on_button(&self, at: Point) -> bool {
        self.layout().spot_at(Some(at)).is_some()
    }

    /// Acts on what the painter hands back.
    pub(super) fn take(&mut self, outcome: Option<Outcome>, context: &mut Context) {
        match outcome {
            Some(Outcome::Painted(grid)) => {
                self.draft.paint(&grid);
                self.refresh(context);
            }
            Some(Outcome::Locked) => self.offer_reshaping(),
            Some(Outcome::Refused(reason)) => context.say(reason),
            Some(Outcome::UnknownSymbol(symbol)) => context
                .say(format!("`{symbol}` has no meaning in this pack. Tab shows every tile.")),
            None => {}
        }
    }

    /// If the button is still down, it can be dragged onto the map.
    pub(super) fn choose_tile(&mut self, thing: Thing) -> ui::Outcome {
        // A ring of doors has its own symbol.
        let legend = &self.view.config.legend;
        let lately = self.recent.iter().copied().find(|&symbol| legend.thing(symbol) == thing);
        let symbol = match lately {
            Some(symbol) => symbol,
            None => self.draft.symbol_for(thing)?,
        };
        self.painter.choose_brush(symbol);
        self.note_brush();
        self.dragged_from = self.focus.at.filter(|_| self.focus.is_pressed);
        self.open(Page::Map);
        Ok(())
    }

    fn note_brush(&mut self) {
        if self.recent.first() != Some(&self.painter.brush) {
            self.recent.retain(|&symbol| symbol != self.painter.brush);
            self.recent.insert(0, self.painter.brush);
            self.recent.truncate(MOST_RECENT);
        }
    }

    fn is_dragging_to(&self, at: Point) -> bool {
        self.dragged_from.is_some_and(|from| from.distance_squared(at) >= SHORTEST_DRAG.pow(2))
    }

    fn drop_tile(&mut self, at: Point, context: &mut Context) {
        if self.is_dragging_to(at) && MAP.contains(at) {
            let outcome = self.painter.dab(at, self.view.board());
            self.take(outcome, context);
        }
        self.dragged_from = None;
    }

    pub(super) fn draw_dragged(&self, canvas: &mut dyn Canvas) {
        if let Some(at) = self.focus.at.filter(|&at| self.is_dragging_to(at)) {
            let thing = self.view.config.legend.thing(self.painter.brush);
            canvas.sprite(self.view.board().picture_of(thing), at - Point::new(TILE / 2, TILE / 2));
        }
    }

    pub(super) fn pick_place(
        &mut self,
        question: &'static str,
        then: impl Fn(&mut Self, Cell) -> ui::Outcome + 'static,
    ) {
        self.picking = Some(Picking { question, then: Rc::new(then) });
    }

    pub(super) fn handle_picking(&mut self, event: UiEvent, context: &mut Context) {
        self.painter.point(event, self.view.board());
        match event {
            UiEvent::MouseDown(Mouse::Left, at) if MAP.contains(at) => {}
            UiEvent::KeyDown(Button::Enter) => {}
            UiEvent::PointerMoved(_) | UiEvent::MouseDown(..) => {
                return self.handle_buttons(event, context);
            }
            _ => return,
        }
        let cell = self.painter.cursor;
        if cell.is_border() {
            return context.say("Choose a place inside the border.");
        }
        if let Some(picking) = self.picking.take() {
            if let Err(reason) = (picking.then)(self, cell) {
                context.warn(reason);
            }
            self.refresh(context);
        }
    }

    /// The buttons for a region, on the border.
    pub(super) fn lay_out_map(&self, ui: &mut Ui) {
        if self.painter.tool != Tool::Select
            || (self.painter.is_in_stroke() && !self.painter.is_pasting())
        {
            return;
        }
        let mut row = Row(Point::new(212, MAP.height - TILE - 2));
        draw::panel(ui.canvas, Rect::new(row.0.x - 2, row.0.y + 2, 304, TILE));
        for control in &CLIPPING {
            row.button(ui, control.label).hint(control.help).asks(control.command);
        }
    }

    pub(super) fn draw_map(&self, canvas: &mut dyn Canvas) {
        self.painter.draw(canvas, self.view.board());
        self.draw_ways(canvas);
        self.draw_trigger_places(canvas);
        if let Some(route) = &self.route {
            let middles: Vec<_> = route.points.iter().step_by(3).map(|at| at.middle()).collect();
            dots(canvas, &middles, colours::GREEN);
        }
        for problem in &self.view.problems {
            if let Some(area) = problem.cell.map(Rect::of_cell) {
                canvas.outline(area.grown(4), 5, colours::INK);
                canvas.outline(area.grown(3), 3, report::style_of(problem).colour);
            }
        }
        self.painter.draw_cursor(canvas);
        let cursor = self.painter.cursor;
        if let Some(problem) =
            self.view.problems.iter().find(|problem| problem.cell == Some(cursor))
        {
            tip(canvas, Rect::of_cell(cursor), &problem.message, report::style_of(problem));
        }
    }

    /// Where doors lead and marchers go. A stroke under way would make them wrong.
    fn draw_ways(&self, canvas: &mut dyn Canvas) {
        let Some(game) = self.view.game.as_ref().filter(|_| !self.painter.is_in_stroke()) else {
            return;
        };
        let world = game.world();
        for door in &world.level.doors {
            let [from, to] = [door.cell, door.leads_to].map(|cell| cell.position().middle());
            // Two doors that lead to each other need only one line.
            if from.x + from.y * MAP.width < to.x + to.y * MAP.width
                || world.level.landing(door.leads_to) != door.cell
            {
                dots(canvas, &straight_line(from, to), draw::map::ring_colour(door.ring));
            }
        }
        let Some(siege) = &world.siege else { return };
        draw::siege::routes(canvas, world, &siege.routes, siege.plan.groups(), 0);
        let gates: Vec<_> = world.tiles.cells_where(|tile| tile == Tile::Gate).collect();
        if gates.len() > 1 {
            for (number, gate) in (1..).zip(gates) {
                badge(canvas, gate, &number.to_string(), colours::VIOLET);
            }
        }
    }

    /// Each with the number of its trigger.
    fn draw_trigger_places(&self, canvas: &mut dyn Canvas) {
        for (number, trigger) in (1..).zip(self.view.rules.triggers.iter()) {
            if let Some(cell) = trigger.place().filter(|_| trigger.wins()) {
                canvas.sprite(Picture::of(Sprite::Flag), cell.position());
            }
            let changed = trigger.placings().map(|placing| placing.cell);
            for cell in changed.chain(trigger.spawns().map(|(_, cell)| cell)).chain(trigger.place())
            {
                canvas.outline(Rect::of_cell(cell), 2, colours::ICE);
                badge(canvas, cell, &format!("T{number}"), colours::ICE);
            }
        }
    }
}

fn badge(canvas: &mut dyn Canvas, cell: Cell, words: &str, colour: Rgba) {
    let at = cell.position();
    let width = TEXT.width(words) + 4;
    let area = Rect::new(at.x.min(MAP.width - width), at.y - 14, width, 14);
    canvas.rectangle(area, colours::INK);
    canvas.text(words, area.at(2, 1), draw::Style::plain(colour));
}

/// Points about ten pixels apart, that keep off both ends.
fn straight_line(from: Point, to: Point) -> Vec<Point> {
    let count = from.distance_squared(to).isqrt() / 10;
    let gap = to - from;
    (2..count - 1)
        .map(|step| from + Point::new(gap.x * step / count, gap.y * step / count))
        .collect()
}

fn dots(canvas: &mut dyn Canvas, middles: &[Point], colour: Rgba) {
    for (size, colour) in [(6, colours::INK), (4, colour)] {
        for at in middles {
            canvas.rectangle(Rect::new(at.x - size / 2, at.y - size / 2, size, size), colour);
        }
    }
}
