use super::*;
use crate::game::testing::*;
use crate::pack::symbols::Thing;
use crate::store::match_file::is_match;
use crate::world::{Cell, Random, Ticks, Tile};

/// The first script walks to the guardian, kills it and leaves. The second walks home.
const WAY_IN: &str = "150 right; 1 fire; 24; 20 right; 1 fire; 30 right";
const WAY_HOME: &str = "200 left";

fn duel() -> Duel {
    duel_of([Player::Human; 2], 0)
}

fn buy(name: &str, column: usize, row: usize) -> Move {
    Move::Buy(name.into(), cell(column, row))
}

fn raid(script: &str) -> Move {
    Move::Raid(Script::parse("test", script).unwrap())
}

impl Duel {
    #[track_caller]
    fn play(&mut self, moves: impl IntoIterator<Item = Move>) -> &mut Self {
        for the_move in moves {
            self.make(&the_move).unwrap_or_else(|error| panic!("{the_move:?}: {error}"));
        }
        self
    }

    /// Returns why a move is refused, and checks that the match is unchanged.
    #[track_caller]
    fn why_refused(&mut self, the_move: Move) -> IllegalMove {
        let before = self.to_text();
        let error = self.make(&the_move).expect_err("it was allowed");
        assert!(self.to_text() == before, "a refused move changed the match");
        error
    }

    /// Plays up to the raids of round 2, with heroes who can hurt the guardian.
    fn arm_both(&mut self) -> &mut Self {
        let turns = || [Move::Attack, Move::Done, Move::Attack, Move::Done];
        self.play(turns()).play([Move::Retreat, Move::Retreat]).play(turns())
    }
}

/// Both players build, both players raid, and then income is paid.
#[test]
fn a_round_has_four_phases() {
    let mut duel = duel();
    duel.play([buy("barrel", 9, 0), Move::Done]);
    assert_eq!(duel.phase, Phase::Building(Seat::Second));
    assert_eq!(duel.play([Move::Done]).why_refused(Move::Armour), IllegalMove::NotBuilding);
    assert_eq!(duel.play([Move::Retreat]).phase, Phase::Raiding(Seat::Second));
    duel.play([Move::Retreat]);
    assert_eq!((duel.round, duel.sides[0].gold, duel.sides[1].gold), (2, 104, 110));
    assert_eq!(duel.why_refused(Move::Undo), IllegalMove::NothingToUndo);
}

/// Each illegal move is refused with its own reason.
#[test]
fn illegal_moves_have_reasons() {
    let mut duel = duel();
    duel.play([
        buy("barrel", 8, 0),
        buy("barrel", 9, 0),
        buy("barrel", 10, 0),
        Move::Attack,
        Move::Armour,
    ]);
    for (the_move, error) in [
        (Move::Dig(Cell::new(9, 0)), IllegalMove::OuterWall),
        (Move::Dig(cell(3, 2)), IllegalMove::NearEntranceOrExit),
        (buy("spikes", 17, 1), IllegalMove::NearEntranceOrExit),
        (Move::Dig(cell(9, 1)), IllegalMove::NotRock),
        (buy("fire_wall", 9, 1), IllegalMove::NotRock),
        (buy("spikes", 5, 0), IllegalMove::NotFloor),
        (buy("barrel", 9, 2), IllegalMove::TooMany(3)),
        (buy("dragon", 9, 2), IllegalMove::UnknownItem("dragon".into())),
        (Move::Sell(cell(16, 1)), IllegalMove::NothingThere),
        (Move::Shift(cell(9, 1), cell(9, 2)), IllegalMove::NothingThere),
        (Move::Attack, IllegalMove::OncePerRound),
        (Move::Arm(Weapon::Sword), IllegalMove::SameWeapon),
        (Move::Fill(cell(6, 1)), IllegalMove::BlocksWayIn),
        (raid("1"), IllegalMove::NotRaiding),
    ] {
        assert_eq!(duel.why_refused(the_move), error);
    }
    assert_eq!(
        duel.play([Move::Armour]).why_refused(Move::Armour),
        IllegalMove::TooExpensive { short_by: 40 }
    );
}

