//! Opens the player's saved data. Only commands that show a window do this.

use crate::duel::upgrade_old_match;
use crate::platform::disk;
use crate::screens::Context;
use crate::store::{DataFolder, Store};

#[cfg(not(target_arch = "wasm32"))]
pub(crate) fn context() -> Context {
    let folder = DataFolder::find(std::env::consts::OS, |name| std::env::var_os(name));
    let store = folder.clone().map(|folder| Store::open(folder, upgrade_old_match));
    let store = store.unwrap_or_default().in_background();
    let mut context = Context::new(store, folder, disk::entropy());
    if context.folder.is_none() {
        context.warn("There is no home folder, so progress lasts only until the game closes.");
    }
    context
}

#[cfg(target_arch = "wasm32")]
pub(crate) fn context() -> Context {
    let folder = DataFolder("/gremlins".into());
    let probe = disk::check_writable(&folder.0.join("probe"));
    let mut context =
        Context::new(Store::open(folder.clone(), upgrade_old_match), Some(folder), disk::entropy());
    context.is_desktop = false;
    context.site = crate::platform::web::ask_text("site");
    if let Err(reason) = probe {
        context.warn(format!("Nothing can be kept: {reason}. Share can still download your work."));
    }
    context
}
