//! The state line describes one tick of a game as JSON. Fields may be added, but never renamed.

use crate::draw::goal;
use crate::game::Game;
use crate::pack::symbols;
use crate::world::input::Key;
use crate::world::siege::Siege;
use crate::world::{GameEvent, Grid, Point, Shot, SpellId, Thing, Ticks, Tile, TrapPhase};
use serde::Serialize;

#[derive(Serialize)]
pub(crate) struct StateLine<'a> {
    tick: u64,
    state: &'static str,
    level: usize,
    lives: u32,
    wizard: At<WizardState>,
    gremlins: Vec<At<EnemyState<'a>>>,
    slimes: Vec<At<ShotState>>,
    fireballs: Vec<At<ShotState>>,
    frost_bolts: Vec<At<ShotState>>,
    bricks: usize,
    crumbling: Vec<At<CrumblingState>>,
    powerups: Vec<At<Kind<'a>>>,
    effect: Option<ActiveEffect>,
    score: u32,
    time_left: Option<Ticks>,
    coloured_bricks: u32,
    gold: u32,
    exit_open: bool,
    /// Every tile that the classic game does not have, except plain ground.
    things: Vec<At<ThingState<'a>>>,
    variables: serde_json::Map<String, serde_json::Value>,
    siege: Option<SiegeState<'a>>,
    goals: Vec<String>,
    message: Option<&'a str>,
    events: Vec<EventState>,
    cooldowns: serde_json::Map<String, serde_json::Value>,
}

#[derive(Serialize)]
struct EventState {
    kind: &'static str,
    x: Option<i32>,
    y: Option<i32>,
}

#[derive(Serialize)]
struct ShotState {
    direction: &'static str,
}

#[derive(Serialize)]
struct Kind<'a> {
    kind: &'a str,
}

#[derive(Serialize)]
struct SiegeState<'a> {
    coins: u32,
    keep: u32,
    wave: u32,
    waves: Option<u32>,
    next_wave_in: Option<Ticks>,
    stars: u32,
    towers: Vec<At<TowerState<'a>>>,
    bolts: Vec<Point>,
    recharging: Vec<RechargeState<'a>>,
}

#[derive(Serialize)]
struct RechargeState<'a> {
    kind: &'a str,
    ticks_left: Ticks,
}

#[derive(Serialize)]
struct TowerState<'a> {
    kind: &'a str,
    rank: usize,
    health: u32,
    sold: bool,
}

impl<'a> SiegeState<'a> {
    fn of(siege: &'a Siege, now: Ticks) -> Self {
        let mut recharging = Vec::new();
        for &kind in siege.shop.iter() {
            let ticks_left = siege.recharge_left(kind, now);
            if ticks_left.is_running() {
                recharging.push(RechargeState { kind: &siege.kinds[kind.0].name, ticks_left });
            }
        }
        let mut towers = Vec::new();
        for tower in &siege.towers {
            let kind = &siege.kinds[tower.kind.0].name;
            let sold = tower.removed_at.is_some();
            let facts = TowerState { kind, rank: tower.rank + 1, health: tower.health, sold };
            towers.push(at(tower.cell.position(), facts));
        }
        Self {
            coins: siege.coins,
            keep: siege.keep,
            wave: siege.waves.begun,
            waves: siege.plan.wave_count(),
            next_wave_in: siege.waves.countdown,
            stars: siege.stars(),
            towers,
            bolts: siege.bolts.iter().map(|bolt| bolt.position).collect(),
            recharging,
        }
    }
}

/// Serialises as `x` and `y`, followed by the fields of `T`.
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
struct ThingState<'a> {
    kind: &'a str,
    phase: Option<&'static str>,
}

#[derive(Serialize)]
struct WizardState {
    facing: &'static str,
    hero: &'static str,
    colour: &'static str,
    key: bool,
    door_key: bool,
    inverted: bool,
    dashing: bool,
    invincible: bool,
}

#[derive(Serialize)]
struct EnemyState<'a> {
    kind: &'a str,
    frozen: bool,
    alert: bool,
    health: u32,
    stance: &'static str,
}

#[derive(Serialize)]
struct CrumblingState {
    image: usize,
}

#[derive(Serialize)]
struct ActiveEffect {
    kind: &'static str,
    ticks_left: Ticks,
}

