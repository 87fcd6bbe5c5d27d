//! From fingers to the keys and clicks that the screens know, and to the camera.

use super::camera::{Camera, Pixels};
use super::viewport;
use crate::draw::{Canvas, Rect, SCREEN, colours};
use crate::screens::handling::{Grip, Handling};
use crate::screens::{Button, Mouse, UiEvent};
use crate::world::{Direction, Point, TILE};
use serde::Deserialize;

/// These are in the browser's pixels, which are about one size on every screen. A finger that moves
/// less than the first has not moved.
const DEAD_ZONE: f32 = TILE as f32 / 2.0;
const SCROLL_STEP: f32 = 24.0;
/// To one of the game's pixels: a tile of 20 in play, and elsewhere a button of 44.
const PLAYING_SCALE: f32 = 1.0;
const POINTING_SCALE: f32 = 44.0 / 24.0;

const ATTACK: Button = Button::Character(' ');

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Phase {
    Down,
    Moved,
    Up,
    /// The browser has taken it.
    Lost,
}

#[derive(Clone, Copy, Debug, Deserialize)]
pub(super) struct Touch {
    pub finger: i64,
    pub phase: Phase,
    /// From the picture's corner.
    pub at: Pixels,
    /// The pad beside the picture steers on any screen that has a hero.
    pub is_on_pad: bool,
}

enum Role {
    /// The anchor trails the finger, so a turn needs no lifting.
    Stick {
        anchor: Pixels,
        way: Option<Direction>,
    },
    Trigger,
    Pointer {
        from: Pixels,
        trail: Vec<Point>,
        has_moved: bool,
    },
    /// One of two that move the camera. It does nothing else until it is lifted.
    Pinch,
}

struct Finger {
    id: i64,
    at: Pixels,
    role: Role,
}

pub(super) struct Fingers {
    pub window: Pixels,
    /// Real pixels to one of the browser's.
    pub density: f32,
    down: Vec<Finger>,
    grip: Grip,
    hero: Option<Point>,
    /// One for each `Grip`, so that a menu over the map does not lose the place.
    cameras: [Camera; 4],
    follows_hero: bool,
    /// Where the last click was, which is what zooming in shows.
    interest: Point,
}

impl Fingers {
    pub fn new() -> Self {
        Self {
            window: (SCREEN.width as f32, SCREEN.height as f32),
            density: 1.0,
            down: Vec::new(),
            grip: Grip::Browse,
            hero: None,
            cameras: Default::default(),
            follows_hero: true,
            interest: SCREEN.middle(),
        }
    }

    fn camera(&mut self) -> &mut Camera {
        &mut self.cameras[self.grip as usize]
    }

    pub fn view(&self, window: Pixels) -> Rect {
        self.cameras[self.grip as usize].view(window)
    }

    pub fn is_zoomed(&self) -> bool {
        self.cameras[self.grip as usize].is_zoomed(self.window)
    }

    /// Call it each frame. A finger that came down on another screen does nothing on this one.
    pub fn follow(&mut self, handling: &Handling) -> Vec<UiEvent> {
        let mut events = Vec::new();
        if handling.grip != self.grip {
            for finger in std::mem::take(&mut self.down) {
                events.extend(finger.held_key().map(UiEvent::KeyUp));
            }
        }
        self.grip = handling.grip;
        self.hero = handling.hero;
        if self.grip == Grip::Steer {
            let followed = self.hero.filter(|_| self.follows_hero);
            self.camera().scale = followed.map_or(0.0, |_| PLAYING_SCALE * self.density);
            self.camera().look_at(followed.unwrap_or_default());
        }
        events
    }

    pub fn switch_zoom(&mut self) {
        if self.grip == Grip::Steer {
            self.follows_hero = !self.follows_hero;
        } else {
            let scale = if self.is_zoomed() { 0.0 } else { POINTING_SCALE * self.density };
            let interest = self.interest;
            self.camera().scale = scale;
            self.camera().look_at(interest);
        }
    }

    pub fn take(&mut self, touch: Touch) -> Vec<UiEvent> {
        let index = self.down.iter().position(|finger| finger.id == touch.finger);
        match (touch.phase, index) {
            (Phase::Down, None) => self.press(touch),
            (Phase::Moved, Some(index)) => self.slide(index, touch.at),
            (Phase::Up, Some(index)) => self.lift(index),
            (Phase::Lost, Some(index)) => {
                self.down.remove(index).held_key().map(UiEvent::KeyUp).into_iter().collect()
            }
            _ => Vec::new(),
        }
    }

    fn place(&self, (x, y): Pixels) -> Point {
        viewport::to_game(self.view(self.window), x, y)
    }

    fn press(&mut self, Touch { finger: id, at, is_on_pad, .. }: Touch) -> Vec<UiEvent> {
        let has_stick = self.down.iter().any(|finger| matches!(finger.role, Role::Stick { .. }));
        let mut pointers = self
            .down
            .iter_mut()
            .filter(|finger| matches!(finger.role, Role::Pointer { .. } | Role::Pinch));
        let (role, event) = if self.grip == Grip::Steer || is_on_pad {
            match has_stick {
                true => (Role::Trigger, Some(UiEvent::KeyDown(ATTACK))),
                false => (Role::Stick { anchor: at, way: None }, None),
            }
        } else if let Some(first) = pointers.next() {
            first.role = Role::Pinch;
            (Role::Pinch, None)
        } else {
            let place = self.place(at);
            (
                Role::Pointer { from: at, trail: vec![place], has_moved: false },
                Some(UiEvent::PointerMoved(place)),
            )
        };
        self.down.push(Finger { id, at, role });
        event.into_iter().collect()
    }

