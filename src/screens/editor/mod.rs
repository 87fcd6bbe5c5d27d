//! The editor's screen: events to changes of a `Draft`.
//!
//! `painter` draws on the map. Everything else is a page in `pages/`, or a popup over one, made of
//! the buttons of `ui`. `form` turns the reader's tables of keys into rows.

mod audit;
mod bar;
mod commands;
mod console;
mod designer;
mod dialog;
mod files;
mod focus;
mod form;
mod import;
mod map;
mod pages;
pub(super) mod painter;
mod popups;
mod region;
mod report;
mod search;
pub(super) mod tools;
mod ui;
mod view;

pub(super) use dialog::{Prompt, Question, Reply};

use super::context::RETRY_INTERVAL;
use super::handling::{Grip, Handling};
use super::watch::Timer;
use super::{Action, Button, Context, Mouse, Play, UiEvent};
use crate::assets::sprite::Art;
use crate::draw::{Canvas, NoCanvas, Rect, colours};
use crate::game::Game;
use crate::pack::source::{MemoryPack, Source};
use crate::store::draft::{Draft, Recovery, Storage};
use crate::world::{Hero, Point};
use audit::Audit;
use commands::Command;
use console::Console;
use designer::Designer;
use files::Answer;
use focus::{Focus, Layout};
use map::Picking;
use pages::{Page, Selection};
use painter::Painter;
use popups::Popup;
use search::{Route, Search};
use std::rc::Rc;
use std::time::Duration;
use ui::{Outcome, Spot, Ui};
use view::{PictureCheck, View};

/// What is done with the words typed in a prompt.
type Accept = Rc<dyn Fn(&mut Editor, &str) -> Outcome>;

pub(crate) struct Editor {
    pub draft: Draft,
    pub has_saved: bool,
    storage: Storage,
    view: View,
    audit: Audit,
    pictures: PictureCheck,
    /// What the window shows. It waits while a picture is being drawn, as following it is slow.
    art: Art,
    recovery: Option<Recovery>,
    /// Why the unsaved work has no spare copy, for as long as that is so.
    danger: Option<String>,
    retry: Timer,

    page: Page,
    selection: Selection,
    focus: Focus,
    /// Why the button in this place did nothing.
    complaint: Option<(Rect, String)>,
    /// What a button has asked for that needs more than the editor.
    wish: Option<Command>,

    painter: Painter,
    /// The symbols painted with lately, newest first.
    recent: Vec<char>,
    /// Where a drag from a palette began.
    dragged_from: Option<Point>,
    search: Option<Search>,
    route: Option<Route>,
    /// For tests and the solver. With none, the level's first.
    hero: Option<Hero>,

    /// These lie over the page, each above the one before, and the topmost gets the events.
    designer: Option<Designer>,
    console: Option<Console>,
    popup: Option<Popup>,
    picking: Option<Picking>,
    prompt: Option<(Prompt, Accept)>,
    question: Option<Question<Answer>>,
    trial: Option<Play>,
}

impl Editor {
    pub fn new(draft: Draft, storage: Storage, context: &Context) -> Self {
        let mut pictures = PictureCheck::default();
        let view = View::of(&draft, &storage, &mut pictures);
        let mut editor = Self {
            recovery: context.folder.as_ref().map(|folder| Recovery::of(&storage, folder)),
            audit: Audit::of(storage.preview(&draft)),
            painter: Painter::new(view.first_brush()),
            art: view.art.clone(),
            draft,
            storage,
            view,
            pictures,
            has_saved: false,
            danger: None,
            retry: Timer::default(),
            page: Page::Map,
            selection: Selection::default(),
            focus: Focus::default(),
            complaint: None,
            wish: None,
            recent: Vec::new(),
            dragged_from: None,
            search: None,
            route: None,
            hero: None,
            designer: None,
            console: None,
            popup: None,
            picking: None,
            prompt: None,
            question: None,
            trial: None,
        };
        editor.offer_recovery();
        editor
    }

