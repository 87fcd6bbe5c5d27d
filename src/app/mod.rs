//! The stack of screens. The game is at the bottom: a `Session`, or a duel's match. Menus, dialogs,
//! the editor and replays are pushed on top of it, and only the top screen gets events and time.

mod actions;
mod file_watch;
mod loading;
mod menus;
#[cfg(any(test, target_arch = "wasm32"))]
pub(crate) mod page_view;
mod receiving;
mod replay_viewer;
pub(crate) mod session;
mod starting;
#[cfg(test)]
pub(crate) mod tests;

use crate::assets::sound::{Sound, Tune, Volumes};
use crate::assets::sprite::Art;
use crate::draw::{Canvas, MAP, NoCanvas, SCREEN};
use crate::game::Game;
use crate::screen::{Action, Context, RETRY_INTERVAL, Screen, Timer, Transition};
use crate::store::Percent;
use crate::ui::{DOUBLE_TAP, Focus, KeyboardMode, Layout, Message, Reaction, Ui, UiEvent};
use crate::world::Point;
use file_watch::{PackWatch, PictureWatch};
use std::time::Duration;

pub(crate) struct App {
    pub context: Context,
    pub has_quit: bool,
    /// It is never empty.
    stack: Vec<Layer>,
    /// How many times the top screen has changed.
    screen_changes: u32,
    /// Where a click has just changed the screen, and how long ago.
    opening_click: Option<(Point, Duration)>,
    pack_files: PackWatch,
    pictures: PictureWatch,
    store_refresh: Timer,
}

struct Layer {
    screen: Box<dyn Screen>,
    focus: Focus,
}

impl Layer {
    fn new(screen: Box<dyn Screen>) -> Self {
        Self { screen, focus: Focus::default() }
    }

    fn lay_out(
        &self,
        canvas: &mut dyn Canvas,
        context: &Context,
        set_up: impl FnOnce(&mut Ui),
    ) -> Layout {
        let mut ui = Ui::new(canvas, &self.focus, &context.device);
        set_up(&mut ui);
        self.screen.lay_out(&mut ui, context);
        ui.layout
    }
}

impl App {
    fn top(&self) -> &Layer {
        &self.stack[self.stack.len() - 1]
    }

    fn focus(&mut self) -> &mut Focus {
        let top = self.stack.len() - 1;
        &mut self.stack[top].focus
    }

    pub fn top_screen(&mut self) -> (&mut dyn Screen, &mut Context) {
        let top = self.stack.len() - 1;
        (&mut *self.stack[top].screen, &mut self.context)
    }

    /// What the top screen declares now.
    pub fn layout(&self) -> Layout {
        self.top().lay_out(&mut NoCanvas, &self.context, |_| {})
    }

    pub fn speed(&self) -> f64 {
        self.top().screen.speed(&self.context)
    }

    /// Whether the picture stays as it is until the player does something.
    pub fn is_at_rest(&self) -> bool {
        self.speed() == 0.0 && !self.top().screen.is_busy(&self.context)
    }

    /// Handles an event from the keyboard or the mouse, where the player's own choice of keys counts.
    pub fn handle_from_window(&mut self, event: UiEvent) {
        let is_key =
            matches!(event, UiEvent::KeyDown(_) | UiEvent::KeyRepeat(_) | UiEvent::KeyUp(_));
        if is_key && self.layout().keyboard == KeyboardMode::Play {
            self.handle(self.context.device.keys.translate(event));
        } else {
            self.handle(event);
        }
    }

