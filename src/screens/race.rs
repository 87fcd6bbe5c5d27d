//! Ghosts: a friend's run, or one's own best, played beside the present one.

use crate::draw::{self, Canvas, clock_time};
use crate::game::{Game, State};
use crate::store::replay::{Recording, Timeline, Track};
use crate::store::{LevelId, Store};
use crate::world::{Level, Ticks, World};
use std::sync::Arc;

pub(super) struct Ghost {
    timeline: Timeline,
    /// How long its whole run took, if it won and the player has not been told yet.
    time: Option<Ticks>,
}

impl Ghost {
    pub fn new(recording: Recording) -> Self {
        let is_won = recording.is_won();
        let mut timeline = Timeline::new(recording);
        let time = is_won.then(|| timeline.game().figures().time);
        timeline.seek(0);
        Self { timeline, time }
    }

    /// On the same seed, as the same hero.
    pub fn start(&self) -> Game {
        self.timeline.recording.start.clone()
    }

    pub fn recording(&self) -> Recording {
        self.timeline.recording.clone()
    }

    pub fn keep_up_with(&mut self, game: &Game) {
        self.timeline.seek(game.tick());
    }

    /// How the race went, once the player has come as far as the ghost did.
    pub fn verdict(&mut self, game: &Game) -> Option<String> {
        let ghosts = self.time?;
        let end = self.timeline.recording.outcome;
        let has_arrived =
            game.state() == State::Won || (end.state != State::Won && game.level() >= end.level);
        let own = game.figures().time;
        let margin = Ticks(own.0.abs_diff(ghosts.0));
        let margin = format!("{:.2} s", f64::from(margin.0) / f64::from(Ticks::PER_SECOND));
        self.time.take_if(|_| has_arrived).map(|_| match own.cmp(&ghosts) {
            std::cmp::Ordering::Less => {
                format!("You beat the ghost's {} by {margin}!", clock_time(ghosts))
            }
            std::cmp::Ordering::Equal => "A dead heat with the ghost.".into(),
            std::cmp::Ordering::Greater => {
                format!("The ghost's {} was {margin} quicker.", clock_time(ghosts))
            }
        })
    }

    pub fn draw(&self, canvas: &mut dyn Canvas, game: &Game) {
        let own = self.timeline.game();
        if own.level() == game.level() && !own.has_ended() && !game.has_ended() {
            let wizard = &own.world().wizard;
            draw::ghost(canvas, wizard.hero, wizard.position, wizard.facing);
        }
    }
}

#[derive(Default)]
pub(super) struct BestRun {
    level: Option<Arc<Level>>,
    track: Option<Track>,
}

impl BestRun {
    /// Reads the level's track, on coming to it.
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
