//! A session on the screen: the draw pass for its level, and then its HUD and its controls.

use super::features::{Features, SHARE, retry_binding};
use super::input::SessionCommand;
use super::{Session, Stage, inspector};
use crate::draw::cards::CardView;
use crate::draw::colours::ACCENT;
use crate::draw::{self, Canvas, MAP, Rect, SCREEN, Shifted, signs};
use crate::game::State;
use crate::pack::built_in::BuiltIn;
use crate::pack::source::Source;
use crate::screen::{Action, Clicker, Context, GameRequest, PICK, hero_keys, level, side_panel};
use crate::store::Options;
use crate::ui::{KeyboardMode, TouchMode, Ui};
use crate::world::{Point, TILE, Ticks};

const LAST_BUTTONS: Rect = Rect::new(140, 626, 440, 28);

impl Session {
    /// The draw pass. It reads the game and changes nothing.
    pub(super) fn draw_level(&self, canvas: &mut dyn Canvas, context: &Context) {
        let options = context.store.options();
        let is_moving = match &self.stage {
            Stage::Playing => !self.run.game().awaits_key(),
            Stage::Ended(result) => !result.is_ready(),
            _ => false,
        };
        let shakes = is_moving && self.features.has_effects && !options.less_motion;
        let by = if shakes { self.effects.impact.offset() } else { Point::default() };
        let shaken = &mut Shifted { canvas, by };
        let message = hero_keys::message_for(self.shown_game().world(), &context.device);
        let is_lesson = self.source == Source::BuiltIn(BuiltIn::lesson());
        draw::scene(
            shaken,
            self.shown_game(),
            &self.effects.particles,
            self.view(),
            message.as_deref().filter(|_| !is_lesson),
        );
        if let Some(words) = message.filter(|_| is_lesson && !self.shown_game().has_ended()) {
            signs::lesson_message(shaken, self.shown_game().world(), self.view(), &words);
        }
        if self.shown_game().state() == State::Playing && self.builder.is_none() {
            self.draw_helpers(shaken, options);
        }
        if shakes {
            self.effects.impact.draw(canvas);
        }
    }

    /// Draws a ghost, the hero's marker and the timer.
    fn draw_helpers(&self, canvas: &mut dyn Canvas, options: Options) {
        let game = self.run.game();
        let view = self.view();
        let marker = self.effects.hero_marker;
        // A classic config that does not even name its levels keeps its plain look.
        let has_markers = self.features.has_effects || game.world().level.name.is_some();
        match self.stage {
            Stage::Ended(_) => return,
            Stage::Returning => signs::mark_hero(canvas, game.world(), Ticks::ZERO, view),
            Stage::Playing if marker.is_running() && has_markers => {
                let left = if options.less_motion { Ticks::ZERO } else { marker };
                signs::mark_hero(canvas, game.world(), left, view);
                signs::mark_exit(canvas, game.world(), view);
            }
            // The hero is hard to find on a map that is zoomed far out.
            _ if view.tile_size < TILE / 2 => {
                signs::mark_hero(canvas, game.world(), Ticks::ZERO, view)
            }
            _ => {}
        }
        match &self.race {
            Some(race) => race.draw(&mut view.on(canvas), game),
            None if options.ghost => self.best_run.draw(&mut view.on(canvas), game.world()),
            None => {}
        }
        self.clicker.draw(canvas, view);
        if options.timer {
            signs::timer(canvas, game.world());
        }
    }

    pub(super) fn lay_out_stage(&self, ui: &mut Ui, context: &Context) {
        let game = self.shown_game();
        let options = context.store.options();
        if let Stage::Ended(result) = &self.stage {
            return self.lay_out_result(ui, result, context);
        }
        ui.layout.title =
            game.world().level.name.clone().unwrap_or(format!("Level {}", game.level()));
        level::describe(ui, game);
        self.lay_out_commands(ui);
        let is_running = self.is_playing() && !game.has_ended();
        if is_running {
            level::control_hero(ui, game.world(), self.view());
        }
        if is_running && game.world().level.cast.has_clicks {
            if Clicker::has_own_cursor(game.world()) {
                ui.layout.touch = TouchMode::Aim;
            }
            let hint = "Picks the nearest thing that can be picked.";
            ui.off_screen("Pick").binding(PICK).hint(hint).sends(SessionCommand::Pick);
        }
        if is_running && game.world().level.allows_undo() && ui.device.is_touch {
            ui.held_button("Undo", hero_keys::UNDO.keys[0]);
            ui.off_screen("Restart")
                .asks_if(true, "Restart this level?")
                .sends(GameRequest::RestartLevel);
        }
        if self.is_playing() && options.rewind && ui.device.is_touch {
            ui.held_button("Rewind", hero_keys::REWIND.keys[0]);
        }
        if self.can_inspect() && self.is_inspecting {
            inspector::lay_out_panels(ui, game, self.view());
        }
        match self.builder.as_ref().filter(|_| is_running) {
            Some(builder) => {
                let has_lessons = self.features.has_lessons && game.level() == 1;
                builder.lay_out(ui, game, ("Menu", self.features.leave.clone()), has_lessons);
            }
            None => {
                self.lay_out_card(ui);
                self.lay_out_hud(ui, options);
            }
        }
        // A siege's top bar would cover these buttons, so they come after it.
        if self.can_inspect() {
            inspector::lay_out_buttons(ui, game, self.is_inspecting, self.is_paused());
        }
        if self.features.keeps_progress {
            side_panel::lay_out(ui, &self.source, game, options);
        }
    }

