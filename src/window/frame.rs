//! The window's `Canvas`. It turns every call into quads from the atlas, and lists each quad under
//! the screen blocks that it touches. Two frames can then be compared block by block, and only the
//! blocks that have changed are drawn.

use super::atlas::{Atlas, WHITE};
use crate::assets::font;
use crate::draw::colours::INK;
use crate::draw::{Canvas, GLYPH, Picture, Rect, Rgba, SCREEN, Style};
use crate::world::{Direction, Point, TILE};
use std::mem;

/// A block is as large as a tile.
const ACROSS: i32 = SCREEN.width / TILE;
const BLOCKS: usize = (ACROSS * ACROSS) as usize;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Square {
    pub to: Rect,
    /// The area of the atlas to copy.
    from: Rect,
    facing: Direction,
    pub colour: Rgba,
}

impl Square {
    /// Returns the atlas position that is shown at this point of the screen.
    pub fn texel_at(&self, point: Point) -> (f32, f32) {
        let x = (point.x - self.to.x) as f32 / self.to.width as f32;
        let y = (point.y - self.to.y) as f32 / self.to.height as f32;
        let (across, down) = match self.facing {
            Direction::Right => (x, y),
            Direction::Left => (1.0 - x, y),
            Direction::Up => (1.0 - y, x),
            Direction::Down => (y, 1.0 - x),
        };
        let Rect { x, y, width, height } = self.from;
        (x as f32 + across * width as f32, y as f32 + down * height as f32)
    }
}

pub(super) struct Frame {
    pub atlas: Atlas,
    /// The quads of each block, from back to front, in this frame and in the previous frame.
    blocks: Vec<Vec<Square>>,
    shown: Vec<Vec<Square>>,
}

impl Frame {
    pub fn new(atlas: Atlas) -> Self {
        let blank = vec![plain(SCREEN, INK)];
        Self { atlas, blocks: vec![blank; BLOCKS], shown: vec![Vec::new(); BLOCKS] }
    }

    /// Lists the blocks that differ from the previous frame, each with all of its quads.
    pub fn changes(&self) -> impl Iterator<Item = (Rect, &[Square])> {
        let pairs = (0..).zip(self.blocks.iter().zip(&self.shown));
        pairs
            .filter(|(_, (now, shown))| now != shown)
            .map(|(index, (now, _))| (block_at(index % ACROSS, index / ACROSS), now.as_slice()))
    }

    /// Marks this frame as shown, and begins the next one.
    pub fn turn(&mut self) {
        mem::swap(&mut self.blocks, &mut self.shown);
        self.clear(INK);
    }

    /// Makes every block count as changed.
    pub fn forget_what_is_shown(&mut self) {
        for squares in &mut self.shown {
            squares.clear();
        }
    }

    fn add(&mut self, square: Square, is_opaque: bool) {
        let Some(Rect { x, y, width, height }) = square.to.within(SCREEN) else { return };
        let is_opaque = is_opaque && square.colour.0[3] == u8::MAX;
        for row in y / TILE..=(y + height - 1) / TILE {
            for column in x / TILE..=(x + width - 1) / TILE {
                let squares = &mut self.blocks[(row * ACROSS + column) as usize];
                let block = block_at(column, row);
                // Hidden quads do not need drawing, and must not count as changes.
                if is_opaque && square.to.within(block) == Some(block) {
                    squares.clear();
                }
                squares.push(square);
            }
        }
    }
}

fn block_at(column: i32, row: i32) -> Rect {
    Rect::new(column * TILE, row * TILE, TILE, TILE)
}

fn plain(area: Rect, colour: Rgba) -> Square {
    Square { to: area, from: WHITE.grown(-1), facing: Direction::Right, colour }
}

impl Canvas for Frame {
    fn sprite(&mut self, picture: Picture, at: Point) {
        let strip = self.atlas.strip(picture.sprite);
        let from = strip.frame(picture.frame);
        let width = from.width * picture.scale;
        let height = from.height * picture.scale;
        let to = Rect::new(at.x + (TILE - width) / 2, at.y + (TILE - height) / 2, width, height);
        self.add(
            Square { to, from, facing: picture.facing, colour: picture.tint },
            strip.is_opaque,
        );
    }

    fn clear(&mut self, colour: Rgba) {
        for squares in &mut self.blocks {
            squares.clear();
            squares.push(plain(SCREEN, colour));
        }
    }

    fn rectangle(&mut self, area: Rect, colour: Rgba) {
        self.add(plain(area, colour), true);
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
            self.add(Square { to, from, facing: Direction::Right, colour: style.colour }, false);
        }
    }
}
