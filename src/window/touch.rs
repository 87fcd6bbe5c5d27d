//! Turns touches into the keys and clicks that the screens know, and into moves of the camera.

use super::camera::{Camera, Pixels};
use super::viewport;
use crate::draw::{Canvas, Rect, SCREEN, colours};
use crate::ui::{Layout, Mouse, Steering, TouchMode, UiEvent, UiKey};
use crate::world::{Direction, Point};
use serde::Deserialize;

/// A finger that moves less than this counts as still. Like the next three constants it is in CSS
/// pixels, which are about the same size on every screen.
const DEAD_ZONE: f32 = 10.0;
/// A drag of this length scrolls a list by one notch of a mouse wheel.
const SCROLL_STEP: f32 = 24.0;
/// The size of a game pixel while the view follows the hero.
const PLAYING_SCALE: f32 = 1.0;
/// The size of a game pixel after "Zoom in". It makes a button 44 pixels high.
const POINTING_SCALE: f32 = 44.0 / 24.0;

/// A pinch zooms a map by one step each time that it grows by this factor.
const PINCH_STEP: f32 = 1.4;
/// A finger that holds the attack key begins a pinch if it moves this far.
const PINCH_START: f32 = 40.0;

const ATTACK: UiKey = UiKey::Character(' ');

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Phase {
    Down,
    Moved,
    Up,
    /// The browser has taken the touch for a gesture of its own.
    Cancelled,
}

#[derive(Clone, Copy, Debug, Deserialize)]
pub(super) struct Touch {
    pub finger: i64,
    pub phase: Phase,
    /// Measured from the top left corner of the canvas.
    pub at: Pixels,
    /// Whether it began on the steering pad, which is outside the canvas.
    pub is_on_pad: bool,
}

enum Role {
    /// It steers. The anchor follows the finger, so the player can turn without lifting it.
    Stick {
        anchor: Pixels,
        direction: Option<Direction>,
    },
    /// It holds the attack key while another finger steers.
    Attack {
        from: Pixels,
    },
    Pointer {
        from: Pixels,
        trail: Vec<Point>,
        has_moved: bool,
    },
    /// One of two fingers that move the camera. It does nothing else until it is lifted.
    Pinch,
}

struct Finger {
    id: i64,
    at: Pixels,
    is_on_pad: bool,
    role: Role,
}

#[derive(Default)]
pub(super) struct Fingers {
    pub window: Pixels,
    /// Physical pixels per CSS pixel.
    pub density: f32,
    down: Vec<Finger>,
    /// The name of the screen that the fingers are on.
    screen: String,
    mode: TouchMode,
    has_fit_map: bool,
    steering: Option<Steering>,
    /// Menus, play and building each have a camera, so that a menu does not move the map's view.
    cameras: [Camera; 3],
    /// The view follows the hero, except on an enlarged map. The player can swap that.
    is_zoom_swapped: bool,
    /// "Zoom in" shows the place of the latest tap.
    latest_tap: Option<Point>,
}

impl Fingers {
    fn camera_index(&self) -> usize {
        match self.mode {
            TouchMode::Browse => 0,
            TouchMode::Steer => 1,
            TouchMode::Aim | TouchMode::Draw => 2,
        }
    }

    fn camera(&mut self) -> &mut Camera {
        &mut self.cameras[self.camera_index()]
    }

    pub fn view(&self, window: Pixels) -> Rect {
        self.cameras[self.camera_index()].view(window)
    }

    pub fn is_zoomed(&self) -> bool {
        self.view(self.window) != viewport::fit(self.window)
    }

    /// Catches up with the screen that is showing. A finger that came down on another screen does
    /// nothing on this one, except that steering goes on from one level straight into the next.
    pub fn follow(&mut self, screen: String, layout: &Layout) -> Vec<UiEvent> {
        let mut events = Vec::new();
        if screen != self.screen {
            self.screen = screen;
            self.cameras[0] = Camera::default();
            for finger in std::mem::take(&mut self.down) {
                match finger.held_key() {
                    Some(_) if layout.steering.is_some() => self.down.push(finger),
                    key => events.extend(key.map(UiEvent::KeyUp)),
                }
            }
        }
        self.mode = layout.touch;
        self.has_fit_map = layout.has_fit_map;
        self.steering = layout.steering;
        if self.mode == TouchMode::Steer {
            let followed = self.steering.filter(|it| it.is_enlarged == self.is_zoom_swapped);
            let hero = followed.map(|it| it.hero);
            self.camera().scale = hero.map_or(0.0, |_| PLAYING_SCALE * self.density);
            self.camera().look_at(hero.unwrap_or_default());
        }
        events
    }

