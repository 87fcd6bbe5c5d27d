//! Plays the levels of `siege` with good and bad strategies: `cargo bench --bench balance`. It
//! prints the table in `docs/siege.md`, and fails if the campaign is out of balance.
//!
//! From level 4 on, it fails if random building wins a level, or if one kind of tower wins most of
//! the levels. It also fails unless every tower and every branch is in a 3-star plan. The flame
//! and the golem are checked with their research.

#[path = "../common/mod.rs"]
mod common;

use common::Sandbox;
use gremlins::{Game, Input, Order, Pack, Place, State};
use serde_json::{Value, json};
use std::collections::BTreeSet;
use std::path::Path;
use std::time::Instant;

const RANDOM_BUILDERS: u64 = 20;
/// How long the solver may search for a plan with only one kind of tower.
const SECONDS_ALONE: u32 = 5;
/// The first level that a careless builder must lose.
const FIRST_HARD_LEVEL: usize = 4;

/// Whether a level is won when `build` gives orders twice per second.
fn wins(pack: &Pack, level: usize, mut build: impl FnMut(&mut Game)) -> bool {
    let mut game = Game::at_level(pack, level, 0).expect("the level is there");
    build(&mut game);
    game.order(&Order::Wave).expect("the first wave can be called");
    while game.state() == State::Playing && game.level() == level {
        if game.tick() % 30 == 0 {
            build(&mut game);
        }
        game.update(Input::default());
    }
    game.state() != State::Dying
}

/// Spends coins on random towers and upgrades in random places, and aims at random.
fn build_at_random(
    game: &mut Game,
    offers: &[&str],
    branches: &[&str],
    random: &mut fastrand::Rng,
) {
    let tower = offers[random.u32(..offers.len() as u32) as usize];
    let branch = branches[random.u32(..branches.len() as u32) as usize];
    let mut place = || Place(random.u32(..36) as usize, random.u32(..33) as usize);
    _ = game.order(&Order::Aim(place()));
    for _ in 0..50 {
        _ = game.order(&Order::Upgrade(place()));
        _ = game.order(&Order::UpgradeInto(branch.into(), place()));
        _ = game.order(&Order::Build(tower.into(), place()));
    }
}

/// Solves a pack's first level. Returns the final state line, and the kinds of tower that were
/// built or upgraded into.
fn solved(
    sandbox: &Sandbox,
    config: &Value,
    options: &str,
    seconds: u32,
) -> Option<(Value, BTreeSet<String>)> {
    sandbox.write("config.json", &config.to_string());
    let plan = sandbox.run(&format!("solve --seconds {seconds} {options}"), "");
    if plan.status != 0 {
        assert!(plan.err.contains("no win was found"), "{}", plan.err);
        return None;
    }
    let mut towers = BTreeSet::new();
    for step in plan.out.split([';', '\n']) {
        let words: Vec<_> = step.split_whitespace().collect();
        if let ["build" | "upgrade", tower, _column, _row] = words[..] {
            towers.insert(tower.to_owned());
        }
    }
    Some((sandbox.run(&format!("simulate --last {options}"), &plan.out).last_state(), towers))
}

fn main() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("resources/siege");
    let read = |name: &str| {
        std::fs::read_to_string(folder.join(name)).expect("the pack's files are there")
    };
    let whole: Value = serde_json::from_str(&read("config.json")).expect("the config is JSON");
    let pack = Pack::load(&folder).expect("the pack loads");
    let research = whole["siege"]["research"].as_object().expect("there is research");
    let unlocking: Vec<_> =
        research.iter().filter(|(_, item)| item.get("unlocks").is_some()).collect();
    let is_locked = |tower: &str| unlocking.iter().any(|(_, item)| item["unlocks"] == tower);
    let unlock_all = unlocking.iter().map(|(name, _)| name.as_str()).collect::<Vec<_>>().join(",");
    let all_towers = whole["siege"]["towers"].as_object().expect("there are towers");
    let choices = all_towers.values().filter_map(|tower| tower["becomes"].as_array());
    let branches: Vec<_> = choices.flatten().filter_map(Value::as_str).collect();
    let sandbox = Sandbox::new();
    let mut used_with_research = BTreeSet::new();
    let mut used = BTreeSet::new();
    let mut hard_levels = Vec::new();
    println!(
        "| Level | Idle | Random wins | Wins alone | Stars | Minutes | Solved in | Towers built |"
    );
    println!("|---|---|---|---|---|---|---|---|");
    for (number, level) in (1..).zip(whole["levels"].as_array().expect("there are levels")) {
        if level["siege"].get("endless").is_some() {
            continue;
        }
        let layout = level["layout"].as_str().expect("a level has a layout");
        sandbox.write(layout, &read(layout));
        let mut config = whole.clone();
        config["levels"] = json!([level]);
        let offers = level["siege"]["offers"].as_array().expect("a level has offers");
        let offers: Vec<_> =
            offers.iter().filter_map(Value::as_str).filter(|tower| !is_locked(tower)).collect();

        assert!(!wins(&pack, number, |_| {}), "doing nothing wins level {number}");
        let is_lucky = |&seed: &u64| {
            let mut random = fastrand::Rng::with_seed(seed);
            wins(&pack, number, |game| build_at_random(game, &offers, &branches, &mut random))
        };
        let lucky = (0..RANDOM_BUILDERS).filter(is_lucky).count();

        let began = Instant::now();
        let (end, towers) = solved(&sandbox, &config, "", 30).expect("the solver wins");
        let time = began.elapsed();
        assert_eq!(end["siege"]["stars"], 3, "level {number}");
        used.extend(towers.iter().cloned());
        let researched = solved(&sandbox, &config, &format!("--research {unlock_all}"), 30);
        let researched = researched.filter(|(end, _)| end["siege"]["stars"] == 3);
        used_with_research.extend(researched.into_iter().flat_map(|(_, towers)| towers));

        let mut alone = offers.clone();
        alone.retain(|tower| {
            config["levels"][0]["siege"]["offers"] = json!([tower]);
            solved(&sandbox, &config, "", SECONDS_ALONE).is_some()
        });
        if number >= FIRST_HARD_LEVEL {
            assert_eq!(lucky, 0, "building at random wins level {number}");
            hard_levels.push(alone.is_empty());
        }
        println!(
            "| {number} {} | loses | {lucky}/{RANDOM_BUILDERS} | {} | {} | {:.1} | {:.1} s | {} |",
            level["name"].as_str().unwrap_or_default(),
            if alone.is_empty() { "none".into() } else { alone.join(", ") },
            end["siege"]["stars"],
            end["tick"].as_f64().unwrap_or_default() / 3600.0,
            time.as_secs_f64(),
            Vec::from_iter(towers).join(", "),
        );
    }
    let needing_a_mix = hard_levels.iter().filter(|&&needs_a_mix| needs_a_mix).count();
    assert!(2 * needing_a_mix > hard_levels.len(), "one kind of tower wins most levels");
    assert!(!branches.is_empty(), "no tower has branches");
    // This covers every branch too. Only a tower that needs research may count a plan with it.
    for tower in all_towers.keys() {
        let plans = if is_locked(tower) { &used_with_research } else { &used };
        assert!(plans.contains(tower), "no three-star plan has a {tower}");
    }
}
