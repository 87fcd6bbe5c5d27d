//! Turns keys and mouse buttons into one `Input` for each tick. All help for the player's fingers is
//! given here, so the rules and the recordings know nothing about it.

use super::hero_keys::{self, Press};
use super::steps::{Step, Steps};
use crate::draw::MapView;
use crate::game::{Game, State};
use crate::ui::{UiEvent, UiKey};
use crate::world::input::{Controls, Input, Key, Keys};
use crate::world::siege::Order;
use crate::world::{Direction, Event, Point, Power, Ticks};
use std::mem;

/// On an end screen, a direction counts as "any key" only after this long with no steering.
const STEERING_REST: Ticks = Ticks::seconds(1);

/// A direction that was pressed between two tiles, where the hero cannot turn.
#[derive(Clone, Copy)]
struct Turn {
    key: Key,
    /// How the hero was moving then. Once that changes, the turn has been taken or overruled.
    facing: Direction,
    is_dashing: bool,
}

#[derive(Clone, Copy)]
enum KeyChange {
    Down(Press, Key),
    Up(Press),
}

#[derive(Default)]
pub(crate) struct Keyboard {
    held: Vec<(Press, Key)>,
    controls: Controls,
    /// Changes that wait for the next tick, because they would hide a tap that has not had its tick.
    postponed: Vec<KeyChange>,
    /// Whether a game key has gone down since the last tick.
    has_new_key: bool,
    /// The latest direction that has gone down since the last tick.
    new_direction: Option<Key>,
    turn: Option<Turn>,
    /// On a level with undo, the direction keys go here and not to `controls`.
    steps: Steps,
    /// This timer runs while the player still counts as steering.
    steering: Ticks,
    /// The pointer is on the screen, and the view says what it points at.
    pointer: Point,
    pub view: MapView,
    /// Whether a mouse button has gone down since the last tick.
    has_clicked: bool,
}

impl Keyboard {
    pub fn handle(&mut self, event: UiEvent, game: &Game) {
        if event.repeating_key().is_some_and(|key| key.direction().is_some()) {
            let is_steering = self.steering.is_running() || matches!(event, UiEvent::KeyRepeat(_));
            self.steering = STEERING_REST;
            if is_steering && game.has_ended() {
                return;
            }
        }
        if self.handle_as_step(event, game) {
            return;
        }
        match event {
            UiEvent::KeyDown(key) => self.press(Press::Key(key), game),
            // This direction was held through a pause, so its first press went to the menu.
            UiEvent::KeyRepeat(key) if key.direction().is_some() && !self.is_down(key) => {
                self.press(Press::Key(key), game);
            }
            UiEvent::KeyUp(key) => self.apply_or_postpone(KeyChange::Up(Press::Key(key))),
            UiEvent::PointerMoved(at) => self.pointer = at,
            UiEvent::MouseDown(button, at) => {
                self.pointer = at;
                self.press(Press::Mouse(button), game);
            }
            UiEvent::MouseUp(button, _) => {
                self.apply_or_postpone(KeyChange::Up(Press::Mouse(button)))
            }
            _ => {}
        }
    }

    /// Returns whether the event needs nothing more.
    fn handle_as_step(&mut self, event: UiEvent, game: &Game) -> bool {
        if let UiEvent::KeyUp(key) = event {
            self.steps.release(key);
        }
        let takes_steps = game.world().level.allows_undo() && !game.has_ended();
        let Some(key) = event.repeating_key().filter(|_| takes_steps) else { return false };
        let step = match hero_keys::game_key(Press::Key(key), game.world()) {
            _ if hero_keys::UNDO.keys.contains(&key) => Step::Undo,
            Some(key) if key.direction().is_some() => Step::Walk(key),
            _ => return false,
        };
        if event == UiEvent::KeyDown(key) {
            self.steps.press(key, step);
        }
        true
    }

    /// Call this before `take`. It taps the direction of a step that is due, and returns whether
    /// an undo is due instead.
    pub fn take_step(&mut self, game: &Game) -> bool {
        let can_walk = game.state() == State::Playing && game.world().can_hero_begin_step();
        let step = self.steps.take(can_walk);
        if let Some(Step::Walk(key)) = step {
            self.tap(key);
        }
        step == Some(Step::Undo)
    }

    /// Drops the steps that are waiting, and stops a held key from repeating.
    pub fn forget_steps(&mut self) {
        self.steps = Steps::default();
    }

    fn press(&mut self, press: Press, game: &Game) {
        if let Some(key) = hero_keys::game_key(press, game.world()) {
            self.apply_or_postpone(KeyChange::Down(press, key));
        }
    }

    fn apply_or_postpone(&mut self, change: KeyChange) {
        let is_direction = matches!(change, KeyChange::Down(_, key) if key.direction().is_some());
        let hides_a_tap = is_direction && self.controls.tapped().directions().next().is_some();
        if hides_a_tap || !self.postponed.is_empty() {
            self.postponed.push(change);
        } else {
            self.apply(change);
        }
    }

    fn apply(&mut self, change: KeyChange) {
        match change {
            KeyChange::Down(press, key) => {
                self.held.push((press, key));
                self.controls.press(key);
                self.has_clicked |= matches!(press, Press::Mouse(_));
                self.has_new_key = true;
                if key.direction().is_some() {
                    self.new_direction = Some(key);
                }
            }
            KeyChange::Up(released) => {
                let before = self.held.clone();
                self.held.retain(|&(press, _)| press != released);
                // Two real keys can give one game key, which is down until both are up.
                for (_, key) in before {
                    if !self.is_held(key) {
                        self.controls.release(key);
                    }
                }
            }
        }
    }

    fn is_down(&self, key: UiKey) -> bool {
        self.held.iter().any(|&(press, _)| press == Press::Key(key))
    }

    fn is_held(&self, key: Key) -> bool {
        self.held.iter().any(|&(_, held)| held == key)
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
        self.forget_steps();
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
        // The game is told about the pointer only when it matters, which keeps recordings short.
        let is_mouse_down = self.held.iter().any(|(press, _)| matches!(press, Press::Mouse(_)));
        let mut order = None;
        if (mem::take(&mut self.has_clicked) || is_mouse_down) && !game.has_ended() {
            input.held = input.held.with(Key::AtPointer);
            let wizard = &game.world().wizard;
            let mut others = game.world().cooldowns().filter(|it| it.key != Key::Fire);
            let matters =
                wizard.attack_timer <= Ticks(4) || others.any(|it| input.held.contains(it.key));
            let pointer = self.view.to_map(self.pointer);
            order = (matters && wizard.pointer != Some(pointer)).then(|| Order::point_at(pointer));
        }
        for change in mem::take(&mut self.postponed) {
            self.apply(change);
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
            } else if is_on_a_tile && !self.is_held(turn.key) {
                self.tap(turn.key);
            }
        }
        // A dash goes over tiles without stopping, so there the turn is offered on each.
        if is_on_a_tile && !is_dashing {
            self.turn = None;
        }
    }
}
