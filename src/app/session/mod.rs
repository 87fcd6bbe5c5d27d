//! A game in progress, with its recording, its rewind and the player's keys.
//!
//! `tick` below is where the loop updates the `World`, and `showing.rs` is where it is drawn.

mod features;
mod ghosts;
mod input;
mod inspector;
mod progress;
mod result;
mod showing;
mod test_play;

pub(super) use features::{SHARE, commands_for, retry_binding};
pub(super) use result::time_with_mark;

use crate::assets::sound::Sound;
use crate::draw::{Canvas, MapView, Particles, ScreenShake};
use crate::game::{Game, State};
use crate::pack::source::Source;
use crate::screen::{Clicker, Context, CurrentGame, GameProgress, Keyboard, MapCamera, Subject};
use crate::screen::{Screen, Timer, Transition, research};
use crate::siege::Builder;
use crate::store::replay::{Recording, Run};
use crate::store::{GameKind, Options, RunId, SavedGame, Store};
use crate::ui::{Message, Ui, UiEvent};
use crate::world::input::{Input, Key};
use crate::world::{Event, Ticks};
use features::Features;
use ghosts::{BestRun, Race};
use result::LevelResult;
use std::time::Duration;

/// How many ticks are undone in the time of one.
const REWIND_SPEED: usize = 2;
/// How long the hero is pointed out at the start of a level.
const MARKER_TIME: Ticks = Ticks(90);
/// The most play that is lost if the program is killed.
const SAVING_INTERVAL: Duration = Duration::from_secs(2);

pub(crate) struct Session {
    source: Source,
    pub run: Run,
    features: Features,
    stage: Stage,
    keyboard: Keyboard,
    camera: MapCamera,
    clicker: Clicker,
    is_rewinding: bool,
    /// Set on a level that is a siege.
    builder: Option<Builder>,
    race: Option<Race>,
    best_run: BestRun,
    effects: Effects,
    saving: Saving,
    /// Whether an assist, or a hero that the level does not offer, has been used on this level.
    is_assisted: bool,
    /// These two are for a test play. A siege's pause is its builder's.
    is_inspecting: bool,
    is_paused: bool,
    /// A test of the whole game earns its times and medals here, and not in the player's store.
    test_records: Option<Box<Store>>,
}

enum Stage {
    /// The pack's title card. This and the next two wait for a key.
    Title,
    Briefing,
    /// A saved game has just been loaded, so the player needs a moment to get ready.
    Returning,
    Playing,
    /// A level has ended, and the game waits until its result has been seen.
    Ended(Box<LevelResult>),
}

/// What moves on the screen but is no part of the rules.
#[derive(Default)]
struct Effects {
    particles: Particles,
    impact: ScreenShake,
    hero_marker: Ticks,
}

struct Saving {
    id: RunId,
    timer: Timer,
    /// Whether the player has done anything that is worth saving.
    had_input: bool,
    /// Whether the game has moved on since it was saved.
    needs_saving: bool,
    /// Whether the player has been told that the recording has reached its limit.
    has_warned: bool,
    /// Whether this saved game goes on with its own copy of a pack that has changed.
    has_old_levels: bool,
}

impl Session {
    pub fn new(source: Source, game: Game) -> Self {
        let has_title = game.level() == 1 && game.pack().config().screens.title.is_some();
        Self {
            features: Features::of(game.pack()),
            stage: if has_title { Stage::Title } else { opening_stage(&game) },
            builder: Builder::for_level(game.world(), None),
            source,
            run: Run::new(game),
            keyboard: Keyboard::default(),
            camera: MapCamera::default(),
            clicker: Clicker::default(),
            is_rewinding: false,
            race: None,
            best_run: BestRun::default(),
            effects: Effects { hero_marker: MARKER_TIME, ..Effects::default() },
            saving: Saving {
                id: RunId::unique(),
                timer: Timer::default(),
                had_input: false,
                needs_saving: false,
                has_warned: false,
                has_old_levels: false,
            },
            is_assisted: false,
            is_inspecting: false,
            is_paused: false,
            test_records: None,
        }
    }

    /// A race waits behind the level's name, so that the player is ready.
    pub fn race(source: Source, ghost: Recording) -> Self {
        let session = Self::new(source, ghost.start.clone());
        Self { race: Some(Race::new(ghost)), stage: Stage::Briefing, ..session }
    }

    /// A saved game, which waits so that the player can see how things stand.
    pub fn loaded(
        source: Source,
        run: Run,
        ghost: Option<Recording>,
        saved: &SavedGame,
        store: &Store,
    ) -> Self {
        let mut session = Self::new(source, run.game().clone());
        session.run = run;
        session.race = ghost.map(Race::new);
        session.is_assisted = saved.is_assisted;
        if saved.kind == GameKind::NotBegun {
            return session.waiting_for_player();
        }
        session.saving.had_input = true;
        let game = session.run.game();
        session.stage = match (opening_stage(game), &mut session.builder) {
            (Stage::Briefing, _) if !game.world().age.is_running() => Stage::Briefing,
            (_, None) => Stage::Returning,
            (_, Some(builder)) => {
                builder.is_paused =
                    game.state() == State::Playing && game.world().started_siege().is_some();
                Stage::Playing
            }
        };
        if game.state() != State::Playing {
            session.note_loss(store);
        }
        if let Stage::Ended(result) = &mut session.stage {
            result.skip_delay();
        }
        session
    }

