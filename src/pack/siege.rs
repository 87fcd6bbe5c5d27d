//! The keys of a siege: a pack's towers and research, a level's waves, and a breed that marches.

use super::breeds::{MAX_NAME_LENGTH, Picture, breed_named, is_plain_name};
use super::fields::ConfigReader;
use super::json::{Json, Member};
use super::keys::{KeyInfo, Keyed, keys};
use super::kinds::{
    Distance, Integer, Kind, List,
    Maybe::{Given, OrNull},
    OneOrMore, Seconds, Shape, Switch, Text, object, one_of,
};
use super::triggers::ThingTriggers;
use crate::assets::sprite::Sprite;
use crate::text::{is_same_key, nearest, quoted, suggestion};
use crate::world::siege::*;
use crate::world::trigger::Triggers;
use crate::world::{BreedId, Movement, TILE, Ticks};
use std::sync::Arc;

const MAX_TOWER_KINDS: usize = 32;
const MAX_UPGRADES: usize = 8;
const MAX_BRANCHES: usize = 4;
const MAX_GROUPS: usize = 20;
const MAX_COINS: u32 = 1_000_000;
const AMOUNT: Integer = Integer(0, 100_000);
const BOOST: Integer = Integer(0, 500);

keys! { Marcher:
    "armour" armour: AMOUNT => 0, Play,
        "Armour", "This much is taken off the damage of each hit, down to 1.";
    "travels" travel: one_of::<Travel>() => Travel::Walk, Play,
        "Travels", "It walks on roads and floor, flies over everything, or sails on water.";
    "attack" attack: OrNull(object::<Attack>()) => None, Play,
        "Attacks towers", "If it does, it goes through towers and not round them.";
    "boss" is_boss: Switch => false, Cosmetic,
        "Is a boss", "Whether it is announced, and has a large health bar.";
}

keys! { Attack:
    "damage" damage: Integer(1, AMOUNT.1) => 1, Play,
        "Damage", "To a tower, or to the castle if a ship shoots at it.";
    "range" range: Distance => 0, Play,
        "Reaches", "With 0, it hits only a tower that is in its way.";
    "reload" reload: Seconds::FromZero => Ticks::seconds(1), Play,
        "Attacks every", "The time between two blows.";
}

keys! { Rank:
    "sprite" sprite: Picture(Sprite::ArrowTower) => Sprite::ArrowTower, Cosmetic,
        "picture", "It may have a frame for each rank.", required "\"siege/tower_arrow\"";
    "bolt" bolt: Picture(Sprite::ArrowBolt) => Sprite::ArrowBolt, Cosmetic,
        "Shoots", "The picture of its shot.";
    "help" help: Given(Text::Shown) => None, Cosmetic,
        "Help text", "A line about it, for the shop.";
    "cost" cost: Integer(1, MAX_COINS) => 1, Play,
        "Costs # coins", "The price of building it, or of this upgrade.", required "20";
    "health" health: Integer(1, AMOUNT.1) => 20, Play,
        "Health", "The damage that destroys it.";
    "damage" damage: AMOUNT => 0, Play,
        "Damage", "The damage of each shot. A wall or a helper has 0.";
    "range" range: Distance => 3 * TILE, Play,
        "Shoots as far as", "How far it shoots.";
    "reload" reload: Seconds::FromZero => Ticks::seconds(1), Play,
        "Shoots every", "The time between two shots, or between two payments.";
    "splash" splash: Distance => 0, Play,
        "Blast reaches", "A shot also hits every enemy that is this near to its target.";
    "slow" slow: Integer(0, 90) => 0, Play,
        "Slows enemies by # %", "The percentage of its speed that a target loses.";
    "slow_time" slow_time: Seconds::AboveZero => Ticks::seconds(2), Play,
        "Slows them for", "How long an enemy stays slow.";
    "income" income: AMOUNT => 0, Play,
        "Earns # coins", "It earns this much each time that it could shoot.";
    "hits" hits: TargetKinds => Travel::ALL.to_vec(), Play,
        "Can hit", "The enemies that it can shoot at. Sailors are ships.";
    "aims" aims: one_of::<AimMode>() => AimMode::Automatic, Play,
        "Aims", "Self: by itself. Row or column: only along that line. Hand: where the player points.";
    "pierce" pierce: Integer(1, 100) => 1, Play,
        "Each shot can hit", "How many enemies one shot can hit, one after another.";
    "homing" is_homing: Switch => true, Play,
        "Shots follow enemies", "If not, a shot flies straight and can miss.";
}

