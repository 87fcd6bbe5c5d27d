//! Saved games as a player meets them: reloads, second windows, the list, and failing storage.

use super::campaign::{begin, campaign, title_screen};
use super::editor::{CTRL_S, CTRL_Z, ENTER, editing, middle};
use super::sharing::{friend, two_turns};
use super::*;
use crate::duel::Player;
use crate::platform::disk::faults::{self, Fault};
use std::fs;
use std::path::Path;

const ESCAPE: UiKey = UiKey::Escape;
const RIGHT: UiKey = UiKey::Arrow(Right);

fn corridor(folder: &TempFolder) -> Source {
    campaign(folder, &[&["W         E"], &["W  E"]], json!({"lives": 3, "name": "Corridor"}))
}

impl App {
    fn title(&mut self) -> &mut Self {
        if self.is_paused() { self } else { self.press(ESCAPE) }
    }

    fn saved_games(&mut self) -> &mut Self {
        self.title().click_on("Saved games")
    }

    /// `below` is how far below the top of the words.
    fn double_click_on(&mut self, words: &str, below: i32) -> &mut Self {
        let at = self.picture().texts.iter().rfind(|text| text.0 == words).unwrap().1;
        self.click(at + Point::new(3, below)).click(at + Point::new(3, below))
    }

    fn close(&mut self) {
        self.input(UiEvent::CloseRequested);
    }
}

/// Every kind of run is saved while it is played, so a kill with no pause loses 2 seconds at most.
/// That includes a maze in a pack that also has towers.
#[test]
fn play_is_saved_with_no_pause() {
    let mixed = TempFolder::new();
    let mut config = siege_config(json!({"waves": waves_of(&["walker"])}));
    let maze = json!({"layout": "maze.txt", "wizard_cooldown": 1, "enemy_cooldown": 1});
    config["levels"].as_array_mut().unwrap().insert(0, maze);
    mixed.write("a.txt", siege_map(&["W", "S..K"]));
    mixed.write("maze.txt", map(&["W"]));
    let mixed_pack = mixed.write("config.json", config.to_string());
    for path in ["tower", "gold", "dungeon", "siege", mixed_pack.to_str().unwrap()] {
        let folder = TempFolder::new();
        let mut app = begin(&Source::at(path.as_ref()).unwrap(), &folder);
        app.press(ENTER).press(ENTER).press(ENTER).hold(RIGHT, 5).frames(125);
        let tick = title_screen(&folder).click_on("Continue").game().tick();
        assert!((10..=130).contains(&tick), "{path}");
    }
}

/// A run that was begun without choosing a hero goes on, and does not ask for one again.
#[test]
fn a_begun_run_asks_for_no_hero() {
    let folder = TempFolder::new();
    let mut app = begin(&Source::at("dungeon".as_ref()).unwrap(), &folder);
    app.press(ESCAPE).press(ESCAPE).press(ENTER).press(ENTER).hold(RIGHT, 5).close();
    assert!(!title_screen(&folder).click_on("Continue").is_paused());
}

/// Quick retries share one entry. A longer try keeps its own.
#[test]
fn retries_do_not_fill_the_list() {
    let folder = TempFolder::new();
    let mut app = begin(&corridor(&folder), &folder);
    for _ in 0..4 {
        app.hold(RIGHT, 10).keys("r");
    }
    assert!(!app.title().has_text("Continue"));
    assert!(app.context.store.games().len() == 1);
    app.press(ESCAPE).hold(RIGHT, 10).frames(3600).keys("r").hold(RIGHT, 10).close();
    assert_eq!(app.context.store.games().len(), 2);
}

/// Starting a level again after the pack has changed plays the pack as it is now.
#[test]
fn a_new_run_has_the_new_levels() {
    let folder = TempFolder::new();
    begin(&corridor(&folder), &folder).hold(RIGHT, 20).close();
    folder.write("1.txt", map(&["WB"]));
    let mut app = title_screen(&folder);
    assert_eq!(app.click_on("Continue").press(ENTER).game().world().bricks(), 0);
    assert_eq!(app.keys("r").game().world().bricks(), 1);
}

/// Closing the window asks first if that would lose progress, and offers a backup.
#[test]
fn quitting_asks_while_saving_fails() {
    let folder = TempFolder::new();
    let mut app = begin(&corridor(&folder), &folder);
    faults::plan(Fault::Stops, 0);
    app.hold(RIGHT, 20).close();
    assert!(!app.has_quit);
    assert!(app.click_on("Export a backup").context.requests.len() == 1);
    app.close();
    assert!(app.click_on("Quit anyway").has_quit);
    faults::clear();
}