/// A door needs a key on both sides. A boulder needs room to be pushed from both sides.
#[test]
fn both_ways_must_be_open() {
    let mut duel = duel();
    assert_eq!(duel.why_refused(buy("locked_door", 7, 1)), IllegalMove::BlocksWayIn);
    assert_eq!(
        duel.play([buy("door_key", 5, 1)]).why_refused(buy("locked_door", 7, 1)),
        IllegalMove::BlocksWayHome
    );
    duel.play([buy("door_key", 9, 0), buy("locked_door", 7, 1)]);
    assert_eq!(duel.why_refused(Move::Sell(cell(9, 0))), IllegalMove::BlocksWayHome);

    let mut duel = self::duel();
    assert_eq!(duel.why_refused(buy("crate", 13, 1)), IllegalMove::BlocksWayIn);
    assert_eq!(duel.why_refused(buy("crate", 6, 1)), IllegalMove::BlocksWayHome);
    duel.play([
        Move::Dig(cell(5, 2)),
        Move::Dig(cell(6, 2)),
        Move::Dig(cell(7, 2)),
        buy("crate", 6, 1),
    ]);
}

/// A route that would take too much of the raid's time is refused.
#[test]
fn a_way_has_a_longest_length() {
    let mut config = duel_config();
    config["duel"]["clock"] = 12.into();
    let start = DuelSetup { pack: duel_pack(&config).unwrap(), ..duel().start };
    let mut duel = Duel::new(start).unwrap();
    assert_eq!(
        duel.play([buy("brick", 5, 1)]).play([buy("brick", 6, 1)]).why_refused(buy("brick", 7, 1)),
        IllegalMove::WayTooLong
    );
}

/// An item gives income only if a raider can reach it.
#[test]
fn a_sealed_barrel_pays_nothing() {
    let mut duel = duel();
    duel.play([Move::Dig(cell(9, 4)), buy("barrel", 9, 4)]);
    assert_eq!(duel.sides[0].income(&duel.terms), 10);
    duel.play([Move::Dig(cell(9, 3)), buy("brick", 9, 3)]);
    assert_eq!(duel.sides[0].income(&duel.terms), 14);
}

/// Undoing gives everything back, moving is free, and selling gives half.
#[test]
fn undoing_moving_and_selling() {
    let mut duel = duel();
    let before = duel.sides[0].clone();
    duel.play([buy("barrel", 9, 0), Move::Shift(cell(9, 0), cell(9, 2)), Move::Attack]);
    assert_eq!(
        (duel.sides[0].gold, duel.sides[0].dungeon.things[cell(9, 2)]),
        (70, Thing::Tile(Tile::Barrel))
    );
    assert_eq!(duel.play([Move::Sell(cell(9, 2))]).sides[0].gold, 75);
    assert!(duel.play(vec![Move::Undo; 4]).sides[0] == before);
}

/// A starting hero cannot pass the guardian, so the raid runs out of time.
#[test]
fn a_new_hero_cannot_pass() {
    let mut duel = duel();
    duel.play([Move::Attack, Move::Done, Move::Done, raid(WAY_IN), raid("1574")]);
    assert_eq!(
        (duel.reports[0].ending, duel.reports[0].leg, duel.reports[0].time),
        (RaidEnding::OutOfTime, Leg::Away, Ticks(1800))
    );
}

/// If both players reach the treasure, the faster one wins. The match then accepts no more moves.
#[test]
fn the_quicker_wins() {
    for (delay, winner) in [("1", Seat::Second), ("9", Seat::First)] {
        let mut duel = duel();
        duel.arm_both().play([raid("5"), raid(WAY_IN), raid("1"), raid(WAY_HOME)]);
        assert_eq!(duel.phase, Phase::Raiding(Seat::Second));
        assert_eq!(
            duel.why_refused(raid(&format!("{WAY_IN}; 1; {WAY_HOME}; 1"))),
            IllegalMove::NotRaiding
        );
        duel.play([raid(delay), raid(WAY_IN), raid("1"), raid(WAY_HOME)]);
        assert_eq!(
            (duel.winner(), duel.why_refused(Move::Done)),
            (Some(winner), IllegalMove::MatchOver)
        );
    }
}

