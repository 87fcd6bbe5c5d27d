//! Where a pack comes from, and what a PATH on the command line means.

mod memory;

pub(crate) use memory::{Bytes, Files, MemoryPack, map_key};

use super::built_in::{BUILT_IN, BuiltIn};
use super::config::Config;
use super::json::{Json, Value, with_plain_spaces};
use super::layout::MapText;
use super::reader::{TextFile, read_pack};
use super::symbols::Legend;
use super::{LoadError, Pack, Problem, single_level_config};
use crate::assets::sprite::{Art, Pictures, Slot, Sprite};
use crate::platform::disk::{self, Limit};
use crate::text;
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub(crate) const CONFIG_NAME: &str = "config.json";
pub(crate) const CONFIG_LIMIT: Limit = Limit::mebibytes(1, "a config");
pub(crate) const LEVEL_LIMIT: Limit = Limit::kibibytes(128, "a level");
const JAVA_SPRITE_FOLDERS: [&str; 3] =
    ["src/main/resources/gremlins", "src/main/resources", "resources/gremlins"];

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Source {
    Config(PathBuf),
    /// One map on its own.
    Level(PathBuf),
    BuiltIn(&'static BuiltIn),
    Memory(Arc<MemoryPack>),
}

impl Source {
    pub fn classic() -> Self {
        Self::BuiltIn(&BUILT_IN[0])
    }

    /// A file or folder on disk has priority over a built-in pack of the same name.
    pub fn at(path: &Path) -> Result<Self, Problem> {
        let config = path.join(CONFIG_NAME);
        let built_in = path.to_str().and_then(BuiltIn::named);
        if disk::exists(&config) {
            Ok(Self::Config(config))
        } else if disk::exists(path) && !disk::is_folder(path) {
            Ok(if is_config(path) { Self::Config(path.into()) } else { Self::Level(path.into()) })
        } else if let Some(pack) = built_in {
            Ok(Self::BuiltIn(pack))
        } else {
            let found = if disk::is_folder(path) {
                "this folder has no config.json"
            } else {
                "no such file or folder"
            };
            let expected =
                "a config, a folder with a config.json, a level file, or a built-in game";
            let message = format!("{found}; expected {expected}: {}", built_in_names());
            Err(Problem::error(path.display(), message))
        }
    }

    /// Chooses the pack when there is no PATH: a Gremlins config in `folder`, or the classic game.
    pub fn default_in(folder: &Path) -> (Self, Option<Problem>) {
        let config = folder.join(CONFIG_NAME);
        let classic = Self::classic();
        if !disk::exists(&config) {
            (classic, None)
        } else if read_text(&config, CONFIG_LIMIT).is_ok_and(|file| is_foreign(&file.text)) {
            let message = "this has neither `levels` nor `lives`, so it is taken for another program's; playing `classic`";
            (classic, Some(Problem::warning(config.display(), message)))
        } else {
            (Self::Config(config), None)
        }
    }

    pub fn load(&self) -> Result<Pack, LoadError> {
        Ok(self.read()?.with_pictures(self.pictures()).with_warning(self.misplaced_sprites()))
    }

    /// Warns about sprites in the folders that a Java version of the game uses. There is no warning
    /// once the author has started to copy them.
    fn misplaced_sprites(&self) -> Option<Problem> {
        let path = self.path()?;
        let pictures = self.pictures();
        let ours = pictures.folder.as_ref()?.display();
        JAVA_SPRITE_FOLDERS.iter().find_map(|folder| {
            let folder = path.with_file_name(folder);
            let mut names =
                Pictures { folder: Some(folder.clone()), ..Pictures::default() }.names();
            names.retain(|name| Sprite::named(name).is_some());
            let is_unused =
                !names.is_empty() && names.iter().all(|name| pictures.missing(name).is_some());
            let message = format!(
                "the sprites in this folder are not used; to use them, copy them to {ours}"
            );
            is_unused.then(|| Problem::warning(folder.display(), message))
        })
    }

    fn read(&self) -> Result<Pack, LoadError> {
        let read = |path: &Path, limit| {
            read_text(path, limit).map_err(|reason| Problem::error(path.display(), reason))
        };
        match self {
            Self::BuiltIn(pack) => pack.load(),
            Self::Memory(pack) => pack.load(),
            Self::Config(path) => read_pack(
                &read(path, CONFIG_LIMIT)?,
                |name| Pictures::beside(path).missing(name),
                |layout| open_layout(path, layout),
            ),
            Self::Level(path) => {
                let map = read(path, LEVEL_LIMIT)?;
                let name = path.file_name().unwrap_or_default().to_string_lossy();
                let config = TextFile::new(CONFIG_NAME, single_level_config(&name));
                read_pack(&config, |_| None, |_| Ok(map.clone()))
            }
        }
    }

    /// Returns a name for a pack whose config has no `name`.
    pub fn name(&self) -> String {
        let path = match self {
            Self::BuiltIn(pack) => return pack.name.into(),
            Self::Memory(pack) => return pack.name.clone(),
            Self::Config(path) if path.ends_with(CONFIG_NAME) => path.parent().unwrap_or(path),
            Self::Config(path) | Self::Level(path) => path,
        };
        path.file_name().map_or(CONFIG_NAME.into(), |name| name.to_string_lossy().into_owned())
    }

    pub fn pictures(&self) -> Pictures {
        match self {
            Self::Config(path) | Self::Level(path) => Pictures::beside(path),
            Self::BuiltIn(pack) => pack.pictures(),
            Self::Memory(pack) => pack.pictures(),
        }
    }

    pub fn path(&self) -> Option<&Path> {
        match self {
            Self::Config(path) | Self::Level(path) => Some(path),
            Self::BuiltIn(_) | Self::Memory(_) => None,
        }
    }
}

/// Returns the `.txt` files in a folder that are maps, including broken maps.
pub(crate) fn maps_in(folder: &Path) -> Vec<PathBuf> {
    let legend = Legend::default();
    let is_map = |file: TextFile| {
        let layout = MapText::find(&file.name, &file.text, &legend, false);
        layout.rows.len() > 2 && layout.is_map(&legend)
    };
    let mut paths = disk::list(folder);
    paths.retain(|path| path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("txt")));
    paths.retain(|path| read_text(path, LEVEL_LIMIT).is_ok_and(is_map));
    paths
}

