//! Checksums of a game and of a level, computed from a fixed list of values.
//!
//! Stored recordings contain these checksums, so `of_game` must always add the same values in the
//! same order. A new mechanic may add values only for games that use it.
//!
//! A game's checksum is 64-bit FNV-1a over these values, in order: tick, state, level and lives;
//! the hero's position and facing; each enemy's position and whether it is frozen; the positions
//! of slime, fireballs and frost bolts; whether each tile is a wall; the visible power-ups; the
//! effect and its time; the score, if any; the health of each enemy that has more than 1; a
//! siege's coins, castle, wave, shop, towers and bolts; and the random generator's state.

use crate::game::Game;
use crate::pack::json::{Json, Value};
use crate::pack::keys::Keyed;
use crate::pack::symbols::{self, Thing};
use crate::world::siege::{Siege, TowerKind, TowerKindId, with_branches};
use crate::world::trigger::{Trigger, TriggerAction, TriggerEvent};
use crate::world::{BossAttack, Breed, Effect, Hero, Level, Penalty, Point, Ticks};
use std::fmt;

/// 64-bit FNV-1a.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Checksum(pub u64);

impl Default for Checksum {
    fn default() -> Self {
        Self(0xCBF2_9CE4_8422_2325)
    }
}

impl Checksum {
    pub fn of_game(game: &Game) -> Self {
        let world = game.world();
        let mut sum = Self::default();
        sum.number(game.tick()).word(game.state().name());
        sum.number(game.level() as u64).number(game.lives());
        sum.point(world.wizard.position).word(world.wizard.facing.name());
        sum.number(world.gremlins.len() as u64);
        for gremlin in &world.gremlins {
            sum.point(gremlin.position).number(world.is_frozen(gremlin));
        }
        for shots in [&world.slimes, &world.fireballs, &world.frost_bolts] {
            sum.number(shots.len() as u64);
            for shot in shots {
                sum.point(shot.position);
            }
        }
        for (_, tile) in world.tiles.iter() {
            sum.number(tile.is_wall());
        }
        for (cell, effect) in world.powerups() {
            sum.point(cell.position()).word(effect.name());
        }
        if let Some(effect) = world.effect() {
            sum.word(effect.name()).number(world.effect_left.0);
        }
        if game.score() > 0 {
            sum.number(game.score());
        }
        for enemy in world.gremlins.iter().filter(|enemy| enemy.health > 1) {
            sum.number(enemy.health);
        }
        if let Some(siege) = &world.siege {
            sum.siege(siege, world.age);
        }
        for &has_fired in &world.triggers.fired {
            sum.number(has_fired);
        }
        for &value in &world.triggers.variables {
            sum.number(value as u32);
        }
        for (_, tile) in world.triggers.own_tiles.iter().flat_map(|tiles| tiles.iter()) {
            sum.number(tile.map_or(0, |tile| tile.health));
        }
        *sum.number(world.random.state())
    }

    /// Returns a level's id. Best times are saved under it, so it must never change either.
    pub fn of_level(level: &Level) -> Self {
        let mut sum = Self::default();
        sum.number(level.rules.wizard_cooldown.0).number(level.rules.enemy_cooldown.0);
        for (_, tile) in level.tiles.iter() {
            sum.word(symbols::entry(Thing::Tile(tile)).name);
        }
        sum.point(level.start.position());
        for &(cell, breed) in &level.enemies {
            sum.point(cell.position()).breed(level.breed(breed));
        }
        for &(cell, effect) in &level.pads {
            sum.point(cell.position()).word(effect.map_or("", Effect::name));
        }
        for door in &level.doors {
            sum.point(door.cell.position()).point(door.leads_to.position());
        }
        if let Some(plan) = &level.siege {
            sum.json(&plan.id_values()).towers(&plan.catalog.towers, &plan.offered());
            for group in plan.groups() {
                sum.breed(level.breed(group.breed));
            }
        }
        sum.own_things(level);
        *sum.optional_rules(level)
    }

    /// Adds where the own tiles and the towers are, and what every thing does.
    fn own_things(&mut self, level: &Level) {
        let towers = level.siege.as_ref().map_or(&[][..], |plan| &plan.catalog.towers);
        for &(cell, thing) in &level.placed {
            self.point(cell.position()).word(match thing {
                Thing::Tower(kind) => &towers[kind.0].name,
                Thing::OwnTile(id, _) => &level.own_tile(id).name,
                _ => "",
            });
        }
        if !level.cast.has_own_mechanics {
            return;
        }
        // The parts are added up, so that the order of the config's keys makes no difference.
        let mut total = 0_u64;
        for &thing in &level.cast.things {
            let mut part = Self::default();
            match thing {
                Thing::Enemy(id) => {
                    _ = part.breed(level.breed(id)).number(level.breed(id).has_own_health)
                }
                Thing::OwnTile(id, _) => {
                    _ = part.word(&level.own_tile(id).name).json(&level.own_tile(id).id_values())
                }
                Thing::Tower(kind) => {
                    part.towers(towers, &[kind]);
                    for trigger in towers[kind.0].triggers.iter() {
                        part.trigger(trigger, level);
                    }
                }
                _ => {}
            }
            total = total.wrapping_add(part.0);
        }
        self.number(total);
    }

    fn siege(&mut self, siege: &Siege, now: Ticks) {
        self.number(siege.coins).number(siege.keep).number(siege.waves.begun);
        self.towers(&siege.kinds, &siege.shop);
        for tower in &siege.towers {
            self.point(tower.cell.position()).word(&siege.kinds[tower.kind.0].name);
            self.number(tower.rank as u64).number(tower.health);
        }
        for &kind in siege.shop.iter().filter(|kind| siege.kinds[kind.0].recharge.is_running()) {
            self.number(siege.recharge_left(kind, now).0);
        }
        for bolt in &siege.bolts {
            self.point(bolt.position);
        }
    }

