//! The editor says all that `check` says, and all of it can be read.

use super::editor::editing;
use super::*;
use crate::pack::single_level_config;
use crate::pack::source::check_sprites;

/// Returns every word that the report shows, from its top to its bottom, without the spaces between.
fn whole_report(app: &mut App) -> String {
    let lines_in_view = |app: &App| -> Vec<String> {
        let texts = app.picture().texts;
        let heading = texts.iter().position(|(text, ..)| text == "Messages").unwrap();
        let lines = texts[heading + 1..].iter().filter(|(_, at, _)| at.x < 60 && at.y < 600);
        lines.map(|(text, ..)| text.clone()).collect()
    };
    let mut lines = lines_in_view(app);
    let mut seen = lines.clone();
    for _ in 0..500 {
        let next = lines_in_view(app.press(UiKey::Arrow(Down)));
        if next != seen {
            lines.extend(next.last().cloned());
        }
        seen = next;
    }
    lines.concat().replace(' ', "")
}

/// A breed's sprite of the wrong size is a warning, in the words that `check` has for it.
#[test]
fn a_bad_sprite_is_a_warning() {
    let folder = TempFolder::new();
    let breeds = r#"{"breeds": {"rat": {"sprite": "rat"}}, "#;
    let config = folder.write("p/config.json", single_level_config("a").replacen('{', breeds, 1));
    folder.write("p/a", map(&["W E"]));
    folder.write(
        "p/resources/rat.png",
        include_bytes!("../../../resources/sprites/interface/font.png"),
    );
    let mut app = editing(&folder, "p");
    assert!(!app.has_text("Valid"));
    assert!(app.has_text("1 problem"));
    let source = Source::Config(config);
    let warning = check_sprites(&source.load().unwrap().art()).remove(0);
    let report = whole_report(app.click_on("1 problem"));
    assert!(report.contains(&warning.to_string().replace(' ', "")), "{report}");
}

/// Problems in other levels keep a pack from being called valid, and all can be read in full,
/// however many there are.
#[test]
fn every_problem_of_the_pack_can_be_read() {
    let folder = TempFolder::new();
    let mut levels = Vec::new();
    for number in 0..20 {
        let layout = format!("{}{number}.txt", "long".repeat(30));
        folder.write(&layout, map(&[if number == 0 { "W E" } else { "W 3E" }]));
        levels.push(json!({"layout": layout, "wizard_cooldown": 1, "enemy_cooldown": 1}));
    }
    folder.write("config.json", json!({"lives": 3, "levels": levels}).to_string());
    let problems = match crate::Pack::load(&*folder) {
        Ok(pack) => pack.warnings().to_vec(),
        Err(error) => error.problems,
    };
    assert_eq!(problems.len(), 19);
    let mut app = editing(&folder, "config.json");
    assert!(app.has_text("19 elsewhere"));
    assert!(app.has_text("F9"));
    let report = whole_report(app.function(9));
    for problem in problems {
        let text = problem.to_string().replace(&format!("{}/", folder.display()), "");
        assert!(report.contains(&text.replace([' ', '\n'], "")), "{text}");
    }
    assert!(app.press(UiKey::Home).has_text("whole game"));
    assert!(!app.press(UiKey::Escape).has_text("Messages"));
}

/// A click on a problem goes to its level and its tile, or to the page that has its key.
#[test]
fn a_click_goes_to_the_problem() {
    let folder = TempFolder::new();
    folder.write("a.txt", map(&["W E"]));
    folder.write("b.txt", map(&["W  3E"]));
    let levels =
        json!([{"layout": "a.txt"}, {"layout": "b.txt"}, {"layout": "a.txt", "triggers": ["wen"]}]);
    let breeds = json!({"ant": {"sprite": "bat"}, "rat": {"sprite": "bat", "health": 0}});
    let config = json!({"breeds": breeds, "enemy_cooldown": 1, "levels": levels, "lives": 3, "wizard_cooldown": 1});
    folder.write("config.json", format!("{config:#}"));
    let mut app = editing(&folder, "config.json");
    assert!(app.function(9).click_on("b.txt").has_text("Level 2/3"));
    assert!(app.has_text(" 4,1"));
    assert!(app.function(9).click_on("config.json:7").value_of("Takes") == "0 hits");
    assert!(app.fill_in("Takes", "2").function(9).click_on("config.json:").has_text("Level 3/3"));
    assert!(app.has_text("T1"));
}

/// In a long pack a stroke does not wait for the other levels to be checked, nor copy them all
/// aside. Their problems come a little later, and the work still comes back whole.
#[test]
fn a_long_pack_is_checked_bit_by_bit() {
    let folder = TempFolder::new();
    let levels: Vec<_> =
        (0..120).map(|number| json!({"layout": format!("{number}.txt")})).collect();
    for number in 0..120 {
        folder.write(&format!("{number}.txt"), map(&[if number == 119 { "W 3E" } else { "W  E" }]));
    }
    let config = json!({"lives": 3, "wizard_cooldown": 1, "enemy_cooldown": 1, "levels": levels});
    folder.write("config.json", config.to_string());
    let mut app = editing(&folder, "config.json");
    assert!(app.type_text("b").click(super::editor::middle(1, 0)).frames(45).has_text("Checking…"));
    assert!(app.frames(20).has_text("1 elsewhere"));
    assert!(app.is_at_rest());
    let copy =
        std::fs::read_to_string(&crate::platform::disk::list(&folder.join("data/drafts"))[0])
            .unwrap();
    assert!(copy.matches("XW").count() < 120);
    drop(app);
    let mut app = editing(&folder, "config.json");
    assert_eq!(app.click_on("Bring it back").bricks(), 1);
    assert!(app.press(UiKey::PageUp).has_text("1 problem"));
}
