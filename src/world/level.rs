//! A level as it was loaded: everything about it that play never changes.

use super::cast::Cast;
use super::siege::SiegeSettings;
use super::trigger::{TileChange, Trigger, Triggers, Variable, WinRequirement};
use super::{
    Breed, BreedId, Cell, Effect, Grid, Hero, Hud, HudItem, Movement, OwnTile, OwnTileId, Penalty,
    PowerChoice, Side, Task, Theme, Thing, Ticks, Tile,
};
use crate::assets::sound::Tune;
use crate::assets::sprite::Sprite;
use crate::text::words::Words;
use std::sync::Arc;

/// What a config says about how one level plays. `pack/rules.rs` has a row for each field.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Rules {
    /// Whether the map is as large as its text. If not, it is 36 by 33 and has a stone border.
    pub fits_text: bool,
    pub wizard_cooldown: Ticks,
    pub enemy_cooldown: Ticks,
    /// The heroes that the player can choose from. The first is the default.
    pub heroes: Vec<Hero>,
    pub has_hearts: bool,
    /// The most hearts, or lives, that the hero can have.
    pub max_hearts: Option<u32>,
    /// Whether the level can be restarted with full lives, even after the last one is lost.
    pub has_free_retries: bool,
    pub keeps_map: bool,
    pub time_limit: Option<Ticks>,
    /// `None` means an attack and frost, and a dash if `dash_cooldown` is given.
    pub powers: Option<Vec<PowerChoice>>,
    /// The rules read this through `dash_time`.
    pub dash_cooldown: Option<Ticks>,
    pub has_mouse_aim: bool,
    /// Whether a dash with the mouse goes at any angle, and not only in the 4 directions.
    pub dashes_at_any_angle: bool,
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
    /// The other directions only turn the hero.
    pub walks: Vec<super::Direction>,
    pub triggers: Triggers,
    pub hero_triggers: Triggers,
    pub variables: Vec<Variable>,
    pub win_requires: WinRequirement,
    /// `None` means that there is undo if the level has something to push.
    pub has_undo: Option<bool>,
    /// The author's own words for what the level's goal counts.
    pub goal: Option<String>,
    pub briefing: Option<String>,
    /// The time to beat for a medal.
    pub par: Option<Ticks>,
    pub theme: Theme,
    /// Whether a small map is shown as large as it fits, even if its pixels are then uneven.
    pub fills_window: bool,
    /// `None` means the default tune for this kind of game.
    pub tune: Option<Tune>,
    pub hud: Hud,
    pub words: Arc<Words>,
    /// A sprite that replaces the normal exit sprite.
    pub exit_sprite: Option<Sprite>,
    /// An outfit that replaces the normal hero sprites.
    pub outfit: Option<super::Outfit>,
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
        self.hud.items.contains(&item)
    }

    /// Returns the triggers of the level and of its hero.
    pub fn own_triggers(&self) -> impl Iterator<Item = &Trigger> {
        self.triggers.iter().chain(self.hero_triggers.iter())
    }

    /// Returns every tile that the level's triggers may lay on a fixed cell.
    pub fn tile_changes(&self) -> impl Iterator<Item = TileChange> {
        self.triggers.iter().flat_map(Trigger::tile_changes)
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
    pub own_tiles: Arc<[OwnTile]>,
    /// The pictures whose frames play in a loop when an author's own thing has them.
    pub looping_sprites: Vec<Sprite>,
    pub tiles: Grid<Tile>,
    pub start: Cell,
    pub enemies: Vec<(Cell, BreedId)>,
    /// The own tiles and the towers on the map. `tiles` has the built-in tile under each.
    pub placed: Vec<(Cell, Thing)>,
    /// Each pad, with its effect if it always gives the same one.
    pub pads: Vec<(Cell, Option<Effect>)>,
    pub doors: Vec<Door>,
    pub siege: Option<Arc<SiegeSettings>>,
    /// The cells that are no part of a ragged map, in reading order: stone past the end of a short
    /// row, and empty floor outside the walls.
    pub backdrop: Vec<Cell>,
    /// The top-left and bottom-right cells of the rectangle that holds all but the backdrop.
    pub corners: [Cell; 2],
    /// `work_out_facts` computes the fields below once, so that no tick has to search the map.
    pub cast: Cast,
    pub tasks: Vec<Task>,
    pub light_cells: Vec<Cell>,
    pub has_traps_or_items: bool,
    pub has_crates: bool,
    pub uses_colour: bool,
    pub gives_points: bool,
}

