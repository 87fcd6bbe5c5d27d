//! A level as it was loaded: everything about it that play never changes.

use super::siege::SiegeSettings;
use super::trigger::{TileChange, Trigger, TriggerAction};
use super::{
    Breed, BreedId, Cell, Effect, Grid, Hero, HudItem, Movement, Penalty, PowerChoice, Task, Theme,
    Ticks, Tile,
};
use crate::assets::sound::Tune;
use crate::assets::sprite::Sprite;
use crate::text::words::Words;
use std::sync::Arc;

/// What a config says about how one level plays. `pack/rules.rs` has a row for each field.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Rules {
    pub wizard_cooldown: Ticks,
    pub enemy_cooldown: Ticks,
    /// The heroes that the player can choose from. The first is the default.
    pub heroes: Vec<Hero>,
    pub has_hearts: bool,
    pub keeps_map: bool,
    pub time_limit: Option<Ticks>,
    /// `None` means an attack and frost, and a dash if `dash_cooldown` is given.
    pub powers: Option<Vec<PowerChoice>>,
    /// The rules read this through `dash_time`.
    pub dash_cooldown: Option<Ticks>,
    pub has_mouse_aim: bool,
    /// How many enemies of each breed are placed at random.
    pub spawns: Vec<(BreedId, u32)>,
    /// The minimum distance from the hero to a random enemy, in pixels.
    pub spawn_distance: i32,
    /// This is added to every enemy's health.
    pub extra_health: u32,
    /// The damage of one hit by the hero.
    pub attack: u32,
    /// How far the hero can see on a dark level, in pixels. `None` means that it is not dark.
    pub darkness: Option<i32>,
    pub barrel_gold: Option<u32>,
    pub crates_crush: bool,
    pub triggers: Arc<Vec<Trigger>>,
    pub briefing: Option<String>,
    /// The time to beat for a medal.
    pub par: Option<Ticks>,
    pub theme: Theme,
    /// `None` means the default tune for this kind of game.
    pub tune: Option<Tune>,
    pub hud: Vec<HudItem>,
    pub words: Arc<Words>,
    /// A sprite that replaces the normal exit sprite.
    pub exit_sprite: Option<Sprite>,
    /// Whether the author wants a random pad on a map that has no pad.
    pub wants_random_pad: bool,
    /// Whether this kind of game has a random pad. A siege and a raid do not.
    pub has_random_pad: bool,
}

impl Rules {
    pub fn has_hero(&self) -> bool {
        self.heroes[0] != Hero::None
    }

    /// The ball's levels have no enemies, doors or power-ups.
    pub fn has_ball(&self) -> bool {
        self.heroes[0] == Hero::Ball
    }

    pub fn has_walking_hero(&self) -> bool {
        self.heroes[0].walks()
    }

    /// Returns the hero who plays. The player's choice applies only if both heroes walk.
    pub fn hero(&self, choice: Option<Hero>) -> Hero {
        choice.filter(|hero| hero.walks() && self.has_walking_hero()).unwrap_or(self.heroes[0])
    }

    pub fn shows(&self, item: HudItem) -> bool {
        self.hud.contains(&item)
    }

    /// Returns every change that triggers may make to the map.
    pub fn tile_changes(&self) -> impl Iterator<Item = TileChange> {
        self.triggers.iter().flat_map(Trigger::tile_changes)
    }

    /// Returns the tasks for a map that `has` these tiles. A trigger may add an exit or key later.
    pub fn tasks(&self, has: impl Fn(Tile) -> bool) -> Vec<Task> {
        let comes = |tile| tile != Tile::Gold && self.tile_changes().any(|each| each.tile == tile);
        Task::all_for(|tile| self.has_hero() && (has(tile) || comes(tile)))
    }

