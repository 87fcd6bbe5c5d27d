//! What teaches during play: where the hero is, what a shut exit wants, and the time so far.

use super::colours::{self, ACCENT, QUIET, TEXT};
use super::{Canvas, HUD, LINE_HEIGHT, Line, MAP, Part, Rect, clock_time};
use crate::text::counted;
use crate::world::{Point, TILE, Task, Ticks, Tile, World};

/// How near the hero must be for something that is shut to speak.
const EARSHOT: i32 = 4 * TILE;

/// A frame that closes in on him while `left` runs out.
pub(crate) fn mark_hero(canvas: &mut dyn Canvas, world: &World, left: Ticks) {
    let at = world.wizard.position;
    let margin = 4 + (left.0.saturating_sub(60).pow(2) / 16) as i32;
    let frame = Rect::new(at.x, at.y, TILE, TILE).grown(margin);
    canvas.outline(frame.grown(1), 4, colours::INK);
    canvas.outline(frame, 2, colours::GOLD);
    label(canvas, "You", at);
}

pub(super) fn what_is_wanted(canvas: &mut dyn Canvas, world: &World) {
    let hero = world.wizard.position;
    let nearest = |kind: Tile| {
        let distance = |at: &Point| (at.x - hero.x).abs().max((at.y - hero.y).abs());
        let places = world.tiles.cells_where(|tile| tile == kind).map(|cell| cell.position());
        places.min_by_key(distance).filter(|at| distance(at) <= EARSHOT)
    };
    let wants = world.level.tasks.iter().filter(|&&task| !world.has_done(task));
    let wants: Vec<_> = wants.filter_map(|&task| wanted_for(task, world)).collect();
    let sign = match world.coloured_bricks_left {
        _ if wants.is_empty() => None,
        bricks @ 1.. if world.gold_left > 0 => nearest(Tile::Gold)
            .or(nearest(Tile::Exit))
            .map(|at| (at, format!("First clear {}", counted(bricks as usize, "coloured brick")))),
        _ => nearest(Tile::Exit).map(|at| (at, format!("Shut: {}", wants.join(", and ")))),
    };
    if let Some((at, words)) = sign {
        canvas.describe(Part::Words(&words));
        // On the far side from the hero, so that it never hides him.
        label_on_side(canvas, &words, at, hero.y >= at.y);
    }
}

fn wanted_for(task: Task, world: &World) -> Option<String> {
    match task {
        Task::TakeGold => Some(format!("take {} more gold", world.gold_left)),
        Task::FindDoorKey => Some("find the key".into()),
        Task::BeatGuards => {
            let name = world.level.breed(world.guards().next()?.breed).name.replace('_', " ");
            Some(match world.guards().count() {
                1 => format!("beat the {name}"),
                count => format!("beat {count} guards"),
            })
        }
        Task::Leave | Task::HoldKeep => None,
    }
}

fn label(canvas: &mut dyn Canvas, words: &str, tile: Point) {
    label_on_side(canvas, words, tile, tile.y > 2 * TILE);
}

fn label_on_side(canvas: &mut dyn Canvas, words: &str, tile: Point, is_above: bool) {
    let width = ACCENT.width(words) + 12;
    let x = (tile.x + (TILE - width) / 2).min(MAP.width - width).max(0);
    let y = if is_above { tile.y - LINE_HEIGHT - 8 } else { tile.y + TILE + 8 };
    let area = Rect::new(x, y.clamp(0, MAP.height - LINE_HEIGHT), width, LINE_HEIGHT + 1);
    canvas.rectangle(area, colours::INK.faded(225));
    canvas.text(words, area.at(6, 3), ACCENT);
}

/// In the corner of the map, on its border.
pub(crate) fn timer(canvas: &mut dyn Canvas, world: &World) {
    let time = clock_time(world.age);
    let par = world.level.rules.par;
    let par_words = par.map(|par| format!(" par {}", super::minutes(par))).unwrap_or_default();
    let width = TEXT.width(&time) + TEXT.width(&par_words) + 16;
    let area = Rect::new(MAP.width - width, MAP.height - TILE + 1, width, TILE - 1);
    canvas.rectangle(area, colours::PANEL);
    let style = if par.is_some_and(|par| world.age > par) { QUIET } else { ACCENT };
    Line::at(canvas, area.at(8, 3)).text(&time, style).text(&par_words, QUIET);
}

/// All that the classic game says of itself.
pub(crate) fn classic_goal(canvas: &mut dyn Canvas) {
    Line::at(canvas, HUD.at(334, 7))
        .text("Reach the exit.", ACCENT)
        .text(" Esc: more games, and an editor", TEXT);
}
