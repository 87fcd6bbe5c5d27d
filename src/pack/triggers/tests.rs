use super::reading::MAX_TRIGGERS;
use super::*;
use crate::game::Checksum;
use crate::game::testing::*;
use crate::pack::Pack;
use crate::pack::config::Config;
use crate::pack::json::Json;
use crate::solver;
use crate::world::Random;
use crate::world::trigger::TriggerAction;
use crate::{Game, Input};
use serde_json::json;
use std::ops::ControlFlow;

const LINES: [&str; 9] = [
    "when time >= 60: win",
    "when beaten >= 5 and lives > 1: say The gate is open; set floor 17 9",
    "when hero at 4 12: spawn hunter 30 12",
    "when bricks = 0: lose",
    "every 10: coins 5",
    "when enemies big_bat < 2 and wave <= 3: sound horn; set rune_brick 1 31; spawn big_bat 2 2",
    "whenever count rat on floor > 1 or not chance 5: replace rat at 3 1 with brick",
    "on click if me on floor: spawn 2 rat random floor within 3; move rat left; hurt hero 1",
    "every 1 if hero on floor: change hero speed by -20 for 1; add time to score; go to level 1",
];

fn parse(line: &str) -> Result<Trigger, ParseError> {
    with_vocabulary(|parser| parser.parse(line))
}

fn with_vocabulary<T>(work: impl FnOnce(TriggerParser) -> T) -> T {
    static VOCABULARY: std::sync::LazyLock<Vocabulary> = std::sync::LazyLock::new(|| {
        let config =
            json!({"breeds": {"big": {}, "big bat": {}, "rat": {}}, "variables": {"gems": 0}});
        Config::of(&Json::parse("", &config.to_string()).unwrap()).vocabulary
    });
    work(TriggerParser {
        vocabulary: &VOCABULARY,
        owner: Owner::Level,
        has_siege: true,
        has_border: true,
    })
}

/// Reads a pack with one map. The map has an exit only if the drawing has one.
fn read(drawing: &[&str], lines: &[&str]) -> Result<Pack, crate::LoadError> {
    let level =
        json!({"layout": "a", "wizard_cooldown": 0.3, "enemy_cooldown": 99, "triggers": lines});
    let rat = json!({"sprite": "bat", "health": 2});
    let config =
        json!({"breeds": {"rat": rat}, "legend": {"R": "rat"}, "levels": [level], "lives": 3});
    Pack::from_text(&format!("{config:#}"), &[("a", &siege_map(drawing))])
}

fn messages(drawing: &[&str], lines: &[&str]) -> String {
    match read(drawing, lines) {
        Ok(pack) => pack.warnings().iter().map(ToString::to_string).collect(),
        Err(error) => error.to_string(),
    }
}

/// Letter case and spacing do not matter.
#[test]
fn case_and_spacing_do_not_matter() {
    for (clean, typed) in [
        (LINES[0], "  WHEN Time>=60:WIN; "),
        (LINES[0], "when\ttime > = 60.0 :\u{A0}win"),
        (LINES[2], "When Hero At 4,12: Set Hunter 30, 12"),
        (
            LINES[5],
            "when enemies Big Bat<2 and wave<=3:sound Horn;set rune brick 1 31;spawn BigBat 2 2",
        ),
    ] {
        let [typed, clean] = [typed, clean].map(|line| parse(line).unwrap());
        assert_eq!((typed.event, typed.actions), (clean.event, clean.actions));
    }
}

