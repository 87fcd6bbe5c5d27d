//! Tests of a breed's `scale`.

use super::*;

fn scene_of(drawing: &[&str], hero: &str, scale: u32) -> Scene {
    let giant = json!({"sprite": "ogre", "moves": "stand", "health": 9, "scale": scale});
    scene_with(drawing, json!({"hero": hero, "breeds": {"giant": giant}, "legend": {"g": "giant"}}))
}

/// An attack that passes a normal enemy hits a large one, and only once.
#[test]
fn a_large_enemy_is_easier_to_hit() {
    for hero in ["wizard", "ranger", "knight"] {
        for (scale, health) in [(1, 9), (2, 8), (3, 8)] {
            let mut scene = scene_of(&["W        ", "  g      "], hero, scale);
            assert_eq!(scene.run("1 fire; 60").gremlins[0].health, health, "{hero} {scale}");
        }
    }
}

/// Frost holds an enemy of twice the size for 1 second in place of 4.
#[test]
fn a_large_enemy_thaws_sooner() {
    for (scale, is_frozen) in [(1, true), (2, false)] {
        let mut scene = scene_of(&["W  g"], "wizard", scale);
        scene.run("1 frost; 30");
        assert!(scene.is_frozen(&scene.gremlins[0]));
        scene.run("60");
        assert_eq!(scene.is_frozen(&scene.gremlins[0]), is_frozen);
    }
}
