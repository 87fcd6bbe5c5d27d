//! Panels that lie over the page and offer a choice.

use super::command::{Command, edit};
use super::document::Document;
use super::level_view::LevelView;
use super::map::sizing;
use super::pages::Selection;
use crate::draw::colours::{ACCENT, TEXT};
use crate::draw::{MAP, Rect, thumbnail};
use crate::store::draft::{Genre, Preset};
use crate::text::titled;
use crate::ui::{Control, Items, KeyboardMode, Listing, Ui, UiEvent, UiKey};
use crate::world::{Point, Size, Theme};
use std::rc::Rc;

const TALLEST: i32 = 520;
const ROW_SIZE: Point = Point::new(220, 32);
const PRESET_SIZE: Point = Point::new(164, 172);

type Contents = Rc<dyn Fn(&mut Ui, &Document, &Selection)>;

#[derive(Clone)]
pub(super) struct Popup {
    /// This function begins by calling `frame`, `rows` or `grid`.
    contents: Contents,
    pub stays: Stays,
}

/// How long a popup stays open.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Stays {
    ForOneChoice,
    /// Edits leave it open, so that the author can make several.
    ForManyEdits,
    /// It holds numbers that are not in the game yet, so a stray click must not close it.
    UntilAnswered,
}

impl Popup {
    pub fn new(contents: impl Fn(&mut Ui, &Document, &Selection) + 'static) -> Self {
        Self { contents: Rc::new(contents), stays: Stays::ForOneChoice }
    }

    pub fn staying(self, stays: Stays) -> Self {
        Self { stays, ..self }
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

/// Offers each preset with its command, and a blank map, whose size `blank` asks for.
pub(super) fn maps(
    title: &'static str,
    genre: Genre,
    presets: Vec<(Preset, Command)>,
    blank: Popup,
) -> Popup {
    let mut cards = Vec::new();
    for (preset, command) in presets {
        let hint = format!("{}: {}", preset.genre.info().title, preset.genre.info().about);
        cards.push((titled(preset.name()), hint, preset.things(), preset.rules().theme, command));
    }
    // A duel needs a map that is already built for it.
    if genre != Genre::Duel {
        let hint = "An empty map for this kind of game. You choose its size.".into();
        let things = genre.blank_map(Size::CLASSIC);
        let card = ("A blank map".into(), hint, things, Theme::Classic, Command::ShowPopup(blank));
        cards.insert(genre.presets().len().min(cards.len()), card);
    }
    Popup::new(move |ui, _, _| {
        for (index, area) in grid(ui, title, cards.len(), cards.len().min(4), PRESET_SIZE) {
            let (name, hint, things, theme, command) = &cards[index];
            ui.card(area, name).hint(hint).sends(command.clone());
            let corner = area.at((area.width - thumbnail::area(Point::default(), 4).width) / 2, 8);
            thumbnail::draw(ui.canvas, things, *theme, corner, 4);
            ui.canvas.centred_text(name, area.at(area.width / 2, 148), TEXT);
        }
    })
}

/// Presets of this level's genre come first. Duel levels and other levels never share a pack.
pub(super) fn new_levels(view: &LevelView) -> Popup {
    let current = view.genre;
    let mut genres = Genre::ALL.to_vec();
    genres.retain(|&genre| (genre == Genre::Duel) == (current == Genre::Duel));
    genres.sort_by_cached_key(|&genre| genre != current);
    let with_command = |preset: Preset| {
        let added = preset.clone();
        let add = edit(move |Document { draft, storage, .. }| {
            draft.add_preset(&added, |layout| storage.is_taken(layout))
        });
        (preset, add)
    };
    let presets = genres.into_iter().flat_map(Genre::presets).map(with_command).collect();
    let blank = sizing::for_blank_map(current, view.grid.size(), |size| {
        edit(move |Document { draft, storage, .. }| {
            draft.add_level(size, |layout| storage.is_taken(layout))
        })
    });
    maps("Add a level", current, presets, blank)
}
