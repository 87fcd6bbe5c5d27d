use super::*;
use crate::Game;
use crate::assets::sprite::Bitmap;
use crate::duel::{BadTurn, Duel, DuelSetup, Move, Phase, Player, Seat, check_if_turn};
use crate::game::script::Script;
use crate::game::testing::*;
use crate::pack::built_in::BUILT_IN;
use crate::pack::source::map_key;
use crate::world::Random;
use serde_json::json;

fn open(text: &str) -> Result<Shared, String> {
    Shared::of_bytes(text.as_bytes()).and_then(check_if_turn)
}

fn pack_in(text: &str) -> Pack {
    open(text).unwrap().source().load().unwrap()
}

fn ids(pack: &Pack) -> Vec<LevelId> {
    pack.levels().map(LevelId::of).collect()
}

fn small_code() -> String {
    Code::of_pack(&Pack::from_map(&map(&["W B G E"])).unwrap(), None, &Wins::new()).unwrap().text
}

fn script(text: &str) -> Script {
    Script::parse("", text).unwrap()
}

/// Each built-in pack survives sharing, and so does each level alone, with the same id. Except in
/// the siege and the duel, a level takes under 1,000 characters, or 1,500 with triggers. A dungeon
/// room also holds the rules of every reward, and takes under 4,000. No code has punctuation that a
/// chat program would remove, or so many letters in a row that it would cut the link.
#[test]
fn every_built_in_level_comes_back() {
    for built_in in BUILT_IN {
        let pack = built_in.load().unwrap();
        let whole = Code::of_pack(&pack, None, &Wins::new()).unwrap().text;
        assert!(pack_in(&whole).is_same_as(&pack), "{}", built_in.name);
        assert_eq!(whole.find(|c: char| !c.is_ascii_alphanumeric() && c != '-'), None);
        assert!(whole.split('-').all(|run| (1..=300).contains(&run.len())));
        let is_released = !["siege", "duel"].contains(&built_in.name);
        for level in (1..=pack.level_count()).filter(|&level| is_released || level == 3) {
            let code = Code::of_pack(&pack, Some(level), &Wins::new()).unwrap().text;
            assert_eq!(ids(&pack_in(&code)), [ids(&pack)[level - 1]], "{} {level}", built_in.name);
            let has_triggers = !pack.level(level).unwrap().rules.triggers.is_empty();
            let limit = match built_in.name {
                "dungeon" => 4000,
                _ if has_triggers => 1500,
                _ => 1000,
            };
            assert!(
                code.len() < limit || !is_released,
                "{} {level}: {}",
                built_in.name,
                code.len()
            );
        }
    }
}

/// A code of format version 1 still opens, and `phrases.txt` is unchanged. Never update this
/// number.
#[test]
fn a_stored_code_opens() {
    assert_eq!(crc32fast::hash(include_bytes!("phrases.txt")), 2353223038);
    let pack = pack_in(include_str!("../../../tests/codes/map.txt"));
    assert!(pack.is_same_as(&Pack::from_map(&map(&["W B G E"])).unwrap()));
}

/// A code still opens after email programs, chat programs or people add text around it.
#[test]
fn a_code_survives_a_message() {
    let code = small_code();
    let lines: Vec<_> = code.as_bytes().chunks(7).map(String::from_utf8_lossy).collect();
    for message in [
        format!("\"{code}\"."),
        format!("Try Gremlins: <https://example.org/g/?a=1#{code}> and tell me"),
        format!("“{code}” Good luck"),
        format!("Subject: {}\n\n{code}", &code[..60]),
        format!("[{}…]({code}) or GremlinsRun9-A or {}", &code[..20], &code[..30]),
        format!("https://example.org/gremlins-duel/gremlins-replay/GremlinsPack1-old#{code}"),
        format!("> {}\r\n> Yours", lines.join("\r\n> ")),
        format!("\u{FEFF}`{}`", lines.join("\u{200B}")),
    ] {
        assert_eq!(code::open(&message), code::open(&code), "{message}");
        assert!(matches!(open(&message), Ok(Shared::Pack(..))), "{message}");
    }
}