/// When two windows play on from one saved game, both games are kept and listed.
#[test]
fn a_stale_window_overwrites_nothing() {
    let folder = TempFolder::new();
    let mut first = begin(&corridor(&folder), &folder);
    first.hold(RIGHT, 10).press(ESCAPE);
    title_screen(&folder).click_on("Continue").press(ENTER).hold(RIGHT, 50).close();
    first.click_on("Back to").hold(RIGHT, 10).close();
    for (row, column) in [(0, 2), (1, 6)] {
        let mut app = title_screen(&folder);
        assert!(app.saved_games().has_text("Corridor"));
        assert!(app.has_text("level 1"));
        assert!(app.has_text("just now"));
        for _ in 0..row {
            app.press(UiKey::Arrow(Down));
        }
        app.press(ENTER).click_exactly("Continue");
        assert_eq!(app.wizard(), at(column, 0));
    }
}

/// After a reload the side panel's Continue goes on with the saved game, and a campaign's button offers it.
/// A new run leaves it in the list.
#[test]
fn the_side_panel_erases_nothing() {
    let folder = TempFolder::new();
    title_screen(&folder)
        .click_exactly("Climb")
        .press(ENTER)
        .press(ENTER)
        .frames(7)
        .hold(RIGHT, 10)
        .close();
    let mut app = title_screen(&folder);
    app.press_listed("Continue");
    assert_eq!(app.game().tick(), 17);

    let mut app = title_screen(&folder);
    app.press_listed("Play").press_listed("Climb");
    assert!(app.has_text("You have a saved game"));
    app.click_on("Start a new game").press(ENTER).press(ENTER).hold(RIGHT, 3).close();
    assert_eq!(title_screen(&folder).context.store.games().len(), 2);
}

/// A game is finished on its own levels after its pack has changed, or has gone.
#[test]
fn a_game_outlasts_its_pack() {
    let changes: [fn(&TempFolder); 3] = [
        |folder| _ = folder.write("1.txt", map(&["WX"])),
        |folder| _ = folder.write("2.txt", map(&["WX"])),
        |folder| fs::remove_file(folder.join("config.json")).unwrap(),
    ];
    for change in changes {
        let folder = TempFolder::new();
        begin(&corridor(&folder), &folder).hold(RIGHT, 20).close();
        change(&folder);
        let mut app = title_screen(&folder);
        app.click_on("Continue").press(ENTER).hold(RIGHT, 90).frames(80).click_on("Next level");
        assert!(app.walk_out().has_text("The ending"));
        assert!(title_screen(&folder).context.store.games().is_empty());
    }
}

/// Deleting a saved game asks first, and the answer that Enter gives keeps it.
#[test]
fn deleting_a_game_asks_first() {
    let folder = TempFolder::new();
    begin(&corridor(&folder), &folder).hold(RIGHT, 20).close();
    let mut app = title_screen(&folder);
    assert!(
        app.saved_games().press(ENTER).click_exactly("Delete").press(ENTER).has_text("Corridor")
    );
    assert!(!app.press(ENTER).click_exactly("Delete").click_on("Yes").has_text("Corridor"));
    assert!(!title_screen(&folder).has_text("Continue"));
}

/// A double click does not go through a question about deleting.
#[test]
fn a_double_click_deletes_nothing() {
    let folder = TempFolder::new();
    begin(&corridor(&folder), &folder).hold(RIGHT, 20).close();
    let deleted = folder.write("data/trash/old/config.json", "{}");
    for below in [0, 14, 28] {
        title_screen(&folder).saved_games().press(ENTER).double_click_on("Delete", below);
        title_screen(&folder).click_on("Backup and").double_click_on("Empty the trash", below);
        assert!(title_screen(&folder).has_text("Continue"), "{below}");
        assert!(deleted.exists(), "{below}");
    }
}

/// Switching to another window saves the game, also behind a question.
#[test]
fn losing_the_focus_saves() {
    for has_question in [false, true] {
        let folder = TempFolder::new();
        let mut app = begin(&corridor(&folder), &folder);
        app.hold(RIGHT, 20);
        if has_question {
            app.paste("nonsense");
        }
        app.input(UiEvent::FocusLost);
        assert_eq!(title_screen(&folder).click_on("Continue").wizard(), at(2, 0));
    }
}

