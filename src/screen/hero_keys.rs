//! The keys that control the hero. The keyboard, the HUD, the help page and a phone's buttons all
//! read this one table.

use crate::text::titled;
use crate::ui::{Binding, Device, KeyChoices, Mouse, UiKey};
use crate::world::Direction::{Down, Left, Right, Up};
use crate::world::input::Key;
use crate::world::{Power, SpellId, World};
use UiKey::{Arrow, Character};

pub(crate) const MENU: Binding = Binding { action: "menu", keys: &[UiKey::Escape] };
pub(crate) const REWIND: Binding = Binding { action: "rewind", keys: &[UiKey::Backspace] };
pub(crate) const UNDO: Binding = Binding { action: "undo", keys: &[Character('z'), UiKey::Delete] };
pub(crate) const ARROWS: &[UiKey] = &[Arrow(Left), Arrow(Up), Arrow(Down), Arrow(Right)];

/// Something that the player can press.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Press {
    Key(UiKey),
    Mouse(Mouse),
}

pub(crate) struct HeroAction {
    pub name: &'static str,
    power: Power,
    /// The game's key. None for movement, where each arrow gives its own direction.
    gives: Option<Key>,
    /// Some systems cannot tell where a letter is, so one of these two sets must have no letter.
    pub keys: Vec<UiKey>,
    other_keys: Vec<UiKey>,
    /// It works only on a level with mouse aim.
    mouse: Option<Mouse>,
}

/// In the order in which the HUD shows them.
#[rustfmt::skip]
pub(crate) fn hero_actions() -> Vec<HeroAction> {
    let attack = |name, power| HeroAction {
        name, power, gives: Some(Key::Fire), mouse: Some(Mouse::Left),
        keys: vec![Character(' ')], other_keys: Vec::new(),
    };
    let mut actions = vec![
        HeroAction {
            name: "move", power: Power::Walk, gives: None, mouse: None,
            keys: ARROWS.into(), other_keys: "wasd".chars().map(Character).collect(),
        },
        HeroAction {
            name: "steer", power: Power::Steer, gives: None, mouse: None,
            keys: vec![Arrow(Left), Arrow(Right)], other_keys: vec![Character('a'), Character('d')],
        },
        attack("fire", Power::Fireball),
        attack("sword", Power::Sword),
        attack("shoot", Power::Bow),
        attack("use", Power::Use),
    ];
    for id in SpellId::all() {
        let [key, other] = id.spell().keys.map(|key| if key == '\n' { UiKey::Enter } else { Character(key) });
        actions.push(HeroAction {
            name: id.spell().name, power: Power::Spell(id), gives: Some(Key::of_spell(id)), mouse: None,
            keys: vec![key], other_keys: vec![other],
        });
    }
    actions.push(HeroAction {
        name: "dash", power: Power::Dash, gives: Some(Key::Dash), mouse: Some(Mouse::Right),
        keys: vec![UiKey::Shift], other_keys: vec![Character('e')],
    });
    actions
}

impl HeroAction {
    pub fn is_movement(&self) -> bool {
        self.gives.is_none()
    }

    pub fn name_in<'a>(&self, world: &'a World) -> &'a str {
        let own = world.level.rules.words.fire.as_deref();
        own.filter(|_| self.gives == Some(Key::Fire)).unwrap_or(self.name)
    }

    fn mouse_in(&self, world: &World) -> Option<Mouse> {
        // In a siege the mouse builds.
        self.mouse.filter(|_| world.level.rules.has_mouse_aim && world.siege.is_none())
    }

    fn has(&self, press: Press, world: &World) -> bool {
        match press {
            Press::Key(key) => self.keys.contains(&key) || self.other_keys.contains(&key),
            Press::Mouse(button) => self.mouse_in(world) == Some(button),
        }
    }
}

/// The actions that the hero has on this level.
pub(crate) fn actions_in(world: &World) -> impl Iterator<Item = HeroAction> {
    hero_actions().into_iter().filter(|action| world.can(action.power))
}

/// A key with no action is "any key". A mouse button with no action does nothing.
pub(super) fn game_key(press: Press, world: &World) -> Option<Key> {
    match (actions_in(world).find(|action| action.has(press, world)), press) {
        (Some(HeroAction { gives: Some(key), .. }), _) => Some(key),
        (Some(_), Press::Key(key)) => key.direction().map(Key::towards),
        (None, Press::Key(_)) => Some(Key::Any),
        (_, Press::Mouse(_)) => None,
    }
}

