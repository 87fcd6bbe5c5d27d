//! The hero, and how the hero walks: tile by tile, through doors, to the exit.

use super::dungeon::angled_dash::AngledDash;
use super::spells::SPELLS;
use super::trigger::{Attribute, Boosts, ThingState};
use super::{Cell, Direction, Effect, Event, Hero, OnEnter, OnTouch, Point, Ticks, World};
use crate::world::input::{Key, Keys};

const WALK_SPEED: i32 = 2;
const HASTE_SPEED: i32 = 4;
const DASH_SPEED: i32 = 7;
/// The steps of a dash at an angle are a longer way than its straight line.
const ANGLED_DASH_SPEED: i32 = 10;
const DASH_TILES: u8 = 4;
const RAPID_REFILL: u32 = 4;

/// How the hero is moving.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum MoveState {
    Standing,
    /// Haste starts only on the second tile, so that a tap still moves one tile.
    FirstStep,
    Walking,
    /// The number is the tiles left after the current one.
    Dashing(u8),
    DashingAtAngle(AngledDash),
    /// An enemy has knocked the hero back. The number is the tiles left.
    KnockedBack(u8),
    /// A trigger has moved the hero, who cannot be steered until the glide is over.
    Carried,
}

/// The player's hero: the wizard, unless the level or the player has chosen another.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Wizard {
    /// The hero's position, in pixels.
    pub position: Point,
    /// The direction in which the hero walks and attacks.
    pub facing: Direction,
    /// Which hero this is.
    pub hero: Hero,
    pub(crate) move_state: MoveState,
    /// The position of the player's pointer, in map pixels.
    pub(crate) pointer: Option<Point>,
    /// The last cell that the hero was exactly on. A door teleports only on arrival from another.
    last_cell: Cell,
    pub(super) is_on_exit: bool,
    pub(crate) attack_timer: Ticks,
    pub(crate) spell_timers: [Ticks; SPELLS.len()],
    pub(crate) dash_timer: Ticks,
    /// How long the hero still cannot be hurt, after losing hearts.
    pub(crate) invulnerable_time: Ticks,
    /// The cell where the crate that the hero is pushing will stop.
    pub(crate) pushing: Option<Cell>,
    /// Whether this step pushes a thing. The hero then cannot turn back.
    pub(super) is_pushing_thing: bool,
    /// The ball's vertical direction: up or down.
    pub(crate) bounce: Direction,
    /// How long the ball still flies back after hitting a wall at its side.
    pub(super) recoil: Ticks,
    pub(crate) state: ThingState,
    pub(crate) boosts: Boosts,
}

impl Wizard {
    pub(super) fn new(hero: Hero, start: Cell) -> Self {
        Self {
            position: start.position(),
            facing: Direction::Right,
            hero,
            move_state: MoveState::Standing,
            pointer: None,
            last_cell: start,
            is_on_exit: false,
            attack_timer: Ticks::ZERO,
            spell_timers: [Ticks::ZERO; SPELLS.len()],
            dash_timer: Ticks::ZERO,
            invulnerable_time: Ticks::ZERO,
            pushing: None,
            is_pushing_thing: false,
            bounce: Direction::Up,
            recoil: Ticks::ZERO,
            state: ThingState::default(),
            boosts: Boosts::default(),
        }
    }

    pub(crate) fn jump_to(&mut self, cell: Cell) {
        self.position = cell.position();
        self.move_state = MoveState::Standing;
        self.pushing = None;
    }

    pub(super) fn run_timers(&mut self, effect: Option<Effect>) {
        let is_rapid = effect == Some(Effect::Rapid);
        self.attack_timer.count_down_by(if is_rapid { RAPID_REFILL } else { 1 });
        for timer in &mut self.spell_timers {
            timer.count_down();
        }
        self.dash_timer.count_down();
        self.invulnerable_time.count_down();
    }

    pub(crate) fn is_dashing(&self) -> bool {
        matches!(self.move_state, MoveState::Dashing(_) | MoveState::DashingAtAngle(_))
    }

    /// Returns where the hero is drawn, and facing which way.
    pub(crate) fn drawn_at(&self, now: Ticks) -> (Point, Direction) {
        match self.move_state {
            MoveState::DashingAtAngle(dash) => (dash.drawn_at(self.position), dash.direction()),
            _ => (self.state.drawn_at(self.position, now), self.facing),
        }
    }

