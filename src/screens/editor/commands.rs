//! Everything that the toolbar and the keys can ask for.

use super::tools::Tool;
use crate::draw::{HUD, Rect};
use crate::screens::{Button, UiEvent};
use crate::sprite::Sprite;
use crate::world::Point;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Command {
    Use(Tool),
    Try,
    Solve,
    Undo,
    Redo,
    Save,
    Panel,
}

pub(super) struct Control {
    pub command: Command,
    key: UiEvent,
    pub sprite: Sprite,
    pub help: &'static str,
}

const fn control(command: Command, key: UiEvent, sprite: Sprite, help: &'static str) -> Control {
    Control { command, key, sprite, help }
}

/// Function keys, because any character may be some pack's symbol.
const fn function(number: u8) -> UiEvent {
    UiEvent::KeyDown(Button::Function(number))
}

#[rustfmt::skip]
pub(super) const CONTROLS: [Control; 12] = [
    control(Command::Use(Tool::Brush), function(1), Sprite::ToolBrush, "F1 Brush: left click or Enter paints, right click or Delete erases."),
    control(Command::Use(Tool::Line), function(2), Sprite::ToolLine, "F2 Line: drag, or press Enter at each end."),
    control(Command::Use(Tool::Rectangle), function(3), Sprite::ToolRectangle, "F3 Rectangle: drag, or press Enter at two corners."),
    control(Command::Use(Tool::Fill), function(4), Sprite::ToolFill, "F4 Fill: paints a whole patch of like tiles."),
    control(Command::Use(Tool::Eyedropper), function(5), Sprite::ToolEyedropper, "F5 Eyedropper: picks the tile under it to paint with."),
    control(Command::Use(Tool::Hand), function(6), Sprite::ToolHand, "F6 Hand: picks a thing up, and puts it down elsewhere."),
    control(Command::Try, function(7), Sprite::ToolPlay, "F7 Play this level as it is now. Esc comes back."),
    control(Command::Solve, function(8), Sprite::ToolSolve, "F8 Ask the solver whether this level can be won, and how."),
    control(Command::Undo, UiEvent::Shortcut('z'), Sprite::ToolUndo, "Ctrl+Z Undo."),
    control(Command::Redo, UiEvent::Shortcut('y'), Sprite::ToolRedo, "Ctrl+Y Redo."),
    control(Command::Save, UiEvent::Shortcut('s'), Sprite::ToolSave, "Ctrl+S Save."),
    control(Command::Panel, UiEvent::KeyDown(Button::Tab), Sprite::ToolPalette, "Tab All tiles, the pack's levels and its settings."),
];

/// How many tiles from the top of the symbol table are on the toolbar too.
pub(super) const QUICK_TILES: usize = 10;

/// The toolbar's places: first the controls, then the quick tiles.
pub(super) fn slot(index: usize) -> Rect {
    let gaps =
        [6, 8, CONTROLS.len(), CONTROLS.len()].iter().filter(|&&group| index >= group).count();
    Rect::new(8 + 27 * index as i32 + 10 * gaps as i32, HUD.y + 4, 24, 24)
}

pub(super) fn slot_at(point: Point) -> Option<usize> {
    (0..CONTROLS.len() + QUICK_TILES).find(|&index| slot(index).grown(1).contains(point))
}

pub(super) fn for_key(event: UiEvent) -> Option<Command> {
    let key = if event == UiEvent::Shortcut('Z') { UiEvent::Shortcut('y') } else { event };
    CONTROLS.iter().find(|control| control.key == key).map(|control| control.command)
}
