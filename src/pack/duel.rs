//! The config's `duel`: prices and growth. With it, each of the pack's levels is a starting map.

use super::config::entries;
use super::fields::ConfigReader;
use super::json::Json;
use super::keys::{Keyed, keys};
use super::kinds::{Integer, Kind, Maybe::Given, Seconds, Shape, Switch, Text, object};
use super::symbols::{Entry, Thing};
use crate::text::{is_same_key, nearest, quoted};
use crate::world::{Breed, Hero, OnEnter, Ticks, Tile};
use std::collections::BTreeMap;

/// The shop has room for this many items.
const MAX_SHOP_ITEMS: usize = 17;
const GOLD: Integer = Integer(0, 100_000);
/// If nobody has reached the treasure by the end of this round, the richer player wins.
pub(crate) const LAST_ROUND: u32 = 30;
const ROUND: Integer = Integer(1, LAST_ROUND);

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct DuelSettings {
    pub gold: u32,
    pub income: u32,
    pub dig: u32,
    pub clock: Ticks,
    pub armour: Price,
    pub armour_hearts: u32,
    pub attack: Price,
    pub hearts_per_round: u32,
    pub attack_every: u32,
    pub training: u32,
    pub chest_gold: u32,
    pub move_and_sell_round: u32,
    pub shows_outfits: bool,
    sword: Ticks,
    bow: Ticks,
    wand: Ticks,
    pub shop_items: Vec<ShopItem>,
}

keys! { DuelSettings:
    "gold" gold: GOLD => 60, Play, "Start with # gold", "What each player has in the first round.";
    "income" income: GOLD => 20, Play, "Each round pays # gold", "Gold each round, besides what barrels and torches pay.";
    "dig" dig: GOLD => 1, Play, "Digging costs # gold", "The price of digging or filling one tile.";
    "clock" clock: Seconds::Whole(Integer(10, 900)) => Ticks::seconds(150), Play, "Time for a raid", "Seconds for both dungeons together.";
    "armour" armour: object::<Price>() => Price::default(), Play, "Armour", "Its price.";
    "armour_hearts" armour_hearts: Integer(1, 99) => 2, Play, "Armour's hearts", "What each piece adds.";
    "attack" attack: object::<Price>() => Price::default(), Play, "Attack", "Its price. It can be raised once a round.";
    "hearts_a_round" hearts_per_round: Integer(0, 99) => 1, Play, "Free hearts a round", "The hearts that a hero gains in each round.";
    "attack_every" attack_every: Integer(1, 99) => 3, Play, "Free attack every # rounds", "The hero does 1 more damage after this many rounds.";
    "training" training: Integer(1, 999) => 5, Play, "Weapon improves every # kills", "Beating this many monsters makes a weapon quicker.";
    "chest" chest_gold: GOLD => 0, Play, "A chest holds # gold", "A hero who cannot hurt the guardian raids for a chest. With 0 there is no chest.";
    "move_and_sell_from_round" move_and_sell_round: ROUND => 1, Play, "Move and Sell from round", "The first round in which things can be moved and sold.";
    "outfits" shows_outfits: Switch => false, Cosmetic, "Show armour and weapons", "The hero's picture changes with each upgrade.";
    "sword" sword: Seconds::FromZero => Ticks(24), Play, "Sword swings every", "Seconds between two swings.";
    "bow" bow: Seconds::FromZero => Ticks(36), Play, "Bow shoots every", "Seconds between two arrows.";
    "wand" wand: Seconds::FromZero => Ticks(30), Play, "Wand fires every", "Seconds between two fireballs.";
    "wares" shop_items: ShopItems => Vec::new(), Play, "Shop", "What the shop sells, by legend name.", required "{\"spikes\": {\"cost\": 5}}";
}

impl DuelSettings {
    pub fn cooldown_of(&self, hero: Hero) -> Ticks {
        match hero {
            Hero::Knight => self.sword,
            Hero::Ranger => self.bow,
            Hero::Wizard | Hero::Ball | Hero::None => self.wand,
        }
    }

