//! One player's map. It can be walked both ways at every moment: each change is proved by walking it.

use super::{IllegalMove, Leg};
use crate::assets::sprite::Sprite;
use crate::pack::duel::{ShopItem, Terms};
use crate::pack::symbols::Thing;
use crate::solver::{Halt, walk_through};
use crate::world::{Cell, Grid, Level, Movement, Steps, Ticks, Tile};
use std::sync::Arc;

/// Nothing changes within this many tiles of either end.
const CLEARING: usize = 3;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Dungeon {
    pub things: Grid<Thing>,
    /// The cells that were walked to prove it, on each leg.
    pub way_in: Arc<[Cell]>,
    pub way_home: Arc<[Cell]>,
    /// The map that it began as, which has its rules and breeds.
    pub origin: Arc<Level>,
    far_end: Cell,
}

impl Dungeon {
    /// An error says what is wrong with the map.
    pub(super) fn new(origin: Arc<Level>, terms: &Terms) -> Result<Self, String> {
        let exits: Vec<_> = origin.tiles.cells_where(|tile| tile == Tile::Exit).collect();
        let [far_end] = exits[..] else { return Err("it must have exactly one exit".into()) };
        if !origin.rules.is_walked() || !origin.rules.has_hearts || origin.siege.is_some() {
            return Err("it must have `hearts`, a hero who walks, and no siege".into());
        }
        let mut things = Grid::from_fn(|cell| Thing::Tile(origin.tiles[cell]));
        for &(cell, breed) in &origin.enemies {
            things[cell] = Thing::Enemy(breed);
        }
        let mut dungeon =
            Self { things, way_in: Arc::default(), way_home: Arc::default(), origin, far_end };
        dungeon.prove(terms).map_err(|foul| foul.to_string())?;
        Ok(dungeon)
    }

    pub fn is_in_clearing(&self, cell: Cell) -> bool {
        cell.is_within(CLEARING, self.origin.start) || cell.is_within(CLEARING, self.far_end)
    }

    pub fn count(&self, thing: Thing) -> u32 {
        self.things.count(|other| other == thing)
    }

    /// The least attack that hurts every guardian.
    pub fn attack_needed(&self) -> u32 {
        let breeds = self.origin.enemies.iter().map(|&(_, breed)| self.origin.breed(breed));
        breeds.filter(|breed| breed.guards).map(|breed| breed.immune_below).max().unwrap_or(1)
    }

    pub(super) fn replace(
        &mut self,
        cell: Cell,
        expected: Thing,
        new: Thing,
    ) -> Result<(), IllegalMove> {
        if cell.is_border() {
            Err(IllegalMove::OuterWall)
        } else if self.is_in_clearing(cell) {
            Err(IllegalMove::NearAnEnd)
        } else if self.things[cell] != expected {
            Err(if expected == Thing::STONE { IllegalMove::NotRock } else { IllegalMove::NotFloor })
        } else {
            self.things[cell] = new;
            Ok(())
        }
    }

    pub(super) fn set_down(&mut self, ware: &ShopItem, cell: Cell) -> Result<(), IllegalMove> {
        self.replace(cell, ware.ground(), ware.thing)
    }

    pub(super) fn lift<'t>(
        &mut self,
        cell: Cell,
        terms: &'t Terms,
    ) -> Result<&'t ShopItem, IllegalMove> {
        let ware = terms.ware_of(self.things[cell]).ok_or(IllegalMove::NothingThere)?;
        self.replace(cell, ware.thing, ware.ground())?;
        Ok(ware)
    }

    /// Monsters are in nobody's way for good, so only a change of tiles needs a new walk.
    pub(super) fn prove_unless_as_open_as(
        &mut self,
        before: &Self,
        terms: &Terms,
    ) -> Result<(), IllegalMove> {
        if Cell::all().all(|cell| self.things[cell].tile() == before.things[cell].tile()) {
            return Ok(());
        }
        self.prove(terms)
    }

    fn prove(&mut self, terms: &Terms) -> Result<(), IllegalMove> {
        let walk = |leg, blocked| match walk_through(&self.level(leg), Ticks(terms.clock.0 / 3)) {
            Ok(route) => Ok(Arc::from(route)),
            Err(Halt::Blocked) => Err(blocked),
            Err(Halt::TooLong) => Err(IllegalMove::WayTooLong),
        };
        let way_in = walk(Leg::Away, IllegalMove::BlocksWayIn)?;
        let way_home = walk(Leg::Home, IllegalMove::BlocksWayHome)?;
        let reached = self.reached_from(&way_in);
        let is_shut_in =
            |&(cell, breed): &(Cell, _)| self.origin.breed(breed).guards && !reached[cell];
        if self.origin.enemies.iter().any(is_shut_in) {
            return Err(IllegalMove::BlocksWayIn);
        }
        self.way_in = way_in;
        self.way_home = way_home;
        Ok(())
    }

    /// What a raider can get to from his way, by walking and smashing alone.
    fn reached_from(&self, way: &[Cell]) -> Grid<bool> {
        let gives_way = |tile: Tile| !tile.is_wall() || tile.is_breakable();
        Steps::from(way.iter().copied(), |cell| gives_way(self.things[cell].tile())).reached()
    }

    pub fn reached(&self) -> Grid<bool> {
        self.reached_from(&self.way_in)
    }

    /// Only what a raider can reach pays.
    pub fn earnings(&self, terms: &Terms) -> u32 {
        let reached = self.reached();
        let paying = reached.cells_where(|is_reached| is_reached);
        paying.filter_map(|cell| terms.ware_of(self.things[cell])).map(|ware| ware.income).sum()
    }

    /// As its owner's rival meets it, or backwards as its owner does. He knows it without a light,
    /// and gets nothing from it. Its guardian lets him by, and its monsters do not hunt him.
    pub fn level(&self, leg: Leg) -> Level {
        let mut tiles = Grid::from_fn(|cell| self.things[cell].tile());
        let mut rules = self.origin.rules.clone();
        let mut breeds = self.origin.breeds.clone();
        let mut start = self.origin.start;
        if leg == Leg::Home {
            tiles[self.far_end] = Tile::Floor;
            tiles[start] = Tile::Exit;
            start = self.far_end;
            rules.darkness = None;
            rules.triggers = Arc::default();
            rules.barrel_gold = Some(0);
            rules.exit_sprite = Some(Sprite::Treasure);
            for breed in &mut breeds {
                if breed.movement.chases() {
                    breed.movement = Movement::Wander;
                }
                breed.sight = 0;
                breed.shot = None;
                breed.bounty = 0;
                breed.gift = None;
            }
        }
        rules.time_limit = None;
        // Luck must not undo what gold has bought.
        rules.has_spare_pad = false;
        // Or a monster behind a boulder could seal the way.
        rules.crates_crush = true;
        let mut level = Level::new(None, rules, breeds, tiles, start);
        level.pads.clone_from(&self.origin.pads);
        level.doors.clone_from(&self.origin.doors);
        for (cell, thing) in self.things.iter() {
            match thing {
                Thing::Enemy(breed) if leg == Leg::Away || !level.breed(breed).guards => {
                    level.place(cell, breed)
                }
                _ => {}
            }
        }
        level
    }
}

impl ShopItem {
    /// What it is put in place of.
    pub fn ground(&self) -> Thing {
        if self.thing.tile().wall_trap_reach() > 0 { Thing::STONE } else { Thing::FLOOR }
    }
}
