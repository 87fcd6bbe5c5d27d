//! The level editor's screen: events to changes of a `Draft`.

mod commands;
mod dialog;
mod drawing;
mod files;
mod painting;
mod panel;
mod search;
mod tools;
mod view;

pub(super) use dialog::Question;

use super::list::Nudge;
use super::{Action, Button, Context, Mouse, Play, UiEvent};
use crate::draft::{Draft, Recovery};
use crate::game::Game;
use crate::pack::symbols::Thing;
use crate::sprite::Art;
use crate::world::Cell;
use commands::{CONTROLS, Command};
use dialog::{Prompt, Reply};
use files::Answer;
use panel::{Panel, Pick};
use search::{Route, Search};
use std::time::Duration;
use tools::{Stroke, Tool};
use view::View;

pub(crate) struct Editor {
    pub draft: Draft,
    pub has_saved: bool,
    view: View,
    recovery: Option<Recovery>,
    tool: Tool,
    /// The symbol that the tools paint.
    brush: char,
    cursor: Cell,
    /// The toolbar's slot under the pointer.
    hovered: Option<usize>,
    stroke: Option<Stroke>,
    search: Option<Search>,
    route: Option<Route>,
    /// These lie over the map, each above the one before, and the topmost gets the events.
    panel: Option<Panel>,
    prompt: Option<Prompt>,
    question: Option<Question<Answer>>,
    trial: Option<Play>,
}

impl Editor {
    pub fn new(draft: Draft, context: &Context) -> Self {
        let view = View::of(&draft);
        let mut editor = Self {
            recovery: context.folder.as_ref().map(|folder| Recovery::of(&draft, folder)),
            brush: view.config.legend.symbol_for(Thing::STONE).unwrap_or(' '),
            draft,
            view,
            has_saved: false,
            tool: Tool::Brush,
            cursor: Cell::new(17, 16),
            hovered: None,
            stroke: None,
            search: None,
            route: None,
            panel: None,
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
                _ => trial.handle(event).is_some(),
            };
            self.trial.take_if(|_| is_done);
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
        } else if let Some(command) = commands::for_key(event) {
            self.run(command, context);
        } else if event == UiEvent::KeyDown(Button::Escape) {
            let had_nothing_to_close = self.stroke.take().is_none()
                && self.panel.take().is_none()
                && self.search.take().is_none();
            if had_nothing_to_close {
                return self.leave(Action::Pause);
            }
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

    fn handle_toolbar(&mut self, event: UiEvent, context: &mut Context) {
        match event {
            UiEvent::PointerMoved(at) => self.hovered = commands::slot_at(at),
            UiEvent::KeyDown(_) => self.hovered = None,
            UiEvent::MouseDown(Mouse::Left, at) => match commands::slot_at(at) {
                Some(slot) if slot < CONTROLS.len() => self.run(CONTROLS[slot].command, context),
                Some(slot) => {
                    let thing = self
                        .view
                        .config
                        .entries()
                        .nth(slot - CONTROLS.len())
                        .map(|entry| entry.thing);
                    thing
                        .into_iter()
                        .for_each(|thing| self.pick(Pick::Tile(thing), Nudge::Choose, context));
                }
                None => {}
            },
            _ => {}
        }
    }

    fn run(&mut self, command: Command, context: &mut Context) {
        self.end_stroke(context);
        match command {
            Command::Use(tool) => (self.tool, self.panel) = (tool, None),
            Command::Panel if self.panel.is_some() => self.panel = None,
            Command::Panel => {
                self.panel = Some(Panel::new(&self.view, self.view.config.legend.thing(self.brush)))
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
                    (self.search, self.route) = (Some(Search::start(Game::new(pack, 0))), None);
                } else {
                    self.trial = Some(Play::trial(
                        self.draft.source(),
                        Game::new(pack, context.next_seed()),
                    ));
                }
            }
        }
    }

    fn pick(&mut self, pick: Pick, nudge: Nudge, context: &mut Context) {
        self.end_stroke(context);
        let (level, count) = (self.draft.level, self.view.level_count);
        match pick {
            Pick::Tile(thing) => {
                match self.draft.symbol_for(thing) {
                    Some(symbol) => self.choose_brush(symbol),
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
            Pick::AddLevel => self.draft.add_level(),
            Pick::RemoveLevel if count == 1 => context.say("A pack needs at least one level."),
            Pick::RemoveLevel => self.draft.remove_level(),
        }
        self.refresh(context);
    }

    /// Call this after anything that may have changed the draft or its pictures.
    pub fn refresh(&mut self, context: &mut Context) {
        let view = View::of(&self.draft);
        if view.pack.as_ref().map(|pack| pack.level(1))
            != self.view.pack.as_ref().map(|pack| pack.level(1))
        {
            (self.search, self.route) = (None, None);
            context.clear_notice();
        }
        // Undo may have taken the brush's symbol out of the legend.
        if view.config.legend.look_up(self.brush).is_none()
            && self.view.config.legend.look_up(self.brush).is_some()
        {
            self.brush = view.config.legend.symbol_for(Thing::STONE).unwrap_or(' ');
        }
        self.view = view;
        if let Some(Err(reason)) = self.recovery.as_ref().map(|recovery| recovery.keep(&self.draft))
        {
            context.warn(format!(
                "A crash would lose unsaved work, as no spare copy can be kept: {reason}."
            ));
            self.recovery = None;
        }
    }

    pub fn update(&mut self, elapsed: Duration, context: &mut Context) {
        self.trial.iter_mut().for_each(|trial| trial.update(elapsed, context));
        if let Some(answer) = self.search.as_mut().and_then(|search| search.poll(elapsed)) {
            self.search = None;
            self.route = answer.map_err(|miss| context.warn(miss.about("This level"))).ok();
        }
    }

    pub fn art(&self) -> Art {
        self.draft.source().art(&self.view.config)
    }

    pub fn is_on_trial(&self) -> bool {
        self.trial.is_some()
    }

    pub fn is_at_rest(&self) -> bool {
        self.trial.is_none() && self.search.is_none()
    }
}
