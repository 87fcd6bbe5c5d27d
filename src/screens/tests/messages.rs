//! The editor says all that `check` says, and all of it can be read.

use super::editor::editing;
use super::*;
use crate::pack::single_level_config;
use crate::pack::source::check_sprites;

/// Every word that the report shows, from its top to its bottom, without the spaces between.
fn whole_report(app: &mut App) -> String {
    let lines_in_view = |app: &App| {
        let texts = app.picture().texts;
        let heading = texts.iter().position(|(text, ..)| text == "Messages").unwrap();
        texts[heading + 1..texts.len() - 1].iter().map(|(text, ..)| text.clone()).collect()
    };
    let mut lines: Vec<String> = lines_in_view(app);
    let mut seen = lines.clone();
    for _ in 0..500 {
        let next: Vec<String> = lines_in_view(app.press(Button::Arrow(Down)));
        if next == seen {
            break;
        }
        lines.extend(next.last().cloned());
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
    folder.write("p/resources/rat.png", include_bytes!("../../../resources/font.png"));
    let mut app = editing(&folder, "p");
    assert!(!app.says("Valid") && app.says("1 problem"));
    let source = Source::Config(config);
    let warning = check_sprites(&source.art(source.load().unwrap().config())).remove(0);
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
    assert!(app.says("19 elsewhere") && app.says("F9"));
    let report = whole_report(app.function(9));
    for problem in problems {
        let text = problem.to_string().replace(&format!("{}/", folder.display()), "");
        assert!(report.contains(&text.replace([' ', '\n'], "")), "{text}");
    }
    assert!(app.press(Button::Home).says("Lines 1 to") && !app.press(Button::Escape).says("Lines"));
}
