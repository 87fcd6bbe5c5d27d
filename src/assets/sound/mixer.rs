//! Mixes the sound effects and the music into one stream of samples.

use super::RATE;
use super::{MAX_KEPT_SOUNDS, Sound, Tune, Volumes};

/// A sound is not restarted within this many samples of its start, because it would buzz.
const MIN_REPEAT_GAP: usize = RATE as usize / 15;

struct Voice {
    samples: Vec<f32>,
    played: usize,
}

/// Each sound has one voice, so many events at once do not add up to a loud noise.
pub(crate) struct Mixer {
    pub volumes: Volumes,
    effects: Vec<(Sound, Voice)>,
    /// The tune that is in `music`. It is `None` until music is first played.
    tune: Option<Tune>,
    music: Voice,
    /// Follows `volumes.music` gradually, so that pausing does not click.
    music_level: f32,
}

impl Mixer {
    pub fn new() -> Self {
        let silent = |samples: Vec<f32>| Voice { played: samples.len(), samples };
        let effects = Sound::ALL.iter().map(|&sound| (sound, silent(sound.samples()))).collect();
        Self {
            volumes: Volumes::default(),
            effects,
            tune: None,
            music: silent(Vec::new()),
            music_level: 0.0,
        }
    }

    pub fn play(&mut self, sound: Sound) {
        let Some((_, voice)) = self.effects.iter_mut().find(|(known, _)| *known == sound) else {
            if self.effects.len() == Sound::ALL.len() + MAX_KEPT_SOUNDS {
                self.effects.remove(Sound::ALL.len());
            }
            return self.effects.push((sound, Voice { samples: sound.samples(), played: 0 }));
        };
        if voice.played >= MIN_REPEAT_GAP.min(voice.samples.len()) {
            voice.played = 0;
        }
    }

    pub fn next_block(&mut self, length: usize) -> Vec<i16> {
        if self.volumes.music > 0.0 && self.tune != Some(self.volumes.tune) {
            self.tune = Some(self.volumes.tune);
            self.music = Voice { samples: self.volumes.tune.samples(), played: 0 };
        }
        let mut block = vec![0.0; length];
        for (_, voice) in &mut self.effects {
            for (sum, sample) in block.iter_mut().zip(&voice.samples[voice.played..]) {
                *sum += sample * self.volumes.effects;
            }
            voice.played = voice.samples.len().min(voice.played + length);
        }
        for sum in &mut block {
            self.music_level += (self.volumes.music - self.music_level).clamp(-0.001, 0.001);
            if self.music_level > 0.0 {
                *sum += self.music.samples[self.music.played] * self.music_level;
                self.music.played = (self.music.played + 1) % self.music.samples.len();
            }
        }
        // Reduce loud samples smoothly, because cutting them off at the maximum sounds harsh.
        block
            .into_iter()
            .map(|sum: f32| (sum / (1.0 + sum * sum).sqrt() * 32_000.0) as i16)
            .collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A tune is not rendered until it is played.
    #[test]
    fn a_tune_is_rendered_when_first_heard() {
        let mut mixer = Mixer::new();
        mixer.volumes = Volumes { effects: 1.0, music: 0.0, tune: Tune::Boss };
        mixer.next_block(16);
        assert!(mixer.music.samples.is_empty());
        mixer.volumes.music = 1.0;
        mixer.next_block(16);
        assert!(mixer.music.samples == Tune::Boss.samples());
    }
}
