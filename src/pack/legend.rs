//! The config's `legend`: what each symbol of a map means.

use super::config::entries;
use super::fields::ConfigReader;
use super::json::{Json, Value};
use super::kinds::{Kind, Shape};
use super::symbols::Legend;
use crate::text::{is_same_key, quoted, suggestion};
use crate::world::Thing;
use crate::world::Tile;
use crate::world::siege::TowerKindId;
use std::collections::BTreeSet;

const MAX_SYMBOLS: usize = 2000;

pub(super) struct Symbols;

impl Kind for Symbols {
    type Value = Legend;

    fn expected(&self) -> String {
        "an object such as {\"M\": \"hunter\"}".into()
    }

    fn read(&self, json: &Json, what: &str, fields: &mut ConfigReader) -> Option<Legend> {
        self.expect_object(json, what, fields)?;
        fields.within_limit(json, json.members().len(), MAX_SYMBOLS, "symbol")?;
        let names = names(fields);
        let mut legend = Legend::default();
        let mut defined = BTreeSet::new();
        for member in json.members() {
            if fields.has_too_many_errors() {
                break;
            }
            let key = quoted(&member.key);
            let what = format!("the meaning of {key}");
            let (thing, ground) =
                read_meaning(&member.json, &what, &names, fields).unwrap_or((Thing::FLOOR, None));
            match member.key.parse::<char>().ok().filter(|c| !c.is_whitespace() && !c.is_control())
            {
                None => fields.error(
                    member.key_offset,
                    format!("the legend has {key}, expected one visible character"),
                ),
                Some(symbol) if !defined.insert(symbol) => fields.repeated(member),
                Some(symbol) => {
                    legend.define(symbol, thing);
                    if let Some(ground) = ground {
                        legend.define_ground(symbol, ground);
                    }
                }
            }
        }
        Some(legend)
    }

    fn write(&self, _: &Legend) -> Json {
        Json::object([])
    }

    fn shape(&self) -> Shape {
        Shape::Hidden
    }
}

/// Towers come last, because a stored pack may have a tower with the name of a tile.
fn names(fields: &ConfigReader) -> Vec<(String, Thing)> {
    let known = &fields.known;
    let entries = entries(&known.breeds, &[], &known.own_tiles);
    let towers =
        known.towers.iter().cloned().zip((0..).map(|index| Thing::Tower(TowerKindId(index))));
    let others = entries.iter().map(|entry| (entry.name.to_owned(), entry.thing));
    let second_names = [("hero", Thing::Start), ("teleporter", Thing::Tile(Tile::Door))];
    others.chain(towers).chain(second_names.map(|(name, thing)| (name.into(), thing))).collect()
}

/// Reads one name, or a list of a thing and the tile that it stands on, in either order.
fn read_meaning(
    json: &Json,
    what: &str,
    names: &[(String, Thing)],
    fields: &mut ConfigReader,
) -> Option<(Thing, Option<Thing>)> {
    let mut read_name = |json: &Json| {
        let name = json.as_text().unwrap_or_default();
        let found = names.iter().find(|(known, _)| is_same_key(known, name));
        found.map(|&(_, thing)| thing).or_else(|| {
            let hint = suggestion(name, names.iter().map(|(known, _)| known.as_str()));
            fields.wrong(json, what, &format!("the name of a tile, or of one of `breeds`{hint}"))
        })
    };
    let pair = match (&json.value, json.items()) {
        (Value::List(_), [only]) => return Some((read_name(only)?, None)),
        (Value::List(_), [first, second]) => Some((read_name(first)?, read_name(second)?)),
        (Value::List(_), _) => None,
        _ => return Some((read_name(json)?, None)),
    };
    match pair {
        Some((thing, tile) | (tile, thing)) if tile.is_tile() && !thing.is_tile() => {
            Some((thing, Some(tile)))
        }
        _ => {
            let expected =
                r#"one thing and the one tile that it stands on, such as ["box", "target"]"#;
            fields.wrong(json, what, expected)
        }
    }
}
