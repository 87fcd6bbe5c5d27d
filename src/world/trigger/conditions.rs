//! Works out figures, and whether conditions are true.

use super::finding::Scope;
use super::{Condition, Figure, Quantity, QuantityTest};
use crate::world::{BreedId, Side, Ticks, Tile, World};

/// How many cells can be counted in one step of work.
const CELLS_PER_STEP: usize = 16;

impl World {
    pub(super) fn are_true(&mut self, conditions: &[Condition], scope: &Scope) -> bool {
        conditions.iter().all(|condition| self.is_true(condition, scope))
    }

    fn is_true(&mut self, condition: &Condition, scope: &Scope) -> bool {
        self.triggers.work += 1;
        match condition {
            Condition::Compare(left, comparison, right) => {
                comparison.holds(self.value_of(left, scope), self.value_of(right, scope))
            }
            Condition::Exists(group) => self.count(group, scope) > 0,
            Condition::Chance(percent) => {
                i64::from(self.random.between(1..=100)) <= self.value_of(percent, scope)
            }
            Condition::Not(condition) => !self.is_true(condition, scope),
            Condition::Any(choices) => choices.iter().any(|each| self.are_true(each, scope)),
        }
    }

    pub(super) fn value_of(&mut self, figure: &Figure, scope: &Scope) -> i64 {
        match *figure {
            Figure::Number(number) => number.into(),
            Figure::Quantity(Quantity::Enemies, breed) => self.living_enemies(breed).into(),
            Figure::Quantity(quantity, breed) => {
                if quantity == Quantity::Bricks {
                    self.triggers.work += (self.tiles.size().area() / CELLS_PER_STEP) as u32;
                }
                self.quantity_of(quantity, breed).into()
            }
            Figure::Seconds => (self.age.0 / Ticks::PER_SECOND).into(),
            Figure::Variable(id) => self.triggers.variable(id).into(),
            Figure::Count(ref group) => self.count(group, scope).into(),
            Figure::Health => scope.me.and_then(|me| self.health_of(me)).unwrap_or(0).into(),
        }
    }

    /// Returns the value of a figure in one of the level's triggers. Call it on a copy of the world,
    /// because a figure may use random numbers.
    pub(crate) fn level_figure(&mut self, figure: &Figure) -> i64 {
        self.value_of(figure, &Scope::default())
    }

    /// Like `level_figure`, for a condition.
    pub(crate) fn is_true_for_level(&mut self, condition: &Condition) -> bool {
        self.is_true(condition, &Scope::default())
    }

    /// Returns the current value of the quantity that `test` compares.
    pub(crate) fn quantity(&self, test: QuantityTest) -> u32 {
        self.quantity_of(test.quantity, test.breed)
    }

    fn quantity_of(&self, quantity: Quantity, only: Option<BreedId>) -> u32 {
        let siege = self.siege.as_deref();
        match quantity {
            Quantity::Time => self.age.0,
            Quantity::Lives => self.triggers.lives,
            Quantity::Score => self.score,
            Quantity::Bricks => self.bricks_of_any_kind(),
            Quantity::Enemies => {
                self.enemies().filter(|enemy| only.is_none_or(|id| id == enemy.breed)).count()
                    as u32
            }
            Quantity::Beaten => {
                let is_counted = |breed| only.map_or(self.is_enemy(breed), |only| only == breed);
                let defeated = (0..).map(BreedId).zip(&self.triggers.defeated);
                defeated.filter(|&(breed, _)| is_counted(breed)).map(|(_, count)| count).sum()
            }
            Quantity::Wave => siege.map_or(0, |siege| siege.waves.begun),
            Quantity::Coins => siege.map_or(self.score, |siege| siege.coins),
            Quantity::Keep => siege.map_or(0, |siege| siege.keep),
            Quantity::Towers => siege.map_or(0, |siege| {
                siege.towers.iter().filter(|tower| tower.removed_at.is_none()).count() as u32
            }),
        }
    }

    fn is_enemy(&self, breed: BreedId) -> bool {
        self.level.breed(breed).side == Side::Enemy
    }

    pub(super) fn living_enemies(&mut self, only: Option<BreedId>) -> u32 {
        self.count_alive(|world, breed| world.is_enemy(breed) && only.is_none_or(|id| id == breed))
    }

    /// A member still counts until its `on beaten` has run. Otherwise an enemy that splits would
    /// leave no enemies for one tick, which could win the level.
    pub(super) fn count_alive(&mut self, is_counted: impl Fn(&Self, BreedId) -> bool) -> u32 {
        self.triggers.work += self.triggers.causes.len() as u32 / CELLS_PER_STEP as u32;
        let waiting = self.beaten_members().filter(|&(breed, _)| is_counted(self, breed)).count();
        waiting as u32 + self.count_members(is_counted)
    }

    pub(crate) fn bricks_of_any_kind(&self) -> u32 {
        self.tiles.count(Tile::is_brick) + self.coloured_bricks_left
    }
}