    /// Offers the event to the top screen's controls, and then to the screen itself.
    pub fn handle(&mut self, event: UiEvent) {
        match event {
            UiEvent::CloseRequested => return self.leave_for(Action::AskToQuit),
            UiEvent::FocusLost => self.suspend_top(),
            UiEvent::MouseDown(_, at) if self.is_second_click(at) => return,
            UiEvent::PointerMoved(at) | UiEvent::MouseDown(_, at) => {
                self.focus().pointer = Some(at)
            }
            _ => {}
        }
        // The pointer can move many times in a frame, and laying a screen out each time is slow.
        if matches!(event, UiEvent::PointerMoved(_)) && !self.focus().is_in_use {
            return self.send_event(event);
        }
        let layout = self.follow_layout();
        let shown = (self.screen_changes, layout.title.clone());
        let top = self.stack.len() - 1;
        let aimed_at =
            layout.is_typing_in_place.then(|| self.label_under(event, top - 1)).flatten();
        let reaction = self.stack[top].focus.handle(event, &layout, &self.context.device);
        if matches!(reaction, Reaction::NotUsed) {
            self.send_event(event);
        }
        let Layout { title, typed_text, .. } = self.react(reaction, &layout);
        // A digit that opens a field is typed in it. A click that ends the typing also presses its
        // control, unless the new value has put another one there.
        let is_passed_on = match typed_text {
            Some(_) => layout.typed_text.is_none() && matches!(event, UiEvent::Typed('0'..='9')),
            None => aimed_at.is_some() && aimed_at == self.label_under(event, self.stack.len() - 1),
        };
        if is_passed_on {
            return self.handle(event);
        }
        if let (UiEvent::MouseDown(_, at), true) = (event, shown != (self.screen_changes, title)) {
            self.opening_click = Some((at, Duration::ZERO));
        }
    }

    /// If the event is a click, returns the label of the control that this layer has there.
    fn label_under(&self, event: UiEvent, layer: usize) -> Option<String> {
        let UiEvent::MouseDown(_, at) = event else { return None };
        let layout = self.stack[layer].lay_out(&mut NoCanvas, &self.context, |_| {});
        Some(layout.control_at(at)?.label.clone())
    }

    /// Whether this is the second half of a double click whose first half changed the screen.
    fn is_second_click(&self, at: Point) -> bool {
        self.opening_click
            .is_some_and(|(first, age)| age < DOUBLE_TAP && first.distance_squared(at) <= 16)
    }

    fn send_event(&mut self, event: UiEvent) {
        let (screen, context) = self.top_screen();
        let transition = screen.on_event(event, context);
        self.apply(transition);
    }

    /// Carries out what the focus made of an event, and returns the new layout.
    fn react(&mut self, reaction: Reaction, layout: &Layout) -> Layout {
        if layout.keyboard == KeyboardMode::Menu
            && matches!(reaction, Reaction::Moved | Reaction::Send(_))
        {
            self.context.feedback.play(Sound::Click);
        }
        match reaction {
            Reaction::Send(message) => self.send(&message),
            Reaction::Refused => self.context.feedback.play(Sound::Refuse),
            Reaction::NotUsed | Reaction::Used | Reaction::Moved => {}
        }
        self.context.feedback.report_on(&mut self.context.store);
        self.follow_layout()
    }

    /// Lets the focus catch up with what the top screen declares now.
    fn follow_layout(&mut self) -> Layout {
        let layout = self.layout();
        self.focus().follow(&layout);
        layout
    }

    fn send(&mut self, message: &Message) {
        let transition = self.answer_to(message);
        self.apply(transition);
    }

    fn answer_to(&mut self, message: &Message) -> Option<Transition> {
        let (screen, context) = self.top_screen();
        match message.get::<Action>() {
            Some(Action::Run(task)) => task(context),
            Some(action) => action.clone().into(),
            None => screen.on_message(message, context),
        }
    }

    fn apply(&mut self, transition: Option<Transition>) {
        match transition {
            None => {}
            Some(Transition::Push(screen)) => self.push(screen),
            Some(Transition::Pop) => self.pop_to(self.stack.len() - 1),
            Some(Transition::Replace { game, reuses_saved_game }) => {
                self.play_new_try(game, reuses_saved_game)
            }
            Some(Transition::Answer(message)) => self.answer(&message),
            Some(Transition::Do(action)) => self.act(action),
            Some(Transition::Confirm(question, message)) => self.focus().ask(question, message),
            Some(Transition::Refuse(reason)) => {
                self.context.feedback.play(Sound::Refuse);
                self.focus().refuse(&reason);
            }
        }
    }

    /// Closes a dialog and sends its answer on. If that is refused, the dialog stays to say why.
    fn answer(&mut self, message: &Message) {
        let Some(dialog) = self.stack.pop() else { return };
        let transition = self.answer_to(message);
        if let Some(Transition::Refuse(_)) = transition {
            self.stack.push(dialog);
        } else {
            self.note_new_top();
        }
        self.apply(transition);
    }

