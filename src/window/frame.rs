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
const BLOCKS_PER_ROW: i32 = SCREEN.width / TILE;
pub(super) const BLOCKS: usize = (BLOCKS_PER_ROW * BLOCKS_PER_ROW) as usize;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Quad {
    pub to: Rect,
    /// The area of the atlas to copy.
    from: Rect,
    facing: Direction,
    pub colour: Rgba,
}

impl Quad {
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
    blocks: Vec<Vec<Quad>>,
    shown: Vec<Vec<Quad>>,
    /// The same frame, not cut into blocks: its first colour, and then every quad in order.
    pub background: Rgba,
    pub quads: Vec<Quad>,
}

impl Frame {
    pub fn new(atlas: Atlas) -> Self {
        let blank = vec![solid_quad(SCREEN, INK)];
        let (blocks, shown) = (vec![blank; BLOCKS], vec![Vec::new(); BLOCKS]);
        Self { atlas, blocks, shown, background: INK, quads: Vec::new() }
    }

    /// Lists the blocks that differ from the previous frame, each with all of its quads.
    pub fn changes(&self) -> impl Iterator<Item = (Rect, &[Quad])> {
        let pairs = (0..).zip(self.blocks.iter().zip(&self.shown));
        pairs.filter(|(_, (now, shown))| now != shown).map(|(index, (now, _))| {
            (block_at(index % BLOCKS_PER_ROW, index / BLOCKS_PER_ROW), now.as_slice())
        })
    }

    /// Marks this frame as shown, and begins the next one.
    pub fn finish(&mut self) {
        mem::swap(&mut self.blocks, &mut self.shown);
        self.clear(INK);
    }

    /// Makes every block count as changed.
    pub fn invalidate(&mut self) {
        for quads in &mut self.shown {
            quads.clear();
        }
    }

    fn add(&mut self, quad: Quad, is_opaque: bool) {
        let Some(Rect { x, y, width, height }) = quad.to.within(SCREEN) else { return };
        self.quads.push(quad);
        let is_opaque = is_opaque && quad.colour.0[3] == u8::MAX;
        for row in y / TILE..=(y + height - 1) / TILE {
            for column in x / TILE..=(x + width - 1) / TILE {
                let quads = &mut self.blocks[(row * BLOCKS_PER_ROW + column) as usize];
                let block = block_at(column, row);
                // Hidden quads do not need drawing, and must not count as changes.
                if is_opaque && quad.to.within(block) == Some(block) {
                    quads.clear();
                }
                quads.push(quad);
            }
        }
    }
}

fn block_at(column: i32, row: i32) -> Rect {
    Rect::new(column * TILE, row * TILE, TILE, TILE)
}

fn solid_quad(area: Rect, colour: Rgba) -> Quad {
    Quad { to: area, from: WHITE.grown(-1), facing: Direction::Right, colour }
}

impl Canvas for Frame {
    fn sprite(&mut self, picture: Picture, at: Point) {
        let strip = self.atlas.strip(picture.sprite);
        let from = strip.frame(picture.frame);
        let width = from.width * picture.tile_size / TILE;
        let height = from.height * picture.tile_size / TILE;
        let to = Rect::new(at.x + (TILE - width) / 2, at.y + (TILE - height) / 2, width, height);
        self.add(Quad { to, from, facing: picture.facing, colour: picture.tint }, strip.is_opaque);
    }

    fn clear(&mut self, colour: Rgba) {
        self.background = colour;
        self.quads.clear();
        for quads in &mut self.blocks {
            quads.clear();
            quads.push(solid_quad(SCREEN, colour));
        }
    }

    fn rectangle(&mut self, area: Rect, colour: Rgba) {
        self.add(solid_quad(area, colour), true);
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
            self.add(Quad { to, from, facing: Direction::Right, colour: style.colour }, false);
        }
    }
}
