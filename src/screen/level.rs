//! What every screen that shows a level declares: its goal, its meters, and how fingers play it.

use super::hero_keys;
use crate::draw::cards::CardView;
use crate::draw::{self, MAP, MapView, clock_time, minutes, signs};
use crate::game::Game;
use crate::text::titled;
use crate::ui::{KeyboardMode, Steering, TouchMode, Ui};
use crate::world::{Penalty, Point, Power, TILE, Task, Tile, World};
use std::any::Any;

/// Tells the web page the level's goal and meters. The most important meters come first.
pub(crate) fn describe(ui: &mut Ui, game: &Game) {
    ui.layout.has_fit_map = game.world().level.rules.fits_text;
    // Only a page shows these, and a desktop would work them out in every frame for nothing.
    if !ui.device.is_web_page {
        return;
    }
    let world = game.world();
    ui.layout.goal = signs::goal_in_words(game);
    ui.describe(hero_keys::message_for(world, ui.device).unwrap_or_default());
    let rewards = draw::rewards::nearby(game);
    if !rewards.is_empty() {
        ui.describe(draw::rewards::heading(&rewards));
    }
    for reward in rewards {
        ui.describe(format!("{}: {}", reward.title, reward.help));
    }
    let meters = &mut ui.layout.meters;
    if let Some(siege) = &world.siege {
        meters.push(("Coins", siege.coins.to_string()));
        meters.push(("Castle", siege.keep.to_string()));
        meters.push(("Wave", draw::wave_count(siege)));
    }
    let has_hearts = world.level.rules.penalty() == Penalty::Hearts;
    meters.push((if has_hearts { "Hearts" } else { "Lives" }, game.lives().to_string()));
    meters.extend(world.time_left.map(|time| ("Time left", minutes(time))));
    if world.level.tasks.contains(&Task::TakeGold) {
        meters.push(("Bricks left", world.coloured_bricks_left.to_string()));
        meters.push(("Gold left", world.gold_left.to_string()));
    } else if world.level.has(Tile::Brick) {
        meters.push(("Bricks left", world.bricks().to_string()));
    }
    if game.score() > 0 || world.level.gives_points {
        meters.push(("Score", game.score().to_string()));
    }
    meters.push(("Level", draw::level_number(game)));
    meters.extend(world.siege.as_ref().map(|siege| ("Towers", siege.towers.len().to_string())));
    meters.push(("Played", clock_time(world.age)));
    let figures = game.stats();
    meters.push(("Collisions", figures.bounces.saturating_add(figures.hits).to_string()));
}

/// Gives the keyboard to the hero, and gives a phone a steering pad and a button for each power.
pub(crate) fn control_hero(ui: &mut Ui, world: &World, view: MapView) {
    ui.layout.keyboard = KeyboardMode::Play;
    ui.layout.touch = TouchMode::Steer;
    if world.can(Power::Walk) || world.can(Power::Steer) {
        let hero = view.to_screen(world.wizard.position.middle());
        let (is_sideways, is_enlarged) = (!world.can(Power::Walk), view.tile_size > TILE);
        ui.layout.steering = Some(Steering { hero, is_sideways, is_enlarged });
    }
    if ui.device.is_touch {
        for action in hero_keys::actions_in(world).filter(|action| !action.is_movement()) {
            ui.held_button(&titled(action.name_in(world)), action.keys[0]);
        }
    }
}

/// A card that covers the map until the player goes on. The screen must handle "any key" itself.
pub(crate) fn opening_card(ui: &mut Ui, card: CardView, go_on: impl Any) {
    describe_card(ui, &card);
    let prompt = ui.by_device("Press any key to begin", "Tap to begin");
    draw::dim_map(ui.canvas);
    card.with_prompt(prompt).draw(ui.canvas, Point::new(MAP.width / 2, MAP.height / 2 - 10));
    ui.layout.keyboard = KeyboardMode::Play;
    ui.region(draw::SCREEN, "Begin").sends(go_on);
}

/// Tells the web page what a card says.
pub(crate) fn describe_card(ui: &mut Ui, card: &CardView) {
    ui.layout.title.clone_from(&card.heading);
    for line in card.lines() {
        ui.describe(line);
    }
}
