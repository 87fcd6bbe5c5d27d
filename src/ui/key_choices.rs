//! The names of keys, and the player's own choice of keys.
//!
//! In play, each key is turned into the usual key whose job it has taken, so screens know only the
//! usual keys. Two keys always swap, so every job keeps a key. Esc and the keys of the menus cannot
//! be changed, because they are the way back.

use super::{UiEvent, UiKey};
use crate::world::Direction;

/// This key does what Esc does in play. Unlike Esc, it can be changed.
pub(crate) const SECOND_ESCAPE: UiKey = UiKey::Function(1);

const NAMES: [(UiKey, &str); 15] = [
    (UiKey::Arrow(Direction::Left), "←"),
    (UiKey::Arrow(Direction::Right), "→"),
    (UiKey::Arrow(Direction::Up), "↑"),
    (UiKey::Arrow(Direction::Down), "↓"),
    (UiKey::Character(' '), "Space"),
    (UiKey::Escape, "Esc"),
    (UiKey::Enter, "Enter"),
    (UiKey::Tab, "Tab"),
    (UiKey::Shift, "Shift"),
    (UiKey::Backspace, "Bksp"),
    (UiKey::Delete, "Del"),
    (UiKey::Home, "Home"),
    (UiKey::End, "End"),
    (UiKey::PageUp, "PgUp"),
    (UiKey::PageDown, "PgDn"),
];

/// Names for miniquad's numbers, which are those of X11.
#[rustfmt::skip]
const OTHER_NAMES: [(u16, &str); 19] = [
    (0xffe3, "Ctrl"), (0xffe4, "Right Ctrl"), (0xffe9, "Alt"), (0xffea, "Right Alt"),
    (0xffeb, "Super"), (0xffec, "Right Super"), (0xffe5, "Caps Lock"), (0xff7f, "Num Lock"),
    (0xff14, "Scroll Lock"), (0xff63, "Insert"), (0xff13, "Pause"), (0xfd1d, "Print"),
    (0xff67, "Menu key"), (0xffae, "Num ."), (0xffaf, "Num /"), (0xffaa, "Num *"),
    (0xffad, "Num -"), (0xffab, "Num +"), (0xffbd, "Num ="),
];
const NUMBER_PAD_0: u16 = 0xffb0;
const NUMBER_PAD_9: u16 = 0xffb9;

/// A job in play, and the usual keys for it. Hints name the first key. Some systems cannot tell
/// where a letter is, so one of the keys must not be a letter.
#[derive(Clone, Copy)]
pub(crate) struct Binding {
    pub action: &'static str,
    pub keys: &'static [UiKey],
}

impl UiKey {
    /// The name that the player sees.
    pub fn label(self) -> String {
        let Self::Other(number) = self else { return self.stored_name() };
        match (OTHER_NAMES.iter().find(|&&(known, _)| known == number), number) {
            (Some(&(_, name)), _) => name.into(),
            (None, NUMBER_PAD_0..=NUMBER_PAD_9) => format!("Num {}", number - NUMBER_PAD_0),
            (None, _) => "Extra key".into(),
        }
    }

    /// The name in `save.json`.
    fn stored_name(self) -> String {
        match (NAMES.iter().find(|&&(known, _)| known == self), self) {
            (Some(&(_, name)), _) => name.into(),
            (None, Self::Character(place)) => place.to_ascii_uppercase().into(),
            (None, Self::Function(number)) => format!("F{number}"),
            (None, Self::Other(number)) => format!("#{number}"),
            (None, _) => "?".into(),
        }
    }

    fn from_stored_name(label: &str) -> Option<Self> {
        if let Some(&(button, _)) = NAMES.iter().find(|&&(_, name)| name == label) {
            return Some(button);
        }
        match label.split_at_checked(1)? {
            (sign, "") => Some(Self::Character(sign.chars().next()?.to_ascii_lowercase())),
            ("F", number) => number.parse().ok().map(Self::Function),
            ("#", number) => number.parse().ok().map(Self::Other),
            _ => None,
        }
    }
}

/// Each usual key that has been changed, with the key that the player chose for it.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct KeyChoices(Vec<(UiKey, UiKey)>);

impl KeyChoices {
    /// Skips a pair that names no key.
    pub fn read(pairs: &[[String; 2]]) -> Self {
        let mut choices = Self::default();
        for [usual, own] in pairs {
            if let Some((usual, own)) =
                UiKey::from_stored_name(usual).zip(UiKey::from_stored_name(own))
            {
                choices.bind(usual, own);
            }
        }
        choices
    }

    pub fn written(&self) -> Vec<[String; 2]> {
        self.0.iter().map(|(usual, own)| [usual.stored_name(), own.stored_name()]).collect()
    }

    pub fn own(&self, usual: UiKey) -> UiKey {
        self.0.iter().find(|pair| pair.0 == usual).map_or(usual, |pair| pair.1)
    }

    pub fn usual(&self, own: UiKey) -> UiKey {
        self.0.iter().find(|pair| pair.1 == own).map_or(own, |pair| pair.0)
    }

    pub fn bind(&mut self, usual: UiKey, own: UiKey) {
        let displaced = self.usual(own);
        if displaced == usual || [usual, own].contains(&UiKey::Escape) {
            return;
        }
        let freed = self.own(usual);
        self.0.retain(|pair| pair.0 != usual && pair.0 != displaced);
        self.0.extend([(usual, own), (displaced, freed)]);
        self.0.retain(|(usual, own)| usual != own);
    }

    pub fn translate(&self, event: UiEvent) -> UiEvent {
        let usual = |own| match self.usual(own) {
            SECOND_ESCAPE => UiKey::Escape,
            usual => usual,
        };
        match event {
            UiEvent::KeyDown(own) => UiEvent::KeyDown(usual(own)),
            UiEvent::KeyRepeat(own) => UiEvent::KeyRepeat(usual(own)),
            UiEvent::KeyUp(own) => UiEvent::KeyUp(usual(own)),
            _ => event,
        }
    }

    /// The player's own keys for a group of usual keys, such as `←↑↓→` or `Home/End`.
    pub fn names(&self, usual: &[UiKey]) -> String {
        let labels: Vec<_> = usual.iter().map(|&key| self.own(key).label()).collect();
        let are_short = labels.iter().all(|label| label.chars().count() == 1);
        labels.join(if are_short { "" } else { "/" })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::world::Random;

    /// After any changes, every job keeps exactly one key, Esc stays Esc, and the
    /// choices read back as they were written.
    #[test]
    fn no_job_is_ever_lost() {
        let mut keys = NAMES.map(|(button, _)| button).to_vec();
        keys.extend("f#1;".chars().map(UiKey::Character));
        keys.extend([UiKey::Function(12), UiKey::Other(65429)]);
        let mut random = Random::new(17);
        let mut choices = KeyChoices::default();
        for _ in 0..500 {
            let mut any = || keys[random.between(0..=keys.len() as u32 - 1) as usize];
            let (usual, own) = (any(), any());
            choices.bind(usual, own);
            assert!(choices.own(usual) == own || [usual, own].contains(&UiKey::Escape));
            assert_eq!(choices.usual(UiKey::Escape), UiKey::Escape);
            let read = KeyChoices::read(&choices.written());
            for &key in &keys {
                assert_eq!(choices.usual(choices.own(key)), key);
                assert_eq!(read.own(key), choices.own(key));
            }
        }
    }
}
