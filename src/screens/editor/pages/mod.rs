//! The editor's pages, and what they share: a list of things on the left, and one of them on the right.

mod duel;
mod levels;
mod pack;
mod pictures;
pub(super) mod screens;
mod things;
mod tiles;
mod triggers;
mod waves;

use super::Editor;
use super::ui::{BUTTON_HEIGHT, Items, Row, Scroller, Spot, Ui};
use crate::draw::{MAP, Picture, Rect};
use crate::pack::json::Json;
use crate::pack::json_path::JsonPath;
use crate::pack::symbols::Thing;
use crate::screens::{Button, Context, UiEvent};
use crate::store::draft::{Family, Genre, Nudge};
use crate::text::names::names;
use crate::world::{Point, Tile};

/// Between the tabs and the foot.
const BODY: Rect = Rect::new(8, 28, 704, 590);
const LEFT: Rect = Rect { width: 184, ..BODY };
const RIGHT: Rect = BODY.beyond(196);
/// Where a hint is written.
pub(super) const FOOT: Rect = Rect::new(0, 621, MAP.width, 39);

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Page {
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
}

/// What is chosen on the pages. A page makes do if it is no longer there.
#[derive(Default)]
pub(super) struct Selection {
    things: [usize; Page::ALL.len()],
    /// A tower's rank, or a wave's group.
    part: usize,
}

impl Editor {
    /// Those that the pack has a use for.
    pub(super) fn pages(&self) -> Vec<Page> {
        let has_towers = !Family::Tower.members(self.draft.json()).is_empty();
        let has_keep = || self.view.things().count(|thing| thing == Thing::Tile(Tile::Keep)) > 0;
        let mut pages = Page::ALL.to_vec();
        pages.retain(|page| match page {
            Page::Towers | Page::Waves => {
                has_towers || self.view.genre == Genre::Siege || has_keep()
            }
            Page::Research => has_towers,
            Page::Duel => self.draft.json().get("duel").is_some(),
            _ => true,
        });
        pages
    }

    pub(super) fn open(&mut self, page: Page) {
        self.page = page;
        self.designer = None;
        self.selection.part = 0;
        self.focus.tops = Default::default();
    }

    pub(super) fn open_at(&mut self, page: Page, thing: usize) {
        self.open(page);
        self.select(thing);
    }

    pub(super) fn open_next_page(&mut self) {
        let pages = self.pages();
        let place = pages.iter().position(|&page| page == self.page).unwrap_or(0);
        self.open(pages[(place + 1) % pages.len()]);
        self.focus.at = None;
    }

    /// Of `count` things on this page.
    fn selected(&self, count: usize) -> usize {
        self.selection.things[self.page as usize].min(count.saturating_sub(1))
    }

    fn select(&mut self, thing: usize) {
        self.selection.things[self.page as usize] = thing;
        self.selection.part = 0;
        self.focus.follow(Scroller::Form);
    }

    /// For one that may be out of view.
    fn select_and_show(&mut self, thing: usize) {
        self.select(thing);
        self.focus.follow(Scroller::Things);
    }

    pub(super) fn handle_page(&mut self, event: UiEvent, context: &mut Context) {
        let is_of_level =
            matches!(self.page, Page::Levels | Page::Waves | Page::Triggers | Page::Screens);
        if !(is_of_level && self.turns_level(event, context)) {
            self.handle_buttons(event, context);
        }
    }

    /// Returns whether the event was Page Up or Page Down.
    pub(super) fn turns_level(&mut self, event: UiEvent, context: &mut Context) -> bool {
        let Some(key @ (Button::PageUp | Button::PageDown)) = event.repeating_key() else {
            return false;
        };
        self.end_stroke(context);
        self.turn_level(if key == Button::PageDown { Nudge::More } else { Nudge::Less });
        self.refresh(context);
        true
    }

    fn turn_level(&mut self, nudge: Nudge) {
        let count = self.draft.level_count();
        self.draft.level = match nudge {
            Nudge::Less => (self.draft.level + count - 1) % count,
            Nudge::More => (self.draft.level + 1) % count,
        };
        self.focus.follow(Scroller::Things);
    }

    pub(super) fn lay_out_page(&self, ui: &mut Ui) {
        match self.page {
            Page::Map => self.lay_out_map(ui),
            Page::Tiles => self.lay_out_tiles(ui),
            Page::Levels => self.lay_out_levels(ui),
            Page::Enemies => self.lay_out_family(ui, Family::Breed),
            Page::Towers => self.lay_out_family(ui, Family::Tower),
            Page::Waves => self.lay_out_waves(ui),
            Page::Research => self.lay_out_family(ui, Family::ResearchItem),
            Page::Duel => self.lay_out_duel(ui),
            Page::Triggers => self.lay_out_triggers(ui),
            Page::Screens => self.lay_out_screens(ui),
            Page::Pictures => self.lay_out_pictures(ui),
            Page::Pack => self.lay_out_pack(ui),
        }
    }

    fn level_path(&self) -> JsonPath {
        JsonPath::of_level(self.draft.level)
    }

    fn level_name(&self, level: usize) -> String {
        let name = self.draft.levels()[level].get("name").map(Json::as_typed);
        name.unwrap_or_else(|| format!("Level {}", level + 1))
    }

    /// The level's name, between arrows that lead to the others.
    fn lay_out_level_switch(&self, ui: &mut Ui, area: Rect) {
        let mut row = Row(area.at(0, 3));
        if self.draft.level_count() > 1 {
            row.button(ui, "←")
                .hint("Page Up The level before.")
                .does(|editor| editor.turn_level(Nudge::Less));
            row.button(ui, "→")
                .hint("Page Down The next level.")
                .does(|editor| editor.turn_level(Nudge::More));
        }
        let name = format!("{} {}", self.draft.level + 1, self.level_name(self.draft.level));
        ui.heading(area.beyond(row.0.x - area.x + 4), &name);
    }

    /// The list on the left, over `rows` rows of buttons. Returns the chosen one's index.
    fn lay_out_list(&self, ui: &mut Ui, rows: i32, things: &[(Option<Picture>, String)]) -> usize {
        let chosen = self.selected(things.len());
        let area = Rect { height: LEFT.height - rows * (BUTTON_HEIGHT + 4) - 4, ..LEFT };
        let size = Point::new(area.width, 34);
        for (index, place) in
            ui.list(area, Items { scroller: Scroller::Things, count: things.len(), size, chosen })
        {
            let (picture, label) = &things[index];
            ui.item(place, *picture, label, index == chosen)
                .does(move |editor| editor.select(index));
        }
        chosen
    }
}

/// A button under the list, in a row counted from the bottom. It takes `part` of `parts` of the width.
fn under_list<'u>(
    ui: &'u mut Ui,
    row: i32,
    (part, parts): (i32, i32),
    label: &str,
) -> &'u mut Spot {
    let width = (LEFT.width + 2) / parts;
    let y = LEFT.y + LEFT.height - (row + 1) * (BUTTON_HEIGHT + 4);
    ui.button(Rect::new(LEFT.x + part * width, y, width - 4, BUTTON_HEIGHT), label)
}