/// An error points at the wrong word, and suggests the closest known word.
#[test]
fn a_wrong_line_names_its_word() {
    for (line, word, expected) in [
        ("wen time > 1: win", "wen", "nearest is `when`"),
        ("when tiem > 1: win", "tiem", "nearest is `time`"),
        ("when beaten huntr > 1: win", "huntr", "nearest is `hunter`"),
        ("when time > 1 win", "win", "expected `and`, `or`, `if` or `:`"),
        ("when time > 1: wim", "wim", "nearest is `win`"),
        ("when time > 1: win now", "now", "expected `;`"),
        ("when lives > 1.5: win", "1.5", "a whole number"),
        ("when time > -1: win", "-1", "from 0 to 1000000"),
        ("when time > NaN: win", "NaN", "from 0 to 1000000"),
        ("every 0: win", "0", "above 0"),
        ("every 1: set flor 3 3", "flor", "nearest is `floor`"),
        ("every 1: set floor 35 3", "35", "the border"),
        ("every 1: set floor 3 0", "0", "the border"),
        ("every 1: set door 3 3", "door", "cannot be set"),
        ("every 1: sound hron", "hron", "nearest is `horn`"),
        ("every 1: say ; win", ";", "some words"),
        ("on clik: win", "on", "nearest is `on click`"),
        ("on touch hero: win", "on", "`hero_triggers`"),
        ("on fire: win", "on", "`hero_triggers`"),
        ("every 1: remove me", "me", "needs a thing"),
        ("on click: remove it", "it", "only after `on touch`"),
        ("every 1: add 1 to gms", "gms", "nearest is `gems`"),
        ("every 1: add 1 gems", "gems", "expected `to`"),
        ("every 1: remove ratt", "ratt", "nearest is `rat`"),
        ("every 1: move rat lefft", "lefft", "nearest is `left`"),
        ("every 1: change rat sped by 5", "sped", "nearest is `speed`"),
        ("every 1: replace hero with rat", "hero", "cannot be replaced"),
        ("every 1: spawn 501 rat 3 3", "501", "from 1 to 500"),
        ("when rat > 1: win", "rat", "`count rat`"),
        ("when chance 101: win", "101", "from 0 to 100"),
    ] {
        let error = parse(line).unwrap_err();
        assert!(error.message.contains(expected), "{line}: {}", error.message);
        assert!(line[error.offset..].starts_with(word), "{line}");
    }
}

/// In a config, the error has the line and column of the wrong word.
#[test]
fn a_wrong_line_has_a_position_in_its_config() {
    let config = r#"{"lives": 3, "wizard_cooldown": 1, "enemy_cooldown": 1, "levels": [{"layout": "a",
"triggers": ["every 1: say \"é\"; wim"]}]}"#;
    let error = Pack::from_text(config, &[("a", &map(&["WE"]))]).unwrap_err().to_string();
    assert!(error.starts_with("config.json:2:35: error: in a trigger, found `wim`"), "{error}");
}

/// Triggers are checked against their level, and their number and length are limited.
#[test]
fn triggers_are_checked_against_their_level() {
    let long = format!("every 1: say {}", "a".repeat(MAX_LINE_LENGTH));
    for (drawing, lines, expected) in [
        ("W", &["every 1: coins 1"][..], "no way to win"),
        ("WE", &["when wave > 1: win"], "only a siege has `wave`"),
        ("W1 1E", &["every 1: set floor 2 1"], "a teleporter must stay"),
        ("WX ", &["when hero at 3 1: win"], "out of reach"),
        ("WRR", &["when beaten > 2: win"], "to beat 3, and the level has only 2"),
        ("WE", &["every 1: win"; MAX_TRIGGERS + 1], "the limit is 100"),
        ("WE", &[&long], "over 500 characters"),
    ] {
        assert!(messages(&[drawing], lines).contains(expected), "{}", messages(&[drawing], lines));
    }
}

/// A level that a trigger makes winnable gets no warning, and the solver finds the win.
#[test]
fn what_triggers_make_winnable_is_solved() {
    let room = "        ";
    for (drawing, lines) in [
        (&["W  XE"][..], &["when time >= 30: set floor 4 1"][..]),
        (&["W  XE"], &["when time >= 40: win"]),
        (&["W"], &["every 20: win"]),
        (&["W   B      ", " X"], &["when hero at 1 2: set exit 11 1"]),
        (&["W  XXXXX", "BBBBBBBB", room], &["when hero at 8 3 and time > 20: win"]),
        (&["W       ", room, room, room, "   R  RR"], &["when beaten rat >= 3: win"]),
        (&["W      G", room, room], &["when beaten >= 4: win"]),
        (&["W   B  B", room, "B       "], &["when bricks = 0: win"]),
        (&["W       ", room], &["when hero at 1 2: spawn rat 8 1", "when beaten = 1: win"]),
    ] {
        let pack = read(drawing, lines).unwrap();
        assert_eq!(pack.warnings(), [], "{lines:?}");
        let mut steps = 0..200_000;
        let mut watch =
            |_| steps.next().map_or(ControlFlow::Break(()), |_| ControlFlow::Continue(()));
        assert!(solver::solve(&Game::new(&pack, 0), 1, &mut watch).is_ok(), "{lines:?}");
    }
}

