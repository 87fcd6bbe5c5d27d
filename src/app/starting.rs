//! Starting the app, and putting a new game at the bottom of its stack.

use super::file_watch::{PackWatch, PictureWatch};
use super::replay_viewer::ReplayViewer;
use super::session::Session;
use super::{App, Layer, menus};
use crate::duel::screens::MatchScreen;
use crate::duel::{Duel, Player};
use crate::game::Game;
use crate::pack::Pack;
use crate::pack::source::Source;
use crate::screen::{Action, Context, PicturesChanged, SaveSlot, Screen, Timer};
use crate::store::draft::Recovery;
use crate::store::replay::Timeline;
use crate::store::{Change, GameKind, LevelId};
use crate::text::sentence;
use crate::ui::Message;
use crate::world::Hero;
use std::time::Duration;

impl App {
    /// An app with this game and nothing over it. It stores nothing, so it also suits a game that
    /// only waits behind another screen.
    pub fn new(source: Source, game: Game, mut context: Context) -> Self {
        let pack_files = PackWatch::new(&source, game.pack());
        let stack = vec![Layer::new(screen_for(source, game, &mut context))];
        let mut app = Self {
            context,
            has_quit: false,
            stack,
            screen_changes: 0,
            opening_click: None,
            pack_files,
            pictures: PictureWatch::default(),
            store_refresh: Timer::default(),
        };
        app.follow_layout();
        app
    }

    pub fn playing(source: Source, game: Game, context: Context) -> Self {
        let mut app = Self::new(source.clone(), game.clone(), context);
        app.note_new_game();
        app.offer_heroes();
        let is_duel = game.pack().is_for_duels();
        if matches!(source, Source::Memory(_)) {
            app.keep_shared_game(source, game);
        } else if !game.pack().catalog().towers.is_empty() {
            app.offer_saved_game();
        }
        let has_unsaved_work = app
            .context
            .store
            .folder()
            .is_some_and(|folder| !Recovery::recoverable_in(folder).is_empty());
        if has_unsaved_work && app.stack.len() == 1 && !is_duel {
            app.context.feedback.say_during_play(
                "The editor has work that is not saved. Press Esc, and choose Editor.",
            );
        }
        app
    }

    /// The game waits behind the title screen.
    pub fn at_title_screen(source: Source, game: Game, context: Context) -> Self {
        let mut app = Self::new(source, game, context);
        app.note_new_game();
        app.show_title(menus::Title::at_start());
        app
    }

    /// Shows a recording, and quits when the player leaves it.
    pub fn watching(mut self, timeline: Timeline) -> Self {
        self.push(Box::new(ReplayViewer::new(timeline, ("quit", Action::Quit))));
        self
    }

    pub fn watching_match(mut self, recorded: Duel) -> Self {
        self.play_match(MatchScreen::watching(recorded));
        self
    }

    /// Starts a match between the players that the command line names.
    pub fn start_match(&mut self, players: [Player; 2]) {
        if let Some(current) = self.stack[0].screen.current_game() {
            let screen =
                MatchScreen::open(current.source, &current.game, Some(players), &mut self.context);
            self.play_match(screen.map(MatchScreen::without_setup));
        }
    }

    fn play_match(&mut self, screen: Result<MatchScreen, String>) {
        match screen {
            Ok(screen) => self.play(Box::new(screen), SaveSlot::default()),
            Err(reason) => self.context.feedback.warn(sentence(reason)),
        }
    }

    /// Returns false if the pack cannot be read.
    pub(super) fn start(&mut self, source: Source, level: usize, hero: Option<Hero>) -> bool {
        let loaded = source.load();
        match &loaded {
            Ok(pack) => {
                self.context.feedback.clear_notice();
                self.pop_to(1);
                self.replace_game(source, pack, level, hero);
                self.offer_heroes();
            }
            Err(error) => self.context.feedback.warn(error.summary()),
        }
        loaded.is_ok()
    }

