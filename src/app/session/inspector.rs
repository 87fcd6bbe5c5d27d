//! What an author can do in a test play: pause, run one tick, and see the variables and the
//! triggers that have fired. The map shrinks to make room for those, so they hide none of it.

use super::input::SessionCommand;
use crate::draw::colours::{self, ACCENT, QUIET, TEXT};
use crate::draw::{self, FIELD, LINE_HEIGHT, MAP, MapView, Rect, clock_time};
use crate::game::Game;
use crate::siege::PAUSE;
use crate::text::titled;
use crate::ui::{Binding, Items, Ui, UiKey};
use crate::world::trigger::{Firing, FiringLog};
use crate::world::{Point, Thing, Ticks};

const INSPECT: Binding = Binding { action: "inspect", keys: &[UiKey::Function(4)] };
const STEP: Binding = Binding { action: "next tick", keys: &[UiKey::Function(6)] };

const SMALL_FIELD: Point = Point::new(FIELD.width * 3 / 4, FIELD.height * 3 / 4);
const SIDE: Rect = Rect { height: SMALL_FIELD.y, ..FIELD.beyond(SMALL_FIELD.x) };
const BOTTOM: Rect = FIELD.below(SMALL_FIELD.y);
const BUTTON_STEP: i32 = 28;
/// A line's text takes up to 2 rows, of this many characters.
const TEXT_COLUMNS: usize = 64;
const ROW_HEIGHT: i32 = 2 * LINE_HEIGHT - 2;
/// How long a line stays lit, and marked on the map.
const MARK_TIME: Ticks = Ticks::seconds(1);

/// Returns the view that shows the same part of the map in the room that the panels leave.
pub(super) fn shrunk(view: MapView) -> MapView {
    let origin = Point::new(view.origin.x * 3 / 4, FIELD.y + (view.origin.y - FIELD.y) * 3 / 4);
    MapView { tile_size: view.tile_size * 3 / 4, origin, ..view }
}

pub(super) fn lay_out_panels(ui: &mut Ui, game: &Game, view: MapView) {
    let Some(log) = game.firings() else { return };
    mark_places(ui, log, view);
    // A large map would show between the panel and the HUD.
    ui.canvas.rectangle(MAP.below(BOTTOM.y), colours::INK);
    panel(ui, SIDE);
    list_variables(ui, game, SIDE.grown(-8).below(3 * BUTTON_STEP));
    list_firings(ui, game, log, BOTTOM);
}

/// The last screen keeps the list, because a trigger may be why the game has ended.
pub(super) fn lay_out_at_end(ui: &mut Ui, game: &Game) {
    if let Some(log) = game.firings().filter(|log| !log.firings.is_empty()) {
        list_firings(ui, game, log, Rect { y: BOTTOM.y - 20, ..BOTTOM });
    }
}

/// A click on a panel does not reach the map.
fn panel(ui: &mut Ui, area: Rect) {
    draw::panel(ui.canvas, area.grown(-4));
    ui.region(area, "").unlisted().add();
}

/// The keys work, and a phone shows the buttons, even while the panels are closed.
pub(super) fn lay_out_buttons(ui: &mut Ui, game: &Game, is_open: bool, is_paused: bool) {
    let button = |row| Rect { height: BUTTON_STEP - 4, ..SIDE.grown(-8).below(row * BUTTON_STEP) };
    let corner = Rect::new(FIELD.width - 112, 1, 110, FIELD.y - 2);
    let is_siege = game.world().siege.is_some();
    // A siege has its own buttons in that corner.
    let closed = if is_siege { Rect { x: 400, ..corner } } else { corner };
    ui.item(if is_open { button(0) } else { closed }, "Inspect")
        .binding(INSPECT)
        .shows_key()
        .on(is_open)
        .hint("Show or hide the variables, and the triggers that have fired.")
        .sends(SessionCommand::ToggleInspector);
    let pause = ui.item(is_open.then(|| button(1)), "Pause").binding(PAUSE).shows_key();
    // A phone already lists a siege's own Pause.
    let pause = if is_siege { pause.unlisted() } else { pause };
    pause.on(is_paused).sends(SessionCommand::TogglePause);
    ui.item(is_open.then(|| button(2)), "Next tick")
        .binding(STEP)
        .shows_key()
        .repeats()
        .hint("Run the game for one tick, which is 1/60 of a second.")
        .sends(SessionCommand::Step);
}

