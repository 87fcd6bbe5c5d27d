//! The menu's pages for what is stored: the list of saved games, and backups and space.

use super::pages::{Choice, Page};
use crate::platform::disk;
use crate::screens::list::Row;
use crate::screens::{Action, Context, Play};
use crate::store::{DataFolder, GameKind, SavedGame, backup};
use crate::text::sentence;
use std::path::PathBuf;

pub(super) fn rows(context: &Context) -> Vec<Row<Choice>> {
    let now = disk::now();
    let mut rows = Vec::new();
    for saved in context.store.games() {
        let time = saved.time.ago(now);
        let row = Row::new(&saved.name, question_about(saved, &time));
        let hint = format!("{}: {}.", saved.name, saved.place);
        let place = if saved.kind == GameKind::Damaged { "cannot be read" } else { &saved.place };
        let is_on_screen = context.game_on_screen().is_some_and(|game| game.id == saved.id);
        let time = if is_on_screen { "playing now".into() } else { time };
        rows.push(row.details([place.into(), time]).hint(hint));
    }
    rows
}

fn question_about(saved: &SavedGame, time: &str) -> Choice {
    let mut answers = Vec::new();
    if saved.kind != GameKind::Damaged {
        answers.push(("Continue", Choice::Do(Action::Continue(saved.id.clone()))));
    }
    let warning = "Delete this saved game for good? You keep your medals and stars.";
    answers
        .push(("Delete", Choice::Confirm(warning, Box::new(Choice::DeleteGame(saved.id.clone())))));
    answers.push(("Close", Choice::Cancel));
    Choice::Ask(format!("{}:\n{}\nSaved {time}.", saved.name, sentence(&saved.place)), answers)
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

pub(super) fn storage_page(_: &Play, context: &Context) -> Page {
    Page::Storage(Sizes::of(context))
}

pub(super) fn storage_rows(sizes: &Sizes) -> Vec<Row<Choice>> {
    let sized = |label, bytes: u64, choice| {
        Row::new(label, choice).value(format!("{} KB", bytes.div_ceil(1000)))
    };
    let warning = "Empty the trash? The packs in it cannot be brought back.";
    let empty_trash = match sizes.trash {
        0 => Choice::Nothing,
        _ => Choice::Confirm(warning, Box::new(Choice::EmptyTrash)),
    };
    vec![
        Row::new("Export a backup", Choice::Do(Action::ExportBackup))
            .hint("Saves your progress, saved games, packs and unsaved work as one file."),
        Row::new("Import a backup", Choice::ChooseBackup)
            .hint("Adds everything in a backup to what is here. Nothing is replaced."),
        sized("Saved games", sizes.games, Choice::Open(|_, _| Page::SavedGames))
            .hint("This includes the ghosts of your best runs. Choose it to delete saved games."),
        sized("Your packs", sizes.packs, Choice::Open(super::packs::page))
            .hint("A deleted pack takes space until you empty the trash."),
        sized("Empty the trash", sizes.trash, empty_trash)
            .hint("It holds the packs that you deleted."),
        sized("Unsaved work", sizes.drafts, Choice::Open(super::packs::page))
            .hint("Open it in the editor to save it or throw it away."),
    ]
}

pub(super) fn empty_trash(context: &mut Context) {
    match context.folder.as_ref().map_or(Ok(()), |folder| disk::remove_folder(&folder.trash())) {
        Ok(()) => context.say("The trash is empty."),
        Err(reason) => context.warn(format!("The trash cannot be emptied: {reason}.")),
    }
}

/// Reads the backup whose path was typed.
pub(super) fn open_backup(typed: &str) -> Result<Action, String> {
    let path = disk::typed_path(typed);
    Ok(Action::OfferImport(disk::read(path, backup::LIMIT)?.into()))
}
