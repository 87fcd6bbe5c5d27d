//! A siege's towers, and the orders about them.

use super::*;
use crate::store::replay::{Recording, Run};
use siege::{Order, OwnedResearch, Refusal};

const ROAD: [&str; 2] = ["S..........K", ",,,,,,,,,,,,"];

fn one(breed: &str) -> serde_json::Value {
    json!([{"breed": breed}])
}

/// Returns each marcher's health after the first bolt lands.
fn after_first_hit(scene: &mut Scene) -> Vec<u32> {
    let has_landed =
        |event: &Event| matches!(event, Event::Siege(siege::SiegeEvent::Landed { .. }));
    scene.ticks_until("", |scene| scene.events.iter().any(has_landed));
    scene.healths()
}

/// A tower shoots once per reload at an enemy in range, and a defeated marcher pays its bounty.
#[test]
fn a_tower_shoots_what_is_in_range() {
    let mut scene = siege(&ROAD, one("walker"));
    assert!(scene.run("build arrow 7 2; wave; 63").siege().bolts.is_empty());
    assert_eq!(scene.run("3").siege().bolts.len(), 1);
    assert_eq!(after_first_hit(&mut scene), [7]);
    assert!((50..=60).contains(&scene.ticks_until("", |scene| scene.healths() == [4])));
    assert_eq!(scene.run("build arrow 8 2; build arrow 9 2; 20").siege().coins, 70 + 5);
}

/// Armour reduces the damage of each hit, but a hit always does at least 1.
#[test]
fn armour_reduces_damage() {
    for (armour, left) in [(0, 7), (2, 9), (50, 9)] {
        let mut config = siege_config(json!({"waves": waves_of(&["knight"])}));
        config["breeds"]["knight"]["armour"] = json!(armour);
        let mut scene = Scene::of(&read_siege(&ROAD, &config).unwrap(), 0);
        assert_eq!(after_first_hit(scene.run("build arrow 2 2; wave")), [left]);
    }
}

/// A tower targets the marcher nearest the keep, unless told to pick the strongest or closest.
#[test]
fn a_tower_has_a_preference() {
    let groups = json!([
        {"breed": "walker"}, {"breed": "walker", "delay": 0.5, "health": 200}, {"breed": "walker", "delay": 1},
    ]);
    for (preference, healths) in
        [("first", [7, 20, 10]), ("strongest", [10, 17, 10]), ("closest", [10, 20, 7])]
    {
        let mut scene = siege(&ROAD, groups.clone());
        scene.run(&format!("wave; 65; build arrow 2 2; target {preference} 2 2"));
        assert_eq!(after_first_hit(&mut scene), healths, "{preference}");
    }
}

/// Splash damage hits every enemy near the target, if the tower can hit that kind of enemy.
#[test]
fn a_splash_hits_nearby_enemies() {
    let groups = json!([{"breed": "walker", "count": 3, "every": 0.25}, {"breed": "flier"}]);
    let mut scene = siege(&ROAD, groups);
    assert_eq!(after_first_hit(scene.run("wave; 40; build bomb 3 2")), [7, 10, 7, 10]);
}

/// A frost tower slows a marcher by its percentage, and two slow effects do not add up.
#[test]
fn frost_slows() {
    let mut scene = siege(&ROAD, one("walker"));
    let from = scene.run("build frost 1 2; build frost 2 2; wave; 20").gremlins[0].position;
    assert_eq!(scene.run("100").gremlins[0].position, from.moved(Direction::Right, 50));
    assert_eq!(scene.healths(), [10]);
}

/// A tower that aims along its row or column shoots at nothing else.
#[test]
fn some_towers_aim_in_line() {
    for (order, is_hit) in
        [("thorn 13 1", true), ("thorn 5 2", false), ("spire 3 2", true), ("spire 13 1", false)]
    {
        let mut scene = siege(&["S..........K,", ROAD[1]], one("walker"));
        assert_eq!(
            scene.run(&format!("build {order}; wave; 100")).healths() != [10],
            is_hit,
            "{order}"
        );
    }
}

