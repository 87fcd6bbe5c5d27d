//! A match on the screen: which stage is showing, who makes the moves, and saving.

mod friend;
mod guide;
mod page;
mod portraits;
mod raid;
mod shop;
mod story;
mod workshop;

pub(crate) use friend::{OpenedTurn, open_turn};
pub(crate) use raid::RETREAT;
pub(crate) use shop::BUILDING_KEYS;
pub(crate) use story::STRATEGY;

use crate::draw::cards::CardView;
use crate::draw::{self, Canvas, Particles, Rect};
use crate::duel::{Duel, DuelSetup, Move, Phase, Player, Seat};
use crate::game::{Checksum, Game};
use crate::pack::source::Source;
use crate::screen::{Action, Context, CurrentGame, GameProgress, GameRequest, SaveSlot};
use crate::screen::{Screen, Transition, level, side_panel};
use crate::store::share::source_of;
use crate::store::{Document, GameId, GameKind, SavedGame};
use crate::ui::{KeyboardMode, Message, Ui, UiEvent, UiKey};
use page::Topic;
use raid::{Driver, RaidView};
use std::collections::VecDeque;
use std::time::Duration;
use workshop::Workshop;

/// The time between two building moves that are shown.
const BUILDING_PACE: Duration = Duration::from_millis(120);

pub(crate) struct MatchScreen {
    source: Source,
    pub duel: Duel,
    /// The map that the match starts from, as a game. The menus and the first page show it.
    preview: Game,
    stage: Stage,
    /// The saved match that the first page offers to continue.
    offered: Option<SavedGame>,
    /// The moves still to come, if this is a recording that is being watched.
    recorded: Option<VecDeque<Move>>,
    /// How the match stood when it was last saved or loaded. None if it must be saved anyway.
    saved_state: Option<Checksum>,
    /// Another window's save that could not be loaded, and so is not tried again.
    tried_copy: Option<GameId>,
}

enum Stage {
    /// The pack's own title card, and then the map's briefing, if it has them.
    Title,
    Briefing,
    Page(Topic),
    Workshop(Workshop),
    /// A computer or a recording builds. It holds the time since the latest move.
    Building(Duration),
    Raid(Box<RaidView>),
}

/// The messages of the pages between turns.
enum MatchCommand {
    Change(DuelSetup),
    Next,
    Build,
    Raid,
    Retreat,
    /// Plays on from a friend's copy of a match that has split.
    UseCopy(Box<Duel>),
}

impl MatchScreen {
    fn new(source: Source, duel: Duel) -> Self {
        Self {
            source,
            preview: Game::nearest_level(&duel.start.pack, duel.start.level, 0),
            saved_state: Some(duel.checksum()),
            duel,
            stage: Stage::Page(Topic::Setup),
            offered: None,
            recorded: None,
            tried_copy: None,
        }
    }

    /// A new match on the level of `game`. An error is a sentence about the pack.
    pub fn open(
        source: Source,
        game: &Game,
        players: Option<[Player; 2]>,
        context: &mut Context,
    ) -> Result<Self, String> {
        let (pack, level) = (game.pack().clone(), game.level());
        let players = players.unwrap_or([Player::Human, Player::Easy]);
        let offered = context.slot.newest_other_game(&source, &pack, &context.store);
        let offered = offered.filter(|saved| saved.kind == GameKind::Duel).cloned();
        let has_title = level == 1 && pack.config().screens.title.is_some();
        let duel = Duel::new(DuelSetup { pack, level, seed: context.next_seed(), players })?;
        let mut screen = Self { offered, ..Self::new(source, duel) };
        screen.stage = if has_title { Stage::Title } else { screen.stage_after_title() };
        Ok(screen)
    }

    /// Skips the first page, unless a person has a saved match that it would offer.
    pub fn without_setup(mut self) -> Self {
        if self.offered.is_none() || !self.has_person() {
            self.advance();
        }
        self
    }

    pub fn watching(recorded: Duel) -> Result<Self, String> {
        let mut screen = Self::new(source_of(&recorded.start.pack), Duel::new(recorded.start)?);
        screen.recorded = Some(recorded.history.into());
        screen.advance();
        Ok(screen)
    }

