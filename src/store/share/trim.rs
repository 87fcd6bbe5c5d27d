//! Shrinks a stored pack of one level, so that its code is shorter.

use crate::pack::json::Json;
use crate::store::LevelId;
use crate::store::replay::StoredPack;
use crate::world::Breed;

/// Removes the pack's name and screens, and each symbol and breed that the level does not need.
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
