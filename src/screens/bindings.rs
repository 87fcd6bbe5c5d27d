//! The one table of keys. The keyboard, the HUD's key line and the help page all read it.

use super::rebinding::KeyChoices;
use super::siege::{Control, Deed};
use super::{Button, Mouse};
use crate::world::Direction::{Down, Left, Right, Up};
use crate::world::input::Key;
use crate::world::{Power, World};

/// What a screen does for a key by itself. The game never hears of it, so no recording holds it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Command {
    Menu,
    Editor,
    Rewind,
    /// This level, as a new run.
    Again,
    /// Out of a duel's raid.
    Retreat,
    Siege(Control),
}

/// What a press asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Meaning {
    Game(Key),
    Screen(Command),
}

/// Something that the player can press.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Press {
    Button(Button),
    Mouse(Mouse),
}

/// One way to ask for a row's action, and its name on the screen.
#[derive(Clone, Copy)]
enum Way {
    Key(&'static str, Button),
    Keys(&'static str, &'static [Button]),
    /// Only on a level with mouse aim.
    Aiming(&'static str, Mouse),
}

/// What a row's keys mean.
#[derive(Clone, Copy)]
enum Gives {
    /// The one that the pressed key points in.
    Direction,
    Key(Key),
    Command(Command),
    /// The card of the shop that has the pressed digit.
    Card,
}

struct Binding {
    action: &'static str,
    gives: Gives,
    applies: fn(&World) -> bool,
    /// The HUD names the first. Some platforms cannot tell where a letter is, so each row needs a
    /// way that is no letter.
    ways: &'static [Way],
}

const fn letter(place: char) -> Button {
    Button::Character(place)
}

const fn of_siege(action: &'static str, control: Control, ways: &'static [Way]) -> Binding {
    Binding { action, gives: Gives::Command(Command::Siege(control)), applies: has_siege, ways }
}

fn has_siege(world: &World) -> bool {
    world.siege.is_some()
}

#[rustfmt::skip]
const DIGITS: &[Button] = &[
    letter('1'), letter('2'), letter('3'), letter('4'), letter('5'), letter('6'), letter('7'), letter('8'), letter('9'),
];
const ESCAPE: &[Way] = &[Way::Key("Esc", Button::Escape)];
const AGAIN: Way = Way::Key("F9", Button::Function(9));
const ATTACK: &[Way] =
    &[Way::Key("Space", Button::Character(' ')), Way::Aiming("click", Mouse::Left)];

/// In the order of the key line. A row for a `Command` counts only on a screen that offers it.
#[rustfmt::skip]
const TABLE: &[Binding] = &[
    Binding { action: "move", gives: Gives::Direction, applies: |world| world.can(Power::Walk), ways: &[
        Way::Keys("←↑↓→", &[Button::Arrow(Left), Button::Arrow(Up), Button::Arrow(Down), Button::Arrow(Right)]),
        Way::Keys("WASD", &[letter('w'), letter('a'), letter('s'), letter('d')]),
    ] },
    Binding { action: "steer", gives: Gives::Direction, applies: |world| world.can(Power::Steer), ways: &[
        Way::Keys("←→", &[Button::Arrow(Left), Button::Arrow(Right)]),
        Way::Keys("A and D", &[letter('a'), letter('d')]),
    ] },
    Binding { action: "fire", gives: Gives::Key(Key::Fire), applies: |world| world.can(Power::Fireball), ways: ATTACK },
    Binding { action: "frost", gives: Gives::Key(Key::Frost), applies: |world| world.can(Power::Frost), ways: &[
        Way::Key("F", letter('f')), Way::Key("Enter", Button::Enter),
    ] },
    Binding { action: "sword", gives: Gives::Key(Key::Fire), applies: |world| world.can(Power::Sword), ways: ATTACK },
    Binding { action: "shoot", gives: Gives::Key(Key::Fire), applies: |world| world.can(Power::Bow), ways: ATTACK },
    Binding { action: "dash", gives: Gives::Key(Key::Dash), applies: |world| world.can(Power::Dash), ways: &[
        Way::Key("Shift", Button::Shift), Way::Key("E", letter('e')), Way::Aiming("right click", Mouse::Right),
    ] },
    Binding { action: "build", gives: Gives::Card, applies: has_siege, ways: &[Way::Keys("1-9", DIGITS)] },
    Binding { applies: |world| world.siege.as_ref().is_some_and(|siege| siege.shop.len() > DIGITS.len()),
        ..of_siege("more towers", Control::MoreCards, &[Way::Key("0", letter('0'))]) },
    of_siege("cursor", Control::Cursor, &[Way::Key("C", letter('c')), Way::Key("Tab", Button::Tab)]),
    of_siege("upgrade", Control::Tower(Deed::Upgrade), &[Way::Key("U", letter('u')), Way::Key("PgUp", Button::PageUp)]),
    of_siege("repair", Control::Tower(Deed::Repair), &[Way::Key("R", letter('r')), Way::Key("End", Button::End)]),
    of_siege("target", Control::Tower(Deed::Target), &[Way::Key("T", letter('t')), Way::Key("PgDn", Button::PageDown)]),
    of_siege("sell", Control::Tower(Deed::Sell), &[Way::Key("X", letter('x')), Way::Key("Del", Button::Delete)]),
    of_siege("who comes", Control::Scout, &[Way::Key("I", letter('i')), Way::Key("F3", Button::Function(3))]),
    of_siege("wave", Control::Wave, &[Way::Key("N", letter('n')), Way::Key("F2", Button::Function(2))]),
    of_siege("pause", Control::Pause, &[Way::Key("P", letter('p')), Way::Key("F5", Button::Function(5))]),
    of_siege("speed", Control::NextPace, &[Way::Key("G", letter('g')), Way::Key("F8", Button::Function(8))]),
    of_siege("wave again", Control::GoBack, &[Way::Key("B", letter('b')), Way::Key("Home", Button::Home)]),
    Binding { action: "retreat", gives: Gives::Command(Command::Retreat), applies: |_| true, ways: &[Way::Key("R", letter('r')), Way::Key("End", Button::End)] },
    Binding { action: "again", gives: Gives::Command(Command::Again), applies: |world| !has_siege(world), ways: &[Way::Key("R", letter('r')), AGAIN] },
    Binding { action: "again", gives: Gives::Command(Command::Again), applies: has_siege, ways: &[AGAIN] },
    Binding { action: "rewind", gives: Gives::Command(Command::Rewind), applies: |_| true, ways: &[Way::Key("Bksp", Button::Backspace)] },
    Binding { action: "menu", gives: Gives::Command(Command::Menu), applies: |_| true, ways: ESCAPE },
    Binding { action: "editor", gives: Gives::Command(Command::Editor), applies: |_| true, ways: ESCAPE },
];

impl Way {
    fn label(self) -> &'static str {
        match self {
            Self::Key(label, _) | Self::Keys(label, _) | Self::Aiming(label, _) => label,
        }
    }

    fn presses(self) -> Vec<Press> {
        match self {
            Self::Key(_, button) => vec![Press::Button(button)],
            Self::Keys(_, buttons) => buttons.iter().copied().map(Press::Button).collect(),
            Self::Aiming(_, button) => vec![Press::Mouse(button)],
        }
    }
}

/// The rows that count on one level and one screen.
pub(crate) struct Bindings {
    rows: Vec<&'static Binding>,
    has_mouse_aim: bool,
    /// Only for naming them.
    pub choices: KeyChoices,
}

/// The games in which a key has a job.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Scope {
    Anywhere,
    Siege,
    Duel,
}

