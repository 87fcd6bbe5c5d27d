//! Tests of the table of tile properties.

use super::*;
use Tile::*;

const RED_BRICK: Tile = ColouredBrick(Colour::Red);
const RED_BUCKET: Tile = Bucket(Colour::Red);

#[track_caller]
fn assert_sorts(is_wanted: fn(Tile) -> bool, matching: &[Tile], others: &[Tile]) {
    for &tile in matching.iter().chain(others) {
        assert_eq!(is_wanted(tile), matching.contains(&tile), "{tile:?}");
    }
}

/// Walls cast shadows. Things that stand on the floor do not.
#[test]
fn walls_cast_shadows() {
    assert_sorts(Tile::casts_shadow, &[Stone, Brick, Crumbling, Crate], &[Floor, Gold, Water]);
}

/// Only buckets, and tiles that need a certain colour, use the hero's colour.
#[test]
fn colour_matters_to_some_tiles() {
    let coloured = [RED_BUCKET, RED_BRICK, Key, Lock];
    assert_sorts(Tile::uses_colour, &coloured, &[Floor, Gold, Devil, LockedDoor]);
}

/// The ball cannot use tiles that must be pushed, attacked or stood on.
#[test]
fn some_tiles_need_a_walker() {
    let walkers = [Crate, LockedDoor, RuneBrick, Barrel, Door, Spikes, Heart];
    assert_sorts(Tile::needs_walker, &walkers, &[Floor, Brick, Exit, Gold, RED_BRICK]);
}

/// No classic tile turns on the rules for traps and items.
#[test]
fn classic_tiles_are_no_traps_or_items() {
    let classic = [Floor, Stone, Brick, RuneBrick, Exit, Pad, Door];
    assert_sorts(Tile::is_trap_or_item, &[Spikes, Heart, Barrel], &classic);
}

/// Marchers can cross pads, spikes and torches, but towers cannot be built on them.
#[test]
fn marchers_cross_what_lies_on_the_floor() {
    assert_sorts(|tile| tile.terrain().is_walkable(), &[Floor, Pad, Spikes, Torch], &[Turf, Brick]);
    assert_sorts(|tile| tile.terrain().takes_towers(), &[Floor, Turf], &[Pad, Spikes, Road]);
}
