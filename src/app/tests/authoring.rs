//! Making games through the editor's events alone: whole ones, and then a page at a time.

use super::editor::{CTRL_S, CTRL_Z, ENTER, editing, middle};
use super::*;
use crate::assets::sprite::{Bitmap, Sprite};
use crate::editor::Page;
use crate::game::Checksum;
use crate::game::State;
use crate::pack::Pack;
use crate::solver;
use crate::store::draft::Genre;
use crate::world::Tile;
use std::ops::ControlFlow;

impl App {
    /// Starts a game of this genre in a blank editor.
    pub(super) fn begin(&mut self, genre: &str, map: &str) -> &mut Self {
        self.tab("New…").click_on(genre).click_on(map)
    }

    pub(super) fn tab(&mut self, name: &str) -> &mut Self {
        let name = if name == "Triggers" { Page::Triggers.full_name() } else { name };
        let page = Page::ALL.into_iter().find(|page| page.full_name().starts_with(name));
        let mut click_in_row = |name: &str, tops: std::ops::Range<i32>| {
            let texts = self.picture().texts;
            let tab = texts.iter().find(|(text, at, _)| text == name && tops.contains(&at.y));
            tab.map(|tab| _ = self.click(tab.1))
        };
        click_in_row(page.map_or(name, |page| page.tab()), 0..20)
            .unwrap_or_else(|| panic!("no `{name}`"));
        page.and_then(|page| click_in_row(page.name(), 20..50));
        self
    }

    /// Opens the rarer settings, and scrolls down to this one.
    pub(super) fn more(&mut self, label: &str) -> &mut Self {
        let button = self.place_of("More settings", |text| text == "More settings");
        if !self.has_text("Fewer settings") {
            self.click(button);
        }
        self.input(UiEvent::PointerMoved(button - Point::new(0, 30)));
        for _ in 0..30 {
            if !self.picture().texts.iter().any(|(text, ..)| text == label) {
                self.input(UiEvent::Wheel(Down));
            }
        }
        self
    }

    /// Returns the text that is `index` places to the right of a row's label.
    #[track_caller]
    fn beside(&self, label: &str, index: usize) -> (String, Point) {
        let texts = self.picture().texts;
        let is_label = |(text, at, style): &&(String, Point, crate::draw::Style)| {
            text == label && at.y > 20 && style.scale == 1 && at.x > 90
        };
        let row = texts.iter().rfind(is_label).unwrap_or_else(|| panic!("no row `{label}`")).1;
        let mut rest: Vec<_> =
            texts.iter().filter(|(_, at, _)| at.y == row.y && at.x > row.x).collect();
        rest.sort_by_key(|(text, at, _)| (text == "-", at.x));
        (rest[index].0.clone(), rest[index].1)
    }

    #[track_caller]
    pub(super) fn value_of(&self, label: &str) -> String {
        self.beside(label, 0).0
    }

    #[track_caller]
    pub(super) fn click_value(&mut self, label: &str) -> &mut Self {
        self.click(self.beside(label, 0).1)
    }

    #[track_caller]
    pub(super) fn fill_in(&mut self, label: &str, text: &str) -> &mut Self {
        self.click_value(label).type_text(text).press(ENTER)
    }

    /// Clicks a row's `-`, `+` or `×`.
    #[track_caller]
    pub(super) fn sign(&mut self, label: &str, sign: &str) -> &mut Self {
        let place = (1..).map(|index| self.beside(label, index)).find(|(text, _)| text == sign);
        self.click(place.unwrap().1)
    }

    pub(super) fn enter_text(&mut self, text: &str) -> &mut Self {
        self.type_text(text).press(ENTER)
    }

    /// Draws a line in the designer, on a picture of 20 by 20.
    pub(super) fn pencil(&mut self, from: (i32, i32), to: (i32, i32)) -> &mut Self {
        let at = |(x, y)| Point::new(20 + 22 * x, 74 + 22 * y);
        self.drag(Mouse::Left, at(from), at(to))
    }

