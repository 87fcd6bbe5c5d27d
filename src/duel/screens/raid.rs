//! A raid on the screen: played by a person, or shown at a speed of the watcher's choice.

use super::story;
use crate::assets::sprite::Sprite;
use crate::draw::colours::{self, ACCENT, BAD, TEXT};
use crate::draw::{self, Canvas, FIELD, Line, MapView, Particles, Picture, Rect};
use crate::draw::{ScreenShake, Shifted, TOP_ROW, minutes};
use crate::duel::{Duel, Leg, Move, Raid, Raider, Seat};
use crate::game::script::{Script, ScriptAction, ScriptCursor};
use crate::screen::{Action, Feedback, Keyboard, MapCamera, Subject, Timer, Transition};
use crate::screen::{hero_keys, level};
use crate::store::Options;
use crate::text::titled;
use crate::ui::UiKey::{Arrow, Character};
use crate::ui::{Binding, Device, KeyboardMode, Ui, UiEvent, UiKey};
use crate::world::Direction::{Down, Left, Right, Up};
use crate::world::{Event, Point, TILE, Task, Ticks, Tile, World};
use std::collections::VecDeque;
use std::time::Duration;

pub(crate) const RETREAT: Binding =
    Binding { action: "give up", keys: &[UiKey::Character('r'), UiKey::End] };

const SLOWER: Binding =
    Binding { action: "slower", keys: &[Arrow(Left), Arrow(Down), Character('a'), Character('s')] };
const FASTER: Binding =
    Binding { action: "faster", keys: &[Arrow(Right), Arrow(Up), Character('d'), Character('w')] };

const SPEEDS: [u32; 4] = [1, 2, 4, 8];
const SKIPPING_SPEED: f64 = 120.0;
/// How long the raid stays on the screen after it has ended.
const DELAY: Duration = Duration::from_millis(1200);
const SAVING_INTERVAL: Duration = Duration::from_secs(1);
/// How dark the dungeon is to a watcher who may see all of it.
const WATCHING_DARKNESS: u8 = 110;

/// Where the raider's inputs come from.
pub(super) enum Driver {
    Person(Keyboard),
    Computer(Box<Raider>),
    Recording(Script, ScriptCursor),
}

impl Driver {
    pub fn person() -> Self {
        Self::Person(Keyboard::default())
    }

    pub fn computer(duel: &Duel, seat: Seat) -> Self {
        Self::Computer(Box::new(Raider::new(duel, seat)))
    }

    pub fn recording() -> Self {
        Self::Recording(Script::default(), ScriptCursor::default())
    }
}

pub(super) enum RaidCommand {
    SetSpeed(u32),
    Skip,
    Retreat,
}

pub(super) struct RaidView {
    /// How many raids had been reported when this one began.
    reports_before: usize,
    driver: Driver,
    /// Whether the raider's own dungeon must be hidden from whoever watches.
    is_home_secret: bool,
    speed: u32,
    is_skipping: bool,
    /// The time since the raid or its recording ended.
    since_end: Option<Duration>,
    pub particles: Particles,
    shake: ScreenShake,
    camera: MapCamera,
    saving: Timer,
    must_save: bool,
}

impl RaidView {
    pub fn new(driver: Driver, duel: &Duel, is_home_secret: bool) -> Self {
        // A raider sees only a few tiles in the dark, so the view starts close to the hero.
        let mut camera = MapCamera::default();
        if let (Driver::Person(_), Some(raid)) = (&driver, &duel.raid) {
            camera.zoom_by(1, Subject::of(raid.game.world()));
        }
        Self {
            reports_before: duel.reports.len(),
            driver,
            is_home_secret,
            speed: 2,
            is_skipping: false,
            since_end: None,
            particles: Particles::default(),
            shake: ScreenShake::default(),
            camera,
            saving: Timer::default(),
            must_save: false,
        }
    }

    pub fn has_ended(&self, duel: &Duel) -> bool {
        duel.reports.len() > self.reports_before
    }