/// Everything that affects play is in the level's id. Spelling, messages and sounds are not.
#[test]
fn triggers_are_part_of_a_levels_id() {
    let id = |lines: &[&str]| Checksum::of_level(read(&["WE"], lines).unwrap().level(1).unwrap());
    let lines = [
        "when time > 1: win",
        "when time > 2: win",
        "when time < 2: win",
        "when lives < 2: win",
        "when lives < 2: lose",
        "when beaten < 2: lose",
        "when beaten rat < 2: lose",
        "when hero at 1 1: lose",
        "when hero at 2 1: lose",
        "every 1: coins 1",
        "every 2: coins 1",
        "every 2: coins 2",
        "every 2: set haste 3 3",
        "every 2: set slow 3 3",
        "every 2: set slow 3 4",
        "every 2: spawn rat 3 4",
        "every 2: spawn hunter 3 4",
        "every 2: spawn 2 hunter 3 4",
        "every 2: spawn 3 hunter 3 4",
        "every 2 if chance 5: spawn 3 hunter 3 4",
        "whenever time > 1: win",
        "on spawn: remove rat",
        "on spawn: remove hunter",
    ];
    let ids = lines.map(|line| id(&[line]));
    assert!((0..ids.len()).all(|index| !ids[..index].contains(&ids[index])));
    assert_eq!(id(&["WHEN time>1: say Well done; win", "every 1: sound horn"]), ids[0]);
    assert_eq!(id(&["On Spawn: say Hello; REMOVE Rat; sound horn"]), id(&["on spawn: remove rat"]));
}

/// A breed is renamed wherever a line names it, but not in a message or inside a longer name.
#[test]
fn a_breed_is_renamed_in_a_line() {
    let config = |name: &str| {
        let line =
            format!("when beaten {name}>1 and count big bat = 0: say spawn big 1; set {name} 3 4");
        let breeds = json!({"big": {"triggers": [format!("on hit: remove {name} within 1")]}, "big bat": {}});
        let config = json!({"breeds": breeds, "win_requires": format!("count {name}"), "levels": [{"triggers": [line]}]});
        Json::parse("", &config.to_string()).unwrap()
    };
    let mut renamed = config("Big");
    assert!(!rename_in_triggers(&mut renamed, |_| true, "hunter", "rat"));
    assert!(rename_in_triggers(&mut renamed, |_| true, "big", "a b"));
    assert_eq!(renamed.compact(), config("a_b").compact());
}