impl<'a> StateLine<'a> {
    pub fn of(game: &'a Game, events: Vec<GameEvent>) -> Self {
        let world = game.world();
        let shot = |shot: &Shot| at(shot.position, ShotState { direction: shot.direction.name() });
        let positions = |shots: &[Shot]| shots.iter().map(shot).collect();
        let gremlins = world.gremlins.iter().map(|gremlin| {
            let enemy = EnemyState {
                kind: world.kind_of(gremlin),
                frozen: world.is_frozen(gremlin),
                alert: gremlin.is_alert,
                health: gremlin.health,
                stance: gremlin.stance.name(),
            };
            at(gremlin.position, enemy)
        });
        let wizard = &world.wizard;
        let inventory = world.inventory;
        let mut things = Vec::new();
        for (cell, tile) in world.tiles.iter() {
            let is_plain = matches!(tile, Tile::Floor | Tile::Stone | Tile::Brick);
            if is_plain && world.triggers.own_tile(cell).is_none() {
                continue;
            }
            let listed = if tile == Tile::Slammed { Tile::SlamWall } else { tile };
            let entry = symbols::entry(Thing::Tile(listed));
            let is_ground = matches!(tile, Tile::Road | Tile::Turf | Tile::Water);
            let phase = world.trap_phase(cell).map(TrapPhase::name);
            if let Some(own) = world.triggers.own_tile(cell) {
                let kind = &world.level.own_tile(own.id).name;
                things.push(at(cell.position(), ThingState { kind, phase }));
            } else if entry.symbols.is_empty() && !is_ground {
                things.push(at(cell.position(), ThingState { kind: entry.name, phase }));
            }
        }
        let mut variables = serde_json::Map::new();
        for variable in &world.level.rules.variables {
            variables.insert(variable.name.clone(), world.triggers.variable(variable.id).into());
        }
        let mut cooldowns = serde_json::Map::new();
        for key in [Key::Fire, Key::Dash].into_iter().chain(SpellId::all().map(Key::of_spell)) {
            cooldowns.insert(key.name().into(), world.cooldown(key).into());
        }
        let events = events.into_iter().map(|GameEvent { kind, position }| EventState {
            kind: kind.name(),
            x: position.map(|at| at.x),
            y: position.map(|at| at.y),
        });
        let crumbling = world.crumbling.iter();
        let powerups = world.powerups();
        Self {
            tick: game.tick(),
            state: game.state().name(),
            level: game.level(),
            lives: game.lives(),
            wizard: at(
                world.wizard.position,
                WizardState {
                    facing: wizard.facing.name(),
                    hero: wizard.hero.name(),
                    colour: inventory.colour.name(),
                    key: inventory.has_key,
                    door_key: inventory.has_door_key,
                    inverted: inventory.is_inverted,
                    dashing: wizard.is_dashing(),
                    invincible: wizard.invulnerable_time.is_running(),
                },
            ),
            gremlins: gremlins.collect(),
            slimes: positions(&world.slimes),
            fireballs: positions(&world.fireballs),
            frost_bolts: positions(&world.frost_bolts),
            bricks: world.bricks(),
            score: game.score(),
            time_left: world.time_left,
            coloured_bricks: world.coloured_bricks_left,
            gold: world.gold_left,
            exit_open: world.is_exit_open(),
            things,
            variables,
            siege: world.siege.as_deref().map(|siege| SiegeState::of(siege, world.age)),
            goals: goal::progress(game),
            message: world.message(),
            events: events.collect(),
            cooldowns,
            crumbling: crumbling
                .map(|brick| at(brick.cell.position(), CrumblingState { image: brick.image() }))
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

/// What `--step` adds to a state line, so that a bot can keep its own copy of the map.
#[derive(Serialize)]
pub(super) struct MapLine<'a> {
    /// Only the first line of a level has this.
    #[serde(skip_serializing_if = "Option::is_none")]
    map: Option<Vec<Vec<&'a str>>>,
    changed: Vec<At<Kind<'a>>>,
}

impl<'a> MapLine<'a> {
    /// `told` is the level and the tiles of the line before. It is brought up to date.
    pub fn of(game: &'a Game, told: &mut Option<(usize, Grid<Thing>)>) -> Self {
        let world = game.world();
        let thing_at = |cell| match world.thing_at(cell) {
            // A brick blocks the way until it has crumbled.
            Thing::Tile(Tile::Crumbling) => Thing::Tile(Tile::Brick),
            thing => thing,
        };
        let name = |thing: Thing| match thing {
            Thing::OwnTile(id, _) => &world.level.own_tile(id).name,
            _ => symbols::entry(thing).shown_name(),
        };
        let things = Grid::from_fn(world.tiles.size(), Thing::STONE, thing_at);
        let mut line = Self { map: None, changed: Vec::new() };
        if let Some((_, before)) = told.as_ref().filter(|(_, before)| *before != things) {
            for (cell, thing) in things.iter().filter(|&(cell, thing)| before[cell] != thing) {
                line.changed.push(at(cell.position(), Kind { kind: name(thing) }));
            }
        }
        if told.as_ref().is_none_or(|(level, _)| *level != game.level()) {
            line.map =
                Some(things.rows().map(|row| row.iter().copied().map(name).collect()).collect());
        }
        *told = Some((game.level(), things));
        line
    }
}
