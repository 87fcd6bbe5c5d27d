//! From the keyboard's and the mouse's buttons to the game's keys. All help for the player's
//! fingers is given here, before the `Input`, so the rules and the recordings know nothing of it.

use super::UiEvent;
use super::bindings::{Bindings, Command, Meaning, Press};
use crate::game::{Game, State};
use crate::world::input::{Controls, Input, Key, Keys};
use crate::world::siege::Order;
use crate::world::{Direction, Event, Point, Power, Ticks};
use std::mem;

/// On an end screen, a direction counts as "any key" only after so long with no steering.
const STEERING_REST: Ticks = Ticks::seconds(1);

/// A direction that was pressed between two tiles, where he cannot turn.
#[derive(Clone, Copy)]
struct Turn {
    key: Key,
    /// How he was moving then. Once that changes, the turn has been taken or overruled.
    facing: Direction,
    is_dashing: bool,
}

#[derive(Clone, Copy)]
enum Stroke {
    Down(Press, Meaning),
    Up(Press),
}

#[derive(Default)]
pub(crate) struct Keyboard {
    held: Vec<(Press, Meaning)>,
    controls: Controls,
    /// What came after a tap of a direction that has not had its tick yet, and would hide it.
    postponed: Vec<Stroke>,
    /// Whether a key of the game has gone down since the last tick, and the last direction that has.
    has_new_key: bool,
    new_direction: Option<Key>,
    turn: Option<Turn>,
    /// Runs while the player still counts as steering.
    steering: Ticks,
    pointer: Point,
    /// Whether a mouse button has gone down since the last tick.
    has_clicked: bool,
}

impl Keyboard {
    /// Returns the screen's command, if the event is the press of one.
    pub fn handle(&mut self, event: UiEvent, bindings: &Bindings, game: &Game) -> Option<Command> {
        if event.repeating_key().is_some_and(|button| button.direction().is_some()) {
            let is_steering = self.steering.is_running() || matches!(event, UiEvent::KeyRepeat(_));
            self.steering = STEERING_REST;
            if is_steering && game.has_ended() {
                return None;
            }
        }
        match event {
            UiEvent::KeyDown(button) => return self.press(Press::Button(button), bindings),
            // A direction held through a pause, whose press went to the menu.
            UiEvent::KeyRepeat(button) if button.direction().is_some() => {
                let press = Press::Button(button);
                if self.held.iter().all(|&(held, _)| held != press) {
                    return self.press(press, bindings);
                }
            }
            UiEvent::KeyUp(button) => self.take_in(Stroke::Up(Press::Button(button))),
            UiEvent::PointerMoved(at) => self.pointer = at,
            UiEvent::MouseDown(button, at) => {
                self.pointer = at;
                return self.press(Press::Mouse(button), bindings);
            }
            UiEvent::MouseUp(button, _) => self.take_in(Stroke::Up(Press::Mouse(button))),
            _ => {}
        }
        None
    }

    fn press(&mut self, press: Press, bindings: &Bindings) -> Option<Command> {
        let meaning = bindings.meaning_of(press)?;
        self.take_in(Stroke::Down(press, meaning));
        match meaning {
            Meaning::Game(_) => None,
            Meaning::Screen(command) => Some(command),
        }
    }

    fn take_in(&mut self, stroke: Stroke) {
        let is_direction =
            matches!(stroke, Stroke::Down(_, Meaning::Game(key)) if key.direction().is_some());
        let hides_a_tap = is_direction && self.controls.tapped().directions().next().is_some();
        if hides_a_tap || !self.postponed.is_empty() {
            self.postponed.push(stroke);
        } else {
            self.apply(stroke);
        }
    }

    fn apply(&mut self, stroke: Stroke) {
        match stroke {
            Stroke::Down(press, meaning) => {
                self.held.push((press, meaning));
                let Meaning::Game(key) = meaning else { return };
                self.controls.press(key);
                self.has_clicked |= matches!(press, Press::Mouse(_));
                self.has_new_key = true;
                if key.direction().is_some() {
                    self.new_direction = Some(key);
                }
            }
            Stroke::Up(released) => {
                let before = self.held.clone();
                self.held.retain(|&(press, _)| press != released);
                // Two buttons can mean one key, which is down until both are up.
                for (_, meaning) in before {
                    if let (Meaning::Game(key), false) = (meaning, self.is_given(meaning)) {
                        self.controls.release(key);
                    }
                }
            }
        }
    }

    fn is_given(&self, meaning: Meaning) -> bool {
        self.held.iter().any(|&(_, held)| held == meaning)
    }

    pub fn holds(&self, command: Command) -> bool {
        self.is_given(Meaning::Screen(command))
    }

    pub fn has_new_key(&self) -> bool {
        self.has_new_key
    }

    /// Whether ticks may stop without a key or a timer being held up.
    pub fn is_idle(&self) -> bool {
        self.controls.is_idle() && !self.steering.is_running()
    }

    pub fn tap(&mut self, key: Key) {
        self.controls.press(key);
        self.controls.release(key);
    }

    pub fn release_all(&mut self) {
        self.held.clear();
        self.postponed.clear();
        self.controls.hold(Keys::NONE);
        self.forget_turn();
    }

    pub fn forget_turn(&mut self) {
        self.turn = None;
    }

    /// The input for the game's next tick, and where to put the pointer before it.
    pub fn take(&mut self, game: &Game) -> (Option<Order>, Input) {
        self.keep_turn(game);
        let mut input = self.controls.take();
        self.has_new_key = false;
        if input.held.directions().next().is_some() {
            self.steering = STEERING_REST;
        } else if game.state() != State::Dying {
            self.steering.count_down();
        }
        // The game hears of the pointer only when it matters, which keeps recordings short.
        let is_mouse_down = self.held.iter().any(|(press, _)| matches!(press, Press::Mouse(_)));
        let mut order = None;
        if (mem::take(&mut self.has_clicked) || is_mouse_down) && !game.has_ended() {
            input.held = input.held.with(Key::AtPointer);
            let wizard = &game.world().wizard;
            let matters = wizard.mana_wait <= Ticks(4)
                || input.held.contains(Key::Dash)
                || input.held.contains(Key::Frost);
            order = (matters && wizard.pointer != Some(self.pointer))
                .then(|| Order::point_at(self.pointer));
        }
        for stroke in mem::take(&mut self.postponed) {
            self.apply(stroke);
        }
        (order, input)
    }

    /// Remembers the newest direction pressed between tiles, and taps it again on the next tile.
    fn keep_turn(&mut self, game: &Game) {
        let world = game.world();
        let facing = world.wizard.facing;
        let is_dashing = world.wizard.is_dashing();
        let is_on_a_tile = world.wizard.position.whole_cell().is_some();
        let is_walking = game.state() == State::Playing && world.can(Power::Walk);
        if let Some(key) = self.new_direction.take() {
            self.turn = Some(Turn { key, facing, is_dashing });
        } else if let Some(turn) = self.turn {
            let is_stale = turn.facing != facing || turn.is_dashing != is_dashing;
            if is_stale || !is_walking || world.events.contains(&Event::LevelBegan) {
                self.turn = None;
            } else if is_on_a_tile && !self.is_given(Meaning::Game(turn.key)) {
                self.tap(turn.key);
            }
        }
        // A dash goes over tiles without stopping, so there the turn is offered on each.
        if is_on_a_tile && !is_dashing {
            self.turn = None;
        }
    }
}
