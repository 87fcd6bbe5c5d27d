//! Kinds of enemy, as plain data. The gremlin and the hunter are two rows of one table, and a
//! config adds more.

use super::siege::Marcher;
use super::trigger::{TriggerEvent, Triggers};
use super::{TILE, Ticks};
use crate::assets::sprite::Sprite;
use crate::text::names::names;

/// An index into the level's table of breeds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct BreedId(pub u8);

impl BreedId {
    pub const GREMLIN: Self = Self(0);
    pub const HUNTER: Self = Self(1);
}

/// A speed in hundredths of a pixel per tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Speed(pub u16);

impl Speed {
    pub const ONE_PIXEL: Self = Self(100);
    /// The speed of a shot. A faster enemy would overtake its own shots.
    pub const FASTEST: Self = Self(400);
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Movement {
    /// Walks straight on, and turns at random when a wall is ahead.
    Wander,
    /// Takes the shortest path to a hero in sight, and wanders otherwise.
    Chase,
    /// Chases a hero in sight, and stands still otherwise.
    Lurk,
    Stand,
    /// Walks to the keep when it is part of a wave, and wanders otherwise.
    March,
}

names!(pub Movement { Wander "wander", Chase "chase", Lurk "lurk", Stand "stand", March "march" });

impl Movement {
    pub fn chases(self) -> bool {
        matches!(self, Self::Chase | Self::Lurk)
    }
}

/// Only an enemy hurts by touch, is shot by towers, and counts as an enemy.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Side {
    Enemy,
    Friend,
    Neutral,
}

names!(pub Side { Enemy "enemy", Friend "friend", Neutral "neutral" });

/// An attack that comes after a warning. A breed that has such an attack is a boss.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum BossAttack {
    Charge,
    Volley,
}

names!(pub BossAttack { Charge "charge", Volley "volley" });

/// What the hero gains by defeating an enemy.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Reward {
    Heart,
    Speed,
}

names!(pub Reward { Heart "heart", Speed "speed" });

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Breed {
    pub name: String,
    pub sprite: Sprite,
    pub help: Option<String>,
    pub speed: Speed,
    /// The number of hits needed to defeat the enemy.
    pub health: u32,
    /// The hearts that the hero loses to the enemy's touch or shot.
    pub damage: u32,
    pub movement: Movement,
    /// How far the enemy can see the hero, in pixels and in a straight line. With 0, it does not
    /// aim, and throws in the direction that it is moving.
    pub sight: i32,
    /// The sprite of what the enemy throws, if it throws anything.
    pub shot: Option<Sprite>,
    /// `None` means the level's `enemy_cooldown`.
    pub shot_cooldown: Option<Ticks>,
    /// Whether the enemy respawns after it is defeated.
    pub comes_back: bool,
    pub boss_attack: Option<BossAttack>,
    /// How many times larger than normal a member is. It still fits through any gap.
    pub scale: u32,
    /// The points for defeating the enemy. In a siege, the player also gets this many coins.
    pub bounty: u32,
    pub reward: Option<Reward>,
    /// How many tiles the enemy's touch knocks the hero back.
    pub knockback: u32,
    /// The lowest `attack` that hurts the enemy.
    pub immune_below: u32,
    /// Whether the exit stays shut while the enemy is alive.
    pub guards: bool,
    pub marcher: Marcher,
    pub side: Side,
    pub is_solid: bool,
    pub is_pushable: bool,
    /// Whether this is a neutral breed that the config gives a `health`.
    pub has_own_health: bool,
    pub triggers: Triggers,
}

impl Breed {
    /// Returns from how many pixels further away an attack hits a member, because of its size.
    pub fn extra_radius(&self) -> i32 {
        (self.scale as i32 - 1) * TILE / 2
    }

    /// Returns whether a member stops whoever walks into it.
    pub fn blocks(&self) -> bool {
        self.is_solid || self.is_pushable
    }

    /// Returns whether a member keeps a wall or a tower off its cell. A coin on the floor does not.
    pub fn takes_up_room(&self) -> bool {
        self.side == Side::Enemy || self.blocks() || self.movement != Movement::Stand
    }

    /// Attacks hurt every side but their own. They leave a neutral thing such as a box alone,
    /// unless its author has said how it breaks.
    pub fn is_hurt_by(&self, attacker: Side) -> bool {
        let can_break = || self.has_own_health || self.has_trigger(&TriggerEvent::Beaten);
        self.side != attacker && (self.side != Side::Neutral || can_break())
    }

    pub fn stops_shots_of(&self, attacker: Side) -> bool {
        let feels_shots = || self.blocks() || self.has_trigger(&TriggerEvent::Hit);
        self.is_hurt_by(attacker) || (self.side != attacker && feels_shots())
    }

    fn has_trigger(&self, event: &TriggerEvent) -> bool {
        self.triggers.iter().any(|trigger| trigger.event == *event)
    }
}
