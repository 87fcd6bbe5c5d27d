//! Opens a pack, a config or a map as a draft.

use super::{Recovery, Storage};
use crate::pack::built_in::BuiltIn;
use crate::pack::json::Json;
use crate::pack::source::{self, CONFIG_LIMIT, CONFIG_NAME, LEVEL_LIMIT, Source, map_key};
use crate::pack::{LoadError, Problem, single_level_config};
use crate::platform::disk;
use crate::store::DataFolder;
use crate::store::draft::{
    Bytes, Draft, Files, NewGame, has_usable_levels, layouts, parse, unused_layout,
};
use std::path::{Path, PathBuf};

type Opened = Result<(Draft, Storage), LoadError>;

/// What to edit.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum EditTarget {
    /// A pack that is not on disk opens as a copy. A path that does not exist opens as a new file.
    Pack(Source),
    /// A new pack of a kind that the editor asks for.
    NewPack,
    /// The same, with the path at which its config will be saved.
    NewAt(PathBuf),
    /// A new pack whose kind has been chosen, with that path if there is one.
    New(NewGame, Option<PathBuf>),
}

impl EditTarget {
    /// A path that does not exist becomes a new map, config or folder, depending on its extension.
    pub fn at(path: &Path) -> Self {
        Source::at(path).map(Self::Pack).unwrap_or_else(|_| match path.extension() {
            Some(ending) if ending.eq_ignore_ascii_case("json") => Self::NewAt(path.into()),
            Some(_) if !disk::is_folder(path) => Self::Pack(Source::Level(path.into())),
            _ => Self::NewAt(path.join(CONFIG_NAME)),
        })
    }
}

impl Storage {
    /// Opens a draft at `level`, counted from 0. New packs and copies get a path in the `data`
    /// folder, but nothing is written. An error is a problem that the editor cannot fix.
    pub fn open(subject: &EditTarget, level: usize, data: Option<&DataFolder>) -> Opened {
        let (mut draft, mut storage) = match subject {
            EditTarget::NewPack => open_config(new_config(data, "pack"))?,
            EditTarget::New(game, path) => {
                open_new(*game, path.clone().unwrap_or_else(|| new_config(data, "pack")))?
            }
            EditTarget::Pack(Source::Memory(pack)) => {
                (Draft::of(pack)?, Self::new(new_config(data, "pack")))
            }
            EditTarget::Pack(Source::BuiltIn(pack)) => {
                let waiting = data.and_then(|data| unsaved_copy_of(pack, data));
                open_copy(pack, waiting.unwrap_or_else(|| new_config(data, pack.name)))?
            }
            EditTarget::Pack(Source::Config(path)) | EditTarget::NewAt(path) => {
                open_config(path.clone())?
            }
            EditTarget::Pack(Source::Level(path)) => open_map(path)?,
        };
        if !matches!(subject, EditTarget::Pack(Source::Level(_))) {
            draft.level = level.min(draft.level_count() - 1);
        }
        storage.data = data.cloned();
        if matches!(
            subject,
            EditTarget::NewPack
                | EditTarget::New(..)
                | EditTarget::Pack(Source::Memory(_) | Source::BuiltIn(_))
        ) {
            storage.give_unused_name(&mut draft);
        }
        Ok((draft, storage))
    }

    fn with_draft_of(self, files: Files) -> Opened {
        Ok((Draft::of(&self.pack_of(files))?, self))
    }

    /// Reads a map into `on_disk`. A missing file is skipped.
    pub(super) fn read_map(&mut self, layout: String, path: &Path) -> Result<(), Problem> {
        if disk::exists(path) {
            let error = |reason| Problem::error(path.display(), reason);
            self.on_disk.maps.insert(layout, disk::read(path, LEVEL_LIMIT).map_err(error)?.into());
        }
        Ok(())
    }
}

