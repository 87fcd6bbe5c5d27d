//! Resizing maps, copying parts of them, and the references that follow what moves on them.

use super::editor::{CTRL_S, CTRL_Z, ENTER, editing};
use super::*;
use crate::assets::sprite::Sprite;
use crate::pack::Pack;
use crate::screen::{MapCamera, Subject};
use crate::ui::UiEvent::Shortcut;
use crate::world::{Cell, Size};
use serde_json::Value;

/// An editor on the pack in `game/`. Every level has a copy of the same map.
struct Author {
    app: App,
    folder: TempFolder,
}

impl Author {
    fn of(rows: &[&str], mut config: Value) -> Self {
        let folder = TempFolder::new();
        let usual = json!({"lives": 3, "size": "fit", "wizard_cooldown": 1, "enemy_cooldown": 1});
        for (key, value) in usual.as_object().unwrap() {
            config.as_object_mut().unwrap().entry(key).or_insert(value.clone());
        }
        for (number, level) in (1..).zip(config["levels"].as_array_mut().unwrap()) {
            level["layout"] = json!(format!("{number}.txt"));
            folder.write(&format!("game/{number}.txt"), rows.join("\n") + "\n");
        }
        folder.write("game/config.json", config.to_string());
        Self { app: editing(&folder, "game"), folder }
    }

    fn saved(&mut self, file: &str) -> String {
        self.app.input(CTRL_S).context.feedback.clear_notice();
        std::fs::read_to_string(self.folder.join("game").join(file)).unwrap()
    }

    fn config(&mut self, pointer: &str) -> Value {
        let config: Value = serde_json::from_str(&self.saved("config.json")).unwrap();
        config.pointer(pointer).cloned().unwrap_or_default()
    }

    fn rows(&mut self) -> Vec<String> {
        self.saved("1.txt").lines().map(str::to_owned).collect()
    }

    /// Where a cell is on the screen.
    fn cell(&mut self, (column, row): (usize, usize)) -> Point {
        let rows = self.rows();
        let subject = Subject::whole_map(Size::without_border(rows[0].len(), rows.len()));
        MapCamera::default().view(subject).to_screen(Cell::new(column, row).position().middle())
    }

    fn click(&mut self, cell: (usize, usize)) -> &mut App {
        let at = self.cell(cell);
        self.app.click(at)
    }

    fn drag(&mut self, from: (usize, usize), to: (usize, usize)) -> &mut App {
        let (from, to) = (self.cell(from), self.cell(to));
        self.app.drag(Mouse::Left, from, to)
    }

    fn select(&mut self, from: (usize, usize), to: (usize, usize)) -> &mut App {
        self.app.function(1).input(Shortcut('a'));
        self.drag(from, to)
    }

    fn paste_at(&mut self, cell: (usize, usize)) -> &mut App {
        let at = self.cell(cell);
        self.app.input(Shortcut('v')).click(at)
    }

    /// The tiles to add on the left, on the right, at the top and at the bottom.
    fn resize(&mut self, margins: [i32; 4]) -> &mut App {
        self.app.click_on("Resize…");
        let labels = ["Add on the left", "Add on the right", "Add at the top", "Add at the bottom"];
        for (label, tiles) in labels.into_iter().zip(margins) {
            self.app.click_on(label).enter_text(&tiles.to_string());
        }
        self.app.click_on("Resize it")
    }
}

const ROOM: [&str; 6] =
    ["XXXXXXXXXX", "XW       X", "X B      X", "X        X", "X       EX", "XXXXXXXXXX"];

/// Two levels whose triggers name places in the first.
fn room_with_triggers() -> Author {
    let first = json!({"triggers": ["when hero at 3,2: set floor 2, 2; spawn gremlin 7,1"]});
    let second = json!({"triggers": ["when hero at 3,2: go to level 1 at 3 2"]});
    Author::of(&ROOM, json!({"levels": [first, second]}))
}

/// `at` is where 3,2 should now be, and `brick` where 2,2 should be.
#[track_caller]
fn assert_places(author: &mut Author, at: (usize, usize), brick: (usize, usize), spawn: &str) {
    let ((x, y), (brick_x, brick_y)) = (at, brick);
    assert_eq!(
        author.config("/levels/0/triggers/0"),
        format!("when hero at {x},{y}: set floor {brick_x}, {brick_y}; spawn gremlin {spawn}")
    );
    let link = format!("when hero at 3,2: go to level 1 at {x} {y}");
    assert_eq!(author.config("/levels/1/triggers/0"), link);
    assert_eq!(author.rows()[brick_y].as_bytes()[brick_x], b'B');
}

