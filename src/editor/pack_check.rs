//! Finds what `gremlins check` would say about the whole pack. A long pack is read a few levels in
//! each frame, once the author has paused, so that no stroke has to wait for it.

use crate::pack::reader::Reading;
use crate::pack::source::MemoryPack;
use crate::pack::{LoadError, Pack, Problem};
use std::mem;
use std::time::Duration;

/// The file of a classic map has about this many bytes. A larger map takes longer to read.
const USUAL_MAP: usize = 1300;
/// A pack with no more to read than this many usual maps is read at once.
const SHORT: usize = 24;
const PAUSE: Duration = Duration::from_millis(700);
const USUAL_MAPS_PER_FRAME: usize = 8;

pub(super) struct PackCheck {
    pack: MemoryPack,
    stage: Stage,
}

enum Stage {
    Waiting(Duration),
    Reading(Box<Reading>),
    Done(Vec<Problem>),
}

pub(super) fn problems_of(loaded: &Result<Pack, LoadError>) -> Vec<Problem> {
    match loaded {
        Ok(pack) => pack.warnings().to_vec(),
        Err(error) => error.problems.clone(),
    }
}

impl PackCheck {
    pub fn of(pack: MemoryPack) -> Self {
        let mut check = Self { stage: Stage::Waiting(Duration::ZERO), pack };
        if check.map_sizes().sum::<usize>() <= SHORT && check.largest_map() <= USUAL_MAPS_PER_FRAME
        {
            check.finish();
        }
        check
    }

    /// The size of each map, counted in usual maps.
    fn map_sizes(&self) -> impl Iterator<Item = usize> {
        self.pack.files.maps.values().map(|map| map.len().div_ceil(USUAL_MAP).max(1))
    }

    fn largest_map(&self) -> usize {
        self.map_sizes().max().unwrap_or(1)
    }

    pub fn is_of(&self, pack: &MemoryPack) -> bool {
        self.pack == *pack
    }

    /// Returns None until every level has been read.
    pub fn problems(&self) -> Option<&[Problem]> {
        if let Stage::Done(problems) = &self.stage { Some(problems) } else { None }
    }

    pub fn finish(&mut self) -> &[Problem] {
        while self.problems().is_none() {
            self.advance(PAUSE);
        }
        self.problems().unwrap_or_default()
    }

    pub fn advance(&mut self, elapsed: Duration) {
        self.stage = match mem::replace(&mut self.stage, Stage::Waiting(Duration::ZERO)) {
            Stage::Waiting(waited) if waited + elapsed < PAUSE => Stage::Waiting(waited + elapsed),
            Stage::Waiting(_) => match self.pack.begin_reading() {
                Ok(reading) => Stage::Reading(Box::new(reading)),
                Err(error) => Stage::Done(error.problems),
            },
            Stage::Reading(mut reading) => {
                let count = USUAL_MAPS_PER_FRAME.div_ceil(self.largest_map());
                let has_more = (0..count).all(|_| self.pack.read_next_level(&mut reading));
                if has_more {
                    Stage::Reading(reading)
                } else {
                    Stage::Done(problems_of(&reading.finish()))
                }
            }
            done @ Stage::Done(_) => done,
        };
    }
}
