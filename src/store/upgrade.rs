//! Upgrades saved games that have no `saved` key. Release 864d2e6 kept one game for each pack, in a
//! file named after the pack's id. It also kept a second copy of each duel with a friend, named
//! after the match's id.

use super::match_file::is_match;
use super::progress::Progress;
use super::saved_game::Timestamp;
use super::{DataFolder, GameId, GameKind, Origin, PackId, SavedGame, game_files};
use crate::pack::Pack;
use crate::pack::built_in::BUILT_IN;
use crate::pack::json::Json;
use crate::pack::source::Source;
use crate::platform::disk;
use crate::store::replay::{Recording, Run};
use std::path::{Path, PathBuf};

/// Makes the entry for the text of an old match, or returns `None` if the file is not needed. The
/// store cannot play a match, so it is given this function when it is opened.
pub(crate) type MatchUpgrade = fn(&OldGame, &str) -> Result<Option<SavedGame>, String>;

/// Makes an old file's entry, and writes it into the file so that this happens only once. Returns
/// `None` if the file is not needed, and removes it.
pub(super) fn entry_for(
    folder: &DataFolder,
    progress: &Progress,
    id: &GameId,
    text: Result<String, String>,
    upgrade_match: MatchUpgrade,
) -> Option<SavedGame> {
    let file = folder.game_file(id);
    let time = Timestamp::of(disk::modified(&file)?);
    let old = OldGame { folder, progress, id, time, upgrade_match };
    match text.and_then(|text| old.upgraded(&text)) {
        Ok(Some((game, text))) => {
            _ = disk::write(&file, text.as_bytes());
            Some(game)
        }
        Ok(None) => {
            _ = disk::remove(&file);
            None
        }
        Err(reason) => {
            let name = "Unreadable game".into();
            let origin = Origin::Path(file);
            Some(SavedGame { time, ..SavedGame::new(GameKind::Damaged, name, reason, origin) })
        }
    }
}

/// An old saved game's file that is being upgraded.
pub(crate) struct OldGame<'a> {
    folder: &'a DataFolder,
    progress: &'a Progress,
    id: &'a GameId,
    time: Timestamp,
    upgrade_match: MatchUpgrade,
}

impl OldGame<'_> {
    /// Returns the entry and the file's new text, or `None` if the file is not needed.
    fn upgraded(&self, text: &str) -> Result<Option<(SavedGame, String)>, String> {
        // This is how a browser marked a finished game.
        if text.is_empty() {
            return Ok(None);
        }
        let mut game = if is_match(text.as_bytes()) {
            let Some(game) = (self.upgrade_match)(self, text)? else { return Ok(None) };
            game
        } else {
            let Recording { start, script, .. } = Recording::from_bytes(text.as_bytes())?;
            SavedGame::of_run(self.origin(start.pack()), &Run::of(start, &script), None)
        };
        let json = Json::parse(&self.id.0, text).map_err(|problem| problem.message)?;
        game.is_assisted = json.get("assisted").is_some_and(|flag| flag.compact() == "true");
        game.time = if self.was_played_last() { self.latest_time().next() } else { self.time };
        game.unwritten = None;
        let text = game.text_with(json);
        Ok(Some((game, text)))
    }

    /// Reads another saved game's file. Returns `None` if it cannot be read, or if it is this game.
    pub fn text_of_other_game(&self, id: String) -> Option<String> {
        if id == self.id.0 {
            return None;
        }
        game_files::read_text(self.folder, &GameId(id)).ok()
    }

    pub fn origin(&self, pack: &Pack) -> Origin {
        let recent = self.progress.recent.iter().chain(&self.progress.playing).map(PathBuf::from);
        let paths = recent.chain(disk::list(&self.folder.packs()));
        let on_disk = paths.filter_map(|path| Source::at(&path).ok());
        let mut sources = BUILT_IN.iter().map(Source::BuiltIn).chain(on_disk);
        match sources.find(|source| self.id.0.starts_with(&PackId::of(source).0)) {
            Some(source) => Origin::of(&source, pack),
            None => Origin::Shared(PackId::of_levels(pack)),
        }
    }

    /// Whether Continue would have resumed this game. The old save file named it by pack or by
    /// match.
    fn was_played_last(&self) -> bool {
        let Some(playing) = &self.progress.playing else { return false };
        let built_in = BUILT_IN.iter().find(|pack| pack.name == playing).map(Source::BuiltIn);
        let source = built_in.or_else(|| Source::at(Path::new(playing)).ok());
        *playing == self.id.0 || source.is_some_and(|source| PackId::of(&source).0 == self.id.0)
    }

    fn latest_time(&self) -> Timestamp {
        let times = self.folder.game_ids().into_iter().map(|id| {
            let text = game_files::read_text(self.folder, &id).unwrap_or_default();
            let written = disk::modified(&self.folder.game_file(&id)).map(Timestamp::of);
            SavedGame::in_text(&text).map(|game| game.time).or(written)
        });
        times.flatten().max().unwrap_or(self.time)
    }
}
