//! The config's `sounds`: an author's own sounds, each made of a few tones.

use super::breeds::{MAX_NAME_LENGTH, is_plain_name};
use super::fields::ConfigReader;
use super::json::Json;
use super::keys::keys;
use super::kinds::{Integer, Kind, List, Maybe::Given, Shape, object, one_of};
use crate::assets::sound::{MAX_TONES, OwnSound, OwnTone, Wave};
use crate::text::quoted;

const MAX_SOUNDS: usize = 32;
const PITCH: Integer = Integer(12, 127);
const MAX_SECONDS: f64 = 2.0;

keys! { OwnTone:
    "wave" wave: one_of::<Wave>() => Wave::Square, Cosmetic,
        "Kind of sound", "Sine is soft, square is harsh, and noise rumbles or hisses.";
    "from" from: PITCH => 69, Cosmetic,
        "Starts at pitch", "The pitch at its start. 60 is middle C, and 12 more is an octave higher.";
    "to" to: Given(PITCH) => None, Cosmetic,
        "Slides to pitch", "The pitch that it slides to.";
    "start" start: Milliseconds { least: 0.0 } => 0, Cosmetic,
        "Begins after", "The time from the start of the sound.";
    "length" length: Milliseconds { least: 0.01 } => 200, Cosmetic,
        "Lasts for", "The time until it has faded away.";
    "loudness" loudness: Integer(1, 40) => 20, Cosmetic,
        "loudness", "Our own sounds are from 5 to 35.";
}

/// `TriggerSound::Own` holds an index into both lists.
#[derive(Default, PartialEq)]
pub(crate) struct OwnSounds {
    pub names: Vec<String>,
    pub table: Vec<OwnSound>,
}

pub(super) struct SoundTable;

impl Kind for SoundTable {
    type Value = OwnSounds;

    fn expected(&self) -> String {
        "an object such as {\"zap\": {\"from\": 80, \"to\": 50}}".into()
    }

    fn read(&self, json: &Json, what: &str, fields: &mut ConfigReader) -> Option<Self::Value> {
        self.expect_object(json, what, fields)?;
        let mut names = Vec::new();
        let mut table = Vec::new();
        for member in fields.named(json, MAX_SOUNDS, "sound")? {
            let name = quoted(&member.key);
            if !is_plain_name(&member.key) {
                let expected = format!("up to {MAX_NAME_LENGTH} letters, digits or `_`");
                fields.error(
                    member.key_offset,
                    format!("a sound is called {name}, expected {expected}"),
                );
            }
            let what = format!("the sound {name}");
            let list = List { of: object::<OwnTone>(), noun: "tone", least: 1, most: MAX_TONES };
            let tones = if member.json.is_object() {
                Vec::from_iter(list.of.read(&member.json, &what, fields))
            } else {
                list.read(&member.json, &what, fields).unwrap_or_default()
            };
            let sound = OwnSound(std::array::from_fn(|index| tones.get(index).copied()));
            names.push(member.key.clone());
            table.push(sound);
        }
        Some(OwnSounds { names, table })
    }

    fn write(&self, sounds: &Self::Value) -> Json {
        Json::list(sounds.names.iter().map(Json::text))
    }

    fn shape(&self) -> Shape {
        Shape::Named(Box::new(object::<OwnTone>().shape()))
    }
}

/// A number of seconds, which is rounded to the nearest millisecond.
struct Milliseconds {
    least: f64,
}

impl Kind for Milliseconds {
    type Value = u32;

    fn expected(&self) -> String {
        format!("a number of seconds from {} to {MAX_SECONDS}", self.least)
    }

    fn read(&self, json: &Json, what: &str, fields: &mut ConfigReader) -> Option<u32> {
        let seconds = json.as_number().filter(|it| (self.least..=MAX_SECONDS).contains(it));
        Some((self.or_wrong(seconds, json, what, fields)? * 1000.0).round() as u32)
    }

    fn write(&self, milliseconds: &u32) -> Json {
        Json::fraction(*milliseconds, 1000)
    }

    fn shape(&self) -> Shape {
        Shape::Number { least: self.least, most: MAX_SECONDS, step: 0.01, unit: "s" }
    }
}
