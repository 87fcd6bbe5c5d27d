//! Draws everything that moves: the hero, enemies and shots.

use super::map::own_frame;
use super::{Canvas, Picture, Rect, Rgba, bar, colours};
use crate::assets::sprite::Sprite;
use crate::world::trigger::Attribute;
use crate::world::{
    Direction, Effect, EnemyState, Gremlin, Hero, MoveState, Point, Shot, ShotKind, Side, TILE,
    Ticks, World,
};

const SLOW_TINT: Rgba = Rgba::opaque(150, 130, 255);
const SHIELD_WARNING: Ticks = Ticks::seconds(2);

pub(super) fn draw(canvas: &mut dyn Canvas, world: &World, tick: u64) {
    for gremlin in world.gremlins.iter().filter(|enemy| enemy.stance != EnemyState::Marching) {
        enemy(canvas, world, gremlin);
    }
    if world.has_hero() {
        hero(canvas, world, tick);
    }
    for shot in world.slimes.iter().chain(&world.fireballs).chain(&world.frost_bolts) {
        let (sprite, colour) = match shot.kind {
            ShotKind::Fireball(colour) => (Sprite::Fireball, Some(colour)),
            ShotKind::Blast(colour) => (Sprite::FireballBig, Some(colour)),
            ShotKind::Arrow(colour) => (Sprite::Arrow, Some(colour)),
            ShotKind::Own { sprite, .. } => (sprite, None),
            ShotKind::Frost => (Sprite::FrostBolt, None),
            ShotKind::Thrown(breed) => {
                (world.level.breed(breed).shot.unwrap_or(Sprite::Slime), None)
            }
        };
        let picture = match shot.kind {
            _ if sprite == Sprite::Arrow => arrow(shot),
            ShotKind::Own { .. } => Picture::of(sprite).facing(shot.direction),
            _ => Picture::of(sprite),
        };
        canvas.sprite(picture, shot.position);
        if !world.level.uses_colour {
            continue;
        }
        if let Some(colour) = colour {
            canvas.sprite(Picture::of(Sprite::ColourBadge).frame(colour as usize), shot.position);
        }
    }
}

/// Chooses an arrow's frame. The frames show it flying right, tilted from upwards to downwards.
fn arrow(shot: &Shot) -> Picture {
    let flight_vector = shot.flight_vector();
    let aside = match shot.direction {
        Direction::Left | Direction::Right => flight_vector.y,
        Direction::Up => flight_vector.x,
        Direction::Down => -flight_vector.x,
    };
    let lean = (5 + 4 * aside / flight_vector.along(shot.direction).max(1)) / 2;
    Picture::of(Sprite::Arrow).frame(lean.clamp(0, 4) as usize).facing(shot.direction)
}

/// The frame depends on the position, so the feet match any speed and stop when the creature does.
fn walking(sprite: Sprite, at: Point, pixels_per_frame: i32) -> Picture {
    Picture::of(sprite.walking()).frame(((at.x + at.y) / pixels_per_frame) as usize)
}

pub(super) fn walking_enemy(world: &World, gremlin: &Gremlin) -> Picture {
    let sprite = world.level.breed(gremlin.breed).sprite;
    let at = gremlin.position;
    match gremlin.heading {
        None if gremlin.is_alert && world.wizard.position.x < at.x => {
            Picture::of(sprite).facing(Direction::Left)
        }
        None if gremlin.side != Side::Enemy => Picture::of(sprite).frame(own_frame(world, sprite)),
        None => Picture::of(sprite),
        Some(Direction::Left | Direction::Up) => walking(sprite, at, 7).facing(Direction::Left),
        Some(_) => walking(sprite, at, 7),
    }
}

