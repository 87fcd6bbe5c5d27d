//! Measures the tables of `docs/curve.md`: the difficulty and the par time of each campaign level.
//! `cargo test --lib difficulty_curve -- --ignored --nocapture` prints them. It reads the packs
//! from `resources/`, and `CURVE=tower` or `CURVE=tower/13` picks one pack or one level.

use super::{Fallible, Skill, solve};
use crate::game::Game;
use crate::pack::Pack;
use crate::world::{Event, Hero, Ticks};
use std::ops::ControlFlow;

const PACKS: [&str; 3] = ["tower", "gold", "dungeon"];
const SEEDS: u64 = 50;
/// This is the skill of the duel's `normal` computer player.
const SKILL: Skill = Skill { lag: 3, slips: 14, shake: 8 };
/// A run that lasts longer is stuck, and counts as lost.
const LONGEST_RUN: Ticks = Ticks::seconds(600);
/// A par time is this percentage of the measured time, rounded up to a multiple of `PAR_STEP`
/// seconds.
const PAR_OF_FALLIBLE: u32 = 150;
const PAR_OF_SOLVER: u32 = 250;
const PAR_STEP: u32 = 5;

/// The results of one hero's runs of one level.
#[derive(Default)]
struct Tally {
    /// The time of each win.
    wins: Vec<Ticks>,
    /// The lives or hearts lost in all runs.
    lost: u32,
}

impl Tally {
    fn of(pack: &Pack, level: usize, hero: Hero) -> Self {
        let mut tally = Self::default();
        for seed in 0..SEEDS {
            let game = Game::at_level(pack, level, seed).unwrap();
            tally.add_run(game.with_hero(Some(hero)), seed);
        }
        tally.wins.sort();
        tally
    }

    /// Plays one run, from full lives until the level is won or the game ends.
    fn add_run(&mut self, mut game: Game, seed: u64) {
        let mut player = Fallible::new(SKILL, seed);
        while game.tick() < u64::from(LONGEST_RUN.0) && !game.has_ended() {
            let (order, input) = player.next(game.world());
            if let Some(order) = order {
                // An order is refused only during the pause after a lost life.
                _ = game.order(&order);
            }
            game.update(input);
            for &event in &game.world().events {
                match event {
                    Event::Hurt(cost) => self.lost += cost,
                    Event::LevelWon(time) => return self.wins.push(time),
                    _ => {}
                }
            }
        }
    }

    fn median_time(&self) -> Option<Ticks> {
        self.wins.get(self.wins.len() / 2).copied()
    }
}

fn seconds(time: Ticks) -> u32 {
    time.0.div_ceil(Ticks::PER_SECOND)
}

fn par(time: Ticks, hundredths: u32) -> u32 {
    (seconds(time) * hundredths).div_ceil(100).next_multiple_of(PAR_STEP)
}

/// Returns the table cells and par time of a level with walking heroes. The par time comes from the
/// slower hero, or from the solver if no hero wins.
fn walked(pack: &Pack, level: usize, heroes: &[Hero]) -> (String, u32) {
    let tallies: Vec<_> = heroes.iter().map(|&hero| Tally::of(pack, level, hero)).collect();
    let cell = |figure: fn(&Tally) -> String| {
        let figures: Vec<_> = tallies.iter().map(figure).collect();
        figures.join(" / ")
    };
    let wins = cell(|tally| tally.wins.len().to_string());
    let lost = cell(|tally| format!("{:.1}", f64::from(tally.lost) / SEEDS as f64));
    let time = cell(|tally| tally.median_time().map_or("-".into(), |at| seconds(at).to_string()));
    let par = match tallies.iter().filter_map(Tally::median_time).max() {
        Some(slowest) => par(slowest, PAR_OF_FALLIBLE),
        None => par(solvers_time(pack, level), PAR_OF_SOLVER),
    };
    (format!("{wins} | {lost} | {time}"), par)
}

/// Returns the table cells and par time of a ball level. Only the solver can steer the ball.
fn bounced(pack: &Pack, level: usize) -> (String, u32) {
    let time = solvers_time(pack, level);
    (format!("solver | | {}", seconds(time)), par(time, PAR_OF_SOLVER))
}

fn solvers_time(pack: &Pack, level: usize) -> Ticks {
    let game = Game::at_level(pack, level, 0).unwrap();
    let script = solve(&game, level, &mut |_| ControlFlow::Continue(())).unwrap();
    Ticks(script.acts().count() as u32)
}

/// Prints a table for each pack, and fails if a level's `par` is not the one that was measured.
#[test]
#[ignore = "a measurement"]
fn difficulty_curve() {
    let choice = std::env::var("CURVE").ok();
    let mut wrong_pars = Vec::new();
    for name in PACKS {
        let pack = Pack::load(format!("{}/resources/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap();
        println!("\n| {name} | Wins of {SEEDS} | Lost in a run | Time | Par |");
        println!("|---|---|---|---|---|");
        for (number, level) in (1..).zip(pack.levels()) {
            let path = format!("{name}/{number}");
            if choice.as_ref().is_some_and(|choice| choice != name && *choice != path) {
                continue;
            }
            let (cells, par) = if level.rules.is_walked() {
                walked(&pack, number, &level.rules.heroes)
            } else {
                bounced(&pack, number)
            };
            let title = level.name.as_deref().unwrap_or_default();
            println!("| {number}. {title} | {cells} | {par} |");
            if level.rules.par != Some(Ticks::seconds(par)) {
                wrong_pars.push(path);
            }
        }
    }
    assert!(wrong_pars.is_empty(), "these have another par: {wrong_pars:?}");
}

/// The bot can win each shipped level that has triggers and walking heroes, with each hero.
#[test]
fn shipped_finales_are_won_fallibly() {
    for name in PACKS {
        let pack = Pack::load(name).unwrap();
        for (number, level) in (1..).zip(pack.levels()) {
            if level.rules.triggers.is_empty() || !level.rules.is_walked() {
                continue;
            }
            for &hero in level.rules.heroes.iter() {
                let is_won = |seed| {
                    let mut tally = Tally::default();
                    let game = Game::at_level(&pack, number, seed).unwrap();
                    tally.add_run(game.with_hero(Some(hero)), seed);
                    !tally.wins.is_empty()
                };
                assert!((0..SEEDS).any(is_won), "{name}, level {number}, {hero:?}");
            }
        }
    }
}