impl Level {
    /// Creates a level with nothing on its tiles. Call `work_out_facts` when it is complete.
    pub fn new(
        name: Option<String>,
        rules: Rules,
        breeds: Vec<Breed>,
        tiles: Grid<Tile>,
        start: Cell,
    ) -> Self {
        let corners = [Cell::new(0, 0), Cell::new(tiles.size().columns - 1, tiles.size().rows - 1)];
        Self {
            name,
            rules,
            breeds,
            own_tiles: Arc::default(),
            looping_sprites: Vec::new(),
            tiles,
            start,
            enemies: Vec::new(),
            placed: Vec::new(),
            pads: Vec::new(),
            doors: Vec::new(),
            siege: None,
            backdrop: Vec::new(),
            corners,
            cast: Cast::default(),
            tasks: Vec::new(),
            light_cells: Vec::new(),
            has_traps_or_items: false,
            has_crates: false,
            uses_colour: false,
            gives_points: false,
        }
    }

    pub fn work_out_facts(&mut self) {
        self.cast = Cast::of(self);
        let will_have = |is_wanted: fn(Tile) -> bool| {
            self.tiles.count(is_wanted) > 0 || self.cast.creates(is_wanted)
        };
        self.has_traps_or_items = will_have(Tile::is_trap_or_item);
        self.has_crates = will_have(|tile| tile == Tile::Crate);
        self.uses_colour = will_have(Tile::uses_colour);
        self.gives_points =
            will_have(|tile| tile.points() > 0) || self.all_triggers().any(Trigger::gives_points);
        let lights_move = self.rules.darkness.is_some() && self.cast.creates(Tile::gives_light);
        self.light_cells =
            self.tiles.cells_where(|tile| lights_move || tile.gives_light()).collect();
        self.tasks = self.find_tasks();
    }

    /// A trigger may add an exit or a door key later.
    fn find_tasks(&self) -> Vec<Task> {
        if self.siege.is_some() {
            return vec![Task::DefendKeep];
        }
        let comes = |tile| tile != Tile::Gold && self.cast.creates(|created| created == tile);
        let mut tasks =
            Task::all_for(|tile| self.rules.has_hero() && (self.has(tile) || comes(tile)));
        if !tasks.is_empty() && self.cast_breeds().any(|breed| self.breed(breed).guards) {
            tasks.insert(0, Task::BeatGuards);
        }
        tasks
    }

    /// Returns whether play may change this cell: it is on the map, and is neither a classic map's
    /// border nor past the end of a short row.
    pub fn is_editable(&self, cell: Cell) -> bool {
        let is_past_row = self.tiles[cell] == Tile::Stone && self.is_backdrop(cell);
        self.tiles.size().is_inside(cell) && !is_past_row
    }

    pub fn set_backdrop(&mut self, backdrop: Vec<Cell>) {
        self.backdrop = backdrop;
        let [mut last, mut first] = self.corners;
        for cell in self.tiles.cells().filter(|&cell| !self.is_backdrop(cell)) {
            first = Cell::new(first.column().min(cell.column()), first.row().min(cell.row()));
            last = Cell::new(last.column().max(cell.column()), last.row().max(cell.row()));
        }
        self.corners = [first, last];
    }

    pub fn is_backdrop(&self, cell: Cell) -> bool {
        self.backdrop.binary_search(&cell).is_ok()
    }

    /// Returns the triggers that win the level.
    pub fn goals(&self) -> impl Iterator<Item = &Trigger> {
        self.rules.triggers.iter().filter(|trigger| trigger.wins())
    }

    /// Returns whether the starting map is enough to tell if the level can be won.
    pub fn is_decided_by_map(&self) -> bool {
        self.goals().next().is_none()
            && self.rules.tile_changes().next().is_none()
            && !self.cast.has_own_mechanics
    }

    /// Returns whether `tile` is a brick that this level's hero, such as the ball, cannot break.
    /// It is shown as a wall. With own mechanics, something else may break it.
    pub fn is_unbreakable_brick(&self, tile: Tile) -> bool {
        tile == Tile::Brick && self.is_permanent(tile) && !self.cast.has_own_mechanics
    }

    /// Returns every breed that can appear: on the map, at random, from triggers or in waves.
    pub fn cast_breeds(&self) -> impl Iterator<Item = BreedId> {
        self.cast.things.iter().filter_map(|&thing| match thing {
            Thing::Enemy(breed) => Some(breed),
            _ => None,
        })
    }