keys! { ResearchItem:
    "label" label: Given(Text::Shown) => None, Cosmetic,
        "Name on the screen", "You can change this later, and players keep what they bought.";
    "stars" stars: Integer(1, 3000) => 1, Cosmetic,
        "Costs # stars", "Its price.", required "2";
    "unlocks" unlocks: Given(TowerName) => None, PlayCustom,
        "Unlocks", "A tower that cannot be built without it.";
    "tower" tower: Given(TowerName) => None, PlayCustom,
        "Only for / all towers", "The one tower that it improves. With none, it improves all.";
    "branches" includes_branches: Switch => false, PlayCustom,
        "Also for what it becomes", "Whether that tower keeps this after it is upgraded to another.";
    "damage" damage: BOOST => 0, PlayCustom,
        "More damage # %", "Percent more damage.";
    "range" range: BOOST => 0, PlayCustom,
        "More range # %", "Percent more range.";
    "haste" haste: BOOST => 0, PlayCustom,
        "Faster shots # %", "Percent more bolts or payments in the same time.";
    "health" health: BOOST => 0, PlayCustom,
        "More tower health # %", "Percent more health for towers.";
    "discount" discount: Integer(0, 90) => 0, PlayCustom,
        "Cheaper by # %", "Percent off building and upgrading.";
    "coins" coins: BOOST => 0, PlayCustom,
        "More starting coins # %", "Percent more coins at the start.";
    "keep" keep: BOOST => 0, PlayCustom,
        "More castle health # %", "Percent more health for the castle.";
    .. name: String::new()
}

keys! { TowerCatalog:
    "towers" towers: Towers => Vec::new(), PlayCustom,
        "Towers", "Kinds of tower.", required "{\"arrow\": {\"sprite\": \"archer\", \"cost\": 20}}";
    "research" research: Research => Vec::new(), PlayCustom,
        "Research", "What stars can buy.";
}

keys! { Group:
    "breed" breed: MarcherName => BreedId::GREMLIN, PlayCustom,
        "Enemy", "One of your enemies that march.", required "\"runner\"";
    "count" count: Integer(1, 1000) => 1, Play,
        "How many", "How many come.";
    "every" every: Seconds::Wait => Ticks::seconds(1), Play,
        "One comes every", "With 0, they all come at once.";
    "delay" delay: Seconds::Wait => Ticks::ZERO, Play,
        "First one comes after", "The time from the start of the wave.";
    "health" health: Integer(1, 1_000_000) => 100, Play,
        "Health # %", "Compared with this enemy's usual health.";
    "gate" gate: Given(Integer(1, 1000)) => None, Play,
        "From gate", "Counted from 1, in reading order. With none, each that suits in turn.";
    .. gates: Vec::new()
}

keys! { Wave:
    "groups" groups: List { of: object::<Group>(), noun: "group", least: 1, most: MAX_GROUPS } => Vec::new(), Play,
        "groups", "Who comes.", required "[{\"breed\": \"runner\", \"count\": 5}]";
    "reward" reward: Integer(0, MAX_COINS) => 0, Play,
        "Reward # coins", "The player gets this when the whole wave is beaten.";
}

keys! { SiegeSettings:
    "coins" coins: Integer(0, MAX_COINS) => 100, Play,
        "Start with # coins", "What the player has before the first wave.";
    "keep" keep: Integer(1, MAX_COINS) => 20, Play,
        "Castle health", "The damage that it can take.";
    "offers" offers: Given(List { of: TowerName, noun: "tower", least: 1, most: MAX_TOWER_KINDS }) => None, PlayCustom,
        "Towers for sale / all", "The towers that can be built here. With none, all that are not upgrades.";
    "break" break_time: Seconds::Wait => Ticks::seconds(15), Play,
        "Time between waves", "Seconds from the end of a wave to the next.";
    "spell_damage" spell_damage: AMOUNT => 1, Play,
        "Hero's damage", "What one hit by the hero does to an enemy in a wave.";
    "endless" endless: Given(Integer(0, 100)) => None, Play,
        "Endless, harder by # %", "The waves repeat for ever, each with this many percent more health.";
    "waves" waves: List { of: object::<Wave>(), noun: "wave", least: 1, most: MAX_WAVES } => Vec::new(), Play,
        "Waves", "In the order of coming.", required "[{\"groups\": [{\"breed\": \"runner\"}]}]";
    .. catalog: Arc::default(), has_attackers: false, skipped_waves: 0
}

/// The keys that belong to a tower as a whole, and not to each rank.
struct WholeTower {
    recharge: Ticks,
    becomes: Vec<TowerKindId>,
    overrides: Vec<Json>,
    triggers: Triggers,
}

