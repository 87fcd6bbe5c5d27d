//! The benchmark: `cargo bench`. Give it a case's name and a number of repeats to run only that
//! case, for example to count instructions. `docs/performance.md` has the method.
#![allow(unsafe_code)]

use gremlins::{Game, Input, Key, Order, Pack, Place, State};
use std::alloc::{GlobalAlloc, Layout, System};
use std::hint::black_box;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Instant;

/// These ticks are enough for every list to reach its steady length.
const WARM_UP: u64 = 240;
/// The ticks in one measured stretch: two rounds of throws at the usual cooldown.
const STRETCH: u64 = 360;

static ALLOCATIONS: AtomicU64 = AtomicU64::new(0);

struct Counting;

// SAFETY: every call is passed on to the system's allocator unchanged.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.fetch_add(1, Relaxed);
        // SAFETY: the caller's promises are the ones that `System` needs.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        // SAFETY: as above.
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

/// An open hall with `count` of `enemy` spread over it. The wizard is safe in the top row, behind a
/// stone wall.
fn hall(enemy: char, count: usize, cooldowns: (f64, f64)) -> Pack {
    let mut rows = vec![[b' '; 36]; 33];
    for row in [0, 2, 32] {
        rows[row] = [b'X'; 36];
    }
    for row in &mut rows {
        row[0] = b'X';
        row[35] = b'X';
    }
    rows[1][1] = b'W';
    rows[1][34] = b'E';
    for place in (0..count).map(|index| index * 29 * 34 / count) {
        rows[3 + place / 34][1 + place % 34] = enemy as u8;
    }
    let map = rows.iter().map(|row| String::from_utf8_lossy(row)).collect::<Vec<_>>().join("\n");
    let config = format!(
        r#"{{"lives": 3, "levels": [{{"layout": "hall", "wizard_cooldown": {}, "enemy_cooldown": {}}}]}}"#,
        cooldowns.0, cooldowns.1
    );
    Pack::from_text(&config, &[("hall", &map)]).expect("the hall is valid")
}

/// Chasers that see the whole map, and a hero who runs through a pair of doors forever. Their path
/// is calculated again every 10 ticks. The hero has enough hearts to survive.
fn chasers(count: &str) -> Pack {
    let (stone, floor) = ("X".repeat(36), format!("X{:34}X", ""));
    let top = [stone.clone(), format!("XTW{:>32}X", "T")];
    let map = [&top[..], &vec![floor; 29], &[format!("XE{:33}X", ""), stone]].concat().join("\n");
    let config = format!(
        r#"{{"hearts": 999, "breeds": {{"bat": {{"sprite": "bat", "moves": "chase", "sight": 50}}}},
        "levels": [{{"layout": "hall", "wizard_cooldown": 1, "enemy_cooldown": 1, "spawns": {{"bat": {count}}}}}]}}"#
    );
    Pack::from_text(&config, &[("hall", &map)]).expect("the hall is valid")
}

/// The same chase on the largest map, where each search for a path covers 128 by 128 tiles.
fn large_map() -> Pack {
    let floor = format!("{}\n", ".".repeat(128)).repeat(126);
    let map = format!("TW{:>126}\n{floor}E", "T");
    let config = r#"{"hearts": 999, "size": "fit", "legend": {".": "floor"},
        "breeds": {"bat": {"sprite": "bat", "moves": "chase", "sight": 50}},
        "levels": [{"layout": "hall", "wizard_cooldown": 1, "enemy_cooldown": 1, "spawns": {"bat": 400}}]}"#;
    Pack::from_text(config, &[("hall", &map)]).expect("the hall is valid")
}

/// Walkers with busy triggers, and as many timed tiles, spread over the largest map.
fn things(count: usize) -> Pack {
    let mut rows = vec![[b'.'; 128]; 128];
    for place in (0..count).map(|index| index * 128 * 128 / count / 2 * 2) {
        rows[place / 128][place % 128] = b'a';
        rows[place / 128][place % 128 + 1] = b'f';
    }
    rows[127][127] = b'W';
    let map = rows.iter().map(|row| String::from_utf8_lossy(row)).collect::<Vec<_>>().join("\n");
    let config = r#"{"lives": 1, "size": "fit", "powers": [], "variables": {"n": 0},
        "legend": {".": "floor", "a": "ant", "f": "food"},
        "tiles": {"food": {"triggers": ["on touch ant: add 1 to n", "every 0.5: take 1 from n"]}},
        "breeds": {"ant": {"sprite": "bat", "side": "neutral", "triggers": [
            "on touch ant: add 1 to n",
            "whenever count ant within 2 > 1: change me speed by 50 for 1",
            "every 0.2 if count food at ahead: heal me 1"]}},
        "levels": [{"layout": "field", "triggers": ["when count ant = 0: win"]}]}"#;
    Pack::from_text(config, &[("field", &map)]).expect("the field is valid")
}

/// Everything spawns and hurts everything else, so each tick uses all the work that it may.
fn runaway() -> Pack {
    let map = format!("W{:>20}\n{}", "Xa", "X...................X\n".repeat(20));
    let config = r#"{"hearts": 999, "size": "fit", "powers": [], "legend": {".": "floor", "a": "ant"},
        "breeds": {"ant": {"sprite": "bat", "side": "neutral", "health": 9, "triggers": [
            "every 0.01: spawn 3 ant random floor; hurt ant within 5 1; shoot bone at ant",
            "on hit: hurt ant 1", "on touch ant: hurt it 1", "on beaten: spawn 9 ant here"]}},
        "levels": [{"layout": "pit", "triggers": ["when count ant = 0: win"]}]}"#;
    Pack::from_text(config, &[("pit", &map)]).expect("the pit is valid")
}

