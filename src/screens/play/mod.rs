//! The game itself, with the player at the keys.

mod drawing;
mod progress;

use super::bindings::{Bindings, Command, Meaning, Press};
use super::clock::Clock;
use super::debrief::Debrief;
use super::handling::{Grip, Handling};
use super::keyboard::Keyboard;
use super::race::{BestRun, Ghost};
use super::siege::{Builder, Wish};
use super::watch::{Timer, Watch};
use super::{Action, Button, Context, Gift, UiEvent};
use crate::assets::sound::Sound;
use crate::draw::{Impact, Particles, Rect};
use crate::game::{Game, State};
use crate::pack::source::Source;
use crate::pack::{LoadError, Pack};
use crate::store::replay::{Recording, Run};
use crate::store::{GameKind, RunId, SavedGame, Store};
use crate::world::input::{Input, Key};
use crate::world::siege::Order;
use crate::world::{Event, Ticks};
use std::time::Duration;

/// Ticks undone for each that passes.
const REWIND_SPEED: usize = 2;
/// How far the page after a lost game can rewind it.
const SECOND_CHANCE: Ticks = Ticks::seconds(3);
/// How long the hero is pointed out.
const MARKING: Ticks = Ticks(90);
/// The most play that a killed game loses.
const SAVING_INTERVAL: Duration = Duration::from_secs(2);

pub(super) const SHARE_KEY: Button = Button::Function(4);
const SHARE_BUTTON: Rect = Rect::new(278, 626, 164, 28);

/// A page that the game waits behind until a key is pressed.
#[derive(Clone, Copy, PartialEq)]
enum Preface {
    Title,
    Briefing,
    /// To a saved game.
    Return,
}

pub(crate) struct Play {
    pub source: Source,
    pub run: Run,
    /// A level that has ended. The game waits until its result has been seen.
    pub(super) debrief: Option<Debrief>,
    /// Whether this saved game goes on with its own copy of a pack that has changed.
    pub(super) has_old_levels: bool,
    ghost: Option<Ghost>,
    best_run: BestRun,
    preface: Option<Preface>,
    is_classic: bool,
    /// Whether this is the editor's test of a draft, which earns nothing and is not kept.
    is_trial: bool,
    watch: Watch,
    id: RunId,
    keyboard: Keyboard,
    builder: Builder,
    saving: Timer,
    /// Whether the player has been told that the recording has reached its limit.
    is_too_long: bool,
    /// Whether the saved game is behind this one.
    is_unsaved: bool,
    clock: Clock,
    particles: Particles,
    impact: Impact,
    marking: Ticks,
    /// Whether an assist, or a hero that the level does not offer, has been used since it began.
    is_assisted: bool,
    had_input: bool,
    can_rewind: bool,
}

impl Play {
    pub fn new(source: Source, game: Game) -> Self {
        let has_title = game.level() == 1 && game.pack().config().screens.title.is_some();
        Self {
            preface: has_title.then_some(Preface::Title).or(briefing_of(&game)),
            watch: Watch::new(&source, game.pack()),
            is_classic: game.pack().is_classic(),
            best_run: BestRun::default(),
            impact: Impact::default(),
            marking: MARKING,
            source,
            run: Run::new(game),
            debrief: None,
            has_old_levels: false,
            ghost: None,
            is_trial: false,
            builder: Builder::default(),
            saving: Timer::default(),
            is_unsaved: false,
            is_too_long: false,
            id: RunId::unique(),
            keyboard: Keyboard::default(),
            clock: Clock::default(),
            particles: Particles::default(),
            is_assisted: false,
            had_input: false,
            can_rewind: false,
        }
    }

    pub fn trial(source: Source, game: Game) -> Self {
        Self { is_trial: true, preface: briefing_of(&game), ..Self::new(source, game) }
    }

    /// It waits behind the level's name, so that the player is ready.
    pub fn racing(source: Source, recording: Recording) -> Self {
        let ghost = Ghost::new(recording);
        let fresh = Self::new(source, ghost.start());
        Self { ghost: Some(ghost), preface: Some(Preface::Briefing), ..fresh }
    }

    /// A saved game, paused so that the player can see how things stand.
    pub fn resumed(
        source: Source,
        run: Run,
        ghost: Option<Recording>,
        saved: &SavedGame,
        store: &Store,
    ) -> Self {
        let mut play = Self::new(source, run.game().clone());
        play.run = run;
        play.ghost = ghost.map(Ghost::new);
        play.is_assisted = saved.is_assisted;
        if saved.kind == GameKind::NotBegun {
            play.wait_for_player();
            return play;
        }
        play.had_input = true;
        let briefing = briefing_of(play.game()).filter(|_| !play.game().world().age.is_running());
        play.preface = briefing.or(play.runs_by_itself().then_some(Preface::Return));
        if play.game().state() != State::Playing {
            play.note_loss(store);
        } else if play.game().world().siege_under_way().is_some() {
            play.builder = Builder::paused();
        }
        if let Some(debrief) = &mut play.debrief {
            debrief.skip_pause();
            play.preface = None;
        }
        play
    }

