use super::*;

fn with_row(number: usize, change: impl Fn(&str) -> String) -> String {
    let rows = clean_map();
    (1..)
        .zip(rows.lines())
        .map(|(at, row)| if at == number { change(row) } else { row.into() } + "\n")
        .collect()
}

/// Each built-in symbol puts its thing on its own cell.
#[test]
fn symbols_become_things() {
    let pack = Pack::from_map(&clean_map()).unwrap();
    let level = pack.level(1).unwrap();
    let tiles = [(1, 0), (2, 0), (6, 0), (0, 1), (2, 1), (6, 2), (7, 0)]
        .map(|(x, y)| level.tiles[cell(x, y)]);
    assert_eq!(
        tiles,
        [Tile::Floor, Tile::Brick, Tile::Pad, Tile::Door, Tile::RuneBrick, Tile::Exit, Tile::Stone]
    );
    assert_eq!(level.start, cell(0, 0));
    assert_eq!(level.enemies, [(cell(4, 0), BreedId::GREMLIN), (cell(4, 1), BreedId::HUNTER)]);
}

/// A map loads as the same level with no warning, whatever its encoding and whitespace.
#[test]
fn untidy_maps_read_like_the_clean_one() {
    let clean = clean_map();
    let utf16 =
        |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect();
    let texts = [
        clean.replace('\n', "\r\n"),
        clean.replace('\n', "\r"),
        clean.replacen('\n', "\r\n", 5).replacen("X\n", "X\r", 5),
        clean.trim_end().into(),
        format!("\u{FEFF}{clean}"),
        format!("\n \n{}\n\t\n", clean.replace('\n', "\n\n")),
        format!("  {}", clean.replace('\n', " \t\n\t ")),
        format!("The Cellar\n\n{clean}"),
        format!("{{Level 1}}\n{clean}"),
        clean.replace(' ', "\u{A0}"),
        clean.to_lowercase(),
    ];
    let encodings: [Vec<u8>; 5] = [
        utf16(&format!("\u{FEFF}{clean}"), u16::to_le_bytes),
        utf16(&format!("\u{FEFF}{clean}"), u16::to_be_bytes),
        utf16(&clean, u16::to_le_bytes),
        utf16(&clean, u16::to_be_bytes),
        clean.bytes().map(|byte| if byte == b' ' { 0xA0 } else { byte }).collect(),
    ];
    let expected = Pack::from_map(&clean).unwrap();
    for (index, bytes) in texts.map(String::into_bytes).into_iter().chain(encodings).enumerate() {
        let pack = Pack::load(TempFolder::new().write("a.txt", bytes)).unwrap();
        let level = Level { name: None, ..Level::clone(pack.level(1).unwrap()) };
        assert!(level == **expected.level(1).unwrap(), "case {index}");
        assert_eq!(pack.warnings(), [], "case {index}");
    }
}

/// A title line names the level, and line numbers in messages still count that line.
#[test]
fn a_title_names_the_level_and_counts_as_a_line() {
    let pack = Pack::from_map(&format!(
        "Box of Foxes\n\n{}",
        with_row(4, |row| format!("  {}", row.replace("X ", "XQ")))
    ))
    .unwrap();
    assert_eq!(pack.level(1).unwrap().name.as_deref(), Some("Box of Foxes"));
    assert_only_message(Ok(pack), "level.txt:6:4: warning: `Q` has no meaning");
}

