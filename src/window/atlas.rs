//! The atlas holds every sprite, built-in or custom, in one image, so a frame needs few draw calls.

use crate::assets::sprite::{Art, Bitmap, Slot, Sprite};
use crate::draw::Rect;
use crate::pack::Problem;
use crate::pack::source::unusable_sprite;
use macroquad::prelude::Image;

const ATLAS_WIDTH: i32 = 512;
const MAGENTA: [u8; 4] = [255, 0, 255, 255];
/// A white square in the atlas's corner. Plain rectangles are drawn by tinting it.
pub(super) const WHITE: Rect = Rect::new(0, 0, 4, 4);

/// Where a sprite's row of frames is in the atlas.
#[derive(Clone, Copy)]
pub(super) struct Strip {
    first: Rect,
    frames: usize,
    pub is_opaque: bool,
}

impl Strip {
    pub fn frame(self, frame: usize) -> Rect {
        Rect { x: self.first.x + (frame % self.frames) as i32 * self.first.width, ..self.first }
    }
}

pub(super) struct Atlas {
    pub image: Image,
    pub warnings: Vec<Problem>,
    strips: Vec<Strip>,
    /// Where the next picture goes, and the height of the current row.
    cursor: Rect,
}

impl Atlas {
    /// A PNG in a pack's `resources` folder replaces the built-in sprite with the same name.
    pub fn new(art: &Art) -> Self {
        let side = ATLAS_WIDTH as u16;
        let image = Image {
            bytes: vec![0; (ATLAS_WIDTH * ATLAS_WIDTH * 4) as usize],
            width: side,
            height: side,
        };
        let mut atlas = Self { image, warnings: Vec::new(), strips: Vec::new(), cursor: WHITE };
        atlas.cursor.width = 0;
        atlas.add(&Bitmap::square(4, [255; 4]));
        let slots = art.slots();
        let mut pictures = Vec::new();
        for slot in &slots {
            let picture = atlas.choose(art, slot);
            let strip = atlas.add(&picture.bitmap);
            atlas.strips.push(strip);
            pictures.push(picture);
        }
        for slot in slots {
            // A built-in walk cycle is used only if the standing picture is one of its frames.
            let still = slot.sprite.index();
            let walk = slot.sprite.walking().index();
            if !pictures[walk].is_custom
                && !pictures[walk].bitmap.has_frame(&pictures[still].bitmap)
            {
                atlas.strips[walk] = atlas.strips[still];
            }
        }
        atlas
    }

    pub fn print_warnings(self) -> Self {
        for warning in &self.warnings {
            crate::text::print_error(warning);
        }
        self
    }

    pub fn strip(&self, sprite: Sprite) -> Strip {
        self.strips[sprite.index()]
    }

    fn choose(&mut self, art: &Art, slot: &Slot) -> ChosenPicture {
        // A broken file in `resources/sprites` still compiles, so show magenta for it.
        let built_in = Bitmap::decode(slot.built_in, slot.sprite)
            .unwrap_or_else(|_| Bitmap::square(20, MAGENTA));
        match art.bitmap_for(slot) {
            Ok(Some(bitmap)) => return ChosenPicture { is_custom: bitmap != built_in, bitmap },
            Ok(None) => {}
            Err(reason) => self.warnings.push(unusable_sprite(art, slot, &reason)),
        }
        ChosenPicture { bitmap: built_in, is_custom: false }
    }

    fn add(&mut self, picture: &Bitmap) -> Strip {
        let frames = picture.frames;
        let is_opaque = picture.is_opaque();
        let frame_width = (picture.width / frames) as i32;
        let height = picture.height as i32;
        let width = picture.width as i32;
        if self.cursor.x + width > ATLAS_WIDTH {
            self.cursor = Rect::new(0, self.cursor.y + self.cursor.height + 1, 0, 0);
        }
        let Rect { x, y, .. } = self.cursor;
        self.image
            .bytes
            .resize(self.image.bytes.len().max(((y + height) * ATLAS_WIDTH * 4) as usize), 0);
        self.image.height = (self.image.bytes.len() / (ATLAS_WIDTH * 4) as usize) as u16;
        for (row, pixels) in (y..).zip(picture.bytes.chunks(picture.width * 4)) {
            let start = ((row * ATLAS_WIDTH + x) * 4) as usize;
            self.image.bytes[start..start + width as usize * 4].copy_from_slice(pixels);
        }
        self.cursor = Rect::new(x + width + 1, y, 0, self.cursor.height.max(height));
        Strip { first: Rect::new(x, y, frame_width, height), frames, is_opaque }
    }
}

struct ChosenPicture {
    bitmap: Bitmap,
    /// Whether this is a custom picture, and not the built-in one.
    is_custom: bool,
}
