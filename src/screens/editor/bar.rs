//! What is on every page: the tabs at the top, and the tools and the status in the HUD's place.

use super::commands::{Command, GENERAL, TOOLS};
use super::pages::{FOOT, Page};
use super::tools::Mirror;
use super::ui::{Row, Spot, Ui};
use super::{Editor, report};
use crate::assets::sprite::Sprite;
use crate::draw::colours::{self, ACCENT, BAD, GOOD, QUIET, TEXT};
use crate::draw::{self, Canvas, HUD, LINE_HEIGHT, Line, MAP, Part, Picture, Rect, Style, TOP_ROW};
use crate::pack::symbols::Thing;
use crate::text::{counted, sentence, shortened};
use crate::world::{Movement, Point};

const COLUMNS: usize = 88;
/// What the report's key takes of them.
const COLUMNS_OF_KEY: usize = 9;
const TILES_ON_BAR: usize = 12;
/// The two lines under the toolbar. A click there opens the report.
const STATUS: Rect = Rect::new(0, HUD.y + 31, HUD.width, HUD.height - 31);

impl Editor {
    pub(super) fn lay_out_bar(&self, ui: &mut Ui) {
        // They lie on the top row of the map, and give way if that needs mending.
        let is_in_the_way =
            self.view.problems.iter().any(|each| each.cell.is_some_and(|cell| cell.row() == 0));
        if !(self.shows_map() && is_in_the_way) {
            self.lay_out_tabs(ui);
        }
        draw::hud_background(ui.canvas);
        if self.shows_map() {
            self.lay_out_tools(ui);
        } else {
            let mut row = Row(HUD.at(8, 4));
            for control in &GENERAL {
                row.item(ui, Picture::of(control.sprite), control.label, false)
                    .hint(control.help)
                    .asks(control.command);
            }
            let leave = ui.button(Rect::new(HUD.width - 72, HUD.y + 4, 64, 24), "Leave");
            leave.hint("Back to the menu. A game that you have saved is then ready to play.");
            leave.asks(Command::Leave);
        }
        self.draw_status(ui.canvas);
        ui.spot(STATUS).asks(Command::Report);
    }

    fn lay_out_tabs(&self, ui: &mut Ui) {
        const NEW: &str = "New…";
        const SHARE: &str = "Share";
        const GAP: i32 = 8;
        let pages = self.pages();
        let words: i32 = pages.iter().map(|page| TEXT.width(page.name())).sum();
        let padding = (TOP_ROW.width - GAP - words - TEXT.width(NEW) - TEXT.width(SHARE))
            / (pages.len() as i32 + 2);
        ui.canvas.rectangle(TOP_ROW, colours::INK);
        let mut tab = TOP_ROW;
        for page in pages {
            tab.width = TEXT.width(page.name()) + padding - 1;
            ui.switch(tab, page.name(), page == self.page)
                .hint(page.about())
                .does(move |editor| editor.open(page));
            tab.x += tab.width + 1;
        }
        tab.x += GAP;
        tab.width = TEXT.width(NEW) + padding - 1;
        let new = ui.button(tab, NEW).hint("Begin another game, of any kind.");
        new.asks(Command::NewGame);
        let share = ui.button(TOP_ROW.beyond(tab.x + tab.width + 1), SHARE);
        share.hint("Ctrl+E Hand this game to a friend, as a link, a code or a file.");
        share.asks(Command::Share);
    }

    fn lay_out_tools(&self, ui: &mut Ui) {
        let mut slot = Rect::new(6, HUD.y + 4, 24, 24);
        for controls in [&TOOLS[..], &GENERAL[..3], &GENERAL[3..]] {
            for control in controls {
                let is_mirroring =
                    control.command == Command::Mirror && self.painter.mirror != Mirror::None;
                let is_on = is_mirroring || control.command == Command::Use(self.painter.tool);
                ui.icon(slot, control.sprite, control.label, is_on)
                    .hint(control.help)
                    .asks(control.command);
                slot.x += 26;
            }
            slot.x += 6;
        }
        let config = &self.view.config;
        let brush = config.legend.thing(self.painter.brush);
        for thing in self.tiles_on_bar() {
            ui.name(slot, &config.entry(thing).title(), thing == brush);
            draw::swatch(ui.canvas, self.view.board().picture_of(thing), slot.at(2, 2));
            if thing == brush {
                self.view.board().draw_on_tile(ui.canvas, self.painter.brush, slot.at(2, 2));
                ui.canvas.outline(slot.grown(1), 3, colours::INK);
                ui.canvas.outline(slot.grown(1), 2, colours::GOLD);
            }
            ui.spot(slot)
                .hint(self.view.explain(thing))
                .tries(move |editor| editor.choose_tile(thing));
            slot.x += 25;
        }
        slot.x = HUD.width - 28;
        ui.icon(slot, Sprite::ToolPalette, "", false)
            .hint("Tab Every tile and enemy.")
            .does(|editor| editor.open(Page::Tiles));
    }

    /// Those that suit the level, then those used last, and then the pack's own enemies.
    fn tiles_on_bar(&self) -> Vec<Thing> {
        let config = &self.view.config;
        let suited =
            self.view.genre.traits().tiles.split(' ').filter_map(|name| config.thing_named(name));
        let recent = self.recent.iter().map(|&symbol| config.legend.thing(symbol));
        let own =
            config.breeds.table.iter().skip(2).filter(|breed| breed.movement != Movement::March);
        let own = own.filter_map(|breed| config.thing_named(&breed.name));
        let mut things = Vec::new();
        for thing in suited.chain(recent).chain(own.filter(|_| self.view.rules.is_walked())) {
            if things.len() < TILES_ON_BAR && !things.contains(&thing) {
                things.push(thing);
            }
        }
        things
    }