    /// While a duel is on the screen, this only stands for its pack.
    pub fn behind_duel(source: Source, game: Game) -> Self {
        Self { preface: None, ..Self::new(source, game) }
    }

    /// The same level from its start, with no briefing. A race is run again.
    pub fn again(&self, context: &mut Context) -> Self {
        if let Some(ghost) = &self.ghost {
            return Self::racing(self.source.clone(), ghost.recording());
        }
        let game = self.debrief.as_ref().map_or(self.game(), |debrief| &debrief.game);
        let game = context.new_game(&self.source, game.pack(), game.level(), game.chosen_hero());
        Self { preface: None, ..Self::new(self.source.clone(), game) }
    }

    /// The pack as it now is on disk, if its files have just changed.
    pub fn reloaded(&mut self, elapsed: Duration) -> Option<Result<Pack, LoadError>> {
        let loaded = self.watch.has_changed(elapsed).then(|| self.source.load())?;
        match &loaded {
            Ok(pack) => self.watch = Watch::new(&self.source, pack),
            Err(_) => self.watch.is_broken = true,
        }
        Some(loaded)
    }

    pub fn game(&self) -> &Game {
        self.run.game()
    }

    /// The rows of the table of keys that count now.
    pub fn bindings(&self, can_rewind: bool) -> Bindings {
        let mut commands = vec![if self.is_trial { Command::Editor } else { Command::Menu }];
        if !self.is_trial && !self.is_classic && !self.game().has_ended() {
            commands.push(Command::Again);
        }
        if can_rewind {
            commands.push(Command::Rewind);
        }
        Bindings::of(self.game().world(), &commands)
    }

    pub fn handle(&mut self, event: UiEvent, context: &mut Context) -> Option<Action> {
        if event == UiEvent::FocusLost {
            return Some(Action::Pause);
        }
        if self.debrief.is_some() {
            let is_leaving = event == UiEvent::KeyDown(Button::Escape);
            return if is_leaving { Some(Action::Pause) } else { self.handle_at_result(event) };
        }
        if let Some(preface) = self.preface {
            match event {
                UiEvent::KeyDown(Button::Escape) => return Some(Action::Pause),
                UiEvent::KeyDown(_) | UiEvent::MouseDown(..) => {
                    self.preface = briefing_of(self.game()).filter(|_| preface == Preface::Title)
                }
                _ => {}
            }
            return None;
        }
        let is_sharing = match event {
            UiEvent::MouseDown(_, at) => SHARE_BUTTON.contains(at),
            _ => event == UiEvent::KeyDown(SHARE_KEY),
        };
        if is_sharing && self.offers_sharing() {
            return Some(Action::Share(Gift::Run));
        }
        let bindings = self.bindings(self.can_rewind);
        if !self.game().has_ended() {
            if let Some(wish) = self.builder.handle(event, self.run.game().world(), &bindings) {
                return self.grant(wish, context);
            }
        }
        match self.keyboard.handle(event, &bindings, self.run.game()) {
            Some(Command::Menu | Command::Editor) => Some(Action::Pause),
            Some(Command::Again) => Some(Action::Again),
            // It acts for as long as it is held, in `update`.
            Some(Command::Rewind | Command::Retreat | Command::Siege(_)) => None,
            None if !self.game().awaits_key() || !self.keyboard.has_new_key() => None,
            // The key that would play again ends a trial instead.
            None if self.is_trial => Some(Action::Pause),
            None => self.is_race().then_some(Action::Again),
        }
    }

    /// Only the key for playing again counts there.
    pub fn handle_at_result(&self, event: UiEvent) -> Option<Action> {
        let UiEvent::KeyDown(key) = event else { return None };
        let bindings = Bindings::of(self.debrief.as_ref()?.game.world(), &[Command::Again]);
        let meaning = bindings.meaning_of(Press::Button(key))?;
        (meaning == Meaning::Screen(Command::Again)).then_some(Action::Again)
    }

    fn offers_sharing(&self) -> bool {
        self.game().has_ended() && self.debrief.is_none() && !self.is_trial
    }

    /// Where the game waits for any key, a tap is one.
    pub fn handling(&self) -> Handling {
        match self.has_preface() || self.game().has_ended() {
            true => Handling { keys: vec![("go on", Button::Enter)], ..Handling::of(Grip::Steer) },
            false => Handling::of_level(self.game().world(), &self.bindings(self.can_rewind)),
        }
    }

    fn grant(&mut self, wish: Wish, context: &mut Context) -> Option<Action> {
        match wish {
            Wish::Nothing => return None,
            Wish::Order(order) => self.order(&order, context),
            Wish::Orders(orders) => {
                for order in orders {
                    self.order(&order, context);
                }
            }
            Wish::GoBack => self.go_back(),
            Wish::Menu => return Some(Action::Pause),
        }
        self.save_game(context);
        None
    }

