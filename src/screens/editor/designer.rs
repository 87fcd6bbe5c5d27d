//! The sprite designer. Each stroke makes the picture's PNG anew, as one step of the draft.

mod layout;

use super::Editor;
use super::ui::Outcome;
use crate::assets::sprite::drawing::{CLEAR, Drawing, Paint, Pixel};
use crate::assets::sprite::{BUILT_IN, Bitmap, Sprite};
use crate::draw::Rect;
use crate::screens::{Button, Context, Mouse, UiEvent};
use crate::world::Point;
use std::time::Duration;

/// The most room that the enlarged frame takes.
const EASEL: Rect = Rect::new(10, 64, 448, 448);

#[derive(Clone, Copy, PartialEq)]
enum Pen {
    Pencil,
    Eraser,
    Fill,
    Recolour,
    Eyedropper,
}

pub(super) struct Designer {
    pub name: String,
    pub age: Duration,
    drawing: Drawing,
    frame: usize,
    pen: Pen,
    paint: Paint,
    is_mirrored: bool,
    /// Whether a stroke goes onto every frame.
    is_on_all: bool,
    /// Where the stroke under way has come to, and what it paints.
    stroke: Option<(Pixel, Paint)>,
}

impl Designer {
    pub fn is_moving(&self) -> bool {
        self.drawing.frames.len() > 1
    }

    /// How many of the screen's pixels one of the picture's takes.
    fn zoom(&self) -> i32 {
        EASEL.width / self.drawing.side as i32
    }

    fn board(&self) -> Rect {
        let side = self.zoom() * self.drawing.side as i32;
        Rect { width: side, height: side, ..EASEL }
    }

    fn pixel_nearest(&self, at: Point) -> Pixel {
        let along =
            |pixels: i32| (pixels / self.zoom()).clamp(0, self.drawing.side as i32 - 1) as usize;
        (along(at.x - EASEL.x), along(at.y - EASEL.y))
    }

    fn press(&mut self, pixel: Pixel, erases: bool) {
        let under = self.drawing.paint_at(self.frame, pixel);
        let paint = if erases || self.pen == Pen::Eraser { CLEAR } else { self.paint };
        self.stroke = Some((pixel, paint));
        match self.pen {
            Pen::Pencil | Pen::Eraser => self.draw_to(pixel),
            Pen::Fill => {
                self.everywhere(pixel, |drawing, frame, pixel| drawing.fill(frame, pixel, paint))
            }
            Pen::Recolour => self.drawing.recolour(|old| if old == under { paint } else { old }),
            Pen::Eyedropper => {
                self.paint = under;
                self.pen = Pen::Pencil;
                self.stroke = None;
            }
        }
    }

    /// The pointer jumps when it moves fast, so each jump is a line.
    fn draw_to(&mut self, to: Pixel) {
        let (Some((from, paint)), Pen::Pencil | Pen::Eraser) = (self.stroke, self.pen) else {
            return;
        };
        let steps = from.0.abs_diff(to.0).max(from.1.abs_diff(to.1)).max(1);
        for step in 0..=steps {
            let between = |a: usize, b: usize| (a * (steps - step) + b * step + steps / 2) / steps;
            let pixel = (between(from.0, to.0), between(from.1, to.1));
            self.everywhere(pixel, |drawing, frame, pixel| drawing.put(frame, pixel, paint));
        }
        self.stroke = Some((to, paint));
    }

    fn frames_to_change(&self) -> std::ops::Range<usize> {
        if self.is_on_all { 0..self.drawing.frames.len() } else { self.frame..self.frame + 1 }
    }

    /// At a pixel and its mirror image, on each frame that is being drawn on.
    fn everywhere(&mut self, (x, y): Pixel, change: impl Fn(&mut Drawing, usize, Pixel)) {
        let image = (self.drawing.side - 1 - x, y);
        for frame in self.frames_to_change() {
            change(&mut self.drawing, frame, (x, y));
            if self.is_mirrored {
                change(&mut self.drawing, frame, image);
            }
        }
    }
}

