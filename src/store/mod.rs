//! Everything that is kept for the player: options, progress, saved games and ghosts.
//!
//! The screens read from a `Store` and send it changes, and never wait for the disk. The `Store`
//! applies each change to its own copy at once, and passes it on to a `Writer`. The `Writer`
//! retries until the change is stored, and reports what other windows have stored. All files go
//! through `platform::disk`: real files on a desktop, and the browser's storage on the web.

pub(crate) mod backup;
pub(crate) mod changed_levels;
pub(crate) mod draft;
mod envelope;
mod folder;
mod game_files;
mod lenient;
pub(crate) mod match_file;
mod medals;
mod progress;
mod progress_file;
pub(crate) mod replay;
mod saved_game;
pub(crate) mod share;
#[cfg(test)]
mod tests;
mod upgrade;
mod worker;
mod writer;

use envelope::Format;
pub(crate) use folder::{DataFolder, RunId};
pub(crate) use medals::Medal;
pub(crate) use progress::{Change, LevelId, Options, PackId, Percent};
pub(crate) use saved_game::{Document, GameId, GameKind, Origin, SavedGame};
pub(crate) use upgrade::OldGame;

use crate::pack::Problem;
use crate::platform::disk;
use crate::store::replay::{Recording, StoredPack, Track};
use crate::world::Ticks;
use progress::{LevelRecord, Progress};
use saved_game::Timestamp;
use std::path::PathBuf;
use upgrade::MatchUpgrade;
use worker::Worker;
use writer::{Job, WriteReport, Writer};

const FAILURE_ADVICE: &str =
    "Backup and space, on the title screen, can export it or free some space.";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct BestTime {
    pub time: Ticks,
    pub is_assisted: bool,
}

/// `Store::default()` has no data folder, so its contents are lost when the game closes.
#[derive(Default)]
pub(crate) struct Store {
    folder: Option<DataFolder>,
    worker: Worker,
    /// How many jobs the worker has been given and has not reported on.
    pending_jobs: usize,
    progress: Progress,
    /// The saved games, newest first.
    games: Vec<SavedGame>,
    message: Option<String>,
    failure: Option<String>,
    record_failure: Option<Problem>,
}

impl Store {
    pub fn open(folder: DataFolder, upgrade_match: MatchUpgrade) -> Self {
        folder.clean_up();
        let mut writer = Writer::new(folder.clone(), upgrade_match);
        let WriteReport { progress, games, .. } = writer.run_jobs(Vec::new());
        let worker = Worker::same_thread(writer);
        Self { folder: Some(folder), worker, progress, games, ..Self::default() }
    }