    /// A match that is under way. `saved` is the entry that it goes on from.
    pub fn continued(duel: Duel, saved: Option<&SavedGame>) -> Self {
        let source = saved.and_then(|saved| saved.origin.source());
        let mut screen = Self::new(source.unwrap_or_else(|| source_of(&duel.start.pack)), duel);
        screen.advance();
        screen
    }

    fn stage_after_title(&self) -> Stage {
        let has_briefing = self.preview.world().level.rules.briefing.is_some();
        if has_briefing { Stage::Briefing } else { Stage::Page(Topic::Setup) }
    }

    /// Where the Menu button is. A raid's top strip is full.
    fn menu_button(&self) -> Option<Rect> {
        match self.stage {
            Stage::Page(_) | Stage::Workshop(_) | Stage::Building(_) => {
                Some(Rect::new(674, 1, 44, 18))
            }
            Stage::Title | Stage::Briefing | Stage::Raid(_) => None,
        }
    }

    fn is_person(&self, seat: Seat) -> bool {
        self.recorded.is_none() && self.duel.start.players[seat] == Player::Human
    }

    fn has_person(&self) -> bool {
        Seat::BOTH.iter().any(|&seat| self.is_person(seat))
    }

    /// Goes to the stage that the current phase begins with.
    fn advance(&mut self) {
        self.offered = None;
        self.stage = match self.duel.phase {
            Phase::Won(_) => Stage::Page(Topic::Result),
            _ if self.recorded.as_ref().is_some_and(VecDeque::is_empty) => {
                Stage::Page(Topic::Result)
            }
            Phase::Building(seat) | Phase::Raiding(seat) if self.is_person(seat) => {
                Stage::Page(Topic::Turn(seat))
            }
            _ if self.recorded.is_none() && self.duel.friends_seat().is_some() => {
                Stage::Page(Topic::Waiting)
            }
            Phase::Building(_) => Stage::Building(Duration::ZERO),
            Phase::Raiding(seat) => {
                let driver = if self.recorded.is_some() {
                    Driver::recording()
                } else {
                    Driver::computer(&self.duel, seat)
                };
                let is_home_secret = self.is_person(seat.rival());
                Stage::Raid(Box::new(RaidView::new(driver, &self.duel, is_home_secret)))
            }
        };
    }

    fn choose(&mut self, choice: &MatchCommand, context: &mut Context) -> Option<Transition> {
        match (choice, &self.stage) {
            (MatchCommand::Next, Stage::Title) => self.stage = self.stage_after_title(),
            (MatchCommand::Next, Stage::Briefing) => self.stage = Stage::Page(Topic::Setup),
            (MatchCommand::Next, _) => self.advance(),
            (MatchCommand::Change(start), _) => match Duel::new(start.clone()) {
                Ok(duel) => {
                    *self = Self {
                        offered: self.offered.take(),
                        ..Self::new(self.source.clone(), duel)
                    }
                }
                Err(reason) => return Some(Transition::Refuse(reason)),
            },
            (MatchCommand::Build, _) => self.stage = Stage::Workshop(Workshop::new(&self.duel)),
            (MatchCommand::Raid, _) => {
                self.stage =
                    Stage::Raid(Box::new(RaidView::new(Driver::person(), &self.duel, false)))
            }
            (MatchCommand::Retreat, _) => {
                self.duel.make(&Move::Retreat).ok()?;
                self.advance();
            }
            (MatchCommand::UseCopy(duel), _) => {
                context.slot = SaveSlot::default();
                *self = Self { saved_state: None, ..Self::continued(Duel::clone(duel), None) };
            }
        }
        None
    }

    /// Saves a move that has just been made, and leaves the workshop when the turn has ended.
    fn after_input(&mut self, moves_before: usize, context: &mut Context) {
        if self.duel.history.len() != moves_before || self.saved_state.is_none() {
            self.save(context);
        }
        if matches!(&self.stage, Stage::Workshop(workshop) if self.duel.phase != Phase::Building(workshop.seat))
        {
            self.advance();
        }
    }

