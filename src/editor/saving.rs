//! Saving, sharing and leaving, and the questions that they ask so that no work is lost.

use super::command::{Command, ask};
use super::document::Document;
use super::status::REPORT_KEY;
use crate::pack::source::Source;
use crate::pack::{LoadError, Problem};
use crate::screen::{Action, Context, Question, Transition, sharing};
use crate::store::draft::{EditTarget, OnConflict, SaveError, Storage};
use crate::store::share::Code;
use std::sync::Arc;

/// An answer to one of the questions. Its action is what to do next, if the answer works.
#[derive(Clone)]
pub(super) enum Answer {
    Save(OnConflict, Option<Action>),
    SaveAsNewPack(Option<Action>),
    PutAside(Action),
    Discard(Action),
    RestoreOldWork,
    /// If the pack was never saved, the editor then asks what kind of game to begin.
    DiscardOldWork {
        is_new: bool,
    },
}

pub(super) fn offer_recovery(document: &Document, is_new: bool) -> Option<Transition> {
    let name = document.recovery.as_ref()?.recoverable_name()?;
    let question =
        Question::new(format!("The editor was last closed with unsaved work on {name}."))
            .answer("Bring it back", Command::Answer(Answer::RestoreOldWork))
            .answer("Throw it away", Command::Answer(Answer::DiscardOldWork { is_new }));
    Transition::push(question.or_close("Keep it for later"))
}

/// Returns None if `action` would lose nothing.
pub(super) fn ask_about_unsaved_work(document: &Document, action: &Action) -> Option<Question> {
    if !document.storage.has_unsaved_work(&document.draft) {
        return None;
    }
    let mut question = Question::new("There is unsaved work.")
        .answer("Save it", Command::Answer(Answer::Save(OnConflict::Stop, Some(action.clone()))));
    if document.recovery.is_some() {
        let put_aside = Command::Answer(Answer::PutAside(action.clone()));
        question = question.answer("Put it aside for later", put_aside);
    }
    let discard = Command::Answer(Answer::Discard(action.clone()));
    Some(question.answer("Throw it away", discard).or_close("Keep editing"))
}

pub(super) fn leave(document: &Document, action: Action) -> Command {
    ask_about_unsaved_work(document, &action).map_or_else(|| leave_now(document, action), ask)
}

/// If the pack has been saved, the menu opens with it ready to play.
fn leave_now(document: &Document, action: Action) -> Command {
    let Document { draft, storage, has_saved, .. } = document;
    Command::Do(match action {
        Action::Pause if *has_saved => Action::PauseOn(storage.source(draft)),
        other => other,
    })
}

/// Work that has been kept still uses its folder, so a new game needs another one.
fn leave_kept_work(document: &Document, mut action: Action) -> Command {
    if let Action::Edit { subject: EditTarget::New(_, path), .. } = &mut action {
        *path = None;
    }
    leave_now(document, action)
}

pub(super) fn answer(
    answer: Answer,
    document: &mut Document,
    context: &mut Context,
) -> Option<Command> {
    match answer {
        Answer::Save(on_conflict, then) => return save(document, on_conflict, then, context),
        Answer::SaveAsNewPack(then) => return save_as_new_pack(document, then, context),
        Answer::PutAside(action) => {
            return Some(match document.keep_spare_copy() {
                Ok(()) => leave_kept_work(document, action),
                Err(reason) => failure(&format!("cannot put it aside: {reason}")),
            });
        }
        Answer::Discard(action) => {
            // With no recovery left, closing the editor cannot write the work again.
            if let Some(mut recovery) = document.recovery.take() {
                recovery.discard();
            }
            return Some(leave_now(document, action));
        }
        Answer::RestoreOldWork => {
            document.recovery.as_mut()?.restore(&mut document.draft, &mut document.storage)
        }
        Answer::DiscardOldWork { is_new } => {
            document.recovery.as_mut()?.discard_recoverable();
            return is_new.then(super::new_game::ask_for_kind);
        }
    }
    None
}

