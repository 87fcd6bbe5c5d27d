//! The one table of things that a map can hold. The parser, the help page and the editor's
//! palette all read it, so a row added here appears in all three.

use super::layout::OUTSIDE;
use crate::assets::sprite::Sprite;
use crate::text::titled;
use crate::world::{BreedId, Colour, Effect, Grid, Tile};
use std::collections::BTreeMap;

pub(crate) use crate::world::Thing;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Entry<'a> {
    pub thing: Thing,
    /// The name that a config's legend uses.
    pub name: &'a str,
    /// The default map symbols, which work without a legend.
    pub symbols: &'a str,
    pub sprite: Sprite,
    pub help: &'a str,
    /// Whether the sprite's frames play in a loop.
    pub is_animated: bool,
}

impl<'a> Entry<'a> {
    /// Creates the row for one of a pack's own things.
    pub(super) fn own(thing: Thing, name: &'a str, sprite: Sprite, help: &'a str) -> Self {
        Self { thing, name, symbols: "", sprite, help, is_animated: false }
    }

    const fn animated(self) -> Self {
        Self { is_animated: true, ..self }
    }

    /// The name that authors see. Level ids and stored games have `door` for a teleporter.
    pub fn shown_name(&self) -> &'a str {
        if self.thing == Thing::Tile(Tile::Door) { "teleporter" } else { self.name }
    }

    /// Returns the name for the screen, such as `Rune brick`.
    pub fn title(&self) -> String {
        titled(match self.thing {
            Thing::Tile(Tile::Pad) => "power-up pad",
            Thing::Tile(Tile::Keep) => "castle",
            _ => self.shown_name(),
        })
    }
}

/// Returns the table's row for `thing`. A thing that has no row gets the row for floor.
pub(crate) fn entry(thing: Thing) -> &'static Entry<'static> {
    TABLE.iter().find(|entry| entry.thing == thing).unwrap_or(&TABLE[0])
}

const fn row(
    thing: Thing,
    name: &'static str,
    symbols: &'static str,
    sprite: Sprite,
    help: &'static str,
) -> Entry<'static> {
    Entry { thing, name, symbols, sprite, help, is_animated: false }
}

const fn tile(
    tile: Tile,
    name: &'static str,
    sprite: Sprite,
    help: &'static str,
) -> Entry<'static> {
    row(Thing::Tile(tile), name, "", sprite, help)
}

const fn pad_of(effect: Effect, sprite: Sprite, help: &'static str) -> Entry<'static> {
    row(Thing::PadOf(effect), effect.name(), "", sprite, help)
}

#[rustfmt::skip]
pub(crate) const TABLE: &[Entry] = &[
    row(Thing::FLOOR, "floor", " ", Sprite::Floor, "Open ground."),
    row(Thing::STONE, "stone", "X", Sprite::Stonewall, "A wall that nothing breaks."),
    row(Thing::Tile(Tile::Brick), "brick", "B", Sprite::Brickwall, "A wall that a fireball or a sword breaks."),
    row(Thing::Start, "wizard", "W", Sprite::WizardRight, "This is you, where the level starts."),
    row(Thing::Tile(Tile::Exit), "exit", "E", Sprite::Exit, "Step on it to win, once it is open.").animated(),
    row(Thing::Enemy(BreedId::GREMLIN), "gremlin", "G", Sprite::Gremlin, "It throws slime. Hit it to send it far away."),
    row(Thing::Enemy(BreedId::HUNTER), "hunter", "&", Sprite::Hunter, "It chases you when you come near."),
    row(Thing::Tile(Tile::Door), "door", "T123456789", Sprite::Door, "Sends you to the next teleporter with the same mark."),
    row(Thing::Tile(Tile::RuneBrick), "rune_brick", "?", Sprite::RuneBrick, "Break it to freeze every enemy for 5 seconds."),
    row(Thing::Tile(Tile::Pad), "powerup", "P", Sprite::Pad, "Power-ups appear here. Each lasts 10 seconds."),
    pad_of(Effect::Haste, Sprite::Haste, "You run twice as fast."),
    pad_of(Effect::Shield, Sprite::Shield, "Nothing can hurt you."),
    pad_of(Effect::Freeze, Sprite::Freeze, "Enemies stand still, but still hurt to touch."),
    pad_of(Effect::Slow, Sprite::Slow, "Enemies move at half speed."),
    pad_of(Effect::Rapid, Sprite::Rapid, "You can attack 4 times as often."),
    pad_of(Effect::Blast, Sprite::Blast, "An attack hits everything next to its target too."),
    tile(Tile::ColouredBrick(Colour::LightBlue), "light_blue_brick", Sprite::ColourBrick, "Break these first. No bucket makes you blue."),
    tile(Tile::ColouredBrick(Colour::Orange), "orange_brick", Sprite::ColourBrick, "Turn orange, then hit it to break it."),
    tile(Tile::ColouredBrick(Colour::Red), "red_brick", Sprite::ColourBrick, "Turn red, then hit it to break it."),
    tile(Tile::ColouredBrick(Colour::Green), "green_brick", Sprite::ColourBrick, "Turn green, then hit it to break it."),
    tile(Tile::ColouredBrick(Colour::Purple), "purple_brick", Sprite::ColourBrick, "Turn purple, then hit it to break it."),
    tile(Tile::Bucket(Colour::Orange), "orange_bucket", Sprite::Bucket, "Touch it to turn orange."),
    tile(Tile::Bucket(Colour::Red), "red_bucket", Sprite::Bucket, "Touch it to turn red."),
    tile(Tile::Bucket(Colour::Green), "green_bucket", Sprite::Bucket, "Touch it to turn green."),
    tile(Tile::Bucket(Colour::Purple), "purple_bucket", Sprite::Bucket, "Touch it to turn purple."),
    tile(Tile::Key, "key", Sprite::Key, "Turn orange to pick it up. You can carry 1."),
    tile(Tile::Lock, "lock", Sprite::Lock, "To open it, be orange and carry a key."),
    tile(Tile::Devil, "devil", Sprite::Devil, "Do not touch it! It hurts you.").animated(),
    tile(Tile::Inverter, "inverter", Sprite::Inverter, "Swaps left and right. The next one swaps back."),
    tile(Tile::Gold, "gold", Sprite::Gold, "Break all coloured bricks, then take the gold.").animated(),
    tile(Tile::Heart, "heart", Sprite::Heart, "It gives you 1 more heart or life."),
    tile(Tile::DoorKey, "door_key", Sprite::DoorKey, "You need this key to open the exit."),
    tile(Tile::Spikes, "spikes", Sprite::Spikes, "They go up and down. Cross when they are down."),
    tile(Tile::FireJet, "fire_jet", Sprite::FireJet, "It glows, then burns. Cross after the fire stops."),
    tile(Tile::SlamWall, "slam_wall", Sprite::SlamWall, "It shuts when you come near. Wait, then cross."),
    tile(Tile::Crate, "crate", Sprite::Crate, "Walk into it to push it. It stops shots."),
    tile(Tile::Barrel, "barrel", Sprite::Barrel, "Break it. There may be a heart inside."),
    tile(Tile::KeyBarrel, "key_barrel", Sprite::KeyBarrel, "It looks like any barrel, but has the key inside."),
    tile(Tile::Road, "road", Sprite::Road, "Enemies walk here. You cannot build here."),
    tile(Tile::Turf, "turf", Sprite::Turf, "Build your towers here."),
    tile(Tile::Water, "water", Sprite::Water, "Only ships cross it. Shots fly over it."),
    tile(Tile::Gate, "gate", Sprite::Gate, "Enemies come in here.").animated(),
    tile(Tile::Keep, "keep", Sprite::Keep, "Enemies walk to it. Do not let them destroy it."),
    tile(Tile::Torch, "torch", Sprite::Torch, "It gives light in a dark room.").animated(),
    tile(Tile::SpikeWall, "spike_wall", Sprite::SpikeWall, "Spikes come out of it. Pass when they go back in."),
    tile(Tile::FireWall, "fire_wall", Sprite::FireWall, "It glows, then shoots fire 2 tiles out."),
    tile(Tile::LockedDoor, "locked_door", Sprite::LockedDoor, "Find the key, then walk into this door."),
];

/// What each symbol means in one pack. The config's symbols override the default symbols.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Legend {
    things: BTreeMap<char, Thing>,
    /// The tile under each symbol whose meaning is a list, such as a box on a target.
    grounds: BTreeMap<char, Thing>,
}