/// A game from a link is listed before it is played, and later as one run. A race is listed too.
#[test]
fn a_link_outlasts_a_reload() {
    let folder = TempFolder::new();
    let mut runner = playing(scene(&["W    E"]).game);
    let challenge = runner.frames(60).hold(RIGHT, 200).press(UiKey::Function(4)).copied();
    for _ in 0..2 {
        title_screen(&folder).paste(&map(&["W B"]));
    }
    let mut app = title_screen(&folder);
    app.click_on("Continue").press(ENTER).hold(RIGHT, 10).close();
    assert_eq!((app.game().world().bricks(), app.context.store.games().len()), (1, 1));

    title_screen(&folder).paste(&challenge).click_on("Race").press(ENTER).hold(RIGHT, 10).close();
    let mut app = title_screen(&folder);
    assert!(app.click_on("Continue").press(ENTER).hold(RIGHT, 99).has_text("You beat the ghost"));
}

/// A link that is opened during a test play asks about unsaved work where the question can be seen.
#[test]
fn a_link_opens_during_a_test_play() {
    let folder = TempFolder::new();
    folder.write("a.txt", map(&["W  E"]));
    let mut app = editing(&folder, "a.txt");
    app.type_text("b")
        .click(middle(5, 0))
        .function(7)
        .paste(&map(&["W BB"]))
        .click_on("Put it aside");
    assert_eq!(app.game().world().bricks(), 2);
}

/// A match against the computer stays when another is begun, and when a friend's turn is opened.
#[test]
fn every_unfinished_match_is_kept() {
    let (folder, theirs) = (TempFolder::new(), TempFolder::new());
    let mut inviter = super::duel::open(&theirs, Some([Player::Human, Player::Friend]));
    let invitation = inviter.click_exactly("Build").end_turn().click_on("Share ").copied();
    let mut app = super::duel::open(&folder, Some([Player::Human, Player::Easy]));
    app.click_on("Build").press(UiKey::Character('h')).press(ESCAPE).click_on("Another match");
    app.click_on("Rival").click_on("Begin").click_on("Build").press(UiKey::Character('h'));
    app.paste(&invitation);
    let mut app = title_screen(&folder);
    app.saved_games();
    for rival in ["Pip", "Mara", "Friend"] {
        assert!(app.has_text(&format!(" vs {rival}")), "{rival}");
    }
    assert!(app.press(ENTER).click_exactly("Continue").has_text("Round 1: build"));
}

/// The first player's two windows, both about to raid, and the friend's window.
fn two_windows_on_one_turn(folder: &TempFolder) -> [App; 3] {
    let mut first = super::duel::open(folder, Some([Player::Human, Player::Friend]));
    let mut friend = friend(folder);
    let answer = two_turns(&mut first, &mut friend);
    first.paste(&answer);
    let mut second = title_screen(folder);
    second.paste(&answer).click_on("Back to the match");
    [first, second, friend]
}

/// When one window has played a turn, the other follows it and cannot play that turn again.
#[test]
fn an_older_window_catches_up() {
    let folder = TempFolder::new();
    let [mut first, mut second, _] = two_windows_on_one_turn(&folder);
    first.click_on("Skip this raid");
    assert!(second.frames(61).has_text("Share your turn"));
    assert!(second.has_text("another window"));
    assert_eq!(second.context.store.games().len(), 1);
}

/// A window catches up even if the file that it has just heard of is replaced before it reads it.
#[test]
fn catching_up_outlasts_a_busy_window() {
    let folder = TempFolder::new();
    let [mut first, mut second, _] = two_windows_on_one_turn(&folder);
    first.click_exactly("Raid");
    for _ in 0..3 {
        first.hold(RIGHT, 5).frames(60);
        second.context.store.refresh();
        first.frames(60).input(UiEvent::FocusLost).press(ESCAPE);
        assert_eq!(second.frames(1).duel().checksum(), first.duel().checksum());
    }
}

/// If both windows did play the turn, the friend is told about the split, and can play on from either.
#[test]
fn a_split_match_has_a_way_on() {
    let folder = TempFolder::new();
    let [mut first, mut second, mut friend] = two_windows_on_one_turn(&folder);
    let skipped = first.click_on("Skip this raid").click_on("Share ").copied();
    second.click_exactly("Raid").hold(RIGHT, 9).keys("rr").frames(200).click_on("Go on");
    let raided = second.click_on("Share ").copied();
    assert!(friend.paste(&skipped).paste(&raided).has_text("different copies of this match"));
    friend.click_on("Play on from their copy");
    assert_eq!(friend.context.store.games().len(), 2);
    let answer = friend.click_on("Skip this raid").click_on("Share ").copied();
    assert_eq!(first.paste(&answer).duel().round, 2);
    assert_eq!(first.duel().reports[0], second.duel().reports[0]);
}

