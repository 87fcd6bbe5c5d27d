//! Zooming and scrolling a map. Play, replays and the editor each have a `MapCamera`, which turns
//! the player's choices into a `MapView`.

use crate::draw::{FIELD, MAP, MapView, Rect};
use crate::ui::{Binding, Device, UiEvent, UiKey};
use crate::world::{Direction, Point, Power, Size, TILE, World};
use std::time::Duration;

/// The second key of each is on the number pad.
pub(crate) const ZOOM_IN: Binding =
    Binding { action: "zoom in", keys: &[UiKey::Character('='), UiKey::Other(0xffab)] };
pub(crate) const ZOOM_OUT: Binding =
    Binding { action: "zoom out", keys: &[UiKey::Character('-'), UiKey::Other(0xffad)] };

/// The sizes of a tile that zooming goes through. The larger ones keep a sprite's pixels even.
const TILE_SIZES: [i32; 9] = [7, 10, 15, 20, 40, 60, 80, 120, 200];
/// A pointer scrolls the map after resting this near an edge for this long. Without the delay, the
/// map would move whenever the pointer crossed an edge on its way to a button.
const EDGE: i32 = 16;
const EDGE_DELAY: Duration = Duration::from_millis(200);
/// In screen pixels a second.
const SCROLL_SPEED: i32 = 720;
/// `reveal` keeps a place this far from the edges.
const MARGIN: i32 = 120;

/// A map as a camera needs to know it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Subject {
    /// The part of the map to show, in map pixels.
    bounds: Rect,
    /// The part of the screen that it may fill.
    room: Rect,
    /// The place to keep in the middle, until the player scrolls away.
    focus: Point,
    can_scroll: bool,
    fills_room: bool,
}

impl Subject {
    pub fn whole_map(size: Size) -> Self {
        let bounds = Rect::new(0, 0, size.pixels().x, size.pixels().y);
        let room = if size.has_border { MAP } else { FIELD };
        Self { bounds, room, focus: bounds.middle(), can_scroll: true, fills_room: false }
    }

    /// The view follows the hero. In a siege, or with no hero, the player can scroll it.
    pub fn of(world: &World) -> Self {
        let [first, last] = world.level.corners.map(|cell| cell.position());
        let bounds = Rect::new(first.x, first.y, last.x - first.x + TILE, last.y - first.y + TILE);
        let has_hero = world.can(Power::Walk) || world.can(Power::Steer);
        Self {
            bounds,
            focus: if has_hero { world.wizard.position.middle() } else { bounds.middle() },
            can_scroll: world.siege.is_some() || !has_hero,
            fills_room: world.level.rules.fills_window,
            ..Self::whole_map(world.tiles.size())
        }
    }

    /// Returns the tile sizes that suit this map, smallest first, and the index of the usual one.
    fn tile_sizes(self) -> (Vec<i32>, i32) {
        let Self { bounds, room, .. } = self;
        let fitting = (room.width * TILE / bounds.width).min(room.height * TILE / bounds.height);
        let usual = if self.fills_room { fitting } else { fitting / TILE * TILE }.max(TILE);
        let mut sizes = Vec::new();
        for size in fitting.min(TILE)..=usual.max(TILE_SIZES[TILE_SIZES.len() - 1]) {
            if sizes.is_empty() || size == usual || TILE_SIZES.contains(&size) {
                sizes.push(size);
            }
        }
        let index = sizes.partition_point(|&size| size < usual);
        (sizes, index as i32)
    }
}

#[derive(Default)]
pub(crate) struct MapCamera {
    /// How many steps the player has zoomed in from the map's usual size.
    zoom: i32,
    /// The map position that the player has scrolled to the middle of the screen.
    middle: Option<Point>,
    /// The mouse's position on the screen. It is `None` once a key has been pressed.
    pub pointer: Option<Point>,
    time_at_edge: Duration,
}

