//! The editor's questions: about saving, leaving, cropping, and work from before a crash.

use super::Editor;
use super::dialog::Question;
use crate::assets::sprite::drawing::Drawing;
use crate::pack::source::Source;
use crate::pack::{LoadError, Problem};
use crate::screens::{Action, Context};
use crate::store::draft::{OnConflict, SaveError, Subject};
use crate::text;
use std::sync::Arc;

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Answer {
    /// And then do this, if the save works.
    Save {
        on_conflict: OnConflict,
        then: Option<Action>,
    },
    /// As a new pack, and then do this.
    SaveApart(Option<Action>),
    PutAside(Action),
    Discard(Action),
    Restore,
    Forget,
    Reshape,
    TakeIn {
        name: String,
        drawing: Drawing,
    },
    Cancel,
}

impl Editor {
    pub(super) fn offer_recovery(&mut self) {
        if let Some(name) = self.recovery.as_ref().and_then(|recovery| recovery.waiting_name()) {
            let text = format!("The editor was last closed with unsaved work on {name}.");
            let answers = vec![
                ("Bring it back", Answer::Restore),
                ("Throw it away", Answer::Forget),
                ("Keep it for later", Answer::Cancel),
            ];
            self.question = Some(Question::new(&text, answers));
        }
    }

    pub(super) fn offer_reshaping(&mut self) {
        let text = format!(
            "{} is not 36 by 33, so it must be cropped or padded before you can draw on it. Saving keeps a copy of the file as it is now.",
            self.draft.layout()
        );
        let answers = vec![("Make it 36 by 33", Answer::Reshape), ("Leave it", Answer::Cancel)];
        self.question = Some(Question::new(&text, answers));
    }

    /// Goes on with `action` at once, or after asking about unsaved work.
    pub(in crate::screens) fn leave(&mut self, action: Action) -> Option<Action> {
        // A test play would hide the question.
        self.trial = None;
        if !self.storage.has_unsaved_work(&self.draft) {
            return Some(action);
        }
        let mut answers = vec![(
            "Save it",
            Answer::Save { on_conflict: OnConflict::Stop, then: Some(action.clone()) },
        )];
        if self.recovery.is_some() {
            answers.push(("Put it aside for later", Answer::PutAside(action.clone())));
        }
        answers.push(("Throw it away", Answer::Discard(action)));
        answers.push(("Keep editing", Answer::Cancel));
        self.question = Some(Question::new("There is unsaved work.", answers));
        None
    }

    /// The program is ending, and there is no time to ask.
    pub fn close(&mut self, context: &mut Context) {
        self.end_stroke(context);
        if let Err(reason) = self.keep_spare_copy() {
            text::tell(format!("error: the editor's unsaved work is lost: {reason}"));
        }
    }

    /// Whether there is unsaved work that has no spare copy.
    #[cfg(any(test, target_arch = "wasm32"))]
    pub fn is_at_risk(&self) -> bool {
        self.danger.is_some()
    }

    /// A failure stays on show, and is tried again, until a later call works.
    pub(super) fn keep_spare_copy(&mut self) -> Result<(), String> {
        let Some(recovery) = &mut self.recovery else { return Ok(()) };
        let kept = recovery.keep(&self.draft, &self.storage);
        self.danger = kept.as_ref().err().map(|reason| {
            format!("A crash would lose unsaved work, as no spare copy can be kept: {reason}.")
        });
        kept
    }

