//! Every sprite in one image, so that a frame needs few draw calls. People's own PNGs come in here.

use crate::disk::{self, Limit};
use crate::draw::Rect;
use crate::pack::Problem;
use crate::sprite::{Art, BUILT_IN, Sprite, path_in};
use macroquad::prelude::{Image, ImageFormat};
use std::path::Path;

const SIDE: i32 = 512;
const LONGEST_RUN: i32 = 12;
const PNG_LIMIT: Limit = Limit::mebibytes(1, "a sprite");
/// A white square in the atlas's corner, which rectangles are drawn with.
pub(super) const WHITE: Rect = Rect::new(0, 0, 4, 4);

/// Where a sprite's row of frames is in the atlas.
#[derive(Clone, Copy)]
pub(super) struct Strip {
    first: Rect,
    frames: usize,
    pub is_opaque: bool,
    /// A wall stands in the atlas several times in a row, so that a run of them can be one square.
    pub copies: i32,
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
    /// Where the next picture goes, and how high the present shelf is.
    shelf: Rect,
}

impl Atlas {
    /// A PNG in the `resources` of a pack takes the place of the built-in sprite of its name.
    pub fn new(art: &Art) -> Self {
        let folder = art.folder.as_deref();
        let side = SIDE as u16;
        let image = Image { bytes: vec![0; (SIDE * SIDE * 4) as usize], width: side, height: side };
        let mut atlas = Self { image, warnings: Vec::new(), strips: Vec::new(), shelf: WHITE };
        atlas.shelf.width = 0;
        atlas.add(&Image::gen_image_color(4, 4, macroquad::color::WHITE), 1);
        // Each sprite, with its file's name and the picture to fall back on.
        let mut sprites: Vec<_> = BUILT_IN
            .iter()
            .map(|&(sprite, name, bytes)| (sprite, name.to_owned(), bytes))
            .collect();
        for (index, own) in art.own.iter().enumerate() {
            let (still, stand_in) = (Sprite::own(index), own.stand_in);
            sprites.push((still, own.name.clone(), BUILT_IN[stand_in.index()].2));
            sprites.push((
                still.walking(),
                format!("{}_walk", own.name),
                BUILT_IN[stand_in.walking().index()].2,
            ));
        }
        let pictures: Vec<_> = sprites
            .iter()
            .map(|(sprite, name, bytes)| atlas.choose(*sprite, name, bytes, folder))
            .collect();
        atlas.strips =
            pictures.iter().map(|picture| atlas.add(&picture.image, picture.frames)).collect();
        for (sprite, ..) in sprites {
            // Our walk cycle goes only with our standing picture, which is one of its frames.
            let (still, walk) = (sprite.index(), sprite.walking().index());
            if !pictures[walk].is_own && !pictures[walk].has_frame(&pictures[still].image) {
                atlas.strips[walk] = atlas.strips[still];
            }
        }
        atlas
    }

    pub fn tell_warnings(self) -> Self {
        self.warnings.iter().for_each(crate::text::tell);
        self
    }

    pub fn strip(&self, sprite: Sprite) -> Strip {
        self.strips[sprite.index()]
    }

    fn choose(
        &mut self,
        sprite: Sprite,
        name: &str,
        built_in: &[u8],
        folder: Option<&Path>,
    ) -> Png {
        let path = folder.map(|folder| path_in(folder, name));
        if let Some(path) = path.filter(|path| disk::exists(path)) {
            let own = disk::read(&path, PNG_LIMIT).and_then(|bytes| {
                Ok(Png { is_own: bytes != built_in, ..Png::decode(&bytes, sprite)? })
            });
            match own {
                Ok(own) => return own,
                Err(reason) => {
                    let message = format!("{reason}; the built-in sprite is used");
                    self.warnings.push(Problem::warning(path.display(), message));
                }
            }
        }
        // A broken file in the repository's own `resources` is compiled in as well.
        Png::decode(built_in, sprite).unwrap_or_else(|_| Png::placeholder())
    }

    fn add(&mut self, picture: &Image, frames: usize) -> Strip {
        let is_opaque = picture.bytes.chunks(4).all(|pixel| pixel[3] == 255);
        let copies = if is_opaque && frames == 1 && picture.width <= 20 { LONGEST_RUN } else { 1 };
        let (frame_width, height) =
            (i32::from(picture.width) / frames as i32, i32::from(picture.height));
        let width = i32::from(picture.width) * copies;
        if self.shelf.x + width > SIDE {
            self.shelf = Rect::new(0, self.shelf.y + self.shelf.height + 1, 0, 0);
        }
        let Rect { x, y, .. } = self.shelf;
        self.image.bytes.resize(self.image.bytes.len().max(((y + height) * SIDE * 4) as usize), 0);
        self.image.height = (self.image.bytes.len() / (SIDE * 4) as usize) as u16;
        for (row, pixels) in (y..).zip(picture.bytes.chunks(usize::from(picture.width) * 4)) {
            let start = ((row * SIDE + x) * 4) as usize;
            self.image.bytes[start..start + width as usize * 4]
                .copy_from_slice(&pixels.repeat(copies as usize));
        }
        self.shelf = Rect::new(x + width + 1, y, 0, self.shelf.height.max(height));
        Strip { first: Rect::new(x, y, frame_width, height), frames, is_opaque, copies }
    }
}

struct Png {
    image: Image,
    frames: usize,
    /// Whether it is someone's own, and not the built-in picture.
    is_own: bool,
}

impl Png {
    fn decode(bytes: &[u8], sprite: Sprite) -> Result<Self, String> {
        // The header is read first, so that a huge picture is refused and not unpacked.
        let number = |at: usize| Some(u32::from_be_bytes(bytes.get(at..at + 4)?.try_into().ok()?));
        let size = number(16).zip(number(20)).filter(|_| bytes.starts_with(b"\x89PNG"));
        let (width, height) = size.ok_or("it is not a PNG file")?;
        let frames = sprite.frames_in(width, height)?;
        let image = Image::from_file_with_format(bytes, Some(ImageFormat::Png));
        Ok(Self { image: image.map_err(|_| "the PNG is damaged")?, frames, is_own: false })
    }

    fn placeholder() -> Self {
        Self {
            image: Image::gen_image_color(20, 20, macroquad::color::MAGENTA),
            frames: 1,
            is_own: false,
        }
    }

    fn has_frame(&self, still: &Image) -> bool {
        let row = usize::from(still.width) * 4;
        let rows_from = |frame| self.image.bytes.chunks(row).skip(frame).step_by(self.frames);
        self.image.bytes == still.bytes
            || (0..self.frames).any(|frame| rows_from(frame).eq(still.bytes.chunks(row)))
    }
}
