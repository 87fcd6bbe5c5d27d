//! The solver's goals from triggers: where to go to fire the triggers that win or change the map.

use super::cost_map::OBJECTIVE_COST;
use crate::world::trigger::{Quantity, QuantityTest, Trigger, TriggerAction, TriggerEvent};
use crate::world::{Cell, Gremlin, Side, Tile, World};

/// The cost in ticks of each enemy or brick that is left. It exceeds the walk to the next one.
const TARGET_COST: u32 = 1500;
/// The cost falls by this much for each point of health that those enemies have lost.
const DAMAGE_BONUS: u32 = 20;

#[derive(Default)]
pub(super) struct TriggerGoals {
    /// Reaching any one of these cells makes progress.
    pub places: Vec<Cell>,
    /// The cost of everything that is left to do, not counting the walk.
    pub cost: u32,
}

impl TriggerGoals {
    /// Combines the goals of all useful triggers, so that the solver goes to the nearest first.
    pub fn of(world: &World) -> Self {
        let mut goals = Self::default();
        let triggers = world.level.rules.triggers.iter().enumerate();
        for (index, trigger) in triggers {
            if !world.has_fired(index) && is_useful(trigger) {
                goals.add(trigger, world);
            }
        }
        goals
    }

    /// Returns whether there is nothing to do except stay alive.
    pub fn is_waiting(&self) -> bool {
        self.places.is_empty() && self.cost > 0
    }

    fn add(&mut self, trigger: &Trigger, world: &World) {
        let mut places = Vec::new();
        let mut cost = OBJECTIVE_COST;
        for test in trigger.tests().filter(|test| test.quantity != Quantity::Lives) {
            let value = world.quantity(test);
            if !test.is_true_for(value) {
                cost = cost.saturating_add(remaining_cost(test, value, world, &mut places));
            }
        }
        match trigger.event {
            TriggerEvent::Every(period) if trigger.wins() => {
                cost += period.0.saturating_sub(world.age.0)
            }
            _ => {}
        }
        if places.is_empty() {
            places.extend(trigger.required_cell());
        }
        self.places.append(&mut places);
        self.cost = self.cost.saturating_add(cost);
    }
}

fn is_useful(trigger: &Trigger) -> bool {
    let changes_things =
        trigger.tile_changes().next().is_some() || trigger.spawns().next().is_some();
    (trigger.wins() || changes_things) && !trigger.actions.contains(&TriggerAction::Lose)
}

/// Returns the cost of making `test` true, and adds the `places` where its value can be changed.
fn remaining_cost(test: QuantityTest, value: u32, world: &World, places: &mut Vec<Cell>) -> u32 {
    let gap = value.abs_diff(test.target());
    let cost = gap.saturating_mul(TARGET_COST);
    match test.quantity {
        Quantity::Time if value < test.target() => gap,
        Quantity::Beaten | Quantity::Enemies => {
            let mut damage = 0;
            // With no breed named, only enemies count, and not a pet or a box.
            let counts = |member: &&Gremlin| match test.breed {
                Some(breed) => member.breed == breed,
                None => member.side == Side::Enemy,
            };
            for enemy in world.gremlins.iter().filter(counts) {
                places.push(enemy.position.cell());
                damage += world.level.full_health(enemy.breed) - enemy.health;
            }
            cost - (damage * DAMAGE_BONUS).min(TARGET_COST / 2)
        }
        Quantity::Bricks => {
            places.extend(world.tiles.cells_where(Tile::is_brick));
            cost
        }
        _ => 0,
    }
}
