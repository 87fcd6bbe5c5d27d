//! The editor's pages. Most have a list on the left, and the selected item on the right.

mod behaviours;
mod duel;
mod game;
mod hero;
pub(super) mod items;
mod levels;
pub(super) mod palette;
pub(super) mod pictures;
pub(super) mod screens;
mod sounds;
mod triggers;
mod variables;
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
const BODY: Rect = Rect::new(8, 56, 704, 562);
const LEFT: Rect = Rect { width: 184, ..BODY };
const RIGHT: Rect = BODY.beyond(196);
/// The list on the left has room under it for three rows of buttons.
const LIST: Rect = Rect { height: LEFT.height - 88, ..LEFT };

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Page {
    #[default]
    Map,
    Palette,
    Levels,
    Enemies,
    Tiles,
    Hero,
    Towers,
    Research,
    Waves,
    Triggers,
    SharedTriggers,
    Variables,
    Screens,
    Pictures,
    Sounds,
    Game,
    Duel,
}

names!(pub Page {
    Map "Map", Palette "Palette", Levels "Levels", Enemies "Enemies and objects", Tiles "Tiles",
    Hero "Hero", Towers "Towers", Research "Research", Waves "Waves", Triggers "This level",
    SharedTriggers "All levels", Variables "Variables", Screens "Screens", Pictures "Pictures",
    Sounds "Sounds", Game "Game", Duel "Duel",
});

impl Page {
    /// The tab that the page is under. Pages that share one are in a second row of tabs.
    pub fn tab(self) -> &'static str {
        match self {
            Self::Enemies | Self::Tiles | Self::Hero | Self::Towers | Self::Research => "Things",
            Self::Triggers | Self::SharedTriggers | Self::Variables => "Goals and triggers",
            Self::Screens | Self::Pictures | Self::Sounds => "Looks",
            Self::Game | Self::Duel => "Game",
            Self::Map | Self::Palette | Self::Levels | Self::Waves => self.name(),
        }
    }

    /// A name that is clear without the page's tab beside it.
    pub fn full_name(self) -> &'static str {
        match self {
            Self::Triggers => "Goals and triggers",
            Self::SharedTriggers => "Triggers for all levels",
            _ => self.name(),
        }
    }

    pub fn about(self) -> &'static str {
        match self {
            Self::Map => "Paint this level.",
            Self::Palette => "Choose something to paint on the map.",
            Self::Levels => "Add, copy and reorder levels, and set their rules.",
            Self::Enemies => {
                "Make things that walk, fight or are pushed: enemies, friends and objects."
            }
            Self::Tiles => {
                "Make ground, walls and items that stay on the grid, such as earth, rocks or gems."
            }
            Self::Hero => "Choose who the player is, and what the hero can do.",
            Self::Towers => "Make towers of your own, or take ours.",
            Self::Waves => "Choose who attacks on this level, and when.",
            Self::Research => "Choose what a player's stars can buy.",
            Self::Duel => "Set the duel's prices and its shop.",
            Self::Triggers => "Say how this level is won, and what happens in it.",
            Self::SharedTriggers => "Set goals and triggers that every level uses.",
            Self::Variables => "Make numbers that triggers count with, such as gems or keys.",
            Self::Screens => "Set the title page, the ending, briefings, themes and tunes.",
            Self::Pictures => "Redraw or recolour any picture in the game.",
            Self::Sounds => "Make sounds of your own, for triggers to play.",
            Self::Game => "Set the game's name and lives, and rules for all its levels.",
        }
    }

    pub(super) fn of_items(kind: ItemKind) -> Self {
        match kind {
            ItemKind::Breed => Self::Enemies,
            ItemKind::Tile => Self::Tiles,
            ItemKind::Tower => Self::Towers,
            ItemKind::Variable => Self::Variables,
            ItemKind::Sound => Self::Sounds,
            ItemKind::ResearchItem => Self::Research,
            ItemKind::ShopItem => Self::Duel,
        }
    }

    /// Whether the pack has a use for this page.
    pub(super) fn is_offered(self, document: &Document) -> bool {
        let has_towers = !ItemKind::Tower.members(document.json()).is_empty();
        match self {
            Self::Towers | Self::Waves => {
                has_towers || document.view.genre == Genre::Siege || document.view.has_keep
            }
            Self::Research => has_towers,
            Self::Duel => document.json().get("duel").is_some(),
            Self::Tiles | Self::Hero => document.json().get("duel").is_none(),
            _ => true,
        }
    }

    pub(super) fn offered(document: &Document) -> Vec<Self> {
        Self::ALL.into_iter().filter(|page| page.is_offered(document)).collect()
    }
}

