//! What release `864d2e6` stored, opened as a player would open it. Never change those files.

use super::*;
use crate::assets::sprite::drawing::{CLEAR, Drawing};
use crate::assets::sprite::{Bitmap, Sprite};
use crate::duel::{Phase, Player, Seat};
use crate::pack::built_in::BuiltIn;
use crate::store::share::Shared;
use crate::store::{LevelId, Medal, Percent};
use crate::world::Ticks;
use std::fs;
use std::path::{Path, PathBuf};

fn released(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/released/864d2e6").join(name)
}

/// A copy of the released data folder. A draft names its pack by path, so that path is changed to the copy's.
pub(super) fn released_data() -> TempFolder {
    let copy = TempFolder::new();
    let place =
        json!(crate::platform::disk::resolved(&copy.join("packs/pack-1/config.json"))).to_string();
    for folder in ["", "games", "drafts", "packs/pack-1"] {
        for file in crate::platform::disk::list(&released("data").join(folder)) {
            if let Ok(text) = fs::read_to_string(&file) {
                let name = Path::new(folder).join(file.file_name().unwrap());
                let text = text.replace("\"/tmp/gremlins/data/packs/pack-1/config.json\"", &place);
                copy.write(name.to_str().unwrap(), text);
            }
        }
    }
    copy
}

fn title_screen(data: &Path) -> App {
    App::at_title_screen(Source::classic(), scene(&["W"]).game, context(data))
}

fn built_in(name: &str) -> Source {
    Source::BuiltIn(BuiltIn::named(name).unwrap())
}

/// The Climb's level 2 as it was released. The shipped level has changed since.
fn released_level() -> Source {
    Shared::of_bytes(&fs::read(released("codes/map.txt")).unwrap()).unwrap().source()
}

/// Options, rebound keys, times, medals, stars and research are all there.
#[test]
fn the_released_progress_opens_whole() {
    let data = released_data();
    let context = context(&data);
    let options = context.store.options();
    assert_eq!((options.timer, options.ghost, options.music_volume), (true, true, Percent(30)));
    assert_eq!(context.device.keys.own(SPACE), UiKey::Character('j'));
    assert_eq!(context.device.keys.own(UiKey::Character('f')), UiKey::Character('k'));

    let old_id = LevelId::of(released_level().load().unwrap().level(1).unwrap());
    assert_eq!(context.store.best_time(old_id).unwrap().time, Ticks(1568));
    let tower = built_in("tower").load().unwrap();
    let level = tower.level(2).unwrap();
    assert!(context.store.medals(level, LevelId::of(level)).contains(&(Medal::Unhurt, true)));

    let siege = built_in("siege").load().unwrap();
    assert_eq!(stars_in(&siege, &context.store), 6);
    let owned = research::owned(&built_in("siege"), &siege, &context.store, &context.launch).items;
    assert_eq!(siege.catalog().names_of(owned), ["fletching", "war_chest"]);
}

/// The saved run and the saved siege go on from the tick at which they were left.
#[test]
fn the_released_run_and_siege_go_on() {
    let data = released_data();
    let mut app = title_screen(&data);
    app.click_on("Climb").click_on("Continue");
    let game = app.game();
    assert_eq!((game.tick(), game.lives(), app.wizard()), (3290, 5, Point::new(20, 620)));

    app.press(UiKey::Escape).click_on("Siege").click_on("Continue");
    let siege = app.game().world().siege.as_ref().unwrap();
    assert_eq!((siege.coins, siege.towers.len(), siege.waves.begun), (43, 3, 1));
    assert_eq!(app.game().tick(), 400);
}

/// The match against the computer is in the middle of a raid, and the one with a friend waits for the friend.
#[test]
fn the_released_duels_go_on() {
    let data = released_data();
    let mut app = title_screen(&data);
    app.click_on("Continue");
    assert_eq!(app.duel().checksum().to_string(), "537824db195b19f4");
    assert_eq!(app.duel().phase, Phase::Raiding(Seat::First));

    app.receive(Path::new(""), &fs::read(released("codes/turn.txt")).unwrap());
    assert!(app.has_text("This is your own turn"));
    assert_eq!(app.duel().checksum().to_string(), "18d200df6957144b");
    assert_eq!(app.duel().start.players, [Player::Human, Player::Friend]);
}

