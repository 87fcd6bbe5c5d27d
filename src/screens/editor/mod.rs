//! The level editor's screen: events to changes of a `Draft`.

mod commands;
mod dialog;
mod drawing;
mod files;
pub(super) mod painter;
pub(super) mod palette;
mod panel;
mod report;
mod search;
pub(super) mod tools;
mod view;

pub(super) use dialog::Question;

use super::context::RETRY_INTERVAL;
use super::list::Nudge;
use super::watch::Timer;
use super::{Action, Button, Context, Mouse, Play, UiEvent};
use crate::draft::{Draft, Recovery, Storage};
use crate::game::Game;
use crate::pack::source::Source;
use crate::sprite::Art;
use commands::{CONTROLS, Command};
use dialog::{Prompt, Reply};
use files::Answer;
use painter::{Outcome, Painter};
use panel::{Panel, Pick};
use report::Report;
use search::{Route, Search};
use std::time::Duration;
use view::{PictureCheck, View};

pub(crate) struct Editor {
    pub draft: Draft,
    pub has_saved: bool,
    storage: Storage,
    view: View,
    pictures: PictureCheck,
    recovery: Option<Recovery>,
    /// Why the unsaved work has no spare copy, for as long as that is so.
    danger: Option<String>,
    retry: Timer,
    painter: Painter,
    /// The toolbar's slot under the pointer.
    hovered: Option<usize>,
    search: Option<Search>,
    route: Option<Route>,
    /// These lie over the map, each above the one before, and the topmost gets the events.
    panel: Option<Panel>,
    report: Option<Report>,
    prompt: Option<Prompt>,
    question: Option<Question<Answer>>,
    trial: Option<Play>,
}

impl Editor {
    pub fn new(draft: Draft, storage: Storage, context: &Context) -> Self {
        let mut pictures = PictureCheck::default();
        let view = View::of(&draft, &storage, &mut pictures);
        let mut editor = Self {
            recovery: context.folder.as_ref().map(|folder| Recovery::of(&storage, folder)),
            painter: Painter::new(view.stone()),
            draft,
            storage,
            view,
            pictures,
            has_saved: false,
            danger: None,
            retry: Timer::default(),
            hovered: None,
            search: None,
            route: None,
            panel: None,
            report: None,
            prompt: None,
            question: None,
            trial: None,
        };
        editor.offer_recovery();
        editor
    }

    pub fn handle(&mut self, event: UiEvent, context: &mut Context) -> Option<Action> {
        if event == UiEvent::CloseRequested {
            self.trial = None;
            self.end_stroke(context);
            return self.leave(Action::Quit);
        }
        if let Some(trial) = &mut self.trial {
            let is_done = match event {
                UiEvent::KeyDown(Button::Escape | Button::Function(7)) => true,
                UiEvent::KeyDown(_) if trial.game().awaits_key() => true,
                _ => trial.handle(event, context).is_some(),
            };
            if is_done {
                self.trial = None;
            }
        } else if let Some(question) = &mut self.question {
            let answer = question.handle(event)?;
            return self.answer(answer, context);
        } else if let Some(prompt) = &mut self.prompt {
            prompt.error = match prompt.handle(event)? {
                Reply::Accept => self.draft.set(&prompt.setting, &prompt.text).err(),
                Reply::Cancel => None,
            };
            self.prompt.take_if(|prompt| prompt.error.is_none());
            self.refresh(context);
        } else if let Some(report) = &mut self.report {
            if report.handle(event) {
                self.report = None;
            }
        } else if asks_for_report(event) {
            self.end_stroke(context);
            context.clear_notice();
            self.report = Some(Report::new(&self.messages()));
        } else if let Some(command) = commands::for_key(event) {
            self.run(command, context);
        } else if event == UiEvent::KeyDown(Button::Escape) {
            return self.escape();
        } else {
            self.handle_toolbar(event, context);
            match &mut self.panel {
                Some(panel) => {
                    let (pick, nudge) = panel.handle(event, &self.view)?;
                    self.pick(pick, nudge, context);
                }
                None => self.handle_map(event, context),
            }
        }
        None
    }

    /// Ends one thing at a time, and the editor last.
    fn escape(&mut self) -> Option<Action> {
        if self.painter.is_in_stroke() {
            self.painter.cancel_stroke();
        } else if self.panel.is_some() {
            self.panel = None;
        } else if self.search.is_some() {
            self.search = None;
        } else {
            return self.leave(Action::Pause);
        }
        None
    }

    fn handle_toolbar(&mut self, event: UiEvent, context: &mut Context) {
        match event {
            UiEvent::PointerMoved(at) => self.hovered = commands::slot_at(at),
            UiEvent::KeyDown(_) => self.hovered = None,
            UiEvent::MouseDown(Mouse::Left, at) => {
                let Some(slot) = commands::slot_at(at) else { return };
                if let Some(control) = CONTROLS.get(slot) {
                    self.run(control.command, context);
                } else if let Some(&thing) = self.view.things().get(slot - CONTROLS.len()) {
                    self.pick(Pick::Tile(thing), Nudge::Choose, context);
                }
            }
            _ => {}
        }
    }

    fn handle_map(&mut self, event: UiEvent, context: &mut Context) {
        match event.repeating_key() {
            Some(Button::PageUp) => return self.pick(Pick::Level, Nudge::Less, context),
            Some(Button::PageDown) => return self.pick(Pick::Level, Nudge::More, context),
            _ => {}
        }
        match self.painter.handle(event, self.view.board()) {
            Some(Outcome::Painted(grid)) => {
                self.draft.paint(&grid);
                self.refresh(context);
            }
            Some(Outcome::Locked) => self.offer_reshaping(),
            Some(Outcome::OnBorder) => context.say("The border must stay stone."),
            Some(Outcome::UnknownSymbol(symbol)) => context
                .say(format!("`{symbol}` has no meaning in this pack. Tab shows every tile.")),
            None => {}
        }
    }

