//! Zoom: which part of the game a small screen shows.

use super::viewport;
use crate::draw::{Rect, SCREEN};
use crate::world::Point;

/// The largest zoomed size, in physical pixels. Every graphics card supports a viewport this large.
const MAX_SIDE: f32 = 4096.0;

/// A position or a size in the window, in physical pixels.
pub(super) type Pixels = (f32, f32);

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Camera {
    /// Physical pixels per game pixel. The game is never drawn smaller than the size that fits.
    pub scale: f32,
    /// The game position to keep as near to the middle of the window as the edges allow.
    middle: (f32, f32),
}

impl Camera {
    pub fn view(self, window: Pixels) -> Rect {
        let whole = viewport::fit(window);
        let side = (self.scale * SCREEN.width as f32).min(MAX_SIDE) as i32;
        if side <= whole.width {
            return whole;
        }
        let start = |extent: f32, middle: f32| match extent as i32 - side {
            spare @ 0.. => spare / 2,
            overflow => ((extent / 2.0 - middle * side as f32 / SCREEN.width as f32) as i32)
                .clamp(overflow, 0),
        };
        Rect::new(start(window.0, self.middle.0), start(window.1, self.middle.1), side, side)
    }

    pub fn look_at(&mut self, place: Point) {
        self.middle = (place.x as f32, place.y as f32);
    }

    /// Pans and zooms, so that the point under `from` moves to `to` and grows by the factor
    /// `growth`.
    pub fn drag(&mut self, window: Pixels, from: Pixels, to: Pixels, growth: f32) {
        let view = self.view(window);
        let old = view.width as f32 / SCREEN.width as f32;
        self.scale = (old * growth).clamp(0.01, MAX_SIDE / SCREEN.width as f32);
        let middle = |from: f32, start: i32, to: f32, extent: f32| {
            (from - start as f32) / old + (extent / 2.0 - to) / self.scale
        };
        self.middle =
            (middle(from.0, view.x, to.0, window.0), middle(from.1, view.y, to.1, window.1));
    }
}
