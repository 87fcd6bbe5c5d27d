//! Opens the player's saved data. Only commands that show a window do this.

use crate::platform::disk;
use crate::screen::Context;
use crate::store::{DataFolder, Store};

fn open_store(folder: DataFolder) -> Store {
    Store::open(folder, crate::duel::upgrade_old_match)
}

#[cfg(not(target_arch = "wasm32"))]
pub(super) fn context() -> Context {
    let folder = DataFolder::find(std::env::consts::OS, |name| std::env::var_os(name));
    let store = folder.map(open_store).unwrap_or_default().in_background();
    let mut context = Context::new(store, disk::entropy());
    if context.store.folder().is_none() {
        context
            .feedback
            .warn("There is no home folder, so progress lasts only until the game closes.");
    }
    context
}

#[cfg(target_arch = "wasm32")]
pub(super) fn context() -> Context {
    let folder = DataFolder("/gremlins".into());
    let probe = disk::check_writable(&folder.0.join("probe"));
    let mut context = Context::new(open_store(folder), disk::entropy());
    context.device.is_web_page = true;
    context.launch.site = crate::platform::web::ask_text("site");
    if let Err(reason) = probe {
        context
            .feedback
            .warn(format!("Nothing can be kept: {reason}. Share can still download your work."));
    }
    context
}
