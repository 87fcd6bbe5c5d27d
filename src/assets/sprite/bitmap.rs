//! Decodes and encodes PNG files. Decoding uses limited memory, whatever the file contains.

use super::{MAX_FRAMES, Sprite};
use png::{
    ColorType, Compression, Decoder, Encoder, EncodingError, FilterType, Limits, Transformations,
};

/// The longest side, in pixels, of a picture that is imported and scaled down.
const MAX_SIDE: u32 = 4096;
/// This is enough memory for the largest file's chunks and the largest sprite sheet's pixels.
const DECODER_LIMITS: Limits = Limits { bytes: 4 << 20 };

#[derive(PartialEq)]
pub(crate) struct Bitmap {
    pub width: usize,
    pub height: usize,
    /// How many animation frames are side by side in the picture.
    pub frames: usize,
    /// Red, green, blue and alpha, row by row.
    pub bytes: Vec<u8>,
}

impl Bitmap {
    pub fn square(side: usize, colour: [u8; 4]) -> Self {
        Self { width: side, height: side, frames: 1, bytes: colour.repeat(side * side) }
    }

    /// An error says why the file cannot be used for `sprite`.
    pub fn decode(png: &[u8], sprite: Sprite) -> Result<Self, String> {
        Self::decode_if(png, |width, height| sprite.frames_in(width, height))
    }

    /// Decodes a picture that will be scaled down. A row of squares is treated as frames.
    pub fn decode_large(png: &[u8]) -> Result<Self, String> {
        Self::decode_if(png, |width, height| match width / height.max(1) {
            _ if width.max(height) > MAX_SIDE => {
                Err(format!("it is {width}x{height} pixels, and the limit is {MAX_SIDE} each way"))
            }
            frames @ 1..=MAX_FRAMES if width % height == 0 => Ok(frames as usize),
            _ => Ok(1),
        })
    }

    /// `frames_in` returns the number of frames for a size, or the reason for refusing that size.
    fn decode_if(
        png: &[u8],
        frames_in: impl FnOnce(u32, u32) -> Result<usize, String>,
    ) -> Result<Self, String> {
        const DAMAGED: &str = "the PNG is damaged";
        if !png.starts_with(b"\x89PNG") {
            return Err("it is not a PNG file".into());
        }
        let mut decoder = Decoder::new_with_limits(png, DECODER_LIMITS);
        // These chunks are compressed too, and can grow to 1000 times the file's size.
        decoder.set_ignore_iccp_chunk(true);
        decoder.set_ignore_text_chunk(true);
        decoder.set_transformations(Transformations::normalize_to_color8());
        // The header is read first, so that a huge picture is refused and not unpacked.
        let (width, height) = decoder.read_header_info().or(Err(DAMAGED))?.size();
        let frames = frames_in(width, height)?;

        let mut reader = decoder.read_info().or(Err(DAMAGED))?;
        // The png crate panics on a palette that is not 1 to 256 whole colours.
        let is_whole = |palette: &[u8]| palette.len() % 3 == 0 && palette.len() <= 3 * 256;
        if !reader.info().palette.as_deref().is_none_or(is_whole) {
            return Err(DAMAGED.into());
        }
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

    pub fn encode(&self) -> Result<Vec<u8>, EncodingError> {
        self.encode_with(&self.bytes, |encoder| encoder.set_color(ColorType::Rgba))
    }

    /// Encodes with a palette if there are at most 256 colours, which keeps a share code short.
    pub fn encode_small(&self) -> Result<Vec<u8>, EncodingError> {
        let mut colours: Vec<&[u8]> = Vec::new();
        let mut indexes = Vec::new();
        for pixel in self.bytes.chunks(4) {
            let index = colours.iter().position(|&colour| colour == pixel).unwrap_or(colours.len());
            if index == colours.len() {
                colours.push(pixel);
            }
            let Ok(index) = u8::try_from(index) else { return self.encode() };
            indexes.push(index);
        }
        let palette: Vec<u8> = colours.iter().flat_map(|colour| &colour[..3]).copied().collect();
        let alphas: Vec<u8> = colours.iter().map(|colour| colour[3]).collect();
        self.encode_with(&indexes, |encoder| {
            encoder.set_color(ColorType::Indexed);
            encoder.set_palette(palette);
            encoder.set_trns(alphas);
            encoder.set_filter(FilterType::NoFilter);
        })
    }

    /// `configure` tells the encoder which colour format `data` has.
    fn encode_with(
        &self,
        data: &[u8],
        configure: impl FnOnce(&mut Encoder<&mut Vec<u8>>),
    ) -> Result<Vec<u8>, EncodingError> {
        let mut png = Vec::new();
        let mut encoder = Encoder::new(&mut png, self.width as u32, self.height as u32);
        encoder.set_compression(Compression::Best);
        configure(&mut encoder);
        let mut writer = encoder.write_header()?;
        writer.write_image_data(data)?;
        writer.finish()?;
        Ok(png)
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
