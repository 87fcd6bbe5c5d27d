//! A siege, played through the screens.

use super::*;
use crate::pack::source::Source;
use crate::store::LevelId;
use crate::world::Cell;
use crate::world::siege::{Preference, Siege};

const DRAWING: [&str; 3] = [",,,,,,,,,,,W", "S..........K", ",,,,,,,,,,,~"];

/// Two levels on disk, of two waves each.
fn write_pack(folder: &TempFolder, keep: u32) -> Source {
    let mut config =
        siege_config(json!({"keep": keep, "break": 1, "waves": waves_of(&["walker"; 2])}));
    let mut second = config["levels"][0].clone();
    second["siege"]["coins"] = json!(200);
    config["levels"].as_array_mut().unwrap().push(second);
    folder.write("pack/a.txt", siege_map(&DRAWING));
    Source::Config(folder.write("pack/config.json", config.to_string()))
}

fn start(folder: &TempFolder, source: &Source) -> App {
    let mut context = context(&folder.join("data"));
    let game = context.new_game(source, &source.load().unwrap(), 1, None);
    App::playing(source.clone(), game, context)
}

fn fresh() -> (TempFolder, Source, App) {
    let folder = TempFolder::new();
    let source = write_pack(&folder, 20);
    let app = start(&folder, &source);
    (folder, source, app)
}

/// A tower's panel and the page offer each branch, and a card says how long it recharges.
#[test]
fn branches_and_recharging_are_offered() {
    let towers = json!({
        "dart": {"damage": 1, "recharge": 5, "becomes": ["fan", "spike"]},
        "fan": {"cost": 20, "damage": 1, "pierce": 3},
        "spike": {"cost": 30, "damage": 9},
    });
    let config = config_with_towers(towers, json!([{"breed": "walker"}]));
    let mut app = playing(Game::new(&read_siege(&DRAWING, &config).unwrap(), 0));
    app.keys("1<<<!!");
    for listed in ["Dart: in 5 s", "Fan: 20", "Spike: 30"] {
        assert!(app.listed().contains(&listed.into()), "{:?}", app.listed());
    }
    assert!(app.has_text("Passes through 3"));
    assert_eq!(app.keys("k").siege().coins, 60);
}

/// With no hero, the arrows move the cursor at once, and nothing shows or mentions a hero.
#[test]
fn a_siege_with_no_hero_has_only_a_cursor() {
    let mut config = siege_config(json!({"waves": waves_of(&["walker"])}));
    config["hero"] = json!("none");
    let mut app = playing(Game::new(&read_siege(&DRAWING, &config).unwrap(), 0));
    assert!(!app.has_text("hero"));
    assert!(app.keys("<").has_text("chooses a tower"));
    assert!(!app.has_text("hero"));
    let start = app.game().world().level.start;
    assert_eq!(app.keys("1!").siege().towers[0].cell, start.neighbour(Left));
}

impl App {
    pub(super) fn siege(&self) -> &Siege {
        self.game().world().siege.as_deref().unwrap()
    }

    pub(super) fn click_cell(&mut self, cell: Cell) -> &mut Self {
        self.click(cell.position() + Point::new(9, 9))
    }

    pub(super) fn keys(&mut self, places: &str) -> &mut Self {
        for place in places.chars() {
            self.press(match place {
                '<' => UiKey::Arrow(Left),
                '!' => UiKey::Enter,
                _ => UiKey::Character(place),
            });
        }
        self
    }

    /// Two arrow towers at their best, which is the first card of the shop.
    fn fortify(&mut self) -> &mut Self {
        self.keys("1<<<!u1<!u").press(UiKey::Escape).press(UiKey::Escape)
    }

    fn wait_for_result(&mut self) -> &mut Self {
        for _ in 0..2000 {
            if self.frames(1).is_at_rest() {
                return self;
            }
        }
        panic!("the siege never ended");
    }
}