    /// Returns whether the hero is moving forward without the player's control.
    pub(super) fn is_sliding(&self) -> bool {
        self.is_dashing()
            || matches!(self.move_state, MoveState::KnockedBack(_) | MoveState::Carried)
    }

    fn can_turn_back(&self) -> bool {
        !self.is_sliding() && !self.is_pushing_thing
    }

    pub(crate) fn is_moving(&self) -> bool {
        !matches!(self.move_state, MoveState::Standing)
    }
}

impl World {
    pub(super) fn move_wizard(&mut self, keys: Keys) {
        let keys = self.inventory.steer(keys);
        if !self.wizard.hero.walks() {
            if self.has_hero() {
                self.move_ball(keys);
            }
            return;
        }
        if keys.is_empty() && !self.wizard.is_moving() {
            return;
        }
        let has_own_mechanics = self.level.cast.has_own_mechanics;
        let keys = if has_own_mechanics { self.turn_without_walking(keys) } else { keys };
        let back = self.wizard.facing.opposite();
        match self.wizard.position.whole_cell() {
            _ if keys.contains(Key::Dash) && self.try_start_dash(keys) => {
                // An angled dash uses its first tick to put the hero on the nearest tile.
                if let MoveState::DashingAtAngle(_) = self.wizard.move_state {
                    return;
                }
            }
            Some(cell) => self.choose_next_step(cell, keys),
            None if keys.directions().next() == Some(back) && self.wizard.can_turn_back() => {
                self.wizard.facing = back;
                self.wizard.pushing = None;
            }
            None => {}
        }
        let speed = match self.wizard.move_state {
            MoveState::Standing | MoveState::Carried => return,
            MoveState::Dashing(_) | MoveState::KnockedBack(_) => DASH_SPEED,
            MoveState::DashingAtAngle(_) => ANGLED_DASH_SPEED,
            MoveState::Walking if self.has(Effect::Haste) => HASTE_SPEED,
            _ => WALK_SPEED,
        };
        let speed = if has_own_mechanics { self.boosted(speed) } else { speed };
        let Wizard { position, facing, .. } = self.wizard;
        self.wizard.position = position.moved(facing, speed.min(position.to_next_tile(facing)));
    }

    /// Returns the keys without the directions that the level's `walks` leaves out.
    #[cold]
    fn turn_without_walking(&mut self, keys: Keys) -> Keys {
        let only_turns = |way: &Direction| !self.level.rules.walks.contains(way);
        let turn = keys.directions().next().filter(only_turns);
        if let Some(way) = turn.filter(|_| self.wizard.position.whole_cell().is_some()) {
            self.wizard.facing = way;
        }
        keys.filtered(|key| !key.direction().as_ref().is_some_and(only_turns))
    }

    /// Returns the pixels to move on this tick. Fractions are spread evenly over the ticks.
    #[cold]
    fn boosted(&self, speed: i32) -> i32 {
        let hundredths = self.wizard.boosts.apply(Attribute::Speed, 100 * speed as u32);
        let pixels_after = |ticks: u32| hundredths * ticks / 100;
        (pixels_after(self.age.0 % 100 + 1) - pixels_after(self.age.0 % 100)) as i32
    }

    /// Returns whether the hero can step from `cell` in `direction`.
    pub(super) fn is_open_for_hero(&self, cell: Cell, direction: Direction) -> bool {
        self.tiles.is_open(cell, direction)
            && self.solid_thing_on(cell.neighbour(direction)).is_none()
    }

    /// Returns whether the hero is on a whole tile, and can be steered on the next tick.
    pub(crate) fn can_hero_begin_step(&self) -> bool {
        let slides_on = match self.wizard.move_state {
            MoveState::Dashing(tiles) | MoveState::KnockedBack(tiles) => tiles > 0,
            MoveState::DashingAtAngle(dash) => {
                self.next_dash_step(dash, self.wizard.position.cell()).is_some()
            }
            MoveState::Carried => self.wizard.state.is_gliding(self.age),
            _ => false,
        };
        self.wizard.position.whole_cell().is_some() && !slides_on
    }

    fn is_hero_carried(&self) -> bool {
        self.wizard.move_state == MoveState::Carried && self.age <= self.wizard.state.arrives_at
    }

