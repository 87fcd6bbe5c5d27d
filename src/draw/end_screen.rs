//! "You win" and "Game over".

use super::colours::{self, ACCENT, QUIET};
use super::{Canvas, Picture, Rect, Style, dim_map, panel};
use crate::game::{Game, State};
use crate::sprite::Sprite;

const PANEL: Rect = Rect::new(140, 190, 440, 250);

pub(super) fn draw(canvas: &mut dyn Canvas, game: &Game) {
    let (words, style, sprite) = match game.state() {
        State::Won => ("You win", ACCENT, Sprite::WizardDown),
        _ => ("Game over", Style::plain(colours::RED), Sprite::Gremlin),
    };
    let middle = PANEL.width / 2;
    dim_map(canvas);
    panel(canvas, PANEL);
    let dance = Picture::of(sprite.walking()).frame((game.tick() / 12) as usize).scaled(4);
    canvas.sprite(dance, PANEL.at(middle - 10, 54));
    canvas.centred_text(words, PANEL.at(middle, 120), style.scaled(4));
    if game.awaits_key() {
        canvas.centred_text(
            "Press any key to play again",
            PANEL.at(middle, PANEL.height - 36),
            QUIET,
        );
    }
}