/// A raid earns gold from monsters and barrels, and trains the weapon. The dungeon is unchanged.
#[test]
fn a_raid_earns_gold_and_training() {
    let mut duel = duel();
    duel.play([Move::Done, buy("barrel", 5, 1), buy("rat", 7, 1), Move::Done]);
    let dungeon = duel.sides[1].dungeon.clone();
    duel.play([raid("40 right; 1 fire; 10 right; 100 fire"), Move::Retreat]);
    let side = &duel.sides[0];
    assert_eq!(side.gold, 105);
    assert_eq!(side.training(Weapon::Sword, &duel.terms), 1);
    assert_eq!(side.training(Weapon::Bow, &duel.terms), 0);
    assert!(side.cooldown(Weapon::Sword, &duel.terms) < Ticks(24));
    assert_eq!(duel.sides[1].dungeon, dungeon);
}

/// The restart key gives no second try.
#[test]
fn a_raid_cannot_be_restarted() {
    let mut duel = duel();
    duel.play([Move::Done, Move::Done, raid("20 right; 1 restart")]);
    assert_eq!(duel.raid.unwrap().game.world().wizard.position, at(2, 1));
}

/// If nobody raids, the richer player wins after the last round.
#[test]
fn every_match_ends() {
    let mut duel = duel();
    duel.play([Move::Done, Move::Armour, Move::Done, Move::Retreat, Move::Retreat]);
    for _ in 1..LAST_ROUND {
        duel.play([Move::Done, Move::Done, Move::Retreat, Move::Retreat]);
    }
    assert_eq!(duel.winner(), Some(Seat::First));
}

/// Random moves never create gold or block a dungeon, and a refused move changes nothing. The full
/// solver confirms that the dungeon is open. The match can then be saved and read back.
#[test]
fn random_moves_are_harmless() {
    for seed in 0..12 {
        let mut duel = duel();
        let mut random = Random::new(seed);
        let worth = |duel: &Duel| {
            let side = &duel.sides[0];
            side.gold
                + Cell::all()
                    .filter_map(|cell| duel.terms.item_for(side.dungeon.things[cell]))
                    .map(|item| item.cost)
                    .sum::<u32>()
        };
        for _ in 0..250 {
            let mut place =
                || cell(random.between(3..=17) as usize, random.between(0..=2) as usize);
            let (here, there) = (place(), place());
            let item = random.pick(duel.terms.shop_items.iter()).unwrap().name.clone();
            let the_move = match random.between(0..=9) {
                0 | 1 => Move::Dig(here),
                2 => Move::Fill(here),
                3 => Move::Shift(here, there),
                4 => Move::Sell(here),
                5 => Move::Undo,
                _ => Move::Buy(item, here),
            };
            let before = (duel.sides.clone(), worth(&duel));
            match duel.make(&the_move) {
                Ok(()) => assert!(
                    worth(&duel) <= if the_move == Move::Undo { 100 } else { before.1 },
                    "seed {seed}"
                ),
                Err(_) => assert!(duel.sides == before.0, "seed {seed}"),
            }
        }
        for leg in [Leg::Away, Leg::Home] {
            let mut level = duel.sides[0].dungeon.level(leg);
            level.rules.attack = 3;
            let game = crate::Game::new(&duel.start.pack.with_levels([level], 999), 0);
            let mut solver = crate::solver::Solver::new(&game, 1).unwrap();
            assert!((0..20_000).any(|_| solver.step().is_some()), "seed {seed} is sealed {leg:?}");
        }
        assert!(Duel::from_bytes(duel.to_text().as_bytes()).unwrap().sides == duel.sides);
    }
}

/// Computers play the same match for the same seed, even if it is saved and loaded at each phase.
#[test]
fn computers_play_the_same_match_again() {
    let played = |reads_back: bool| {
        let duel = played_out(duel_of([Player::Easy, Player::Hard], 4), |duel| {
            if reads_back { Duel::from_bytes(duel.to_text().as_bytes()).unwrap() } else { duel }
        });
        assert!(duel.round > 1);
        duel.to_text()
    };
    assert!(played(false) == played(true));
}

