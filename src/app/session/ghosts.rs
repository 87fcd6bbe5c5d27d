//! Ghosts: a friend's run, or one's own best, shown beside the player.

use crate::draw::colours::{ACCENT, BAD};
use crate::draw::{self, Canvas, Style, clock_time};
use crate::game::{Game, State};
use crate::store::replay::{Recording, Timeline, Track};
use crate::store::{LevelId, Store};
use crate::world::{Level, Ticks, World};
use std::cmp::Ordering;
use std::sync::Arc;

pub(super) struct Race {
    timeline: Timeline,
    /// How long the ghost's whole run took, if it won.
    pub ghost_time: Option<Ticks>,
    /// The verdict, and the level that the player was on when it was reached.
    finish: Option<(Verdict, usize)>,
}

/// The two times of a finished race.
#[derive(Clone, Copy)]
pub(super) struct Verdict {
    own: Ticks,
    ghost: Ticks,
}

impl Verdict {
    pub fn heading(self) -> &'static str {
        match self.own.cmp(&self.ghost) {
            Ordering::Less => "You win the race!",
            Ordering::Equal => "The race is a tie",
            Ordering::Greater => "The ghost wins",
        }
    }

    pub fn style(self) -> Style {
        if self.own > self.ghost { BAD } else { ACCENT }
    }

    pub fn sentence(self) -> String {
        let margin = f64::from(self.own.0.abs_diff(self.ghost.0)) / f64::from(Ticks::PER_SECOND);
        let ghost = clock_time(self.ghost);
        match self.own.cmp(&self.ghost) {
            Ordering::Less => format!("You beat the ghost's {ghost} by {margin:.2} s!"),
            Ordering::Equal => format!("You and the ghost both took {ghost}."),
            Ordering::Greater => format!("The ghost's {ghost} was {margin:.2} s quicker."),
        }
    }
}

impl Race {
    pub fn new(recording: Recording) -> Self {
        let is_won = recording.is_won();
        let mut timeline = Timeline::new(recording);
        let ghost_time = is_won.then(|| timeline.game().stats().time);
        timeline.seek(0);
        Self { timeline, ghost_time, finish: None }
    }

    pub fn recording(&self) -> Recording {
        self.timeline.recording.clone()
    }

    /// Moves the ghost on, and returns the verdict at the moment when the player has come as far as the ghost did.
    pub fn keep_up_with(&mut self, game: &Game) -> Option<Verdict> {
        self.timeline.seek(game.tick());
        let end = self.timeline.recording.outcome;
        let has_arrived =
            game.state() == State::Won || (end.state != State::Won && game.level() >= end.level);
        if let (Some(ghost), None, true) = (self.ghost_time, self.finish, has_arrived) {
            let verdict = Verdict { own: game.stats().time, ghost };
            self.finish = Some((verdict, game.level()));
            return Some(verdict);
        }
        None
    }

    /// The verdict, if the player has not played on since the race ended.
    pub fn verdict_in(&self, game: &Game) -> Option<Verdict> {
        let (verdict, level) = self.finish?;
        (level == game.level() && game.lives() > 0).then_some(verdict)
    }

    pub fn draw(&self, canvas: &mut dyn Canvas, game: &Game) {
        let own = self.timeline.game();
        if own.level() == game.level() && !own.has_ended() && !game.has_ended() {
            let wizard = &own.world().wizard;
            draw::ghost(canvas, wizard.hero, wizard.position, wizard.facing);
        }
    }
}

/// The ghost of the player's own best run on the current level.
#[derive(Default)]
pub(super) struct BestRun {
    level: Option<Arc<Level>>,
    track: Option<Track>,
}

impl BestRun {
    /// Loads the ghost of a level when the player comes to it.
    pub fn follow(&mut self, level: &Arc<Level>, store: &Store) {
        if !self.level.as_ref().is_some_and(|own| Arc::ptr_eq(own, level)) {
            self.track = store.ghost(LevelId::of(level));
            self.level = Some(level.clone());
        }
    }

    pub fn replace(&mut self, level: &Arc<Level>, track: Track, store: &mut Store) {
        if level.siege.is_none() {
            store.save_ghost(LevelId::of(level), track.clone());
            *self = Self { level: Some(level.clone()), track: Some(track) };
        }
    }

    pub fn draw(&self, canvas: &mut dyn Canvas, world: &World) {
        if let Some(track) = &self.track {
            let (at, facing) = track.at(world.age);
            draw::ghost(canvas, track.hero, at, facing);
        }
    }
}
