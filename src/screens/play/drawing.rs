//! A game on the screen: its map, what lies over that, and its HUD.

use super::{Play, Preface, SHARE_BUTTON, SHARE_KEY};
use crate::draw::cards::Page;
use crate::draw::colours::ACCENT;
use crate::draw::{self, Canvas, Line, MAP, Part, Shifted, signs};
use crate::game::State;
use crate::screens::Context;
use crate::store::Options;
use crate::world::{Point, Ticks};

impl Play {
    pub fn draw(&self, canvas: &mut dyn Canvas, context: &Context) {
        let options = context.store.options();
        let has_weight = !options.less_motion && !self.is_classic && !self.is_at_rest();
        let by = if has_weight { self.impact.offset() } else { Point::default() };
        self.draw_map(&mut Shifted { canvas, by }, options);
        if has_weight {
            self.impact.draw(canvas);
        }
        match &self.debrief {
            Some(debrief) => debrief.draw_status(canvas),
            None => {
                self.draw_status(canvas, context);
                self.draw_preface(canvas);
            }
        }
    }

    fn draw_map(&self, canvas: &mut dyn Canvas, options: Options) {
        if let Some(debrief) = &self.debrief {
            return debrief.draw_map(canvas, &self.particles);
        }
        let game = self.game();
        let world = game.world();
        draw::scene(canvas, game, &self.particles);
        if game.state() != State::Playing || world.siege.is_some() {
            return;
        }
        match &self.ghost {
            Some(ghost) => ghost.draw(canvas, game),
            None if options.ghost => self.best_run.draw(canvas, world),
            None => {}
        }
        let is_returning = self.preface == Some(Preface::Return);
        if is_returning || (self.marking.is_running() && !self.is_classic && !self.has_preface()) {
            let is_still = options.less_motion || is_returning;
            signs::mark_hero(canvas, world, if is_still { Ticks::ZERO } else { self.marking });
        }
        if options.timer {
            signs::timer(canvas, world);
        }
    }

    fn draw_status(&self, canvas: &mut dyn Canvas, context: &Context) {
        let options = context.store.options();
        let game = self.game();
        let mut bindings = self.bindings(options.rewind).named_by(&context.keys);
        if game.world().siege.is_some() && !game.has_ended() {
            let is_first_level = game.level() == 1 && !self.is_trial;
            return self.builder.draw(canvas, game, &bindings, is_first_level);
        }
        if game.has_ended() {
            bindings.keep_only_commands();
        }
        let mut keys = bindings.key_line();
        if !options.speed.is_full() {
            keys.push((format!("{}%", options.speed.0), ""));
        }
        draw::hud(canvas, game, &keys);
        if self.is_classic && !self.is_trial && !game.has_ended() {
            signs::classic_goal(canvas);
        }
        if self.offers_sharing() {
            let label = "Share this run";
            canvas.describe(Part::Button { area: SHARE_BUTTON, label, is_on: false });
            draw::button(canvas, SHARE_BUTTON, true, false);
            let key = context.keys.own(SHARE_KEY).label();
            Line::at(canvas, SHARE_BUTTON.at(14, 8)).keys(&[(key, "share this run")]);
        }
    }

    fn draw_preface(&self, canvas: &mut dyn Canvas) {
        let game = self.game();
        let config = game.pack().config();
        match (self.preface, &config.screens.title) {
            (None, _) => {}
            (Some(Preface::Return), _) => {
                let is_hero_high = game.world().wizard.position.y < MAP.height / 2;
                let top = if is_hero_high { MAP.height - 120 } else { 70 };
                draw::banner(canvas, "Press any key to go on", top, ACCENT.scaled(2));
            }
            (Some(Preface::Title), Some(card)) => {
                let name = config.name.clone().unwrap_or_else(|| self.source.name());
                Page::title(card, &name, game.world().wizard.hero).draw_over_map(canvas);
            }
            (Some(_), _) => Page::briefing(game).draw_over_map(canvas),
        }
    }
}
