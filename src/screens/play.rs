//! The game itself, with the player at the keys.

use super::bindings::{Bindings, Command};
use super::clock::Clock;
use super::keyboard::Keyboard;
use super::watch::Watch;
use super::{Action, Context, UiEvent};
use crate::draw::{self, Canvas, Particles};
use crate::game::Game;
use crate::input::{Input, Key};
use crate::pack::source::Source;
use crate::pack::{LoadError, Pack};
use crate::replay::Run;
use crate::save::{Change, LevelId, RunId};
use crate::world::Event;
use std::time::Duration;

/// Ticks undone for each that passes.
const REWIND_SPEED: usize = 2;

pub(crate) struct Play {
    pub source: Source,
    pub run: Run,
    /// Whether this is the editor's test of a draft, which earns nothing and is not kept.
    is_trial: bool,
    watch: Watch,
    id: RunId,
    keyboard: Keyboard,
    clock: Clock,
    particles: Particles,
    /// Whether an assist, or a hero that the level does not offer, has been used since it began.
    is_assisted: bool,
    had_input: bool,
    can_rewind: bool,
}

impl Play {
    pub fn new(source: Source, game: Game) -> Self {
        Self {
            watch: Watch::new(&source, game.pack()),
            source,
            run: Run::new(game),
            is_trial: false,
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
        Self { is_trial: true, ..Self::new(source, game) }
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

    pub fn handle(&mut self, event: UiEvent) -> Option<Action> {
        if event == UiEvent::FocusLost {
            return Some(Action::Pause);
        }
        let bindings = self.bindings(self.can_rewind);
        match self.keyboard.handle(event, &bindings, self.run.game()) {
            Some(Command::Menu | Command::Editor) => Some(Action::Pause),
            // It acts for as long as it is held, in `update`.
            Some(Command::Rewind) => None,
            // The key that would play again ends a trial instead.
            None if self.is_trial && self.game().awaits_key() && self.keyboard.has_new_key() => {
                Some(Action::Pause)
            }
            None => None,
        }
    }

    /// An end screen only waits for a key.
    pub fn is_at_rest(&self) -> bool {
        self.game().awaits_key() && self.keyboard.is_idle()
    }

    pub fn release_keys(&mut self) {
        self.keyboard.release_all();
    }

    pub fn restart_level(&mut self) {
        self.keyboard.tap(Key::Restart);
    }

    pub fn update(&mut self, elapsed: Duration, context: &mut Context) {
        let options = context.save.options();
        self.can_rewind = options.rewind;
        self.run.allow_rewinding(options.rewind);
        for _ in 0..self.clock.ticks_for(elapsed, options.speed.fraction()) {
            let input = self.keyboard.take(self.run.game());
            if options.rewind && self.keyboard.holds(Command::Rewind) {
                self.run.rewind(REWIND_SPEED);
                self.keyboard.forget_turn();
                self.particles = Particles::default();
                self.is_assisted = true;
            } else {
                let world = self.game().world();
                self.is_assisted |= !options.speed.is_full()
                    || !world.level.rules.heroes.contains(&world.wizard.hero);
                self.tick(input, context);
            }
        }
    }

    fn tick(&mut self, input: Input, context: &mut Context) {
        let level = self.game().world().level.clone();
        self.had_input |= !input.held.is_empty();
        self.run.update(input);
        let world = self.run.game().world();
        self.particles.update(world);
        context.hear(world);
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
                _ => {}
            }
        }
    }

    /// Writes the run so far to `--record`'s file, and among the recent runs.
    pub fn keep_recording(&self, context: &mut Context) {
        if !self.is_trial {
            context.keep_run(&self.run, self.had_input.then_some(&self.id));
        }
    }

    pub fn draw(&self, canvas: &mut dyn Canvas, context: &Context) {
        let options = context.save.options();
        let mut bindings = self.bindings(options.rewind);
        if self.game().has_ended() {
            bindings.keep_only_commands();
        }
        let pace = format!("{}%", options.speed.0);
        let mut keys = bindings.key_line();
        if !options.speed.is_full() {
            keys.push((&pace, ""));
        }
        draw::scene(canvas, self.game(), &self.particles);
        draw::hud(canvas, self.game(), &keys);
    }
}
