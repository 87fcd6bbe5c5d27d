//! Carries out each `Action`.

use super::receiving::challenge_question;
use super::replay_viewer::ReplayViewer;
use super::session::Session;
use super::{App, menus};
use crate::editor::Editor;
use crate::pack::source::Source;
use crate::screen::{Action, Question};
use crate::store::PackId;
use crate::store::draft::{EditTarget, Storage};
use crate::store::replay::{Recording, Timeline};
use crate::store::share::source_of;
use crate::ui::Message;

impl App {
    pub fn act(&mut self, action: Action) {
        match action {
            Action::Back => self.pop_to(self.stack.len() - 1),
            Action::Pause => self.show_title(menus::Title::default()),
            Action::PauseOn(source) => {
                self.pop_to(1);
                if let Ok(pack) = source.load() {
                    self.replace_game(source, &pack, 1, None);
                }
                self.act(Action::Pause);
            }
            Action::Resume => self.pop_to(1),
            Action::ToGame(request) => {
                let transition =
                    self.stack[0].screen.on_message(&Message::new(request), &mut self.context);
                self.apply(transition);
            }
            Action::Start { source, level, hero } => _ = self.start(source, level, hero),
            Action::StartOrContinue(source) => {
                if self.start(source, 1, None) {
                    self.offer_saved_game();
                }
            }
            Action::Continue(id) => self.continue_game(&id),
            Action::Edit { subject, level } => self.edit(subject, level),
            Action::TestPlay(source, game) => {
                self.push(Box::new(Session::test_play(source, *game)))
            }
            Action::TestWholeGame(source, game) => {
                self.push(Box::new(Session::test_whole_game(source, *game)))
            }
            Action::Open(bytes) => self.open_bytes(&bytes),
            Action::Watch(recording) => {
                // Leaving the replay shows this question, which offers the race.
                self.push(Box::new(challenge_question(Recording::clone(&recording))));
                self.act(Action::WatchSolution(recording));
            }
            Action::WatchSolution(recording) => {
                let timeline = Timeline::new(Recording::clone(&recording));
                self.push(Box::new(ReplayViewer::new(timeline, ("back", Action::Back))));
            }
            Action::Race(ghost) => {
                let race = Session::race(source_of(ghost.start.pack()), Recording::clone(&ghost));
                self.play_new_try(Box::new(race), false);
            }
            Action::Change(change) => self.context.store.change(change),
            Action::Request(request) => self.context.requests.push(request),
            Action::Forget(source) => self.forget(&source),
            Action::AskToQuit => self.ask_to_quit(),
            Action::Quit => {
                self.save_now();
                self.has_quit = true;
            }
            Action::Run(task) => {
                let transition = task(&mut self.context);
                self.apply(transition);
            }
        }
    }

    /// Does an action that closes every screen, unless one of them has a question to ask first.
    pub(super) fn leave_for(&mut self, action: Action) {
        for index in (0..self.stack.len()).rev() {
            let question = self.stack[index].screen.before_leaving(&action, &mut self.context);
            if question.is_some() {
                self.pop_to(index + 1);
                return self.apply(question);
            }
        }
        self.act(action);
    }

    pub(super) fn show_title(&mut self, title: menus::Title) {
        self.pop_to(1);
        self.context.feedback.end_play_notice();
        self.context.paused_game = self.stack[0].screen.current_game();
        self.push(Box::new(title));
    }

    /// The editor lies directly on the game, so that leaving it leads to the title screen.
    fn edit(&mut self, subject: EditTarget, level: usize) {
        self.pop_to(1);
        self.context.feedback.clear_notice();
        match Storage::open(&subject, level.saturating_sub(1), self.context.store.folder()) {
            Ok((draft, storage)) => {
                let (editor, question) = Editor::open(draft, storage, &subject, &self.context);
                self.push(Box::new(editor));
                self.apply(question);
            }
            Err(error) => {
                let text = format!(
                    "The editor leaves this file alone. Fix it in a text editor first.\n\n{error}"
                );
                let question =
                    Question::new(text).answer("Try again", Action::Edit { subject, level });
                self.act(Action::Pause);
                self.push(Box::new(question.or_close("Go to the menu")));
            }
        }
    }

    /// If a deleted pack is being played, `classic` takes its place.
    fn forget(&mut self, deleted: &Source) {
        let current = self.stack[0].screen.current_game();
        if current.is_some_and(|current| PackId::of(&current.source) == PackId::of(deleted)) {
            if let Ok(pack) = Source::classic().load() {
                self.replace_game(Source::classic(), &pack, 1, None);
            }
        }
        self.pop_to(self.stack.len() - 1);
    }

    /// Writes everything that is not stored yet, because the window or the tab may be about to go.
    pub fn save_now(&mut self) {
        for layer in self.stack.iter_mut().rev() {
            layer.screen.on_close(&mut self.context);
        }
        self.context.store.flush();
        self.context.feedback.report_on(&mut self.context.store);
    }

    /// Asks first if there is progress that could not be stored.
    fn ask_to_quit(&mut self) {
        self.save_now();
        let Some(failure) = self.context.store.failure() else { return self.act(Action::Quit) };
        let question =
            Question::new(format!("{failure}\nIf you quit now, you lose what has not been saved."))
                .answer("Export a backup", Action::run(menus::export_backup))
                .answer("Quit anyway", Action::Quit);
        self.act(Action::Pause);
        self.push(Box::new(question.or_close("Keep playing").risky()));
    }

    /// Whether there is progress or work that could not be stored, and that leaving would lose.
    #[cfg(any(test, target_arch = "wasm32"))]
    pub fn would_lose_work(&self) -> bool {
        let is_work_at_risk = self.stack.iter().any(|layer| layer.screen.has_work_at_risk());
        is_work_at_risk || self.context.store.failure().is_some()
    }
}
