//! The menu's pages for what is stored: the list of saved games, and backups and space.

use super::pages::{Choice, Page};
use crate::disk;
use crate::screens::list::Row;
use crate::screens::{Action, Context, Play};
use crate::store::{DataFolder, GameKind, SavedGame, backup};
use crate::text::sentence;
use std::path::{Path, PathBuf};

pub(super) fn rows(context: &Context) -> Vec<Row<Choice>> {
    let now = disk::now();
    let mut rows = Vec::new();
    for saved in context.store.games() {
        let row = Row::new(&saved.name, question_about(saved));
        let hint = format!("{}, {}. Choose it to continue or delete it.", saved.name, saved.place);
        rows.push(row.details([saved.place.clone(), saved.time.ago(now)]).hint(hint));
    }
    let backup = Row::new("Backup and space", Choice::Open(storage_page));
    rows.push(backup.hint("Export or import all of your progress and packs, or free some space."));
    rows
}

fn question_about(saved: &SavedGame) -> Choice {
    let title = format!("{}\n{}", saved.name, sentence(&saved.place));
    let mut answers = Vec::new();
    if saved.kind != GameKind::Damaged {
        answers.push(("Continue", Choice::Do(Action::Continue(saved.id.clone()))));
    }
    let delete = Choice::DeleteGame(saved.id.clone());
    let warning =
        format!("{title}\nDelete this saved game for good? You keep your medals and stars.");
    answers.push(("Delete", Choice::Confirm(warning, Box::new(delete))));
    answers.push(("Close", Choice::Cancel));
    Choice::Ask(title, answers)
}

/// How many bytes each kind of data takes. It is measured when the page is opened or changed.
pub(super) struct Sizes {
    games: u64,
    packs: u64,
    drafts: u64,
    trash: u64,
}

impl Sizes {
    pub fn of(context: &Context) -> Self {
        let size = |part: fn(&DataFolder) -> PathBuf| {
            context.folder.as_ref().map_or(0, |folder| disk::size_of(&part(folder)))
        };
        Self {
            games: size(DataFolder::games),
            packs: size(DataFolder::packs),
            drafts: size(DataFolder::drafts),
            trash: size(DataFolder::trash),
        }
    }
}

fn storage_page(_: &Play, context: &Context) -> Page {
    Page::Storage(Sizes::of(context))
}

pub(super) fn storage_rows(sizes: &Sizes) -> Vec<Row<Choice>> {
    let sized = |label, bytes: u64, choice| {
        Row::new(label, choice).value(format!("{} KB", bytes.div_ceil(1000)))
    };
    let warning = "Empty the trash? The packs in it cannot be brought back.".into();
    let empty_trash = match sizes.trash {
        0 => Choice::Nothing,
        _ => Choice::Confirm(warning, Box::new(Choice::EmptyTrash)),
    };
    vec![
        Row::new("Export a backup", Choice::Do(Action::ExportBackup))
            .hint("Saves your progress, saved games, packs and unsaved work as one file."),
        Row::new("Import a backup", Choice::ChooseBackup)
            .hint("Adds everything in a backup to what is here. Nothing is replaced."),
        sized("Saved games", sizes.games, Choice::Back)
            .hint("This includes the ghosts of your best runs. Choose it to delete saved games."),
        sized("Your packs", sizes.packs, Choice::Open(super::packs::page))
            .hint("A deleted pack takes space until you empty the trash."),
        sized("Unsaved work", sizes.drafts, Choice::Open(super::packs::page))
            .hint("Open it in the editor to save it or throw it away."),
        sized("Empty the trash", sizes.trash, empty_trash)
            .hint("It holds the packs that you deleted."),
    ]
}

pub(super) fn empty_trash(context: &mut Context) {
    match context.folder.as_ref().map_or(Ok(()), |folder| disk::remove_folder(&folder.trash())) {
        Ok(()) => context.say("The trash is empty."),
        Err(reason) => context.warn(format!("The trash cannot be emptied: {reason}.")),
    }
}

/// Reads the backup whose path was typed. A file manager may have put quotes around that.
pub(super) fn open_backup(typed: &str) -> Result<Action, String> {
    let path = Path::new(typed.trim().trim_matches(['"', '\'']));
    Ok(Action::OfferImport(disk::read(path, backup::LIMIT)?.into()))
}
