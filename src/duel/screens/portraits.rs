//! Large pictures of the players: a hero with what it has bought, and a rival who speaks.

use super::story;
use crate::draw::colours::{self, ACCENT, TEXT};
use crate::draw::{self, Canvas, Line, Picture, Rect, Style};
use crate::duel::rivals::{Mood, News, Rival};
use crate::duel::{Duel, Seat};
use crate::ui::Ui;
use crate::world::{Direction, Point, TILE};

/// The side of a portrait's frame.
pub(super) const SIZE: i32 = 104;

/// Draws a frame with a light ground, because sprites have dark outlines. Returns where
/// to draw a sprite so that it is in the middle.
fn frame(canvas: &mut dyn Canvas, corner: Point) -> Point {
    let area = Rect::new(corner.x, corner.y, SIZE, SIZE);
    canvas.rectangle(area, colours::EDGE);
    canvas.outline(area, 4, colours::RAISED);
    area.middle() - Point::new(TILE / 2, TILE / 2)
}

fn hero(canvas: &mut dyn Canvas, duel: &Duel, seat: Seat, corner: Point) {
    let at = frame(canvas, corner);
    let hero = duel.sides[seat].weapon.hero();
    let usual = Picture::of(draw::hero_sprite(hero, Direction::Down)).scaled(4);
    match duel.outfit_of(seat) {
        Some(outfit) => draw::outfit::draw(canvas, (hero, outfit), Direction::Down, usual, at),
        None => canvas.sprite(usual, at),
    }
}

pub(super) fn hero_with_facts(canvas: &mut dyn Canvas, duel: &Duel, seat: Seat, corner: Point) {
    hero(canvas, duel, seat, corner);
    for (row, (icon, words)) in (0..).zip(story::hero_facts(duel, seat)) {
        let mut line = Line::at(canvas, corner + Point::new(SIZE + 14, 9 + 24 * row));
        line.icon(Picture::of(icon)).space(6).text(&words, TEXT);
    }
}

/// Draws the other player's face, with their name and their known attack on its left.
pub(super) fn opponent(canvas: &mut dyn Canvas, duel: &Duel, seat: Seat, corner: Point) {
    let Some(rival) = duel.start.players[seat].character() else { return };
    let at = frame(canvas, corner);
    canvas.sprite(Picture::of(rival.face).scaled(3), at);
    let attack = duel.sides[seat].known_attack(&duel.terms, duel.round);
    canvas.text_ending_at(rival.name, corner + Point::new(-14, 20), ACCENT.scaled(2));
    canvas.text_ending_at(&format!("Attack {attack}"), corner + Point::new(-14, 57), TEXT);
}

/// Draws a rival's face, name and speech bubble across `area`.
pub(super) fn rival(ui: &mut Ui, duel: &Duel, (seat, rival): (Seat, &Rival), area: Rect) {
    let (mood, news) = reaction_of(duel, seat);
    let at = frame(ui.canvas, area.at(0, 0));
    ui.canvas.sprite(Picture::of(rival.face).frame(mood as usize).scaled(3), at);
    let beside = area.beyond(SIZE + 14);
    ui.canvas.text(rival.name, beside.at(0, 4), ACCENT.scaled(2));

    let words = rival.says(mood, news);
    ui.describe(format!("{}: {words}", rival.name));
    let lines = draw::wrapped(words, ((beside.width - 20) / draw::GLYPH.x) as usize);
    let height = lines.len() as i32 * draw::LINE_HEIGHT + 14;
    let bubble = Rect::new(beside.x, beside.y + 42, TEXT.widest(&lines) + 20, height);
    ui.canvas.rectangle(bubble, colours::CREAM);
    for step in 1..=3 {
        let tail = Rect::new(bubble.x - 3 * step, bubble.y + 8 + 2 * step, 3, 14 - 4 * step);
        ui.canvas.rectangle(tail, colours::CREAM);
    }
    draw::paragraph(ui.canvas, &lines, bubble.at(10, 9), Style::plain(colours::INK));
}

/// How the player in `seat` feels about the result of the match, or else about the latest raid.
fn reaction_of(duel: &Duel, seat: Seat) -> (Mood, News) {
    let (is_good, news) = match (duel.winner(), duel.reports.last()) {
        (Some(winner), _) => (winner == seat, News::MatchResult),
        (None, Some(report)) if report.seat == seat => (report.is_success(), News::OwnRaid),
        (None, Some(report)) => (!report.is_success(), News::OtherRaid),
        (None, None) => return (Mood::Calm, News::MatchResult),
    };
    (if is_good { Mood::Pleased } else { Mood::Upset }, news)
}
