//! Tests of what released files depend on. Never fix one of them by changing its expected values.

use crate::game::Checksum;
use crate::game::testing::*;
use crate::pack::Pack;
use crate::pack::symbols::{TABLE, Thing};
use crate::store::changed_levels::CHANGED_LEVELS;
use serde_json::json;

const LEVEL_IDS: [(&str, &str); 5] = [
    ("classic", "d5ea56f604f6962f 71e1192a2752e9f2"),
    (
        "tower",
        "88439b36b2afaeff 152bce6a961035be 6cd9f4b86ef9c252 1774fe824e1eeed6 30fbba65d6d79100
         d4a0f526cf889abb e50277d06e22ddbe 1382f6f7f598f2d1 c545903df677d97f ed99595a10aa0684
         34b63074d9bc9ecc 484fd73c5689758f 684e3a410d85e2a7 3d3924f3873c38ae",
    ),
    (
        "gold",
        "6f4dcafcdaa6f8c0 994faf6c9cb64144 bc3f94fd7fc26254 c706f76d8c546970 7aaf5ce6fda5e1c3
         7732ce11e628e000 c651e913df1c0832 020c2dade0eb90f2 68181a732de52cf2",
    ),
    (
        "dungeon",
        "904a9972322b5a57 5efa1e3be8ad70eb b9d645b98e04da9d 1695828104dae75e 0659b37cd8a8b5f7
         afe86c12fc563424 d379b83ebcd8a115 29f918236efce002 2830a2791a885a5f c63de1b3668c22e2
         384167a4cb271601 dd9b4a45d8ec861c",
    ),
    (
        "siege",
        "e7c7832e0bbc93ef e5dd9c97b0302f06 345ab8caa23174be 2c36ae312a29b276 6d2a6c4a455bf2c3
         c0cc00e8757922e8 a071c0db8687bcf3 c9c166405982e8ca 1c2dd82605dfad56 d41f82606879fa9f
         d630a29e0080df55 274de9aa8e7c2d14 35ec8a5209f765a7",
    ),
];

/// Progress is saved under these ids. Each released level is still shipped, or has a row in
/// `CHANGED_LEVELS` that names the shipped level which replaces it.
#[test]
fn shipped_levels_keep_their_ids() {
    for (name, released) in LEVEL_IDS {
        let pack = Pack::load(name).unwrap();
        let ids: Vec<_> =
            pack.levels().map(|level| Checksum::of_level(level).to_string()).collect();
        for id in released.split_whitespace() {
            let changed = CHANGED_LEVELS.iter().find(|level| level.released.to_string() == id);
            let now = changed.map_or(id.into(), |level| level.now.to_string());
            assert!(ids.contains(&now), "{name} has lost {id}: {ids:?}");
        }
    }
}

/// A breed may use a built-in legend name, and then replaces it in that pack. So adding a built-in
/// name never breaks a pack. The built-in symbols keep their meanings.
#[test]
fn a_breed_can_replace_a_built_in_name() {
    for name in TABLE.iter().map(|entry| entry.name) {
        let settings = json!({"breeds": {name: {"sprite": "bat"}}, "legend": {"Q": name}});
        let scene = scene_with(&["W Q E"], settings);
        assert_eq!(scene.kind_of(&scene.gremlins[0]), name);
        assert_eq!(scene.game.pack().config().entry(Thing::STONE).thing, Thing::STONE);
    }
}
