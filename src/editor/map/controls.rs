//! The Map page's buttons. Each is always declared, even when it has no place on the picture, so
//! that a phone's large buttons never move.

use super::region::Flip;
use super::tools::{Mirror, Tool};
use super::{MapCommand, MapEditor, sizing};
use crate::assets::sprite::Sprite;
use crate::draw::colours::{self, ACCENT, TEXT};
use crate::draw::{self, HUD, MAP, Picture, Rect};
use crate::editor::bar::slot;
use crate::editor::command::{Command, edit_then};
use crate::editor::document::Document;
use crate::editor::level_view::LevelView;
use crate::editor::pages::{self, Page, palette};
use crate::pack::symbols::Thing;
use crate::store::draft::{Genre, Margins};
use crate::ui::UiEvent::{KeyDown, Shortcut};
use crate::ui::UiKey::{Escape, Function};
use crate::ui::{ButtonRow, Device, KeyboardMode, TouchMode, Ui, UiEvent};
use crate::world::{Cell, Movement, Point, TILE};
use std::rc::Rc;

const TILES_ON_BAR: usize = 11;
/// This many tiles on the bar never move, and the author's own leave some room for the basic ones.
const FIXED_TILES: usize = 9;
const MOST_OWN_FIRST: usize = 6;

/// Each tool has a label, a picture, a key, a hint for the mouse and a hint for a finger.
#[rustfmt::skip]
const TOOLS: [(Tool, &str, Sprite, UiEvent, &str, &str); 7] = [
    (Tool::Brush, "Brush", Sprite::ToolBrush, KeyDown(Function(1)),
        "Left click or Enter paints, right click or Delete erases.", "Tap or drag to paint."),
    (Tool::Line, "Line", Sprite::ToolLine, KeyDown(Function(2)),
        "Drag, or press Enter at each end.", "Drag, or tap each end."),
    (Tool::Rectangle, "Rectangle", Sprite::ToolRectangle, KeyDown(Function(3)),
        "Drag, or press Enter at two corners.", "Drag, or tap two corners."),
    (Tool::Fill, "Fill", Sprite::ToolFill, KeyDown(Function(4)),
        "Paints a whole patch of like tiles.", "Tap a patch of like tiles to paint it all."),
    (Tool::Eyedropper, "Eyedropper", Sprite::ToolEyedropper, KeyDown(Function(5)),
        "Picks the tile under it to paint with.", "Tap a tile to paint with it."),
    (Tool::Hand, "Hand", Sprite::ToolHand, KeyDown(Function(6)),
        "Picks a thing up, and puts it down elsewhere.", "Drag a thing to another place."),
    (Tool::Select, "Select", Sprite::ToolSelect, Shortcut('a'),
        "Drag round a region. Then drag it, or copy or flip it.", "Drag round a region."),
];

impl MapEditor {
    pub fn explain_tool(&self, device: &Device) -> String {
        let row = TOOLS.iter().find(|row| row.0 == self.painter.tool).unwrap_or(&TOOLS[0]);
        let (_, label, _, _, mouse_hint, touch_hint) = row;
        format!("{label}: {}", if device.is_touch { touch_hint } else { mouse_hint })
    }

    /// On other pages a tool has only its key, which also goes to the map.
    pub fn lay_out_tools(&self, ui: &mut Ui, shows_map: bool) {
        for (index, (tool, label, sprite, key, mouse, touch)) in TOOLS.into_iter().enumerate() {
            let hint = ui.by_device(mouse, touch);
            let button = match shows_map {
                true => ui.icon(slot(index), Picture::of(sprite), label),
                false => ui.shortcut(),
            };
            let command = Command::Map(MapCommand::UseTool(tool));
            button.on(tool == self.painter.tool).key(key).hint(hint).sends(command);
        }
    }

    pub fn lay_out(&self, ui: &mut Ui, document: &Document, is_solving: bool) {
        ui.layout.touch = TouchMode::Draw;
        ui.icon(slot(7), Picture::of(Sprite::ToolEraser), "Erase")
            .on(self.painter.is_erasing)
            .hint("Erase: while this is on, the tools erase instead of painting.")
            .sends(Command::Map(MapCommand::ToggleEraser));
        ui.icon(slot(8), Picture::of(Sprite::ToolMirror), "Mirror")
            .on(self.painter.mirror != Mirror::None)
            .key(Shortcut('d'))
            .hint("Left and right, top and bottom, both, or not at all.")
            .sends(Command::Map(MapCommand::NextMirror));
        self.lay_out_palette(ui, &document.view);
        self.lay_out_region_buttons(ui, is_solving);
        self.lay_out_view_buttons(ui, document);
        pages::level_buttons(ui, None, document);
    }

