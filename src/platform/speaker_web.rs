//! Sound in a browser, through macroquad's own player.

use crate::sound::{RATE, Sound, Tune, Volumes};
use macroquad::audio::{self, PlaySoundParams};
use macroquad::experimental::coroutines::{Coroutine, start_coroutine};

/// macroquad adds sounds up with no limiter, so they go in quieter and only a few at a time.
const HEADROOM: f32 = 0.7;
const MOST_SOUNDS_A_FRAME: usize = 3;

/// A browser decodes sounds in its own time, and the game does not wait for that.
pub(super) enum Speaker {
    Loading(Coroutine<Bank>),
    Ready(Bank),
}

impl Speaker {
    pub fn open() -> Self {
        Self::Loading(start_coroutine(Bank::load()))
    }

    pub fn play(&mut self, sounds: Vec<Sound>, volumes: Volumes) {
        match self {
            Self::Loading(loading) => {
                if let Some(bank) = loading.retrieve() {
                    *self = Self::Ready(bank);
                }
            }
            Self::Ready(bank) => bank.play(sounds, volumes),
        }
    }
}

pub(super) struct Bank {
    effects: Vec<Option<audio::Sound>>,
    tunes: Vec<(Tune, audio::Sound)>,
    volumes: Volumes,
}

impl Bank {
    async fn load() -> Self {
        let mut effects = Vec::new();
        for sound in Sound::ALL {
            effects.push(audio::load_sound_from_bytes(&wav(&sound.samples())).await.ok());
        }
        let mut tunes = Vec::new();
        for tune in Tune::ALL {
            if let Ok(music) = audio::load_sound_from_bytes(&wav(&tune.samples())).await {
                audio::play_sound(&music, PlaySoundParams { looped: true, volume: 0.0 });
                tunes.push((tune, music));
            }
        }
        Self { effects, tunes, volumes: Volumes::default() }
    }

    fn play(&mut self, sounds: Vec<Sound>, volumes: Volumes) {
        let effects = sounds.into_iter().filter_map(|sound| self.effects[sound as usize].as_ref());
        for effect in effects.take(MOST_SOUNDS_A_FRAME).filter(|_| volumes.effects > 0.0) {
            audio::stop_sound(effect);
            audio::play_sound(
                effect,
                PlaySoundParams { looped: false, volume: volumes.effects * HEADROOM },
            );
        }
        if self.volumes != volumes {
            self.volumes = volumes;
            for (tune, music) in &self.tunes {
                let volume = if *tune == volumes.tune { volumes.music } else { 0.0 };
                audio::set_sound_volume(music, volume * HEADROOM);
            }
        }
    }
}

/// A WAV file: one channel of 16 bits.
fn wav(samples: &[f32]) -> Vec<u8> {
    let size = 2 * samples.len() as u32;
    let header: [&[u8]; 8] = [
        b"RIFF",
        &(size + 36).to_le_bytes(),
        b"WAVEfmt \x10\0\0\0\x01\0\x01\0",
        &RATE.to_le_bytes(),
        &(2 * RATE).to_le_bytes(),
        b"\x02\0\x10\0",
        b"data",
        &size.to_le_bytes(),
    ];
    let data = samples.iter().flat_map(|sample| ((sample * 32_000.0) as i16).to_le_bytes());
    header.concat().into_iter().chain(data).collect()
}