fn two_gates() -> Author {
    let group = |gate| json!({"breed": "grunt", "gate": gate});
    let level = json!({"siege": {"waves": [{"groups": [group(1), group(2)]}]}});
    let config = json!({
        "legend": {"S": "gate", "K": "keep", ".": "road"},
        "breeds": {"grunt": {"sprite": "bat", "moves": "march"}},
        "siege": {"towers": {"arrow": {"sprite": "archer", "cost": 20}}},
        "levels": [level],
    });
    Author::of(&["XXXXXXXX", "X......X", "XS.....X", "X.....KX", "XS....WX", "XXXXXXXX"], config)
}

fn gates(author: &mut Author) -> Value {
    let gate = |group| author.config(&format!("/levels/0/siege/waves/0/groups/{group}/gate"));
    json!([0, 1].map(gate))
}

/// "New…" can be given up at each of its questions, with the work and its history still there.
#[test]
fn a_new_game_can_be_cancelled() {
    let mut app = room_with_triggers();
    app.app.type_text("b");
    app.click((5, 3));
    let steps = ["Gold", "A blank map", "Make the map"];
    for count in 0..=steps.len() {
        app.app.click_on("New…");
        steps[..count].iter().for_each(|step| _ = app.app.click_on(step));
        assert_eq!(app.app.has_text("unsaved work"), count == steps.len());
        app.app.press(UiKey::Escape);
        assert_eq!((app.app.layout().title, app.app.bricks()), ("Map".into(), 2));
    }
    assert_eq!(app.app.input(CTRL_Z).bricks(), 1);
}

/// A map grows and shrinks at any side in one undo step. Its walls and its triggers' places follow.
#[test]
fn a_map_is_resized_from_any_side() {
    let mut author = room_with_triggers();
    author.resize([2, 1, 1, 0]);
    let (wall, floor) = ("X".repeat(13), "X           X");
    let inside = ["X  W        X", "X   B       X", floor, "X         E X"];
    assert_eq!(author.rows(), [&[&*wall, floor][..], &inside, &[&*wall]].concat());
    assert_places(&mut author, (5, 3), (4, 3), "9,2");
    author.resize([-2, -1, -1, 0]);
    assert_eq!(author.rows(), ROOM);
    author.app.input(CTRL_Z).input(CTRL_Z);
    assert_places(&mut author, (3, 2), (2, 2), "7,1");

    assert!(author.resize([0, -3, 0, 0]).has_text("cut off a place"));
    assert!(author.app.has_text("cuts off the exit"));
    for wrong in ["122", "-8", "2147483647", "wide"] {
        author.app.click_on("Add on the left").enter_text(wrong);
        assert!(author.app.has_text("from 3 to 128") || author.app.has_text("whole number"));
        author.app.press(UiKey::Escape);
    }
    assert_eq!(author.rows(), ROOM);
}

/// Keys alone, or a finger alone, resize a classic map. Its title stays as the level's name.
#[test]
fn keys_and_fingers_resize_a_classic_map() {
    for is_touch in [false, true] {
        let text = format!("My cave\n{}", map(&["W E"]).trim_end());
        let mut author = Author::of(&[&text], json!({"size": "classic", "levels": [{}]}));
        let app = &mut author.app;
        app.context.device.is_touch = is_touch;
        if is_touch {
            app.frames(30).press_listed("Resize…").frames(30);
            let controls = app.page_view().controls;
            let left = controls.iter().find(|it| it.label == "Add on the left").unwrap();
            app.press_control(&left.id, crate::app::page_view::ControlPart::More);
            app.frames(30).press_listed("Resize it");
        } else {
            app.input(Shortcut('g'));
            for way in [Down, Right, Down, Down, Down, Down] {
                app.press(UiKey::Arrow(way));
            }
            app.press(ENTER);
        }
        assert_eq!((author.rows()[0].len(), author.rows().len()), (37, 33), "{is_touch}");
        assert_eq!(author.config("/levels/0/name"), "My cave");
        assert!(author.app.has_text("Valid"));
    }
}

/// Places follow a region that is dragged, flipped, or cut and pasted, and a thing that the hand
/// moves. They do not follow a copy.
#[test]
fn places_follow_what_moves() {
    let mut author = room_with_triggers();
    author.select((2, 2), (4, 2));
    author.drag((3, 2), (4, 3));
    assert_places(&mut author, (4, 3), (3, 3), "7,1");
    author.app.input(Shortcut('f'));
    assert_places(&mut author, (4, 3), (5, 3), "7,1");
    author.select((4, 2), (5, 3)).input(Shortcut('F'));
    assert_places(&mut author, (4, 2), (5, 2), "7,1");

    author.select((3, 2), (5, 2)).input(Shortcut('c'));
    author.paste_at((3, 4));
    assert_places(&mut author, (4, 2), (5, 2), "7,1");
    author.select((3, 2), (5, 2)).input(Shortcut('x')).input(CTRL_Z);
    author.paste_at((3, 4));
    assert_places(&mut author, (4, 2), (5, 2), "7,1");
    author.select((3, 2), (5, 2)).input(Shortcut('x'));
    author.paste_at((3, 3)).input(CTRL_Z);
    author.paste_at((5, 2));
    assert_places(&mut author, (5, 2), (6, 2), "7,1");
    author.paste_at((3, 3));
    assert_places(&mut author, (5, 2), (6, 2), "7,1");

    author.app.function(6);
    author.drag((6, 2), (8, 3));
    assert_places(&mut author, (5, 2), (8, 3), "7,1");
    author.app.input(CTRL_Z);
    assert_places(&mut author, (5, 2), (6, 2), "7,1");
}

