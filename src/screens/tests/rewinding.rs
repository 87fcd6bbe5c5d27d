//! Rewinding from one level of a siege into another.

use super::*;
use crate::world::siege::Order;

/// Whichever card, tip or tower is up, rewinding into a level with a smaller shop can be drawn.
#[test]
fn nothing_chosen_outlives_its_level() {
    let mut config = siege_config(json!({"waves": waves_of(&["walker"])}));
    config["levels"] = json!([config["levels"][0], config["levels"][0]]);
    config["levels"][0]["siege"]["offers"] = json!(["wall"]);
    let pack = read_siege(&["SK", ",,W,,"], &config).unwrap();
    for keys in ["1", "2", "8", "08", "2i", "2a!", "2a!!x"] {
        let mut app = playing(Game::new(&pack, 0));
        app.context.change(Change::Rewind(true));
        app.frames(1).play.run.order(&Order::Wave).unwrap();
        app.frames(120).press(Button::Enter).frames(1);
        assert_eq!(app.play.game().level(), 2);
        for key in keys.chars() {
            app.press(if key == '!' { Button::Enter } else { Button::Character(key) });
        }
        app.send(UiEvent::KeyDown(Button::Backspace));
        for _ in 0..10 {
            app.frames(1).picture();
        }
        assert_eq!(app.play.game().level(), 1, "{keys}");
    }
}
