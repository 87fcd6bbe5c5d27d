use super::*;

fn read(config: &str) -> Result<Pack, LoadError> {
    Pack::from_text(config, &[("a.txt", &clean_map())])
}

fn with_legend(legend: &str) -> String {
    CONFIG.replace("\"lives\"", &format!("\"legend\": {legend}, \"lives\""))
}

/// Lives and both cooldowns are read, however numbers and keys are spelled and ordered.
#[test]
fn spellings_of_a_config_agree() {
    for config in [
        CONFIG.into(),
        CONFIG.replace("2.0", "2").replace(": 3", ": 3.0"),
        CONFIG.replace("0.5", "\"0.5\"").replace(": 3", ": \" 3\"").replace("2.0", "2e0"),
        CONFIG.replace("lives", "LIVES").replace("wizard_cooldown", "wizardCooldown"),
        CONFIG.replace(' ', "\u{A0}").replace('\n', "\r"),
        r#"{"levels": [{"enemy_cooldown": 2, "wizard_cooldown": 0.5, "layout": "a.txt"}], "lives": 3}"#.into(),
    ] {
        let pack = read(&config).unwrap();
        let rules = &pack.level(1).unwrap().rules;
        assert_eq!((pack.lives(), rules.wizard_cooldown, rules.enemy_cooldown), (3, Ticks(30), Ticks(120)));
        assert!(pack.warnings().is_empty());
    }
}

