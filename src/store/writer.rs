//! Carries out the store's writes, and retries the ones that fail.

use super::game_files::GameFiles;
use super::progress::Progress;
use super::upgrade::MatchUpgrade;
use super::{Change, DataFolder, Document, GameId, LevelId, RunId, SavedGame, progress_file};
use crate::pack::Problem;
use crate::platform::disk;
use crate::store::replay::{Recording, StoredPack, Track, write_recording};
use std::mem;
use std::path::PathBuf;

pub(super) enum Job {
    Change(Change),
    SaveGame(Box<SavedGame>),
    DeleteGame(GameId),
    SaveGhost(LevelId, Track),
    SaveRecentRun(RunId, Box<Recording>),
    Record(PathBuf, Box<Document>),
    /// Writes nothing new, but retries failed writes and reads what other windows have stored.
    Refresh,
}

impl Job {
    /// Changes a list of saved games to what it will be once this job is done.
    pub fn apply_to(&self, games: &mut Vec<SavedGame>) {
        games.retain(|game| Some(&game.id) != self.removed_game());
        if let Self::SaveGame(game) = self {
            let place = games.partition_point(|other| other.time > game.time);
            games.insert(place, (**game).clone());
        }
    }

    fn removed_game(&self) -> Option<&GameId> {
        match self {
            Self::SaveGame(game) => game.replaces.as_ref(),
            Self::DeleteGame(id) => Some(id),
            _ => None,
        }
    }
}

/// The state after some jobs. The progress and the games include writes that are still waiting.
pub(super) struct WriteReport {
    /// How many new jobs this report covers.
    pub jobs: usize,
    pub progress: Progress,
    pub games: Vec<SavedGame>,
    /// Why a write is still waiting.
    pub failure: Option<String>,
    pub message: Option<String>,
    pub record_failure: Option<Problem>,
}

#[derive(Default)]
pub(super) struct Writer {
    /// The data folder, and how to upgrade old matches in it. Without one, writes wait forever.
    folder: Option<(DataFolder, MatchUpgrade)>,
    /// The progress as it was last read, plus the waiting changes.
    progress: Progress,
    games: GameFiles,
    waiting_changes: Vec<Change>,
    waiting_jobs: Vec<Job>,
    message: Option<String>,
    record_failure: Option<Problem>,
}

impl Writer {
    pub fn new(folder: DataFolder, upgrade_match: MatchUpgrade) -> Self {
        Self { folder: Some((folder, upgrade_match)), ..Self::default() }
    }

    /// Tries the new jobs, and retries all the jobs that have failed before.
    pub fn run_jobs(&mut self, new_jobs: Vec<Job>) -> WriteReport {
        let jobs = new_jobs.len();
        for job in new_jobs {
            self.accept(job);
        }
        let mut failure = None;
        if let Some((folder, upgrade_match)) = self.folder.clone() {
            failure = self.write_to(&folder).err();
            self.games.refresh(&folder, &self.progress, upgrade_match);
        }
        let mut games = self.games.all().to_vec();
        for job in &self.waiting_jobs {
            job.apply_to(&mut games);
        }
        WriteReport {
            jobs,
            progress: self.progress.clone(),
            games,
            failure,
            message: self.message.take(),
            record_failure: self.record_failure.clone(),
        }
    }

    fn accept(&mut self, job: Job) {
        match job {
            Job::Change(change) => {
                self.progress.apply(&change);
                self.waiting_changes.push(change);
            }
            Job::SaveGame(mut game) => {
                game.replaces = game.replaces.take().and_then(|id| self.cancel_saving(id));
                self.waiting_jobs.push(Job::SaveGame(game));
            }
            Job::DeleteGame(id) => {
                let on_disk = self.cancel_saving(id);
                self.waiting_jobs.extend(on_disk.map(Job::DeleteGame));
            }
            Job::SaveGhost(..) => self.waiting_jobs.push(job),
            // Recent runs are only for bug reports, so a failure here needs no warning.
            Job::SaveRecentRun(id, recording) => {
                if let Some((folder, _)) = &self.folder {
                    _ = folder.write_recent_run(id, &recording);
                }
            }
            Job::Record(path, document) => {
                self.record_failure =
                    write_recording(&path, &document.to_json(StoredPack::write).to_string()).err();
            }
            Job::Refresh => {}
        }
    }

    /// Cancels the save of this game if it is still waiting. Returns the id of the game's latest
    /// version on the disk.
    fn cancel_saving(&mut self, id: GameId) -> Option<GameId> {
        let is_this_save = |job: &Job| matches!(job, Job::SaveGame(game) if game.id == id);
        match self.waiting_jobs.iter().position(is_this_save) {
            Some(place) => self.waiting_jobs.remove(place).removed_game().cloned(),
            None => Some(id),
        }
    }

    /// One failure does not stop the rest, because deleting a game may make room for the others.
    fn write_to(&mut self, folder: &DataFolder) -> Result<(), String> {
        let mut outcome = self.write_progress(folder);
        for job in mem::take(&mut self.waiting_jobs) {
            let written = match &job {
                Job::SaveGame(game) => self.games.write(folder, game),
                Job::DeleteGame(id) => self.games.delete(folder, id),
                Job::SaveGhost(level, track) => disk::make_private_folder(&folder.games())
                    .and_then(|()| {
                        disk::write(&folder.ghost_file(*level), track.to_text().as_bytes())
                    }),
                _ => Ok(()),
            };
            if written.is_err() {
                self.waiting_jobs.push(job);
                outcome = written;
            }
        }
        outcome
    }

    fn write_progress(&mut self, folder: &DataFolder) -> Result<(), String> {
        if !self.waiting_changes.is_empty() {
            let changes = &self.waiting_changes;
            self.message = progress_file::change(folder, &self.progress, changes, Vec::new())?;
            self.waiting_changes.clear();
        }
        if let Some(progress) = progress_file::read(folder) {
            self.progress = progress;
        }
        Ok(())
    }
}
