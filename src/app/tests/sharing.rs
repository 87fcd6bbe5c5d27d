//! Sending and opening, between two people who each have their own saved data.

use super::editor::{CTRL_S, ENTER, editing, middle};
use super::*;
use crate::assets::sprite::{BUILT_IN, Sprite};
use crate::duel::{Player, Seat};
use std::path::Path;

pub(super) fn friend(folder: &TempFolder) -> App {
    App::playing(Source::classic(), scene(&["W"]).game, context(&folder.join("friend")))
}

impl App {
    /// From the box that Share opens.
    pub(super) fn copied(&mut self) -> String {
        let Some(SystemRequest::Copy(code)) = self.click_on("Copy the").context.requests.pop()
        else {
            panic!("nothing was copied")
        };
        code
    }

    pub(super) fn paste(&mut self, text: &str) -> &mut Self {
        self.receive(Path::new(""), text.as_bytes());
        self
    }

    fn share_draft(&mut self) -> &mut Self {
        self.input(UiEvent::Shortcut('e'))
    }
}

/// An author shares, a friend plays, changes a wall and sends it back. Nothing is written for the
/// friend but progress, and the author is asked before unsaved work is left.
#[test]
fn a_game_goes_there_and_back() {
    let folder = TempFolder::new();
    folder.write("a.txt", map(&["W  E"]));
    let mut author = editing(&folder, "a.txt");
    author.context.launch.site = Some("https://example.org/#old".into());
    let link = author.click_exactly("Share").copied();
    assert!(link.starts_with("https://example.org/#GremlinsMap2-"));

    let mut friend = friend(&folder);
    assert!(friend.paste(&link).press(ENTER).hold(UiKey::Arrow(Right), 60).has_text("You win"));
    friend.press(UiKey::Escape).click_on("Editor").click_on("Edit a copy");
    assert!(!folder.join("friend/packs").exists());
    let answer = friend.click_sprite(Sprite::Brickwall).click(middle(1, 0)).share_draft().copied();

    author.click(middle(2, 0)).paste(&answer).click_on("Throw it away");
    assert_eq!(author.game().world().bricks(), 1);
}

/// A result is shared as a challenge, which shows its time, and can be watched or raced.
#[test]
fn a_challenge_is_watched_and_raced() {
    let mut runner = playing(scene(&["W    E"]).game);
    runner.frames(60).hold(UiKey::Arrow(Right), 200);
    let code = runner.press(UiKey::Function(4)).copied();

    let folder = TempFolder::new();
    let mut friend = friend(&folder);
    assert!(friend.paste(&code).has_text("Won in 0:01.8"));
    assert!(friend.click_on("Watch it").frames(200).has_text("You win"));
    friend.press(UiKey::Escape).click_on("Race its ghost").frames(500).press(ENTER).frames(70);
    assert_eq!(
        friend.on_map(Sprite::WizardRight).len()
            + friend.on_map(Sprite::WizardRight.walking()).len(),
        2
    );
    assert!(friend.hold(UiKey::Arrow(Right), 99).has_text("The ghost's 0:01.8 was 0.17 s quicker"));
    friend.frames(70).press(ENTER).press(ENTER).hold(UiKey::Arrow(Right), 99);
    assert!(friend.has_text("You beat the ghost's 0:01.8 by 1.00 s"));
}

/// The author's win, or the solver's, goes with a level and is shown only when the player asks.
#[test]
fn a_win_is_shown_when_asked_for() {
    let wins: [fn(&mut App) -> &mut App; 2] = [
        |app| app.function(7).hold(UiKey::Arrow(Right), 60).press(UiKey::Escape),
        |app| app.function(8).frames(100),
    ];
    for win in wins {
        let folder = TempFolder::new();
        folder.write("a.txt", map(&["W  E"]));
        let code = win(&mut editing(&folder, "a.txt")).share_draft().copied();
        let mut friend = friend(&folder);
        assert!(!friend.paste(&code).has_text("Won in"));
        assert!(
            friend
                .press(UiKey::Escape)
                .click_on("Share")
                .click_on("Show how")
                .has_text("Won in 0:00.")
        );
    }
}

/// Work that cannot be played can still be saved as a file, which opens in the editor. Nonsense is refused.
#[test]
fn unfinished_work_travels() {
    let folder = TempFolder::new();
    folder.write("a.txt", map(&["W BB"]).replace('W', " "));
    let mut author = editing(&folder, "a.txt");
    let Some(SystemRequest::File { text, .. }) =
        author.share_draft().click_on("Save it as").context.requests.pop()
    else {
        panic!("no file")
    };
    let mut friend = friend(&folder);
    assert!(friend.paste(&text[..40]).has_text("cut short"));
    assert!(friend.paste("hello").has_text("no code"));
    assert!(friend.paste(&text).has_text("Goals and triggers"));
    assert!(friend.bricks() == 2);
}

