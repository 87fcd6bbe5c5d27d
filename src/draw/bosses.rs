//! Draws a boss's entrance, its health bar, and the warning of where its next attack will hit.

use super::colours::{self, BAD, TEXT};
use super::{Canvas, Line, MAP, MapView, Rect, Rgba, banner};
use crate::text::{shortened, titled};
use crate::world::{
    BossAttack, CHARGE, Cell, Direction, EnemyState, Gremlin, Point, TILE, Ticks, World, volley,
};

const DANGER: Rgba = Rgba::opaque(255, 60, 50);
const MAX_BARS: usize = 2;
const BAR_WIDTH: i32 = 340;
/// A boss that a trigger adds is drawn falling for the first of these times, and is named for the second.
const FALL_TIME: Ticks = Ticks(30);
const ENTRANCE_TIME: Ticks = Ticks(120);
const FALL_HEIGHT: i32 = 15 * TILE;

/// Returns whether this is a boss that has only just appeared, in the middle of a level.
pub(super) fn is_entering(world: &World, enemy: &Gremlin) -> bool {
    let born = enemy.state.born;
    born.is_running()
        && world.age < born.after(ENTRANCE_TIME)
        && world.level.breed(enemy.breed).boss_attack.is_some()
}

/// Returns where to draw an enemy that stands on `ground`. A falling boss gets a shadow there.
pub(super) fn drop_in(
    canvas: &mut dyn Canvas,
    world: &World,
    enemy: &Gremlin,
    ground: Point,
) -> Point {
    let fallen = world.age.0.saturating_sub(enemy.state.born.0);
    if fallen >= FALL_TIME.0 || !is_entering(world, enemy) {
        return ground;
    }
    let (fallen, whole) = (fallen as i32, FALL_TIME.0 as i32);
    let radius = (TILE / 2 + world.level.breed(enemy.breed).extra_radius()) * fallen / whole;
    let feet = ground.middle().moved(Direction::Down, radius);
    let shadow = Rect::new(feet.x - radius, feet.y, 2 * radius, radius / 2);
    canvas.rectangle(shadow, colours::INK.faded(120));
    ground.moved(Direction::Up, FALL_HEIGHT - FALL_HEIGHT * fallen.pow(2) / whole.pow(2))
}

/// Shows the name of a boss that has just appeared, away from the hero.
pub(super) fn entrance_name(canvas: &mut dyn Canvas, world: &World, view: MapView) {
    let is_new = |enemy: &&Gremlin| is_entering(world, enemy) && world.is_lit(enemy.position);
    let Some(boss) = world.gremlins.iter().find(is_new) else { return };
    let is_hero_high = view.to_screen(world.wizard.position).y < MAP.height / 3;
    let top = if is_hero_high { MAP.height - 210 } else { 80 };
    banner(canvas, &titled(world.kind_of(boss)), top, BAD.scaled(3));
}

/// Marks the tiles that an attack will hit. The marks get stronger as the attack gets closer.
pub(super) fn warnings(canvas: &mut dyn Canvas, world: &World) {
    for boss in &world.gremlins {
        let EnemyState::WindingUp(Ticks(left)) = boss.stance else { continue };
        let mut mark = |from: Cell, direction: Direction, tiles: usize| {
            let lane = std::iter::successors(Some(from), |cell| Some(cell.neighbour(direction)))
                .take(tiles);
            for cell in lane.take_while(|&cell| !world.tiles[cell].is_wall()) {
                canvas.rectangle(
                    Rect::of_cell(cell).grown(-1),
                    DANGER.faded(150_u32.saturating_sub(2 * left) as u8),
                );
            }
        };
        match (world.level.breed(boss.breed).boss_attack, boss.heading) {
            (Some(BossAttack::Charge), Some(direction)) => {
                mark(boss.position.cell(), direction, usize::from(CHARGE) / TILE as usize + 1)
            }
            _ => {
                for (from, direction) in volley(boss.position) {
                    mark(from.cell(), direction, usize::MAX);
                }
            }
        }
    }
}

/// Draws the bars over the top row of the map, which is always stone. Wounded bosses come first.
pub(super) fn health_bars(canvas: &mut dyn Canvas, world: &World) {
    let is_shown = |enemy: &&Gremlin| {
        world.level.breed(enemy.breed).boss_attack.is_some() && world.is_lit(enemy.position)
    };
    let mut bosses: Vec<_> = world.gremlins.iter().filter(is_shown).collect();
    bosses.sort_by_cached_key(|boss| boss.health == world.level.full_health(boss.breed));
    bosses.truncate(MAX_BARS);
    let left = (MAP.width - BAR_WIDTH * bosses.len() as i32) / 2;
    for (place, boss) in (0..).zip(bosses) {
        let area = Rect::new(left + place * BAR_WIDTH, 0, BAR_WIDTH, TILE);
        let name = titled(&shortened(world.kind_of(boss), 12));
        canvas.rectangle(area, colours::PANEL);
        let health = (boss.health, world.level.full_health(boss.breed));
        Line::at(canvas, area.at(10, 4)).text(&name, TEXT).gap().bar(
            BAR_WIDTH - 32 - TEXT.width(&name),
            health,
            DANGER,
        );
    }
}
