//! Where a map is on the screen, and how large. Everything on a map is drawn in the map's own
//! pixels, on a canvas that converts them.

use super::{Canvas, FIELD, MAP, Picture, Rect, Rgba, Style, colours};
use crate::world::{Point, TILE};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct MapView {
    /// The side of a tile on the screen.
    pub tile_size: i32,
    /// The screen position of the map's top-left corner.
    pub origin: Point,
    /// The part of the map that is worth showing, in map pixels.
    pub bounds: Rect,
}

/// A classic map that is not zoomed has the same pixels as the screen.
impl Default for MapView {
    fn default() -> Self {
        Self { tile_size: TILE, origin: Point::default(), bounds: MAP }
    }
}

impl MapView {
    /// Converts a length from map pixels to screen pixels.
    pub fn scaled(self, pixels: i32) -> i32 {
        (pixels * self.tile_size).div_euclid(TILE)
    }

    pub fn unscaled(self, pixels: i32) -> i32 {
        (pixels * TILE).div_euclid(self.tile_size)
    }

    pub fn to_screen(self, at: Point) -> Point {
        self.origin + Point::new(self.scaled(at.x), self.scaled(at.y))
    }

    pub fn to_map(self, at: Point) -> Point {
        let offset = at - self.origin;
        Point::new(self.unscaled(offset.x), self.unscaled(offset.y))
    }

    /// Returns the screen area of a tile-sized sprite at this position on the map.
    pub fn tile_at(self, position: Point) -> Rect {
        let corner = self.to_screen(position);
        Rect::new(corner.x, corner.y, self.tile_size, self.tile_size)
    }

    /// Returns whether this map position is on the screen, and clear of the top and bottom rows.
    pub fn shows(self, at: Point) -> bool {
        self.bounds.contains(at) && FIELD.contains(self.to_screen(at))
    }

    /// Returns a canvas that takes map pixels.
    pub fn on(self, canvas: &mut dyn Canvas) -> MapCanvas<'_> {
        MapCanvas { canvas, view: self }
    }
}

pub(crate) struct MapCanvas<'a> {
    canvas: &'a mut dyn Canvas,
    view: MapView,
}

impl Canvas for MapCanvas<'_> {
    fn sprite(&mut self, picture: Picture, at: Point) {
        let growth = (self.view.tile_size - TILE) / 2;
        let picture = Picture { tile_size: self.view.scaled(picture.tile_size), ..picture };
        self.canvas.sprite(picture, self.view.to_screen(at) + Point::new(growth, growth));
    }

    /// Fills the map with this colour, and the rest of the screen with the backdrop.
    fn clear(&mut self, colour: Rgba) {
        self.canvas.clear(colour);
        let Rect { x, y, width, height } = self.view.bounds;
        let first = self.view.to_screen(Point::new(x, y));
        let end = self.view.to_screen(Point::new(x + width, y + height));
        for margin in [
            Rect { width: first.x, ..MAP },
            Rect { height: first.y, ..MAP },
            MAP.beyond(end.x),
            MAP.below(end.y),
        ] {
            if let Some(margin) = margin.within(MAP).filter(|_| colour != colours::INK) {
                self.canvas.rectangle(margin, colours::INK);
            }
        }
    }

    fn rectangle(&mut self, area: Rect, colour: Rgba) {
        let corner = self.view.to_screen(area.at(0, 0));
        let size = self.view.to_screen(area.at(area.width, area.height)) - corner;
        // A thin line must not vanish when the map is small.
        let (width, height) = (size.x.max(area.width.min(1)), size.y.max(area.height.min(1)));
        self.canvas.rectangle(Rect::new(corner.x, corner.y, width, height), colour);
    }

    /// This is for a mark that is part of a tile, such as a door's number, so it grows with the map.
    fn text(&mut self, text: &str, at: Point, style: Style) {
        let scale = self.view.scaled(style.scale);
        if scale > 0 {
            self.canvas.text(text, self.view.to_screen(at), style.scaled(scale));
        }
    }

    /// A label keeps its normal size.
    fn shadowed_text(&mut self, text: &str, middle: Point, colour: Rgba) {
        self.canvas.shadowed_text(text, self.view.to_screen(middle), colour);
    }

    fn is_visible(&self) -> bool {
        self.canvas.is_visible()
    }

    fn visible_area(&self) -> Rect {
        let corner = self.view.to_map(MAP.at(0, 0));
        let size = self.view.to_map(MAP.at(MAP.width - 1, MAP.height - 1)) - corner;
        // The last pixel of the screen may show several pixels of the map.
        let last = self.view.unscaled(1).max(1);
        Rect::new(corner.x, corner.y, size.x + last, size.y + last)
    }
}
