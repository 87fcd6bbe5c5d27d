//! The bar under the map. Each item shows only on a level that has a use for it.

use super::colours::{self, ACCENT, BAD, QUIET, TEXT};
use super::{Canvas, HUD, Line, Picture, Rect, Style, bar, hero_sprite, minutes};
use crate::assets::sprite::Sprite;
use crate::game::Game;
use crate::pack::symbols::{self, Thing};
use crate::text::{shortened, titled};
use crate::world::siege::Siege;
use crate::world::{
    Colour, Direction, EFFECT_TIME, Effect, HudItem, Penalty, Power, TILE, Task, Tile, World,
};

const MARGIN: i32 = 10;
/// The top of the text on each of the three lines.
const LINES: [i32; 3] = [7, 26, 43];
const BAR_WIDTH: i32 = 100;
/// The room for the keys, which ends at the label of the lowest bar.
const KEYS_WIDTH: i32 = 560;

/// `name` is shown in place of the level's number and name.
pub(crate) fn draw(
    canvas: &mut dyn Canvas,
    game: &Game,
    name: Option<&str>,
    keys: &[(String, &str)],
) {
    let world = game.world();
    background(canvas);
    let mut line = Line::at(canvas, HUD.at(MARGIN, LINES[0]));
    let shows = |item| world.level.rules.shows(item);
    if shows(HudItem::Lives) {
        lives(&mut line, game);
    }
    if shows(HudItem::Items) {
        inventory(&mut line, world);
    }
    variables(&mut line, game);
    if let Some(siege) = &world.siege {
        line.icon(Picture::of(Sprite::Coin)).text(&siege.coins.to_string(), ACCENT).gap();
        line.icon(Picture::of(Sprite::KeepIcon)).text(&siege.keep.to_string(), TEXT).gap();
        line.icon(Picture::of(Sprite::Horn)).text(&wave_count(siege), TEXT).gap();
    }
    if shows(HudItem::Powers) {
        effect(&mut line, world);
        cooldowns(canvas, world);
    }
    progress(&mut Line::at(canvas, HUD.at(MARGIN, LINES[1])), game, name);
    if shows(HudItem::Items) {
        super::rewards::owned(canvas, game, HUD.at(KEYS_WIDTH, LINES[1] - 4));
    }
    if shows(HudItem::Keys) {
        Line::at(canvas, HUD.at(MARGIN, LINES[2])).keys(last_that_fit(keys));
    }
}