/// The mouse alone builds, upgrades, retargets, sells and calls a wave. Selling takes two clicks.
#[test]
fn the_mouse_alone_plays() {
    let (_folder, _, mut app) = fresh();
    assert!(app.has_text("Click here to choose a tower"));
    app.click(Point::new(128, 690)).click_cell(cell(3, 2)).click_cell(cell(3, 2));
    assert!(app.has_text(" → 5"), "it shows what the upgrade changes");
    app.click_on("Upgrade").click_on("Target");
    assert_eq!(
        (app.siege().towers[0].rank, app.siege().towers[0].preference),
        (1, Preference::Strongest)
    );
    assert_eq!(app.click_on("Sell").siege().towers.len(), 1);
    assert_eq!(app.frames(30).click_on("Sell").frames(1).siege().coins, 100);
    assert_eq!(app.click_on("Next wave").siege().waves.begun, 1);
    assert!(app.click_on("Menu").is_paused());
}

/// The keyboard alone can play a siege. Its cursor leaves the hero standing, until Esc puts it away.
#[test]
fn the_keyboard_alone_plays() {
    let (_folder, _, mut app) = fresh();
    app.keys("1<<!!ut").frames(20);
    assert_eq!(
        (app.siege().towers[0].cell, app.siege().towers[0].rank, app.wizard()),
        (cell(9, 0), 1, at(11, 0))
    );
    assert_eq!(app.keys("x<x").siege().towers.len(), 1);
    app.press(UiKey::Arrow(Right)).keys("xxn").frames(1);
    assert_eq!((app.siege().towers.len(), app.siege().waves.begun), (0, 1));
    assert_eq!(app.press(UiKey::Escape).hold(UiKey::Arrow(Left), 10).wizard(), at(10, 0));
}

/// The reason why a tower cannot be built is shown both before the click and after it.
#[test]
fn refusals_are_explained() {
    let (_folder, _, mut app) = fresh();
    let road = cell(3, 1).position();
    assert!(
        app.keys("1")
            .input(UiEvent::PointerMoved(road))
            .has_text("Towers stand only on open ground")
    );
    assert!(
        app.click(road)
            .input(UiEvent::PointerMoved(Point::new(5, 5)))
            .has_text("Towers stand only")
    );
    assert!(!app.frames(260).has_text("Towers stand only"));
}

/// A drag draws a line of walls, and builds only one of any other tower.
#[test]
fn only_walls_are_dragged() {
    let (_folder, _, mut app) = fresh();
    for (name, row, count) in [("wall", 0, 3), ("arrow", 2, 4)] {
        let place = app
            .siege()
            .shop
            .iter()
            .position(|kind| app.siege().kinds[kind.0].name == name)
            .unwrap();
        app.keys(&(place + 1).to_string()).input(UiEvent::MouseDown(Mouse::Left, at(0, row)));
        app.input(UiEvent::PointerMoved(at(2, row)));
        app.input(UiEvent::MouseUp(Mouse::Left, at(2, row)))
            .input(UiEvent::PointerMoved(at(3, row)));
        assert_eq!(app.siege().towers.len(), count);
    }
}

/// With a tower that is aimed by hand, a click on water sets the mark.
#[test]
fn a_click_aims() {
    let (_folder, _, mut app) = fresh();
    app.keys("3").click_cell(cell(0, 0)).click_cell(cell(11, 2));
    assert_eq!(app.siege().mark, Some(cell(11, 2)));
}

/// A higher speed runs more ticks. A pause runs none, and the player can still build.
#[test]
fn speed_and_pause() {
    let (_folder, _, mut app) = fresh();
    assert_eq!(app.click_on("4x").frames(10).game().tick(), 40);
    assert_eq!(app.keys("p1<!").frames(10).game().tick(), 40);
    assert_eq!(app.siege().towers.len(), 1);
    assert_eq!(app.click_on("2x").frames(10).game().tick(), 60);
}

