//! A backup is the whole store in one file, to keep safe or to move to another machine.
//!
//! A backup holds no paths: each pack is identified by its folder's name. An import only adds
//! things. It replaces nothing, and a second import of the same backup adds nothing.
//!
//! The format is `gremlins-backup` 1, and it has a checksum. A backup includes deleted games, and
//! changes that could not be stored. An export names any file that it could not read.

use super::folder::GHOST_PREFIX;
use super::progress::Progress;
use super::{
    Change, DataFolder, Format, GameId, GameKind, Origin, PackId, SavedGame, Store, progress_file,
};
use crate::game::Checksum;
use crate::pack::json::Json;
use crate::pack::source::{CONFIG_NAME, Source};
use crate::platform::disk::{self, Limit, NewFile};
use crate::text::{self, counted};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use std::collections::BTreeMap;
use std::path::{Component, Path, PathBuf};

pub(crate) const FORMAT: Format = Format { name: "gremlins-backup", version: 1, noun: "backup" };
pub(crate) const LIMIT: Limit = Limit::mebibytes(64, "a backup");
pub(crate) const FILE_NAME: &str = "gremlins-backup.json";
const MAX_FILES: usize = 20_000;

/// Maps each path inside a folder to the file's bytes, as `disk::bytes_as_text` writes them.
type TextFiles = BTreeMap<String, String>;

#[derive(Serialize, Deserialize)]
pub(crate) struct Backup {
    format: String,
    version: u32,
    /// Covers all the other fields. It shows if a program has changed the file's encoding.
    checksum: u32,
    progress: Value,
    /// The text of each saved game.
    games: Vec<String>,
    ghosts: TextFiles,
    packs: Vec<BackupPack>,
    /// The editor's unsaved work, by file name.
    drafts: BTreeMap<String, Value>,
}

#[derive(Serialize, Deserialize)]
struct BackupPack {
    folder: String,
    is_deleted: bool,
    /// `save.json` stores research under the pack's path, which is different on another machine.
    research: Option<Vec<String>>,
    files: TextFiles,
}

pub(crate) struct Export {
    pub text: String,
    /// The files that could not be read.
    pub left_out: Vec<PathBuf>,
}

impl Store {
    /// Makes a backup. It includes progress and games that could not be written to the disk.
    pub fn export(&mut self) -> Result<Export, String> {
        self.flush();
        let folder = self.folder.as_ref().ok_or("there is no data folder")?;
        let mut left_out = Vec::new();
        let mut backup = Backup {
            format: FORMAT.name.into(),
            version: FORMAT.version,
            checksum: 0,
            progress: json!(Progress { recent: Vec::new(), ..self.progress.clone() }),
            games: Vec::new(),
            ghosts: read_files(&folder.games(), GHOST_PREFIX, &mut left_out)?,
            packs: Vec::new(),
            drafts: exported_drafts(folder, read_files(&folder.drafts(), "", &mut left_out)?),
        };
        for game in &self.games {
            let origin = match &game.origin {
                Origin::Path(path) => name_in_packs(folder, path).map_or_else(
                    || Origin::Shared(game.origin.pack_id()),
                    |name| Origin::Path(name.into()),
                ),
                other => other.clone(),
            };
            let entry = SavedGame { origin, replaces: None, ..game.clone() };
            match self.text_of(game).and_then(|text| with_entry(&text, &entry)) {
                Ok(text) if game.kind != GameKind::Damaged => backup.games.push(text),
                _ => left_out.push(folder.game_file(&game.id)),
            }
        }
        for (parent, is_deleted) in [(folder.packs(), false), (folder.trash(), true)] {
            for pack in disk::list(&parent).iter().filter(|path| disk::is_folder(path)) {
                let name = pack.file_name().unwrap_or_default().to_string_lossy().into_owned();
                let research = self.research(&pack_id(folder, &name)).map(<[_]>::to_vec);
                let files = read_files(pack, "", &mut left_out)?;
                backup.packs.push(BackupPack { folder: name, is_deleted, research, files });
            }
        }
        backup.checksum = crc32fast::hash(backup.to_text().as_bytes());
        let text = backup.to_text();
        backup.check_limits(text.len())?;
        Ok(Export { text, left_out })
    }

