//! The player's own choice of keys. In play, a key is turned into the usual one whose job it has
//! taken, so no screen knows of the choice but to name it. Two keys always change places, so no
//! job is ever left without one. Esc and the menus cannot be changed: they are the way back.

use super::{Button, UiEvent};
use crate::world::Direction;

/// It does what Esc does in play, and unlike Esc it can be changed.
pub(super) const SECOND_ESCAPE: Button = Button::Function(1);

const NAMES: [(Button, &str); 15] = [
    (Button::Arrow(Direction::Left), "←"),
    (Button::Arrow(Direction::Right), "→"),
    (Button::Arrow(Direction::Up), "↑"),
    (Button::Arrow(Direction::Down), "↓"),
    (Button::Character(' '), "Space"),
    (Button::Escape, "Esc"),
    (Button::Enter, "Enter"),
    (Button::Tab, "Tab"),
    (Button::Shift, "Shift"),
    (Button::Backspace, "Bksp"),
    (Button::Delete, "Del"),
    (Button::Home, "Home"),
    (Button::End, "End"),
    (Button::PageUp, "PgUp"),
    (Button::PageDown, "PgDn"),
];

impl Button {
    pub fn label(self) -> String {
        match (NAMES.iter().find(|&&(known, _)| known == self), self) {
            (Some(&(_, name)), _) => name.into(),
            (None, Self::Character(place)) => place.to_ascii_uppercase().into(),
            (None, Self::Function(number)) => format!("F{number}"),
            (None, Self::Other(number)) => format!("#{number}"),
            (None, _) => "?".into(),
        }
    }

    fn labelled(label: &str) -> Option<Self> {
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

/// Each usual key that has been changed, and the player's own for it.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct KeyChoices(Vec<(Button, Button)>);

impl KeyChoices {
    /// A pair that names no key is passed over.
    pub fn read(pairs: &[[String; 2]]) -> Self {
        let mut choices = Self::default();
        for [usual, own] in pairs {
            if let Some((usual, own)) = Button::labelled(usual).zip(Button::labelled(own)) {
                choices.bind(usual, own);
            }
        }
        choices
    }

    pub fn written(&self) -> Vec<[String; 2]> {
        self.0.iter().map(|(usual, own)| [usual.label(), own.label()]).collect()
    }

    pub fn own(&self, usual: Button) -> Button {
        self.0.iter().find(|pair| pair.0 == usual).map_or(usual, |pair| pair.1)
    }

    pub fn usual(&self, own: Button) -> Button {
        self.0.iter().find(|pair| pair.1 == own).map_or(own, |pair| pair.0)
    }

    pub fn bind(&mut self, usual: Button, own: Button) {
        let displaced = self.usual(own);
        if displaced == usual || [usual, own].contains(&Button::Escape) {
            return;
        }
        let freed = self.own(usual);
        self.0.retain(|pair| pair.0 != usual && pair.0 != displaced);
        self.0.extend([(usual, own), (displaced, freed)]);
        self.0.retain(|(usual, own)| usual != own);
    }

    pub fn translate(&self, event: UiEvent) -> UiEvent {
        let usual = |own| match self.usual(own) {
            SECOND_ESCAPE => Button::Escape,
            usual => usual,
        };
        match event {
            UiEvent::KeyDown(own) => UiEvent::KeyDown(usual(own)),
            UiEvent::KeyRepeat(own) => UiEvent::KeyRepeat(usual(own)),
            UiEvent::KeyUp(own) => UiEvent::KeyUp(usual(own)),
            _ => event,
        }
    }

    /// `text`, with the player's own key for each word that names a usual one, or a run of arrows.
    pub fn worded(&self, text: &str) -> String {
        let own = |word: &str| match Button::labelled(word) {
            Some(usual) if usual.label() == word => self.own(usual).label(),
            _ => word.into(),
        };
        let reword = |word: &str| {
            if !word.chars().all(|sign| "←↑↓→".contains(sign)) {
                return own(word);
            }
            let labels: Vec<_> = word.chars().map(|arrow| own(&arrow.to_string())).collect();
            let are_signs = labels.iter().all(|label| label.chars().count() == 1);
            labels.join(if are_signs { "" } else { "/" })
        };
        text.split(' ').map(reword).collect::<Vec<_>>().join(" ")
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::world::Random;

    /// Whatever is bound to whatever, every job keeps exactly one key, Esc stays Esc, and the
    /// choices read back as they were written.
    #[test]
    fn no_job_is_ever_lost() {
        let mut keys = NAMES.map(|(button, _)| button).to_vec();
        keys.extend("f#1;".chars().map(Button::Character));
        keys.extend([Button::Function(12), Button::Other(65429)]);
        let mut random = Random::new(17);
        let mut choices = KeyChoices::default();
        for _ in 0..500 {
            let mut any = || keys[random.between(0..=keys.len() as u32 - 1) as usize];
            let (usual, own) = (any(), any());
            choices.bind(usual, own);
            assert!(choices.own(usual) == own || [usual, own].contains(&Button::Escape));
            assert_eq!(choices.usual(Button::Escape), Button::Escape);
            let read = KeyChoices::read(&choices.written());
            for &key in &keys {
                assert_eq!(choices.usual(choices.own(key)), key);
                assert_eq!(read.own(key), choices.own(key));
            }
        }
    }
}
