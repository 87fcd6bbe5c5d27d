//! Plays with the rules that an author has invented. The forecast cannot read triggers, so this
//! module finds out what they do by trying them in copies of the real world.

use crate::world::input::Keys;
use crate::world::siege::{Order, TowerKindId};
use crate::world::{Cell, Event, Random, Ticks, World};

/// A tower that is gone this soon after it was built works only once.
const FUSE_TIME: Ticks = Ticks::seconds(4);
/// How long a tower is watched to see whether it earns coins.
const TRIAL_TIME: Ticks = Ticks::seconds(40);
/// The coins and the keep of a trial, which must not run out.
const PLENTY: u32 = 10_000_000;
/// The lives that a trial's triggers see. Only the game knows the real number.
const LIVES: u32 = 3;

/// What a kind of tower is good for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    /// It has no triggers, so its attributes say everything.
    Plain,
    Earner,
    /// It disappears soon after it is built.
    Bomb,
    /// It does something else, such as shooting or helping its neighbours.
    Helper,
}

/// Returns the role of each kind of tower.
pub(super) fn find_roles(world: &World) -> Vec<Role> {
    let Some(siege) = world.siege.as_deref() else { return Vec::new() };
    let role_of = |index: usize| match siege.kinds[index].triggers.is_empty() {
        true => Role::Plain,
        false => try_tower(world, TowerKindId(index)).unwrap_or(Role::Helper),
    };
    (0..siege.kinds.len()).map(role_of).collect()
}

/// Plays the first wave with and without one tower, and compares the two.
fn try_tower(start: &World, kind: TowerKindId) -> Option<Role> {
    let mut without = start.clone();
    let siege = without.siege.as_mut()?;
    (siege.coins, siege.keep, siege.max_keep) = (PLENTY, PLENTY, PLENTY);
    let name = siege.kinds[kind.0].name.clone();
    _ = without.apply_order(&Order::Wave);
    let mut with = without.clone();
    let build = |&cell: &Cell| with.apply_order(&Order::Build(name.clone(), cell.into())).is_ok();
    let cell = start.tiles.cells().find(build)?;
    let spent = PLENTY - with.siege.as_ref()?.coins.min(PLENTY);
    play_and_click(&mut with, FUSE_TIME);
    if with.siege.as_ref()?.tower_at(cell).is_none() {
        return Some(Role::Bomb);
    }
    play_and_click(&mut with, Ticks(TRIAL_TIME.0 - FUSE_TIME.0));
    play_and_click(&mut without, TRIAL_TIME);
    let (with, without) = (with.siege?, without.siege?);
    // A tower that beats enemies also brings in coins, but it must stand near them.
    let earns = with.coins.saturating_add(spent) > without.coins;
    (earns && with.defeated <= without.defeated).then_some(Role::Earner)
}

fn play_and_click(world: &mut World, time: Ticks) {
    let mut random = Random::new(0);
    for tick in 0..time.0 {
        if tick % super::REACTION_TIME.0 == 0 {
            if let Some(click) = choose_click(world, false, &mut random) {
                _ = world.apply_order(&click);
            }
        }
        run_tick(world);
    }
}

fn run_tick(world: &mut World) {
    world.update(Keys::NONE);
    world.run_triggers(LIVES);
}

/// Picks something to click, unless that would harm the keep or lose the level. A click that
/// costs coins is made only if the builder `may_pay`.
pub(super) fn choose_click(world: &World, may_pay: bool, random: &mut Random) -> Option<Order> {
    if !world.level.cast.has_clicks {
        return None;
    }
    let click = Order::Click(random.pick(world.clickable_cells().into_iter())?.into());
    let mut trial = world.clone();
    trial.apply_order(&click).ok()?;
    run_tick(&mut trial);
    let (before, after) = (world.siege.as_ref()?, trial.siege.as_ref()?);
    let costs_life =
        |event: &Event| matches!(event, Event::LostByTrigger | Event::LivesSet(..LIVES));
    let is_safe = after.keep >= before.keep && !trial.events.iter().any(costs_life);
    (is_safe && (may_pay || after.coins >= before.coins)).then_some(click)
}
