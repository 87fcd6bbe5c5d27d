//! The recipe for each sound effect.

use super::OwnSound;
use super::synth::Wave::{Noise, Sine, Square, Triangle};
use super::synth::{Tone, Wave, render};

/// Plays notes one after another, `gap` seconds apart.
fn notes(wave: Wave, pitches: &[u8], gap: f32, loudness: f32) -> Vec<Tone> {
    let note = |(index, &pitch): (usize, &u8)| {
        Tone::new(wave, pitch, pitch, 2.2 * gap, loudness).at(index as f32 * gap)
    };
    pitches.iter().enumerate().map(note).collect()
}

macro_rules! sounds {
    ($($name:ident => $tones:expr,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum Sound {
            $($name,)*
            Own(OwnSound),
        }

        impl Sound {
            /// Every sound but the authors' own.
            pub const ALL: &[Self] = &[$(Self::$name,)*];

            fn tones(self) -> Vec<Tone> {
                match self {
                    $(Self::$name => $tones.to_vec(),)*
                    Self::Own(own) => own.tones(),
                }
            }
        }
    };
}

sounds! {
    Click => [Tone::new(Triangle, 81, 84, 0.04, 0.15)],
    Cast => [Tone::new(Square, 79, 55, 0.16, 0.2), Tone::new(Noise, 118, 96, 0.14, 0.1)],
    FrostCast => [Tone::new(Sine, 86, 103, 0.22, 0.18), Tone::new(Noise, 126, 126, 0.2, 0.05)],
    Throw => [Tone::new(Sine, 48, 62, 0.08, 0.08)],
    Fizzle => [Tone::new(Noise, 112, 100, 0.06, 0.08)],
    Crumble => [Tone::new(Noise, 98, 72, 0.28, 0.25), Tone::new(Triangle, 45, 33, 0.14, 0.25)],
    Boom => [Tone::new(Noise, 90, 55, 0.45, 0.3), Tone::new(Sine, 43, 28, 0.3, 0.3)],
    Freeze => notes(Sine, &[100, 96, 91, 88, 84], 0.05, 0.16),
    EnemyHit => [Tone::new(Square, 62, 86, 0.08, 0.22), Tone::new(Square, 86, 70, 0.12, 0.2).at(0.07)],
    Door => [Tone::new(Sine, 55, 91, 0.22, 0.22), Tone::new(Triangle, 67, 98, 0.2, 0.14).at(0.06)],
    Appear => notes(Sine, &[88, 93], 0.06, 0.08),
    Pickup => notes(Triangle, &[74, 78, 81, 86], 0.055, 0.26),
    Death => [Tone::new(Square, 69, 33, 0.5, 0.3), Tone::new(Noise, 100, 70, 0.25, 0.18)],
    Wound => [Tone::new(Square, 57, 40, 0.18, 0.3), Tone::new(Noise, 100, 80, 0.1, 0.15)],
    Bounce => [Tone::new(Sine, 57, 50, 0.05, 0.12)],
    Take => notes(Square, &[81, 88], 0.035, 0.16),
    Paint => [Tone::new(Sine, 60, 79, 0.1, 0.22), Tone::new(Sine, 64, 84, 0.1, 0.18).at(0.08)],
    Key => notes(Triangle, &[93, 88, 96], 0.05, 0.2),
    Unlock => [Tone::new(Noise, 105, 95, 0.04, 0.25), Tone::new(Square, 50, 62, 0.14, 0.22).at(0.07)],
    Devil => notes(Square, &[51, 45, 51, 45], 0.07, 0.24),
    Invert => [Tone::new(Triangle, 67, 86, 0.14, 0.24), Tone::new(Triangle, 86, 67, 0.14, 0.24).at(0.12)],
    Gold => notes(Sine, &[91, 95, 98, 103], 0.04, 0.18),
    Hurry => [Tone::new(Square, 93, 93, 0.06, 0.14)],
    ExtraLife => notes(Square, &[76, 83, 80, 88, 92], 0.07, 0.18),
    Swing => [Tone::new(Noise, 108, 127, 0.11, 0.18)],
    Dash => [Tone::new(Noise, 122, 92, 0.2, 0.16), Tone::new(Sine, 60, 76, 0.12, 0.1)],
    Heart => notes(Sine, &[72, 79, 84], 0.07, 0.24),
    DoorKey => notes(Triangle, &[69, 76, 81, 85, 88], 0.07, 0.24),
    Notice => [Tone::new(Square, 72, 79, 0.06, 0.1)],
    EnemyDied => [Tone::new(Square, 64, 38, 0.22, 0.2), Tone::new(Noise, 104, 84, 0.2, 0.14)],
    WindUp => [Tone::new(Square, 36, 55, 0.8, 0.26)],
    Charge => [Tone::new(Noise, 78, 66, 0.6, 0.3)],
    Volley => [Tone::new(Square, 88, 52, 0.35, 0.2), Tone::new(Square, 82, 46, 0.35, 0.2)],
    Spikes => [Tone::new(Square, 98, 105, 0.05, 0.1), Tone::new(Noise, 124, 124, 0.04, 0.08)],
    Flame => [Tone::new(Noise, 92, 104, 0.25, 0.08)],
    Slam => [Tone::new(Noise, 84, 60, 0.16, 0.35), Tone::new(Sine, 40, 30, 0.2, 0.35)],
    Push => [Tone::new(Noise, 72, 76, 0.17, 0.18)],
    Splinter => [Tone::new(Noise, 110, 86, 0.1, 0.25), Tone::new(Triangle, 55, 47, 0.1, 0.25).at(0.04)],
    ArrowShot => [Tone::new(Triangle, 71, 55, 0.09, 0.24), Tone::new(Noise, 120, 127, 0.07, 0.08)],
    Build => [Tone::new(Triangle, 50, 43, 0.07, 0.3), Tone::new(Triangle, 55, 48, 0.08, 0.3).at(0.09)],
    Upgrade => notes(Triangle, &[67, 71, 74, 79], 0.045, 0.24),
    Repair => notes(Square, &[86, 86, 91], 0.06, 0.1),
    Coins => notes(Sine, &[95, 100], 0.05, 0.09),
    Refuse => notes(Square, &[46, 43], 0.06, 0.16),
    Twang => [Tone::new(Triangle, 76, 62, 0.05, 0.07)],
    Thump => [Tone::new(Sine, 52, 36, 0.12, 0.16)],
    Tinkle => [Tone::new(Sine, 100, 107, 0.08, 0.06)],
    Burst => [Tone::new(Noise, 86, 62, 0.14, 0.1)],
    Clank => [Tone::new(Square, 49, 44, 0.05, 0.1), Tone::new(Noise, 100, 92, 0.04, 0.08)],
    Pop => [Tone::new(Sine, 72, 50, 0.07, 0.13)],
    Alarm => [Tone::new(Square, 64, 63, 0.3, 0.24), Tone::new(Noise, 84, 60, 0.25, 0.22)],
    Horn => [Tone::new(Square, 50, 50, 0.3, 0.2), Tone::new(Square, 57, 57, 0.7, 0.22).at(0.2)],
    Cheer => notes(Triangle, &[69, 73, 76], 0.08, 0.2),
    LevelWon => notes(Square, &[69, 74, 78, 81, 86], 0.08, 0.22),
    GameWon => notes(Triangle, &[62, 66, 69, 74, 71, 74, 78, 81, 86, 86], 0.14, 0.28),
    GameOver => notes(Triangle, &[69, 65, 62, 61, 57, 50], 0.22, 0.3),
}

impl Sound {
    pub fn samples(self) -> Vec<f32> {
        let tones = self.tones();
        render(&tones, tones.iter().map(|tone| tone.start + tone.length).fold(0.0, f32::max))
    }
}
