//! The pages between turns. They cover the whole screen, so no dungeon shows behind one.

use super::story;
use crate::assets::sound::Sound;
use crate::assets::sprite::Sprite;
use crate::draw::colours::{self, ACCENT, QUIET, TEXT};
use crate::draw::{self, Canvas, LINE_HEIGHT, Line, Part, Picture, Rect, SCREEN};
use crate::duel::{Duel, Phase, Player, Seat, Start};
use crate::screens::list::{List, Nudge, Row};
use crate::screens::{Button, Context, UiEvent};
use crate::store::SavedGame;
use crate::text::{sentence, titled};
use crate::world::{Direction, Point, TILE};

const PANEL: Rect = Rect::new(40, 30, 640, 660);
const BODY: Rect = Rect::new(PANEL.x + 28, PANEL.y + 92, PANEL.width - 56, 350);
const ROWS: Rect = Rect::new(BODY.x, PANEL.y + 448, BODY.width, 144);
const COLUMNS: usize = 68;
const OPPONENTS: [Player; 5] =
    [Player::Easy, Player::Normal, Player::Hard, Player::Friend, Player::Human];

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Topic {
    Setup,
    /// Before a person builds or raids.
    Turn(Seat),
    /// For a friend's code.
    Waiting,
    /// Of the latest raid.
    Report,
    Result,
}

pub(super) enum Choice {
    Change(Start),
    GoOn,
    Next,
    Build,
    Raid,
    Retreat,
    Again,
    Share,
    Receive,
    Menu,
}

/// What a row means, before it is known which way it was nudged.
pub(super) enum Offer {
    Choice(Choice),
    /// The start one step back, and one on.
    Dial([Start; 2]),
}

pub(super) struct Page {
    topic: Topic,
    list: List,
}

fn offer(label: impl Into<String>, choice: Choice) -> Row<Offer> {
    Row::new(label, Offer::Choice(choice))
}

impl Page {
    pub fn new(topic: Topic) -> Self {
        Self { topic, list: List::new(ROWS, 2) }
    }

    pub fn rows(
        &self,
        duel: &Duel,
        saved: Option<&SavedGame>,
        is_recording: bool,
    ) -> Vec<Row<Offer>> {
        match self.topic {
            Topic::Setup => setup_rows(&duel.start, saved),
            Topic::Turn(_) if matches!(duel.phase, Phase::Building(_)) => {
                vec![offer("Build", Choice::Build)]
            }
            Topic::Turn(_) if duel.raid.as_ref().is_some_and(|raid| raid.has_begun) => vec![
                offer("Go on with the raid", Choice::Raid).hint("From where you left it."),
                offer("Retreat", Choice::Retreat).hint("You keep the gold that you have found."),
            ],
            Topic::Turn(_) => vec![
                offer("Raid", Choice::Raid)
                    .hint("There is one try. Whatever happens, you keep the gold that you find."),
                offer("Skip this raid", Choice::Retreat).hint("It earns nothing."),
            ],
            Topic::Waiting => vec![
                offer("Share your turn", Choice::Share).hint("As a link, a code or a file."),
                offer("Open your friend's turn", Choice::Receive)
                    .hint("Ctrl+V opens it too, and so does dropping its file here."),
            ],
            Topic::Report => vec![offer("Go on", Choice::Next)],
            Topic::Result if is_recording => vec![offer("Menu", Choice::Menu)],
            Topic::Result => {
                let mut rows =
                    vec![offer("Another match", Choice::Again), offer("Menu", Choice::Menu)];
                // Whoever made the last move must still tell the other how it ended.
                let is_owed = duel.friends_seat() == Some(Seat::First);
                rows.insert(if is_owed { 0 } else { 1 }, offer("Share the match", Choice::Share));
                rows
            }
        }
    }

    /// Space is left out: it is the attack key, and a raid may have just ended under it.
    pub fn handle(
        &mut self,
        event: UiEvent,
        rows: Vec<Row<Offer>>,
        context: &mut Context,
    ) -> Option<Choice> {
        match event {
            UiEvent::KeyDown(Button::Escape) => return Some(Choice::Menu),
            UiEvent::KeyDown(Button::Character(' ')) if self.topic == Topic::Report => return None,
            _ => {}
        }
        let (offer, nudge) = self.list.handle(event, rows)?;
        context.play(Sound::Click);
        Some(match offer {
            Offer::Choice(choice) => choice,
            Offer::Dial([back, on]) => Choice::Change(if nudge == Nudge::Less { back } else { on }),
        })
    }

