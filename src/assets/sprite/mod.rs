//! The built-in sprites, and the sizes that a pack's custom sprites must have to replace them.

mod art;
mod bitmap;
pub(crate) mod drawing;
mod table;
#[cfg(test)]
mod tests;

pub(crate) use art::{Art, CustomSprite, PNG_LIMIT, Pictures, Slot};
pub(crate) use bitmap::Bitmap;
pub(crate) use table::{BUILT_IN, Sprite};

const MAX_FRAMES: u32 = 8;

impl Sprite {
    pub fn own(index: usize) -> Self {
        Self::Own(2 * index as u8)
    }

    pub fn named(name: &str) -> Option<Self> {
        BUILT_IN
            .iter()
            .find(|&&(sprite, known, _)| {
                known.eq_ignore_ascii_case(name) && sprite.sheet_size().is_none()
            })
            .map(|&(sprite, ..)| sprite)
    }

    /// Lists the built-in pictures with the same use as this one: shots, towers, creatures or objects.
    pub fn similar_names(self) -> impl Iterator<Item = &'static str> {
        let is = |sprite: Self, prefix| BUILT_IN[sprite.index()].1.starts_with(prefix);
        let is_shot = move |sprite| {
            matches!(sprite, Self::Slime | Self::Bone | Self::Ember) || is(sprite, "siege/bolt")
        };
        let is_alike = move |other: Self| match self {
            _ if is_shot(self) => is_shot(other),
            Self::ArrowTower => is(other, "siege/tower"),
            Self::Crate => is(other, "stock/"),
            _ => other.walking() != other,
        };
        BUILT_IN.iter().filter(move |&&(other, ..)| is_alike(other)).map(|&(_, name, _)| name)
    }

    /// Returns the sprite's walk cycle, or the sprite itself if it has none.
    pub fn walking(self) -> Self {
        if let Self::Own(number) = self {
            return Self::Own(number | 1);
        }
        let is_walk = |name: &str| name.strip_suffix("_walk") == Some(BUILT_IN[self.index()].1);
        BUILT_IN
            .get(self.index() + 1)
            .filter(|(_, name, _)| is_walk(name))
            .map_or(self, |&(walk, ..)| walk)
    }

    /// The exact size that a font or logo image must have. It is `None` for other sprites.
    fn sheet_size(self) -> Option<(u32, u32)> {
        match self {
            Self::Logo => Some((92, 22)),
            Self::Font => Some((128, 98)),
            Self::Alphabets => Some((256, 224)),
            _ => None,
        }
    }

    /// The longest side that a frame may have, in pixels.
    pub fn longest_side(self) -> u32 {
        match self {
            Self::Slash => 60,
            Self::Ogre | Self::OgreWalk | Self::Lich | Self::LichWalk | Self::Own(_) => 32,
            Self::Warlord | Self::WarlordWalk | Self::Wyrm | Self::WyrmWalk => 32,
            Self::Dreadnought | Self::DreadnoughtWalk | Self::Keep => 32,
            Self::Guardian | Self::GuardianWalk | Self::GiantSlime => 32,
            Self::PipFace | Self::MaraFace | Self::VexFace => 32,
            Self::PennyFace | Self::BrockFace | Self::FreyaFace => 32,
            _ => 20,
        }
    }

    /// Returns how many frames a PNG of this size has, or why it cannot be used for this sprite.
    pub fn frames_in(self, width: u32, height: u32) -> Result<usize, String> {
        let side = self.longest_side();
        let expected = match self.sheet_size() {
            Some(size) if (width, height) == size => return Ok(1),
            Some((width, height)) => format!("{width}x{height}"),
            _ if (1..=side).contains(&width) && (1..=side).contains(&height) => return Ok(1),
            _ if (1..=side).contains(&height)
                && width % height == 0
                && (1..=MAX_FRAMES).contains(&(width / height)) =>
            {
                return Ok((width / height) as usize);
            }
            _ => format!("at most {side}x{side}, or a row of up to {MAX_FRAMES} such squares"),
        };
        Err(format!("it is {width}x{height} pixels, expected {expected}"))
    }
}
