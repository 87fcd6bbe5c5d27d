//! What a session does with the player's keys, clicks and buttons.

use super::{Session, Stage, opening_stage};
use crate::game::State;
use crate::screen::{Action, Context, Feedback, GameRequest, Subject, Transition, hero_keys};
use crate::siege::{BuildRequest, Builder, SiegeCommand};
use crate::ui::{Message, UiEvent, UiKey};
use crate::world::input::Key;
use crate::world::siege::Order;
use crate::world::{Cell, Ticks, Tile};

/// How far the result page of a lost game can rewind it.
const SECOND_CHANCE: Ticks = Ticks::seconds(3);

/// The messages of the session's own controls.
pub(super) enum SessionCommand {
    /// Leaves a card, or the result of a level.
    GoOn,
    /// Goes back to before the level was lost.
    GoBack,
    /// Presses "any key" on the last screen of a game.
    StartOver,
    /// Clicks something without a mouse.
    Pick,
    /// These three are for a test play.
    ToggleInspector,
    TogglePause,
    Step,
}

impl Session {
    pub(super) fn handle_message(
        &mut self,
        message: &Message,
        context: &mut Context,
    ) -> Option<Transition> {
        if let Some(command) = message.get::<SiegeCommand>() {
            let request = self.builder.as_mut()?.on_command(command, self.run.game().world());
            return self.carry_out(request, context);
        }
        if let Some(&request) = message.get::<GameRequest>() {
            return self.on_request(request, context);
        }
        match message.get::<SessionCommand>()? {
            SessionCommand::GoOn => self.go_on(),
            SessionCommand::GoBack => self.go_back(),
            SessionCommand::ToggleInspector => {
                self.is_inspecting = !self.is_inspecting;
                // Nothing else on the screen would say that the game is paused.
                self.is_paused &= self.is_inspecting;
            }
            SessionCommand::TogglePause => self.pause_test(!self.is_paused()),
            SessionCommand::Step => {
                self.play_tick(context);
                self.pause_test(true);
            }
            SessionCommand::Pick => {
                let cursor = self.builder.as_ref().and_then(Builder::cursor);
                return match self.clicker.picked_cell(self.run.game().world(), cursor) {
                    Some(cell) => self.click(cell, context),
                    None => Some(Transition::Refuse("there is nothing to pick now".into())),
                };
            }
            SessionCommand::StartOver => {
                self.keyboard.tap(Key::Any);
                return self.after_last_screen();
            }
        }
        None
    }

    pub(super) fn handle_event(
        &mut self,
        event: UiEvent,
        context: &mut Context,
    ) -> Option<Transition> {
        let rewind = hero_keys::REWIND.keys[0];
        match (&mut self.stage, event) {
            (
                Stage::Ended(result),
                UiEvent::KeyDown(UiKey::Character(' ') | UiKey::Enter) | UiEvent::MouseDown(..),
            ) => {
                result.note_attack();
                return None;
            }
            (Stage::Ended(_), _) => return None,
            (_, UiEvent::FocusLost) if !self.features.keeps_progress => {
                self.pause_test(self.can_inspect());
                return None;
            }
            (_, UiEvent::FocusLost) => return self.features.leave.clone().into(),
            (Stage::Playing, UiEvent::KeyDown(key))
                if key == rewind && context.store.options().rewind =>
            {
                self.is_rewinding = true;
                return None;
            }
            (_, UiEvent::KeyUp(key)) if key == rewind => self.is_rewinding = false,
            (Stage::Playing, _) => {}
            (_, UiEvent::KeyDown(_) | UiEvent::MouseDown(..)) => {
                self.go_on();
                return None;
            }
            _ => return None,
        }
        let game = self.run.game();
        if !game.has_ended()
            && self.camera.handle_with_keys(event, Subject::of(game.world()), &context.device)
        {
            return self.share_view(context);
        }
        if game.state() == State::Playing {
            let (world, view) = (game.world(), self.view());
            let clicked = self.clicker.on_event(event, world, view, &context.device);
            if let Some(cursor) = self.clicker.cursor() {
                self.camera.reveal(cursor.position().middle(), Subject::of(world));
            }
            if let Some(cell) = clicked {
                // A click on a tower, or on a siege's bare ground, is for the builder too.
                let is_on_thing = world.clickable_members().any(|it| it.position.cell() == cell)
                    || (world.has_clickable_thing(cell) && world.tiles[cell] != Tile::Tower);
                let transition = self.click(cell, context);
                if is_on_thing || self.builder.is_none() {
                    return transition;
                }
            }
        }
        let game = self.run.game();
        if let Some(builder) = self.builder.as_mut().filter(|_| !game.has_ended()) {
            if let Some(request) = builder.on_event(event, game.world(), &context.device) {
                return self.carry_out(request, context);
            }
        }
        // A finger leaves the last screen only by its button, so that a stray tap cannot.
        if !(context.device.is_touch && game.has_ended() && matches!(event, UiEvent::MouseDown(..)))
        {
            self.keyboard.handle(event, game);
        }
        if game.awaits_key() && self.keyboard.has_new_key() {
            self.after_last_screen()
        } else {
            None
        }
    }

