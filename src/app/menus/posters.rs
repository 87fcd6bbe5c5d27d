//! The pictures on the title screen's cards: scenes of four tiles by three, at twice their size.

use crate::assets::sprite::Sprite::{self, *};
use crate::draw::{Canvas, Picture, Rect, colours};
use crate::world::{Direction, Point, TILE};

pub(super) struct Poster {
    /// The ground of each row. None is the classic floor.
    grounds: [Option<Sprite>; 3],
    /// Each thing has a column, a row and a frame. Creatures on the right face left.
    things: &'static [(Sprite, i32, i32, usize)],
}

#[rustfmt::skip]
const PACKS: &[(&str, Poster)] = &[
    ("classic", Poster { grounds: [Some(Stonewall), None, None], things: &[
        (WizardRight, 0, 1, 0), (Fireball, 1, 1, 0), (Gremlin, 3, 1, 0),
        (Brickwall, 0, 2, 0), (Brickwall, 1, 2, 0), (Exit, 3, 2, 0),
    ] }),
    ("tower", Poster { grounds: [Some(LibraryWall), Some(LibraryFloor), Some(LibraryFloor)], things: &[
        (Door, 0, 1, 0), (Hunter, 3, 1, 0), (RuneBrick, 2, 1, 0),
        (WizardRight, 0, 2, 0), (FrostBolt, 1, 2, 0), (Gremlin, 3, 2, 0), (Ice, 3, 2, 0),
    ] }),
    ("gold", Poster { grounds: [Some(PalaceFloor); 3], things: &[
        (ColourBrick, 0, 0, 0), (ColourBrick, 1, 0, 1), (ColourBrick, 2, 0, 3), (ColourBrick, 3, 0, 4),
        (Ball, 1, 1, 1), (Devil, 3, 1, 0), (Bucket, 0, 2, 2), (Gold, 2, 2, 0), (Gold, 3, 2, 0),
    ] }),
    ("dungeon", Poster { grounds: [Some(DungeonWall), Some(DungeonFloor), Some(DungeonFloor)], things: &[
        (KnightRight, 0, 1, 0), (Skeleton, 2, 1, 0), (Bat, 3, 1, 0),
        (Barrel, 0, 2, 0), (Spikes, 2, 2, 2), (DoorKey, 3, 2, 0),
    ] }),
    ("siege", Poster { grounds: [Some(Turf), Some(Road), Some(Turf)], things: &[
        (ArrowTower, 1, 0, 0), (FrostTower, 3, 0, 0), (MortarTower, 0, 2, 0), (StormTower, 2, 2, 0),
        (Runner, 1, 1, 0), (Grunt, 2, 1, 0), (Ironhead, 3, 1, 0),
    ] }),
    ("duel", Poster { grounds: [Some(Rock), Some(Dirt), Some(Dirt)], things: &[
        (RangerRight, 0, 1, 0), (Arrow, 1, 1, 2), (KnightRight, 3, 1, 0),
        (Torch, 0, 2, 0), (Boulder, 1, 2, 0), (Treasure, 3, 2, 0),
    ] }),
];

#[rustfmt::skip]
pub(super) const EDITOR: Poster = Poster { grounds: [Some(Meadow); 3], things: &[
    (Stonewall, 0, 0, 0), (Stonewall, 1, 0, 0), (Stonewall, 0, 1, 0), (Stonewall, 0, 2, 0),
    (ToolBrush, 2, 0, 0), (Imp, 2, 1, 0), (Flag, 1, 2, 0), (ToolPalette, 3, 2, 0),
] };

#[rustfmt::skip]
pub(super) const MORE: Poster = Poster { grounds: [Some(Water); 3], things: &[
    (Skiff, 0, 1, 0), (Galleon, 2, 2, 0), (Glider, 3, 0, 0), (Star, 1, 0, 0),
] };

pub(super) fn of_pack(name: &str) -> Option<&'static Poster> {
    PACKS.iter().find(|(pack, _)| *pack == name).map(|(_, poster)| poster)
}

pub(super) fn draw(canvas: &mut dyn Canvas, poster: Option<&Poster>, corner: Point) {
    canvas.rectangle(Rect::new(corner.x, corner.y, 8 * TILE, 6 * TILE), colours::BEIGE);
    let Some(poster) = poster else { return };
    let place = |column, row| corner + Point::new(2 * column * TILE, 2 * row * TILE).middle();
    for (row, ground) in (0..).zip(poster.grounds) {
        let Some(ground) = ground else { continue };
        for column in 0..4 {
            let picture = Picture::of(ground).frame((column + 2 * row) as usize);
            canvas.sprite(picture.scaled(2), place(column, row));
        }
    }
    for &(sprite, column, row, frame) in poster.things {
        let is_turned = column >= 2 && sprite.walking() != sprite;
        let facing = if is_turned { Direction::Left } else { Direction::Right };
        canvas
            .sprite(Picture::of(sprite).frame(frame).facing(facing).scaled(2), place(column, row));
    }
}
