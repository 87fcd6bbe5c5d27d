//! The editor's questions: about saving, leaving, cropping, and work from before a crash.

use super::Editor;
use super::dialog::Question;
use crate::draft::{Recovery, SaveError};
use crate::screens::{Action, Context};
use crate::text::shortened;

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Answer {
    /// And then do this, if the save works.
    Save {
        may_overwrite: bool,
        then: Option<Action>,
    },
    Discard(Action),
    Restore,
    Forget,
    Reshape,
    Do(Action),
    Cancel,
}

impl Editor {
    pub(super) fn offer_recovery(&mut self) {
        if self.recovery.as_ref().is_some_and(|recovery| recovery.is_waiting()) {
            let text = format!(
                "The editor was last closed with unsaved work on {}.",
                self.draft.source().name()
            );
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
            self.view.layout
        );
        self.question = Some(Question::new(
            &text,
            vec![("Make it 36 by 33", Answer::Reshape), ("Leave it", Answer::Cancel)],
        ));
    }

    /// Goes on with `action` at once, or after asking about unsaved work.
    pub(super) fn leave(&mut self, action: Action) -> Option<Action> {
        if !self.draft.has_unsaved_work() {
            return Some(action);
        }
        let mut answers =
            vec![("Save it", Answer::Save { may_overwrite: false, then: Some(action.clone()) })];
        answers.extend(
            self.recovery.as_ref().map(|_| ("Put it aside for later", Answer::Do(action.clone()))),
        );
        answers
            .extend([("Throw it away", Answer::Discard(action)), ("Keep editing", Answer::Cancel)]);
        self.question = Some(Question::new("There is unsaved work.", answers));
        None
    }

    pub(super) fn answer(&mut self, answer: Answer, context: &mut Context) -> Option<Action> {
        self.question = None;
        match answer {
            Answer::Save { may_overwrite, then } => return self.save(may_overwrite, then, context),
            Answer::Do(action) => return Some(action),
            Answer::Discard(action) => {
                self.recovery.iter().for_each(|recovery| recovery.discard());
                return Some(action);
            }
            Answer::Restore => {
                self.recovery.iter_mut().for_each(|recovery| recovery.restore(&mut self.draft))
            }
            Answer::Reshape => self.draft.reshape(),
            Answer::Forget => self.recovery.iter_mut().for_each(Recovery::forget_waiting),
            Answer::Cancel => return None,
        }
        self.refresh(context);
        None
    }

    pub(super) fn save(
        &mut self,
        may_overwrite: bool,
        then: Option<Action>,
        context: &mut Context,
    ) -> Option<Action> {
        if let Some(folder) = &context.folder {
            // If this fails and the pack is inside it, saving says why.
            _ = folder.make();
        }
        let saved = self.draft.save(may_overwrite);
        self.refresh(context);
        match saved {
            Ok(notes) => {
                self.has_saved = true;
                // A map that has just gained a config now opens as a pack, and is filed as one.
                self.recovery =
                    context.folder.as_ref().map(|folder| Recovery::of(&self.draft, folder));
                let source = self.draft.source();
                context.remember(&source);
                let place =
                    source.path().map(|path| path.display().to_string()).unwrap_or_default();
                let flaw = self.draft.check_pack().err().map(|error| {
                    format!("It cannot be played yet: {}", shortened(&error.summary(), 130))
                });
                context.say(
                    [format!("Saved. To play it: gremlins {place}")]
                        .into_iter()
                        .chain(notes)
                        .chain(flaw)
                        .collect::<Vec<_>>()
                        .join("\n"),
                );
                return then;
            }
            Err(SaveError::ChangedOnDisk(paths)) => {
                let names: Vec<_> =
                    paths.iter().map(|path| format!("  {}", path.display())).collect();
                let text = format!(
                    "Saving would replace what has changed on disk since you opened it. A copy is kept of:\n{}",
                    names.join("\n")
                );
                let answers = vec![
                    ("Replace it", Answer::Save { may_overwrite: true, then }),
                    ("Keep editing", Answer::Cancel),
                ];
                self.question = Some(Question::new(&text, answers).starting_on_last());
            }
            Err(SaveError::Failed(reason)) => {
                self.question = Some(Question::new(
                    &format!("Your work is still here, but the game {reason}."),
                    vec![("Keep editing", Answer::Cancel)],
                ));
            }
        }
        None
    }
}
