//! One player's map. It must always be passable in both directions, so the solver walks through it
//! after each change.

use super::{IllegalMove, Leg};
use crate::assets::sprite::Sprite;
use crate::pack::duel::{DuelSettings, ShopItem};
use crate::pack::symbols::Thing;
use crate::solver::{WalkError, walk_through};
use crate::world::{Cell, DistanceMap, Grid, Level, Movement, Size, Ticks, Tile};
use std::sync::Arc;

/// Nothing can be changed within this many tiles of the entrance or the exit.
const PROTECTED_RADIUS: usize = 3;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Dungeon {
    pub things: Grid<Thing>,
    /// The routes that the solver found through the dungeon, one for each direction.
    pub way_in: Arc<[Cell]>,
    pub way_home: Arc<[Cell]>,
    /// The starting map, which provides the rules and the breeds.
    pub starting_level: Arc<Level>,
    pub exit: Cell,
}

impl Dungeon {
    /// An error says what is wrong with the map.
    pub(super) fn new(starting_level: Arc<Level>, terms: &DuelSettings) -> Result<Self, String> {
        if starting_level.rules.fits_text {
            return Err("it must be 36 by 33, so its `size` cannot be \"fit\"".into());
        }
        let exits: Vec<_> = starting_level.tiles.cells_where(|tile| tile == Tile::Exit).collect();
        let [exit] = exits[..] else { return Err("it must have exactly one exit".into()) };
        if !starting_level.rules.has_walking_hero()
            || !starting_level.rules.has_hearts
            || starting_level.siege.is_some()
        {
            return Err("it must have `hearts`, a hero who walks, and no siege".into());
        }
        let mut things = starting_level.tiles.map(Thing::Tile);
        for &(cell, breed) in &starting_level.enemies {
            things[cell] = Thing::Enemy(breed);
        }
        let mut dungeon =
            Self { things, way_in: Arc::default(), way_home: Arc::default(), starting_level, exit };
        dungeon.check_routes(terms).map_err(|error| error.to_string())?;
        Ok(dungeon)
    }

    pub fn is_protected(&self, cell: Cell) -> bool {
        cell.is_within(PROTECTED_RADIUS, self.starting_level.start)
            || cell.is_within(PROTECTED_RADIUS, self.exit)
    }

    pub fn count(&self, thing: Thing) -> u32 {
        self.things.count(|other| other == thing)
    }

    /// The lowest attack that can hurt every guardian.
    pub fn attack_needed(&self) -> u32 {
        let breeds =
            self.starting_level.enemies.iter().map(|&(_, breed)| self.starting_level.breed(breed));
        breeds.filter(|breed| breed.guards).map(|breed| breed.immune_below).max().unwrap_or(1)
    }

    pub(super) fn replace(
        &mut self,
        cell: Cell,
        expected: Thing,
        new: Thing,
    ) -> Result<(), IllegalMove> {
        if !Size::CLASSIC.is_inside(cell) {
            Err(IllegalMove::OuterWall)
        } else if self.is_protected(cell) {
            Err(IllegalMove::NearEntranceOrExit)
        } else if self.things[cell] != expected {
            Err(if expected == Thing::STONE { IllegalMove::NotRock } else { IllegalMove::NotFloor })
        } else {
            self.things[cell] = new;
            Ok(())
        }
    }

    pub(super) fn place_item(&mut self, item: &ShopItem, cell: Cell) -> Result<(), IllegalMove> {
        self.replace(cell, item.ground(), item.thing)
    }