    /// The palette has the author's own things, then the tiles that suit the level, then those used
    /// last.
    fn lay_out_palette(&self, ui: &mut Ui, view: &LevelView) {
        let config = &view.config;
        let can_be_painted = |thing: &Thing| match *thing {
            Thing::Enemy(id) => {
                let movement = config.breeds.table[usize::from(id.0)].movement;
                movement != Movement::March && !view.rules.has_ball()
            }
            _ => true,
        };
        let mut own: Vec<_> = config.entries().map(|entry| entry.thing).collect();
        own.retain(|thing| thing.is_own() && can_be_painted(thing));
        own.sort_by_key(|thing| !thing.is_tile());
        let usual = view.genre.info().tiles.split(' ').filter_map(|name| config.thing_named(name));
        let first = &own[..own.len().min(MOST_OWN_FIRST)];
        let mut things = first.to_vec();
        things.extend(usual.filter(|thing| !first.contains(thing)).take(FIXED_TILES - first.len()));
        let fixed_count = things.len();
        for thing in self.recent.iter().map(|&it| config.legend.thing(it)).chain(own) {
            if things.len() < TILES_ON_BAR && !things.contains(&thing) {
                things.push(thing);
            }
        }
        for (index, thing) in things.into_iter().enumerate() {
            let area = Rect { x: 417 + 25 * index as i32, ..slot(0) };
            let is_brush = thing == self.brush(view);
            let command = palette::choose(ui, area, thing);
            let button = ui.region(area, &config.entry(thing).title()).on(is_brush);
            // The later tiles change places as they are used, so the web page does not list them.
            let button = if index < fixed_count { button } else { button.unlisted() };
            button.hint(view.explain(thing)).sends(command);
            draw::swatch(ui.canvas, view.board().picture_of(thing), area.at(2, 2));
            if is_brush {
                view.board().draw_on_tile(ui.canvas, self.painter.brush, area.at(2, 2));
                ui.canvas.outline(area.grown(1), 3, colours::INK);
                ui.canvas.outline(area.grown(1), 2, colours::GOLD);
            }
        }
        ui.icon(
            Rect { x: HUD.width - 26, ..slot(0) },
            Picture::of(Sprite::ToolPalette),
            "All tiles",
        )
        .hint("Every tile and enemy.")
        .sends(Command::Open(Page::Palette));
    }

    /// These buttons lie on the bottom border. They hide during a stroke, which may go under them.
    fn lay_out_view_buttons(&self, ui: &mut Ui, document: &Document) {
        let view = &document.view;
        let mut row = ButtonRow(Point::new(MAP.width - 138, MAP.height - TILE));
        let is_visible = !self.painter.is_in_stroke() || self.painter.is_pasting();
        let mut place = |width| is_visible.then_some(Rect { height: TILE, ..row.next(width) });
        ui.button(place(78), "Resize…")
            .key(Shortcut('g'))
            .disabled_if(view.genre == Genre::Duel, "A duel's maps are always 36 by 33.")
            .hint("Add or take away tiles at any side of the map.")
            .sends(match view.board().is_locked {
                true => super::offer_to_resize(document),
                false => edit_then(|it| {
                    sizing::resize(Margins::default(), &it.view).map(Command::ShowPopup)
                }),
            });
        let hint = ui.by_device(
            "The wheel zooms too. Rest the mouse at an edge to scroll.",
            "Two fingers zoom and scroll too.",
        );
        for (label, sign, steps) in [("Zoom out", "-", -1), ("Zoom in", "+", 1)] {
            let zoom = Command::Map(MapCommand::Zoom(steps));
            ui.button(place(24), label).caption(sign).hint(hint).sends(zoom);
        }
    }

    /// These buttons lie on the bottom border while the Select tool is in use.
    fn lay_out_region_buttons(&self, ui: &mut Ui, is_solving: bool) {
        let painter = &self.painter;
        let is_dragging = painter.is_in_stroke() && !painter.is_pasting();
        let is_visible = painter.tool == Tool::Select && !is_dragging;
        let mut row = ButtonRow(Point::new(176, MAP.height - TILE - 2));
        if is_visible {
            draw::panel(ui.canvas, Rect::new(row.0.x - 2, row.0.y + 2, 372, TILE));
        }
        let mut place = |label: &str| is_visible.then_some(row.next(TEXT.width(label) + 16));

        let can_cancel = painter.can_cancel() || is_solving;
        let cancel = ui.button(place("Cancel"), "Cancel");
        let cancel = if can_cancel { cancel.key(Escape) } else { cancel };
        cancel
            .disabled_if(!can_cancel, "There is nothing to cancel.")
            .hint("Give up the stroke, the paste, the selection or the solver's search.")
            .sends(match painter.can_cancel() {
                true => Command::Map(MapCommand::Cancel),
                false => Command::StopSolving,
            });
        let paste_hint = ui.by_device("A click or Enter puts it down.", "A tap puts it down.");
        for (label, letter, hint, command) in [
            ("Copy", 'c', "The region can then be pasted on any level.", MapCommand::Copy),
            ("Cut", 'x', "Copy the region, and erase it.", MapCommand::Cut),
            ("Paste", 'v', paste_hint, MapCommand::Paste),
            ("Flip ←→", 'f', "Swap left and right.", MapCommand::Flip(Flip::LeftRight)),
            ("Flip ↑↓", 'F', "Swap top and bottom.", MapCommand::Flip(Flip::TopBottom)),
        ] {
            let button = ui.button(place(label), label).key(Shortcut(letter));
            button.hint(hint).sends(Command::Map(command));
        }
    }
}

/// While this is open, the map shows only so that one of its cells can be chosen.
#[derive(Clone)]
pub(in crate::editor) struct PlacePicker {
    question: &'static str,
    pub command_for: Rc<dyn Fn(Cell) -> Command>,
}

impl PlacePicker {
    pub fn open(
        question: &'static str,
        command_for: impl Fn(Cell) -> Command + 'static,
    ) -> Command {
        Command::PickPlace(Self { question, command_for: Rc::new(command_for) })
    }

    pub fn lay_out(&self, ui: &mut Ui) {
        ui.cover(self.question);
        ui.layout.keyboard = KeyboardMode::Direct;
        ui.layout.touch = TouchMode::Aim;
        draw::hud_background(ui.canvas);
        ui.canvas.text(self.question, HUD.at(12, 6), ACCENT.scaled(2));
        let help = "Click a place, or move there with the arrows and press Enter.";
        ui.status(HUD.beyond(12).below(40), ui.by_device(help, "Tap a place."), TEXT);
        let area = Rect::new(HUD.width - 92, HUD.y + 16, 80, 28);
        ui.button(area, "Cancel").key(Escape).sends(Command::ClosePopup);
    }
}
