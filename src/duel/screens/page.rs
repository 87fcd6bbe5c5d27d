//! The pages between turns. They cover the whole screen, so no dungeon shows behind one.

use super::{MatchCommand, MatchScreen, portraits, shop, story};
use crate::assets::sprite::Sprite;
use crate::draw::colours::{self, ACCENT, GOOD, QUIET, TEXT};
use crate::draw::{self, Canvas, Line, Picture, Rect, SCREEN};
use crate::duel::{Duel, DuelSetup, Phase, Player, Seat};
use crate::screen::{Action, GameRequest, SystemRequest};
use crate::text::{sentence, shortened};
use crate::ui::{Rows, Ui, UiKey};
use crate::world::{Point, TILE};

const PANEL: Rect = Rect::new(40, 30, 640, 660);
const BODY: Rect = Rect::new(PANEL.x + 28, PANEL.y + 92, PANEL.width - 56, 350);
const ROWS: Rect = Rect::new(BODY.x, PANEL.y + 448, BODY.width, 144);
const OPPONENTS: [Player; 5] =
    [Player::Easy, Player::Normal, Player::Hard, Player::Friend, Player::Human];

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Topic {
    Setup,
    /// A person is about to build or raid.
    Turn(Seat),
    /// The player is waiting for a friend's code.
    Waiting,
    /// How the latest raid went.
    RaidReport,
    Result,
}

impl MatchScreen {
    pub(super) fn lay_out_page(&self, ui: &mut Ui, topic: Topic) {
        let duel = &self.duel;
        let (heading, paragraphs) = match topic {
            Topic::Setup => story::rules(),
            Topic::Turn(seat) => story::before_turn(duel, seat),
            Topic::Waiting => story::of_waiting(duel),
            Topic::RaidReport => story::of_last_raid(duel),
            Topic::Result => story::of_match(duel),
        };
        panel(ui, &heading);
        let mut room = BODY;
        for (icon, words) in paragraphs {
            ui.canvas.sprite(Picture::of(icon), room.at(0, 0));
            room = room.below(ui.paragraph(room.beyond(TILE + 14).below(3), &words, TEXT) + 12);
        }
        let room = room.below(4);
        match topic {
            Topic::Setup => {
                let scale = (room.height / 34).min(6);
                let middle = room.at(room.width - 18 * scale - 4, 6);
                draw::thumbnail::of_world(ui.canvas, self.preview.world(), middle, scale);
                self.show_rival(ui, Rect { width: 340, ..room.below(48) });
            }
            Topic::Turn(seat) => {
                if matches!(duel.phase, Phase::Building(_)) {
                    show_new_cards(ui, duel, room);
                }
                // When two people share the screen, what each owns is a secret while they build.
                if duel.start.players != [Player::Human; 2] || duel.raid.is_some() {
                    let corner = BODY.at(0, BODY.height - portraits::SIZE - 8);
                    portraits::hero_with_facts(ui.canvas, duel, seat, corner);
                    let corner = corner + Point::new(BODY.width - portraits::SIZE, 0);
                    portraits::opponent(ui.canvas, duel, seat.rival(), corner);
                }
            }
            Topic::Waiting | Topic::RaidReport | Topic::Result => {
                let used = self.show_rival(ui, room);
                draw_history(ui.canvas, duel, room.below(used));
            }
        }
        ui.rows(ROWS, |rows| self.add_rows(rows, topic));
        ui.menu_footer(PANEL, "↑↓ select · Enter choose · Esc menu and help");
        if topic == Topic::RaidReport {
            // Space is the attack key, and the raid may have ended while it was being pressed.
            ui.shortcut().key(UiKey::Character(' ')).add();
        }
    }

    /// Shows the computer player, if there is one. Returns the height that it takes.
    fn show_rival(&self, ui: &mut Ui, area: Rect) -> i32 {
        let duel = &self.duel;
        // Of two computers, the one who has just raided speaks.
        let first = duel.reports.last().map_or(Seat::Second, |report| report.seat);
        for seat in [first, first.rival()] {
            if let Some(rival) = duel.start.players[seat].character() {
                portraits::rival(ui, duel, (seat, &rival), area);
                return portraits::SIZE + 14;
            }
        }
        0
    }

    fn add_rows(&self, rows: &mut Rows, topic: Topic) {
        let duel = &self.duel;
        match topic {
            Topic::Setup => self.add_setup_rows(rows),
            Topic::Turn(_) if matches!(duel.phase, Phase::Building(_)) => {
                rows.row("Build").sends(MatchCommand::Build)
            }
            Topic::Turn(_) if duel.raid.as_ref().is_some_and(|raid| raid.has_begun) => {
                rows.row("Go on with the raid")
                    .hint("You start where you stopped.")
                    .sends(MatchCommand::Raid);
                rows.row("Give up")
                    .hint("You keep the gold that you have found.")
                    .costly()
                    .sends(MatchCommand::Retreat);
            }
            Topic::Turn(_) => {
                let hint = "You get one try. You always keep the gold that you find.";
                rows.row("Raid").hint(hint).sends(MatchCommand::Raid);
                rows.row("Skip this raid")
                    .hint("You will get no gold from it.")
                    .costly()
                    .sends(MatchCommand::Retreat);
            }
            Topic::Waiting => {
                rows.row("Share your turn")
                    .hint("As a link, a code or a file.")
                    .sends(GameRequest::Share);
                let hint = rows
                    .ui
                    .by_device("You can also paste it with Ctrl+V, or drop its file here.", "");
                rows.row("Open your friend's turn")
                    .hint(hint)
                    .sends(Action::Request(SystemRequest::Receive));
            }
            Topic::RaidReport => rows.row("Go on").sends(MatchCommand::Next),
            Topic::Result => {
                if self.recorded.is_none() {
                    rows.row("Another match").sends(GameRequest::PlayAgain);
                    // Whoever made the last move must still tell the other how it ended.
                    let must_send = duel.friends_seat() == Some(Seat::First);
                    rows.row("Share the match").default_if(must_send).sends(GameRequest::Share);
                }
                rows.row("To the title screen").sends(Action::Pause);
            }
        }
    }

