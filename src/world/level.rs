//! A level as it was loaded: everything about it that play never changes.

use super::{Breed, BreedId, Cell, Effect, Grid, Hero, Ticks, Tile};

/// What being hurt costs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Penalty {
    /// A life, and the level starts again.
    Reload,
    /// A life, and the hero starts again on the map as it is.
    KeepMap,
    /// Hearts, and play goes on.
    Hearts,
}

/// The look of floor and stone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Theme {
    Classic,
    Dungeon,
}

/// What a config says about how one level plays. The default is the classic game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Rules {
    pub wizard_cooldown: Ticks,
    pub enemy_cooldown: Ticks,
    /// Those that the player is offered. The first plays if nobody chooses.
    pub heroes: Vec<Hero>,
    pub penalty: Penalty,
    pub time_limit: Option<Ticks>,
    /// With none, there is no dash.
    pub dash_cooldown: Option<Ticks>,
    pub has_mouse_aim: bool,
    /// How many of each breed are placed at random, and how many pixels from the hero at least.
    pub spawns: Vec<(BreedId, u32)>,
    pub spawn_distance: i32,
    /// Added to every enemy's health.
    pub extra_health: u32,
    pub theme: Theme,
}

impl Default for Rules {
    fn default() -> Self {
        Self {
            wizard_cooldown: Ticks(20),
            enemy_cooldown: Ticks::seconds(3),
            heroes: vec![Hero::Wizard],
            penalty: Penalty::Reload,
            time_limit: None,
            dash_cooldown: None,
            has_mouse_aim: false,
            spawns: Vec::new(),
            spawn_distance: 200,
            extra_health: 0,
            theme: Theme::Classic,
        }
    }
}

impl Rules {
    pub fn is_for_ball(&self) -> bool {
        self.heroes[0] == Hero::Ball
    }

    /// The player's choice plays any level that is walked.
    pub fn hero(&self, choice: Option<Hero>) -> Hero {
        choice.filter(|&hero| hero != Hero::Ball && !self.is_for_ball()).unwrap_or(self.heroes[0])
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Door {
    pub cell: Cell,
    pub leads_to: Cell,
    /// The symbol that all the doors of its ring share.
    pub ring: char,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Level {
    pub name: Option<String>,
    pub rules: Rules,
    pub breeds: Vec<Breed>,
    pub tiles: Grid<Tile>,
    pub start: Cell,
    pub enemies: Vec<(Cell, BreedId)>,
    /// Each pad, with its effect if it always gives the same one.
    pub pads: Vec<(Cell, Option<Effect>)>,
    pub doors: Vec<Door>,
    /// These follow from `tiles`. They are kept so that no tick has to search the map.
    pub has_traps_or_items: bool,
    pub has_door_key: bool,
    pub has_gold_tiles: bool,
}

impl Level {
    /// With no enemies, pads or doors yet.
    pub fn new(
        name: Option<String>,
        rules: Rules,
        breeds: Vec<Breed>,
        tiles: Grid<Tile>,
        start: Cell,
    ) -> Self {
        let [has_traps_or_items, has_door_key, has_gold_tiles] =
            [Tile::is_trap_or_item, Tile::holds_door_key, Tile::is_golds]
                .map(|kind| tiles.count(kind) > 0);
        let (enemies, pads, doors) = Default::default();
        Self {
            name,
            rules,
            breeds,
            tiles,
            start,
            enemies,
            pads,
            doors,
            has_traps_or_items,
            has_door_key,
            has_gold_tiles,
        }
    }

    pub fn has(&self, tile: Tile) -> bool {
        self.tiles.count(|other| other == tile) > 0
    }

    pub fn breed(&self, id: BreedId) -> &Breed {
        &self.breeds[usize::from(id.0)]
    }

    pub fn full_health(&self, id: BreedId) -> u32 {
        self.breed(id).health + self.rules.extra_health
    }

    pub fn shot_cooldown(&self, id: BreedId) -> Ticks {
        self.breed(id).shot_cooldown.unwrap_or(self.rules.enemy_cooldown)
    }

    /// Where the hero stands after walking onto `cell`: there, unless it is a door.
    pub fn landing(&self, cell: Cell) -> Cell {
        if self.tiles[cell] != Tile::Door {
            return cell;
        }
        self.doors.iter().find(|door| door.cell == cell).map_or(cell, |door| door.leads_to)
    }
}
