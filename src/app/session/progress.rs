//! What is kept of a game as it is played: times, medals, the ghost, and the game itself.

use super::ghosts::Race;
use super::result::{LevelResult, Records, time_with_mark};
use super::{Session, Stage};
use crate::game::{Game, State};
use crate::screen::{Action, Context, Feedback, SystemRequest, Transition, sharing};
use crate::store::share::Code;
use crate::store::{BestTime, Change, Document, GameKind, LevelId, SavedGame, Store};
use crate::world::siege::SiegeEvent;
use crate::world::{Event, Gremlin, Ticks};
use std::time::Duration;

/// A new try replaces the saved game of a try that was shorter than this.
const SHORT_TRY: Ticks = Ticks::seconds(60);

impl Session {
    /// Saves whatever the events of the latest tick have earned. Returns whether a level was won or
    /// lost.
    pub(super) fn note_events(&mut self, store: &mut Store, feedback: &mut Feedback) -> bool {
        let mut is_milestone = false;
        for event in self.run.game().world().events.clone() {
            let world = self.run.game().world();
            match event {
                Event::LevelWon(_) => self.note_win(store, feedback),
                Event::LifeLost => self.note_loss(store),
                Event::LevelBegan => {
                    // A level that keeps its map after a lost life also keeps its time, and its mark.
                    self.is_assisted &= world.age.is_running();
                    store.change(Change::Reached(LevelId::of(&world.level)));
                }
                Event::Siege(SiegeEvent::WaveCleared) if world.level.is_endless() => {
                    let waves = world.siege.as_ref().map_or(0, |siege| siege.waves.cleared);
                    store.change(Change::WavesBeaten(LevelId::of(&world.level), waves));
                }
                _ => {}
            }
            is_milestone |= matches!(event, Event::LevelWon(_) | Event::LifeLost);
        }
        is_milestone
    }

    fn note_win(&mut self, store: &mut Store, feedback: &mut Feedback) {
        let Some(game) = self.run.game().last_win().cloned() else { return };
        let before = Records::of(&game, self.is_assisted, store);
        let world = game.world();
        let level = LevelId::of(&world.level);
        let result = BestTime { time: world.age, is_assisted: self.is_assisted };
        let is_record = before.time.is_none_or(|best| result.time < best.time);
        if !self.features.has_result_pages && !self.run.game().has_ended() {
            let best = match before.time {
                Some(_) if is_record => ", a record!".into(),
                Some(best) => format!(". Your best is {}.", time_with_mark(best)),
                None => ".".into(),
            };
            feedback.say(format!("Level {} took {}{best}", game.level(), time_with_mark(result)));
        }
        store.change(Change::Won { level, time: result.time, is_assisted: result.is_assisted });
        for change in achievements(&game, level, self.is_assisted) {
            store.change(change);
        }
        let has_better_ghost =
            self.is_assisted && store.best_time_by_assist(level, false).is_some();
        let track = self.run.winning_track.take();
        if let Some(track) = track.filter(|_| is_record && !has_better_ghost) {
            self.best_run.replace(&world.level, track, store);
        }
        if self.features.has_result_pages {
            self.effects.particles.celebrate(world);
            self.show_result(game, before);
        }
    }

    /// Shows the page that follows a defeat, if this lost life has one.
    pub(super) fn note_loss(&mut self, store: &Store) {
        let game = self.run.game().clone();
        if self.builder.is_some() || (game.lives() == 0 && self.features.has_result_pages) {
            let before = Records::of(&game, self.is_assisted, store);
            self.show_result(game, before);
        }
    }

    pub(super) fn count_defeat(&self, context: &mut Context) {
        let world = self.shown_game().world();
        if matches!(self.stage, Stage::Ended(_)) && !world.is_won {
            context.defeats.push(LevelId::of(&world.level));
        }
    }

    fn show_result(&mut self, game: Game, before: Records) {
        let result =
            LevelResult { game, before, is_assisted: self.is_assisted, age: Duration::ZERO };
        self.stage = Stage::Ended(Box::new(result));
    }

