//! What Tab opens over the map: every tile of the symbol table, and the pack's settings.

use super::view::View;
use crate::draft::Setting;
use crate::draw::colours::{self, ACCENT, TEXT};
use crate::draw::{self, Canvas, Rect};
use crate::pack::json::Json;
use crate::pack::symbols::Thing;
use crate::screens::list::{List, Nudge, Row};
use crate::screens::{Button, Mouse, UiEvent};
use crate::text::titled;
use crate::world::{Direction, Point};

const AREA: Rect = Rect::new(30, 24, 660, 612);
const TILES_PER_ROW: usize = 19;
const FOOT: i32 = 52;

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Pick {
    Tile(Thing),
    Setting(Setting),
    Level,
    MoveLevel,
    AddLevel,
    RemoveLevel,
    RemoveBreed(String),
}

pub(super) struct Panel {
    /// The palette's tile that has the focus. With none, the settings have it.
    tile: Option<usize>,
    list: List,
}

fn tile_area(index: usize) -> Rect {
    Rect::new(
        AREA.x + 18 + 33 * (index % TILES_PER_ROW) as i32,
        AREA.y + 34 + 44 * (index / TILES_PER_ROW) as i32,
        30,
        42,
    )
}

fn list_area(view: &View) -> Rect {
    let last = tile_area(view.config.entries().count() - 1);
    let top = last.y + last.height + 28;
    Rect::new(AREA.x + 18, top, AREA.width - 40, AREA.y + AREA.height - FOOT - top)
}

fn rows(view: &View) -> Vec<Row<Pick>> {
    let setting = |setting: Setting| {
        let mut value = setting.value_in(&view.json, view.level);
        if value.is_empty() {
            value = setting.inherited(&view.json);
        }
        let row = Row::new(setting.title(), Pick::Setting(setting.clone())).hint(setting.help);
        if setting.next_choice("", false).is_some() {
            row.adjustable(value)
        } else {
            row.value(value)
        }
    };
    let place = format!("{}/{}", view.level + 1, view.level_count);
    let mut rows: Vec<_> = Setting::of_pack().map(setting).collect();
    rows.extend([
        Row::new("Level to edit", Pick::Level)
            .adjustable(&place)
            .hint("Page Up and Page Down do this on the map too."),
        Row::new("Move this level", Pick::MoveLevel)
            .adjustable("earlier · later")
            .hint("Swaps it with its neighbour in the order of play."),
        Row::new("Add a level", Pick::AddLevel)
            .hint("A blank one, after this one and with its settings."),
        Row::new("Remove this level", Pick::RemoveLevel)
            .hint("Takes it out of the pack. Its file is not deleted."),
    ]);
    rows.extend(Setting::of_level().map(setting));

    for breed in view.json.get("breeds").map_or(&[][..], Json::members) {
        rows.extend(Setting::of_breed(&breed.key).map(setting));
        rows.push(Row::new(
            format!("{}: remove", titled(&breed.key)),
            Pick::RemoveBreed(breed.key.clone()),
        ));
    }
    rows.push(setting(Setting::new_breed()).value(""));
    rows
}

impl Panel {
    pub fn new(view: &View, brush: Thing) -> Self {
        let tile = view.config.entries().position(|entry| entry.thing == brush);
        Self { tile: tile.or(Some(0)), list: List::new(list_area(view), 1) }
    }

    pub fn handle(&mut self, event: UiEvent, view: &View) -> Option<(Pick, Nudge)> {
        let things: Vec<_> = view.config.entries().map(|entry| entry.thing).collect();
        let tile_at = |at: Point| (0..things.len()).find(|&index| tile_area(index).contains(at));
        self.list.area = list_area(view);
        let way = event
            .repeating_key()
            .and_then(|key| if let Button::Arrow(way) = key { Some(way) } else { None });
        let tile = self.tile.map(|tile| tile.min(things.len() - 1));
        self.tile = match (event, tile, way) {
            (UiEvent::PointerMoved(at) | UiEvent::MouseDown(_, at), ..)
                if self.list.area.contains(at) =>
            {
                None
            }
            (UiEvent::PointerMoved(at), ..) => tile_at(at).or(tile),
            (UiEvent::MouseDown(Mouse::Left, at), ..) => {
                return Some((Pick::Tile(things[tile_at(at)?]), Nudge::Choose));
            }
            (UiEvent::KeyDown(Button::Enter), Some(tile), _) => {
                return Some((Pick::Tile(things[tile]), Nudge::Choose));
            }
            (_, Some(tile), Some(Direction::Left)) => Some(tile.saturating_sub(1)),
            (_, Some(tile), Some(Direction::Right)) => Some((tile + 1).min(things.len() - 1)),
            (_, Some(tile), Some(Direction::Up)) => {
                Some(tile.checked_sub(TILES_PER_ROW).unwrap_or(tile))
            }
            (_, Some(tile), Some(Direction::Down))
                if tile / TILES_PER_ROW < (things.len() - 1) / TILES_PER_ROW =>
            {
                Some((tile + TILES_PER_ROW).min(things.len() - 1))
            }
            (_, Some(_), Some(Direction::Down)) => {
                self.list.select(0);
                self.tile = None;
                return None;
            }
            (_, None, Some(Direction::Up)) if self.list.selected == 0 => Some(things.len() - 1),
            _ => tile,
        };
        if self.tile.is_some() { None } else { self.list.handle(event, rows(view)) }
    }

    pub fn draw(&self, canvas: &mut dyn Canvas, view: &View) {
        draw::panel(canvas, AREA);
        canvas.text("Tiles", AREA.at(20, 14), ACCENT);
        for (index, entry) in view.config.entries().enumerate() {
            let area = tile_area(index);
            if self.tile == Some(index) {
                canvas.outline(area.grown(1), 2, colours::GOLD);
            }
            draw::swatch(canvas, entry.picture(), area.at(5, 4));
            let symbol = view.config.legend.symbol_for(entry.thing).map(String::from);
            canvas.text(&symbol.unwrap_or_default(), area.at(11, 28), TEXT);
        }
        let rows = rows(view);
        canvas.text("Settings", self.list.area.at(2, -20), ACCENT);
        self.list.draw_with_focus(canvas, &rows, self.tile.is_none());
        let hint = match self.tile.and_then(|tile| view.config.entries().nth(tile)) {
            Some(entry) => view.explain(entry.thing),
            None => rows.get(self.list.selected).map(|row| row.hint.clone()).unwrap_or_default(),
        };
        let mut lines = draw::wrapped(&hint, 78);
        lines.truncate(2);
        draw::paragraph(canvas, &lines, AREA.at(20, AREA.height - FOOT + 10), TEXT);
    }
}
