//! A beam search: play every move in each of the most promising games, keep the best, repeat.

use super::cost_map::{CostMaps, cost_still_to_come};
use crate::game::script::{Script, ScriptStep};
use crate::game::{Game, State};
use crate::pack::config::MAX_LIVES;
use crate::world::input::{Input, Key, Keys};
use crate::world::{Direction, Grid, Power, Random, Size, Ticks, Tile, World};
use std::collections::{HashSet, VecDeque};
use std::hash::Hash;
use std::mem;

/// Keys change at most 6 times per second, as a person's could. This is also one tile's walk.
pub(super) const MOVE_TIME: Ticks = Ticks(10);
const FIRST_WIDTH: usize = 24;
const MAX_WIDTH: usize = 1536;
/// The bytes for the games of one round. This and the limit on stored moves bound the memory used.
pub(super) const MAX_MEMORY: usize = 128 << 20;
const MAX_HISTORY: usize = 2_000_000;
/// An attempt ends after this many rounds without progress, plus the time to wait for mana.
const PATIENCE: u32 = 90;

/// The value of a heart in ticks, in a pack where hits cost hearts.
const HEART_COST: u32 = 300;

struct Branch {
    game: Game,
    /// The index of this branch's latest move in `history`.
    last_move: Option<usize>,
}

struct Candidate {
    branch: Branch,
    keys: Keys,
    score: u64,
}

pub(super) struct BeamSearch {
    start: Game,
    cost_maps: CostMaps,
    /// This breaks ties, differently in each attempt.
    random: Random,
    /// Each move that was kept, with the index of the move before it.
    history: Vec<(Keys, Option<usize>)>,
    /// The number of games kept per round. It grows after each failed attempt.
    width: usize,
    /// The games of this round that are not expanded yet. Their results go into `candidates`.
    beam: VecDeque<Branch>,
    #[allow(clippy::vec_box, reason = "a game is large, and sorting moves it")]
    candidates: Vec<Box<Candidate>>,
    memory: usize,
    /// The estimated ticks to a win: from the start, and from the best game of this attempt.
    start_estimate: u32,
    best: u32,
    rounds_stalled: u32,
    /// The best game of all attempts, with its estimate.
    pub closest: (u32, Game),
}

impl BeamSearch {
    pub fn new(start: &Game) -> Self {
        let mut cost_maps = CostMaps::default();
        let start_estimate = estimate(&mut cost_maps, start.world()).unwrap_or(u32::MAX);
        Self {
            start: start.clone(),
            cost_maps,
            random: Random::new(0),
            history: Vec::new(),
            width: FIRST_WIDTH,
            beam: [Branch { game: start.clone(), last_move: None }].into(),
            candidates: Vec::new(),
            memory: 0,
            start_estimate,
            best: start_estimate,
            rounds_stalled: 0,
            closest: (start_estimate, start.clone()),
        }
    }

    pub fn percent(&self) -> u32 {
        100 - (100 * u64::from(self.best) / u64::from(self.start_estimate.max(1))) as u32
    }

    /// Plays every move in one game, or plans a little. Returns a win once it is found.
    pub fn step(&mut self) -> Option<Script> {
        if self.cost_maps.continue_planning() {
            return None;
        }
        let Some(branch) = self.beam.pop_front().filter(|_| self.memory <= MAX_MEMORY) else {
            self.begin_round();
            return None;
        };
        for keys in moves(branch.game.world()) {
            let Some(game) = play(&branch.game, keys) else { continue };
            if game.has_advanced_from(&self.start) {
                return Some(self.script_to(branch.last_move, keys));
            }
            if game.level() != self.start.level() {
                continue;
            }
            let Some(ticks) = estimate(&mut self.cost_maps, game.world()) else { continue };
            self.memory += size_of_world(game.world());
            if ticks < self.closest.0 {
                self.closest = (ticks, game.clone());
            }
            if ticks < self.best {
                self.best = ticks;
                self.rounds_stalled = 0;
            }
            let cost = u64::from(ticks) + u64::from(HEART_COST * (MAX_LIVES - game.lives()));
            let score = 16 * cost + u64::from(self.tie_breaker(keys));
            let branch = Branch { game, last_move: branch.last_move };
            self.candidates.push(Box::new(Candidate { branch, keys, score }));
        }
        None
    }

    fn begin_round(&mut self) {
        self.beam = self.select();
        self.memory = 0;
        self.rounds_stalled += 1;
        let attack_timer = self.start.world().level.rules.wizard_cooldown.0.min(6000);
        let is_stuck =
            self.beam.is_empty() || self.rounds_stalled >= PATIENCE + attack_timer / MOVE_TIME.0;
        if is_stuck || self.history.len() >= MAX_HISTORY {
            self.history.clear();
            self.width = (2 * self.width).min(MAX_WIDTH);
            self.beam = [Branch { game: self.start.clone(), last_move: None }].into();
            if self.start.world().level.has_crates {
                self.cost_maps.change_method();
                self.start_estimate =
                    estimate(&mut self.cost_maps, self.start.world()).unwrap_or(u32::MAX);
            }
            self.best = self.start_estimate;
            self.rounds_stalled = 0;
        }
    }

