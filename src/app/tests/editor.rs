//! Painting, testing, solving and saving in the editor.

use super::*;
use crate::assets::sprite::Sprite;
use crate::store::draft::UserPack;

pub(super) const ENTER: UiKey = UiKey::Enter;
pub(super) const CTRL_Z: UiEvent = UiEvent::Shortcut('z');
pub(super) const CTRL_S: UiEvent = UiEvent::Shortcut('s');

/// A path that is not there opens as a blank maze, with no question about its kind.
pub(super) fn editing(folder: &TempFolder, name: &str) -> App {
    let target = match EditTarget::at(&folder.join(name)) {
        EditTarget::NewAt(path) => EditTarget::Pack(Source::Config(path)),
        target => target,
    };
    App::editing(target, 1, scene(&["WE"]).game, context(&folder.join("data")))
}

/// The middle of a tile of the drawing.
pub(super) fn middle(column: usize, row: usize) -> Point {
    at(column, row) + Point::new(10, 10)
}

impl App {
    pub(super) fn type_text(&mut self, text: &str) -> &mut Self {
        for character in text.chars() {
            self.handle(UiEvent::Typed(character));
        }
        self
    }

    pub(super) fn function(&mut self, number: u8) -> &mut Self {
        self.press(UiKey::Function(number))
    }

    pub(super) fn drag(&mut self, button: Mouse, from: Point, to: Point) -> &mut Self {
        self.input(UiEvent::MouseDown(button, from))
            .input(UiEvent::PointerMoved(to))
            .input(UiEvent::MouseUp(button, to))
    }

    /// Returns each place where this sprite is on the map.
    pub(super) fn on_map(&self, sprite: Sprite) -> Vec<Point> {
        self.picture().positions_of(sprite).into_iter().filter(|at| at.y < 660).collect()
    }

    pub(super) fn bricks(&self) -> usize {
        self.on_map(Sprite::Brickwall).len()
    }

    /// The solver gives up when its time is spent, which is long before these frames are.
    pub(super) fn wait_for_solver(&mut self) -> &mut Self {
        for _ in 0..60_000 {
            if self.is_at_rest() {
                return self;
            }
            std::thread::sleep(Duration::from_millis(1));
            self.advance(Duration::from_millis(1));
        }
        panic!("the solver never answered");
    }
}

/// A typed symbol picks its tile, a fast drag leaves no gaps and is one step, and right erases.
#[test]
fn the_mouse_paints_and_erases() {
    let folder = TempFolder::new();
    let mut app = editing(&folder, "new");
    assert_eq!(app.type_text("b").drag(Mouse::Left, middle(2, 2), middle(12, 7)).bricks(), 16);
    assert_eq!(app.drag(Mouse::Right, middle(2, 2), middle(2, 2)).bricks(), 15);
    assert_eq!([app.input(CTRL_Z).bricks(), app.input(CTRL_Z).bricks()], [16, 0]);
    assert_eq!(app.input(UiEvent::Shortcut('y')).bricks(), 16);
    assert!(app.type_text("q").has_text("`q` has no meaning"));
}

/// A rectangle is an outline, fill stops at it, and nothing but stone goes on the border.
#[test]
fn shapes_and_fill() {
    let folder = TempFolder::new();
    let mut app = editing(&folder, "new");
    assert_eq!(
        app.type_text("b").function(3).drag(Mouse::Left, middle(2, 2), middle(6, 5)).bricks(),
        14
    );
    assert_eq!(app.type_text("g").function(4).click(middle(3, 3)).on_map(Sprite::Gremlin).len(), 6);
    assert_eq!(
        app.type_text("b")
            .function(2)
            .drag(Mouse::Left, middle(30, 9), Point::new(900, 210))
            .bricks(),
        18
    );
    assert!(app.click(Point::new(5, 45)).has_text("border"));
    assert!(app.press(UiKey::Escape).has_text("Valid"));
}