    pub(super) fn click_sprite(&mut self, sprite: Sprite) -> &mut Self {
        let place = *self.picture().positions_of(sprite).last().expect("no such sprite");
        self.click(place + Point::new(8, 8))
    }
}

pub(super) fn saved(app: &mut App, folder: &TempFolder) -> Pack {
    app.input(CTRL_S);
    Pack::load(folder.join("new")).unwrap_or_else(|error| panic!("{error}"))
}

/// Solves each level in turn. Returns the game as it was at the end of each.
pub(super) fn solved(pack: &Pack) -> Vec<Game> {
    let mut game = Game::new(pack, 0);
    let mut ends = Vec::new();
    for level in 1..=pack.level_count() {
        let mut steps = 0..400_000;
        let mut watch =
            |_| steps.next().map_or(ControlFlow::Break(()), |_| ControlFlow::Continue(()));
        game.play_script(&solver::solve(&game, level, &mut watch).unwrap());
        ends.push(game.clone());
    }
    assert_eq!(game.state(), State::Won);
    ends
}

/// Clicks and typing alone make three levels, a tower, a monster and a goal. The solver then wins
/// the game with that tower, and by that goal.
#[test]
fn a_tower_defence_is_made_and_won() {
    let folder = TempFolder::new();
    let mut app = editing(&folder, "new");
    app.begin("Tower defence", "The Long Bend").tab("Levels");
    app.click_on("Add a level").click_on("Two Roads").click_on("Add a level").click_on("Lakeside");

    app.tab("Enemies").click_on("New enemy").enter_text("Big grub").fill_in("Takes", "20");
    app.click_on("Draw it").click_on("Clear").pencil((3, 10), (16, 10)).click_on("Done");
    assert!(app.click_on("Send in a wave").has_text("Wave 6"));
    for _ in 0..4 {
        app.click_on("Move up");
    }

    app.tab("Towers").click_on("New tower").enter_text("Zapper").fill_in("Damage", "25");
    app.click_on("Pick a picture")
        .click_on("Draw a new one")
        .pencil((9, 2), (9, 18))
        .click_on("Done");
    app.tab("Waves").click_on("Coins and castle").click_value("Towers for sale");
    app.click_on("Arrow").click_on("Mortar").click_on("Frost").click_on("Close");

    app.tab("Triggers").click_on("Add a trigger");
    for word in ["when", "beaten", "Big_grub", ">=", "5", ":", "win"] {
        app.click_exactly(word);
    }
    assert!(app.has_text("Beat 5 Big grubs"));
    assert!(app.click_on("Done").has_text("Valid"));

    let pack = saved(&mut app, &folder);
    assert_eq!((pack.level_count(), pack.warnings()), (3, &[][..]));
    for (name, painted) in [("big_grub", 4 * 14), ("zapper", 17)] {
        let png = std::fs::read(folder.join(format!("new/resources/{name}.png"))).unwrap();
        let pixels = Bitmap::decode(&png, Sprite::own(0)).unwrap().bytes;
        assert_eq!(pixels.chunks(4).filter(|pixel| pixel[3] > 0).count(), painted, "{name}");
    }
    let ends = solved(&pack);
    let siege = ends[2].world().siege.as_deref().unwrap();
    assert!(siege.waves.begun < 6);
    assert!(!siege.towers.is_empty());
    assert!(siege.towers.iter().all(|tower| siege.kinds[tower.kind.0].name == "Zapper"));
}

/// The editor can build a maze, a Gold level and a dungeon from presets, with a goal on the last level.
#[test]
fn every_other_kind_is_made_and_won() {
    for (genre, goal) in [
        (Genre::Maze, "Beat some enemies"),
        (Genre::Gold, "Score some points"),
        (Genre::Dungeon, "Last for a time"),
    ] {
        let folder = TempFolder::new();
        let mut app = editing(&folder, "new");
        let presets = genre.presets();
        app.begin(genre.info().title, presets[0].name()).tab("Levels");
        for preset in &presets[1..] {
            app.click_on("Add a level").click_on(preset.name());
        }
        for exit in app.tab("Map").on_map(Sprite::Exit) {
            app.drag(Mouse::Right, exit, exit);
        }
        app.tab("Triggers").click_on("Add a goal").click_on(goal).enter_text("2");
        let pack = saved(&mut app, &folder);
        assert_eq!((pack.level_count(), pack.warnings()), (3, &[][..]), "{genre:?}");
        assert!(solved(&pack)[2].world().has_fired(0), "{genre:?}");
    }
}

