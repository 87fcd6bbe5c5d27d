//! A game that was left in the middle. What is saved is its recording, so playing that through
//! puts everything back in its place, to the tick.

use super::Play;
use crate::pack::Pack;
use crate::pack::built_in::BuiltIn;
use crate::pack::source::{Bytes, Source};
use crate::replay::{Recording, Run};
use crate::store::{PackId, Store};
use serde_json::Value;

/// A key beside the recording's own, for a level on which an assist has been used.
pub(super) const ASSISTED: &str = "assisted";

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct SavedGame {
    pub source: Source,
    /// A duel has none.
    pub level: Option<u64>,
    /// Of a duel by codes, which has its pack inside it.
    pub match_id: Option<PackId>,
    is_assisted: bool,
    bytes: Bytes,
}

impl SavedGame {
    /// An error is why the file cannot be read.
    pub fn of(source: &Source, store: &Store) -> Result<Option<Self>, String> {
        let Some(bytes) = store.game(&PackId::of(source))? else { return Ok(None) };
        let json: Value = serde_json::from_slice(&bytes).unwrap_or_default();
        Ok(Some(Self {
            source: source.clone(),
            level: json["outcome"]["level"].as_u64(),
            match_id: None,
            is_assisted: json[ASSISTED] == true,
            bytes: bytes.into(),
        }))
    }

    pub fn of_match(id: PackId) -> Option<Self> {
        let source = Source::BuiltIn(BuiltIn::named("duel")?);
        Some(Self {
            source,
            level: None,
            match_id: Some(id),
            is_assisted: false,
            bytes: Bytes::default(),
        })
    }

    /// The one that was saved last, if its pack is still there.
    pub fn latest(store: &Store) -> Option<Self> {
        let place = store.playing()?;
        if let Some(id) = PackId::of_match_named(place) {
            return Self::of_match(id);
        }
        let source = BuiltIn::named(place).map(Source::BuiltIn).or(Source::at(place.as_ref()).ok());
        Self::of(&source?, store).ok()?
    }

    /// An error is the reason why it cannot go on.
    pub fn resume(&self, pack: &Pack) -> Result<Play, String> {
        let recording = Recording::from_bytes(&self.bytes)?;
        // On the pack as it is today, whose levels are the ones that medals are filed under.
        let run = Run::of(recording.start_on(pack)?, &recording.script);
        if run.outcome() == recording.outcome {
            Ok(Play::resumed(self.source.clone(), run, self.is_assisted))
        } else if pack.is_same_as(recording.start.pack()) {
            Err("it no longer ends as it was saved".to_owned())
        } else {
            Err("its pack has changed".to_owned())
        }
    }
}