/// The main key of each of the hero's actions and then of each command, with what it does.
pub(crate) fn key_line<'a>(
    world: &'a World,
    commands: &[Binding],
    choices: &KeyChoices,
) -> Vec<(String, &'a str)> {
    let hero = actions_in(world).map(|action| (choices.names(&action.keys), action.name_in(world)));
    hero.chain(commands.iter().map(|command| (choices.names(&command.keys[..1]), command.action)))
        .collect()
}

/// The message that a trigger is showing. An action in braces, such as `{fire}`, becomes the control
/// that this player has for it.
pub(crate) fn message_for(world: &World, device: &Device) -> Option<String> {
    let mut message = world.message()?.to_owned();
    for action in actions_in(world) {
        let control = match (device.is_touch, action.is_movement()) {
            (false, _) => device.keys.names(&action.keys),
            (true, true) => "the pad".into(),
            (true, false) => format!("the {} button", titled(action.name_in(world))),
        };
        let word = action.gives.map_or("move", Key::name);
        message = message.replace(&format!("{{{word}}}"), &control);
    }
    Some(message)
}

/// The key line for the HUD. It also names the mouse buttons, as in "Space/click".
pub(crate) fn key_line_with_mouse<'a>(
    world: &'a World,
    commands: &[Binding],
    choices: &KeyChoices,
) -> Vec<(String, &'a str)> {
    let mut line = key_line(world, commands, choices);
    for (action, (keys, _)) in actions_in(world).zip(&mut line) {
        if let Some(button) = action.mouse_in(world) {
            *keys = format!("{keys}/{}", click_name(button));
        }
    }
    line
}

fn click_name(button: Mouse) -> &'static str {
    match button {
        Mouse::Left => "click",
        Mouse::Right => "right click",
    }
}

/// The keys that the key line leaves out, in phrases such as "E or right click: dash".
pub(crate) fn other_keys(
    world: &World,
    commands: &[Binding],
    can_use: impl Fn(UiKey) -> bool,
) -> Vec<String> {
    let name = |keys: &[UiKey]| {
        let is_usable = !keys.is_empty() && keys.iter().all(|&key| can_use(key));
        is_usable.then(|| KeyChoices::default().names(keys))
    };
    let mut phrases = Vec::new();
    for action in actions_in(world) {
        let click = action.mouse_in(world).map(|button| click_name(button).to_owned());
        let ways: Vec<_> = name(&action.other_keys).into_iter().chain(click).collect();
        if !ways.is_empty() {
            phrases.push(format!("{}: {}", ways.join(" or "), action.name_in(world)));
        }
    }
    for command in commands {
        phrases.extend(name(&command.keys[1..]).map(|key| format!("{key}: {}", command.action)));
    }
    phrases
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::testing::scene_with;
    use serde_json::json;

    /// Every power has an action, and no two actions of one hero share a key.
    #[test]
    fn every_power_has_keys_of_its_own() {
        for hero in ["wizard", "knight", "ball", "ranger"] {
            let world = scene_with(&["W"], json!({"hero": hero, "dash_cooldown": 1}));
            assert_eq!(actions_in(&world).count(), world.cooldowns().count() + 1);
            let mut taken = Vec::new();
            for key in
                actions_in(&world).flat_map(|action| [action.keys, action.other_keys].concat())
            {
                assert!(!taken.contains(&key), "{key:?} is used twice for the {hero}");
                taken.push(key);
            }
        }
    }

    /// The HUD names the mouse buttons only on a level where they work.
    #[test]
    fn the_hud_names_the_mouse() {
        let keys = |has_mouse: bool| {
            let settings = json!({"hero": "knight", "dash_cooldown": 1, "mouse_aim": has_mouse});
            let scene = scene_with(&["W"], settings);
            let line = key_line_with_mouse(&scene, &[], &KeyChoices::default());
            line.into_iter().skip(1).map(|(keys, _)| keys).collect::<Vec<_>>()
        };
        assert_eq!(keys(true), ["Space/click", "Shift/right click"]);
        assert_eq!(keys(false), ["Space", "Shift"]);
    }

    /// Every action has keys that are the same on every keyboard layout.
    #[test]
    fn no_action_needs_a_letter() {
        let is_letter = |key: &UiKey| matches!(key, Character(place) if place.is_alphabetic());
        for action in hero_actions() {
            let sets = [action.keys, action.other_keys];
            let has_safe_set =
                sets.iter().any(|keys| !keys.is_empty() && !keys.iter().any(is_letter));
            assert!(has_safe_set, "{}", action.name);
        }
    }
}
