//! The tunes: sixteen quiet bars each, for a plucked bass and one voice above it.

use super::synth::{Tone, Wave, render};
use crate::names::names;

const REST: u8 = 0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Tune {
    /// A music box in D minor.
    #[default]
    Maze,
    /// A fife and a drum in G Dorian.
    March,
    /// A prowl in E minor.
    Cavern,
}

names!(pub Tune { Maze "maze", March "march", Cavern "cavern" });

/// Each bar's bass note, and its eight beats of melody.
type Bars = [(u8, [u8; 8]); 16];

#[rustfmt::skip]
const MAZE: Bars = [
    (50, [74,  0, 77, 76, 74,  0, 69,  0]),
    (50, [70, 69,  0, 65, 69,  0,  0,  0]),
    (46, [74,  0, 77, 79, 77,  0, 74,  0]),
    (45, [76, 73,  0, 69, 76,  0,  0,  0]),
    (50, [74,  0, 77, 76, 74,  0, 81,  0]),
    (43, [82, 81,  0, 79, 74,  0, 70,  0]),
    (45, [69,  0, 73, 76, 79, 77, 76,  0]),
    (50, [74,  0,  0, 69, 74,  0,  0,  0]),
    (46, [ 0, 70, 74, 77,  0, 77, 74,  0]),
    (48, [ 0, 72, 76, 79,  0, 79, 76,  0]),
    (41, [81,  0, 77,  0, 72, 74, 77,  0]),
    (45, [76,  0,  0, 73, 69,  0,  0,  0]),
    (43, [ 0, 67, 70, 74,  0, 79, 77,  0]),
    (50, [77, 76, 74,  0, 69,  0, 65,  0]),
    (45, [64,  0, 69, 73, 76,  0, 73,  0]),
    (45, [69,  0,  0,  0,  0,  0, 73,  0]),
];

#[rustfmt::skip]
const MARCH: Bars = [
    (43, [67,  0, 67, 69, 70,  0, 74,  0]),
    (41, [72,  0, 69, 65, 69,  0,  0,  0]),
    (43, [67,  0, 67, 69, 70, 72, 74,  0]),
    (48, [76,  0, 79, 76, 74,  0,  0,  0]),
    (46, [77,  0, 77, 74, 70,  0, 74,  0]),
    (41, [72,  0, 72, 69, 65,  0, 69,  0]),
    (48, [67, 69, 70, 72, 76,  0, 72,  0]),
    (50, [74,  0,  0, 74, 74,  0,  0,  0]),
    (43, [79,  0,  0, 77, 79,  0, 74,  0]),
    (46, [77,  0,  0, 74, 70,  0,  0,  0]),
    (48, [76,  0,  0, 77, 79,  0, 76,  0]),
    (50, [81,  0, 77,  0, 74,  0,  0,  0]),
    (46, [82,  0, 81, 79, 77,  0, 74,  0]),
    (41, [72, 74, 77,  0, 72,  0, 69,  0]),
    (48, [70,  0, 72,  0, 69,  0, 65,  0]),
    (43, [67,  0,  0, 67, 67,  0,  0, 62]),
];

#[rustfmt::skip]
const CAVERN: Bars = [
    (40, [ 0,  0, 64,  0, 67,  0, 70, 71]),
    (40, [ 0,  0, 67,  0, 64,  0,  0,  0]),
    (41, [ 0,  0, 65,  0, 69,  0, 71, 72]),
    (40, [71,  0,  0, 67, 64,  0,  0,  0]),
    (45, [ 0,  0, 69,  0, 72,  0, 75, 76]),
    (45, [ 0,  0, 72,  0, 69,  0,  0,  0]),
    (47, [71,  0, 75,  0, 78,  0, 77,  0]),
    (40, [76,  0,  0,  0,  0,  0,  0,  0]),
    (48, [79,  0,  0, 76,  0,  0, 72,  0]),
    (47, [78,  0,  0, 75,  0,  0, 71,  0]),
    (45, [76,  0,  0, 72,  0,  0, 69,  0]),
    (43, [74,  0, 71,  0, 67,  0,  0,  0]),
    (41, [ 0, 65, 69, 72,  0, 71, 69,  0]),
    (40, [67,  0, 64,  0,  0, 67, 71,  0]),
    (47, [66,  0,  0, 63, 66,  0, 69,  0]),
    (47, [71,  0,  0,  0, 59,  0, 63,  0]),
];

impl Tune {
    /// One time through. It loops without a seam.
    pub fn samples(self) -> Vec<f32> {
        // The length of a beat is in seconds, and the drum's beats are its loudness on each.
        let (bars, beat_length, voice, drum) = match self {
            Self::Maze => (MAZE, 0.27, Wave::Sine, [0.0; 8]),
            Self::Cavern => {
                (CAVERN, 0.25, Wave::Sine, [0.0, 0.0, 0.008, 0.0, 0.0, 0.0, 0.008, 0.0])
            }
            Self::March => {
                (MARCH, 0.23, Wave::Triangle, [0.03, 0.0, 0.015, 0.01, 0.025, 0.0, 0.015, 0.0])
            }
        };
        let mut tones = Vec::new();
        for (bar, (bass, melody)) in bars.into_iter().enumerate() {
            let bass_line = [bass, REST, REST, bass + 7, bass + 12, REST, bass + 7, REST];
            for (beat, (low, high)) in bass_line.into_iter().zip(melody).enumerate() {
                let start = (8 * bar + beat) as f32 * beat_length;
                let notes = [
                    Tone::new(Wave::Triangle, low, low, 0.45, 0.09).at(start),
                    Tone::new(voice, high, high, 0.7, 0.06).at(start),
                    Tone::new(Wave::Sine, high, high, 0.5, 0.015).at(start + 1.5 * beat_length),
                    Tone::new(Wave::Noise, 110, 96, 0.07, drum[beat]).at(start),
                ];
                tones.extend(
                    notes.into_iter().filter(|note| note.from != REST && note.loudness > 0.0),
                );
            }
        }
        render(&tones, (8 * bars.len()) as f32 * beat_length)
    }
}
