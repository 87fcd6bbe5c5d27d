//! Prepares a stored pack for sharing: it keeps only the wanted levels, and hides real file names.
//!
//! A document here is any JSON object with a `config` and `maps`: a pack, a recording or a match.

use crate::pack::json::Json;
use crate::pack::source::map_key;
use crate::store::LevelId;
use crate::store::replay::{StoredPack, layout_name};
use crate::world::Breed;
use std::ops::RangeInclusive;

pub(super) const ALL_LEVELS: RangeInclusive<usize> = 1..=usize::MAX;

/// Levels count from 1. Maps get numbered names, so a code reveals nothing about the author's disk.
pub(super) fn keep_levels(document: &mut Json, wanted: RangeInclusive<usize>) {
    let old_maps = document.entry("maps").clone();
    let levels = document.entry("config").list_mut("levels");
    levels.truncate(*wanted.end());
    levels.drain(..(wanted.start() - 1).min(levels.len()));
    let mut layouts: Vec<String> = Vec::new();
    for level in levels {
        let Some(layout) = level.get("layout").and_then(Json::as_text).map(map_key) else {
            continue;
        };
        let index = layouts.iter().position(|known| *known == layout).unwrap_or(layouts.len());
        if index == layouts.len() {
            layouts.push(layout);
        }
        level.set("layout", Json::text(layout_name(index)));
    }
    let keys: Vec<_> = old_maps.members().iter().map(|map| map_key(&map.key)).collect();
    let mut maps = Json::object([]);
    for (index, layout) in layouts.iter().enumerate() {
        if let Some(place) = keys.iter().position(|key| key == layout) {
            maps.push(&layout_name(index), old_maps.members()[place].json.clone());
        }
    }
    document.set("maps", maps);
}

/// Whether this is a name that `keep_levels` gives. Such a name cannot be a path.
pub(super) fn is_layout_name(layout: &str) -> bool {
    let number = layout.strip_prefix("level").and_then(|rest| rest.strip_suffix(".txt"));
    number.is_some_and(|number| number.parse::<u32>().is_ok())
}

/// Shrinks a pack of one level. It removes the pack's name and screens, and each symbol and breed
/// that the level does not need.
pub(super) fn keep_what_the_level_needs(document: &mut Json) {
    let Some(before) = fingerprint(document) else { return };
    for key in ["name", "screens"] {
        document.entry("config").remove(key);
    }
    let rows = document.entry("maps").members().iter().flat_map(|map| map.json.items());
    let drawn: String = rows.filter_map(Json::as_text).collect();
    let is_unused = |family: &str, name: &str| match family {
        "legend" => !drawn.contains(name),
        // Keep changes to a built-in breed, because the level's id does not cover its look.
        _ => Breed::built_in_named(name).is_none(),
    };
    for family in ["legend", "breeds"] {
        let members = document.entry("config").members_in(family);
        let names: Vec<_> = members.iter().rev().map(|member| member.key.clone()).collect();
        for name in names.into_iter().filter(|name| is_unused(family, name)) {
            let mut without = document.clone();
            let members = without.entry("config").entry(family).members_mut();
            members.retain(|member| member.key != name);
            if members.is_empty() {
                without.entry("config").remove(family);
            }
            if fingerprint(&without) == Some(before) {
                *document = without;
            }
        }
    }
}

/// Returns the first level's id and the number of warnings. Trimming must change neither.
fn fingerprint(document: &Json) -> Option<(LevelId, usize)> {
    let pack = StoredPack::read_in(&document.compact()).ok()?;
    Some((LevelId::of(pack.level(1)?), pack.warnings().len()))
}