    pub fn with_old_levels(mut self, has_old_levels: bool) -> Self {
        self.saving.has_old_levels = has_old_levels;
        self
    }

    /// For a level that the player did not choose from a menu. A siege waits anyway.
    pub fn waiting_for_player(mut self) -> Self {
        if self.is_playing() && self.builder.is_none() {
            self.stage = Stage::Briefing;
        }
        self
    }

    #[cfg(test)]
    pub fn is_assisted(&self) -> bool {
        self.is_assisted
    }

    fn is_playing(&self) -> bool {
        matches!(self.stage, Stage::Playing)
    }

    /// The game as the screen shows it. After a win, the run is already on its next level.
    fn shown_game(&self) -> &Game {
        match &self.stage {
            Stage::Ended(result) => &result.game,
            _ => self.run.game(),
        }
    }

    fn view(&self) -> MapView {
        let view = self.camera.view(Subject::of(self.shown_game().world()));
        if self.is_inspecting && self.can_inspect() { inspector::shrunk(view) } else { view }
    }

    /// Plays one tick, unless the player is rewinding or undoing.
    fn play_tick(&mut self, context: &mut Context) {
        let options = context.store.options();
        self.run.allow_rewinding(options.rewind);
        if self.is_rewinding {
            self.keyboard.take(self.run.game());
            return self.rewind(REWIND_SPEED);
        }
        if self.keyboard.take_step(self.run.game()) {
            return self.undo(context);
        }
        let level = self.run.game().level();
        let input = self.take_input(options);
        self.run.before_tick(input);
        self.run.game.update(input);
        self.run.after_tick();
        self.saving.needs_saving = true;
        self.react_to_tick(level, context);
    }

    /// The input for the next tick, with the assists that are switched on.
    fn take_input(&mut self, options: Options) -> Input {
        self.keyboard.view = self.view();
        let (aim, mut input) = self.keyboard.take(self.run.game());
        let world = self.run.game().world();
        let is_other_hero = !world.level.rules.heroes.contains(&world.wizard.hero);
        self.is_assisted |= !options.speed.is_full() || options.unhurtable || is_other_hero;
        self.saving.had_input |= !input.held.is_empty();
        if options.unhurtable && self.run.game().state() == State::Playing {
            input.held = input.held.with(Key::Unhurtable);
        }
        if let Some(order) = aim {
            _ = self.run.order(&order);
        }
        input
    }

    /// Turns the events of the latest tick into sound, effects and progress.
    fn react_to_tick(&mut self, level_before: usize, context: &mut Context) {
        let game = self.run.game();
        let world = game.world();
        self.effects.particles.is_calm = context.store.options().less_motion;
        self.effects.particles.update(world);
        self.effects.impact.follow(&world.events);
        self.effects.hero_marker.count_down();
        context.feedback.play_sounds_of(&world.events, game.pack());
        if world.events.contains(&Event::LevelBegan) {
            self.builder = Builder::for_level(world, self.builder.as_ref());
            if !world.events.iter().any(|event| matches!(event, Event::SentTo(_))) {
                self.effects.hero_marker = MARKER_TIME;
            }
            self.camera.recentre();
            self.clicker = Clicker::default();
        }
        if world.wizard.is_moving() {
            self.camera.reveal(world.wizard.position.middle(), Subject::of(world));
        }
        if world.events.iter().any(|event| matches!(event, Event::LevelBegan | Event::LifeLost)) {
            self.keyboard.forget_steps();
        }
        if game.level() != level_before {
            self.stage = opening_stage(game);
        }
        let has_won = world.events.iter().any(|event| matches!(event, Event::LevelWon(_)));
        if let Some(won) = game.last_win().filter(|_| has_won && !self.features.has_result_pages) {
            let messages: Vec<_> = won.world().triggers.messages.unread().collect();
            if !messages.is_empty() {
                context.feedback.say(messages.join("\n"));
            }
        }
        if let Some(mut records) = self.test_records.take() {
            self.note_events(&mut records, &mut context.feedback);
            self.test_records = Some(records);
        } else if self.features.keeps_progress
            && self.note_events(&mut context.store, &mut context.feedback)
        {
            self.keep_recording(context);
            self.save_game(context);
            self.count_defeat(context);
        }
        if !self.is_playing() {
            self.release_keys();
        }
    }

