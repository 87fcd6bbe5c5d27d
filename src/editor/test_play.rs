//! Playing a level or the whole game as it is now, without saving it.

use super::command::Command;
use super::document::Document;
use super::map::PlacePicker;
use super::popups::{self, Popup};
use crate::assets::sprite::Sprite;
use crate::draw::{self, Picture};
use crate::game::Game;
use crate::pack::Pack;
use crate::pack::source::Source;
use crate::screen::{Action, Context};
use crate::store::draft::Genre;
use crate::world::siege::SiegeSettings;
use crate::world::{Cell, Direction, Hero, Level};
use std::sync::Arc;

#[derive(Clone, Copy)]
pub(super) enum StartAt {
    Beginning,
    /// The title of the whole game.
    Title,
    Place(Cell),
    /// The wave with this index, counted from 0.
    Wave(usize),
}

fn whole_pack(document: &Document) -> Result<(Source, Pack), String> {
    let source = Source::Memory(Arc::new(document.storage.preview(&document.draft)));
    let pack = source.load().map_err(|error| format!("Fix this first: {}", error.summary()))?;
    Ok((source, pack))
}

/// Returns a game at the start of this level. Only a game with rooms gets its other levels too,
/// because they may be many, or have errors.
pub(super) fn game_of(document: &Document) -> Result<(Source, Game), String> {
    let game = document.view.playable()?;
    if document.draft.has_rooms() {
        let (source, pack) = whole_pack(document)?;
        return Ok((source, Game::nearest_level(&pack, document.draft.level + 1, 0)));
    }
    Ok((document.view.source.clone(), game.clone()))
}

pub(super) fn begin(
    document: &Document,
    start: StartAt,
    hero: Option<Hero>,
    context: &mut Context,
) -> Result<Action, String> {
    context.feedback.clear_notice();
    if let StartAt::Title = start {
        let (source, pack) = whole_pack(document)?;
        let game = Game::new(&pack, context.next_seed()).with_hero(hero);
        return Ok(Action::TestWholeGame(source, Box::new(game)));
    }
    let (source, game) = game_of(document)?;
    let mut level = Level::clone(&game.world().level);
    match (start, level.siege.as_deref()) {
        (StartAt::Place(cell), _) if level.tiles[cell].is_wall() => {
            return Err("The hero cannot stand there.".into());
        }
        (StartAt::Place(cell), _) => level.start = cell,
        (StartAt::Wave(skipped_waves), Some(plan)) => {
            level.siege = Some(Arc::new(SiegeSettings { skipped_waves, ..plan.clone() }))
        }
        (StartAt::Beginning | StartAt::Title | StartAt::Wave(_), _) => {}
    }
    let mut levels: Vec<_> = game.pack().levels().cloned().collect();
    levels[game.level() - 1] = level;
    let pack = game.pack().with_levels(levels, game.pack().lives());
    let game = Game::nearest_level(&pack, game.level(), context.next_seed()).with_hero(hero);
    Ok(Action::TestPlay(source, Box::new(game)))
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
        let whole_game = 2 + later_waves.len();
        for (index, area) in popups::rows(ui, "Play from", whole_game + 1 + heroes.len()) {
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
            } else if index == whole_game {
                ui.item(area, "The whole game")
                    .picture(play)
                    .hint(
                        "From its title to its ending, as a player sees it. No progress is saved.",
                    )
                    .disabled_if(view.genre == Genre::Duel, "A duel has no title or ending.")
                    .sends(Command::Play(StartAt::Title));
            } else {
                let hero = heroes[index - whole_game - 1];
                ui.item(area, &format!("As the {}", hero.name()))
                    .picture(Picture::of(draw::hero_sprite(hero, Direction::Right)))
                    .on(view.rules.hero(selection.hero) == hero)
                    .hint("For Play and Solve too.")
                    .sends(Command::ChooseHero(hero));
            }
        }
    })
}
