//! Which settings a form shows. It leaves out those that would have no effect, and keeps the rarer
//! ones behind "More settings".

use super::document::Document;
use crate::pack::json::Json;
use crate::store::draft::{Genre, ItemKind, Setting};
use crate::text::is_same_key;
use crate::world::{Hero, Power};

/// The keys that are shown at first, wherever they apply.
#[rustfmt::skip]
const MAIN_KEYS: &[&str] = &[
    "side", "moves", "speed", "health", "damage", "solid", "pushable", "shot", "shot_cooldown", "travels",
    "cost", "reload", "range", "becomes",
    "name", "lives", "hearts", "hero", "powers", "powerups", "time_limit", "keep_map", "darkness", "spawns",
];

pub(super) fn is_main(setting: &Setting) -> bool {
    MAIN_KEYS.contains(&setting.key.name)
}

/// `others` are the other settings of the same form, with their values.
pub(super) fn applies(setting: &Setting, others: &[Setting], document: &Document) -> bool {
    let form = Values { settings: others, config: document.json() };
    let is_in = |kind: ItemKind| setting.object_path.beyond(&kind.table()).is_some();
    let key = setting.key.name;
    if is_in(ItemKind::Breed) {
        applies_to_breed(key, form)
    } else if is_in(ItemKind::Tower) {
        applies_to_tower(key, form)
    } else {
        applies_to_level(key, form, document)
    }
}

#[derive(Clone, Copy)]
struct Values<'a> {
    settings: &'a [Setting],
    config: &'a Json,
}

impl<'a> Values<'a> {
    fn get(self, key: &str) -> Option<&'a Json> {
        let setting = self.settings.iter().find(|setting| setting.key.name == key)?;
        Some(setting.value(self.config))
    }

    fn is(self, key: &str, word: &str) -> bool {
        self.get(key).is_some_and(|value| is_same_key(&value.as_typed(), word))
    }

    /// Whether the key has a value other than none or 0.
    fn has(self, key: &str) -> bool {
        self.get(key).is_some_and(|value| !value.is_null() && value.as_number() != Some(0.0))
    }
}

fn applies_to_breed(key: &str, breed: Values) -> bool {
    let marches = breed.is("moves", "march");
    let is_enemy = breed.is("side", "enemy");
    match key {
        "help" | "moves" | "health" | "bounty" => true,
        "armour" | "travels" | "attack" | "boss" => marches,
        "speed" => !breed.is("moves", "stand"),
        "damage" => is_enemy || breed.has("shot"),
        "shot" if marches => breed.has("attack"),
        _ if marches => false,
        "shot" => !breed.is("side", "neutral"),
        "shot_cooldown" => breed.has("shot"),
        "sight" => !breed.is("moves", "stand") || breed.has("shot") || breed.has("boss_attack"),
        "scale" => is_enemy,
        "solid" => !is_enemy && !breed.is("pushable", "true"),
        "pushable" => !is_enemy,
        "comes_back" | "boss_attack" | "gives" | "knockback" | "immune_below" | "guards" => {
            is_enemy
        }
        _ => true,
    }
}

fn applies_to_tower(key: &str, tower: Values) -> bool {
    let shoots = tower.has("damage") || tower.has("slow");
    match key {
        "bolt" | "range" | "splash" | "hits" | "aims" | "pierce" | "homing" => shoots,
        "reload" => shoots || tower.has("income"),
        "slow_time" => tower.has("slow"),
        _ => true,
    }
}

fn applies_to_level(key: &str, level: Values, document: &Document) -> bool {
    let view = &document.view;
    let walks = view.rules.has_walking_hero();
    let is_siege = view.genre == Genre::Siege;
    match key {
        // The map's own controls change its size, and `win_requires` is a goal.
        "size" | "win_requires" => false,
        "fill_window" => view.rules.fits_text,
        "time_limit" | "keep_map" | "max_hearts" | "free_retries" => !is_siege,
        "darkness" => view.rules.heroes != [Hero::None],
        "crates_crush" | "powerups" | "barrel_gold" | "undo" => walks && !is_siege,
        "powers" | "walks" | "spawns" | "extra_health" | "enemy_cooldown" => walks,
        "wizard_cooldown" | "attack" | "mouse_aim" => view.rules.hero_can_attack(),
        "dash_cooldown" => walks && (view.rules.powers.is_none() || view.rules.allows(Power::Dash)),
        "dash_any_angle" => view.rules.has_mouse_aim,
        "spawn_distance" => level.get("spawns").is_some_and(|counts| !counts.members().is_empty()),
        _ => true,
    }
}
