//! The editor, which makes a whole game with no JSON to type.
//!
//! A [`Document`] is the pack that is being edited. Each page in `pages/` is a function that shows
//! a part of it, and its controls send a [`Command`]. The map, the picture designer, the trigger
//! console and the solver each keep their own state. [`Editor`] holds these parts, and passes each
//! event and message to the one that it is for.

mod bar;
mod command;
mod console;
mod designer;
mod document;
mod form;
mod import;
mod level_view;
mod lines;
mod map;
mod new_game;
mod pack_check;
mod pages;
mod popups;
mod relevance;
mod report;
mod saving;
mod search;
mod status;
mod test_play;

pub(crate) use import::DroppedPicture;

use crate::assets::sprite::Art;
use crate::draw::{Canvas, colours};
use crate::game::Game;
use crate::screen::{Action, Context, PicturesChanged, Screen, Transition};
use crate::store::draft::{Draft, EditTarget, OnConflict, Storage};
use crate::ui::{KeyboardMode, Message, Mouse, Ui, UiEvent};
use command::Command;
use console::Console;
use designer::{Designer, DesignerChange};
use document::Document;
use map::{MapCommand, MapEditor, PlacePicker};
pub(crate) use pages::Page;
use pages::Selection;
use popups::{Popup, Stays};
use search::RouteFinder;
use std::time::Duration;

pub(crate) struct Editor {
    document: Document,
    selection: Selection,
    map: MapEditor,
    solver: RouteFinder,
    /// The window's pictures. Loading them is slow, so they do not change while the designer is open.
    art: Art,
    /// These four lie over the page, each above the one before. The top one gets the events.
    designer: Option<Designer>,
    console: Option<Console>,
    popup: Option<Popup>,
    picker: Option<PlacePicker>,
}

impl Editor {
    /// Also returns the question to ask first, if there is one.
    pub fn open(
        draft: Draft,
        storage: Storage,
        target: &EditTarget,
        context: &Context,
    ) -> (Self, Option<Transition>) {
        let document = Document::new(draft, storage, context.store.folder());
        let is_new = matches!(target, EditTarget::NewPack | EditTarget::NewAt(_));
        let question = saving::offer_recovery(&document, is_new)
            .or_else(|| is_new.then(new_game::KindChooser::new).and_then(Transition::push));
        let editor = Self {
            selection: Selection::default(),
            map: MapEditor::new(&document.view),
            solver: RouteFinder::Idle,
            art: document.view.art.clone(),
            designer: None,
            console: None,
            popup: None,
            picker: None,
            document,
        };
        (editor, question)
    }

    /// The map's editor, if the map is showing.
    fn shown_map(&self) -> Option<&MapEditor> {
        let is_on_map_page = self.selection.page == Page::Map && self.designer.is_none();
        (is_on_map_page || self.picker.is_some()).then_some(&self.map)
    }

    fn is_map_on_top(&self) -> bool {
        let is_covered = self.popup.is_some() || self.console.is_some();
        self.picker.is_some() || (self.shown_map().is_some() && !is_covered)
    }

    /// Carries out a command. If that works, it also closes the popup that the command came from.
    fn run(
        &mut self,
        command: Command,
        context: &mut Context,
    ) -> Result<Option<Transition>, String> {
        if !matches!(
            command,
            Command::Map(MapCommand::Flip(_) | MapCommand::Zoom(_) | MapCommand::Cancel)
        ) {
            self.end_strokes(context);
        }
        let popup = self.popup.clone();
        let stays = popup.as_ref().map_or(Stays::ForOneChoice, |it| it.stays);
        let keeps_popup = match command {
            Command::Edit(_) => stays == Stays::ForManyEdits,
            Command::Do(_) => stays != Stays::ForOneChoice,
            Command::ChooseHero(_) => true,
            _ => false,
        };
        self.popup.take_if(|_| !keeps_popup);
        let result = self.carry_out(command, context);
        if result.is_err() {
            self.popup = popup;
        }
        result
    }