/// Each mistake in a config gets one message, with its line, its column and its cause.
#[test]
fn each_mistake_has_a_position_and_a_cause() {
    for (from, to, expected) in [
        (": 3,", ": 3", "config.json:3:3: error: broken JSON: expected `,` or `}`"),
        ("2.0}", "2.0,}", "error: broken JSON: key must be a string; remove the comma"),
        ("a.txt", "maps\\a.txt", "error: broken JSON: invalid escape; write a path with `/`"),
        (": 3,", ": 3, // three", "error: broken JSON: key must be a string; JSON has no comments"),
        (": 3,", ": 3, \"format\": \"gremlins-duel\",", "error: this is a recording"),
        ("\n}", "", "error: broken JSON: the file ends inside an object"),
        ("\"lives\": 3,", "", "config.json:1:1: error: `lives` is missing"),
        (
            ": 3",
            ": 0",
            "config.json:2:12: error: `lives` is 0, expected a whole number from 1 to 999",
        ),
        (": 3", ": 2.5", "error: `lives` is 2.5"),
        (": 3", ": 1000", "error: `lives` is 1000"),
        (": 3", ": null", "error: `lives` is null"),
        (": 3", ": 3, \"Lives\": 4", "config.json:2:15: error: `Lives` is given twice"),
        (
            "0.5",
            "-1",
            "config.json:4:44: error: `wizard_cooldown` is -1, expected a number of seconds",
        ),
        ("0.5", "1000001", "error: `wizard_cooldown` is 1000001"),
        ("0.5", "\"NaN\"", "error: `wizard_cooldown` is \"NaN\""),
        ("0.5", "\"0,5\"", "error: `wizard_cooldown` is \"0,5\""),
        ("0.5", "[1]", "error: `wizard_cooldown` is a list"),
        (", \"enemy_cooldown\": 2.0", "", "config.json:4:5: error: `enemy_cooldown` is missing"),
        ("\"a.txt\"", "{}", "error: `layout` is an object"),
        ("a.txt", "b.txt", "config.json:4:16: error: there is no map called `b.txt`"),
        ("[\n", "[7,\n", "error: a level is 7, expected an object"),
        (
            ": 3",
            ": 3, \"legned\": 1",
            "config.json:2:15: warning: unknown key `legned` is ignored; the nearest is `legend`",
        ),
    ] {
        assert_only_message(read(&CONFIG.replace(from, to)), expected);
    }
    assert_only_message(read("[]"), "error: the config is an empty list");
    assert_only_message(read(""), "config.json:1:1: error: broken JSON");
    assert_only_message(read(r#"{"lives": 3, "levels": []}"#), "error: `levels` is an empty list");
    assert_only_message(
        read(&format!("{}{}", "[".repeat(9000), "]".repeat(9000))),
        "error: broken JSON: nested over",
    );
}

/// More than 1,000 levels are refused with the limit, and a very long list of messages is cut.
#[test]
fn huge_configs_are_refused_briefly() {
    let levels = |count| format!(r#"{{"lives": 3, "levels": [{}]}}"#, vec!["1"; count].join(","));
    assert_only_message(read(&levels(1001)), "error: there are 1001 levels, and the limit is 1000");
    assert_eq!(messages(read(&levels(1000))).len(), 101);
}

/// A legend adds symbols and overrides built-in ones. An exact match comes before the other case.
#[test]
fn a_legend_gives_symbols_meanings() {
    let config = with_legend(
        r#"{"M": "hunter", "g": "Rune brick", "F": "freeze", "B": "floor", "D": "door"}"#,
    );
    let pack = Pack::from_text(&config, &[("a.txt", &map(&["WmGgFbDdE P"]))]).unwrap();
    let level = pack.level(1).unwrap();
    assert_eq!(level.enemies, [(cell(1, 0), BreedId::HUNTER), (cell(2, 0), BreedId::GREMLIN)]);
    assert_eq!([3, 5].map(|x| level.tiles[cell(x, 0)]), [Tile::RuneBrick, Tile::Floor]);
    assert_eq!(level.pads[0], (cell(4, 0), Some(Effect::Freeze)));
    assert_eq!(level.landing(cell(6, 0)), cell(7, 0));
}

/// A bad legend entry is an error.
#[test]
fn a_bad_legend_is_an_error() {
    for (legend, expected) in [
        (r#"{"M": "huntr"}"#, "config.json:2:19: error: the meaning of `M` is \"huntr\""),
        (r#"{"MM": "hunter"}"#, "error: the legend has `MM`, expected one visible character"),
        (r#"{" ": "stone"}"#, "error: the legend has ` `"),
        (r#"{"M": "door", "M": "door"}"#, "error: `M` is given twice"),
        ("[]", "error: `legend` is an empty list"),
    ] {
        assert_only_message(read(&with_legend(legend)), expected);
    }
}

/// One run reports the problems of the config and of every map.
#[test]
fn all_problems_come_at_once() {
    let config = r#"{"lives": 0, "levels": [{"layout": "a.txt", "wizard_cooldown": -1, "enemy_cooldown": 1},
        {"layout": "b.txt", "wizard_cooldown": 1, "enemy_cooldown": 1}]}"#;
    let maps = [("a.txt", &*clean_map().replace(['W', 'E'], " ")), ("b.txt", "")];
    let files: Vec<_> = Pack::from_text(config, &maps)
        .unwrap_err()
        .problems
        .into_iter()
        .map(|problem| problem.file)
        .collect();
    assert_eq!(files, ["config.json", "config.json", "a.txt", "a.txt", "b.txt"]);
}

/// A rule in the pack applies to every level that does not set it. `null` turns a rule off.
#[test]
fn levels_inherit_the_packs_rules() {
    let config = r#"{"hearts": 4, "wizard_cooldown": 1, "enemy_cooldown": 2, "time_limit": 9, "hero": ["knight", "wizard"],
        "levels": [{"layout": "a.txt"}, {"layout": "a.txt", "time_limit": null, "enemy_cooldown": 5, "mouse_aim": "True"}]}"#;
    let pack = read(config).unwrap();
    let [first, second] = [1, 2].map(|number| pack.level(number).unwrap().rules.clone());
    assert_eq!(pack.lives(), 4);
    assert_eq!(first.time_limit, Some(Ticks(540)));
    assert_eq!(first.penalty(), Penalty::Hearts);
    assert_eq!(
        second,
        Rules { time_limit: None, enemy_cooldown: Ticks(300), has_mouse_aim: true, ..first }
    );
}

/// Each invalid optional key or breed gets one message, with its position.
#[test]
fn invalid_rules_and_breeds_have_positions() {
    let breed =
        |attributes: &str| format!(r#""breeds": {{"imp": {{"sprite": "imp", {attributes}}}}}"#);
    for (key, expected) in [
        (
            r#""hero": "elf""#.into(),
            "config.json:2:11: error: `hero` is \"elf\", expected one of wizard, knight, ball",
        ),
        (r#""hero": ["ball", "wizard"]"#.into(), "error: a hero to choose from is \"ball\""),
        (r#""time_limit": 0"#.into(), "error: `time_limit` is 0"),
        (r#""keep_map": 1"#.into(), "error: `keep_map` is 1, expected true or false"),
        (r#""mouse_aim": []"#.into(), "error: `mouse_aim` is an empty list"),
        (r#""hearts": 5"#.into(), "warning: `lives` is ignored"),
        (r#""spawns": 3"#.into(), "error: `spawns` is 3"),
        (r#""spawns": {"bat": 1}"#.into(), "error: `spawns` has `bat`"),
        (r#""spawns": {"hunter": 0, "Hunter": 1}"#.into(), "error: `Hunter` is given twice"),
        (r#""breeds": []"#.into(), "error: `breeds` is an empty list"),
        (r#""breeds": {"imp": {}}"#.into(), "error: `sprite` is missing"),
        (r#""breeds": {"a/b": {}}"#.into(), "error: a breed is called `a/b`"),
        (r#""breeds": {"hunter": {}, "hunter": {}}"#.into(), "error: `hunter` is given twice"),
        (breed(r#""speed": 21"#), "config.json:2:48: error: `speed` is 21, expected 0.1 to 4"),
        (breed(r#""health": 0"#), "error: `health` is 0"),
        (breed(r#""moves": "fly""#), "error: `moves` is \"fly\""),
        (breed(r#""moves": "chase", "sight": 0"#), "error: `sight` is 0"),
        (breed(r#""shot": "../x""#), "error: `shot` is \"../x\""),
        (
            breed(r#""helth": 2"#),
            "warning: unknown key `helth` is ignored; the nearest is `health`",
        ),
    ] {
        let key: String = key;
        assert_only_message(
            read(&CONFIG.replace("\"lives\"", &format!("{key}, \"lives\""))),
            expected,
        );
    }
}

/// The built-in sprite that a message suggests is a creature for a creature, and a shot for a shot.
#[test]
fn a_suggested_sprite_suits_its_use() {
    let folder = TempFolder::new();
    folder.write("a.txt", clean_map());
    for (attributes, suggestion) in
        [(r#""sprite": "hux""#, "`bat`"), (r#""sprite": "bat", "shot": "bate""#, "`bone`")]
    {
        let breeds = format!(r#""breeds": {{"rat": {{{attributes}}}}}, "lives""#);
        folder.write("config.json", CONFIG.replace("\"lives\"", &breeds));
        let message = Pack::load(&*folder).unwrap_err().to_string();
        assert!(message.ends_with(suggestion), "{message}");
    }
}

/// A breed's custom sprite must be a file in the pack's `resources`.
#[test]
fn a_custom_sprite_needs_its_file() {
    let folder = TempFolder::new();
    folder.write("a.txt", clean_map());
    folder.write(
        "config.json",
        CONFIG.replace("\"lives\"", r#""breeds": {"rat": {"sprite": "rat"}}, "lives""#),
    );
    assert_only_message(Pack::load(&*folder), "config.json:2:32: error: unknown sprite `rat`");
    folder.write("resources/rat.png", "");
    assert!(Pack::load(&*folder).is_ok());
}
