//! Which screen is showing, and the moves between them.

use super::debrief::Debrief;
use super::duel::Match;
use super::editor::{Editor, Question};
use super::handling::{Grip, Handling};
use super::menu::Menu;
use super::watch::PictureWatch;
use super::{Context, Errand, Gift, Play, UiEvent, Viewer};
use crate::assets::sprite::Art;
use crate::draw::{Canvas, MAP, SCREEN};
use crate::duel::Duel;
use crate::game::Game;
use crate::pack::built_in::BUILT_IN;
use crate::pack::source::{Bytes, Source};
use crate::store::draft::{Recovery, Subject};
use crate::store::{GameId, PackId};
use crate::world::Hero;
use std::time::Duration;

/// What a screen asks for. Levels count from 1.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Action {
    Pause,
    Resume,
    RestartLevel,
    /// This level, as a new run.
    Again,
    Continue(GameId),
    /// A new run.
    /// With no hero, the player is asked for one if the pack offers a choice.
    Start {
        source: Source,
        level: usize,
        hero: Option<Hero>,
    },
    /// On from the page that follows a level, or back to before it was lost.
    LeaveResult,
    GoBack,
    Edit {
        subject: Subject,
        level: usize,
    },
    Share(Gift),
    Send(Errand),
    /// What was pasted, dropped or chosen.
    Open(Bytes),
    /// A recording's file.
    Watch(Bytes),
    Race(Bytes),
    /// The one that came with this level.
    ShowWin,
    /// Takes a friend's match from this file, as a copy beside our own that it differs from.
    AcceptSplitMatch(Bytes),
    ExportBackup,
    /// Asks whether to import this file.
    OfferImport(Bytes),
    ImportBackup(Bytes),
    /// This pack has been deleted.
    Forget(Source),
    /// Only closes the question.
    Dismiss,
    /// Quits, unless there is progress that could not be saved.
    AskToQuit,
    Quit,
}

pub(super) enum Screen {
    Play,
    Menu(Menu),
    Viewer(Box<Viewer>),
    Editor(Box<Editor>),
    /// A file that the editor cannot open.
    Unreadable(Question<Action>),
}

pub(crate) struct App {
    pub context: Context,
    /// The game being played, or paused behind another screen.
    pub play: Play,
    /// It is played in place of `play`, which then only stands for its pack.
    pub(super) duel: Option<Box<Match>>,
    pub has_quit: bool,
    pub(super) screen: Screen,
    /// It lies over any screen, which waits for its answer.
    pub(super) question: Option<Question<Action>>,
    /// Whether the game has opened at its title screen, and nothing has been chosen there yet.
    pub(super) is_at_first_title: bool,
    pictures: PictureWatch,
}

impl App {
    fn new(screen: Screen, play: Play, context: Context) -> Self {
        Self {
            context,
            play,
            has_quit: false,
            screen,
            question: None,
            duel: None,
            is_at_first_title: false,
            pictures: PictureWatch::default(),
        }
    }

    pub fn playing(play: Play, context: Context) -> Self {
        let mut app = Self::new(Screen::Play, play, context);
        app.note_start();
        app.offer_heroes();
        if matches!(app.play.source, Source::Memory(_)) {
            app.keep_shared_game();
        } else if app.play.has_sieges() {
            app.offer_saved_game();
        }
        let waiting = app.context.folder.as_ref().map(Recovery::waiting_in).unwrap_or_default();
        if !waiting.is_empty() {
            app.context.say("The editor has unsaved work waiting: press Esc, and choose it.");
        }
        app
    }

    /// `play` waits behind the title screen.
    pub fn at_the_door(play: Play, context: Context) -> Self {
        let mut app = Self::playing(play, context);
        app.screen = Screen::Menu(Menu::new(&app.play, &app.context));
        app.is_at_first_title = true;
        app
    }

    pub fn watching(viewer: Viewer, context: Context) -> Self {
        let play = Play::new(Source::classic(), viewer.game().clone());
        Self::new(Screen::Viewer(Box::new(viewer)), play, context)
    }

    pub fn watching_match(recorded: Duel, context: Context) -> Self {
        let play = Play::behind_duel(Source::classic(), Game::new(&recorded.start.pack, 0));
        Self {
            duel: Match::watching(recorded).map(Box::new),
            ..Self::new(Screen::Play, play, context)
        }
    }

    /// `play` is the game to come back to, unless the editor saves one.
    pub fn editing(subject: Subject, level: usize, play: Play, context: Context) -> Self {
        let mut app = Self::new(Screen::Play, play, context);
        app.act(Action::Edit { subject, level });
        app
    }