    pub fn handle(&mut self, event: UiEvent, context: &mut Context) -> Option<Action> {
        if event == UiEvent::CloseRequested {
            self.end_stroke(context);
            return self.leave(Action::Quit);
        }
        if matches!(event, UiEvent::KeyDown(_) | UiEvent::MouseDown(..)) {
            self.complaint = None;
        }
        if let Some(trial) = &mut self.trial {
            let is_done = match event {
                UiEvent::KeyDown(Button::Escape | Button::Function(7)) => true,
                UiEvent::KeyDown(_) | UiEvent::MouseDown(..) if trial.game().awaits_key() => true,
                _ => trial.handle(event, context).is_some(),
            };
            if let Some(trial) = self.trial.take_if(|_| is_done) {
                let recording = trial.run.recording();
                context.note_win(&recording.start, &recording.script);
            }
        } else if let Some(question) = &mut self.question {
            let answer = question.handle(event)?;
            return self.answer(answer, context);
        } else if self.prompt.is_some() {
            self.handle_prompt(event, context);
        } else if event == UiEvent::KeyDown(Button::Escape) {
            return self.escape(context);
        } else if self.picking.is_some() {
            self.handle_picking(event, context);
        } else if self.console.is_some() {
            self.handle_console(event, context);
        } else if let Some(command) = commands::for_key(event) {
            self.popup = None;
            self.wish = Some(command);
        } else if self.popup.is_some() {
            self.handle_buttons(event, context);
        } else if self.designer.is_some() {
            self.handle_designer(event, context);
        } else if self.page == Page::Map {
            self.handle_map(event, context);
        } else {
            self.handle_page(event, context);
        }
        let command = self.wish.take()?;
        self.run(command, context)
    }

    /// Ends one thing at a time, and the editor last.
    fn escape(&mut self, context: &mut Context) -> Option<Action> {
        let has_ended_something = self.picking.take().is_some()
            || self.popup.take().is_some()
            || self.console.take().is_some()
            || self.designer.take().is_some()
            || self.painter.cancel();
        if has_ended_something {
            self.refresh(context);
        } else if self.page != Page::Map {
            self.open(Page::Map);
        } else if self.search.take().is_none() {
            return self.leave(Action::Pause);
        }
        None
    }

    fn handle_prompt(&mut self, event: UiEvent, context: &mut Context) {
        let Some((mut prompt, accept)) = self.prompt.take() else { return };
        match prompt.handle(event) {
            Some(Reply::Cancel) => {}
            Some(Reply::Accept) => {
                if let Err(error) = accept(self, &prompt.text) {
                    prompt.error = Some(error);
                    self.prompt = Some((prompt, accept));
                }
                self.refresh(context);
            }
            None => self.prompt = Some((prompt, accept)),
        }
    }

    fn ask(&mut self, prompt: Prompt, accept: impl Fn(&mut Self, &str) -> Outcome + 'static) {
        self.prompt = Some((prompt.near(self.focus.at), Rc::new(accept)));
    }

    fn handle_buttons(&mut self, event: UiEvent, context: &mut Context) {
        let layout = self.layout();
        match self.focus.handle(event, &layout) {
            Some(spot) => self.carry_out(spot, context),
            None if matches!(event, UiEvent::MouseDown(Mouse::Left, _)) => self.popup = None,
            None => {}
        }
    }

    /// A popup closes, unless the spot `stays` or the deed fails.
    fn carry_out(&mut self, spot: &Spot, context: &mut Context) {
        let Some(deed) = &spot.deed else { return };
        let popup = self.popup.take();
        let outcome = deed(self);
        if spot.stays || outcome.is_err() {
            self.popup = popup;
        }
        self.complaint = outcome.err().map(|error| (spot.area, error));
        self.refresh(context);
    }

    fn end_stroke(&mut self, context: &mut Context) {
        if let Some(grid) = self.painter.end_stroke() {
            self.draft.paint(&grid);
            self.refresh(context);
        }
        if self.end_picture_stroke() {
            self.refresh(context);
        }
    }

    /// Call this after anything that may have changed the draft.
    fn refresh(&mut self, context: &mut Context) {
        let view = View::of(&self.draft, &self.storage, &mut self.pictures);
        if view.level() != self.view.level() {
            self.search = None;
            self.route = None;
            context.clear_notice();
        }
        // Undo may have taken the brush's symbol out of the legend.
        let knows_brush = |view: &View| view.config.legend.look_up(self.painter.brush).is_some();
        if knows_brush(&self.view) && !knows_brush(&view) {
            self.painter.brush = view.first_brush();
        }
        self.view = view;
        self.follow_picture();
        if self.designer.is_none() {
            self.art = self.view.art.clone();
        }
        if !self.pages().contains(&self.page) {
            self.open(Page::Map);
        }
        let pack = self.storage.preview(&self.draft);
        if !self.audit.is_of(&pack) {
            self.audit = Audit::of(pack);
            _ = self.keep_spare_copy();
        }
    }

    /// Call this when a picture's file has changed.
    pub fn check_pictures(&mut self, context: &mut Context) {
        self.storage.follow_pictures(&mut self.draft);
        self.pictures = PictureCheck::default();
        self.audit = Audit::of(self.storage.preview(&self.draft));
        self.refresh(context);
    }

