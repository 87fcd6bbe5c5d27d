//! Sound in a browser, through macroquad's own player.

use crate::assets::sound::{MAX_KEPT_SOUNDS, RATE, Sound, Tune, Volumes};
use macroquad::audio::{self, PlaySoundParams};
use macroquad::experimental::coroutines::{Coroutine, start_coroutine};

/// macroquad mixes sounds with no limiter, so we play them more quietly and only a few at a time.
const HEADROOM: f32 = 0.7;
const MAX_SOUNDS_PER_FRAME: usize = 3;

/// A browser decodes sounds in the background, and the game does not wait for it.
pub(super) enum Speaker {
    Loading(Coroutine<SoundBank>),
    Ready(SoundBank),
}

impl Speaker {
    pub fn open() -> Self {
        Self::Loading(start_coroutine(SoundBank::load()))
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

pub(super) struct SoundBank {
    effects: Vec<(Sound, Option<audio::Sound>)>,
    /// An author's own sound is loaded when it is first wanted, and is played as soon as it is ready.
    loading_effects: Vec<(Sound, Coroutine<Option<audio::Sound>>)>,
    /// The tunes that have been loaded. All of them loop, but only the current one has any volume.
    /// A tune that the browser refused is `None`, and is not tried again.
    tunes: Vec<(Tune, Option<audio::Sound>)>,
    loading_tune: Option<Coroutine<(Tune, Option<audio::Sound>)>>,
    volumes: Volumes,
}

impl SoundBank {
    async fn load() -> Self {
        let mut effects = Vec::new();
        for &sound in Sound::ALL {
            effects.push((sound, load_effect(sound).await));
        }
        Self {
            effects,
            loading_effects: Vec::new(),
            tunes: Vec::new(),
            loading_tune: None,
            volumes: Volumes::default(),
        }
    }

    fn find(&self, sound: Sound) -> Option<&Option<audio::Sound>> {
        self.effects.iter().find(|(known, _)| *known == sound).map(|(_, effect)| effect)
    }

    /// Starts to load each of `sounds` that is new, and adds those that have just become ready.
    fn load_own_effects(&mut self, sounds: &mut Vec<Sound>) {
        for &sound in sounds.iter() {
            let is_loading = self.loading_effects.iter().any(|(known, _)| *known == sound);
            if self.find(sound).is_none() && !is_loading {
                self.loading_effects.push((sound, start_coroutine(load_effect(sound))));
            }
        }
        self.loading_effects.retain(|(sound, loading)| {
            let Some(effect) = loading.retrieve() else { return true };
            if self.effects.len() == Sound::ALL.len() + MAX_KEPT_SOUNDS {
                self.effects.remove(Sound::ALL.len());
            }
            self.effects.push((*sound, effect));
            sounds.insert(0, *sound);
            false
        });
    }

    fn play(&mut self, mut sounds: Vec<Sound>, volumes: Volumes) {
        if volumes.effects > 0.0 {
            self.load_own_effects(&mut sounds);
            let volume = volumes.effects * HEADROOM;
            let effects = sounds.iter().filter_map(|&sound| self.find(sound)?.as_ref());
            for effect in effects.take(MAX_SOUNDS_PER_FRAME) {
                audio::stop_sound(effect);
                audio::play_sound(effect, PlaySoundParams { looped: false, volume });
            }
        }
        self.load_wanted_tune(volumes);
        if self.volumes != volumes {
            self.volumes = volumes;
            for (tune, music) in &self.tunes {
                if let Some(music) = music {
                    audio::set_sound_volume(music, volume_of(*tune, volumes));
                }
            }
        }
    }

    /// Rendering a tune delays a frame, so each tune is loaded only when it is needed.
    fn load_wanted_tune(&mut self, volumes: Volumes) {
        if let Some(loading_tune) = &self.loading_tune {
            let Some((tune, music)) = loading_tune.retrieve() else { return };
            if let Some(music) = &music {
                let volume = volume_of(tune, volumes);
                audio::play_sound(music, PlaySoundParams { looped: true, volume });
            }
            self.tunes.push((tune, music));
            self.loading_tune = None;
        }
        let wanted = volumes.tune;
        if volumes.music > 0.0 && self.tunes.iter().all(|&(tune, _)| tune != wanted) {
            self.loading_tune = Some(start_coroutine(async move {
                (wanted, audio::load_sound_from_bytes(&wav(&wanted.samples())).await.ok())
            }));
        }
    }
}

async fn load_effect(sound: Sound) -> Option<audio::Sound> {
    audio::load_sound_from_bytes(&wav(&sound.samples())).await.ok()
}

fn volume_of(tune: Tune, volumes: Volumes) -> f32 {
    if tune == volumes.tune { volumes.music * HEADROOM } else { 0.0 }
}

/// Makes a WAV file with one 16-bit channel.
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
