//! The picture designer. Each stroke writes the picture's PNG again, as one undo step.

mod layout;

use super::document::Document;
use crate::assets::sprite::Sprite;
use crate::assets::sprite::drawing::{CLEAR, Drawing, Pixel, PixelColour};
use crate::draw::Rect;
use crate::ui::{Mouse, UiEvent, UiKey};
use crate::world::Point;
use std::time::Duration;

/// The enlarged frame is at most this large.
const DRAWING_AREA: Rect = Rect::new(10, 64, 448, 448);

#[derive(Clone, Copy, PartialEq)]
enum Pen {
    Pencil,
    Eraser,
    Fill,
    Recolour,
    Eyedropper,
}

/// The message of the designer's own buttons.
pub(super) struct DesignerChange(Box<dyn Fn(&mut Designer)>);

pub(super) struct Designer {
    pub name: String,
    /// How long the designer has been open, which decides the preview's frame.
    pub age: Duration,
    drawing: Drawing,
    frame: usize,
    pen: Pen,
    colour: PixelColour,
    is_mirrored: bool,
    draws_on_every_frame: bool,
    /// The point that the mouse or the arrow keys are on, if it is on the enlarged frame.
    cursor: Option<Point>,
    /// The latest pixel and the colour of the stroke that is under way.
    stroke: Option<(Pixel, PixelColour)>,
}

impl Designer {
    pub fn new(name: String, document: &Document) -> Result<Self, String> {
        Ok(Self {
            drawing: document.drawing(&name)?,
            name,
            age: Duration::ZERO,
            frame: 0,
            pen: Pen::Pencil,
            colour: layout::FIRST_COLOUR,
            is_mirrored: false,
            draws_on_every_frame: true,
            cursor: None,
            stroke: None,
        })
    }

    pub fn is_animated(&self) -> bool {
        self.drawing.frames.len() > 1
    }

    /// The largest size that this picture may have, in pixels.
    pub fn longest_side(&self) -> u32 {
        Sprite::named(&self.name).unwrap_or(Sprite::own(0)).longest_side()
    }

    /// Reads the picture from the document again, unless a stroke is under way.
    pub fn reload(&mut self, document: &Document) -> Result<(), String> {
        if self.stroke.is_none() {
            self.drawing = document.drawing(&self.name)?;
            self.frame = self.frame.min(self.drawing.frames.len() - 1);
        }
        Ok(())
    }

    pub fn apply(
        &mut self,
        change: &DesignerChange,
        document: &mut Document,
    ) -> Result<(), String> {
        change.0(self);
        self.store(document)
    }

    /// Returns whether a stroke was under way.
    pub fn end_stroke(&mut self, document: &mut Document) -> bool {
        self.stroke.take().is_some() && self.store(document).is_ok()
    }

    fn store(&self, document: &mut Document) -> Result<(), String> {
        if document.drawing(&self.name).as_ref() == Ok(&self.drawing) {
            return Ok(());
        }
        document.put_drawing(&self.name, &self.drawing)
    }

    /// Returns whether the event ends a stroke.
    pub fn handle(&mut self, event: UiEvent) -> bool {
        use UiKey::{Backspace, Delete, Enter};
        match (event, event.repeating_key(), self.cursor) {
            (UiEvent::PointerMoved(at), ..) => self.move_to(at),
            (_, Some(UiKey::Arrow(way)), Some(at)) => self.move_to(at.moved(way, self.zoom())),
            (UiEvent::MouseDown(button, at), ..) if self.board().contains(at) => {
                self.press(self.pixel_nearest(at), button == Mouse::Right)
            }
            (UiEvent::KeyDown(key @ (Enter | Delete | Backspace)), _, Some(at)) => {
                self.press(self.pixel_nearest(at), key != Enter)
            }
            (UiEvent::MouseUp(..) | UiEvent::KeyUp(Enter | Delete | Backspace), ..) => return true,
            _ => {}
        }
        false
    }

    /// How many of the screen's pixels wide one of the picture's pixels is.
    fn zoom(&self) -> i32 {
        DRAWING_AREA.width / self.drawing.side as i32
    }

    /// The place of the enlarged frame.
    fn board(&self) -> Rect {
        let side = self.zoom() * self.drawing.side as i32;
        Rect { width: side, height: side, ..DRAWING_AREA }
    }

    fn pixel_nearest(&self, at: Point) -> Pixel {
        let along =
            |pixels: i32| (pixels / self.zoom()).clamp(0, self.drawing.side as i32 - 1) as usize;
        (along(at.x - DRAWING_AREA.x), along(at.y - DRAWING_AREA.y))
    }

    fn move_to(&mut self, at: Point) {
        self.cursor = self.board().contains(at).then_some(at);
        self.draw_to(self.pixel_nearest(at));
    }

    fn press(&mut self, pixel: Pixel, erases: bool) {
        let under = self.drawing.colour_at(self.frame, pixel);
        let colour = if erases || self.pen == Pen::Eraser { CLEAR } else { self.colour };
        self.stroke = Some((pixel, colour));
        match self.pen {
            Pen::Pencil | Pen::Eraser => self.draw_to(pixel),
            Pen::Fill => {
                self.change_pixel(pixel, |drawing, frame, pixel| drawing.fill(frame, pixel, colour))
            }
            Pen::Recolour => self.drawing.recolour(|old| if old == under { colour } else { old }),
            Pen::Eyedropper => {
                self.colour = under;
                self.pen = Pen::Pencil;
                self.stroke = None;
            }
        }
    }

    /// The pointer jumps when it moves fast, so each jump is drawn as a line.
    fn draw_to(&mut self, to: Pixel) {
        let (Some((from, colour)), Pen::Pencil | Pen::Eraser) = (self.stroke, self.pen) else {
            return;
        };
        let steps = from.0.abs_diff(to.0).max(from.1.abs_diff(to.1)).max(1);
        for step in 0..=steps {
            let between = |a: usize, b: usize| (a * (steps - step) + b * step + steps / 2) / steps;
            let pixel = (between(from.0, to.0), between(from.1, to.1));
            self.change_pixel(pixel, |drawing, frame, pixel| drawing.put(frame, pixel, colour));
        }
        self.stroke = Some((to, colour));
    }

    fn frames_to_change(&self) -> std::ops::Range<usize> {
        if self.draws_on_every_frame {
            0..self.drawing.frames.len()
        } else {
            self.frame..self.frame + 1
        }
    }

    /// Changes a pixel and its mirror image, on each frame that is being drawn on.
    fn change_pixel(&mut self, (x, y): Pixel, change: impl Fn(&mut Drawing, usize, Pixel)) {
        let image = (self.drawing.side - 1 - x, y);
        for frame in self.frames_to_change() {
            change(&mut self.drawing, frame, (x, y));
            if self.is_mirrored {
                change(&mut self.drawing, frame, image);
            }
        }
    }
}