    /// Adds the towers sorted by name, so that the order of the config's keys makes no difference.
    fn towers(&mut self, kinds: &[TowerKind], offered: &[TowerKindId]) {
        let offered = with_branches(kinds, offered);
        let mut offered: Vec<_> = offered.iter().map(|&TowerKindId(index)| &kinds[index]).collect();
        offered.sort_unstable_by_key(|kind| &kind.name);
        for kind in offered {
            self.word(&kind.name);
            for rank in &kind.ranks {
                self.word("rank").json(&rank.id_values());
            }
            for branch in &kind.becomes {
                self.word("becomes").word(&kinds[branch.0].name);
            }
            if kind.recharge.is_running() {
                self.word("recharge").number(kind.recharge.0);
            }
        }
    }

    /// Adds nothing for a classic level.
    fn optional_rules(&mut self, level: &Level) -> &mut Self {
        let rules = &level.rules;
        let facts = [
            ("ball", u32::from(rules.has_ball())),
            ("keep_map", u32::from(rules.penalty() == Penalty::KeepMap)),
            ("hearts", u32::from(rules.penalty() == Penalty::Hearts)),
            ("time_limit", rules.time_limit.map_or(0, |time| time.0)),
            ("dash_cooldown", rules.dash_cooldown.map_or(0, |time| time.0)),
            ("mouse_aim", u32::from(rules.has_mouse_aim)),
            ("extra_health", rules.extra_health),
        ];
        for (name, value) in facts {
            if value > 0 {
                self.word(name).number(value);
            }
        }
        if rules.fits_text {
            let size = level.tiles.size();
            self.number(size.columns as u64).number(size.rows as u64);
        }
        if rules.heroes != [Hero::Wizard] {
            for hero in &rules.heroes {
                self.word(hero.name());
            }
        }
        for &(breed, count) in &rules.spawns {
            self.breed(level.breed(breed)).number(count).number(rules.spawn_distance as u32);
        }
        for trigger in rules.triggers.iter() {
            self.trigger(trigger, level);
        }
        self.json(&rules.id_values())
    }

    /// Adds a trigger. Messages and sounds do not affect play, so they are left out.
    fn trigger(&mut self, trigger: &Trigger, level: &Level) {
        if !trigger.actions.iter().any(TriggerAction::affects_play) {
            return;
        }
        if !trigger.is_simple() {
            self.word(&trigger.id_words);
            return;
        }
        if let TriggerEvent::Every(period) = trigger.event {
            self.word("every").number(period.0);
        }
        for condition in trigger.conditions() {
            if let Some(cell) = condition.hero_cell() {
                self.word("hero").point(cell.position());
            } else if let Some(test) = condition.as_test() {
                self.word(test.quantity.name()).word(test.comparison.name()).number(test.number);
                self.word(test.breed.map_or("", |breed| &level.breed(breed).name));
            }
        }
        for action in &trigger.actions {
            match (action, action.fixed_placing(), action.fixed_payment()) {
                (TriggerAction::Win, ..) => self.word("win"),
                (TriggerAction::Lose, ..) => self.word("lose"),
                (_, Some((Thing::Enemy(breed), cell)), _) => {
                    self.breed(level.breed(breed)).point(cell.position())
                }
                (_, Some((tile, cell)), _) => {
                    self.word("set").word(symbols::entry(tile).name).point(cell.position())
                }
                (.., Some(coins)) => self.word("coins").number(coins),
                _ => self,
            };
        }
    }

    /// Adds a breed's name. For a breed that is not built in, it also adds the attributes.
    fn breed(&mut self, breed: &Breed) -> &mut Self {
        self.word(&breed.name);
        if !Breed::built_in().contains(breed) {
            self.number(breed.speed.0)
                .number(breed.health)
                .number(breed.damage)
                .number(breed.sight as u32);
            self.word(breed.movement.name()).number(breed.shot.is_some());
            self.number(breed.shot_cooldown.map_or(0, |time| time.0)).number(breed.comes_back);
            self.word(breed.boss_attack.map_or("", BossAttack::name));
        }
        self.json(&breed.id_values()).json(&breed.marcher.id_values())
    }

    /// Adds a JSON value, such as the keys with the role `Play`. An empty object adds nothing.
    pub fn json(&mut self, json: &Json) -> &mut Self {
        if let Value::Literal(word) | Value::Text(word) = &json.value {
            self.word(word);
        }
        for item in json.items() {
            self.word("item").json(item);
        }
        for member in json.members() {
            self.word(&member.key).json(&member.json);
        }
        self
    }

    pub fn number(&mut self, number: impl Into<u64>) -> &mut Self {
        self.bytes(&number.into().to_le_bytes())
    }

    pub fn word(&mut self, word: &str) -> &mut Self {
        self.bytes(word.as_bytes()).bytes(&[0])
    }

    pub fn point(&mut self, point: Point) -> &mut Self {
        self.number(point.x as u32).number(point.y as u32)
    }

    fn bytes(&mut self, bytes: &[u8]) -> &mut Self {
        for &byte in bytes {
            self.0 = (self.0 ^ u64::from(byte)).wrapping_mul(0x0100_0000_01B3);
        }
        self
    }
}

impl fmt::Display for Checksum {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{:016x}", self.0)
    }
}