/// A manually aimed tower hits only what is on the chosen cell, and only if that is in range.
#[test]
fn a_cannon_needs_a_mark() {
    for (aim, health) in [("", 10), ("aim 4 1", 7), ("aim 4 3", 10), ("aim 11 1", 10)] {
        let mut scene = siege(&ROAD, one("biter"));
        scene.run(&format!("build cannon 1 2; wave; 50; {aim}; 160"));
        assert_eq!(scene.healths(), [health], "{aim}");
    }
}

/// A tower earns only once the siege has begun, and stops if the waves are stalled.
#[test]
fn income_needs_a_siege() {
    let mut scene = siege_with(&ROAD, json!({"break": 9999, "waves": waves_of(&["walker"; 2])}));
    assert_eq!(scene.run("build mint 1 2; 600").siege().coins, 90);
    assert_eq!(scene.run("wave; 180").siege().coins, 96);
    let coins = scene.run("7200").siege().coins;
    assert_eq!(scene.run("600").siege().coins, coins);
}

/// An upgrade changes some attributes and keeps the damage. A repair's cost depends on the damage.
#[test]
fn upgrades_and_repairs() {
    let mut scene = siege(&ROAD, one("slinger"));
    scene.run("build arrow 2 2; wave; 1; upgrade 2 2");
    let tower = scene.siege().towers[0];
    let rank = scene.siege().rank_of(&tower);
    assert_eq!((rank.damage, rank.range, tower.health, scene.siege().coins), (5, 60, 20, 70));
    assert_eq!((scene.run("repair 2 2").siege().towers[0].health, scene.siege().coins), (30, 65));
}

/// Selling refunds 100% before a wave begins, and 70% after. During an attack, a sold tower stays
/// for 3 seconds and does nothing.
#[test]
fn selling() {
    let mut scene = siege(&ROAD, one("walker"));
    assert_eq!(scene.run("build arrow 2 2; upgrade 2 2; 100; sell 2 2").siege().coins, 100);
    assert_eq!(scene.tiles[cell(1, 1)], Tile::Turf);
    assert_eq!(scene.run("build arrow 7 2; upgrade 7 2; wave; 1; sell 7 2").siege().coins, 70 + 21);
    assert_eq!(scene.refusal("sell 7 2"), Refusal::ComingDown);
    assert_eq!((scene.run("179").tiles[cell(6, 1)], scene.healths()), (Tile::Tower, vec![10]));
    assert_eq!(scene.run("1").tiles[cell(6, 1)], Tile::Turf);
    assert_eq!(scene.run("build wall 1 2; sell 1 2").siege().coins, 91);
}

/// Each refusal has its own message, and changes nothing.
#[test]
fn each_refusal_has_its_own_message() {
    let level =
        json!({"coins": 45, "offers": ["arrow", "wall", "secret"], "waves": waves_of(&["walker"])});
    let mut scene = siege_with(&["S     K", ",,W,,,~"], level);
    scene.run("build wall 1 2; build arrow 2 2; upgrade 2 2");
    let mut words = Vec::new();
    for (order, refusal) in [
        ("build wall 36 0", Refusal::OffTheMap),
        ("build castle 4 2", Refusal::UnknownTower),
        ("build bomb 4 2", Refusal::NotOffered),
        ("build secret 4 2", Refusal::NotResearched),
        ("build wall 7 2", Refusal::BadGround),
        ("build wall 1 2", Refusal::Taken),
        ("build wall 3 2", Refusal::SomeoneThere),
        ("build wall 4 1", Refusal::CutsOffGate),
        ("build wall 4 2", Refusal::TooDear { short_by: 5 }),
        ("sell 4 2", Refusal::NoTower),
        ("upgrade 2 2", Refusal::TopRank),
        ("repair 2 2", Refusal::Undamaged),
        ("target first 1 2", Refusal::PicksNoTargets),
        ("aim 1 1", Refusal::NoHandTower),
    ] {
        assert_eq!(scene.refusal(order), refusal, "{order}");
        assert!(!words.contains(&refusal.to_string()));
        words.push(refusal.to_string());
    }
    assert_eq!(super::scene(&["W"]).refusal("wave"), Refusal::NoSiege);
}