    fn raid<'a>(&self, duel: &'a Duel) -> Option<&'a Raid> {
        if self.has_ended(duel) { duel.last_raid.as_ref() } else { duel.raid.as_ref() }
    }

    fn is_played(&self) -> bool {
        matches!(self.driver, Driver::Person(_))
    }

    pub fn is_over(&self) -> bool {
        self.since_end.is_some_and(|time| time >= DELAY || self.is_skipping)
    }

    pub fn release_keys(&mut self) {
        if let Driver::Person(keyboard) = &mut self.driver {
            keyboard.release_all();
        }
    }

    pub fn on_command(&mut self, command: &RaidCommand, duel: &mut Duel) -> Option<Transition> {
        match *command {
            RaidCommand::SetSpeed(speed) => self.speed = speed,
            RaidCommand::Skip => self.is_skipping = true,
            RaidCommand::Retreat if self.has_ended(duel) => {}
            RaidCommand::Retreat => _ = duel.make(&Move::Retreat),
        }
        None
    }

    pub fn on_event(&mut self, event: UiEvent, duel: &Duel, device: &Device) -> Option<Transition> {
        let game = &self.raid(duel)?.game;
        if self.camera.handle_with_keys(event, Subject::of(game.world()), device) {
            return None;
        }
        let Driver::Person(keyboard) = &mut self.driver else { return None };
        keyboard.handle(event, game);
        // The report waits until the player has stopped clicking, so that no attack can dismiss it.
        if let (Some(time), UiEvent::MouseDown(..)) = (&mut self.since_end, event) {
            *time = (*time).min(DELAY / 2);
        }
        if event == UiEvent::FocusLost { Action::Pause.into() } else { None }
    }

    pub fn speed(&self, options: Options) -> f64 {
        match self.driver {
            _ if self.since_end.is_some() => 1.0,
            Driver::Person(_) => options.speed.fraction(),
            _ if self.is_skipping => SKIPPING_SPEED,
            _ => self.speed.into(),
        }
    }

    /// Returns whether the match should be saved.
    pub fn pass_time(&mut self, elapsed: Duration) -> bool {
        if let Some(time) = &mut self.since_end {
            *time += elapsed;
        }
        self.saving.is_due(elapsed, SAVING_INTERVAL) || std::mem::take(&mut self.must_save)
    }

    pub fn tick(
        &mut self,
        duel: &mut Duel,
        recorded: Option<&mut VecDeque<Move>>,
        feedback: &mut Feedback,
    ) {
        if self.since_end.is_some() {
            self.shake.follow(&[]);
            return self.particles.age_one_tick();
        }
        if self.has_ended(duel) || self.play_next_input(duel, recorded).is_none() {
            self.since_end = Some(Duration::ZERO);
            self.must_save = true;
            return;
        }
        let Some(game) = self.raid(duel).map(|raid| &raid.game) else { return };
        let world = game.world();
        // A hit is saved at once, so that killing the program cannot take it back.
        self.must_save |= self.has_ended(duel)
            || world.events.iter().any(|event| matches!(event, Event::Hurt(_)));
        self.particles.update(world);
        self.shake.follow(&world.events);
        if !self.is_skipping {
            feedback.play_sounds_of(&world.events, game.pack());
        }
    }

    /// Returns None if there is no more to play.
    fn play_next_input(
        &mut self,
        duel: &mut Duel,
        recorded: Option<&mut VecDeque<Move>>,
    ) -> Option<()> {
        match &mut self.driver {
            Driver::Person(keyboard) => {
                let game = &duel.raid.as_ref()?.game;
                keyboard.view = self.camera.view(Subject::of(game.world()));
                let (aim, input) = keyboard.take(game);
                if let Some(order) = aim {
                    duel.act(ScriptAction::Order(&order)).ok()?;
                }
                duel.act(ScriptAction::Tick(input)).ok()
            }
            Driver::Computer(raider) => raider.step(duel).ok(),
            Driver::Recording(script, cursor) => {
                while let Some(act) = cursor.next(script) {
                    duel.act(act).ok()?;
                    if let ScriptAction::Tick(_) = act {
                        return Some(());
                    }
                }
                match recorded?.pop_front()? {
                    Move::Raid(next) => {
                        self.driver = Driver::Recording(next, ScriptCursor::default())
                    }
                    other => duel.make(&other).ok()?,
                }
                Some(())
            }
        }
    }

    pub fn draw(&self, canvas: &mut dyn Canvas, duel: &Duel, options: Options) {
        let Some(raid) = self.raid(duel) else { return };
        let world = raid.game.world();
        let view = self.camera.view(Subject::of(world));
        let shakes = self.is_played() && !options.less_motion;
        let by = if shakes { self.shake.offset() } else { Point::default() };
        let shaken = &mut Shifted { canvas, by };
        let map = &mut view.on(shaken);
        draw::world(map, world, raid.game.tick(), &self.particles);
        draw::darkness::draw(
            map,
            world,
            if self.is_played() { u8::MAX } else { WATCHING_DARKNESS },
        );
        if raid.leg() == Leg::Home && self.is_home_secret {
            draw::darkness::draw_except_around_hero(map, world);
        }
        if shakes {
            self.shake.draw(canvas);
        }
        point_to_exit(canvas, world, view);
        draw::goal::draw(canvas, &raid.game, view, world.message());
        draw_status(canvas, raid, duel);
        if let (Some(_), Some(report)) = (self.since_end, duel.reports.get(self.reports_before)) {
            draw::banner(canvas, &story::headline(duel, report), 120, ACCENT.scaled(2));
        }
    }

    pub fn lay_out(&self, ui: &mut Ui, duel: &Duel) {
        let Some(raid) = self.raid(duel) else { return };
        let (game, world) = (&raid.game, raid.game.world());
        let place = match raid.leg() {
            Leg::Away => titled(&story::dungeon_of(duel, raid.seat.rival())),
            Leg::Home => "The way home".into(),
        };
        ui.layout.meters = vec![
            ("Hearts", game.lives().to_string()),
            ("Time left", minutes(raid.time_left())),
            ("Gold found", raid.loot().to_string()),
            ("Round", duel.round.to_string()),
        ];
        let keys = if self.is_played() {
            level::control_hero(ui, world, self.camera.view(Subject::of(world)));
            ui.layout.goal = goal_of(raid);
            let retreat = ui.button(top_button(590, 128), "Give up").binding(RETREAT);
            retreat
                .asks_if(true, "Give up this raid? You keep your gold.")
                .sends(RaidCommand::Retreat);
            hero_keys::key_line(world, &[RETREAT, hero_keys::MENU], &ui.device.keys)
        } else {
            ui.layout.goal = "Watch the raid.".into();
            self.watching_buttons(ui);
            vec![("←→".into(), "speed"), ("Enter".into(), "skip"), ("Esc".into(), "menu")]
        };
        let keys = ui.by_device(keys, Vec::new());
        ui.describe_keys(&keys);
        draw::hud(ui.canvas, game, Some(&place), &keys);
        ui.layout.title = place;
        let advice =
            if self.is_played() { goal_of(raid) } else { story::while_watching(duel, raid.seat) };
        ui.status_line(&ui.hint().unwrap_or(advice), TEXT);
    }

    fn watching_buttons(&self, ui: &mut Ui) {
        ui.layout.keyboard = KeyboardMode::Direct;
        for (place, speed) in (0..).zip(SPEEDS) {
            let mut button = ui.button(top_button(540 + 30 * place, 28), &format!("{speed}x"));
            if speed == self.speed / 2 {
                button = button.binding(SLOWER);
            } else if speed == self.speed * 2 {
                button = button.binding(FASTER);
            }
            button.on(speed == self.speed).sends(RaidCommand::SetSpeed(speed));
        }
        ui.button(top_button(666, 52), "Skip")
            .key(UiKey::Enter)
            .on(self.is_skipping)
            .sends(RaidCommand::Skip);
    }
}

