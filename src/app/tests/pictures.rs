//! The sprite designer, and pictures from outside.

use super::authoring::saved;
use super::editor::{CTRL_S, CTRL_Z, ENTER, editing};
use super::*;
use crate::assets::sprite::drawing::{CLEAR, Drawing, hue_shifted};
use crate::assets::sprite::{Bitmap, Sprite};
use std::fs;

/// Opens the designer on a blank picture for a new enemy called rat.
fn drawing_a_rat(folder: &TempFolder) -> App {
    let mut app = editing(folder, "new");
    app.tab("Enemies").click_on("New enemy").type_text("rat").press(ENTER);
    app.click_on("Pick a picture").click_on("Draw a new one");
    app
}

fn on_disk(folder: &TempFolder, name: &str) -> Drawing {
    let png = fs::read(folder.join(format!("new/resources/{name}.png"))).unwrap();
    Drawing::of(&Bitmap::decode(&png, Sprite::own(0)).unwrap())
}

/// How many pixels each of the rat's frames has, once it is saved.
fn painted(app: &mut App, folder: &TempFolder) -> Vec<usize> {
    saved(app, folder);
    let frames = on_disk(folder, "rat").frames;
    frames.iter().map(|frame| frame.iter().filter(|&&paint| paint != CLEAR).count()).collect()
}

fn png(width: usize, height: usize, colour: [u8; 4]) -> Vec<u8> {
    Bitmap { width, height, frames: 1, bytes: colour.repeat(width * height) }.encode().unwrap()
}

/// Pencil, mirror, fill, the right button and frames each do their part, and each is one step to undo.
#[test]
fn the_pens_draw() {
    let folder = TempFolder::new();
    let mut app = drawing_a_rat(&folder);
    assert_eq!(
        painted(app.click_sprite(Sprite::ToolMirror).pencil((2, 0), (2, 19)), &folder),
        [40]
    );
    assert_eq!(painted(app.click_sprite(Sprite::ToolFill).pencil((0, 5), (0, 5)), &folder), [120]);
    app.click_on("Add a frame").click_sprite(Sprite::ToolEraser).pencil((0, 0), (2, 0));
    assert_eq!(painted(&mut app, &folder), [120, 114]);
    assert_eq!(
        painted(app.click_on("Draw on every frame").pencil((0, 1), (0, 1)), &folder),
        [118, 112]
    );
    assert_eq!(painted(app.input(CTRL_Z).input(CTRL_Z).input(CTRL_Z), &folder), [120]);
    assert_eq!(painted(app.click_on("32 by 32"), &folder), [120]);
    assert_eq!(on_disk(&folder, "rat").side, 32);
}

/// The keys alone can draw, and the preview goes through the frames.
#[test]
fn the_keys_draw_and_the_preview_moves() {
    let folder = TempFolder::new();
    let mut app = drawing_a_rat(&folder);
    app.click_on("Add a frame").input(UiEvent::PointerMoved(Point::new(200, 200)));
    app.input(UiEvent::KeyDown(ENTER))
        .press(UiKey::Arrow(Right))
        .press(UiKey::Arrow(Down))
        .input(UiEvent::KeyUp(ENTER));
    assert_eq!(painted(&mut app, &folder), [0, 3]);
    let before = app.picture().rectangles;
    assert!(!app.is_at_rest());
    assert!(app.frames(10).picture().rectangles != before);
}

/// A built-in picture is recoloured for the whole game. Undo brings it back, even after it was saved over.
#[test]
fn a_built_in_picture_is_recoloured() {
    let folder = TempFolder::new();
    let mut app = editing(&folder, "new");
    app.tab("Pictures").click_sprite(Sprite::Brickwall).click_on("Next hue").input(CTRL_S);
    let turned_once = on_disk(&folder, "brickwall");
    app.click_sprite(Sprite::ToolRecolour).pencil((5, 5), (5, 5)).input(CTRL_S);
    let changed = on_disk(&folder, "brickwall").frames[0]
        .iter()
        .zip(&turned_once.frames[0])
        .filter(|(a, b)| a != b)
        .count();
    assert!(changed > 1);
    app.input(CTRL_Z).input(CTRL_Z).input(CTRL_S);
    let mut original = on_disk(&folder, "brickwall");
    assert_eq!(
        fs::read(folder.join("new/resources/brickwall.png")).unwrap(),
        include_bytes!("../../../resources/sprites/tiles/brickwall.png")
    );
    original.recolour(hue_shifted);
    assert_eq!(original, turned_once);
}

