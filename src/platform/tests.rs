use super::atlas::Atlas;
use super::batch::Batch;
use super::events::Events;
use super::pacer::Pacer;
use super::viewport;
use crate::draw::{Canvas, Picture, Rect, colours};
use crate::screens::{Button, Mouse, UiEvent};
use crate::sprite::{Art, BUILT_IN, Pictures, Sprite};
use crate::testing::TempFolder;
use crate::world::{Direction, Point};
use macroquad::miniquad::{EventHandler, KeyCode, KeyMods, MouseButton};
use macroquad::prelude::Image;
use std::time::Duration;

fn png(sprite: Sprite) -> &'static [u8] {
    BUILT_IN[sprite.index()].2
}

fn art_in(folder: &TempFolder) -> Art {
    Art { pictures: Pictures::beside(&folder.join("config.json")), ..Art::default() }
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
    let atlas = Atlas::new(&Art::default());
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
    let atlas = Atlas::new(&art_in(&folder));
    assert!(atlas.warnings.is_empty());
    for sprite in [Sprite::WizardRight, Sprite::WizardRightWalk] {
        assert!(pixels(&atlas, sprite) == pixels(&atlas, Sprite::Slime));
    }
}

/// A broken or oversized PNG gives a warning and the built-in sprite.
#[test]
fn a_bad_png_gives_a_warning() {
    let built_in = pixels(&Atlas::new(&Art::default()), Sprite::Gremlin);
    for (bytes, reason) in [
        (&b"GIF89a"[..], "not a PNG"),
        (&png(Sprite::Slime)[..60], "damaged"),
        (png(Sprite::Font), "128x98"),
    ] {
        let folder = TempFolder::new();
        folder.write("resources/gremlin.png", bytes);
        let atlas = Atlas::new(&art_in(&folder));
        assert_eq!(atlas.warnings, crate::pack::source::check_sprites(&art_in(&folder)));
        assert!(
            atlas.warnings[0].message.contains(reason)
                && pixels(&atlas, Sprite::Gremlin) == built_in
        );
    }
}

/// Sprites, rectangles and visible characters each become a square in the right place.
#[test]
fn the_canvas_makes_squares() {
    let mut batch = Batch::new(Atlas::new(&Art::default()));
    for facing in Direction::ALL {
        batch.sprite(Picture::of(Sprite::Gremlin).facing(facing).scaled(2), Point::new(100, 40));
    }
    batch.rectangle(Rect::new(1, 2, 3, 4), colours::GOLD);
    batch.text("a Ж", Point::new(8, 0), colours::TEXT);
    let corners: Vec<_> = batch
        .vertices
        .chunks(4)
        .map(|square| [square[0].position.x, square[2].position.y])
        .collect();
    assert_eq!(corners[3..], [[90.0, 70.0], [1.0, 6.0], [8.0, 14.0], [24.0, 14.0]]);
    assert_eq!(batch.vertices[0].uv, batch.vertices[5].uv, "left is right, mirrored");
}

/// Only ground that has no holes skips blending, a run of it is one square, and clearing forgets it.
#[test]
fn only_opaque_ground_is_solid() {
    let mut batch = Batch::new(Atlas::new(&Art::default()));
    for sprite in [Sprite::Stonewall, Sprite::Gremlin] {
        batch.ground(Picture::of(sprite), Point::new(0, 0));
    }
    assert_eq!((batch.solid.len(), batch.vertices.len()), (4, 4));
    for column in 1..13 {
        batch.ground(Picture::of(Sprite::Stonewall), Point::new(20 * column, 0));
    }
    assert_eq!(
        batch.solid.chunks(4).map(|square| square[1].position.x).collect::<Vec<_>>(),
        [240.0, 260.0]
    );
    batch.clear(colours::GOLD);
    assert!(
        batch.solid.is_empty() && batch.vertices.is_empty() && batch.background == colours::GOLD
    );
}

