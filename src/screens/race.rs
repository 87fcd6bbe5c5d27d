//! A friend's run, played beside one's own as a ghost.

use crate::draw::{self, Canvas, clock_time};
use crate::game::{Game, State};
use crate::replay::{Recording, Timeline};
use crate::world::Ticks;

pub(super) struct Ghost {
    timeline: Timeline,
    /// How long its whole run took, if it won.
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

    pub fn keep_up_with(&mut self, game: &Game) {
        self.timeline.seek(game.tick());
    }

    /// How the race went, once the player has come as far as the ghost did.
    pub fn verdict(&self, game: &Game) -> Option<String> {
        let ghosts = self.time?;
        let end = self.timeline.recording.outcome;
        let has_arrived =
            game.state() == State::Won || (end.state != State::Won && game.level() >= end.level);
        let own = game.figures().time;
        let margin = Ticks(own.0.abs_diff(ghosts.0));
        let margin = format!("{:.2} s", f64::from(margin.0) / f64::from(Ticks::PER_SECOND));
        has_arrived.then(|| match own.cmp(&ghosts) {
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
            draw::ghost(canvas, own.world());
        }
    }
}