    fn play_again(&mut self, context: &mut Context) -> Option<Transition> {
        self.save(context);
        // The pack may have changed on disk since this match began.
        let pack = self.source.load().unwrap_or_else(|_| self.preview.pack().clone());
        let game = Game::nearest_level(&pack, self.preview.level(), 0);
        let players = Some(self.duel.start.players).filter(|players| players[0] != Player::Friend);
        // With no slot, the new match's first page offers this match too.
        let slot = std::mem::take(&mut context.slot);
        let opened = Self::open(self.source.clone(), &game, players, context);
        context.slot = slot;
        Some(match opened {
            Ok(screen) => Transition::Replace { game: Box::new(screen), reuses_saved_game: false },
            Err(reason) => Transition::Refuse(reason),
        })
    }

    /// The computer builds a little in each frame, so that the window stays alive.
    fn build_a_little(&mut self, context: &mut Context) {
        let Phase::Building(seat) = self.duel.phase else { return self.advance() };
        let made = match &mut self.recorded {
            Some(moves) => moves.pop_front().map(|next| self.duel.make(&next)),
            None => Some(self.duel.play_some_moves(seat)),
        };
        self.stage = Stage::Building(Duration::ZERO);
        if made != Some(Ok(())) || self.duel.phase != Phase::Building(seat) {
            self.save(context);
            self.advance();
        }
    }

    fn is_saved(&self) -> bool {
        self.saved_state == Some(self.duel.checksum())
    }

    /// A computer's raid is saved only when it has ended, because it goes the same way every time.
    fn save(&mut self, context: &mut Context) {
        let raid = self.duel.raid.as_ref();
        let is_mid_raid = raid.is_some_and(|raid| raid.has_begun && !self.is_person(raid.seat));
        if self.recorded.is_some() || self.duel.history.is_empty() || is_mid_raid || self.is_saved()
        {
            return;
        }
        self.saved_state = Some(self.duel.checksum());
        context.record_if_asked(|| Document::Duel(Box::new(self.duel.clone())));
        if self.duel.winner().is_some() && self.duel.friends_seat().is_none() {
            context.slot.delete(&mut context.store);
        } else if self.has_person() {
            let origin = context.slot.origin(&self.source, &self.duel.start.pack);
            context.slot.save(SavedGame::of_duel(origin, &self.duel), &mut context.store);
        }
    }
}

impl Screen for MatchScreen {
    fn draw(&self, canvas: &mut dyn Canvas, context: &Context) {
        match (&self.stage, self.duel.phase) {
            (Stage::Title | Stage::Briefing, _) => draw::scene(
                canvas,
                &self.preview,
                &Particles::default(),
                draw::MapView::default(),
                None,
            ),
            (Stage::Workshop(workshop), _) => workshop.draw(canvas, &self.duel),
            (Stage::Building(_), Phase::Building(seat)) if !self.has_person() => {
                workshop::draw_dungeon(canvas, &self.duel, seat, 0);
            }
            (Stage::Page(_) | Stage::Building(_), _) => page::draw_rock(canvas),
            (Stage::Raid(view), _) => view.draw(canvas, &self.duel, context.store.options()),
        }
    }

    fn lay_out(&self, ui: &mut Ui, context: &Context) {
        let pack = self.preview.pack();
        match (&self.stage, self.duel.phase, &pack.config().screens.title) {
            (Stage::Title, _, Some(card)) => {
                let name = pack.name().map_or_else(|| self.source.name(), str::to_owned);
                level::opening_card(
                    ui,
                    CardView::title(card, &name, self.preview.world().wizard.hero),
                    MatchCommand::Next,
                );
            }
            (Stage::Title | Stage::Briefing, ..) => {
                level::opening_card(ui, CardView::briefing(&self.preview), MatchCommand::Next)
            }
            (&Stage::Page(topic), ..) => self.lay_out_page(ui, topic),
            (Stage::Workshop(workshop), ..) => workshop.lay_out(ui, &self.duel),
            (Stage::Building(_), Phase::Building(seat), _) if !self.has_person() => {
                ui.layout.keyboard = KeyboardMode::Direct;
                shop::status(ui, &self.duel, seat);
            }
            (Stage::Building(_), ..) => page::panel(ui, "Your rival is building…"),
            (Stage::Raid(view), ..) => view.lay_out(ui, &self.duel),
        }
        let is_escape_free =
            ui.layout.controls.iter().all(|control| !control.keys.contains(&UiKey::Escape.into()));
        let pause = ui.button(self.menu_button(), "Menu").in_side_panel("Game");
        if is_escape_free { pause.key(UiKey::Escape) } else { pause }.sends(Action::Pause);
        side_panel::lay_out(ui, &self.source, &self.preview, context.store.options());
    }

