//! The page that follows a level: its medals, its figures, and what can be done next.

use super::Session;
use super::features::retry_binding;
use super::input::SessionCommand;
use crate::app::menus::{assists_menu, research_button};
use crate::assets::sprite::Sprite;
use crate::draw::colours::{self, ACCENT, BAD, GOOD, QUIET, TEXT};
use crate::draw::{self, Picture, Rect, Style, clock_time};
use crate::game::{Game, State};
use crate::screen::{Action, Context, GameRequest, level};
use crate::siege;
use crate::store::{BestTime, LevelId, Medal, Store};
use crate::ui::{KeyboardMode, MENU_PANEL, MENU_ROWS, Rows, Ui, UiKey};
use crate::world::{Point, TILE};
use std::time::Duration;

/// The level stays on the screen for this long, so that the player sees how it ended.
const DELAY: Duration = Duration::from_millis(1300);
const CALM_TIME: Duration = Duration::from_millis(600);
const MESSAGE_TIME: Duration = Duration::from_secs(5);
const MESSAGE_COLUMNS: usize = 82;
const MESSAGE_LINES: usize = 3;
/// After this many game overs on one level, the page offers the assists and a skip.
const DEFEATS_BEFORE_HELP: usize = 2;
const MEDAL_STEP: i32 = 120;
const FIGURES: Rect = Rect { y: MENU_ROWS.y - 6, height: 252, ..MENU_ROWS };

/// A player's best results on one level.
pub(super) struct Records {
    pub time: Option<BestTime>,
    score: Option<u32>,
    medals: Vec<(Medal, bool)>,
}

impl Records {
    /// A time with an assist is compared only with other such times.
    pub fn of(game: &Game, is_assisted: bool, store: &Store) -> Self {
        let level = &game.world().level;
        let id = LevelId::of(level);
        Self {
            time: store.best_time_by_assist(id, is_assisted),
            score: store.best_score(id),
            medals: store.medals(level, id),
        }
    }
}

pub(super) struct LevelResult {
    /// The game as the level ended.
    pub game: Game,
    pub age: Duration,
    pub is_assisted: bool,
    /// The records as they were before this try.
    pub before: Records,
}

impl LevelResult {
    pub fn is_ready(&self) -> bool {
        self.age >= DELAY
    }

    /// The page waits until the player has stopped attacking, so that no attack can press its buttons.
    pub fn note_attack(&mut self) {
        if !self.is_ready() {
            self.age = self.age.min(DELAY - CALM_TIME);
        }
    }

    pub fn skip_delay(&mut self) {
        self.age = DELAY;
    }

    fn is_won(&self) -> bool {
        self.game.world().is_won
    }

    fn is_siege(&self) -> bool {
        self.game.world().siege.is_some()
    }

    fn heading(&self) -> (&'static str, Style) {
        match (self.is_siege(), self.is_won()) {
            (true, true) => ("Your castle is safe!", ACCENT),
            (true, false) => ("The castle is destroyed", BAD),
            (false, true) => ("Level won!", ACCENT),
            (false, false) => ("Game over", BAD),
        }
    }

    /// Shows the messages that the level had no time for. If they are long, they take turns.
    fn show_messages(&self, ui: &mut Ui) {
        let messages: Vec<_> = self.game.world().triggers.messages.unread().collect();
        let lines: Vec<_> =
            messages.iter().flat_map(|it| draw::wrapped(it, MESSAGE_COLUMNS)).collect();
        let mut pages = lines.chunks(MESSAGE_LINES);
        let turn = (self.age - DELAY).div_duration_f64(MESSAGE_TIME) as usize;
        let Some(page) = pages.nth(turn % pages.len().max(1)) else { return };
        let area = Rect::new(20, 650, 680, 10 + page.len() as i32 * draw::LINE_HEIGHT);
        draw::panel(ui.canvas, area);
        draw::paragraph(ui.canvas, page, area.at(12, 7), TEXT);
        for message in messages {
            ui.describe(message);
        }
    }

    /// Draws the medals or the stars, and returns the figures that go under them.
    fn show_prizes(&self, ui: &mut Ui, store: &Store) -> Vec<(&'static str, String, Style)> {
        let world = self.game.world();
        let middle = FIGURES.at((FIGURES.width - TILE) / 2, 44);
        if let Some(siege) = world.siege.as_deref() {
            siege::draw_stars(ui.canvas, self.is_won().then_some(siege), middle);
            if self.is_won() {
                ui.describe(format!("Stars: {} of 3", siege.stars()));
            }
            let figures = siege::result_figures(
                siege,
                &self.game,
                store.best_wave(LevelId::of(&world.level)),
            );
            return figures.into_iter().map(|(label, value)| (label, value, TEXT)).collect();
        }
        let now = Records::of(&self.game, self.is_assisted, store);
        if self.is_won() {
            self.show_medals(ui, &now.medals, middle);
        } else {
            let enemy = world.enemies().next().map(|enemy| world.level.breed(enemy.breed).sprite);
            ui.canvas.sprite(Picture::of(enemy.unwrap_or(Sprite::Gremlin)).scaled(3), middle);
        }
        self.figures(&now)
    }