    fn rewind(&mut self, ticks: usize) {
        self.run.rewind(ticks);
        self.keyboard.forget_turn();
        self.keyboard.forget_steps();
        self.effects = Effects::default();
        self.is_assisted = true;
        self.saving.needs_saving = true;
        // Rewinding can cross from one level into the level before.
        if self.builder.is_some() != self.run.game().world().siege.is_some() {
            self.builder = Builder::for_level(self.run.game().world(), None);
        }
    }

    /// Unlike rewinding, this is part of the game, and is not an assist.
    fn undo(&mut self, context: &mut Context) {
        if self.run.undo() {
            self.effects = Effects::default();
            self.saving.needs_saving = true;
            context.feedback.play(Sound::Click);
        }
    }

    fn release_keys(&mut self) {
        self.keyboard.release_all();
        self.is_rewinding = false;
        self.camera.pointer = None;
        if let Some(builder) = &mut self.builder {
            builder.end_drag();
        }
    }
}

impl Screen for Session {
    fn speed(&self, context: &Context) -> f64 {
        let speed = context.store.options().speed.fraction();
        match &self.stage {
            Stage::Playing
                if self.run.game().awaits_key()
                    && self.keyboard.is_idle()
                    && !self.is_rewinding =>
            {
                0.0
            }
            Stage::Playing => {
                speed * self.builder.as_ref().map_or(1.0, |builder| f64::from(builder.pace as u32))
            }
            Stage::Ended(result) if !result.is_ready() => 1.0,
            _ => 0.0,
        }
    }

    fn tick(&mut self, context: &mut Context) {
        if !self.is_playing() || (self.is_paused() && !self.run.game().has_ended()) {
            self.effects.particles.age_one_tick();
            return self.effects.impact.follow(&[]);
        }
        self.play_tick(context);
    }

    fn draw(&self, canvas: &mut dyn Canvas, context: &Context) {
        self.draw_level(canvas, context);
    }

    fn lay_out(&self, ui: &mut Ui, context: &Context) {
        self.lay_out_stage(ui, context);
    }

    fn on_message(&mut self, message: &Message, context: &mut Context) -> Option<Transition> {
        self.handle_message(message, context)
    }

    fn on_event(&mut self, event: UiEvent, context: &mut Context) -> Option<Transition> {
        self.handle_event(event, context)
    }

    fn on_frame(&mut self, elapsed: Duration, context: &mut Context) -> Option<Transition> {
        if let Stage::Ended(result) = &mut self.stage {
            result.age += elapsed;
        }
        if let Some(builder) = &mut self.builder {
            builder.on_frame(elapsed, self.run.game().world());
        }
        if self.saving.timer.is_due(elapsed, SAVING_INTERVAL) {
            self.save_game(context);
        }
        let verdict = self.race.as_mut().and_then(|race| race.keep_up_with(self.run.game()));
        // A game that goes straight on has no page to show the verdict.
        if let Some(verdict) = verdict.filter(|_| self.is_playing() && !self.run.game().has_ended())
        {
            context.feedback.say(verdict.sentence());
        }
        if context.store.options().ghost && self.features.keeps_progress {
            self.best_run.follow(&self.run.game().world().level, &context.store);
        }
        self.camera.on_frame(elapsed, Subject::of(self.run.game().world()));
        self.share_view(context)
    }

    fn game(&self) -> Option<&Game> {
        Some(self.shown_game())
    }

    fn plays_music(&self) -> bool {
        !self.run.game().has_ended() && !matches!(self.stage, Stage::Ended(_))
    }

    fn current_game(&self) -> Option<CurrentGame> {
        let game = self.run.game();
        let progress =
            if game.has_ended() || game.lives() == 0 || matches!(self.stage, Stage::Ended(_)) {
                GameProgress::Over
            } else if game.tick() > 0 || self.saving.had_input {
                GameProgress::UnderWay
            } else {
                GameProgress::NotBegun
            };
        Some(CurrentGame { source: self.source.clone(), game: self.shown_game().clone(), progress })
    }

    fn on_suspend(&mut self, context: &mut Context) {
        self.release_keys();
        self.save_game(context);
    }

    /// The player may have changed their research. A race keeps the research of the ghost.
    fn on_resume(&mut self, context: &mut Context) {
        let game = self.run.game();
        let owned =
            research::owned(&self.source, game.pack(), &context.store, &context.launch).items;
        if owned != game.chosen_research() && self.race.is_none() && self.features.keeps_progress {
            self.run.change_research(owned);
            self.saving.needs_saving = true;
        }
    }

    fn on_close(&mut self, context: &mut Context) {
        if self.features.keeps_progress {
            self.keep_recording(context);
            self.save_game(context);
        } else {
            // An author's win is sent along when the level is shared.
            let recording = self.run.recording();
            context.note_win(&recording.start, &recording.script);
        }
    }
}

/// A siege waits for its player anyway, and shows its briefing beside the road.
fn opening_stage(game: &Game) -> Stage {
    let level = &game.world().level;
    if level.rules.briefing.is_some() && level.siege.is_none() && !game.is_return_visit() {
        Stage::Briefing
    } else {
        Stage::Playing
    }
}
