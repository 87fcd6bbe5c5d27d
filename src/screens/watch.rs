//! Noticing that a pack's files have changed on disk.

use crate::pack::Pack;
use crate::pack::source::{self, Source};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

const INTERVAL: Duration = Duration::from_millis(400);

/// When a file was changed and how long it is, if it is there.
type Stamp = Option<(SystemTime, u64)>;

fn stamp(path: &Path) -> Stamp {
    let metadata = std::fs::metadata(path).ok()?;
    Some((metadata.modified().ok()?, metadata.len()))
}

pub(super) struct Watch {
    files: Vec<(PathBuf, Stamp)>,
    since_look: Duration,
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
        Self {
            files: paths.into_iter().map(|path| (path.clone(), stamp(&path))).collect(),
            since_look: Duration::ZERO,
            is_broken: false,
        }
    }

    /// Looks a few times a second, and reports each change once.
    pub fn has_changed(&mut self, elapsed: Duration) -> bool {
        self.since_look += elapsed;
        if self.since_look < INTERVAL {
            return false;
        }
        self.since_look = Duration::ZERO;
        let changes =
            self.files.iter_mut().map(|(path, seen)| std::mem::replace(seen, stamp(path)) != *seen);
        changes.filter(|&has_changed| has_changed).count() > 0 || self.is_broken
    }
}