    pub(super) fn remove_item<'t>(
        &mut self,
        cell: Cell,
        terms: &'t DuelSettings,
    ) -> Result<&'t ShopItem, IllegalMove> {
        let item = terms.item_for(self.things[cell]).ok_or(IllegalMove::NothingThere)?;
        self.replace(cell, item.thing, item.ground())?;
        Ok(item)
    }

    /// Checks the routes again if any tile has changed. A monster cannot block a route forever.
    pub(super) fn check_routes_if_changed(
        &mut self,
        before: &Self,
        terms: &DuelSettings,
    ) -> Result<(), IllegalMove> {
        if Cell::all().all(|cell| self.things[cell].tile() == before.things[cell].tile()) {
            return Ok(());
        }
        self.check_routes(terms)
    }

    fn check_routes(&mut self, terms: &DuelSettings) -> Result<(), IllegalMove> {
        let walk = |leg, blocked| match walk_through(&self.level(leg), Ticks(terms.clock.0 / 3)) {
            Ok(route) => Ok(Arc::from(route)),
            Err(WalkError::Blocked) => Err(blocked),
            Err(WalkError::TooLong) => Err(IllegalMove::WayTooLong),
        };
        let way_in = walk(Leg::Away, IllegalMove::BlocksWayIn)?;
        let way_home = walk(Leg::Home, IllegalMove::BlocksWayHome)?;
        let reached = self.reached_from(&way_in);
        let is_shut_in =
            |&(cell, breed): &(Cell, _)| self.starting_level.breed(breed).guards && !reached[cell];
        if self.starting_level.enemies.iter().any(is_shut_in) {
            return Err(IllegalMove::BlocksWayIn);
        }
        self.way_in = way_in;
        self.way_home = way_home;
        Ok(())
    }

    /// Finds the cells that a raider can reach from the route by walking and breaking things.
    fn reached_from(&self, route: &[Cell]) -> Grid<bool> {
        let is_passable = |tile: Tile| !tile.is_wall() || tile.is_breakable();
        DistanceMap::from(Size::CLASSIC, route.iter().copied(), |cell| {
            is_passable(self.things[cell].tile())
        })
        .reached()
    }

    pub fn reached(&self) -> Grid<bool> {
        self.reached_from(&self.way_in)
    }

    /// The income from the dungeon's items. An item pays only if a raider can reach it.
    pub fn earnings(&self, terms: &DuelSettings) -> u32 {
        let reached = self.reached();
        let paying = reached.cells_where(|is_reached| is_reached);
        paying.filter_map(|cell| terms.item_for(self.things[cell])).map(|item| item.income).sum()
    }

    /// Makes the level for one leg of a raid. `Away` is the dungeon as the rival plays it. `Home`
    /// is the same dungeon backwards, for its owner: it has no darkness, no rewards and no
    /// guardian, and its monsters do not hunt.
    pub fn level(&self, leg: Leg) -> Level {
        let mut tiles = self.things.map(Thing::tile);
        let mut rules = self.starting_level.rules.clone();
        let mut breeds = self.starting_level.breeds.clone();
        let mut start = self.starting_level.start;
        if leg == Leg::Home {
            tiles[self.exit] = Tile::Floor;
            tiles[start] = Tile::Exit;
            start = self.exit;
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
                breed.reward = None;
            }
        }
        rules.time_limit = None;
        // A random power-up must not cancel out what a player has paid for.
        rules.has_random_pad = false;
        // Otherwise a monster behind a boulder could block the route.
        rules.crates_crush = true;
        let mut level = Level::new(None, rules, breeds, tiles, start);
        level.pads.clone_from(&self.starting_level.pads);
        level.doors.clone_from(&self.starting_level.doors);
        for (cell, thing) in self.things.iter() {
            match thing {
                Thing::Enemy(breed) if leg == Leg::Away || !level.breed(breed).guards => {
                    level.enemies.push((cell, breed))
                }
                _ => {}
            }
        }
        level.work_out_facts();
        level
    }
}

impl ShopItem {
    /// What must be on a cell before this item can be placed there.
    pub fn ground(&self) -> Thing {
        if self.thing.tile().wall_trap_reach() > 0 { Thing::STONE } else { Thing::FLOOR }
    }
}
