//! The config's `tiles`: kinds of tile that an author makes.

use super::breeds::{MAX_NAME_LENGTH, Picture, breed_named, is_plain_name};
use super::fields::ConfigReader;
use super::json::Json;
use super::keys::keys;
use super::kinds::{Integer, Kind, Maybe::Given, Shape, Switch, Text, object};
use super::symbols::{self, TABLE};
use super::triggers::ThingTriggers;
use crate::assets::sprite::Sprite;
use crate::text::{is_same_key, quoted, suggestion};
use crate::world::trigger::Triggers;
use crate::world::{OwnTile, Thing, Tile};
use std::sync::Arc;

const MAX_OWN_TILES: usize = 100;

keys! { OwnTile:
    "sprite" sprite: Given(Picture(Sprite::Crate)) => None, Cosmetic,
        "picture", "With none, it looks like the tile that it is like.";
    "help" help: Given(Text::Shown) => None, Cosmetic,
        "Help text", "One line for the help page. With none, the tile is not listed there.";
    "reward" is_reward: Switch => false, Cosmetic,
        "Shown as a reward", "A card shows its help when the hero is near. The HUD shows it while a variable of the same name is above 0.";
    "like" like: BuiltInTile => Tile::Floor, Play,
        "Acts like", "It follows the rules of this tile of ours, as well as its own triggers.";
    "solid" is_solid: Given(Switch) => None, Play,
        "Blocks the way", "Whether it stops walkers and shots.";
    "health" health: Given(Integer(1, 999)) => None, Play,
        "Breaks after # hits / never", "With none, attacks do not break it.";
    "triggers" triggers: ThingTriggers => Triggers::default(), Play,
        "triggers", "What it does, a line for each.";
    .. name: String::new()
}

pub(super) struct OwnTiles;

impl Kind for OwnTiles {
    type Value = Arc<[OwnTile]>;

    fn expected(&self) -> String {
        "an object such as {\"target\": {\"sprite\": \"torch\"}}".into()
    }

    fn read(&self, json: &Json, what: &str, fields: &mut ConfigReader) -> Option<Self::Value> {
        self.expect_object(json, what, fields)?;
        for member in fields.named(json, MAX_OWN_TILES, "tile")? {
            let name = quoted(&member.key);
            if !is_plain_name(&member.key) {
                let expected = format!("up to {MAX_NAME_LENGTH} letters, digits or `_`");
                fields.error(
                    member.key_offset,
                    format!("a tile is called {name}, expected {expected}"),
                );
            } else if breed_named(&fields.known.breeds, &member.key).is_some() {
                let message =
                    format!("a breed is called {name} too, expected another name for this tile");
                fields.error(member.key_offset, message);
            }
            let tile = object::<OwnTile>().read(&member.json, &format!("the tile {name}"), fields);
            fields
                .known
                .own_tiles
                .push(OwnTile { name: member.key.clone(), ..tile.unwrap_or_default() });
        }
        Some(fields.known.own_tiles.clone().into())
    }

    fn write(&self, tiles: &Self::Value) -> Json {
        Json::list(tiles.iter().map(|tile| Json::text(&tile.name)))
    }

    fn shape(&self) -> Shape {
        Shape::Named(Box::new(object::<OwnTile>().shape()))
    }
}

/// The legend name of a tile that an own tile can be like. A teleporter is no use without its partner.
struct BuiltInTile;

impl BuiltInTile {
    fn choices() -> impl Iterator<Item = (&'static str, Tile)> {
        TABLE.iter().filter_map(|entry| match entry.thing {
            Thing::Tile(tile) if tile != Tile::Door => Some((entry.name, tile)),
            _ => None,
        })
    }
}

impl Kind for BuiltInTile {
    type Value = Tile;

    fn expected(&self) -> String {
        "the name of a built-in tile other than a teleporter, such as floor, stone or brick".into()
    }

    fn read(&self, json: &Json, what: &str, fields: &mut ConfigReader) -> Option<Tile> {
        let name = json.as_text().unwrap_or_default();
        let found = Self::choices().find(|(known, _)| is_same_key(known, name));
        found.map(|(_, tile)| tile).or_else(|| {
            let hint = suggestion(name, Self::choices().map(|(known, _)| known));
            fields.wrong(json, what, &(self.expected() + &hint))
        })
    }

    fn write(&self, tile: &Tile) -> Json {
        Json::text(symbols::entry(Thing::Tile(*tile)).name)
    }

    fn shape(&self) -> Shape {
        Shape::Choice(Self::choices().map(|(name, _)| name).collect())
    }
}
