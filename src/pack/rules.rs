//! The keys that say how a level plays. A level can set them, or a pack for all its levels.

use super::breeds::breed_named;
use super::config::MAX_LIVES;
use super::fields::ConfigReader;
use super::json::Json;
use super::keys::keys;
use super::kinds::{
    Integer, Kind, List, Maybe::OrNull, OneOf, OneOrMore, Seconds, Shape, Switch, Text, Tiles,
    one_of,
};
use super::triggers::{Owner, TriggerList, WinRequires};
use super::variables::{HudList, Variables};
use crate::assets::sound::Tune;
use crate::text::names::Named;
use crate::text::{is_same_key, quoted};
use crate::world::trigger::{Triggers, WinRequirement};
use crate::world::{
    BreedId, Direction, Hero, Hud, HudItem, PowerChoice, Rules, TILE, Theme, Ticks,
};
use std::sync::Arc;

const MAX_HERO_CHOICES: usize = 16;
pub(crate) const SPAWN_COUNT: Integer = Integer(0, 500);

keys! { Rules:
    "wizard_cooldown" wizard_cooldown: Seconds::FromZero => Ticks(20), PlayCustom,
        "Hero attacks every", "The time between two fireballs, or two swings of the sword.", required "0.3333";
    "enemy_cooldown" enemy_cooldown: Seconds::FromZero => Ticks::seconds(3), PlayCustom,
        "Enemies throw every", "The time between two throws, for an enemy that has no time of its own.", required "3.0";
    "hero" heroes: Heroes => vec![Hero::Wizard], PlayCustom,
        "Played as", "Who plays this level. With two, the player chooses.";
    "size" fits_text: MapSize => false, Play,
        "Map size", "A classic map is 36 by 33. With fit, a map is as large as its text.";
    "powers" powers: Powers => None, Play,
        "Hero's powers / the usual ones", "What the hero can do besides walking. Fire is any hero's attack.";
    "powerups" wants_random_pad: Switch => true, Play,
        "Random power-up", "Whether a map with no power-up pad gets one at a random place.";
    "time_limit" time_limit: OrNull(Seconds::AboveZero) => None, PlayCustom,
        "Time limit", "Seconds. Running out costs a life, and each second left scores.";
    "keep_map" keeps_map: Switch => false, PlayCustom,
        "Map stays changed", "Whether the map and what was collected stay as they are after a lost life, or a visit to another level.";
    "max_hearts" max_hearts: OrNull(Integer(1, MAX_LIVES)) => None, Play,
        "Most hearts / no limit", "The hero never has more hearts, or lives, than this.";
    "free_retries" has_free_retries: Switch => false, Play,
        "Free retries", "Whether a player who tries the level again gets full lives, and keeps the variables from earlier levels.";
    "dash_cooldown" dash_cooldown: OrNull(Seconds::FromZero) => None, PlayCustom,
        "Hero can dash every / as the powers say", "With none, the hero can dash only if that is one of the powers.";
    "mouse_aim" has_mouse_aim: Switch => false, PlayCustom,
        "Aim with the mouse", "Whether the mouse attacks and dashes towards the pointer.";
    "dash_any_angle" dashes_at_any_angle: Switch => false, Play,
        "Dash at any angle", "Whether a dash with the mouse goes at any angle, and not only left, right, up or down.";
    "spawns" spawns: Spawns => Vec::new(), PlayCustom,
        "Random enemies", "How many of each enemy appear at random places.";
    "spawn_distance" spawn_distance: Tiles(2) => 10 * TILE, PlayCustom,
        "They start away by", "The fewest tiles between the hero and a random enemy at the start.";
    "extra_health" extra_health: Integer(0, 999) => 0, PlayCustom,
        "Enemies take # more hits", "Added to the health of every enemy on this level.";
    "attack" attack: Integer(1, 999) => 1, Play,
        "Hero's damage", "How many hits one attack by the hero counts as.";
    "darkness" darkness: OrNull(Tiles(2)) => None, Play,
        "Dark beyond / not dark", "How far the hero sees. Torches light more. With none, it is not dark.";
    "barrel_gold" barrel_gold: OrNull(Integer(0, 100_000)) => None, Play,
        "Each barrel holds # points", "With none, a barrel may hold a heart instead.";
    "crates_crush" crates_crush: Switch => false, Play,
        "Crates crush enemies", "Whether a pushed crate crushes an enemy behind it, unless that is a guard.";
    "variables" variables: Variables => Vec::new(), Play,
        "Variables", "Numbers that triggers count with, each with its starting value.";
    "triggers" triggers: TriggerList(Owner::Level) => Triggers::default(), PlayCustom,
        "Triggers", "Goals and events, a line for each.";
    "hero_triggers" hero_triggers: TriggerList(Owner::Hero) => Triggers::default(), Play,
        "Hero's triggers", "What the hero does, a line for each.";
    "win_requires" win_requires: WinRequires => WinRequirement::default(), Play,
        "To win", "A condition. An exit, the gold or the last wave wins only while it is true.";
    "walks" walks: Directions => Direction::ALL.to_vec(), Play,
        "Hero can walk", "The ways that the hero can walk. The other ways only turn the hero.";
    "briefing" briefing: OrNull(Text::Shown) => None, Cosmetic,
        "Briefing", "A few sentences, shown as the level begins.";
    "par" par: OrNull(Seconds::AboveZero) => None, Cosmetic,
        "Time to beat", "A win in this time or less earns a medal.";
    "theme" theme: one_of::<Theme>() => Theme::Classic, Cosmetic,
        "Theme", "The look of floor and stone.";
    "tune" tune: OrNull(one_of::<Tune>()) => None, Cosmetic,
        "Tune / the usual one", "The music.";
    "hud" hud: HudList => Hud { items: HudItem::DEFAULT.to_vec(), variables: Vec::new() }, Cosmetic,
        "Shown in play", "What the bar under the map shows, where the level has a use for it.";
    "undo" has_undo: OrNull(Switch) => None, Cosmetic,
        "Undo / if needed", "For puzzles: a key takes back a move, and one tap moves one tile. It is on where a thing is pushable.";
    "goal" goal: OrNull(Text::Shown) => None, Cosmetic,
        "Words for the goal", "Your own words for the goal, such as Gems found. Its progress is shown after them.";
    "fill_window" fills_window: Switch => false, Cosmetic,
        "Fill the window", "Shows a small map as large as it fits. Without this, it is enlarged by a whole number.";
    .. has_hearts: false, exit_sprite: None, outfit: None, has_random_pad: true, words: Arc::default()
}

