//! The controls that every page has: the main actions at the bottom, and the tabs at the top.
//!
//! Their keys are function keys and Ctrl shortcuts, because any character may be a tile's symbol.

use super::command::{Command, update};
use super::document::Document;
use super::pages::{Page, Selection};
use super::popups::{self, Popup};
use super::test_play::{self, StartAt};
use crate::assets::sprite::Sprite;
use crate::draw::colours::{self, TEXT};
use crate::draw::{self, HUD, Picture, Rect, TOP_ROW};
use crate::screen::Action;
use crate::ui::UiEvent::Shortcut;
use crate::ui::{ButtonRow, NewControl, Ui, UiKey};

pub(super) const PLAY_KEY: UiKey = UiKey::Function(7);
pub(super) const SOLVE_KEY: UiKey = UiKey::Function(8);
pub(super) const NEXT_PAGE_KEY: UiKey = UiKey::Tab;

/// The place of a square button on the map's toolbar.
pub(super) fn slot(index: usize) -> Rect {
    Rect::new(6 + 26 * index as i32, HUD.y + 4, 24, 24)
}

/// Hands out the main buttons. Under the map there is room only for their pictures.
struct MainRow {
    places: ButtonRow,
    shows_map: bool,
}

impl MainRow {
    fn button<'u, 'a>(
        &mut self,
        ui: &'u mut Ui<'a>,
        sprite: Sprite,
        label: &str,
    ) -> NewControl<'u, 'a> {
        if self.shows_map {
            ui.icon(self.places.next(24), Picture::of(sprite), label)
        } else {
            self.places.item(ui, Picture::of(sprite), label)
        }
    }
}

/// These are declared first on every page, so a phone always shows them in the same places.
pub(super) fn main_actions(ui: &mut Ui, document: &Document, page: Page, shows_map: bool) {
    draw::hud_background(ui.canvas);
    let left = if shows_map { slot(9).x + 6 } else { 8 };
    let mut row = MainRow { places: ButtonRow(HUD.at(left, 4)), shows_map };
    row.button(ui, Sprite::ToolPlay, "Play")
        .key(PLAY_KEY)
        .hint("Try this level as it is now.")
        .sends(Command::Play(StartAt::Beginning));
    row.button(ui, Sprite::ToolPlayFrom, "Play from…")
        .key(Shortcut('p'))
        .hint("Start at a place or at a wave, or as another hero.")
        .sends(Command::ShowPopup(test_play::options()));
    row.button(ui, Sprite::ToolSolve, "Solve")
        .key(SOLVE_KEY)
        .hint("Ask the solver whether this level can be won, and how.")
        .sends(Command::Solve);
    row.button(ui, Sprite::ToolUndo, "Undo")
        .key(Shortcut('z'))
        .hint("Take back the last change.")
        .sends(update(|document| _ = document.draft.undo()));
    row.button(ui, Sprite::ToolRedo, "Redo")
        .key(Shortcut('y'))
        .key(Shortcut('Z'))
        .hint("Make that change again.")
        .sends(update(|document| _ = document.draft.redo()));
    row.button(ui, Sprite::ToolSave, "Save")
        .key(Shortcut('s'))
        .hint("Save the whole game.")
        .sends(Command::Save);
    if ui.device.is_touch {
        ui.off_screen("Page").value(page.full_name()).sends(Command::ShowPopup(page_chooser()));
    }

    let pages = Page::offered(document);
    let index = pages.iter().position(|&other| other == page).unwrap_or(0);
    ui.shortcut().key(NEXT_PAGE_KEY).sends(Command::Open(pages[(index + 1) % pages.len()]));
    // A control that is declared later, such as Cancel, can take this key over.
    let back = if shows_map { Command::Leave(Action::Pause) } else { Command::Open(Page::Map) };
    ui.shortcut().key(UiKey::Escape).sends(back);
}

/// On a phone, this popup takes the place of a large button for each tab.
fn page_chooser() -> Popup {
    Popup::new(|ui, document, selection| {
        let pages = Page::offered(document);
        for (index, area) in popups::rows(ui, "Pages", pages.len()) {
            let page = pages[index];
            ui.item(area, page.full_name())
                .on(page == selection.page)
                .hint(page.about())
                .sends(Command::Open(page));
        }
    })
}

/// The tabs, and the buttons that lead out of the editor.
pub(super) fn tabs(
    ui: &mut Ui,
    document: &Document,
    selection: &Selection,
    shows_map: bool,
    is_designing: bool,
) {
    const NEW: &str = "New…";
    const SHARE: &str = "Share";
    const GAP: i32 = 8;
    let current = selection.page;
    // The tabs lie on the top row of the map, so they hide while that row has a problem.
    let mut problem_cells = document.view.problems.iter().filter_map(|problem| problem.cell);
    let is_over_map = shows_map && document.view.grid.size().has_border;
    let is_visible = !(is_over_map && problem_cells.any(|cell| cell.row() == 0));
    if is_visible {
        ui.canvas.rectangle(TOP_ROW, colours::INK);
    }
    let pages = Page::offered(document);
    let mut first_pages = pages.clone();
    first_pages.dedup_by_key(|page| page.tab());
    let labels = first_pages.iter().map(|page| page.tab()).chain([NEW, SHARE]);
    let text_width: i32 = labels.map(|label| TEXT.width(label)).sum();
    let padding = (TOP_ROW.width - GAP - text_width) / (first_pages.len() as i32 + 2);
    let mut tab = TOP_ROW;
    for first in first_pages {
        let page =
            selection.latest_page(first.tab()).filter(|it| pages.contains(it)).unwrap_or(first);
        tab.width = TEXT.width(page.tab()) + padding - 1;
        ui.button(is_visible.then_some(tab), page.tab())
            .on(page.tab() == current.tab())
            .hint(page.about())
            .in_side_panel("Pages")
            .sends(Command::Open(page));
        tab.x += tab.width + 1;
    }
    if !shows_map && !is_designing {
        second_row(ui, pages, current);
    }
    tab.x += GAP;
    tab.width = TEXT.width(NEW) + padding - 1;
    ui.button(is_visible.then_some(tab), NEW)
        .hint("Begin another game, of any kind.")
        .sends(super::new_game::ask_for_kind());
    ui.button(is_visible.then_some(TOP_ROW.beyond(tab.x + tab.width + 1)), SHARE)
        .key(Shortcut('e'))
        .hint("Hand this game to a friend, as a link, a code or a file.")
        .sends(Command::Share(None));
    ui.button((!shows_map).then_some(Rect::new(HUD.width - 72, HUD.y + 4, 64, 24)), "Leave")
        .hint("Back to the menu. A game that you have saved is then ready to play.")
        .sends(Command::Leave(Action::Pause));
}

/// The pages under the current tab. A page that has its tab to itself says what it is for instead.
fn second_row(ui: &mut Ui, mut pages: Vec<Page>, current: Page) {
    let area = Rect::new(8, TOP_ROW.height + 5, TOP_ROW.width - 16, 24);
    pages.retain(|page| page.tab() == current.tab());
    if pages.len() == 1 {
        return ui.label(area, current.about(), colours::QUIET);
    }
    let mut row = ButtonRow(area.at(0, 0));
    for page in pages {
        row.button(ui, page.name())
            .on(page == current)
            .hint(page.about())
            .in_side_panel(current.tab())
            .sends(Command::Open(page));
    }
}
