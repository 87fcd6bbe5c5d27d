//! The editor's pages of the menu: what to edit, and the author's own packs.

use super::pages::{Choice, Page};
use crate::pack::source::Source;
use crate::screens::list::Row;
use crate::screens::{Action, Context, Play};
use crate::store::DataFolder;
use crate::store::draft::{OwnPack, Recovery, Subject};

/// What is in the data folder. It is read once, on opening the page.
#[derive(Default)]
pub(super) struct Shelf {
    waiting: Vec<(Source, String)>,
    packs: Vec<OwnPack>,
    deleted: Vec<OwnPack>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Chore {
    Rename,
    Copy,
    Delete,
    BringBack,
}

pub(super) fn page(_: &Play, context: &Context) -> Page {
    let shelf = |folder: &DataFolder| Shelf {
        waiting: Recovery::waiting_in(folder),
        packs: OwnPack::all_in(&folder.packs()),
        deleted: OwnPack::all_in(&folder.trash()),
    };
    Page::Editor(context.folder.as_ref().map(shelf).unwrap_or_default())
}

fn edit(subject: Subject, level: usize) -> Choice {
    Choice::Do(Action::Edit { subject, level })
}

pub(super) fn rows(shelf: &Shelf, play: &Play) -> Vec<Row<Choice>> {
    let (label, hint) = match play.source.path() {
        Some(path) => ("Edit this level", path.display().to_string()),
        None => {
            ("Edit a copy of this level", "The copy is saved as a new pack of your own.".into())
        }
    };
    let mut rows = Vec::new();
    for (source, name) in &shelf.waiting {
        rows.push(Row::new(
            format!("Unsaved work: {name}"),
            edit(Subject::Pack(source.clone()), 1),
        ));
    }
    let new = Row::new("New pack", edit(Subject::NewPack, 1));
    rows.push(new.hint("A maze, a Gold, a dungeon, a tower defence or a duel of your own."));
    rows.push(
        Row::new(label, edit(Subject::Pack(play.source.clone()), play.game().level())).hint(hint),
    );
    for pack in &shelf.packs {
        let row = Row::new(&pack.name, Choice::Look(pack.clone())).value("…");
        rows.push(row.hint("Edit, play, rename, copy or delete it."));
    }
    for pack in &shelf.deleted {
        let row = Row::new(&pack.name, Choice::Tend(pack.clone(), Chore::BringBack));
        rows.push(row.value("deleted").hint("Choose it to bring it back."));
    }
    rows
}

pub(super) fn rows_of_pack(pack: &OwnPack) -> Vec<Row<Choice>> {
    let chore = |label, chore| Row::new(label, Choice::Tend(pack.clone(), chore));
    vec![
        Row::new("Edit", edit(Subject::Pack(pack.source()), 1))
            .hint(pack.folder.display().to_string()),
        Row::new("Play", Choice::Do(Action::Start { source: pack.source(), level: 1, hero: None })),
        chore("Rename", Chore::Rename),
        chore("Copy", Chore::Copy).hint("With its maps and its pictures."),
        chore("Delete", Chore::Delete).hint("It can be brought back from the list of packs."),
    ]
}

/// Returns what to tell the author. `name` is for renaming.
pub(super) fn tend(
    pack: &OwnPack,
    chore: Chore,
    name: &str,
    context: &Context,
) -> Result<String, String> {
    let folder = context.folder.as_ref().ok_or("there is no data folder")?;
    Ok(match chore {
        Chore::Rename => format!("It is now called {}.", pack.rename(name, folder)?.name),
        Chore::Copy => format!("The copy is called {}.", pack.copy(folder)?.name),
        Chore::Delete => {
            format!(
                "{} is deleted. Choose it in this list to bring it back.",
                pack.move_to(&folder.trash())?.name
            )
        }
        Chore::BringBack => format!("{} is back.", pack.move_to(&folder.packs())?.name),
    })
}