    /// Returns a cost of less than one tick, so it only breaks ties: by fewer keys, then at random.
    fn tie_breaker(&mut self, keys: Keys) -> u32 {
        3 * keys.newest_first().count() as u32 + self.random.between(0..=6)
    }

    /// Keeps the best games, but only a few per tile. That way some slower games survive when all
    /// the leading games walk into the same trap.
    fn select(&mut self) -> VecDeque<Branch> {
        let mut candidates = mem::take(&mut self.candidates);
        candidates.sort_by_cached_key(|candidate| candidate.score);
        let size = candidates
            .first()
            .map_or(Size::CLASSIC, |first| first.branch.game.world().tiles.size());
        let mut count_per_cell = Grid::filled(size, 0);
        let mut situations = HashSet::new();
        let mut kept = VecDeque::new();
        for candidate in candidates {
            let world = candidate.branch.game.world();
            let count = &mut count_per_cell[world.wizard.position.cell()];
            if kept.len() < self.width
                && *count < self.width.isqrt()
                && situations.insert(situation(world))
            {
                *count += 1;
                self.history.push((candidate.keys, candidate.branch.last_move));
                kept.push_back(Branch {
                    last_move: Some(self.history.len() - 1),
                    ..candidate.branch
                });
            }
        }
        kept
    }

    fn script_to(&self, last_move: Option<usize>, last_keys: Keys) -> Script {
        let places = std::iter::successors(last_move, |&place| self.history[place].1);
        let moves = [last_keys].into_iter().chain(places.map(|place| self.history[place].0));
        let mut steps: Vec<_> =
            moves.map(|keys| ScriptStep::Hold { ticks: MOVE_TIME.0, keys }).collect();
        steps.reverse();
        Script { steps }
    }
}

/// Returns the estimated ticks to a win, or `None` if the level can no longer be won.
fn estimate(cost_maps: &mut CostMaps, world: &World) -> Option<u32> {
    Some(cost_maps.estimate_ticks(world)?.saturating_add(cost_still_to_come(world)))
}

/// Returns the possible moves: standing or walking in each direction, alone or with a ready spell.
fn moves(world: &World) -> impl Iterator<Item = Keys> + use<> {
    let wizard = &world.wizard;
    let walks = world.can(Power::Walk);
    let is_threatened = world
        .gremlins
        .iter()
        .any(|enemy| enemy.position.distance_squared(wizard.position) < 100 * 100);
    // The attack also breaks bricks. Other powers are worth trying only near an enemy.
    let ready = world.cooldowns().filter(|it| it.left <= MOVE_TIME).map(|it| it.key);
    let mut spells = vec![None];
    spells.extend(ready.filter(|&key| key == Key::Fire || is_threatened).map(Some));
    spells.into_iter().flat_map(move |spell| {
        let directions = Direction::ALL.into_iter().filter(move |d| walks || d.is_horizontal());
        let arrows = [None].into_iter().chain(directions.map(Key::towards).map(Some));
        arrows.map(move |arrow| arrow.into_iter().chain(spell).collect())
    })
}

/// Returns the game after one move, or `None` if the move costs a life.
fn play(game: &Game, held: Keys) -> Option<Game> {
    let mut game = game.clone();
    for _ in 0..MOVE_TIME.0 {
        game.update(Input { held, ..Input::default() });
        if game.state() == State::Dying {
            return None;
        }
    }
    Some(game)
}

/// Returns a key for removing duplicates. Games with the same key are too similar to keep both.
fn situation(world: &World) -> impl Eq + Hash + use<> {
    let wizard = &world.wizard;
    let hero = (
        wizard.position,
        wizard.facing,
        wizard.bounce,
        wizard.attack_timer,
        wizard.spell_timers,
        wizard.invulnerable_time,
    );
    let health: u32 = world.gremlins.iter().map(|enemy| enemy.health).sum();
    let counts =
        (world.fireballs.len() + world.slimes.len(), world.crumbling.len(), health, world.score);
    let fired = world.triggers.fired.clone();
    (hero, counts, world.inventory, world.random.state(), fired)
}

pub(super) fn size_of_world(world: &World) -> usize {
    let Size { columns, rows, .. } = world.tiles.size();
    3 * (size_of::<World>() + columns * rows * size_of::<Tile>())
        + size_of_val(&*world.gremlins)
        + size_of_val(&*world.slimes)
}
