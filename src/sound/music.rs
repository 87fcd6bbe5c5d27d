//! The tune: sixteen quiet bars in D minor, for a plucked bass and a music box.

use super::synth::{Tone, Wave, render};

/// An eighth note, in seconds.
const BEAT: f32 = 0.27;
const REST: u8 = 0;

/// Each bar's bass note, and its eight beats of melody.
#[rustfmt::skip]
const BARS: [(u8, [u8; 8]); 16] = [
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

/// One time through. It loops without a seam.
pub(crate) fn music() -> Vec<f32> {
    let mut tones = Vec::new();
    for (bar, (bass, melody)) in BARS.into_iter().enumerate() {
        let bass_line = [bass, REST, REST, bass + 7, bass + 12, REST, bass + 7, REST];
        for (beat, (low, high)) in bass_line.into_iter().zip(melody).enumerate() {
            let start = (8 * bar + beat) as f32 * BEAT;
            let notes = [
                Tone::new(Wave::Triangle, low, low, 0.45, 0.09).at(start),
                Tone::new(Wave::Sine, high, high, 0.7, 0.06).at(start),
                Tone::new(Wave::Sine, high, high, 0.5, 0.015).at(start + 1.5 * BEAT),
            ];
            tones.extend(notes.into_iter().filter(|note| note.from != REST));
        }
    }
    render(&tones, (8 * BARS.len()) as f32 * BEAT)
}