/// Each kind of invalid map gets one error, with its position and cause.
#[test]
fn invalid_maps_are_explained() {
    let stone_row = "X".repeat(36) + "\n";
    for (map, expected) in [
        (String::new(), "level.txt:1:1: error: the map has 0 rows, expected 33"),
        (with_row(9, |_| String::new()), "level.txt:33:1: error: the map has 32 rows, expected 33"),
        (clean_map() + &stone_row, "level.txt:34:1: error: the map has 34 rows"),
        (
            with_row(7, |row| row[1..].into()),
            "level.txt:7:36: error: this row has 35 columns, expected 36",
        ),
        (with_row(7, |row| format!("{row}X")), "level.txt:7:37: error: this row has 37 columns"),
        (clean_map().replace("X\n", "\n"), "level.txt:1:36: error: every row has 35 columns"),
        (
            with_row(7, |row| row.replacen('X', " ", 1)),
            "level.txt:7:1: error: the border has a gap of 1 tile: found a space",
        ),
        (
            with_row(1, |row| row.replacen("XXXX", "XBBB", 1)),
            "level.txt:1:2: error: the border has a gap of 3 tiles: found `B`",
        ),
        (with_row(1, |_| "B".repeat(36)), "level.txt:1:1: error: the border has a gap of 36 tiles"),
        (clean_map().replace('W', " "), "level.txt:1:1: error: the map has no start"),
        (
            clean_map().replace('&', "W"),
            "level.txt:3:6: error: the map has 2 starts, expected one `W`; the first is on line 2",
        ),
        (clean_map().replace('E', " "), "error: the map has no exit"),
        (
            with_row(4, |row| row.replacen("    ", "\t", 1)),
            "level.txt:4:2: error: found a tab inside a row",
        ),
    ] {
        assert_only_message(Pack::from_map(&map), expected);
    }
}

/// A message shows the row with a caret under the problem, and escapes control characters.
#[test]
fn a_message_shows_the_row_safely() {
    let all =
        messages(Pack::from_map(&with_row(4, |row| row.replacen("   ", "\u{1b} W", 1)))).join("\n");
    assert!(all.contains("\n  X\\u{1b} W   EXXXXXXXXXXXXXXXXXXXXXXXXXXXX\n          ^"), "{all}");
    assert!(!all.contains('\u{1b}'));
}

/// An unknown symbol is floor. The whole pack gets one warning, which shows how to fix it.
#[test]
fn an_unknown_symbol_is_floor_with_one_warning() {
    let map = clean_map().replace(['G', '&'], "M");
    let pack = pack(&[map.clone(), map], serde_json::json!({}));
    assert_eq!(pack.level(2).unwrap().tiles[cell(4, 0)], Tile::Floor);
    assert_only_message(Ok(pack), "\"legend\": {\"M\": ");
}

/// The warnings offer one legend, for any number of unknown symbols, with or without an existing
/// legend. It guesses no meanings, and pasting it removes the warnings.
#[test]
fn one_legend_can_be_pasted() {
    let map = map(&["WP F D F \" M E"]).replacen('X', "#", 40);
    for given in ["", r#""legend": {"M": "hunter"},"#] {
        let read = |legend: &str| {
            Pack::from_text(
                &CONFIG.replace("\"lives\"", &format!("{legend} \"lives\"")),
                &[("a.txt", &map)],
            )
        };
        let all = messages(read(given)).join("\n");
        assert!(all.contains("`F` has no meaning, so it is floor; it occurs 2 times"), "{all}");
        assert_eq!(all.matches("\"legend\": ").count(), 1);
        let legend = all[all.find("\"legend\": ").unwrap()..].lines().next().unwrap();
        assert!(!legend.contains("powerup"));
        assert_eq!(legend.contains("hunter"), !given.is_empty());
        assert_eq!(messages(read(&format!("{legend},"))), [""; 0]);
    }
    assert_only_message(Pack::from_map(&super::map(&["WP\u{200B}E"])), "delete it");
}

/// The real cause of an unwinnable level is reported first, before any harmless problems.
#[test]
fn the_true_obstacle_is_named() {
    for (drawing, cause) in [
        ("PW rXE", "seals this exit off"),
        ("#PW XE", "seals this exit off"),
        ("rPW #E", "never be orange to open"),
        ("#PW rE", "never be red"),
        ("#PW kE", "never be orange to take this key"),
        ("KX#PWE", "door key is out of reach"),
        ("$X#PW", "gold is out of reach"),
    ] {
        let pack = rich_pack(&[map(&[drawing])], serde_json::json!({}));
        let obstacle = winnable::obstacle(pack.level(1).unwrap()).unwrap();
        assert!(obstacle.contains(cause), "{drawing}: {obstacle}");
        assert!(messages(Ok(pack)).concat().contains(cause), "{drawing}");
    }
}

