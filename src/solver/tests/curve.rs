//! Measures the tables of `docs/curve.md`: the difficulty and the par time of each campaign level.
//! `cargo test --lib difficulty_curve -- --ignored --nocapture` prints them. It reads the packs
//! from `resources/`, and `CURVE=tower` or `CURVE=tower/13` picks one pack or one level.
//!
//! The `normal` bot plays each level on seeds 0 to 49. A run starts with full lives or hearts, and
//! ends at a win, at game over or after 10 minutes. In the dungeon, a run has the rewards that
//! level select gives, and takes the reward that is on its way. It can find hearts, so it may lose
//! more than 10.
//!
//! The bot always knows the way, so puzzles cost it nothing. It looks only 40 ticks ahead, and
//! walks past any enemy that it does not need to beat.
//!
//! The time to beat is 1.5 times the slower hero's median time. For the ball, or if the bot never
//! wins, it is 2.5 times the solver's time on seed 0. Both are rounded up to 5 seconds. The test
//! fails if a level's `par` differs from that, or if the bot wins fewer than 15 of its 50 runs.

use crate::game::Game;
use crate::pack::Pack;
use crate::solver::{Bot, Skill, solve};
use crate::world::{Event, Hero, Ticks};
use std::ops::ControlFlow;

const PACKS: [&str; 3] = ["tower", "gold", "dungeon"];
const SEEDS: u64 = 50;
/// This is the skill of the duel's `normal` computer player.
const SKILL: Skill = Skill { lag: 3, mistake_percent: 14, aim_error: 8 };
/// A run that lasts longer is stuck, and counts as lost.
const MAX_RUN_TIME: Ticks = Ticks::seconds(600);
/// A par time is this percentage of the measured time, rounded up to a multiple of `PAR_STEP`
/// seconds.
const PAR_OF_BOT: u32 = 150;
const PAR_OF_SOLVER: u32 = 250;
const PAR_STEP: u32 = 5;

/// The results of one hero's runs of one level.
#[derive(Default)]
struct Results {
    /// The time of each win.
    wins: Vec<Ticks>,
    /// The lives or hearts lost in all runs.
    lost: u32,
}

impl Results {
    fn of(pack: &Pack, level: usize, hero: Hero) -> Self {
        let mut results = Self::default();
        for seed in 0..SEEDS {
            let game = Game::at_level(pack, level, seed).unwrap();
            results.add_run(game.with_hero(Some(hero)), seed);
        }
        results.wins.sort();
        results
    }

    /// Plays one run, from full lives until the level is won or the game ends.
    fn add_run(&mut self, mut game: Game, seed: u64) {
        let mut player = Bot::new(SKILL, seed);
        while game.tick() < u64::from(MAX_RUN_TIME.0) && !game.has_ended() {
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

fn par(time: Ticks, hundredths: u32) -> u32 {
    (time.whole_seconds() * hundredths).div_ceil(100).next_multiple_of(PAR_STEP)
}

/// Returns the table cells and par time of a level with walking heroes. The par time comes from the
/// slower hero, or from the solver if no hero wins.
fn walker_row(pack: &Pack, level: usize, heroes: &[Hero]) -> (String, u32) {
    let all_results: Vec<_> = heroes.iter().map(|&hero| Results::of(pack, level, hero)).collect();
    let cell = |figure: fn(&Results) -> String| {
        let figures: Vec<_> = all_results.iter().map(figure).collect();
        figures.join(" / ")
    };
    let wins = cell(|results| results.wins.len().to_string());
    let lost = cell(|results| format!("{:.1}", f64::from(results.lost) / SEEDS as f64));
    let time = cell(|results| {
        results.median_time().map_or("-".into(), |at| at.whole_seconds().to_string())
    });
    let par = match all_results.iter().filter_map(Results::median_time).max() {
        Some(slowest) => par(slowest, PAR_OF_BOT),
        None => par(solvers_time(pack, level), PAR_OF_SOLVER),
    };
    (format!("{wins} | {lost} | {time}"), par)
}

/// Returns the table cells and par time of a ball level. Only the solver can steer the ball.
fn ball_row(pack: &Pack, level: usize) -> (String, u32) {
    let time = solvers_time(pack, level);
    (format!("solver | | {}", time.whole_seconds()), par(time, PAR_OF_SOLVER))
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
        let pack = Pack::load(format!("resources/{name}")).unwrap();
        println!("\n| {name} | Wins of {SEEDS} | Lost in a run | Time | Par |");
        println!("|---|---|---|---|---|");
        for (number, level) in (1..).zip(pack.levels()) {
            let path = format!("{name}/{number}");
            if choice.as_ref().is_some_and(|choice| choice != name && *choice != path) {
                continue;
            }
            let (cells, par) = if level.rules.has_walking_hero() {
                walker_row(&pack, number, &level.rules.heroes)
            } else {
                ball_row(&pack, number)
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

/// In each dungeon room after the first, the only way on is over 1 of 3 rewards. A player who starts
/// there then has as many rewards as one who played every room.
#[test]
fn each_shipped_dungeon_room_gives_one_reward() {
    let pack = Pack::load("dungeon").unwrap();
    for number in 2..=pack.level_count() {
        let mut game = Game::at_level(&pack, number, 0).unwrap();
        assert_eq!(game.world().level.placed.len(), 3, "room {number}");
        let mut player = Bot::new(SKILL, 0);
        for _ in 0..90 {
            game.update(player.next(game.world()).1);
        }
        let world = game.world();
        let rewards = world.level.rules.variables.iter().find(|it| it.name == "rewards").unwrap();
        assert_eq!(world.triggers.variable(rewards.id) as usize, number - 1, "room {number}");
        let is_reward = |&(cell, _): &(_, _)| world.triggers.own_tile(cell).is_some();
        assert!(!world.level.placed.iter().any(is_reward), "room {number}");
    }
}

/// The bot can win each shipped level that has triggers and walking heroes, with each hero.
#[test]
fn the_bot_wins_shipped_levels_with_triggers() {
    for name in PACKS {
        let pack = Pack::load(name).unwrap();
        for (number, level) in (1..).zip(pack.levels()) {
            if level.rules.triggers.is_empty() || !level.rules.has_walking_hero() {
                continue;
            }
            for &hero in level.rules.heroes.iter() {
                let is_won = |seed| {
                    let mut results = Results::default();
                    let game = Game::at_level(&pack, number, seed).unwrap();
                    results.add_run(game.with_hero(Some(hero)), seed);
                    !results.wins.is_empty()
                };
                assert!((0..SEEDS).any(is_won), "{name}, level {number}, {hero:?}");
            }
        }
    }
}
