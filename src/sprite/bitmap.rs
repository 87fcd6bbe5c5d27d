//! A PNG's pixels, unpacked in bounded memory whatever else the file holds.

use super::Sprite;
use png::{Decoder, Limits, Transformations};

/// Room for the largest file's chunks and the largest sheet's pixels.
const DECODER_LIMITS: Limits = Limits { bytes: 4 << 20 };

#[derive(PartialEq)]
pub(crate) struct Bitmap {
    pub width: usize,
    pub height: usize,
    /// How many pictures stand side by side in it.
    pub frames: usize,
    /// Red, green, blue and alpha, row by row.
    pub bytes: Vec<u8>,
}

impl Bitmap {
    pub fn square(side: usize, colour: [u8; 4]) -> Self {
        Self { width: side, height: side, frames: 1, bytes: colour.repeat(side * side) }
    }

    /// An error says why the file cannot stand for `sprite`.
    pub fn decode(png: &[u8], sprite: Sprite) -> Result<Self, String> {
        const DAMAGED: &str = "the PNG is damaged";
        if !png.starts_with(b"\x89PNG") {
            return Err("it is not a PNG file".into());
        }
        let mut decoder = Decoder::new_with_limits(png, DECODER_LIMITS);
        // These are compressed too, and can unpack to a thousand times the file's size.
        decoder.set_ignore_iccp_chunk(true);
        decoder.set_ignore_text_chunk(true);
        decoder.set_transformations(Transformations::normalize_to_color8());
        // The header is read first, so that a huge picture is refused and not unpacked.
        let (width, height) = decoder.read_header_info().or(Err(DAMAGED))?.size();
        let frames = sprite.frames_in(width, height)?;

        let mut reader = decoder.read_info().or(Err(DAMAGED))?;
        let mut samples = vec![0; reader.output_buffer_size()];
        let found = reader.next_frame(&mut samples).or(Err(DAMAGED))?;
        if (found.width, found.height) != (width, height) {
            return Err(DAMAGED.into());
        }
        let mut bytes = Vec::new();
        for pixel in samples.chunks(found.color_type.samples()) {
            match *pixel {
                [grey] => bytes.extend([grey, grey, grey, 255]),
                [grey, alpha] => bytes.extend([grey, grey, grey, alpha]),
                [red, green, blue] => bytes.extend([red, green, blue, 255]),
                _ => bytes.extend(pixel),
            }
        }
        Ok(Self { width: width as usize, height: height as usize, frames, bytes })
    }

    pub fn is_opaque(&self) -> bool {
        self.bytes.chunks(4).all(|pixel| pixel[3] == 255)
    }

    /// Whether `still` is this picture, or one of its frames.
    pub fn has_frame(&self, still: &Self) -> bool {
        let row = still.width * 4;
        let rows_of = |frame| self.bytes.chunks(row).skip(frame).step_by(self.frames);
        self.bytes == still.bytes
            || (0..self.frames).any(|frame| rows_of(frame).eq(still.bytes.chunks(row)))
    }
}