/// If a code is cut short, or one character is changed, lost or doubled, it is refused or it still
/// opens to the same contents.
#[test]
fn a_damaged_code_never_opens_as_something_else() {
    let code = small_code();
    let whole = code::open(&code).unwrap().unwrap();
    let check = |damaged: String| {
        assert!(
            code::open(&damaged).and_then(Result::ok).is_none_or(|held| held == whole),
            "{damaged}"
        );
    };
    for place in 0..code.len() {
        let (before, after) = code.split_at(place);
        assert!(open(before).is_err(), "{before}");
        check(format!("{before}{}", &after[1..]));
        check(format!("{before}{}{after}", &after[..1]));
        for other in (' '..='~').chain(['é']) {
            check(format!("{before}{other}{}", &after[1..]));
        }
    }
    assert!(open(&code[..code.len() - 9]).err().unwrap().contains("cut short"));
    assert!(open(&code.replace("Map2", "Run2")).err().unwrap().contains("mistyped"));
    assert!(open(&code.replace("Map2", "Map3")).err().unwrap().contains("newer"));
}

/// A code that claims a huge size is refused. A code with a false size is not decompressed past it.
#[test]
fn a_bomb_is_refused() {
    let compressed = compression::compress(&vec![b' '; 1 << 20]);
    for (size, expected) in [(u32::MAX, "over 8 MiB"), (100, "does not unpack")] {
        let reason =
            open(&Code::of_compressed(CodeKind::Pack, size, &compressed).text).err().unwrap();
        assert!(reason.contains(expected), "{reason}");
    }
}

/// Random damage to the compressed bytes or the JSON never panics, even with a correct checksum.
#[test]
fn the_decoder_survives_fuzzing() {
    let run = Run::of(scene(&["W E"]).game, &script("30 right")).recording();
    let codes = [
        small_code(),
        Code::of_recording(&run).unwrap().text,
        Code::of_turn(&after(duel(), &[Move::Done])).unwrap().text,
    ];
    let mut random = Random::new(16);
    let mut opened = 0;
    for round in 0..900 {
        let (kind, json) = code::open(&codes[round % 3]).unwrap().unwrap();
        let is_compressed = round % 4 == 0;
        let mut bytes = if is_compressed { compression::compress(&json) } else { json.clone() };
        for _ in 0..random.between(1..=2) {
            let place = random.between(0..=bytes.len() as u32 - 1) as usize;
            bytes[place] = b"09-e\"\\/{]: X\xFF"[random.between(0..=12) as usize];
        }
        let code = if is_compressed {
            Code::of_compressed(kind, json.len() as u32, &bytes)
        } else {
            Code::new(kind, &bytes).unwrap()
        };
        if open(&code.text).is_ok_and(|shared| shared.source().load().is_ok()) {
            opened += 1;
        }
    }
    assert!((1..900).contains(&opened), "{opened}");
}

