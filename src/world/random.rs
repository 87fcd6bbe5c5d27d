//! The generator behind every random choice.

use std::ops::RangeInclusive;

/// This draws only `u32` ranges. Other fastrand draws differ between 32-bit and 64-bit machines.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Random(fastrand::Rng);

impl Random {
    pub fn new(seed: u64) -> Self {
        Self(fastrand::Rng::with_seed(seed))
    }

    pub fn state(&self) -> u64 {
        self.0.get_seed()
    }

    pub fn between(&mut self, range: RangeInclusive<u32>) -> u32 {
        self.0.u32(range)
    }

    /// Returns one of `choices`, with equal odds.
    pub fn pick<T>(&mut self, mut choices: impl Iterator<Item = T> + Clone) -> Option<T> {
        let last = choices.clone().count().checked_sub(1)?;
        choices.nth(self.between(0..=last as u32) as usize)
    }
}
