//! The menu for backups, and for freeing space.

use super::{ChangeAndReload, Menu, packs, saved_games};
use crate::app::receiving::cannot_open;
use crate::platform::disk;
use crate::screen::{Action, Context, Prompt, Question, SystemRequest, Transition};
use crate::store::backup::{self, Backup, Export};
use crate::ui::{KeyChoices, Rows};

/// How many bytes each kind of data takes.
#[derive(Default)]
pub(super) struct Sizes {
    games: u64,
    packs: u64,
    drafts: u64,
    trash: u64,
}

fn measure(context: &Context) -> Sizes {
    let Some(folder) = context.store.folder() else { return Sizes::default() };
    Sizes {
        games: disk::size_of(&folder.games()),
        packs: disk::size_of(&folder.packs()),
        drafts: disk::size_of(&folder.drafts()),
        trash: disk::size_of(&folder.trash()),
    }
}

pub(super) fn menu() -> Menu<Sizes> {
    Menu::loading("Backup and space", measure, add_rows)
}

fn add_rows(rows: &mut Rows, sizes: &Sizes, _: &Context) {
    let kilobytes = |bytes: u64| format!("{} KB", bytes.div_ceil(1000));
    rows.row("Export a backup")
        .hint("Saves your progress, saved games, own games and unsaved work as one file.")
        .sends(Action::run(export_backup));
    rows.row("Import a backup")
        .hint("Adds everything in a backup to what is here. Nothing is replaced.")
        .sends(Action::run(choose_backup));
    rows.row("Saved games")
        .value(kilobytes(sizes.games))
        .hint("This includes the ghosts of your best runs. Choose it to delete saved games.")
        .sends(Action::show(|_| saved_games::menu()));
    rows.row("Games that you made")
        .value(kilobytes(sizes.packs))
        .hint("A deleted game takes space until you empty the trash.")
        .sends(Action::show(|_| packs::menu()));
    rows.row("Empty the trash")
        .value(kilobytes(sizes.trash))
        .hint("It holds the games that you deleted.")
        .disabled_if(sizes.trash == 0, "The trash is empty.")
        .sends(Action::show(|_| {
            let question =
                Question::new("Empty the trash? The games in it cannot be brought back.");
            question
                .answer("Yes, delete", ChangeAndReload(Box::new(empty_trash)))
                .or_close("No, keep it")
                .risky()
        }));
    rows.row("Unsaved work")
        .value(kilobytes(sizes.drafts))
        .hint("Open it in the editor to save it or throw it away.")
        .sends(Action::show(|_| packs::menu()));
}

fn empty_trash(context: &mut Context) -> Option<Transition> {
    match disk::remove_folder(&context.store.folder()?.trash()) {
        Ok(()) => context.feedback.say("The trash is empty."),
        Err(reason) => context.feedback.warn(format!("The trash cannot be emptied: {reason}.")),
    }
    None
}

pub(in crate::app) fn export_backup(context: &mut Context) -> Option<Transition> {
    let Export { text, left_out } = match context.store.export() {
        Ok(export) => export,
        Err(reason) => {
            return Some(Transition::Refuse(format!("The backup cannot be made: {reason}.")));
        }
    };
    context.requests.push(SystemRequest::File { name: backup::FILE_NAME.into(), text });
    if left_out.is_empty() {
        return None;
    }
    let mut text = "These files cannot be read, so they are not in the backup:".to_owned();
    for file in left_out {
        text += &format!("\n  {}", file.display());
    }
    Transition::push(Question::new(text))
}

/// A web page has a file chooser. A desktop asks for the path.
fn choose_backup(context: &mut Context) -> Option<Transition> {
    if context.device.is_web_page {
        return Action::Request(SystemRequest::Receive).into();
    }
    let help = "Type or paste the path of its file.";
    Transition::push(Prompt::new("The backup to import", help, String::new(), |typed| {
        Action::run(move |_| match disk::read(disk::typed_path(&typed), backup::LIMIT) {
            Ok(file) => Transition::push(import_question(&file)),
            Err(reason) => Some(Transition::Refuse(reason)),
        })
    }))
}

pub(in crate::app) fn import_question(file: &[u8]) -> Question {
    let backup = match Backup::from_bytes(file) {
        Ok(backup) => backup,
        Err(reason) => return cannot_open(&reason),
    };
    let text = format!(
        "This backup has {}. Importing adds all of it, with its medals and best times, and replaces nothing.",
        backup.contents()
    );
    let import = Action::run(move |context| {
        match context.store.import(&backup) {
            Ok(new) => context.feedback.say(format!("The backup is imported. It added {new}.")),
            Err(reason) => context.feedback.warn(format!("Nothing was imported: {reason}.")),
        }
        context.device.keys = KeyChoices::read(context.store.keys());
        None
    });
    Question::new(text).answer("Import it", import)
}
