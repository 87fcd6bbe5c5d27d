//! Draws a boss's health bar, and the warning of where its next attack will hit.

use super::colours::{self, TEXT};
use super::{Canvas, Line, MAP, Rect, Rgba};
use crate::text::{shortened, titled};
use crate::world::{
    BossAttack, CHARGE, Cell, Direction, EnemyState, Gremlin, TILE, Ticks, World, volley,
};

const DANGER: Rgba = Rgba::opaque(255, 60, 50);
const MAX_BARS: usize = 2;
const BAR_WIDTH: i32 = 340;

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
