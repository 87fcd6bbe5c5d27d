//! Everything that moves: the wizard, enemies and shots.

use super::{Canvas, Picture, Rect, Rgba, colours};
use crate::sprite::Sprite;
use crate::world::{Direction, Effect, Gait, Gremlin, Point, ShotKind, TILE, Ticks, World};

const SLOW_TINT: Rgba = Rgba::opaque(150, 130, 255);
const SHIELD_WARNING: Ticks = Ticks::seconds(2);
/// In the order of `Direction`.
const WIZARD: [Sprite; 4] =
    [Sprite::WizardLeft, Sprite::WizardRight, Sprite::WizardUp, Sprite::WizardDown];

pub(super) fn draw(canvas: &mut dyn Canvas, world: &World, tick: u64) {
    world.gremlins.iter().for_each(|gremlin| enemy(canvas, world, gremlin));
    wizard(canvas, world, tick);
    for shot in world.slimes.iter().chain(&world.fireballs).chain(&world.frost_bolts) {
        let sprite = match shot.kind {
            ShotKind::Fireball => Sprite::Fireball,
            ShotKind::Blast => Sprite::FireballBig,
            ShotKind::Frost => Sprite::FrostBolt,
            ShotKind::Thrown(breed) => world.level.breed(breed).shot.unwrap_or(Sprite::Slime),
        };
        canvas.sprite(Picture::of(sprite), shot.position);
    }
}

/// The frame follows the position, so feet keep pace with any speed and stop with their owner.
fn walking(sprite: Sprite, at: Point, pixels_per_frame: i32) -> Picture {
    Picture::of(sprite.walking()).frame(((at.x + at.y) / pixels_per_frame) as usize)
}

fn enemy(canvas: &mut dyn Canvas, world: &World, gremlin: &Gremlin) {
    let (sprite, at) = (world.level.breed(gremlin.breed).sprite, gremlin.position);
    let mut picture = match gremlin.heading {
        None => Picture::of(sprite),
        Some(Direction::Left | Direction::Up) => walking(sprite, at, 7).facing(Direction::Left),
        Some(_) => walking(sprite, at, 7),
    };
    if world.has(Effect::Slow) {
        picture = picture.tinted(SLOW_TINT);
    }
    canvas.sprite(picture, at);
    if world.is_frozen(gremlin) {
        canvas.sprite(Picture::of(Sprite::Ice), at);
    } else if gremlin.is_alert {
        canvas.sprite(Picture::of(Sprite::Alert), at.moved(Direction::Up, TILE));
    }
}

fn wizard(canvas: &mut dyn Canvas, world: &World, tick: u64) {
    let (sprite, at) = (WIZARD[world.wizard.facing as usize], world.wizard.position);
    let is_standing = world.wizard.gait == Gait::Standing;
    canvas.sprite(if is_standing { Picture::of(sprite) } else { walking(sprite, at, 10) }, at);
    let is_blinking = world.effect_left < SHIELD_WARNING && tick / 10 % 2 == 0;
    if world.has(Effect::Shield) {
        let tint = if is_blinking { colours::RED.faded(90) } else { colours::CREAM };
        canvas.sprite(Picture::of(Sprite::ShieldRing).tinted(tint), at);
    }
}

/// Frames the wizard while the scene holds still, to lead the eye to what hit him.
pub(super) fn mark_hit(canvas: &mut dyn Canvas, world: &World) {
    let at = world.wizard.position;
    let frame = Rect::new(at.x, at.y, TILE, TILE).grown(16);
    canvas.outline(frame.grown(1), 4, colours::INK);
    canvas.outline(frame, 2, colours::RED);
}