/// Leaves out the first keys if there are too many, because a player learns those soonest.
fn last_that_fit<'k>(mut keys: &'k [(String, &'k str)]) -> &'k [(String, &'k str)] {
    let width = |(key, action): &(String, &str)| TEXT.width(key) + TEXT.width(action) + 18;
    while keys.iter().map(width).sum::<i32>() > KEYS_WIDTH {
        keys = &keys[1..];
    }
    keys
}

/// `3/12`. An endless level cannot be won, so it is not counted, and is called `bonus`.
pub(crate) fn level_number(game: &Game) -> String {
    let (mut number, mut count) = (0, 0);
    for (index, level) in game.pack().levels().enumerate() {
        if !level.is_endless() {
            count += 1;
            if index + 1 == game.level() {
                number = count;
            }
        }
    }
    if number == 0 { "bonus".into() } else { format!("{number}/{count}") }
}

/// `3/10`, or just `3` if the waves are endless.
pub(crate) fn wave_count(siege: &Siege) -> String {
    let begun = siege.waves.begun;
    siege.plan.wave_count().map_or(begun.to_string(), |all| format!("{begun}/{all}"))
}

pub(crate) fn background(canvas: &mut dyn Canvas) {
    let picture = Picture::of(Sprite::Hud).scaled(HUD.height / TILE);
    for x in (TILE..HUD.width).step_by(HUD.height as usize) {
        canvas.sprite(picture, HUD.at(x, TILE));
    }
}

fn lives(line: &mut Line, game: &Game) {
    let world = game.world();
    let (sprite, most_icons) = match world.level.rules.penalty() {
        Penalty::Hearts if !world.level.gives_points => (Sprite::Heart, 15),
        Penalty::Hearts => (Sprite::Heart, 6),
        _ => (hero_sprite(world.wizard.hero, Direction::Right), 6),
    };
    match game.lives() {
        lives if lives <= most_icons => line.icons(Picture::of(sprite), lives).gap(),
        lives => line.icon(Picture::of(sprite)).text(&format!("×{lives}"), TEXT).gap(),
    };
}

/// An item that the hero has not found yet is shown as a shadow.
fn inventory(line: &mut Line, world: &World) {
    let (level, inventory) = (&world.level, world.inventory);
    let item = |sprite, is_held| {
        Picture::of(sprite).tinted(colours::CREAM.faded(if is_held { 255 } else { 50 }))
    };
    if level.gives_points {
        for colour in Colour::ALL {
            let left = world.tiles.count(|tile| tile == Tile::ColouredBrick(colour));
            if left > 0 {
                let brick = Picture::of(Sprite::ColourBrick).frame(colour as usize);
                line.icon(brick).text(&format!("{left} "), TEXT);
            }
        }
    }
    if level.tasks.contains(&Task::TakeGold) {
        line.icon(Picture::of(Sprite::Gold)).text(&format!("{} ", world.gold_left), TEXT);
    }
    for (tile, sprite, is_held) in [
        (Tile::Key, Sprite::Key, inventory.has_key),
        (Tile::Inverter, Sprite::Inverter, inventory.is_inverted),
    ] {
        if level.gives_points && level.has(tile) {
            line.icon(item(sprite, is_held));
        }
    }
    if level.tasks.contains(&Task::FindDoorKey) {
        line.icon(item(Sprite::DoorKey, inventory.has_door_key)).gap();
    }
}

/// A variable such as `keys` has the picture of the thing called `keys` or `key`, if there is one.
fn variables(line: &mut Line, game: &Game) {
    let config = game.pack().config();
    for (name, value) in super::goal::shown_variables(game) {
        let singular = name.strip_suffix('s').and_then(|name| config.thing_named(name));
        match config.thing_named(name).or(singular) {
            Some(thing) => line.icon(config.entry(thing).picture()).text(&value.to_string(), TEXT),
            None => line.text(&format!("{} {value}", titled(name)), TEXT),
        };
        line.gap();
    }
}

fn effect(line: &mut Line, world: &World) {
    let Some(effect) = world.effect() else { return };
    let entry = symbols::entry(Thing::PadOf(effect));
    let label = format!("{} {:>2}s ", entry.title(), world.effect_left.whole_seconds());
    line.icon(entry.picture()).text(&label, ACCENT).bar(
        40,
        (world.effect_left.0, EFFECT_TIME.0),
        colours::GOLD,
    );
}

fn progress(line: &mut Line, game: &Game, name: Option<&str>) {
    let world = game.world();
    let shows = |item| world.level.rules.shows(item);
    let has_score = shows(HudItem::Score) && (game.score() > 0 || world.level.gives_points);
    let room = if has_score || world.time_left.is_some() { 24 } else { 44 };
    // Rooms come in no fixed order, so their numbers would mean nothing.
    let room_name = world.level.name.as_deref().filter(|_| world.level.is_room());
    if let Some(name) = name.or(room_name.filter(|_| shows(HudItem::Level))) {
        line.text(name, TEXT).gap();
    } else if shows(HudItem::Level) {
        line.text(&format!("Level {}", level_number(game)), TEXT).gap();
        line.text(&shortened(world.level.name.as_deref().unwrap_or_default(), room), QUIET).gap();
    }
    if has_score {
        line.text(&world.reword(&format!("Score {}", game.score())), ACCENT).gap();
    }
    if let Some(left) = world.time_left {
        let style = if left.whole_seconds() <= 10 { BAD } else { TEXT };
        line.text(&format!("Time left {}", minutes(left)), style);
    }
}

/// Says what the ball should do next. Swapped steering matters most, so it comes first.
fn ball_hint(world: &World) -> Option<(&'static str, Style)> {
    let own_brick = Tile::ColouredBrick(world.inventory.colour);
    if world.inventory.is_inverted {
        Some(("Left and right are swapped!", BAD))
    } else if world.gold_left == 0 || world.level.cast.has_own_mechanics {
        None
    } else if world.coloured_bricks_left == 0 {
        Some(("Now take the gold!", ACCENT))
    } else if world.tiles.count(|tile| tile == own_brick) > 0 {
        Some(("Hit bricks of your colour.", TEXT))
    } else {
        Some(("Find a new paint bucket.", ACCENT))
    }
}

/// Draws the cooldown bars upwards from the bottom right corner. The ball shows its colour instead.
fn cooldowns(canvas: &mut dyn Canvas, world: &World) {
    if world.level.rules.has_ball() {
        let colour = world.inventory.colour;
        let name = titled(colour.name());
        let mut line = Line::at(canvas, HUD.at(HUD.width - MARGIN - BAR_WIDTH, LINES[0]));
        line.icon(Picture::of(Sprite::Ball).frame(colour as usize))
            .text(&name, Style::plain(colours::of(colour)));
        if let Some((words, style)) = ball_hint(world) {
            canvas.text_ending_at(words, HUD.at(HUD.width - MARGIN, LINES[2]), style);
        }
        return;
    }
    let mana = if world.has(Effect::Rapid) { colours::GREEN } else { colours::FLAME };
    let attack = world.reword("fire");
    // With more bars than lines, the bars move closer together.
    let gaps = world.cooldowns().count().max(LINES.len()) as i32 - 1;
    for (row, cooldown) in (0..).zip(world.cooldowns()) {
        let (label, colour) = match cooldown.power {
            Power::Spell(id) => (id.spell().name, colours::ICE),
            Power::Dash => ("dash", colours::VIOLET),
            Power::Sword => ("sword", mana),
            Power::Bow => ("bow", mana),
            _ => (attack.as_str(), mana),
        };
        let top = LINES[2] - row * (LINES[2] - LINES[0]) / gaps;
        let area = Rect::new(HUD.width - MARGIN - BAR_WIDTH, HUD.y + top + 2, BAR_WIDTH, 10);
        canvas.text_ending_at(&titled(label), area.at(-6, -2), QUIET);
        bar(canvas, area, cooldown.charge(), colour);
    }
}
