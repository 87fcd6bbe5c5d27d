//! Tables of config keys. A key is one row of a `keys!` table, and the reader, its messages, the
//! defaults, the editor's forms and a level's id all work from that row.

use super::fields::ConfigReader;
use super::json::Json;
use super::kinds::{Kind, Shape};

/// What a key affects.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum KeyRole {
    Cosmetic,
    /// The key affects play. Any value except its default is part of the level's id.
    Play,
    /// The key affects play, but `game/checksum.rs` has its own code for it: either to match the
    /// first release, or to add the thing that the value names.
    PlayCustom,
}

/// Everything about a key that does not depend on the struct that holds its value.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct KeyInfo {
    pub name: &'static str,
    /// After the title it may have a unit, and then what having no value means, as in
    /// `Breaks after # hits / never`.
    pub label: &'static str,
    pub help: &'static str,
    pub role: KeyRole,
    pub shape: Shape,
    /// The value's type and range, in words.
    pub expected: String,
    pub default: Json,
    /// Only a required key has an example.
    pub example: Option<&'static str>,
}

impl KeyInfo {
    pub fn title(&self) -> String {
        crate::text::titled(self.label.split(['#', '/']).next().unwrap_or_default().trim_end())
    }

    pub fn unit(&self) -> Option<&'static str> {
        Some(self.label.split_once(" # ")?.1.split('/').next()?.trim_end())
    }

    pub fn word_for_none(&self) -> &'static str {
        self.label.split_once(" / ").map_or("none", |(_, word)| word)
    }
}

pub(crate) struct ConfigKey<T> {
    pub name: &'static str,
    pub role: KeyRole,
    pub example: Option<&'static str>,
    pub describe: fn() -> KeyInfo,
    pub read: fn(&mut T, &Json, &mut ConfigReader),
    /// Returns the key's value, or `None` if it is the default.
    pub write: fn(&T) -> Option<Json>,
}

/// A struct that is read from the keys of one object.
pub(crate) trait Keyed: Default + 'static {
    const KEYS: &[ConfigKey<Self>];

    fn names() -> Vec<&'static str> {
        Self::KEYS.iter().map(|key| key.name).collect()
    }

    fn descriptions() -> Vec<KeyInfo> {
        Self::KEYS.iter().map(|key| (key.describe)()).collect()
    }

    /// Returns `self` with the values of the keys that `object` has.
    fn with_keys_of(mut self, object: &Json, fields: &mut ConfigReader) -> Self {
        for key in Self::KEYS {
            if let Some(json) = object.get(key.name) {
                (key.read)(&mut self, json, fields);
            }
        }
        self
    }

    /// Reads `object` over the defaults. Each missing required key is an error.
    fn read(object: &Json, fields: &mut ConfigReader) -> Self {
        for key in Self::KEYS {
            if let Some(example) = key.example {
                fields.required(object, key.name, example);
            }
        }
        Self::default().with_keys_of(object, fields)
    }

    /// Returns the keys and values that are part of a level's id.
    fn id_values(&self) -> Json {
        self.written(|role| role == KeyRole::Play)
    }

    /// Returns each key that has a wanted role and does not have its default value.
    fn written(&self, is_wanted: fn(KeyRole) -> bool) -> Json {
        let keys = Self::KEYS.iter().filter(|key| is_wanted(key.role));
        Json::object(keys.filter_map(|key| Some((key.name, (key.write)(self)?))))
    }
}

/// Declares a struct's keys, and makes its `Default` from them, so that a field with no row is a
/// compile error. A row is:
///
/// `"name" field: Kind => default, KeyRole, "Label", "Help.";`
///
/// A required key ends in `, required "example"`. Fields that no key sets follow `..`.
macro_rules! keys {
    (
        $struct:ty:
        $($name:literal $field:ident: $kind:expr => $default:expr, $role:ident, $label:literal,
            $help:literal $(, required $example:literal)?;)*
        $(.. $($other:ident: $value:expr),*)?
    ) => {
        impl Default for $struct {
            fn default() -> Self {
                Self { $($field: $default,)* $($($other: $value,)*)? }
            }
        }

        impl $crate::pack::keys::Keyed for $struct {
            const KEYS: &[$crate::pack::keys::ConfigKey<Self>] = &[$($crate::pack::keys::ConfigKey {
                name: $name,
                role: $crate::pack::keys::KeyRole::$role,
                example: keys!(@example $($example)?),
                describe: || $crate::pack::keys::KeyInfo {
                    name: $name,
                    label: $label,
                    help: $help,
                    role: $crate::pack::keys::KeyRole::$role,
                    shape: $kind.shape(),
                    expected: $kind.expected(),
                    default: $kind.write(&$default),
                    example: keys!(@example $($example)?),
                },
                read: |target, json, fields| {
                    if let Some(value) = $kind.read(json, concat!("`", $name, "`"), fields) {
                        target.$field = value;
                    }
                },
                write: |target| $crate::pack::keys::unless_default(&$kind, &target.$field, $default),
            },)*];
        }
    };
    (@example) => { None };
    (@example $example:literal) => { Some($example) };
}
pub(crate) use keys;

pub(crate) fn unless_default<K: Kind<Value: PartialEq>>(
    kind: &K,
    value: &K::Value,
    default: K::Value,
) -> Option<Json> {
    (*value != default).then(|| kind.write(value))
}