impl Default for Legend {
    fn default() -> Self {
        let mut legend = Self { things: BTreeMap::new(), grounds: BTreeMap::new() };
        for entry in TABLE {
            for symbol in entry.symbols.chars() {
                legend.define(symbol, entry.thing);
            }
        }
        legend
    }
}

impl Legend {
    pub fn define(&mut self, symbol: char, thing: Thing) {
        self.things.insert(symbol, thing);
    }

    pub fn define_ground(&mut self, symbol: char, tile: Thing) {
        self.grounds.insert(symbol, tile);
    }

    /// Makes every symbol for `old` mean `new`.
    pub fn redefine(&mut self, old: Thing, new: Thing) {
        for thing in self.things.values_mut().filter(|thing| **thing == old) {
            *thing = new;
        }
    }

    /// Returns the tile that a symbol puts on its cell, under anything that stands there.
    pub fn ground(&self, symbol: char) -> Thing {
        match self.thing(symbol) {
            tile if tile.is_tile() => tile,
            _ => {
                let listed = self.look_up(symbol).and_then(|(symbol, _)| self.grounds.get(&symbol));
                listed.copied().unwrap_or(Thing::FLOOR)
            }
        }
    }

    /// Returns the legend's spelling of `symbol`, and its meaning. An exact match comes first, and
    /// then the other letter case.
    pub fn look_up(&self, symbol: char) -> Option<(char, Thing)> {
        let symbol = if symbol.is_whitespace() { ' ' } else { symbol };
        let mut spellings =
            [symbol].into_iter().chain(symbol.to_uppercase()).chain(symbol.to_lowercase());
        spellings.find_map(|spelling| Some((spelling, *self.things.get(&spelling)?)))
    }

    /// Returns the default symbol for `thing` if it is not redefined, or else any symbol for it alone.
    pub fn symbol_for(&self, thing: Thing) -> Option<char> {
        let mut symbols = entry(thing).symbols.chars().chain(self.things.keys().copied());
        symbols.find(|symbol| {
            self.things.get(symbol) == Some(&thing) && !self.grounds.contains_key(symbol)
        })
    }

    /// An unknown symbol is floor.
    pub fn thing(&self, symbol: char) -> Thing {
        if symbol == OUTSIDE {
            return Thing::STONE;
        }
        self.look_up(symbol).map_or(Thing::FLOOR, |(_, thing)| thing)
    }

    pub fn things(&self, symbols: &Grid<char>) -> Grid<Thing> {
        symbols.map(|symbol| self.thing(symbol))
    }
}