/// Any preset goes into a pack of any kind with all that it needs, is as valid there, and starts safely.
#[test]
fn presets_mix() {
    for first in Genre::ALL {
        let (mut draft, _) =
            crate::store::draft::Storage::open(&crate::store::draft::EditTarget::NewPack, 0, None)
                .unwrap();
        draft.start_from_preset(&first.presets()[0], |_| false).unwrap();
        let others = Genre::ALL
            .into_iter()
            .filter(|&genre| (genre == Genre::Duel) == (first == Genre::Duel));
        for preset in others.flat_map(Genre::presets) {
            draft.add_preset(&preset, |_| false).unwrap();
            let files = draft.files_of_current_level();
            let pack = crate::pack::source::MemoryPack { name: "p".into(), files, resources: None }
                .load()
                .unwrap();
            let level = pack.level(1).unwrap();
            assert_eq!(pack.warnings(), [], "{} in {first:?}", preset.name());
            assert!(preset.things().iter().all(|(cell, thing)| level.tiles[cell] == thing.tile()));
            assert_eq!(
                (&level.rules.heroes, level.rules.theme),
                (&preset.rules().heroes, preset.rules().theme)
            );
            for seed in (0..100).filter(|_| preset.genre == first) {
                assert!(Scene::of(&pack, seed).run("180").game.lives() >= pack.lives());
            }
        }
    }
}

/// One of our breeds comes whole. Its new name goes everywhere, and it cannot be removed while in use.
#[test]
fn a_breed_is_taken_renamed_and_removed() {
    let folder = TempFolder::new();
    let mut app = editing(&folder, "new");
    app.tab("Enemies")
        .click_on("Take one of ours")
        .click_on("Zombie")
        .click_on("Put on the map")
        .click(middle(9, 9));
    app.tab("Triggers")
        .click_on("Add a trigger")
        .enter_text("when beaten zombie = 1: spawn zombie 3 3");
    app.tab("Enemies").click_on("Rename").enter_text("Old Bones");
    let pack = saved(&mut app, &folder);
    let dungeon = Pack::load("dungeon").unwrap();
    let breeds = &dungeon.config().breeds.table;
    let zombie = breeds.iter().find(|breed| breed.name == "zombie").unwrap().clone();
    assert_eq!(
        pack.config().breeds.table[2],
        crate::world::Breed { name: "Old_Bones".into(), ..zombie }
    );
    assert!(app.click_on("Remove").has_text("in the triggers"));
    assert!(
        app.tab("Triggers")
            .click_on("Remove T1")
            .tab("Enemies")
            .click_on("Remove")
            .has_text("in the map of")
    );
    app.tab("Map").drag(Mouse::Right, middle(9, 9), middle(9, 9)).tab("Enemies");
    assert!(!app.click_on("Remove").has_text("Old Bones"));
    assert!(app.input(CTRL_Z).has_text("Old Bones"));
}

/// Research brings its tower, an upgrade shows what it inherits, and research follows a renamed tower.
#[test]
fn research_keeps_its_tower() {
    let folder = TempFolder::new();
    let mut app = editing(&folder, "new");
    app.begin("Tower defence", "Lakeside")
        .tab("Research")
        .click_on("Take one of ours")
        .click_on("Dragon fire");
    app.tab("Towers").click_on("Flame").click_on("Rename").enter_text("torch tower");
    assert!(app.click_exactly("Remove").has_text("in the research"));
    assert_eq!(
        [app.click_on("Add upgrade").value_of("Damage"), app.value_of("Shoots as far as")],
        ["15", "2.5 tiles"]
    );
    let pack = saved(&mut app, &folder);
    let tower = &pack.catalog().towers[pack.catalog().research[0].unlocks.unwrap().0];
    assert_eq!((&*tower.name, tower.ranks.len()), ("torch_tower", 4));
}

