//! A small synthesiser. Every sound is made from a few tones, so the game needs no sound files.

use super::RATE;
use crate::text::names::names;
use std::f32::consts::TAU;

/// The fade-in time in seconds. Without it, a tone would start with a click.
const ATTACK: f32 = 0.004;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Wave {
    Sine,
    Triangle,
    Square,
    /// The pitch is how often the noise jumps to a new level. Low rumbles, and high hisses.
    Noise,
}

names!(pub Wave { Sine "sine", Triangle "triangle", Square "square", Noise "noise" });

/// A note that slides from one pitch to another as it fades. Pitches are MIDI note numbers, so 69
/// is the A at 440 Hz. Times are in seconds.
#[derive(Clone, Copy)]
pub(super) struct Tone {
    pub wave: Wave,
    pub from: u8,
    pub to: u8,
    pub start: f32,
    pub length: f32,
    pub loudness: f32,
}

impl Tone {
    pub fn new(wave: Wave, from: u8, to: u8, length: f32, loudness: f32) -> Self {
        Self { wave, from, to, start: 0.0, length, loudness }
    }

    pub fn at(self, start: f32) -> Self {
        Self { start, ..self }
    }

    fn add_to(self, samples: &mut [f32], random: &mut fastrand::Rng) {
        let count = samples_in(self.length);
        let mut step = 440.0 * ((f32::from(self.from) - 69.0) / 12.0).exp2() / RATE as f32;
        let slide = ((f32::from(self.to) - f32::from(self.from)) / 12.0 / count as f32).exp2();
        let mut phase = 0.0;
        let mut noise = 0.0;
        for index in 0..count {
            phase += step;
            step *= slide;
            if phase >= 1.0 {
                phase %= 1.0;
                noise = random.u32(0..=2000) as f32 / 1000.0 - 1.0;
            }
            let level = match self.wave {
                Wave::Sine => (phase * TAU).sin(),
                Wave::Triangle => 4.0 * (phase - 0.5_f32).abs() - 1.0,
                Wave::Square => 0.5_f32.copysign(0.5 - phase),
                Wave::Noise => noise,
            };
            let fade = (1.0 - index as f32 / count as f32).powi(2);
            let envelope = fade.min(index as f32 / (ATTACK * RATE as f32));
            // Wrap around, so that the last notes of a loop continue into its start.
            samples[(samples_in(self.start) + index) % samples.len()] +=
                level * envelope * self.loudness;
        }
    }
}

fn samples_in(seconds: f32) -> usize {
    (seconds * RATE as f32) as usize
}

pub(super) fn render(tones: &[Tone], seconds: f32) -> Vec<f32> {
    let mut samples = vec![0.0; samples_in(seconds) + 1];
    let mut random = fastrand::Rng::with_seed(0);
    for tone in tones {
        tone.add_to(&mut samples, &mut random);
    }
    samples
}
