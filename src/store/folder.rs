//! The folder that holds the save file, games in progress, the recent runs, and the editor's packs and drafts.

use super::Shelf;
use crate::disk::{self, Limit, Lock};
use crate::replay::Recording;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;

const SAVE_LIMIT: Limit = Limit::mebibytes(16, "a save file");
const RUNS_KEPT: usize = 5;
const LOCK_TRIES: u32 = 20;
const LOCK_WAIT: Duration = Duration::from_millis(5);

/// Tells one run's recording from another's, also when two copies of the game are running.
pub(crate) struct RunId(u32);

impl RunId {
    pub fn unique() -> Self {
        Self(disk::entropy() as u32)
    }
}

#[derive(Clone, Debug)]
pub(crate) struct DataFolder(pub PathBuf);

impl DataFolder {
    /// The usual place on `system`, as `std::env::consts::OS` names it.
    #[cfg_attr(target_arch = "wasm32", allow(dead_code, reason = "a browser has one place"))]
    pub fn find(system: &str, variable: impl Fn(&str) -> Option<OsString>) -> Option<Self> {
        let folder = |name| variable(name).map(PathBuf::from).filter(|path| path.has_root());
        let base = match system {
            "windows" => folder("APPDATA"),
            "macos" => folder("HOME").map(|home| home.join("Library/Application Support")),
            _ => folder("XDG_DATA_HOME").or_else(|| Some(folder("HOME")?.join(".local/share"))),
        };
        base.map(|base| Self(base.join("gremlins")))
    }

    /// Where packs begun from the menu go.
    pub fn packs(&self) -> PathBuf {
        self.0.join("packs")
    }

    /// Where deleted packs wait to be brought back.
    pub fn trash(&self) -> PathBuf {
        self.0.join("trash")
    }

    pub fn drafts(&self) -> PathBuf {
        self.0.join("drafts")
    }

    /// Makes it for its owner alone, as must be done before a pack is saved in it.
    pub fn make(&self) -> Result<(), String> {
        disk::make_private_folder(&self.0)
    }

    /// The lock that says that a running game is using `file`.
    pub fn lock_file(&self, file: &Path) -> PathBuf {
        self.locks().join(file.file_stem().unwrap_or_default())
    }

    /// Nothing, if another game has it.
    pub fn lock(&self, file: &Path) -> Result<Option<Lock>, String> {
        disk::make_private_folder(&self.locks())?;
        Lock::take(&self.lock_file(file)).map_err(|error| disk::reason(&error))
    }

    fn games(&self) -> PathBuf {
        self.0.join("games")
    }

    fn game_file(&self, name: &str) -> PathBuf {
        self.games().join(format!("{name}.json"))
    }

    fn locks(&self) -> PathBuf {
        self.0.join("locks")
    }

    fn save_file(&self) -> PathBuf {
        self.0.join("save.json")
    }

    /// Writes a run's recording, and then removes all but the newest few.
    pub fn keep_run(&self, id: &RunId, recording: &Recording) -> Result<(), String> {
        let folder = self.0.join("replays");
        let path = folder.join(format!("run-{:08x}.json", id.0));
        disk::make_private_folder(&folder)?;
        recording.save(&path).map_err(|problem| problem.message)?;
        let mut others = disk::list(&folder);
        others.retain(|other| is_run(other) && *other != path);
        others.sort_by_cached_key(|other| std::cmp::Reverse(disk::modified(other)));
        for old in others.iter().skip(RUNS_KEPT - 1) {
            _ = disk::remove(old);
        }
        Ok(())
    }
}

/// Only our own names: a recording that someone has renamed is one they want to keep.
fn is_run(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let id = name.strip_prefix("run-").and_then(|rest| rest.strip_suffix(".json"));
    id.is_some_and(|id| id.len() == 8 && id.chars().all(|c| c.is_ascii_hexdigit()))
}

fn read_if_there(path: &Path) -> Result<Option<Vec<u8>>, String> {
    disk::exists(path).then(|| disk::read(path, SAVE_LIMIT)).transpose()
}

impl Shelf for DataFolder {
    fn read(&self) -> Result<Option<Vec<u8>>, String> {
        read_if_there(&self.save_file())
    }

    fn write(&self, text: &str) -> Result<(), String> {
        disk::write(&self.save_file(), text.as_bytes())
    }

    fn set_aside(&self) -> Result<String, String> {
        let aside = disk::unused_path(|number| self.0.join(format!("save-damaged-{number}.json")));
        disk::rename(&self.save_file(), &aside)?;
        Ok(aside.display().to_string())
    }

    fn read_game(&self, name: &str) -> Result<Option<Vec<u8>>, String> {
        read_if_there(&self.game_file(name))
    }

    fn write_game(&self, name: &str, text: Option<&str>) -> Result<(), String> {
        let path = self.game_file(name);
        disk::make_private_folder(&self.games())?;
        match text {
            Some(text) => disk::write(&path, text.as_bytes()),
            None if disk::exists(&path) => disk::remove(&path),
            None => Ok(()),
        }
    }

    fn exclusively(&self, work: &mut dyn FnMut() -> Result<(), String>) -> Result<(), String> {
        for _ in 0..LOCK_TRIES {
            if let Some(_lock) = self.lock(&self.save_file())? {
                disk::remove_scratch_files(&self.save_file());
                return work();
            }
            std::thread::sleep(LOCK_WAIT);
        }
        Err("another copy of the game is using the save file".into())
    }
}