/// The graph follows the waves, and a test can begin at any of them with the coins of those before.
#[test]
fn waves_are_graphed_and_tried() {
    let folder = TempFolder::new();
    let mut app = editing(&folder, "new");
    assert!(app.begin("Tower defence", "The Long Bend").tab("Waves").has_text("up to 156"));
    assert!(app.click_on("Wave 2").fill_in("How many", "50").has_text("up to 600"));
    assert!(app.click_on("Add a group").has_text("up to 645"));
    assert!(app.click_on("Remove this group").has_text("up to 600"));
    assert!(app.click_on("Play it").has_text("Start wave 2"));
    assert!(app.has_text("133"));
    app.press(UiKey::Escape).click_exactly("Remove").click_exactly("Remove");
    assert!(app.click_exactly("Remove").has_text("has no waves"));
}

/// A keep on an ordinary level leads to the page that makes it a tower defence.
#[test]
fn any_level_can_be_besieged() {
    let folder = TempFolder::new();
    let mut app = editing(&folder, "new");
    app.tab("Palette")
        .click_on("Gate")
        .click(middle(3, 3))
        .tab("Palette")
        .click_on("Castle")
        .click(middle(33, 30));
    assert!(app.input(CTRL_S).has_text("cannot be played yet"));
    assert!(folder.join("new/level1.txt").exists());
    assert!(app.tab("Waves").click_on("Make it a tower defence").has_text("Valid"));
}

/// A duel's terms and shop items have forms too.
#[test]
fn a_duel_is_made() {
    let folder = TempFolder::new();
    let mut app = editing(&folder, "new");
    app.begin("Duel", "The Tomb").tab("Duel").fill_in("Start with", "500");
    app.click_on("Add an item").click_on("Heart").fill_in("Costs", "9");
    let pack = saved(&mut app, &folder);
    let terms = pack.config().duel.as_ref().unwrap();
    let heart = terms.item_for(crate::pack::symbols::Thing::Tile(Tile::Heart)).unwrap();
    assert_eq!((terms.gold, heart.cost), (500, 9));
}

/// A title page, a briefing and an ending show in turn, the HUD shows what was chosen, and none
/// of them, nor a theme or a tune, changes the level's id.
#[test]
fn screens_change_looks_alone() {
    let folder = TempFolder::new();
    let mut app = editing(&folder, "new");
    let id = |pack: &Pack| Checksum::of_level(pack.level(1).unwrap());
    let before = id(&saved(app.type_text("e").click(middle(1, 0)), &folder));
    app.tab("Screens").click_value("Title page").fill_in("Heading", "The Deep");
    app.click_on("Ending").click_value("Ending").fill_in("Text", "Home at last.");
    app.click_on("This level").fill_in("Briefing", "Go right.");
    app.click_value("Theme").click_on("Cavern").click_value("Tune").click_on("March");
    app.click_value("Shown in play").click_on("Level").click_on("Clock").click_on("Close");
    assert_eq!(id(&saved(&mut app, &folder)), before);

    app.click_on("Leave").click_exactly("Play");
    assert!(app.frames(60).has_text("The Deep"));
    assert!(app.press(SPACE).frames(60).has_text("Go right."));
    assert_eq!((app.game().tick(), app.volumes().tune), (0, crate::assets::sound::Tune::March));
    assert!(app.press(SPACE).frames(61).has_text("Time 0:01"));
    assert!(!app.has_text("Level 1/1"));
    app.hold(UiKey::Arrow(Right), 30).frames(90);
    assert!(app.click_on("The ending").has_text("Home at last."));
}