/// The hand moves a thing by two clicks, the eyedropper picks one, and a painted start moves.
#[test]
fn hand_eyedropper_and_start() {
    let folder = TempFolder::new();
    let mut app = editing(&folder, "new");
    assert_eq!(
        app.function(6).click(middle(33, 30)).click(middle(4, 4)).on_map(Sprite::Exit),
        [at(4, 4)]
    );
    assert_eq!(
        app.function(5).click(middle(0, 0)).click(middle(9, 9)).on_map(Sprite::WizardRight),
        [at(9, 9)]
    );
}

/// With the keyboard alone: held Enter paints a stroke, two presses make a line, Delete erases, and
/// the palette and the settings can be reached.
#[test]
fn the_keyboard_alone_is_enough() {
    let folder = TempFolder::new();
    let mut app = editing(&folder, "new");
    let right = UiKey::Arrow(Right);
    let down = UiKey::Arrow(Down);
    app.press(UiKey::Tab)
        .press(right)
        .press(ENTER)
        .input(UiEvent::KeyDown(ENTER))
        .press(right)
        .press(right)
        .input(UiEvent::KeyUp(ENTER));
    assert_eq!(app.function(2).press(ENTER).press(down).press(down).press(ENTER).bricks(), 5);
    assert_eq!(app.function(1).press(UiKey::Delete).bricks(), 4);
    assert!((0..20).any(|_| app.press(UiKey::Tab).has_text("Game's name")));
    assert!(
        app.press(ENTER).type_text("Cavex").press(UiKey::Backspace).press(ENTER).has_text("Cave")
    );
    assert_eq!(
        app.input(CTRL_S).press(UiKey::Escape).press(UiKey::Escape).game().pack().name(),
        Some("Cave")
    );
}

/// The palette has every row of the symbol table, and hovering explains tiles and tools.
#[test]
fn hovering_explains() {
    let folder = TempFolder::new();
    let mut app = editing(&folder, "new");
    assert!(app.input(UiEvent::PointerMoved(Point::new(100, 675))).has_text("F4 Fill"));
    assert!(app.input(UiEvent::PointerMoved(middle(0, 0))).has_text("Wizard (W)"));
    app.press(UiKey::Tab);
    for entry in crate::pack::symbols::TABLE {
        let texts = app.picture().texts;
        let name = texts.iter().find(|(text, ..)| *text == entry.title()).expect(entry.name);
        assert!(
            app.input(UiEvent::PointerMoved(name.1)).has_text(&entry.help[..12]),
            "{}",
            entry.name
        );
    }
}

/// Problems show as they are drawn, and stop a test play until they are fixed.
#[test]
fn problems_show_at_once() {
    let folder = TempFolder::new();
    let mut app = editing(&folder, "new");
    assert!(app.type_text("3").click(middle(5, 5)).has_text("no partner"));
    assert!(app.click(middle(9, 5)).has_text("Valid"));
    assert!(app.click(middle(0, 0)).has_text("no start"));
    assert!(app.function(7).has_text("Fix this first"));
    assert!(app.is_at_rest());
}

/// A test play leaves the draft unchanged, whether it ends by Esc, a win or a loss.
#[test]
fn a_test_play_leaves_the_draft_alone() {
    for (row, frames, leave) in
        [("WB  E", 30, UiKey::Escape), ("WBE", 200, SPACE), ("WGXE", 400, SPACE)]
    {
        let folder = TempFolder::new();
        folder.write("a.txt", map(&[row]));
        let mut app = editing(&folder, "a.txt");
        let before = app.picture().sprites;
        assert!(!app.function(7).press(SPACE).hold(UiKey::Arrow(Right), frames).is_at_rest());
        assert!(app.press(leave).is_at_rest());
        assert!(app.picture().sprites == before);
        assert!(app.input(UiEvent::CloseRequested).has_quit);
        assert!(crate::platform::disk::list(&folder.join("data/replays")).is_empty());
    }
}

/// The solver's route is drawn until the map changes, and a hopeless level gets its reason.
#[test]
fn the_solver_answers() {
    let folder = TempFolder::new();
    folder.write("a.txt", map(&["W B E"]));
    let mut app = editing(&folder, "a.txt");
    let plain = app.picture().rectangles.len();
    assert!(app.function(8).has_text("Solving"));
    assert!(app.wait_for_solver().has_text("Won in"));
    assert!(app.picture().rectangles.len() > plain + 20);
    assert!(!app.click(middle(1, 0)).has_text("Won in"));
    assert!(app.function(8).wait_for_solver().has_text("This level cannot be won: stone"));
}