    /// Keeps a siege's cursor in view, and tells the builder where the map is now.
    pub(super) fn share_view(&mut self, context: &mut Context) -> Option<Transition> {
        let world = self.run.game().world();
        if let Some(cursor) = self.builder.as_ref()?.cursor() {
            self.camera.reveal(cursor, Subject::of(world));
        }
        let view = self.view();
        let builder = self.builder.as_mut()?;
        if std::mem::replace(&mut builder.view, view) == view {
            return None;
        }
        // The map has moved under the mouse.
        let moved = UiEvent::PointerMoved(self.camera.pointer.filter(|_| builder.follows_mouse())?);
        let request = builder.on_event(moved, world, &context.device)?;
        self.carry_out(request, context)
    }

    fn click(&mut self, cell: Cell, context: &mut Context) -> Option<Transition> {
        let result = self.give_order(&Order::Click(cell.into()), &mut context.feedback);
        result.err().map(Transition::Refuse)
    }

    /// Goes back to just before the latest wave, or else by a few seconds, and waits there.
    fn go_back(&mut self) {
        if self.builder.is_none() {
            self.stage = Stage::Returning;
            return self.rewind(SECOND_CHANCE.0 as usize);
        }
        self.run.retry_wave();
        self.rewind(0);
        self.stage = Stage::Playing;
        self.builder = Builder::for_level(self.run.game().world(), self.builder.as_ref());
        if let Some(builder) = &mut self.builder {
            builder.is_paused = true;
        }
    }

    fn go_on(&mut self) {
        self.stage = match &self.stage {
            Stage::Title => opening_stage(self.run.game()),
            Stage::Ended(result) if result.game.level() != self.run.game().level() => {
                opening_stage(self.run.game())
            }
            _ => Stage::Playing,
        };
    }

    fn carry_out(&mut self, request: BuildRequest, context: &mut Context) -> Option<Transition> {
        let mut refusal = None;
        match request {
            BuildRequest::Nothing => return None,
            BuildRequest::Refuse(reason) => return Some(Transition::Refuse(reason.into())),
            BuildRequest::Confirm(question, orders) => {
                // A question whose answer would be refused is not worth asking.
                return Some(match self.run.game().clone().order(orders.first()?) {
                    Ok(()) => {
                        Transition::Confirm(question, Message::new(SiegeCommand::Give(orders)))
                    }
                    Err(reason) => Transition::Refuse(reason.in_words_of(self.run.game().world())),
                });
            }
            BuildRequest::GoBack => self.go_back(),
            BuildRequest::Orders(orders) => {
                for order in orders {
                    refusal = self.give_order(&order, &mut context.feedback).err().or(refusal);
                }
            }
        }
        self.save_game(context);
        refusal.map(Transition::Refuse)
    }

    fn give_order(&mut self, order: &Order, feedback: &mut Feedback) -> Result<(), String> {
        let old_events = self.run.game().world().events.len();
        self.run.order(order).map_err(|refusal| refusal.in_words_of(self.run.game().world()))?;
        let world = self.run.game().world();
        self.effects.particles.follow(&world.events[old_events..], world);
        feedback.play_sounds_of(&world.events[old_events..], self.run.game().pack());
        self.saving.had_input = true;
        self.saving.needs_saving = true;
        Ok(())
    }

    fn on_request(&mut self, request: GameRequest, context: &mut Context) -> Option<Transition> {
        // A free retry stays in this run, so that the hero keeps what earlier levels gave.
        let is_free_retry = self.shown_game().has_free_retry() && !self.saving.has_old_levels;
        let stays_in_run = is_free_retry || matches!(request, GameRequest::RestartLevel);
        match request {
            GameRequest::Share => self.share(context),
            GameRequest::RestartLevel | GameRequest::PlayAgain
                if stays_in_run && self.race.is_none() =>
            {
                self.keyboard.tap(Key::Restart);
                self.builder = Builder::for_level(self.run.game().world(), self.builder.as_ref());
                self.stage = Stage::Playing;
                // Resuming closes every screen above the player's own game, even the editor.
                self.features.keeps_progress.then_some(Transition::Do(Action::Resume))
            }
            GameRequest::RestartLevel | GameRequest::PlayAgain => self.play_again(context),
        }
    }

    /// What "any key" does on the last screen. The game itself starts again from level 1.
    fn after_last_screen(&self) -> Option<Transition> {
        if !self.features.keeps_progress {
            return self.features.leave.clone().into();
        }
        self.race.as_ref().and_then(|_| Action::ToGame(GameRequest::PlayAgain).into())
    }
}
