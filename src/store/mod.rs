//! Options and progress. Whatever goes wrong with saving them, nothing already saved is lost and
//! play goes on.

mod data;
mod envelope;
mod folder;
mod lenient;
mod medals;
#[cfg(test)]
mod tests;

pub(crate) use data::{Change, LevelId, Options, PackId, Percent};
pub(crate) use envelope::Format;
pub(crate) use folder::{DataFolder, RunId};
pub(crate) use medals::Medal;

use crate::text;
use crate::world::Ticks;
use data::{Data, Record, VERSION};
use serde_json::Value;

/// Where the save file is kept: in a folder, or in a browser. Errors are reasons, for the player.
pub(crate) trait Shelf {
    /// Nothing, if nothing has been saved yet.
    fn read(&self) -> Result<Option<Vec<u8>>, String>;
    /// All of it or none of it.
    fn write(&self, text: &str) -> Result<(), String>;
    /// Moves a damaged file out of the way, and says where to.
    fn set_aside(&self) -> Result<String, String>;
    /// Runs `work` while no other copy of the game can.
    fn exclusively(&self, work: &mut dyn FnMut() -> Result<(), String>) -> Result<(), String>;
    /// The game in progress that is kept under `name`.
    fn read_game(&self, name: &str) -> Result<Option<Vec<u8>>, String>;
    /// With no text, it is removed.
    fn write_game(&self, name: &str, text: Option<&str>) -> Result<(), String>;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct BestTime {
    pub time: Ticks,
    pub is_assisted: bool,
}

#[derive(Default)]
pub(crate) struct Store {
    /// With none, everything lasts only as long as the game runs.
    shelf: Option<Box<dyn Shelf>>,
    data: Data,
    unsaved: Vec<Change>,
    news: Option<String>,
    /// Why the unsaved changes are not in the file.
    failure: Option<String>,
}

impl Store {
    pub fn open(shelf: Box<dyn Shelf>) -> Self {
        let data = match read(&*shelf) {
            Ok(Found::Json(json)) => Data::read(&json),
            // The first change finds the same trouble, and reports it.
            _ => Data::default(),
        };
        Self { shelf: Some(shelf), data, ..Self::default() }
    }

    pub fn options(&self) -> Options {
        self.data.options
    }

    pub fn recent(&self) -> &[String] {
        &self.data.recent
    }

    pub fn playing(&self) -> Option<&str> {
        self.data.playing.as_deref()
    }

    pub fn keys(&self) -> &[[String; 2]] {
        self.data.keys.as_deref().unwrap_or_default()
    }

    /// An empty one, for a level that has not been reached.
    fn record(&self, level: LevelId) -> Record {
        self.data.levels.get(&level.key()).copied().unwrap_or_default()
    }

    pub fn best_score(&self, level: LevelId) -> Option<u32> {
        self.record(level).best_score
    }

    pub fn has_reached(&self, level: LevelId) -> bool {
        self.data.levels.contains_key(&level.key())
    }

    pub fn best_time(&self, level: LevelId) -> Option<BestTime> {
        let times = [false, true].map(|is_assisted| self.best_of_kind(level, is_assisted));
        times.into_iter().flatten().min_by_key(|best| best.time)
    }

    /// Among the runs with an assist, or among those with none.
    pub fn best_of_kind(&self, level: LevelId, is_assisted: bool) -> Option<BestTime> {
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

    pub fn research(&self, pack: &PackId) -> &[String] {
        self.data.research.get(&pack.0).map_or(&[], Vec::as_slice)
    }

    /// A pack has one game in progress at most.
    pub fn game(&self, pack: &PackId) -> Result<Option<Vec<u8>>, String> {
        self.shelf.as_ref().map_or(Ok(None), |shelf| shelf.read_game(&pack.0))
    }

    /// For one that cannot go on, before another takes its place. The player has been warned already.
    pub fn copy_game_aside(&self, pack: &PackId) {
        if let (Some(shelf), Ok(Some(bytes))) = (&self.shelf, self.game(pack)) {
            let text = String::from_utf8_lossy(&bytes);
            _ = shelf.write_game(&format!("{pack}-set-aside"), Some(&text));
        }
    }

    pub fn keep_game(&self, pack: &PackId, text: Option<&str>) -> Result<(), String> {
        self.shelf.as_ref().map_or(Ok(()), |shelf| shelf.write_game(&pack.0, text))
    }

    /// Something that the player should be told about saving. A run of failures is told once.
    pub fn take_news(&mut self) -> Option<String> {
        self.news.take()
    }

    /// What is wrong, for as long as there are changes that could not be saved.
    pub fn failure(&self) -> Option<&str> {
        self.failure.as_deref()
    }

    pub fn change(&mut self, change: Change) {
        let before = self.data.clone();
        self.data.apply(&change);
        if self.data != before {
            self.unsaved.push(change);
        }
        self.flush();
    }

    /// Applies the unsaved changes to the file. If that fails they wait for the next try.
    pub fn flush(&mut self) {
        let Some(shelf) = self.shelf.as_deref().filter(|_| !self.unsaved.is_empty()) else {
            return;
        };
        let saved = shelf.exclusively(&mut || {
            let (mut json, mut data) = match read(shelf)? {
                Found::Json(json) => {
                    let data = Data::read(&json);
                    (json, data)
                }
                Found::Nothing => (Value::Null, self.data.clone()),
                Found::Damage => {
                    let place = shelf.set_aside()?;
                    self.news =
                        Some(format!("The save file was damaged, and is set aside as {place}."));
                    (Value::Null, self.data.clone())
                }
            };
            for change in &self.unsaved {
                data.apply(change);
            }
            let ours = serde_json::to_value(&data).map_err(|error| error.to_string())?;
            lenient::overlay(&mut json, ours);
            shelf.write(&format!("{json:#}"))?;
            // Another copy's progress is welcome here, but its options should not change ours mid-game.
            self.data = Data { options: self.data.options, ..data };
            Ok(())
        });
        match saved {
            Ok(()) => {
                self.unsaved.clear();
                self.failure = None;
            }
            Err(reason) => {
                let failure = format!("Progress is not being saved: {reason}.");
                if self.failure.is_none() {
                    self.news = Some(failure.clone());
                }
                self.failure = Some(failure);
            }
        }
    }
}

enum Found {
    Nothing,
    /// Not a JSON object at all.
    Damage,
    Json(Value),
}

/// An error means that the file must be left alone.
fn read(shelf: &dyn Shelf) -> Result<Found, String> {
    let Some(bytes) = shelf.read()? else { return Ok(Found::Nothing) };
    let json = lenient::parse(&text::decode(&bytes).0);
    if json["version"].as_f64().is_some_and(|version| version > VERSION.into()) {
        return Err("the save file is from a newer version of the game".into());
    }
    Ok(if json.is_object() { Found::Json(json) } else { Found::Damage })
}