    fn end_stroke(&mut self, context: &mut Context) {
        if let Some(grid) = self.painter.end_stroke() {
            self.draft.paint(&grid);
            self.refresh(context);
        }
    }

    fn run(&mut self, command: Command, context: &mut Context) {
        self.end_stroke(context);
        match command {
            Command::Use(tool) => {
                self.painter.tool = tool;
                self.panel = None;
            }
            Command::Panel if self.panel.is_some() => self.panel = None,
            Command::Panel => {
                let brush = self.view.config.legend.thing(self.painter.brush);
                self.panel = Some(Panel::new(&self.view, brush));
            }
            Command::Save => _ = self.save(false, None, context),
            Command::Undo if self.draft.undo() => self.refresh(context),
            Command::Redo if self.draft.redo() => self.refresh(context),
            Command::Undo | Command::Redo => {}
            Command::Try | Command::Solve => {
                let Some(pack) = &self.view.pack else {
                    let first = self.view.problems.first().map_or("", |problem| &problem.message);
                    return context.warn(format!("Mend this first: {first}"));
                };
                self.panel = None;
                context.clear_notice();
                if command == Command::Solve {
                    self.search = Some(Search::start(Game::new(pack, 0)));
                    self.route = None;
                } else {
                    let game = Game::new(pack, context.next_seed());
                    self.trial = Some(Play::trial(self.view.source.clone(), game));
                }
            }
        }
    }

    fn pick(&mut self, pick: Pick, nudge: Nudge, context: &mut Context) {
        self.end_stroke(context);
        let level = self.draft.level;
        let count = self.view.level_count;
        match pick {
            Pick::Tile(thing) => {
                match self.draft.symbol_for(thing) {
                    Some(symbol) => self.painter.choose_brush(symbol),
                    None => context.warn("This pack has no free symbol left."),
                }
                self.panel = None;
            }
            Pick::Setting(setting) => {
                let value = setting.value_in(&self.view.json, level);
                match setting.next_choice(&value, nudge == Nudge::Less) {
                    Some(choice) => {
                        self.draft.set(&setting, choice).unwrap_or_else(|error| context.warn(error))
                    }
                    None => self.prompt = Some(Prompt::new(setting, value)),
                }
            }
            Pick::RemoveBreed(name) => self
                .draft
                .remove_breed(&name)
                .unwrap_or_else(|error| context.warn(format!("It is still in use: {error}"))),
            Pick::Level => {
                self.draft.level =
                    (level + if nudge == Nudge::Less { count - 1 } else { 1 }) % count
            }
            Pick::MoveLevel => self.draft.move_level(if nudge == Nudge::Less {
                level.saturating_sub(1)
            } else {
                level + 1
            }),
            Pick::AddLevel => self.draft.add_level(|layout| self.storage.is_taken(layout)),
            Pick::RemoveLevel if count == 1 => context.say("A pack needs at least one level."),
            Pick::RemoveLevel => self.draft.remove_level(),
        }
        self.refresh(context);
    }

    /// Call this after anything that may have changed the draft.
    fn refresh(&mut self, context: &mut Context) {
        let view = View::of(&self.draft, &self.storage, &mut self.pictures);
        if view.pack.as_ref().map(|pack| pack.level(1))
            != self.view.pack.as_ref().map(|pack| pack.level(1))
        {
            self.search = None;
            self.route = None;
            context.clear_notice();
        }
        // Undo may have taken the brush's symbol out of the legend.
        let knows_brush = |view: &View| view.config.legend.look_up(self.painter.brush).is_some();
        if knows_brush(&self.view) && !knows_brush(&view) {
            self.painter.brush = view.stone();
        }
        if let Some(panel) = &mut self.panel {
            panel.fit(&view);
        }
        self.view = view;
        _ = self.keep_spare_copy();
    }

    /// Call this when a picture's file has changed.
    pub fn check_pictures(&mut self, context: &mut Context) {
        self.pictures = PictureCheck::default();
        self.refresh(context);
    }

    pub fn update(&mut self, elapsed: Duration, context: &mut Context) {
        if self.danger.is_some() && self.retry.is_due(elapsed, RETRY_INTERVAL) {
            _ = self.keep_spare_copy();
        }
        if let Some(trial) = &mut self.trial {
            trial.update(elapsed, context);
        }
        if let Some(answer) = self.search.as_mut().and_then(|search| search.poll(elapsed)) {
            self.search = None;
            self.route = answer.map_err(|miss| context.warn(miss.about("This level"))).ok();
        }
    }

    /// What to play, once it is saved.
    pub fn source(&self) -> Source {
        self.storage.source(&self.draft)
    }

    pub fn art(&self) -> Art {
        self.view.art.clone()
    }

    pub fn game_to_hear(&self) -> Option<&Game> {
        self.trial.as_ref().map(Play::game)
    }

    pub fn is_at_rest(&self) -> bool {
        self.trial.is_none() && self.search.is_none()
    }
}

fn asks_for_report(event: UiEvent) -> bool {
    match event {
        UiEvent::MouseDown(Mouse::Left, at) => drawing::STATUS.contains(at),
        _ => event == UiEvent::KeyDown(report::KEY),
    }
}