/// Returns the names of the built-in packs, separated by commas.
pub(crate) fn built_in_names() -> String {
    let names: Vec<_> = BuiltIn::all().map(|pack| pack.title).collect();
    names.join(", ")
}

impl Config {
    /// Combines `pictures` with the config's list of custom sprites.
    pub fn art(&self, pictures: Pictures) -> Art {
        let own = self.breeds.own_sprites.iter().map(|(own, _)| own.clone()).collect();
        Art { pictures, own, revision: 0 }
    }
}

/// Returns a warning for each of a pack's own PNG files that cannot be used.
pub(crate) fn check_sprites(art: &Art) -> Vec<Problem> {
    let mut warnings = Vec::new();
    for slot in art.slots() {
        if let Err(reason) = art.bitmap_for(&slot) {
            warnings.push(unusable_sprite(art, &slot, &reason));
        }
    }
    warnings
}

pub(crate) fn unusable_sprite(art: &Art, slot: &Slot, reason: &str) -> Problem {
    let path = art.pictures.path_of(&slot.name);
    Problem::warning(path.display(), format!("{reason}; the built-in sprite is used"))
}

fn read_text(path: &Path, limit: Limit) -> Result<TextFile, String> {
    let (text, _) = text::decode(&disk::read(path, limit)?);
    Ok(TextFile::new(path.display().to_string(), text))
}

fn is_config(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("json"))
        || read_text(path, CONFIG_LIMIT)
            .is_ok_and(|file| file.text.trim_start().starts_with('{') && file.text.contains("\":"))
}

/// Returns whether a `config.json` clearly belongs to another program, and is not just broken.
fn is_foreign(source: &str) -> bool {
    let source = with_plain_spaces(source).to_lowercase();
    match Json::parse(CONFIG_NAME, &source) {
        _ if source.contains("cooldown") => false,
        Ok(Json { value: Value::Object(members), .. }) if members.is_empty() => false,
        Ok(json) => json.get("levels").or(json.get("lives")).is_none(),
        Err(_) => source.contains(':') && !source.contains("levels") && !source.contains("lives"),
    }
}

/// Returns the two paths for a `layout`: next to the config, and from the working folder.
fn layout_paths(config: &Path, layout: &str) -> [PathBuf; 2] {
    let layout = PathBuf::from(layout.replace('\\', "/"));
    [config.with_file_name("").join(&layout), layout]
}

/// Returns the path next to the config, unless the file exists only in the working folder.
pub(crate) fn find_layout(config: &Path, layout: &str) -> PathBuf {
    let [beside, from_here] = layout_paths(config, layout);
    if disk::exists(&beside) || !disk::exists(&from_here) { beside } else { from_here }
}

fn open_layout(config: &Path, layout: &str) -> Result<TextFile, String> {
    let [beside, _] = layout_paths(config, layout);
    let path = find_layout(config, layout);
    let note = (path != beside).then(|| {
        let beside = beside.display();
        let path = path.display();
        format!("there is no {beside}, so {path} from the working folder is used; expected `layout` relative to the config")
    });
    let file = read_text(&path, LEVEL_LIMIT)
        .map_err(|reason| format!("cannot use the level {}: {reason}", path.display()))?;
    Ok(TextFile { note, ..file })
}
