//! A match of the duel on the screen: which stage is showing, who makes the moves, and saving.

mod page;
mod raid;
mod shop;
mod story;
mod workshop;

pub(super) use shop::{building_keys, first_building_keys};
pub(super) use story::STRATEGY;

use super::handling::{Grip, Handling};
use super::rebinding::KeyChoices;
use super::{Action, Context, Errand, Gift, UiEvent};
use crate::draw::Canvas;
use crate::duel::{Duel, Move, Phase, Player, Seat, Start};
use crate::game::Checksum;
use crate::pack::Pack;
use crate::pack::source::Source;
use crate::store::{Document, GameKind, SavedGame};
use page::{Choice, Page, Topic};
use raid::{Driver, RaidView};
use std::collections::VecDeque;
use std::time::Duration;
use workshop::Workshop;

/// Between two pieces of building that are shown.
const BUILDING_PACE: Duration = Duration::from_millis(120);

enum Stage {
    Page(Page),
    Workshop(Workshop),
    /// A computer or a recording builds. The time is since its last move.
    Building(Duration),
    Raid(Box<RaidView>),
}

pub(crate) struct Match {
    source: Source,
    pub(super) duel: Duel,
    /// The saved match that the first page offers to continue.
    saved: Option<SavedGame>,
    /// What is still to come of a recording that is being watched.
    recorded: Option<VecDeque<Move>>,
    stage: Stage,
    /// How the match stood when it was last saved or loaded.
    saved_state: Checksum,
}

impl Match {
    fn on_page(topic: Topic, source: Source, duel: Duel) -> Self {
        Self {
            saved_state: duel.checksum(),
            source,
            duel,
            saved: None,
            recorded: None,
            stage: Stage::Page(Page::new(topic)),
        }
    }

    /// An error is a sentence about the pack.
    pub(super) fn open(
        source: Source,
        pack: Pack,
        level: usize,
        last_players: Option<[Player; 2]>,
        context: &mut Context,
    ) -> Result<Self, String> {
        let given = context.given_players.take();
        let last_players = last_players.filter(|players| players[0] != Player::Friend);
        let players = given.or(last_players).unwrap_or([Player::Human, Player::Easy]);
        let duel = Duel::new(Start { pack, level, seed: context.next_seed(), players })?;
        let saved = context.newest_game_of(&source, &duel.start.pack);
        let saved = saved.filter(|saved| saved.kind == GameKind::Duel).cloned();
        let is_settled = given.is_some() && (saved.is_none() || !players.contains(&Player::Human));
        let mut this = Self { saved, ..Self::on_page(Topic::Setup, source, duel) };
        if is_settled {
            this.saved = None;
            this.advance();
        }
        Ok(this)
    }

    pub(super) fn watching(recorded: Duel) -> Option<Self> {
        let mut this =
            Self::on_page(Topic::Setup, Source::classic(), Duel::new(recorded.start).ok()?);
        this.recorded = Some(recorded.history.into());
        this.advance();
        Some(this)
    }

    /// A match that is under way. A raid that is not among those `reports_seen` is told of first.
    pub(super) fn continued(source: Source, duel: Duel, reports_seen: usize) -> Self {
        let has_news = duel.reports.len() > reports_seen;
        let mut this = Self::on_page(Topic::Report, source, duel);
        if !has_news {
            this.advance();
        }
        this
    }

    pub(super) fn handling(&self) -> Handling {
        match &self.stage {
            Stage::Page(_) | Stage::Building(_) => Handling::of(Grip::Browse),
            Stage::Workshop(_) => Handling::of(Grip::Draw),
            Stage::Raid(view) => match view.raid(&self.duel).filter(|_| view.is_played()) {
                Some(raid) => Handling::of_level(raid.game.world(), &raid::bindings(&raid.game)),
                None => Handling::of(Grip::Browse),
            },
        }
    }

    /// The raid that is being played or shown.
    #[cfg(any(test, target_arch = "wasm32"))]
    pub fn game(&self) -> Option<&crate::Game> {
        let Stage::Raid(view) = &self.stage else { return None };
        view.raid(&self.duel).map(|raid| &raid.game)
    }

    fn is_person(&self, seat: Seat) -> bool {
        self.recorded.is_none() && self.duel.start.players[seat] == Player::Human
    }

