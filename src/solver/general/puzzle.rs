//! Tries every errand from every position, most promising first. Two positions count as one if the
//! hero can walk from one to the other without touching anything.

use super::clues::{goal_gap, mix, number_of};
use super::delivery::Delivery;
use super::errand::{Errand, Finish, Ground, Pace, Route, clickable, ground_of};
use super::tree::{NodeId, Stage, Stages, Tree, percent_closed, pick_early};
use crate::game::Game;
use crate::game::script::Script;
use crate::world::{Cell, Direction, DistanceMap, Grid, Random, World};
use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};

pub(super) struct PuzzleSearch {
    tree: Tree,
    delivery: Option<Delivery>,
    /// The positions that have not been tried yet. Each has its cost, and its number of errands.
    waiting: Stages<BinaryHeap<Reverse<(u32, u32, NodeId)>>>,
    seen: HashSet<u64>,
    /// The position that is being tried, with the errands that are left.
    current: Option<Trial>,
    random: Random,
    first_gap: u32,
    best_gap: u32,
    /// A game that has just come closer to the goal than any before it.
    pub improved: Option<(Stage, Game)>,
}

struct Trial {
    node: NodeId,
    game: Game,
    depth: u32,
    errands: Vec<Errand>,
}

impl PuzzleSearch {
    pub fn new(start: &Game) -> Self {
        let first_gap = goal_gap(start.world());
        let mut search = Self {
            tree: Tree::new(start, Pace::Jumping),
            delivery: Delivery::of(start.world()).filter(|_| !start.pack().has_rooms()),
            waiting: Stages::default(),
            seen: HashSet::new(),
            current: None,
            random: Random::new(0),
            first_gap,
            best_gap: first_gap,
            improved: None,
        };
        search.begin_trial(Tree::ROOT, 0);
        search
    }

    pub fn percent(&self) -> u32 {
        percent_closed(self.first_gap, self.best_gap)
    }

    pub fn has_ended(&self) -> bool {
        self.current.is_none() || self.tree.is_full()
    }

    /// Tries a few errands. Returns a win once it is found.
    pub fn step(&mut self) -> Option<Script> {
        let mut trial = self.current.take()?;
        let batch = trial.errands.split_off(trial.errands.len().saturating_sub(16));
        let win = batch.into_iter().find_map(|errand| self.try_errand(&trial, errand));
        if trial.errands.is_empty() {
            self.choose_next_trial();
        } else {
            self.current = Some(trial);
        }
        win
    }

    fn try_errand(&mut self, trial: &Trial, errand: Errand) -> Option<Script> {
        let mut player = self.tree.player(trial.game.clone());
        player.perform(errand);
        if player.has_won() {
            let node = self.tree.add(trial.node, errand);
            return self.tree.winning_script(node);
        }
        let game = Some(&player.game).filter(|_| player.is_playing())?;
        let cost = self.delivery.as_ref().map_or(Some(0), |it| it.pushes_left(game.world()))?;
        let ground = ground_of(game.world(), &self.tree.clues);
        let first_cell = walkable(game.world(), &ground).next().map_or(0, number_of);
        if self.seen.insert(mix(self.tree.clues.fingerprint(game), first_cell)) {
            let gap = goal_gap(game.world());
            if gap < self.best_gap {
                self.best_gap = gap;
                let goal_gap = i64::from(gap) - i64::from(self.first_gap);
                self.improved = Some((Stage { goal_gap, tie_breaker: 0 }, game.clone()));
            }
            let depth = trial.depth + 1;
            let stage = Stage { goal_gap: gap.into(), tie_breaker: 0 };
            let node = self.tree.add(trial.node, errand);
            self.waiting.of(stage).push(Reverse((3 * cost + depth, depth, node)));
        }
        None
    }

    fn choose_next_trial(&mut self) {
        let stages = &mut self.waiting.0;
        stages.retain(|(_, positions)| !positions.is_empty());
        let index = pick_early(stages.len(), &mut self.random);
        if let Some(Reverse((_, depth, node))) = stages.get_mut(index).and_then(|it| it.1.pop()) {
            self.begin_trial(node, depth);
        }
    }

    fn begin_trial(&mut self, node: NodeId, depth: u32) {
        let game = self.tree.game_at(node);
        let world = game.world();
        let ground = ground_of(world, &self.tree.clues);
        let here = world.wizard.position.cell();
        let errand = |to, finish| Errand { to, route: Route::Careful, finish };
        let mut errands = vec![];
        for cell in walkable(world, &ground).filter(|_| world.has_hero()) {
            for direction in Direction::ALL {
                let is_worth_trying = match ground[cell.neighbour(direction)] {
                    Ground::Plain => ground[cell] != Ground::Plain,
                    Ground::Special | Ground::Obstacle => true,
                    Ground::Wall => false,
                };
                errands.extend(is_worth_trying.then(|| errand(cell, Finish::Step(direction))));
            }
        }
        errands.extend(clickable(world).into_iter().map(|cell| errand(here, Finish::Click(cell))));
        self.current = Some(Trial { node, game, depth, errands });
    }
}

/// Returns the cells that the hero can reach with nothing happening. Stepping off a special cell
/// may make something happen, so from there that is only the cell itself.
fn walkable(world: &World, ground: &Grid<Ground>) -> impl Iterator<Item = Cell> + use<> {
    let here = world.wizard.position.cell();
    let can_leave = ground[here] == Ground::Plain;
    let is_open = |cell| can_leave && ground[cell] == Ground::Plain;
    let distances = DistanceMap::from(ground.size(), [here], is_open);
    ground.cells().filter(move |&cell| distances.to(cell).is_some())
}
