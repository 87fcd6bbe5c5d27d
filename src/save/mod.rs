//! Options and progress. Whatever goes wrong with saving them, nothing already saved is lost and
//! play goes on.

mod data;
mod folder;
#[cfg(test)]
mod tests;

pub(crate) use data::{Change, LevelId, Options, Percent};
pub(crate) use folder::{DataFolder, RunId, entropy};

use crate::text;
use crate::world::Ticks;
use data::{Data, VERSION};
use std::mem;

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
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct BestTime {
    pub time: Ticks,
    pub is_assisted: bool,
}

#[derive(Default)]
pub(crate) struct Save {
    /// With none, everything lasts only as long as the game runs.
    shelf: Option<Box<dyn Shelf>>,
    data: Data,
    unsaved: Vec<Change>,
    news: Option<String>,
    has_failed: bool,
}

impl Save {
    pub fn open(shelf: Box<dyn Shelf>) -> Self {
        let data = match read(&*shelf) {
            Ok(Found::Data(data)) => data,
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

    pub fn has_reached(&self, level: LevelId) -> bool {
        self.data.levels.contains_key(&level.key())
    }

    pub fn best_time(&self, level: LevelId) -> Option<BestTime> {
        let record = self.data.levels.get(&level.key())?;
        let times = [(record.best, false), (record.best_assisted, true)].into_iter();
        times
            .filter_map(|(time, is_assisted)| Some(BestTime { time: time?, is_assisted }))
            .min_by_key(|best| best.time)
    }

    /// Something that the player should be told about saving. A run of failures is told once.
    pub fn take_news(&mut self) -> Option<String> {
        self.news.take()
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
            let mut data = match read(shelf)? {
                Found::Data(data) => data,
                Found::Nothing => self.data.clone(),
                Found::Damage => {
                    self.news = Some(format!(
                        "The save file was damaged, and is set aside as {}.",
                        shelf.set_aside()?
                    ));
                    self.data.clone()
                }
            };
            self.unsaved.iter().for_each(|change| data.apply(change));
            shelf
                .write(&serde_json::to_string_pretty(&data).map_err(|error| error.to_string())?)?;
            // Another copy's progress is welcome here, but its options should not change ours mid-game.
            self.data = Data { options: self.data.options, ..data };
            Ok(())
        });
        let had_failed = mem::replace(&mut self.has_failed, saved.is_err());
        match saved {
            Ok(()) => self.unsaved.clear(),
            Err(reason) if !had_failed => {
                self.news = Some(format!("Progress is not being saved: {reason}."))
            }
            Err(_) => {}
        }
    }
}

enum Found {
    Nothing,
    Damage,
    Data(Data),
}

/// An error means that the file must be left alone.
fn read(shelf: &dyn Shelf) -> Result<Found, String> {
    let Some(bytes) = shelf.read()? else { return Ok(Found::Nothing) };
    let json: serde_json::Value = serde_json::from_str(&text::decode(&bytes).0).unwrap_or_default();
    if json["version"].as_u64().is_some_and(|version| version > VERSION.into()) {
        return Err("the save file is from a newer version of the game".into());
    }
    let mut data = serde_json::from_value::<Data>(json).ok().filter(|data| data.version == VERSION);
    data.iter_mut().for_each(Data::keep_within_ranges);
    Ok(data.map_or(Found::Damage, Found::Data))
}
