//! The game itself, with the player at the keys.

use super::clock::Clock;
use super::keyboard::Keyboard;
use super::watch::Watch;
use super::{Action, Button, Context, UiEvent};
use crate::draw::{self, Canvas, Particles};
use crate::game::Game;
use crate::input::{Input, Key};
use crate::pack::source::Source;
use crate::pack::{LoadError, Pack};
use crate::replay::Run;
use crate::save::{Change, LevelId, RunId};
use crate::world::Event;
use std::time::Duration;

const REWIND_KEY: Button = Button::Backspace;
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

    pub fn handle(&mut self, event: UiEvent) -> Option<Action> {
        match event {
            // On an end screen, Esc is a key like any other.
            UiEvent::KeyDown(Button::Escape) if !self.game().has_ended() => {
                return Some(Action::Pause);
            }
            UiEvent::FocusLost => return Some(Action::Pause),
            _ => self.keyboard.handle(event, self.run.game().world()),
        }
        None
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
        self.run.allow_rewinding(options.rewind);
        for _ in 0..self.clock.ticks_for(elapsed, options.speed.fraction()) {
            let input = self.keyboard.take(self.run.game().world());
            if options.rewind && self.keyboard.is_held(REWIND_KEY) {
                self.run.rewind(REWIND_SPEED);
                (self.particles, self.is_assisted) = (Particles::default(), true);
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
        let mut keys = draw::hero_keys(self.game().world());
        keys.extend(context.save.options().rewind.then_some(("Bksp", "back")));
        keys.push(("Esc", if self.is_trial { "editor" } else { "menu" }));
        let speed = context.save.options().speed;
        let pace = format!("{}%", speed.0);
        keys.extend((!speed.is_full()).then_some((&*pace, "")));
        keys.retain(|_| !self.game().has_ended());
        draw::scene(canvas, self.game(), &self.particles);
        draw::hud(canvas, self.game(), &keys);
    }
}