/// Closing with unsaved work asks first. Saving from there goes on to play what was made.
#[test]
fn closing_asks_first() {
    let folder = TempFolder::new();
    let mut app = editing(&folder, "new");
    assert!(app.click(middle(5, 5)).input(UiEvent::CloseRequested).has_text("unsaved work"));
    assert!(!app.has_quit);
    assert!(
        app.press(UiKey::Escape).press(UiKey::Escape).click_on("Save it").has_text("Level select")
    );
    assert!(app.game().world().tiles[cell(5, 5)].is_wall());
    assert!(app.click_exactly("More").has_text("new"));
    let mut app = editing(&folder, "new");
    assert!(
        app.click(middle(6, 6)).input(UiEvent::CloseRequested).click_on("Throw it away").has_quit
    );
    assert!(!editing(&folder, "new").has_text("unsaved work"));
}

/// After a kill the work is offered back, also from the menu, and stays until it is decided.
#[test]
fn a_killed_editor_offers_its_work_back() {
    let folder = TempFolder::new();
    editing(&folder, "new").type_text("b").click(middle(5, 5));
    let mut app = editing(&folder, "new");
    assert_eq!(app.click_on("Keep it for later").bricks(), 0);
    app.press(UiKey::Escape).click_on("Editor").click_on("Unsaved work: new");
    assert_eq!(app.click_on("Bring it back").bricks(), 1);
    drop(app);
    assert_eq!(editing(&folder, "new").click_on("Throw it away").bricks(), 0);
    assert!(!editing(&folder, "new").has_text("unsaved work"));
}

/// Cropping and overwriting ask first, a failed save says why, and broken JSON is shown.
#[test]
fn risky_steps_ask_first() {
    let folder = TempFolder::new();
    folder.write("a.txt", map(&["W E"]).repeat(2));
    let mut app = editing(&folder, "a.txt");
    assert!(app.click(middle(1, 0)).click_on("Make it 36 by 33").has_text("Valid"));
    folder.write("a.txt", "theirs");
    assert!(app.input(CTRL_S).click_on("Replace it").has_text("Saved"));
    assert!(editing(&folder, "a.txt/pack").input(CTRL_S).has_text("Your work is still here"));
    folder.write("bad/config.json", "{,}");
    assert!(editing(&folder, "bad").click_on("Try again").has_text("broken JSON"));
}

/// Work on a lone map is offered back whether or not the map has gained a config, and whether the
/// editor was killed or the work put aside.
#[test]
fn a_lone_maps_work_is_always_offered_back() {
    for (saves_config, is_killed) in [(false, true), (true, true), (true, false)] {
        let folder = TempFolder::new();
        let mut app = editing(&folder, "cave.txt");
        app.tab("Game").fill_in("Lives", "5").tab("Map");
        if saves_config {
            app.input(CTRL_S);
        }
        app.type_text("b").click(middle(5, 5));
        assert!(is_killed || app.input(UiEvent::CloseRequested).click_on("Put it aside").has_quit);
        drop(app);
        assert_eq!(editing(&folder, "cave.txt").click_on("Bring it back").bricks(), 1);
    }
}

/// Undo leaves nothing stale behind: no verdict on another map, and no brush with no meaning.
#[test]
fn undo_leaves_nothing_stale() {
    let folder = TempFolder::new();
    folder.write("a.txt", map(&["W E"]));
    let mut app = editing(&folder, "a.txt");
    assert!(
        !app.click(middle(1, 0))
            .function(8)
            .wait_for_solver()
            .input(CTRL_Z)
            .has_text("cannot be won")
    );
    let shield = app.press(UiKey::Tab).on_map(Sprite::Shield)[0];
    assert!(app.click(shield).input(CTRL_Z).click(middle(5, 5)).has_text("Valid"));
}

