//! Tests that write random lines from the parser's own suggestions, and so cover every word.

use super::table::WORDS;
use super::*;
use crate::game::testing::*;
use crate::pack::config::Config;
use crate::pack::json::Json;
use crate::store::replay::{Recording, Run};
use crate::world::Random;
use crate::world::trigger::WORK_PER_TICK;
use crate::{Game, Order, Place};
use serde_json::{Value, json};

/// A pack with things of every kind, and no triggers yet.
fn config() -> Value {
    json!({
        "hearts": 30, "dash_cooldown": 1, "variables": {"a": 0, "b": 2, "c": 999_999_999, "d": -999_999_999},
        "breeds": {
            "box": {"sprite": "crate", "moves": "stand", "side": "neutral", "pushable": true},
            "rat": {"sprite": "bat", "moves": "chase", "speed": 3, "health": 2, "shot": "bone", "knockback": 2},
            "pal": {"sprite": "bat", "side": "friend", "solid": true, "shot": "bone", "comes_back": true},
            "ant": {"sprite": "bat", "moves": "march", "speed": 2.5, "attack": {"damage": 5}},
        },
        "tiles": {"mud": {}, "rock": {"solid": true, "health": 2}, "keg": {"like": "crate"}},
        "siege": {"towers": {"gun": {"sprite": "archer", "cost": 1, "damage": 1, "pierce": 2}}},
        "legend": {"$": ["box", "mud"], "R": "rat", "F": "pal", "~": "mud", "O": "rock", "U": "keg",
            "S": "gate", "K": "keep", "A": "gun"},
    })
}

/// Follows random suggestions until the line is complete. Adds each word to `used`.
fn random_line(
    parser: TriggerParser,
    random: &mut Random,
    used: &mut Vec<(Part, String)>,
) -> String {
    let mut line = String::new();
    while parser.parse(&line).is_err() || (line.len() < 80 && random.between(0..=1) == 0) {
        if line.len() > 300 {
            line.clear();
        }
        let Expected { words, blank } = parser.next_after(&line).expect(&line);
        // Each part is equally likely, or the many names would crowd out everything else.
        let mut parts: Vec<_> = words.iter().map(|word| word.part).collect();
        parts.dedup();
        let part = random
            .pick(parts.into_iter())
            .filter(|_| blank.is_none() || random.between(0..=2) == 0);
        let is_likely = |word: &&Suggestion| word.part != Part::Name || word.word.len() <= 5;
        let choices = words.iter().filter(|word| Some(word.part) == part).filter(is_likely);
        let next = match (random.pick(choices), blank) {
            (Some(choice), _) => {
                used.push((choice.part, choice.word.into()));
                choice.word.to_owned()
            }
            (None, _) if line.ends_with("level ") => random.between(1..=2).to_string(),
            (None, Some(Blank::Text)) => "hello".into(),
            (None, _) if line.ends_with("every ") => "0.1".into(),
            (None, _) => random.between(1..=4).to_string(),
        };
        line = format!("{line}{next} ");
    }
    line
}

/// Any sequence of suggested words keeps a line valid. The suggestions are exactly the table's words.
#[test]
fn the_table_and_the_parser_agree() {
    let vocabulary = Config::of(&Json::parse("", &config().to_string()).unwrap()).vocabulary;
    let parser = TriggerParser {
        vocabulary: &vocabulary,
        owner: Owner::Anyone,
        has_siege: true,
        has_border: false,
    };
    let mut random = Random::new(1);
    let mut used = Vec::new();
    for _ in 0..600 {
        random_line(parser, &mut random, &mut used);
    }
    for row in WORDS {
        assert!(used.contains(&(row.part, row.word.into())), "`{}` is never offered", row.word);
    }
    for (part, word) in used {
        let is_name = matches!(part, Part::Name | Part::Variable | Part::Sound | Part::Picture);
        assert_eq!(Suggestion::new(part, &word).help().is_empty(), is_name, "{word}");
    }
}

