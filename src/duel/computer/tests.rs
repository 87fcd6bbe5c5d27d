use super::*;
use crate::duel::{DuelSetup, RaidEnding};
use crate::game::testing::*;
use crate::pack::Pack;
use crate::pack::duel::ShopItem;
use crate::pack::symbols::Thing;
use crate::world::{Cell, Direction, Tile};

fn small(player: Player) -> Duel {
    duel_of([player; 2], 0)
}

fn shipped(player: Player, seed: u64) -> Duel {
    Duel::new(DuelSetup { pack: Pack::load("duel").unwrap(), level: 1, seed, players: [player; 2] })
        .unwrap()
}

fn planner(duel: &Duel) -> Planner<'_> {
    Planner { duel, side: &duel.sides[0], player: duel.start.players[0] }
}

fn item<'d>(duel: &'d Duel, name: &str) -> &'d ShopItem {
    duel.terms.shop_items.iter().find(|item| item.name == name).unwrap()
}

fn buy(name: &str, column: usize, row: usize) -> Move {
    Move::Buy(name.into(), cell(column, row))
}

/// Returns the first item bought, and where, in each try.
fn first_purchases(
    tries: usize,
    work: impl Fn(&mut Random) -> Option<Vec<Move>>,
) -> Vec<(String, Cell)> {
    let mut random = Random::new(0);
    let purchase =
        |the_move| if let Move::Buy(name, cell) = the_move { Some((name, cell)) } else { None };
    (0..tries).map(|_| work(&mut random).unwrap().into_iter().find_map(purchase).unwrap()).collect()
}

/// The three specialists each spend on one thing only, and `Normal` starts mostly with income.
#[test]
fn each_player_spends_by_its_shares() {
    let spent = |player| {
        let mut duel = shipped(player, 0);
        duel.play_phase().unwrap();
        let spent = duel.sides[0].spent;
        [spent.income, spent.defences, spent.hero]
    };
    assert!(matches!(spent(Player::Miser), [50..=80, 0, 0]));
    assert!(matches!(spent(Player::Mason), [0, 70..=80, 0]));
    assert!(matches!(spent(Player::Champion), [0, 0, 70]));
    assert!(matches!(spent(Player::Normal), [40..=80, 1..=30, 0]));
}

/// A computer spends where it is furthest behind its shares. For `Easy` those are 20, 40 and 40.
#[test]
fn the_budget_that_is_behind_comes_first() {
    let next = |income, defences, hero| {
        let mut duel = small(Player::Easy);
        duel.play_some_moves(Seat::First).unwrap();
        let spent = &mut duel.sides[0].spent;
        *spent = crate::duel::side::Spending { income, defences, hero };
        let before = duel.sides[0].spent;
        duel.play_some_moves(Seat::First).unwrap();
        let after = duel.sides[0].spent;
        [after.income > before.income, after.defences > before.defences, after.hero > before.hero]
    };
    assert_eq!(next(10, 30, 30), [true, false, false]);
    assert_eq!(next(20, 30, 35), [false, true, false]);
    assert_eq!(next(20, 35, 30), [false, false, true]);
    assert_eq!(next(0, 0, 9), [false, true, false]);
}

/// A computer chooses a weapon once, before it buys anything. The weapon depends on the seed.
#[test]
fn it_has_a_favourite_weapon() {
    let weapon = |seed| {
        let mut duel = duel_of([Player::Champion; 2], seed);
        duel.play_phase().unwrap();
        assert!(duel.sides[0].spent.hero > 0);
        duel.sides[0].weapon
    };
    let weapons: Vec<_> = (0..12).map(weapon).collect();
    assert!(Weapon::ALL.iter().all(|each| weapons.contains(each)));
}

/// A computer buys attack until it can hurt the guardian, then the cheaper upgrade, or saves up.
#[test]
fn the_hero_gets_the_most_useful_upgrade() {
    let choice = |round, armour: u32, gold| {
        let mut config = duel_config();
        config["duel"]["armour"] = serde_json::json!({"cost": armour});
        let pack = duel_pack(&config).unwrap();
        let mut duel = Duel::new(DuelSetup { pack, ..small(Player::Champion).start }).unwrap();
        duel.round = round;
        duel.sides[0].gold = gold;
        hero_upgrade(&duel, &duel.sides[0])
    };
    // Attack costs 20. By round 7 the hero can hurt the guardian without buying any.
    assert_eq!(choice(1, 5, 99), Move::Attack);
    assert_eq!(
        [19, 20, 21].map(|armour| choice(7, armour, 99)),
        [Move::Armour, Move::Armour, Move::Attack]
    );
    assert_eq!([19, 20].map(|gold| choice(1, 5, gold)), [Move::Done, Move::Attack]);
}

/// An item is in stock if the computer can afford it and has not reached its limit.
#[test]
fn stock_is_what_can_be_bought() {
    let mut duel = small(Player::Miser);
    let has_barrels = |duel: &Duel| planner(duel).in_stock(|item| item.income > 0).len() == 1;
    for (column, gold, is_in_stock) in [(8, 10, true), (9, 9, false), (10, 99, false)] {
        duel.sides[0].gold = 99;
        duel.make(&buy("barrel", column, 0)).unwrap();
        duel.sides[0].gold = gold;
        assert_eq!(has_barrels(&duel), is_in_stock, "{column}");
    }
}

