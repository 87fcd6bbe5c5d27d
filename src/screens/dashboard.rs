//! The controls and figures beside the board on the web page. The page shows whatever is here, and
//! knows no campaign, hero or figure by name.

use super::bindings::{Bindings, Command};
use crate::draw::{clock_time, minutes, wave_count};
use crate::duel::Duel;
use crate::game::{Game, State};
use crate::pack::built_in::{BUILT_IN, BuiltIn};
use crate::pack::source::Source;
use crate::screens::{Action, App, UiEvent};
use crate::store::match_file::is_match;
use crate::store::replay::{Outcome, Recording, work};
use crate::store::{Change, Options, Percent};
use crate::text::titled;
use crate::world::{Hero, Penalty, Tile};
use serde::{Deserialize, Serialize};

const SPEED_STEP: u32 = 10;
const MOST_LEVEL_BUTTONS: usize = 28;

/// What a control does. Speed goes by steps, so that clicks within one frame add up.
#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Request {
    Pause,
    Resume,
    Restart,
    SwitchSound,
    Slower,
    Faster,
    Campaign(String),
    Level(usize),
    Hero(String),
}

#[derive(Serialize)]
pub(crate) struct Dashboard {
    is_paused: bool,
    /// The editor needs the keys that a browser has uses for, and must not be left by a stray click.
    is_editing: bool,
    about: &'static str,
    groups: Vec<Group>,
    level_name: String,
    figures: Vec<(&'static str, String)>,
    keys: Vec<(String, &'static str)>,
}

/// The page hides one that has no controls.
#[derive(Serialize)]
struct Group {
    title: &'static str,
    controls: Vec<Control>,
}

#[derive(Serialize)]
struct Control {
    label: String,
    request: Request,
    /// Whether it sets the game going, and so must hand it the keys.
    plays: bool,
    is_current: bool,
    is_enabled: bool,
}

impl Request {
    pub fn carry_out(self, app: &mut App) {
        let options = app.context.store.options();
        let Percent(speed) = options.speed;
        let source = app.play.source.clone();
        let level = app.play.game().level();
        let hero = app.play.game().chosen_hero();
        match self {
            Self::Pause if app.is_editing() => app.handle(UiEvent::FocusLost),
            Self::Resume | Self::Restart | Self::Campaign(_) | Self::Level(_) | Self::Hero(_)
                if app.is_editing() => {}
            // Pausing again would close the page of the menu that is open.
            Self::Pause if app.is_paused() => {}
            Self::Pause => app.act(Action::Pause),
            Self::Resume => app.resume_or_continue(),
            Self::Restart => app.act(Action::RestartLevel),
            Self::SwitchSound => app.context.change(Change::Sound(!options.sound)),
            Self::Slower => app.context.change(Change::Speed(Percent(speed - SPEED_STEP))),
            Self::Faster => app.context.change(Change::Speed(Percent(speed + SPEED_STEP))),
            Self::Campaign(name) => {
                if let Some(pack) = BuiltIn::named(&name) {
                    app.act(Action::Start { source: Source::BuiltIn(pack), level: 1, hero: None });
                    app.offer_saved_game();
                }
            }
            Self::Level(level) => app.act(Action::Start { source, level, hero }),
            Self::Hero(name) => {
                app.act(Action::Start { source, level, hero: Hero::walker_named(&name) });
            }
        }
    }
}

impl Dashboard {
    pub fn of(app: &App) -> Self {
        let game = app.duel.as_ref().and_then(|duel| duel.game()).unwrap_or(app.play.game());
        let mut figures = figures(game, app.context.store.options().speed);
        if let Some(duel) = &app.duel {
            let duel = &duel.duel;
            figures[0] = ("Round", duel.round.to_string());
            if let Some(raid) = &duel.raid {
                figures[2] = ("Time left", minutes(raid.time_left()));
                figures[3] = ("Loot", game.score().to_string());
                figures.retain(|&(label, _)| label != "Score");
            }
        }
        Self {
            is_paused: app.is_paused(),
            is_editing: app.is_editing(),
            about: BuiltIn::named(&app.play.source.name()).map_or("", |pack| pack.about),
            // Tab pauses and comes to the first control, so that must be Resume, which loses nothing.
            groups: match app.is_editing() {
                true => Vec::new(),
                false => vec![
                    game_controls(app),
                    campaigns(app),
                    levels(app.play.game()),
                    heroes(app.play.game()),
                ],
            },
            level_name: game.world().level.name.as_deref().unwrap_or("This level").into(),
            figures,
            keys: Bindings::of(game.world(), &[Command::Menu])
                .named_by(&app.context.keys)
                .key_line(),
        }
    }
}

impl Control {
    fn new(label: impl Into<String>, request: Request) -> Self {
        let plays = match request {
            Request::Pause | Request::SwitchSound | Request::Slower | Request::Faster => false,
            Request::Resume | Request::Restart => true,
            Request::Campaign(_) | Request::Level(_) | Request::Hero(_) => true,
        };
        Self { label: label.into(), request, plays, is_current: false, is_enabled: true }
    }

    fn current_if(self, is_current: bool) -> Self {
        Self { is_current, ..self }
    }

    fn enabled_if(self, is_enabled: bool) -> Self {
        Self { is_enabled, ..self }
    }
}

fn game_controls(app: &App) -> Group {
    let options = app.context.store.options();
    let game = app.play.game();
    let pause = if app.is_paused() {
        Control::new("Resume", Request::Resume)
    } else {
        Control::new("Pause", Request::Pause)
    };
    let controls = vec![
        pause,
        Control::new("Restart", Request::Restart)
            .enabled_if(game.lives() > 0 && !game.has_ended() && app.duel.is_none()),
        Control::new(if options.sound { "Sound: on" } else { "Sound: off" }, Request::SwitchSound),
        Control::new("Slower", Request::Slower)
            .enabled_if(options.speed.0 > *Options::SPEEDS.start()),
        Control::new("Faster", Request::Faster)
            .enabled_if(options.speed.0 < *Options::SPEEDS.end()),
    ];
    Group { title: "Game", controls }
}

fn campaigns(app: &App) -> Group {
    let mut controls = Vec::new();
    for pack in BUILT_IN {
        let control = Control::new(titled(pack.name), Request::Campaign(pack.name.into()));
        controls.push(control.current_if(app.play.source == Source::BuiltIn(pack)));
    }
    Group { title: "Campaign", controls }
}

fn levels(game: &Game) -> Group {
    let mut controls = Vec::new();
    for level in 1..=game.pack().level_count().min(MOST_LEVEL_BUTTONS) {
        let control = Control::new(level.to_string(), Request::Level(level));
        controls.push(control.current_if(level == game.level()));
    }
    Group { title: "Start at level", controls }
}

fn heroes(game: &Game) -> Group {
    let mut controls = Vec::new();
    if game.pack().offers_heroes() {
        for hero in Hero::ALL.into_iter().filter(|hero| {
            game.pack().levels().any(|level| level.rules.heroes.contains(hero)) && hero.walks()
        }) {
            let name = hero.name();
            let control = Control::new(titled(name), Request::Hero(name.into()));
            controls.push(control.current_if(game.chosen_hero() == Some(hero)));
        }
    }
    Group { title: "Start this level as", controls }
}

/// Each is there only on a level that has a use for it.
fn figures(game: &Game, Percent(speed): Percent) -> Vec<(&'static str, String)> {
    let world = game.world();
    let lives = if world.level.rules.penalty() == Penalty::Hearts { "Hearts" } else { "Lives" };
    let mut figures = vec![
        ("Level", format!("{}/{}", game.level(), game.pack().level_count())),
        (lives, game.lives().to_string()),
        ("Speed", format!("{speed}%")),
        ("Played", clock_time(world.age)),
    ];
    if let Some(time) = world.time_left {
        figures.push(("Time left", minutes(time)));
    }
    if let Some(siege) = &world.siege {
        figures.push(("Wave", wave_count(siege)));
        figures.push(("Keep", siege.keep.to_string()));
        figures.push(("Coins", siege.coins.to_string()));
        figures.push(("Towers", siege.towers.len().to_string()));
    }
    if game.score() > 0 || world.level.gives_points {
        figures.push(("Score", game.score().to_string()));
    }
    if world.level.gives_points {
        figures.push(("Bricks left", world.coloured_bricks_left.to_string()));
        figures.push(("Gold left", world.gold_left.to_string()));
    } else if world.level.has(Tile::Brick) {
        figures.push(("Bricks left", world.bricks().to_string()));
    }
    let tally = game.figures();
    figures.push(("Collisions", tally.bounces.saturating_add(tally.hits).to_string()));
    figures
}

/// Plays a recording through, and says how that went, in words that follow the file's name.
pub(crate) fn verdict(file: &[u8]) -> String {
    if is_match(file) {
        return match Duel::from_bytes_watched(file, &mut work::within_limit) {
            Ok(duel) => {
                format!("plays back exactly as recorded. The match is {}.", duel.standing())
            }
            Err(reason) => format!("does not verify: {reason}."),
        };
    }
    let verify = |recording: Recording| {
        recording.compare(&work::play(
            &recording.start,
            &recording.script,
            &mut work::within_limit,
        )?)
    };
    match Recording::from_bytes(file).and_then(verify) {
        Ok(Outcome { state, tick, level, checksum, .. }) => {
            let ending = match state {
                State::Won => "in a win",
                State::GameOver => "in game over",
                State::Playing | State::Dying => "with the game unfinished",
            };
            format!(
                "plays back exactly as recorded. It ends {ending}, on level {level}, \
                 after {tick} ticks. Its checksum is {checksum}."
            )
        }
        Err(reason) => format!("does not verify: {reason}."),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::testing::scene;
    use crate::screens::{Context, Play};
    use crate::store::Store;
    use std::time::Duration;

    fn app() -> App {
        let play = Play::new(Source::classic(), scene(&["W B"]).game);
        App::playing(play, Context::new(Store::default(), None, 0))
    }

    fn control(app: &App, label: &str) -> Control {
        let mut controls = Dashboard::of(app).groups.into_iter().flat_map(|group| group.controls);
        controls.find(|control| control.label == label).expect(label)
    }

    fn click(app: &mut App, label: &str) {
        control(app, label).request.carry_out(app);
        app.update(Duration::from_millis(20));
    }

    fn figure(app: &App, label: &str) -> Option<String> {
        let figures = Dashboard::of(app).figures;
        figures.into_iter().find(|figure| figure.0 == label).map(|figure| figure.1)
    }

    /// The labels of Pause and Sound follow what they switch.
    #[test]
    fn switches_say_what_is_so() {
        let mut app = app();
        click(&mut app, "Pause");
        assert!(app.is_paused());
        click(&mut app, "Sound: on");
        assert!(!app.context.store.options().sound);
        click(&mut app, "Sound: off");
        click(&mut app, "Resume");
        assert!(!app.is_paused() && app.context.store.options().sound);
    }

    /// Speed stops at each end of its range, where the control is disabled.
    #[test]
    fn speed_stays_in_range() {
        let mut app = app();
        for (label, end) in [("Slower", "50%"), ("Faster", "150%")] {
            assert!(control(&app, label).is_enabled);
            for _ in 0..12 {
                click(&mut app, label);
            }
            assert_eq!(figure(&app, "Speed").unwrap(), end);
            assert!(!control(&app, label).is_enabled);
        }
    }

    /// Restart puts the level's clock back.
    #[test]
    fn restart_begins_the_level_again() {
        let mut app = app();
        app.update(Duration::from_millis(200));
        assert_eq!(figure(&app, "Played").unwrap(), "0:00.2");
        click(&mut app, "Restart");
        assert_eq!(figure(&app, "Played").unwrap(), "0:00.0");
    }

    /// The hero can be changed on any level, and is kept when the level is.
    #[test]
    fn the_hero_can_be_changed() {
        let mut app = app();
        for label in ["Dungeon", "Knight", "3", "Wizard"] {
            click(&mut app, label);
            assert!(control(&app, label).is_current, "{label}");
        }
        assert_eq!(app.play.game().level(), 3);
        click(&mut app, "2");
        assert_eq!(app.play.game().world().wizard.hero, Hero::Wizard);
    }

    /// Only a level with a time limit or gold has a figure for it.
    #[test]
    fn figures_suit_the_level() {
        let mut app = app();
        assert_eq!(figure(&app, "Bricks left").unwrap(), "1");
        assert_eq!(figure(&app, "Time left").or(figure(&app, "Gold left")), None);
        click(&mut app, "Gold");
        assert!(figure(&app, "Time left").and(figure(&app, "Gold left")).is_some());
    }

    /// A verdict tells a true recording from anything else.
    #[test]
    fn a_recording_is_verified() {
        let text = app().play.run.recording().to_json().to_string();
        assert!(verdict(text.as_bytes()).contains("as recorded. It ends with the game unfinished"));
        assert!(verdict(b"{}").starts_with("does not verify: this is not a recording"));
    }
}