    pub(super) fn save_game(&mut self, context: &mut Context) {
        if !self.saving.needs_saving || !self.saving.had_input || !self.features.keeps_progress {
            return;
        }
        self.saving.needs_saving = false;
        // A result page offers a lost level again, so such a game is still worth keeping.
        let game = self.run.game();
        if game.state() == State::Won || (game.lives() == 0 && !self.features.has_result_pages) {
            return context.slot.delete(&mut context.store);
        }
        context.slot.save(self.as_saved_game(context), &mut context.store);
        if let Some(reason) = self.run.cut_off_warning().filter(|_| !self.saving.has_warned) {
            context.feedback.warn(format!("The rest of this game is not being saved: {reason}."));
            self.saving.has_warned = true;
        }
    }

    /// A link is opened only once, so its game is saved before it has been played.
    pub fn save_before_playing(&self, context: &mut Context) {
        let mut saved = self.as_saved_game(context);
        saved.kind = GameKind::NotBegun;
        saved.place = "not begun".into();
        context.slot.save(saved, &mut context.store);
    }

    pub fn as_saved_game(&self, context: &Context) -> SavedGame {
        let origin = context.slot.origin(&self.source, self.run.game().pack());
        let mut saved =
            SavedGame::of_run(origin, &self.run, self.race.as_ref().map(Race::recording));
        saved.is_assisted = self.is_assisted;
        saved
    }

    /// Keeps the run among the recent runs, and writes it to the file that `--record` names.
    pub(super) fn keep_recording(&self, context: &mut Context) {
        let had_input = self.saving.had_input;
        if had_input && !context.device.is_web_page {
            context.store.save_recent_run(self.saving.id, self.run.recording());
        }
        // A run in which nothing was pressed does not replace one that was played.
        if had_input || !context.launch.has_recorded {
            context.launch.has_recorded |= had_input;
            context.record_if_asked(|| Document::Run {
                recording: Box::new(self.run.recording()),
                ghost: None,
            });
        }
    }

    /// Starts the same level as a new run, with no briefing. A race is run again.
    pub(super) fn play_again(&mut self, context: &mut Context) -> Option<Transition> {
        if !self.features.keeps_progress {
            self.test_again(context.next_seed());
            return None;
        }
        let (source, game) = (self.source.clone(), self.shown_game());
        let today = if self.saving.has_old_levels { source.load().ok() } else { None };
        let session = match (&self.race, today) {
            (Some(race), None) => Self::race(source, race.recording()),
            (_, today) => {
                let pack = today.as_ref().unwrap_or(game.pack());
                // A room may need things from the rooms before it.
                let level = if pack.has_rooms() { 1 } else { game.level() };
                let game = context.new_game(&source, pack, level, game.chosen_hero());
                Self { stage: Stage::Playing, ..Self::new(source, game) }
            }
        };
        let is_short = self.run.game().tick() < SHORT_TRY.0.into() && self.builder.is_none();
        Some(Transition::Replace { game: Box::new(session), reuses_saved_game: is_short })
    }

    pub(super) fn share(&self, context: &mut Context) -> Option<Transition> {
        let recording = self.run.recording();
        let text = recording.to_json().to_string();
        let watch = Action::Watch(recording.clone().into());
        let save = Action::Request(SystemRequest::File { name: "recording.json".into(), text });
        let about = "A friend can watch how you played, or race against it.";
        sharing::offer(Code::of_challenge(&recording), ("challenge", about), context, |question| {
            question.answer("Save the recording", save).answer("Watch it", watch)
        })
    }
}

/// What a win earns besides its time. With an assist, neither a score nor being unhurt counts.
fn achievements(won: &Game, level: LevelId, is_assisted: bool) -> Vec<Change> {
    let world = won.world();
    if let Some(siege) = &world.siege {
        return vec![Change::Stars(level, siege.stars())];
    }
    let is_boss = |enemy: &Gremlin| world.level.breed(enemy.breed).boss_attack.is_some();
    let has_boss_left = world.gremlins.iter().any(is_boss);
    let mut changes = Vec::new();
    if world.score > 0 && !is_assisted {
        changes.push(Change::Scored(level, world.score));
    }
    if won.is_unhurt() && !is_assisted {
        changes.push(Change::Unhurt(level));
    }
    if world.level.has_boss() && !has_boss_left {
        changes.push(Change::BossBeaten(level));
    }
    changes
}
