//! Slow effects on marchers. Each has its own duration, and the strongest active one applies.

use super::{MarchState, Rank};
use crate::world::{RulesVersion, Speed, Ticks, World};
use std::cmp::Reverse;
use std::collections::BTreeMap;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Slow {
    /// The percentage of its speed that the marcher loses.
    percent: u8,
    until: Ticks,
}

/// Weaker slow effects that will last longer than a stronger one. Few marchers have any, so they
/// are stored here and not in every enemy.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct WaitingSlows {
    /// The end time of each effect, sorted by marcher id and then with the strongest first.
    ends: BTreeMap<(u32, Reverse<u8>), Ticks>,
}

impl Slow {
    pub fn lasts(self, now: Ticks) -> bool {
        now < self.until
    }

    pub(super) fn applied_to(self, speed: Speed, now: Ticks) -> Speed {
        if self.lasts(now) { Speed(speed.0 * (100 - u16::from(self.percent)) / 100) } else { speed }
    }
}

impl WaitingSlows {
    pub fn slow_down(
        &mut self,
        march: &mut MarchState,
        rank: &Rank,
        now: Ticks,
        rules: RulesVersion,
    ) {
        let old = march.slow;
        let new = Slow { percent: rank.slow as u8, until: now.after(rank.slow_time) };
        let is_stronger = new.percent >= old.percent || !old.lasts(now);
        let (strong, weak) = if is_stronger { (new, old) } else { (old, new) };
        march.slow = strong;
        if weak.until > strong.until && rules.keeps_every_slow() {
            let until = self.ends.entry((march.id, Reverse(weak.percent))).or_default();
            *until = weak.until.max(*until);
        }
    }

    /// Gives each marcher whose slow has ended the strongest one that is waiting.
    pub fn resume(&mut self, world: &mut World) {
        self.ends.retain(|&(id, Reverse(percent)), &mut until| {
            let slow = Slow { percent, until };
            let Some(index) = world.marcher_index(id).filter(|_| slow.lasts(world.age)) else {
                return false;
            };
            let march = &mut world.gremlins[index].march;
            let must_wait = march.slow.lasts(world.age);
            if !must_wait {
                march.slow = slow;
            }
            must_wait
        });
    }
}