impl Editor {
    /// The picture called `name` as it shows now. Of ours that walks, that is its walk cycle.
    pub(super) fn drawing_named(&self, name: &str) -> Result<Drawing, String> {
        let built_in = Sprite::named(name);
        let png = match (self.storage.preview(&self.draft).pictures().read(name)?, built_in) {
            (Some(png), Some(sprite)) if png == BUILT_IN[sprite.index()].2 => {
                BUILT_IN[sprite.walking().index()].2.to_vec()
            }
            (Some(png), _) => png,
            (None, Some(sprite)) => BUILT_IN[sprite.walking().index()].2.to_vec(),
            (None, None) => return Err(format!("there is no picture called {name}")),
        };
        Ok(Drawing::of(&Bitmap::decode(&png, built_in.unwrap_or(Sprite::own(0)))?))
    }

    pub(super) fn put_drawing(&mut self, name: &str, drawing: &Drawing) -> Outcome {
        let png = drawing.bitmap().encode().map_err(|error| error.to_string())?;
        self.storage.put_picture(&mut self.draft, name, png.into());
        Ok(())
    }

    pub(super) fn design(&mut self, name: &str) -> Outcome {
        self.designer = Some(Designer {
            drawing: self.drawing_named(name)?,
            name: name.into(),
            age: Duration::ZERO,
            frame: 0,
            pen: Pen::Pencil,
            paint: layout::FIRST_PAINT,
            is_mirrored: false,
            is_on_all: true,
            stroke: None,
        });
        Ok(())
    }

    /// Undo may have changed the picture, or taken it away.
    pub(super) fn follow_picture(&mut self) {
        let Some(mut designer) = self.designer.take() else { return };
        if designer.stroke.is_none() {
            let Ok(drawing) = self.drawing_named(&designer.name) else { return };
            designer.frame = designer.frame.min(drawing.frames.len() - 1);
            designer.drawing = drawing;
        }
        self.designer = Some(designer);
    }

    /// Makes a step of what `change` does to the picture, unless that is nothing.
    fn change_picture(&mut self, change: impl FnOnce(&mut Designer)) -> Outcome {
        let Some(designer) = &mut self.designer else { return Ok(()) };
        change(designer);
        let (name, drawing) = (designer.name.clone(), designer.drawing.clone());
        if self.drawing_named(&name).as_ref() == Ok(&drawing) {
            return Ok(());
        }
        self.put_drawing(&name, &drawing)
    }

    /// Returns whether one was under way.
    pub(super) fn end_picture_stroke(&mut self) -> bool {
        let Some(designer) = &mut self.designer else { return false };
        designer.stroke.take().is_some() && self.change_picture(|_| {}).is_ok()
    }

    pub(super) fn handle_designer(&mut self, event: UiEvent, context: &mut Context) {
        let Some(designer) = &mut self.designer else { return };
        let board = designer.board();
        let on_board = self.focus.at.filter(|&at| board.contains(at));
        let next = match event.repeating_key() {
            Some(Button::Arrow(way)) => on_board.map(|at| at.moved(way, designer.zoom())),
            _ => None,
        };
        match (event, on_board, next.filter(|&at| board.contains(at))) {
            (UiEvent::PointerMoved(at), ..) | (_, _, Some(at)) => {
                self.focus.at = Some(at);
                designer.draw_to(designer.pixel_nearest(at));
            }
            (UiEvent::MouseDown(button, at), ..) if board.contains(at) => {
                designer.press(designer.pixel_nearest(at), button == Mouse::Right)
            }
            (
                UiEvent::KeyDown(key @ (Button::Enter | Button::Delete | Button::Backspace)),
                Some(at),
                _,
            ) => designer.press(designer.pixel_nearest(at), key != Button::Enter),
            (UiEvent::MouseUp(..) | UiEvent::FocusLost, ..)
            | (UiEvent::KeyUp(Button::Enter | Button::Delete | Button::Backspace), ..) => {
                self.end_stroke(context)
            }
            _ => self.handle_buttons(event, context),
        }
    }
}
