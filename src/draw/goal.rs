//! Draws what a level's triggers show: goals and their progress, places to reach, and messages.

use super::colours::{self, ACCENT, TEXT};
use super::{Canvas, LINE_HEIGHT, Line, MAP, Picture, Rect, banner, minutes};
use crate::assets::sprite::Sprite;
use crate::game::Game;
use crate::text::{counted, shortened};
use crate::world::trigger::{Comparison, Condition, Quantity, QuantityTest, Trigger, TriggerEvent};
use crate::world::{Breed, HudItem, TILE, Ticks, World};

pub(crate) const MOST_SHOWN: usize = 3;
const COLUMNS: usize = 84;

/// Draws a flag on each place to reach.
pub(super) fn places(canvas: &mut dyn Canvas, world: &World, tick: u64) {
    for cell in world.level.goals().filter_map(Trigger::required_cell) {
        canvas.sprite(Picture::of(Sprite::Flag).frame(tick as usize / 12), cell.position());
    }
}

/// Draws the goals at the top of the map, under whatever else is written there.
pub(crate) fn draw(canvas: &mut dyn Canvas, game: &Game, view: super::MapView) {
    let world = game.world();
    let has_boss = world.level.has_boss();
    let is_top_taken = world.siege.is_some() || has_boss || game.pack().is_for_duels();
    let mut top = if is_top_taken { TILE + 2 } else { 1 };
    let mut lines = extra_stats(game);
    if world.level.rules.shows(HudItem::Goal) {
        lines.splice(0..0, progress(game).take(MOST_SHOWN));
    }
    for line in lines {
        let line = shortened(&line, COLUMNS);
        let width = TEXT.width(&line) + 16;
        let area = Rect::new((MAP.width - width) / 2, top, width, LINE_HEIGHT + 1);
        canvas.rectangle(area, colours::PANEL.faded(225));
        Line::at(canvas, area.at(8, 3)).text(&line, ACCENT);
        top += area.height + 1;
    }
    if let Some(message) = world.message() {
        let is_hero_high = view.to_screen(world.wizard.position).y < MAP.height / 3;
        banner(
            canvas,
            message,
            if is_hero_high { MAP.height - 130 } else { top.max(TILE) + 14 },
            TEXT,
        );
    }
}

/// Returns one line with the statistics that are shown only if the `hud` key lists them.
pub(super) fn extra_stats(game: &Game) -> Vec<String> {
    let world = game.world();
    let shows = |item| world.level.rules.shows(item);
    let mut stats = Vec::new();
    if shows(HudItem::Clock) {
        stats.push(format!("Time {}", elapsed(world.age.0)));
    }
    if shows(HudItem::Enemies) {
        stats.push(format!("Enemies {}", world.gremlins.len()));
    }
    if shows(HudItem::Bricks) {
        stats.push(format!("Bricks {}", world.bricks_of_any_kind()));
    }
    if stats.is_empty() { stats } else { vec![stats.join(" · ")] }
}

/// Returns a line for each trigger that wins the level, such as `Beat 5 enemies: 2/5`.
pub(crate) fn progress(game: &Game) -> impl Iterator<Item = String> {
    let world = game.world();
    (0..).zip(world.level.goals()).map(move |(number, goal)| {
        let words =
            describe(goal, &world.level.breeds, &|test| Some(world.quantity(test, game.lives())));
        if number == 0 { words } else { format!("Or: {words}") }
    })
}

