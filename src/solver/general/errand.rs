//! One move of the search: walk to a cell, and do one thing there.

use super::clues::Clues;
use crate::game::script::Script;
use crate::game::{Game, State};
use crate::solver::beam_search::MOVE_TIME;
use crate::world::input::{Input, Key, Keys};
use crate::world::siege::Order;
use crate::world::{Cell, Direction, DistanceMap, Grid, TILE, Ticks, World};

/// A hero who slides for longer than this, or a level that takes longer to come to rest, never will.
const LONGEST_WAIT: Ticks = Ticks::seconds(10);
/// A hero who is shooting a way through gives up after this many blocked steps.
const MAX_BLOCKED_STEPS: u32 = 12;

#[derive(Clone, Copy, Debug)]
pub(super) struct Errand {
    pub to: Cell,
    pub route: Route,
    pub finish: Finish,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Route {
    /// Touches nothing on the way.
    Careful,
    /// Crosses every tile that is not a wall.
    Direct,
    /// Also holds the attack key, and goes through walls that may break.
    Shooting,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Finish {
    /// Steps onto the next cell, or pushes or bumps what is there.
    Step(Direction),
    /// Steps or turns, and then presses the attack key this many times.
    StepAndFire(Direction, u8),
    Fire(u8),
    /// Lines up with the nearest enemy and attacks it, for this many moves.
    Hunt(u8),
    Click(Cell),
    Wait(Ticks),
}

/// What the hero would find on a cell.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Ground {
    Plain,
    /// The hero can step here, and something may then happen.
    Special,
    /// The hero is stopped, but may push, open or break what is here.
    Obstacle,
    Wall,
}

pub(super) fn ground_of(world: &World, clues: &Clues) -> Grid<Ground> {
    let mut ground = Grid::from_fn(world.tiles.size(), Ground::Wall, |cell| {
        match (clues.is_dull(world, cell), world.tiles[cell].is_wall()) {
            (true, false) => Ground::Plain,
            (false, false) => Ground::Special,
            (false, true) => Ground::Obstacle,
            (true, true) => Ground::Wall,
        }
    });
    for member in &world.gremlins {
        let is_solid = world.level.breed(member.breed).blocks();
        ground[member.position.cell()] = if is_solid { Ground::Obstacle } else { Ground::Special };
    }
    ground
}

pub(super) fn clickable(world: &World) -> Vec<Cell> {
    match world.level.cast.has_clicks {
        true if world.takes_any_click() => world.tiles.cells().collect(),
        true => world.clickable_cells(),
        false => Vec::new(),
    }
}

impl Route {
    pub fn distances(self, from: Cell, ground: &Grid<Ground>) -> DistanceMap {
        DistanceMap::from(ground.size(), [from], |cell| match ground[cell] {
            Ground::Plain => true,
            Ground::Special => self != Self::Careful,
            Ground::Obstacle => self == Self::Shooting,
            Ground::Wall => false,
        })
    }
}

/// How carefully errands are played.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Pace {
    /// One errand follows another at once.
    Brisk,
    /// After each errand, the hero waits for the level to come to rest.
    Patient,
    /// The same, but the hero is put at the end of the walk, which saves most of the ticks. A win
    /// that is found like this must be played again with `Patient`.
    Jumping,
}

/// Plays errands in a game. It presses nothing once the level is won or a life is lost.
pub(super) struct Player<'a> {
    pub game: Game,
    pub script: Option<Script>,
    pub clues: &'a Clues,
    pub start: &'a Game,
    pub pace: Pace,
}