    fn suspend_top(&mut self) {
        let (screen, context) = self.top_screen();
        screen.on_suspend(context);
    }

    fn push(&mut self, screen: Box<dyn Screen>) {
        self.suspend_top();
        self.stack.push(Layer::new(screen));
        self.note_new_top();
    }

    /// Closes screens until this many are left. The game at the bottom always stays.
    fn pop_to(&mut self, count: usize) {
        if self.stack.len() > count.max(1) {
            for mut layer in self.stack.drain(count.max(1)..).rev() {
                layer.screen.on_close(&mut self.context);
            }
            self.note_new_top();
        }
    }

    fn note_new_top(&mut self) {
        self.screen_changes = self.screen_changes.wrapping_add(1);
        let (screen, context) = self.top_screen();
        screen.on_resume(context);
        self.focus().cancel();
        self.focus().ignore_next_taps();
        self.follow_layout();
    }

    /// Does everything that goes by real time instead of by ticks.
    pub fn on_frame(&mut self, elapsed: Duration) {
        self.context.feedback.pass_time(elapsed);
        if let Some((_, age)) = &mut self.opening_click {
            *age += elapsed;
        }
        if self.store_refresh.is_due(elapsed, RETRY_INTERVAL) {
            self.context.store.refresh();
        }
        self.follow_files(elapsed);
        let top = self.stack.len() - 1;
        for layer in &mut self.stack[..top] {
            layer.screen.on_covered_frame(elapsed);
        }
        self.stack[top].focus.pass_time(elapsed, &self.context.device);
        let transition = self.stack[top].screen.on_frame(elapsed, &mut self.context);
        self.apply(transition);
        self.context.feedback.report_on(&mut self.context.store);
        // A screen can also change by itself, as when a level's result appears.
        if self.speed() == 0.0 || self.context.device.is_touch {
            self.follow_layout();
        }
    }

    /// Draws the top screen, after any screens that show through it.
    pub fn draw(&self, canvas: &mut dyn Canvas) {
        let lowest = self.stack.iter().rposition(|layer| !layer.screen.is_overlay()).unwrap_or(0);
        for (index, layer) in self.stack.iter().enumerate().skip(lowest) {
            layer.screen.draw(canvas, &self.context);
            let layout = layer.lay_out(canvas, &self.context, |ui| {
                ui.is_under_screen = index + 1 < self.stack.len();
                ui.is_covered = ui.is_under_screen;
            });
            if index + 1 == self.stack.len() {
                layer.focus.draw_refusal(canvas, &layout);
            }
        }
        // A menu with no map behind it has buttons where the map would end.
        let screen = &self.stack[lowest].screen;
        let area = if screen.game().is_some() || screen.art().is_some() { MAP } else { SCREEN };
        // A failure to save interrupts play only once, but a paused game shows it until it is fixed.
        let failure = self.context.store.failure().filter(|_| self.speed() == 0.0);
        self.context.feedback.draw(canvas, area, failure);
    }

    /// The pictures of the highest screen that has its own.
    pub fn art(&self) -> Art {
        let art = self.stack.iter().rev().find_map(|layer| layer.screen.art());
        Art { revision: self.pictures.revision, ..art.unwrap_or_default() }
    }

    pub fn volumes(&self) -> Volumes {
        let options = self.context.store.options();
        let loudness = |volume: Percent, is_on: bool| {
            if options.sound && is_on { volume.fraction().powi(2) as f32 } else { 0.0 }
        };
        let game = self.stack.iter().rev().find_map(|layer| layer.screen.game());
        Volumes {
            effects: loudness(options.volume, true),
            music: loudness(options.music_volume, options.music && self.top().screen.plays_music()),
            tune: game.map(tune_of).unwrap_or_default(),
        }
    }
}

fn tune_of(game: &Game) -> Tune {
    let level = &game.world().level;
    level.rules.tune.unwrap_or(match level.siege {
        _ if game.pack().is_for_duels() => Tune::Cavern,
        Some(_) => Tune::March,
        None => Tune::Maze,
    })
}