/// An incomplete, edited or newer match file is refused with the reason.
#[test]
fn a_damaged_match_says_so() {
    let mut duel = duel();
    let text = duel.play([buy("spikes", 9, 1), Move::Done, Move::Done, raid("30 right")]).to_text();
    for (damaged, expected) in [
        (text[..text.len() / 2].to_owned(), "the match is damaged: the file is incomplete"),
        (text.replace("[10,2]", "[2,2]"), "move 1 is refused: you cannot build this close"),
        (text.replace("[10,2]", "[99,2]"), "move 1 is not a move"),
        (text.replace("30 right", "99999"), "move 4 is refused: there is no raid now"),
        (text.replace("30 right", "31 right"), "do not lead to its `checksum`"),
        (text.replace("\"human\"", "\"cat\""), "`players` is unknown"),
        (text.replace("\"version\": 1", "\"version\": 2"), "a newer Gremlins"),
    ] {
        let reason = Duel::from_bytes(damaged.as_bytes()).err().expect(expected);
        assert!(is_match(damaged.as_bytes()), "{reason}");
        assert!(reason.contains(expected), "{reason}");
    }
}

/// A shop item must be something that can be sold, and a starting map must be passable.
#[test]
fn a_duel_pack_is_checked() {
    for name in ["exit", "guardian", "spkes"] {
        let mut config = duel_config();
        config["duel"]["wares"][name] = serde_json::json!({"cost": 1});
        assert!(duel_pack(&config).unwrap_err().to_string().contains("cannot be a ware"));
    }
    let pack = Pack::from_text(&duel_config().to_string(), &[("a.txt", &map(&["W X E"]))]).unwrap();
    let reason = Duel::new(DuelSetup { pack, ..duel().start }).err().unwrap();
    assert!(reason.contains("level 1 cannot start a duel"));
}

/// On each built-in map, no amount of gold lets a hero hurt the guardian before round 3.
#[test]
fn shipped_guardians_hold_for_two_rounds() {
    let pack = Pack::load("duel").unwrap();
    assert!(pack.level_count() >= 3);
    for level in 1..=pack.level_count() {
        let mut duel = Duel::new(DuelSetup { pack: pack.clone(), level, ..duel().start }).unwrap();
        for round in 1..=3 {
            duel.sides[0].gold = 9999;
            duel.play([Move::Attack]);
            assert_eq!(duel.can_hurt_guardians(&duel.sides[0]), round == 3);
            duel.play([Move::Done, Move::Done, Move::Retreat, Move::Retreat]);
        }
    }
}

/// Each weapon is the best against one of the built-in monsters, for a player who makes mistakes.
/// Weapons are compared by hearts lost, and then by time.
#[test]
fn each_shipped_weapon_is_best_against_something() {
    let config: serde_json::Value =
        serde_json::from_slice(crate::pack::built_in::BuiltIn::named("duel").unwrap().config)
            .unwrap();
    let swarm = ["X m m m ", "Xm     m", "E   W   ", "Xm     m", "X m m m "];
    let shooters = ["EW        mmmm"];
    let brutes = ["X       m", "EW       ", "X       m"];
    for (breed, drawing, best) in [
        ("bat", &swarm[..], Weapon::Sword),
        ("archer", &shooters, Weapon::Bow),
        ("ram", &brutes, Weapon::Wand),
    ] {
        let costs = Weapon::ALL.map(|weapon| {
            let mut monster = config["breeds"][breed].clone();
            monster["guards"] = true.into();
            let settings = serde_json::json!({
                "hearts": 99, "attack": 3, "mouse_aim": true, "hero": weapon.hero().name(),
                "wizard_cooldown": config["duel"][weapon.name()], "breeds": {"monster": monster}, "legend": {"m": "monster"},
            });
            let game = scene_with(drawing, settings).game;
            let ends: Vec<_> = (0..8).map(|seed| played_by_bot(game.clone(), 14, seed)).collect();
            (ends.iter().map(|end| 99 - end.lives()).sum::<u32>(), ends.iter().map(|end| end.tick()).sum::<u64>())
        });
        assert!(costs.iter().all(|&cost| costs[best as usize] <= cost), "{breed}: {costs:?}");
    }
}

