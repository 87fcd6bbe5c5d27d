//! The kinds of value that a config key can have, each with its range.

mod lists;

pub(crate) use lists::{List, OneOrMore};

use super::fields::ConfigReader;
use super::json::{Json, Value};
use super::keys::{KeyInfo, Keyed};
use crate::assets::sprite::Sprite;
use crate::text::is_same_key;
use crate::text::names::Named;
use crate::world::{TILE, Ticks};
use std::marker::PhantomData;
use std::sync::Arc;

/// The structure of a value, which the editor uses to build its forms.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Shape {
    Text,
    Number {
        least: f64,
        most: f64,
        step: f64,
        unit: &'static str,
    },
    Switch,
    /// One of these words.
    Choice(Vec<&'static str>),
    /// A sprite's name. The field is an example of a sprite with the same purpose.
    Picture(Sprite),
    /// The name of one of the pack's towers.
    Tower,
    /// The name of a breed that marches.
    Marcher,
    /// A number for each breed.
    Counts,
    Object(Vec<KeyInfo>),
    List(Box<Shape>),
    /// An object whose keys the author chooses.
    Named(Box<Shape>),
    /// The editor sets this value itself, and shows no field for it.
    Hidden,
}

pub(crate) trait Kind {
    type Value;

    /// Describes the valid values, in words that can follow "expected".
    fn expected(&self) -> String;

    /// Reads a value, or reports an error and returns `None`. `what` names the value in messages.
    fn read(&self, json: &Json, what: &str, fields: &mut ConfigReader) -> Option<Self::Value>;

    fn write(&self, value: &Self::Value) -> Json;

    fn shape(&self) -> Shape;

    /// Returns `value`. If it is `None`, this also reports the standard error.
    fn or_wrong<T>(
        &self,
        value: Option<T>,
        json: &Json,
        what: &str,
        fields: &mut ConfigReader,
    ) -> Option<T> {
        value.or_else(|| fields.wrong(json, what, &self.expected()))
    }

    /// Reports the standard error unless `json` is an object.
    fn expect_object(&self, json: &Json, what: &str, fields: &mut ConfigReader) -> Option<()> {
        self.or_wrong(json.is_object().then_some(()), json, what, fields)
    }
}

/// An integer from the first field to the second, inclusive.
pub(crate) struct Integer(pub u32, pub u32);

impl Integer {
    /// Returns `None` for a number that is not an integer or is out of range.
    pub fn of(&self, number: f64) -> Option<u32> {
        let whole = number as u32;
        (f64::from(whole) == number && (self.0..=self.1).contains(&whole)).then_some(whole)
    }
}

impl Kind for Integer {
    type Value = u32;

    fn expected(&self) -> String {
        format!("a whole number from {} to {}", self.0, self.1)
    }

    fn read(&self, json: &Json, what: &str, fields: &mut ConfigReader) -> Option<u32> {
        self.or_wrong(json.as_number().and_then(|number| self.of(number)), json, what, fields)
    }

    fn write(&self, value: &u32) -> Json {
        Json::literal(value)
    }

    fn shape(&self) -> Shape {
        Shape::Number { least: self.0.into(), most: self.1.into(), step: 1.0, unit: "" }
    }
}

/// A number of seconds, which is rounded to the nearest tick.
pub(crate) enum Seconds {
    Wait,
    /// These two always give at least 1 tick.
    FromZero,
    AboveZero,
    /// Whole seconds in this range.
    Whole(Integer),
}

impl Seconds {
    /// Returns `None` for a number that is out of range.
    pub fn of(&self, seconds: f64) -> Option<Ticks> {
        let ticks = (seconds * f64::from(Ticks::PER_SECOND)).round() as u32;
        match self {
            Self::Whole(range) => range.of(seconds).map(Ticks::seconds),
            _ if !(0.0..=1_000_000.0).contains(&seconds) => None,
            Self::AboveZero if seconds == 0.0 => None,
            Self::AboveZero | Self::FromZero => Some(Ticks(ticks.max(1))),
            Self::Wait => Some(Ticks(ticks)),
        }
    }
}

impl Kind for Seconds {
    type Value = Ticks;

    fn expected(&self) -> String {
        match self {
            Self::Wait | Self::FromZero => "a number of seconds from 0 to 1000000".into(),
            Self::AboveZero => "a number of seconds above 0 and up to 1000000".into(),
            Self::Whole(range) => range.expected(),
        }
    }

    fn read(&self, json: &Json, what: &str, fields: &mut ConfigReader) -> Option<Ticks> {
        self.or_wrong(json.as_number().and_then(|seconds| self.of(seconds)), json, what, fields)
    }

    fn write(&self, value: &Ticks) -> Json {
        Json::fraction(value.0, Ticks::PER_SECOND)
    }

    fn shape(&self) -> Shape {
        let least = match self {
            Self::Wait | Self::FromZero => 0.0,
            Self::AboveZero => 0.1,
            Self::Whole(range) => return range.shape(),
        };
        Shape::Number { least, most: 1_000_000.0, step: 0.1, unit: "s" }
    }
}

/// A whole number of tiles, from this minimum to 50. It is converted to pixels.
pub(crate) struct Tiles(pub u32);

impl Kind for Tiles {
    type Value = i32;

    fn expected(&self) -> String {
        Integer(self.0, 50).expected()
    }

    fn read(&self, json: &Json, what: &str, fields: &mut ConfigReader) -> Option<i32> {
        Some(Integer(self.0, 50).read(json, what, fields)? as i32 * TILE)
    }

    fn write(&self, value: &i32) -> Json {
        Json::literal(value / TILE)
    }

    fn shape(&self) -> Shape {
        Shape::Number { least: self.0.into(), most: 50.0, step: 1.0, unit: "tiles" }
    }
}