    /// An event from the keyboard or the mouse. In play, the player's own keys count.
    pub fn handle_own_key(&mut self, event: UiEvent) {
        let is_in_play = match &self.screen {
            Screen::Play => self.handling().grip != Grip::Browse,
            Screen::Editor(editor) => editor.is_on_trial(),
            _ => false,
        };
        self.handle(if is_in_play { self.context.keys.translate(event) } else { event });
    }

    pub fn handle(&mut self, event: UiEvent) {
        if event == UiEvent::FocusLost {
            self.save_game();
        }
        self.question.take_if(|_| event == UiEvent::CloseRequested);
        if let Some(question) = &mut self.question {
            if let Some(action) = question.handle(event) {
                self.act(action);
            }
            return;
        }
        let action = match &mut self.screen {
            Screen::Editor(editor) => editor.handle(event, &mut self.context),
            _ if event == UiEvent::CloseRequested => Some(Action::AskToQuit),
            Screen::Play => match &mut self.duel {
                Some(duel) if !self.play.has_preface() => duel.handle(event, &mut self.context),
                _ => self.play.handle(event, &mut self.context),
            },
            Screen::Menu(menu) => menu.handle(event, &self.play, &mut self.context),
            Screen::Viewer(viewer) => viewer.handle(event),
            Screen::Unreadable(question) => question.handle(event),
        };
        if let Some(action) = action {
            self.act(action);
        }
    }

    pub fn act(&mut self, action: Action) {
        self.question = None;
        match action {
            Action::Pause => {
                // What was just made is what its author wants to play.
                if let Screen::Editor(editor) = &self.screen {
                    let source = editor.source();
                    let level = editor.draft.level + 1;
                    if let Some(pack) = source.load().ok().filter(|_| editor.has_saved) {
                        self.start(source, &pack, level, None);
                    }
                }
                self.play.release_keys();
                self.save_game();
                self.screen = Screen::Menu(Menu::new(&self.play, &self.context));
            }
            Action::Resume => self.resume(),
            Action::RestartLevel if self.play.is_race() => self.act(Action::Again),
            Action::RestartLevel => {
                self.play.restart_level();
                self.resume();
            }
            Action::Again => self.start_again(),
            Action::Continue(id) => self.continue_game(&id),
            Action::LeaveResult => {
                self.play.debrief = None;
                self.resume();
            }
            Action::GoBack => {
                self.play.go_back();
                self.resume();
            }
            Action::Start { source, level, hero } => match source.load() {
                Ok(pack) => {
                    self.context.clear_notice();
                    self.start(source, &pack, level, hero);
                    self.screen = Screen::Play;
                    self.offer_heroes();
                }
                Err(error) => self.context.warn(error.summary()),
            },
            Action::Edit { subject, level } => self.edit(subject, level),
            Action::Share(gift) => self.share(gift),
            Action::Send(errand) => self.context.errands.push(errand),
            Action::Open(bytes) => self.open_bytes(&bytes),
            Action::Watch(file) => self.watch(file),
            Action::Race(file) => self.race(&file),
            Action::ShowWin => self.offer_win(),
            Action::AcceptSplitMatch(file) => self.accept_split_match(&file),
            Action::ExportBackup => self.export_backup(),
            Action::OfferImport(file) => self.offer_import(&file),
            Action::ImportBackup(file) => self.import_backup(&file),
            Action::Forget(source) => self.forget(&PackId::of(&source)),
            Action::Dismiss => {}
            Action::AskToQuit => self.ask_to_quit(),
            Action::Quit => {
                self.save_now();
                self.has_quit = true;
            }
        }
    }

    fn edit(&mut self, subject: Subject, level: usize) {
        self.context.clear_notice();
        self.screen = match self.context.open_draft(&subject, level.saturating_sub(1)) {
            Ok((draft, storage)) => {
                let mut editor = Editor::new(draft, storage, &self.context);
                if matches!(subject, Subject::NewPack | Subject::NewAt(_)) {
                    editor.offer_genres();
                }
                Screen::Editor(Box::new(editor))
            }
            Err(error) => {
                let text = format!(
                    "The editor leaves this file alone. Mend it in a text editor first.\n\n{error}"
                );
                let answers = vec![
                    ("Try again", Action::Edit { subject, level }),
                    ("Go to the menu", Action::Pause),
                ];
                Screen::Unreadable(Question::new(&text, answers))
            }
        };
    }

