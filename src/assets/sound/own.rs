//! An author's own sound. It holds only whole numbers, so that it can be compared.

use super::synth::{Tone, Wave};

pub(crate) const MAX_TONES: usize = 4;

/// A `Tone` as a config gives it. Times are in milliseconds, and the loudness is a percentage.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct OwnTone {
    pub wave: Wave,
    pub from: u32,
    /// `None` means that the pitch does not slide.
    pub to: Option<u32>,
    pub start: u32,
    pub length: u32,
    pub loudness: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct OwnSound(pub [Option<OwnTone>; MAX_TONES]);

impl OwnSound {
    pub(super) fn tones(self) -> Vec<Tone> {
        let seconds = |milliseconds: u32| milliseconds as f32 / 1000.0;
        let mut tones = Vec::new();
        for OwnTone { wave, from, to, start, length, loudness } in self.0.into_iter().flatten() {
            let (to, loudness) = (to.unwrap_or(from), loudness as f32 / 100.0);
            let tone = Tone::new(wave, from as u8, to as u8, seconds(length), loudness);
            tones.push(tone.at(seconds(start)));
        }
        tones
    }
}