fn enemy(canvas: &mut dyn Canvas, world: &World, gremlin: &Gremlin) {
    let breed = world.level.breed(gremlin.breed);
    let scale = breed.scale as i32;
    let ground = gremlin.state.drawn_at(gremlin.position, world.age);
    let at = super::bosses::drop_in(canvas, world, gremlin, ground);
    let picture = walking_enemy(world, gremlin).scaled(scale);
    let is_slowed = world.has(Effect::Slow) || gremlin.boosts.apply(Attribute::Speed, 100) < 100;
    let picture = match gremlin.stance {
        EnemyState::KnockedBack(_) => picture.tinted(colours::RED),
        _ if is_slowed && !super::bosses::is_entering(world, gremlin) => picture.tinted(SLOW_TINT),
        _ => picture,
    };
    canvas.sprite(picture, at);
    let is_boss = breed.boss_attack.is_some();
    let full_health = world.level.full_health(gremlin.breed);
    if world.is_frozen(gremlin) {
        canvas.sprite(Picture::of(Sprite::Ice).scaled(scale), at);
    } else if gremlin.is_alert {
        let height = if is_boss { TILE + 6 } else { TILE } + 3 * breed.extra_radius() / 2;
        canvas.sprite(Picture::of(Sprite::Alert), at.moved(Direction::Up, height));
    }
    if gremlin.health < full_health && !is_boss {
        let area = Rect::new(at.x + 2, at.y + TILE + breed.extra_radius(), TILE - 4, 2);
        bar(canvas, area, (gremlin.health, full_health), colours::RED);
    }
}

pub(crate) fn hero_sprite(hero: Hero, facing: Direction) -> Sprite {
    use Sprite::*;
    match hero {
        Hero::Wizard => [WizardLeft, WizardRight, WizardUp, WizardDown][facing as usize],
        Hero::Knight => [KnightLeft, KnightRight, KnightUp, KnightDown][facing as usize],
        Hero::Ranger => [RangerLeft, RangerRight, RangerUp, RangerDown][facing as usize],
        Hero::Ball => Ball,
        // It stands for a life in the HUD and on cards.
        Hero::None => Heart,
    }
}

fn hero(canvas: &mut dyn Canvas, world: &World, tick: u64) {
    let wizard = &world.wizard;
    let colour = world.inventory.colour as usize;
    let (at, facing) = wizard.drawn_at(world.age);
    let sprite = hero_sprite(wizard.hero, facing);
    let mut picture = match wizard.move_state {
        // The ball has no walk cycle. Its frames are its colours.
        _ if !wizard.hero.walks() => Picture::of(sprite).frame(colour),
        _ if world.is_hero_stunned() => Picture::of(sprite).facing(Direction::Up),
        MoveState::Standing | MoveState::Carried => Picture::of(sprite),
        _ => walking(sprite, at, 10),
    };
    let is_blink = tick / 10 % 2 == 0;
    if wizard.invulnerable_time.is_running() {
        picture = picture.tinted(colours::RED.faded(if is_blink { 90 } else { 220 }));
    }
    match world.level.rules.outfit {
        Some(outfit) => {
            super::outfit::draw(canvas, (wizard.hero, outfit), wizard.facing, picture, at)
        }
        None => canvas.sprite(picture, at),
    }
    if wizard.hero.walks() && world.level.uses_colour {
        canvas.sprite(Picture::of(Sprite::ColourBadge).frame(colour), at.moved(Direction::Up, 14));
    }
    if world.inventory.is_inverted {
        canvas.sprite(Picture::of(Sprite::Inverter), at.moved(Direction::Down, TILE - 4));
    }
    if world.has(Effect::Shield) {
        let is_ending = world.effect_left < SHIELD_WARNING && is_blink;
        let tint = if is_ending { colours::RED.faded(90) } else { colours::CREAM };
        canvas.sprite(Picture::of(Sprite::ShieldRing).tinted(tint), at);
    }
}

/// Draws a box around the hero during the pause after a hit, so the player can see what happened.
pub(super) fn mark_hit(canvas: &mut dyn Canvas, world: &World) {
    let at = world.wizard.position;
    let frame = Rect::new(at.x, at.y, TILE, TILE).grown(16);
    canvas.outline(frame.grown(1), 4, colours::INK);
    canvas.outline(frame, 2, colours::RED);
}

/// Draws the hero of the run that the player is racing against.
pub(crate) fn ghost(canvas: &mut dyn Canvas, hero: Hero, at: Point, facing: Direction) {
    if hero == Hero::None {
        return;
    }
    let sprite = hero_sprite(hero, facing);
    let picture = if hero.walks() { walking(sprite, at, 10) } else { Picture::of(sprite) };
    canvas.outline(Rect::new(at.x, at.y, TILE, TILE).grown(2), 1, colours::ICE);
    canvas.sprite(picture.tinted(colours::ICE.faded(150)), at);
}
