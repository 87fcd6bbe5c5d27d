//! "You win" and "Game over".

use super::colours::{self, ACCENT, QUIET, TEXT};
use super::{Canvas, Picture, Rect, Style, clock_time, creatures, dim_map, panel};
use crate::game::{Game, State};
use crate::sprite::Sprite;
use crate::world::Direction;

const PANEL: Rect = Rect::new(140, 130, 440, 380);

pub(super) fn draw(canvas: &mut dyn Canvas, game: &Game) {
    let (words, style, sprite) = match game.state() {
        State::Won => {
            ("You win", ACCENT, creatures::hero_sprite(game.world().wizard.hero, Direction::Down))
        }
        _ => ("Game over", Style::plain(colours::RED), Sprite::Gremlin),
    };
    let middle = PANEL.width / 2;
    dim_map(canvas);
    panel(canvas, PANEL);
    let frame = if sprite == Sprite::Ball {
        game.world().inventory.colour as usize
    } else {
        (game.tick() / 12) as usize
    };
    let dance = Picture::of(sprite.walking()).frame(frame).scaled(4);
    canvas.sprite(dance, PANEL.at(middle - 10, 54));
    canvas.centred_text(words, PANEL.at(middle, 120), style.scaled(4));
    let figures = game.figures();
    let mut rows = vec![
        ("Time", clock_time(figures.time)),
        ("Level", format!("{}/{}", game.level(), game.pack().level_count())),
        ("Bricks broken", figures.bricks.to_string()),
        ("Enemies hit", figures.enemies.to_string()),
        ("Power-ups", figures.powerups.to_string()),
        ("Times hurt", figures.hits.to_string()),
    ];
    rows.retain(|(label, value)| value != "0" || *label == "Times hurt");
    rows.extend(
        game.held_siege()
            .and_then(|world| world.siege.as_ref())
            .map(|siege| ("Stars", siege.stars().to_string())),
    );
    rows.extend((game.score() > 0).then(|| ("Score", game.score().to_string())));
    for (row, (label, value)) in (0..).zip(rows) {
        let y = 188 + row * 20;
        canvas.text(label, PANEL.at(110, y), QUIET);
        canvas.text(&value, PANEL.at(PANEL.width - 110 - TEXT.width(&value), y), TEXT);
    }
    if game.awaits_key() {
        canvas.centred_text(
            "Press any key to play again",
            PANEL.at(middle, PANEL.height - 36),
            ACCENT,
        );
    }
}
