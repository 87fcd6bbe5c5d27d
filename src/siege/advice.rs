//! What the siege says: the line at the bottom of the map, and the lessons of a first level.

use super::controls::{CURSOR, PAUSE, TWO_PLAYERS, WAVE_BUTTON, card_area, card_keys};
use super::player::{Chosen, Player};
use super::{Builder, drawing, facts};
use crate::draw::colours::{ACCENT, BAD, QUIET, TEXT};
use crate::draw::{Rect, Style};
use crate::screen::hero_keys::ARROWS;
use crate::text::sentence;
use crate::ui::{Binding, Ui, UiEvent, UiKey};
use crate::world::siege::{AimMode, Siege};
use crate::world::{Tile, World};

/// One step of a first level's teaching, and the button that it is about.
pub(super) struct Lesson {
    words: String,
    button: Option<Rect>,
}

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
        if let Some(second) = &self.second_player {
            return self.advice_for_two(second, ui, siege);
        }
        let player = &self.player;
        let key = |binding: Binding| ui.key_name(binding.keys[0]);
        let (arrows, enter) = (ui.device.keys.names(ARROWS), ui.key_name(UiKey::Enter));
        if !player.has_cursor
            && player.pointed_cell().is_some_and(|at| world.has_clickable_thing(at))
        {
            return ("You can click this.".into(), TEXT);
        }
        if let (Chosen::Kind(kind), Some(cell)) = (player.chosen, player.pointed_cell()) {
            return match siege.routes_with_tower(cell, world).and(siege.can_buy(kind, world.age)) {
                _ if world.tiles[cell] == Tile::Tower => {
                    let press =
                        if player.has_cursor { format!("Press {enter}") } else { "Click".into() };
                    (format!("{press} to upgrade or sell this tower."), TEXT)
                }
                _ if player.would_aim(cell, world, siege) => ("Aim here.".into(), TEXT),
                Err(refusal) => (sentence(refusal.in_words_of(world)), BAD),
                Ok(()) if player.has_cursor => {
                    (format!("{arrows} move · {enter} builds · Esc cancels"), TEXT)
                }
                Ok(()) => ("Click to build. Right-click to cancel.".into(), TEXT),
            };
        }
        if player.has_cursor {
            let aims = if siege.has_manual_tower() { ", or aims" } else { "" };
            let escape =
                if world.has_hero() { "lets you move the hero" } else { "hides the cursor" };
            return (format!("{arrows} move · {enter} chooses a tower{aims} · Esc {escape}"), TEXT);
        }
        if self.is_paused {
            return (
                format!("Paused. You can still build. Press {} to play on.", key(PAUSE)),
                ACCENT,
            );
        }
        if siege.has_manual_tower() && siege.mark.is_none() {
            return ("Click the map to aim. Drag to follow an enemy.".into(), ACCENT);
        }
        let cards = card_keys(self.cards(siege).len(), &ui.device.keys);
        let [cursor, pause, two] = [CURSOR, PAUSE, TWO_PLAYERS].map(key);
        let attack = ui.key_name(UiKey::Character(' '));
        let moves = match (world.has_hero(), world.can_attack()) {
            (false, _) => format!("{arrows} move the cursor · {pause} pauses"),
            (true, false) => format!("{arrows} move the hero · {cursor} cursor"),
            (true, true) => format!("{arrows} move the hero · {attack} attacks · {cursor} cursor"),
        };
        let keys = format!("{cards} choose a tower · {moves} · {two} two players");
        (world.reword(&keys), QUIET)
    }

    /// The mouse needs no words, so most of the line is for the player with the keys.
    fn advice_for_two(&self, second: &Player, ui: &Ui, siege: &Siege) -> (String, Style) {
        let cards = card_keys(self.cards(siege).len(), &ui.device.keys);
        let (arrows, enter) = (ui.device.keys.names(ARROWS), ui.key_name(UiKey::Enter));
        let keys = match second.chosen {
            _ if !second.has_cursor => {
                format!("{cards} build · {} shows the cursor", ui.key_name(CURSOR.keys[0]))
            }
            Chosen::Kind(_) => format!("{arrows} move · {enter} builds · Esc cancels"),
            _ => format!("{cards} build · {arrows} move · {enter} chooses a tower"),
        };
        let (start, style) = if self.is_paused { ("Paused. ", ACCENT) } else { ("", TEXT) };
        (format!("{start}P1 has the mouse. P2 has the keys: {keys}"), style)
    }

    /// A finger cannot point at a card or a tower to see its facts, so they are said here.
    fn advice_for_touch(&self, siege: &Siege) -> String {
        match (self.player.chosen, self.player.chosen_tower(siege)) {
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

    pub(super) fn teach(&self, ui: &mut Ui, lesson: Lesson, world: &World) {
        let words = world.reword(&lesson.words);
        if ui.device.is_touch && ui.question().is_none() {
            ui.layout.status.clone_from(&words);
        }
        match lesson.button {
            Some(button) => drawing::point_at(ui.canvas, button, &words, self.frame()),
            None => drawing::banner(ui.canvas, &words, world, ACCENT),
        }
    }

    /// Each lesson goes as soon as it has been followed.
    pub(super) fn lesson(&self, ui: &Ui, siege: &Siege) -> Option<Lesson> {
        let click = ui.by_device("click", "tap");
        let can_build =
            siege.shop.iter().any(|kind| siege.kinds[kind.0].ranks[0].cost <= siege.coins);
        let mut upgrades = siege.towers.iter().filter_map(|tower| siege.next_rank_of(tower));
        let can_upgrade = upgrades.any(|rank| rank.cost <= siege.coins);
        let has_branched = siege.towers.iter().any(|tower| siege.is_branch(tower.kind));
        let has_upgraded = has_branched || siege.towers.iter().any(|tower| tower.rank > 0);
        let mut branches = siege.towers.iter().flat_map(|tower| siege.branches_of(tower));
        let can_branch = branches.any(|kind| siege.kinds[kind.0].ranks[0].cost <= siege.coins);
        let chosen = self.players().map(|player| player.chosen).find(|&it| it != Chosen::Nothing);
        let (words, button) = match (siege.waves.begun, chosen.unwrap_or_default()) {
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
                    _ => "next to the dots. A corner is the best place.",
                };
                (format!("Now {click} {place}"), None)
            }
            (0, _) if can_build => ("Good! You have enough coins for another tower.".into(), None),
            (0, _) => ("Now start the first wave.".into(), Some(WAVE_BUTTON)),
            (1..=4, _) if can_upgrade && !has_upgraded => (
                format!(
                    "Beaten enemies give you coins. Build more, or {click} a tower to upgrade it."
                ),
                None,
            ),
            _ if can_branch && !has_branched => (
                format!("Now {click} a tower with the top rank, and choose what it becomes."),
                None,
            ),
            _ => return None,
        };
        Some(Lesson { words, button })
    }
}
