//! Draws hints during play: where the hero is, what a closed exit needs, and the time so far.

use super::colours::{self, ACCENT, BAD, QUIET, TEXT};
use super::{Canvas, HUD, LINE_HEIGHT, Line, MAP, MapView, Rect, clock_time};
use crate::game::{Game, State};
use crate::text::{counted, sentence, titled};
use crate::world::{Point, TILE, Task, Ticks, Tile, World};

/// A closed exit shows its sign when the hero is this near.
const SIGN_DISTANCE: i32 = 4 * TILE;
/// Gold lies among the bricks, so its sign would hide them if it showed from as far away.
const GOLD_SIGN_DISTANCE: i32 = 3 * TILE / 2;

/// Draws a frame around the hero. The frame shrinks as `left` counts down.
pub(crate) fn mark_hero(canvas: &mut dyn Canvas, world: &World, left: Ticks, view: MapView) {
    if !world.has_hero() {
        return;
    }
    let tile = view.tile_at(world.wizard.position);
    let margin = 4 + (left.0.saturating_sub(60).pow(2) / 16) as i32;
    let frame = tile.grown(margin);
    canvas.outline(frame.grown(1), 4, colours::INK);
    canvas.outline(frame, 2, colours::GOLD);
    label_on_side(canvas, "You", tile, tile.y > 2 * TILE);
}

/// Points out the hero, and names the key or the exit that it has opened. This is for levels with
/// mouse aim, where the player looks away from the hero. `map` takes map pixels.
pub(super) fn dungeon_markers(map: &mut dyn Canvas, world: &World) {
    if !world.level.rules.has_mouse_aim || !world.has_hero() {
        return;
    }
    if world.level.tasks.contains(&Task::FindDoorKey) {
        let (goal, name) =
            if world.is_exit_open() { (Tile::Exit, "Exit") } else { (Tile::DoorKey, "Key") };
        if let Some(cell) = world.tiles.cells_where(|tile| tile == goal).next() {
            let (at, width) = (cell.position(), ACCENT.width(name) + 6);
            let area = Rect::new(at.x + (TILE - width) / 2, at.y - 18, width, 16);
            map.rectangle(area, colours::INK.faded(190));
            map.text(name, area.at(3, 1), ACCENT);
        }
    }
    let (hero, _) = world.wizard.drawn_at(world.age);
    for (margin, colour) in [(1, colours::INK), (0, colours::GOLD)] {
        for row in 0..4 {
            let strip = Rect::new(hero.x + 3 + 2 * row, hero.y - 12 + 2 * row, 14 - 4 * row, 2);
            map.rectangle(strip.grown(margin), colour);
        }
    }
}

/// Points out the exit of a maze whose tiles are small. An exit in the dark stays hidden.
pub(crate) fn mark_exit(canvas: &mut dyn Canvas, world: &World, view: MapView) {
    let rules = &world.level.rules;
    if view.tile_size > TILE || rules.darkness.is_some() || rules.has_hearts || !world.has_hero() {
        return;
    }
    let mut exits = world.tiles.cells_where(|tile| tile == Tile::Exit).map(|cell| cell.position());
    if let Some(at) = exits.find(|&at| view.shows(at) && world.is_exit_open()) {
        label_on_side(canvas, "Exit", view.tile_at(at), world.wizard.position.y >= at.y);
    }
}

/// Draws a message of the lesson in large letters, away from the hero.
pub(crate) fn lesson_message(canvas: &mut dyn Canvas, world: &World, view: MapView, words: &str) {
    let is_hero_high = view.to_screen(world.wizard.position).y < MAP.height / 4;
    super::banner(canvas, words, if is_hero_high { MAP.height * 3 / 5 } else { 8 }, TEXT.scaled(2));
}

pub(super) fn closed_exit_sign(canvas: &mut dyn Canvas, world: &World, view: MapView) {
    let hero = world.wizard.position;
    let nearest = |kind: Tile, range: i32| {
        let distance = |at: &Point| (at.x - hero.x).abs().max((at.y - hero.y).abs());
        let places = world.tiles.cells_where(|tile| tile == kind).map(|cell| cell.position());
        places.min_by_key(distance).filter(|at| distance(at) <= range)
    };
    let steps = world.level.tasks.iter().filter(|&&task| !world.has_done(task));
    let mut steps: Vec<_> = steps.filter_map(|&task| remaining_step(task, world)).collect();
    if world.triggers.is_win_blocked && steps.is_empty() {
        steps.push("see the goal at the top".into());
    }
    let sign = match world.coloured_bricks_left {
        _ if steps.is_empty() => None,
        bricks @ 1.. if world.gold_left > 0 => nearest(Tile::Gold, GOLD_SIGN_DISTANCE)
            .or(nearest(Tile::Exit, SIGN_DISTANCE))
            .map(|at| (at, format!("First break {}", counted(bricks as usize, "coloured brick")))),
        _ => nearest(Tile::Exit, SIGN_DISTANCE)
            .map(|at| (at, format!("Shut: {}", steps.join(", and ")))),
    };
    if let Some((at, words)) = sign {
        // The sign is on the far side, so that it never hides the hero.
        label_on_side(canvas, &words, view.tile_at(at), hero.y >= at.y);
    }
}

