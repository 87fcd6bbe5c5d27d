//! Reading maps with `"size": "fit"`.

use super::*;
use crate::game::Checksum;

fn read(map: &str) -> Result<Pack, LoadError> {
    let keys = r##""size": "fit", "legend": {"#": "stone", "@": "wizard", "-": "floor"}, "lives""##;
    Pack::from_text(&CONFIG.replace("\"lives\"", keys), &[("a.txt", map)])
}

/// Leading spaces count, and blank lines do not. What is outside the walls is backdrop, and a cell
/// past the end of a short row is stone that nothing may change.
#[test]
fn a_ragged_map_loads_as_it_is_written() {
    let pack = read("\r\n  ####   \r\n###- #\r\n \r\n#@ E##\r\n#####\r\n\r\n").unwrap();
    let level = pack.level(1).unwrap();
    assert!(pack.warnings().is_empty());
    assert_eq!(level.tiles.size(), Size::without_border(9, 4));
    assert_eq!((level.start, level.name.clone()), (Cell::new(1, 2), None));
    assert_eq!(level.corners, [Cell::new(0, 0), Cell::new(5, 3)]);
    let facts = |column, row| {
        let cell = Cell::new(column, row);
        (level.tiles[cell], level.is_backdrop(cell), level.is_editable(cell))
    };
    assert_eq!(facts(0, 0), (Tile::Floor, true, true));
    assert_eq!(facts(0, 1), (Tile::Stone, false, true));
    assert_eq!(facts(4, 1), (Tile::Floor, false, true));
    assert_eq!(facts(5, 3), (Tile::Stone, true, false));
    assert_eq!(facts(9, 0), (Tile::Stone, false, false));
}

/// Each wrong shape gives one error, with its line and column.
#[test]
fn wrong_shapes_are_errors() {
    let tall = format!("@-E\n{}", "---\n".repeat(128));
    let wide = format!("@-E\n{}\n---", "-".repeat(129));
    for (map, message) in [
        ("", "a.txt:1:1: error: the map has 0 rows, expected 3 to 128"),
        ("@-E\n\n---", "a.txt:3:1: error: the map has 2 rows, expected 3 to 128"),
        ("@\nE-\n-", "a.txt:2:3: error: the map has 2 columns, expected 3 to 128"),
        (&tall, "a.txt:129:1: error: the map has 129 rows, expected 3 to 128"),
        (&wide, "a.txt:2:129: error: the map has 129 columns, expected 3 to 128"),
        ("@-E\n\t--\n---", "a.txt:2:1: error: found a tab inside a row, expected spaces"),
    ] {
        assert_only_message(read(map), message);
    }
    let config = CONFIG.replace("\"lives\"", "\"size\": \"big\", \"lives\"");
    let result = Pack::from_text(&config, &[("a.txt", &clean_map())]);
    assert!(messages(result)[0].contains("expected \"fit\" or \"classic\""));
}

/// Two maps with the same cells in reading order have different ids if their sizes differ.
#[test]
fn the_size_is_part_of_the_id() {
    let id = |map| Checksum::of_level(read(map).unwrap().level(1).unwrap());
    assert_ne!(id("@-E\n---\n---\n---"), id("@-E-\n----\n----"));
}