/// `classic` or `fit`. The value says whether it is `fit`.
struct MapSize;

impl MapSize {
    const WORDS: [&str; 2] = ["classic", "fit"];
}

impl Kind for MapSize {
    type Value = bool;

    fn expected(&self) -> String {
        "\"fit\" or \"classic\"".into()
    }

    fn read(&self, json: &Json, what: &str, fields: &mut ConfigReader) -> Option<bool> {
        let word = json.as_text().unwrap_or_default();
        let index = Self::WORDS.iter().position(|known| is_same_key(known, word));
        self.or_wrong(index.map(|index| index == 1), json, what, fields)
    }

    fn write(&self, &fits_text: &bool) -> Json {
        Json::text(Self::WORDS[usize::from(fits_text)])
    }

    fn shape(&self) -> Shape {
        Shape::Choice(Self::WORDS.into())
    }
}

/// One hero's name, or a list for the player to choose from.
struct Heroes;

impl Kind for Heroes {
    type Value = Vec<Hero>;

    fn expected(&self) -> String {
        one_of::<Hero>().expected()
    }

    fn read(&self, json: &Json, what: &str, fields: &mut ConfigReader) -> Option<Vec<Hero>> {
        if let [] | [_] = json.items() {
            let only = json.items().first().unwrap_or(json);
            return Some(vec![one_of().read(only, what, fields)?]);
        }
        let choices =
            List { of: one_of::<Hero>(), noun: "hero choice", least: 1, most: MAX_HERO_CHOICES };
        let heroes =
            choices.read(json, what, fields).filter(|heroes| heroes.len() == json.items().len())?;
        match heroes.iter().position(|hero| !hero.walks()) {
            Some(index) => {
                fields.wrong(&json.items()[index], "a hero to choose from", "one who walks")
            }
            None => Some(heroes),
        }
    }

