//! Which tune each screen plays, and how loud it and the effects are.

use super::app::{App, Screen};
use crate::assets::sound::{Tune, Volumes};
use crate::game::Game;
use crate::store::Percent;

impl App {
    /// The music rests with the game, except on the page where its volume is set.
    pub fn volumes(&self) -> Volumes {
        let options = self.context.store.options();
        let wants_music = match &self.screen {
            Screen::Play => !self.play.game().has_ended() && self.play.debrief.is_none(),
            Screen::Menu(menu) => menu.is_on_options(),
            Screen::Viewer(viewer) => !viewer.is_at_rest(),
            Screen::Editor(editor) => editor.game_to_hear().is_some(),
            Screen::Unreadable(_) => false,
        };
        let loudness = |volume: Percent, is_on| match options.sound && is_on {
            true => volume.fraction().powi(2) as f32,
            false => 0.0,
        };
        let tune = match &self.screen {
            Screen::Viewer(viewer) => tune_of(viewer.game()),
            Screen::Editor(editor) => editor.game_to_hear().map(tune_of).unwrap_or_default(),
            _ => tune_of(self.play.game()),
        };
        let music = loudness(options.music_volume, options.music && wants_music);
        Volumes { effects: loudness(options.volume, true), music, tune }
    }
}

fn tune_of(game: &Game) -> Tune {
    let level = &game.world().level;
    level.rules.tune.unwrap_or(match level.siege {
        _ if game.pack().is_for_duels() => Tune::Cavern,
        Some(_) => Tune::March,
        None => Tune::Maze,
    })
}