    /// Starts a new run at the bottom of the stack. The screens above it stay.
    pub(super) fn replace_game(
        &mut self,
        source: Source,
        pack: &Pack,
        level: usize,
        hero: Option<Hero>,
    ) {
        self.context.slot = self.close_game(&source);
        let game = self.context.new_game(&source, pack, level, hero);
        self.stack[0] = Layer::new(screen_for(source, game, &mut self.context));
        self.note_new_game();
    }

    /// Saves the game so far. Returns its slot if a new try at `next` can take that over, which is
    /// when the game is lost or was never begun.
    pub(super) fn close_game(&mut self, next: &Source) -> SaveSlot {
        self.stack[0].screen.on_close(&mut self.context);
        let Context { slot, store, .. } = &self.context;
        let was_not_begun = slot.game(store).is_some_and(|saved| saved.kind == GameKind::NotBegun);
        match self.stack[0].screen.current_game() {
            Some(old) if old.source == *next && (old.game.lives() == 0 || was_not_begun) => {
                slot.clone()
            }
            _ => SaveSlot::default(),
        }
    }

    /// Saves the game so far, and shows this one in its place.
    pub(super) fn play(&mut self, game: Box<dyn Screen>, slot: SaveSlot) {
        self.pop_to(1);
        self.stack[0].screen.on_close(&mut self.context);
        self.context.slot = slot;
        self.stack[0] = Layer::new(game);
        self.note_new_game();
    }

    /// Like `play`, but the new game may take over the saved game of the try before it.
    pub(super) fn play_new_try(&mut self, game: Box<dyn Screen>, reuses_saved_game: bool) {
        let Some(new) = game.current_game() else { return };
        self.pop_to(1);
        let slot = self.close_game(&new.source);
        self.play(game, if reuses_saved_game { self.context.slot.clone() } else { slot });
    }

    fn note_new_game(&mut self) {
        let Some(current) = self.stack[0].screen.current_game() else { return };
        self.context.store.change(Change::Reached(LevelId::of(&current.game.world().level)));
        self.context.remember(&current.source);
        self.pack_files = PackWatch::new(&current.source, current.game.pack());
        self.context.paused_game = Some(current);
        self.note_new_top();
    }

    pub(super) fn offer_heroes(&mut self) {
        let Some(game) = self.stack[0].screen.game() else { return };
        if game.pack().offers_heroes()
            && game.chosen_hero().is_none()
            && !game.pack().is_for_duels()
        {
            self.act(Action::Pause);
            self.push(Box::new(menus::heroes()));
        }
    }

    /// For authors who use a text editor: a changed picture is shown at once, and a changed pack
    /// starts its level again as a new run.
    pub(super) fn follow_files(&mut self, elapsed: Duration) {
        if self.pictures.has_changed(self.art().pictures.folder.as_deref(), elapsed) {
            for layer in &mut self.stack {
                layer.screen.on_message(&Message::new(PicturesChanged), &mut self.context);
            }
        }
        let shows_other_pack = self.stack[1..].iter().any(|layer| layer.screen.art().is_some());
        if shows_other_pack || !self.pack_files.has_changed(elapsed) {
            return;
        }
        let current = self.stack[0].screen.current_game();
        let Some(current) = current.filter(|current| !current.game.pack().is_for_duels()) else {
            return;
        };
        match current.source.load() {
            Ok(pack) if pack.is_same_as(current.game.pack()) => {
                self.pack_files = PackWatch::new(&current.source, &pack);
                self.context.feedback.clear_notice();
            }
            Ok(pack) => {
                self.context.feedback.say("Reloaded from disk.");
                self.replace_game(
                    current.source,
                    &pack,
                    current.game.level(),
                    current.game.chosen_hero(),
                );
            }
            Err(error) => {
                self.pack_files.is_broken = true;
                self.context.feedback.warn_until_fixed(&error.summary());
            }
        }
    }
}

/// The screen that plays this game.
pub(super) fn screen_for(source: Source, game: Game, context: &mut Context) -> Box<dyn Screen> {
    if game.pack().is_for_duels() {
        match MatchScreen::open(source.clone(), &game, None, context) {
            Ok(screen) => return Box::new(screen),
            Err(reason) => context.feedback.warn(sentence(reason)),
        }
    }
    Box::new(Session::new(source, game))
}
