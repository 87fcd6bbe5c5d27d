//! The config's `breeds`: enemies that an author makes from attributes and a picture.

use super::fields::ConfigReader;
use super::json::{Json, Member};
use super::keys::{Keyed, keys};
use super::kinds::{
    Integer, Kind,
    Maybe::{Given, OrNull},
    Seconds, Shape, Switch, Text, Tiles, one_of,
};
use super::symbols;
use super::triggers::ThingTriggers;
use crate::assets::sprite::{self, CustomSprite, Sprite};
use crate::text::{is_same_key, quoted};
use crate::world::siege::{Marcher, Travel};
use crate::world::trigger::Triggers;
use crate::world::{BossAttack, Breed, BreedId, Movement, Reward, Side, Speed, TILE};

const MAX_BREEDS: usize = 60;
pub(crate) const MAX_CUSTOM_SPRITES: usize = 64;
pub(super) const MAX_NAME_LENGTH: usize = 24;
/// The default sight of a breed that needs to see the hero.
const DEFAULT_SIGHT: i32 = 8 * TILE;

keys! { Breed:
    "sprite" sprite: Picture(Sprite::Gremlin) => Sprite::Gremlin, Cosmetic,
        "picture", "One of ours, or one of your own. It faces right.", required "\"bat\"";
    "help" help: Given(Text::Shown) => None, Cosmetic,
        "Help text", "One line for the help page. With none, the game describes it.";
    "speed" speed: SpeedValue => Speed::ONE_PIXEL, PlayCustom,
        "Speed # × a gremlin's", "A gremlin goes 3 tiles a second. The hero is twice as fast.";
    "health" health: Integer(1, 999) => 1, PlayCustom,
        "Takes # hits", "How many hits it takes to beat it. A tower may do several at once.";
    "damage" damage: Integer(1, 99) => 1, PlayCustom,
        "Does # damage", "How many hearts its touch or its shot costs. In a tower defence, how much it hurts the castle.";
    "moves" movement: one_of::<Movement>() => Movement::Wander, PlayCustom,
        "How it moves", "Wander: goes anywhere. Chase: runs at a hero in sight. Lurk: waits, then chases. Stand: stays still. March: comes in a wave.";
    "sight" sight: Tiles(0) => 0, PlayCustom,
        "Sees up to", "It chases or aims at a hero who is this near. With 0, it throws the way that it moves.";
    "shot" shot: OrNull(Picture(Sprite::Slime)) => None, PlayCustom,
        "Throws / nothing", "The picture of what it throws.";
    "shot_cooldown" shot_cooldown: Given(Seconds::FromZero) => None, PlayCustom,
        "Throws every / the level's time", "The time between two throws.";
    "comes_back" comes_back: Switch => false, PlayCustom,
        "Comes back", "Whether it reappears far away when it is beaten.";
    "boss_attack" boss_attack: OrNull(one_of::<BossAttack>()) => None, PlayCustom,
        "Boss attack", "Makes it a boss, with a health bar and this attack.";
    "scale" scale: Integer(1, 3) => 1, Play,
        "Size # × the usual", "A larger one is easier to hit, and a frost bolt holds it for less time.";
    "bounty" bounty: Integer(0, 100_000) => 0, Play,
        "Reward # points", "What the player gets for beating it. This is coins in a tower defence, and gold in a duel.";
    "gives" reward: OrNull(one_of::<Reward>()) => None, Play,
        "Gives the hero / nothing", "What the hero gains by beating it.";
    "knockback" knockback: Integer(0, 10) => 0, Play,
        "Knocks the hero back # tiles", "How far its touch throws a hero who has hearts.";
    "immune_below" immune_below: Integer(1, 999) => 1, Play,
        "Weakest hit that hurts", "A hit with less damage than this does nothing to it.";
    "guards" guards: Switch => false, Play,
        "Guards the exit", "Whether the exit is shut until it is beaten.";
    "side" side: one_of::<Side>() => Side::Enemy, Play,
        "Side", "Only an enemy hurts by touch and is shot by towers. A friend shoots at enemies. An object is neutral.";
    "solid" is_solid: Switch => false, Play,
        "Blocks the way", "Whether it blocks whoever walks.";
    "pushable" is_pushable: Switch => false, Play,
        "Can be pushed", "Whether the hero can push it.";
    "triggers" triggers: ThingTriggers => Triggers::default(), Play,
        "triggers", "What it does, a line for each.";
    .. name: String::new(), marcher: Marcher::default(), has_own_health: false
}

impl Breed {
    /// Returns the breeds that every pack has, in the order of their ids.
    pub fn built_in() -> Vec<Self> {
        let base = |name: &str, sprite| Self {
            name: name.into(),
            sprite,
            comes_back: true,
            ..Self::default()
        };
        vec![
            Self { shot: Some(Sprite::Slime), ..base("gremlin", Sprite::Gremlin) },
            Self {
                movement: Movement::Chase,
                sight: DEFAULT_SIGHT,
                ..base("hunter", Sprite::Hunter)
            },
        ]
    }

