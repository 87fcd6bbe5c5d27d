//! A sprite that an author is editing: square frames of pixels, converted from and to a `Bitmap`.

use super::{Bitmap, MAX_FRAMES};

/// Red, green, blue and alpha.
pub(crate) type PixelColour = [u8; 4];
pub(crate) const CLEAR: PixelColour = [0; 4];

/// A column and a row of one frame.
pub(crate) type Pixel = (usize, usize);

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Drawing {
    pub side: usize,
    /// There is always at least one frame. Each frame lists its pixels row by row.
    pub frames: Vec<Vec<PixelColour>>,
}

impl Drawing {
    pub const MAX_FRAMES: usize = MAX_FRAMES as usize;

    pub fn blank(side: usize) -> Self {
        Self { side, frames: vec![vec![CLEAR; side * side]] }
    }

    /// A picture that is not square is centred in its frame.
    pub fn of(bitmap: &Bitmap) -> Self {
        Self::fitted(bitmap, bitmap.height.max(bitmap.width / bitmap.frames))
    }

    /// Shrinks the picture to `side` if it is larger. Each new pixel is the average of those it
    /// covers.
    pub fn fitted(bitmap: &Bitmap, side: usize) -> Self {
        let width = bitmap.width / bitmap.frames;
        let whole = width.max(bitmap.height).max(side);
        // Which pixels of a source row or column become this one pixel.
        let span = |pixel: usize, length: usize| {
            let edge = |pixel: usize| (pixel * whole / side).saturating_sub((whole - length) / 2);
            edge(pixel).min(length)..edge(pixel + 1).min(length)
        };
        let mut drawing = Self { side, frames: Vec::new() };
        for frame in 0..bitmap.frames {
            let pixel = |index: usize| {
                let rows = span(index / side, bitmap.height);
                let starts = rows.flat_map(|y| {
                    span(index % side, width)
                        .map(move |x| 4 * (y * bitmap.width + frame * width + x))
                });
                average(starts.map(|start| &bitmap.bytes[start..start + 4]))
            };
            drawing.frames.push((0..side * side).map(pixel).collect());
        }
        drawing
    }

    pub fn bitmap(&self) -> Bitmap {
        let mut bytes = Vec::new();
        for row in 0..self.side {
            for frame in &self.frames {
                bytes.extend(frame[row * self.side..][..self.side].as_flattened());
            }
        }
        let frames = self.frames.len();
        Bitmap { width: self.side * frames, height: self.side, frames, bytes }
    }

    /// Adds or removes space around the picture, without scaling it.
    pub fn resized(&self, side: usize) -> Self {
        let shift = |along: usize| (along + self.side / 2).checked_sub(side / 2);
        let pixel = |frame, index: usize| {
            let (x, y) = (shift(index % side)?, shift(index / side)?);
            (x < self.side && y < self.side).then(|| self.colour_at(frame, (x, y)))
        };
        let frame =
            |frame| (0..side * side).map(|index| pixel(frame, index).unwrap_or(CLEAR)).collect();
        Self { side, frames: (0..self.frames.len()).map(frame).collect() }
    }

    pub fn colour_at(&self, frame: usize, (x, y): Pixel) -> PixelColour {
        self.frames[frame][y * self.side + x]
    }

    pub fn put(&mut self, frame: usize, (x, y): Pixel, paint: PixelColour) {
        self.frames[frame][y * self.side + x] = paint;
    }

    /// Flood fills the area of one colour around `start`.
    pub fn fill(&mut self, frame: usize, start: Pixel, paint: PixelColour) {
        let old = self.colour_at(frame, start);
        let mut frontier = if old == paint { Vec::new() } else { vec![start] };
        while let Some((x, y)) = frontier.pop() {
            if x < self.side && y < self.side && self.colour_at(frame, (x, y)) == old {
                self.put(frame, (x, y), paint);
                frontier.extend([
                    (x + 1, y),
                    (x, y + 1),
                    (x.wrapping_sub(1), y),
                    (x, y.wrapping_sub(1)),
                ]);
            }
        }
    }

    /// Changes every pixel of every frame.
    pub fn recolour(&mut self, change: impl Fn(PixelColour) -> PixelColour) {
        for paint in self.frames.iter_mut().flatten() {
            *paint = change(*paint);
        }
    }

    /// Mirrors a frame from left to right.
    pub fn flip(&mut self, frame: usize) {
        for row in self.frames[frame].chunks_mut(self.side) {
            row.reverse();
        }
    }

    /// Lists each colour once, in the order of first use.
    pub fn colours_used(&self) -> Vec<PixelColour> {
        let mut paints = Vec::new();
        for &paint in self.frames.iter().flatten() {
            if paint != CLEAR && !paints.contains(&paint) {
                paints.push(paint);
            }
        }
        paints
    }
}

/// Moves the hue by a sixth of the colour wheel, and keeps the lightness. Six turns restore it.
pub(crate) fn hue_shifted([red, green, blue, alpha]: PixelColour) -> PixelColour {
    let sum = u16::from(red.max(green).max(blue)) + u16::from(red.min(green).min(blue));
    let opposite = |part: u8| (sum - u16::from(part)) as u8;
    [opposite(green), opposite(blue), opposite(red), alpha]
}

/// Averages pixels. Transparent pixels do not affect the colour.
fn average<'a>(pixels: impl Iterator<Item = &'a [u8]>) -> PixelColour {
    let mut sums = [0_u64; 3];
    let mut weight = 0;
    let mut count = 0;
    for pixel in pixels {
        let alpha = u64::from(pixel[3]);
        for (sum, &part) in sums.iter_mut().zip(pixel) {
            *sum += alpha * u64::from(part);
        }
        weight += alpha;
        count += 1;
    }
    if weight == 0 {
        return CLEAR;
    }
    let [red, green, blue] = sums.map(|sum| (sum / weight) as u8);
    [red, green, blue, (weight / count) as u8]
}
