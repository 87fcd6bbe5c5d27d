//! What the siege says: the line at the bottom of the map, and the lessons of a first level.

use super::controls::{CURSOR, PAUSE, SPEED, WAVE, WAVE_BUTTON, card_area, card_keys};
use super::{Builder, Chosen, drawing, facts};
use crate::draw::colours::{ACCENT, BAD, QUIET, TEXT};
use crate::draw::{Rect, Style};
use crate::screen::hero_keys::ARROWS;
use crate::text::sentence;
use crate::ui::{Binding, Ui, UiEvent, UiKey};
use crate::world::siege::{AimMode, Siege};
use crate::world::{Tile, World};

impl Builder {
    /// The most urgent thing to say. Call it after declaring the controls.
    pub(super) fn advice(&self, ui: &Ui, world: &World, siege: &Siege) -> (String, Style) {
        if let Some(question) = ui.question() {
            return (question.into(), ACCENT);
        }
        if let Some(control) = ui.highlighted().filter(|control| !control.hint.is_empty()) {
            return match control.keys.first() {
                Some(&UiEvent::KeyDown(key)) if !ui.device.is_touch => {
                    (format!("{} Key: {}", control.hint, ui.key_name(key)), TEXT)
                }
                _ => (control.hint.clone(), TEXT),
            };
        }
        if ui.device.is_touch {
            return (self.advice_for_touch(siege), TEXT);
        }
        let key = |binding: Binding| ui.key_name(binding.keys[0]);
        let (arrows, enter) = (ui.device.keys.names(ARROWS), ui.key_name(UiKey::Enter));
        if !self.has_cursor && self.pointed_cell().is_some_and(|at| world.has_clickable_thing(at)) {
            return ("You can click this.".into(), TEXT);
        }
        if let (Chosen::Kind(kind), Some(cell)) = (self.chosen, self.pointed_cell()) {
            return match siege.routes_with_tower(cell, world).and(siege.can_buy(kind, world.age)) {
                _ if world.tiles[cell] == Tile::Tower => ("Choose this tower.".into(), TEXT),
                _ if self.would_aim(cell, world, siege) => ("Aim here.".into(), TEXT),
                Err(refusal) => (sentence(refusal.in_words_of(world)), BAD),
                Ok(()) if self.has_cursor => {
                    (format!("{arrows} place it · {enter} builds · Esc puts it back"), TEXT)
                }
                Ok(()) => ("A click builds it. A right click puts it back.".into(), TEXT),
            };
        }
        if self.has_cursor {
            let aims = if siege.has_manual_tower() { ", or aims" } else { "" };
            let escape = if world.has_hero() { "back to the hero" } else { "hides it" };
            return (
                format!("{arrows} cursor · {enter} chooses a tower{aims} · Esc {escape}"),
                TEXT,
            );
        }
        if self.is_paused {
            return (format!("Paused. You can still build. {} goes on.", key(PAUSE)), ACCENT);
        }
        if siege.has_manual_tower() && siege.mark.is_none() {
            return ("Click the map to aim, and drag to follow a target.".into(), ACCENT);
        }
        let cards = card_keys(self.cards(siege).len(), &ui.device.keys);
        let [cursor, wave, pause, speed] = [CURSOR, WAVE, PAUSE, SPEED].map(key);
        let attack = ui.key_name(UiKey::Character(' '));
        let (cursor, hero) = match (world.has_hero(), world.can_attack()) {
            (false, _) => (arrows, String::new()),
            (true, false) => (cursor, format!(" · {arrows} hero")),
            (true, true) => (cursor, format!(" · {arrows} {attack} hero")),
        };
        let keys = format!(
            "{cards} build · {cursor} cursor · {wave} wave · {pause} pause · {speed} speed{hero}"
        );
        (world.reword(&keys), QUIET)
    }

    /// A finger cannot point at a card or a tower to see its facts, so they are said here.
    fn advice_for_touch(&self, siege: &Siege) -> String {
        match (self.chosen, self.chosen_tower(siege)) {
            (Chosen::Kind(kind), _) => {
                let help = siege.kinds[kind.0].ranks[0].help.as_deref().unwrap_or_default();
                format!("Tap the map where you want it. {help}")
            }
            (_, Some(tower)) => facts::in_one_line(&facts::of_tower(tower, siege)),
            _ if siege.has_manual_tower() => "Tap the map to aim.".into(),
            _ if self.is_paused => "Paused. You can still build.".into(),
            _ => "Tap a tower's button to build one, or tap a tower on the map.".into(),
        }
    }

    pub(super) fn teach(&self, ui: &mut Ui, world: &World, siege: &Siege) {
        let Some((words, button)) = self.lesson(ui, siege) else { return };
        let words = world.reword(&words);
        if ui.device.is_touch && ui.question().is_none() {
            ui.layout.status.clone_from(&words);
        }
        match button {
            Some(button) => drawing::point_at(ui.canvas, button, &words, self.frame()),
            None => drawing::banner(ui.canvas, &words, world, ACCENT),
        }
    }

    /// A lesson, and the button that it is about. Each lesson goes as soon as it has been followed.
    fn lesson(&self, ui: &Ui, siege: &Siege) -> Option<(String, Option<Rect>)> {
        let click = ui.by_device("click", "tap");
        let can_build =
            siege.shop.iter().any(|kind| siege.kinds[kind.0].ranks[0].cost <= siege.coins);
        let mut upgrades = siege.towers.iter().filter_map(|tower| siege.next_rank_of(tower));
        let can_upgrade = upgrades.any(|rank| rank.cost <= siege.coins);
        let has_upgraded = siege.towers.iter().any(|tower| tower.rank > 0);
        Some(match (siege.waves.begun, self.chosen) {
            (_, Chosen::Tower(_)) => return None,
            (0, Chosen::Nothing) if siege.towers.is_empty() => {
                let words = ui.by_device(
                    "Click here to choose a tower.",
                    "Tap the first button to choose a tower.",
                );
                (words.into(), Some(card_area(0)))
            }
            (0, Chosen::Kind(kind)) if siege.towers.is_empty() => {
                let rank = &siege.kinds[kind.0].ranks[0];
                let place = match rank.aims {
                    _ if !rank.shoots() => "a free place on the map.",
                    AimMode::Row => "in a row that has dots. Enemies will come along it.",
                    AimMode::Column => "in a column that has dots. Enemies will come along it.",
                    _ => "beside the dotted way. At a bend, a tower sees more of it.",
                };
                (format!("Now {click} {place}"), None)
            }
            (0, _) if can_build => ("Good. You have the coins for another.".into(), None),
            (0, _) => ("Now call the first wave.".into(), Some(WAVE_BUTTON)),
            (1..=4, _) if can_upgrade && !has_upgraded => (
                format!(
                    "Each one that you beat pays. Build more, or {click} a tower to upgrade it."
                ),
                None,
            ),
            _ => return None,
        })
    }
}
