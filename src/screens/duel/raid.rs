//! A raid on the screen: played by a person, or shown at a speed of the watcher's choice.

use crate::assets::sprite::Sprite;
use crate::draw::Part;
use crate::draw::colours::{self, ACCENT, BAD, TEXT};
use crate::draw::{self, Canvas, Line, Particles, Picture, Rect, TOP_ROW, minutes};
use crate::duel::{Duel, Leg, Move, Raid, Raider, Seat};
use crate::game::script::{Act, Cursor, Script};
use crate::screens::bindings::{Bindings, Command};
use crate::screens::clock::Clock;
use crate::screens::keyboard::Keyboard;
use crate::screens::rebinding::KeyChoices;
use crate::screens::watch::Timer;
use crate::screens::{Action, Button, Context, Mouse, UiEvent};
use crate::world::{Direction, Event, TILE, Task, Ticks};
use std::collections::VecDeque;
use std::time::Duration;

const SPEEDS: [u32; 4] = [1, 2, 4, 8];
/// Ticks in a frame while a raid is skipped, which still leaves the window alive.
const SKIPPING: u32 = 120;
const LINGER: Duration = Duration::from_millis(1200);
const SAVING_INTERVAL: Duration = Duration::from_secs(1);
const CONFIRMING_TIME: Duration = Duration::from_secs(3);
/// How dark it is to a watcher who may see the whole dungeon.
const VEIL: u8 = 110;

pub(super) enum Driver {
    Person(Keyboard),
    Computer(Box<Raider>),
    Recording(Script, Cursor),
}

impl Driver {
    pub fn person() -> Self {
        Self::Person(Keyboard::default())
    }

    pub fn computer(duel: &Duel, seat: Seat) -> Self {
        Self::Computer(Box::new(Raider::new(duel, seat)))
    }

    pub fn recording() -> Self {
        Self::Recording(Script::default(), Cursor::default())
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Control {
    Speed(u32),
    Skip,
    Retreat,
}

pub(super) struct RaidView {
    /// It has ended once there are more.
    reports_before: usize,
    driver: Driver,
    /// Whether the raider's own dungeon must be kept from whoever watches.
    is_home_secret: bool,
    speed: u32,
    is_skipping: bool,
    /// How long a second press of "retreat" would still count.
    confirming: Duration,
    /// Since it ended, or since its recording did.
    lingering: Option<Duration>,
    particles: Particles,
    clock: Clock,
    saving: Timer,
}

impl RaidView {
    pub fn new(driver: Driver, duel: &Duel, is_home_secret: bool) -> Self {
        Self {
            reports_before: duel.reports.len(),
            speed: if let Driver::Person(_) = driver { 1 } else { 2 },
            driver,
            is_home_secret,
            is_skipping: false,
            confirming: Duration::ZERO,
            lingering: None,
            particles: Particles::default(),
            clock: Clock::default(),
            saving: Timer::default(),
        }
    }

    pub fn has_ended(&self, duel: &Duel) -> bool {
        duel.reports.len() > self.reports_before
    }

    pub fn raid<'a>(&self, duel: &'a Duel) -> Option<&'a Raid> {
        if self.has_ended(duel) { duel.last_raid.as_ref() } else { duel.raid.as_ref() }
    }

    pub fn is_played(&self) -> bool {
        matches!(self.driver, Driver::Person(_))
    }

    pub fn is_over(&self) -> bool {
        self.lingering.is_some_and(|time| time >= LINGER || self.is_skipping)
    }

    pub fn let_go(&mut self) {
        if let Driver::Person(keyboard) = &mut self.driver {
            keyboard.release_all();
        }
    }

    fn buttons(&self) -> Vec<(Control, Rect)> {
        let at = |x, width| Rect::new(x, 1, width, TILE - 2);
        if self.is_played() {
            return vec![(Control::Retreat, at(590, 128))];
        }
        let speeds = (0..)
            .zip(SPEEDS)
            .map(|(place, speed)| (Control::Speed(speed), at(540 + 30 * place, 28)));
        speeds.chain([(Control::Skip, at(666, 52))]).collect()
    }