    pub fn built_in_named(name: &str) -> Option<Self> {
        Self::built_in().into_iter().find(|breed| is_same_key(&breed.name, name))
    }
}

#[derive(PartialEq)]
pub(crate) struct Breeds {
    /// A `BreedId` is an index into this table. The built-in breeds come first.
    pub table: Vec<Breed>,
    /// One line about each breed, for the help page and the editor.
    pub help: Vec<String>,
    /// The pack's custom sprites, each with the offset in the config where it is first named.
    pub own_sprites: Vec<(CustomSprite, usize)>,
}

impl Breeds {
    /// An author's picture plays its frames in a loop. The frames of most built-in ones are states
    /// or variants, and do not.
    pub(super) fn looping_sprites(&self) -> Vec<Sprite> {
        let animated = symbols::TABLE.iter().filter(|entry| entry.is_animated);
        let mut sprites: Vec<_> = animated.map(|entry| entry.sprite).collect();
        for (index, (own, _)) in self.own_sprites.iter().enumerate() {
            if sprite_by_short_name(&own.name).is_none_or(|built_in| sprites.contains(&built_in)) {
                sprites.push(Sprite::own(index));
            }
        }
        sprites
    }

    pub(super) fn of(table: Vec<Breed>) -> Self {
        Self { help: table.iter().map(describe).collect(), table, own_sprites: Vec::new() }
    }
}

pub(super) fn breed_named(breeds: &[Breed], name: &str) -> Option<BreedId> {
    let index = breeds.iter().position(|breed| is_same_key(&breed.name, name))?;
    Some(BreedId(index as u8))
}

pub(super) struct BreedTable;

impl Kind for BreedTable {
    type Value = Breeds;

    fn expected(&self) -> String {
        "an object such as {\"bat\": {\"sprite\": \"bat\"}}".into()
    }

    fn read(&self, json: &Json, what: &str, fields: &mut ConfigReader) -> Option<Breeds> {
        self.expect_object(json, what, fields)?;
        for member in fields.named(json, MAX_BREEDS, "breed")? {
            read_breed(member, fields);
        }
        Some(Breeds::of(fields.known.breeds.clone()))
    }

    fn write(&self, breeds: &Breeds) -> Json {
        Json::list(breeds.table.iter().map(|breed| Json::text(&breed.name)))
    }

    fn shape(&self) -> Shape {
        let keys = [Breed::descriptions(), Marcher::descriptions()].concat();
        Shape::Named(Box::new(Shape::Object(keys)))
    }
}

/// Reads one breed. The names `gremlin` and `hunter` change a built-in breed. Others add a breed.
fn read_breed(member: &Member, fields: &mut ConfigReader) {
    let Member { key: name, json, .. } = member;
    let known = breed_named(&fields.known.breeds, name).map(|id| usize::from(id.0));
    if !is_plain_name(name) {
        let expected = format!("up to {MAX_NAME_LENGTH} letters, digits or `_`");
        let message = format!("a breed is called {}, expected {expected}", quoted(name));
        return fields.error(member.key_offset, message);
    }
    // A breed that does not march treats marcher keys as unknown, so that they get a warning.
    let moves = json.get("moves").and_then(Json::as_text).unwrap_or_default();
    let marches = is_same_key(moves, Movement::March.name());
    let keys = [Breed::names(), if marches { Marcher::names() } else { Vec::new() }].concat();
    let is_object = fields.object(json, &format!("the breed {}", quoted(name)), &keys).is_some();
    let mut breed = match known {
        Some(index) => fields.known.breeds[index].clone().with_keys_of(json, fields),
        None if is_object => Breed { name: name.clone(), ..Breed::read(json, fields) },
        None => Breed { name: name.clone(), ..Breed::default() },
    };
    if marches {
        breed.marcher = Marcher::read(json, fields);
    }
    breed.has_own_health = breed.side == Side::Neutral && json.get("health").is_some();
    let must_see = breed.movement.chases()
        || breed.boss_attack.is_some()
        || (breed.movement == Movement::Stand && breed.shot.is_some());
    if must_see && breed.sight == 0 {
        breed.sight = DEFAULT_SIGHT;
        if let Some(sight) = json.get("sight") {
            let expected = "at least 1 tile, for a breed that chases, aims or is a boss";
            fields.wrong::<()>(sight, "`sight`", expected);
        }
    }
    match known {
        Some(index) => fields.known.breeds[index] = breed,
        None => fields.known.breeds.push(breed),
    }
}

pub(crate) fn is_plain_name(name: &str) -> bool {
    (1..=MAX_NAME_LENGTH).contains(&name.chars().count())
        && name.chars().all(|c| c.is_alphanumeric() || "_- ".contains(c))
}