fn list_variables(ui: &mut Ui, game: &Game, area: Rect) {
    let world = game.world();
    let variables = world.level.rules.variables.iter();
    let mut rows: Vec<_> = variables
        .map(|it| (&*it.name, world.triggers.variable(it.id).to_string(), ACCENT))
        .collect();
    let mut figures = vec![("lives", game.lives()), ("score", world.score)];
    figures.push(("enemies", world.enemies().count() as u32));
    if let Some(siege) = &world.siege {
        figures.extend([("coins", siege.coins), ("keep", siege.keep), ("wave", siege.waves.begun)]);
    }
    // An author's own name wins over ours.
    figures.retain(|(name, _)| rows.iter().all(|(own, ..)| own != name));
    rows.extend(figures.into_iter().map(|(name, value)| (name, value.to_string(), TEXT)));
    rows.extend([("time", clock_time(world.age), TEXT), ("tick", world.age.0.to_string(), TEXT)]);
    ui.label(Rect { height: 24, ..area }, "Variables", QUIET);
    let size = Point::new(area.width, LINE_HEIGHT + 2);
    let items = Items { name: "variables", count: rows.len(), size, chosen: 0 };
    for (index, row) in ui.list(area.below(24), items) {
        let (name, value, style) = &rows[index];
        ui.label(Rect { width: row.width - TEXT.width(value) - 4, ..row }, name, *style);
        ui.canvas.text_ending_at(value, row.at(row.width, 2), *style);
        ui.describe(format!("{name}: {value}"));
    }
}

fn list_firings(ui: &mut Ui, game: &Game, log: &FiringLog, area: Rect) {
    panel(ui, area);
    let area = area.grown(-8);
    let heading = if log.firings.is_empty() {
        "No trigger has fired yet"
    } else {
        "Triggers that have fired"
    };
    ui.label(Rect { height: 14, ..area }, heading, QUIET);
    let size = Point::new(area.width, ROW_HEIGHT);
    let items = Items { name: "triggers", count: log.firings.len(), size, chosen: 0 };
    for (index, row) in ui.list(Rect { height: 4 * ROW_HEIGHT, ..area.below(16) }, items) {
        let firing @ Firing { owner, text, times, .. } = &log.firings[index];
        let age = log.age_of(firing);
        let style = if age < MARK_TIME { ACCENT } else { TEXT };
        let who = match *owner {
            None => "Level".into(),
            Some(Thing::Start) => "Hero".into(),
            Some(thing) => titled(game.pack().config().entry(thing).name),
        };
        let when = match age.0 {
            0 => "now".into(),
            ticks => format!("{:.1} s ago", f64::from(ticks) / f64::from(Ticks::PER_SECOND)),
        };
        let when = if *times > 1 { format!("{when} ×{times}") } else { when };
        let first = Rect { height: 15, ..row };
        let second = Rect { y: row.y + 15, ..first };
        ui.label(Rect { width: 152, ..first }, &format!("{} {who}", index + 1), style);
        ui.label(Rect { width: 136, ..second.beyond(16) }, &when, QUIET);
        let lines = draw::wrapped(text, TEXT_COLUMNS);
        ui.label(first.beyond(160), &lines[0], style);
        ui.label(second.beyond(160), &lines[1..].join(" "), style);
        ui.describe(format!("{who}, {when}: {text}"));
    }
}

/// Each mark has the number of its line in the list.
fn mark_places(ui: &mut Ui, log: &FiringLog, view: MapView) {
    let firings = log.firings.iter().enumerate().rev();
    for (index, firing) in firings.filter(|(_, firing)| log.age_of(firing) < MARK_TIME) {
        let tiles = firing.cells.iter().map(|cell| view.tile_at(cell.position()));
        for tile in tiles.filter(|tile| (FIELD.y..BOTTOM.y).contains(&tile.y) && tile.x < SIDE.x) {
            let number = (index + 1).to_string();
            let tag = Rect::new(tile.x - 6, tile.y - 10, TEXT.width(&number) + 4, 14);
            ui.canvas.outline(tile.grown(1), 4, colours::INK);
            ui.canvas.outline(tile, 2, colours::GOLD);
            ui.canvas.rectangle(tag, colours::INK);
            ui.canvas.text(&number, tag.at(2, 1), ACCENT);
        }
    }
}