impl Player<'_> {
    pub fn has_won(&self) -> bool {
        self.game.has_advanced_from(self.start)
    }

    pub fn is_playing(&self) -> bool {
        self.game.state() == State::Playing && !self.has_won()
    }

    pub fn perform(&mut self, errand: Errand) {
        let held = if errand.route == Route::Shooting { &[Key::Fire][..] } else { &[] };
        let held = held.iter().copied().collect();
        let room = self.game.level();
        if self.walk(errand, held) {
            match errand.finish {
                Finish::Step(direction) => self.step(direction, held),
                Finish::StepAndFire(direction, presses) => {
                    self.step(direction, Keys::NONE);
                    self.fire(presses);
                }
                Finish::Fire(presses) => self.fire(presses),
                Finish::Hunt(moves) => (0..moves).for_each(|_| self.hunt()),
                Finish::Click(cell) => self.click(cell),
                Finish::Wait(time) => self.hold(held, time),
            }
        }
        // A new room ignores a direction until its key has been let go.
        if self.game.level() != room {
            self.hold(Keys::NONE, MOVE_TIME);
        }
        if self.pace != Pace::Brisk {
            self.come_to_rest();
        }
    }

    fn here(&self) -> Cell {
        self.game.world().wizard.position.cell()
    }

    /// Returns whether the hero has arrived.
    fn walk(&mut self, errand: Errand, held: Keys) -> bool {
        if self.here() == errand.to {
            return true;
        }
        if self.pace == Pace::Jumping {
            self.game.put_hero_on(errand.to);
            return true;
        }
        let mut ground = ground_of(self.game.world(), self.clues);
        ground[self.here()] = Ground::Plain;
        let distances = errand.route.distances(errand.to, &ground);
        let room = self.game.level();
        let mut blocked_steps = 0;
        while self.here() != errand.to {
            let (from, facing) = (self.here(), self.game.world().wizard.facing);
            let Some(direction) = distances.directions_to_start(from, Some(facing)).next() else {
                return false;
            };
            self.step(direction, held);
            if self.here() != from.neighbour(direction) {
                blocked_steps += 1;
            }
            let patience = if errand.route == Route::Shooting { MAX_BLOCKED_STEPS } else { 0 };
            if blocked_steps > patience || self.game.level() != room || !self.is_playing() {
                return false;
            }
        }
        true
    }

    /// Holds a direction until the next tile, and then waits until the hero can be steered again.
    fn step(&mut self, direction: Direction, held: Keys) {
        let from = self.here();
        let walking = held.with(Key::towards(direction));
        self.hold(walking, Ticks(1));
        for tick in 1..LONGEST_WAIT.0 {
            let world = self.game.world();
            let is_done =
                world.can_hero_begin_step() && (self.here() != from || tick >= MOVE_TIME.0);
            if is_done || !self.is_playing() {
                break;
            }
            let is_between_tiles = world.wizard.position.whole_cell().is_none();
            self.hold(if is_between_tiles { walking } else { held }, Ticks(1));
        }
    }

    fn fire(&mut self, presses: u8) {
        for _ in 0..presses {
            self.hold(Keys::NONE.with(Key::Fire), Ticks(MOVE_TIME.0 / 2));
            self.hold(Keys::NONE, Ticks(MOVE_TIME.0 / 2));
        }
    }

    fn hunt(&mut self) {
        let world = self.game.world();
        let (hero, facing) = (world.wizard.position, world.wizard.facing);
        let enemies = world.enemies().map(|enemy| enemy.position);
        let Some(enemy) = enemies.min_by_key(|&at| at.distance_squared(hero)) else { return };
        let (gap, towards) = (enemy - hero, hero.direction_to(enemy));
        let sideways = towards.perpendicular();
        match gap.along(sideways) {
            offset if offset > TILE / 2 => self.step(sideways, Keys::NONE),
            offset if offset < -TILE / 2 => self.step(sideways.opposite(), Keys::NONE),
            _ if facing != towards => self.step(towards, Keys::NONE),
            _ => self.fire(1),
        }
    }

    fn click(&mut self, cell: Cell) {
        let order = Order::Click(cell.into());
        if let (Ok(()), Some(script)) = (self.game.order(&order), &mut self.script) {
            script.push_order(order);
        }
        self.hold(Keys::NONE, MOVE_TIME);
    }

    fn come_to_rest(&mut self) {
        let reaction_time = self.clues.reaction_time;
        let mut before = (self.clues.fingerprint(&self.game), self.here());
        for _ in 0..LONGEST_WAIT.0 / reaction_time.0 {
            self.hold(Keys::NONE, reaction_time);
            let now = (self.clues.fingerprint(&self.game), self.here());
            if !self.is_playing() || (now == before && !self.game.world().has_anything_under_way())
            {
                break;
            }
            before = now;
        }
    }

    fn hold(&mut self, held: Keys, time: Ticks) {
        let input = Input { held, ..Input::default() };
        for _ in 0..time.0 {
            if !self.is_playing() {
                break;
            }
            self.game.update(input);
            if let Some(script) = &mut self.script {
                script.push(input);
            }
        }
    }
}