/// Levels are duplicated with maps of their own, and moved to any place.
#[test]
fn levels_are_duplicated_and_reordered() {
    let folder = TempFolder::new();
    let mut app = editing(&folder, "new");
    assert!(app.tab("Levels").click_on("Remove").has_text("at least one"));
    app.fill_in("Level name", "First").click_on("Duplicate").fill_in("Level name", "Second");
    app.click_on("Duplicate")
        .fill_in("Level name", "Third")
        .click_on("Move to")
        .enter_text("1")
        .click_on("Move down");
    app.click_on("Paint the map").type_text("b").click(middle(5, 5));
    let pack = saved(&mut app, &folder);
    let levels: Vec<_> = pack
        .levels()
        .map(|level| (level.name.as_deref().unwrap(), level.has(Tile::Brick)))
        .collect();
    assert_eq!(levels, [("First", false), ("Third", true), ("Second", false)]);
}

/// From the menu a pack is renamed, copied with its pictures, deleted and brought back whole.
#[test]
fn packs_are_managed_from_the_menu() {
    let folder = TempFolder::new();
    let mut app = App::playing(Source::classic(), scene(&["WE"]).game, context(&folder));
    app.press(UiKey::Escape)
        .click_on("Editor")
        .click_on("Make a new game")
        .click_on("Maze")
        .click_on("The Rings");
    app.tab("Enemies")
        .click_on("New enemy")
        .press(ENTER)
        .click_on("Draw it")
        .input(CTRL_S)
        .click_on("Leave");
    app.click_on("Editor").click_on("My maze").click_on("Rename").enter_text("Rings");
    app.context.feedback.clear_notice();
    let original = own_packs(&folder).remove(0);
    assert!(app.click_on("Rings").click_on("Copy").has_text("Rings (copy)"));
    let copy = own_packs(&folder).into_iter().find(|pack| *pack != original).unwrap();
    assert!(Pack::load(&copy).is_ok());
    assert!(copy.join("resources/monster.png").exists());
    app.context.feedback.clear_notice();
    assert!(app.click_on("Rings (copy)").click_on("Delete").has_text("deleted"));
    assert!(!copy.exists());
    app.click_exactly("deleted");
    assert_eq!(Pack::load(&copy).unwrap().name(), Some("Rings (copy)"));
}

/// No page of any kind of game breaks, whatever is clicked and typed on it, and undo takes all of it back.
#[test]
fn random_authors_break_nothing() {
    for (seed, genre) in (0..).zip(Genre::ALL) {
        let folder = TempFolder::new();
        let mut app = App::editing(
            EditTarget::at(&folder.join("new")),
            1,
            scene(&["WE"]).game,
            Context::new(Store::default(), 0),
        );
        app.click_on(genre.info().title).click_on(genre.presets()[0].name());
        let before = saved(&mut app, &folder);
        let mut random = crate::world::Random::new(seed);
        for _ in 0..120 {
            let mut texts = app.picture().texts;
            texts.retain(|(text, at, _)| at.y < 660 && !text.starts_with("New…"));
            let at = random.pick(texts.iter()).map_or(middle(5, 5), |text| text.1);
            match random.between(0..=9) {
                0 => app
                    .type_text(random.pick(["7", "0", "x y", "-1", "é"].into_iter()).unwrap())
                    .press(ENTER),
                1 => app.click(Point::new(
                    random.between(0..=719) as i32,
                    random.between(20..=650) as i32,
                )),
                2 => app.press(UiKey::Tab),
                _ => app.click(at + Point::new(2, 2)),
            };
            while app.layout().keyboard == crate::ui::KeyboardMode::Play {
                app.press(UiKey::Escape);
            }
        }
        for _ in 0..20 {
            if app.layout().title != "Map" {
                app.press(UiKey::Escape);
            }
        }
        for _ in 0..1000 {
            if app.has_text("level1.txt ") || !app.has_text("*") {
                break;
            }
            app.input(CTRL_Z);
        }
        assert!(saved(&mut app, &folder).is_same_as(&before), "{genre:?}");
    }
}
