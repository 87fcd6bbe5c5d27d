//! The keys that say how a level plays. Each may stand in a level, or in the pack for all its levels.

use super::fields::Fields;
use super::json::{Json, Value, is_same_key};
use crate::text::quoted;
use crate::world::{Breed, BreedId, Hero, Penalty, Rules, Theme};

pub(super) const RULE_KEYS: [&str; 11] = [
    "wizard_cooldown",
    "enemy_cooldown",
    "hero",
    "time_limit",
    "keep_map",
    "dash_cooldown",
    "mouse_aim",
    "spawns",
    "spawn_distance",
    "extra_health",
    "theme",
];
const THEMES: [(&str, Theme); 2] = [("classic", Theme::Classic), ("dungeon", Theme::Dungeon)];

/// `rules`, changed by whichever keys `object` has.
pub(super) fn read_rules(
    object: &Json,
    mut rules: Rules,
    breeds: &[Breed],
    fields: &mut Fields,
) -> Rules {
    for (key, json) in RULE_KEYS.into_iter().filter_map(|key| Some((key, object.get(key)?))) {
        read_rule(&mut rules, key, json, breeds, fields);
    }
    rules
}

fn read_rule(
    rules: &mut Rules,
    key: &str,
    json: &Json,
    breeds: &[Breed],
    fields: &mut Fields,
) -> Option<()> {
    match key {
        "wizard_cooldown" => rules.wizard_cooldown = fields.time(json, key)?,
        "enemy_cooldown" => rules.enemy_cooldown = fields.time(json, key)?,
        "hero" => rules.heroes = read_heroes(json, fields)?,
        "time_limit" if json.as_number() == Some(0.0) => {
            return fields.wrong(json, "`time_limit`", "more than 0 seconds, or null for none");
        }
        "time_limit" => {
            rules.time_limit = json.unless_null().and_then(|json| fields.time(json, key))
        }
        "dash_cooldown" => {
            rules.dash_cooldown = json.unless_null().and_then(|json| fields.time(json, key))
        }
        "mouse_aim" => rules.has_mouse_aim = fields.switch(json, key)?,
        "spawns" if json.unless_null().is_none() => rules.spawns.clear(),
        "spawns" => rules.spawns = read_spawns(json, breeds, fields)?,
        "spawn_distance" => rules.spawn_distance = fields.distance(json, key, 2)?,
        "extra_health" => rules.extra_health = fields.whole_number(json, key, 0..=999)?,
        "theme" => rules.theme = fields.choice(json, "`theme`", &THEMES)?,
        "keep_map" => match (fields.switch(json, key)?, rules.penalty) {
            (_, Penalty::Hearts) => fields.warning(
                json.offset,
                "`keep_map` is ignored, because with `hearts` no life is lost".into(),
            ),
            (keeps_map, _) => {
                rules.penalty = if keeps_map { Penalty::KeepMap } else { Penalty::Reload }
            }
        },
        _ => unreachable!("every one of RULE_KEYS has an arm"),
    }
    Some(())
}

/// One name, or a list for the player to choose from.
fn read_heroes(json: &Json, fields: &mut Fields) -> Option<Vec<Hero>> {
    match json.items() {
        [] => Some(vec![fields.choice(json, "`hero`", &Hero::NAMES)?]),
        several => several
            .iter()
            .map(|item| fields.choice(item, "a hero to choose from", Hero::WALKERS))
            .collect(),
    }
}

fn read_spawns(json: &Json, breeds: &[Breed], fields: &mut Fields) -> Option<Vec<(BreedId, u32)>> {
    if !matches!(json.value, Value::Object(_)) {
        return fields.wrong(json, "`spawns`", "an object such as {\"gremlin\": 3}");
    }
    let mut spawns = Vec::new();
    for member in json.members() {
        let name = quoted(&member.key);
        match breeds
            .iter()
            .position(|breed| is_same_key(&breed.name, &member.key))
            .map(|id| BreedId(id as u8))
        {
            None => fields.error(
                member.key_offset,
                format!("`spawns` has {name}, expected gremlin, hunter or one of `breeds`"),
            ),
            Some(id) if spawns.iter().any(|&(other, _)| other == id) => fields.repeated(member),
            Some(id) => spawns.extend(
                fields.whole_number(&member.json, &member.key, 0..=500).map(|count| (id, count)),
            ),
        }
    }
    // In the table's order, so that the order of the keys makes no difference to the game.
    spawns.sort_by_key(|&(BreedId(id), _)| id);
    Some(spawns)
}
