//! A pack's own `words` and `sounds`.

use super::*;
use crate::assets::sound::{OwnSound, OwnTone, Sound, Wave};

/// The HUD, the buttons, the meters, a refusal and the result all use the pack's words.
#[test]
fn a_siege_uses_its_own_words() {
    let mut config = siege_config(json!({"coins": 0, "keep": 1, "waves": waves_of(&["walker"])}));
    config["words"] = json!({"coins": "sun", "keep": "house", "wave": "round", "lives": "tries"});
    let mut app = playing(Game::new(&read_siege(&["S...K", ",,,,W"], &config).unwrap(), 0));
    app.context.device.is_web_page = true;
    let meters: Vec<_> = app.page_view().meters.into_iter().map(|(name, _)| name).collect();
    assert_eq!(meters[..4], ["Sun", "House", "Round", "Tries"]);
    assert!(app.listed().contains(&"Next round".into()));
    assert!(app.has_text("Round 0/1"));
    assert!(!app.has_text("wave"));
    assert!(app.keys("1<!").has_text("10 more sun"));
    assert!(app.keys("n").frames(300).has_text("The house is destroyed"));
    assert!(app.has_text("Rounds beaten"));
}

/// A trigger plays the pack's own sound, which wins over ours of the same name.
#[test]
fn a_trigger_plays_an_own_sound() {
    let sounds = json!({"zap": {}, "horn": [{"wave": "sine"}, {"start": 0.25, "to": 50}]});
    let triggers = json!(["when time >= 0: sound horn; sound boom"]);
    let mut app = playing(scene_with(&["W"], json!({"sounds": sounds, "triggers": triggers})).game);
    let first = OwnTone { wave: Wave::Sine, ..OwnTone::default() };
    let second = OwnTone { start: 250, to: Some(50), ..OwnTone::default() };
    let horn = Sound::Own(OwnSound([Some(first), Some(second), None, None]));
    assert_eq!(app.frames(2).context.feedback.sounds, [horn, Sound::Boom]);
}

/// Words and sounds beyond their limits are refused, with the limit.
#[test]
fn words_and_sounds_have_limits() {
    let many: serde_json::Value = (0..33).map(|index| (format!("s{index}"), json!({}))).collect();
    for (key, value, message) in [
        ("words", json!({"coins": "golden coins"}), "up to 10 letters"),
        ("sounds", many, "the limit is 32"),
        ("sounds", json!({"zap": [{}, {}, {}, {}, {}]}), "the limit is 4"),
        ("sounds", json!({"zap": {"length": 0}}), "from 0.01 to 2"),
        ("sounds", json!({"zap": {"from": 128}}), "from 12 to 127"),
        ("sounds", json!({"zap": 3}), "1 to 4 tones"),
    ] {
        let mut config = siege_config(json!({"waves": waves_of(&["walker"])}));
        config[key] = value;
        let error = read_siege(&["S...K"], &config).unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
}
