use super::*;

/// A PATH may be a config under any name, its folder, a level, or a built-in pack's name.
#[test]
fn every_kind_of_path_loads() {
    let folder = TempFolder::new();
    let config = CONFIG.replace("a.txt", "maps\\\\a.txt").replace(": 3", ": 7");
    let level = folder.write("maps/a.txt", clean_map());
    for path in
        [folder.write("config.json", &config), folder.write("other", &config), folder.to_path_buf()]
    {
        assert_eq!(Pack::load(path).unwrap().lives(), 7);
    }
    let single = Pack::load(level).unwrap();
    let rules = &single.level(1).unwrap().rules;
    assert_eq!(single.lives(), 3);
    assert_eq!(rules.wizard_cooldown, Ticks(20));
    assert_eq!(rules.enemy_cooldown, Ticks(180));
    assert_eq!(Source::at(Path::new("classic")), Ok(Source::classic()));
}

/// A missing file is an error, even one with the name of a compiled-in level.
#[test]
fn a_missing_file_is_never_replaced() {
    let folder = TempFolder::new();
    assert_only_message(Pack::load(&*folder), "error: this folder has no config.json");
    assert_only_message(Pack::load(folder.join("level1.txt")), "error: no such file or folder");
    let config = folder.write("config.json", CONFIG.replace("a.txt", "nowhere/level1.txt"));
    assert_only_message(Pack::load(config), "config.json:4:16: error: cannot use the level");
}

/// A file that is too big, or is not a regular file, is refused with the limit or the reason.
#[test]
fn oversized_and_irregular_files_are_refused() {
    let folder = TempFolder::new();
    assert_only_message(
        Pack::load(folder.write("big.txt", " ".repeat(128 * 1024 + 1))),
        "error: it is over 128 KiB",
    );
    assert_only_message(
        Pack::load(folder.write("big.json", " ".repeat(1 << 21))),
        "error: it is over 1 MiB",
    );
    folder.write("a.txt/inside", "");
    let messages = messages(Pack::load(folder.write("config.json", CONFIG)));
    assert!(messages[0].ends_with("it is not a regular file"));
    #[cfg(unix)]
    assert_only_message(Pack::load("/dev/zero"), "error: it is not a regular file");
}

/// With no PATH, a Gremlins config is used even if broken. Another program's config gets a warning.
#[test]
fn the_default_is_our_config_or_classic() {
    let folder = TempFolder::new();
    let classic = Source::classic();
    assert_eq!(Source::default_in(&folder), (classic.clone(), None));
    for ours in [CONFIG, &CONFIG[..30], "{}", "", r#"{"Lives": 3}"#] {
        let path = folder.write("config.json", ours);
        assert_eq!(Source::default_in(&folder), (Source::Config(path), None));
    }
    for foreign in [r#"{"port": 80}"#, "[1]", "// notes\n{\"port\": 80}"] {
        folder.write("config.json", foreign);
        let (source, warning) = Source::default_in(&folder);
        assert_eq!(source, classic);
        assert!(!warning.unwrap().is_error());
    }
}

/// A built-in picture can be named without its folder, or as a legend names it. A pack's own file
/// of that name wins.
#[test]
fn short_names_find_built_in_pictures() {
    use crate::assets::sprite::{BUILT_IN, Sprite};
    for (name, sprite) in
        [("torch", Sprite::Torch), ("grunt", Sprite::Grunt), ("stone", Sprite::Stonewall)]
    {
        let folder = TempFolder::new();
        let breeds = format!(r#""breeds": {{"rat": {{"sprite": "{name}"}}}}, "lives""#);
        folder.write("config.json", CONFIG.replace(r#""lives""#, &breeds));
        folder.write("a.txt", clean_map());
        let art = Pack::load(&*folder).unwrap().art();
        let slot = &art.slots()[Sprite::own(0).index()];
        assert_eq!(slot.built_in, BUILT_IN[sprite.index()].2);
        assert!(art.bitmap_for(slot).unwrap().is_none());
        folder.write(&format!("resources/{name}.png"), BUILT_IN[Sprite::Bat.index()].2);
        assert!(art.bitmap_for(slot).unwrap().is_some());
    }
}
