//! Tiny sieges for tests.

use super::{Scene, cell};
use crate::pack::{LoadError, Pack};
use crate::world::siege::{Order, Place, Preference, Refusal, Siege};
use crate::world::{COLUMNS, ROWS, Random};
use serde_json::{Value, json};

/// Returns a config with a tower or marcher for each feature. A marcher crosses a tile in 20 ticks.
pub(crate) fn siege_config(level: Value) -> Value {
    let tower = |mut more: Value| {
        more["sprite"] = json!("archer");
        more["cost"] = json!(10);
        more
    };
    let marcher = |mut more: Value| {
        more["sprite"] = json!("imp");
        more["moves"] = json!("march");
        more["health"] = json!(10);
        more["bounty"] = json!(5);
        more
    };
    json!({
        "lives": 3, "wizard_cooldown": 0.5, "enemy_cooldown": 1000,
        "legend": {"S": "gate", "K": "keep", ".": "road", ",": "turf", "~": "water"},
        "breeds": {
            "walker": marcher(json!({})),
            "knight": marcher(json!({"armour": 2, "damage": 3})),
            "flier": marcher(json!({"travels": "fly"})),
            "biter": marcher(json!({"attack": {"damage": 10}})),
            "slinger": marcher(json!({"attack": {"damage": 10, "range": 2}})),
            "ship": marcher(json!({"travels": "sail", "attack": {"damage": 4}})),
        },
        "siege": {
            "towers": {
                "arrow": tower(json!({"damage": 3, "upgrades": [{"cost": 20, "damage": 5, "health": 30}]})),
                "wall": tower(json!({})),
                "bomb": tower(json!({"damage": 3, "splash": 1, "hits": "walkers"})),
                "frost": tower(json!({"slow": 50, "range": 30, "slow_time": 5})),
                "thorn": tower(json!({"damage": 3, "aims": "row", "range": 30})),
                "spire": tower(json!({"damage": 3, "aims": "column", "range": 30})),
                "cannon": tower(json!({"damage": 3, "aims": "hand", "range": 8})),
                "mint": tower(json!({"income": 2})),
                "secret": tower(json!({"damage": 99})),
            },
            "research": {
                "secrets": {"stars": 2, "unlocks": "secret"},
                "fletching": {"stars": 1, "tower": "arrow", "damage": 100, "discount": 50},
                "purse": {"stars": 3, "coins": 50, "keep": 50},
            },
        },
        "levels": [{"layout": "a.txt", "siege": level}],
    })
}

/// `drawing` starts inside the border, so an order's column and row are each 1 more.
pub(crate) fn siege_map(drawing: &[&str]) -> String {
    let map = super::map(drawing);
    if drawing.concat().contains('E') { map } else { map.replace('E', "X") }
}

pub(crate) fn read_siege(drawing: &[&str], config: &Value) -> Result<Pack, LoadError> {
    Pack::from_text(&config.to_string(), &[("a.txt", &siege_map(drawing))])
}

pub(crate) fn siege_with(drawing: &[&str], level: Value) -> Scene {
    let pack = read_siege(drawing, &siege_config(level));
    Scene::of(&pack.unwrap_or_else(|error| panic!("{error}")), 0)
}

/// Returns a config with one wave of these groups, and these towers in place of the usual ones.
pub(crate) fn config_with_towers(mut towers: Value, groups: Value) -> Value {
    for tower in towers.as_object_mut().unwrap().values_mut() {
        tower["sprite"] = json!("archer");
        tower["cost"] = tower.get("cost").cloned().unwrap_or(json!(10));
    }
    let mut config = siege_config(json!({"waves": [{"groups": groups}]}));
    config["siege"] = json!({"towers": towers});
    config
}

/// Builds a siege with one wave, made of these groups.
pub(crate) fn siege(drawing: &[&str], groups: Value) -> Scene {
    siege_with(drawing, json!({"waves": [{"groups": groups}]}))
}

/// Returns waves of one marcher each.
pub(crate) fn waves_of(breeds: &[&str]) -> Value {
    breeds.iter().map(|breed| json!({"reward": 7, "groups": [{"breed": breed}]})).collect()
}

/// Returns a random order, usually for the top left corner, where a test's drawing is.
pub(crate) fn random_order(random: &mut Random, siege: &Siege) -> Order {
    let mut place =
        Place::from(cell(random.between(0..=8) as usize, random.between(0..=4) as usize));
    if random.between(0..=20) == 0 {
        place = Place(
            random.between(0..=COLUMNS as u32) as usize,
            random.between(0..=ROWS as u32) as usize,
        );
    }
    match random.between(0..=11) {
        0..=3 => Order::Build(random.pick(siege.kinds.iter()).unwrap().name.clone(), place),
        4..=5 => Order::Upgrade(place),
        6 => Order::Repair(place),
        7..=8 => Order::Sell(place),
        9 => Order::Target(random.pick(Preference::ALL.into_iter()).unwrap(), place),
        10 => Order::Aim(place),
        _ => Order::Wave,
    }
}

impl Scene {
    pub fn siege(&self) -> &Siege {
        self.siege.as_deref().unwrap()
    }

    pub fn healths(&self) -> Vec<u32> {
        self.gremlins.iter().map(|enemy| enemy.health).collect()
    }

    /// Returns why an order is refused, and checks that the order changed nothing.
    #[track_caller]
    pub fn refusal(&mut self, order: &str) -> Refusal {
        let before = self.game.world().clone();
        let script = crate::game::script::Script::parse("test", order).unwrap();
        let crate::game::script::ScriptStep::Order(order) = &script.steps[0] else {
            panic!("not an order")
        };
        let refusal = self.game.order(order).expect_err("it was carried out");
        assert!(*self.game.world() == before, "a refused order changed the world");
        refusal
    }
}
