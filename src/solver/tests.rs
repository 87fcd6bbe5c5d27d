mod curve;

use super::*;
use crate::game::testing::*;
use serde_json::json;

/// The limit is in rounds and not seconds, so that no test depends on the machine's speed.
pub(super) fn solve_within(
    game: &Game,
    last_level: usize,
    rounds: u32,
) -> Result<Script, SolveError> {
    let mut left = 0..rounds;
    solve(game, last_level, &mut |_| {
        left.next().map_or(ControlFlow::Break(()), |_| ControlFlow::Continue(()))
    })
}

#[track_caller]
fn assert_wins(game: &Game) -> Script {
    let script = solve_within(game, game.pack().level_count(), 200_000).unwrap();
    let mut end = game.clone();
    end.play_script(&script);
    assert_eq!((end.state(), end.stats().hits), (State::Won, 0));
    assert!(
        script
            .steps
            .iter()
            .all(|step| matches!(step, crate::game::script::ScriptStep::Hold { ticks: 10.., .. })),
        "keys change six times a second at most"
    );
    script
}

/// The solver breaks bricks, waits for mana, uses doors, shoots enemies and dodges slime.
#[test]
fn wins_with_every_skill() {
    let dodge: &[&str] = &["W               EXG", " X X X X X X X XXX ", "        G          "];
    for drawing in [
        &["W BB ?E"][..],
        &["W 1X1 2X2E"],
        &["W       G E", "", "               "],
        &["W  B & E", "", "            "],
        dodge,
    ] {
        assert_wins(&scene_with(drawing, json!({"wizard_cooldown": 2, "enemy_cooldown": 1})).game);
    }
}

/// The solver wins a whole pack in one script, or stops after the requested level.
#[test]
fn wins_a_pack_or_one_level() {
    let game = Game::new(&pack(&[map(&["W E"]), map(&["W B E"])], json!({})), 0);
    assert!(assert_wins(&game).ticks() > 60);
    assert_eq!(solve_within(&game, 1, 1000).unwrap().ticks(), 20);
}

/// A sealed exit is reported as unwinnable without a search, even on a later level.
#[test]
fn a_sealed_exit_is_unwinnable() {
    let game = Game::new(&pack(&[map(&["W E"]), map(&["W XE"])], json!({})), 0);
    let miss = solve_within(&game, 2, 0).unwrap_err();
    assert!(miss.to_string().starts_with("level 2 cannot be won: stone or"));
}

/// If the map alone cannot show that a level is unwinnable, the solver runs out of time.
#[test]
fn a_hopeless_level_runs_out_of_time() {
    let game = scene_with(&["WBBE"], json!({"wizard_cooldown": 100_000})).game;
    assert_eq!(solve_within(&game, 1, 3000), Err(SolveError::OutOfTime { level: 1 }));
}

/// The solver changes colour, fetches keys and takes gold, as the ball or as the wizard.
#[test]
fn heads_for_golds_goals() {
    let drawing = ["l   R   r  XXX", "           # $", "k  W    O  # $", "           XXX"];
    let one_lock = ["l   R   r  XXX", "           # $", "k  W    O  XXX"];
    assert_wins(&rich_scene(&drawing, json!({"hero": "ball"})).game);
    assert_wins(&rich_scene(&one_lock, json!({})).game);
}

/// The solver gets a door key from a barrel and passes the traps, with either hero.
#[test]
fn fetches_the_door_key() {
    let game = rich_scene(&["E W ^^ | ff  Y", "XXXXXXXXXXX  U"], json!({"hearts": 3})).game;
    for hero in [crate::Hero::Knight, crate::Hero::Wizard] {
        assert_wins(&game.with_hero(Some(hero)));
    }
}

/// The solver wins when crates must first be pushed aside and around corners, even with many other
/// crates on the map.
#[test]
fn plans_the_pushing_of_crates() {
    let puzzles = [
        ["WXXX XX ", " C X C  ", "XCX CX X", "  C  XC ", "X X XX X", "X  CX   ", "X    X E"],
        ["WX C  X ", "CC  XX X", " XX    X", "XXX  CXX", "  C XX X", "X C     ", "C  XXX E"],
        ["WXX   XX", "  X  CC ", " XXXCC X", "C XX X  ", " C     X", " CXX X  ", "    XX E"],
    ];
    let store = ["W                   ", " C C C C C C C C C C", "                    "];
    for puzzle in puzzles {
        let behind = puzzle.map(|row| format!("{:X>20}", row.replace('W', " ")));
        let door = "XXXXXXXXXXXX XXXXXXX";
        let rows = store.into_iter().chain([door]).chain(behind.iter().map(String::as_str));
        let game = rich_scene(&rows.collect::<Vec<_>>(), json!({})).game;
        assert!(solve_within(&game, 1, 12_000).is_ok(), "{puzzle:?}");
    }
}