/// Six turns of the hue bring any colour back, and no turn changes how light it is.
#[test]
fn hues_come_round() {
    for colour in [[255, 0, 0, 255], [12, 200, 99, 7], [80, 80, 80, 255]] {
        let turns: Vec<_> =
            std::iter::successors(Some(colour), |&last| Some(hue_shifted(last))).take(7).collect();
        assert_eq!(turns[6], colour);
        assert!(turns.iter().all(|turn| turn[..3].iter().max() == colour[..3].iter().max()));
    }
}

/// A dropped PNG becomes the enemy's picture. A large one is scaled only if the author agrees, and
/// anything else is refused in words.
#[test]
fn dropped_files_are_imported() {
    let folder = TempFolder::new();
    let mut app = editing(&folder, "new");
    app.tab("Enemies")
        .click_on("New enemy")
        .press(ENTER)
        .receive(std::path::Path::new("My Rat!.png"), &png(48, 16, [1, 2, 3, 255]));
    let uses_my_rat = |app: &mut App| {
        saved(app, &folder);
        fs::read_to_string(folder.join("new/config.json")).unwrap().contains(r#""sprite": "myrat""#)
    };
    assert!(uses_my_rat(&mut app));
    app.receive(std::path::Path::new("big.png"), &png(300, 150, [9, 8, 7, 255]));
    assert!(app.has_text("300 by 150"));
    assert!(uses_my_rat(app.click_on("Leave it")));
    app.receive(std::path::Path::new("big.png"), &png(300, 100 + 50 + 1, [9, 8, 7, 255]));
    saved(app.click_on("Scale it down to a tile"), &folder);
    let (small, big) = (on_disk(&folder, "myrat"), on_disk(&folder, "big"));
    assert_eq!((small.side, small.frames.len(), big.side), (16, 3, 20));
    assert_eq!([big.colour_at(0, (0, 10)), big.colour_at(0, (10, 0))], [[9, 8, 7, 255], CLEAR]);
    for (bytes, told) in [
        (&b"GIF89a"[..], "not a PNG"),
        (&png(8, 8, CLEAR)[..40], "damaged"),
        (&png(5000, 1, CLEAR), "limit"),
    ] {
        app.receive(std::path::Path::new("bad.png"), bytes);
        assert!(app.has_text(told), "{told}");
    }
}

/// A picture's file can be named instead, and one that nothing uses yet is on the sheet.
#[test]
fn a_file_is_named() {
    let folder = TempFolder::new();
    let path = folder.write("gremlin.png", png(20, 20, [1, 2, 3, 255]));
    let mut app = editing(&folder, "new");
    app.tab("Pictures")
        .click_on("From a file")
        .type_text(&format!("\"{}\"", path.display()))
        .press(ENTER);
    assert!(app.has_text("Gremlin 2"));
    assert!(app.click_on("Done").art().own[0].name == "gremlin_2");
    assert!(!app.on_map(Sprite::own(0)).is_empty());
}

/// A drawing comes back after a kill, with a stroke under way when the editor is told to quit.
#[test]
fn a_drawing_is_never_lost() {
    let folder = TempFolder::new();
    let mut app = drawing_a_rat(&folder);
    app.pencil((0, 0), (9, 0))
        .input(UiEvent::MouseDown(Mouse::Left, Point::new(200, 200)))
        .act(Action::Quit);
    drop(app);
    assert_eq!(painted(editing(&folder, "new").click_on("Bring it back"), &folder), [11]);
}

/// A picture that another program has changed is followed if the editor's is saved, and otherwise
/// replaced only after asking, with a copy kept.
#[test]
fn a_picture_changed_on_disk_is_respected() {
    let folder = TempFolder::new();
    let mut app = drawing_a_rat(&folder);
    app.pencil((0, 0), (9, 0)).input(CTRL_S).frames(60);
    folder.write("new/resources/rat.png", png(20, 20, [1, 2, 3, 255]));
    assert_eq!(
        painted(app.frames(60).click_sprite(Sprite::ToolEraser).pencil((0, 0), (0, 0)), &folder),
        [399]
    );
    app.pencil((1, 1), (1, 1));
    folder.write("new/resources/rat.png", png(9, 9, CLEAR));
    assert_eq!(painted(app.frames(60).input(CTRL_S).click_on("Replace it"), &folder), [398]);
    let old = own_packs(&folder.join("data")).remove(0);
    assert_eq!(fs::read(old.join("resources/rat.png")).unwrap(), png(9, 9, CLEAR));
}

/// Drawing on a duplicate's picture leaves the original's as it was.
#[test]
fn a_shared_picture_is_copied_before_it_is_drawn_on() {
    let folder = TempFolder::new();
    let mut app = drawing_a_rat(&folder);
    app.pencil((2, 0), (2, 19)).click_on("Done").click_on("Duplicate").click_on("Draw it");
    assert_eq!(painted(app.pencil((5, 0), (5, 19)), &folder), [20]);
    assert_eq!(app.click_on("Done").art().own.len(), 2);
}