    /// Shows the whole picture again, and releases the keys that fingers are holding.
    pub fn reset(&mut self) -> Vec<UiEvent> {
        self.cameras = Default::default();
        self.follow(String::new(), &Layout::default())
    }

    pub fn toggle_zoom(&mut self) {
        if self.mode == TouchMode::Steer {
            self.is_zoom_swapped = !self.is_zoom_swapped;
        } else {
            let scale = if self.is_zoomed() { 0.0 } else { POINTING_SCALE * self.density };
            let place = self.latest_tap.unwrap_or(SCREEN.middle());
            self.camera().scale = scale;
            self.camera().look_at(place);
        }
    }

    pub fn handle(&mut self, touch: Touch) -> Vec<UiEvent> {
        let index = self.down.iter().position(|finger| finger.id == touch.finger);
        match (touch.phase, index) {
            (Phase::Down, None) if touch.is_on_pad && self.steering.is_none() => Vec::new(),
            (Phase::Down, None) => self.press(touch),
            (Phase::Moved, Some(index)) => self.slide(index, touch.at),
            (Phase::Up, Some(index)) => self.lift(index),
            (Phase::Cancelled, Some(index)) => {
                self.down.remove(index).held_key().map(UiEvent::KeyUp).into_iter().collect()
            }
            _ => Vec::new(),
        }
    }

    fn game_point(&self, (x, y): Pixels) -> Point {
        viewport::to_game(self.view(self.window), x, y)
    }

    fn press(&mut self, Touch { finger: id, at, is_on_pad, .. }: Touch) -> Vec<UiEvent> {
        let has_stick = self.down.iter().any(|finger| matches!(finger.role, Role::Stick { .. }));
        let mut pointers = self
            .down
            .iter_mut()
            .filter(|finger| matches!(finger.role, Role::Pointer { .. } | Role::Pinch));
        let (role, event) = if self.mode == TouchMode::Steer || is_on_pad {
            match has_stick {
                true => (Role::Attack { from: at }, Some(UiEvent::KeyDown(ATTACK))),
                false => (Role::Stick { anchor: at, direction: None }, None),
            }
        } else if let Some(first) = pointers.next() {
            first.role = Role::Pinch;
            (Role::Pinch, None)
        } else {
            let place = self.game_point(at);
            (
                Role::Pointer { from: at, trail: vec![place], has_moved: false },
                Some(UiEvent::PointerMoved(place)),
            )
        };
        self.down.push(Finger { id, at, is_on_pad, role });
        event.into_iter().collect()
    }

    fn slide(&mut self, index: usize, to: Pixels) -> Vec<UiEvent> {
        let window = self.window;
        let dead_zone = DEAD_ZONE * self.density;
        let place = self.game_point(to);
        let before = std::mem::replace(&mut self.down[index].at, to);
        match &mut self.down[index].role {
            Role::Stick { anchor, direction } => {
                if self.steering.is_some_and(|steering| steering.is_sideways) {
                    anchor.1 = to.1;
                }
                if distance(*anchor, to) < dead_zone {
                    return Vec::new();
                }
                let new_direction = direction_between(std::mem::replace(anchor, to), to);
                match direction.replace(new_direction) {
                    Some(old) if old == new_direction => Vec::new(),
                    Some(old) => vec![
                        UiEvent::KeyDown(UiKey::Arrow(new_direction)),
                        UiEvent::KeyUp(UiKey::Arrow(old)),
                    ],
                    None => vec![UiEvent::KeyDown(UiKey::Arrow(new_direction))],
                }
            }
            Role::Attack { from } => {
                let is_far = distance(*from, to) >= PINCH_START * self.density;
                let mut releases = Vec::new();
                if is_far && self.down.iter().all(|finger| !finger.is_on_pad) {
                    for finger in &mut self.down {
                        releases.extend(finger.held_key().map(UiEvent::KeyUp));
                        finger.role = Role::Pinch;
                    }
                }
                releases
            }
            Role::Pointer { from, trail, has_moved } => {
                *has_moved |= distance(*from, to) >= dead_zone;
                trail.push(place);
                match (self.mode, *has_moved) {
                    (TouchMode::Browse, true) => self.browse(before, to),
                    _ => vec![UiEvent::PointerMoved(place)],
                }
            }
            Role::Pinch => {
                let mut pinching =
                    self.down.iter().filter(|finger| matches!(finger.role, Role::Pinch));
                let other = pinching.find(|finger| finger.id != self.down[index].id);
                let other = other.map(|finger| finger.at);
                let span = |at| other.map_or(1.0, |other| distance(other, at).max(1.0));
                let middle = |at: Pixels| {
                    other.map_or(at, |other| ((at.0 + other.0) / 2.0, (at.1 + other.1) / 2.0))
                };
                let moves_map = self.has_fit_map && self.mode != TouchMode::Browse;
                if moves_map || self.mode == TouchMode::Steer {
                    let step_of = |at| span(at).log(PINCH_STEP).floor() as i32;
                    let mut events = wheel(step_of(to) - step_of(before));
                    let by = self.game_point(middle(to)) - self.game_point(middle(before));
                    events.push(UiEvent::Dragged(by));
                    return events;
                }
                self.camera().drag(window, middle(before), middle(to), span(to) / span(before));
                Vec::new()
            }
        }
    }

