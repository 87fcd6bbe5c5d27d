use super::*;
use crate::assets::sprite::Sprite;
use crate::store::draft::Subject;

pub(super) const ENTER: Button = Button::Enter;
pub(super) const CTRL_Z: UiEvent = UiEvent::Shortcut('z');
pub(super) const CTRL_S: UiEvent = UiEvent::Shortcut('s');

pub(super) fn editing(folder: &TempFolder, name: &str) -> App {
    let behind = Play::new(Source::classic(), scene(&["WE"]).game);
    App::editing(Subject::at(&folder.join(name)), 1, behind, context(&folder.join("data")))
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
        self.press(Button::Function(number))
    }

    pub(super) fn drag(&mut self, button: Mouse, from: Point, to: Point) -> &mut Self {
        self.send(UiEvent::MouseDown(button, from))
            .send(UiEvent::PointerMoved(to))
            .send(UiEvent::MouseUp(button, to))
    }

    /// Where a sprite is on the map.
    pub(super) fn on_map(&self, sprite: Sprite) -> Vec<Point> {
        self.picture().places_of(sprite).into_iter().filter(|at| at.y < 660).collect()
    }

    pub(super) fn bricks(&self) -> usize {
        self.on_map(Sprite::Brickwall).len()
    }

    /// The solver gives up when its time is spent, which is long before these frames are.
    fn wait_for_solver(&mut self) -> &mut Self {
        for _ in 0..60_000 {
            if self.is_at_rest() {
                return self;
            }
            std::thread::sleep(Duration::from_millis(1));
            self.update(Duration::from_millis(1));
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
    assert_eq!([app.send(CTRL_Z).bricks(), app.send(CTRL_Z).bricks()], [16, 0]);
    assert_eq!(app.send(UiEvent::Shortcut('y')).bricks(), 16);
    assert!(app.type_text("q").says("`q` has no meaning"));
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
    assert!(app.click(Point::new(5, 45)).says("border") && app.press(Button::Escape).says("Valid"));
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
    let right = Button::Arrow(Right);
    let down = Button::Arrow(Down);
    app.press(Button::Tab)
        .press(right)
        .press(right)
        .press(right)
        .press(ENTER)
        .send(UiEvent::KeyDown(ENTER))
        .press(right)
        .press(right)
        .send(UiEvent::KeyUp(ENTER));
    assert_eq!(app.function(2).press(ENTER).press(down).press(down).press(ENTER).bricks(), 5);
    assert_eq!(app.function(1).press(Button::Delete).bricks(), 4);
    assert!((0..20).any(|_| app.press(Button::Tab).says("Pack name")));
    assert!(
        app.press(down)
            .press(ENTER)
            .type_text("Cavex")
            .press(Button::Backspace)
            .press(ENTER)
            .says("Cave")
    );
    assert_eq!(
        app.send(CTRL_S).press(Button::Escape).press(Button::Escape).play.game().pack().name(),
        Some("Cave")
    );
}

/// The palette has every row of the symbol table, and hovering explains tiles and tools.
#[test]
fn hovering_explains() {
    let folder = TempFolder::new();
    let mut app = editing(&folder, "new");
    assert!(app.send(UiEvent::PointerMoved(Point::new(100, 675))).says("F4 Fill"));
    assert!(app.send(UiEvent::PointerMoved(middle(0, 0))).says("Wizard (W)"));
    app.press(Button::Tab);
    for entry in crate::pack::symbols::TABLE {
        let texts = app.picture().texts;
        let name = texts.iter().find(|(text, ..)| *text == entry.title()).expect(entry.name);
        assert!(app.send(UiEvent::PointerMoved(name.1)).says(&entry.help[..12]), "{}", entry.name);
    }
}

/// Problems show as they are drawn, and stop a trial until they are mended.
#[test]
fn problems_show_at_once() {
    let folder = TempFolder::new();
    let mut app = editing(&folder, "new");
    assert!(app.type_text("3").click(middle(5, 5)).says("no partner"));
    assert!(app.click(middle(9, 5)).says("Valid"));
    assert!(
        app.click(middle(0, 0)).says("no start")
            && app.function(7).says("Mend this first")
            && app.is_at_rest()
    );
}

/// A trial plays the draft, and comes back to it unchanged by Esc, a win or a loss.
#[test]
fn a_trial_leaves_the_draft_alone() {
    for (row, frames, leave) in
        [("WB  E", 30, Button::Escape), ("WBE", 200, SPACE), ("WGXE", 400, SPACE)]
    {
        let folder = TempFolder::new();
        folder.write("a.txt", map(&[row]));
        let mut app = editing(&folder, "a.txt");
        let before = app.picture().sprites;
        assert!(!app.function(7).press(SPACE).hold(Button::Arrow(Right), frames).is_at_rest());
        assert!(app.press(leave).is_at_rest() && app.picture().sprites == before);
        assert!(
            app.send(UiEvent::CloseRequested).has_quit
                && crate::platform::disk::list(&folder.join("data/replays")).is_empty()
        );
    }
}

/// The solver's route is drawn until the map changes, and a hopeless level gets its reason.
#[test]
fn the_solver_answers() {
    let folder = TempFolder::new();
    folder.write("a.txt", map(&["W B E"]));
    let mut app = editing(&folder, "a.txt");
    let plain = app.picture().rectangles.len();
    assert!(
        app.function(8).says("Solving")
            && app.wait_for_solver().says("Won in")
            && app.picture().rectangles.len() > plain + 20
    );
    assert!(!app.click(middle(1, 0)).says("Won in"));
    assert!(app.function(8).wait_for_solver().says("This level cannot be won: stone"));
}

/// Closing with unsaved work asks first. Saving from there goes on to play what was made.
#[test]
fn closing_asks_first() {
    let folder = TempFolder::new();
    let mut app = editing(&folder, "new");
    assert!(
        app.click(middle(5, 5)).send(UiEvent::CloseRequested).says("unsaved work") && !app.has_quit
    );
    assert!(
        app.press(Button::Escape).press(Button::Escape).click_on("Save it").says("Level select")
    );
    assert!(
        app.play.game().world().tiles[cell(5, 5)].is_wall()
            && app.click_exactly("More").says("new")
    );
    let mut app = editing(&folder, "new");
    assert!(
        app.click(middle(6, 6)).send(UiEvent::CloseRequested).click_on("Throw it away").has_quit
    );
    assert!(!editing(&folder, "new").says("unsaved work"));
}

/// After a kill the work is offered back, also from the menu, and stays until it is decided.
#[test]
fn a_killed_editor_offers_its_work_back() {
    let folder = TempFolder::new();
    editing(&folder, "new").type_text("b").click(middle(5, 5));
    let mut app = editing(&folder, "new");
    assert_eq!(app.click_on("Keep it for later").bricks(), 0);
    app.press(Button::Escape).click_on("Editor").click_on("Unsaved work: new");
    assert_eq!(app.click_on("Bring it back").bricks(), 1);
    drop(app);
    assert_eq!(editing(&folder, "new").click_on("Throw it away").bricks(), 0);
    assert!(!editing(&folder, "new").says("unsaved work"));
}

/// Cropping and overwriting ask first, a failed save says why, and broken JSON is shown.
#[test]
fn risky_steps_ask_first() {
    let folder = TempFolder::new();
    folder.write("a.txt", map(&["W E"]).repeat(2));
    let mut app = editing(&folder, "a.txt");
    assert!(app.click(middle(1, 0)).click_on("Make it 36 by 33").says("Valid"));
    folder.write("a.txt", "theirs");
    assert!(app.send(CTRL_S).click_on("Replace it").says("Saved"));
    assert!(editing(&folder, "a.txt/pack").send(CTRL_S).says("Your work is still here"));
    folder.write("bad/config.json", "{,}");
    assert!(editing(&folder, "bad").click_on("Try again").says("broken JSON"));
}

/// Work on a lone map is offered back whether or not the map has gained a config, and whether the
/// editor was killed or the work put aside.
#[test]
fn a_lone_maps_work_is_always_offered_back() {
    for (saves_config, is_killed) in [(false, true), (true, true), (true, false)] {
        let folder = TempFolder::new();
        let mut app = editing(&folder, "cave.txt");
        app.tab("Pack").fill_in("Lives", "5").tab("Map");
        if saves_config {
            app.send(CTRL_S);
        }
        app.type_text("b").click(middle(5, 5));
        assert!(is_killed || app.send(UiEvent::CloseRequested).click_on("Put it aside").has_quit);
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
        !app.click(middle(1, 0)).function(8).wait_for_solver().send(CTRL_Z).says("cannot be won")
    );
    let shield = app.press(Button::Tab).on_map(Sprite::Shield)[0];
    assert!(app.click(shield).send(CTRL_Z).click(middle(5, 5)).says("Valid"));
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
        let texts = app.send(UiEvent::PointerMoved(middle(column, row))).picture().texts;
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
    assert!(app.type_text("b").click(middle(1, 0)).function(8).wait_for_solver().says("Won in"));
}

/// Setting hearts or lives takes the other out, so that neither is ignored with a warning.
#[test]
fn hearts_and_lives_replace_each_other() {
    let folder = TempFolder::new();
    let mut app = editing(&folder, "new");
    for (setting, number) in [("Hearts", 7), ("Lives", 5)] {
        app.tab("Pack").fill_in(setting, &number.to_string()).send(CTRL_S);
        let pack = crate::Pack::load(folder.join("new")).unwrap();
        assert_eq!((pack.lives(), pack.warnings()), (number, &[][..]));
    }
}
