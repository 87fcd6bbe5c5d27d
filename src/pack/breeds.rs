//! The config's `breeds`: enemies that an author makes from attributes and a picture.

use super::fields::Fields;
use super::json::{Json, Member, Value, is_same_key};
use super::symbols::{RESERVED_ROWS, TABLE};
use crate::sprite::{OwnSprite, Sprite};
use crate::text::quoted;
use crate::world::{BossAttack, Breed, Movement, Speed, TILE};

const MOST_BREEDS: usize = 60;
const MOST_OWN_SPRITES: usize = 32;
const LONGEST_NAME: usize = 24;
const BREED_KEYS: [&str; 10] = [
    "sprite",
    "speed",
    "health",
    "damage",
    "moves",
    "sight",
    "shot",
    "shot_cooldown",
    "comes_back",
    "boss_attack",
];
/// For a breed that needs to see the hero and does not say how far it can.
const USUAL_SIGHT: i32 = 8 * TILE;

pub(crate) struct Breeds {
    /// The built-in ones first. A `BreedId` is a place in this.
    pub table: Vec<Breed>,
    /// A line about each, for the help page and the editor.
    pub help: Vec<String>,
    /// The pictures that are not built in, each with the place in the config that first names it.
    pub own_sprites: Vec<(OwnSprite, usize)>,
}

impl Breeds {
    pub fn read(config: &Json, fields: &mut Fields) -> Self {
        let mut breeds =
            Self { table: Breed::built_in(), help: Vec::new(), own_sprites: Vec::new() };
        match config.get("breeds") {
            None => {}
            Some(json) if json.members().len() > MOST_BREEDS => {
                fields.error(
                    json.offset,
                    format!(
                        "there are {} breeds, and the limit is {MOST_BREEDS}",
                        json.members().len()
                    ),
                );
            }
            Some(Json { value: Value::Object(members), .. }) => {
                for (index, member) in members.iter().enumerate() {
                    match members[..index]
                        .iter()
                        .any(|earlier| is_same_key(&earlier.key, &member.key))
                    {
                        true => fields.repeated(member),
                        false => breeds.read_breed(member, fields),
                    }
                }
            }
            Some(json) => {
                _ = fields.wrong::<()>(
                    json,
                    "`breeds`",
                    "an object such as {\"bat\": {\"sprite\": \"bat\"}}",
                )
            }
        }
        breeds.help = breeds.table.iter().map(describe).collect();
        breeds
    }

    /// `gremlin` and `hunter` change those rows. Any other name adds one.
    fn read_breed(&mut self, member: &Member, fields: &mut Fields) {
        let (name, json) = (&member.key, &member.json);
        let known = self.table.iter().position(|breed| is_same_key(&breed.name, name));
        if !is_plain_name(name)
            || (known.is_none()
                && TABLE[..RESERVED_ROWS].iter().any(|entry| is_same_key(entry.name, name)))
        {
            let expected =
                format!("up to {LONGEST_NAME} letters, digits or `_`, and not the name of a tile");
            return fields.error(
                member.key_offset,
                format!("a breed is called {}, expected {expected}", quoted(name)),
            );
        }
        let mut breed = known
            .map_or_else(|| Breed::plain(name, Sprite::Gremlin), |index| self.table[index].clone());
        if fields.object(json, &format!("the breed {}", quoted(name)), &BREED_KEYS).is_some()
            && known.is_none()
        {
            fields.required(json, "sprite", "\"bat\"");
        }
        for (key, json) in BREED_KEYS.into_iter().filter_map(|key| Some((key, json.get(key)?))) {
            self.read_attribute(&mut breed, key, json, fields);
        }
        let must_see = breed.movement == Movement::Chase
            || breed.boss_attack.is_some()
            || (breed.movement == Movement::Stand && breed.shot.is_some());
        match json.get("sight") {
            _ if !must_see || breed.sight > 0 => {}
            None => breed.sight = USUAL_SIGHT,
            Some(sight) => {
                _ = fields.wrong::<()>(
                    sight,
                    "`sight`",
                    "at least 1 tile, for a breed that chases, aims or is a boss",
                )
            }
        }
        match known {
            Some(index) => self.table[index] = breed,
            None => self.table.push(breed),
        }
    }