/// Unkillable enemies spread along a winding road, with 2 towers for every 5 enemies. A quarter of
/// the towers splash and slow, and all are firing.
fn siege(count: usize) -> Game {
    let mut rows = vec!["X".repeat(36)];
    for row in 0..31 {
        let inside = match row % 6 {
            0 | 3 => ".".repeat(34),
            1 | 2 => format!("{:,>34}", "."),
            _ => format!("{:,<34}", "."),
        };
        rows.push(format!("X{inside}X"));
    }
    rows.push("X".repeat(36));
    rows[1].replace_range(1..2, "S");
    rows[30].replace_range(17..18, "W");
    rows[31].replace_range(34..35, "K");
    let every = 100.0 / count as f64;
    let config = format!(
        r#"{{"lives": 3, "wizard_cooldown": 1, "enemy_cooldown": 1,
        "legend": {{"S": "gate", "K": "keep", ".": "road", ",": "turf"}},
        "breeds": {{"ox": {{"sprite": "imp", "moves": "march", "speed": 0.6, "health": 999}}}},
        "siege": {{"towers": {{
            "arrow": {{"sprite": "archer", "cost": 1, "damage": 1, "range": 3.5, "reload": 0.5}},
            "frost": {{"sprite": "archer", "cost": 1, "damage": 1, "range": 3.5, "splash": 1.2, "slow": 10}}}}}},
        "levels": [{{"layout": "road", "siege": {{"coins": 9999, "waves": [{{"groups":
            [{{"breed": "ox", "count": {count}, "every": {every}, "health": 10000}}]}}]}}}}]}}"#
    );
    let pack = Pack::from_text(&config, &[("road", &rows.join("\n"))]).expect("the road is valid");
    let mut game = Game::new(&pack, 0);
    let towers = 2 * count / 5;
    for tower in 0..towers {
        let site = tower * 8 * 32 / towers;
        let place = Place(2 + site % 32, [3, 5, 6, 8, 9, 11, 12, 14][site / 32]);
        let kind = if tower % 4 == 0 { "frost" } else { "arrow" };
        game.order(&Order::Build(kind.into(), place)).expect("the site is turf");
    }
    game.order(&Order::Wave).expect("there is a wave");
    while game.world().gremlins.len() < count {
        game.update(Input::default());
    }
    game
}

/// Sets up a named case. Any other name is a PATH, where the hero stands still on a safe seed.
fn case(name: &str) -> (Game, Input) {
    if let Some(count) = name.strip_prefix("siege-") {
        return (siege(count.parse().expect("a number of marchers")), Input::default());
    }
    let (pack, input) = walked_case(name);
    let is_safe = |&seed: &u64| {
        let mut game = Game::new(&pack, seed);
        (0..WARM_UP + STRETCH).all(|_| {
            game.update(input);
            game.state() == State::Playing
        })
    };
    let seed = (0..10_000).find(is_safe).expect("a seed on which the hero survives");
    (Game::new(&pack, seed), input)
}

fn walked_case(name: &str) -> (Pack, Input) {
    if let Some(count) = name.strip_prefix("chasers-") {
        return (chasers(count), Input::holding(&[Key::Right]));
    }
    if let Some(count) = name.strip_prefix("things-") {
        return (things(count.parse().expect("a number of things")), Input::default());
    }
    let (idle, firing) = (Input::default(), Input::holding(&[Key::Fire]));
    match name {
        "gremlins-20" => (hall('G', 20, (0.3333, 3.0)), firing),
        "gremlins-200" => (hall('G', 200, (0.3333, 3.0)), firing),
        "storm-20" => (hall('G', 20, (0.1667, 0.0)), firing),
        "storm-200" => (hall('G', 200, (0.0, 0.0)), firing),
        "large-map" => (large_map(), Input::holding(&[Key::Right])),
        "runaway" => (runaway(), idle),
        path => (Pack::load(path).unwrap_or_else(|error| panic!("{error}")), idle),
    }
}

fn play(game: &mut Game, input: Input, ticks: u64) {
    for _ in 0..ticks {
        game.update(black_box(input));
    }
}

/// Plays the same stretch many times, so that the result includes no death or new level.
fn measure(name: &str, stretches: u64) {
    let (mut game, input) = case(name);
    play(&mut game, input, WARM_UP);
    let steady = game.clone();
    let before = ALLOCATIONS.load(Relaxed);
    play(&mut game, input, STRETCH);
    let allocations = ALLOCATIONS.load(Relaxed) - before;
    let start = Instant::now();
    for _ in 0..stretches {
        let mut game = steady.clone();
        play(&mut game, input, STRETCH);
        black_box(game);
    }
    let rate = (stretches * STRETCH) as f64 / start.elapsed().as_secs_f64();
    let (slimes, fireballs) = (steady.world().slimes.len(), steady.world().fireballs.len());
    println!(
        "{name:14} {rate:>9.0} ticks/s, {allocations} allocations, {slimes} slimes, {fireballs} fireballs"
    );
}

fn main() {
    let args: Vec<String> = std::env::args().skip(1).filter(|arg| arg != "--bench").collect();
    if let [name, stretches] = &args[..] {
        return measure(name, stretches.parse().expect("a number of stretches"));
    }
    measure("classic", 10_000);
    measure("large-map", 100);
    measure("runaway", 1);
    for (names, stretches) in [
        (["gremlins-20", "gremlins-200"], 500),
        (["chasers-40", "chasers-400"], 300),
        (["siege-50", "siege-500"], 100),
        (["things-100", "things-1000"], 5),
        (["storm-20", "storm-200"], 10),
    ] {
        for name in names {
            measure(name, stretches);
        }
    }
}
