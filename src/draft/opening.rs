//! From whatever the author names to a draft.

use super::{Bytes, Draft, Files, layouts, map_key, parse, sheet};
use crate::disk;
use crate::pack::built_in::BuiltIn;
use crate::pack::json::Json;
use crate::pack::source::{self, CONFIG_LIMIT, CONFIG_NAME, LEVEL_LIMIT, Source};
use crate::pack::{LoadError, Problem, single_level_config};
use std::path::{Path, PathBuf};

/// What to edit.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Subject {
    /// A built-in pack opens as a copy, and a file that is not there yet as a new one.
    Pack(Source),
    NewPack,
}

impl Subject {
    /// A PATH that is not there yet is a new map, config or folder, as its ending says.
    pub fn at(path: &Path) -> Self {
        Self::Pack(Source::at(path).unwrap_or_else(|_| match path.extension() {
            Some(ending) if ending.eq_ignore_ascii_case("json") => Source::Config(path.into()),
            Some(_) if !path.is_dir() => Source::Level(path.into()),
            _ => Source::Config(path.join(CONFIG_NAME)),
        }))
    }
}

impl Draft {
    /// Opens at `level`, counted from 0. New packs and copies are given a folder in `packs`.
    /// Nothing is written. An error is something that the editor cannot mend.
    ///
    /// A new pack keeps clear of those with unsaved work `waiting`. A copy does not, so that opening
    /// the same built-in pack again finds that work.
    pub fn open(
        subject: &Subject,
        level: usize,
        packs: &Path,
        waiting: &[Source],
    ) -> Result<Self, LoadError> {
        let unused = |name: &str, taken: &[Source]| {
            let folders = (1..).map(|number| packs.join(format!("{name}-{number}")));
            let mut configs = folders
                .filter(|folder| !disk::exists(folder))
                .map(|folder| folder.join(CONFIG_NAME));
            configs
                .find(|config| !taken.contains(&Source::Config(disk::resolved(config))))
                .unwrap_or_default()
        };
        let mut draft = match subject {
            Subject::NewPack => Self::of_config(unused("pack", waiting))?,
            Subject::Pack(Source::BuiltIn(pack)) => Self::copy_of(pack, unused(pack.name, &[])),
            Subject::Pack(Source::Config(path)) => Self::of_config(path.clone())?,
            Subject::Pack(Source::Level(path)) => return Self::of_map(path),
        };
        draft.level = level.min(draft.level_count() - 1);
        Ok(draft)
    }

    fn new(path: PathBuf, config: Bytes) -> Self {
        let (files, on_disk) = (Files { config, ..Files::default() }, Files::default());
        Self {
            path,
            level: 0,
            files,
            on_disk,
            implied_config: None,
            undo: Vec::new(),
            redo: Vec::new(),
        }
    }

    fn copy_of(pack: &BuiltIn, path: PathBuf) -> Self {
        let mut draft = Self::new(path, pack.config.into());
        draft.files.maps =
            pack.maps.iter().map(|&(layout, map)| (map_key(layout), map.into())).collect();
        let name = format!("My {}", pack.name);
        draft.change_config(|json| json.set("name", Json::text(name)));
        draft
    }

    fn of_config(path: PathBuf) -> Result<Self, LoadError> {
        let mut draft = Self::new(path, Bytes::default());
        if disk::exists(&draft.path) {
            let error = |reason| Problem::error(draft.path.display(), reason);
            draft.on_disk.config = disk::read(&draft.path, CONFIG_LIMIT).map_err(error)?.into();
            draft.files.config = draft.on_disk.config.clone();
            let json = parse(&draft.path.display().to_string(), &draft.files.config)?;
            let listed = json.get("levels").map_or(0, |levels| levels.items().len());
            if !(1..=super::MOST_LEVELS).contains(&listed) || layouts(&json).len() < listed {
                Source::Config(draft.path.clone()).load()?;
            }
        } else {
            draft.files.config = fresh_config(&draft.unused_layout());
        }
        draft.read_maps()
    }

    /// A map that a config beside it lists opens in that pack, whose legend it may need.
    fn of_map(path: &Path) -> Result<Self, LoadError> {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let beside = path.with_file_name(CONFIG_NAME);
        let numbered = |number| path.with_file_name(format!("config-{number}.json"));
        let configs = [beside.clone()]
            .into_iter()
            .chain((1..).map(numbered))
            .take_while(|config| disk::exists(config));
        for mut pack in configs.filter_map(|config| Self::of_config(config).ok()) {
            if let Some(level) = layouts(&pack.json()).iter().position(|layout| *layout == name) {
                pack.level = level;
                return Ok(pack);
            }
        }
        let mut draft = Self::new(
            if disk::exists(&beside) { disk::unused_path(numbered) } else { beside },
            fresh_config(&name),
        );
        draft.implied_config = Some(draft.files.config.clone());
        // Looked for only where it was named, unlike a config's `layout`.
        if disk::exists(path) { draft.read_maps() } else { Ok(draft.with_blank_maps()) }
    }

    fn read_maps(mut self) -> Result<Self, LoadError> {
        let is_new = self.on_disk.config.is_empty() && self.implied_config.is_none();
        for layout in layouts(&self.json()).into_iter().filter(|_| !is_new) {
            let path = source::find_layout(&self.path, &layout);
            if disk::exists(&path) {
                let map = disk::read(&path, LEVEL_LIMIT)
                    .map_err(|reason| Problem::error(path.display(), reason))?;
                self.on_disk.maps.insert(layout, map.into());
            }
        }
        self.files.maps = self.on_disk.maps.clone();
        Ok(self.with_blank_maps())
    }

    fn with_blank_maps(mut self) -> Self {
        let blank: Bytes = sheet::blank(&self.config().legend).into();
        for layout in layouts(&self.json()) {
            self.files.maps.entry(layout).or_insert_with(|| blank.clone());
        }
        self
    }

    /// A name that no file has, on disk or anywhere in the draft, in any letter case.
    pub(super) fn unused_layout(&self) -> String {
        let is_free = |name: &String| {
            let mut known = self.files.maps.keys().chain(self.on_disk.maps.keys());
            !disk::exists(&self.path.with_file_name(name))
                && !known.any(|known| known.eq_ignore_ascii_case(name))
        };
        (1..).map(|number| format!("level{number}.txt")).find(is_free).unwrap_or_default()
    }
}

fn fresh_config(layout: &str) -> Bytes {
    let config = single_level_config(layout);
    Json::parse(CONFIG_NAME, &config).map_or(config, |json| json.to_string()).as_bytes().into()
}