    fn slide(&mut self, index: usize, to: Pixels) -> Vec<UiEvent> {
        let window = self.window;
        let dead_zone = DEAD_ZONE * self.density;
        let place = self.place(to);
        let before = std::mem::replace(&mut self.down[index].at, to);
        match &mut self.down[index].role {
            Role::Stick { anchor, way } if distance(*anchor, to) >= dead_zone => {
                let new_way = way_between(std::mem::replace(anchor, to), to);
                match way.replace(new_way) {
                    Some(old) if old == new_way => Vec::new(),
                    Some(old) => vec![
                        UiEvent::KeyDown(Button::Arrow(new_way)),
                        UiEvent::KeyUp(Button::Arrow(old)),
                    ],
                    None => vec![UiEvent::KeyDown(Button::Arrow(new_way))],
                }
            }
            Role::Stick { .. } | Role::Trigger => Vec::new(),
            Role::Pointer { from, trail, has_moved } => {
                *has_moved |= distance(*from, to) >= dead_zone;
                trail.push(place);
                match (self.grip, *has_moved) {
                    (Grip::Browse, true) => self.browse(before, to),
                    _ => vec![UiEvent::PointerMoved(place)],
                }
            }
            Role::Pinch => {
                let mut pinching =
                    self.down.iter().filter(|finger| matches!(finger.role, Role::Pinch));
                let other = pinching.find(|finger| finger.id != self.down[index].id);
                let other = other.map(|finger| finger.at);
                let growth = other.map_or(1.0, |other| {
                    distance(other, to).max(1.0) / distance(other, before).max(1.0)
                });
                let middle = |at: Pixels| {
                    other.map_or(at, |other| ((at.0 + other.0) / 2.0, (at.1 + other.1) / 2.0))
                };
                self.camera().drag(window, middle(before), middle(to), growth);
                Vec::new()
            }
        }
    }

    /// It moves the view, or scrolls what is under the finger where the view can go no further.
    fn browse(&mut self, from: Pixels, to: Pixels) -> Vec<UiEvent> {
        let window = self.window;
        let top = self.view(window).y;
        self.camera().drag(window, from, to, 1.0);
        let step_of = |y: f32| (y / (SCROLL_STEP * self.density)).floor() as i32;
        let steps = if self.view(window).y == top { step_of(to.1) - step_of(from.1) } else { 0 };
        let way = if steps > 0 { Direction::Up } else { Direction::Down };
        vec![UiEvent::Wheel(way); steps.unsigned_abs() as usize]
    }

    fn lift(&mut self, index: usize) -> Vec<UiEvent> {
        let finger = self.down.remove(index);
        let end = self.place(finger.at);
        let stroke = match finger.role {
            Role::Stick { way: None, .. } => {
                return vec![UiEvent::KeyDown(ATTACK), UiEvent::KeyUp(ATTACK)];
            }
            Role::Pointer { has_moved: true, .. } if self.grip == Grip::Browse => {
                return Vec::new();
            }
            Role::Pointer { has_moved: true, trail, .. } if self.grip == Grip::Draw => trail,
            Role::Pointer { .. } => vec![end],
            _ => return finger.held_key().map(UiEvent::KeyUp).into_iter().collect(),
        };
        self.interest = end;
        let mut events =
            vec![UiEvent::PointerMoved(stroke[0]), UiEvent::MouseDown(Mouse::Left, stroke[0])];
        events.extend(stroke[1..].iter().copied().map(UiEvent::PointerMoved));
        events.push(UiEvent::MouseUp(Mouse::Left, end));
        events
    }

    /// Where a finger hides what it is pointing at.
    pub fn hidden_place(&self) -> Option<Pixels> {
        let pointer = self.down.iter().find(|finger| matches!(finger.role, Role::Pointer { .. }));
        pointer.filter(|_| self.grip != Grip::Browse).map(|finger| finger.at)
    }

    /// The stroke that lifting the finger would make.
    pub fn draw(&self, canvas: &mut dyn Canvas) {
        for finger in self.down.iter().filter(|_| self.grip == Grip::Draw) {
            if let Role::Pointer { trail, has_moved: true, .. } = &finger.role {
                for at in trail {
                    canvas.rectangle(Rect::new(at.x - 3, at.y - 3, 6, 6), colours::GOLD.faded(200));
                }
            }
        }
    }
}

impl Finger {
    fn held_key(&self) -> Option<Button> {
        match self.role {
            Role::Stick { way, .. } => way.map(Button::Arrow),
            Role::Trigger => Some(ATTACK),
            Role::Pointer { .. } | Role::Pinch => None,
        }
    }
}

fn distance(from: Pixels, to: Pixels) -> f32 {
    (to.0 - from.0).hypot(to.1 - from.1)
}

fn way_between(from: Pixels, to: Pixels) -> Direction {
    let point = |(x, y): Pixels| Point::new(x as i32, y as i32);
    point(from).way_to(point(to))
}
