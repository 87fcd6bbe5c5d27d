//! What Tab opens over the map: every tile of the symbol table, and the pack's settings.

use super::palette::Palette;
use super::view::View;
use crate::draft::Setting;
use crate::draw::colours::{ACCENT, TEXT};
use crate::draw::{self, Canvas, LINE_HEIGHT, Rect};
use crate::pack::json::Json;
use crate::pack::symbols::Thing;
use crate::screens::list::{List, Nudge, Row};
use crate::screens::{Button, UiEvent};
use crate::text::titled;
use crate::world::Direction;

const AREA: Rect = Rect::new(30, 24, 660, 612);
const HINT_COLUMNS: usize = 78;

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
    /// When this has no focus, the settings have it.
    palette: Palette,
    list: List,
}

/// Between the palette and the foot, which has room for the longest hint.
fn list_area(palette: &Palette, view: &View) -> Rect {
    let mut hints: Vec<_> = rows(view).into_iter().map(|row| row.hint).collect();
    hints.extend(view.things().into_iter().map(|thing| view.explain(thing)));
    let most_lines = hints.iter().map(|hint| draw::wrapped(hint, HINT_COLUMNS).len()).max();
    let foot = most_lines.unwrap_or(0) as i32 * LINE_HEIGHT + 18;
    let top = palette.bottom() + 28;
    Rect::new(AREA.x + 18, top, AREA.width - 40, AREA.y + AREA.height - foot - top)
}

fn rows(view: &View) -> Vec<Row<Pick>> {
    let setting = |setting: Setting| {
        let mut value = setting.value_in(&view.json, view.level);
        if value.is_empty() {
            value = setting.inherited(&view.json);
        }
        let row = Row::new(setting.title(), Pick::Setting(setting.clone())).hint(&setting.help);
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
        let palette = Palette::new(AREA.at(18, 34), view.things(), brush);
        Self { list: List::new(list_area(&palette, view), 1), palette }
    }

    /// Call this when the view has changed, as breeds come and go.
    pub fn fit(&mut self, view: &View) {
        self.palette.offer(view.things());
        self.list.area = list_area(&self.palette, view);
    }

    pub fn handle(&mut self, event: UiEvent, view: &View) -> Option<(Pick, Nudge)> {
        let is_on_first_row = self.palette.focused().is_none() && self.list.selected == 0;
        match (event, event.repeating_key()) {
            (UiEvent::PointerMoved(at) | UiEvent::MouseDown(_, at), _)
                if self.list.area.contains(at) =>
            {
                self.palette.give_up_focus()
            }
            (_, Some(Button::Arrow(Direction::Down))) if self.palette.is_on_last_row() => {
                self.palette.give_up_focus();
                self.list.select(0);
                return None;
            }
            (_, Some(Button::Arrow(Direction::Up))) if is_on_first_row => {
                self.palette.focus_on_last()
            }
            _ => {
                if let Some(thing) = self.palette.handle(event) {
                    return Some((Pick::Tile(thing), Nudge::Choose));
                }
            }
        }
        if self.palette.focused().is_some() { None } else { self.list.handle(event, rows(view)) }
    }

    pub fn draw(&self, canvas: &mut dyn Canvas, view: &View) {
        draw::panel(canvas, AREA);
        canvas.text("Tiles", AREA.at(20, 14), ACCENT);
        self.palette.draw(canvas, &view.config);
        let rows = rows(view);
        let area = self.list.area;
        canvas.text("Settings", area.at(2, -20), ACCENT);
        self.list.draw_with_focus(canvas, &rows, self.palette.focused().is_none());
        let hint = match self.palette.focused() {
            Some(thing) => view.explain(thing),
            None => rows.get(self.list.selected).map(|row| row.hint.clone()).unwrap_or_default(),
        };
        let lines = draw::wrapped(&hint, HINT_COLUMNS);
        draw::paragraph(canvas, &lines, area.at(2, area.height + 10), TEXT);
    }
}