keys! { WholeTower:
    "recharge" recharge: Seconds::Wait => Ticks::ZERO, PlayCustom,
        "Can be bought every", "The player must wait this long before buying another.";
    "becomes" becomes: OneOrMore(List { of: TowerName, noun: "tower", least: 0, most: MAX_BRANCHES }) => Vec::new(), PlayCustom,
        "Can be upgraded to", "The player chooses one of these, after its last upgrade.";
    "upgrades" overrides: List { of: Upgrade, noun: "upgrade", least: 0, most: MAX_UPGRADES } => Vec::new(), PlayCustom,
        "upgrades", "Each gives the attributes that it changes.";
    "triggers" triggers: ThingTriggers => Triggers::default(), PlayCustom,
        "triggers", "What it does, a line for each.";
}

pub(crate) fn whole_tower_keys() -> Vec<KeyInfo> {
    WholeTower::descriptions()
}

impl Rank {
    /// Returns the keys of an upgrade. They are the keys of a rank, but all are optional.
    pub fn upgrade_keys() -> Vec<KeyInfo> {
        Self::descriptions().into_iter().map(|key| KeyInfo { example: None, ..key }).collect()
    }
}

/// An upgrade is kept as JSON here. It is applied later, on top of the previous rank.
struct Upgrade;

impl Kind for Upgrade {
    type Value = Json;

    fn expected(&self) -> String {
        object::<Rank>().expected()
    }

    fn read(&self, json: &Json, what: &str, fields: &mut ConfigReader) -> Option<Json> {
        fields.object(json, what, &Rank::names())?;
        Some(json.clone())
    }

    fn write(&self, json: &Json) -> Json {
        json.clone()
    }

    fn shape(&self) -> Shape {
        Shape::Object(Rank::upgrade_keys())
    }
}

/// Returns a table's members. Their names are used in scripts and options, so spaces are errors.
fn named_objects<'j>(
    json: &'j Json,
    most: usize,
    noun: &str,
    keys: &[&str],
    fields: &mut ConfigReader,
) -> Option<Vec<&'j Member>> {
    let mut members = Vec::new();
    for member in fields.named(json, most, noun)? {
        let name = quoted(&member.key);
        if !is_plain_name(&member.key) || member.key.contains(' ') {
            let expected = format!("up to {MAX_NAME_LENGTH} letters, digits or `_`");
            fields.error(
                member.key_offset,
                format!("a {noun} is called {name}, expected {expected}"),
            );
        }
        if fields.object(&member.json, &format!("the {noun} {name}"), keys).is_some() {
            members.push(member);
        }
    }
    Some(members)
}

struct Towers;

impl Kind for Towers {
    type Value = Vec<TowerKind>;

    fn expected(&self) -> String {
        "an object with a member for each tower, and at least one".into()
    }

    fn read(&self, json: &Json, what: &str, fields: &mut ConfigReader) -> Option<Self::Value> {
        self.or_wrong(json.members().first(), json, what, fields)?;
        let keys = [Rank::names(), WholeTower::names()].concat();
        let mut kinds = Vec::new();
        let members = named_objects(json, MAX_TOWER_KINDS, "tower", &keys, fields)?;
        // A tower may become one that is defined after it.
        fields.known.towers = members.iter().map(|member| member.key.clone()).collect();
        for member in members {
            let mut rank = Rank::read(&member.json, fields);
            let mut ranks = vec![rank.clone()];
            let WholeTower { recharge, becomes, overrides, .. } =
                WholeTower::read(&member.json, fields);
            for upgrade in overrides {
                rank = rank.with_keys_of(&upgrade, fields);
                ranks.push(rank.clone());
            }
            if becomes.contains(&TowerKindId(kinds.len())) {
                let message =
                    format!("{} becomes itself, expected another tower", quoted(&member.key));
                fields.error(member.key_offset, message);
            }
            kinds.push(TowerKind {
                name: member.key.clone(),
                ranks,
                becomes,
                recharge,
                triggers: Triggers::default(),
            });
        }
        Some(kinds)
    }

    fn write(&self, kinds: &Self::Value) -> Json {
        Json::list(kinds.iter().map(|kind| Json::text(&kind.name)))
    }

    fn shape(&self) -> Shape {
        let keys = [Rank::descriptions(), WholeTower::descriptions()].concat();
        Shape::Named(Box::new(Shape::Object(keys)))
    }
}

struct Research;

impl Kind for Research {
    type Value = Vec<ResearchItem>;

    fn expected(&self) -> String {
        "an object such as {\"sharp_arrows\": {\"stars\": 2, \"damage\": 20}}".into()
    }