/// Ctrl+V opens a code, even after a region was copied, because that region replaced any older code.
#[test]
fn a_newer_code_comes_before_a_copied_region() {
    let folder = TempFolder::new();
    let mut app = editing(&folder, "new");
    let code = app.share_draft().copied();
    assert!(!app.opens_paste("words"));
    app.input(UiEvent::Shortcut('a')).drag(Mouse::Left, middle(2, 1), middle(0, 0));
    assert!(app.input(UiEvent::Shortcut('c')).opens_paste(&code));
}

/// A recording shows its pack's own picture when the pack is gone.
#[test]
fn a_recording_keeps_its_pictures() {
    let folder = TempFolder::new();
    folder.write("resources/gremlin.png", BUILT_IN[3].2);
    let pack = crate::Pack::load(folder.write("a.txt", map(&["W G"]))).unwrap();
    let file =
        crate::store::replay::Run::new(Game::new(&pack, 0)).recording().to_json().to_string();
    drop(folder);
    let art = playing(scene(&["W"]).game).paste(&file).click_on("Watch it").art();
    let pixels = |png: &[u8]| crate::assets::sprite::Bitmap::decode_large(png).unwrap().bytes;
    assert_eq!(pixels(&art.pictures.read("gremlin").unwrap().unwrap()), pixels(BUILT_IN[3].2));
}

/// Two people play a duel to its end by codes. A turn that is opened twice is refused in words.
#[test]
fn a_duel_is_played_by_codes() {
    let folder = TempFolder::new();
    let mut apps =
        [super::duel::open(&folder, Some([Player::Human, Player::Friend])), friend(&folder)];
    let mut codes = Vec::new();
    for turn in 0..4 * crate::pack::duel::LAST_ROUND as usize {
        let app = &mut apps[turn % 2];
        match turn % 4 {
            0 | 1 => app.click_exactly("Build").end_turn(),
            _ => app.click_on("Skip this raid"),
        };
        codes.push(app.click_on("Share ").copied());
        let receiver = apps[1 - turn % 2].paste(&codes[turn]);
        receiver.context.feedback.clear_notice();
        if turn % 4 == 2 || turn % 4 == 3 {
            receiver.click_on("Go on");
        }
        if turn == 1 {
            assert!(receiver.paste(&codes[1]).has_text("opened this turn already"));
            receiver.click_on("Back to the match");
        }
    }
    assert_eq!(apps.each_ref().map(|app| app.duel().winner()), [Some(Seat::Second); 2]);
    assert!(apps[0].has_text("Friend wins"));
    assert!(apps[1].has_text("You win!"));
    assert!(apps[1].paste(&codes[0]).has_text("an old one"));
}

/// Of two editors on one pack, the second to save can keep its work as a pack of its own.
#[test]
fn two_editors_keep_both_versions() {
    let folder = TempFolder::new();
    let mut apps = [editing(&folder, "new"), editing(&folder, "new")];
    for (column, app) in (4..).zip(&mut apps) {
        app.click(middle(column, 5)).input(CTRL_S);
    }
    apps[1].click_on("Save mine as a new game");
    let read = |pack: &Path| std::fs::read(pack.join("level1.txt")).unwrap();
    assert_ne!(read(&folder.join("new")), read(&own_packs(&folder.join("data"))[0]));
}

/// The first player's turn and the friend's answer to it.
pub(super) fn two_turns(first: &mut App, friend: &mut App) -> String {
    let opening = first.click_exactly("Build").end_turn().click_on("Share ").copied();
    friend.paste(&opening).click_exactly("Build").end_turn().click_on("Share ").copied()
}

/// A match goes on from its furthest copy, whether that is in another window or could not be saved.
#[test]
fn a_stale_copy_never_replaces_a_match() {
    for can_save in [true, false] {
        let folder = TempFolder::new();
        let mut old = super::duel::open(&folder, Some([Player::Human, Player::Friend]));
        let mut friend = friend(&folder);
        let answer = two_turns(&mut old, &mut friend);
        let mut other = super::duel::open(&folder, None);
        if !can_save {
            std::fs::remove_dir_all(folder.join("data/games")).unwrap();
            folder.write("data/games", "not a folder");
        }
        let raider = if can_save { &mut other } else { &mut old };
        let raid = raider.paste(&answer).click_on("Skip this raid").click_on("Share ").copied();
        let last =
            friend.paste(&raid).click_on("Go on").click_on("Skip this").click_on("Share ").copied();
        assert!(!old.paste(&last).has_text("refused"));
        assert!(old.duel().round == 2);
    }
}

/// Half a turn is not sent, and whoever joined a match finds it again under Continue.
#[test]
fn a_match_by_codes_is_continued() {
    let folder = TempFolder::new();
    let mut first = super::duel::open(&folder, Some([Player::Human, Player::Friend]));
    first.act(Action::ToGame(GameRequest::Share));
    assert!(first.has_text("inish your turn first"));
    first.context.feedback.clear_notice();
    two_turns(&mut first, &mut friend(&folder));
    assert!(
        friend(&folder)
            .press(UiKey::Escape)
            .click_on("Continue")
            .has_text("Open your friend's turn")
    );
}
