//! Draws a siege: towers, the castle, enemies, shots, routes and ranges.

use super::colours::{self, TEXT};
use super::creatures::walking_enemy;
use super::{Canvas, FIELD, MAP, MapView, Picture, Rect, Rgba};
use crate::assets::sprite::Sprite;
use crate::world::siege::{
    AimMode, Group, Rank, RouteKind, Routes, Siege, Tower, TowerKind, Travel,
};
use crate::world::trigger::{Aim, Figure, Filter, TriggerAction};
use crate::world::{Cell, Direction, Gremlin, Point, TILE, Tile, World};

const SLOWED_TINT: Rgba = Rgba::opaque(130, 200, 255);
/// Enemies all walk on one line. They are drawn a little off it, so that a crowd can be counted.
const CROWD_OFFSETS: [(i32, i32); 7] =
    [(0, 0), (-3, -3), (3, 2), (-2, 3), (2, -4), (-4, 0), (4, -1)];

pub(crate) fn buildings(canvas: &mut dyn Canvas, world: &World, siege: &Siege) {
    for tower in &siege.towers {
        let rank = siege.rank_of(tower);
        let at = tower.cell.position();
        let picture = Picture::of(rank.sprite).frame(tower.rank);
        if tower.removed_at.is_some() {
            canvas.sprite(Picture::of(Sprite::Rubble), at);
            canvas.sprite(picture.tinted(colours::MIST.faded(110)), at);
            continue;
        }
        // Draw a base, so that even a thin tower visibly fills its tile.
        canvas.rectangle(Rect::new(at.x + 1, at.y + 2, TILE - 2, TILE - 3), colours::INK.faded(50));
        canvas.rectangle(Rect::new(at.x + 2, at.y + 1, TILE - 4, TILE - 1), colours::INK.faded(50));
        canvas.sprite(picture, at);
        rank_marks(canvas, tower, siege);
        if tower.health < rank.health {
            let area = Rect::new(at.x + 2, at.y, TILE - 4, 2);
            health_bar(canvas, area, tower.health, rank.health);
        }
    }
    let damage = 3 - siege.stars() as usize;
    // A keep that is one of the pack's own tiles has its own picture.
    let keeps = world.tiles.cells_where(|tile| tile == Tile::Keep);
    for cell in keeps.filter(|&cell| world.triggers.own_tile(cell).is_none()) {
        canvas.sprite(
            Picture::of(Sprite::Keep).frame(damage),
            cell.position().moved(Direction::Up, 6),
        );
    }
}

/// Draws a gold mark for each rank at a tower's foot, or a star once it has become another tower.
/// Walls have no marks, because a maze would be full of them.
fn rank_marks(canvas: &mut dyn Canvas, tower: &Tower, siege: &Siege) {
    const STEP: i32 = 3;
    let kind = &siege.kinds[tower.kind.0];
    let at = tower.cell.position();
    if siege.is_branch(tower.kind) {
        canvas.sprite(Picture::of(Sprite::RankStar), at);
    }
    if kind.ranks.len() == 1 || (kind.ranks[0].is_wall() && kind.triggers.is_empty()) {
        return;
    }
    let count = tower.rank as i32 + 1;
    let strip = Rect::new(at.x + (TILE - count * STEP) / 2, at.y + TILE - 4, count * STEP + 1, 5);
    canvas.rectangle(strip, colours::INK);
    for mark in 0..count {
        canvas.rectangle(Rect::new(strip.x + 1 + mark * STEP, strip.y + 1, 2, 3), colours::GOLD);
    }
}

/// The leading enemy is drawn on top, and fliers above walkers. Bosses also cover others' health
/// bars.
pub(super) fn marchers(canvas: &mut dyn Canvas, world: &World, siege: &Siege) {
    let mut marchers: Vec<_> =
        world.gremlins.iter().rev().filter(|enemy| enemy.is_marching()).collect();
    marchers.sort_by_cached_key(|enemy| enemy.march.route_kind == RouteKind::Air);
    let is_boss = |enemy: &&Gremlin| world.level.breed(enemy.breed).marcher.is_boss;
    let (bosses, others): (Vec<_>, Vec<_>) = marchers.into_iter().partition(is_boss);
    for &enemy in &others {
        marcher(canvas, world, enemy);
    }
    for enemy in others.into_iter().filter(|enemy| enemy.health < enemy.march.full_health) {
        let Point { x, y } = drawn_position(enemy);
        health_bar(canvas, Rect::new(x + 4, y - 2, 12, 2), enemy.health, enemy.march.full_health);
    }
    for boss in bosses {
        let Point { x, y } = drawn_position(boss);
        let bar = Rect::new(x - 10, y - 12, 40, 4);
        marcher(canvas, world, boss);
        canvas.rectangle(bar.grown(1), colours::INK);
        health_bar(canvas, bar, boss.health, boss.march.full_health);
    }
    for bolt in &siege.bolts {
        let picture = Picture::of(siege.rank_of_bolt(bolt).bolt);
        canvas.sprite(picture.facing(bolt.position.direction_to(bolt.goal)), bolt.position);
    }
    if let Some(mark) = siege.mark {
        if siege.has_manual_tower() {
            canvas.sprite(Picture::of(Sprite::Crosshair), mark.position());
        }
    }
}

