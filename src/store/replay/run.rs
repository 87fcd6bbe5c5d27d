//! A `Run` is a game that records itself.

use super::{MAX_LENGTH, Outcome, Recording, Track};
use crate::game::Game;
use crate::game::script::{Script, ScriptAction, ScriptEnd};
use crate::world::input::{Input, Key};
use crate::world::siege::{Order, OwnedResearch, Refusal};
use crate::world::{Event, Ticks};
use std::collections::VecDeque;

/// This many steps fit in a recording's file, even if every key is down in each step.
const MAX_STEPS: usize = 100_000;

const MAX_REWIND: Ticks = Ticks::seconds(10);
/// Each move that can be taken back keeps a copy of the game.
const MAX_UNDOS: usize = 2000;
/// On a very large map, fewer copies are kept, so that they fit in about this many bytes.
const MAX_UNDO_MEMORY: usize = 64 << 20;

pub(crate) struct Run {
    start: Game,
    /// Between `before_tick` and `after_tick`, update this once with the same input.
    pub game: Game,
    script: Script,
    /// Where the recording stopped, if it has reached a limit. The game itself continues.
    cut_off: Option<Outcome>,
    /// The game before each of the latest ticks. It is `None` unless rewinding is allowed.
    past: Option<VecDeque<Game>>,
    /// The state just before the latest wave of a siege began.
    before_wave: Option<Box<Checkpoint>>,
    /// The state before each of the hero's moves on this level, if it allows undo.
    before_moves: VecDeque<Box<Checkpoint>>,
    /// The state before this tick, if the player is trying to begin a move on it.
    before_attempt: Option<Box<Checkpoint>>,
    track: Track,
    /// The hero's path through the last level that was won.
    pub winning_track: Option<Track>,
}

#[derive(Clone)]
struct Checkpoint {
    game: Game,
    /// Where the script ended. Copying the whole script for each wave would make long runs slow.
    script_end: ScriptEnd,
    cut_off: Option<Outcome>,
}

impl Run {
    pub fn new(start: Game) -> Self {
        Self {
            track: Track::new(start.world()),
            winning_track: None,
            game: start.clone(),
            start,
            script: Script::default(),
            cut_off: None,
            past: None,
            before_wave: None,
            before_moves: VecDeque::new(),
            before_attempt: None,
        }
    }