    fn show_medals(&self, ui: &mut Ui, medals: &[(Medal, bool)], middle: Point) {
        let mut at = middle - Point::new((medals.len() as i32 - 1) * MEDAL_STEP / 2, 0);
        for &(medal, is_earned) in medals {
            ui.canvas.sprite(draw::medal(medal, is_earned).scaled(3), at);
            let style = if is_earned { TEXT } else { Style::plain(colours::EDGE) };
            ui.canvas.centred_text(medal.name(), at + Point::new(TILE / 2, 46), style);
            if is_earned && !self.before.medals.contains(&(medal, true)) {
                ui.describe(format!("New medal: {}", medal.name()));
                ui.canvas.text("new!", at + Point::new(36, -8), GOOD);
            }
            at.x += MEDAL_STEP;
        }
    }

    fn figures(&self, now: &Records) -> Vec<(&'static str, String, Style)> {
        let world = self.game.world();
        let best = |label, value: String, is_record| {
            if is_record {
                (label, format!("{value}, a record!"), ACCENT)
            } else {
                (label, value, TEXT)
            }
        };
        let mut rows = Vec::new();
        if self.is_won() {
            rows.push((
                "Time",
                time_with_mark(BestTime { time: world.age, is_assisted: self.is_assisted }),
                TEXT,
            ));
        } else {
            rows.push(("Level", draw::level_number(&self.game), TEXT));
        }
        if let Some(time) = now.time {
            let is_record = self.before.time.is_some_and(|before| before != time);
            rows.push(best("Best time", time_with_mark(time), is_record));
        }
        if let Some(par) = world.level.rules.par {
            rows.push(("Time to beat", clock_time(par), TEXT));
        }
        if world.score > 0 {
            rows.push(("Score", world.score.to_string(), TEXT));
            if let Some(score) = now.score {
                let is_record = self.before.score.is_some_and(|before| before != score);
                rows.push(best("Best score", score.to_string(), is_record));
            }
        }
        if self.is_assisted && (self.is_won() || now.time.is_some()) {
            rows.push(("* with an assist or another speed", String::new(), QUIET));
        }
        rows
    }
}

impl Session {
    pub(super) fn lay_out_result(&self, ui: &mut Ui, result: &LevelResult, context: &Context) {
        let game = &result.game;
        let verdict = self.race.as_ref().and_then(|race| race.verdict_in(self.run.game()));
        let (heading, style) =
            verdict.map_or(result.heading(), |verdict| (verdict.heading(), verdict.style()));
        let heading = &game.world().reword(heading);
        if result.is_siege() {
            siege::draw_status(ui.canvas, game);
        } else {
            draw::hud(ui.canvas, game, None, &[]);
        }
        if result.is_ready() {
            ui.menu_panel(MENU_PANEL, heading, style);
            result.show_messages(ui);
            let name = game.world().level.name.clone().unwrap_or_default();
            ui.subtitle(&verdict.map_or(name, |verdict| verdict.sentence()));
            let store = self.test_records.as_deref().unwrap_or(&context.store);
            let mut figures = result.show_prizes(ui, store);
            if let Some(time) =
                self.race.as_ref().and_then(|race| race.ghost_time).filter(|_| verdict.is_none())
            {
                figures.push(("The ghost's time", clock_time(time), TEXT));
            }
            for (row, (label, value, style)) in (0..).zip(figures) {
                let y = 120 + row * 19;
                let label = &game.world().reword(label);
                ui.describe(if value.is_empty() {
                    label.into()
                } else {
                    format!("{label}: {value}")
                });
                ui.canvas.text(label, FIGURES.at(FIGURES.width / 2 - 130, y), QUIET);
                ui.canvas.text_ending_at(&value, FIGURES.at(FIGURES.width / 2 + 130, y), style);
            }
            ui.rows(MENU_ROWS.below(FIGURES.height), |rows| {
                self.result_rows(rows, result, context)
            });
            ui.menu_footer(MENU_PANEL, "↑↓ select · Enter choose · Esc back");
        } else {
            level::describe(ui, game);
            ui.layout.keyboard = KeyboardMode::Direct;
            ui.shortcut().key(UiKey::Escape).sends(self.features.leave.clone());
            if result.is_siege() {
                siege::banner(ui.canvas, heading, game.world(), style.scaled(3));
            } else if result.is_won() {
                draw::banner(ui.canvas, heading, draw::MAP.height / 4, style.scaled(3));
            }
        }
        // The keys of a menu are never changed, but this key of the game may have been.
        for &key in retry_binding(result.is_siege()).keys {
            let own = ui.device.keys.own(key);
            if own.direction().is_none() && ![UiKey::Enter, UiKey::Character(' ')].contains(&own) {
                ui.shortcut().key(own).sends(GameRequest::PlayAgain);
            }
        }
    }

