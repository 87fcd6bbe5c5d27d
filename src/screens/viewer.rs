//! Watching a recording. No key here reaches the game: its inputs come from the file alone.

use super::clock::Clock;
use super::handling::{Grip, Handling};
use super::{Action, Button, Context, Mouse, UiEvent};
use crate::draw::colours::{self, TEXT};
use crate::draw::{self, BOTTOM_ROW, Canvas, Particles, Rect};
use crate::game::State;
use crate::store::replay::Timeline;
use crate::world::{Direction, Point, Ticks};
use std::time::Duration;

const SPEEDS: [f64; 7] = [0.125, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0];
const NORMAL_SPEED: usize = 3;
const JUMP: Ticks = Ticks::seconds(5);
/// Over the bottom row of the map, which is always stone.
const TRACK: Rect = Rect::new(10, BOTTOM_ROW.y + 7, 400, 8);

pub(crate) struct Viewer {
    timeline: Timeline,
    particles: Particles,
    clock: Clock,
    speed: usize,
    is_paused: bool,
    is_dragging: bool,
    /// What Esc does.
    leaving: Action,
}

impl Viewer {
    pub fn new(mut timeline: Timeline, leaving: Action) -> Self {
        timeline.seek(0);
        Self {
            timeline,
            particles: Particles::default(),
            clock: Clock::default(),
            speed: NORMAL_SPEED,
            is_paused: false,
            is_dragging: false,
            leaving,
        }
    }

    pub fn game(&self) -> &crate::Game {
        self.timeline.game()
    }

    pub fn handle(&mut self, event: UiEvent) -> Option<Action> {
        let now = self.game().tick();
        match event {
            UiEvent::KeyDown(Button::Escape) => return Some(self.leaving.clone()),
            UiEvent::KeyDown(Button::Character(' ')) if self.is_over() => {
                self.seek(0);
                self.is_paused = false;
            }
            UiEvent::KeyDown(Button::Character(' ')) => self.is_paused = !self.is_paused,
            UiEvent::MouseDown(Mouse::Left, at) if BOTTOM_ROW.contains(at) => {
                self.is_dragging = true;
                self.seek_to_pointer(at);
            }
            UiEvent::PointerMoved(at) if self.is_dragging => self.seek_to_pointer(at),
            UiEvent::MouseUp(..) | UiEvent::FocusLost => self.is_dragging = false,
            // The key line names these two by their signs, wherever the layout has them.
            UiEvent::Typed(',') => self.step_to(now.saturating_sub(1)),
            UiEvent::Typed('.') => self.step_to(now + 1),
            _ => match event.repeating_key()? {
                Button::Arrow(Direction::Left) => self.seek(now.saturating_sub(JUMP.0.into())),
                Button::Arrow(Direction::Right) => self.seek(now + u64::from(JUMP.0)),
                Button::Arrow(Direction::Up) => self.speed = (self.speed + 1).min(SPEEDS.len() - 1),
                Button::Arrow(Direction::Down) => self.speed = self.speed.saturating_sub(1),
                Button::Home => self.seek(0),
                Button::End => self.seek(u64::MAX),
                _ => {}
            },
        }
        None
    }

    pub fn handling(&self) -> Handling {
        let keys = vec![
            ("earlier", Button::Arrow(Direction::Left)),
            (if self.is_at_rest() { "play" } else { "pause" }, Button::Character(' ')),
            ("later", Button::Arrow(Direction::Right)),
            ("slower", Button::Arrow(Direction::Down)),
            ("faster", Button::Arrow(Direction::Up)),
        ];
        Handling { keys, ..Handling::of(Grip::Aim) }
    }

    fn seek(&mut self, tick: u64) {
        self.timeline.seek(tick);
        self.particles = Particles::default();
    }

    fn step_to(&mut self, tick: u64) {
        self.is_paused = true;
        self.seek(tick);
    }

    fn seek_to_pointer(&mut self, at: Point) {
        let along = (at.x - TRACK.x).clamp(0, TRACK.width) as u64;
        self.seek(self.timeline.length() * along / TRACK.width as u64);
    }

    fn is_over(&self) -> bool {
        self.game().tick() == self.timeline.length()
    }

    pub fn is_at_rest(&self) -> bool {
        self.is_paused || self.is_dragging || self.is_over()
    }

    pub fn update(&mut self, elapsed: Duration, context: &mut Context) {
        for _ in 0..self.clock.ticks_for(elapsed, SPEEDS[self.speed]) {
            if !self.is_at_rest() && self.timeline.step() {
                self.particles.update(self.timeline.game().world());
                context.hear(&self.game().world().events);
            }
        }
    }

    pub fn draw(&self, canvas: &mut dyn Canvas) {
        let now = self.game().tick();
        let length = self.timeline.length();
        draw::scene(canvas, self.game(), &self.particles);
        draw::hud(
            canvas,
            self.game(),
            &[
                ("Space", "pause"),
                (", .", "step"),
                ("←→", "seek"),
                ("↑↓", "speed"),
                ("Esc", if self.leaving == Action::Quit { "quit" } else { "back" }),
            ],
        );
        canvas.rectangle(BOTTOM_ROW, colours::PANEL);
        draw::bar(canvas, TRACK, (now as u32, length as u32), colours::VIOLET);
        for &(tick, state) in &self.timeline.milestones {
            let x = TRACK.x + (tick * TRACK.width as u64 / length) as i32;
            let colour = if state == State::Dying { colours::RED } else { colours::GREEN };
            canvas.rectangle(Rect::new(x - 1, TRACK.y - 3, 2, TRACK.height + 6), colour);
        }
        let tick = if self.is_paused { format!(" tick {now}") } else { String::new() };
        let pace = format!("×{}{tick}", SPEEDS[self.speed]);
        let [now, length] = [now, length].map(|ticks| draw::clock_time(Ticks(ticks as u32)));
        canvas.text(
            &format!("{now}/{length} {pace}"),
            BOTTOM_ROW.at(TRACK.x + TRACK.width + 12, 4),
            TEXT,
        );
    }
}