    pub(super) fn answer(&mut self, answer: Answer, context: &mut Context) -> Option<Action> {
        self.question = None;
        match answer {
            Answer::Save { on_conflict, then } => return self.save(on_conflict, then, context),
            Answer::SaveApart(then) => return self.save_apart(then, context),
            Answer::PutAside(action) => match self.keep_spare_copy() {
                Ok(()) => return Some(elsewhere(action)),
                Err(reason) => self.tell_failure(&format!("cannot put it aside: {reason}")),
            },
            Answer::Discard(action) => {
                // With no recovery left, closing cannot write the work again.
                if let Some(mut recovery) = self.recovery.take() {
                    recovery.discard();
                }
                return Some(action);
            }
            Answer::Restore => {
                if let Some(recovery) = &mut self.recovery {
                    recovery.restore(&mut self.draft, &mut self.storage);
                }
            }
            Answer::Forget => {
                if let Some(recovery) = &mut self.recovery {
                    recovery.forget_waiting();
                }
            }
            Answer::Reshape => self.draft.reshape(),
            Answer::TakeIn { name, drawing } => {
                if let Err(reason) = self.place_picture(&name, &drawing) {
                    context.warn(reason);
                }
            }
            Answer::Cancel => return None,
        }
        self.refresh(context);
        None
    }

    pub(super) fn save(
        &mut self,
        on_conflict: OnConflict,
        then: Option<Action>,
        context: &mut Context,
    ) -> Option<Action> {
        let saved = self.storage.save(&mut self.draft, on_conflict);
        self.refresh(context);
        _ = self.keep_spare_copy();
        match saved {
            Ok(notes) => {
                self.has_saved = true;
                self.tell_of_save(notes, context);
                return then.map(elsewhere);
            }
            Err(SaveError::ChangedOnDisk(paths)) => {
                let mut text = "Saving would replace what has changed on disk since you opened it. A copy is kept of:".to_owned();
                for path in paths {
                    text += &format!("\n  {}", path.display());
                }
                let answers = vec![
                    ("Save mine as a new pack", Answer::SaveApart(then.clone())),
                    ("Replace it", Answer::Save { on_conflict: OnConflict::Replace, then }),
                    ("Keep editing", Answer::Cancel),
                ];
                self.question = Some(Question::new(&text, answers).starting_on_last());
            }
            Err(SaveError::Failed(reason)) => self.tell_failure(&reason),
        }
        None
    }

    /// For when another window or tab has saved the same pack.
    fn save_apart(&mut self, then: Option<Action>, context: &mut Context) -> Option<Action> {
        let copy = Subject::Pack(Source::Memory(Arc::new(self.whole())));
        match context.open_draft(&copy, self.draft.level) {
            Ok((draft, storage)) => {
                self.draft.take_pictures_of(&draft);
                self.storage = storage;
                self.save(OnConflict::Stop, then, context)
            }
            Err(error) => {
                self.tell_failure(&format!("cannot copy it: {}", error.summary()));
                None
            }
        }
    }

    fn tell_of_save(&mut self, notes: Vec<String>, context: &mut Context) {
        let source = self.source();
        let place = source.path().map(|path| path.display().to_string()).unwrap_or_default();
        let mut lines = vec![if context.is_desktop {
            format!("Saved. To play it: gremlins {place}")
        } else {
            "Saved in this browser. Share can download it.".into()
        }];
        lines.extend(notes);
        let problems = self.audit.finish().to_vec();
        context.remember(&source);
        if problems.iter().any(Problem::is_error) {
            lines.push(format!("It cannot be played yet: {}", LoadError { problems }.summary()));
            return context.warn(lines.join("\n"));
        }
        if let Some(first) = problems.first() {
            lines.push(format!("{} (F9 shows all)", first.headline()));
        }
        context.say(lines.join("\n"));
    }

    fn tell_failure(&mut self, reason: &str) {
        let text = format!(
            "Your work is still here, but the game {reason}. Share can still make a file of it."
        );
        self.question = Some(Question::new(&text, vec![("Keep editing", Answer::Cancel)]));
    }
}

/// Work that has been kept keeps its place, so a new game needs another.
fn elsewhere(action: Action) -> Action {
    match action {
        Action::Edit { subject: Subject::NewAt(_), level } => {
            Action::Edit { subject: Subject::NewPack, level }
        }
        other => other,
    }
}