/// Each lock needs its own key, whether the locks are in a row or on different paths.
#[test]
fn one_key_opens_one_lock() {
    let miss = |row| Solver::new(&rich_scene(&[row, "XXXO"], json!({})).game, 1).err();
    for row in ["k  W ##$", "$#kW  #$", "k  W ## kk$"] {
        assert!(miss(row).unwrap().to_string().contains("too few keys"), "{row}");
    }
    for row in ["kk W ##$", "k  W #k#$", "$# Wk #k$", "  #Wk #$"] {
        assert_eq!(miss(row), None, "{row}");
    }
}

/// The solver walks past locks that would waste its key, however near they are.
#[test]
fn spends_no_key_on_a_spare_lock() {
    for drawing in [
        ["OWk#XXXXXXXXXXXXXXXXXXXXXXXXXXXXX", "X                              #E", "X"],
        ["OWkXXXXXXXXXXXXXXXXXXXXXXXXXXXXXX", "X                              #$", "X#X#X#X#X#"],
        ["OWk#XXXXXXXXXXXXXXXXXXXXXXXXXXXXX", "X                             ##E", "XXXXk"],
    ] {
        let game = rich_scene(&drawing, json!({})).game;
        assert!(solve_within(&game, 1, 3000).is_ok(), "{drawing:?}");
    }
}

/// A level that the map alone shows to be unwinnable is reported with the reason.
#[test]
fn unwinnable_gold_levels_give_a_reason() {
    for (drawing, reason) in [
        ("r W $", "never be red"),
        ("O W #$", "no key"),
        ("E WXK", "door key"),
        ("W D$", "gold is out of reach"),
        ("W $l", "brick is out of reach"),
        ("W LE", "no key before it"),
    ] {
        let game = rich_scene(&[drawing], json!({"legend": {"L": "locked_door"}})).game;
        let miss = solve_within(&game, 1, 0).unwrap_err();
        assert!(miss.to_string().contains(reason), "{miss}");
    }
}

/// The solver finds a win that needs a shot over a door to take a brick.
#[test]
fn shoots_over_a_door() {
    assert_wins(&rich_scene(&["$W Tl", "T$"], json!({})).game);
}

/// "Cannot be won" is never wrong: on small random maps with that result, no random play wins.
#[test]
fn unwinnable_is_never_wrong() {
    let mut random = crate::world::Random::new(1);
    let mut verdicts = 0;
    for seed in 0..1200 {
        let symbols = ["   XXTTTl$$", "   XTTTlrR$$kO##", "  XXTTEKYCBD"][seed % 3];
        let mut row = |_| (0..4).map(|_| random.pick(symbols.chars()).unwrap()).collect();
        let mut rows: Vec<String> = (0..2).map(&mut row).collect();
        rows[0].insert(1, 'W');
        let settings = json!({"hero": (["wizard", "knight"][seed % 2]), "wizard_cooldown": 0.1, "mouse_aim": true, "dash_cooldown": 0.1});
        let mut game = rich_scene(&[&rows[0], &rows[1]], settings).game;
        if Solver::new(&game, 1).is_ok() {
            continue;
        }
        verdicts += 1;
        for mut input in random_inputs(seed as u64).take(1500) {
            input.held = input.held.filtered(|key| key != crate::Key::Restart);
            game.update(input);
            assert_ne!(game.state(), State::Won, "{rows:?}");
        }
    }
    assert!(verdicts > 200, "{verdicts}");
}