    fn result_rows(&self, rows: &mut Rows, result: &LevelResult, context: &Context) {
        let game = self.run.game();
        let pack = game.pack();
        let next_number = result.game.level() + 1;
        if game.state() == State::Won
            && (!result.is_siege() || pack.config().screens.ending.is_some())
        {
            rows.row("The ending").sends(SessionCommand::GoOn);
        }
        if let Some(next) = pack.level(next_number).filter(|_| result.is_won()) {
            let name = next.name.clone().unwrap_or(format!("Level {next_number}"));
            let row = rows.row("Next level");
            if next.is_endless() {
                let (source, hero) = (self.source.clone(), game.chosen_hero());
                let start = if self.features.keeps_progress {
                    Action::Start { source, level: next_number, hero }
                } else {
                    let endless = Game::nearest_level(pack, next_number, game.seed());
                    Action::TestPlay(source, Box::new(endless.with_hero(hero)))
                };
                let hint =
                    format!("You have won the campaign! {name} never ends. How long can you last?");
                row.hint(hint).sends(start);
            } else {
                row.hint(name).sends(SessionCommand::GoOn);
            }
        }
        let key = rows.ui.key_name(retry_binding(false).keys[0]);
        let key = if result.is_siege() || rows.ui.device.is_touch { String::new() } else { key };
        let hint = match pack.has_rooms() && (result.is_won() || game.lives() == 0) {
            true => "A new game, from the first room.",
            false => "This level from its start. You keep all that you have earned.",
        };
        let again = rows.row("Again").value(key).hint(hint);
        if !result.is_won() && game.lives() > 0 {
            again.sends(SessionCommand::GoOn);
        } else {
            again.sends(GameRequest::PlayAgain);
        }
        if !result.is_won() && self.run.can_retry_wave() {
            let hint = game.world().reword("Try the last wave again. You do not lose a life.");
            rows.row(&game.world().reword("Replay this wave"))
                .hint(hint)
                .sends(SessionCommand::GoBack);
        } else if !result.is_won() && !result.is_siege() && self.run.can_rewind() {
            rows.row("Rewind").hint("Go back 3 seconds.").sends(SessionCommand::GoBack);
        }
        if !self.features.keeps_progress {
            let back = rows.row("Back to the editor").hint("A test saves no progress.");
            return back.key(UiKey::Escape).sends(Action::Back);
        }
        let level = LevelId::of(&result.game.world().level);
        let defeats = context.defeats.iter().filter(|&&lost| lost == level).count();
        if !result.is_won() && defeats >= DEFEATS_BEFORE_HELP {
            rows.row("Make it easier")
                .hint("Slow the game down, rewind it, or switch off getting hurt.")
                .sends(Action::show(|_| assists_menu()));
            // A room may need things from the rooms before it.
            if next_number <= pack.level_count() && !pack.has_rooms() {
                rows.row("Skip this level")
                    .hint("Go on to the next level. You can come back from Level select.")
                    .sends(Action::Start {
                        source: self.source.clone(),
                        level: next_number,
                        hero: game.chosen_hero(),
                    });
            }
        }
        if !pack.catalog().research.is_empty() {
            research_button(rows.row("Research"), &self.source, pack, context);
        }
        rows.row("Share")
            .hint("Send your game to a friend, who can watch it or race it.")
            .sends(GameRequest::Share);
        let saved = if context.store.is_saving() { " Your progress is saved." } else { "" };
        rows.row("Menu")
            .key(UiKey::Escape)
            .hint(format!("To the title screen.{saved}"))
            .sends(Action::Pause);
    }
}

/// A time has a star after it if it was made with an assist.
pub(in crate::app) fn time_with_mark(best: BestTime) -> String {
    clock_time(best.time) + if best.is_assisted { "*" } else { "" }
}