/// A code, a recording or a match includes the pixels of the pictures that it uses, and nothing
/// else from the author's disk. A code that names a path is refused.
#[test]
fn only_pixels_leave_the_machine() {
    let pixels = Bitmap::square(4, [1, 2, 3, 255]);
    let mut png = Vec::new();
    let mut encoder = png::Encoder::new(&mut png, 4, 4);
    encoder.set_color(png::ColorType::Rgba);
    encoder.add_text_chunk("Author".into(), "secret".into()).unwrap();
    encoder.write_header().unwrap().write_image_data(&pixels.bytes).unwrap();
    png.extend(b"secret");
    let pictures = [("gremlin", &png[..]), ("slime", b"a secret, and no picture")];

    let folder = TempFolder::new();
    let layout = folder.write("secret/a.txt", map(&DUEL_MAP));
    for (name, file) in pictures.into_iter().chain([("diary", &png[..])]) {
        folder.write(&format!("resources/{name}.png"), file);
    }
    let mut config = duel_config();
    config["levels"][0]["layout"] = json!(layout);
    let pack = Pack::load(folder.write("config.json", config.to_string())).unwrap();
    let run = Run::new(Game::new(&pack, 1)).recording();
    let played = Duel::new(DuelSetup { pack: pack.clone(), ..duel().start }).unwrap();
    let files = Files {
        config: config.to_string().as_bytes().into(),
        maps: [(map_key(&layout.to_string_lossy()), map(&DUEL_MAP).as_bytes().into())].into(),
        pictures: Arc::new(pictures.map(|(name, file)| (name.to_owned(), file.into())).into()),
    };
    let codes = [
        Code::of_pack(&pack, Some(1), &Wins::new()),
        Code::of_recording(&run),
        Code::of_turn(&played),
        Code::of_files(&files),
    ];
    let sent = codes.map(|code| {
        String::from_utf8(code::open(&code.unwrap().text).unwrap().unwrap().1).unwrap()
    });
    for text in sent.into_iter().chain([run.to_json().to_string(), played.to_text()]) {
        assert!(!text.contains("secret"));
        let pictures = StoredPack::read_in(&text).unwrap().art().pictures;
        assert_eq!(pictures.names(), ["gremlin"]);
        assert_eq!(pictures.read("gremlin"), Ok(pixels.encode_small().ok()));
    }
    for layout in ["/etc/hosts", "../level1.txt", "level1.txt/../x"] {
        let json = json!({"config": {"lives": 3, "levels": [{"layout": layout}]}, "maps": {}});
        let code = Code::new(CodeKind::Pack, json.to_string().as_bytes()).unwrap();
        assert!(open(&code.text).err().unwrap().contains("path"), "{layout}");
    }
}

/// A single level is shared without its pack's title screen. A whole pack is shared with it.
#[test]
fn a_single_level_is_shared_without_its_packs_screens() {
    let screens = r#"{"screens": {"title": {"text": "Hello"}}, "#;
    let config = crate::pack::single_level_config("a").replacen('{', screens, 1);
    let pack = Pack::from_text(&config, &[("a", &map(&["W E"]))]).unwrap();
    for (level, has_title) in [(Some(1), false), (None, true)] {
        let sent = pack_in(&Code::of_pack(&pack, level, &Wins::new()).unwrap().text);
        assert_eq!(sent.config().screens.title.is_some(), has_title);
    }
}

