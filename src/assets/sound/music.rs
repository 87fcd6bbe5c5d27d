//! The music. Each tune has 16 quiet bars, with a plucked bass and one melody.

use super::synth::{Tone, Wave, render};
use crate::text::names::names;

const REST: u8 = 0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Tune {
    /// A music box in D minor.
    #[default]
    Maze,
    /// A flute and a drum in G Dorian.
    March,
    /// A sneaking tune in E minor.
    Cavern,
    /// A rising tune in A major.
    Spire,
    /// Bouncing chimes in F major.
    Gleam,
    /// A slow organ in C minor.
    Crypt,
    /// A chase in B minor.
    Boss,
}

names!(pub Tune {
    Maze "maze", March "march", Cavern "cavern", Spire "spire", Gleam "gleam", Crypt "crypt",
    Boss "boss",
});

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

#[rustfmt::skip]
const SPIRE: Bars = [
    (45, [69,  0,  0, 71, 73,  0, 76,  0]),
    (40, [76,  0, 71,  0, 68,  0, 71,  0]),
    (42, [69,  0,  0, 73, 78,  0, 76, 73]),
    (50, [74,  0,  0,  0, 69,  0,  0,  0]),
    (47, [71,  0,  0, 73, 74,  0, 78,  0]),
    (45, [76,  0, 73,  0, 69,  0, 73,  0]),
    (50, [74,  0,  0, 76, 78,  0, 81, 78]),
    (40, [80,  0,  0,  0, 76,  0,  0,  0]),
    (42, [81,  0, 80, 78, 73,  0, 78,  0]),
    (49, [80,  0, 78, 76, 73,  0, 76,  0]),
    (50, [78,  0, 76, 74, 69,  0, 74,  0]),
    (45, [76,  0,  0,  0, 73,  0, 69,  0]),
    (47, [71, 73, 74,  0, 78,  0, 74,  0]),
    (43, [74, 76, 79,  0, 83,  0, 79,  0]),
    (40, [80,  0,  0, 78, 76,  0, 71,  0]),
    (45, [81,  0,  0,  0,  0,  0, 64, 68]),
];

#[rustfmt::skip]
const GLEAM: Bars = [
    (41, [77,  0, 81, 84,  0, 81, 77,  0]),
    (50, [86,  0, 81,  0, 77,  0,  0,  0]),
    (43, [79,  0, 82, 86,  0, 82, 79,  0]),
    (48, [84,  0, 79,  0, 76,  0,  0,  0]),
    (41, [77,  0, 81, 84,  0, 81, 89,  0]),
    (46, [86,  0, 82, 86,  0, 84, 82,  0]),
    (48, [79, 81, 82,  0, 79,  0, 76,  0]),
    (41, [77,  0, 72,  0, 77,  0,  0,  0]),
    (46, [ 0, 74, 77,  0, 82,  0, 86,  0]),
    (45, [84,  0,  0, 81, 76,  0,  0,  0]),
    (43, [ 0, 70, 74,  0, 79,  0, 82,  0]),
    (41, [81,  0,  0, 77, 72,  0,  0,  0]),
    (50, [74, 77, 81,  0, 86,  0, 81,  0]),
    (43, [83,  0, 79,  0, 74,  0, 77,  0]),
    (48, [76, 79, 84,  0, 88,  0, 84,  0]),
    (48, [82,  0, 79,  0, 76,  0, 72,  0]),
];

#[rustfmt::skip]
const CRYPT: Bars = [
    (48, [67,  0,  0,  0, 63,  0, 60,  0]),
    (44, [68,  0,  0,  0,  0,  0, 63,  0]),
    (41, [65,  0,  0,  0, 68,  0, 72,  0]),
    (43, [71,  0,  0,  0, 67,  0,  0,  0]),
    (48, [72,  0,  0,  0, 75,  0, 72,  0]),
    (49, [73,  0,  0,  0, 68,  0, 65,  0]),
    (43, [67,  0,  0,  0, 62,  0, 59,  0]),
    (48, [60,  0,  0,  0,  0,  0,  0,  0]),
    (51, [67,  0, 70,  0, 75,  0,  0,  0]),
    (46, [74,  0,  0,  0, 70,  0, 65,  0]),
    (41, [68,  0, 72,  0, 77,  0,  0,  0]),
    (48, [75,  0,  0,  0, 72,  0, 67,  0]),
    (44, [72,  0,  0,  0, 75,  0, 68,  0]),
    (49, [77,  0,  0,  0, 73,  0, 68,  0]),
    (43, [74,  0,  0,  0, 71,  0, 67,  0]),
    (43, [65,  0,  0,  0, 62,  0,  0,  0]),
];

#[rustfmt::skip]
const BOSS: Bars = [
    (47, [71,  0,  0, 71, 74,  0, 78,  0]),
    (47, [78, 77, 78,  0, 74,  0, 71,  0]),
    (48, [72,  0,  0, 72, 76,  0, 79,  0]),
    (42, [78,  0, 73,  0, 70,  0,  0,  0]),
    (47, [71,  0,  0, 71, 74,  0, 78,  0]),
    (43, [83,  0, 79,  0, 74,  0, 79,  0]),
    (40, [76, 78, 79,  0, 76,  0, 71,  0]),
    (42, [73,  0,  0, 70, 66,  0,  0,  0]),
    (43, [79,  0,  0, 79,  0,  0, 83,  0]),
    (45, [81,  0,  0, 76,  0,  0, 73,  0]),
    (47, [78,  0,  0, 78,  0,  0, 83,  0]),
    (47, [83, 81, 78,  0, 74,  0, 71,  0]),
    (40, [76,  0, 79,  0, 83,  0, 79,  0]),
    (48, [84,  0, 79,  0, 76,  0, 72,  0]),
    (42, [82,  0, 78,  0, 73,  0, 76,  0]),
    (42, [78,  0, 78,  0, 66, 68, 70,  0]),
];

