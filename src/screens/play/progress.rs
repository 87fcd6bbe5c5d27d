//! What is kept of a game as it is played: times, medals, the ghost, and the game itself.

use super::Play;
use crate::draw::Particles;
use crate::game::{Game, State};
use crate::screens::Context;
use crate::screens::debrief::{Debrief, Standing, marked};
use crate::screens::race::Ghost;
use crate::store::{BestTime, Change, LevelId, SavedGame, Store};
use crate::world::siege::{OwnedResearch, SiegeEvent};
use crate::world::{Event, Gremlin, Ticks};
use std::time::Duration;

const SHORT_TRY: Ticks = Ticks::seconds(60);

impl Play {
    /// Those of the latest tick.
    pub(super) fn note_events(&mut self, context: &mut Context) {
        let mut is_milestone = false;
        for event in self.game().world().events.clone() {
            let world = self.run.game().world();
            match event {
                Event::LevelWon(_) => self.note_win(context),
                Event::LifeLost => self.note_loss(&context.store),
                Event::LevelBegan => {
                    // Where the map is kept, so is the time, and so is the mark on it.
                    self.is_assisted &= world.age.is_running();
                    context.change(Change::Reached(LevelId::of(&world.level)));
                }
                Event::Siege(SiegeEvent::WaveCleared) if world.level.is_endless() => {
                    let waves = world.siege.as_ref().map_or(0, |siege| siege.waves.cleared);
                    context.change(Change::WavesBeaten(LevelId::of(&world.level), waves));
                }
                _ => {}
            }
            is_milestone |= matches!(event, Event::LevelWon(_) | Event::LifeLost);
        }
        if is_milestone {
            self.keep_recording(context);
            self.save_game(context);
        }
    }

    fn note_win(&mut self, context: &mut Context) {
        let Some(game) = self.game().last_win().cloned() else { return };
        let before = Standing::of(&game, self.is_assisted, &context.store);
        let world = game.world();
        let level = LevelId::of(&world.level);
        let result = BestTime { time: world.age, is_assisted: self.is_assisted };
        let is_record = before.time.is_none_or(|best| result.time < best.time);
        if self.is_classic && !self.game().has_ended() {
            let best = match before.time {
                Some(_) if is_record => ", a record!".into(),
                Some(best) => format!(". Your best is {}.", marked(best)),
                None => ".".into(),
            };
            context.say(format!("Level {} took {}{best}", game.level(), marked(result)));
        }
        context.change(Change::Won { level, time: result.time, is_assisted: result.is_assisted });
        for change in feats(&game, level, self.is_assisted) {
            context.change(change);
        }
        let has_better_ghost =
            self.is_assisted && context.store.best_of_kind(level, false).is_some();
        if let Some(track) =
            self.run.winning_track.take().filter(|_| is_record && !has_better_ghost)
        {
            self.best_run.replace(&world.level, track, &mut context.store);
        }
        if !self.is_classic {
            self.particles = Particles::cheering(world.wizard.position);
            self.end_with(game, before);
        }
    }

    /// Shows the page that follows a defeat, if this lost life has one.
    pub(super) fn note_loss(&mut self, store: &Store) {
        let game = self.game().clone();
        if game.world().siege.is_some() || (game.lives() == 0 && !self.is_classic) {
            let before = Standing::of(&game, self.is_assisted, store);
            self.end_with(game, before);
        }
    }

    fn end_with(&mut self, game: Game, before: Standing) {
        let is_assisted = self.is_assisted;
        self.debrief = Some(Debrief { game, before, is_assisted, age: Duration::ZERO });
    }

    pub fn has_sieges(&self) -> bool {
        let pack = self.game().pack();
        !pack.armoury().towers.is_empty() && !pack.is_for_duels()
    }

    /// Whether the player has done anything in it that is worth saving.
    pub fn is_begun(&self) -> bool {
        self.had_input && !self.is_trial && !self.game().pack().is_for_duels()
    }

    /// Whether starting the level again gives up so little that the new try can replace this one.
    pub fn is_short_try(&self) -> bool {
        self.game().tick() < SHORT_TRY.0.into() && self.game().world().siege.is_none()
    }

    pub fn save_game(&mut self, context: &mut Context) {
        if !self.is_unsaved || !self.is_begun() {
            return;
        }
        self.is_unsaved = false;
        // In the other games a page follows the last life, and offers the level again.
        if self.game().state() == State::Won || (self.is_classic && self.game().lives() == 0) {
            return context.delete_game_on_screen();
        }
        context.save_game(self.as_saved_game(context));
        if let Some(reason) = self.run.cut_off_warning().filter(|_| !self.is_too_long) {
            context.warn(format!("The rest of this game is not being saved: {reason}."));
            self.is_too_long = true;
        }
    }

    pub fn as_saved_game(&self, context: &Context) -> SavedGame {
        let origin = context.origin(&self.source, self.game().pack());
        let ghost = self.ghost.as_ref().map(Ghost::recording);
        let mut saved = SavedGame::of_run(origin, &self.run, ghost);
        saved.is_assisted = self.is_assisted;
        saved
    }

    /// A race keeps the research of the run that is being raced.
    pub fn change_research(&mut self, studies: OwnedResearch) {
        if studies != self.game().chosen_research() && !self.is_race() {
            self.run.change_research(studies);
            self.is_unsaved = true;
        }
    }

    /// Writes the run so far to `--record`'s file, and among the recent runs.
    pub fn keep_recording(&self, context: &mut Context) {
        if !self.is_trial && !self.game().pack().is_for_duels() {
            context.keep_run(&self.run, self.had_input.then_some(self.id));
        }
    }
}

/// What a win earns besides its time. With an assist, neither a score nor being unhurt counts.
fn feats(won: &Game, level: LevelId, is_assisted: bool) -> Vec<Change> {
    let world = won.world();
    if let Some(siege) = &world.siege {
        return vec![Change::Stars(level, siege.stars())];
    }
    let is_boss = |enemy: &Gremlin| world.level.breed(enemy.breed).boss_attack.is_some();
    let has_boss_left = world.gremlins.iter().any(is_boss);
    let feats = [
        (world.score > 0 && !is_assisted, Change::Scored(level, world.score)),
        (won.is_unhurt() && !is_assisted, Change::Unhurt(level)),
        (world.level.has_boss() && !has_boss_left, Change::BossBeaten(level)),
    ];
    feats.into_iter().filter_map(|(is_earned, change)| is_earned.then_some(change)).collect()
}
