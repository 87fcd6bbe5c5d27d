//! Everything that the toolbar and the keys can ask for.

use super::Editor;
use super::pages::Page;
use super::painter::{Board, Outcome, Painter};
use super::region::Flip;
use super::search::Search;
use super::tools::Tool;
use crate::assets::sprite::Sprite;
use crate::game::Game;
use crate::screens::{Action, Button, Context, Errand, Gift, Play, UiEvent};
use crate::store::draft::OnConflict;
use crate::world::siege::Plan;
use crate::world::{Cell, Level};
use std::sync::Arc;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Command {
    Use(Tool),
    Mirror,
    Copy,
    Cut,
    Paste,
    Flip(Flip),
    Try(Outset),
    TryFrom,
    Solve,
    Undo,
    Redo,
    Save,
    NextPage,
    Report,
    NewGame,
    Share,
    TakeInFile,
    Leave,
}

/// Where a test begins.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Outset {
    Start,
    Place(Cell),
    /// After so many waves.
    After(usize),
}

pub(super) struct Control {
    pub command: Command,
    key: UiEvent,
    pub sprite: Sprite,
    pub label: &'static str,
    pub help: &'static str,
}

const fn control(
    command: Command,
    key: UiEvent,
    sprite: Sprite,
    label: &'static str,
    help: &'static str,
) -> Control {
    Control { command, key, sprite, label, help }
}

/// Function keys and shortcuts, because any character may be some pack's symbol.
const fn function(number: u8) -> UiEvent {
    UiEvent::KeyDown(Button::Function(number))
}

const fn ctrl(letter: char) -> UiEvent {
    UiEvent::Shortcut(letter)
}

/// For the map.
#[rustfmt::skip]
pub(super) const TOOLS: [Control; 8] = [
    control(Command::Use(Tool::Brush), function(1), Sprite::ToolBrush, "Brush", "F1 Brush: left click or Enter paints, right click or Delete erases."),
    control(Command::Use(Tool::Line), function(2), Sprite::ToolLine, "Line", "F2 Line: drag, or press Enter at each end."),
    control(Command::Use(Tool::Rectangle), function(3), Sprite::ToolRectangle, "Rectangle", "F3 Rectangle: drag, or press Enter at two corners."),
    control(Command::Use(Tool::Fill), function(4), Sprite::ToolFill, "Fill", "F4 Fill: paints a whole patch of like tiles."),
    control(Command::Use(Tool::Eyedropper), function(5), Sprite::ToolEyedropper, "Pick", "F5 Eyedropper: picks the tile under it to paint with."),
    control(Command::Use(Tool::Hand), function(6), Sprite::ToolHand, "Hand", "F6 Hand: picks a thing up, and puts it down elsewhere."),
    control(Command::Use(Tool::Select), ctrl('a'), Sprite::ToolSelect, "Select", "Ctrl+A Select: drag round a region. Then drag it, or copy or flip it."),
    control(Command::Mirror, ctrl('d'), Sprite::ToolMirror, "Mirror", "Ctrl+D Draw mirrored: left and right, top and bottom, both, or not at all."),
];

/// For a region.
#[rustfmt::skip]
pub(super) const CLIPPING: [Control; 5] = [
    control(Command::Copy, ctrl('c'), Sprite::ToolSelect, "Copy", "Ctrl+C Copy the region. It can be pasted on any level."),
    control(Command::Cut, ctrl('x'), Sprite::ToolSelect, "Cut", "Ctrl+X Copy the region, and erase it."),
    control(Command::Paste, ctrl('v'), Sprite::ToolSelect, "Paste", "Ctrl+V Paste: a click or Enter puts it down."),
    control(Command::Flip(Flip::Sideways), ctrl('f'), Sprite::ToolMirror, "Flip ←→", "Ctrl+F Flip it, left for right."),
    control(Command::Flip(Flip::Upright), ctrl('F'), Sprite::ToolMirror, "Flip ↑↓", "Ctrl+Shift+F Flip it, top for bottom."),
];

/// For every page.
#[rustfmt::skip]
pub(super) const GENERAL: [Control; 6] = [
    control(Command::Try(Outset::Start), function(7), Sprite::ToolPlay, "Play", "F7 Play this level as it is now. Esc comes back."),
    control(Command::TryFrom, ctrl('p'), Sprite::ToolPlayFrom, "Play from…", "Ctrl+P Play from a place or from a wave, or as another hero."),
    control(Command::Solve, function(8), Sprite::ToolSolve, "Solve", "F8 Ask the solver whether this level can be won, and how."),
    control(Command::Undo, ctrl('z'), Sprite::ToolUndo, "Undo", "Ctrl+Z Undo."),
    control(Command::Redo, ctrl('y'), Sprite::ToolRedo, "Redo", "Ctrl+Y Redo."),
    control(Command::Save, ctrl('s'), Sprite::ToolSave, "Save", "Ctrl+S Save."),
];