/// `source_of` gives the same pack as a code does. A pack that is too large says so when loaded.
#[test]
fn a_pack_with_no_files_matches_its_code() {
    let pack = Pack::from_map(&map(&["W B G E"])).unwrap();
    assert_eq!(source_of(&pack), open(&small_code()).unwrap().source());
    let name = format!(r#"{{"name": "{}", "#, "a".repeat(3 << 20));
    let config = crate::pack::single_level_config("a").replacen('{', &name, 1);
    let huge = Pack::from_text(&config, &[("a", &map(&["W E"]))]).unwrap();
    let error = source_of(&huge).load().unwrap_err().to_string();
    assert!(error.contains("the limit for a config"), "{error}");
}

/// A challenge holds only the levels that were won. A challenge with a false result is refused.
#[test]
fn a_challenge_is_played_through() {
    let level = |layout| json!({"layout": layout, "wizard_cooldown": 1, "enemy_cooldown": 1});
    let config =
        json!({"lives": 3, "levels": [level("far"), level("near"), level("far")]}).to_string();
    let pack =
        Pack::from_text(&config, &[("near", &map(&["W E"])), ("far", &map(&["W"]))]).unwrap();
    let run = Run::of(Game::at_level(&pack, 2, 7).unwrap(), &script("90 right")).recording();
    let code = Code::of_challenge(&run).unwrap().text;
    let Ok(Shared::Run(sent)) = open(&code) else { panic!("not a run") };
    assert!(sent.is_won());
    assert!(sent.script.ticks() < 30);
    assert_eq!(sent.start.seed(), 7);
    assert_eq!(ids(sent.start.pack()), [ids(&pack)[1]]);

    let json = String::from_utf8(code::open(&code).unwrap().unwrap().1).unwrap();
    let forged = Code::new(CodeKind::Run, json.replace(" right", " left").as_bytes()).unwrap();
    assert!(open(&forged.text).err().unwrap().contains("damaged"));
}

/// A winning run is shared with a level only if it really wins that level.
#[test]
fn a_win_goes_with_its_level() {
    let pack = Pack::from_map(&map(&["W E"])).unwrap();
    let other = Pack::from_map(&map(&["W BE"])).unwrap();
    let win = Win::of(&Game::new(&pack, 0), &script("90 right")).unwrap();
    assert_eq!(Win::of(&Game::new(&pack, 0), &script("90 left")), None);
    for (pack, count) in [(pack, 1), (other, 0)] {
        let wins = vec![(ids(&pack)[0], win.clone())];
        let sent = open(&Code::of_pack(&pack, None, &wins).unwrap().text).unwrap();
        assert_eq!(sent.wins(), wins[..count]);
    }
}

fn duel() -> Duel {
    let pack = Pack::from_text(&duel_config().to_string(), &[("a.txt", &map(&DUEL_MAP))]).unwrap();
    Duel::new(DuelSetup { pack, level: 1, seed: 5, players: [Player::Human, Player::Friend] })
        .unwrap()
}

fn after(mut duel: Duel, moves: &[Move]) -> Duel {
    for the_move in moves {
        duel.make(the_move).unwrap();
    }
    duel
}

fn sent(duel: &Duel) -> Duel {
    let Ok(Shared::Turn(turn)) = open(&Code::of_turn(duel).unwrap().text) else {
        panic!("not a turn")
    };
    Duel::from_turn(&turn).unwrap()
}

/// Only the friend's next moves are accepted. Each other kind of turn has its own error.
#[test]
fn a_turn_is_checked_against_the_receivers_match() {
    let first = after(duel(), &[Move::Armour, Move::Done]);
    let joined = sent(&first).joined().unwrap();
    assert_eq!((joined.friends_seat(), joined.id()), (Some(Seat::First), first.id()));
    let answer = sent(&after(joined.clone(), &[Move::Done]));
    let now = first.after_turn(&answer).unwrap();
    assert_eq!(now.phase, Phase::Raiding(Seat::First));
    for (own, turn, refusal) in [
        (&now, answer.clone(), BadTurn::Repeated),
        (&now, first.clone(), BadTurn::Old),
        (&first, first.clone(), BadTurn::YourOwn),
        (&first, after(duel(), &[Move::Done, Move::Done]), BadTurn::Altered),
        (&first, after(answer, &[Move::Retreat]), BadTurn::MovesForYou),
        (&first, after(joined, &[Move::Armour]), BadTurn::Unfinished),
    ] {
        assert_eq!(own.after_turn(&sent(&turn)).err(), Some(refusal));
    }
}

/// On each built-in duel map, the receiver of a turn gets the same match as the sender has.
#[test]
fn a_turn_on_any_map_arrives() {
    let pack = Pack::load("duel").unwrap();
    for level in 1..=pack.level_count() {
        let start = DuelSetup { pack: pack.clone(), level, ..duel().start };
        let own = after(
            Duel::new(start).unwrap(),
            &[Move::Done, Move::Done, Move::Raid(script("99 right"))],
        );
        assert_eq!(
            (sent(&own).id(), sent(&own).checksum()),
            (own.id(), own.copy_to_send().checksum())
        );
    }
}
