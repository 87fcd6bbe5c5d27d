//! What the web page around the canvas may ask for, and the figures that it shows.

use crate::pack::built_in::{BUILT_IN, BuiltIn};
use crate::pack::source::Source;
use crate::replay::Recording;
use crate::save::{Change, Percent};
use crate::screens::{Action, App};
use serde::Deserialize;
use serde_json::{Value, json};

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Request {
    Start {
        campaign: String,
        level: usize,
    },
    /// By so many percent, so that clicks within one frame add up.
    Faster(i32),
    Sound(bool),
    Pause(bool),
    Restart,
    /// The text of a recording.
    Verify(String),
}

/// Carries out a request, given as JSON. Some have an answer for the page to show.
pub(super) fn obey(app: &mut App, request: &str) -> Option<String> {
    match serde_json::from_str(request).ok()? {
        Request::Start { campaign, level } => {
            let source = Source::BuiltIn(BuiltIn::named(&campaign)?);
            let hero = app.play.game().chosen_hero().filter(|_| source == app.play.source);
            app.act(Action::Start { source, level, hero });
        }
        Request::Faster(step) => {
            let Percent(speed) = app.context.save.options().speed;
            app.context.change(Change::Speed(Percent(speed.saturating_add_signed(step))));
        }
        Request::Sound(is_on) => app.context.change(Change::Sound(is_on)),
        Request::Pause(is_paused) => {
            app.act(if is_paused { Action::Pause } else { Action::Resume })
        }
        Request::Restart => app.act(Action::RestartLevel),
        Request::Verify(text) => {
            let outcome =
                Recording::from_bytes(text.as_bytes()).and_then(|recording| recording.verify());
            return Some(outcome.map_or_else(
                |reason| format!("error: {reason}"),
                |outcome| format!("ok: {outcome}"),
            ));
        }
    }
    None
}

pub(super) fn campaigns() -> Value {
    BUILT_IN.iter().map(|pack| json!({"name": pack.name, "about": pack.about})).collect()
}

pub(super) fn figures(app: &App) -> Value {
    let (game, options) = (app.play.game(), app.context.save.options());
    let (world, tally) = (game.world(), game.figures());
    json!({
        "campaign": app.play.source.name(),
        "level": game.level(),
        "levels": game.pack().level_count(),
        "name": world.level.name,
        "time": crate::draw::clock_time(world.age),
        "speed": options.speed,
        "lives": game.lives(),
        "has_hearts": world.level.rules.penalty == crate::world::Penalty::Hearts,
        "score": game.score(),
        "bricks": if world.level.has_gold_tiles { world.coloured_bricks_left as usize } else { world.bricks() },
        "gold": world.gold_left,
        "collisions": tally.bounces.saturating_add(tally.hits),
        "paused": app.is_paused(),
        "sound": options.sound,
        "keys": crate::draw::hero_keys(world),
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::save::Save;
    use crate::screens::{Context, Play};
    use crate::testing::scene;
    use std::time::Duration;

    fn app() -> App {
        App::playing(
            Play::new(Source::classic(), scene(&["W B"]).game),
            Context::new(Save::default(), None, 0),
        )
    }

    /// Each control changes its figure. A speed is kept in range, and nonsense is ignored.
    #[test]
    fn requests_change_the_figures() {
        let mut app = app();
        app.update(Duration::from_millis(200));
        for (request, field, value) in [
            (r#"{"faster": 900}"#, "speed", json!(150)),
            (r#"{"sound": false}"#, "sound", json!(false)),
            (r#"{"pause": true}"#, "paused", json!(true)),
            (r#"{"start": {"campaign": "none", "level": 1}}"#, "time", json!("0:00.2")),
            ("nonsense", "bricks", json!(1)),
            (r#""restart""#, "time", json!("0:00.0")),
            (r#"{"start": {"campaign": "tower", "level": 3}}"#, "level", json!(3)),
        ] {
            assert_eq!(obey(&mut app, request), None);
            app.update(Duration::from_millis(12));
            assert_eq!(figures(&app)[field], value, "{request}");
        }
        assert_eq!(campaigns()[1]["name"], figures(&app)["campaign"]);
    }

    /// The page can have a recording verified.
    #[test]
    fn a_recording_is_verified() {
        let mut app = app();
        let text = app.play.run.recording().to_json().to_string();
        assert!(
            obey(&mut app, &json!({"verify": text}).to_string())
                .unwrap()
                .starts_with("ok: playing")
        );
        assert!(obey(&mut app, r#"{"verify": "{}"}"#).unwrap().starts_with("error: "));
    }
}