/// Each released game is listed once, under its name, at the first start and at the next.
#[test]
fn the_released_games_are_listed() {
    let data = released_data();
    // The release also kept a second copy of a match with a friend, under its pack's id.
    fs::copy(data.join("games/match-b9341b4508e9f530.json"), data.join("games/0123.json")).unwrap();
    for _ in 0..2 {
        let store = context(&data).store;
        let mut games: Vec<_> =
            store.games().iter().map(|game| format!("{}, {}", game.name, game.place)).collect();
        games[1..].sort();
        assert_eq!(
            games,
            [
                "Duel vs Pip, round 1, your turn, The Old Mine",
                "Duel vs Friend, round 1, their turn, The Old Mine",
                "Siege, level 3, wave 1",
                "The Tower, level 3"
            ]
        );
    }
}

/// The ghost of the best run walks away from a hero who stands still.
#[test]
fn the_released_ghost_walks() {
    let data = released_data();
    let game = Game::new(&released_level().load().unwrap(), 0);
    let mut app = App::playing(released_level(), game, context(&data));
    app.press(UiKey::Enter).frames(100);
    let figures =
        [Sprite::WizardLeft, Sprite::WizardRight, Sprite::WizardUp, Sprite::WizardDown].into_iter();
    let figures = figures.flat_map(|sprite| [sprite, sprite.walking()]);
    let places: Vec<_> = figures.flat_map(|sprite| app.on_map(sprite)).collect();
    assert_eq!(places.len(), 2);
    assert_ne!(places[0], places[1]);
}

/// The version 2 draft brings back its new enemy and the picture that was drawn for it.
#[test]
fn the_released_draft_has_its_picture() {
    let data = released_data();
    let pack = data.join("packs/pack-1");
    let mut app = title_screen(&data);
    app.act(Action::Edit { subject: EditTarget::at(&pack), level: 1 });
    app.click_on("Bring it back").input(UiEvent::Shortcut('s'));
    assert_eq!(app.bricks(), 1);
    assert!(fs::read_to_string(pack.join("config.json")).unwrap().contains("\"rat\""));
    let png = fs::read(pack.join("resources/rat.png")).unwrap();
    let drawing = Drawing::of(&Bitmap::decode(&png, Sprite::own(0)).unwrap());
    assert_eq!(drawing.frames[0].iter().filter(|&&paint| paint != CLEAR).count(), 20);
}

/// Each kind of code opens to what was shared.
#[test]
fn the_released_codes_open_whole() {
    let open = |name: &str| Shared::of_bytes(&fs::read(released("codes").join(name)).unwrap());
    let ids = |shared: &Shared| -> Vec<String> {
        let pack = shared.source().load().unwrap();
        pack.levels().map(|level| crate::game::Checksum::of_level(level).to_string()).collect()
    };
    let map = open("map.txt").unwrap();
    assert_eq!(ids(&map), ["152bce6a961035be"]);
    assert!(map.wins()[0].1.recording(&map.source().load().unwrap(), 1).is_some());

    let pack = ids(&open("pack.txt").unwrap());
    assert_eq!((pack.len(), &*pack[0], &*pack[8]), (9, "6f4dcafcdaa6f8c0", "68181a732de52cf2"));

    let Ok(Shared::Run(run)) = open("run.txt") else { panic!("it is not a run") };
    assert_eq!(run.verify().unwrap().state, crate::State::Won);

    let Ok(Shared::Turn(turn)) = open("turn.txt") else { panic!("it is not a turn") };
    assert_eq!(crate::duel::Duel::from_turn(&turn).unwrap().phase, Phase::Building(Seat::Second));
}