/// The solver wins a siege, with 3 stars if possible. It refuses an endless siege, and runs out of
/// time on one that cannot be defended.
#[test]
fn a_siege_is_won_by_building() {
    let drawing = ["S        K", ",,,,,,,,,,"];
    let waves = waves_of(&["walker", "flier", "biter", "knight"]);
    let solved = |level| {
        let mut game = siege_with(&drawing, level).game;
        let mut steps = 0;
        let mut watch = |_| {
            steps += 1;
            if steps < 500 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        };
        let script = solve(&game, 1, &mut watch)?;
        game.play_script(&script);
        Ok((game.state(), game.world().siege.as_ref().unwrap().stars()))
    };
    assert_eq!(solved(json!({"keep": 2, "waves": waves})), Ok((State::Won, 3)));
    assert_eq!(
        solved(json!({"keep": 7, "offers": ["frost"], "waves": waves})),
        Ok((State::Won, 1))
    );
    assert_eq!(
        solved(json!({"keep": 2, "offers": ["frost"], "waves": waves})),
        Err(SolveError::OutOfTime { level: 1 })
    );
    assert!(matches!(
        solved(json!({"endless": 1, "waves": waves})),
        Err(SolveError::Unwinnable { .. })
    ));
}

/// The bot wins each kind of level that has a walking hero.
#[test]
fn the_bot_wins_each_kind_of_walking_level() {
    for drawing in [
        &["W B T X T E"][..],
        &["O W o k # $"],
        &["Y W ^^ ff | E"],
        &["W C  ", "XXX E", "XXX  "],
        &["W     ", "  G   ", "     E"],
    ] {
        let game = played_by_bot(rich_scene(drawing, serde_json::json!({})).game, 0, 0);
        assert_eq!(game.state(), State::Won, "{drawing:?}");
    }
}

/// The bot is hit more often when it makes more mistakes, and it does not dodge what it cannot see.
#[test]
fn the_bot_makes_mistakes() {
    let hits = |drawing: &[&str], settings: serde_json::Value, mistake_percent| {
        let game = rich_scene(drawing, settings).game;
        (0..8)
            .map(|seed| played_by_bot(game.clone(), mistake_percent, seed).stats().hits)
            .sum::<u32>()
    };
    let traps = ["W ^ ^^ ^ ^^ ^ ^^ ^ ^^ ^ ^^ ^ ^^ E"];
    let hearts = serde_json::json!({"hearts": 99});
    assert!(hits(&traps, hearts.clone(), 0) < hits(&traps, hearts, 90));
    let scene = rich_scene(&["W   & X"], serde_json::json!({"darkness": 2}));
    assert!(
        scene.predicted_from(&scene.snapshot(), crate::world::Random::new(0)).gremlins.is_empty()
    );
}

/// The solver wins a siege in which only a branch does enough damage.
#[test]
fn a_siege_is_won_with_a_branch() {
    let towers = json!({
        "dart": {"damage": 1, "reload": 100, "recharge": 1000, "becomes": ["dud", "spike"]},
        "dud": {},
        "spike": {"damage": 10, "reload": 0.2},
    });
    let config = config_with_towers(towers, json!([{"breed": "walker", "count": 25}]));
    let pack = read_siege(&["S..........K", ",,,,,,,,,,,,"], &config).unwrap();
    let mut solver = Solver::new(&Game::new(&pack, 0), 1).unwrap();
    let win = (0..5000).find_map(|_| solver.step()).unwrap();
    assert!(String::from(win).contains("upgrade spike"));
}

/// The solver walks round bricks that its hero cannot break, and waits where there is no hero.
#[test]
fn missing_powers_are_respected() {
    let no_hero = json!({"hero": "none", "triggers": ["when time >= 1: win"]});
    for settings in [json!({"powers": []}), no_hero] {
        let mut game = scene_with(&["WBE", " X ", "   "], settings).game;
        game.play_script(&solve_within(&game, 1, 5000).unwrap());
        assert_eq!(game.state(), State::Won);
    }
}

/// The search for exits wakes a boss, although that adds a guard to beat and gold to take.
#[test]
fn the_beam_search_wakes_a_boss() {
    let ogre = json!({"sprite": "ogre", "moves": "stand", "health": 12, "guards": true});
    let triggers = [
        "when hero at 3 1: spawn ogre 8 1",
        "when beaten ogre >= 1: set gold 8 1; set door_key 9 1",
    ];
    let settings = json!({"breeds": {"ogre": ogre}, "triggers": triggers});
    assert_wins(&scene_with(&["W         E"], settings).game);
}
