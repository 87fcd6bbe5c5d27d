use super::*;
use png::chunk::ChunkType;
use png::{BitDepth, ColorType, Encoder};

/// Makes a PNG of one pixel, with one extra chunk before the pixel data.
fn pixel(colour: ColorType, depth: BitDepth, data: &[u8], extra: (&[u8; 4], &[u8])) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = Encoder::new(&mut file, 1, 1);
    encoder.set_color(colour);
    encoder.set_depth(depth);
    if colour == ColorType::Indexed {
        encoder.set_palette(&[1, 2, 3][..]);
    }
    let mut writer = encoder.write_header().unwrap();
    writer.write_chunk(ChunkType(*extra.0), extra.1).unwrap();
    writer.write_image_data(data).unwrap();
    writer.finish().unwrap();
    file
}

/// Grey, indexed and 16-bit pictures, with or without transparency, all decode to 8-bit RGBA.
#[test]
fn every_kind_of_png_decodes() {
    let nothing = (b"noTe", &[][..]);
    for (colour, depth, data, extra, expected) in [
        (ColorType::Grayscale, BitDepth::One, &[128][..], nothing, [255; 4]),
        (ColorType::GrayscaleAlpha, BitDepth::Eight, &[7, 9], nothing, [7, 7, 7, 9]),
        (ColorType::Rgb, BitDepth::Eight, &[1, 2, 3], nothing, [1, 2, 3, 255]),
        (ColorType::Indexed, BitDepth::Four, &[0], (b"tRNS", &[4]), [1, 2, 3, 4]),
        (ColorType::Rgba, BitDepth::Sixteen, &[1, 1, 2, 2, 3, 3, 4, 4], nothing, [1, 2, 3, 4]),
    ] {
        let bitmap = Bitmap::decode(&pixel(colour, depth, data, extra), Sprite::Slime).unwrap();
        assert_eq!(bitmap.bytes, expected, "{colour:?}");
    }
}

/// Colour profiles and text chunks are ignored, even when they are broken and very large.
#[test]
fn profiles_and_text_are_ignored() {
    for kind in [b"iCCP", b"zTXt", b"iTXt", b"tEXt"] {
        let png = pixel(ColorType::Grayscale, BitDepth::Eight, &[7], (kind, &vec![1; 1_000_000]));
        assert_eq!(Bitmap::decode(&png, Sprite::Slime).unwrap().bytes, [7, 7, 7, 255]);
    }
}

/// A palette or a transparency table of any length, in any kind of PNG, gives pixels or an error.
#[test]
fn no_length_of_palette_panics() {
    let lengths = [0, 1, 2, 3, 4, 5, 6, 255, 256, 257, 767, 768, 769, 771, 3000];
    for (colour, depth, data) in [
        (ColorType::Indexed, BitDepth::One, &[128][..]),
        (ColorType::Indexed, BitDepth::Eight, &[255]),
        (ColorType::Grayscale, BitDepth::Two, &[64]),
        (ColorType::Grayscale, BitDepth::Sixteen, &[1, 2]),
        (ColorType::Rgb, BitDepth::Eight, &[1, 2, 3]),
    ] {
        for (palette, clear) in
            lengths.into_iter().flat_map(|palette| lengths.map(|clear| (palette, clear)))
        {
            let mut file = Vec::new();
            let mut encoder = Encoder::new(&mut file, 1, 1);
            encoder.set_color(colour);
            encoder.set_depth(depth);
            encoder.set_palette(vec![9; palette]);
            encoder.set_trns(vec![9; clear]);
            encoder.write_header().unwrap().write_image_data(data).unwrap();
            match Bitmap::decode(&file, Sprite::Slime) {
                Ok(bitmap) => {
                    assert_eq!(bitmap.bytes.len(), 4);
                    assert_eq!(palette % 3, 0);
                }
                Err(reason) => assert_eq!(reason, "the PNG is damaged"),
            }
        }
    }
}

/// A picture in memory has the same size limit as a file.
#[test]
fn a_picture_in_memory_is_limited() {
    let files = [("slime".to_owned(), vec![0; (1 << 20) + 1])];
    let pictures = Pictures {
        folder: None,
        files: std::sync::Arc::new(
            files.map(|(name, png): (String, Vec<u8>)| (name, png.into())).into(),
        ),
    };
    assert!(pictures.read("slime").unwrap_err().contains("over 1 MiB"));
}

/// A picture that is encoded for sharing keeps every pixel, with or without a palette.
#[test]
fn a_small_png_keeps_its_pixels() {
    for colours in [1, 16, 256, 257] {
        let mut random = crate::world::Random::new(5);
        let mut shades: Vec<u32> = (0..colours).collect();
        shades.resize_with(400, || random.between(0..=colours - 1));
        let bytes = shades.iter().flat_map(|shade| shade.wrapping_mul(2_654_435_761).to_le_bytes());
        let bitmap = Bitmap { width: 20, height: 20, frames: 1, bytes: bytes.collect() };
        let png = bitmap.encode_small().unwrap();
        assert!(Bitmap::decode(&png, Sprite::Gremlin).unwrap() == bitmap, "{colours}");
        assert!(colours != 16 || png.len() < bitmap.encode().unwrap().len() / 2);
    }
}