    /// Chooses the next step on a whole tile. The newest key wins. If a wall blocks it, a key at a
    /// right angle wins, so a turn can be held early. If all are blocked, the hero bumps the wall.
    fn choose_next_step(&mut self, cell: Cell, keys: Keys) {
        self.wizard.pushing = None;
        self.wizard.is_pushing_thing = false;
        if self.wizard.is_sliding() && self.slides_on(cell) {
            return;
        }
        let Some(newest) = keys.directions().next() else {
            self.wizard.move_state = MoveState::Standing;
            return;
        };
        if self.tiles[cell.neighbour(newest)].properties().touch == OnTouch::Push {
            self.push_crate(cell.neighbour(newest), newest);
        } else if self.level.cast.has_solid_things {
            self.push_solid_thing(cell, newest);
        }
        let mut directions = keys.directions().filter(|&direction| direction != newest.opposite());
        let open_direction = directions.find(|&direction| self.is_open_for_hero(cell, direction));
        self.wizard.facing = open_direction.unwrap_or(newest);
        self.wizard.move_state = match (open_direction, self.wizard.move_state) {
            (None, _) => MoveState::Standing,
            (Some(_), MoveState::Standing | MoveState::Carried) => MoveState::FirstStep,
            (Some(_), _) => MoveState::Walking,
        };
        if open_direction.is_none() {
            self.bump(cell.neighbour(newest));
        }
    }

    /// Returns whether a hero who is not being steered goes on from `cell`.
    #[cold]
    fn slides_on(&mut self, cell: Cell) -> bool {
        if let MoveState::DashingAtAngle(dash) = self.wizard.move_state {
            let step = self.next_dash_step(dash, cell);
            self.wizard.facing = step.unwrap_or(dash.direction());
            return step.is_some();
        }
        let is_open = self.is_open_for_hero(cell, self.wizard.facing);
        match &mut self.wizard.move_state {
            MoveState::Dashing(tiles @ 1..) | MoveState::KnockedBack(tiles @ 1..) if is_open => {
                *tiles -= 1;
                true
            }
            _ => self.is_hero_carried(),
        }
    }

    /// Starts a dash if possible. A dash straight into a wall does not use the cooldown.
    fn try_start_dash(&mut self, keys: Keys) -> bool {
        let Some(cooldown) = self.level.rules.dash_time() else { return false };
        let is_ready = !self.wizard.dash_timer.is_running()
            && !self.wizard.is_dashing()
            && !self.is_hero_carried();
        if !is_ready {
            return false;
        }
        let has_started = match self.aim_vector(keys) {
            Some(aim_vector) if self.level.rules.dashes_at_any_angle => {
                self.start_angled_dash(aim_vector, DASH_TILES)
            }
            _ => self.slide(self.aim(keys), MoveState::Dashing(DASH_TILES - 1)),
        };
        if has_started {
            self.wizard.dash_timer = cooldown;
            self.events.push(Event::Dashed);
        }
        has_started
    }

    /// Starts a slide along the nearest row or column. Returns false if a wall is in the way.
    pub(super) fn slide(&mut self, direction: Direction, move_state: MoveState) -> bool {
        let from = self.wizard.position.in_lane(direction);
        let is_open = from.whole_cell().is_none_or(|cell| self.is_open_for_hero(cell, direction));
        let wizard = &mut self.wizard;
        if is_open {
            wizard.position = from;
            wizard.facing = direction;
            wizard.pushing = None;
            wizard.move_state = move_state;
        }
        is_open
    }

    /// Applies the `OnEnter` of the tile that the hero is exactly on, in every tick. The ball does
    /// not move tile by tile, so only its centre must be on the tile.
    pub(super) fn handle_tile_under_hero(&mut self) {
        let wizard = &mut self.wizard;
        wizard.is_on_exit = false;
        if wizard.hero == Hero::None
            || (wizard.hero.walks() && wizard.position.whole_cell().is_none())
        {
            return;
        }
        let cell = wizard.position.cell();
        let is_new = wizard.last_cell != cell;
        wizard.last_cell = cell;
        if is_new && !matches!(wizard.move_state, MoveState::Carried | MoveState::Standing) {
            self.triggers.stepped_at = self.age;
        }
        match self.tiles[cell].properties().on_enter {
            OnEnter::Leave => wizard.is_on_exit = true,
            OnEnter::Teleport if is_new => {
                let to = self.level.landing(cell);
                wizard.position = to.position();
                wizard.last_cell = to;
                if wizard.is_sliding() {
                    wizard.move_state = MoveState::Walking;
                }
                self.events.push(Event::Teleported { from: cell, to });
            }
            OnEnter::Nothing | OnEnter::Teleport => {}
            // These have their own steps, later in `World::update`.
            OnEnter::PowerUp | OnEnter::PickUp | OnEnter::Trap => {}
        }
    }
}
