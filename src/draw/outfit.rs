//! Draws a hero in three layers: armour, scarf and weapon. Each upgrade changes one layer.

use super::{Canvas, Picture, colours};
use crate::assets::sprite::Sprite;
use crate::world::{Direction, Hero, Outfit, Point};

/// One row for each number of pieces, from 0. Each sprite has 2 frames from the side, 2 from the
/// back and 2 from the front.
const ARMOURS: [(&str, Sprite); 4] = [
    ("No armour", Sprite::HeroInCloth),
    ("Leather armour", Sprite::HeroInLeather),
    ("Steel armour", Sprite::HeroInSteel),
    ("Golden armour", Sprite::HeroInGold),
];
/// One name for each attack, from 1. A weapon's sprite has a frame for each.
const MATERIALS: [&str; 6] = ["Wooden", "Bronze", "Steel", "Golden", "Crystal", "Fire"];

fn armour(outfit: Outfit) -> (&'static str, Sprite) {
    ARMOURS[(outfit.armour as usize).min(ARMOURS.len() - 1)]
}

fn material(outfit: Outfit) -> usize {
    (outfit.attack as usize).clamp(1, MATERIALS.len()) - 1
}

pub(crate) fn armour_name(outfit: Outfit) -> &'static str {
    armour(outfit).0
}

pub(crate) fn material_name(outfit: Outfit) -> &'static str {
    MATERIALS[material(outfit)]
}

/// `usual` is the picture that a hero with no outfit would have. Its frame, tint and size are used.
pub(crate) fn draw(
    canvas: &mut dyn Canvas,
    (hero, outfit): (Hero, Outfit),
    facing: Direction,
    usual: Picture,
    at: Point,
) {
    let (first_frame, mirror) = match facing {
        Direction::Left | Direction::Right => (0, facing),
        Direction::Up => (2, Direction::Left),
        Direction::Down => (4, Direction::Right),
    };
    let frame = first_frame + usual.frame % 2;
    let layer = |sprite| Picture { sprite, frame, facing: mirror, ..usual };
    let weapon = match hero {
        Hero::Knight => Sprite::HeldSword,
        Hero::Ranger => Sprite::HeldBow,
        Hero::Wizard | Hero::Ball | Hero::None => Sprite::HeldWand,
    };
    canvas.sprite(layer(armour(outfit).1), at);
    canvas.sprite(layer(Sprite::HeroScarf).tinted(colours::of(outfit.scarf)), at);
    canvas.sprite(layer(weapon).frame(material(outfit)), at);
}