    pub fn penalty(&self) -> Penalty {
        if self.has_hearts {
            Penalty::Hearts
        } else if self.keeps_map {
            Penalty::KeepMap
        } else {
            Penalty::Reload
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Door {
    pub cell: Cell,
    pub leads_to: Cell,
    /// The map symbol. Doors with the same symbol form a ring, and each leads to the next.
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
    pub siege: Option<Arc<SiegeSettings>>,
    /// The fields below are computed from `tiles` once, so that no tick has to search the map.
    pub tasks: Vec<Task>,
    pub light_cells: Vec<Cell>,
    pub has_traps_or_items: bool,
    pub has_crates: bool,
    pub uses_colour: bool,
    pub gives_points: bool,
}

impl Level {
    /// Creates a level with no enemies, pads or doors yet.
    pub fn new(
        name: Option<String>,
        rules: Rules,
        breeds: Vec<Breed>,
        tiles: Grid<Tile>,
        start: Cell,
    ) -> Self {
        let will_have = |is_wanted: fn(Tile) -> bool| {
            tiles.count(is_wanted) > 0 || rules.tile_changes().any(|change| is_wanted(change.tile))
        };
        let later_lights =
            rules.tile_changes().filter(|each| each.tile.gives_light()).map(|each| each.cell);
        let mut actions = rules.triggers.iter().flat_map(|trigger| &trigger.actions);
        let pays = actions.any(|action| matches!(action, TriggerAction::Coins(_)));
        let mut level = Self {
            name,
            breeds,
            start,
            enemies: Vec::new(),
            pads: Vec::new(),
            doors: Vec::new(),
            siege: None,
            tasks: rules.tasks(|tile| tiles.count(|other| other == tile) > 0),
            light_cells: tiles.cells_where(Tile::gives_light).chain(later_lights).collect(),
            has_traps_or_items: will_have(Tile::is_trap_or_item),
            has_crates: will_have(|tile| tile == Tile::Crate),
            uses_colour: will_have(Tile::uses_colour),
            gives_points: pays || will_have(|tile| tile.points() > 0),
            rules,
            tiles,
        };
        for (breed, _) in level.rules.triggers.clone().iter().flat_map(Trigger::spawns) {
            level.add_guard_task(breed);
        }
        level
    }

    /// Returns the triggers that win the level.
    pub fn goals(&self) -> impl Iterator<Item = &Trigger> {
        self.rules.triggers.iter().filter(|trigger| trigger.wins())
    }

    /// Returns whether the starting map is enough to tell if the level can be won.
    pub fn is_decided_by_map(&self) -> bool {
        self.goals().next().is_none() && self.rules.tile_changes().next().is_none()
    }

    /// Returns the breed of every enemy: on the map, placed at random, from triggers or in waves.
    pub fn enemy_breeds(&self) -> impl Iterator<Item = BreedId> {
        let placed = self.enemies.iter().map(|&(_, breed)| breed);
        let random = self.rules.spawns.iter().filter(|&&(_, count)| count > 0);
        let from_triggers = self.rules.triggers.iter().flat_map(Trigger::spawns);
        let marching = self.siege.iter().flat_map(|plan| plan.groups());
        placed
            .chain(random.map(|&(breed, _)| breed))
            .chain(from_triggers.map(|(breed, _)| breed))
            .chain(marching.map(|group| group.breed))
    }

    /// Returns whether any enemy on this level throws as often as `enemy_cooldown` says.
    pub fn uses_enemy_cooldown(&self) -> bool {
        let is_on_map = |id| {
            self.enemies.iter().any(|&(_, placed)| placed == id)
                || self.rules.spawns.iter().any(|&(random, _)| random == id)
        };
        self.enemy_breeds().any(|id| {
            let breed = self.breed(id);
            // A marcher's `shot` is only the picture of its attack.
            let may_march = breed.movement == Movement::March && self.siege.is_some();
            breed.shot.is_some() && breed.shot_cooldown.is_none() && (!may_march || is_on_map(id))
        })
    }

    pub fn has_boss(&self) -> bool {
        self.enemy_breeds().any(|breed| self.breed(breed).boss_attack.is_some())
    }

    /// Returns whether the level has only the original rules: a wizard with lives walks to an exit.
    pub fn is_classic(&self) -> bool {
        let rules = &self.rules;
        let is_plain = rules.par.is_none() && rules.briefing.is_none() && rules.triggers.is_empty();
        let has_plain_hero = rules.heroes == [Hero::Wizard]
            && !rules.has_hearts
            && rules.dash_cooldown.is_none()
            && rules.powers.is_none();
        is_plain && has_plain_hero && self.tasks == [Task::Leave] && !self.gives_points
    }

    pub fn add_enemy(&mut self, cell: Cell, breed: BreedId) {
        self.enemies.push((cell, breed));
        self.add_guard_task(breed);
    }

    /// Adds the task of defeating guards, if `breed` is a guard and the level has other tasks.
    pub fn add_guard_task(&mut self, breed: BreedId) {
        let is_new = !self.tasks.is_empty() && !self.tasks.contains(&Task::BeatGuards);
        if self.breed(breed).guards && is_new {
            self.tasks.insert(0, Task::BeatGuards);
        }
    }

    /// Returns a copy with no enemies. An enemy that would stop a crate becomes road, which also
    /// does.
    pub fn without_enemies(&self) -> Self {
        let mut level = self.clone();
        for &(cell, breed) in &self.enemies {
            if !self.rules.crates_crush || self.breed(breed).guards {
                level.tiles[cell] = Tile::Road;
            }
        }
        level.enemies.clear();
        level.rules.spawns.clear();
        level.rules.triggers = Arc::default();
        level
    }

    /// Makes this level a siege. A siege has one task, and always restarts fully when it is lost.
    pub fn set_siege(&mut self, mut plan: SiegeSettings) {
        let spawned = self.rules.triggers.iter().flat_map(Trigger::spawns).map(|(breed, _)| breed);
        let breeds = plan.groups().map(|group| group.breed).chain(spawned);
        let attackers = breeds.filter(|&breed| self.breed(breed).marcher.attack.is_some());
        plan.has_attackers = attackers.count() > 0;
        self.siege = Some(Arc::new(plan));
        self.tasks = vec![Task::DefendKeep];
        self.rules.keeps_map = false;
        self.rules.time_limit = None;
        self.rules.has_random_pad = false;
    }

    /// An endless level cannot be won, so reaching it wins the game.
    pub fn is_endless(&self) -> bool {
        self.siege.as_ref().is_some_and(|plan| plan.endless.is_some())
            && self.goals().next().is_none()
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

    /// Returns where the hero ends up after walking onto `cell`. Only a door leads elsewhere.
    pub fn landing(&self, cell: Cell) -> Cell {
        if self.tiles[cell] != Tile::Door {
            return cell;
        }
        self.doors.iter().find(|door| door.cell == cell).map_or(cell, |door| door.leads_to)
    }
}