    pub(super) fn place(&self) -> String {
        let draft = &self.draft;
        format!("Level {}/{} {}", draft.level + 1, draft.level_count(), draft.layout())
    }

    fn draw_status(&self, canvas: &mut dyn Canvas) {
        let star = if self.view.has_unsaved_work { "*" } else { "" };
        let (verdict, style) = self.verdict();
        let mut line = Line::at(canvas, HUD.at(8, 31));
        line.text(&(shortened(&self.place(), 27) + star), TEXT).gap();
        if self.shows_map() {
            let cursor = self.painter.cursor;
            line.text(&format!("{:>2},{:<2}", cursor.column(), cursor.row()), QUIET).gap();
        }
        line.text(&verdict, style);
        let back = if self.shows_map() { "leave" } else { "back" };
        let keys = [("Tab", "page"), ("F7", "play"), ("F8", "solve"), ("Esc", back)];
        Line::at(canvas, HUD.at(418, 31)).keys(&keys);
    }

    /// It is "Valid" only if `check` has nothing to say of the whole pack.
    fn verdict(&self) -> (String, Style) {
        if let Some(search) = &self.search {
            return (format!("Solving: {}%", search.percent()), ACCENT);
        }
        if let Some(route) = &self.route {
            return (format!("Won in {}", draw::clock_time(route.time())), GOOD);
        }
        if let Some(first) = self.view.problems.first() {
            return (counted(self.view.problems.len(), "problem"), report::style_of(first));
        }
        let Some(elsewhere) = self.audit.problems() else { return ("Checking…".into(), QUIET) };
        match elsewhere.iter().max_by_key(|each| each.is_error()) {
            Some(worst) => (format!("{} elsewhere", elsewhere.len()), report::style_of(worst)),
            None => ("Valid".into(), GOOD),
        }
    }

    /// What the pointed button does, and why it has just done nothing.
    pub(super) fn draw_hint(&self, canvas: &mut dyn Canvas, pointed: Option<&Spot>) {
        let pointed = pointed.map(|spot| &*spot.hint).filter(|hint| !hint.is_empty());
        let has_foot = !self.shows_map() || self.popup.is_some();
        if has_foot {
            let mut lines = draw::wrapped(pointed.unwrap_or_default(), COLUMNS);
            lines.truncate(2);
            canvas.rectangle(FOOT, colours::INK);
            draw::paragraph(canvas, &lines, FOOT.at(8, 4), TEXT);
        }
        let (hint, style) = match pointed {
            _ if self.picking.is_some() => return,
            Some(hint) if !has_foot => (hint.to_owned(), TEXT),
            _ => self.standing_hint(),
        };
        if style != QUIET {
            canvas.describe(Part::Words(&hint));
        }
        let mut columns = COLUMNS;
        let has_problems = self.audit.problems().is_some_and(|all| !all.is_empty());
        if hint.chars().count() > columns || has_problems {
            columns -= COLUMNS_OF_KEY;
            Line::at(canvas, HUD.at(650, 45)).keys(&[("F9", "read")]);
        }
        canvas.text(&shortened(&hint, columns), HUD.at(8, 45), style);
        if let Some((area, complaint)) = &self.complaint {
            tip(canvas, *area, &sentence(complaint), BAD);
        }
    }

    /// The first problem; or else what is under the cursor; or else how to use the tool.
    pub(super) fn standing_hint(&self) -> (String, Style) {
        let view = &self.view;
        let symbol = view.grid[self.painter.cursor];
        let under_cursor = view.config.legend.thing(symbol);
        let is_bare =
            !self.shows_map() || under_cursor == Thing::FLOOR || symbol == view.board().ground;
        let tool = TOOLS.iter().find(|control| control.command == Command::Use(self.painter.tool));
        match view.problems.first() {
            Some(problem) if problem.is_error() || is_bare => {
                (problem.message.clone(), report::style_of(problem))
            }
            _ if !self.shows_map() => {
                ("Click a button, or move with the arrows and press Enter.".into(), QUIET)
            }
            _ if !is_bare && !self.painter.is_in_stroke() => (view.explain(under_cursor), QUIET),
            _ => (tool.map_or("", |tool| tool.help).into(), QUIET),
        }
    }

    /// It has a place of its own, so that no notice can take it away.
    pub(super) fn draw_danger(&self, canvas: &mut dyn Canvas) {
        let Some(danger) = &self.danger else { return };
        let lines = draw::wrapped(danger, COLUMNS);
        let area =
            Rect::new(0, TOP_ROW.height + 4, MAP.width, lines.len() as i32 * LINE_HEIGHT + 2);
        draw::panel(canvas, area);
        draw::paragraph(canvas, &lines, area.at(8, 3), BAD);
    }
}

/// Words on a small panel, under or over what they are about.
pub(super) fn tip(canvas: &mut dyn Canvas, about: Rect, words: &str, style: Style) {
    let lines = draw::wrapped(words, 44);
    let width = style.widest(&lines) + 18;
    let height = lines.len() as i32 * LINE_HEIGHT + 8;
    let y =
        if about.y > MAP.height / 2 { about.y - height - 10 } else { about.y + about.height + 10 };
    let x = (about.middle().x - width / 2).clamp(8, MAP.width - width - 8);
    draw::panel(canvas, Rect::new(x, y, width, height));
    draw::paragraph(canvas, &lines, Point::new(x + 9, y + 6), style);
}