fn marcher(canvas: &mut dyn Canvas, world: &World, enemy: &Gremlin) {
    let picture = walking_enemy(world, enemy);
    let is_slowed = enemy.march.slow.lasts(world.age);
    canvas.sprite(
        if is_slowed { picture.tinted(SLOWED_TINT) } else { picture },
        drawn_position(enemy),
    );
    if world.is_frozen(enemy) {
        canvas.sprite(Picture::of(Sprite::Ice), drawn_position(enemy));
    } else if enemy.is_alert {
        canvas.sprite(Picture::of(Sprite::Alert), drawn_position(enemy) - Point::new(0, TILE));
    }
}

fn drawn_position(enemy: &Gremlin) -> Point {
    let (x, y) = CROWD_OFFSETS[enemy.march.id as usize % CROWD_OFFSETS.len()];
    enemy.position + Point::new(x, y)
}

fn health_bar(canvas: &mut dyn Canvas, area: Rect, health: u32, full: u32) {
    let width = (u64::from(health) * area.width as u64).div_ceil(full.into()) as i32;
    let colour = match 4 * width / area.width {
        0 => Rgba::opaque(255, 70, 60),
        1 => colours::GOLD,
        _ => colours::GREEN,
    };
    // The bar has no outline, because many outlines in a crowd would merge into a black patch.
    canvas.rectangle(area, colours::INK.faded(120));
    canvas.rectangle(Rect { width, ..area }, colour);
}

/// Draws moving dots along the route that each of `groups` will take.
pub(crate) fn routes<'a>(
    canvas: &mut dyn Canvas,
    world: &World,
    routes: &Routes,
    groups: impl Iterator<Item = &'a Group>,
    frame: u64,
) {
    let mut starts = Vec::new();
    for group in groups {
        let route_kind = RouteKind::of(&world.level.breed(group.breed).marcher);
        // The gates are used in turn, so a small group leaves some out.
        let gates = group.gates.iter().take(group.count as usize);
        starts.extend(gates.map(|&gate| (gate, route_kind)));
    }
    starts.sort_unstable_by_key(|&(gate, route_kind)| (gate, route_kind as usize));
    starts.dedup();
    // The dots do not grow with a zoomed map, or they would hide what is on it.
    let size = (canvas.visible_area().width * 4 / MAP.width).clamp(2, 4);
    for (gate, route_kind) in starts {
        let colour = match route_kind.travel() {
            _ if route_kind == RouteKind::ThroughTowers => colours::RED,
            Travel::Walk | Travel::Sail => colours::CREAM,
            Travel::Fly => colours::ICE,
        };
        let along = ((frame / 3 + 7 * route_kind as u64) % TILE as u64) as i32;
        for step in routes.trace(route_kind, gate).windows(2) {
            let from = step[0].position();
            let at = from.moved(from.direction_to(step[1].position()), along).middle();
            let dot = Rect::new(at.x - size / 2, at.y - size / 2, size, size);
            canvas.rectangle(dot.grown(1), colours::INK.faded(150));
            canvas.rectangle(dot, colour);
        }
    }
}

/// Counts the enemies in `groups` by sprite, for one gate or for all gates.
pub(crate) fn enemy_counts(
    world: &World,
    groups: &[Group],
    gate: Option<Cell>,
) -> Vec<(Sprite, u32)> {
    let mut enemy_counts: Vec<(Sprite, u32)> = Vec::new();
    for group in groups {
        let turns = group.gates.iter().cycle().take(group.count as usize);
        let count = turns.filter(|&&turn| gate.is_none_or(|gate| gate == turn)).count() as u32;
        let sprite = world.level.breed(group.breed).sprite;
        match enemy_counts.iter_mut().find(|(other, _)| *other == sprite) {
            Some((_, total)) => *total += count,
            None if count > 0 => enemy_counts.push((sprite, count)),
            None => {}
        }
    }
    enemy_counts
}