    pub fn handle(&mut self, event: UiEvent, duel: &mut Duel) -> Option<Action> {
        if self.has_ended(duel) {
            return None;
        }
        let game = &duel.raid.as_ref()?.game;
        let mut command = None;
        let clicked = match event {
            UiEvent::MouseDown(Mouse::Left, at) => {
                self.buttons().into_iter().find(|(_, area)| area.contains(at))
            }
            _ => None,
        };
        let control = match (&mut self.driver, event) {
            _ if clicked.is_some() => clicked.map(|(control, _)| control),
            (Driver::Person(keyboard), _) => {
                command = keyboard.handle(event, &bindings(game), game);
                (command == Some(Command::Retreat)).then_some(Control::Retreat)
            }
            (_, UiEvent::KeyDown(Button::Escape)) => return Some(Action::Pause),
            (_, UiEvent::KeyDown(Button::Enter)) => Some(Control::Skip),
            (_, UiEvent::KeyDown(button)) => button.direction().map(|way| match way {
                Direction::Left | Direction::Down => {
                    Control::Speed((self.speed / 2).max(SPEEDS[0]))
                }
                Direction::Right | Direction::Up => Control::Speed((self.speed * 2).min(SPEEDS[3])),
            }),
            _ => None,
        };
        match control {
            Some(Control::Speed(speed)) => self.speed = speed,
            Some(Control::Skip) => self.is_skipping = true,
            Some(Control::Retreat) if self.confirming.is_zero() => {
                self.confirming = CONFIRMING_TIME
            }
            Some(Control::Retreat) => _ = duel.make(&Move::Retreat),
            None => {}
        }
        (command == Some(Command::Menu)).then_some(Action::Pause)
    }

    /// Returns whether the match should be saved. That is at once when he is hurt, so that killing
    /// the program takes no hit back.
    pub fn update(
        &mut self,
        elapsed: Duration,
        duel: &mut Duel,
        mut recorded: Option<&mut VecDeque<Move>>,
        context: &mut Context,
    ) -> bool {
        self.confirming = self.confirming.saturating_sub(elapsed);
        if let Some(time) = &mut self.lingering {
            *time += elapsed;
            self.particles.grow_older();
            return false;
        }
        let pace = if self.is_played() {
            context.store.options().speed.fraction()
        } else {
            self.speed.into()
        };
        let ticks = if self.is_skipping { SKIPPING } else { self.clock.ticks_for(elapsed, pace) };
        let mut wants_saving = self.saving.is_due(elapsed, SAVING_INTERVAL);
        for _ in 0..ticks {
            if self.has_ended(duel) || self.tick(duel, recorded.as_deref_mut()).is_none() {
                self.lingering = Some(Duration::ZERO);
                return true;
            }
            let Some(world) = self.raid(duel).map(|raid| raid.game.world()) else { break };
            wants_saving |= self.has_ended(duel)
                || world.events.iter().any(|event| matches!(event, Event::Hurt(_)));
            self.particles.update(world);
            if !self.is_skipping {
                context.hear(&world.events);
            }
        }
        wants_saving
    }

    /// Nothing, if there is no more to play.
    fn tick(&mut self, duel: &mut Duel, recorded: Option<&mut VecDeque<Move>>) -> Option<()> {
        match &mut self.driver {
            Driver::Person(keyboard) => {
                let (pointing, input) = keyboard.take(&duel.raid.as_ref()?.game);
                if let Some(order) = pointing {
                    duel.act(Act::Order(&order)).ok()?;
                }
                duel.act(Act::Tick(input)).ok()
            }
            Driver::Computer(raider) => raider.step(duel).ok(),
            Driver::Recording(script, cursor) => {
                while let Some(act) = cursor.next(script) {
                    duel.act(act).ok()?;
                    if let Act::Tick(_) = act {
                        return Some(());
                    }
                }
                match recorded?.pop_front()? {
                    Move::Raid(next) => self.driver = Driver::Recording(next, Cursor::default()),
                    other => duel.make(&other).ok()?,
                }
                Some(())
            }
        }
    }