/// Everything that is still needed to win the level, on one line.
pub(crate) fn goal_in_words(game: &Game) -> String {
    let world = game.world();
    let mut steps = Vec::new();
    for &task in &world.level.tasks {
        match task {
            Task::Leave => steps.push("reach the exit".into()),
            Task::DefendKeep => {
                steps.push(world.reword("stop the enemies before they reach your castle"))
            }
            _ if world.has_done(task) => {}
            Task::TakeGold if world.coloured_bricks_left > 0 => {
                steps.push("break the coloured bricks, then take the gold".into());
            }
            _ => steps.extend(remaining_step(task, world)),
        }
    }
    let tasks = (!steps.is_empty()).then(|| sentence(steps.join(", then ")));
    let goals = tasks.into_iter().chain(super::goal::progress(game));
    let variables = super::goal::shown_variables(game).filter(|_| world.siege.is_none());
    let variables = variables.map(|(name, value)| format!("{} {value}", titled(name)));
    goals.chain(super::goal::extra_stats(game)).chain(variables).collect::<Vec<_>>().join(" · ")
}

fn remaining_step(task: Task, world: &World) -> Option<String> {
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
        Task::Leave | Task::DefendKeep => None,
    }
}

fn label_on_side(canvas: &mut dyn Canvas, words: &str, tile: Rect, is_above: bool) {
    let width = ACCENT.width(words) + 12;
    let x = (tile.x + (tile.width - width) / 2).min(MAP.width - width).max(0);
    let y = if is_above { tile.y - LINE_HEIGHT - 8 } else { tile.y + tile.height + 8 };
    let area = Rect::new(x, y.clamp(0, MAP.height - LINE_HEIGHT), width, LINE_HEIGHT + 1);
    canvas.rectangle(area, colours::INK.faded(225));
    canvas.text(words, area.at(6, 3), ACCENT);
}

/// Draws the level's time in the corner of the map.
pub(crate) fn timer(canvas: &mut dyn Canvas, world: &World) {
    let time = clock_time(world.age);
    let par = world.level.rules.par;
    let par_words =
        par.map(|par| format!("  Time to beat {}", super::minutes(par))).unwrap_or_default();
    let width = TEXT.width(&time) + TEXT.width(&par_words) + 16;
    let area = Rect::new(MAP.width - width, MAP.height - TILE + 1, width, TILE - 1);
    canvas.rectangle(area, colours::PANEL);
    let style = if par.is_some_and(|par| world.age > par) { QUIET } else { ACCENT };
    Line::at(canvas, area.at(8, 3)).text(&time, style).text(&par_words, QUIET);
}

/// Tells a player who can no longer win why, and how to restart. `restart_key` is `None` on a
/// touch screen, and where no key restarts.
pub(crate) fn dead_end(canvas: &mut dyn Canvas, game: &Game, restart_key: Option<&str>) {
    let world = game.world();
    if !world.level.uses_colour || game.state() != State::Playing {
        return;
    }
    let reason = if world.has_lost_light_blue() {
        "You cannot turn blue again."
    } else if world.is_unwinnable() {
        "You cannot win from here."
    } else {
        return;
    };
    let words = match restart_key {
        Some(key) => format!("{reason} Press {key} to restart."),
        None => format!("{reason} Pause, then choose Restart."),
    };
    canvas.rectangle(Rect::new(0, 0, MAP.width, TILE), colours::PANEL);
    canvas.centred_text(&words, Point::new(MAP.width / 2, 4), BAD);
}

/// The only instructions that the classic game shows.
pub(crate) fn classic_goal(canvas: &mut dyn Canvas, game: &Game, menu: &str) {
    let mut line = Line::at(canvas, HUD.at(334, 7));
    line.text("Reach the exit.", ACCENT);
    // A third cooldown bar needs the rest of this line.
    if game.world().cooldowns().count() < 3 {
        line.text(&format!(" {menu}: more games, and an editor"), TEXT);
    }
}
