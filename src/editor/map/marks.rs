//! What is drawn over the map to explain it.

use crate::assets::sprite::Sprite;
use crate::draw::colours::{self, TEXT};
use crate::draw::{self, Canvas, MAP, MapView, Picture, Rect, Rgba};
use crate::editor::level_view::LevelView;
use crate::editor::search::Route;
use crate::editor::status::style_of;
use crate::ui::tip;
use crate::world::{Cell, Point, Tile};

/// Draws where doors lead and where marchers go.
pub(super) fn paths(canvas: &mut dyn Canvas, view: &LevelView, map: MapView) {
    let Some(game) = &view.game else { return };
    let world = game.world();
    for door in &world.level.doors {
        let [from, to] = [door.cell, door.leads_to].map(|cell| cell.position().middle());
        // Two doors that lead to each other need only one line.
        if (from.y, from.x) < (to.y, to.x) || world.level.landing(door.leads_to) != door.cell {
            dots(&mut map.on(canvas), &straight_line(from, to), draw::map::ring_colour(door.ring));
        }
    }
    let Some(siege) = &world.siege else { return };
    draw::siege::routes(&mut map.on(canvas), world, &siege.routes, siege.plan.groups(), 0);
    let gates: Vec<_> = world.tiles.cells_where(|tile| tile == Tile::Gate).collect();
    if gates.len() > 1 {
        for (number, gate) in (1..).zip(gates) {
            badge(canvas, map.tile_at(gate.position()), &number.to_string(), colours::VIOLET);
        }
    }
}

/// Marks each place that a trigger names with that trigger's number.
pub(super) fn trigger_places(canvas: &mut dyn Canvas, view: &LevelView, map: MapView) {
    for (number, trigger) in (1..).zip(view.rules.triggers.iter()) {
        if let Some(cell) = trigger.required_cell().filter(|_| trigger.wins()) {
            map.on(canvas).sprite(Picture::of(Sprite::Flag), cell.position());
        }
        let changed = trigger.tile_changes().map(|change| change.cell);
        let spawned = trigger.spawns().map(|(_, cell)| cell);
        for cell in changed.chain(spawned).chain(trigger.required_cell()) {
            canvas.outline(map.tile_at(cell.position()), 2, colours::ICE);
            badge(canvas, map.tile_at(cell.position()), &format!("T{number}"), colours::ICE);
        }
    }
}

pub(super) fn route(canvas: &mut dyn Canvas, route: &Route) {
    let middles: Vec<_> = route.points.iter().step_by(3).map(|at| at.middle()).collect();
    dots(canvas, &middles, colours::GREEN);
}

/// The problem under the cursor also shows its message.
pub(super) fn problems_and_cursor(
    canvas: &mut dyn Canvas,
    view: &LevelView,
    cursor: Cell,
    map: MapView,
) {
    for problem in &view.problems {
        if let Some(area) = problem.cell.map(|cell| map.tile_at(cell.position())) {
            canvas.outline(area.grown(4), 5, colours::INK);
            canvas.outline(area.grown(3), 3, style_of(problem).colour);
        }
    }
    let area = map.tile_at(cursor.position());
    canvas.outline(area.grown(2), 3, colours::INK);
    canvas.outline(area.grown(1), 1, colours::CREAM);
    if let Some(problem) = view.problems.iter().find(|problem| problem.cell == Some(cursor)) {
        tip(canvas, area, &problem.message, style_of(problem));
    }
}

fn badge(canvas: &mut dyn Canvas, tile: Rect, words: &str, colour: Rgba) {
    if tile.within(MAP).is_none() {
        return;
    }
    let width = TEXT.width(words) + 4;
    let area = Rect::new(tile.x.min(MAP.width - width), tile.y - 14, width, 14);
    canvas.rectangle(area, colours::INK);
    canvas.text(words, area.at(2, 1), draw::Style::plain(colour));
}

/// Returns points that are about ten pixels apart, leaving a gap at each end.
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
