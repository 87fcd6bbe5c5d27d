//! Tests of the rules for early rounds: cards that arrive later, and the chest.

use super::*;
use crate::game::testing::*;
use crate::world::Cell;
use serde_json::{Value, json};

fn duel_with(player: Player, change: impl Fn(&mut Value)) -> Duel {
    let mut config = duel_config();
    change(&mut config["duel"]);
    let pack = duel_pack(&config).unwrap();
    Duel::new(DuelSetup { pack, level: 1, seed: 0, players: [player; 2] }).unwrap()
}

fn with_chest() -> Duel {
    duel_with(Player::Human, |terms| terms["chest"] = json!(25))
}

fn play(duel: &mut Duel, moves: &[Move]) {
    for the_move in moves {
        duel.make(the_move).unwrap();
    }
}

fn chest_of(duel: &Duel, attack: u32, round: u32) -> Option<Cell> {
    duel.sides[0].dungeon.chest(attack, &duel.terms, round)
}

fn walk_right() -> Move {
    Move::Raid(Script::parse("", "1 right").unwrap())
}

/// Buying, moving and selling are each refused until their round.
#[test]
fn a_card_waits_for_its_round() {
    let mut duel = duel_with(Player::Human, |terms| {
        terms["wares"]["rat"]["from_round"] = json!(2);
        terms["move_and_sell_from_round"] = json!(2);
    });
    play(&mut duel, &[Move::Buy("barrel".into(), cell(9, 0))]);
    let later = [
        Move::Buy("rat".into(), cell(9, 2)),
        Move::Shift(cell(9, 0), cell(10, 0)),
        Move::Sell(cell(10, 0)),
    ];
    for the_move in &later {
        assert_eq!(duel.make(the_move), Err(IllegalMove::NotUntilRound(2)));
    }
    play(&mut duel, &[Move::Done, Move::Done, Move::Retreat, Move::Retreat]);
    play(&mut duel, &later);
}

/// A computer spends its gold on the cards that it has, although it likes monsters best.
#[test]
fn a_computer_waits_for_its_cards() {
    let mut duel = duel_with(Player::Mason, |terms| terms["wares"]["rat"]["from_round"] = json!(2));
    duel.play_phase().unwrap();
    assert!(duel.sides[0].spent.defences > 0);
    assert!(!duel.history.iter().any(|it| matches!(it, Move::Buy(name, _) if name == "rat")));
}

/// The chest moves towards the guardian in rounds 1 to 3, and keeps off anything that is built.
#[test]
fn the_chest_moves_deeper() {
    let mut duel = with_chest();
    let places = [1, 2, 3, 9].map(|round| chest_of(&duel, 1, round));
    assert_eq!(places, [4, 6, 8, 8].map(|column| Some(cell(column, 1))));
    play(&mut duel, &[Move::Buy("spikes".into(), cell(6, 1))]);
    assert_eq!(chest_of(&duel, 1, 2), Some(cell(5, 1)));
}

/// There is no chest for a hero who can hurt the guardian, or in a duel with no `chest` key.
#[test]
fn only_a_weak_hero_gets_a_chest() {
    assert!(chest_of(&with_chest(), 2, 1).is_some());
    assert_eq!(chest_of(&with_chest(), 3, 1), None);
    assert_eq!(chest_of(&duel_of([Player::Human; 2], 0), 1, 1), None);
}

/// The chest pays and ends the raid, but does not win the match. A key further on is not needed.
#[test]
fn the_chest_pays_and_ends_the_raid() {
    let mut duel = with_chest();
    play(&mut duel, &[Move::Done, Move::Buy("door_key".into(), cell(12, 1)), Move::Done]);
    for _ in 0..60 {
        if duel.reports.is_empty() {
            play(&mut duel, &[walk_right()]);
        }
    }
    assert_eq!((duel.reports[0].ending, duel.reports[0].loot), (RaidEnding::Chest, 25));
    play(&mut duel, &[Move::Retreat]);
    assert_eq!((duel.round, duel.winner(), duel.reports[1].loot), (2, None, 0));
    assert_eq!(duel.sides[0].gold, 100 + 25 + 10);
    assert_eq!(Duel::from_bytes(duel.to_text().as_bytes()).unwrap().checksum(), duel.checksum());
}

/// The rival learns of an attack upgrade only in the next round.
#[test]
fn a_new_attack_is_a_secret() {
    let mut duel = with_chest();
    play(&mut duel, &[Move::Attack]);
    assert_eq!([1, 2].map(|round| duel.sides[0].known_attack(&duel.terms, round)), [1, 2]);
}
