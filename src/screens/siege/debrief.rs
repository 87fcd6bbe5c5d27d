//! How a siege ended, for the page that follows it.

use super::drawing::{banner, draw_status};
use crate::draw::colours::{self, ACCENT, QUIET, TEXT};
use crate::draw::{self, Canvas, Particles, Picture, Rect, Style};
use crate::sprite::Sprite;
use crate::world::World;
use std::time::Duration;

/// The scene holds still for this long, so that the end is seen and no last click lands on the page.
const LINGER: Duration = Duration::from_millis(1300);

pub(in crate::screens) struct Debrief {
    /// As it ended. The game may be on its next level already.
    pub world: World,
    pub level: usize,
    pub lives: u32,
    pub age: Duration,
}

impl Debrief {
    pub fn is_ready(&self) -> bool {
        self.age >= LINGER
    }

    pub fn heading(&self) -> &'static str {
        if self.world.is_won { "The keep stands!" } else { "The keep has fallen" }
    }

    pub fn draw_scene(&self, canvas: &mut dyn Canvas, particles: &Particles, levels: usize) {
        draw::world(canvas, &self.world, self.world.age.0.into(), particles);
        draw_status(canvas, &self.world, (self.level, levels), self.lives);
        if !self.is_ready() {
            let style = if self.world.is_won { ACCENT } else { Style::plain(colours::RED) };
            banner(canvas, self.heading(), &self.world, style.scaled(3));
        }
    }

    /// The stars and the figures, in `area` of the page.
    pub fn draw_result(&self, canvas: &mut dyn Canvas, area: Rect, best_wave: u32) {
        let Some(siege) = self.world.siege.as_deref() else { return };
        let middle = area.width / 2;
        let waves = siege.waves.cleared;
        if self.world.is_won {
            for star in 0..3 {
                let picture =
                    Picture::of(Sprite::Star).frame(usize::from(star >= siege.stars() as i32));
                canvas.sprite(picture.scaled(3), area.at(middle - 80 + 70 * star, 22));
            }
        } else {
            canvas.sprite(Picture::of(Sprite::Keep).frame(2).scaled(2), area.at(middle - 10, 22));
        }
        let mut rows = vec![
            (
                "Waves beaten",
                siege.plan.wave_count().map_or(waves.to_string(), |all| format!("{waves}/{all}")),
            ),
            ("Keep", format!("{}/{}", siege.keep, siege.full_keep)),
            ("Enemies beaten", siege.slain.to_string()),
            ("Points", self.world.score.to_string()),
            ("Time", draw::clock_time(self.world.age)),
        ];
        if siege.plan.endless.is_some() {
            rows[1] = ("Your best", best_wave.to_string());
        } else if !self.world.is_won {
            rows[1] = ("Lives left", self.lives.to_string());
        } else if siege.stars() < 3 {
            rows.push(("Three stars need", format!("keep {}", (9 * siege.full_keep).div_ceil(10))));
        }
        for (row, (label, value)) in (0..).zip(rows) {
            let y = 76 + row * 18;
            canvas.text(label, area.at(middle - 120, y), QUIET);
            canvas.text(&value, area.at(middle + 120 - TEXT.width(&value), y), TEXT);
        }
    }
}