/// While saving fails, no page says that progress is saved, and leaving would lose work.
#[test]
fn a_failure_is_never_called_saved() {
    for is_failing in [false, true] {
        let folder = TempFolder::new();
        let mut app = begin(&corridor(&folder), &folder);
        if is_failing {
            faults::plan(Fault::Stops, 0);
        }
        app.hold(RIGHT, 110).frames(900).press(UiKey::End);
        assert_eq!(app.has_text("Your progress is saved"), !is_failing);
        assert_eq!([app.has_text("not being saved"), app.would_lose_work()], [is_failing; 2]);
        faults::clear();
    }
}

/// Work that was brought back stays, with its spare copy, however often Undo is pressed.
#[test]
fn undo_stops_at_recovered_work() {
    let folder = TempFolder::new();
    editing(&folder, "new").type_text("b").click(middle(5, 5));
    let mut app = editing(&folder, "new");
    app.click_on("Bring it back").type_text("b").click(middle(6, 6)).input(CTRL_Z).input(CTRL_Z);
    assert_eq!(app.bricks(), 1);
    drop(app);
    assert_eq!(editing(&folder, "new").click_on("Bring it back").bricks(), 1);
}

/// A pack that is replaced by another window's version can be opened from the list of packs.
#[test]
fn a_replaced_pack_is_listed() {
    let folder = TempFolder::new();
    let [mut first, mut second] = [editing(&folder, "new"), editing(&folder, "new")];
    first.type_text("b").click(middle(4, 5)).click(middle(5, 5)).input(CTRL_S);
    second.type_text("b").click(middle(6, 5));
    // A save that fails replaces nothing, and so leaves no copy.
    let map = folder.join("new/level1.txt");
    let writable = fs::metadata(&map).unwrap().permissions();
    let mut read_only = writable.clone();
    read_only.set_readonly(true);
    fs::set_permissions(&map, read_only).unwrap();
    second.input(CTRL_S).click_on("Replace it").click_on("Keep editing");
    fs::set_permissions(&map, writable).unwrap();
    second.input(CTRL_S).click_on("Replace it");
    assert_eq!(own_packs(&folder.join("data")).len(), 1);
    let mut app = title_screen(&folder);
    assert_eq!(app.click_on("Editor").click_on("new (old)").click_exactly("Edit").bricks(), 2);
    assert_eq!(editing(&folder, "new").bricks(), 1);
}

/// New packs that are begun at once, or after a deletion, each get a folder that is new.
#[test]
fn new_packs_never_share_a_folder() {
    let folder = TempFolder::new();
    let new_pack = || {
        let mut app = title_screen(&folder);
        app.click_on("Editor").click_on("Make a new game").press(ENTER);
        app
    };
    for mut app in [new_pack(), new_pack()] {
        assert!(app.input(CTRL_S).has_text("Saved."));
    }
    let mut app = title_screen(&folder);
    app.click_on("Editor").click_on("My ").click_on("Delete");
    new_pack().input(CTRL_S);
    let names = |shelf: &str| {
        let packs = crate::platform::disk::list(&folder.join("data").join(shelf));
        packs.iter().map(|pack| pack.file_name().unwrap().to_owned()).collect::<Vec<_>>()
    };
    assert!(names("packs").len() == 2);
    assert!(!names("packs").contains(&names("trash")[0]));
}

/// The page shows the trash's size, and emptying it frees that.
#[test]
fn the_trash_can_be_emptied() {
    let folder = TempFolder::new();
    let deleted = folder.write("data/trash/old/config.json", [b' '; 6500]);
    let mut app = title_screen(&folder);
    assert!(app.title().click_on("Backup and space").has_text("7 KB"));
    assert!(!app.click_on("Empty the trash").click_on("Yes").has_text("7 KB"));
    assert!(!deleted.exists());
}

/// A backup from the menu is imported on another machine by dropping it, or by typing its path.
#[test]
fn a_backup_is_exported_and_imported() {
    let folder = TempFolder::new();
    let mut app = begin(&corridor(&folder), &folder);
    app.hold(RIGHT, 20).title().click_on("Backup and space").click_on("Export a backup");
    let Some(SystemRequest::File { name, text }) = app.context.requests.pop() else {
        panic!("no file")
    };
    let file = folder.write(&name, &text);
    for is_dropped in [true, false] {
        let other = TempFolder::new();
        let mut app = title_screen(&other);
        if is_dropped {
            app.receive(Path::new(&name), text.as_bytes());
        } else {
            app.title().click_on("Backup and space").click_on("Import a backup");
            assert!(app.type_text("nothing").press(ENTER).has_text("No such file"));
            for _ in "nothing".chars() {
                app.press(UiKey::Backspace);
            }
            app.type_text(&format!("'{}'", file.display())).press(ENTER);
        }
        assert!(app.click_on("Import it").has_text("added 1 saved game"));
        assert_eq!(title_screen(&other).click_on("Continue").wizard(), at(2, 0));
    }
}