/// What the author has chosen. An index may be too large after an undo, so pages limit it.
#[derive(Default)]
pub(super) struct Selection {
    pub page: Page,
    /// For each tab that has been opened, the page that it showed last.
    latest_pages: Vec<Page>,
    /// The selected item in each page's list.
    items: [usize; Page::ALL.len()],
    /// The selected rank of a tower, or group of a wave.
    pub part: usize,
    pub shows_more_settings: bool,
    /// The hero for test plays and the solver. If it is None, they use the level's first hero.
    pub hero: Option<Hero>,
}

impl Selection {
    pub fn open(&mut self, page: Page) {
        self.shows_more_settings &= page == self.page;
        self.page = page;
        self.part = 0;
        self.latest_pages.retain(|other| other.tab() != page.tab());
        self.latest_pages.push(page);
    }

    /// The page that a click on this tab goes back to.
    pub fn latest_page(&self, tab: &str) -> Option<Page> {
        self.latest_pages.iter().copied().find(|page| page.tab() == tab)
    }

    pub fn select(&mut self, item: usize) {
        self.items[self.page as usize] = item;
    }

    /// The index of the selected item, on a page that has `count` of them.
    fn item(&self, count: usize) -> usize {
        self.items[self.page as usize].min(count.saturating_sub(1))
    }
}

pub(super) fn lay_out(ui: &mut Ui, document: &Document, selection: &Selection, brush: Thing) {
    // The palette puts the focus on the brush instead.
    if selection.page != Page::Palette {
        ui.focus_next_control();
    }
    match selection.page {
        // `MapEditor` lays out this page.
        Page::Map => {}
        Page::Palette => palette::lay_out(ui, &document.view, brush),
        Page::Tiles => items::lay_out(ui, document, selection, ItemKind::Tile),
        Page::Hero => hero::lay_out(ui, document, selection),
        Page::SharedTriggers => triggers::lay_out_for_game(ui, document),
        Page::Variables => variables::lay_out(ui, document, selection),
        Page::Sounds => sounds::lay_out(ui, document, selection),
        Page::Levels => levels::lay_out(ui, document, selection),
        Page::Enemies => items::lay_out(ui, document, selection, ItemKind::Breed),
        Page::Towers => items::lay_out(ui, document, selection, ItemKind::Tower),
        Page::Waves => waves::lay_out(ui, document, selection),
        Page::Research => items::lay_out(ui, document, selection, ItemKind::ResearchItem),
        Page::Duel => duel::lay_out(ui, document, selection),
        Page::Triggers => triggers::lay_out_for_level(ui, document),
        Page::Screens => screens::lay_out(ui, document, selection),
        Page::Pictures => pictures::lay_out(ui, document),
        Page::Game => game::lay_out(ui, document, selection),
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
            .disabled_if(count == 1, "This game has only one level.")
            .hint(format!("Go to level {}.", other + 1))
            .sends(update(move |document| document.draft.level = other));
    }
    if let Some(area) = area {
        let (number, name) = (format!("Level {}", level + 1), document.level_name(level));
        ui.heading(
            area.beyond(60),
            &if name == number { name } else { format!("{number}: {name}") },
        );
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