    /// Moves the view. If the view can go no further, it scrolls the list under the finger.
    fn browse(&mut self, from: Pixels, to: Pixels) -> Vec<UiEvent> {
        let window = self.window;
        let top = self.view(window).y;
        self.camera().drag(window, from, to, 1.0);
        let step_of = |y: f32| (y / (SCROLL_STEP * self.density)).floor() as i32;
        let steps = if self.view(window).y == top { step_of(to.1) - step_of(from.1) } else { 0 };
        wheel(steps)
    }

    fn lift(&mut self, index: usize) -> Vec<UiEvent> {
        let finger = self.down.remove(index);
        let end = self.game_point(finger.at);
        let stroke = match finger.role {
            Role::Stick { direction: None, .. } => {
                return vec![UiEvent::KeyDown(ATTACK), UiEvent::KeyUp(ATTACK)];
            }
            Role::Pointer { has_moved: true, .. } if self.mode == TouchMode::Browse => {
                return Vec::new();
            }
            Role::Pointer { has_moved: true, trail, .. } if self.mode == TouchMode::Draw => trail,
            Role::Pointer { .. } => vec![end],
            _ => return finger.held_key().map(UiEvent::KeyUp).into_iter().collect(),
        };
        self.latest_tap = Some(end);
        let mut events =
            vec![UiEvent::PointerMoved(stroke[0]), UiEvent::MouseDown(Mouse::Left, stroke[0])];
        events.extend(stroke[1..].iter().copied().map(UiEvent::PointerMoved));
        events.push(UiEvent::MouseUp(Mouse::Left, end));
        events
    }

    /// The place that a finger is aiming at and hiding, which the page shows in a lens.
    pub fn lens_place(&self) -> Option<Pixels> {
        let pointer = self.down.iter().find(|finger| matches!(finger.role, Role::Pointer { .. }));
        pointer.filter(|_| self.mode != TouchMode::Browse).map(|finger| finger.at)
    }

    /// Draws the stroke that lifting the finger would make.
    pub fn draw(&self, canvas: &mut dyn Canvas) {
        for finger in self.down.iter().filter(|_| self.mode == TouchMode::Draw) {
            if let Role::Pointer { trail, has_moved: true, .. } = &finger.role {
                for at in trail {
                    canvas.rectangle(Rect::new(at.x - 3, at.y - 3, 6, 6), colours::GOLD.faded(200));
                }
            }
        }
    }
}

impl Finger {
    fn held_key(&self) -> Option<UiKey> {
        match self.role {
            Role::Stick { direction, .. } => direction.map(UiKey::Arrow),
            Role::Attack { .. } => Some(ATTACK),
            Role::Pointer { .. } | Role::Pinch => None,
        }
    }
}

fn wheel(steps: i32) -> Vec<UiEvent> {
    let direction = if steps > 0 { Direction::Up } else { Direction::Down };
    vec![UiEvent::Wheel(direction); steps.unsigned_abs() as usize]
}

fn distance(from: Pixels, to: Pixels) -> f32 {
    (to.0 - from.0).hypot(to.1 - from.1)
}

fn direction_between(from: Pixels, to: Pixels) -> Direction {
    let point = |(x, y): Pixels| Point::new(x as i32, y as i32);
    point(from).direction_to(point(to))
}