fn top_button(x: i32, width: i32) -> Rect {
    Rect::new(x, 1, width, TILE - 2)
}

/// If the chest, the exit or the treasure is off the screen, shows it at the edge on that side.
fn point_to_exit(canvas: &mut dyn Canvas, world: &World, view: MapView) {
    let Some(exit) = world.tiles.cells_where(|tile| tile == Tile::Exit).next() else { return };
    let target = exit.position().middle();
    if view.shows(target) {
        return;
    }
    let target = view.to_screen(target);
    let middle = FIELD.grown(-2 * TILE).nearest_to(target);
    let badge = Rect::new(middle.x - TILE / 2, middle.y - TILE / 2, TILE, TILE);
    draw::panel(canvas, badge.grown(3));
    let sprite = world.level.rules.exit_sprite.unwrap_or(Sprite::Exit);
    canvas.sprite(Picture::of(sprite), badge.at(0, 0));
    let beyond = target - middle;
    let (arrow, direction) = match beyond.x.abs() > beyond.y.abs() {
        true if beyond.x < 0 => ("←", Left),
        true => ("→", Right),
        false if beyond.y < 0 => ("↑", Up),
        false => ("↓", Down),
    };
    let at = middle.moved(direction, TILE + 8) - Point::new(0, draw::GLYPH.y);
    canvas.centred_text(arrow, at, ACCENT.scaled(2));
}

fn draw_status(canvas: &mut dyn Canvas, raid: &Raid, duel: &Duel) {
    let world = raid.game.world();
    draw::strips(canvas);
    let left = raid.time_left();
    let style = if left <= Ticks::seconds(20) { BAD } else { TEXT };
    let mut line = Line::at(canvas, TOP_ROW.at(8, 3));
    line.text(&format!("Raider: {}", duel.name_of(raid.seat)), ACCENT).gap();
    line.icon(Picture::of(Sprite::HourglassIcon)).text(&minutes(left), style).gap();
    line.icon(Picture::of(Sprite::Coin)).text(&format!("+{}", raid.loot()), TEXT).gap();
    line.icon(Picture::of(Sprite::AttackIcon))
        .text(&world.level.rules.attack.to_string(), TEXT)
        .gap();
    if let Some(guard) = world.guards().find(|guard| world.is_lit(guard.position)) {
        let health = (guard.health, world.level.full_health(guard.breed));
        line.text("Guardian ", TEXT).bar(90, health, colours::RED);
    }
}

/// What the raider must do next.
fn goal_of(raid: &Raid) -> String {
    if let Some(gold) = raid.chest_gold {
        return format!("Find the chest! It holds {gold} gold.");
    }
    let world = raid.game.world();
    let needs_key =
        world.level.tasks.contains(&Task::FindDoorKey) && !world.has_done(Task::FindDoorKey);
    let key = if needs_key { "Find a key. " } else { "" };
    let goal = match (raid.leg(), world.guards().next()) {
        (Leg::Home, _) => "This is your own dungeon. Run to the treasure!",
        (Leg::Away, None) => "You beat the guardian! Go to the exit.",
        (Leg::Away, Some(guard)) if world.can_hurt(guard) => "Beat the guardian to open the exit.",
        (Leg::Away, Some(_)) => "Beat monsters and break barrels to get gold. Then give up.",
    };
    format!("{key}{goal}")
}
