//! Which screen is showing, and the moves between them.

use super::debrief::Debrief;
use super::duel::Match;
use super::editor::{Editor, Question};
use super::handling::{Grip, Handling};
use super::menu::Menu;
use super::saved_game::SavedGame;
use super::watch::PictureWatch;
use super::{Context, Errand, Gift, Play, UiEvent, Viewer};
use crate::draft::{Recovery, Subject};
use crate::draw::Canvas;
use crate::duel::Duel;
use crate::game::Game;
use crate::game::State;
use crate::pack::Pack;
use crate::pack::built_in::BUILT_IN;
use crate::pack::source::{Bytes, Source};
use crate::replay::Run;
use crate::save::{Change, LevelId, PackId, Percent};
use crate::sound::{Tune, Volumes};
use crate::sprite::Art;
use crate::text::sentence;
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
    Continue(SavedGame),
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
    /// With the saved game that is on offer.
    GoOn,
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
    /// This pack has been deleted.
    Forget(Source),
    /// Only closes the question.
    Dismiss,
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
    saved_game: Option<Play>,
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
            saved_game: None,
            pictures: PictureWatch::default(),
        }
    }

    pub fn playing(play: Play, context: Context) -> Self {
        let mut app = Self::new(Screen::Play, play, context);
        app.note_start();
        app.offer_heroes();
        app.offer_saved_game(true);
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
        app
    }

    pub fn watching(viewer: Viewer, context: Context) -> Self {
        let play = Play::new(Source::classic(), viewer.game().clone());
        Self::new(Screen::Viewer(Box::new(viewer)), play, context)
    }

    pub fn watching_match(recorded: Duel, context: Context) -> Self {
        let play =
            Play::resumed(Source::classic(), Run::new(Game::new(&recorded.start.pack, 0)), false);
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
        self.question.take_if(|_| event == UiEvent::CloseRequested);
        if let Some(question) = &mut self.question {
            if let Some(action) = question.handle(event) {
                self.act(action);
            }
            return;
        }
        let action = match &mut self.screen {
            Screen::Editor(editor) => editor.handle(event, &mut self.context),
            _ if event == UiEvent::CloseRequested => Some(Action::Quit),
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
                self.take_up_research();
                self.resume();
            }
            Action::Again => {
                let play = self.play.again(&mut self.context);
                self.take_up(play);
                self.screen = Screen::Play;
            }
            Action::Continue(saved) => self.go_back_to(&saved),
            Action::LeaveResult => {
                self.play.debrief = None;
                self.resume();
            }
            Action::GoBack => {
                self.play.go_back();
                self.resume();
            }
            Action::GoOn => {
                if let Some(play) = self.saved_game.take() {
                    self.play = play;
                }
                self.resume();
            }
            Action::Start { source, level, hero } => match source.load() {
                Ok(pack) => {
                    self.context.clear_notice();
                    let is_other_pack = source != self.play.source;
                    let is_from_result = self.play.debrief.is_some() && !is_other_pack;
                    self.start(source, &pack, level, hero);
                    self.screen = Screen::Play;
                    self.offer_heroes();
                    if !is_from_result {
                        self.offer_saved_game(is_other_pack);
                    }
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
            Action::Forget(source) => self.forget(&PackId::of(&source)),
            Action::Dismiss => {}
            Action::Quit => {
                if let Screen::Editor(editor) = &mut self.screen {
                    editor.close(&mut self.context);
                }
                self.play.keep_recording(&mut self.context);
                self.save_game();
                self.context.save.flush();
                self.has_quit = true;
            }
        }
    }

    fn start(&mut self, source: Source, pack: &Pack, level: usize, hero: Option<Hero>) {
        let game = self.context.new_game(&source, pack, level, hero);
        self.take_up(Play::new(source, game));
    }

    /// A deleted pack cannot be gone back to. If it is being played, `classic` takes its place.
    fn forget(&mut self, deleted: &PackId) {
        if PackId::of(&self.play.source) == *deleted {
            if let Ok(pack) = Source::classic().load() {
                self.start(Source::classic(), &pack, 1, None);
            }
        }
        self.context.left_game.take_if(|left| PackId::of(&left.source) == *deleted);
    }

    /// In place of the game so far, which is saved first.
    pub(super) fn take_up(&mut self, play: Play) {
        self.play.keep_recording(&mut self.context);
        self.save_game();
        let is_worth_keeping = self.play.is_begun() || self.duel.is_some();
        if is_worth_keeping && play.source != self.play.source {
            let left = match self.duel.as_ref().filter(|duel| duel.duel.friends_seat().is_some()) {
                Some(by_codes) => SavedGame::of_match(PackId::of_match(by_codes.duel.id())),
                None => SavedGame::of(&self.play.source, &self.context.save).ok().flatten(),
            };
            self.context.left_game = left.or(self.context.left_game.take());
        }
        self.play = play;
        self.note_start();
    }

    fn go_back_to(&mut self, saved: &SavedGame) {
        if let Some(id) = &saved.match_id {
            return self.go_on_by_codes(id);
        }
        let source = &saved.source;
        let pack = match source.load() {
            Ok(pack) => pack,
            Err(error) => return self.context.warn(error.summary()),
        };
        if pack.is_for_duels() {
            self.start(source.clone(), &pack, 1, None);
        } else {
            match saved.resume(&pack) {
                Ok(play) => self.take_up(play),
                Err(reason) => return self.give_up_saved_game(source, &reason),
            }
        }
        if let Some(duel) = &mut self.duel {
            duel.go_on(&mut self.context);
        }
        self.context.left_game.take_if(|left| left.source == *source);
        self.screen = Screen::Play;
    }

    fn give_up_saved_game(&mut self, source: &Source, reason: &str) {
        self.context.warn(format!(
            "Your saved game cannot be played through: {reason}. You keep your stars and medals."
        ));
        self.context.save.copy_game_aside(&PackId::of(source));
    }

    pub(super) fn save_game(&mut self) {
        self.play.save_game(&mut self.context);
        if let Some(duel) = &mut self.duel {
            duel.let_go();
            duel.save(&mut self.context);
        }
    }

    fn open_duel(&mut self) {
        let game = self.play.game();
        let players = self.duel.take().map(|last| last.duel.start.players);
        if game.pack().is_for_duels() {
            match Match::open(
                self.play.source.clone(),
                game.pack().clone(),
                game.level(),
                players,
                &mut self.context,
            ) {
                Ok(duel) => self.duel = Some(Box::new(duel)),
                Err(reason) => self.context.warn(sentence(reason)),
            }
        }
    }

    fn resume(&mut self) {
        let game = self.play.game();
        let is_untouched = game.world().siege.as_ref().is_some_and(|siege| siege.is_untouched());
        if self.play.debrief.is_none() && (is_untouched || game.state() == State::Dying) {
            self.take_up_research();
        }
        self.saved_game = None;
        self.screen = Screen::Play;
    }

    /// Research is part of a run's start, so a change of it begins this level as a new run.
    fn take_up_research(&mut self) {
        let game = self.play.game().clone();
        let source = self.play.source.clone();
        if self.context.research(&source, game.pack()).studies != game.studies() {
            self.start(source, game.pack(), game.level(), game.chosen_hero());
        }
    }

    /// One that is under way always. One between two levels only on coming to its pack's first.
    fn offer_saved_game(&mut self, is_new_to_pack: bool) {
        if !self.play.has_sieges() {
            return;
        }
        let game = self.play.game();
        let source = self.play.source.clone();
        let saved = SavedGame::of(&source, &self.context.save);
        match saved.and_then(|saved| saved.map(|saved| saved.resume(game.pack())).transpose()) {
            Err(reason) => self.give_up_saved_game(&source, &reason),
            Ok(None) => {}
            Ok(Some(play)) => {
                let saved = play.game();
                let is_under_way = saved.world().siege_under_way().is_some();
                if is_under_way || (is_new_to_pack && game.level() == 1 && saved.level() > 1) {
                    self.screen =
                        Screen::Menu(Menu::of_saved_game(saved, &self.play, &self.context));
                    self.saved_game = Some(play);
                }
            }
        }
    }

    fn offer_heroes(&mut self) {
        if self.duel.is_none()
            && self.play.game().pack().offers_heroes()
            && self.play.game().chosen_hero().is_none()
        {
            self.screen = Screen::Menu(Menu::of_heroes(&self.play, &self.context));
        }
    }

    fn note_start(&mut self) {
        self.context.change(Change::Reached(LevelId::of(&self.play.game().world().level)));
        self.context.remember(&self.play.source);
        self.open_duel();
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

    /// For authors who keep their text editor: a changed pack starts its level again, as a new run.
    fn follow_files(&mut self, elapsed: Duration) {
        match self.play.reloaded(elapsed) {
            None => {}
            Some(Err(error)) => self.context.warn_until_mended(error.summary()),
            Some(Ok(pack)) if pack.is_same_as(self.play.game().pack()) => {
                self.context.clear_notice()
            }
            Some(Ok(pack)) => {
                self.context.say("Reloaded from disk.");
                self.start(
                    self.play.source.clone(),
                    &pack,
                    self.play.game().level(),
                    self.play.game().chosen_hero(),
                );
            }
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
        self.context.draw_notice(canvas, self.is_paused());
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

    /// The music rests with the game, except on the page where its volume is set.
    pub fn volumes(&self) -> Volumes {
        let options = self.context.save.options();
        let wants_music = match &self.screen {
            Screen::Play => !self.play.game().has_ended() && self.play.debrief.is_none(),
            Screen::Menu(menu) => menu.is_on_options(),
            Screen::Viewer(viewer) => !viewer.is_at_rest(),
            Screen::Editor(editor) => editor.game_to_hear().is_some(),
            Screen::Unreadable(_) => false,
        };
        let loudness = |volume: Percent, is_on| match options.sound && is_on {
            true => volume.fraction().powi(2) as f32,
            false => 0.0,
        };
        let tune = match &self.screen {
            Screen::Viewer(viewer) => tune_of(viewer.game()),
            Screen::Editor(editor) => editor.game_to_hear().map(tune_of).unwrap_or_default(),
            _ => tune_of(self.play.game()),
        };
        let music = loudness(options.music_volume, options.music && wants_music);
        Volumes { effects: loudness(options.volume, true), music, tune }
    }
}

fn tune_of(game: &Game) -> Tune {
    let level = &game.world().level;
    level.rules.tune.unwrap_or(match level.siege {
        _ if game.pack().is_for_duels() => Tune::Cavern,
        Some(_) => Tune::March,
        None => Tune::Maze,
    })
}