/// Each way of being the wrong shape is marked on the map, and told at that place.
#[test]
fn a_misshapen_map_is_marked() {
    let whole = map(&["W E"]);
    for (text, (column, row), words) in [
        (whole.replacen("W", "WXX", 1), (34, 0), "38 columns"),
        (whole.replacen("W E", "W", 1), (33, 0), "34 columns"),
        (whole.replacen("W E", "W\tE", 1), (1, 0), "a tab"),
    ] {
        let folder = TempFolder::new();
        folder.write("a.txt", text);
        let mut app = editing(&folder, "a.txt");
        let texts = app.input(UiEvent::PointerMoved(middle(column, row))).picture().texts;
        assert!(texts.iter().any(|(text, at, _)| at.y < 660 && text.contains(words)), "{words}");
    }
}

/// The longest file name and verdict leave room for the keys beside them.
#[test]
fn the_status_line_fits() {
    let folder = TempFolder::new();
    let name = "a-map-with-a-very-long-name-indeed.txt";
    folder.write(name, map(&["W  E"]));
    let mut app = editing(&folder, name);
    assert!(
        app.type_text("b").click(middle(1, 0)).function(8).wait_for_solver().has_text("Won in")
    );
}

/// Setting hearts or lives takes the other out, so that neither is ignored with a warning.
#[test]
fn hearts_and_lives_replace_each_other() {
    let folder = TempFolder::new();
    let mut app = editing(&folder, "new");
    for (setting, number) in [("Hearts", 7), ("Lives", 5)] {
        app.tab("Game").fill_in(setting, &number.to_string()).input(CTRL_S);
        let pack = crate::Pack::load(folder.join("new")).unwrap();
        assert_eq!((pack.lives(), pack.warnings()), (number, &[][..]));
    }
}

/// In a siege's test play, the first Esc puts the chosen card back and the second one leaves.
#[test]
fn escape_puts_a_card_back_before_it_ends_a_test_play() {
    let folder = TempFolder::new();
    let mut app = editing(&folder, "new");
    app.begin("Tower defence", "The Long Bend").function(7).click_on("Arrow");
    assert_ne!(app.press(UiKey::Escape).layout().title, "Map");
    assert_eq!(app.press(UiKey::Escape).layout().title, "Map");
}

/// Each new pack and each copy gets a name of its own, and the web page shows no storage path.
#[test]
fn packs_have_names_that_tell_them_apart() {
    let folder = TempFolder::new();
    let open = |target| App::editing(target, 1, scene(&["WE"]).game, context(&folder));
    for _ in 0..2 {
        open(EditTarget::NewPack).click_on("Maze").press(ENTER).input(CTRL_S);
        open(EditTarget::Pack(Source::classic())).input(CTRL_S);
    }
    let packs = || UserPack::all_in(&folder.join("packs"));
    let maze = packs().into_iter().find(|pack| pack.name == "My maze").unwrap();
    for _ in 0..2 {
        maze.copy(&DataFolder(folder.to_path_buf())).unwrap();
    }
    let names: Vec<_> = packs().into_iter().map(|pack| pack.name).collect();
    assert_eq!(
        names,
        [
            "My classic",
            "My classic 2",
            "My maze",
            "My maze (copy)",
            "My maze (copy) 2",
            "My maze 2"
        ]
    );

    let mut app = open(EditTarget::Pack(maze.source()));
    app.context.device.is_web_page = true;
    std::fs::write(maze.folder.join("level1.txt"), "changed").unwrap();
    assert!(app.type_text("b").click(middle(5, 5)).input(CTRL_S).has_text("level1.txt"));
    assert!(!app.has_text("pack-"));
    assert!(!app.click_on("Replace it").has_text("pack-"));
}

/// The second click of a double click on the Tiles page does not paint on the map behind it.
#[test]
fn a_double_click_on_a_tile_paints_nothing() {
    let folder = TempFolder::new();
    let mut app = editing(&folder, "new");
    let heart = app.tab("Palette").on_map(Sprite::Heart)[0];
    assert_eq!(app.click(heart).click(heart).on_map(Sprite::Heart), []);
}