    /// Adds all of a backup, or none of it. Returns a description of what was new.
    pub fn import(&mut self, backup: &Backup) -> Result<String, String> {
        self.flush();
        let folder = self.folder.clone().ok_or("there is no data folder")?;
        let mut import = Import {
            folder: &folder,
            progress: Progress::read(&backup.progress),
            files: Vec::new(),
            renamed: BTreeMap::new(),
            new_packs: 0,
            new_games: 0,
        };
        for pack in &backup.packs {
            import.add_pack(pack)?;
        }
        for text in &backup.games {
            import.add_game(text, &self.games)?;
        }
        for (name, draft) in &backup.drafts {
            import.add_draft(name, draft)?;
        }
        for (name, text) in backup.ghosts.iter().filter(|(name, _)| name.starts_with(GHOST_PREFIX))
        {
            import.add_if_missing(safe_join(&folder.games(), name)?, &disk::text_as_bytes(text));
        }
        let Import { progress, files, new_packs, new_games, .. } = import;
        let change = Change::Import(Box::new(progress));
        self.message =
            progress_file::change(&folder, &self.progress, std::slice::from_ref(&change), files)?;
        self.progress.apply(&change);
        self.flush();
        Ok(describe_counts(new_games, new_packs))
    }
}

impl Backup {
    pub fn is_backup(bytes: &[u8]) -> bool {
        FORMAT.is_claimed_by(&text::decode(bytes).0)
    }

    /// An error is the reason for refusing the file.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, String> {
        LIMIT.check(bytes.len())?;
        let text = text::decode(bytes).0;
        FORMAT.open(&text)?;
        let mut backup: Self =
            serde_json::from_str(&text).map_err(|error| FORMAT.damaged(error))?;
        backup.check_limits(bytes.len())?;
        if std::mem::take(&mut backup.checksum) != crc32fast::hash(backup.to_text().as_bytes()) {
            return Err(FORMAT.damaged("it has been edited, or saved in another encoding"));
        }
        Ok(backup)
    }

    fn to_text(&self) -> String {
        serde_json::to_string(self).unwrap_or_default()
    }

    /// Describes the backup for the player, such as "2 saved games and 1 pack".
    pub fn contents(&self) -> String {
        describe_counts(self.games.len(), self.packs.len())
    }

    fn check_limits(&self, size: usize) -> Result<(), String> {
        let in_packs: usize = self.packs.iter().map(|pack| pack.files.len()).sum();
        if in_packs + self.games.len() + self.ghosts.len() + self.drafts.len() > MAX_FILES {
            return Err(format!("it has over {MAX_FILES} files, the limit for a backup"));
        }
        LIMIT.check(size)
    }
}

/// What an import is going to write.
struct Import<'a> {
    folder: &'a DataFolder,
    progress: Progress,
    files: Vec<NewFile>,
    /// The new folder name of each pack whose folder name is already used by a different pack.
    renamed: BTreeMap<String, String>,
    new_packs: usize,
    new_games: usize,
}

impl Import<'_> {
    fn add_pack(&mut self, pack: &BackupPack) -> Result<(), String> {
        let parent = if pack.is_deleted { self.folder.trash() } else { self.folder.packs() };
        let mut name = pack.folder.clone();
        let mut existing = read_files(&safe_join(&parent, &name)?, "", &mut Vec::new())?;
        // The new name comes from the contents, so that a second import finds the pack again.
        while !existing.is_empty() && existing != pack.files {
            let sum = Checksum::default().word(&name).word(&json!(pack.files).to_string()).0;
            name = format!("pack-{:06x}", sum >> 40);
            existing = read_files(&parent.join(&name), "", &mut Vec::new())?;
        }
        if existing.is_empty() && !pack.files.is_empty() {
            self.new_packs += 1;
            for (file, text) in &pack.files {
                self.files.push((
                    safe_join(&parent.join(&name), file)?,
                    disk::text_as_bytes(text).into(),
                ));
            }
        }
        if let Some(research) = &pack.research {
            self.progress.research.insert(pack_id(self.folder, &name).0, research.clone());
        }
        if !pack.is_deleted {
            self.renamed.insert(pack.folder.clone(), name);
        }
        Ok(())
    }

    fn add_game(&mut self, text: &str, known: &[SavedGame]) -> Result<(), String> {
        let mut game = SavedGame::in_text(text).ok_or(FORMAT.damaged("a game cannot be read"))?;
        let is_same = |other: &SavedGame| {
            (other.time, other.ticks, &other.name, &other.place)
                == (game.time, game.ticks, &game.name, &game.place)
        };
        if known.iter().any(is_same) {
            return Ok(());
        }
        game.replaces = None;
        game.is_imported = true;
        if let Origin::Path(name) = &game.origin {
            game.origin = Origin::Path(self.path_in_packs(&name.to_string_lossy())?);
        }
        let file = self.folder.game_file(&GameId::unique());
        self.files.push((file, with_entry(text, &game)?.as_bytes().into()));
        self.new_games += 1;
        Ok(())
    }

    fn add_draft(&mut self, name: &str, draft: &Value) -> Result<(), String> {
        let pack = draft["path"].as_str().ok_or(FORMAT.damaged("a draft has no `path`"))?;
        let mut draft = draft.clone();
        draft["path"] = self.path_in_packs(pack)?.to_string_lossy().into();
        self.add_if_missing(safe_join(&self.folder.drafts(), name)?, draft.to_string().as_bytes());
        Ok(())
    }

    fn add_if_missing(&mut self, file: PathBuf, bytes: &[u8]) {
        if !disk::exists(&file) {
            self.files.push((file, bytes.into()));
        }
    }

    /// The opposite of `name_in_packs`.
    fn path_in_packs(&self, name: &str) -> Result<PathBuf, String> {
        let (pack, file) = name.split_once('/').unwrap_or((name, CONFIG_NAME));
        let pack = self.renamed.get(pack).map_or(pack, String::as_str);
        safe_join(&safe_join(&self.folder.resolved_packs(), pack)?, file)
    }
}

