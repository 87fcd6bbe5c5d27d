//! Playing the level as it is now, without saving it.

use super::command::Command;
use super::level_view::LevelView;
use super::map::PlacePicker;
use super::popups::{self, Popup};
use crate::assets::sprite::Sprite;
use crate::draw::{self, Picture};
use crate::game::Game;
use crate::screen::{Action, Context};
use crate::world::siege::SiegeSettings;
use crate::world::{Cell, Direction, Hero, Level};
use std::sync::Arc;

#[derive(Clone, Copy)]
pub(super) enum StartAt {
    Beginning,
    Place(Cell),
    /// The wave with this index, counted from 0.
    Wave(usize),
}

pub(super) fn begin(
    view: &LevelView,
    start: StartAt,
    hero: Option<Hero>,
    context: &mut Context,
) -> Result<Action, String> {
    let game = view.playable()?;
    let mut level = Level::clone(&game.world().level);
    match (start, level.siege.as_deref()) {
        (StartAt::Place(cell), _) if level.tiles[cell].is_wall() => {
            return Err("The hero cannot stand there.".into());
        }
        (StartAt::Place(cell), _) => level.start = cell,
        (StartAt::Wave(skipped_waves), Some(plan)) => {
            level.siege = Some(Arc::new(SiegeSettings { skipped_waves, ..plan.clone() }))
        }
        (StartAt::Beginning | StartAt::Wave(_), _) => {}
    }
    context.feedback.clear_notice();
    let pack = game.pack().with_levels([level], game.pack().lives());
    let game = Game::new(&pack, context.next_seed()).with_hero(hero);
    Ok(Action::TestPlay(view.source.clone(), Box::new(game)))
}

/// The popup that chooses where a test play starts, and its hero.
pub(super) fn options() -> Popup {
    Popup::new(|ui, document, selection| {
        let view = &document.view;
        let siege = view.level().and_then(|level| level.siege.as_ref());
        let later_waves = 1..siege.map_or(0, |plan| plan.waves.len());
        let mut heroes = Hero::ALL.to_vec();
        heroes.retain(|hero| hero.walks() && view.rules.has_walking_hero());
        let play = Picture::of(Sprite::ToolPlay);
        for (index, area) in popups::rows(ui, "Play from", 2 + later_waves.len() + heroes.len()) {
            if index == 0 {
                let command_for = |cell| Command::Play(StartAt::Place(cell));
                ui.item(area, "A place…")
                    .picture(Picture::of(Sprite::Flag))
                    .hint("The hero starts at the place that you choose.")
                    .sends(PlacePicker::open("Play from where?", command_for));
            } else if index == 1 {
                ui.item(area, "The start").picture(play).sends(Command::Play(StartAt::Beginning));
            } else if later_waves.contains(&(index - 1)) {
                ui.item(area, &format!("Wave {index}"))
                    .picture(play)
                    .hint("With all the coins that the waves before it would have paid.")
                    .sends(Command::Play(StartAt::Wave(index - 1)));
            } else {
                let hero = heroes[index - 2 - later_waves.len()];
                ui.item(area, &format!("As the {}", hero.name()))
                    .picture(Picture::of(draw::hero_sprite(hero, Direction::Right)))
                    .on(view.rules.hero(selection.hero) == hero)
                    .hint("For Play and Solve too.")
                    .sends(Command::ChooseHero(hero));
            }
        }
    })
}
