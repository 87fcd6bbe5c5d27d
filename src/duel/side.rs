//! One player's gold, hero and dungeon, and what each building move does to them.

use super::{Dungeon, IllegalMove, Move, Report};
use crate::pack::config::MOST_LIVES;
use crate::pack::duel::{ShopItem, Terms};
use crate::pack::symbols::Thing;
use crate::text::names::names;
use crate::world::{Cell, Hero, Ticks};
use serde::{Deserialize, Serialize};

const MOST_TRAINING: u32 = 6;
/// What each step of training takes off a weapon's cooldown.
const TRAINING_PERCENT: u32 = 6;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Weapon {
    Sword,
    Bow,
    Wand,
}

names!(pub Weapon { Sword "sword", Bow "bow", Wand "wand" });

impl Weapon {
    pub fn hero(self) -> Hero {
        match self {
            Self::Sword => Hero::Knight,
            Self::Bow => Hero::Ranger,
            Self::Wand => Hero::Wizard,
        }
    }
}

/// How much gold has been spent on each kind of thing.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Spending {
    pub income: u32,
    pub hindrances: u32,
    pub hero: u32,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Side {
    pub gold: u32,
    pub dungeon: Dungeon,
    pub weapon: Weapon,
    pub spent: Spending,
    /// How many times armour and attack have been bought.
    armours: u32,
    attacks: u32,
    /// The last round in which attack was bought.
    attack_round: u32,
    /// How many monsters have been killed with each weapon.
    beaten: [u32; Weapon::ALL.len()],
}

impl Side {
    pub(super) fn new(dungeon: Dungeon, gold: u32) -> Self {
        Self {
            gold,
            dungeon,
            weapon: Weapon::Sword,
            spent: Spending::default(),
            armours: 0,
            attacks: 0,
            attack_round: 0,
            beaten: [0; Weapon::ALL.len()],
        }
    }

    pub fn hearts(&self, at_first: u32, terms: &Terms, round: u32) -> u32 {
        let grown = terms.hearts_a_round * (round - 1);
        (at_first + grown + terms.armour_hearts * self.armours).min(MOST_LIVES)
    }

    pub fn attack(&self, terms: &Terms, round: u32) -> u32 {
        1 + self.attacks + (round - 1) / terms.attack_every
    }

    pub fn training(&self, weapon: Weapon, terms: &Terms) -> u32 {
        (self.beaten[weapon as usize] / terms.training).min(MOST_TRAINING)
    }

    pub fn cooldown(&self, weapon: Weapon, terms: &Terms) -> Ticks {
        let share = u64::from(100 - TRAINING_PERCENT * self.training(weapon, terms));
        Ticks((u64::from(terms.cooldown_of(weapon.hero()).0) * share / 100).max(1) as u32)
    }

    pub fn armour_price(&self, terms: &Terms) -> u32 {
        terms.armour.after(self.armours)
    }

    /// Returns `None` if attack has already been bought in this round.
    pub fn attack_price(&self, terms: &Terms, round: u32) -> Option<u32> {
        (self.attack_round != round).then(|| terms.attack.after(self.attacks))
    }

    pub fn income(&self, terms: &Terms) -> u32 {
        terms.income + self.dungeon.earnings(terms)
    }

    pub(super) fn take_spoils(&mut self, report: &Report) {
        self.gold = self.gold.saturating_add(report.loot);
        self.beaten[self.weapon as usize] += report.beaten;
    }

    /// Returns the side after a building move. It works on a copy, so a refusal changes nothing.
    pub(super) fn after(
        &self,
        the_move: &Move,
        terms: &Terms,
        round: u32,
    ) -> Result<Self, IllegalMove> {
        let mut side = self.clone();
        match *the_move {
            Move::Dig(cell) => {
                side.dungeon.replace(cell, Thing::STONE, Thing::FLOOR)?;
                side.pay(terms.dig)?;
            }
            Move::Fill(cell) => {
                side.dungeon.replace(cell, Thing::FLOOR, Thing::STONE)?;
                side.pay(terms.dig)?;
            }
            Move::Buy(ref name, cell) => {
                let ware = terms.wares.iter().find(|ware| ware.name == *name);
                side.buy(ware.ok_or_else(|| IllegalMove::UnknownWare(name.clone()))?, cell)?;
            }
            Move::Shift(from, to) => {
                let ware = side.dungeon.lift(from, terms)?;
                side.dungeon.set_down(ware, to)?;
            }
            Move::Sell(cell) => {
                side.gold = side.gold.saturating_add(side.dungeon.lift(cell, terms)?.cost / 2)
            }
            Move::Armour if self.hearts(0, terms, round) == MOST_LIVES => {
                return Err(IllegalMove::MostHearts);
            }
            Move::Armour => {
                side.spent.hero += side.pay(self.armour_price(terms))?;
                side.armours += 1;
            }
            Move::Attack => {
                side.spent.hero +=
                    side.pay(self.attack_price(terms, round).ok_or(IllegalMove::OnceARound)?)?;
                side.attacks += 1;
                side.attack_round = round;
            }
            Move::Arm(weapon) if weapon == self.weapon => return Err(IllegalMove::AlreadyArmed),
            Move::Arm(weapon) => side.weapon = weapon,
            Move::Undo | Move::Done | Move::Raid(_) | Move::Retreat => {
                return Err(IllegalMove::NotRaiding);
            }
        }
        side.dungeon.prove_unless_as_open_as(&self.dungeon, terms)?;
        Ok(side)
    }

    fn buy(&mut self, ware: &ShopItem, cell: Cell) -> Result<(), IllegalMove> {
        if self.dungeon.count(ware.thing) >= ware.most {
            return Err(IllegalMove::TooMany(ware.most));
        }
        self.dungeon.set_down(ware, cell)?;
        let cost = self.pay(ware.cost)?;
        let account =
            if ware.income > 0 { &mut self.spent.income } else { &mut self.spent.hindrances };
        *account = account.saturating_add(cost);
        Ok(())
    }

    fn pay(&mut self, cost: u32) -> Result<u32, IllegalMove> {
        if cost > self.gold {
            return Err(IllegalMove::TooDear { short_by: cost - self.gold });
        }
        self.gold -= cost;
        Ok(cost)
    }
}