/// A warning lists the letters that the font lacks, for every kind of name that a screen shows.
#[test]
fn missing_letters_are_named() {
    for (key, title) in [
        (r#""name": "洞a窟","#, ""),
        (r#""breeds": {"洞窟": {"sprite": "bat"}},"#, ""),
        ("", "洞窟\n"),
    ] {
        let config = CONFIG.replace("\"lives\"", &format!("{key} \"lives\""));
        let read = Pack::from_text(&config, &[("a.txt", &format!("{title}{}", clean_map()))]);
        assert_only_message(read, "the font lacks `洞窟`");
    }
}

/// A door with no partner or no way off is floor, and a sealed exit is a warning.
#[test]
fn useless_doors_and_exits_are_warnings() {
    for (drawing, expected) in [
        ("WP7E", "level.txt:2:4: warning: teleporter `7` has no partner"),
        ("WPTTEXT", "level.txt:2:8: warning: teleporter `T` has stone on all four sides"),
        ("WPXE", "level.txt:2:5: warning: stone or another lasting wall seals this exit off"),
    ] {
        let pack = Pack::from_map(&map(&[drawing])).unwrap();
        assert_ne!(pack.level(1).unwrap().tiles[cell(drawing.len() - 1, 0)], Tile::Door);
        assert_only_message(Ok(pack), expected);
    }
    assert!(Pack::from_map(&map(&["WPB1X1BEE"])).unwrap().warnings().is_empty());
}

/// A level that clearly cannot be won gets a warning that says why.
#[test]
fn unwinnable_levels_are_warnings() {
    for (drawing, expected) in [
        ("PW r$", "1.txt:2:5: warning: the hero can never be red"),
        ("RrPW $", "warning: the hero can never be red"),
        ("kPW #E", "warning: the hero can never be orange to open this lock"),
        ("OPW #E", "warning: this lock has no key"),
        ("OPW #kE", "warning: this lock has no key"),
        ("lXPW$", "warning: this light blue brick is out of reach"),
        ("KXPWE", "warning: this door key is out of reach"),
    ] {
        assert_only_message(Ok(rich_pack(&[map(&[drawing])], serde_json::json!({}))), expected);
    }
    assert!(
        rich_pack(&[map(&["XO", "k PW#R", "XXXX r$"])], serde_json::json!({}))
            .warnings()
            .is_empty()
    );
}

/// Keys are counted on the way to an exit, to gold and to a trigger's goal. The warning points at a
/// lock that blocks the way, and not at an optional lock.
#[test]
fn too_few_keys_are_a_warning() {
    let goal = serde_json::json!({"triggers": ["when hero at 1 1: win"]});
    let no_exit = |row| map(&[row, "XXXXO"]).replace('E', "X");
    for pack in [
        rich_pack(&[map(&["E##kW #", "XXXXO"])], serde_json::json!({})),
        rich_pack(&[no_exit("$##kW #")], serde_json::json!({})),
        rich_pack(&[no_exit(" ##kW #")], goal.clone()),
    ] {
        assert_only_message(Ok(pack), "1.txt:2:4: warning: there are too few keys");
    }
    assert!(rich_pack(&[no_exit(" ##kWk#")], goal).warnings().is_empty());
}

/// Random enemies with nowhere to stand are a warning.
#[test]
fn too_many_spawns_are_a_warning() {
    let pack = pack(&[map(&["WP         E"])], serde_json::json!({"spawns": {"gremlin": 3}}));
    assert_only_message(Ok(pack), "warning: only 1 of the 3 `spawns` fit");
}

/// On a ball level, things that the ball cannot use become floor or stone, with one warning per
/// kind.
#[test]
fn the_ball_knows_only_walls_and_gold() {
    let pack = rich_pack(
        &[map(&["WGG^P $C"])],
        serde_json::json!({"hero": "ball", "spawns": {"hunter": 1}}),
    );
    let world = crate::Game::new(&pack, 0).world().clone();
    assert!(world.gremlins.is_empty());
    assert_eq!(world.tiles[cell(4, 0)], Tile::Floor);
    assert_eq!(world.tiles[cell(7, 0)], Tile::Stone);
    assert_eq!(
        messages(Ok(pack)).iter().filter(|message| message.contains("the ball knows")).count(),
        5
    );
}
