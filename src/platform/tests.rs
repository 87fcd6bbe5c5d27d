use super::atlas::Atlas;
use super::batch::Batch;
use super::events::Events;
use super::pacer::Pacer;
use super::viewport;
use crate::draw::{Canvas, Picture, Rect, colours};
use crate::screens::{Button, UiEvent};
use crate::sprite::{BUILT_IN, Sprite};
use crate::testing::TempFolder;
use crate::world::{Direction, Point};
use macroquad::miniquad::{EventHandler, KeyCode, KeyMods};
use macroquad::prelude::Image;
use std::time::Duration;

fn png(sprite: Sprite) -> &'static [u8] {
    BUILT_IN[sprite as usize].2
}

fn pixels(atlas: &Atlas, sprite: Sprite) -> Vec<u8> {
    let Rect { x, y, width, height } = atlas.strip(sprite).frame(0);
    atlas
        .image
        .sub_image(macroquad::math::Rect::new(x as f32, y as f32, width as f32, height as f32))
        .bytes
}

/// Every shipped PNG is a valid sprite, and is in the atlas pixel for pixel.
#[test]
fn shipped_sprites_fill_the_atlas() {
    let atlas = Atlas::new(None);
    for &(sprite, name, bytes) in BUILT_IN {
        let image = Image::from_file_with_format(bytes, None).unwrap();
        let frames = sprite.frames_in(image.width.into(), image.height.into()).unwrap();
        let first = macroquad::math::Rect::new(
            0.0,
            0.0,
            (image.width() / frames) as f32,
            image.height.into(),
        );
        assert!(pixels(&atlas, sprite) == image.sub_image(first).bytes, "{name}");
    }
}

/// A PNG beside the config replaces its sprite, and our walk cycle goes with the picture it fits.
#[test]
fn an_own_png_overrides_a_sprite() {
    let folder = TempFolder::new();
    folder.write("resources/wizard1.png", png(Sprite::Slime));
    let atlas = Atlas::new(Some(&folder));
    assert!(atlas.warnings.is_empty());
    for sprite in [Sprite::WizardRight, Sprite::WizardRightWalk] {
        assert!(pixels(&atlas, sprite) == pixels(&atlas, Sprite::Slime));
    }
}

/// A broken or oversized PNG gives a warning and the built-in sprite.
#[test]
fn a_bad_png_gives_a_warning() {
    let built_in = pixels(&Atlas::new(None), Sprite::Gremlin);
    for (bytes, reason) in [
        (&b"GIF89a"[..], "not a PNG"),
        (&png(Sprite::Slime)[..60], "damaged"),
        (png(Sprite::Font), "128x98"),
    ] {
        let folder = TempFolder::new();
        folder.write("resources/gremlin.png", bytes);
        let atlas = Atlas::new(Some(&folder));
        assert!(
            atlas.warnings[0].message.contains(reason)
                && pixels(&atlas, Sprite::Gremlin) == built_in
        );
    }
}

/// Sprites, rectangles and visible characters each become a square in the right place.
#[test]
fn the_canvas_makes_squares() {
    let mut batch = Batch { atlas: Atlas::new(None), vertices: Vec::new() };
    for facing in Direction::ALL {
        batch.sprite(Picture::of(Sprite::Gremlin).facing(facing).scaled(2), Point::new(100, 40));
    }
    batch.rectangle(Rect::new(1, 2, 3, 4), colours::GOLD);
    batch.text("a é", Point::new(8, 0), colours::TEXT);
    let corners: Vec<_> = batch
        .vertices
        .chunks(4)
        .map(|square| [square[0].position.x, square[2].position.y])
        .collect();
    assert_eq!(corners[3..], [[90.0, 70.0], [1.0, 6.0], [8.0, 14.0], [24.0, 14.0]]);
    assert_eq!(batch.vertices[0].uv, batch.vertices[5].uv, "left is right, mirrored");
}

/// The game keeps its proportions in the middle of any window.
#[test]
fn the_game_is_letterboxed() {
    assert_eq!(viewport::fit((720.0, 720.0)), Rect::new(0, 0, 720, 720));
    assert_eq!(viewport::fit((1920.0, 1080.0)), Rect::new(420, 0, 1080, 1080));
    assert_eq!(viewport::fit((400.0, 900.0)), Rect::new(0, 250, 400, 400));
}

/// Without vsync the pacer makes 60 frames a second. With vsync it never sleeps.
#[test]
fn the_pacer_sleeps_only_without_vsync() {
    let (mut pacer, mut now) = (Pacer::default(), Duration::ZERO);
    for _ in 0..600 {
        now += Duration::from_millis(3);
        now += pacer.wait_at(now) + Duration::from_micros(200);
    }
    assert_eq!(now.as_millis(), 10_000);
    let mut pacer = Pacer::default();
    assert!((1..600).all(|frame| pacer.wait_at(Duration::from_micros(16_680 * frame)).is_zero()));
}

/// Key events keep their order, and a minimised window is a loss of focus.
#[test]
fn events_keep_their_order() {
    let mut events = Events::default();
    events.key_down_event(KeyCode::F, KeyMods::default(), true);
    events.key_up_event(KeyCode::Left, KeyMods::default());
    events.window_minimized_event();
    let left = Button::Arrow(Direction::Left);
    assert_eq!(
        events.list,
        [UiEvent::KeyDown(Button::Character('f')), UiEvent::KeyUp(left), UiEvent::FocusLost]
    );
}