    pub fn of(start: Game, script: &Script) -> Self {
        let mut run = Self::new(start);
        for act in script.acts() {
            match act {
                ScriptAction::Tick(input) => run.update(input),
                ScriptAction::Order(order) => _ = run.order(order),
            }
        }
        run
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn update(&mut self, input: Input) {
        self.before_tick(input);
        self.game.update(input);
        self.after_tick();
    }

    /// Records the input, and keeps what rewinding needs.
    pub fn before_tick(&mut self, input: Input) {
        if self.game.world().siege.as_ref().is_some_and(|siege| siege.waves.is_due()) {
            self.before_wave = Some(self.checkpoint());
        }
        if self.game.world().level.allows_undo() && self.may_begin_move(input) {
            self.before_attempt = Some(self.checkpoint());
        }
        if self.has_room() {
            self.script.push(input);
        }
        if let Some(past) = &mut self.past {
            if past.len() == MAX_REWIND.0 as usize {
                past.pop_front();
            }
            past.push_back(self.game.clone());
        }
    }

    fn may_begin_move(&self, input: Input) -> bool {
        let is_steering =
            input.held.directions().next().is_some() || input.held.contains(Key::Dash);
        is_steering && self.game.world().can_hero_begin_step()
    }

    /// Records where the hero went, for a ghost and for undo.
    pub fn after_tick(&mut self) {
        let world = self.game.world();
        if world.events.iter().any(|event| matches!(event, Event::LevelWon(_))) {
            self.winning_track = Some(self.track.clone());
        }
        self.track.follow(world);
        // Walking into a wall is not a move.
        let attempt = self.before_attempt.take();
        self.before_moves
            .extend(attempt.filter(|it| it.game.world().wizard.position != world.wizard.position));
        if self.before_moves.len() > MAX_UNDOS.min(MAX_UNDO_MEMORY / world.size_of_copy()) {
            self.before_moves.pop_front();
        }
        if world.events.contains(&Event::LevelBegan) {
            self.before_wave = None;
            self.before_moves.clear();
        }
    }

    /// Gives an order. A refused order is not recorded.
    pub fn order(&mut self, order: &Order) -> Result<(), Refusal> {
        let has_room = self.has_room();
        let before = if *order == Order::Wave { Some(self.checkpoint()) } else { None };
        self.game.order(order)?;
        if has_room {
            self.script.push_order(order.clone());
        }
        if before.is_some() {
            self.before_wave = before;
        }
        Ok(())
    }

    /// Gives and records an [`Order::Research`], unless the player already has this research.
    pub fn change_research(&mut self, owned_research: OwnedResearch) {
        if owned_research != self.game.chosen_research() {
            // The names come from the pack, so the order cannot be refused.
            _ = self.order(&Order::Research(self.game.pack().catalog().names_of(owned_research)));
        }
    }

    /// Whether the recording can grow. If it cannot, this notes where it stops.
    fn has_room(&mut self) -> bool {
        let has_room =
            self.game.tick() < MAX_LENGTH.0.into() && self.script.steps.len() < MAX_STEPS;
        if !has_room && self.cut_off.is_none() {
            self.cut_off = Some(Outcome::of(&self.game));
        }
        has_room
    }

    fn checkpoint(&self) -> Box<Checkpoint> {
        let Self { game, script, cut_off, .. } = self;
        Box::new(Checkpoint { game: game.clone(), script_end: script.end(), cut_off: *cut_off })
    }

    pub fn can_retry_wave(&self) -> bool {
        self.before_wave.is_some()
    }

    /// Returns the game and its recording to just before the latest wave. Research is kept.
    pub fn retry_wave(&mut self) {
        if let Some(checkpoint) = self.before_wave.clone() {
            self.go_back_to(*checkpoint);
        }
    }

    /// Returns the game and its recording to just before the hero's latest move, if there is one.
    pub fn undo(&mut self) -> bool {
        let Some(checkpoint) = self.before_moves.pop_back() else { return false };
        self.go_back_to(*checkpoint);
        true
    }

    fn go_back_to(&mut self, checkpoint: Checkpoint) {
        let research = self.game.chosen_research();
        self.game = checkpoint.game;
        self.script.cut_back_to(checkpoint.script_end);
        self.cut_off = checkpoint.cut_off;
        if let Some(past) = &mut self.past {
            past.clear();
        }
        self.change_research(research);
    }

    pub fn allow_rewinding(&mut self, is_allowed: bool) {
        if !is_allowed {
            self.past = None;
        } else if self.past.is_none() {
            self.past = Some(VecDeque::new());
        }
    }

    /// Undoes ticks in the game and in its recording. Research is kept.
    pub fn rewind(&mut self, ticks: usize) {
        let research = self.game.chosen_research();
        for _ in 0..ticks {
            let Some(earlier) = self.past.as_mut().and_then(VecDeque::pop_back) else { break };
            if self.cut_off.is_none_or(|end| earlier.tick() < end.tick) {
                self.script.pop();
                self.cut_off = None;
            }
            self.game = earlier;
            self.before_wave.take_if(|checkpoint| checkpoint.game.tick() > self.game.tick());
        }
        self.before_moves.retain(|checkpoint| checkpoint.game.tick() < self.game.tick());
        self.change_research(research);
    }

    /// This is false just after a saved game is loaded, because earlier ticks are not saved.
    pub fn can_rewind(&self) -> bool {
        self.past.as_ref().is_some_and(|past| !past.is_empty())
    }

    /// The state of the game at the end of the recording.
    pub fn outcome(&self) -> Outcome {
        self.cut_off.unwrap_or_else(|| Outcome::of(&self.game))
    }

    pub fn recording(&self) -> Recording {
        Recording {
            start: self.start.clone(),
            script: self.script.clone(),
            outcome: self.outcome(),
        }
    }

    /// A warning for the player, if the recording is shorter than the game.
    pub fn cut_off_warning(&self) -> Option<String> {
        let tick = self.cut_off?.tick;
        Some(format!(
            "the recording stops at tick {tick}: its limits are 24 hours and {MAX_STEPS} steps"
        ))
    }
}
