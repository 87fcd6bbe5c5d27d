//! Explores a level as a curious player would. It goes back to one of the best positions so far,
//! tries a few random errands from there, and remembers each position that is new.
//!
//! A position is better if its goal is nearer, or else if more records were broken on the way to it.

use super::clues::{goal_gap, mix, number_of};
use super::errand::{Pace, ground_of};
use super::guessing::random_errand;
use super::records::Records;
use super::tree::{NodeId, Stage, Stages, Tree, percent_closed, pick_early};
use crate::game::Game;
use crate::game::script::Script;
use crate::world::Random;
use std::collections::HashSet;

const ERRANDS_PER_OUTING: u32 = 8;
/// A lost heart cancels this much progress.
const HEART_COST: i64 = 2;
/// The positions that an explorer may remember, each with its records. It then starts again.
const MAX_POSITIONS: usize = 200_000;

#[derive(Clone)]
struct Position {
    node: NodeId,
    records: Records,
}

/// The positions of one stage in one room, best first. Each room gets as many outings as any other.
struct Room {
    number: usize,
    positions: Vec<Position>,
}

pub(super) struct Explorer {
    tree: Tree,
    stages: Stages<Vec<Room>>,
    seen: HashSet<u64>,
    /// Where the current outing has come to, and how many errands it has left.
    outing: Option<(Position, Game, u32)>,
    /// The goal's gap in each room, when that room was first seen.
    first_gaps: Vec<Option<u32>>,
    percent: u32,
    random: Random,
    /// The game of the best stage so far.
    pub closest: (Stage, Game),
}

impl Explorer {
    pub fn new(start: &Game) -> Self {
        let mut explorer = Self {
            tree: Tree::new(start, Pace::Brisk),
            stages: Stages::default(),
            seen: HashSet::new(),
            outing: None,
            first_gaps: vec![None; start.pack().level_count() + 1],
            percent: 0,
            random: Random::new(0),
            closest: (Stage { goal_gap: 0, tie_breaker: 0 }, start.clone()),
        };
        let mut root = Position { node: Tree::ROOT, records: Records::default() };
        explorer.remember(&mut root, start);
        explorer
    }

    pub fn percent(&self) -> u32 {
        self.percent
    }

    /// Tries one errand. Returns a win once it is found.
    pub fn step(&mut self) -> Option<Script> {
        if self.tree.is_full() || self.seen.len() >= MAX_POSITIONS {
            let (random, closest) = (self.random.clone(), self.closest.clone());
            *self = Self { random, closest, ..Self::new(&self.tree.start) };
        }
        let (mut position, mut game, left) = self.outing.take().unwrap_or_else(|| self.set_out());
        let ground = ground_of(game.world(), &self.tree.clues);
        let errand = random_errand(game.world(), &ground, &mut self.random);
        let mut player = self.tree.player(game.clone());
        player.perform(errand);
        let (has_won, is_playing) = (player.has_won(), player.is_playing());
        if has_won || is_playing {
            game = player.game;
            position.node = self.tree.add(position.node, errand);
        }
        if has_won {
            return self.tree.winning_script(position.node);
        }
        // After an errand that costs a life, the outing goes on from just before it.
        if is_playing {
            self.remember(&mut position, &game);
        }
        self.outing = (left > 1).then_some((position, game, left - 1));
        None
    }

    fn set_out(&mut self) -> (Position, Game, u32) {
        let (_, rooms) = &self.stages.0[pick_early(self.stages.0.len(), &mut self.random)];
        let positions = &rooms[self.random.between(0..=rooms.len() as u32 - 1) as usize].positions;
        let position = positions[pick_early(positions.len(), &mut self.random)].clone();
        let game = self.tree.game_at(position.node);
        (position, game, ERRANDS_PER_OUTING)
    }

    fn remember(&mut self, position: &mut Position, game: &Game) {
        let world = game.world();
        position.records.update(game, &self.tree.clues);
        let gap = goal_gap(world);
        let first_gap = *self.first_gaps[game.level()].get_or_insert(gap);
        self.percent = self.percent.max(percent_closed(first_gap, gap));
        let lives_lost = i64::from(self.tree.start.lives().saturating_sub(game.lives()));
        let stage = Stage {
            goal_gap: i64::from(gap) - i64::from(first_gap),
            tie_breaker: HEART_COST * lives_lost - position.records.progress,
        };
        if stage < self.closest.0 {
            self.closest = (stage, game.clone());
        }
        let place = mix(self.tree.clues.fingerprint(game), number_of(world.wizard.position.cell()));
        if self.seen.insert(mix(mix(place, stage.goal_gap as u64), stage.tie_breaker as u64)) {
            let rooms = self.stages.of(stage);
            match rooms.iter_mut().find(|room| room.number == game.level()) {
                Some(Room { positions, .. }) => {
                    let shortfall = position.records.shortfall;
                    let index = positions.partition_point(|it| it.records.shortfall <= shortfall);
                    positions.insert(index, position.clone());
                }
                None => {
                    rooms.push(Room { number: game.level(), positions: vec![position.clone()] })
                }
            }
        }
    }
}