/// A number of tiles that may have a fraction. It is rounded to the nearest pixel.
pub(crate) struct Distance;

impl Kind for Distance {
    type Value = i32;

    fn expected(&self) -> String {
        "a number of tiles from 0 to 50".into()
    }

    fn read(&self, json: &Json, what: &str, fields: &mut ConfigReader) -> Option<i32> {
        let tiles = json.as_number().filter(|tiles| (0.0..=50.0).contains(tiles));
        Some((self.or_wrong(tiles, json, what, fields)? * f64::from(TILE)).round() as i32)
    }

    fn write(&self, value: &i32) -> Json {
        Json::fraction(*value as u32, TILE as u32)
    }

    fn shape(&self) -> Shape {
        Shape::Number { least: 0.0, most: 50.0, step: 0.1, unit: "tiles" }
    }
}

pub(crate) struct Switch;

impl Kind for Switch {
    type Value = bool;

    fn expected(&self) -> String {
        "true or false".into()
    }

    fn read(&self, json: &Json, what: &str, fields: &mut ConfigReader) -> Option<bool> {
        let is_on = match &json.value {
            Value::Literal(word) | Value::Text(word) => word.trim().to_lowercase().parse().ok(),
            Value::List(_) | Value::Object(_) => None,
        };
        self.or_wrong(is_on, json, what, fields)
    }

    fn write(&self, value: &bool) -> Json {
        Json::literal(value)
    }

    fn shape(&self) -> Shape {
        Shape::Switch
    }
}

pub(crate) enum Text {
    /// Text that is shown on the screen, so the font must have its letters.
    Shown,
    FileName,
}

impl Kind for Text {
    type Value = String;

    fn expected(&self) -> String {
        "some text in quotes".into()
    }

    fn read(&self, json: &Json, what: &str, fields: &mut ConfigReader) -> Option<String> {
        let text = json.as_text().filter(|text| !text.trim().is_empty());
        let text = self.or_wrong(text, json, what, fields)?;
        if let Self::Shown = self {
            fields.check_letters(json.offset, text);
        }
        Some(text.to_owned())
    }

    fn write(&self, value: &String) -> Json {
        Json::text(value)
    }

    fn shape(&self) -> Shape {
        match self {
            Self::Shown => Shape::Text,
            Self::FileName => Shape::Hidden,
        }
    }
}

/// A variant of an enum, by its word.
pub(crate) struct OneOf<E>(PhantomData<E>);

pub(crate) const fn one_of<E: Named>() -> OneOf<E> {
    OneOf(PhantomData)
}

impl<E: Named> Kind for OneOf<E> {
    type Value = E;

    fn expected(&self) -> String {
        let words: Vec<_> = E::WORDS.iter().map(|&(_, word)| word).collect();
        format!("one of {}", words.join(", "))
    }

    fn read(&self, json: &Json, what: &str, fields: &mut ConfigReader) -> Option<E> {
        let text = json.as_text().unwrap_or_default();
        let found = E::WORDS.iter().find(|(_, word)| is_same_key(word, text));
        self.or_wrong(found.map(|&(variant, _)| variant), json, what, fields)
    }

    fn write(&self, value: &E) -> Json {
        Json::text(value.word())
    }

    fn shape(&self) -> Shape {
        Shape::Choice(E::WORDS.iter().map(|&(_, word)| word).collect())
    }
}

/// An optional value.
pub(crate) enum Maybe<K> {
    /// The value is `None` only if its key is left out.
    Given(K),
    /// The value can also be `null`, which turns off an inherited setting.
    OrNull(K),
}

impl<K: Kind> Maybe<K> {
    fn kind(&self) -> &K {
        let (Self::Given(kind) | Self::OrNull(kind)) = self;
        kind
    }
}

impl<K: Kind> Kind for Maybe<K> {
    type Value = Option<K::Value>;

    fn expected(&self) -> String {
        self.kind().expected()
    }

    fn read(&self, json: &Json, what: &str, fields: &mut ConfigReader) -> Option<Self::Value> {
        match self {
            Self::OrNull(_) if json.is_null() => Some(None),
            _ => self.kind().read(json, what, fields).map(Some),
        }
    }

    fn write(&self, value: &Self::Value) -> Json {
        value.as_ref().map_or(Json::text("none"), |value| self.kind().write(value))
    }

    fn shape(&self) -> Shape {
        self.kind().shape()
    }
}

/// A value in an `Arc`, so that many levels can share it without copying.
pub(crate) struct Shared<K>(pub K);

impl<K: Kind> Kind for Shared<K> {
    type Value = Arc<K::Value>;

    fn expected(&self) -> String {
        self.0.expected()
    }

    fn read(&self, json: &Json, what: &str, fields: &mut ConfigReader) -> Option<Self::Value> {
        self.0.read(json, what, fields).map(Arc::new)
    }

    fn write(&self, value: &Self::Value) -> Json {
        self.0.write(value)
    }

    fn shape(&self) -> Shape {
        self.0.shape()
    }
}

/// An object that has its own table of keys.
pub(crate) struct Object<T>(PhantomData<T>);

pub(crate) const fn object<T: Keyed>() -> Object<T> {
    Object(PhantomData)
}

impl<T: Keyed> Kind for Object<T> {
    type Value = T;

    fn expected(&self) -> String {
        "an object in { }".into()
    }

    fn read(&self, json: &Json, what: &str, fields: &mut ConfigReader) -> Option<T> {
        fields.object(json, what, &T::names())?;
        Some(T::read(json, fields))
    }

    fn write(&self, value: &T) -> Json {
        value.id_values()
    }

    fn shape(&self) -> Shape {
        Shape::Object(T::descriptions())
    }
}
