//! Where the game stands in a window of any size.

use crate::draw::{Rect, SCREEN};

/// The largest square that fits, centred. `size` is in real pixels, whatever the desktop's scale.
pub(super) fn fit((width, height): (f32, f32)) -> Rect {
    let (width, height) = (width as i32, height as i32);
    let side = (width * SCREEN.height / SCREEN.width).min(height).max(1);
    Rect::new((width - side) / 2, (height - side) / 2, side, side)
}
