//! Which screen is showing, and the moves between them.

use super::menu::Menu;
use super::{Context, Play, UiEvent, Viewer};
use crate::draw::Canvas;
use crate::game::Game;
use crate::pack::source::Source;
use crate::save::{Change, LevelId};
use crate::sound::Volumes;
use crate::sprite::Art;
use std::time::Duration;

/// What a screen asks for.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Action {
    Pause,
    Resume,
    RestartLevel,
    /// A new run.
    Start {
        source: Source,
        level: usize,
    },
    Quit,
}

enum Screen {
    Play,
    Menu(Menu),
    Viewer(Box<Viewer>),
}

pub(crate) struct App {
    pub context: Context,
    /// The game being played, or paused behind another screen.
    pub play: Play,
    pub has_quit: bool,
    screen: Screen,
}

impl App {
    pub fn playing(play: Play, mut context: Context) -> Self {
        context.change(Change::Reached(LevelId::of(&play.game().world().level)));
        Self { context, play, has_quit: false, screen: Screen::Play }
    }

    pub fn watching(viewer: Viewer, context: Context) -> Self {
        let play = Play::new(Source::classic(), viewer.game().clone());
        Self { context, play, has_quit: false, screen: Screen::Viewer(Box::new(viewer)) }
    }

    pub fn handle(&mut self, event: UiEvent) {
        let action = match &mut self.screen {
            _ if event == UiEvent::CloseRequested => Some(Action::Quit),
            Screen::Play => self.play.handle(event),
            Screen::Menu(menu) => menu.handle(event, &self.play, &mut self.context),
            Screen::Viewer(viewer) => viewer.handle(event),
        };
        if let Some(action) = action {
            self.act(action);
        }
    }

    pub fn act(&mut self, action: Action) {
        match action {
            Action::Pause => {
                self.play.release_keys();
                self.screen = Screen::Menu(Menu::new());
            }
            Action::Resume => self.screen = Screen::Play,
            Action::RestartLevel => {
                self.play.restart_level();
                self.screen = Screen::Play;
            }
            Action::Start { source, level } => self.start(source, level),
            Action::Quit => {
                self.play.keep_recording(&mut self.context);
                self.context.save.flush();
                self.has_quit = true;
            }
        }
    }

    fn start(&mut self, source: Source, level: usize) {
        match source.load() {
            Err(error) => self.context.warn(error.summary()),
            Ok(pack) => {
                let game = Game::nearest_level(&pack, level, self.context.next_seed());
                self.play.keep_recording(&mut self.context);
                self.context.change(Change::Reached(LevelId::of(&game.world().level)));
                (self.play, self.screen) = (Play::new(source, game), Screen::Play);
            }
        }
    }

    pub fn update(&mut self, elapsed: Duration) {
        self.context.age_notice(elapsed);
        match &mut self.screen {
            Screen::Play => self.play.update(elapsed, &mut self.context),
            Screen::Viewer(viewer) => viewer.update(elapsed, &mut self.context),
            Screen::Menu(_) => {}
        }
    }

    pub fn draw(&self, canvas: &mut dyn Canvas) {
        match &self.screen {
            Screen::Play => self.play.draw(canvas, &self.context),
            Screen::Viewer(viewer) => viewer.draw(canvas),
            Screen::Menu(menu) => {
                self.play.draw(canvas, &self.context);
                menu.draw(canvas, &self.play, &self.context);
            }
        }
        self.context.draw_notice(canvas);
    }

    pub fn art(&self) -> Art {
        self.play.source.art()
    }

    /// Whether the picture stays as it is until the player does something.
    pub fn is_at_rest(&self) -> bool {
        match &self.screen {
            Screen::Play => false,
            Screen::Menu(_) => true,
            Screen::Viewer(viewer) => viewer.is_at_rest(),
        }
    }

    /// The music rests with the game, except on the page where its volume is set.
    pub fn volumes(&self) -> Volumes {
        let options = self.context.save.options();
        let wants_music = match &self.screen {
            Screen::Play => !self.play.game().has_ended(),
            Screen::Menu(menu) => menu.is_on_options(),
            Screen::Viewer(viewer) => !viewer.is_at_rest(),
        };
        let effects = if options.sound { options.volume.fraction().powi(2) as f32 } else { 0.0 };
        Volumes { effects, music: if options.music && wants_music { effects } else { 0.0 } }
    }
}