    fn read_attribute(
        &mut self,
        breed: &mut Breed,
        key: &str,
        json: &Json,
        fields: &mut Fields,
    ) -> Option<()> {
        match key {
            "sprite" => breed.sprite = self.read_sprite(json, key, Sprite::Gremlin, fields)?,
            "speed" => breed.speed = read_speed(json, fields)?,
            "health" => breed.health = fields.whole_number(json, key, 1..=999)?,
            "damage" => breed.damage = fields.whole_number(json, key, 1..=99)?,
            "moves" => breed.movement = fields.choice(json, "`moves`", &Movement::NAMES)?,
            "sight" => breed.sight = fields.distance(json, key, 0)?,
            "shot" => {
                breed.shot = json
                    .unless_null()
                    .and_then(|json| self.read_sprite(json, key, Sprite::Slime, fields))
            }
            "shot_cooldown" => breed.shot_cooldown = Some(fields.time(json, key)?),
            "comes_back" => breed.comes_back = fields.switch(json, key)?,
            "boss_attack" => {
                breed.boss_attack = json
                    .unless_null()
                    .and_then(|json| fields.choice(json, "`boss_attack`", &BossAttack::NAMES))
            }
            _ => unreachable!("every one of BREED_KEYS has an arm"),
        }
        Some(())
    }

    /// The reader checks later that an own sprite's file is there.
    fn read_sprite(
        &mut self,
        json: &Json,
        key: &str,
        stand_in: Sprite,
        fields: &mut Fields,
    ) -> Option<Sprite> {
        let name = fields.text(json, key)?;
        let name = name.strip_suffix(".png").unwrap_or(name);
        if let Some(sprite) = Sprite::named(name) {
            return Some(sprite);
        }
        let index = self
            .own_sprites
            .iter()
            .position(|(own, _)| own.name == name)
            .unwrap_or(self.own_sprites.len());
        if !is_plain_name(name) || index == MOST_OWN_SPRITES {
            return fields.wrong(json, &format!("`{key}`"), &format!("a PNG's name in `resources`, with no folder; a pack may have {MOST_OWN_SPRITES}"));
        }
        if index == self.own_sprites.len() {
            self.own_sprites.push((OwnSprite { name: name.into(), stand_in }, json.offset));
        }
        Some(Sprite::own(index))
    }
}

fn is_plain_name(name: &str) -> bool {
    (1..=LONGEST_NAME).contains(&name.chars().count())
        && name.chars().all(|c| c.is_alphanumeric() || "_- ".contains(c))
}

fn read_speed(json: &Json, fields: &mut Fields) -> Option<Speed> {
    let hundredths =
        json.as_number().map(|pixels| (pixels * f64::from(Speed::ONE_PIXEL.0)).round());
    let speed = hundredths
        .filter(|speed| (10.0..=f64::from(Speed::FASTEST.0)).contains(speed))
        .map(|speed| Speed(speed as u16));
    speed.or_else(|| fields.wrong(json, "`speed`", "0.1 to 4 pixels a tick, which is the speed of a shot. To keep still, use \"moves\": \"stand\""))
}

fn describe(breed: &Breed) -> String {
    let habit = match (breed.boss_attack, breed.movement, breed.shot.is_some()) {
        (Some(BossAttack::Charge), ..) => "A boss. Charges down the lane it marks.",
        (Some(BossAttack::Volley), ..) => "A boss. Fires down the lanes it marks.",
        (_, Movement::Wander, false) => "Wanders about.",
        (_, Movement::Wander, true) => "Wanders and shoots.",
        (_, Movement::Chase, false) => "Chases you on sight.",
        (_, Movement::Chase, true) => "Chases you and shoots.",
        (_, Movement::Stand, false) => "Stands in your way.",
        (_, Movement::Stand, true) => "Stands and shoots.",
    };
    format!(
        "{habit} Health {}{}.",
        breed.health,
        if breed.comes_back { ", and comes back" } else { "" }
    )
}