    fn read(&self, json: &Json, what: &str, fields: &mut ConfigReader) -> Option<Self::Value> {
        self.expect_object(json, what, fields)?;
        let keys = ResearchItem::names();
        let members = named_objects(json, MAX_RESEARCH_ITEMS, "research topic", &keys, fields)?;
        let item = |member: &Member| ResearchItem {
            name: member.key.clone(),
            ..ResearchItem::read(&member.json, fields)
        };
        Some(members.into_iter().map(item).collect())
    }

    fn write(&self, items: &Self::Value) -> Json {
        Json::list(items.iter().map(|item| Json::text(&item.name)))
    }

    fn shape(&self) -> Shape {
        Shape::Named(Box::new(object::<ResearchItem>().shape()))
    }
}

impl TowerCatalog {
    /// Looks up research by name. The error is a message about the first unknown name.
    pub fn research_named(&self, names: &[impl AsRef<str>]) -> Result<OwnedResearch, String> {
        let mut research = OwnedResearch::default();
        for name in names.iter().map(AsRef::as_ref) {
            let Some(index) = self.research.iter().position(|item| is_same_key(&item.name, name))
            else {
                let hint = suggestion(name, self.research.iter().map(|item| &*item.name));
                return Err(format!("the game has no research called {}{hint}", quoted(name)));
            };
            research = research.with(index);
        }
        Ok(research)
    }

    pub fn names_of(&self, research: OwnedResearch) -> Vec<String> {
        self.owned(research).map(|item| item.name.clone()).collect()
    }
}

struct TowerName;

impl Kind for TowerName {
    type Value = TowerKindId;

    fn expected(&self) -> String {
        "the name of one of the game's `towers`".into()
    }

    fn read(&self, json: &Json, what: &str, fields: &mut ConfigReader) -> Option<TowerKindId> {
        let name = json.as_text().unwrap_or_default();
        let towers = &fields.known.towers;
        if let Some(index) = towers.iter().position(|known| is_same_key(known, name)) {
            return Some(TowerKindId(index));
        }
        let nearest = nearest(name, towers.iter().map(String::as_str));
        fields.wrong(json, what, &such_as(self.expected(), nearest))
    }

    fn write(&self, kind: &TowerKindId) -> Json {
        Json::literal(kind.0)
    }

    fn shape(&self) -> Shape {
        Shape::Tower
    }
}

struct MarcherName;

impl Kind for MarcherName {
    type Value = BreedId;

    fn expected(&self) -> String {
        "the name of one of `breeds` that has \"moves\": \"march\"".into()
    }

    fn read(&self, json: &Json, what: &str, fields: &mut ConfigReader) -> Option<BreedId> {
        let name = json.as_text().unwrap_or_default();
        let breeds = &fields.known.breeds;
        let marches = |id: &BreedId| breeds[usize::from(id.0)].movement == Movement::March;
        if let Some(id) = breed_named(breeds, name).filter(marches) {
            return Some(id);
        }
        let marchers = breeds.iter().filter(|breed| breed.movement == Movement::March);
        let nearest = nearest(name, marchers.map(|breed| &*breed.name));
        fields.wrong(json, what, &such_as(self.expected(), nearest))
    }

    fn write(&self, breed: &BreedId) -> Json {
        Json::literal(breed.0)
    }

    fn shape(&self) -> Shape {
        Shape::Marcher
    }
}

fn such_as(expected: String, nearest: &str) -> String {
    if nearest.is_empty() { expected } else { format!("{expected}, such as `{nearest}`") }
}

/// One of walkers, fliers and sailors, or a list of them.
struct TargetKinds;

impl Kind for TargetKinds {
    type Value = Vec<Travel>;

    fn expected(&self) -> String {
        "walkers, fliers or sailors, or a list of those".into()
    }

    fn read(&self, json: &Json, what: &str, fields: &mut ConfigReader) -> Option<Self::Value> {
        let words = if json.items().is_empty() { std::slice::from_ref(json) } else { json.items() };
        fields.within_limit(json, words.len(), Travel::ALL.len(), "target")?;
        let mut targets = Vec::new();
        for word in words {
            let text = word.as_text().unwrap_or_default();
            let is_meant = |travel: &Travel| {
                is_same_key(travel.travellers(), text) || is_same_key(travel.name(), text)
            };
            let travel = Travel::ALL.into_iter().find(is_meant);
            targets.push(self.or_wrong(travel, word, what, fields)?);
        }
        Some(Travel::ALL.into_iter().filter(|travel| targets.contains(travel)).collect())
    }

    fn write(&self, targets: &Self::Value) -> Json {
        Json::list(targets.iter().map(|travel| Json::text(travel.travellers())))
    }

    fn shape(&self) -> Shape {
        Shape::List(Box::new(Shape::Choice(Travel::ALL.map(Travel::travellers).into())))
    }
}