    fn order(&mut self, order: &Order, context: &mut Context) {
        let heard = self.game().world().events.len();
        if let Err(refusal) = self.run.order(order) {
            self.builder.complain(refusal);
            return context.play(Sound::Refuse);
        }
        let world = self.run.game().world();
        self.particles.follow(&world.events[heard..], world);
        context.hear(&world.events[heard..]);
        self.had_input = true;
        self.is_unsaved = true;
    }

    /// To just before the latest wave, or else by a few seconds. It waits, so that there is time to
    /// do otherwise.
    pub fn go_back(&mut self) {
        self.debrief = None;
        self.builder.reset();
        if self.game().world().siege.is_some() {
            self.run.go_back();
            self.builder.is_paused = true;
        } else {
            self.run.rewind(SECOND_CHANCE.0 as usize);
            self.preface = Some(Preface::Return);
        }
        self.particles = Particles::default();
        self.is_assisted = true;
        self.is_unsaved = true;
    }

    /// For a level that the player did not choose from a menu.
    pub fn wait_for_player(&mut self) {
        self.preface = self.preface.or(self.runs_by_itself().then_some(Preface::Briefing));
    }

    fn runs_by_itself(&self) -> bool {
        self.game().world().siege.is_none() && !self.game().pack().is_for_duels()
    }

    pub fn is_race(&self) -> bool {
        self.ghost.is_some()
    }

    pub fn has_preface(&self) -> bool {
        self.preface.is_some()
    }

    /// A preface and an end screen only wait for a key.
    pub fn is_at_rest(&self) -> bool {
        let waits = self.has_preface() || (self.game().awaits_key() && self.keyboard.is_idle());
        waits && self.debrief.is_none()
    }

    pub fn release_keys(&mut self) {
        self.keyboard.release_all();
        self.builder.let_go();
    }

    pub fn restart_level(&mut self) {
        self.keyboard.tap(Key::Restart);
        self.builder.reset();
        self.debrief = None;
    }

    pub fn update(&mut self, elapsed: Duration, context: &mut Context) {
        let options = context.store.options();
        self.can_rewind = options.rewind;
        self.run.allow_rewinding(options.rewind);
        if let Some(debrief) = &mut self.debrief {
            debrief.age += elapsed;
            self.impact.follow(&[]);
            return self.particles.grow_older();
        }
        if let Some(siege) = &self.run.game().world().siege {
            self.builder.update(elapsed, siege);
        }
        if self.saving.is_due(elapsed, SAVING_INTERVAL) {
            self.save_game(context);
        }
        let speed = options.speed.fraction() * f64::from(self.builder.pace as u32);
        for _ in 0..self.clock.ticks_for(elapsed, speed) {
            if self.builder.is_paused {
                self.particles.grow_older();
                self.impact.follow(&[]);
                continue;
            }
            if self.debrief.is_some() || self.has_preface() {
                break;
            }
            self.is_unsaved = true;
            let (pointing, mut input) = self.keyboard.take(self.run.game());
            if options.rewind && self.keyboard.holds(Command::Rewind) {
                self.run.rewind(REWIND_SPEED);
                self.keyboard.forget_turn();
                self.particles = Particles::default();
                self.impact = Impact::default();
                self.is_assisted = true;
            } else {
                let world = self.game().world();
                self.is_assisted |= !options.speed.is_full()
                    || options.unhurtable
                    || !world.level.rules.heroes.contains(&world.wizard.hero);
                self.had_input |= !input.held.is_empty();
                if options.unhurtable && self.game().state() == State::Playing {
                    input.held = input.held.with(Key::Unhurtable);
                }
                if let Some(order) = pointing {
                    _ = self.run.order(&order);
                }
                self.tick(input, context);
            }
        }
        self.follow_ghost(context);
        if options.ghost && !self.is_trial {
            self.best_run.follow(&self.run.game().world().level, &context.store);
        }
    }

    fn follow_ghost(&mut self, context: &mut Context) {
        let Some(ghost) = &mut self.ghost else { return };
        ghost.keep_up_with(self.run.game());
        if let Some(verdict) = ghost.verdict(self.run.game()) {
            context.say(verdict);
        }
    }

    fn tick(&mut self, input: Input, context: &mut Context) {
        let number = self.game().level();
        self.run.update(input);
        let world = self.run.game().world();
        self.particles.update(world);
        self.impact.follow(&world.events);
        self.marking.count_down();
        context.hear(&world.events);
        if world.events.contains(&Event::LevelBegan) {
            self.builder.reset();
            self.marking = MARKING;
        }
        if !self.is_trial {
            self.note_events(context);
        }
        if self.game().level() != number {
            self.preface = briefing_of(self.game());
        }
        if self.has_preface() || self.debrief.is_some() {
            self.release_keys();
        }
    }
}

/// A siege waits for its player anyway, and shows its own beside the map's way.
fn briefing_of(game: &Game) -> Option<Preface> {
    let level = &game.world().level;
    (level.rules.briefing.is_some() && level.siege.is_none()).then_some(Preface::Briefing)
}