/// A tower cannot be built on a walker. It cannot trap a walker either, unless that can attack.
#[test]
fn no_walker_is_shut_in() {
    let drawing = ["S    K", "X XX X", "X    X"];
    for (breed, is_allowed) in [("walker", false), ("biter", true), ("flier", true)] {
        let mut scene = siege(&drawing, one(breed));
        scene.run("wave; 45");
        if breed != "flier" {
            assert_eq!(scene.refusal("build wall 4 1"), Refusal::SomeoneThere);
        }
        scene.run("15; build wall 3 1");
        assert_eq!(
            scene.game.order(&Order::Build("wall".into(), cell(4, 0).into())).is_ok(),
            is_allowed,
            "{breed}"
        );
    }
    let mut scene = siege(&["S      K", "X XXXX X", "X      X"], one("walker"));
    assert_eq!(
        scene.run("wave; 60; build wall 3 1").refusal("build wall 6 1"),
        Refusal::TrapsMarcher
    );
}

/// Research unlocks and boosts what it names, and lasts through a restart.
#[test]
fn research_boosts_and_unlocks() {
    let mut scene = siege(&ROAD, one("walker"));
    scene.game = scene.game.with_research(OwnedResearch::default().with(0).with(1).with(2));
    scene.run("1 restart; build secret 12 2; build arrow 1 2; build bomb 11 2; wave");
    assert_eq!((scene.siege().coins, scene.siege().keep), (150 - 10 - 5 - 10, 30));
    assert_eq!(after_first_hit(&mut scene), [4]);
}

/// Random orders and keys never panic, create coins or leave a walker without a route. The test
/// also saves and replays the game regularly, and continues from the copy.
#[test]
fn random_orders_are_harmless() {
    let breeds = ["walker", "biter", "flier", "ship", "slinger", "knight"];
    let waves: Vec<_> = breeds
        .iter()
        .map(|breed| json!({"reward": 9, "groups": [{"breed": breed, "count": 4}]}))
        .collect();
    let drawing = ["S      ,W", "  X  ,  B", "      K  ", ", X     ,", "S~~~~~~,,"];
    for seed in 0..25 {
        let mut run =
            Run::new(siege_with(&drawing, json!({"break": 3, "coins": 200, "waves": waves})).game);
        let mut random = Random::new(seed);
        // This is the coins that the player would have after selling everything.
        let wealth = |run: &Run| {
            let siege = run.game().world().siege.as_deref().unwrap();
            let sort_key = siege.towers.iter().filter(|tower| tower.removed_at.is_none());
            siege.coins + sort_key.map(|tower| siege.refund(tower)).sum::<u32>()
        };
        for (tick, input) in random_inputs(seed).take(1500).enumerate() {
            if random.between(0..=3) == 0 {
                let before = (run.game().world().clone(), wealth(&run));
                let siege = before.0.siege.as_deref().unwrap();
                let order = random_order(&mut random, siege);
                let bonus = if order == Order::Wave { siege.early_bonus() } else { 0 };
                match run.order(&order) {
                    Ok(()) => assert!(wealth(&run) <= before.1 + bonus, "seed {seed}: {order}"),
                    Err(_) => assert!(*run.game().world() == before.0, "seed {seed}: {order}"),
                }
            }
            run.update(crate::Input {
                held: input.held.filtered(|key| key != crate::Key::Restart),
                ..Default::default()
            });
            let world = run.game().world();
            let routes = &world.siege.as_ref().unwrap().routes;
            assert!(
                world.gremlins.iter().all(|enemy| routes
                    .steps(enemy.march.route_kind, enemy.position.cell())
                    .is_some()),
                "seed {seed}"
            );
            if tick % 500 == 499 {
                let saved = Recording::from_bytes(run.recording().to_json().to_string().as_bytes())
                    .unwrap();
                let resumed = Run::of(saved.start, &saved.script);
                assert!(resumed.game().world() == world, "seed {seed}");
                assert!(resumed.outcome() == saved.outcome, "seed {seed}");
                run = resumed;
            }
        }
    }
}