/// What the bass plays on each beat, in semitones above its bar's note.
type BassLine = [Option<u8>; 8];

const LILTING: BassLine = [Some(0), None, None, Some(7), Some(12), None, Some(7), None];
const CLIMBING: BassLine = [Some(0), None, Some(7), None, Some(12), None, Some(19), Some(12)];
const BOUNCING: BassLine = [Some(0), None, Some(12), None, Some(7), None, Some(12), None];
const HEARTBEAT: BassLine = [Some(0), Some(0), None, None, Some(7), Some(7), None, Some(12)];
const DRIVING: BassLine = [Some(0), Some(0), None, Some(12), Some(0), None, Some(12), Some(7)];

/// How loud the drum is on each beat.
type Drum = [f32; 8];

const SILENT: Drum = [0.0; 8];
const DRIP: Drum = [0.0, 0.0, 0.008, 0.0, 0.0, 0.0, 0.008, 0.0];
const SNARE: Drum = [0.03, 0.0, 0.015, 0.01, 0.025, 0.0, 0.015, 0.0];
const STEPS: Drum = [0.012, 0.0, 0.0, 0.0, 0.012, 0.0, 0.0, 0.006];
const SHAKER: Drum = [0.0, 0.005, 0.012, 0.005, 0.0, 0.005, 0.012, 0.005];
const GALLOP: Drum = [0.03, 0.008, 0.02, 0.008, 0.03, 0.008, 0.02, 0.02];

/// How a tune is played. Times are in seconds.
struct Arrangement {
    bars: &'static Bars,
    beat: f32,
    voice: Wave,
    /// How long a note of the melody lasts.
    note_length: f32,
    bass: BassLine,
    drum: Drum,
}

impl Tune {
    #[rustfmt::skip]
    fn arrangement(self) -> Arrangement {
        use Wave::{Sine, Square, Triangle};
        let (bars, beat, voice, note_length, bass, drum) = match self {
            Self::Maze =>   (&MAZE,   0.27, Sine,     0.7,  LILTING,   SILENT),
            Self::March =>  (&MARCH,  0.23, Triangle, 0.7,  LILTING,   SNARE),
            Self::Cavern => (&CAVERN, 0.25, Sine,     0.7,  LILTING,   DRIP),
            Self::Spire =>  (&SPIRE,  0.21, Triangle, 0.55, CLIMBING,  STEPS),
            Self::Gleam =>  (&GLEAM,  0.18, Sine,     0.3,  BOUNCING,  SHAKER),
            Self::Crypt =>  (&CRYPT,  0.32, Square,   1.2,  HEARTBEAT, SILENT),
            Self::Boss =>   (&BOSS,   0.15, Square,   0.28, DRIVING,   GALLOP),
        };
        Arrangement { bars, beat, voice, note_length, bass, drum }
    }

    /// Renders the tune once, as a seamless loop. This is slow, so call it only when needed.
    pub fn samples(self) -> Vec<f32> {
        let arrangement = self.arrangement();
        let mut tones = Vec::new();
        for (bar, &(root, melody)) in arrangement.bars.iter().enumerate() {
            for (beat, high) in melody.into_iter().enumerate() {
                let start = (8 * bar + beat) as f32 * arrangement.beat;
                let low = arrangement.bass[beat].map_or(REST, |step| root + step);
                let notes = [
                    Tone::new(Wave::Triangle, low, low, 0.45, 0.09).at(start),
                    Tone::new(arrangement.voice, high, high, arrangement.note_length, 0.06)
                        .at(start),
                    Tone::new(Wave::Sine, high, high, 0.5, 0.015)
                        .at(start + 1.5 * arrangement.beat),
                    Tone::new(Wave::Noise, 110, 96, 0.07, arrangement.drum[beat]).at(start),
                ];
                tones.extend(
                    notes.into_iter().filter(|note| note.from != REST && note.loudness > 0.0),
                );
            }
        }
        render(&tones, (8 * arrangement.bars.len()) as f32 * arrangement.beat)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// On the two strong beats of a bar, the melody fits the bass's chord, with at most 3
    /// exceptions.
    #[test]
    fn melodies_fit_their_bass() {
        const ROOT_THIRDS_FIFTH_AND_SEVENTH: [u8; 5] = [0, 3, 4, 7, 10];
        for tune in Tune::ALL {
            let mut outside_chord = 0;
            for &(root, melody) in tune.arrangement().bars {
                for note in [melody[0], melody[4]] {
                    if note != REST
                        && !ROOT_THIRDS_FIFTH_AND_SEVENTH.contains(&((note - root) % 12))
                    {
                        outside_chord += 1;
                    }
                }
            }
            assert!(outside_chord <= 3, "{tune:?} has {outside_chord} notes outside their chords");
        }
    }

    /// No tune is 1.5 times as loud as another, so one volume setting suits them all.
    #[test]
    fn tunes_are_about_as_loud_as_each_other() {
        let mut levels = Tune::ALL.map(|tune| {
            let samples = tune.samples();
            let energy: f32 = samples.iter().map(|sample| sample * sample).sum();
            (energy / samples.len() as f32).sqrt()
        });
        levels.sort_by(f32::total_cmp);
        assert!(levels[levels.len() - 1] < 1.5 * levels[0], "{levels:?}");
    }
}
