//! What a level's triggers show: its goal and how near that is, places to reach, and messages.

use super::Part;
use super::colours::{self, ACCENT, TEXT};
use super::{Canvas, LINE_HEIGHT, Line, MAP, Picture, Rect, banner, minutes};
use crate::assets::sprite::Sprite;
use crate::game::Game;
use crate::text::{counted, shortened};
use crate::world::trigger::{Comparison, Condition, Figure, Test, Trigger, TriggerEvent};
use crate::world::{Breed, Gauge, TILE, Ticks, World};

pub(crate) const MOST_SHOWN: usize = 3;
const COLUMNS: usize = 84;

/// Flags, for under the creatures.
pub(super) fn places(canvas: &mut dyn Canvas, world: &World, tick: u64) {
    for cell in world.level.goals().filter_map(Trigger::place) {
        canvas.sprite(Picture::of(Sprite::Flag).frame(tick as usize / 12), cell.position());
    }
}

/// Labels down from the top of the map, under whatever else is written there.
pub(crate) fn draw(canvas: &mut dyn Canvas, game: &Game) {
    let world = game.world();
    let has_boss = world.level.has_boss();
    let is_top_taken = world.siege.is_some() || has_boss || game.pack().is_for_duels();
    let mut top = if is_top_taken { TILE + 2 } else { 1 };
    let mut lines = extra_figures(game);
    if world.level.rules.shows(Gauge::Goal) {
        lines.splice(0..0, progress(game).take(MOST_SHOWN));
    }
    for line in lines {
        canvas.describe(Part::Words(&line));
        let line = shortened(&line, COLUMNS);
        let width = TEXT.width(&line) + 16;
        let area = Rect::new((MAP.width - width) / 2, top, width, LINE_HEIGHT + 1);
        canvas.rectangle(area, colours::PANEL.faded(225));
        Line::at(canvas, area.at(8, 3)).text(&line, ACCENT);
        top += area.height + 1;
    }
    if let Some(message) = world.message() {
        let is_hero_high = world.wizard.position.y < MAP.height / 3;
        banner(
            canvas,
            message,
            if is_hero_high { MAP.height - 130 } else { top.max(TILE) + 14 },
            TEXT,
        );
    }
}

/// Those that only an author's `hud` asks for, on one line.
fn extra_figures(game: &Game) -> Vec<String> {
    let world = game.world();
    let shows = |gauge| world.level.rules.shows(gauge);
    let mut figures = Vec::new();
    if shows(Gauge::Clock) {
        figures.push(format!("Time {}", elapsed(world.age.0)));
    }
    if shows(Gauge::Enemies) {
        figures.push(format!("Enemies {}", world.gremlins.len()));
    }
    if shows(Gauge::Bricks) {
        figures.push(format!("Bricks {}", world.bricks_of_any_kind()));
    }
    if figures.is_empty() { figures } else { vec![figures.join(" · ")] }
}

/// Each way to win by a trigger: `Beat 5 enemies: 2/5`.
pub(crate) fn progress(game: &Game) -> impl Iterator<Item = String> {
    let world = game.world();
    (0..).zip(world.level.goals()).map(move |(number, goal)| {
        let words =
            describe(goal, &world.level.breeds, &|test| Some(world.figure(test, game.lives())));
        if number == 0 { words } else { format!("Or: {words}") }
    })
}

/// What `goal` asks for, with whatever `value_of` knows of how far that has come.
pub(crate) fn describe(
    goal: &Trigger,
    breeds: &[Breed],
    value_of: &dyn Fn(Test) -> Option<u32>,
) -> String {
    let conditions = match goal.occasion {
        TriggerEvent::When(ref conditions) => conditions.clone(),
        TriggerEvent::Every(Ticks(number)) => vec![Condition::Test(Test {
            figure: Figure::Time,
            breed: None,
            comparison: Comparison::AtLeast,
            number,
        })],
    };
    let parts = conditions.into_iter().map(|condition| match condition {
        Condition::HeroAt(_) => "Reach the flag".to_owned(),
        Condition::Test(test) => match value_of(test) {
            Some(value) if test.figure == Figure::Time => {
                format!("{} (now {})", aim(test, breeds), standing(test, value))
            }
            Some(value) => format!("{}: {}", aim(test, breeds), standing(test, value)),
            None => aim(test, breeds),
        },
    });
    parts.collect::<Vec<_>>().join(" · ")
}

/// Whether the figure must stay under its number, or come down to it.
fn is_ceiling(test: Test) -> bool {
    match test.comparison {
        Comparison::Less | Comparison::AtMost => true,
        Comparison::Equal => matches!(test.figure, Figure::Bricks | Figure::Enemies),
        Comparison::AtLeast | Comparison::More => false,
    }
}

fn aim(test: Test, breeds: &[Breed]) -> String {
    let target = test.target();
    let count = |noun| counted(target as usize, noun);
    let breed = test.breed.map(|id| breeds[usize::from(id.0)].name.replace('_', " "));
    let enemies = match &breed {
        Some(breed) => count(breed),
        None if target == 1 => "1 enemy".into(),
        None => format!("{target} enemies"),
    };
    let lives = if target == 1 { "1 life".into() } else { format!("{target} lives") };
    match (test.figure, is_ceiling(test)) {
        (Figure::Time, false) => format!("Last {}", minutes(Ticks(test.number))),
        (Figure::Time, true) => format!("Within {}", minutes(Ticks(test.number))),
        (Figure::Lives, false) => format!("Have {lives}"),
        (Figure::Lives, true) => format!("Have at most {lives}"),
        (Figure::Score, false) => format!("Score {target}"),
        (Figure::Score, true) => format!("Score at most {target}"),
        (Figure::Bricks, true) if target == 0 => "Break every brick".into(),
        (Figure::Bricks, true) => format!("Leave at most {}", count("brick")),
        (Figure::Bricks, false) => format!("Spare {}", count("brick")),
        (Figure::Enemies, true) if target == 0 => {
            format!("Beat every {}", breed.as_deref().unwrap_or("enemy"))
        }
        (Figure::Enemies, true) => format!("Leave at most {enemies}"),
        (Figure::Enemies, false) => format!("Face {enemies}"),
        (Figure::Beaten, false) => format!("Beat {enemies}"),
        (Figure::Beaten, true) => format!("Beat at most {enemies}"),
        (Figure::Wave, false) => format!("Reach wave {target}"),
        (Figure::Wave, true) => format!("By wave {target}"),
        (Figure::Coins, false) => format!("Save up {}", count("coin")),
        (Figure::Coins, true) => format!("Have at most {}", count("coin")),
        (Figure::Keep, false) => format!("Hold the keep at {target}"),
        (Figure::Keep, true) => format!("Let the keep fall to {target}"),
        (Figure::Towers, false) => format!("Build {}", count("tower")),
        (Figure::Towers, true) => format!("Use at most {}", count("tower")),
    }
}

fn standing(test: Test, value: u32) -> String {
    match test.figure {
        Figure::Time => elapsed(value),
        Figure::Bricks | Figure::Enemies if is_ceiling(test) => format!("{value} left"),
        _ => format!("{value}/{}", test.target()),
    }
}

/// Rounded down, as a stopwatch is.
fn elapsed(ticks: u32) -> String {
    minutes(Ticks(ticks - ticks % Ticks::PER_SECOND))
}
