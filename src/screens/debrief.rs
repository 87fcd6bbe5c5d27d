//! How a level ended: the scene as it was, and the medals and figures of the page that follows.

use super::siege;
use crate::assets::sprite::Sprite;
use crate::draw::colours::{self, ACCENT, BAD, GOOD, QUIET, TEXT};
use crate::draw::{self, Canvas, Part, Particles, Picture, Rect, Style, clock_time};
use crate::game::Game;
use crate::store::{BestTime, LevelId, Medal, Store};
use crate::world::{Point, TILE};
use std::time::Duration;

/// The scene holds still for this long, so that the end is seen and no last click lands on the page.
const LINGER: Duration = Duration::from_millis(1300);
const MEDAL_STEP: i32 = 120;

/// What the player had on a level before this try.
pub(super) struct Standing {
    pub time: Option<BestTime>,
    score: Option<u32>,
    medals: Vec<(Medal, bool)>,
}

impl Standing {
    /// A time is compared only with those of its own kind.
    pub fn of(game: &Game, is_assisted: bool, store: &Store) -> Self {
        let level = &game.world().level;
        let id = LevelId::of(level);
        Self {
            time: store.best_of_kind(id, is_assisted),
            score: store.best_score(id),
            medals: store.medals(level, id),
        }
    }
}

pub(super) struct Debrief {
    /// As it ended. The run may be on its next level already.
    pub game: Game,
    pub age: Duration,
    pub is_assisted: bool,
    pub before: Standing,
}

impl Debrief {
    pub fn is_ready(&self) -> bool {
        self.age >= LINGER
    }

    pub fn skip_pause(&mut self) {
        self.age = LINGER;
    }

    pub fn is_won(&self) -> bool {
        self.game.world().is_won
    }

    pub fn heading(&self) -> &'static str {
        match (self.game.world().siege.is_some(), self.is_won()) {
            (true, true) => "The keep stands!",
            (true, false) => "The keep has fallen",
            (false, true) => "Level won!",
            (false, false) => "Game over",
        }
    }

    pub fn style(&self) -> Style {
        if self.is_won() { ACCENT } else { BAD }.scaled(3)
    }

    pub fn draw_map(&self, canvas: &mut dyn Canvas, particles: &Particles) {
        let world = self.game.world();
        match world.siege {
            Some(_) => draw::world(canvas, world, world.age.0.into(), particles),
            None => draw::scene(canvas, &self.game, particles),
        }
    }

    pub fn draw_status(&self, canvas: &mut dyn Canvas) {
        let game = &self.game;
        if game.world().siege.is_none() {
            return draw::hud(canvas, game, &[("Esc", "menu")]);
        }
        let progress = (game.level(), game.pack().level_count());
        siege::draw_status(canvas, game.world(), progress, game.lives());
        if !self.is_ready() {
            siege::banner(canvas, self.heading(), game.world(), self.style());
        }
    }

    /// In `area` of the page.
    pub fn draw_result(&self, canvas: &mut dyn Canvas, area: Rect, store: &Store) {
        let world = self.game.world();
        let now = Standing::of(&self.game, self.is_assisted, store);
        let middle = area.at((area.width - TILE) / 2, 44);
        let rows = if let Some(siege) = world.siege.as_deref() {
            siege::draw_stars(canvas, Some(siege).filter(|_| self.is_won()), middle);
            siege::figures_of(siege, &self.game, store.best_wave(LevelId::of(&world.level)))
        } else if self.is_won() {
            self.draw_medals(canvas, &now.medals, middle);
            self.figures(&now)
        } else {
            canvas.sprite(Picture::of(Sprite::Gremlin).scaled(4), middle);
            self.figures(&now)
        };
        for (row, (label, value)) in (0..).zip(rows) {
            let y = 124 + row * 20;
            canvas.describe(Part::Words(&format!("{label}: {value}")));
            canvas.text(label, area.at(area.width / 2 - 130, y), QUIET);
            let style = if value.ends_with('!') { ACCENT } else { TEXT };
            canvas.text_ending_at(&value, area.at(area.width / 2 + 130, y), style);
        }
    }

    fn draw_medals(&self, canvas: &mut dyn Canvas, medals: &[(Medal, bool)], middle: Point) {
        let mut at = middle - Point::new((medals.len() as i32 - 1) * MEDAL_STEP / 2, 0);
        for &(medal, is_earned) in medals {
            canvas.sprite(draw::medal(medal, is_earned).scaled(3), at);
            let style = if is_earned { TEXT } else { Style::plain(colours::EDGE) };
            canvas.centred_text(medal.name(), at + Point::new(TILE / 2, 46), style);
            if is_earned && !self.before.medals.contains(&(medal, true)) {
                canvas.describe(Part::Words(&format!("New medal: {}", medal.name())));
                canvas.text("new!", at + Point::new(36, -8), GOOD);
            }
            at.x += MEDAL_STEP;
        }
    }

    fn figures(&self, now: &Standing) -> Vec<(&'static str, String)> {
        let world = self.game.world();
        let mut rows = Vec::new();
        if self.is_won() {
            let time = BestTime { time: world.age, is_assisted: self.is_assisted };
            rows.push(("Time", marked(time)));
        } else {
            let reached = format!("{}/{}", self.game.level(), self.game.pack().level_count());
            rows.push(("Level", reached));
        }
        let best =
            |now: String, is_beaten| if is_beaten { format!("{now}, a record!") } else { now };
        let was_beaten = self.before.time.is_some() && self.before.time != now.time;
        rows.extend(now.time.map(|time| ("Best time", best(marked(time), was_beaten))));
        rows.extend(world.level.rules.par.map(|par| ("Par", clock_time(par))));
        if world.score > 0 {
            let was_beaten = self.before.score.is_some() && self.before.score != now.score;
            rows.push(("Score", world.score.to_string()));
            rows.extend(now.score.map(|score| ("Best score", best(score.to_string(), was_beaten))));
        }
        rows
    }
}

/// With a star, if it was made with an assist.
pub(super) fn marked(best: BestTime) -> String {
    clock_time(best.time) + if best.is_assisted { "*" } else { "" }
}