/// A few levels can be taken out of a pack of rooms, and still load and lead to each other.
#[test]
fn part_of_a_pack_keeps_valid_triggers() {
    let config = json!({
        "tiles": {"chest": {"triggers": ["on touch hero: add 1 to last"]}},
        "levels": [{}, {"triggers": ["every 1: go to level 3 at 1 1", "every 2: say Bye; Go To Level 1 at 0 0; coins 1"]}, {}, {"variables": {"last": 0}}],
    });
    let map: &[&str] = &["W  ", "   ", "  E"];
    let mut stored = crate::store::replay::StoredPack::write(&drawn_pack(&[map; 4], config));
    crate::store::replay::keep_levels(&mut stored, 2..=3);
    assert!(
        stored
            .compact()
            .contains(r#""every 1: go to level 2 at 1 1","every 2: say Bye; win; coins 1""#)
    );
    assert_eq!(
        crate::store::replay::StoredPack::read_in(&stored.compact()).unwrap().level_count(),
        2
    );
}

/// A place or a level that does not exist is an error at its word, wherever the line is.
#[test]
fn places_and_levels_must_exist() {
    for (line, expected) in [
        (
            "on spawn: spawn bat 3 0",
            "config.json:6:30: error: in a trigger, this place is off the map",
        ),
        (
            "on spawn: go to level 2",
            "config.json:6:32: error: in a trigger, the game has only 1 level",
        ),
        ("on spawn: go to level 1 at 0 9", "rows 0 to 2"),
        ("on spawn: shoot boen up", "config.json:6:26: error: unknown sprite `boen`"),
    ] {
        let config = json!({"breeds": {"bat": {"sprite": "bat", "triggers": [line]}}});
        let folder = TempFolder::new();
        folder.write("a.txt", "W..\n...\n..E");
        let mut config = config;
        for (key, value) in [
            ("size", json!("fit")),
            ("lives", json!(1)),
            ("levels", json!([{"layout": "a.txt", "wizard_cooldown": 1, "enemy_cooldown": 1}])),
        ] {
            config[key] = value;
        }
        let error =
            Pack::load(folder.write("config.json", format!("{config:#}"))).unwrap_err().to_string();
        assert!(error.contains(expected), "{error}");
    }
}

/// A stored pack may call a breed by any word of the language, and its old lines mean the same.
#[test]
fn a_breed_may_have_the_name_of_any_word() {
    let words = table::WORDS.iter().map(|row| row.word).filter(|word| !word.contains(is_sign));
    for name in words.chain(["3", "gems"]) {
        let lines = [
            format!("when time > 0: spawn {name} 3 1; set {name} 4 1"),
            format!("when enemies {name} = 2 and beaten {name} < 1: win"),
        ];
        let settings =
            json!({"breeds": {name: {"sprite": "bat", "moves": "stand"}}, "triggers": lines});
        let mut game = scene_with(&["W    "], settings);
        assert_eq!(game.run("1").game.state(), crate::State::Won, "{name}");
    }
}

/// For any damaged line, the parser gives a position inside it or a trigger that can be played.
#[test]
fn no_line_breaks_the_parser_or_the_game() {
    let mut random = Random::new(0);
    let mut scraps: Vec<&str> = LINES.iter().flat_map(|line| line.split(' ')).collect();
    scraps.extend([
        "",
        ";",
        ":",
        "é",
        "洞",
        "\0",
        "1e999",
        "-0",
        "4294967296",
        "inf",
        "\n",
        "keep",
    ]);
    let mut played = 0;
    for _ in 0..4000 {
        let mut words: Vec<_> = random.pick(LINES.into_iter()).unwrap().split(' ').collect();
        for _ in 0..random.between(1..=3) {
            let index = random.between(0..=words.len() as u32 - 1) as usize;
            let scrap = random.pick(scraps.iter().copied()).unwrap();
            if random.between(0..=2) == 0 {
                words.insert(index, scrap)
            } else {
                words[index] = scrap
            }
        }
        let line = words.join(if random.between(0..=9) == 0 { "" } else { " " });
        if let Err(error) = parse(&line) {
            assert!(line.is_char_boundary(error.offset), "{line}");
            assert!(!error.message.is_empty(), "{line}");
        } else if let Ok(pack) = read(&["W  R E"], &[&line]) {
            let mut game = Game::new(&pack, 0);
            for _ in 0..20 {
                game.update(Input::default());
            }
            played += 1;
        }
    }
    assert!(played > 50, "{played}");
}

/// A siege trigger that does nothing, stalls a wave or wins for free gets a warning. A similar
/// correct trigger gets none.
#[test]
fn triggers_that_mislead_are_warned_of() {
    let warnings = |lines: &str| {
        let mut config =
            siege_config(json!({"waves": [{"groups": [{"breed": "walker", "count": 2}]}]}));
        config["levels"][0]["triggers"] = json!(lines.split('|').collect::<Vec<_>>());
        let pack =
            Pack::from_text(&config.to_string(), &[("a.txt", &siege_map(&["S...K", ",,W,,"]))]);
        pack.unwrap().warnings().iter().map(ToString::to_string).collect::<String>()
    };
    for (bad, expected, good) in [
        (
            "every 1: spawn walker 1 2",
            "spawns nothing",
            "every 1: spawn walker 2 1; spawn flier 1 2",
        ),
        (
            "every 9: set water 3 1",
            "cuts the only way",
            "every 9: set water 3 1|every 20: set road 3 1",
        ),
        (
            "when time >= 1: set road 3 1|when time >= 2: set stone 3 1",
            "cuts the only way",
            "when time >= 2: set road 3 1|when time >= 1: set stone 3 1",
        ),
        (
            "when wave >= 1: set road 3 1; set water 3 1",
            "cuts the only way",
            "when wave >= 1: set water 3 1; set road 3 1",
        ),
        ("when time >= 5 and keep >= 10: win", "never calls", "when time >= 5 and keep < 10: win"),
        ("when coins > 1 and lives = 3: win", "never calls", "when time > 5 and time < 4: win"),
        (
            "every 9: win|every 10: lose",
            "never calls",
            "every 9: win|when time > 5 and wave = 0: lose",
        ),
        (
            "when beaten >= 1: set stone 3 1",
            "cuts the only way",
            "when beaten >= 1: set stone 3 1; win",
        ),
        (
            "every 1: coins 10|when coins >= 200: win",
            "never calls",
            "every 1: coins 10|when coins >= 200 and wave >= 1: win",
        ),
        (
            "when time >= 1: spawn walker 1 1|when time >= 3: win",
            "never calls",
            "when time >= 1: spawn walker 1 1|when time >= 30 and keep >= 20: win",
        ),
        ("when time >= 9: win", "never calls a wave", "when time >= 9 and wave >= 1: win"),
        ("when enemies = 0: win", "never calls a wave", "when beaten >= 1: win"),
        ("when wave >= 2: win", "only 1 wave", "when wave = 1: coins 5"),
        ("when keep < 0: lose", "never below 0", "when keep < 1: lose"),
    ] {
        assert!(warnings(bad).contains(expected), "{bad}: {}", warnings(bad));
        assert_eq!(warnings(good), "", "{good}");
    }
}

/// The warnings about random triggers match what happens in play, in normal and endless sieges.
#[test]
fn warnings_about_triggers_are_true() {
    let conditions = [
        "time >= 1",
        "time > 2",
        "time < 2",
        "wave = 0",
        "wave >= 1",
        "wave >= 3",
        "keep >= 20",
        "keep < 0",
        "coins <= 100",
        "coins > 100",
        "enemies = 0",
        "enemies >= 1",
        "lives = 3",
        "bricks = 0",
    ];
    let actions =
        ["win", "win", "lose", "coins 5", "spawn walker 4 1", "spawn hunter 1 2", "set brick 5 2"];
    let mut random = Random::new(23);
    let mut free_wins = 0;
    let mut dead_triggers = 0;
    for round in 0..400 {
        let mut line = || {
            let mut pick = |words: &[&'static str]| *random.pick(words.iter()).unwrap();
            format!("when {} and {}: {}", pick(&conditions), pick(&conditions), pick(&actions))
        };
        let mut config = siege_config(json!({"waves": waves_of(&["walker"])}));
        config["triggers"] = json!([line(), line(), line()]);
        if round % 2 == 0 {
            config["levels"][0]["siege"]["endless"] = json!(10);
        }
        let pack = read_siege(&["S...K", ",,W,,"], &config).unwrap();
        let warnings: String = pack.warnings().iter().map(ToString::to_string).collect();
        if warnings.contains("never calls a wave") {
            free_wins += 1;
            let mut idle = Scene::of(&pack, 0);
            idle.ticks_until("", |scene| scene.game.state() != crate::State::Playing);
            assert_eq!(idle.game.state(), crate::State::Won, "{}", config["triggers"]);
        }
        let mut game = Game::new(&pack, 0);
        game.play_script(
            &crate::game::script::Script::parse("", "wave; 9; wave; 9; wave; 130").unwrap(),
        );
        for index in
            (0..3).filter(|index| warnings.contains(&format!("trigger {} never", index + 1)))
        {
            dead_triggers += 1;
            assert!(!game.world().has_fired(index), "{}", config["triggers"]);
        }
    }
    assert!(free_wins > 20, "{free_wins}");
    assert!(dead_triggers > 20, "{dead_triggers}");
}

/// Quotes around a whole message are removed, and any other quotes are kept.
#[test]
fn words_to_say_may_be_quoted() {
    for (typed, said) in
        [(r#""Hi there""#, "Hi there"), (r#""A" or "B""#, r#""A" or "B""#), ("\"", "\"")]
    {
        assert_eq!(
            parse(&format!("every 1: say {typed}")).unwrap().actions,
            [TriggerAction::Say(said.into())]
        );
    }
}

/// Habits from programming languages get advice, and an unknown event is quoted whole.
#[test]
fn common_habits_get_advice() {
    for (line, advice) in [
        ("when (time > 1 or score > 2): win", "no brackets"),
        ("when score != 1: win", "`not n = 1`"),
        ("every 1: score = 1", "`set n to 1`"),
        ("every 1: set score to score + 1", "`add 1 to n`"),
        ("on move: win", "found `on move`"),
    ] {
        let message = messages(&["W E"], &[line]);
        assert!(message.contains(advice), "{message}");
    }
}