impl MapCamera {
    /// A map that fits is centred. Any other never scrolls past its edges.
    pub fn view(&self, subject: Subject) -> MapView {
        let Subject { bounds, room, .. } = subject;
        let (sizes, usual) = subject.tile_sizes();
        let tile_size = sizes[(usual + self.zoom).clamp(0, sizes.len() as i32 - 1) as usize];
        let view = MapView { tile_size, origin: Point::default(), bounds };
        let middle = self.middle.filter(|_| subject.can_scroll).unwrap_or(subject.focus);
        let origin = |start: i32, length: i32, middle: i32, room_start: i32, room_length: i32| {
            let offset = match room_length - view.scaled(length) {
                spare @ 0.. => spare / 2,
                overflow => (room_length / 2 - view.scaled(middle - start)).clamp(overflow, 0),
            };
            room_start + offset - view.scaled(start)
        };
        let x = origin(bounds.x, bounds.width, middle.x, room.x, room.width);
        let y = origin(bounds.y, bounds.height, middle.y, room.y, room.height);
        MapView { origin: Point::new(x, y), ..view }
    }

    /// Follows the pointer, and handles the wheel and a pinch. Returns whether it used the event.
    pub fn handle(&mut self, event: UiEvent, subject: Subject, device: &Device) -> bool {
        match event {
            UiEvent::Wheel(direction) => {
                self.zoom_by(if direction == Direction::Up { 1 } else { -1 }, subject)
            }
            UiEvent::Dragged(by) => self.scroll_by(Point::default() - by, subject),
            UiEvent::PointerMoved(at) if !device.is_touch => self.pointer = Some(at),
            UiEvent::KeyDown(_) | UiEvent::FocusLost => self.pointer = None,
            _ => {}
        }
        matches!(event, UiEvent::Wheel(_) | UiEvent::Dragged(_))
    }

    /// Like `handle`, and it also handles the two keys for zooming.
    pub fn handle_with_keys(&mut self, event: UiEvent, subject: Subject, device: &Device) -> bool {
        let steps = match event.repeating_key() {
            Some(key) if ZOOM_IN.keys.contains(&key) => 1,
            Some(key) if ZOOM_OUT.keys.contains(&key) => -1,
            _ => return self.handle(event, subject, device),
        };
        self.zoom_by(steps, subject);
        true
    }

    /// On a map that the player scrolls, the place under the pointer stays there.
    pub fn zoom_by(&mut self, steps: i32, subject: Subject) {
        let before = self.view(subject);
        let (sizes, usual) = subject.tile_sizes();
        let allowed = |zoom: i32| zoom.clamp(-usual, sizes.len() as i32 - 1 - usual);
        self.zoom = allowed(allowed(self.zoom) + steps);
        if let Some(pointer) = self.pointer.filter(|&at| MAP.contains(at)) {
            let moved_to = self.view(subject).to_screen(before.to_map(pointer));
            self.scroll_by(moved_to - pointer, subject);
        }
    }

    /// `by` is in screen pixels.
    fn scroll_by(&mut self, by: Point, subject: Subject) {
        if by != Point::default() && subject.can_scroll {
            self.middle = Some(self.view(subject).to_map(subject.room.middle() + by));
        }
    }

    /// Scrolls just far enough to bring this map position well into view.
    pub fn reveal(&mut self, place: Point, subject: Subject) {
        let at = self.view(subject).to_screen(place);
        self.scroll_by(at - subject.room.grown(-MARGIN).nearest_to(at), subject);
    }

    /// Goes back to following the hero, as at the start of a level.
    pub fn recentre(&mut self) {
        self.middle = None;
    }

    /// Returns which way the pointer is scrolling the map, if there is more to see there.
    pub fn edge_direction(&self, subject: Subject) -> Option<Point> {
        let at = self.pointer.filter(|&at| subject.can_scroll && FIELD.contains(at))?;
        let beyond = at - FIELD.grown(-EDGE).nearest_to(at);
        let direction = Point::new(beyond.x.signum(), beyond.y.signum());
        let mut scrolled = Self { ..*self };
        scrolled.scroll_by(Point::new(direction.x * TILE, direction.y * TILE), subject);
        (scrolled.view(subject) != self.view(subject)).then_some(direction)
    }

    pub fn on_frame(&mut self, elapsed: Duration, subject: Subject) {
        let Some(direction) = self.edge_direction(subject) else {
            self.time_at_edge = Duration::ZERO;
            return;
        };
        if self.time_at_edge >= EDGE_DELAY {
            let pixels = elapsed.as_millis().min(50) as i32 * SCROLL_SPEED / 1000;
            self.scroll_by(Point::new(direction.x * pixels, direction.y * pixels), subject);
        }
        self.time_at_edge += elapsed.min(EDGE_DELAY / 4);
    }
}