/// An alcove is dug only in thick rock, away from rooms, other alcoves and the outer wall.
#[test]
fn alcoves_are_dug_in_thick_rock() {
    let duel = small(Player::Miser);
    let alcoves = |column| planner(&duel).alcoves(item(&duel, "barrel"), cell(column, 1));
    let dug = |row| [Move::Dig(cell(5, row)), buy("barrel", 5, row)];
    assert_eq!(alcoves(5), [dug(0), dug(2)].concat());
    assert_eq!(alcoves(7), []);
    assert_eq!(planner(&duel).alcoves(item(&duel, "barrel"), cell(9, 0)), []);
}

/// Monsters stand in a line across a room. A corridor gets 3 floor traps, 2 wall traps or 1
/// blocker.
#[test]
fn each_item_has_its_pattern() {
    let duel = small(Player::Mason);
    let pattern = |name, column| {
        let cells = planner(&duel).pattern(item(&duel, name), cell(column, 1), Direction::Right);
        let mut places: Vec<_> =
            cells.iter().flatten().map(|cell| (cell.column() - 1, cell.row() - 1)).collect();
        places.sort();
        cells.map(|_| places)
    };
    assert_eq!(pattern("rat", 9), Some(vec![(9, 0), (9, 1), (9, 2)]));
    assert_eq!(pattern("spikes", 5), Some(vec![(5, 1), (6, 1), (7, 1)]));
    assert!(matches!(pattern("fire_wall", 5).unwrap()[..], [(5, 0), (7, 2)] | [(5, 2), (7, 0)]));
    for name in ["brick", "slam_wall"] {
        assert_eq!(pattern(name, 6), Some(vec![(6, 1)]), "{name}");
    }
    for (name, column) in
        [("rat", 5), ("spikes", 6), ("fire_wall", 6), ("brick", 9), ("spikes", 14)]
    {
        assert_eq!(pattern(name, column), None, "{name} {column}");
    }
}

/// A plan stops after its last allowed purchase, so no hole is dug for nothing.
#[test]
fn a_plan_stops_at_its_last_purchase() {
    let duel = small(Player::Miser);
    let moves =
        [Move::Dig(cell(5, 0)), buy("barrel", 5, 0), Move::Dig(cell(5, 2)), buy("barrel", 1, 1)];
    assert_eq!(planner(&duel).allowed_part(moves.to_vec()), Some(moves[..2].to_vec()));
    assert_eq!(planner(&duel).allowed_part(moves[2..].to_vec()), None);
}

/// Only `Hard` hides its income items from the raider.
#[test]
fn hard_hides_its_income_items() {
    let hidden = |player| {
        let duel = shipped(player, 0);
        let way = &duel.sides[0].dungeon.way_in;
        let purchases = first_purchases(40, |random| planner(&duel).plan_income(random));
        assert!(purchases.iter().all(|(name, _)| item(&duel, name).income > 0));
        purchases
            .iter()
            .filter(|(_, cell)| way.iter().all(|&step| !cell.is_within(2, step)))
            .count()
    };
    let (normal, hard) = (hidden(Player::Normal), hidden(Player::Hard));
    assert!(normal < 30, "{normal} {hard}");
    assert!(hard > 36, "{normal} {hard}");
}

/// Better players buy more monsters. No player uses an income item or a pickup as a defence.
#[test]
fn better_players_like_monsters() {
    let monsters = |player| {
        let mut duel = shipped(player, 0);
        // By this round the shop has every item.
        duel.round = 5;
        let purchases = first_purchases(100, |random| planner(&duel).plan_defence(random));
        let items = purchases.iter().map(|(name, _)| item(&duel, name));
        assert!(items.clone().all(|item| item.income == 0 && item.thing.tile() != Tile::DoorKey));
        items.filter(|item| matches!(item.thing, Thing::Enemy(_))).count()
    };
    let counts = [Player::Easy, Player::Normal, Player::Hard].map(monsters);
    assert!(counts[0] < 60, "{counts:?}");
    assert!(counts[0] < counts[1], "{counts:?}");
    assert!(counts[1] < counts[2], "{counts:?}");
    assert!(counts[2] < 100, "{counts:?}");
}

/// Better players make fewer mistakes and aim more steadily.
#[test]
fn better_players_slip_less() {
    let [easy, normal, hard] = [Player::Easy, Player::Normal, Player::Hard].map(Player::skill);
    assert!(easy.mistake_percent > normal.mistake_percent);
    assert!(normal.mistake_percent > hard.mistake_percent);
    assert!(easy.aim_error > normal.aim_error);
    assert!(normal.aim_error > hard.aim_error);
}

/// A raider retreats when it comes within 4 tiles of a guardian that it cannot hurt.
#[test]
fn a_raider_turns_back_from_a_guardian() {
    let mut duel = small(Player::Hard);
    for _ in Seat::BOTH {
        duel.make(&Move::Done).unwrap();
    }
    duel.play_phase().unwrap();
    assert_eq!(duel.reports[0].ending, RaidEnding::Retreated);
    let raider = duel.last_raid.unwrap().game.world().wizard.position;
    assert_eq!(raider, at(12, 1).moved(Direction::Right, 2));
}

/// The seed decides what computers do on every machine, so they repeat the stored match exactly.
#[test]
fn computers_play_the_stored_match_again() {
    let stored =
        Duel::from_bytes(include_bytes!("../../../tests/replays/duel/match.json")).unwrap();
    let again = played_out(Duel::new(stored.start.clone()).unwrap(), |duel| duel);
    assert!(again.history == stored.history);
}

/// A computer that has reached the move limit ends its turn.
#[test]
fn a_full_turn_is_ended() {
    let mut duel = small(Player::Mason);
    duel.moves_this_turn = MAX_MOVES;
    duel.play_some_moves(Seat::First).unwrap();
    assert_eq!((duel.phase, duel.history), (Phase::Building(Seat::Second), vec![Move::Done]));
}
