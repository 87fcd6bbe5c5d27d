//! Where the game stands in a window of any size.

use crate::draw::{Rect, SCREEN};
use crate::world::Point;

/// The largest square that fits, centred. `size` is in real pixels, whatever the desktop's scale.
pub(super) fn fit((width, height): (f32, f32)) -> Rect {
    let (width, height) = (width as i32, height as i32);
    let side = (width * SCREEN.height / SCREEN.width).min(height).max(1);
    Rect::new((width - side) / 2, (height - side) / 2, side, side)
}

/// A place in the window, in the game's own pixels.
pub(super) fn to_game(view: Rect, x: f32, y: f32) -> Point {
    let scale = SCREEN.width as f32 / view.width as f32;
    let along = |place: f32, start: i32| ((place - start as f32) * scale).floor() as i32;
    Point::new(along(x, view.x), along(y, view.y))
}
