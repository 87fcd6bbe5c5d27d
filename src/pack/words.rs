//! The config's `words`: what the game calls its coins and other figures.

use super::fields::ConfigReader;
use super::json::Json;
use super::keys::keys;
use super::kinds::{Kind, Maybe::Given, Shape, Text};
use crate::text::words::Words;

/// A longer word would not fit in the HUD.
const MAX_LENGTH: usize = 10;

keys! { Words:
    "coins" coins: Given(Word) => None, Cosmetic,
        "Coins", "What towers are bought with, such as gems.";
    "keep" keep: Given(Word) => None, Cosmetic,
        "Castle", "What the player defends, such as house.";
    "wave" wave: Given(Word) => None, Cosmetic,
        "Wave", "One attack, such as round.";
    "lives" lives: Given(Word) => None, Cosmetic,
        "Lives", "What the player has a few of, such as tries.";
    "score" score: Given(Word) => None, Cosmetic,
        "Score", "What the points are called, such as pops.";
    "fire" fire: Given(Word) => None, Cosmetic,
        "Attack key", "What the attack key does, such as bomb.";
}

struct Word;

impl Kind for Word {
    type Value = String;

    fn expected(&self) -> String {
        format!("a word of up to {MAX_LENGTH} letters")
    }

    fn read(&self, json: &Json, what: &str, fields: &mut ConfigReader) -> Option<String> {
        let word = Text::Shown.read(json, what, fields)?.trim().to_owned();
        let fits = word.chars().count() <= MAX_LENGTH && !word.contains(char::is_control);
        self.or_wrong(fits.then_some(word), json, what, fields)
    }

    fn write(&self, word: &String) -> Json {
        Json::text(word)
    }

    fn shape(&self) -> Shape {
        Shape::Text
    }
}
