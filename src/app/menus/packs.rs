//! The menus that lead to the editor: what to edit, and the author's own packs.

use super::{ChangeAndReload, Menu};
use crate::pack::source::Source;
use crate::screen::{Action, Context, Prompt, Transition};
use crate::store::DataFolder;
use crate::store::draft::{EditTarget, Recovery, UserPack};
use crate::ui::{Device, Rows};

/// What is in the data folder.
#[derive(Default)]
pub(super) struct StoredPacks {
    unsaved: Vec<(Source, String)>,
    packs: Vec<UserPack>,
    deleted: Vec<UserPack>,
}

fn load(context: &Context) -> StoredPacks {
    let Some(folder) = context.store.folder() else { return StoredPacks::default() };
    StoredPacks {
        unsaved: Recovery::recoverable_in(folder),
        packs: UserPack::all_in(&folder.packs()),
        deleted: UserPack::all_in(&folder.trash()),
    }
}

pub(super) fn menu() -> Menu<StoredPacks> {
    Menu::loading("Editor", load, add_rows)
}

/// Where a pack is, in words. A path in a browser's storage would mean nothing to the player.
pub(super) fn place_of(source: &Source, device: &Device) -> String {
    match source.path() {
        Some(_) if device.is_web_page => "It is kept in this browser.".into(),
        Some(path) => path.display().to_string(),
        None => "The copy is saved as a new game of your own.".into(),
    }
}

pub(super) fn edit(source: &Source, level: usize) -> Action {
    Action::Edit { subject: EditTarget::Pack(source.clone()), level }
}

fn add_rows(rows: &mut Rows, stored: &StoredPacks, context: &Context) {
    for (source, name) in &stored.unsaved {
        rows.row(&format!("Unsaved work: {name}")).sends(edit(source, 1));
    }
    rows.row("Make a new game")
        .hint("A maze, a Gold, a dungeon, a tower defence or a duel of your own.")
        .sends(Action::Edit { subject: EditTarget::NewPack, level: 1 });
    if let Some(paused) = &context.paused_game {
        let has_files = paused.source.path().is_some();
        rows.row(if has_files { "Edit this level" } else { "Edit a copy of this level" })
            .hint(place_of(&paused.source, &context.device))
            .sends(edit(&paused.source, paused.game.level()));
    }
    for pack in stored.packs.iter().cloned() {
        let row = rows.row(&pack.name).value("…").hint("Edit, play, rename, copy or delete it.");
        row.sends(Action::show(move |_| pack_menu(pack.clone())));
    }
    for pack in stored.deleted.iter().cloned() {
        let row = rows.row(&pack.name).value("deleted").hint("Choose it to bring it back.");
        row.sends(ChangeAndReload(Box::new(move |context| {
            change_pack(context, None, |folder| {
                Ok(format!("{} is back.", pack.move_to(&folder.packs())?.name))
            })
        })));
    }
}

fn pack_menu(pack: UserPack) -> Menu<()> {
    Menu::new(&pack.name.clone(), move |rows, context| {
        rows.row("Edit")
            .hint(place_of(&pack.source(), &context.device))
            .sends(edit(&pack.source(), 1));
        rows.row("Play").sends(Action::Start { source: pack.source(), level: 1, hero: None });
        let action = |run: fn(&UserPack, &mut Context) -> Option<Transition>| {
            let pack = pack.clone();
            Action::run(move |context| run(&pack, context))
        };
        rows.row("Rename").sends(action(ask_for_name));
        rows.row("Copy").hint("With its maps and its pictures.").sends(action(|pack, context| {
            change_pack(context, Some(Transition::Pop), |folder| {
                Ok(format!("The copy is called {}.", pack.copy(folder)?.name))
            })
        }));
        rows.row("Delete").hint("It can be brought back from the list of games.").sends(action(
            |pack, context| {
                change_pack(context, Action::Forget(pack.source()).into(), |folder| {
                    let name = pack.move_to(&folder.trash())?.name;
                    Ok(format!("{name} is deleted. Choose it in this list to bring it back."))
                })
            },
        ));
    })
}

fn ask_for_name(pack: &UserPack, _: &mut Context) -> Option<Transition> {
    let renamed = pack.clone();
    Transition::push(Prompt::new("The game's name", "", pack.name.clone(), move |name| {
        let pack = renamed.clone();
        Action::run(move |context| {
            change_pack(context, Some(Transition::Pop), |folder| {
                Ok(format!("It is now called {}.", pack.rename(&name, folder)?.name))
            })
        })
    }))
}

/// `change` returns what to tell the author. If it works, `next` follows.
fn change_pack(
    context: &mut Context,
    next: Option<Transition>,
    change: impl FnOnce(&DataFolder) -> Result<String, String>,
) -> Option<Transition> {
    match context.store.folder().ok_or("there is no data folder".into()).and_then(change) {
        Ok(news) => {
            context.feedback.say(news);
            next
        }
        Err(reason) => Some(Transition::Refuse(reason)),
    }
}
