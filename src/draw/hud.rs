//! The bar under the map: lives, level, effect, keys and cooldowns.

use super::colours::{self, ACCENT, QUIET, TEXT};
use super::{Canvas, HUD, Line, Picture, Rect, Rgba, bar};
use crate::game::Game;
use crate::pack::symbols::{self, Thing};
use crate::pack::text::shortened;
use crate::sprite::Sprite;
use crate::world::{EFFECT_TIME, Effect, FROST_COOLDOWN, Ticks, World};

const MOST_LIFE_ICONS: u32 = 6;
const MARGIN: i32 = 10;
/// The top of the text on each of the three lines.
const LINES: [i32; 3] = [7, 26, 43];
const BAR_WIDTH: i32 = 110;

pub(crate) fn draw(canvas: &mut dyn Canvas, game: &Game, keys: &[(&str, &str)]) {
    let world = game.world();
    background(canvas);
    let mut line = Line::at(canvas, HUD.at(MARGIN, LINES[0]));
    lives(&mut line, game.lives());
    effect(&mut line, world);

    let mut line = Line::at(canvas, HUD.at(MARGIN, LINES[1]));
    line.text(&format!("Level {}/{}", game.level(), game.pack().level_count()), TEXT).gap();
    line.text(&shortened(world.level.name.as_deref().unwrap_or_default(), 44), QUIET);

    Line::at(canvas, HUD.at(MARGIN, LINES[2])).keys(keys);

    let mana = if world.has(Effect::Rapid) { colours::GREEN } else { colours::FLAME };
    cooldown(canvas, 1, "Frost", (world.wizard.frost_wait, FROST_COOLDOWN), colours::ICE);
    cooldown(canvas, 2, "Mana", (world.wizard.mana_wait, world.level.rules.wizard_cooldown), mana);
}

/// The keys that this hero has a use for, and what they do.
pub(crate) fn hero_keys(_world: &World) -> Vec<(&'static str, &'static str)> {
    vec![("←↑↓→", "move"), ("Space", "fire"), ("F", "frost")]
}

pub(crate) fn background(canvas: &mut dyn Canvas) {
    canvas.rectangle(HUD, colours::PANEL);
    canvas.rectangle(Rect { height: 2, ..HUD }, colours::INK);
}

fn lives(line: &mut Line, lives: u32) {
    let icon = Picture::of(Sprite::WizardRight);
    if lives <= MOST_LIFE_ICONS {
        (0..lives).for_each(|_| _ = line.icon(icon));
    } else {
        line.icon(icon).text(&format!("×{lives}"), TEXT);
    }
    line.gap();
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

/// A bar at the right end of a line, full when there is no wait.
fn cooldown(
    canvas: &mut dyn Canvas,
    line: usize,
    label: &str,
    (wait, whole): (Ticks, Ticks),
    colour: Rgba,
) {
    let area = Rect::new(HUD.width - MARGIN - BAR_WIDTH, HUD.y + LINES[line] + 2, BAR_WIDTH, 10);
    canvas.text(label, area.at(-QUIET.width(label) - 6, -2), QUIET);
    bar(canvas, area, (whole.0 - wait.0, whole.0), colour);
}