/// A match can still be read after its keys are sorted, which many JSON tools do.
#[test]
fn shipped_order_of_keys_makes_no_difference() {
    let start = DuelSetup { pack: Pack::load("duel").unwrap(), ..duel().start };
    let text = Duel::new(start).unwrap().to_text();
    let sorted = serde_json::from_str::<serde_json::Value>(&text).unwrap().to_string();
    assert!(Duel::from_bytes(sorted.as_bytes()).is_ok());
}

/// A raid has no randomly placed power-up.
#[test]
fn a_shipped_raid_has_no_random_pads() {
    let pack = Pack::load("duel").unwrap();
    let mut duel = Duel::new(DuelSetup { pack, ..duel().start }).unwrap();
    let raid = duel.play([Move::Done, Move::Done]).raid.clone().unwrap();
    assert_eq!(raid.game.world().tiles.count(|tile| tile == Tile::Pad), 0);
}

/// If only one player reaches the treasure, that player wins. After a tie, the match continues.
#[test]
fn the_treasure_wins_unless_there_is_a_tie() {
    let whole = || vec![raid(WAY_IN), raid("1"), raid(WAY_HOME)];
    let none = || vec![Move::Retreat];
    for (first, second, winner) in [
        (whole(), none(), Some(Seat::First)),
        (none(), whole(), Some(Seat::Second)),
        (whole(), whole(), None),
    ] {
        assert_eq!(duel().arm_both().play(first).play(second).winner(), winner);
    }
}

/// A turn has a move limit, but can still be ended at the limit.
#[test]
fn a_turn_has_a_limit() {
    let mut duel = duel();
    duel.play([Weapon::Bow, Weapon::Wand].repeat(MAX_MOVES / 2).into_iter().map(Move::Arm));
    assert_eq!(duel.why_refused(Move::Armour), IllegalMove::TooManyMoves);
    assert_eq!(duel.play([Move::Done, Move::Armour]).phase, Phase::Building(Seat::Second));
}

/// Spending is counted by kind, and a refusal says how much gold is missing.
#[test]
fn gold_is_accounted_for() {
    let mut duel = duel();
    duel.play([buy("barrel", 9, 0), buy("spikes", 6, 1), Move::Attack, Move::Armour, Move::Armour]);
    let spent = duel.sides[0].spent;
    assert_eq!((spent.income, spent.defences, spent.hero), (10, 3, 70));
    assert_eq!(duel.why_refused(Move::Armour), IllegalMove::TooExpensive { short_by: 40 - 17 });
}

/// A hero who has the most hearts possible cannot buy armour.
#[test]
fn hearts_have_a_limit() {
    let mut duel = duel();
    Arc::make_mut(&mut duel.terms).armour_hearts = 999;
    assert_eq!(duel.play([Move::Armour]).why_refused(Move::Armour), IllegalMove::MaxHearts);
}

/// Players' names include their seat numbers only when both are the same kind of player.
#[test]
fn players_have_names() {
    let names = |players| Seat::BOTH.map(|seat| duel_of(players, 0).name_of(seat));
    assert_eq!(names([Player::Human; 2]), ["Player 1", "Player 2"]);
    assert_eq!(names([Player::Hard; 2]), ["Vex 1", "Vex 2"]);
    assert_eq!(names([Player::Easy, Player::Human]), ["Pip", "You"]);
}

/// A match keeps its id as it is played. A different seed gives a different id.
#[test]
fn a_match_has_an_id_and_a_standing() {
    assert_eq!(duel().id(), duel().arm_both().id());
    assert_ne!(duel().id(), duel_of([Player::Human; 2], 1).id());
    assert!(duel().arm_both().status_line().starts_with("unfinished in round 2, checksum "));
}

/// A file with the wrong format or version is refused with the reason.
#[test]
fn a_match_has_a_format_and_a_version() {
    for (right, wrong, reason) in [
        ("gremlins-duel", "chess", "this is not a match"),
        ("\"version\": 1", "\"version\": 0", "its `version` is wrong"),
    ] {
        let text = duel().to_text().replace(right, wrong);
        assert!(Duel::from_bytes(text.as_bytes()).err().unwrap().contains(reason), "{wrong}");
    }
}