pub(super) fn save(
    document: &mut Document,
    on_conflict: OnConflict,
    then: Option<Action>,
    context: &mut Context,
) -> Option<Command> {
    let result = document.storage.save(&mut document.draft, on_conflict);
    document.check_if_changed();
    _ = document.keep_spare_copy();
    match result {
        Ok(notes) => {
            document.has_saved = true;
            report_save(document, &notes, context);
            Some(leave_kept_work(document, then?))
        }
        Err(SaveError::ChangedOnDisk(paths)) => {
            let mut text = "Saving would replace what has changed on disk since you opened it. A copy is kept of:".to_owned();
            for path in paths {
                text += &format!("\n  {}", path.display());
            }
            let save_as_new = Command::Answer(Answer::SaveAsNewPack(then.clone()));
            let question = Question::new(document.readable(&text, &context.device))
                .answer("Save mine as a new game", save_as_new)
                .answer("Replace it", Command::Answer(Answer::Save(OnConflict::Replace, then)));
            Some(ask(question.or_close("Keep editing").risky()))
        }
        Err(SaveError::Failed(reason)) => {
            Some(failure(&document.readable(&reason, &context.device)))
        }
    }
}

/// This keeps both versions when another window or tab has saved the same pack.
fn save_as_new_pack(
    document: &mut Document,
    then: Option<Action>,
    context: &mut Context,
) -> Option<Command> {
    let copy = Source::Memory(Arc::new(document.storage.with_all_pictures(&document.draft)));
    match Storage::open(&EditTarget::Pack(copy), document.draft.level, context.store.folder()) {
        Ok((draft, storage)) => {
            document.draft.copy_pictures_from(&draft);
            storage.give_unused_name(&mut document.draft);
            document.storage = storage;
            save(document, OnConflict::Stop, then, context)
        }
        Err(error) => Some(failure(&format!("cannot copy it: {}", error.summary()))),
    }
}

fn report_save(document: &mut Document, notes: &[String], context: &mut Context) {
    let source = document.storage.source(&document.draft);
    context.remember(&source);
    let mut lines = vec![match source.path().filter(|_| !context.device.is_web_page) {
        Some(path) => format!("Saved. To play it: gremlins {}", path.display()),
        None => "Saved in this browser. Share can download it.".into(),
    }];
    lines.extend(notes.iter().map(|note| document.readable(note, &context.device)));
    let problems = document.check.finish().to_vec();
    if problems.iter().any(Problem::is_error) {
        lines.push(format!("It cannot be played yet: {}", LoadError { problems }.summary()));
        return context.feedback.warn(lines.join("\n"));
    }
    if let Some(first) = problems.first() {
        let control = if context.device.is_touch { "Messages".into() } else { REPORT_KEY.label() };
        lines.push(format!("{} ({control} shows all)", first.headline()));
    }
    context.feedback.say(lines.join("\n"));
}

fn failure(reason: &str) -> Command {
    let text = format!(
        "Your work is still here, but the game {reason}. Share can still make a file of it."
    );
    ask(Question::new(text).or_close("Keep editing"))
}

/// Offers one level, or else the whole draft. Even a draft that cannot be played can be sent.
pub(super) fn share(
    document: &Document,
    level: Option<usize>,
    context: &mut Context,
) -> Option<Transition> {
    let whole = document.storage.with_all_pictures(&document.draft);
    match whole.load() {
        Ok(pack) => sharing::offer_pack(&pack, level, context, |question| match level {
            None if pack.level_count() > 1 => question
                .answer("Share just this level", Command::Share(Some(document.draft.level + 1))),
            _ => question,
        }),
        Err(error) => {
            let about =
                format!("It cannot be played yet, and opens in the editor: {}", error.summary());
            let code = Code::of_files(&whole.files);
            sharing::offer(code, ("unfinished game", &about), context, |question| question)
        }
    }
}
