//! The colours of everything that is not a sprite.

use super::{Rgba, Style};
use crate::world::Colour;

pub(crate) const BEIGE: Rgba = Rgba::opaque(191, 153, 114);
pub(crate) const SHADOW: Rgba = Rgba::opaque(160, 124, 94);
pub(crate) const INK: Rgba = Rgba::opaque(22, 16, 28);
pub(crate) const PANEL: Rgba = Rgba::opaque(36, 28, 44);
pub(crate) const RAISED: Rgba = Rgba::opaque(62, 50, 76);
pub(crate) const LIT: Rgba = Rgba::opaque(84, 68, 104);
pub(crate) const EDGE: Rgba = Rgba::opaque(104, 88, 122);

pub(crate) const CREAM: Rgba = Rgba::opaque(250, 242, 224);
pub(crate) const MIST: Rgba = Rgba::opaque(190, 180, 204);
pub(crate) const GOLD: Rgba = Rgba::opaque(255, 206, 72);
pub(crate) const FLAME: Rgba = Rgba::opaque(255, 152, 52);
pub(crate) const RED: Rgba = Rgba::opaque(255, 140, 130);
pub(crate) const GREEN: Rgba = Rgba::opaque(140, 226, 84);
pub(crate) const ICE: Rgba = Rgba::opaque(132, 218, 255);
pub(crate) const VIOLET: Rgba = Rgba::opaque(208, 156, 255);

pub(crate) fn of(colour: Colour) -> Rgba {
    [ICE, FLAME, RED, GREEN, VIOLET][colour as usize]
}

pub(crate) const TEXT: Style = Style::plain(CREAM);
pub(crate) const QUIET: Style = Style::plain(MIST);
pub(crate) const ACCENT: Style = Style::plain(GOLD);
pub(crate) const GOOD: Style = Style::plain(GREEN);
pub(crate) const BAD: Style = Style::plain(RED);
