//! Opens the player's saved data. Only commands that show a window do this.

#[cfg(target_arch = "wasm32")]
use super::browser::{ask, ask_text, tell};
use crate::disk;
use crate::screens::Context;
use crate::store::{DataFolder, Store};

#[cfg(not(target_arch = "wasm32"))]
pub(crate) fn context() -> Context {
    let folder = DataFolder::find(std::env::consts::OS, |name| std::env::var_os(name));
    let save = folder.clone().map_or_else(Store::default, |folder| Store::open(Box::new(folder)));
    Context::new(save, folder, disk::entropy())
}

#[cfg(target_arch = "wasm32")]
struct BrowserStorage;

#[cfg(target_arch = "wasm32")]
impl crate::store::Shelf for BrowserStorage {
    fn read(&self) -> Result<Option<Vec<u8>>, String> {
        Ok(ask("save"))
    }

    fn write(&self, text: &str) -> Result<(), String> {
        tell("save", text)
    }

    fn set_aside(&self) -> Result<String, String> {
        let damaged = String::from_utf8_lossy(&ask("save").unwrap_or_default()).into_owned();
        let place = "a separate entry of the browser's storage".into();
        tell("damaged", &damaged).map(|()| place)
    }

    fn read_game(&self, name: &str) -> Result<Option<Vec<u8>>, String> {
        Ok(ask(&format!("game {name}")).filter(|text| !text.is_empty()))
    }

    fn write_game(&self, name: &str, text: Option<&str>) -> Result<(), String> {
        tell(&format!("game {name}"), text.unwrap_or_default())
    }

    /// Reading and writing happen within one frame, which leaves another tab next to no gap.
    fn exclusively(&self, work: &mut dyn FnMut() -> Result<(), String>) -> Result<(), String> {
        work()
    }
}

#[cfg(target_arch = "wasm32")]
pub(crate) fn context() -> Context {
    let folder = DataFolder("/gremlins".into());
    let probe = disk::check_writable(&folder.0.join("probe"));
    let mut context =
        Context::new(Store::open(Box::new(BrowserStorage)), Some(folder), disk::entropy());
    context.is_desktop = false;
    context.site = ask_text("site");
    if let Err(reason) = probe {
        context.warn(format!("Nothing can be kept: {reason}. Share can still download your work."));
    }
    context
}
