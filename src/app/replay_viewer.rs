//! Watching a recording. No key here reaches the game, whose inputs come from the file alone.

use crate::draw::cards::CardView;
use crate::draw::colours::{self, TEXT};
use crate::draw::{self, BOTTOM_ROW, Canvas, Particles, Rect};
use crate::game::{Game, State};
use crate::screen::{Action, Context, MapCamera, Screen, Subject, Transition, hero_keys, level};
use crate::store::replay::Timeline;
use crate::text::titled;
use crate::ui::{KeyboardMode, Message, Mouse, TouchMode, Ui, UiEvent, UiKey};
use crate::world::Direction::{Down, Left, Right, Up};
use crate::world::{Point, Ticks};
use std::time::Duration;

const SPEEDS: [f64; 7] = [0.125, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0];
const NORMAL_SPEED: usize = 3;
const JUMP: Ticks = Ticks::seconds(5);
/// The timeline lies over the bottom row of the map, which is always stone.
const TRACK: Rect = Rect::new(10, BOTTOM_ROW.y + 7, 400, 8);

pub(super) struct ReplayViewer {
    timeline: Timeline,
    particles: Particles,
    camera: MapCamera,
    /// An index into `SPEEDS`.
    speed: usize,
    is_paused: bool,
    is_dragging: bool,
    /// What Esc is called, and what it does.
    leave: (&'static str, Action),
}

enum ViewerCommand {
    PlayOrPause,
    Seek(u64),
    /// Goes to this tick and pauses.
    Step(u64),
    SetSpeed(usize),
}

impl ReplayViewer {
    pub fn new(mut timeline: Timeline, leave: (&'static str, Action)) -> Self {
        timeline.seek(0);
        Self {
            timeline,
            particles: Particles::default(),
            camera: MapCamera::default(),
            speed: NORMAL_SPEED,
            is_paused: false,
            is_dragging: false,
            leave,
        }
    }

    fn seek(&mut self, tick: u64) {
        self.timeline.seek(tick);
        self.particles = Particles::default();
    }

    fn seek_to_pointer(&mut self, at: Point) {
        let along = (at.x - TRACK.x).clamp(0, TRACK.width) as u64;
        self.seek(self.timeline.length() * along / TRACK.width as u64);
    }

    fn subject(&self) -> Subject {
        Subject::of(self.timeline.game().world())
    }

    fn is_over(&self) -> bool {
        self.timeline.game().tick() == self.timeline.length()
    }

    fn is_playing(&self) -> bool {
        !self.is_paused && !self.is_dragging && !self.is_over()
    }

    fn show_timeline(&self, ui: &mut Ui) {
        let (now, length) = (self.timeline.game().tick(), self.timeline.length());
        ui.canvas.rectangle(BOTTOM_ROW, colours::PANEL);
        draw::bar(ui.canvas, TRACK, (now as u32, length as u32), colours::VIOLET);
        for &(tick, state) in &self.timeline.milestones {
            let x = TRACK.x + (tick * TRACK.width as u64 / length) as i32;
            let colour = if state == State::Dying { colours::RED } else { colours::GREEN };
            ui.canvas.rectangle(Rect::new(x - 1, TRACK.y - 3, 2, TRACK.height + 6), colour);
        }
        let tick = if self.is_paused { format!(" tick {now}") } else { String::new() };
        let [now, length] = [now, length].map(|ticks| draw::clock_time(Ticks(ticks as u32)));
        let area = BOTTOM_ROW.beyond(TRACK.x + TRACK.width + 12);
        let words = format!("{now}/{length} ×{}{tick}", SPEEDS[self.speed]);
        ui.label(area, &words, TEXT);
        ui.layout.status = words;
    }
}

impl Screen for ReplayViewer {
    fn draw(&self, canvas: &mut dyn Canvas, context: &Context) {
        let game = self.timeline.game();
        let message = hero_keys::message_for(game.world(), &context.device);
        draw::scene(
            canvas,
            game,
            &self.particles,
            self.camera.view(self.subject()),
            message.as_deref(),
        );
        if game.has_ended() {
            draw::ending(canvas, game, &CardView::end_of(game));
        }
    }