/// Dashes are drawn as hyphens, but a letter keeps its accent.
#[test]
fn unusual_letters_are_drawn_plain() {
    let texels = |text| {
        let mut batch = Batch::new(Atlas::new(&Art::default()));
        batch.text(text, Point::new(0, 0), colours::TEXT);
        batch.vertices.iter().map(|vertex| vertex.uv).collect::<Vec<_>>()
    };
    assert_eq!(texels("–—"), texels("--"));
    assert_ne!(texels("É"), texels("E"));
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

/// A second key-down is a repeat, except after a loss of focus, whatever the platform's flag says.
#[test]
fn repeats_are_told_from_presses() {
    use UiEvent::*;
    let mut events = Events::new(viewport::fit((720.0, 720.0)));
    let down = |events: &mut Events, code| events.key_down_event(code, KeyMods::default(), true);
    down(&mut events, KeyCode::F);
    down(&mut events, KeyCode::F);
    events.window_minimized_event();
    down(&mut events, KeyCode::F);
    events.key_up_event(KeyCode::F, KeyMods::default());
    down(&mut events, KeyCode::F);
    let f = Button::Character('f');
    assert_eq!(
        events.list,
        [KeyDown(f), KeyRepeat(f), KeyUp(f), FocusLost, KeyDown(f), KeyUp(f), KeyDown(f)]
    );
}

/// Focus that comes straight back is a loss only once the player has begun.
#[test]
fn a_flicker_of_focus_at_the_start_is_no_loss() {
    let mut events = Events::new(viewport::fit((720.0, 720.0)));
    for _ in 0..2 {
        events.window_minimized_event();
        events.window_restored_event();
        events.key_down_event(KeyCode::Tab, KeyMods::default(), false);
    }
    let [down, up] = [UiEvent::KeyDown, UiEvent::KeyUp].map(|event| event(Button::Tab));
    assert_eq!(events.list, [down, up, UiEvent::FocusLost, down]);
}

/// A letter with Ctrl is a shortcut and not text, and control characters are never text.
#[test]
fn shortcuts_are_not_typing() {
    let mut events = Events::new(viewport::fit((720.0, 720.0)));
    let ctrl = KeyMods { ctrl: true, ..KeyMods::default() };
    events.char_event('s', ctrl, false);
    events.key_down_event(KeyCode::S, ctrl, false);
    events.key_down_event(KeyCode::Z, KeyMods { shift: true, ..ctrl }, false);
    "\r?".chars().for_each(|character| events.char_event(character, KeyMods::default(), false));
    assert_eq!(events.list, [UiEvent::Shortcut('s'), UiEvent::Shortcut('Z'), UiEvent::Typed('?')]);
}

/// Each key that a screen uses is a button of its own.
#[test]
fn keys_become_distinct_buttons() {
    use KeyCode::*;
    let mut events = Events::new(viewport::fit((720.0, 720.0)));
    let codes = [
        F5, Left, Right, Up, Down, Escape, Enter, Tab, Backspace, Delete, Home, End, PageUp,
        PageDown, Space, Comma, Insert,
    ];
    codes.into_iter().for_each(|code| events.key_down_event(code, KeyMods::default(), false));
    assert_eq!(events.list[0], UiEvent::KeyDown(Button::Function(5)));
    assert!(events.list.iter().all(|event| matches!(event, UiEvent::KeyDown(_))));
}

/// The mouse is reported in the game's own pixels, whatever the window's size.
#[test]
fn the_mouse_is_in_game_pixels() {
    let mut events = Events::new(viewport::fit((1640.0, 1440.0)));
    events.mouse_motion_event(100.0, 0.0);
    events.mouse_button_down_event(MouseButton::Left, 300.0, 50.0);
    events.mouse_button_up_event(MouseButton::Right, 0.0, 0.0);
    events.mouse_wheel_event(0.0, -3.0);
    assert_eq!(
        events.list,
        [
            UiEvent::PointerMoved(Point::new(0, 0)),
            UiEvent::MouseDown(Mouse::Left, Point::new(100, 25)),
            UiEvent::MouseUp(Mouse::Right, Point::new(-50, 0)),
            UiEvent::Wheel(Direction::Down),
        ]
    );
}

/// A breed's own PNG is in the atlas, also as its walk. Without the file, its stand-in is.
#[test]
fn own_sprites_join_the_atlas() {
    let folder = TempFolder::new();
    folder.write("resources/rat.png", png(Sprite::Ogre));
    let own = ["rat", "gone"]
        .map(|name| crate::sprite::OwnSprite { name: name.into(), stand_in: Sprite::Slime });
    let atlas = Atlas::new(&Art { own: own.into(), ..art_in(&folder) });
    assert!(pixels(&atlas, Sprite::own(0).walking()) == pixels(&atlas, Sprite::Ogre));
    assert!(pixels(&atlas, Sprite::own(1)) == pixels(&atlas, Sprite::Slime));
}

/// Pictures in memory reach the atlas as those in a folder do.
#[test]
fn pictures_in_memory_join_the_atlas() {
    let files = ["rat", "gremlin"].map(|name| (name.to_owned(), png(Sprite::Slime).to_vec()));
    let own = vec![crate::sprite::OwnSprite { name: "rat".into(), stand_in: Sprite::Bat }];
    let pictures = Pictures {
        folder: None,
        files: std::sync::Arc::new(
            files.map(|(name, png): (String, Vec<u8>)| (name, png.into())).into(),
        ),
    };
    let atlas = Atlas::new(&Art { pictures, own, revision: 0 });
    for sprite in [Sprite::own(0), Sprite::Gremlin] {
        assert!(pixels(&atlas, sprite) == pixels(&atlas, Sprite::Slime));
    }
}