    fn lay_out_commands(&self, ui: &mut Ui) {
        let game = self.run.game();
        let Features { leave, leave_key, has_retry_key, keeps_progress, .. } = &self.features;
        // A siege has a Pause button of its own, which opens no menu.
        let pause = if self.builder.is_some() { "Menu" } else { "Pause" };
        let label = if *keeps_progress { pause } else { "Back to the editor" };
        ui.off_screen(label).binding(*leave_key).in_side_panel("Game").sends(leave.clone());
        if !self.is_playing() || game.has_ended() {
            return;
        }
        if *keeps_progress {
            ui.off_screen("Restart")
                .in_side_panel("Game")
                .disabled_if(game.lives() == 0, &game.world().reword("You have no lives left."))
                .asks_if(self.builder.is_some(), "Restart this level, and lose your towers?")
                .sends(GameRequest::RestartLevel);
        }
        if *has_retry_key {
            ui.shortcut()
                .binding(retry_binding(self.builder.is_some()))
                .sends(GameRequest::PlayAgain);
        } else if game.world().level.allows_undo() {
            ui.shortcut().binding(retry_binding(false)).sends(GameRequest::RestartLevel);
        }
    }

    fn lay_out_hud(&self, ui: &mut Ui, options: Options) {
        let game = self.run.game();
        let commands = self.features.commands(game.world(), options);
        let mut keys = hero_keys::key_line_with_mouse(game.world(), &commands, &ui.device.keys);
        if game.has_ended() {
            // Only rewinding and the menu still work.
            keys.drain(..keys.len() - if options.rewind { 2 } else { 1 });
        }
        if ui.device.is_touch {
            keys.clear();
        }
        if ui.device.is_web_page {
            ui.describe_keys(&keys);
        }
        if !options.speed.is_full() {
            keys.push((format!("{}%", options.speed.0), ""));
        }
        draw::hud(ui.canvas, game, None, &keys);
        let retry_key = ui.device.keys.names(&retry_binding(self.builder.is_some()).keys[..1]);
        let has_key = self.features.has_retry_key && !ui.device.is_touch;
        signs::dead_end(ui.canvas, game, has_key.then_some(&retry_key));
        if self.features.has_instructions && !game.has_ended() {
            signs::classic_goal(ui.canvas, game, if ui.device.is_touch { "Menu" } else { "Esc" });
        }
    }

    /// Whatever lies over the map while the game is not running.
    fn lay_out_card(&self, ui: &mut Ui) {
        let game = self.run.game();
        let config = game.pack().config();
        ui.layout.keyboard = KeyboardMode::Play;
        match (&self.stage, &config.screens.title) {
            (Stage::Title, Some(card)) => {
                let name = config.name.clone().unwrap_or_else(|| self.source.name());
                level::opening_card(
                    ui,
                    CardView::title(card, &name, game.world().wizard.hero),
                    SessionCommand::GoOn,
                );
            }
            (Stage::Briefing, _) => {
                level::opening_card(ui, CardView::briefing(game), SessionCommand::GoOn)
            }
            (Stage::Returning, _) => {
                let is_hero_high =
                    self.view().to_screen(game.world().wizard.position).y < MAP.height / 2;
                let top = if is_hero_high { MAP.height - 120 } else { 70 };
                let words = ui.by_device("Press any key to go on", "Tap to go on");
                draw::banner(ui.canvas, words, top, ACCENT.scaled(2));
                ui.region(SCREEN, "Go on").sends(SessionCommand::GoOn);
            }
            _ if game.has_ended() => self.lay_out_last_screen(ui),
            _ => {}
        }
    }

    fn lay_out_last_screen(&self, ui: &mut Ui) {
        let game = self.run.game();
        let is_test = !self.features.keeps_progress;
        let mut card = CardView::end_of(game);
        if let Some(verdict) = self.race.as_ref().and_then(|race| race.verdict_in(game)) {
            card.heading = verdict.heading().into();
            card.style = verdict.style();
            card.text = verdict.sentence();
        }
        if game.awaits_key() {
            let prompt =
                if is_test { "Press any key to go back" } else { "Press any key to play again" };
            card = card.with_prompt(ui.by_device(prompt, ""));
        }
        draw::ending(ui.canvas, game, &card);
        level::describe_card(ui, &card);
        ui.layout.goal.clone_from(&card.heading);
        if is_test {
            // A test of the whole game shows the ending as a player sees it.
            if self.test_records.is_none() {
                inspector::lay_out_at_end(ui, game);
            }
            return ui.button(LAST_BUTTONS, "Back to the editor").unlisted().sends(Action::Back);
        }
        ui.side_by_side(LAST_BUTTONS, |row| {
            let again = row.button("Play again").disabled_if(!game.awaits_key(), "Wait a moment.");
            again.sends(SessionCommand::StartOver);
            let hint = "Send your game to a friend, who can watch it or race it.";
            row.button("Share this run").binding(SHARE).hint(hint).sends(GameRequest::Share);
            row.button("Menu").unlisted().sends(self.features.leave.clone());
        });
    }
}