    /// Returns whether any enemy on this level throws as often as `enemy_cooldown` says.
    pub fn uses_enemy_cooldown(&self) -> bool {
        let is_on_map = |id| {
            self.enemies.iter().any(|&(_, placed)| placed == id)
                || self.rules.spawns.iter().any(|&(random, _)| random == id)
        };
        self.cast_breeds().any(|id| {
            let breed = self.breed(id);
            // A marcher's `shot` is only the picture of its attack.
            let may_march = breed.movement == Movement::March && self.siege.is_some();
            breed.shot.is_some() && breed.shot_cooldown.is_none() && (!may_march || is_on_map(id))
        })
    }

    /// Only a hero who walks has moves to take back. A siege goes back by whole waves instead.
    pub fn allows_undo(&self) -> bool {
        let has_undo = self.rules.has_undo.unwrap_or(self.cast.has_pushable_things);
        has_undo && self.rules.has_walking_hero() && self.siege.is_none()
    }

    pub fn has_boss(&self) -> bool {
        self.cast_breeds().any(|breed| self.breed(breed).boss_attack.is_some())
    }

    /// Returns whether the level has only the original rules: a wizard with lives walks to an exit.
    pub fn is_classic(&self) -> bool {
        let rules = &self.rules;
        let is_plain = rules.par.is_none()
            && rules.briefing.is_none()
            && !self.cast.has_triggers
            && !self.allows_undo();
        let has_plain_hero = rules.heroes == [Hero::Wizard]
            && !rules.has_hearts
            && rules.dash_cooldown.is_none()
            && rules.powers.is_none();
        is_plain && has_plain_hero && self.tasks == [Task::Leave] && !self.gives_points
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
    pub fn set_siege(&mut self, plan: SiegeSettings) {
        self.siege = Some(Arc::new(plan));
        self.work_out_facts();
        let can_attack = |breed| self.breed(breed).marcher.attack.is_some();
        let has_attackers =
            self.cast_breeds().any(can_attack) || self.all_triggers().any(Trigger::may_hurt_towers);
        if let Some(plan) = &mut self.siege {
            Arc::make_mut(plan).has_attackers = has_attackers;
        }
        self.rules.keeps_map = false;
        self.rules.time_limit = None;
        self.rules.has_random_pad = false;
    }

    /// An endless level cannot be won, so reaching it wins the game.
    pub fn is_endless(&self) -> bool {
        self.siege.as_ref().is_some_and(|plan| plan.endless.is_some())
            && !self.has_winning_trigger()
    }

    pub fn has(&self, tile: Tile) -> bool {
        self.tiles.count(|other| other == tile) > 0
    }

    pub fn breed(&self, id: BreedId) -> &Breed {
        &self.breeds[usize::from(id.0)]
    }

    pub fn own_tile(&self, id: OwnTileId) -> &OwnTile {
        &self.own_tiles[usize::from(id.0)]
    }

    pub fn triggers_of(&self, thing: Thing) -> &[Trigger] {
        match (thing, &self.siege) {
            (Thing::Start, _) => &self.rules.hero_triggers,
            (Thing::Enemy(breed), _) => &self.breed(breed).triggers,
            (Thing::OwnTile(id, _), _) => &self.own_tile(id).triggers,
            (Thing::Tower(kind), Some(plan)) => &plan.catalog.towers[kind.0].triggers,
            (Thing::Tower(_) | Thing::Tile(_) | Thing::PadOf(_), _) => &[],
        }
    }

    /// Returns the level's own triggers, and then those of everything that can appear in it.
    pub fn all_triggers(&self) -> impl Iterator<Item = &Trigger> {
        let of_things = self.cast.things.iter().flat_map(|&thing| self.triggers_of(thing));
        self.rules.triggers.iter().chain(of_things)
    }

    /// Returns whether a trigger can send the hero from here to another level.
    pub fn is_room(&self) -> bool {
        self.all_triggers().any(Trigger::changes_level)
    }

    /// Going to another level counts too, because the game may be won there.
    pub fn has_winning_trigger(&self) -> bool {
        self.all_triggers().any(|trigger| trigger.wins() || trigger.changes_level())
    }

    pub fn full_health(&self, id: BreedId) -> u32 {
        let breed = self.breed(id);
        breed.health + if breed.side == Side::Enemy { self.rules.extra_health } else { 0 }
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
