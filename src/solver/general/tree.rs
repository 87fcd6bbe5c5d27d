//! The positions that a search has reached, and the choice of which one to go on from.

use super::clues::Clues;
use super::errand::{Errand, Pace, Player};
use crate::game::Game;
use crate::game::script::Script;
use crate::solver::beam_search::{MAX_MEMORY, size_of_world};
use crate::world::Random;

/// With this many positions, a search takes about 200 MB, and stops growing.
const MAX_NODES: usize = 2_000_000;

/// An index into a tree's positions.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct NodeId(u32);

/// A position is kept as the errand that leads to it, because a whole game takes much more memory.
struct Node {
    came_from: Option<(NodeId, Errand)>,
    game: Option<Box<Game>>,
}

pub(super) struct Tree {
    pub clues: Clues,
    pub start: Game,
    pace: Pace,
    nodes: Vec<Node>,
    memory: usize,
}

impl Tree {
    pub const ROOT: NodeId = NodeId(0);

    pub fn new(start: &Game, pace: Pace) -> Self {
        let nodes = vec![Node { came_from: None, game: None }];
        Self { clues: Clues::of(start), start: start.clone(), pace, nodes, memory: 0 }
    }

    pub fn is_full(&self) -> bool {
        self.nodes.len() >= MAX_NODES
    }

    pub fn add(&mut self, parent: NodeId, errand: Errand) -> NodeId {
        self.nodes.push(Node { came_from: Some((parent, errand)), game: None });
        NodeId(self.nodes.len() as u32 - 1)
    }

    pub fn player(&self, game: Game) -> Player<'_> {
        Player { game, script: None, clues: &self.clues, start: &self.start, pace: self.pace }
    }

    /// Returns the game at a position. It is played again from the nearest one that is still kept.
    pub fn game_at(&mut self, id: NodeId) -> Game {
        if self.memory > MAX_MEMORY {
            self.nodes.iter_mut().for_each(|node| node.game = None);
            self.memory = 0;
        }
        let (first, steps) = self.steps_to(id, |node| node.game.is_some());
        let mut game = self.nodes[first.0 as usize].game.as_deref().unwrap_or(&self.start).clone();
        for (NodeId(index), errand) in steps {
            let mut player = self.player(game);
            player.perform(errand);
            game = player.game;
            self.memory += size_of_world(game.world());
            self.nodes[index as usize].game = Some(Box::new(game.clone()));
        }
        game
    }

    /// Plays the way to a position from the start, with every step. Returns the script if it wins.
    pub fn winning_script(&self, id: NodeId) -> Option<Script> {
        let mut player = self.player(self.start.clone());
        player.script = Some(Script::default());
        if player.pace == Pace::Jumping {
            player.pace = Pace::Patient;
        }
        for (_, errand) in self.steps_to(id, |_| false).1 {
            player.perform(errand);
        }
        if player.has_won() { player.script } else { None }
    }

    /// Goes back from `id` to the root, or to a node that `is_first`. Returns it, and the steps from it.
    fn steps_to(
        &self,
        mut id: NodeId,
        is_first: fn(&Node) -> bool,
    ) -> (NodeId, Vec<(NodeId, Errand)>) {
        let mut steps = Vec::new();
        loop {
            let node = &self.nodes[id.0 as usize];
            let Some((parent, errand)) = node.came_from.filter(|_| !is_first(node)) else { break };
            steps.push((id, errand));
            id = parent;
        }
        steps.reverse();
        (id, steps)
    }
}

/// How far a position has come. Smaller is better, and the first field counts most.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Stage {
    pub goal_gap: i64,
    pub tie_breaker: i64,
}

/// The positions of each stage, with the best stage first.
#[derive(Default)]
pub(super) struct Stages<Positions>(pub Vec<(Stage, Positions)>);

impl<Positions: Default> Stages<Positions> {
    pub fn of(&mut self, stage: Stage) -> &mut Positions {
        let index = self.0.partition_point(|&(other, _)| other < stage);
        if self.0.get(index).is_none_or(|&(other, _)| other != stage) {
            self.0.insert(index, (stage, Positions::default()));
        }
        &mut self.0[index].1
    }
}

/// Picks an index below `count`. Early ones are much more likely, but every one has a fair chance.
/// That way a search is greedy, and still gets out of a dead end.
pub(super) fn pick_early(count: usize, random: &mut Random) -> usize {
    let count = count.max(1) as u32;
    let limit = 1 << random.between(0..=count.ilog2() + 1);
    random.between(0..=count.min(limit) - 1) as usize
}

/// Returns how much of a goal's gap has been closed.
pub(super) fn percent_closed(first_gap: u32, best_gap: u32) -> u32 {
    (100 * u64::from(first_gap.saturating_sub(best_gap)) / (u64::from(first_gap) + 1)) as u32
}