/// Shows beside each gate which enemies will come through it next, and how many.
pub(crate) fn next_wave_labels(
    canvas: &mut dyn Canvas,
    world: &World,
    groups: &[Group],
    view: MapView,
) {
    for gate in world.tiles.cells_where(|tile| tile == Tile::Gate) {
        let mut enemy_counts = enemy_counts(world, groups, Some(gate));
        enemy_counts.truncate(3);
        let widths =
            enemy_counts.iter().map(|(_, count)| TILE + 6 + TEXT.width(&count.to_string()));
        let width = widths.sum::<i32>();
        let Rect { x, y, width: side, .. } = view.tile_at(gate.position());
        let x = (x + side / 2 - width / 2).clamp(2, MAP.width - width - 2);
        let is_gate = |way| world.tiles[gate.neighbour(way)] == Tile::Gate;
        let y = if is_gate(Direction::Up) || is_gate(Direction::Down) {
            // Above or below, the label would seem to belong to the next gate.
            y + side - TILE
        } else if y > 2 * TILE {
            y - TILE - 4
        } else {
            y + side + 4
        };
        // The label of a gate that is out of view stays at the edge, on the way to it.
        let y = y.clamp(TILE / 2, FIELD.height);
        canvas.rectangle(Rect::new(x, y - 1, width, TILE + 2), colours::INK.faded(170));
        let mut line = super::Line::at(canvas, Point::new(x + 2, y + 3));
        for (sprite, count) in enemy_counts {
            line.icon(Picture::of(sprite)).text(&count.to_string(), TEXT).space(4);
        }
    }
}

/// Returns how many tiles away a tower's triggers hurt, heal, change or shoot at things.
fn trigger_reach(kind: &TowerKind) -> Option<i32> {
    use TriggerAction::{Change, Heal, Hurt, Shoot};
    let actions = kind.triggers.iter().flat_map(|trigger| &trigger.actions);
    let filters = actions.flat_map(|action| match action {
        Hurt(who, _) | Heal(who, _) | Change(who, ..) | Shoot(_, Aim::At(who)) => &who.filters[..],
        _ => &[],
    });
    let reaches = filters.filter_map(|filter| match *filter {
        Filter::Within(Figure::Number(tiles)) => Some(tiles.clamp(0, 200)),
        _ => None,
    });
    reaches.max()
}

/// Shades the area that a tower on `cell` can shoot at, or that its triggers reach.
pub(crate) fn range(
    screen: &mut dyn Canvas,
    view: MapView,
    kind: &TowerKind,
    rank: &Rank,
    cell: Cell,
    colour: Rgba,
) {
    const STRIP: i32 = 2;
    let mut shade = |area: Rect, colour: Rgba| {
        if let Some(area) = area.within(view.bounds) {
            view.on(screen).rectangle(area, colour);
        }
    };
    if !rank.shoots() {
        let Some(reach) = trigger_reach(kind) else { return };
        for down in -reach..=reach {
            // `within` rounds a distance to whole tiles.
            let across = (reach * (reach + 1) - down * down).isqrt();
            let at = cell.position() + Point::new(-across * TILE, down * TILE);
            shade(Rect::new(at.x, at.y, (2 * across + 1) * TILE, TILE), colour.faded(90));
        }
        return;
    }
    let middle = cell.position().middle();
    let extent = rank.extent();
    let half_width = |down: i32| match rank.aims {
        _ if !(-extent.y..extent.y).contains(&down) => 0,
        AimMode::Row | AimMode::Column => extent.x,
        AimMode::Automatic | AimMode::Manual => {
            (i64::from(rank.range).pow(2) - i64::from(down + 1).pow(2)).isqrt() as i32
        }
    };
    let mut edges = Vec::new();
    for y in (middle.y - extent.y / STRIP * STRIP..middle.y + extent.y).step_by(STRIP as usize) {
        let down = y - middle.y;
        let outer = half_width(down);
        if outer == 0 {
            continue;
        }
        // The outline reaches in to the end of the next strip, so that it has no gaps.
        let inner =
            half_width(down - STRIP).min(half_width(down + STRIP)).min(outer - STRIP).max(0);
        let strip = |from: i32, width: i32| Rect::new(middle.x + from, y, width, STRIP);
        shade(strip(-inner, 2 * inner), colour.faded(44));
        edges.extend([strip(-outer, outer - inner), strip(inner, outer - inner)]);
    }
    // A dark rim makes the pale outline visible on snow and sand.
    for edge in &edges {
        shade(edge.grown(1), colours::INK.faded(50));
    }
    for edge in edges {
        shade(edge, colour);
    }
}