    pub fn update(&mut self, elapsed: Duration, context: &mut Context) {
        if self.danger.is_some() && self.retry.is_due(elapsed, RETRY_INTERVAL) {
            _ = self.keep_spare_copy();
        }
        match &mut self.trial {
            Some(trial) => trial.update(elapsed, context),
            None => self.audit.go_on(elapsed),
        }
        if let Some(designer) = &mut self.designer {
            designer.age += elapsed;
        }
        if let Some(answer) = self.search.as_mut().and_then(|search| search.poll(elapsed)) {
            self.search = None;
            self.route = None;
            match answer {
                Ok(route) => {
                    context.note_win(&route.start, &route.script);
                    self.route = Some(route);
                }
                Err(miss) => context.warn(miss.about("This level")),
            }
        }
    }

    fn shows_map(&self) -> bool {
        self.picking.is_some() || (self.page == Page::Map && self.designer.is_none())
    }

    /// Everything but the map, from the bottom up.
    fn lay_out(&self, ui: &mut Ui) {
        if let Some(picking) = &self.picking {
            return picking.lay_out(ui, self.focus.at);
        }
        let is_covered = self.console.is_some() || self.popup.is_some();
        ui.cover(self.focus.at.filter(|_| !is_covered));
        match &self.designer {
            Some(designer) => designer.lay_out(self, ui),
            None => self.lay_out_page(ui),
        }
        self.lay_out_bar(ui);
        if let Some(console) = &self.console {
            ui.cover(self.focus.at);
            console.lay_out(self, ui);
        }
        if let Some(popup) = &self.popup {
            ui.cover(self.focus.at);
            popup(self, ui);
        }
    }

    fn layout_on(&self, canvas: &mut dyn Canvas) -> Layout {
        let mut ui = Ui::new(canvas, self.focus.tops);
        self.lay_out(&mut ui);
        Layout { spots: ui.spots, scrolls: ui.scrolls }
    }

    fn layout(&self) -> Layout {
        self.layout_on(&mut NoCanvas)
    }

    pub fn draw(&self, canvas: &mut dyn Canvas, context: &Context) {
        if let Some(trial) = &self.trial {
            return trial.draw(canvas, context);
        }
        if self.shows_map() {
            self.draw_map(canvas);
        } else {
            canvas.clear(colours::PANEL);
        }
        let layout = self.layout_on(canvas);
        self.draw_hint(canvas, layout.spot_at(self.focus.at));
        self.draw_dragged(canvas);
        if let Some((prompt, _)) = &self.prompt {
            prompt.draw(canvas);
        }
        if let Some(question) = &self.question {
            question.draw(canvas);
        }
        self.draw_danger(canvas);
    }

    /// What to play, once it is saved.
    pub fn source(&self) -> Source {
        self.storage.source(&self.draft)
    }

    /// The draft as it is now, with all of its pictures.
    pub fn whole(&self) -> MemoryPack {
        self.storage.whole(&self.draft)
    }

    /// Whether Ctrl+V has a use here, and so must not open a code.
    pub fn takes_paste(&self) -> bool {
        let is_typing = self.prompt.is_some() || self.console.is_some();
        is_typing || (self.shows_map() && self.painter.has_clip())
    }

    pub fn handling(&self) -> Handling {
        let is_covered = self.popup.is_some() || self.prompt.is_some() || self.question.is_some();
        match &self.trial {
            Some(trial) => trial.handling(),
            None if is_covered => Handling::of(Grip::Browse),
            None if self.picking.is_some() => Handling::of(Grip::Aim),
            None if self.console.is_some() => Handling::of(Grip::Browse),
            None if self.shows_map() || self.designer.is_some() => Handling::of(Grip::Draw),
            None => Handling::of(Grip::Browse),
        }
    }

    pub fn is_on_trial(&self) -> bool {
        self.trial.is_some()
    }

    pub fn art(&self) -> Art {
        self.art.clone()
    }

    /// The one on trial, or the one whose tune is being chosen.
    pub fn game_to_hear(&self) -> Option<&Game> {
        let shown = self.view.game.as_ref().filter(|_| self.page == Page::Screens);
        self.trial.as_ref().map(Play::game).or(shown)
    }

    pub fn is_at_rest(&self) -> bool {
        let is_moving = self.designer.as_ref().is_some_and(Designer::is_moving);
        let is_busy =
            self.trial.is_some() || self.search.is_some() || self.audit.problems().is_none();
        self.prompt.is_some() || !(is_moving || is_busy)
    }
}
