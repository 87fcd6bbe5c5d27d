//! The player's input, one tick at a time. Keyboard, scripts, replays and the solver all use it.

use super::spells::{SPELLS, SpellId};
use crate::world::geometry::Direction;

/// Something that a player can hold down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Key {
    /// Walk left.
    Left,
    /// Walk right.
    Right,
    /// Walk up.
    Up,
    /// Walk down.
    Down,
    /// Cast a fireball.
    Fire,
    /// Cast a frost bolt.
    Frost,
    /// Some other key, which only the end screens notice.
    Any,
    /// Start the level again, at no cost.
    Restart,
    /// Dash, on a level that allows it.
    Dash,
    /// Attack and dash to the left without turning first, on a level with mouse aim.
    AimLeft,
    /// Attack and dash to the right, on a level with mouse aim.
    AimRight,
    /// Attack and dash upwards, on a level with mouse aim.
    AimUp,
    /// Attack and dash downwards, on a level with mouse aim.
    AimDown,
    /// Attack at any angle, towards the pointer set by [`Order::Point`](crate::Order::Point).
    AtPointer,
    /// An assist: while it is held, nothing but a time limit hurts the hero.
    Unhurtable,
    /// Cast a spell that was added to the table in `world/spells.rs`. [`Key::named`] finds it.
    #[non_exhaustive]
    Spell(u8),
}

/// Each key with its word in scripts, apart from added spells. The arrows and the aims are in the
/// order of `Direction`.
#[rustfmt::skip]
const FIXED_KEYS: [(Key, &str); 15] = [
    (Key::Left, "left"), (Key::Right, "right"), (Key::Up, "up"), (Key::Down, "down"),
    (Key::Fire, "fire"), (Key::Frost, "frost"), (Key::Any, "any"), (Key::Restart, "restart"),
    (Key::Dash, "dash"), (Key::AimLeft, "aim_left"), (Key::AimRight, "aim_right"),
    (Key::AimUp, "aim_up"), (Key::AimDown, "aim_down"), (Key::AtPointer, "at_pointer"),
    (Key::Unhurtable, "unhurtable"),
];
const AIMS: [Key; 4] = [Key::AimLeft, Key::AimRight, Key::AimUp, Key::AimDown];
/// `Keys` needs this many bits for each key.
const BITS: usize = 5;
const _: () = assert!(Key::ALL.len() * BITS <= 128, "`Keys` has room for 11 spells");

impl Key {
    /// The fixed keys, and then a key for each spell after the frost bolt.
    pub(crate) const ALL: [Self; FIXED_KEYS.len() + SPELLS.len() - 1] = {
        let mut all = [Self::Any; FIXED_KEYS.len() + SPELLS.len() - 1];
        let mut index = 0;
        while index < all.len() {
            all[index] = match index.checked_sub(FIXED_KEYS.len()) {
                None => FIXED_KEYS[index].0,
                Some(added) => Self::Spell(added as u8 + 1),
            };
            index += 1;
        }
        all
    };

    pub(crate) fn of_spell(SpellId(number): SpellId) -> Self {
        if number == 0 { Self::Frost } else { Self::Spell(number) }
    }

    /// Its index in `ALL`.
    fn number(self) -> usize {
        Self::ALL.iter().position(|&key| key == self).unwrap_or_default()
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Spell(number) => SpellId(number).spell().name,
            _ => FIXED_KEYS[self.number()].1,
        }
    }

    /// Finds the key that scripts call `word`. This is how to get the key of an added spell.
    ///
    /// ```
    /// # use gremlins::*;
    /// assert_eq!(Key::named("frost"), Some(Key::Frost));
    /// assert_eq!(Key::named("sideways"), None);
    /// ```
    pub fn named(word: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|key| key.name().eq_ignore_ascii_case(word))
    }

    pub(crate) fn towards(direction: Direction) -> Self {
        Self::ALL[direction as usize]
    }

    pub(crate) fn aiming(direction: Direction) -> Self {
        AIMS[direction as usize]
    }

    pub(crate) fn aim(self) -> Option<Direction> {
        Direction::ALL.into_iter().find(|&direction| Self::aiming(direction) == self)
    }

    pub(crate) fn direction(self) -> Option<Direction> {
        match self {
            Self::Left => Some(Direction::Left),
            Self::Right => Some(Direction::Right),
            Self::Up => Some(Direction::Up),
            Self::Down => Some(Direction::Down),
            _ => None,
        }
    }
}

/// A set of keys that remembers the order in which they were pressed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Keys(
    /// Each key takes `BITS` bits, and the newest is lowest. A key is its number plus 1; 0 ends the
    /// list.
    u128,
);

