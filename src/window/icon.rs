//! The window's icon.

use macroquad::miniquad::conf::Icon;
use macroquad::prelude::Image;

pub(super) fn gremlin() -> Option<Icon> {
    let png = include_bytes!("../../resources/sprites/enemies/gremlin.png");
    let image = Image::from_file_with_format(png, None).ok()?;
    Some(Icon { small: scaled(&image), medium: scaled(&image), big: scaled(&image) })
}

/// Scales the first frame to the square that fills the array, at 4 bytes per pixel.
fn scaled<const BYTES: usize>(image: &Image) -> [u8; BYTES] {
    let side = (BYTES / 4).isqrt();
    let mut bytes = [0; BYTES];
    for (index, pixel) in bytes.chunks_mut(4).enumerate() {
        let x = index % side * image.height() / side;
        let y = index / side * image.height() / side;
        pixel.copy_from_slice(&image.get_image_data()[y * image.width() + x]);
    }
    bytes
}
