//! A sprite as an author draws it: square frames of pixels, from a PNG and back to one.

use super::{Bitmap, MOST_FRAMES};

/// Red, green, blue and alpha.
pub(crate) type Paint = [u8; 4];
pub(crate) const CLEAR: Paint = [0; 4];

/// A column and a row of one frame.
pub(crate) type Pixel = (usize, usize);

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Drawing {
    pub side: usize,
    /// Never empty. Each is row by row.
    pub frames: Vec<Vec<Paint>>,
}

impl Drawing {
    pub const MOST_FRAMES: usize = MOST_FRAMES as usize;

    pub fn blank(side: usize) -> Self {
        Self { side, frames: vec![vec![CLEAR; side * side]] }
    }

    /// A picture that is not square stands in the middle of its frame.
    pub fn of(bitmap: &Bitmap) -> Self {
        Self::fitted(bitmap, bitmap.height.max(bitmap.width / bitmap.frames))
    }

    /// Shrunk to `side` if it is larger. Each pixel is the average of those that it covers.
    pub fn fitted(bitmap: &Bitmap, side: usize) -> Self {
        let width = bitmap.width / bitmap.frames;
        let whole = width.max(bitmap.height).max(side);
        // The part of a row or column of `length` that falls on one pixel.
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

    /// With more or less room round it. No pixel changes its size.
    pub fn resized(&self, side: usize) -> Self {
        let shift = |along: usize| (along + self.side / 2).checked_sub(side / 2);
        let pixel = |frame, index: usize| {
            let (x, y) = (shift(index % side)?, shift(index / side)?);
            (x < self.side && y < self.side).then(|| self.paint_at(frame, (x, y)))
        };
        let frame =
            |frame| (0..side * side).map(|index| pixel(frame, index).unwrap_or(CLEAR)).collect();
        Self { side, frames: (0..self.frames.len()).map(frame).collect() }
    }

    pub fn paint_at(&self, frame: usize, (x, y): Pixel) -> Paint {
        self.frames[frame][y * self.side + x]
    }

    pub fn put(&mut self, frame: usize, (x, y): Pixel, paint: Paint) {
        self.frames[frame][y * self.side + x] = paint;
    }

    /// The patch of like pixels round `start`.
    pub fn fill(&mut self, frame: usize, start: Pixel, paint: Paint) {
        let old = self.paint_at(frame, start);
        let mut frontier = if old == paint { Vec::new() } else { vec![start] };
        while let Some((x, y)) = frontier.pop() {
            if x < self.side && y < self.side && self.paint_at(frame, (x, y)) == old {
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

    /// In every frame.
    pub fn recolour(&mut self, change: impl Fn(Paint) -> Paint) {
        for paint in self.frames.iter_mut().flatten() {
            *paint = change(*paint);
        }
    }

    /// Left for right.
    pub fn flip(&mut self, frame: usize) {
        self.frames[frame].chunks_mut(self.side).for_each(<[Paint]>::reverse);
    }

    /// Each once, in the order of first use.
    pub fn paints(&self) -> Vec<Paint> {
        let mut paints = Vec::new();
        for &paint in self.frames.iter().flatten() {
            if paint != CLEAR && !paints.contains(&paint) {
                paints.push(paint);
            }
        }
        paints
    }
}

/// A sixth of the way round the colour wheel, and as light as before. Six turns bring it back.
pub(crate) fn turned([red, green, blue, alpha]: Paint) -> Paint {
    let sum = u16::from(red.max(green).max(blue)) + u16::from(red.min(green).min(blue));
    let opposite = |part: u8| (sum - u16::from(part)) as u8;
    [opposite(green), opposite(blue), opposite(red), alpha]
}

/// Clear pixels have no say in the colour.
fn average<'a>(pixels: impl Iterator<Item = &'a [u8]>) -> Paint {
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