    fn add_setup_rows(&self, rows: &mut Rows) {
        let start = &self.duel.start;
        let mut kept = "";
        if let Some(saved) = &self.offered {
            rows.row("Continue your last match")
                .hint(sentence(&saved.place))
                .sends(Action::Continue(saved.id.clone()));
            kept = "Your other matches stay in Saved games.";
        }
        rows.row("Begin a new match").hint(kept).sends(MatchCommand::Next);

        let [own, rival] = start.players;
        let (name, about) = match rival.character() {
            Some(character) => (format!("{} ({})", character.name, rival.name()), character.about),
            None if rival == Player::Friend => (
                "A friend, by codes".into(),
                "You and your friend send each turn to each other, as a link or a file.",
            ),
            None => (
                "A friend".into(),
                "You take turns on this screen. Look away while your friend builds.",
            ),
        };
        let count = OPPONENTS.len();
        let place = OPPONENTS.iter().position(|&player| player == rival).unwrap_or(0);
        let against = |step: usize| {
            MatchCommand::Change(DuelSetup {
                players: [own, OPPONENTS[(place + step) % count]],
                ..start.clone()
            })
        };
        rows.row("Rival")
            .value(name)
            .hint(about)
            .steps(against(count - 1), against(1))
            .sends(against(1));

        let count = start.pack.level_count();
        let on_map = |step: usize| {
            MatchCommand::Change(DuelSetup {
                level: (start.level - 1 + step) % count + 1,
                ..start.clone()
            })
        };
        let name =
            self.preview.world().level.name.clone().unwrap_or_else(|| start.level.to_string());
        rows.row("Map")
            .value(name)
            .hint("You and your rival both start with this dungeon.")
            .steps(on_map(count - 1), on_map(1))
            .sends(on_map(1));
    }
}

pub(super) fn panel(ui: &mut Ui, heading: &str) {
    ui.layout.title = heading.into();
    draw::panel(ui.canvas, PANEL);
    ui.canvas.centred_text(heading, PANEL.at(PANEL.width / 2, 26), ACCENT.scaled(3));
}

/// Draws the rock around the panel.
pub(super) fn draw_rock(canvas: &mut dyn Canvas) {
    canvas.clear(colours::INK);
    for y in (0..SCREEN.height).step_by(TILE as usize) {
        for x in (0..SCREEN.width).step_by(TILE as usize) {
            if !PANEL.grown(-TILE).contains(SCREEN.at(x, y)) {
                canvas.sprite(
                    Picture::of(Sprite::Rock).frame((x / TILE * 7 + y / TILE * 13) as usize % 11),
                    SCREEN.at(x, y),
                );
            }
        }
    }
}

/// Shows the cards that arrive in this round. Those that do not fit are only marked in the shop.
fn show_new_cards(ui: &mut Ui, duel: &Duel, room: Rect) {
    const WIDTH: i32 = 116;
    let tools = shop::tools(duel).into_iter().filter(|tool| tool.is_new(duel));
    let cards: Vec<_> = tools.map(|tool| tool.name_and_picture(duel)).collect();
    if cards.is_empty() {
        return;
    }
    let names: Vec<_> = cards.iter().map(|(name, _)| name.as_str()).collect();
    ui.describe(format!("New cards: {}.", names.join(", ")));
    ui.canvas.text("New cards!", room.at(0, 0), GOOD);
    for (place, (name, picture)) in (0..room.width / WIDTH).zip(&cards) {
        let card = Rect::new(room.x + place * WIDTH, room.y + 20, WIDTH - 8, 72);
        ui.canvas.rectangle(card, colours::LIT);
        ui.canvas.outline(card, 2, colours::GREEN);
        ui.canvas.sprite(picture.scaled(2), card.at((card.width - TILE) / 2, 18));
        ui.canvas.centred_text(&shortened(name, 13), card.at(card.width / 2, 53), TEXT);
    }
}

/// Draws a line for each of the latest rounds that fit, with a column for each seat.
fn draw_history(canvas: &mut dyn Canvas, duel: &Duel, room: Rect) {
    let column = |seat: Seat| 56 + 266 * seat as i32;
    canvas.text("Round", room.at(0, 0), QUIET);
    for seat in Seat::BOTH {
        canvas.text(&duel.name_of(seat), room.at(column(seat), 0), ACCENT);
    }
    let fitting = (room.height / 22 - 1).max(1) as u32;
    let last = duel.reports.last().map_or(0, |report| report.round);
    let first = last.saturating_sub(fitting) + 1;
    for report in duel.reports.iter().filter(|report| report.round >= first) {
        let y = 24 + 22 * (report.round - first) as i32;
        if report.seat == Seat::First {
            canvas.text(&format!("{:>3}", report.round), room.at(0, y), QUIET);
        }
        let style = if report.is_success() { ACCENT } else { TEXT };
        let mut line = Line::at(canvas, room.at(column(report.seat), y));
        line.icon(Picture::of(story::icon_of(report.weapon))).text(&story::in_brief(report), style);
    }
}