    /// To the stage that the present phase begins with.
    fn advance(&mut self) {
        self.stage = match self.duel.phase {
            Phase::Won(_) => Stage::Page(Page::new(Topic::Result)),
            _ if self.recorded.as_ref().is_some_and(VecDeque::is_empty) => {
                Stage::Page(Page::new(Topic::Result))
            }
            Phase::Building(seat) | Phase::Raiding(seat) if self.is_person(seat) => {
                Stage::Page(Page::new(Topic::Turn(seat)))
            }
            _ if self.recorded.is_none() && self.duel.friends_seat().is_some() => {
                Stage::Page(Page::new(Topic::Waiting))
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

    pub(super) fn handle(&mut self, event: UiEvent, context: &mut Context) -> Option<Action> {
        if event == UiEvent::FocusLost {
            self.let_go();
            return matches!(&self.stage, Stage::Raid(view) if view.is_played())
                .then_some(Action::Pause);
        }
        let phase = self.duel.phase;
        let moves = self.duel.history.len();
        let action = match &mut self.stage {
            Stage::Page(page) => {
                let rows = page.rows(&self.duel, self.saved.as_ref(), self.recorded.is_some());
                return page
                    .handle(event, rows, context)
                    .and_then(|choice| self.choose(choice, context));
            }
            Stage::Workshop(workshop) => workshop.handle(event, &mut self.duel, context),
            Stage::Building(_) => {
                (event == UiEvent::KeyDown(super::Button::Escape)).then_some(Action::Pause)
            }
            Stage::Raid(view) => view.handle(event, &mut self.duel),
        };
        if self.duel.history.len() != moves {
            self.save(context);
        }
        if self.duel.phase != phase && matches!(self.stage, Stage::Workshop(_)) {
            self.advance();
        }
        action
    }

    fn choose(&mut self, choice: Choice, context: &mut Context) -> Option<Action> {
        match choice {
            Choice::Menu => return Some(Action::Pause),
            Choice::Share => return Some(Action::Share(Gift::Match)),
            Choice::Receive => return Some(Action::Send(Errand::Receive)),
            Choice::Change(start) => match Duel::new(start) {
                Ok(duel) => self.duel = duel,
                Err(reason) => context.warn(reason),
            },
            Choice::GoOn => return Some(Action::Continue(self.saved.as_ref()?.id.clone())),
            Choice::Next => {
                self.saved = None;
                self.advance();
            }
            Choice::Build => self.stage = Stage::Workshop(Workshop::new(&self.duel)),
            Choice::Raid => {
                self.stage =
                    Stage::Raid(Box::new(RaidView::new(Driver::person(), &self.duel, false)))
            }
            Choice::Retreat => {
                self.duel.make(&Move::Retreat).ok()?;
                self.save(context);
                self.advance();
            }
            Choice::Again => {
                let start = &self.duel.start;
                return Some(Action::Start {
                    source: self.source.clone(),
                    level: start.level,
                    hero: None,
                });
            }
        }
        None
    }

    pub(super) fn let_go(&mut self) {
        match &mut self.stage {
            Stage::Workshop(workshop) => workshop.let_go(),
            Stage::Raid(view) => view.let_go(),
            Stage::Page(_) | Stage::Building(_) => {}
        }
    }

    pub(super) fn update(&mut self, elapsed: Duration, context: &mut Context) {
        match &mut self.stage {
            Stage::Page(_) => {}
            Stage::Workshop(workshop) => workshop.update(elapsed),
            Stage::Building(waited) => {
                *waited += elapsed;
                if *waited >= BUILDING_PACE || self.has_person() {
                    self.build_a_little(context);
                }
            }
            Stage::Raid(view) => {
                let wants_saving =
                    view.update(elapsed, &mut self.duel, self.recorded.as_mut(), context);
                let is_over = view.is_over();
                let has_ended = view.has_ended(&self.duel);
                if wants_saving {
                    self.save(context);
                }
                if is_over && has_ended {
                    self.stage = Stage::Page(Page::new(Topic::Report));
                } else if is_over {
                    self.advance();
                }
            }
        }
    }

    fn has_person(&self) -> bool {
        Seat::BOTH.iter().any(|&seat| self.is_person(seat))
    }

    /// A little in each frame, so that the window stays alive.
    fn build_a_little(&mut self, context: &mut Context) {
        let Phase::Building(seat) = self.duel.phase else { return self.advance() };
        let made = match &mut self.recorded {
            Some(moves) => moves.pop_front().map(|the_move| self.duel.make(&the_move)),
            None => Some(self.duel.play_some_moves(seat)),
        };
        self.stage = Stage::Building(Duration::ZERO);
        if made != Some(Ok(())) || self.duel.phase != Phase::Building(seat) {
            self.save(context);
            self.advance();
        }
    }

    pub(super) fn is_saved(&self) -> bool {
        self.duel.checksum() == self.saved_state
    }

    pub(super) fn save(&mut self, context: &mut Context) {
        if !self.is_saved() {
            self.save_even_if_unchanged(context);
        }
    }

    /// A computer's raid is saved only when it has ended: begun again, it goes just the same way.
    pub(super) fn save_even_if_unchanged(&mut self, context: &mut Context) {
        let raid = self.duel.raid.as_ref();
        let is_mid_raid = raid.is_some_and(|raid| raid.has_begun && !self.is_person(raid.seat));
        if self.recorded.is_some() || self.duel.history.is_empty() || is_mid_raid {
            return;
        }
        self.saved_state = self.duel.checksum();
        context.record_if_asked(|| Document::Duel(Box::new(self.duel.clone())));
        if self.duel.winner().is_some() && self.duel.friends_seat().is_none() {
            context.delete_game_on_screen();
        } else if self.has_person() {
            let origin = context.origin(&self.source, &self.duel.start.pack);
            context.save_game(SavedGame::of_duel(origin, &self.duel));
        }
    }

    pub(super) fn is_at_rest(&self) -> bool {
        matches!(self.stage, Stage::Page(_))
    }

    pub(super) fn draw(&self, canvas: &mut dyn Canvas, choices: &KeyChoices) {
        match (&self.stage, self.duel.phase) {
            (Stage::Page(page), _) => page.draw(
                canvas,
                &self.duel,
                &page.rows(&self.duel, self.saved.as_ref(), self.recorded.is_some()),
            ),
            (Stage::Workshop(workshop), _) => workshop.draw(canvas, &self.duel, choices),
            (Stage::Building(_), Phase::Building(seat)) if !self.has_person() => {
                workshop::draw_dungeon(canvas, &self.duel, seat, 0);
                shop::draw_status(canvas, &self.duel, seat);
            }
            (Stage::Building(_), _) => page::draw_curtain(canvas, "Your rival is building…"),
            (Stage::Raid(view), _) => view.draw(canvas, &self.duel, choices),
        }
    }
}