/// The manual's reference has exactly the table's rows. If this fails, paste in what it prints.
#[test]
fn the_reference_comes_from_the_table() {
    let mut reference = String::new();
    for rows in WORDS.chunk_by(|a, b| a.part == b.part).filter(|rows| rows[0].part != Part::Link) {
        reference += &format!("\n| {:?} | Meaning |\n|---|---|\n", rows[0].part);
        for row in rows {
            let form = format!("{} {}", row.word, row.followed_by);
            reference += &format!("| `{}` | {} |\n", form.trim_end(), row.help);
        }
    }
    let manual = include_str!("../../../docs/triggers.md").replace('\r', "");
    assert!(manual.contains(&reference), "{reference}");
}

/// Random packs of random triggers never panic or exceed their work, and their recordings verify,
/// even after moves have been undone and rewound.
#[test]
fn random_packs_play_and_verify() {
    let vocabulary = Config::of(&Json::parse("", &config().to_string()).unwrap()).vocabulary;
    let maps: [&[&str]; 2] = [
        &["W $~ BR", "~ U O ~", " $F  $ ", "O ~~ R ", "  ~  BE"],
        &["S  ~  K", " $ A ~ ", "W  O F ", "  A $  ", "S ~   K"],
    ];
    let mut causes_played = 0;
    for seed in 0..60 {
        let mut random = Random::new(seed);
        let mut lines = |owner| {
            let parser = TriggerParser {
                vocabulary: &vocabulary,
                owner,
                has_siege: owner != Owner::Level,
                has_border: false,
            };
            let lines = (0..3).map(|_| random_line(parser, &mut random, &mut Vec::new()));
            // A level that ends at once would test little.
            Value::from_iter(
                lines.map(|line| line.replace(" win ", " coins 1 ").replace(" lose ", " coins 2 ")),
            )
        };
        let mut config = config();
        for table in ["/breeds", "/tiles", "/siege/towers"] {
            for thing in config.pointer_mut(table).unwrap().as_object_mut().unwrap().values_mut() {
                thing["triggers"] = lines(Owner::Thing);
            }
        }
        config["hero_triggers"] = lines(Owner::Hero);
        config["keep_map"] = json!(seed % 3 == 0);
        let waves = json!([{"groups": [{"breed": "ant", "count": 9, "every": 0.3}]}]);
        config["levels"] = json!([{"triggers": lines(Owner::Level)}, {"siege": {"waves": waves}}]);
        let pack = drawn_pack(&maps, config);
        let mut run = Run::new(Game::at_level(&pack, 1 + seed as usize % 2, seed).unwrap());
        run.allow_rewinding(true);
        _ = run.order(&Order::Wave);
        for input in random_inputs(seed).take(400) {
            let place = Place(random.between(0..=60) as usize, random.between(0..=4) as usize);
            _ = run.order(&Order::Click(place));
            run.update(input.without(crate::Key::Restart));
            match random.between(0..=99) {
                0 => _ = run.undo(),
                1 => run.rewind(7),
                _ => {}
            }
            let world = run.game().world();
            assert!(world.triggers.work < 2 * WORK_PER_TICK + 20_000, "seed {seed}");
            assert!(world.gremlins.is_sorted_by_key(|member| member.id()), "seed {seed}");
            causes_played += u32::from(world.triggers.work > 50);
        }
        let recording =
            Recording::from_bytes(run.recording().to_json().compact().as_bytes()).unwrap();
        assert!(recording.verify().is_ok(), "seed {seed}");
    }
    assert!(causes_played > 2000, "{causes_played}");
}

/// Each step of the manual's tutorial gives a game that loads, and the last has no warning.
#[test]
fn the_tutorial_works_at_every_step() {
    fn merge(config: &mut Value, more: Value) {
        match more {
            Value::Object(keys) => {
                keys.into_iter().for_each(|(key, it)| merge(&mut config[key], it))
            }
            value => *config = value,
        }
    }
    let manual = include_str!("../../../docs/triggers.md").replace('\r', "");
    let blocks = |kind| manual.split(kind).skip(1).filter_map(|rest| rest.split("```").next());
    let map = blocks("```text\n").next().unwrap();
    let mut config = Value::Null;
    let mut packs = Vec::new();
    for block in blocks("```json\n") {
        let text = if block.starts_with('{') { block.into() } else { format!("{{{block}}}") };
        merge(&mut config, serde_json::from_str(&text).unwrap());
        packs.push(crate::Pack::from_text(&config.to_string(), &[("cave.txt", map)]).unwrap());
    }
    assert_eq!(packs.len(), 6);
    assert_eq!(packs[5].warnings(), []);
}