/// A place in a line for the whole game follows only while the game has one map.
#[test]
fn shared_places_follow_only_a_single_map() {
    for (levels, expected) in [(json!([{}]), "4,2"), (json!([{}, {}]), "3,2")] {
        let config = json!({"triggers": ["when hero at 3,2: win"], "levels": levels});
        let mut author = Author::of(&ROOM, config);
        author.resize([1, 0, 0, 0]);
        assert_eq!(author.config("/triggers/0"), format!("when hero at {expected}: win"));
    }
}

/// A group keeps its gate when gates are painted, erased, moved or flipped. If its own gate is
/// erased, that is an error until another is painted.
#[test]
fn a_wave_keeps_its_gate() {
    let mut author = two_gates();
    author.app.type_text("S");
    author.click((3, 1));
    assert_eq!(gates(&mut author), json!([2, 3]));
    author.app.type_text(".");
    author.click((3, 1));
    assert_eq!(gates(&mut author), json!([1, 2]));
    author.select((1, 2), (1, 4)).input(Shortcut('F'));
    assert_eq!(gates(&mut author), json!([2, 1]));
    author.resize([1, 0, 1, 0]).input(CTRL_Z).type_text(".");
    let status = author.click((1, 2)).layout().status;
    assert!(status.contains("is sent to gate 2"), "{status}");
    author.app.type_text("S");
    assert!(author.click((4, 1)).has_text("Valid"));
    assert_eq!(gates(&mut author), json!([2, 1]));
}

/// "+" goes through the map's gates and back to all of them, and a gate can be picked on the map.
#[test]
fn a_gate_is_chosen_among_those_on_the_map() {
    let mut author = two_gates();
    author.app.tab("Waves").click_on("Wave 1");
    for expected in ["gate 2 of 2", "all gates", "gate 1 of 2"] {
        let controls = author.app.layout().controls;
        let field = controls.iter().find(|it| it.label == "From gate").unwrap().area.unwrap();
        assert!(author.app.click(field.at(field.width + 10, 10)).has_text(expected));
    }
    let gate = author.cell((1, 4));
    assert!(author.app.click_on("From gate").click(gate).has_text("gate 2 of 2"));
}

/// `go to level` follows a level through every change of order, and keeps it from being removed.
#[test]
fn links_follow_their_levels() {
    let level = |to| json!({"triggers": [format!("when time >= 9: go to level {to}")]});
    let config = json!({"hero_triggers": ["when time >= 5: go to level 3"], "levels": [level(3), level(1), level(3)]});
    let mut author = Author::of(&ROOM, config);
    let after = |author: &mut Author, button: &str| {
        author.app.click_on(button);
        let text = author.saved("config.json");
        text.split("go to level ").skip(1).map(|rest| &rest[..1]).collect::<String>()
    };
    author.app.tab("Levels");
    assert_eq!(after(&mut author, "Move down"), "3233");
    assert_eq!(after(&mut author, "Duplicate"), "42444");
    assert_eq!(after(&mut author, "Remove"), "3233");
    assert!(author.app.click_on("Remove").has_text("leads here"));
    assert_eq!(after(&mut author, "Move up"), "2322");
    assert_eq!(after(&mut author, "Undo"), "3233");
}

/// Padding keeps every tile of a small map in line, and the error counts its real columns.
#[test]
fn a_small_map_is_padded_whole() {
    for (rows, corner, columns) in [
        (&["  XXXX  ", "XXX  XXX", "XW B G E", "XXXXX   "][..], 1, "every row has 8 columns"),
        (&["W  E", " B  ", "  G "], 1, "every row has 4 columns"),
        (&["XXXXX", "XW EX", "XXXXX"], 0, "every row has 5 columns"),
    ] {
        let mut author = Author::of(rows, json!({"size": "classic", "levels": [{}]}));
        let error = Pack::load(author.folder.join("game")).unwrap_err().to_string();
        assert!(error.contains(columns), "{error}");
        author.app.click_on("Resize…").click_on("Make it 36 by 33");
        for (old, new) in rows.iter().zip(&author.rows()[corner..]) {
            assert_eq!(&&new[corner..corner + old.len()], old);
        }
        assert!(Pack::load(author.folder.join("game")).is_ok());
    }
}