    fn carry_out(
        &mut self,
        command: Command,
        context: &mut Context,
    ) -> Result<Option<Transition>, String> {
        let document = &mut self.document;
        let mut next = None;
        match command {
            Command::Edit(change) => next = change(document)?,
            Command::Do(action) => return Ok(action.into()),
            Command::Open(page) => self.open_page(page),
            Command::OpenAt(page, item) => {
                self.open_page(page);
                self.selection.select(item);
            }
            Command::SelectPart(part) => self.selection.part = part,
            Command::ShowMoreSettings(shows) => self.selection.shows_more_settings = shows,
            Command::ShowPopup(popup) => self.popup = Some(popup),
            Command::ClosePopup => (self.popup, self.picker) = (None, None),
            Command::Design(name) => self.designer = Some(Designer::new(name, document)?),
            Command::CloseDesigner => self.designer = None,
            Command::WriteTrigger(console) => self.console = Some(console),
            Command::CloseConsole => self.console = None,
            Command::PickPlace(picker) => self.picker = Some(picker),
            Command::Map(command) => {
                self.open_page(Page::Map);
                next = self.map.run(command, &mut self.document, context)?;
            }
            Command::Play(start) => {
                let hero = self.selection.hero;
                return Ok(test_play::begin(document, start, hero, context)?.into());
            }
            Command::ChooseHero(hero) => self.selection.hero = Some(hero),
            Command::Solve => {
                let game = test_play::game_of(document)?.1.with_hero(self.selection.hero);
                context.feedback.clear_notice();
                self.solver = RouteFinder::start(game);
                self.open_page(Page::Map);
            }
            Command::StopSolving => self.solver = RouteFinder::Idle,
            Command::Report => {
                context.feedback.clear_notice();
                let advice = status::advice(
                    &self.document.view,
                    self.shown_map(),
                    &self.solver,
                    &context.device,
                );
                self.popup = Some(report::popup(&mut self.document, advice, &context.device));
            }
            Command::Import(picture) => next = Some(import::read(&picture, &self.designer)?),
            Command::PlacePicture(name, drawing) => {
                next = import::place(&name, &drawing, document, &self.designer, &self.selection)?;
            }
            Command::Save => next = saving::save(document, OnConflict::Stop, None, context),
            Command::Answer(answer) => next = saving::answer(answer, document, context),
            Command::Share(level) => return Ok(saving::share(document, level, context)),
            Command::Leave(action) => next = Some(saving::leave(document, action)),
        }
        self.refresh(context);
        next.map_or(Ok(None), |next| self.carry_out(next, context))
    }

    fn open_page(&mut self, page: Page) {
        self.selection.open(page);
        self.designer = None;
    }

    /// Keeps whatever is half drawn, on the map or in the designer.
    fn end_strokes(&mut self, context: &mut Context) {
        let has_painted = self.map.end_stroke(&mut self.document);
        let has_drawn = self.designer.as_mut().is_some_and(|it| it.end_stroke(&mut self.document));
        if has_painted || has_drawn {
            self.refresh(context);
        }
    }

    /// Brings every part up to date. Call it after anything that may have changed the draft.
    fn refresh(&mut self, context: &mut Context) {
        let old_view = self.document.refresh();
        let view = &self.document.view;
        if view.level() != old_view.level() {
            self.solver = RouteFinder::Idle;
            context.feedback.clear_notice();
        }
        self.map.follow(&old_view, view);
        // Undo may have changed the designer's picture, or taken it away.
        self.designer.take_if(|designer| designer.reload(&self.document).is_err());
        if self.designer.is_none() {
            self.art = view.art.clone();
        }
        if !self.selection.page.is_offered(&self.document) {
            self.open_page(Page::Map);
        }
    }

    /// Gives an event to the top layer, which may answer with a command.
    fn handle(&mut self, event: UiEvent, context: &mut Context) -> Result<Option<Command>, String> {
        if self.is_map_on_top() && self.map.move_view(event, &self.document.view, &context.device) {
            return Ok(None);
        }
        if let Some(picker) = &self.picker {
            let command = self.map.pick(event, &self.document.view)?.map(&*picker.command_for);
            self.picker.take_if(|_| command.is_some());
            return Ok(command);
        }
        if let Some(popup) = &self.popup {
            // A click that no control has used is outside the popup.
            let is_click = matches!(event, UiEvent::MouseDown(Mouse::Left, _));
            return Ok(
                (is_click && popup.stays != Stays::UntilAnswered).then_some(Command::ClosePopup)
            );
        }
        if let Some(console) = &mut self.console {
            console.input.edit(event)?;
        } else if let Some(designer) = &mut self.designer {
            if designer.handle(event) {
                self.end_strokes(context);
            }
        } else if self.selection.page == Page::Map {
            return self.map.handle(event, &self.document, &mut context.feedback);
        }
        Ok(None)
    }

    fn lay_out_page(&self, ui: &mut Ui) {
        let Self { document, selection, .. } = self;
        let map = self.shown_map();
        ui.layout.title = selection.page.full_name().into();
        ui.layout.keyboard = if map.is_some() { KeyboardMode::Direct } else { KeyboardMode::Form };
        ui.is_covered |= self.console.is_some() || self.popup.is_some();
        ui.is_covered |= map.is_some_and(|map| map.is_using_keys);
        bar::main_actions(ui, document, selection.page, map.is_some());
        self.map.lay_out_tools(ui, map.is_some());
        match (&self.designer, map) {
            (Some(designer), _) => designer.lay_out(ui, document.view.rules.theme),
            (None, Some(map)) => map.lay_out(ui, document, self.solver.is_searching()),
            (None, None) => pages::lay_out(ui, document, selection, self.map.brush(&document.view)),
        }
        bar::tabs(ui, document, selection, map.is_some(), self.designer.is_some());
        status::lay_out(ui, document, map, &self.solver);
    }
}