/// Describes `goal` for the player. It includes the progress if `value_of` returns a value.
pub(crate) fn describe(
    goal: &Trigger,
    breeds: &[Breed],
    value_of: &dyn Fn(QuantityTest) -> Option<u32>,
) -> String {
    let conditions = match goal.event {
        TriggerEvent::When(ref conditions) => conditions.clone(),
        TriggerEvent::Every(Ticks(number)) => vec![Condition::QuantityTest(QuantityTest {
            quantity: Quantity::Time,
            breed: None,
            comparison: Comparison::AtLeast,
            number,
        })],
    };
    let parts = conditions.into_iter().map(|condition| match condition {
        Condition::HeroAt(_) => "Reach the flag".to_owned(),
        Condition::QuantityTest(test) => match value_of(test) {
            Some(value) if test.quantity == Quantity::Time => {
                format!(
                    "{} (now {})",
                    describe_target(test, breeds),
                    describe_progress(test, value)
                )
            }
            Some(value) => {
                format!("{}: {}", describe_target(test, breeds), describe_progress(test, value))
            }
            None => describe_target(test, breeds),
        },
    });
    parts.collect::<Vec<_>>().join(" · ")
}

/// Returns whether the quantity must stay under the test's number, or come down to it.
fn is_upper_limit(test: QuantityTest) -> bool {
    match test.comparison {
        Comparison::Less | Comparison::AtMost => true,
        Comparison::Equal => matches!(test.quantity, Quantity::Bricks | Quantity::Enemies),
        Comparison::AtLeast | Comparison::More => false,
    }
}

fn describe_target(test: QuantityTest, breeds: &[Breed]) -> String {
    let target = test.target();
    let count = |noun| counted(target as usize, noun);
    let breed = test.breed.map(|id| breeds[usize::from(id.0)].name.replace('_', " "));
    let enemies = match &breed {
        Some(breed) => count(breed),
        None if target == 1 => "1 enemy".into(),
        None => format!("{target} enemies"),
    };
    let lives = if target == 1 { "1 life".into() } else { format!("{target} lives") };
    match (test.quantity, is_upper_limit(test)) {
        (Quantity::Time, false) => format!("Last {}", minutes(Ticks(test.number))),
        (Quantity::Time, true) => format!("Within {}", minutes(Ticks(test.number))),
        (Quantity::Lives, false) => format!("Have {lives}"),
        (Quantity::Lives, true) => format!("Have at most {lives}"),
        (Quantity::Score, false) => format!("Score {target}"),
        (Quantity::Score, true) => format!("Score at most {target}"),
        (Quantity::Bricks, true) if target == 0 => "Break every brick".into(),
        (Quantity::Bricks, true) => format!("Leave at most {}", count("brick")),
        (Quantity::Bricks, false) => format!("Spare {}", count("brick")),
        (Quantity::Enemies, true) if target == 0 => {
            format!("Beat every {}", breed.as_deref().unwrap_or("enemy"))
        }
        (Quantity::Enemies, true) => format!("Leave at most {enemies}"),
        (Quantity::Enemies, false) => format!("Face {enemies}"),
        (Quantity::Beaten, false) => format!("Beat {enemies}"),
        (Quantity::Beaten, true) => format!("Beat at most {enemies}"),
        (Quantity::Wave, false) => format!("Reach wave {target}"),
        (Quantity::Wave, true) => format!("By wave {target}"),
        (Quantity::Coins, false) => format!("Save up {}", count("coin")),
        (Quantity::Coins, true) => format!("Have at most {}", count("coin")),
        (Quantity::Keep, false) => format!("Hold the keep at {target}"),
        (Quantity::Keep, true) => format!("Let the keep fall to {target}"),
        (Quantity::Towers, false) => format!("Build {}", count("tower")),
        (Quantity::Towers, true) => format!("Use at most {}", count("tower")),
    }
}

fn describe_progress(test: QuantityTest, value: u32) -> String {
    match test.quantity {
        Quantity::Time => elapsed(value),
        Quantity::Bricks | Quantity::Enemies if is_upper_limit(test) => format!("{value} left"),
        _ => format!("{value}/{}", test.target()),
    }
}

/// Returns minutes and seconds, rounded down as on a stopwatch.
fn elapsed(ticks: u32) -> String {
    minutes(Ticks(ticks - ticks % Ticks::PER_SECOND))
}
