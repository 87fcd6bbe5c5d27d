//! Makes the samples of the sound effects and the music. The speaker in `window/` plays them.

mod effects;
#[cfg(not(target_arch = "wasm32"))]
mod mixer;
mod music;
mod own;
mod synth;

pub(crate) use crate::platform::SAMPLE_RATE as RATE;
pub(crate) use effects::Sound;
#[cfg(not(target_arch = "wasm32"))]
pub(crate) use mixer::Mixer;
pub(crate) use music::Tune;
pub(crate) use own::{MAX_TONES, OwnSound, OwnTone};
pub(crate) use synth::Wave;

/// A speaker keeps the samples of this many of the authors' own sounds, and drops the oldest.
pub(crate) const MAX_KEPT_SOUNDS: usize = 64;

/// Each volume goes from 0 (silent) to 1.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Volumes {
    pub effects: f32,
    pub music: f32,
    /// The tune to play.
    pub tune: Tune,
}

#[cfg(test)]
mod tests {
    use super::*;

    fn peak(effects: f32, music: f32, sounds: &[Sound]) -> u16 {
        let mut mixer = Mixer::new();
        mixer.volumes = Volumes { effects, music, tune: Tune::Maze };
        for &sound in sounds {
            mixer.play(sound);
        }
        mixer.next_block(2 * RATE as usize).into_iter().map(i16::unsigned_abs).max().unwrap()
    }

    /// Every effect is loud enough to hear, is short, and differs from all the others.
    #[test]
    fn every_effect_is_different() {
        let all: Vec<_> = Sound::ALL.iter().map(|sound| sound.samples()).collect();
        for (index, samples) in all.iter().enumerate() {
            assert!(samples.iter().any(|sample| sample.abs() > 0.04));
            assert!(samples.len() < 2 * RATE as usize);
            assert!(!all[..index].contains(samples));
        }
    }

    /// An own sound is as long and as loud as its tones say, even after many others have played.
    #[test]
    fn an_own_sound_is_played() {
        let sound = |loudness, from| {
            let tone = OwnTone { from, start: 500, length: 250, loudness, ..OwnTone::default() };
            Sound::Own(OwnSound([Some(tone), None, None, None]))
        };
        assert_eq!(sound(20, 60).samples().len(), RATE as usize * 3 / 4 + 1);
        assert!(peak(1.0, 0.0, &[sound(40, 60)]) > 3 * peak(1.0, 0.0, &[sound(10, 60)]));
        let mut sounds: Vec<_> = (20..120).map(|from| sound(0, from)).collect();
        sounds.push(sound(10, 60));
        assert_eq!(peak(1.0, 0.0, &sounds), peak(1.0, 0.0, &[sound(10, 60)]));
    }

    /// Playing a sound 100 times at once is no louder than once. All sounds together do not clip.
    #[test]
    fn a_flood_of_events_neither_piles_up_nor_clips() {
        assert_eq!(peak(1.0, 0.0, &[Sound::Crumble; 100]), peak(1.0, 0.0, &[Sound::Crumble]));
        assert!(peak(1.0, 1.0, &Sound::ALL.repeat(100)) < 32_000);
    }

    /// The mixer plays the tune that it is asked for, and each tune is different.
    #[test]
    fn every_tune_is_different() {
        let all = Tune::ALL.map(|tune| {
            let mut mixer = Mixer::new();
            mixer.volumes = Volumes { effects: 0.0, music: 1.0, tune };
            mixer.next_block(RATE as usize)
        });
        for (index, block) in all.iter().enumerate() {
            assert!(block.iter().any(|&sample| sample > 1000));
            assert!(!all[..index].contains(block));
        }
    }

    /// The music has its own volume, and is quieter than an effect. Volume 0 is silent.
    #[test]
    fn volumes_are_separate() {
        assert!((1000..peak(1.0, 0.0, &[Sound::Death])).contains(&peak(0.0, 1.0, &[Sound::Death])));
        assert_eq!(peak(0.0, 0.0, Sound::ALL), 0);
    }
}
