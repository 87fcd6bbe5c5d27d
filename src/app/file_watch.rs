//! Noticing that a pack's files have changed on disk.

use crate::pack::Pack;
use crate::pack::source::{self, Source};
use crate::platform::disk;
use crate::screen::Timer;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

const INTERVAL: Duration = Duration::from_millis(400);

/// When a file was changed and how long it is, if it is there.
type Stamp = Option<(SystemTime, u64)>;

fn stamped(paths: impl IntoIterator<Item = PathBuf>) -> Vec<(PathBuf, Stamp)> {
    paths.into_iter().map(|path| (path.clone(), disk::stamp(&path))).collect()
}

pub(super) struct PackWatch {
    files: Vec<(PathBuf, Stamp)>,
    timer: Timer,
    /// A broken pack may be fixed by a file that is not watched, so then every look counts as a change.
    pub is_broken: bool,
}

impl PackWatch {
    pub fn new(source: &Source, pack: &Pack) -> Self {
        let mut paths: Vec<_> = source.path().map(Path::to_owned).into_iter().collect();
        if let Source::Config(config) = source {
            paths.extend(
                pack.stored().maps.keys().map(|layout| source::find_layout(config, layout)),
            );
        }
        Self { files: stamped(paths), timer: Timer::default(), is_broken: false }
    }

    /// Looks a few times a second, and reports each change once.
    pub fn has_changed(&mut self, elapsed: Duration) -> bool {
        if !self.timer.is_due(elapsed, INTERVAL) {
            return false;
        }
        let mut has_changed = self.is_broken;
        for (path, seen) in &mut self.files {
            let now = disk::stamp(path);
            has_changed |= now != *seen;
            *seen = now;
        }
        has_changed
    }
}

/// Watches the pictures beside a pack, which may also be added and removed.
#[derive(Default)]
pub(super) struct PictureWatch {
    /// How many changes there have been.
    pub revision: u32,
    folder: Option<PathBuf>,
    files: Vec<(PathBuf, Stamp)>,
    timer: Timer,
}

impl PictureWatch {
    /// Moving on to another folder does not count as a change.
    pub fn has_changed(&mut self, folder: Option<&Path>, elapsed: Duration) -> bool {
        let is_same_folder = folder == self.folder.as_deref();
        if is_same_folder && !self.timer.is_due(elapsed, INTERVAL) {
            return false;
        }
        let files = stamped(folder.map(disk::list).unwrap_or_default());
        let has_changed = is_same_folder && files != self.files;
        if has_changed {
            self.revision += 1;
        }
        self.folder = folder.map(Path::to_owned);
        self.files = files;
        has_changed
    }
}
