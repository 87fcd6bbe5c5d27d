//! The game itself, with the player at the keys.

use super::bindings::{Bindings, Command};
use super::clock::Clock;
use super::context::GameSaver;
use super::handling::{Grip, Handling};
use super::keyboard::Keyboard;
use super::race::Ghost;
use super::siege::{Builder, Debrief, Wish};
use super::watch::{Timer, Watch};
use super::{Action, Button, Context, Gift, UiEvent};
use crate::draw::cards::Page;
use crate::draw::{self, Canvas, Line, Part, Particles, Rect};
use crate::game::{Game, State};
use crate::input::{Input, Key};
use crate::pack::source::Source;
use crate::pack::{LoadError, Pack};
use crate::replay::{Recording, Run};
use crate::save::{Change, LevelId, PackId, RunId};
use crate::sound::Sound;
use crate::world::Event;
use crate::world::siege::{Order, SiegeEvent};
use std::time::Duration;

/// Ticks undone for each that passes.
const REWIND_SPEED: usize = 2;
/// The most of a siege that a killed game loses.
const SAVING_INTERVAL: Duration = Duration::from_secs(2);

const SHARE_BUTTON: Rect = Rect::new(278, 590, 164, 28);

/// A page that the game waits behind until a key is pressed.
#[derive(Clone, Copy, PartialEq)]
enum Preface {
    Title,
    Briefing,
}