/// Going back, when asked twice, returns to just before the wave, whether that was called or came by
/// itself. The recording goes back too.
#[test]
fn going_back_to_the_wave() {
    let (_folder, _, mut app) = fresh();
    app.frames(5).keys("n").frames(50).keys("1<!b");
    assert_eq!(app.game().tick(), 55);
    app.keys("b").frames(9);
    assert!(app.game().tick() == 5);
    assert!(app.siege().is_untouched());
    app.keys("n").frames(300).keys("bb");
    assert_eq!((app.siege().waves.begun, app.siege().waves.is_due()), (1, true));
    app.session().run.recording().verify().unwrap();
}

/// A restart leaves no tower chosen, and no speed or pause.
#[test]
fn a_restart_leaves_no_selection() {
    let (_folder, _, mut app) = fresh();
    assert!(app.keys("1<!!gp").has_text("Upgrade"));
    app.click_on("Menu").click_on("Restart level");
    assert!(app.has_text("lose your towers?"));
    app.frames(30).click_on("Restart level").frames(10);
    assert!(!app.has_text("Upgrade"));
    assert!(app.siege().is_untouched());
    assert_eq!(app.game().tick(), 10);
}

/// A win shows its result and saves its stars. They buy research, which the next level starts with,
/// and which can be taken back.
#[test]
fn stars_buy_research() {
    let (folder, source, mut app) = fresh();
    assert!(app.fortify().keys("n").wait_for_result().has_text("Your castle is safe!"));
    assert!(app.click_on("Research").has_text("3 stars free"));
    assert!(app.click_on("Secrets").click_on("Purse").has_text("You need 2 more stars"));
    app.click_on("Secrets").click_on("Purse").press(UiKey::Escape).click_on("Next level");
    assert_eq!((app.game().level(), app.siege().coins), (2, 300));
    assert_eq!(start(&folder, &source).siege().coins, 150);
}

/// A worse result takes no star away.
#[test]
fn the_best_stars_stay() {
    let folder = TempFolder::new();
    let source = write_pack(&folder, 4);
    let mut app = start(&folder, &source);
    let level = LevelId::of(&app.game().world().level);
    assert_eq!(app.keys("n").wait_for_result().context.store.stars(level), 2);
    app.click_on("Again").fortify().keys("n").wait_for_result();
    app.click_on("Again").keys("n").wait_for_result();
    assert_eq!(app.context.store.stars(level), 3);
    assert!(app.click_on("Menu").has_text("Level select"));
}

/// A defeat offers the wave or the level again, also when it took the last life.
#[test]
fn a_defeat_offers_another_try() {
    let folder = TempFolder::new();
    let mut app = start(&folder, &write_pack(&folder, 1));
    assert!(app.keys("n").wait_for_result().has_text("The castle is destroyed"));
    assert_eq!(app.click_on("Replay this wave").game().lives(), 3);
    for lives in [2, 1, 3] {
        app.keys("n").wait_for_result().click_on("Again").frames(40);
        assert_eq!((app.game().lives(), app.siege().is_untouched()), (lives, true));
    }
}

/// Leaving in the middle of a wave keeps that very tick, and a kill loses two seconds at most.
#[test]
fn a_siege_goes_on_where_it_was_left() {
    let (folder, source, mut app) = fresh();
    app.keys("1<!n").frames(170);
    let mut after_kill = start(&folder, &source);
    assert!((50..=170).contains(&after_kill.click_on("Continue it").game().tick()));
    app.input(UiEvent::CloseRequested);
    let mut again = start(&folder, &source);
    assert!(again.has_text("level 1, wave 1"));
    assert!(again.click_on("Continue it").frames(5).game().world() == app.game().world());
    assert!(again.keys("bb").siege().waves.begun == 0);
}

/// Each order is saved at once.
#[test]
fn an_order_is_saved_at_once() {
    let (folder, source, mut app) = fresh();
    app.keys("1<!");
    assert_eq!(start(&folder, &source).click_on("Continue it").siege().towers.len(), 1);
}

