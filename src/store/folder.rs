//! The data folder holds the save file, saved games, recent runs, and the editor's packs and
//! drafts.
//!
//! On Linux and macOS, the folder is created with mode 0700. Each JSON file has a `format` and a
//! `version`. The game writes the newest version and reads all older ones, even with no `format`.
//!
//! - `save.json` (`gremlins-progress` 1, up to 16 MiB): options, keys, the 6 games opened last,
//!   each game's research, and each level's best times, score, medals, stars and best wave. A
//!   level's id is a checksum of its map and settings, so renaming a level keeps its records.
//! - `games/*.json` (up to 16 MiB each): a saved game, as a recording or a match. The extra key
//!   `saved` is its entry in the list, and `ghost` is the run that a race is against.
//! - `games/ghost-*.json` (`gremlins-ghost` 1): a level's best run. Each of its `steps` is a
//!   number of ticks, and the pixels moved right and down in each tick. A broken ghost is not
//!   shown.
//! - `packs/` and `trash/`: the editor's games, and the deleted ones.
//! - `drafts/` (`gremlins-draft` 2): the editor's unsaved work.
//! - `replays/`: recordings of the last 5 runs that had any input. A run is written at each lost
//!   life, at the end of each level, and on quitting.
//! - `locks/`: empty files for the system's locks.
//! - `journal.json`: the list of files in a save that has not finished.

use super::{GameId, LevelId};
use crate::platform::disk::{self, Limit, Lock, NewFile};
use crate::store::replay::Recording;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

pub(super) const FILE_LIMIT: Limit = Limit::mebibytes(16, "a save file");
/// Ghost files are in the same folder as saved games, so their names begin with this prefix.
pub(super) const GHOST_PREFIX: &str = "ghost-";
const RUNS_KEPT: usize = 5;

/// Identifies a run's recording. It is unique even when two copies of the game are running.
#[derive(Clone, Copy)]
pub(crate) struct RunId(u32);

impl RunId {
    pub fn unique() -> Self {
        Self(disk::entropy() as u32)
    }
}

#[derive(Clone, Debug)]
pub(crate) struct DataFolder(pub PathBuf);

impl DataFolder {
    /// Finds the usual data folder. `system` is a name from `std::env::consts::OS`.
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

    /// The folder for packs that are created from the menu.
    pub fn packs(&self) -> PathBuf {
        self.0.join("packs")
    }

    /// Like `packs`, but with links followed, as they are in the paths in saved games and drafts.
    pub fn resolved_packs(&self) -> PathBuf {
        disk::resolved(&self.packs().join("any")).with_file_name("")
    }

    /// The folder for deleted packs, which can be restored from there.
    pub fn trash(&self) -> PathBuf {
        self.0.join("trash")
    }

    pub fn drafts(&self) -> PathBuf {
        self.0.join("drafts")
    }

    /// The lock file that shows that a running game is using `file`.
    pub fn lock_file(&self, file: &Path) -> PathBuf {
        self.locks().join(file.file_stem().unwrap_or_default())
    }

    /// Takes the lock for `file`. Returns `None` if another copy of the game holds it.
    pub fn lock(&self, file: &Path) -> Result<Option<Lock>, String> {
        disk::make_private_folder(&self.locks())?;
        Lock::take(&self.lock_file(file)).map_err(|error| disk::reason(&error))
    }

    /// Takes the lock for the save file and the journal. This also creates the data folder.
    pub(super) fn wait_for_lock(&self) -> Result<Lock, String> {
        disk::make_private_folder(&self.locks())?;
        let lock = Lock::wait_for(&self.lock_file(&self.progress_file()));
        let lock = lock.map_err(|error| disk::reason(&error))?;
        lock.ok_or("another copy of the game is using the save file".into())
    }

    /// Writes all of the files or none of them. They may be outside the data folder.
    pub fn write_all(&self, files: &[NewFile]) -> Result<(), String> {
        match self.wait_for_lock() {
            Ok(_lock) => self.write_under_lock(files),
            // A pack outside the data folder can still be saved, but without a journal.
            Err(_) => disk::write_all(files, None),
        }
    }

    pub(super) fn write_under_lock(&self, files: &[NewFile]) -> Result<(), String> {
        disk::finish_journal(&self.journal());
        disk::write_all(files, Some(&self.journal()))
    }

    /// Finishes a save that was interrupted when the game was killed, and removes temporary files.
    /// If this removes a running game's temporary file, that game writes it again a second later.
    pub(super) fn clean_up(&self) {
        let mut temp_files = disk::files_under(&self.0);
        // A link may lead to one of the author's own folders. We must not remove files there.
        let own = disk::canonical(&self.0).unwrap_or_default();
        temp_files.retain(|file| {
            disk::target_of_temp_file(file).is_some() && disk::resolved(file).starts_with(&own)
        });
        if temp_files.is_empty() && !disk::exists(&self.journal()) {
            return;
        }
        let Ok(_lock) = self.wait_for_lock() else { return };
        disk::finish_journal(&self.journal());
        for file in temp_files {
            _ = disk::remove(&file);
        }
    }

    pub fn games(&self) -> PathBuf {
        self.0.join("games")
    }

    pub(super) fn game_file(&self, id: &GameId) -> PathBuf {
        self.games().join(format!("{}.json", id.0))
    }

    pub(super) fn game_ids(&self) -> Vec<GameId> {
        let id_of = |file: &PathBuf| {
            let name = file.file_name()?.to_str()?.strip_suffix(".json")?;
            (!name.starts_with(GHOST_PREFIX)).then(|| GameId(name.into()))
        };
        disk::list(&self.games()).iter().filter_map(id_of).collect()
    }

    pub(super) fn ghost_file(&self, level: LevelId) -> PathBuf {
        self.games().join(format!("{GHOST_PREFIX}{}.json", level.key()))
    }

    pub(super) fn progress_file(&self) -> PathBuf {
        self.0.join("save.json")
    }

    fn journal(&self) -> PathBuf {
        self.0.join("journal.json")
    }

    fn locks(&self) -> PathBuf {
        self.0.join("locks")
    }

    /// Writes a run's recording, and then removes all but the newest `RUNS_KEPT` recordings.
    pub fn write_recent_run(&self, id: RunId, recording: &Recording) -> Result<(), String> {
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

/// Whether the game gave this file its name. A recording that the player has renamed is kept.
fn is_run(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let id = name.strip_prefix("run-").and_then(|rest| rest.strip_suffix(".json"));
    id.is_some_and(|id| id.len() == 8 && id.chars().all(|c| c.is_ascii_hexdigit()))
}
