//! Noticing that a pack's files have changed on disk.

use crate::pack::Pack;
use crate::pack::source::{self, Source};
use crate::{disk, sprite};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

const INTERVAL: Duration = Duration::from_millis(400);

/// Says when it is time to look at the disk again.
#[derive(Default)]
struct Timer(Duration);

impl Timer {
    fn is_due(&mut self, elapsed: Duration) -> bool {
        self.0 += elapsed;
        let is_due = self.0 >= INTERVAL;
        if is_due {
            self.0 = Duration::ZERO;
        }
        is_due
    }
}

/// When a file was changed and how long it is, if it is there.
type Stamp = Option<(SystemTime, u64)>;

fn stamp(path: &Path) -> Stamp {
    let metadata = std::fs::metadata(path).ok()?;
    Some((metadata.modified().ok()?, metadata.len()))
}

fn stamped(paths: impl IntoIterator<Item = PathBuf>) -> Vec<(PathBuf, Stamp)> {
    paths.into_iter().map(|path| (path.clone(), stamp(&path))).collect()
}

pub(super) struct Watch {
    files: Vec<(PathBuf, Stamp)>,
    timer: Timer,
    /// A broken pack may be mended by a file that is not watched, so then every look counts.
    pub is_broken: bool,
}

impl Watch {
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
        if !self.timer.is_due(elapsed) {
            return false;
        }
        let changes =
            self.files.iter_mut().map(|(path, seen)| std::mem::replace(seen, stamp(path)) != *seen);
        changes.filter(|&has_changed| has_changed).count() > 0 || self.is_broken
    }
}

/// The same for the pictures beside a pack, which may also come and go.
#[derive(Default)]
pub(super) struct PictureWatch {
    /// How many changes there have been.
    pub revision: u32,
    folder: Option<PathBuf>,
    files: Vec<(PathBuf, Stamp)>,
    timer: Timer,
}

impl PictureWatch {
    /// `folder` is the pack's. Moving on to another is no change.
    pub fn has_changed(&mut self, folder: Option<PathBuf>, elapsed: Duration) -> bool {
        let is_same_folder = folder == self.folder;
        if is_same_folder && !self.timer.is_due(elapsed) {
            return false;
        }
        let paths = folder.iter().flat_map(|folder| disk::list(&sprite::folder_in(folder)));
        let files = stamped(paths);
        let has_changed = is_same_folder && files != self.files;
        let revision = self.revision + u32::from(has_changed);
        *self = Self { revision, folder, files, timer: Timer::default() };
        has_changed
    }
}