/// Ctrl+V uses whatever was copied last: the editor's region, rows of a map, or neither.
#[test]
fn the_newest_copy_is_pasted() {
    let mut author = room_with_triggers();
    author.select((2, 2), (3, 2)).input(Shortcut('c'));
    assert_eq!(author.app.context.requests, [SystemRequest::CopyQuietly("B \n".into())]);
    let mut paste = |text: &str, cell| {
        author.app.context.pasted = Some(text.into());
        author.paste_at(cell).bricks()
    };
    assert_eq!(paste("B \r\n", (6, 1)), 2);
    assert_eq!(paste("Hello, Sam!", (8, 1)), 2);
    assert_eq!(paste("BBB\nB", (4, 4)), 6);
}

/// No refused edit clears Redo, even one that had begun to change the game.
#[test]
fn a_refused_edit_keeps_redo() {
    let mut author = room_with_triggers();
    author.app.type_text("b");
    author.click((5, 3)).input(CTRL_Z);
    author.resize([0, -3, 0, 0]).click_on("Close").tab("Levels").click_on("Remove");
    assert_eq!(author.app.tab("Map").input(Shortcut('y')).bricks(), 2);

    let (mut draft, _) = crate::store::draft::Storage::open(&EditTarget::NewPack, 0, None).unwrap();
    draft.copy_level(|_| false).unwrap();
    draft.undo();
    assert!(draft.try_edit(|it| it.copy_level(|_| false).and(Err::<(), _>("no".into()))).is_err());
    assert_eq!((draft.level_count(), draft.redo(), draft.level_count()), (1, true, 2));
}

/// Removing the last wave ends the siege. A level that becomes a siege keeps no exit.
#[test]
fn a_siege_comes_and_goes() {
    for has_keep in [true, false] {
        let mut author = two_gates();
        author.app.tab("Waves").click_on("Wave 1").click_exactly("Remove");
        assert_eq!(author.config("/levels/0/siege"), Value::Null);
        author.app.tab("Map").type_text("E");
        author.click(if has_keep { (6, 1) } else { (6, 3) }).tab("Waves");
        let status = author.app.click_on("Make it a tower defence").tab("Map").layout().status;
        assert!(author.app.has_text("Valid"), "{status}");
    }
}

/// A saved game is ready at its first level, whichever level was open.
#[test]
fn leaving_starts_at_the_first_level() {
    let mut author = room_with_triggers();
    author.app.press(UiKey::PageDown).input(CTRL_S).press(UiKey::Escape);
    assert_eq!((author.app.game().level(), author.app.game().pack().level_count()), (1, 2));
}

/// The web page opens its chooser for a picture, any picture that is not a PNG is told so, and a
/// saved page has the game's name.
#[test]
fn the_web_page_imports_pictures_and_names_its_copy() {
    let mut app = Author::of(&ROOM, json!({"name": "Sam's cave", "levels": [{}]}));
    let app = &mut app.app;
    app.context.device.is_web_page = true;
    app.tab("Pictures").click_on("From a file");
    assert_eq!(app.context.requests.pop(), Some(SystemRequest::ChoosePicture));
    for (name, bytes) in [("photo", &b"\xff\xd8\xff\xe0"[..]), ("a.WEBP", b"RIFF"), ("", b"GIF89a")]
    {
        app.receive(name.as_ref(), bytes);
        assert!(app.has_text("not a PNG"), "{name}");
    }
    app.input(Shortcut('e')).click_on("Save a page");
    let request = app.context.requests.pop();
    assert!(matches!(request, Some(SystemRequest::Page { title, .. }) if title == "Sam's cave"));
}

/// The author's own tiles and things come first on the bar, before the basic tiles.
#[test]
fn own_things_come_first_on_the_bar() {
    let config = json!({"breeds": {"bee": {}}, "tiles": {"gem": {}}, "levels": [{}]});
    let labels = Author::of(&ROOM, config).app.listed();
    let first = labels.iter().position(|label| label == "Gem").unwrap();
    assert_eq!(labels[first..first + 4], ["Gem", "Bee", "Floor", "Stone"]);
}

/// The buttons zoom a classic map, and two fingers then move it.
#[test]
fn buttons_zoom_the_map() {
    let folder = TempFolder::new();
    let mut app = editing(&folder, "new");
    assert!(app.click_on("Zoom in").layout().has_fit_map);
    assert_eq!(app.on_map(Sprite::Exit), []);
    assert_eq!(app.input(UiEvent::Dragged(Point::new(-900, -900))).on_map(Sprite::Exit).len(), 1);
    assert!(!app.click_on("Zoom out").layout().has_fit_map);
}
