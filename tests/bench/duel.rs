//! Whole matches between computers: `cargo bench --bench duel`. It prints the table in `docs/duel.md`,
//! and fails if the duel is out of balance.

#[path = "../common/mod.rs"]
mod common;

use common::Sandbox;
use std::time::{Duration, Instant};

const MATCHES: u64 = 100;
/// A match that gets this far is decided by gold, and has not really ended.
const LAST_ROUND: u64 = 30;

/// Counts the wins of the first player in `pair`. Different players swap seats after each match.
fn wins(sandbox: &Sandbox, pair: [&str; 2]) -> u64 {
    let mut wins = 0;
    let mut rounds = Vec::new();
    let mut slowest = Duration::ZERO;
    for seed in 0..MATCHES {
        let seat = if pair[0] == pair[1] { 0 } else { seed as usize % 2 };
        let began = Instant::now();
        let players = format!("{},{}", pair[seat], pair[1 - seat]);
        let end = sandbox
            .run(&format!("duel --no-window --players {players} --seed {seed}"), "")
            .last_state();
        slowest = slowest.max(began.elapsed());
        if end["winner"] == seat + 1 {
            wins += 1;
        }
        rounds.push(end["round"].as_u64().expect("a line has its round"));
    }
    rounds.sort_unstable();
    let [least, median, most] = [0, rounds.len() / 2, rounds.len() - 1].map(|place| rounds[place]);
    println!("| {} | {} | {wins} | {least}, {median}, {most} | {slowest:.1?} |", pair[0], pair[1]);
    assert!(least >= 3);
    assert!(most < LAST_ROUND);
    assert!(
        (4..=8).contains(&median) || pair[0] != pair[1],
        "a usual match is too short or too long"
    );
    wins
}

fn main() {
    let sandbox = Sandbox::new();
    println!(
        "| Player | Against | Wins of {MATCHES} | Rounds: least, median, most | Slowest match |"
    );
    println!("|---|---|---|---|---|");
    assert!((40..=60).contains(&wins(&sandbox, ["normal", "normal"])), "a seat has the advantage");
    assert!(wins(&sandbox, ["hard", "easy"]) >= 80);
    for pair in [
        ["hard", "normal"],
        ["normal", "easy"],
        ["normal", "miser"],
        ["normal", "mason"],
        ["normal", "champion"],
    ] {
        assert!(wins(&sandbox, pair) > 50, "{pair:?}");
    }
}