    /// Moves all writing to another thread, so that a slow disk does not delay a frame.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn in_background(self) -> Self {
        Self { worker: self.worker.on_own_thread(), ..self }
    }

    /// None if there is no home folder.
    pub fn folder(&self) -> Option<&DataFolder> {
        self.folder.as_ref()
    }

    pub fn options(&self) -> Options {
        self.progress.options
    }

    pub fn recent(&self) -> &[String] {
        &self.progress.recent
    }

    pub fn keys(&self) -> &[[String; 2]] {
        self.progress.keys.as_deref().unwrap_or_default()
    }

    /// A level that has not been reached has an empty record.
    fn record(&self, level: LevelId) -> LevelRecord {
        let own = self.progress.levels.get(&level.key()).copied().unwrap_or_default();
        let Some((earlier, _)) = self.earlier_record(level) else { return own };
        own.best_of(LevelRecord { best: None, best_assisted: None, best_score: None, ..earlier })
    }

    pub fn has_won_any_level(&self) -> bool {
        self.progress.levels.values().any(|record| record.is_won())
    }

    pub fn best_score(&self, level: LevelId) -> Option<u32> {
        self.record(level).best_score
    }

    pub fn has_reached(&self, level: LevelId) -> bool {
        self.progress.levels.contains_key(&level.key()) || self.earlier_record(level).is_some()
    }

    pub fn best_time(&self, level: LevelId) -> Option<BestTime> {
        let times = [false, true].map(|is_assisted| self.best_time_by_assist(level, is_assisted));
        times.into_iter().flatten().min_by_key(|best| best.time)
    }

    /// The best time among the runs with an assist, or among the runs without one.
    pub fn best_time_by_assist(&self, level: LevelId, is_assisted: bool) -> Option<BestTime> {
        let record = self.record(level);
        let time = if is_assisted { record.best_assisted } else { record.best };
        Some(BestTime { time: time?, is_assisted })
    }

    pub fn stars(&self, level: LevelId) -> u32 {
        self.record(level).stars.unwrap_or(0)
    }

    pub fn best_wave(&self, level: LevelId) -> u32 {
        self.record(level).best_wave.unwrap_or(0)
    }

    /// None if the player has never bought any research in this pack.
    pub fn research(&self, pack: &PackId) -> Option<&[String]> {
        self.progress.research.get(&pack.0).map(Vec::as_slice)
    }

    pub fn change(&mut self, change: Change) {
        let before = self.progress.clone();
        self.progress.apply(&change);
        if self.progress != before {
            self.send(Job::Change(change));
        }
    }

    /// The saved games, newest first. This includes games that are still waiting to be written.
    pub fn games(&self) -> &[SavedGame] {
        &self.games
    }

    pub fn game(&self, id: &GameId) -> Option<&SavedGame> {
        self.games.iter().find(|game| game.id == *id)
    }

    /// The text of a saved game's file. An error is the reason why it cannot be read.
    pub fn text_of(&self, game: &SavedGame) -> Result<String, String> {
        match (game.unwritten_text(StoredPack::write), &self.folder) {
            (Some(text), _) => Ok(text),
            (None, Some(folder)) => game_files::read_text(folder, &game.id),
            (None, None) => Err("there is no data folder".into()),
        }
    }

    /// Saves a game under a new id. The entry that it `replaces` is removed after it is stored.
    pub fn save_game(&mut self, mut game: SavedGame, replaces: Option<GameId>) {
        game.time = Timestamp::after(self.games.first().map(|newest| newest.time));
        game.replaces = replaces;
        self.send(Job::SaveGame(Box::new(game)));
    }

    pub fn delete_game(&mut self, id: GameId) {
        self.send(Job::DeleteGame(id));
    }

    /// None if there is no ghost for this level, or it cannot be read.
    pub fn ghost(&self, level: LevelId) -> Option<Track> {
        let file = self.folder.as_ref()?.ghost_file(level);
        Track::from_bytes(&disk::read(&file, folder::FILE_LIMIT).ok()?)
    }

    pub fn save_ghost(&mut self, level: LevelId, track: Track) {
        self.send(Job::SaveGhost(level, track));
    }

    /// Stores a run in the list of recent runs, which help with bug reports.
    pub fn save_recent_run(&mut self, id: RunId, recording: Recording) {
        self.send(Job::SaveRecentRun(id, Box::new(recording)));
    }

    /// Writes the file that `--record` names.
    pub fn record_to(&mut self, path: PathBuf, document: Document) {
        self.send(Job::Record(path, Box::new(document)));
    }

    /// Why the latest `record_to` failed, if it did.
    pub fn record_failure(&self) -> Option<&Problem> {
        self.record_failure.as_ref()
    }

    /// Takes the next message for the player about saving. Repeated failures give one message.
    pub fn take_message(&mut self) -> Option<String> {
        self.message.take()
    }

    /// The reason why saving is failing. It stays set until everything has been stored.
    pub fn failure(&self) -> Option<&str> {
        self.failure.as_deref()
    }

    /// Whether the player's progress is really being saved.
    pub fn is_saving(&self) -> bool {
        self.folder.is_some() && self.failure.is_none()
    }

    /// Tries failed writes again, and looks for what other windows have stored.
    pub fn refresh(&mut self) {
        if self.pending_jobs == 0 {
            self.send(Job::Refresh);
        }
    }

    /// Like `refresh`, but waits until everything has been tried.
    pub fn flush(&mut self) {
        self.send(Job::Refresh);
        while self.pending_jobs > 0 {
            let Some(report) = self.worker.wait_for_report() else { return };
            self.take_report(report);
        }
    }

    /// Collects the results of finished writes. Call this once per frame.
    pub fn check_reports(&mut self) {
        while let Some(report) = self.worker.finished_report() {
            self.take_report(report);
        }
    }

    fn send(&mut self, job: Job) {
        job.apply_to(&mut self.games);
        self.pending_jobs += 1;
        self.worker.submit(job);
        self.check_reports();
    }

    fn take_report(&mut self, report: WriteReport) {
        self.pending_jobs -= report.jobs;
        // A report from before our latest job would undo that job on the screen.
        if self.pending_jobs == 0 {
            // Take another window's progress, but do not let its options change ours during a game.
            self.progress = Progress { options: self.progress.options, ..report.progress };
            self.games = report.games;
        }
        let failure =
            report.failure.map(|reason| format!("Progress is not being saved: {reason}."));
        if let (Some(failure), None) = (&failure, &self.failure) {
            self.message = Some(format!("{failure} {FAILURE_ADVICE}"));
        } else if report.message.is_some() {
            self.message = report.message;
        }
        self.failure = failure;
        self.record_failure = report.record_failure;
    }
}