impl Keys {
    pub const NONE: Self = Self(0);

    pub fn newest_first(self) -> impl Iterator<Item = Key> {
        let mut rest = self.0;
        std::iter::from_fn(move || {
            let number = (rest as usize % (1 << BITS)).checked_sub(1)?;
            rest >>= BITS;
            Some(Key::ALL[number])
        })
    }

    pub fn oldest_first(self) -> impl Iterator<Item = Key> {
        self.newest_first().fold(Self::NONE, Self::pushed).newest_first()
    }

    /// Returns the directions of the held arrow keys, newest first.
    pub fn directions(self) -> impl Iterator<Item = Direction> {
        self.newest_first().filter_map(Key::direction)
    }

    pub fn is_empty(self) -> bool {
        self == Self::NONE
    }

    pub fn contains(self, key: Key) -> bool {
        self.newest_first().any(|held| held == key)
    }

    /// Returns this set with `key` added as the newest key.
    pub fn with(self, key: Key) -> Self {
        self.filtered(|held| held != key).pushed(key)
    }

    pub fn without(self, others: Self) -> Self {
        if others.is_empty() { self } else { self.filtered(|key| !others.contains(key)) }
    }

    #[inline(never)]
    pub fn filtered(self, keep: impl Fn(Key) -> bool) -> Self {
        self.oldest_first().filter(|&key| keep(key)).fold(Self::NONE, Self::pushed)
    }

    fn pushed(self, key: Key) -> Self {
        Self((self.0 << BITS) | (key.number() as u128 + 1))
    }
}

impl FromIterator<Key> for Keys {
    fn from_iter<I: IntoIterator<Item = Key>>(oldest_first: I) -> Self {
        oldest_first.into_iter().fold(Self::NONE, Self::with)
    }
}

/// The keys for one tick. A tap between two ticks counts as a key held for one tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Input {
    pub(crate) held: Keys,
    /// Keys that were also down on the previous tick, but were released and pressed again since.
    pub(crate) pressed_again: Keys,
}

impl Input {
    /// Creates an input in which these keys are down. The newest key comes last.
    pub fn holding(keys: &[Key]) -> Self {
        Self { held: keys.iter().copied().collect(), pressed_again: Keys::NONE }
    }

    pub(crate) fn without(self, key: Key) -> Self {
        let is_kept = |other| other != key;
        Self {
            held: self.held.filtered(is_kept),
            pressed_again: self.pressed_again.filtered(is_kept),
        }
    }

    /// Returns the keys that were newly pressed. `before` is the keys held on the previous tick.
    pub(crate) fn new_presses(self, before: Keys) -> Keys {
        self.held.without(before.without(self.pressed_again))
    }
}

/// Turns key presses and releases, which can come at any time, into one `Input` per tick.
#[derive(Clone, Debug, Default)]
pub(crate) struct Controls {
    down: Keys,
    /// Keys pressed since the last tick. They count for the next tick even if already released.
    pressed: Keys,
    next_tick: Keys,
    last_tick: Keys,
}

impl Controls {
    pub fn press(&mut self, key: Key) {
        self.pressed = self.pressed.with(key);
        self.make_newest(key);
    }

    pub fn release(&mut self, key: Key) {
        self.down = self.down.filtered(|held| held != key);
        if !self.pressed.contains(key) {
            self.next_tick = self.next_tick.filtered(|held| held != key);
        }
    }

    /// Presses and releases keys until exactly `keys` are down, in the same order.
    pub fn hold(&mut self, keys: Keys) {
        for key in self.down.without(keys).newest_first() {
            self.release(key);
        }
        let is_reordered = keys.oldest_first().zip(self.down.oldest_first()).any(|(a, b)| a != b);
        for key in keys.oldest_first() {
            if !self.down.contains(key) {
                self.press(key);
            } else if is_reordered {
                self.make_newest(key);
            }
        }
    }

    pub fn is_idle(&self) -> bool {
        self.next_tick.is_empty()
    }

    /// Returns the keys that were pressed and released again since the last tick.
    pub fn tapped(&self) -> Keys {
        self.pressed.without(self.down)
    }

    /// Returns the input for the next tick. Each press appears in exactly one input.
    pub fn take(&mut self) -> Input {
        let pressed_again = self
            .next_tick
            .filtered(|key| self.pressed.contains(key) && self.last_tick.contains(key));
        let input = Input { held: self.next_tick, pressed_again };
        self.last_tick = self.next_tick;
        self.next_tick = self.down;
        self.pressed = Keys::NONE;
        input
    }

    fn make_newest(&mut self, key: Key) {
        self.down = self.down.with(key);
        self.next_tick = self.next_tick.with(key);
    }
}
