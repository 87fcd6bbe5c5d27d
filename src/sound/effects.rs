//! Which event makes which sound, and the recipe for each.

use super::synth::Wave::{Noise, Sine, Square, Triangle};
use super::synth::{Tone, Wave, render};
use crate::world::{Event, ShotKind};

/// Notes one after another, `gap` seconds apart.
fn tune(wave: Wave, pitches: &[u8], gap: f32, loudness: f32) -> Vec<Tone> {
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
        }

        impl Sound {
            pub const ALL: &[Self] = &[$(Self::$name,)*];

            fn tones(self) -> Vec<Tone> {
                match self {
                    $(Self::$name => $tones.to_vec(),)*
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
    Freeze => tune(Sine, &[100, 96, 91, 88, 84], 0.05, 0.16),
    EnemyHit => [Tone::new(Square, 62, 86, 0.08, 0.22), Tone::new(Square, 86, 70, 0.12, 0.2).at(0.07)],
    Door => [Tone::new(Sine, 55, 91, 0.22, 0.22), Tone::new(Triangle, 67, 98, 0.2, 0.14).at(0.06)],
    Appear => tune(Sine, &[88, 93], 0.06, 0.08),
    Pickup => tune(Triangle, &[74, 78, 81, 86], 0.055, 0.26),
    Death => [Tone::new(Square, 69, 33, 0.5, 0.3), Tone::new(Noise, 100, 70, 0.25, 0.18)],
    LevelWon => tune(Square, &[69, 74, 78, 81, 86], 0.08, 0.22),
    GameWon => tune(Triangle, &[62, 66, 69, 74, 71, 74, 78, 81, 86, 86], 0.14, 0.28),
    GameOver => tune(Triangle, &[69, 65, 62, 61, 57, 50], 0.22, 0.3),
}

impl Sound {
    pub fn of(event: Event) -> Option<Self> {
        Some(match event {
            Event::Cast(ShotKind::Frost) => Self::FrostCast,
            Event::Cast(_) => Self::Cast,
            Event::Thrown => Self::Throw,
            Event::ShotSpent { kind: ShotKind::Thrown(_), .. }
            | Event::EnemyReappeared(_)
            | Event::LevelBegan
            | Event::LifeLost => return None,
            Event::ShotSpent { .. } => Self::Fizzle,
            Event::BrickHit(_) => Self::Crumble,
            Event::RuneHit(_) | Event::Frosted(_) => Self::Freeze,
            Event::Blasted(_) => Self::Boom,
            Event::EnemyHit(_) => Self::EnemyHit,
            Event::Teleported { .. } => Self::Door,
            Event::PowerupShown(_) => Self::Appear,
            Event::PowerupTaken(_) => Self::Pickup,
            Event::Hurt => Self::Death,
            Event::LevelWon(_) => Self::LevelWon,
            Event::GameWon => Self::GameWon,
            Event::GameOver => Self::GameOver,
        })
    }

    pub fn samples(self) -> Vec<f32> {
        let tones = self.tones();
        render(&tones, tones.iter().map(|tone| tone.start + tone.length).fold(0.0, f32::max))
    }
}
