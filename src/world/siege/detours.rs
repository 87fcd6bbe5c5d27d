//! What a marcher does when its route keeps changing, or when it has no route. These rules make
//! sure that every wave ends.

use super::{RouteKind, Siege};
use crate::world::{Gremlin, Ticks};

/// A marcher that is turned back this many times stops going around towers.
const TURNS_TO_BREAK_THROUGH: u8 = 3;
/// A marcher gives up after this many turns. Only triggers can turn one that ignores towers.
const TURNS_TO_GIVE_UP: u8 = 20;
/// How long a marcher waits when only towers block it. A slamming wall opens sooner than this.
const WAIT_AT_TOWERS: Ticks = Ticks::seconds(5);
/// How long a marcher with no route at all waits before it gives up.
pub(crate) const MAX_WAIT: Ticks = Ticks::seconds(30);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Detours {
    /// The distance to the keep that the marcher expects at its next whole tile.
    expected_steps: Option<u16>,
    times_turned_back: u8,
    /// The value of the siege's `reroutings` when the marcher was last turned back.
    turned_at: u32,
    /// This is 0 while the marcher has a route. A level's first tick has age 1.
    stuck_since: Ticks,
}

impl Detours {
    pub fn take_step(&mut self) {
        self.expected_steps = self.expected_steps.map(|steps| steps.saturating_sub(1));
    }

    /// A longer route counts as being turned back. It counts again only after a tower is removed or
    /// the map changes, so building a maze in front of a marcher counts once.
    fn record_route(&mut self, steps: u16, reroutings: u32) {
        let is_longer = self.expected_steps.is_some_and(|expected| steps > expected);
        if is_longer && (self.times_turned_back == 0 || self.turned_at != reroutings) {
            self.times_turned_back += 1;
            self.turned_at = reroutings;
        }
        self.expected_steps = Some(steps);
        self.stuck_since = Ticks::ZERO;
    }

    /// Returns how long the marcher has had no route.
    fn record_no_route(&mut self, now: Ticks) -> Ticks {
        if self.stuck_since == Ticks::ZERO {
            self.stuck_since = now;
        }
        Ticks(now.0 - self.stuck_since.0)
    }
}

impl Siege {
    /// Lets a marcher on a whole tile decide to break through towers. Returns whether it gives up.
    /// A marcher that a solid thing holds up waits as if it had no route.
    pub(super) fn gives_up(&self, enemy: &mut Gremlin, is_held_up: bool, now: Ticks) -> bool {
        let cell = enemy.position.cell();
        let march = &mut enemy.march;
        let mut waited = Ticks::ZERO;
        match self.routes.steps_after_leaving(march.route_kind, cell).filter(|_| !is_held_up) {
            Some(steps) => march.detours.record_route(steps, self.reroutings),
            None => waited = march.detours.record_no_route(now),
        }
        let turns = march.detours.times_turned_back;
        let is_impatient =
            turns >= TURNS_TO_BREAK_THROUGH || (waited >= WAIT_AT_TOWERS && !is_held_up);
        let can_break_through =
            || self.routes.steps_after_leaving(RouteKind::ThroughTowers, cell).is_some();
        if march.route_kind == RouteKind::AroundTowers && is_impatient && can_break_through() {
            march.route_kind = RouteKind::ThroughTowers;
            march.detours = Detours::default();
            enemy.is_alert = true;
            return false;
        }
        turns >= TURNS_TO_GIVE_UP || waited >= MAX_WAIT
    }
}