    pub fn item_for(&self, thing: Thing) -> Option<&ShopItem> {
        self.shop_items.iter().find(|item| item.thing == thing)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Price {
    cost: u32,
    increase: u32,
}

keys! { Price:
    "cost" cost: GOLD => 20, Play, "First one costs # gold", "The price of the first.";
    "dearer" increase: GOLD => 10, Play, "Each next costs # more", "What each costs more than the last.";
}

impl Price {
    pub fn after(self, bought: u32) -> u32 {
        self.cost.saturating_add(self.increase.saturating_mul(bought))
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct ShopItem {
    pub name: String,
    pub thing: Thing,
    pub label: Option<String>,
    pub help: Option<String>,
    pub cost: u32,
    pub income: u32,
    pub most: u32,
    pub from_round: u32,
}

keys! { ShopItem:
    "label" label: Given(Text::Shown) => None, Cosmetic, "Name in the shop", "Its name in the shop.";
    "help" help: Given(Text::Shown) => None, Cosmetic, "Help text", "A line about it.";
    "cost" cost: Integer(1, GOLD.1) => 1, Play, "Costs # gold", "Selling it gives half.", required "5";
    "income" income: GOLD => 0, Play, "Each round pays # gold", "Gold each round, if a raider can reach it.";
    "most" most: Integer(1, 200) => 12, Play, "At most", "How many one dungeon may hold.";
    "from_round" from_round: ROUND => 1, Play, "In the shop from round", "The first round in which it can be bought.";
    .. name: String::new(), thing: Thing::FLOOR
}

/// Returns what a shop may sell: traps, obstacles, items, and breeds that are not guards.
pub(crate) fn for_sale(breeds: &[Breed]) -> Vec<Entry<'_>> {
    let mut all = entries(breeds, &[], &[]);
    all.retain(|entry| match entry.thing {
        Thing::Enemy(id) => !breeds[usize::from(id.0)].guards,
        Thing::Tile(Tile::Floor | Tile::Stone) | Thing::Start | Thing::PadOf(_) => false,
        Thing::OwnTile(..) | Thing::Tower(_) => false,
        Thing::Tile(tile) => {
            tile.points() == 0
                && matches!(
                    tile.properties().on_enter,
                    OnEnter::Nothing | OnEnter::PickUp | OnEnter::Trap
                )
        }
    });
    all
}

struct ShopItems;

impl Kind for ShopItems {
    type Value = Vec<ShopItem>;

    fn expected(&self) -> String {
        "an object such as {\"spikes\": {\"cost\": 5}}".into()
    }

    fn read(&self, json: &Json, what: &str, fields: &mut ConfigReader) -> Option<Self::Value> {
        self.expect_object(json, what, fields)?;
        let breeds = fields.known.breeds.clone();
        let for_sale = for_sale(&breeds);
        let mut shop_items = Vec::new();
        for member in fields.named(json, MAX_SHOP_ITEMS, "ware")? {
            let name = quoted(&member.key);
            let Some(entry) = for_sale.iter().find(|entry| is_same_key(entry.name, &member.key))
            else {
                let nearest = nearest(&member.key, for_sale.iter().map(|entry| entry.name));
                let expected =
                    format!("a trap, an obstacle, an item or a breed, such as `{nearest}`");
                fields.error(
                    member.key_offset,
                    format!("{name} cannot be a ware, expected {expected}"),
                );
                continue;
            };
            if let Some(item) =
                object::<ShopItem>().read(&member.json, &format!("the ware {name}"), fields)
            {
                shop_items.push(ShopItem { name: entry.name.into(), thing: entry.thing, ..item });
            }
        }
        Some(shop_items)
    }

    fn write(&self, shop_items: &Self::Value) -> Json {
        // The items are sorted by name, so that key order does not change a match's checksum.
        let mut by_name = BTreeMap::new();
        by_name.extend(shop_items.iter().map(|item| (&*item.name, item.id_values())));
        Json::object(by_name)
    }

    fn shape(&self) -> Shape {
        Shape::Named(Box::new(object::<ShopItem>().shape()))
    }
}
