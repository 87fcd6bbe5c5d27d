//! The extra controls that the web page's side panel has while a game or the title screen shows.

use super::Action;
use crate::game::Game;
use crate::pack::built_in::BUILT_IN;
use crate::pack::source::Source;
use crate::store::{Change, Options, Percent};
use crate::text::titled;
use crate::ui::Ui;
use crate::world::Hero;

const SPEED_STEP: u32 = 10;
const MOST_LEVEL_BUTTONS: usize = 28;
const SPEED_WARNING: &str =
    "At another speed, your time gets a * and you earn no score, par medal or unhurt medal.";

pub(crate) fn lay_out(ui: &mut Ui, source: &Source, game: &Game, options: Options) {
    if !ui.lists_everything {
        return;
    }
    sound_and_speed(ui, options);
    for pack in BUILT_IN {
        let campaign = Source::BuiltIn(pack);
        let button = ui.off_screen(&titled(pack.title)).in_side_panel("Campaign").hint(pack.about);
        button.on(*source == campaign).sends(Action::StartOrContinue(campaign));
    }
    let pack = game.pack();
    let start = |level, hero| Action::Start { source: source.clone(), level, hero };
    for level in 1..=pack.level_count().min(MOST_LEVEL_BUTTONS) {
        let button = ui.off_screen(&level.to_string()).in_side_panel("Start at level");
        button.on(level == game.level()).sends(start(level, game.chosen_hero()));
    }
    for hero in Hero::ALL.into_iter().filter(|hero| hero.walks() && pack.offers_heroes()) {
        if pack.levels().any(|level| level.rules.heroes.contains(&hero)) {
            let button = ui.off_screen(&titled(hero.name())).in_side_panel("Start this level as");
            button.on(game.chosen_hero() == Some(hero)).sends(start(game.level(), Some(hero)));
        }
    }
}

fn sound_and_speed(ui: &mut Ui, options: Options) {
    const HEADING: &str = "Sound and speed";
    let switch = ui.off_screen("Sound").in_side_panel(HEADING).switch(options.sound);
    switch.sends(Action::Change(Change::Sound(!options.sound)));
    let Percent(speed) = options.speed;
    ui.layout.meters.push(("Speed", format!("{speed}%")));
    for (label, next) in [("Slower", speed - SPEED_STEP), ("Faster", speed + SPEED_STEP)] {
        ui.off_screen(label)
            .in_side_panel(HEADING)
            .disabled_if(!Options::SPEEDS.contains(&next), "That is the limit.")
            .asks_if(options.speed.is_full(), SPEED_WARNING)
            .sends(Action::Change(Change::Speed(Percent(next))));
    }
}
