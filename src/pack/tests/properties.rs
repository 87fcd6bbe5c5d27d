use super::*;
use crate::Game;
use crate::game::script::Script;
use crate::store::replay::{Recording, Run};

/// Returns `sample` with a few bytes changed, removed, repeated, or replaced with difficult text.
fn mangled(sample: &[u8], random: &mut Random) -> Vec<u8> {
    const AWKWARD: [&str; 16] = [
        "\"",
        "{",
        "]",
        "\\",
        "\\ud800",
        "\r",
        "\n",
        "\t",
        "\0",
        "é",
        "\u{A0}",
        "-",
        "1e999",
        "99999999999999999999",
        "T",
        ";",
    ];
    let mut bytes = sample.to_vec();
    for _ in 0..random.between(1..=4) {
        let start = random.between(0..=bytes.len() as u32) as usize;
        let end =
            bytes.len().min(start + random.pick([0, 1, 1, 1, 9, 80, 9999].into_iter()).unwrap());
        let patch = match random.between(0..=3) {
            0 => vec![random.between(0..=255) as u8],
            1 => bytes[start..end].repeat(random.between(0..=2) as usize),
            _ => random.pick(AWKWARD.into_iter()).unwrap().into(),
        };
        bytes.splice(start..end, patch);
    }
    bytes
}

/// No input makes a reader panic. The result is a printable message or a playable pack.
#[test]
fn no_bytes_break_a_reader() {
    let map = clean_map();
    let mut random = Random::new(1);
    let start = Game::new(&Pack::from_map(&map).unwrap(), 0);
    let script = "10 right; 0 fire # go\n5 up left";
    let recording =
        Run::of(start, &Script::parse("", script).unwrap()).recording().to_json().to_string();
    let configs = [CONFIG].into_iter().chain(
        built_in::BUILT_IN[1..].iter().map(|pack| std::str::from_utf8(pack.config).unwrap()),
    );
    let configs: Vec<_> = configs.collect();
    let mut played = 0;
    let mut refused = 0;
    for round in 0..1000 {
        let mut text = |sample: &str| text::decode(&mangled(sample.as_bytes(), &mut random)).0;
        let config = reader::TextFile::new("config", text(configs[round % configs.len()]));
        for result in [
            Pack::from_map(&text(&map)),
            read_pack(&config, |_| None, |_| Ok(reader::TextFile::new("map", &map))),
        ] {
            if let Ok(pack) = &result {
                let mut game = Game::new(pack, 0);
                for input in random_inputs(1).take(60) {
                    game.update(input);
                }
                played += 1;
            } else {
                refused += 1;
            }
            assert!(messages(result).concat().chars().all(|c| c == '\n' || !c.is_control()));
        }
        _ = Script::parse("", &text(script)).map(|script| script.inputs().take(99).count());
        _ = Recording::from_bytes(&mangled(recording.as_bytes(), &mut random));
    }
    assert!(played > 100, "too few inputs were played: {played}");
    assert!(refused > 100, "too few inputs were refused: {refused}");
}

/// Printing a map and reading it back gives the same level and the same text.
#[test]
fn a_printed_map_reads_back() {
    let mut random = Random::new(2);
    for _ in 0..100 {
        let pack = Pack::from_map(&random_map(&mut random, "      XXxBbGgPp?&Tt129EQ~")).unwrap();
        let copy = Pack::from_map(&pack.stored().maps["level.txt"].join("\n")).unwrap();
        assert!(copy.level(1) == pack.level(1));
        assert_eq!(copy.stored().maps, pack.stored().maps);
    }
}
