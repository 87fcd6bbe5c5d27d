//! Draws what a level's triggers show: goals and their progress, places to reach, and messages.

use super::colours::{self, ACCENT, TEXT};
use super::goal_words::{GoalWords, elapsed};
use super::{Canvas, LINE_HEIGHT, Line, MAP, Picture, Rect, banner};
use crate::assets::sprite::Sprite;
use crate::game::Game;
use crate::text::{shortened, titled};
use crate::world::trigger::Trigger;
use crate::world::{HudItem, TILE, World};

pub(crate) const MOST_SHOWN: usize = 3;
const COLUMNS: usize = 84;

/// Draws a flag on each place to reach.
pub(super) fn places(canvas: &mut dyn Canvas, world: &World, tick: u64) {
    for cell in world.level.goals().filter_map(Trigger::required_cell) {
        canvas.sprite(Picture::of(Sprite::Flag).frame(tick as usize / 12), cell.position());
    }
}

/// Draws the goals at the top of the map, under whatever else is written there.
pub(crate) fn draw(
    canvas: &mut dyn Canvas,
    game: &Game,
    view: super::MapView,
    message: Option<&str>,
) {
    let world = game.world();
    let has_boss = world.level.has_boss();
    let is_top_taken = world.siege.is_some() || has_boss || game.pack().is_for_duels();
    let mut top = if is_top_taken { TILE + 2 } else { 1 };
    let mut lines = extra_stats(game);
    if world.level.rules.shows(HudItem::Goal) {
        lines.splice(0..0, progress(game).into_iter().take(MOST_SHOWN));
    }
    for line in lines {
        let line = shortened(&line, COLUMNS);
        let width = TEXT.width(&line) + 16;
        let area = Rect::new((MAP.width - width) / 2, top, width, LINE_HEIGHT + 1);
        canvas.rectangle(area, colours::PANEL.faded(225));
        Line::at(canvas, area.at(8, 3)).text(&line, ACCENT);
        top += area.height + 1;
    }
    if let Some(message) = message {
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
        stats.push(format!("Enemies {}", world.enemies().count()));
    }
    if shows(HudItem::Bricks) {
        stats.push(format!("Bricks {}", world.bricks_of_any_kind()));
    }
    // A siege's shop covers the bar where variables are otherwise shown.
    if world.siege.is_some() {
        stats
            .extend(shown_variables(game).map(|(name, value)| format!("{} {value}", titled(name))));
    }
    if stats.is_empty() { stats } else { vec![stats.join(" · ")] }
}

/// Returns what `win_requires` still lacks, and then a line for each trigger that wins the level.
pub(crate) fn progress(game: &Game) -> Vec<String> {
    let world = game.world();
    if !world.triggers.is_win_blocked && world.level.goals().next().is_none() {
        let is_met = !world.level.rules.win_requires.conditions.is_empty();
        return world.level.rules.goal.iter().filter(|_| !is_met).cloned().collect();
    }
    let mut words = GoalWords::with_progress(game.pack().config(), world);
    let mut lines = Vec::new();
    if world.triggers.is_win_blocked {
        lines.push(format!(
            "To win: {}",
            words.of_missing(&world.level.rules.win_requires.conditions)
        ));
    }
    for goal in world.level.goals() {
        let goal = words.of_goal(goal);
        if !goal.is_empty() {
            lines.push(if lines.is_empty() { goal } else { format!("Or: {goal}") });
        }
    }
    lines
}

/// Returns the name and the value of each variable that the `hud` key lists.
pub(crate) fn shown_variables(game: &Game) -> impl Iterator<Item = (&str, i32)> {
    let (world, vocabulary) = (game.world(), &game.pack().config().vocabulary);
    let variables = world.level.rules.hud.variables.iter();
    variables.map(|&id| (vocabulary.variable_name(id), world.triggers.variable(id)))
}