    pub fn update(&mut self, elapsed: Duration) {
        self.context.update(elapsed);
        let has_new_pictures =
            self.pictures.has_changed(self.art().pictures.folder.as_deref(), elapsed);
        match &mut self.screen {
            _ if self.question.is_some() => {}
            Screen::Play => self.update_game(elapsed),
            Screen::Viewer(viewer) => viewer.update(elapsed, &mut self.context),
            Screen::Editor(editor) => {
                if has_new_pictures {
                    editor.check_pictures(&mut self.context);
                }
                editor.update(elapsed, &mut self.context);
            }
            // Going to a text editor pauses the game, so this is where most changes arrive.
            Screen::Menu(menu) => {
                if menu.is_on_title() {
                    self.context.read_next_campaign();
                }
                if self.duel.is_none() {
                    self.follow_files(elapsed);
                }
            }
            Screen::Unreadable(_) => {}
        }
    }

    fn update_game(&mut self, elapsed: Duration) {
        self.catch_up_with_match();
        if let Some(duel) = self.duel.as_mut().filter(|_| !self.play.has_preface()) {
            return duel.update(elapsed, &mut self.context);
        }
        self.follow_files(elapsed);
        self.play.update(elapsed, &mut self.context);
        if self.play.debrief.as_ref().is_some_and(Debrief::is_ready) {
            self.screen = Screen::Menu(Menu::of_result(&self.play, &self.context));
        }
    }

    fn draw_game(&self, canvas: &mut dyn Canvas) {
        match &self.duel {
            Some(duel) if !self.play.has_preface() => duel.draw(canvas, &self.context.keys),
            _ => self.play.draw(canvas, &self.context),
        }
    }

    pub fn draw(&self, canvas: &mut dyn Canvas) {
        match &self.screen {
            Screen::Play => self.draw_game(canvas),
            Screen::Viewer(viewer) => viewer.draw(canvas),
            Screen::Editor(editor) => editor.draw(canvas, &self.context),
            Screen::Unreadable(question) => question.draw(canvas),
            Screen::Menu(menu) => {
                if !menu.fills_the_screen() {
                    self.draw_game(canvas);
                }
                menu.draw(canvas, &self.play, &self.context);
            }
        }
        if let Some(question) = &self.question {
            question.draw(canvas);
        }
        // On the title screen and in level select, buttons are where the map ends.
        let has_no_map = matches!(&self.screen, Screen::Menu(menu) if menu.fills_the_screen());
        let area = if has_no_map { SCREEN } else { MAP };
        self.context.draw_notice(canvas, area, self.is_paused() || self.is_at_rest());
    }

    pub fn art(&self) -> Art {
        let art = match &self.screen {
            Screen::Editor(editor) => editor.art(),
            Screen::Viewer(viewer) => viewer.game().pack().art(),
            _ => self
                .duel
                .as_ref()
                .map_or(self.play.game().pack(), |duel| &duel.duel.start.pack)
                .art(),
        };
        Art { revision: self.pictures.revision, ..art }
    }

    #[cfg(any(test, target_arch = "wasm32"))]
    pub fn is_editing(&self) -> bool {
        matches!(self.screen, Screen::Editor(_))
    }

    pub fn handling(&self) -> Handling {
        match (&self.screen, &self.duel) {
            _ if self.is_paused() => Handling::of(Grip::Browse),
            (Screen::Editor(editor), _) => editor.handling(),
            (Screen::Viewer(viewer), _) => viewer.handling(),
            (_, Some(duel)) if !self.play.has_preface() => duel.handling(),
            _ => self.play.handling(),
        }
    }

    pub fn is_reading_campaigns(&self) -> bool {
        let is_on_title = matches!(&self.screen, Screen::Menu(menu) if menu.is_on_title());
        is_on_title && self.context.campaigns.len() < BUILT_IN.len()
    }

    pub fn is_paused(&self) -> bool {
        self.question.is_some() || matches!(self.screen, Screen::Menu(_) | Screen::Unreadable(_))
    }

    /// Whether the picture stays as it is until the player does something.
    pub fn is_at_rest(&self) -> bool {
        match &self.screen {
            _ if self.question.is_some() => true,
            Screen::Play => {
                self.duel.as_ref().map_or(self.play.is_at_rest(), |duel| duel.is_at_rest())
            }
            Screen::Viewer(viewer) => viewer.is_at_rest(),
            Screen::Editor(editor) => editor.is_at_rest(),
            _ => self.is_paused(),
        }
    }
}