/// The folder's name is random. So two windows never choose the same one, and a new pack never
/// inherits the saved games or the research of a deleted one.
fn new_config(data: Option<&DataFolder>, name: &str) -> PathBuf {
    let packs = data.map(DataFolder::packs).unwrap_or_default();
    let folder = disk::unused_path(|_| packs.join(format!("{name}-{:06x}", disk::entropy() >> 40)));
    folder.join(CONFIG_NAME)
}

/// Finds a copy of this pack that was edited but never saved, so that its work can be recovered.
fn unsaved_copy_of(pack: &BuiltIn, data: &DataFolder) -> Option<PathBuf> {
    let is_copy = |source: &&Source| {
        let is_unsaved =
            |path: &Path| path.starts_with(data.resolved_packs()) && !disk::exists(path);
        source.name().starts_with(&format!("{}-", pack.name))
            && source.path().is_some_and(is_unsaved)
    };
    let waiting = Recovery::recoverable_in(data);
    let copy = waiting.iter().map(|(source, _)| source).find(is_copy)?;
    copy.path().map(Path::to_owned)
}

/// If another window has saved a game at `path` meanwhile, saving asks before it replaces that.
fn open_new(game: NewGame, path: PathBuf) -> Opened {
    let (mut draft, storage) = match game {
        NewGame::Example(pack) => open_copy(pack, path)?,
        _ => open_blank(path)?,
    };
    let started = draft.start(game, |layout| storage.is_taken(layout));
    started.map_err(|reason| Problem::error(storage.path.display(), reason))?;
    Ok((draft, storage))
}

fn open_blank(path: PathBuf) -> Opened {
    let storage = Storage::new(path);
    let config = default_config(&unused_layout(|layout| storage.is_taken(layout)));
    storage.with_draft_of(Files { config, ..Files::default() })
}

fn open_copy(pack: &BuiltIn, path: PathBuf) -> Opened {
    let maps = pack.maps.iter().map(|&(layout, map)| (map_key(layout), map.into())).collect();
    let files = Files { config: pack.config.into(), maps, pictures: pack.pictures().files };
    let (mut draft, storage) = Storage::new(path).with_draft_of(files)?;
    draft.change_config(|json| json.set("name", Json::text(format!("My {}", pack.title))));
    Ok((draft, storage))
}

fn open_config(path: PathBuf) -> Opened {
    if !disk::exists(&path) {
        return open_blank(path);
    }
    let mut storage = Storage::new(path.clone());
    let error = |reason| Problem::error(path.display(), reason);
    storage.on_disk.config = disk::read(&path, CONFIG_LIMIT).map_err(error)?.into();
    let json = parse(&path.display().to_string(), &storage.on_disk.config)?;
    if !has_usable_levels(&json) {
        Source::Config(path.clone()).load()?;
    }
    for layout in layouts(&json) {
        let map = source::find_layout(&path, &layout);
        storage.read_map(layout, &map)?;
    }
    let files = storage.on_disk.clone();
    storage.with_draft_of(files)
}

/// If a config in the same folder lists the map, that pack opens, as the map may need its legend.
fn open_map(path: &Path) -> Opened {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let numbered = |number| path.with_file_name(format!("config-{number}.json"));
    let mut config = path.with_file_name(CONFIG_NAME);
    let mut number = 0;
    while disk::exists(&config) {
        if let Ok((mut draft, storage)) = open_config(config) {
            if let Some(level) = layouts(draft.json()).iter().position(|layout| *layout == name) {
                draft.level = level;
                return Ok((draft, storage));
            }
        }
        number += 1;
        config = numbered(number);
    }
    let mut storage = Storage::new(config);
    storage.read_map(map_key(&name), path)?;
    let files = Files { config: default_config(&name), ..storage.on_disk.clone() };
    storage.implied_config = Some(files.config.clone());
    storage.with_draft_of(files)
}

fn default_config(layout: &str) -> Bytes {
    let config = single_level_config(layout);
    Json::parse(CONFIG_NAME, &config).map_or(config, |json| json.to_string()).as_bytes().into()
}