/// A tower that has shot, earned or been hit sells for 70%, even in the wave when it was built.
#[test]
fn a_used_tower_sells_for_less() {
    for (tower, breed, refund) in [
        ("arrow", "walker", 7),
        ("mint", "walker", 7),
        ("wall", "slinger", 7),
        ("wall", "walker", 10),
    ] {
        let mut scene = siege(&ROAD, one(breed));
        let coins = scene.run(&format!("wave; build {tower} 3 2; 70")).siege().coins;
        assert_eq!(scene.run("sell 3 2").siege().coins, coins + refund, "{tower}");
    }
}

/// Only the waves decide a siege. There is no time limit, and no crate can be pushed onto the
/// route.
#[test]
fn only_waves_decide_a_siege() {
    let mut config = siege_config(json!({"waves": waves_of(&["walker"])}));
    config["time_limit"] = json!(1);
    config["legend"]["C"] = json!("crate");
    let pack = read_siege(&["S K", "XC", "XW"], &config).unwrap();
    assert!(pack.warnings()[0].message.contains("`time_limit` is ignored"));
    assert_eq!(Scene::of(&pack, 0).run("100 up; wave; 50").game.state(), State::Won);
}

/// A tower that aims along a line reaches only that line, and nothing outside its `extent`.
#[test]
fn a_tower_reaches_only_its_line() {
    let scene = siege(&ROAD, one("walker"));
    let from = at(5, 5);
    for (name, along) in [("thorn", Direction::Right), ("spire", Direction::Down)] {
        let rank = &scene.siege().kinds.iter().find(|kind| kind.name == name).unwrap().ranks[0];
        for offset in -20..=20 {
            let target = from.moved(along, 100).moved(along.perpendicular(), offset);
            let is_in_line = target.cell() == from.moved(along, 100).cell();
            assert_eq!(rank.reaches(from, target), is_in_line, "{name} {offset}");
            assert!(
                !is_in_line || offset.abs() <= rank.extent().along(along.perpendicular()).abs()
            );
        }
    }
}

/// After a tower is sold, marchers use the route that it blocked.
#[test]
fn a_sold_tower_opens_its_way() {
    let mut scene = siege(&["S   K", "     "], one("walker"));
    let steps =
        |scene: &Scene| scene.siege().routes.steps(siege::RouteKind::AroundTowers, cell(0, 0));
    assert_eq!(steps(scene.run("build wall 3 1")), Some(6));
    assert_eq!(steps(scene.run("sell 3 1")), Some(4));
}

/// Owned research is a set: an item can be added twice, and removing one leaves the others.
#[test]
fn owned_research_is_a_set() {
    let research = OwnedResearch::default().with(1).with(1).with(2).with(3).without(2);
    assert_eq!([0, 1, 2, 3].map(|index| research.has(index)), [false, true, false, true]);
}

/// Income stops exactly 2 minutes after the last marcher spawned.
#[test]
fn income_stops_on_the_exact_tick() {
    let earned = |wait: u32| {
        let mut scene = siege_with(&ROAD, json!({"break": 200, "waves": waves_of(&["walker"; 2])}));
        scene.run(&format!("build mint 2 2; {wait}; wave; 7400")).siege().coins
    };
    // The mint pays on each whole second. With this wait, the marcher spawns on a whole second.
    assert_eq!(earned(59), 100 - 10 + 7 + 2 * 120);
}
