//! Finds words and sprites in a screenshot, so that no test needs to know a screen's layout.

use std::process::Command;

const GLYPH_WIDTH: usize = 8;
const GLYPH_HEIGHT: usize = 14;
const GLYPHS_PER_ROW: usize = 16;
pub const TILE: usize = 20;

pub type Colour = [u8; 3];
pub type Place = (usize, usize);

pub struct Picture {
    width: usize,
    height: usize,
    pixels: Vec<u8>,
}

impl Picture {
    /// The ImageMagick options that print the format that `read` expects.
    pub const FORMAT: &str = "-type TrueColorAlpha -depth 8 pam:-";

    pub fn read(pam: &[u8]) -> Option<Self> {
        let end = pam.windows(7).position(|bytes| bytes == b"ENDHDR\n")? + 7;
        let header = std::str::from_utf8(&pam[..end]).ok()?;
        let field = |name| header.lines().find_map(|line| line.strip_prefix(name)?.parse().ok());
        let pixels = pam[end..].to_vec();
        (field("DEPTH ")? == 4).then_some(Self {
            width: field("WIDTH ")?,
            height: field("HEIGHT ")?,
            pixels,
        })
    }

    pub fn shipped(name: &str) -> Self {
        let groups = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/resources/sprites"));
        let mut paths =
            groups.unwrap().map(|group| group.unwrap().path().join(name).with_extension("png"));
        let path = paths.find(|path| path.exists()).expect(name);
        let mut convert = Command::new("convert");
        convert.arg(path).args(Self::FORMAT.split(' '));
        Self::read(&convert.output().expect("convert").stdout).expect(name)
    }

    pub fn size(&self) -> (usize, usize) {
        (self.width, self.height)
    }

    pub fn colour(&self, (x, y): Place) -> Colour {
        let start = 4 * (y * self.width + x);
        self.pixels[start..start + 3].try_into().unwrap()
    }

    fn is_opaque(&self, (x, y): Place) -> bool {
        self.pixels[4 * (y * self.width + x) + 3] == 255
    }

    /// The top left corner of each area of this size.
    fn corners(&self, width: usize, height: usize) -> impl Iterator<Item = Place> {
        grid((self.width + 1).saturating_sub(width), (self.height + 1).saturating_sub(height))
    }

    /// Returns the middle of the first place that shows these ASCII words, in any colour and size.
    pub fn find_text(&self, words: &str) -> Option<Place> {
        let font = Self::shipped("font");
        let width = GLYPH_WIDTH * words.len();
        let is_ink = |&(x, y): &Place| {
            let glyph = usize::from(words.as_bytes()[x / GLYPH_WIDTH] - b' ');
            let left = glyph % GLYPHS_PER_ROW * GLYPH_WIDTH;
            font.is_opaque((left + x % GLYPH_WIDTH, glyph / GLYPHS_PER_ROW * GLYPH_HEIGHT + y))
        };
        let (ink, paper): (Vec<_>, Vec<_>) = grid(width, GLYPH_HEIGHT).partition(is_ink);
        for scale in 1..=4 {
            for (left, top) in self.corners(width * scale, GLYPH_HEIGHT * scale) {
                let colour = |&(x, y): &Place| self.colour((left + x * scale, top + y * scale));
                let pen = colour(&ink[0]);
                if colour(&paper[0]) != pen
                    && ink.iter().all(|place| colour(place) == pen)
                    && paper.iter().all(|place| colour(place) != pen)
                {
                    return Some((left + width * scale / 2, top + GLYPH_HEIGHT * scale / 2));
                }
            }
        }
        None
    }

    /// The middle of each tile that shows this sprite's first frame, in reading order.
    pub fn find_sprites(&self, name: &str) -> Vec<Place> {
        let sprite = Self::shipped(name);
        // The editor draws its grid and its cursor over a tile's edges.
        let inside = grid(TILE - 6, TILE - 6).map(|(x, y)| (x + 3, y + 3));
        let solid: Vec<_> = inside.filter(|&place| sprite.is_opaque(place)).collect();
        let shows_it = |&(left, top): &Place| {
            solid.iter().all(|&(x, y)| self.colour((left + x, top + y)) == sprite.colour((x, y)))
        };
        let tiles = self.corners(TILE, TILE).filter(|(x, y)| x % TILE == 0 && y % TILE == 0);
        tiles.filter(shows_it).map(|(x, y)| (x + TILE / 2, y + TILE / 2)).collect()
    }
}

fn grid(width: usize, height: usize) -> impl Iterator<Item = Place> {
    (0..height).flat_map(move |y| (0..width).map(move |x| (x, y)))
}