    fn lay_out(&self, ui: &mut Ui, _: &Context) {
        let game = self.timeline.game();
        let (now, jump) = (game.tick(), u64::from(JUMP.0));
        ui.layout.title = "A recording".into();
        ui.layout.keyboard = KeyboardMode::Direct;
        ui.layout.touch = TouchMode::Aim;
        level::describe(ui, game);
        let label = if self.is_paused || self.is_over() { "Play" } else { "Pause" };
        ui.off_screen(label).key(UiKey::Character(' ')).sends(ViewerCommand::PlayOrPause);
        for (label, direction, command) in [
            ("Earlier", Left, ViewerCommand::Seek(now.saturating_sub(jump))),
            ("Later", Right, ViewerCommand::Seek(now + jump)),
            ("Slower", Down, ViewerCommand::SetSpeed(self.speed.saturating_sub(1))),
            ("Faster", Up, ViewerCommand::SetSpeed((self.speed + 1).min(SPEEDS.len() - 1))),
        ] {
            ui.off_screen(label).key(UiKey::Arrow(direction)).repeats().sends(command);
        }
        ui.off_screen("To the start").key(UiKey::Home).sends(ViewerCommand::Seek(0));
        ui.off_screen("To the end").key(UiKey::End).sends(ViewerCommand::Seek(u64::MAX));
        // These two go by their signs, wherever the keyboard's layout has them.
        ui.off_screen("Step back")
            .key(UiEvent::Typed(','))
            .sends(ViewerCommand::Step(now.saturating_sub(1)));
        ui.off_screen("Step on").key(UiEvent::Typed('.')).sends(ViewerCommand::Step(now + 1));
        ui.off_screen(&titled(self.leave.0)).key(UiKey::Escape).sends(self.leave.1.clone());

        let keys = [
            ("Space", "pause"),
            (", .", "step"),
            ("←→", "seek"),
            ("↑↓", "speed"),
            ("Esc", self.leave.0),
        ];
        let keys =
            ui.by_device(keys.map(|(key, action)| (key.to_owned(), action)).into(), Vec::new());
        ui.describe_keys(&keys);
        draw::hud(ui.canvas, game, None, &keys);
        self.show_timeline(ui);
    }

    fn on_message(&mut self, message: &Message, _: &mut Context) -> Option<Transition> {
        match *message.get::<ViewerCommand>()? {
            ViewerCommand::PlayOrPause if self.is_over() => {
                self.seek(0);
                self.is_paused = false;
            }
            ViewerCommand::PlayOrPause => self.is_paused = !self.is_paused,
            ViewerCommand::Seek(tick) => self.seek(tick),
            ViewerCommand::Step(tick) => {
                self.is_paused = true;
                self.seek(tick);
            }
            ViewerCommand::SetSpeed(speed) => self.speed = speed,
        }
        None
    }

    fn on_event(&mut self, event: UiEvent, context: &mut Context) -> Option<Transition> {
        let device = &context.device;
        self.camera.handle_with_keys(device.keys.translate(event), self.subject(), device);
        match event {
            UiEvent::MouseDown(Mouse::Left, at) if BOTTOM_ROW.contains(at) => {
                self.is_dragging = true;
                self.seek_to_pointer(at);
            }
            UiEvent::PointerMoved(at) if self.is_dragging => self.seek_to_pointer(at),
            UiEvent::MouseUp(..) | UiEvent::FocusLost => self.is_dragging = false,
            _ => {}
        }
        None
    }

    fn on_frame(&mut self, elapsed: Duration, _: &mut Context) -> Option<Transition> {
        self.camera.on_frame(elapsed, self.subject());
        None
    }

    fn is_busy(&self, _: &Context) -> bool {
        self.camera.edge_direction(self.subject()).is_some()
    }

    fn speed(&self, _: &Context) -> f64 {
        if self.is_playing() { SPEEDS[self.speed] } else { 0.0 }
    }

    fn tick(&mut self, context: &mut Context) {
        if self.is_playing() && self.timeline.step() {
            let world = self.timeline.game().world();
            self.particles.update(world);
            context.feedback.play_sounds_of(&world.events, self.timeline.game().pack());
        }
    }

    fn game(&self) -> Option<&Game> {
        Some(self.timeline.game())
    }

    fn plays_music(&self) -> bool {
        self.is_playing()
    }
}
