//! One player's gold, hero and dungeon, and what each building move does to them.

use super::{Dungeon, IllegalMove, Move, RaidReport};
use crate::pack::config::MAX_LIVES;
use crate::pack::duel::{DuelSettings, ShopItem};
use crate::pack::symbols::Thing;
use crate::text::names::names;
use crate::world::{Cell, Hero, Ticks};
use serde::{Deserialize, Serialize};

const MAX_TRAINING: u32 = 6;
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
    pub defences: u32,
    pub hero: u32,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Side {
    pub gold: u32,
    pub dungeon: Dungeon,
    pub weapon: Weapon,
    pub spent: Spending,
    /// How many times armour and attack have been bought.
    pub armour_bought: u32,
    attack_bought: u32,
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
            armour_bought: 0,
            attack_bought: 0,
            attack_round: 0,
            beaten: [0; Weapon::ALL.len()],
        }
    }

    pub fn hearts(&self, starting_hearts: u32, terms: &DuelSettings, round: u32) -> u32 {
        let grown = terms.hearts_per_round * (round - 1);
        (starting_hearts + grown + terms.armour_hearts * self.armour_bought).min(MAX_LIVES)
    }

    pub fn attack(&self, terms: &DuelSettings, round: u32) -> u32 {
        1 + self.attack_bought + (round - 1) / terms.attack_every
    }

    /// The attack before this round's purchase, which is a secret from the rival.
    pub fn known_attack(&self, terms: &DuelSettings, round: u32) -> u32 {
        self.attack(terms, round) - u32::from(self.attack_round == round)
    }

    pub fn training(&self, weapon: Weapon, terms: &DuelSettings) -> u32 {
        (self.beaten[weapon as usize] / terms.training).min(MAX_TRAINING)
    }

    /// What training takes off a weapon's cooldown.
    pub fn training_percent(&self, weapon: Weapon, terms: &DuelSettings) -> u32 {
        TRAINING_PERCENT * self.training(weapon, terms)
    }

    pub fn cooldown(&self, weapon: Weapon, terms: &DuelSettings) -> Ticks {
        let share = u64::from(100 - self.training_percent(weapon, terms));
        Ticks((u64::from(terms.cooldown_of(weapon.hero()).0) * share / 100).max(1) as u32)
    }

    pub fn armour_price(&self, terms: &DuelSettings) -> u32 {
        terms.armour.after(self.armour_bought)
    }

    /// Returns `None` if attack has already been bought in this round.
    pub fn attack_price(&self, terms: &DuelSettings, round: u32) -> Option<u32> {
        (self.attack_round != round).then(|| terms.attack.after(self.attack_bought))
    }

    pub fn income(&self, terms: &DuelSettings) -> u32 {
        terms.income + self.dungeon.earnings(terms)
    }

    pub(super) fn collect_rewards(&mut self, report: &RaidReport) {
        self.gold = self.gold.saturating_add(report.loot);
        self.beaten[self.weapon as usize] += report.beaten;
    }

    /// Returns the side after a building move. It works on a copy, so a refusal changes nothing.
    pub(super) fn after(
        &self,
        the_move: &Move,
        terms: &DuelSettings,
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
                let item = terms.shop_items.iter().find(|item| item.name == *name);
                let item = item.ok_or_else(|| IllegalMove::UnknownItem(name.clone()))?;
                if round < item.from_round {
                    return Err(IllegalMove::NotUntilRound(item.from_round));
                }
                side.buy(item, cell)?;
            }
            Move::Shift(..) | Move::Sell(_) if round < terms.move_and_sell_round => {
                return Err(IllegalMove::NotUntilRound(terms.move_and_sell_round));
            }
            Move::Shift(from, to) => {
                let item = side.dungeon.remove_item(from, terms)?;
                side.dungeon.place_item(item, to)?;
            }
            Move::Sell(cell) => {
                side.gold =
                    side.gold.saturating_add(side.dungeon.remove_item(cell, terms)?.cost / 2)
            }
            Move::Armour if self.hearts(0, terms, round) == MAX_LIVES => {
                return Err(IllegalMove::MaxHearts);
            }
            Move::Armour => {
                side.spent.hero += side.pay(self.armour_price(terms))?;
                side.armour_bought += 1;
            }
            Move::Attack => {
                side.spent.hero +=
                    side.pay(self.attack_price(terms, round).ok_or(IllegalMove::OncePerRound)?)?;
                side.attack_bought += 1;
                side.attack_round = round;
            }
            Move::Arm(weapon) if weapon == self.weapon => return Err(IllegalMove::SameWeapon),
            Move::Arm(weapon) => side.weapon = weapon,
            Move::Undo | Move::Done | Move::Raid(_) | Move::Retreat => {
                return Err(IllegalMove::NotRaiding);
            }
        }
        side.dungeon.check_routes_if_changed(&self.dungeon, terms)?;
        Ok(side)
    }

    fn buy(&mut self, item: &ShopItem, cell: Cell) -> Result<(), IllegalMove> {
        if self.dungeon.count(item.thing) >= item.most {
            return Err(IllegalMove::TooMany(item.most));
        }
        self.dungeon.place_item(item, cell)?;
        let cost = self.pay(item.cost)?;
        let budget =
            if item.income > 0 { &mut self.spent.income } else { &mut self.spent.defences };
        *budget = budget.saturating_add(cost);
        Ok(())
    }

    fn pay(&mut self, cost: u32) -> Result<u32, IllegalMove> {
        if cost > self.gold {
            return Err(IllegalMove::TooExpensive { short_by: cost - self.gold });
        }
        self.gold -= cost;
        Ok(cost)
    }
}
