//! The one table of things that a map can hold. The parser, the help page and the editor's
//! palette all read it, so a row added here appears in all three.

use crate::sprite::Sprite;
use crate::world::{BreedId, Effect, Tile};
use std::collections::BTreeMap;

/// What a symbol puts on its cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Thing {
    Tile(Tile),
    Start,
    Enemy(BreedId),
    /// A pad that always gives this effect.
    PadOf(Effect),
}

impl Thing {
    pub const FLOOR: Self = Self::Tile(Tile::Floor);
    pub const STONE: Self = Self::Tile(Tile::Stone);

    /// The tile that it is, or stands on.
    pub fn tile(self) -> Tile {
        match self {
            Self::Tile(tile) => tile,
            Self::PadOf(_) => Tile::Pad,
            Self::Start | Self::Enemy(_) => Tile::Floor,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Entry<'a> {
    pub thing: Thing,
    /// Its name in a legend.
    pub name: &'a str,
    /// The symbols that mean it with no legend.
    pub symbols: &'a str,
    pub sprite: Sprite,
    pub help: &'a str,
}

impl Entry<'_> {
    /// Its name as a screen shows it: `Rune brick`.
    pub fn title(&self) -> String {
        let name = if self.thing == Thing::Tile(Tile::Pad) { "power-up pad" } else { self.name };
        let mut letters = name.chars().map(|c| if c == '_' { ' ' } else { c });
        letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
    }
}

/// The table's row for `thing`; the floor's, for what no map can be drawn with.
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
    Entry { thing, name, symbols, sprite, help }
}

const fn pad_of(effect: Effect, sprite: Sprite, help: &'static str) -> Entry<'static> {
    row(Thing::PadOf(effect), effect.name(), "", sprite, help)
}

#[rustfmt::skip]
pub(crate) const TABLE: &[Entry] = &[
    row(Thing::FLOOR, "floor", " ", Sprite::Floor, "Open ground."),
    row(Thing::STONE, "stone", "X", Sprite::Stonewall, "A wall that nothing breaks."),
    row(Thing::Tile(Tile::Brick), "brick", "B", Sprite::Brickwall, "A wall that a fireball breaks."),
    row(Thing::Start, "wizard", "W", Sprite::WizardRight, "You, and where you start."),
    row(Thing::Tile(Tile::Exit), "exit", "E", Sprite::Exit, "Step onto it to win the level."),
    row(Thing::Enemy(BreedId::GREMLIN), "gremlin", "G", Sprite::Gremlin, "Wanders and throws slime. Shot, it reappears far away."),
    row(Thing::Enemy(BreedId::HUNTER), "hunter", "&", Sprite::Hunter, "Throws nothing, but chases you within eight tiles."),
    row(Thing::Tile(Tile::Door), "door", "T123456789", Sprite::Door, "Sends you to the next door with the same mark."),
    row(Thing::Tile(Tile::RuneBrick), "rune_brick", "?", Sprite::RuneBrick, "Break it to freeze every enemy for five seconds."),
    row(Thing::Tile(Tile::Pad), "powerup", "P", Sprite::Pad, "Power-ups appear here. Each lasts ten seconds."),
    pad_of(Effect::Haste, Sprite::Haste, "You run twice as fast."),
    pad_of(Effect::Shield, Sprite::Shield, "Nothing can hurt you."),
    pad_of(Effect::Freeze, Sprite::Freeze, "Enemies stand still, but still hurt to touch."),
    pad_of(Effect::Slow, Sprite::Slow, "Enemies move at half speed."),
    pad_of(Effect::Rapid, Sprite::Rapid, "Mana refills four times as fast."),
    pad_of(Effect::Blast, Sprite::Blast, "A fireball hits everything next to its target too."),
];

/// What each symbol means in one pack: the table's symbols, and the config's over them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Legend(BTreeMap<char, Thing>);

impl Default for Legend {
    fn default() -> Self {
        let meanings =
            |entry: &'static Entry| entry.symbols.chars().map(|symbol| (symbol, entry.thing));
        Self(TABLE.iter().flat_map(meanings).collect())
    }
}

impl Legend {
    pub fn define(&mut self, symbol: char, thing: Thing) {
        self.0.insert(symbol, thing);
    }

    /// The legend's own spelling of `symbol`, and its meaning. An exact match comes first, then
    /// the other letter case.
    pub fn look_up(&self, symbol: char) -> Option<(char, Thing)> {
        let symbol = if symbol.is_whitespace() { ' ' } else { symbol };
        let mut spellings =
            [symbol].into_iter().chain(symbol.to_uppercase()).chain(symbol.to_lowercase());
        spellings.find_map(|spelling| Some((spelling, *self.0.get(&spelling)?)))
    }

    /// The table's own symbol for `thing` if it still means that, or else any that does.
    pub fn symbol_for(&self, thing: Thing) -> Option<char> {
        let mut symbols = entry(thing).symbols.chars().chain(self.0.keys().copied());
        symbols.find(|symbol| self.0.get(symbol) == Some(&thing))
    }

    /// A symbol with no meaning is floor.
    pub fn thing(&self, symbol: char) -> Thing {
        self.look_up(symbol).map_or(Thing::FLOOR, |(_, thing)| thing)
    }
}
