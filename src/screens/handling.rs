//! What fingers do on a screen. Each screen says so, and `platform/touch.rs` does it.
#![cfg_attr(
    not(any(test, target_arch = "wasm32")),
    expect(dead_code, reason = "only a page has touch")
)]

use super::Button;
use super::bindings::Bindings;
use crate::world::{Point, Power, World};

/// What one finger does on the picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Grip {
    /// A drag steers, and a tap or a second finger is the attack key.
    Steer,
    /// It points while it is down, and clicks where it is lifted.
    Aim,
    /// Its whole stroke is made when it is lifted.
    Draw,
    /// A drag moves the view or a list, and a tap clicks.
    Browse,
}

pub(crate) struct Handling {
    pub grip: Grip,
    /// Where the hero is, if he can be steered.
    pub hero: Option<Point>,
    /// The keys that need a button, by what they do.
    pub keys: Vec<(&'static str, Button)>,
}

impl Handling {
    pub(super) fn of(grip: Grip) -> Self {
        Self { grip, hero: None, keys: Vec::new() }
    }

    pub(super) fn of_level(world: &World, bindings: &Bindings) -> Self {
        let is_steered = world.can(Power::Walk) || world.can(Power::Steer);
        Self {
            grip: if world.siege.is_some() { Grip::Aim } else { Grip::Steer },
            hero: is_steered.then(|| world.wizard.position.middle()),
            keys: bindings.held_keys(),
        }
    }
}