pub(crate) struct Play {
    pub source: Source,
    pub run: Run,
    /// A siege that has ended. The game waits until its result has been seen.
    pub(super) debrief: Option<Debrief>,
    ghost: Option<Ghost>,
    preface: Option<Preface>,
    /// Whether this is the editor's test of a draft, which earns nothing and is not kept.
    is_trial: bool,
    watch: Watch,
    id: RunId,
    keyboard: Keyboard,
    builder: Builder,
    saving: Timer,
    saver: GameSaver,
    /// Whether the saved game is behind this one.
    is_unsaved: bool,
    clock: Clock,
    particles: Particles,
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
            source,
            run: Run::new(game),
            debrief: None,
            ghost: None,
            is_trial: false,
            builder: Builder::default(),
            saving: Timer::default(),
            is_unsaved: false,
            saver: GameSaver::default(),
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
    pub fn resumed(source: Source, run: Run) -> Self {
        let fresh = Self::new(source, run.game().clone());
        let is_under_way = run.game().world().siege_under_way().is_some();
        let builder = if is_under_way { Builder::paused() } else { Builder::default() };
        Self { run, builder, had_input: true, preface: None, ..fresh }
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
            return None;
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
            _ => event == UiEvent::KeyDown(Button::Function(4)),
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
            // It acts for as long as it is held, in `update`.
            Some(Command::Rewind | Command::Retreat | Command::Siege(_)) => None,
            // The key that would play again ends a trial instead.
            None if self.is_trial && self.game().awaits_key() && self.keyboard.has_new_key() => {
                Some(Action::Pause)
            }
            None => None,
        }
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
            Wish::Nothing => {}
            Wish::Order(order) => self.order(&order, context),
            Wish::Orders(orders) => {
                for order in orders {
                    self.order(&order, context);
                }
            }
            Wish::GoBack => self.go_back(),
            Wish::Menu => return Some(Action::Pause),
        }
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

    /// To just before the latest wave, and paused, so that there is time to build differently.
    pub fn go_back(&mut self) {
        self.run.go_back();
        self.debrief = None;
        self.builder.reset();
        self.builder.is_paused = true;
        self.particles = Particles::default();
        self.is_assisted = true;
        self.is_unsaved = true;
    }

    /// For a level that the player did not choose from a menu.
    pub fn wait_for_player(&mut self) {
        let is_running = self.game().world().siege.is_none() && !self.game().pack().is_for_duels();
        self.preface = self.preface.or(is_running.then_some(Preface::Briefing));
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
        let options = context.save.options();
        self.can_rewind = options.rewind;
        self.run.allow_rewinding(options.rewind);
        if let Some(debrief) = &mut self.debrief {
            debrief.age += elapsed;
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
                continue;
            }
            if self.debrief.is_some() || self.has_preface() {
                break;
            }
            self.is_unsaved = true;
            let (pointing, input) = self.keyboard.take(self.run.game());
            if options.rewind && self.keyboard.holds(Command::Rewind) {
                self.run.rewind(REWIND_SPEED);
                self.keyboard.forget_turn();
                self.particles = Particles::default();
                self.is_assisted = true;
            } else {
                let world = self.game().world();
                self.is_assisted |= !options.speed.is_full()
                    || !world.level.rules.heroes.contains(&world.wizard.hero);
                if let Some(order) = pointing {
                    _ = self.run.order(&order);
                }
                self.tick(input, context);
            }
        }
        self.follow_ghost(context);
    }

    fn follow_ghost(&mut self, context: &mut Context) {
        let Some(ghost) = &mut self.ghost else { return };
        ghost.keep_up_with(self.run.game());
        if let Some(verdict) = ghost.verdict(self.run.game()) {
            context.say(verdict);
            self.ghost = None;
        }
    }

    fn tick(&mut self, input: Input, context: &mut Context) {
        let level = self.game().world().level.clone();
        let number = self.game().level();
        self.had_input |= !input.held.is_empty();
        self.run.update(input);
        let world = self.run.game().world();
        self.particles.update(world);
        context.hear(&world.events);
        if world.events.contains(&Event::LevelBegan) {
            self.builder.reset();
        }
        for &event in world.events.iter().filter(|_| !self.is_trial) {
            match event {
                Event::LevelWon(time) => {
                    context.change(Change::Won {
                        level: LevelId::of(&level),
                        time,
                        is_assisted: self.is_assisted,
                    });
                    self.keep_recording(context);
                }
                Event::LevelBegan => {
                    // Where the map is kept, so is the time, and so is the mark on it.
                    self.is_assisted &= world.age.is_running();
                    context.change(Change::Reached(LevelId::of(&world.level)));
                }
                Event::LifeLost => self.keep_recording(context),
                Event::Siege(SiegeEvent::WaveCleared) if level.is_endless() => {
                    let waves = world.siege.as_ref().map_or(0, |siege| siege.waves.cleared);
                    context.change(Change::WavesBeaten(LevelId::of(&level), waves));
                }
                _ => {}
            }
        }
        if level.siege.is_some() && !self.is_trial {
            self.debrief_if_over(number, context);
        }
        if self.game().level() != number {
            self.preface = briefing_of(self.game());
        }
        if self.has_preface() {
            self.release_keys();
        }
    }

    fn debrief_if_over(&mut self, level: usize, context: &mut Context) {
        let game = self.run.game();
        let ending = game.world().events.iter().find_map(|event| match event {
            Event::LevelWon(_) => game.held_siege(),
            Event::LifeLost => Some(game.world()),
            _ => None,
        });
        let Some(world) = ending else { return };
        if let Some(siege) = world.siege.as_ref().filter(|_| world.is_won) {
            context.change(Change::Stars(LevelId::of(&world.level), siege.stars()));
            self.particles = Particles::default();
        }
        self.debrief =
            Some(Debrief { world: world.clone(), level, lives: game.lives(), age: Duration::ZERO });
        self.release_keys();
        self.save_game(context);
    }

    pub fn has_sieges(&self) -> bool {
        let pack = self.game().pack();
        !pack.armoury().towers.is_empty() && !pack.is_for_duels()
    }

    /// A run in which nothing was ordered leaves the saved game alone. After a defeat the level is
    /// saved as not yet begun, and after the last win there is nothing to go on with.
    pub fn save_game(&mut self, context: &mut Context) {
        if !self.is_unsaved || self.is_trial || !self.has_sieges() || !self.run.has_orders() {
            return;
        }
        let game = self.game();
        let recording = match game.state() {
            State::Playing => Some(self.run.recording()),
            State::Won => None,
            State::Dying | State::GameOver => {
                let afresh = Game::nearest_level(game.pack(), game.level(), game.seed());
                Some(Run::new(afresh.with_hero(game.chosen_hero())).recording())
            }
        };
        let text = recording.map(|recording| recording.to_json().to_string());
        let shortfall = self.run.cut_off_warning();
        self.is_unsaved =
            !self.saver.keep(&PackId::of(&self.source), text.as_deref(), shortfall, context);
    }

    /// Writes the run so far to `--record`'s file, and among the recent runs.
    pub fn keep_recording(&self, context: &mut Context) {
        if !self.is_trial && !self.game().pack().is_for_duels() {
            context.keep_run(&self.run, self.had_input.then_some(&self.id));
        }
    }

    pub fn draw(&self, canvas: &mut dyn Canvas, context: &Context) {
        self.draw_level(canvas, context);
        let game = self.game();
        let config = game.pack().config();
        let page = match (self.preface.filter(|_| self.debrief.is_none()), &config.screens.title) {
            (None, _) => return,
            (Some(Preface::Title), Some(card)) => {
                let name = config.name.clone().unwrap_or_else(|| self.source.name());
                Page::title(card, &name, game.world().wizard.hero)
            }
            (Some(_), _) => Page::briefing(game),
        };
        page.draw_over_map(canvas);
    }

    fn draw_level(&self, canvas: &mut dyn Canvas, context: &Context) {
        let options = context.save.options();
        let mut bindings = self.bindings(options.rewind);
        if let Some(debrief) = &self.debrief {
            return debrief.draw_scene(canvas, &self.particles, self.game().pack().level_count());
        }
        draw::scene(canvas, self.game(), &self.particles);
        if let Some(ghost) = &self.ghost {
            ghost.draw(canvas, self.game());
        }
        if self.offers_sharing() {
            canvas.describe(Part::Button {
                area: SHARE_BUTTON,
                label: "Share this run",
                is_on: false,
            });
            draw::button(canvas, SHARE_BUTTON, true, false);
            Line::at(canvas, SHARE_BUTTON.at(14, 8)).keys(&[("F4", "share this run")]);
        }
        if self.game().world().siege.is_some() && !self.game().has_ended() {
            let is_first_level = self.game().level() == 1 && !self.is_trial;
            return self.builder.draw(canvas, self.game(), &bindings, is_first_level);
        }
        if self.game().has_ended() {
            bindings.keep_only_commands();
        }
        let pace = format!("{}%", options.speed.0);
        let mut keys = bindings.key_line();
        if !options.speed.is_full() {
            keys.push((&pace, ""));
        }
        draw::hud(canvas, self.game(), &keys);
    }
}

/// A siege waits for its player anyway, and shows its own beside the map's way.
fn briefing_of(game: &Game) -> Option<Preface> {
    let level = &game.world().level;
    (level.rules.briefing.is_some() && level.siege.is_none()).then_some(Preface::Briefing)
}
