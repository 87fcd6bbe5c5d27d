//! The files of saved games.
//!
//! A save never overwrites a file. It writes a new file, and then removes the previous one. So if
//! two windows continue the same game, both results are kept, and no lock is needed.

use super::folder::FILE_LIMIT;
use super::progress::Progress;
use super::upgrade::{self, MatchUpgrade};
use super::{DataFolder, GameId, GameKind, SavedGame};
use crate::pack::Pack;
use crate::pack::json::Json;
use crate::store::replay::StoredPack;
use crate::{platform::disk, text};
use std::cmp::Reverse;

const LATEST_KEPT: usize = 5;
/// This many of the longest older games are kept too, so quick tries cannot push out hours of play.
const LONGEST_KEPT: usize = 3;

#[derive(Default)]
pub(super) struct GameFiles {
    /// The games on the disk, newest first. A game's file never changes, so each is read only once.
    games: Vec<SavedGame>,
    /// The last pack that was saved, and its JSON. Making that JSON is the slowest part of a save,
    /// and a browser must save between two frames.
    last_pack: Option<(Pack, Json)>,
}

pub(super) fn read_text(folder: &DataFolder, id: &GameId) -> Result<String, String> {
    Ok(text::decode(&disk::read(&folder.game_file(id), FILE_LIMIT)?).0)
}

impl GameFiles {
    pub fn all(&self) -> &[SavedGame] {
        &self.games
    }

    /// Finds what other windows have written and removed.
    pub fn refresh(
        &mut self,
        folder: &DataFolder,
        progress: &Progress,
        upgrade_match: MatchUpgrade,
    ) {
        let ids = folder.game_ids();
        self.games.retain(|game| ids.contains(&game.id));
        for id in ids {
            if self.games.iter().any(|game| game.id == id) {
                continue;
            }
            let text = read_text(folder, &id);
            let game = text.as_deref().ok().and_then(SavedGame::in_text);
            let game =
                game.or_else(|| upgrade::entry_for(folder, progress, &id, text, upgrade_match));
            self.games.extend(game.map(|game| SavedGame { id, ..game }));
        }
        self.games.sort_unstable_by_key(|game| Reverse(game.time));
        let replaced: Vec<_> = self.games.iter().filter_map(|game| game.replaces.clone()).collect();
        for id in replaced {
            if self.games.iter().any(|game| game.id == id) {
                _ = self.delete(folder, &id);
            }
        }
    }

    pub fn write(&mut self, folder: &DataFolder, game: &SavedGame) -> Result<(), String> {
        let text = game.unwritten_text(|pack| self.json_of(pack));
        let text = text.ok_or("the game has been written already")?;
        FILE_LIMIT.check(text.len())?;
        disk::make_private_folder(&folder.games())?;
        disk::write(&folder.game_file(&game.id), text.as_bytes())?;
        self.games.insert(0, SavedGame { unwritten: None, ..game.clone() });
        if let Some(replaced) = &game.replaces {
            _ = self.delete(folder, replaced);
        }
        for id in self.too_old_to_keep(game) {
            _ = self.delete(folder, &id);
        }
        Ok(())
    }

    fn json_of(&mut self, pack: &Pack) -> Json {
        self.last_pack.take_if(|(last, _)| !last.is_clone_of(pack));
        let (_, json) = self.last_pack.get_or_insert_with(|| {
            let mut json = StoredPack::write(pack);
            for member in json.members_mut() {
                member.json = Json::literal(member.json.compact());
            }
            (pack.clone(), json)
        });
        json.clone()
    }

    pub fn delete(&mut self, folder: &DataFolder, id: &GameId) -> Result<(), String> {
        let file = folder.game_file(id);
        // Another window may have removed the file first, which is not an error.
        let removed = disk::remove(&file);
        if removed.is_err() && disk::exists(&file) {
            return removed;
        }
        self.games.retain(|game| game.id != *id);
        Ok(())
    }

    /// Lists the games of the same kind as `new` that are too old to keep. An unfinished duel is
    /// always kept.
    fn too_old_to_keep(&self, new: &SavedGame) -> Vec<GameId> {
        let is_same_kind = |game: &&SavedGame| match new.kind {
            GameKind::Run => game.kind == new.kind && game.origin == new.origin,
            GameKind::NotBegun | GameKind::FinishedDuel => game.kind == new.kind,
            GameKind::Duel | GameKind::Damaged => false,
        };
        let mut older: Vec<_> = self
            .games
            .iter()
            .filter(is_same_kind)
            .filter(|game| !game.is_imported)
            .skip(LATEST_KEPT)
            .collect();
        older.sort_unstable_by_key(|game| Reverse((game.ticks, game.time)));
        older.iter().skip(LONGEST_KEPT).map(|game| game.id.clone()).collect()
    }
}
