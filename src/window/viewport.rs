//! Where the game is drawn in a window of any size.

use crate::draw::{Rect, SCREEN};
use crate::world::Point;

/// Returns the largest centred square that fits. The size is in physical pixels.
pub(super) fn fit((width, height): (f32, f32)) -> Rect {
    let (width, height) = (width as i32, height as i32);
    let side = (width * SCREEN.height / SCREEN.width).min(height).max(1);
    Rect::new((width - side) / 2, (height - side) / 2, side, side)
}

/// Converts a position in the window to game pixels.
pub(super) fn to_game(view: Rect, x: f32, y: f32) -> Point {
    let scale = SCREEN.width as f32 / view.width as f32;
    let along = |place: f32, start: i32| ((place - start as f32) * scale).floor() as i32;
    Point::new(along(x, view.x), along(y, view.y))
}