    fn on_message(&mut self, message: &Message, context: &mut Context) -> Option<Transition> {
        let moves = self.duel.history.len();
        let transition = match (message.get(), message.get(), &mut self.stage) {
            (Some(GameRequest::Share), ..) => self.share(context),
            (Some(GameRequest::PlayAgain | GameRequest::RestartLevel), ..) => {
                self.play_again(context)
            }
            (_, Some(choice), _) => self.choose(choice, context),
            (.., Stage::Workshop(workshop)) => {
                workshop.on_command(message.get()?, &mut self.duel, &mut context.feedback)
            }
            (.., Stage::Raid(view)) => view.on_command(message.get()?, &mut self.duel),
            _ => None,
        };
        self.after_input(moves, context);
        transition
    }

    fn on_event(&mut self, event: UiEvent, context: &mut Context) -> Option<Transition> {
        let moves = self.duel.history.len();
        let transition = match (&mut self.stage, event) {
            (Stage::Title | Stage::Briefing, UiEvent::KeyDown(_)) => {
                self.choose(&MatchCommand::Next, context)
            }
            (Stage::Workshop(workshop), _) => {
                workshop.on_event(event, &mut self.duel, &context.device, &mut context.feedback)
            }
            (Stage::Raid(view), _) => view.on_event(event, &self.duel, &context.device),
            _ => None,
        };
        self.after_input(moves, context);
        transition
    }

    fn speed(&self, context: &Context) -> f64 {
        match &self.stage {
            Stage::Raid(view) => view.speed(context.store.options()),
            _ => 0.0,
        }
    }

    fn tick(&mut self, context: &mut Context) {
        if let Stage::Raid(view) = &mut self.stage {
            view.particles.is_calm = context.store.options().less_motion;
            view.tick(&mut self.duel, self.recorded.as_mut(), &mut context.feedback);
        }
    }

    fn on_frame(&mut self, elapsed: Duration, context: &mut Context) -> Option<Transition> {
        if let Some(newer) = self.newer_copy(context) {
            self.tried_copy = Some(newer.clone());
            context.feedback.say("This match was updated from another window.");
            return Action::Continue(newer).into();
        }
        match &mut self.stage {
            Stage::Title | Stage::Briefing | Stage::Page(_) => {}
            Stage::Workshop(workshop) => workshop.age += elapsed,
            Stage::Building(waited) => {
                *waited += elapsed;
                if *waited >= BUILDING_PACE || self.has_person() {
                    self.build_a_little(context);
                }
            }
            Stage::Raid(view) => {
                let wants_saving = view.pass_time(elapsed);
                let (is_over, has_ended) = (view.is_over(), view.has_ended(&self.duel));
                if wants_saving {
                    self.save(context);
                }
                if is_over && has_ended {
                    self.stage = Stage::Page(Topic::RaidReport);
                } else if is_over {
                    self.advance();
                }
            }
        }
        None
    }

    fn is_busy(&self, _: &Context) -> bool {
        matches!(self.stage, Stage::Workshop(_) | Stage::Building(_))
    }

    fn game(&self) -> Option<&Game> {
        Some(&self.preview)
    }

    fn plays_music(&self) -> bool {
        true
    }

    fn current_game(&self) -> Option<CurrentGame> {
        Some(CurrentGame {
            source: self.source.clone(),
            game: self.preview.clone(),
            progress: GameProgress::UnderWay,
        })
    }

    fn on_suspend(&mut self, context: &mut Context) {
        match &mut self.stage {
            Stage::Workshop(workshop) => workshop.cancel_stroke(),
            Stage::Raid(view) => view.release_keys(),
            _ => {}
        }
        self.save(context);
    }

    fn on_close(&mut self, context: &mut Context) {
        self.save(context);
    }
}