/// A new siege leaves the saved one alone. A siege that is won to its end is not offered again.
#[test]
fn a_new_siege_keeps_the_saved_one() {
    let (folder, source, mut app) = fresh();
    app.fortify().keys("n").wait_for_result();
    let mut app = start(&folder, &source);
    app.click_on("Start a new game").keys("1<!").click_on("Menu");
    app.click_on("Continue").fortify().keys("n").wait_for_result();
    assert!(!app.has_text("Next level"));
    assert!(start(&folder, &source).has_text("level 1."));
    assert_eq!(app.context.store.games().len(), 1);
}

/// A reload on the page after a defeat shows that page again, with the life still lost.
#[test]
fn a_defeat_outlasts_a_reload() {
    let folder = TempFolder::new();
    let source = write_pack(&folder, 1);
    let mut app = start(&folder, &source);
    for lives in [2, 1, 0] {
        app.keys("n").wait_for_result();
        app = start(&folder, &source);
        assert!(app.click_on("Continue it").frames(1).has_text("Replay this wave"));
        assert_eq!(app.game().lives(), lives);
        app.click_on("Again").frames(40);
    }
    assert_eq!(app.keys("1<!").context.store.games().len(), 1);
}

/// Research applies to the next level however that is reached, and the run goes on with its tick.
#[test]
fn owned_research_always_applies() {
    let source = Source::at("siege".as_ref()).unwrap();
    let pack = source.load().unwrap();
    let win =
        crate::store::replay::Recording::load("tests/replays/siege/win.json".as_ref()).unwrap();
    let chest = pack.catalog().research.iter().position(|item| item.name == "war_chest").unwrap();
    for is_reloaded in [false, true] {
        let folder = TempFolder::new();
        let mut app = start(&folder, &source);
        app.context.store.change(Change::Stars(LevelId::of(pack.level(1).unwrap()), 3));
        let mut session = Session::new(source.clone(), win.start_on(&pack).unwrap());
        for act in win.script.acts() {
            match act {
                _ if session.run.game().level() == 2 => break,
                crate::game::script::ScriptAction::Tick(input) => session.run.update(input),
                crate::game::script::ScriptAction::Order(order) => {
                    session.run.order(order).unwrap()
                }
            }
        }
        app.play(Box::new(session), Default::default());
        app.hold(UiKey::Arrow(Left), 1).press(UiKey::Escape);
        let (coins, game) = (app.siege().coins, app.game().clone());
        research::toggle(&source, &pack, chest, &mut app.context.store).unwrap();
        if is_reloaded {
            app = start(&folder, &source);
            app.click_on("Continue it");
        } else {
            app.click_on("Back to");
        }
        assert!(app.siege().coins > coins);
        assert!(game.level() == 2);
        assert_eq!((app.game().tick(), app.game().score()), (game.tick(), game.score()));
    }
}

/// A siege whose pack has gone keeps its research, also what was bought after its last save.
#[test]
fn research_outlasts_the_pack() {
    for is_resumed_first in [false, true] {
        let folder = TempFolder::new();
        for file in crate::platform::disk::list("resources/siege".as_ref()) {
            folder.write(
                &format!("pack/{}", file.file_name().unwrap().to_str().unwrap()),
                std::fs::read(&file).unwrap(),
            );
        }
        let source = Source::Config(folder.join("pack/config.json"));
        let pack = source.load().unwrap();
        let mut app = start(&folder, &source);
        app.context.store.change(Change::Stars(LevelId::of(pack.level(1).unwrap()), 3));
        app.hold(UiKey::Arrow(Left), 5).press(UiKey::Escape);
        let names = vec!["war_chest".to_owned()];
        app.context
            .store
            .change(Change::Research { pack: crate::store::PackId::of(&source), names });
        if is_resumed_first {
            app.click_on("Back to").press(UiKey::Escape);
        }
        std::fs::remove_dir_all(folder.join("pack")).unwrap();
        let mut app = super::campaign::title_screen(&folder);
        let owned = app.click_on("Continue").game().chosen_research();
        assert_eq!(pack.catalog().names_of(owned), ["war_chest"]);
    }
}