    pub fn draw(&self, canvas: &mut dyn Canvas, duel: &Duel, rows: &[Row<Offer>]) {
        let (heading, paragraphs) = match self.topic {
            Topic::Setup => story::rules(),
            Topic::Turn(seat) => story::before_turn(duel, seat),
            Topic::Waiting => story::of_waiting(duel),
            Topic::Report => story::of_last_raid(duel),
            Topic::Result => story::of_match(duel),
        };
        draw_curtain(canvas, &heading);
        let mut at = BODY.at(0, 0);
        for (icon, words) in paragraphs {
            let lines = draw::wrapped(&words, COLUMNS);
            canvas.sprite(Picture::of(icon), at);
            draw::paragraph(canvas, &lines, at + Point::new(TILE + 14, 3), TEXT);
            at.y += lines.len() as i32 * LINE_HEIGHT + 12;
        }
        let room = Rect { y: at.y + 8, height: BODY.y + BODY.height - at.y - 8, ..BODY };
        match self.topic {
            Topic::Setup => draw_map(canvas, duel, room),
            Topic::Turn(seat) => draw_hero(canvas, duel, seat, room),
            Topic::Waiting | Topic::Report | Topic::Result => draw_chronicle(canvas, duel, room),
        }
        self.list.draw(canvas, rows);
        let hint = rows.get(self.list.selected).map_or("", |row| &row.hint);
        draw::paragraph(canvas, &draw::wrapped(hint, 72), ROWS.at(0, ROWS.height + 6), TEXT);
        let keys = "↑↓ select · Enter choose · Esc menu, help and hints";
        canvas.centred_text(keys, PANEL.at(PANEL.width / 2, PANEL.height - 22), QUIET);
    }
}

fn setup_rows(start: &Start, saved: Option<&SavedGame>) -> Vec<Row<Offer>> {
    let ring = |place: usize, count: usize| [(place + count - 1) % count, (place + 1) % count];
    let [own, rival] = start.players;
    let rivals =
        ring(OPPONENTS.iter().position(|&player| player == rival).unwrap_or(0), OPPONENTS.len());
    let rivals = rivals.map(|place| Start { players: [own, OPPONENTS[place]], ..start.clone() });
    let maps = ring(start.level - 1, start.pack.level_count())
        .map(|place| Start { level: place + 1, ..start.clone() });
    let (name, about) = match rival {
        Player::Human => (
            "A friend".into(),
            "You take turns at this machine, and look away while the other builds.",
        ),
        Player::Friend => (
            "A friend, by codes".into(),
            "You send each turn as a link or a file, and open the one that comes back.",
        ),
        computer => (
            titled(computer.name()),
            "The computer builds at the same prices, and raids with a person's delay.",
        ),
    };
    let map_name = start.pack.level(start.level).and_then(|level| level.name.clone());
    let mut rows = Vec::new();
    if let Some(saved) = saved {
        rows.push(offer("Continue your last match", Choice::GoOn).hint(sentence(&saved.place)));
    }
    let kept = if saved.is_some() { "Your other matches stay in Saved games." } else { "" };
    rows.push(offer("Begin a new match", Choice::Next).hint(kept));
    rows.push(Row::new("Rival", Offer::Dial(rivals)).adjustable(name).hint(about));
    let map_name = map_name.unwrap_or_else(|| start.level.to_string());
    rows.push(
        Row::new("Map", Offer::Dial(maps))
            .adjustable(map_name)
            .hint("Both start with this dungeon."),
    );
    rows
}

/// The rock, a panel and its heading.
pub(super) fn draw_curtain(canvas: &mut dyn Canvas, heading: &str) {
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
    draw::panel(canvas, PANEL);
    canvas.describe(Part::Words(heading));
    canvas.centred_text(heading, PANEL.at(PANEL.width / 2, 26), ACCENT.scaled(3));
}

fn draw_map(canvas: &mut dyn Canvas, duel: &Duel, room: Rect) {
    let game = crate::Game::nearest_level(&duel.start.pack, duel.start.level, 0);
    draw::thumbnail::of_world(
        canvas,
        game.world(),
        room.at(room.width / 2, 0),
        (room.height / 34).min(6),
    );
}

fn draw_hero(canvas: &mut dyn Canvas, duel: &Duel, seat: Seat, room: Rect) {
    let side = &duel.sides[seat];
    let top = (room.height - 100).max(0) / 2;
    let portrait = Picture::of(draw::hero_sprite(side.weapon.hero(), Direction::Down)).scaled(5);
    canvas.sprite(portrait, room.at(180, top + 40));
    // What two people own is each one's secret.
    if duel.start.players != [Player::Human; 2] || matches!(duel.phase, Phase::Raiding(_)) {
        for (row, (icon, words)) in (0..).zip(story::hero_facts(duel, seat)) {
            Line::at(canvas, room.at(280, top + 6 + 24 * row))
                .icon(Picture::of(icon))
                .space(6)
                .text(&words, TEXT);
        }
    }
}

/// The latest rounds that fit, a line each, with a column for each seat.
fn draw_chronicle(canvas: &mut dyn Canvas, duel: &Duel, room: Rect) {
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
        let style = if report.winning_time().is_some() { ACCENT } else { TEXT };
        let mut line = Line::at(canvas, room.at(column(report.seat), y));
        line.icon(Picture::of(story::icon_of(report.weapon))).text(&story::in_brief(report), style);
    }
}