impl Binding {
    fn scope(&self) -> Scope {
        match (self.gives, self.ways) {
            (Gives::Card | Gives::Command(Command::Siege(_)), _) => Scope::Siege,
            // There its letter has another job.
            (Gives::Command(Command::Again), [_]) => Scope::Siege,
            (Gives::Command(Command::Retreat), _) => Scope::Duel,
            _ => Scope::Anywhere,
        }
    }
}

/// The first key of every action, in the order of the table, with what it does.
pub(super) fn first_keys() -> Vec<(Scope, String, Button)> {
    let mut keys = Vec::new();
    for row in TABLE {
        let buttons = match row.ways[0] {
            Way::Key(_, button) => vec![button],
            Way::Keys(_, buttons) => buttons.to_vec(),
            Way::Aiming(..) => Vec::new(),
        };
        for key in buttons {
            let deed = match (row.gives, key.direction()) {
                (Gives::Card, _) => format!("tower {}", key.label()),
                (Gives::Direction, Some(way)) => way.name().to_owned(),
                _ => row.action.to_owned(),
            };
            keys.push((row.scope(), deed, key));
        }
    }
    keys
}

impl Bindings {
    /// `commands` are those that the screen offers.
    pub fn of(world: &World, commands: &[Command]) -> Self {
        let is_offered = |row: &Binding| match row.gives {
            Gives::Direction | Gives::Key(_) | Gives::Card | Gives::Command(Command::Siege(_)) => {
                true
            }
            Gives::Command(command) => commands.contains(&command),
        };
        let rows = TABLE.iter().filter(|row| (row.applies)(world) && is_offered(row)).collect();
        let has_mouse_aim = world.level.rules.has_mouse_aim && !has_siege(world);
        Self { rows, has_mouse_aim, choices: KeyChoices::default() }
    }

    pub fn named_by(self, choices: &KeyChoices) -> Self {
        Self { choices: choices.clone(), ..self }
    }

