//! Panels that lie over the page and offer a choice.

use super::command::{Command, edit};
use super::document::Document;
use super::pages::Selection;
use crate::draw::colours::{ACCENT, TEXT};
use crate::draw::{MAP, Picture, Rect, thumbnail};
use crate::store::draft::{Genre, Preset};
use crate::text::titled;
use crate::ui::{Control, Items, KeyboardMode, Listing, Ui, UiEvent, UiKey};
use crate::world::Point;
use std::rc::Rc;

const TALLEST: i32 = 520;
const ROW_SIZE: Point = Point::new(220, 32);
const PRESET_SIZE: Point = Point::new(164, 172);

type Contents = Rc<dyn Fn(&mut Ui, &Document, &Selection)>;

#[derive(Clone)]
pub(super) struct Popup {
    /// This function begins by calling `frame`, `rows` or `grid`.
    contents: Contents,
    /// Whether the popup stays open after an edit, so that the author can make several.
    pub stays_open: bool,
}

impl Popup {
    pub fn new(contents: impl Fn(&mut Ui, &Document, &Selection) + 'static) -> Self {
        Self { contents: Rc::new(contents), stays_open: false }
    }

    pub fn staying_open(self) -> Self {
        Self { stays_open: true, ..self }
    }

    /// The page's shortcuts, such as the one for Save, still work under a popup.
    pub fn lay_out(&self, ui: &mut Ui, document: &Document, selection: &Selection) {
        let is_shortcut = |key: &UiEvent| {
            matches!(key, UiEvent::Shortcut(_) | UiEvent::KeyDown(UiKey::Function(_) | UiKey::Tab))
        };
        let mut shortcuts = std::mem::take(&mut ui.layout.controls);
        shortcuts.retain(|control| control.keys.iter().any(is_shortcut));
        (self.contents)(ui, document, selection);
        for control in shortcuts {
            ui.layout.controls.push(Control { area: None, listing: Listing::Nowhere, ..control });
        }
    }
}

/// Begins a layer with a panel and a title. Returns the room under the title.
pub(super) fn panel(ui: &mut Ui, title: &str, size: Point) -> Rect {
    let width = size.x.max(ACCENT.scaled(2).width(title) + 80).min(MAP.width - 48) + 24;
    let height = size.y.min(TALLEST) + 58;
    let area = Rect::new((MAP.width - width) / 2, (MAP.height - 20 - height) / 2, width, height);
    ui.panel(area, title);
    ui.layout.keyboard = KeyboardMode::Form;
    ui.heading(Rect::new(area.x + 12, area.y + 8, width - 90, 30), title);
    Rect::new(area.x + 12, area.y + 48, width - 24, height - 58)
}

/// Like `panel`, with a Close button.
pub(super) fn frame(ui: &mut Ui, title: &str, size: Point) -> Rect {
    let inside = panel(ui, title, size);
    let corner = Rect::new(inside.x + inside.width - 60, inside.y - 38, 60, 24);
    ui.button(corner, "Close").key(UiKey::Escape).sends(Command::ClosePopup);
    inside
}

/// A frame with places for `count` controls of one size.
pub(super) fn grid(
    ui: &mut Ui,
    title: &str,
    count: usize,
    columns: usize,
    size: Point,
) -> Vec<(usize, Rect)> {
    let whole = Point::new(size.x * columns as i32 + 16, size.y * count.div_ceil(columns) as i32);
    let inside = frame(ui, title, whole);
    ui.focus_next_control();
    let size = Point::new(inside.width / columns as i32, size.y);
    ui.list(inside, Items { name: title, count, size, chosen: 0 })
}

/// A frame with places for `count` buttons, in as few columns as will hold them.
pub(super) fn rows(ui: &mut Ui, title: &str, count: usize) -> Vec<(usize, Rect)> {
    let columns = count.div_ceil((TALLEST / ROW_SIZE.y) as usize).clamp(1, 3);
    grid(ui, title, count, columns, ROW_SIZE)
}

pub(super) fn genres() -> Popup {
    Popup::new(|ui, _, _| {
        let size = Point::new(584, 64);
        for (index, area) in grid(ui, "What kind of game?", Genre::ALL.len(), 1, size) {
            let genre = Genre::ALL[index];
            let info = genre.info();
            ui.card(area, info.title).hint(info.about).sends(Command::ShowPopup(first_maps(genre)));
            ui.canvas.sprite(Picture::of(info.sprite).scaled(2), area.at(22, 21));
            ui.canvas.text(info.title, area.at(68, 6), ACCENT.scaled(2));
            ui.canvas.text(info.about, area.at(68, 40), TEXT);
        }
    })
}

fn first_maps(genre: Genre) -> Popup {
    let presets = genre.presets();
    Popup::new(move |ui, _, _| {
        let count = presets.len();
        for (index, area) in grid(ui, "Choose the first map", count, count.min(4), PRESET_SIZE) {
            preset_card(
                ui,
                area,
                &presets[index],
                Command::StartFrom(presets[index].clone().into()),
            );
        }
    })
}

/// Presets of this level's genre come first. Duel levels and other levels never share a pack.
pub(super) fn new_levels(current: Genre) -> Popup {
    let mut genres = Genre::ALL.to_vec();
    genres.retain(|&genre| (genre == Genre::Duel) == (current == Genre::Duel));
    genres.sort_by_cached_key(|&genre| genre != current);
    let presets: Vec<_> = genres.into_iter().flat_map(Genre::presets).collect();
    let count = if current == Genre::Duel { presets.len() } else { presets.len() + 1 };
    Popup::new(move |ui, _, _| {
        for (index, area) in grid(ui, "Add a level", count, count.min(4), PRESET_SIZE) {
            if let Some(preset) = presets.get(index).cloned() {
                let add = edit(move |Document { draft, storage, .. }| {
                    draft.add_preset(&preset, |layout| storage.is_taken(layout))
                });
                preset_card(ui, area, &presets[index], add);
            } else {
                ui.button(area, "A blank map")
                    .hint("With a start and an exit, and this level's rules.")
                    .sends(edit(|Document { draft, storage, .. }| {
                        draft.add_level(|layout| storage.is_taken(layout))
                    }));
            }
        }
    })
}

fn preset_card(ui: &mut Ui, area: Rect, preset: &Preset, command: Command) {
    let name = titled(preset.name());
    let info = preset.genre.info();
    ui.card(area, &name).hint(format!("{}: {}", info.title, info.about)).sends(command);
    let corner = area.at((area.width - thumbnail::area(Point::default(), 4).width) / 2, 8);
    thumbnail::draw(ui.canvas, &preset.things(), preset.rules().theme, corner, 4);
    ui.canvas.centred_text(&name, area.at(area.width / 2, 148), TEXT);
}
