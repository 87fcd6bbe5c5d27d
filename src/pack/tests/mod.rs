//! Tests of the pack reader, with one small case for each kind of file that users write.

mod configs;
mod files;
mod fit_maps;
mod keys;
mod maps;
mod properties;
mod siege;

use super::*;
use crate::game::testing::*;
use crate::world::*;

const CONFIG: &str = r#"{
  "lives": 3,
  "levels": [
    {"layout": "a.txt", "wizard_cooldown": 0.5, "enemy_cooldown": 2.0}
  ]
}"#;

/// Returns a valid map that causes no warning.
fn clean_map() -> String {
    map(&["W B G P", "T ? & T", "      E"])
}

/// Returns every error and warning as text.
fn messages(result: Result<Pack, LoadError>) -> Vec<String> {
    let problems = result.map_or_else(|error| error.problems, |pack| pack.warnings().to_vec());
    problems.iter().map(Problem::to_string).collect()
}

#[track_caller]
fn assert_only_message(result: Result<Pack, LoadError>, expected: &str) {
    assert_eq!(result.is_err(), expected.contains("error: "), "{expected}");
    let messages = messages(result);
    assert_eq!(messages.len(), 1, "{expected}\n{}", messages.join("\n"));
    assert!(messages[0].contains(expected), "{expected}\n{}", messages[0]);
}