    pub fn keep_only_commands(&mut self) {
        self.rows.retain(|row| matches!(row.gives, Gives::Command(_)));
    }

    fn ways_of(&self, row: &Binding) -> impl Iterator<Item = Way> {
        row.ways.iter().copied().filter(|way| self.has_mouse_aim || !matches!(way, Way::Aiming(..)))
    }

    /// A key that is in no row is "any key". A mouse button that is in none does nothing.
    pub fn meaning_of(&self, press: Press) -> Option<Meaning> {
        let has_it = |row: &Binding| self.ways_of(row).any(|way| way.presses().contains(&press));
        let gives = self.rows.iter().find(|row| has_it(row)).map(|row| row.gives);
        match (gives, press) {
            (Some(Gives::Key(key)), _) => Some(Meaning::Game(key)),
            (Some(Gives::Command(command)), _) => Some(Meaning::Screen(command)),
            (Some(Gives::Direction), Press::Button(button)) => {
                Some(Meaning::Game(Key::towards(button.direction()?)))
            }
            (Some(Gives::Card), Press::Button(button)) => {
                let place = DIGITS.iter().position(|&digit| digit == button)?;
                Some(Meaning::Screen(Command::Siege(Control::Card(place))))
            }
            (None, Press::Button(_)) => Some(Meaning::Game(Key::Any)),
            (Some(Gives::Direction | Gives::Card) | None, Press::Mouse(_)) => None,
        }
    }

    /// The key that does what a button of the siege does.
    pub fn label_of(&self, control: Control) -> String {
        let command = match control {
            Control::Card(place) => return self.choices.worded(&(place + 1).to_string()),
            Control::Menu => return ESCAPE[0].label().into(),
            Control::Pace(_) => Command::Siege(Control::NextPace),
            _ => Command::Siege(control),
        };
        let row =
            self.rows.iter().find(|row| matches!(row.gives, Gives::Command(own) if own == command));
        self.choices.worded(row.map_or("", |row| row.ways[0].label()))
    }

    /// Each row's first key, and what it does.
    pub fn key_line(&self) -> Vec<(String, &'static str)> {
        let name = |row: &Binding| self.choices.worded(row.ways[0].label());
        self.rows.iter().map(|row| (name(row), row.action)).collect()
    }

    /// Those that act for as long as they are down, by what they do.
    pub fn held_keys(&self) -> Vec<(&'static str, Button)> {
        let key_of = |row: &&Binding| match (row.gives, row.ways[0]) {
            (Gives::Key(_) | Gives::Command(Command::Rewind), Way::Key(_, button)) => {
                Some((row.action, button))
            }
            _ => None,
        };
        self.rows.iter().filter_map(key_of).collect()
    }

    /// What the key line leaves out, as "E or right click: dash".
    pub fn other_ways(&self) -> Vec<String> {
        let mut phrases = Vec::new();
        for row in &self.rows {
            let is_unchanged = |way: &Way| {
                let is_moved =
                    |press| matches!(press, Press::Button(key) if self.choices.own(key) != key);
                !way.presses().into_iter().any(is_moved)
            };
            let others = self.ways_of(row).skip(1).filter(is_unchanged);
            let labels: Vec<_> = others.map(Way::label).collect();
            if !labels.is_empty() {
                phrases.push(format!("{}: {}", labels.join(" or "), row.action));
            }
        }
        phrases
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::testing::scene_with;
    use serde_json::json;

    /// Every power has a row, and no row takes a key from another that counts at the same time.
    #[test]
    fn every_power_has_keys_of_its_own() {
        for hero in ["wizard", "knight", "ball", "ranger"] {
            let world = scene_with(&["W"], json!({"hero": hero, "dash_cooldown": 1}));
            let powers = Power::ALL.into_iter().filter(|&power| world.can(power));
            assert_eq!(Bindings::of(&world, &[]).key_line().len(), powers.count());

            let bindings = Bindings::of(&world, &[Command::Menu, Command::Rewind, Command::Again]);
            let mut taken = Vec::new();
            for press in
                bindings.rows.iter().flat_map(|row| row.ways).copied().flat_map(Way::presses)
            {
                assert!(!taken.contains(&press), "{press:?} is bound twice for the {hero}");
                taken.push(press);
            }
        }
    }

    /// Every action has a key that is the same on every layout.
    #[test]
    fn no_action_needs_a_letter() {
        let is_everywhere = |press: Press| match press {
            Press::Button(Button::Character(place)) => !place.is_alphabetic(),
            Press::Button(_) => true,
            Press::Mouse(_) => false,
        };
        for row in TABLE {
            let has_one = row.ways.iter().any(|&way| way.presses().into_iter().all(is_everywhere));
            assert!(has_one, "{}", row.action);
        }
    }
}
