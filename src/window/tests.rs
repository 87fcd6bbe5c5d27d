use super::atlas::Atlas;
use super::events::Events;
use super::frame::{Frame, Quad};
use super::pacer::Pacer;
use super::viewport;
use crate::assets::sprite::{Art, BUILT_IN, Pictures, Sprite};
use crate::draw::{Canvas, Picture, Rect, colours};
use crate::game::testing::TempFolder;
use crate::ui::{Mouse, UiEvent, UiKey};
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

/// A custom PNG replaces its sprite, and also the built-in walk cycle that no longer matches.
#[test]
fn a_custom_png_overrides_a_sprite() {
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
        assert!(atlas.warnings[0].message.contains(reason));
        assert_eq!(pixels(&atlas, Sprite::Gremlin), built_in);
    }
}

/// The blocks that change when `second` is drawn after `first`, each with its quads.
fn changes(first: impl Fn(&mut Frame), second: impl Fn(&mut Frame)) -> Vec<(Point, Vec<Quad>)> {
    let mut frame = Frame::new(Atlas::new(&Art::default()));
    first(&mut frame);
    frame.finish();
    second(&mut frame);
    frame.changes().map(|(block, quads)| (block.at(0, 0), quads.to_vec())).collect()
}

fn gremlin_at(x: i32) -> impl Fn(&mut Frame) {
    move |frame| frame.sprite(Picture::of(Sprite::Gremlin), Point::new(x, 40))
}

/// A block is redrawn only if something enters or leaves it.
#[test]
fn only_what_differs_is_drawn() {
    assert!(changes(gremlin_at(100), gremlin_at(100)).is_empty());
    let moved = changes(gremlin_at(100), gremlin_at(121));
    let counts = moved.iter().map(|(corner, quads)| (corner.x, quads.len()));
    assert_eq!(counts.collect::<Vec<_>>(), [(100, 1), (120, 2), (140, 2)]);
    assert_eq!(changes(gremlin_at(-20), gremlin_at(719)).len(), 1, "the screen has edges");
}

/// Movement under a panel counts as a change only if the panel is translucent or does not cover it.
#[test]
fn hidden_movement_is_not_a_change() {
    let covered = |x, alpha| {
        move |frame: &mut Frame| {
            gremlin_at(x)(frame);
            frame.rectangle(Rect::new(100, 0, 60, 60), colours::GOLD.faded(alpha));
        }
    };
    assert!(changes(covered(100, 255), covered(140, 255)).is_empty());
    assert_eq!(changes(covered(100, 254), covered(140, 254)).len(), 2);
    assert_eq!(changes(covered(100, 255), covered(141, 255)).len(), 1);
}

/// Facing left mirrors a picture. Facing up or down rotates it.
#[test]
fn a_picture_faces_each_way() {
    let texel = |facing, x, y| {
        let picture = Picture::of(Sprite::Gremlin).facing(facing);
        let drawn = changes(|_| {}, |frame| frame.sprite(picture, Point::new(0, 0)));
        drawn[0].1[1].texel_at(Point::new(x, y))
    };
    let top_of_its_front = texel(Direction::Right, 20, 0);
    assert_eq!(texel(Direction::Left, 0, 0), top_of_its_front);
    assert_eq!(texel(Direction::Up, 0, 0), top_of_its_front);
    assert_eq!(texel(Direction::Down, 20, 20), top_of_its_front);
}

/// Dashes are drawn as hyphens, but a letter keeps its accent.
#[test]
fn unusual_letters_are_drawn_plain() {
    let text = |text| move |frame: &mut Frame| frame.text(text, Point::new(0, 0), colours::TEXT);
    assert!(changes(text("–—"), text("--")).is_empty());
    assert!(!changes(text("É"), text("E")).is_empty());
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

/// A second key-down event is a repeat, unless focus was lost. The platform's flag is ignored.
#[test]
fn repeats_differ_from_presses() {
    use UiEvent::*;
    let mut events = Events::new(viewport::fit((720.0, 720.0)));
    let down = |events: &mut Events, code| events.key_down_event(code, KeyMods::default(), true);
    down(&mut events, KeyCode::F);
    down(&mut events, KeyCode::F);
    events.window_minimized_event();
    down(&mut events, KeyCode::F);
    events.key_up_event(KeyCode::F, KeyMods::default());
    down(&mut events, KeyCode::F);
    let f = UiKey::Character('f');
    assert_eq!(
        events.list,
        [KeyDown(f), KeyRepeat(f), KeyUp(f), FocusLost, KeyDown(f), KeyUp(f), KeyDown(f)]
    );
}

/// A very short loss of focus is ignored until the player has pressed a key.
#[test]
fn a_flicker_of_focus_at_the_start_is_ignored() {
    let mut events = Events::new(viewport::fit((720.0, 720.0)));
    for _ in 0..2 {
        events.window_minimized_event();
        events.window_restored_event();
        events.key_down_event(KeyCode::Tab, KeyMods::default(), false);
    }
    let [down, up] = [UiEvent::KeyDown, UiEvent::KeyUp].map(|event| event(UiKey::Tab));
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
    for character in "\r?".chars() {
        events.char_event(character, KeyMods::default(), false);
    }
    assert_eq!(events.list, [UiEvent::Shortcut('s'), UiEvent::Shortcut('Z'), UiEvent::Typed('?')]);
}

/// Each key that a screen uses is reported as a button.
#[test]
fn keys_become_distinct_buttons() {
    use KeyCode::*;
    let mut events = Events::new(viewport::fit((720.0, 720.0)));
    let codes = [
        F5, Left, Right, Up, Down, Escape, Enter, Tab, Backspace, Delete, Home, End, PageUp,
        PageDown, Space, Comma, Insert,
    ];
    for code in codes {
        events.key_down_event(code, KeyMods::default(), false);
    }
    assert_eq!(events.list[0], UiEvent::KeyDown(UiKey::Function(5)));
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

/// A breed's custom PNG is also used for walking. If the file is missing, its fallback is used.
#[test]
fn own_sprites_join_the_atlas() {
    let folder = TempFolder::new();
    folder.write("resources/rat.png", png(Sprite::Ogre));
    let own = ["rat", "gone"].map(|name| crate::assets::sprite::CustomSprite {
        name: name.into(),
        fallback: Sprite::Slime,
    });
    let atlas = Atlas::new(&Art { own: own.into(), ..art_in(&folder) });
    assert!(pixels(&atlas, Sprite::own(0).walking()) == pixels(&atlas, Sprite::Ogre));
    assert!(pixels(&atlas, Sprite::own(1)) == pixels(&atlas, Sprite::Slime));
}

/// Pictures in memory are added to the atlas in the same way as files.
#[test]
fn pictures_in_memory_join_the_atlas() {
    let files = ["rat", "gremlin"].map(|name| (name.to_owned(), png(Sprite::Slime).to_vec()));
    let own =
        vec![crate::assets::sprite::CustomSprite { name: "rat".into(), fallback: Sprite::Bat }];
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

/// A file to send never takes the place of another.
#[test]
fn a_file_to_send_gets_a_name_of_its_own() {
    let folder = TempFolder::new();
    let saved =
        ["a", "b"].map(|text| super::host::save_to_send(&folder, "game.txt", text).unwrap());
    assert_eq!(saved.map(|path| std::fs::read_to_string(path).unwrap()), ["a", "b"]);
}