    fn write(&self, heroes: &Vec<Hero>) -> Json {
        match heroes[..] {
            [hero] => Json::text(hero.name()),
            _ => Json::list(heroes.iter().map(|hero| Json::text(hero.name()))),
        }
    }

    fn shape(&self) -> Shape {
        Shape::List(Box::new(one_of::<Hero>().shape()))
    }
}

struct Powers;

impl Powers {
    const LIST: OneOrMore<OneOf<PowerChoice>> =
        OneOrMore(List { of: one_of(), noun: "power", least: 0, most: PowerChoice::WORDS.len() });

    fn all() -> impl Iterator<Item = PowerChoice> {
        PowerChoice::WORDS.iter().map(|&(power, _)| power)
    }
}

impl Kind for Powers {
    type Value = Option<Vec<PowerChoice>>;

    fn expected(&self) -> String {
        Self::LIST.expected()
    }

    /// The list is put in a fixed order, so that its order does not change the level's id.
    fn read(&self, json: &Json, what: &str, fields: &mut ConfigReader) -> Option<Self::Value> {
        let given = Self::LIST.read(json, what, fields)?;
        Some(Some(Self::all().filter(|power| given.contains(power)).collect()))
    }

    fn write(&self, powers: &Self::Value) -> Json {
        let usual = Self::all().filter(|&power| power != PowerChoice::Dash).collect();
        Self::LIST.write(powers.as_ref().unwrap_or(&usual))
    }

    fn shape(&self) -> Shape {
        Self::LIST.shape()
    }
}

struct Directions;

impl Directions {
    const LIST: OneOrMore<OneOf<Direction>> =
        OneOrMore(List { of: one_of(), noun: "direction", least: 0, most: Direction::ALL.len() });
}

impl Kind for Directions {
    type Value = Vec<Direction>;

    fn expected(&self) -> String {
        Self::LIST.expected()
    }

    fn read(&self, json: &Json, what: &str, fields: &mut ConfigReader) -> Option<Self::Value> {
        let given = Self::LIST.read(json, what, fields)?;
        Some(Direction::ALL.into_iter().filter(|way| given.contains(way)).collect())
    }

    fn write(&self, ways: &Self::Value) -> Json {
        Self::LIST.write(ways)
    }

    fn shape(&self) -> Shape {
        Self::LIST.shape()
    }
}

/// A count for each breed.
struct Spawns;

impl Kind for Spawns {
    type Value = Vec<(BreedId, u32)>;

    fn expected(&self) -> String {
        "an object such as {\"gremlin\": 3}".into()
    }

    fn read(&self, json: &Json, what: &str, fields: &mut ConfigReader) -> Option<Self::Value> {
        if !json.is_null() {
            self.expect_object(json, what, fields)?;
        }
        let mut spawns = Vec::new();
        for member in json.members() {
            let name = quoted(&member.key);
            match breed_named(&fields.known.breeds, &member.key) {
                None => fields.error(
                    member.key_offset,
                    format!("{what} has {name}, expected gremlin, hunter or one of `breeds`"),
                ),
                Some(id) if spawns.iter().any(|&(other, _)| other == id) => fields.repeated(member),
                Some(id) => {
                    spawns.push((id, SPAWN_COUNT.read(&member.json, &name, fields).unwrap_or(0)))
                }
            }
        }
        // The list is sorted by breed id, so that the order of the keys does not change the game.
        spawns.sort_unstable_by_key(|&(BreedId(id), _)| id);
        Some(spawns)
    }

    fn write(&self, spawns: &Self::Value) -> Json {
        Json::text(if spawns.is_empty() { "none" } else { "some" })
    }

    fn shape(&self) -> Shape {
        Shape::Counts
    }
}
