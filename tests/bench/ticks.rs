//! The benchmark: `cargo bench`. With a case's name and a number of stretches it runs just that, which
//! is the form to count instructions on; `docs/performance.md` has the method.
#![allow(unsafe_code)]

use gremlins::{Game, Input, Key, Pack, State};
use std::alloc::{GlobalAlloc, Layout, System};
use std::hint::black_box;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Instant;

/// Long enough for every list to reach its steady length.
const WARM_UP: u64 = 240;
/// Two rounds of throws at the usual cooldown.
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

/// An open hall with `count` of `enemy` spread over it. The wizard has the top row, cut off by
/// stone, so that he stays alive.
fn hall(enemy: char, count: usize, cooldowns: (f64, f64)) -> Pack {
    let mut rows = vec![[b' '; 36]; 33];
    for row in [0, 2, 32] {
        rows[row] = [b'X'; 36];
    }
    rows.iter_mut().for_each(|row| (row[0], row[35]) = (b'X', b'X'));
    (rows[1][1], rows[1][34]) = (b'W', b'E');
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

/// Chasers that see the whole map, after a hero who runs through a pair of doors for ever. So the
/// way to him is worked out afresh every ten ticks, and he has the hearts to last.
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

/// A named case, or else a PATH to stand still in.
fn case(name: &str) -> (Pack, Input) {
    if let Some(count) = name.strip_prefix("chasers-") {
        return (chasers(count), Input::holding(&[Key::Right]));
    }
    let (idle, firing) = (Input::default(), Input::holding(&[Key::Fire]));
    match name {
        "gremlins-20" => (hall('G', 20, (0.3333, 3.0)), firing),
        "gremlins-200" => (hall('G', 200, (0.3333, 3.0)), firing),
        "storm-20" => (hall('G', 20, (0.0, 0.0)), firing),
        "storm-200" => (hall('G', 200, (0.0, 0.0)), firing),
        path => (Pack::load(path).unwrap_or_else(|error| panic!("{error}")), idle),
    }
}

/// A game in its steady state, on the first seed where the hero lives through the next stretch too,
/// and how often that stretch allocates.
fn steady_game(pack: &Pack, input: Input) -> (Game, u64) {
    let attempt = |seed| {
        let mut game = Game::new(pack, seed);
        let survives = |game: &mut Game, ticks| {
            (0..ticks).all(|_| {
                game.update(input);
                game.state() == State::Playing
            })
        };
        let steady = survives(&mut game, WARM_UP).then(|| game.clone())?;
        let before = ALLOCATIONS.load(Relaxed);
        survives(&mut game, STRETCH).then(|| (steady, ALLOCATIONS.load(Relaxed) - before))
    };
    (0..10_000).find_map(attempt).expect("a seed on which the hero survives")
}

/// Plays the same stretch again and again, so that no death or new level is in the figure.
fn measure(name: &str, stretches: u64) {
    let (pack, input) = case(name);
    let (steady, allocations) = steady_game(&pack, input);
    let start = Instant::now();
    for _ in 0..stretches {
        let mut game = steady.clone();
        (0..STRETCH).for_each(|_| game.update(black_box(input)));
        black_box(game);
    }
    let rate = (stretches * STRETCH) as f64 / start.elapsed().as_secs_f64();
    let shots = steady.world().slimes.len() + steady.world().fireballs.len();
    println!("{name:14} {rate:>9.0} ticks/s, {allocations} allocations, {shots} shots in the air");
}

fn main() {
    let args: Vec<String> = std::env::args().skip(1).filter(|arg| arg != "--bench").collect();
    if let [name, stretches] = &args[..] {
        return measure(name, stretches.parse().expect("a number of stretches"));
    }
    measure("classic", 10_000);
    ["gremlins-20", "gremlins-200"].into_iter().for_each(|name| measure(name, 500));
    ["chasers-40", "chasers-400"].into_iter().for_each(|name| measure(name, 300));
    ["storm-20", "storm-200"].into_iter().for_each(|name| measure(name, 2));
}
