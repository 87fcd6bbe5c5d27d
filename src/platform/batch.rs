//! The window's `Canvas`: it turns every call into textured squares from the atlas.

use super::atlas::{Atlas, WHITE};
use crate::draw::{Canvas, GLYPH, Picture, Rect, Rgba, Style, colours};
use crate::font;
use crate::world::{Direction, Point, TILE};
use macroquad::prelude::{Vec2, Vec3, Vec4, Vertex};

/// Sampling a little inside a picture keeps its neighbours out, however the card rounds.
const INSET: f32 = 0.02;

pub(super) struct Batch {
    pub atlas: Atlas,
    pub background: Rgba,
    /// Four a square, clockwise from its top left.
    pub vertices: Vec<Vertex>,
    /// The same for opaque ground, which is drawn first, with no tint and no blending.
    pub solid: Vec<Vertex>,
}

impl Batch {
    pub fn new(atlas: Atlas) -> Self {
        Self { atlas, background: colours::INK, vertices: Vec::new(), solid: Vec::new() }
    }

    fn square_of(&self, picture: Picture, at: Point) -> [Vertex; 4] {
        let from = self.atlas.strip(picture.sprite).frame(picture.frame);
        let width = from.width * picture.scale;
        let height = from.height * picture.scale;
        let to = Rect::new(at.x + (TILE - width) / 2, at.y + (TILE - height) / 2, width, height);
        self.square(to, from, picture.facing, picture.tint)
    }

    fn square(&self, to: Rect, from: Rect, facing: Direction, colour: Rgba) -> [Vertex; 4] {
        let corners = |area: Rect, inset: f32| {
            let left = area.x as f32 + inset;
            let top = area.y as f32 + inset;
            let right = (area.x + area.width) as f32 - inset;
            let bottom = (area.y + area.height) as f32 - inset;
            [(left, top), (right, top), (right, bottom), (left, bottom)]
        };
        let order = match facing {
            Direction::Right => [0, 1, 2, 3],
            Direction::Left => [1, 0, 3, 2],
            Direction::Up => [1, 2, 3, 0],
            Direction::Down => [3, 0, 1, 2],
        };
        let width = f32::from(self.atlas.image.width);
        let height = f32::from(self.atlas.image.height);
        let places = corners(to, 0.0);
        let texels = corners(from, INSET);
        std::array::from_fn(|corner| {
            let (x, y) = places[corner];
            let (u, v) = texels[order[corner]];
            Vertex {
                position: Vec3 { x, y, z: 0.0 },
                uv: Vec2 { x: u / width, y: v / height },
                color: colour.0,
                normal: Vec4::ZERO,
            }
        })
    }
}

impl Canvas for Batch {
    fn sprite(&mut self, picture: Picture, at: Point) {
        self.vertices.extend(self.square_of(picture, at));
    }

    fn ground(&mut self, picture: Picture, at: Point) {
        let strip = self.atlas.strip(picture.sprite);
        let square = self.square_of(picture, at);
        if !strip.is_opaque || picture.tint != Picture::of(picture.sprite).tint {
            return self.vertices.extend(square);
        }
        let [left, right, ..] = square;
        let longest = strip.copies as f32 * (right.position.x - left.position.x);
        match self.solid.last_chunk_mut() {
            // The next of a run only widens the square before it.
            Some([run_left, run_right, run_bottom_right, _])
                if run_left.uv == left.uv
                    && run_right.position == left.position
                    && run_right.position.x - run_left.position.x < longest =>
            {
                let texels = strip.frame(0).width as f32 / f32::from(self.atlas.image.width);
                for corner in [run_right, run_bottom_right] {
                    corner.position.x = right.position.x;
                    corner.uv.x += texels;
                }
            }
            _ => self.solid.extend(square),
        }
    }

    fn clear(&mut self, colour: Rgba) {
        self.background = colour;
        self.vertices.clear();
        self.solid.clear();
    }

    fn rectangle(&mut self, area: Rect, colour: Rgba) {
        self.vertices.extend(self.square(area, WHITE.grown(-1), Direction::Right, colour));
    }

    fn text(&mut self, text: &str, at: Point, style: Style) {
        let width = GLYPH.x * style.scale;
        let height = GLYPH.y * style.scale;
        for (column, character) in (0..).zip(text.chars()) {
            if character == ' ' {
                continue;
            }
            let glyph = font::glyph(character);
            let sheet = self.atlas.strip(glyph.sheet).frame(0);
            let corner = sheet.at(glyph.column * GLYPH.x, glyph.row * GLYPH.y);
            let from = Rect::new(corner.x, corner.y, GLYPH.x, GLYPH.y);
            let to = Rect::new(at.x + column * width, at.y, width, height);
            self.vertices.extend(self.square(to, from, Direction::Right, style.colour));
        }
    }
}
