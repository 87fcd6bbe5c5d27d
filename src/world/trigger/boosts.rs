//! The action `change`, which makes an attribute of a thing some percent larger or smaller.

use super::{Attribute, ThingId};
use crate::world::{Speed, Ticks, World};
use std::mem;

/// An attribute can shrink to nothing, or grow to this percentage of its normal value.
const MAX_PERCENT: i32 = 1000;
/// With this many running, a new change with a time does nothing.
const MAX_TIMED_BOOSTS: usize = 10_000;

/// For each attribute, the sum of the percentages that it has been changed by.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Boosts([i32; Attribute::ALL.len()]);

/// The list of these is sorted by the first three fields.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::world) struct TimedBoost {
    pub thing: ThingId,
    attribute: Attribute,
    percent: i32,
    pub until: Ticks,
}

impl Boosts {
    pub fn is_none(self) -> bool {
        self == Self::default()
    }

    /// Returns the changed value, rounded to the nearest whole number.
    pub fn apply(self, attribute: Attribute, value: u32) -> u32 {
        let percent = self.0[attribute as usize].clamp(-100, MAX_PERCENT - 100) + 100;
        ((u64::from(value) * percent as u64 + 50) / 100).try_into().unwrap_or(u32::MAX)
    }

    /// Returns a changed distance in pixels.
    pub fn range(self, pixels: i32) -> i32 {
        self.apply(Attribute::Range, pixels as u32) as i32
    }

    /// Returns a changed time between two attacks, which is at least 1 tick.
    pub fn reload(self, time: Ticks) -> Ticks {
        Ticks(self.apply(Attribute::Reload, time.0).max(1))
    }
}

impl World {
    /// Changes add up, except that the same timed change only starts its time again.
    pub(super) fn boost(
        &mut self,
        thing: ThingId,
        attribute: Attribute,
        percent: i64,
        time: Option<Ticks>,
    ) {
        let percent = percent.clamp(-100, MAX_PERCENT.into()) as i32;
        if let Some(until) = time.map(|time| self.age.after(time)) {
            let timed = &mut self.triggers.timed_boosts;
            self.triggers.work += 4 + timed.len() as u32 / 256;
            let key = |boost: &TimedBoost| (boost.thing, boost.attribute, boost.percent);
            match timed.binary_search_by_key(&(thing, attribute, percent), key) {
                Ok(index) => return timed[index].until = timed[index].until.max(until),
                Err(_) if timed.len() >= MAX_TIMED_BOOSTS => return,
                Err(index) => timed.insert(index, TimedBoost { thing, attribute, percent, until }),
            }
        }
        self.add_percent(thing, attribute, percent);
    }

    /// Ends the timed changes that `is_over` picks.
    pub(in crate::world) fn end_boosts(&mut self, is_over: impl Fn(&TimedBoost) -> bool) {
        let mut timed = mem::take(&mut self.triggers.timed_boosts);
        timed.retain(|boost| {
            if is_over(boost) {
                self.add_percent(boost.thing, boost.attribute, -boost.percent);
            }
            !is_over(boost)
        });
        self.triggers.timed_boosts = timed;
    }

    fn add_percent(&mut self, thing: ThingId, attribute: Attribute, percent: i32) {
        let add = |boosts: &mut Boosts| {
            let sum = &mut boosts.0[attribute as usize];
            *sum = sum.saturating_add(percent);
        };
        match thing {
            ThingId::Hero => add(&mut self.wizard.boosts),
            ThingId::Gremlin(id) => {
                let Some(index) = self.gremlin_index(id) else { return };
                let member = &mut self.gremlins[index];
                add(&mut member.boosts);
                let normal = self.level.breed(member.breed).speed;
                let speed = member.boosts.apply(Attribute::Speed, normal.0.into());
                member.speed = Speed(speed.min(Speed::FASTEST.0.into()) as u16);
            }
            ThingId::Tower(cell) => {
                if let Some(tower) = self.siege.as_mut().and_then(|siege| siege.tower_at_mut(cell))
                {
                    add(&mut tower.boosts);
                }
            }
            ThingId::Tile(..) => {}
        }
    }
}
