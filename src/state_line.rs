//! The state line: one tick of a game as a line of JSON. Fields may be added, never renamed.

use crate::game::Game;
use crate::world::{Point, Shot, Ticks};
use serde::Serialize;

#[derive(Serialize)]
pub(crate) struct StateLine<'a> {
    tick: u64,
    state: &'static str,
    level: usize,
    lives: u32,
    wizard: At<Facing>,
    gremlins: Vec<At<Enemy<'a>>>,
    slimes: Vec<Point>,
    fireballs: Vec<Point>,
    frost_bolts: Vec<Point>,
    bricks: usize,
    crumbling: Vec<At<Image>>,
    powerups: Vec<At<Kind>>,
    effect: Option<ActiveEffect>,
}

/// `x` and `y`, followed by the fields of `T`.
#[derive(Serialize)]
struct At<T> {
    #[serde(flatten)]
    position: Point,
    #[serde(flatten)]
    more: T,
}

fn at<T>(position: Point, more: T) -> At<T> {
    At { position, more }
}

#[derive(Serialize)]
struct Facing {
    facing: &'static str,
}

#[derive(Serialize)]
struct Enemy<'a> {
    kind: &'a str,
    frozen: bool,
    alert: bool,
}

#[derive(Serialize)]
struct Image {
    image: usize,
}

#[derive(Serialize)]
struct Kind {
    kind: &'static str,
}

#[derive(Serialize)]
struct ActiveEffect {
    kind: &'static str,
    ticks_left: Ticks,
}

impl<'a> StateLine<'a> {
    pub fn of(game: &'a Game) -> Self {
        let world = game.world();
        let positions = |shots: &[Shot]| shots.iter().map(|shot| shot.position).collect();
        let gremlins = world.gremlins.iter().map(|gremlin| {
            let (kind, frozen) = (world.kind_of(gremlin), world.is_frozen(gremlin));
            at(gremlin.position, Enemy { kind, frozen, alert: gremlin.is_alert })
        });
        let crumbling = world.crumbling.iter();
        let powerups = world.powerups();
        Self {
            tick: game.tick(),
            state: game.state().name(),
            level: game.level(),
            lives: game.lives(),
            wizard: at(world.wizard.position, Facing { facing: world.wizard.facing.name() }),
            gremlins: gremlins.collect(),
            slimes: positions(&world.slimes),
            fireballs: positions(&world.fireballs),
            frost_bolts: positions(&world.frost_bolts),
            bricks: world.bricks(),
            crumbling: crumbling
                .map(|brick| at(brick.cell.position(), Image { image: brick.image() }))
                .collect(),
            powerups: powerups
                .map(|(cell, effect)| at(cell.position(), Kind { kind: effect.name() }))
                .collect(),
            effect: world
                .effect()
                .map(|effect| ActiveEffect { kind: effect.name(), ticks_left: world.effect_left }),
        }
    }
}