/// Finds a built-in picture by its name without its folder, or else by its legend name. A pack's own
/// picture of that name wins, so the pack has a custom sprite with this one as its fallback.
pub(crate) fn sprite_by_short_name(name: &str) -> Option<Sprite> {
    let mut in_folders = sprite::BUILT_IN.iter().map(|&(_, full, _)| full);
    let ends_so =
        |full: &&str| full.split_once('/').is_some_and(|(_, last)| is_same_key(last, name));
    // A coloured tile is only one frame of its picture, so it cannot be named.
    let mut things = symbols::TABLE.iter().filter(|entry| !entry.thing.tile().uses_colour());
    let in_legend = things.find(|entry| is_same_key(entry.name, name)).map(|entry| entry.sprite);
    in_folders.find(ends_so).and_then(Sprite::named).or(in_legend)
}

/// A config value that names a sprite. The field is the fallback for a custom sprite whose file is
/// unavailable. The reader checks later that the file exists.
pub(super) struct Picture(pub Sprite);

impl Kind for Picture {
    type Value = Sprite;

    fn expected(&self) -> String {
        format!("a PNG's name in `resources`, with no folder; a game may have {MAX_CUSTOM_SPRITES}")
    }

    fn read(&self, json: &Json, what: &str, fields: &mut ConfigReader) -> Option<Sprite> {
        let name = Text::FileName.read(json, what, fields)?;
        let name = name.strip_suffix(".png").unwrap_or(&name);
        if let Some(sprite) = Sprite::named(name) {
            return Some(sprite);
        }
        let own = &mut fields.known.own_sprites;
        if let Some(index) = own.iter().position(|(own, _)| own.name == name) {
            return Some(Sprite::own(index));
        }
        if !is_plain_name(name) || own.len() == MAX_CUSTOM_SPRITES {
            return fields.wrong(json, what, &self.expected());
        }
        let fallback = sprite_by_short_name(name).unwrap_or(self.0);
        own.push((CustomSprite { name: name.into(), fallback }, json.offset));
        Some(Sprite::own(own.len() - 1))
    }

    fn write(&self, value: &Sprite) -> Json {
        Json::text(sprite::BUILT_IN.get(value.index()).map_or("its own", |&(_, name, _)| name))
    }

    fn shape(&self) -> Shape {
        Shape::Picture(self.0)
    }
}

struct SpeedValue;

impl Kind for SpeedValue {
    type Value = Speed;

    fn expected(&self) -> String {
        "0.1 to 4 pixels a tick, which is the speed of a shot. To keep still, use \"moves\": \"stand\"".into()
    }

    fn read(&self, json: &Json, what: &str, fields: &mut ConfigReader) -> Option<Speed> {
        let hundredths =
            json.as_number().map(|pixels| (pixels * f64::from(Speed::ONE_PIXEL.0)).round());
        let speed = hundredths.filter(|speed| (10.0..=f64::from(Speed::FASTEST.0)).contains(speed));
        self.or_wrong(speed.map(|speed| Speed(speed as u16)), json, what, fields)
    }

    fn write(&self, speed: &Speed) -> Json {
        Json::fraction(speed.0.into(), Speed::ONE_PIXEL.0.into())
    }

    fn shape(&self) -> Shape {
        Shape::Number { least: 0.1, most: 4.0, step: 0.1, unit: "" }
    }
}

fn describe(breed: &Breed) -> String {
    if let Some(help) = &breed.help {
        return help.clone();
    }
    let behaviour = match (breed.boss_attack, breed.movement, breed.shot.is_some()) {
        (_, Movement::March, _) => return describe_marcher(breed),
        _ if breed.is_pushable => return "Walk into it to push it.".into(),
        _ if breed.side == Side::Friend => return "On your side.".into(),
        _ if breed.side == Side::Neutral => return "Harmless to touch.".into(),
        _ if breed.guards => "The exit is shut until it is beaten.",
        _ if breed.reward == Some(Reward::Heart) => "Gives a heart when beaten.",
        _ if breed.reward == Some(Reward::Speed) => "Gives speed when beaten.",
        _ if breed.knockback > 0 => "Its touch throws you back.",
        (Some(BossAttack::Charge), ..) => "A boss. Charges down the lane it marks.",
        (Some(BossAttack::Volley), ..) => "A boss. Fires down the lanes it marks.",
        (_, Movement::Wander, false) => "Wanders about.",
        (_, Movement::Wander, true) => "Wanders and shoots.",
        (_, Movement::Chase | Movement::Lurk, false) => "Chases you on sight.",
        (_, Movement::Chase | Movement::Lurk, true) => "Chases you and shoots.",
        (_, Movement::Stand, false) => "Stands in your way.",
        (_, Movement::Stand, true) => "Stands and shoots.",
    };
    let comes_back = if breed.comes_back { ", and comes back" } else { "" };
    format!("{behaviour} Health {}{comes_back}.", breed.health)
}

fn describe_marcher(breed: &Breed) -> String {
    let marcher = &breed.marcher;
    let goes = match marcher.travel {
        Travel::Walk => "Walks",
        Travel::Fly => "Flies",
        Travel::Sail => "Sails",
    };
    let attacks = if marcher.attack.is_some() { ", and attacks towers" } else { " to the castle" };
    let armour =
        if marcher.armour > 0 { format!(", armour {}", marcher.armour) } else { String::new() };
    format!("{goes}{attacks}. Health {}{armour}.", breed.health)
}