impl Screen for Editor {
    fn draw(&self, canvas: &mut dyn Canvas, _: &Context) {
        match self.shown_map() {
            Some(map) => map.draw(canvas, &self.document.view, self.solver.route()),
            None => canvas.clear(colours::PANEL),
        }
    }

    fn lay_out(&self, ui: &mut Ui, _: &Context) {
        if let Some(picker) = &self.picker {
            picker.lay_out(ui);
        } else {
            self.lay_out_page(ui);
            if let Some(console) = &self.console {
                console.lay_out(ui, &self.document.view);
            } else if let Some(popup) = &self.popup {
                popup.lay_out(ui, &self.document, &self.selection);
            }
            if self.shown_map().is_none() || self.popup.is_some() {
                status::hint_panel(ui);
            }
        }
        self.map.draw_dragged_tile(ui.canvas, &self.document.view);
        status::spare_copy_warning(ui, &self.document);
        ui.layout.has_fit_map = self.is_map_on_top() && self.map.can_scroll(&self.document.view);
        ui.layout.needs_every_key = true;
    }

    fn on_message(&mut self, message: &Message, context: &mut Context) -> Option<Transition> {
        if let Some(command) = message.get::<Command>() {
            return self.run(command.clone(), context).unwrap_or_else(refuse);
        }
        if let Some(picture) = message.get::<DroppedPicture>() {
            let refused = |reason| refuse(format!("{} was not imported: {reason}", picture.name));
            return self.run(Command::Import(picture.clone()), context).unwrap_or_else(refused);
        }
        let mut result = Ok(());
        if let (Some(change), Some(designer)) =
            (message.get::<DesignerChange>(), &mut self.designer)
        {
            result = designer.apply(change, &mut self.document);
        } else if message.get::<PicturesChanged>().is_some() {
            self.document.reload_pictures();
        }
        self.refresh(context);
        result.err().and_then(refuse)
    }

    fn on_event(&mut self, event: UiEvent, context: &mut Context) -> Option<Transition> {
        match self.handle(event, context) {
            Ok(command) => self.run(command?, context).unwrap_or_else(refuse),
            Err(reason) => refuse(reason),
        }
    }

    fn on_frame(&mut self, elapsed: Duration, context: &mut Context) -> Option<Transition> {
        self.document.retry_spare_copy(elapsed);
        self.document.check.advance(elapsed);
        self.solver.on_frame(elapsed, context);
        if self.is_map_on_top() {
            self.map.on_frame(elapsed, &self.document.view);
        }
        if let Some(designer) = &mut self.designer {
            designer.age += elapsed;
        }
        None
    }

    fn on_covered_frame(&mut self, elapsed: Duration) {
        self.document.retry_spare_copy(elapsed);
    }

    fn is_busy(&self, _: &Context) -> bool {
        let is_animated = self.designer.as_ref().is_some_and(Designer::is_animated);
        let is_scrolling = self.is_map_on_top() && self.map.is_scrolling(&self.document.view);
        is_animated
            || is_scrolling
            || self.solver.is_searching()
            || self.document.check.problems().is_none()
    }

    fn game(&self) -> Option<&Game> {
        self.document.view.game.as_ref()
    }

    fn art(&self) -> Option<Art> {
        Some(self.art.clone())
    }

    /// The tune is chosen on the Screens page, so it can be heard there.
    fn plays_music(&self) -> bool {
        self.selection.page == Page::Screens && self.game().is_some()
    }

    fn on_suspend(&mut self, context: &mut Context) {
        self.end_strokes(context);
    }

    fn on_close(&mut self, context: &mut Context) {
        self.end_strokes(context);
        if let Err(reason) = self.document.keep_spare_copy() {
            crate::text::print_error(format!("error: the editor's unsaved work is lost: {reason}"));
        }
    }

    fn before_leaving(&mut self, action: &Action, context: &mut Context) -> Option<Transition> {
        self.end_strokes(context);
        saving::ask_about_unsaved_work(&self.document, action).and_then(Transition::push)
    }

    fn takes_pictures(&self) -> bool {
        true
    }

    fn has_work_at_risk(&self) -> bool {
        self.document.spare_copy_failure.is_some()
    }
}

fn refuse(reason: String) -> Option<Transition> {
    Some(Transition::Refuse(reason))
}
