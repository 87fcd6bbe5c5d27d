//! The editor's pages. Most have a list on the left, and the selected item on the right.

mod duel;
pub(super) mod items;
mod levels;
mod pack;
pub(super) mod pictures;
pub(super) mod screens;
pub(super) mod tiles;
pub(super) mod triggers;
mod waves;

use super::command::{Command, update};
use super::document::Document;
use crate::draw::{Picture, Rect};
use crate::pack::symbols::Thing;
use crate::store::draft::{Genre, ItemKind};
use crate::text::names::names;
use crate::ui::{Items, NewControl, ROW_BUTTON_HEIGHT, Ui, UiKey};
use crate::world::{Hero, Point};

/// The room between the tabs and the hint panel.
const BODY: Rect = Rect::new(8, 28, 704, 590);
const LEFT: Rect = Rect { width: 184, ..BODY };
const RIGHT: Rect = BODY.beyond(196);
/// The list on the left has room under it for three rows of buttons.
const LIST: Rect = Rect { height: LEFT.height - 88, ..LEFT };

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Page {
    #[default]
    Map,
    Tiles,
    Levels,
    Enemies,
    Towers,
    Waves,
    Research,
    Duel,
    Triggers,
    Screens,
    Pictures,
    Pack,
}

names!(pub Page {
    Map "Map", Tiles "Tiles", Levels "Levels", Enemies "Enemies", Towers "Towers", Waves "Waves",
    Research "Research", Duel "Duel", Triggers "Triggers", Screens "Screens", Pictures "Pictures",
    Pack "Pack",
});

impl Page {
    pub fn about(self) -> &'static str {
        match self {
            Self::Map => "Paint this level.",
            Self::Tiles => "Everything that can be painted.",
            Self::Levels => "Add, copy and reorder levels, and set their rules.",
            Self::Enemies => "Make monsters of your own, or take ours.",
            Self::Towers => "Make towers of your own, or take ours.",
            Self::Waves => "Who marches on this level, and when.",
            Self::Research => "What a player's stars can buy.",
            Self::Duel => "The duel's prices and its shop.",
            Self::Triggers => "This level's goal, and what happens in it.",
            Self::Screens => "The title page and the ending, briefings, themes, tunes and the HUD.",
            Self::Pictures => "Redraw or recolour any picture in the game.",
            Self::Pack => "The game's name and lives, and rules for all its levels.",
        }
    }

    pub fn of_items(kind: ItemKind) -> Self {
        match kind {
            ItemKind::Breed => Self::Enemies,
            ItemKind::Tower => Self::Towers,
            ItemKind::ResearchItem => Self::Research,
            ItemKind::ShopItem => Self::Duel,
        }
    }

    /// Whether the pack has a use for this page.
    pub fn is_offered(self, document: &Document) -> bool {
        let has_towers = !ItemKind::Tower.members(document.json()).is_empty();
        match self {
            Self::Towers | Self::Waves => {
                has_towers || document.view.genre == Genre::Siege || document.view.has_keep
            }
            Self::Research => has_towers,
            Self::Duel => document.json().get("duel").is_some(),
            _ => true,
        }
    }

    pub fn offered(document: &Document) -> Vec<Self> {
        Self::ALL.into_iter().filter(|page| page.is_offered(document)).collect()
    }
}

/// What the author has chosen. An index may be too large after an undo, so pages limit it.
#[derive(Default)]
pub(super) struct Selection {
    pub page: Page,
    /// The selected item in each page's list.
    items: [usize; Page::ALL.len()],
    /// The selected rank of a tower, or group of a wave.
    pub part: usize,
    /// The hero for test plays and the solver. If it is None, they use the level's first hero.
    pub hero: Option<Hero>,
}

impl Selection {
    pub fn select(&mut self, item: usize) {
        self.items[self.page as usize] = item;
    }

    /// The index of the selected item, on a page that has `count` of them.
    fn item(&self, count: usize) -> usize {
        self.items[self.page as usize].min(count.saturating_sub(1))
    }
}

pub(super) fn lay_out(ui: &mut Ui, document: &Document, selection: &Selection, brush: Thing) {
    // The Tiles page puts the focus on the brush instead.
    if selection.page != Page::Tiles {
        ui.focus_next_control();
    }
    match selection.page {
        // `MapEditor` lays out this page.
        Page::Map => {}
        Page::Tiles => tiles::lay_out(ui, &document.view, brush),
        Page::Levels => levels::lay_out(ui, document),
        Page::Enemies => items::lay_out(ui, document, selection, ItemKind::Breed),
        Page::Towers => items::lay_out(ui, document, selection, ItemKind::Tower),
        Page::Waves => waves::lay_out(ui, document, selection),
        Page::Research => items::lay_out(ui, document, selection, ItemKind::ResearchItem),
        Page::Duel => duel::lay_out(ui, document, selection),
        Page::Triggers => triggers::lay_out(ui, document),
        Page::Screens => screens::lay_out(ui, document, selection),
        Page::Pictures => pictures::lay_out(ui, document),
        Page::Pack => pack::lay_out(ui, document),
    }
}

/// The buttons that go to the previous and the next level. With an area, they are drawn in it,
/// beside the level's name.
pub(super) fn level_buttons(ui: &mut Ui, area: Option<Rect>, document: &Document) {
    let (level, count) = (document.draft.level, document.draft.level_count());
    for (x, label, arrow, key, other) in [
        (0, "Previous level", "←", UiKey::PageUp, (level + count - 1) % count),
        (28, "Next level", "→", UiKey::PageDown, (level + 1) % count),
    ] {
        ui.button(area.map(|area| Rect::new(area.x + x, area.y + 3, 24, 24)), label)
            .caption(arrow)
            .key(key)
            .repeats()
            .disabled_if(count == 1, "This pack has only one level.")
            .hint(format!("Go to level {}.", other + 1))
            .sends(update(move |document| document.draft.level = other));
    }
    if let Some(area) = area {
        ui.heading(area.beyond(60), &format!("{} {}", level + 1, document.level_name(level)));
    }
}

/// The list on the left. Each entry has a picture and a label.
fn item_list(ui: &mut Ui, selection: &Selection, entries: &[(Option<Picture>, String)]) {
    let (name, count) = (selection.page.name(), entries.len());
    let chosen = selection.item(count);
    let size = Point::new(LIST.width, 34);
    for (index, place) in ui.list(LIST, Items { name, count, size, chosen }) {
        let (picture, label) = &entries[index];
        let select = Command::OpenAt(selection.page, index);
        ui.item(place, label).picture(*picture).on(index == chosen).sends(select);
    }
}

/// A button in one of the three rows under the list. It takes one of `parts` equal parts of the row.
fn under_list<'u, 'a>(
    ui: &'u mut Ui<'a>,
    row: i32,
    (part, parts): (i32, i32),
    label: &str,
) -> NewControl<'u, 'a> {
    let width = (LIST.width + 2) / parts;
    let y = LIST.y + LIST.height + 4 + row * (ROW_BUTTON_HEIGHT + 4);
    ui.button(Rect::new(LIST.x + part * width, y, width - 4, ROW_BUTTON_HEIGHT), label)
}
