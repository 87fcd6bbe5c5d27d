//! Rewinding from one level of a siege into another.

use super::*;

/// Rewinding into a level with a smaller shop does not crash, whichever card, tip or tower is chosen.
#[test]
fn nothing_chosen_outlives_its_level() {
    let mut config = siege_config(json!({"waves": waves_of(&["walker"])}));
    config["levels"] = json!([config["levels"][0], config["levels"][0]]);
    config["levels"][0]["siege"]["offers"] = json!(["wall"]);
    let pack = read_siege(&["SK", ",,W,,"], &config).unwrap();
    for keys in ["1", "2", "8", "08", "2i", "2a!", "2a!!x"] {
        let mut app = playing(Game::new(&pack, 0));
        app.context.store.change(Change::Rewind(true));
        app.frames(1).press(UiKey::Character('n'));
        app.frames(120).press(UiKey::Enter).frames(1);
        assert_eq!(app.game().level(), 2);
        for key in keys.chars() {
            app.press(if key == '!' { UiKey::Enter } else { UiKey::Character(key) });
        }
        app.input(UiEvent::KeyDown(UiKey::Backspace));
        for _ in 0..10 {
            app.frames(1).picture();
        }
        assert_eq!(app.game().level(), 1, "{keys}");
    }
}