    pub fn draw(&self, canvas: &mut dyn Canvas, duel: &Duel, choices: &KeyChoices) {
        let Some(raid) = self.raid(duel) else { return };
        let game = &raid.game;
        let world = game.world();
        draw::world(canvas, world, game.tick(), &self.particles);
        draw::darkness::draw(canvas, world, if self.is_played() { u8::MAX } else { VEIL });
        if raid.leg() == Leg::Home && self.is_home_secret {
            draw::darkness::but_round_hero(canvas, world);
        }
        let keys = if self.is_played() {
            bindings(game).named_by(choices).key_line()
        } else {
            vec![("←→".into(), "speed"), ("Enter".into(), "skip"), ("Esc".into(), "menu")]
        };
        draw::goal::draw(canvas, game);
        draw::hud(canvas, game, &keys);
        draw::strips(canvas);
        let left = raid.time_left();
        let style = if left <= Ticks::seconds(20) { BAD } else { TEXT };
        let mut line = Line::at(canvas, TOP_ROW.at(8, 3));
        line.text(&format!("Raid: {}", duel.name_of(raid.seat)), ACCENT).gap();
        line.icon(Picture::of(Sprite::HourglassIcon)).text(&minutes(left), style).gap();
        line.icon(Picture::of(Sprite::Coin)).text(&format!("+{}", game.score()), TEXT).gap();
        line.icon(Picture::of(Sprite::AttackIcon))
            .text(&world.level.rules.attack.to_string(), TEXT)
            .gap();
        if let Some(guard) = world.guards().find(|guard| world.is_lit(guard.position)) {
            let health = (guard.health, world.level.full_health(guard.breed));
            line.text("Guardian ", TEXT).bar(90, health, colours::RED);
        }
        for (control, area) in self.buttons() {
            let (label, is_on) = match control {
                Control::Speed(speed) => (format!("{speed}x"), speed == self.speed),
                Control::Skip => ("Skip".into(), self.is_skipping),
                Control::Retreat if self.confirming.is_zero() => ("Retreat".into(), false),
                Control::Retreat => ("Really retreat?".into(), true),
            };
            canvas.describe(Part::Button { area, label: &label, is_on });
            draw::button(canvas, area, is_on, false);
            canvas.centred_text(&label, area.at(area.width / 2, 3), TEXT);
        }
        let words = if self.is_played() {
            aim_of(raid)
        } else {
            "Where a raider is hurt is where to build more.".into()
        };
        draw::foot_line(canvas, &words, TEXT);
    }
}

pub(super) fn bindings(game: &crate::Game) -> Bindings {
    Bindings::of(game.world(), &[Command::Retreat, Command::Menu])
}

/// What the raider must do next.
fn aim_of(raid: &Raid) -> String {
    let world = raid.game.world();
    let key =
        if world.level.tasks.iter().any(|&task| task == Task::FindDoorKey && !world.has_done(task))
        {
            "Find a key. "
        } else {
            ""
        };
    let aim = match (raid.leg(), world.guards().next()) {
        (Leg::Home, _) => "Back through the home dungeon, to the treasure!",
        (Leg::Away, None) => "The guardian is beaten: leave by its door.",
        (Leg::Away, Some(guard)) if world.can_hurt(guard) => {
            "Beat the guardian, to open the far door."
        }
        (Leg::Away, Some(_)) => "The guardian is too strong as yet. Gather gold, and then retreat.",
    };
    format!("{key}{aim}")
}
