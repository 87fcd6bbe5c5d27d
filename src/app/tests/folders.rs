//! The shape of the source itself.

use crate::platform::disk;
use std::path::Path;

/// The parts of `src/`. Each may use only those that come before it.
const ORDER: [&str; 18] = [
    "text", "platform", "assets", "world", "pack", "game", "solver", "store", "draw", "ui",
    "screen", "siege", "duel", "editor", "app", "window", "run", "cli",
];

/// Outside its tests, no folder uses one that comes after it, so there are no cycles.
#[test]
fn folders_depend_in_one_direction() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let mut uses = 0;
    for file in disk::files_under(&root) {
        let name = file.strip_prefix(&root).unwrap().to_str().unwrap();
        let part = name.split(['/', '\\', '.']).next().unwrap();
        if !name.ends_with(".rs") || name.contains("test") || ["lib", "main"].contains(&part) {
            continue;
        }
        let place = ORDER.iter().position(|&known| known == part).expect(name);
        let text = std::fs::read_to_string(&file).unwrap().replace('\r', "");
        let source = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
        for later in &ORDER[place + 1..] {
            assert!(!source.contains(&format!("crate::{later}::")), "{name} uses {later}");
        }
        uses += source.matches("crate::").count();
    }
    assert!(uses > 500, "only {uses} imports were looked at");
}