/// A saved game whose moves have been damaged is reported, and the stars stay.
#[test]
fn a_saved_game_that_cannot_go_on_is_reported() {
    let (folder, source, mut app) = fresh();
    app.fortify().keys("n").wait_for_result();
    let file = &crate::platform::disk::list(&folder.join("data/games"))[0];
    let saved = std::fs::read_to_string(file).unwrap();
    std::fs::write(file, saved.replace("build arrow", "build wall")).unwrap();
    let mut again = start(&folder, &source);
    assert!(again.click_on("Continue it").has_text("its file is damaged"));
    assert!(file.exists());
    assert_eq!(stars_in(&source.load().unwrap(), &again.context.store), 3);
}

/// On an endless level, the highest number of beaten waves is kept.
#[test]
fn an_endless_siege_keeps_its_best_wave() {
    let scene = siege_with(
        &DRAWING,
        json!({"keep": 3, "break": 0, "endless": 10, "waves": waves_of(&["walker"])}),
    );
    let level = LevelId::of(&scene.level);
    let mut app = playing(scene.game);
    assert!(app.keys("n").wait_for_result().has_text("Your record"));
    assert_eq!(app.context.store.best_wave(level), 2);
}

/// On every shipped siege, whatever is pointed at, the text stays on the screen.
#[test]
fn shipped_sieges_fit_the_screen() {
    let pack = crate::Pack::load("siege").unwrap();
    for level in 1..=pack.level_count() {
        let mut app = playing(Game::nearest_level(&pack, level, 0));
        assert!(app.has_text("Start wave 1"));
        for x in (120..720).step_by(44) {
            for y in [10, 690] {
                app.input(UiEvent::PointerMoved(Point::new(x, y))).picture();
            }
        }
        assert!(app.click_on("Menu").click_on("How to play").has_text("upgrade"));
    }
}

/// The keyboard shows the tips too, and an unanswered question expires.
#[test]
fn tips_by_key_and_lapsing() {
    let (_folder, _, mut app) = fresh();
    assert!(app.keys("1").has_text("Damage"));
    assert!(app.keys("i").has_text("1 × Walker: health 10"));
    assert_eq!(app.keys("npb").frames(300).keys("b").siege().waves.begun, 1);
}

/// Choosing the chosen card again keeps it chosen, so the next click on the map still builds.
#[test]
fn a_card_stays_chosen() {
    let (_folder, _, mut app) = fresh();
    app.click_on("Arrow").click_on("Arrow").click_cell(cell(3, 2));
    assert_eq!(app.siege().towers.len(), 1);
}

/// A double click sells nothing, and buys one upgrade or calls one wave.
#[test]
fn a_double_click_counts_once() {
    let (_folder, _, mut app) = fresh();
    app.click_on("Arrow").click_cell(cell(3, 2)).click_cell(cell(3, 2));
    for label in ["Sell", "Upgrade", "Next wave"] {
        app.click_on(label).frames(9).click_on(label).frames(60);
    }
    assert_eq!((app.siege().towers[0].rank, app.siege().waves.begun), (1, 1));
}

/// A second press of Sell on another tower asks again, and sells neither.
#[test]
fn selling_is_confirmed_for_one_tower() {
    let (_folder, _, mut app) = fresh();
    app.click_on("Arrow").click_cell(cell(3, 2)).click_cell(cell(5, 2)).press(UiKey::Escape);
    for column in [3, 5] {
        app.input(UiEvent::PointerMoved(at(column, 2))).keys("x");
    }
    assert_eq!(app.siege().towers.len(), 2);
    assert!(app.keys("x").siege().tower_at(cell(5, 2)).is_none());
}

/// The speed key does not end a pause.
#[test]
fn the_speed_key_keeps_a_pause() {
    let (_folder, _, mut app) = fresh();
    assert_eq!(app.keys("pg").frames(10).game().tick(), 0);
    assert_eq!(app.keys("p").frames(10).game().tick(), 20);
}
