//! The atlas holds every sprite, built-in or custom, in one image, so a frame needs few draw calls.

use crate::assets::sprite::{Art, Bitmap, Slot, Sprite};
use crate::draw::Rect;
use crate::pack::Problem;
use crate::pack::source::unusable_sprite;
use macroquad::prelude::Image;

const SIDE: i32 = 512;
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
    shelf: Rect,
}

impl Atlas {
    /// A PNG in a pack's `resources` folder replaces the built-in sprite with the same name.
    pub fn new(art: &Art) -> Self {
        let side = SIDE as u16;
        let image = Image { bytes: vec![0; (SIDE * SIDE * 4) as usize], width: side, height: side };
        let mut atlas = Self { image, warnings: Vec::new(), strips: Vec::new(), shelf: WHITE };
        atlas.shelf.width = 0;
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
            if !pictures[walk].is_own && !pictures[walk].bitmap.has_frame(&pictures[still].bitmap) {
                atlas.strips[walk] = atlas.strips[still];
            }
        }
        atlas
    }

    pub fn tell_warnings(self) -> Self {
        for warning in &self.warnings {
            crate::text::tell(warning);
        }
        self
    }

    pub fn strip(&self, sprite: Sprite) -> Strip {
        self.strips[sprite.index()]
    }

    fn choose(&mut self, art: &Art, slot: &Slot) -> Chosen {
        // A broken file in `resources/sprites` still compiles, so show magenta for it.
        let built_in = Bitmap::decode(slot.built_in, slot.sprite)
            .unwrap_or_else(|_| Bitmap::square(20, MAGENTA));
        match art.bitmap_for(slot) {
            Ok(Some(bitmap)) => return Chosen { is_own: bitmap != built_in, bitmap },
            Ok(None) => {}
            Err(reason) => self.warnings.push(unusable_sprite(art, slot, &reason)),
        }
        Chosen { bitmap: built_in, is_own: false }
    }

    fn add(&mut self, picture: &Bitmap) -> Strip {
        let frames = picture.frames;
        let is_opaque = picture.is_opaque();
        let frame_width = (picture.width / frames) as i32;
        let height = picture.height as i32;
        let width = picture.width as i32;
        if self.shelf.x + width > SIDE {
            self.shelf = Rect::new(0, self.shelf.y + self.shelf.height + 1, 0, 0);
        }
        let Rect { x, y, .. } = self.shelf;
        self.image.bytes.resize(self.image.bytes.len().max(((y + height) * SIDE * 4) as usize), 0);
        self.image.height = (self.image.bytes.len() / (SIDE * 4) as usize) as u16;
        for (row, pixels) in (y..).zip(picture.bytes.chunks(picture.width * 4)) {
            let start = ((row * SIDE + x) * 4) as usize;
            self.image.bytes[start..start + width as usize * 4].copy_from_slice(pixels);
        }
        self.shelf = Rect::new(x + width + 1, y, 0, self.shelf.height.max(height));
        Strip { first: Rect::new(x, y, frame_width, height), frames, is_opaque }
    }
}

struct Chosen {
    bitmap: Bitmap,
    /// Whether this is a custom picture, and not the built-in one.
    is_own: bool,
}