/// Prepares drafts for a backup. A draft of a pack outside the data folder becomes a new pack.
fn exported_drafts(folder: &DataFolder, files: TextFiles) -> BTreeMap<String, Value> {
    let mut drafts = BTreeMap::new();
    for (name, text) in files {
        let mut draft: Value =
            serde_json::from_slice(&disk::text_as_bytes(&text)).unwrap_or_default();
        let Some(path) = draft["path"].as_str() else { continue };
        if let Some(own) = name_in_packs(folder, Path::new(path)) {
            draft["path"] = own.into();
        } else {
            draft["path"] = format!("pack-{name:.6}/{CONFIG_NAME}").into();
            draft["is_lone_map"] = false.into();
        }
        drafts.insert(name, draft);
    }
    drafts
}

fn describe_counts(games: usize, packs: usize) -> String {
    let (games_text, packs_text) = (counted(games, "saved game"), counted(packs, "own game"));
    match (games, packs) {
        (0, 0) => "no saved games or own games".into(),
        (_, 0) => games_text,
        (0, _) => packs_text,
        _ => format!("{games_text} and {packs_text}"),
    }
}

fn with_entry(text: &str, entry: &SavedGame) -> Result<String, String> {
    Ok(entry.text_with(Json::parse(&entry.name, text).map_err(|problem| problem.message)?))
}

fn pack_id(folder: &DataFolder, name: &str) -> PackId {
    PackId::of(&Source::Config(folder.packs().join(name).join(CONFIG_NAME)))
}

fn name_in_packs(folder: &DataFolder, path: &Path) -> Option<String> {
    relative_name(&folder.resolved_packs(), path)
}

/// Returns `path` relative to `folder`, with `/` between its parts on every system.
fn relative_name(folder: &Path, path: &Path) -> Option<String> {
    let parts: Vec<_> =
        path.strip_prefix(folder).ok()?.iter().map(|part| part.to_string_lossy()).collect();
    Some(parts.join("/"))
}

/// Joins `name` to `folder`. A name that would lead out of the folder is refused.
fn safe_join(folder: &Path, name: &str) -> Result<PathBuf, String> {
    let is_plain = Path::new(name).components().all(|part| matches!(part, Component::Normal(_)));
    if !is_plain || name.is_empty() {
        return Err(FORMAT.damaged(format!("{} is not a file's name", text::quoted(name))));
    }
    Ok(folder.join(name))
}

/// Reads the files whose names begin with `prefix`. Unreadable files are added to `left_out`.
fn read_files(
    folder: &Path,
    prefix: &str,
    left_out: &mut Vec<PathBuf>,
) -> Result<TextFiles, String> {
    let mut files = TextFiles::new();
    let mut size = 0;
    for path in disk::files_under(folder) {
        let name = relative_name(folder, &path).unwrap_or_default();
        if !name.starts_with(prefix) || disk::target_of_temp_file(&path).is_some() {
            continue;
        }
        let Ok(bytes) = disk::read(&path, LIMIT) else {
            left_out.push(path);
            continue;
        };
        size += bytes.len();
        LIMIT.check(size)?;
        files.insert(name, disk::bytes_as_text(&bytes));
    }
    Ok(files)
}