pub(super) fn for_key(event: UiEvent) -> Option<Command> {
    match event {
        UiEvent::Shortcut('Z') => Some(Command::Redo),
        UiEvent::Shortcut('e') => Some(Command::Share),
        UiEvent::KeyDown(Button::Tab) => Some(Command::NextPage),
        UiEvent::KeyDown(Button::Function(9)) => Some(Command::Report),
        _ => {
            let mut controls = TOOLS.iter().chain(&CLIPPING).chain(&GENERAL);
            controls.find(|control| control.key == event).map(|control| control.command)
        }
    }
}

impl Editor {
    pub(super) fn run(&mut self, command: Command, context: &mut Context) -> Option<Action> {
        // What is being pasted can be flipped on its way.
        if !matches!(command, Command::Flip(_)) {
            self.end_stroke(context);
        }
        match command {
            Command::Use(tool) => {
                self.painter.take_up(tool);
                self.open(Page::Map);
            }
            Command::Mirror | Command::Copy | Command::Cut | Command::Paste | Command::Flip(_)
                if !self.shows_map() => {}
            Command::Mirror => self.painter.mirror = self.painter.mirror.next(),
            Command::Copy => self.clip(Painter::copy, context),
            Command::Cut => self.clip(Painter::cut, context),
            Command::Paste => self.clip(Painter::paste, context),
            Command::Flip(flip) => self.clip(|painter, board| painter.flip(flip, board), context),
            Command::Try(outset) => self.play(outset, context),
            Command::TryFrom => self.offer_outsets(),
            Command::Solve => {
                let game = self.playable(context)?.with_hero(self.hero);
                self.open(Page::Map);
                self.search = Some(Search::start(game));
                self.route = None;
            }
            Command::Undo => _ = self.draft.undo(),
            Command::Redo => _ = self.draft.redo(),
            Command::Save => _ = self.save(OnConflict::Stop, None, context),
            Command::NextPage => self.open_next_page(),
            Command::Report => {
                context.clear_notice();
                self.open_report();
            }
            Command::NewGame if self.storage.is_blank(&self.draft) => self.offer_genres(),
            Command::NewGame => {
                return self.leave(Action::Edit { subject: self.storage.fresh_start(), level: 1 });
            }
            Command::TakeInFile if context.is_desktop => self.ask_for_file(),
            // A page has no paths, but it has a chooser.
            Command::TakeInFile => return Some(Action::Send(Errand::Receive)),
            Command::Share => return Some(Action::Share(Gift::Draft)),
            Command::Leave => return self.leave(Action::Pause),
        }
        self.refresh(context);
        None
    }

    fn clip(
        &mut self,
        deed: impl FnOnce(&mut Painter, Board) -> Option<Outcome>,
        context: &mut Context,
    ) {
        let outcome = deed(&mut self.painter, self.view.board());
        self.take(outcome, context);
    }

    fn playable(&self, context: &mut Context) -> Option<&Game> {
        match self.view.problems.first().filter(|_| self.view.game.is_none()) {
            Some(first) => context.warn(format!("Mend this first: {}", first.message)),
            None => context.clear_notice(),
        }
        self.view.game.as_ref()
    }

    fn play(&mut self, outset: Outset, context: &mut Context) {
        let Some(game) = self.playable(context) else { return };
        let mut level = Level::clone(&game.world().level);
        match (outset, level.siege.as_deref()) {
            (Outset::Place(cell), _) if level.tiles[cell].is_wall() => {
                return context.warn("The hero cannot stand there.");
            }
            (Outset::Place(cell), _) => level.start = cell,
            (Outset::After(skipped_waves), Some(plan)) => {
                level.siege = Some(Arc::new(Plan { skipped_waves, ..plan.clone() }))
            }
            (Outset::Start | Outset::After(_), _) => {}
        }
        let pack = game.pack().with_levels([level], game.pack().lives());
        let game = Game::new(&pack, context.next_seed()).with_hero(self.hero);
        self.trial = Some(Play::trial(self.view.source.clone(), game));
    }
}
