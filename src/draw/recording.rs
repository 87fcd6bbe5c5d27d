//! A `Canvas` for tests, which records what it was asked to draw.

use super::{Canvas, Picture, Rect, Rgba, Style};
use crate::assets::sprite::Sprite;
use crate::world::Point;

#[derive(Default)]
pub(crate) struct RecordingCanvas {
    pub sprites: Vec<(Picture, Point)>,
    pub rectangles: Vec<(Rect, Rgba)>,
    pub texts: Vec<(String, Point, Style)>,
}

impl RecordingCanvas {
    pub fn of(draw: impl FnOnce(&mut dyn Canvas)) -> Self {
        let mut recording = Self::default();
        draw(&mut recording);
        recording
    }

    pub fn positions_of(&self, sprite: Sprite) -> Vec<Point> {
        self.sprites
            .iter()
            .filter(|(picture, _)| picture.sprite == sprite)
            .map(|&(_, at)| at)
            .collect()
    }

    pub fn has_text(&self, words: &str) -> bool {
        self.texts.iter().any(|(text, ..)| text.contains(words))
    }
}

impl Canvas for RecordingCanvas {
    fn sprite(&mut self, picture: Picture, at: Point) {
        self.sprites.push((picture, at));
    }

    fn clear(&mut self, colour: Rgba) {
        *self = Self { rectangles: vec![(super::SCREEN, colour)], ..Self::default() };
    }

    fn rectangle(&mut self, area: Rect, colour: Rgba) {
        self.rectangles.push((area, colour));
    }

    fn text(&mut self, text: &str, at: Point, style: Style) {
        self.texts.push((text.to_owned(), at, style));
    }
}
