//! The siege's buttons and their keys. Every button is declared in every frame, even when it cannot
//! be used, so that a phone's buttons never move.

use super::player::{Chosen, Controls, Tip};
use super::{Builder, Pace, SiegeCommand, drawing, facts};
use crate::assets::sprite::Sprite;
use crate::draw::colours::TEXT;
use crate::draw::{HUD, Picture, Rect};
use crate::game::Game;
use crate::screen::Action;
use crate::text::titled;
use crate::ui::UiKey::{Character, Function};
use crate::ui::{Binding, KeyChoices, TouchMode, Ui, UiKey};
use crate::world::siege::{Siege, TowerKindId};
use crate::world::{TILE, World};

#[rustfmt::skip]
pub(crate) const CARD_KEYS: [UiKey; 9] = [
    Character('1'), Character('2'), Character('3'), Character('4'), Character('5'),
    Character('6'), Character('7'), Character('8'), Character('9'),
];
const MORE_CARDS: Binding = Binding { action: "more towers", keys: &[Character('0')] };
pub(super) const CURSOR: Binding =
    Binding { action: "cursor", keys: &[Character('c'), UiKey::Tab] };
pub(super) const UPGRADE: Binding =
    Binding { action: "upgrade", keys: &[Character('u'), UiKey::PageUp] };
pub(super) const REPAIR: Binding =
    Binding { action: "repair", keys: &[Character('r'), UiKey::End] };
pub(super) const TARGET: Binding =
    Binding { action: "target", keys: &[Character('t'), UiKey::PageDown] };
pub(super) const SELL: Binding = Binding { action: "sell", keys: &[Character('x'), UiKey::Delete] };
const SCOUT: Binding = Binding { action: "next enemies", keys: &[Character('i'), Function(3)] };
const WAVE: Binding = Binding { action: "wave", keys: &[Character('n'), Function(2)] };
pub(crate) const PAUSE: Binding = Binding { action: "pause", keys: &[Character('p'), Function(5)] };
const SPEED: Binding = Binding { action: "speed", keys: &[Character('g'), Function(8)] };
const GO_BACK: Binding = Binding { action: "replay wave", keys: &[Character('b'), UiKey::Home] };
pub(super) const TWO_PLAYERS: Binding =
    Binding { action: "two players", keys: &[Character('m'), Function(7)] };
/// For the help page and the page of keys.
pub(crate) const KEYS: [Binding; 12] = [
    MORE_CARDS,
    CURSOR,
    UPGRADE,
    REPAIR,
    TARGET,
    SELL,
    SCOUT,
    WAVE,
    PAUSE,
    SPEED,
    GO_BACK,
    TWO_PLAYERS,
];

const MOST_CARDS: usize = CARD_KEYS.len();
pub(super) const WAVE_BUTTON: Rect = Rect::new(510, HUD.y + 2, 208, 57);

/// Names the keys of the first `count` cards, as `1-4` unless the player has changed them.
pub(crate) fn card_keys(count: usize, choices: &KeyChoices) -> String {
    let keys = &CARD_KEYS[..count.min(MOST_CARDS)];
    if keys.len() > 1 && keys.iter().all(|&key| choices.own(key) == key) {
        return format!("1-{}", keys.len());
    }
    keys.iter().map(|&key| choices.own(key).label()).collect::<Vec<_>>().join("/")
}

pub(super) fn card_area(place: usize) -> Rect {
    Rect::new(108 + place as i32 * 44, HUD.y + 2, 42, 57)
}

impl Builder {
    /// `menu` is the label and the action of the button that leaves the game.
    pub fn lay_out(&self, ui: &mut Ui, game: &Game, menu: (&str, Action), has_lessons: bool) {
        let world = game.world();
        let Some(siege) = world.siege.as_deref() else { return };
        ui.layout.touch =
            if self.player.is_building_walls(siege) { TouchMode::Draw } else { TouchMode::Aim };
        ui.layout.has_two_players = self.has_two_players();
        // The mouse lights nothing up while its player is using the keyboard's cursor.
        ui.is_covered |= self.player.has_cursor;
        let shows_wave = ui.is_highlighted(WAVE_BUTTON)
            || self.players().any(|player| player.shows(Tip::NextWave));
        let mut panels = self.players().filter_map(|player| self.panel(player, ui, siege));
        let is_on_panel = panels.any(|panel| ui.is_highlighted(panel));
        self.draw_marks(ui.canvas, world, siege, shows_wave, is_on_panel);
        drawing::draw_status(ui.canvas, game);

        ui.button(top_button(674, 44), menu.0)
            .key(UiKey::Escape)
            .unlisted()
            .hint("Stops the game, and shows the menu.")
            .sends(menu.1);
        self.shop(ui, world, siege);
        self.cancel_buttons(ui);
        for player in self.players() {
            player.tower_buttons(ui, self, world, siege);
        }
        self.draw_second_cursor(ui.canvas);
        self.wave_button(ui, world, siege);
        self.time_buttons(ui, world, siege);
        if !ui.device.is_touch {
            ui.button(top_button(480, 28), "Two players")
                .caption("2P")
                .binding(TWO_PLAYERS)
                .on(self.has_two_players())
                .hint("Two players: one builds with the mouse, and one with the keys.")
                .sends(SiegeCommand::ToggleTwoPlayers);
        }
        ui.shortcut().binding(CURSOR).sends(SiegeCommand::ToggleCursor);
        ui.shortcut().binding(SCOUT).sends(SiegeCommand::ShowNextWave);

        let (advice, style) = self.advice(ui, world, siege);
        ui.status_line(&advice, style);
        let has_chosen = self.players().any(|player| player.chosen != Chosen::Nothing);
        if siege.is_untouched() && !has_chosen && !self.player.has_cursor {
            if let Some(briefing) = &world.level.rules.briefing {
                ui.describe(briefing);
                drawing::banner(ui.canvas, briefing, world, TEXT);
            }
        }
        let has_tip = |&(place, &kind): &(usize, &TowerKindId)| {
            let is_just_chosen = self
                .players()
                .any(|player| player.chosen == Chosen::Kind(kind) && player.shows(Tip::ChosenCard));
            ui.is_highlighted(card_area(place)) || is_just_chosen
        };
        if let Some((place, &kind)) = self.cards(siege).iter().enumerate().find(has_tip) {
            drawing::card_tip(ui.canvas, kind, card_area(place), siege);
        } else if shows_wave {
            drawing::wave_tip(ui.canvas, world, siege);
        } else if let Some(lesson) = self.lesson(ui, siege).filter(|_| has_lessons) {
            self.teach(ui, lesson, world);
        } else {
            self.introduce_enemy(ui, game, siege);
        }
    }

    /// The cards on the shop's current page. With several pages, the last place turns the page.
    pub(super) fn cards<'a>(&self, siege: &'a Siege) -> &'a [TowerKindId] {
        if siege.shop.len() <= MOST_CARDS {
            return &siege.shop;
        }
        let mut pages = siege.shop.chunks(MOST_CARDS - 1);
        pages.nth(self.shop_page % pages.len()).unwrap_or_default()
    }

    fn shop(&self, ui: &mut Ui, world: &World, siege: &Siege) {
        let cards = self.cards(siege);
        for (place, &kind) in cards.iter().enumerate() {
            let (area, key) = (card_area(place), CARD_KEYS[place]);
            let tower = &siege.kinds[kind.0];
            let by_key = !ui.device.is_touch && !ui.is_highlighted(area) && !self.has_two_players();
            let value = match siege.recharge_left(kind, world.age).whole_seconds() {
                0 => tower.ranks[0].cost.to_string(),
                seconds => format!("in {seconds} s"),
            };
            ui.card(area, &titled(&tower.name))
                .value(value)
                .key(key)
                .on(self.player.chosen == Chosen::Kind(kind))
                .hint("Choose this tower. Then choose a place on the map.")
                .sends(SiegeCommand::Choose { kind, by_key });
            if self.has_two_players() {
                // The control that is declared last gets the key.
                ui.shortcut().key(key).sends(SiegeCommand::Choose { kind, by_key: true });
            }
            let key_name = ui.by_device(ui.key_name(key), String::new());
            drawing::card(ui.canvas, kind, &key_name, area, siege, world.age);
            let owners = self.players().filter(|player| player.chosen == Chosen::Kind(kind));
            for (row, player) in (0..).zip(owners) {
                drawing::mark_card(ui.canvas, area, row, player.controls);
            }
        }
        if siege.shop.len() > MOST_CARDS {
            for _ in cards.len()..MOST_CARDS - 1 {
                ui.off_screen("-").disabled_if(true, "There are no more towers.").add();
            }
            let more = ui.button(card_area(MOST_CARDS - 1), "More").binding(MORE_CARDS);
            more.hint("More towers.").sends(SiegeCommand::MoreCards);
        }
    }

    fn cancel_buttons(&self, ui: &mut Ui) {
        for player in self.players() {
            let has_choice = player.has_cursor || player.chosen != Chosen::Nothing;
            let mut cancel = ui.off_screen("Cancel").disabled_if(!has_choice, "Nothing is chosen.");
            if has_choice && player.controls != Controls::Mouse {
                cancel = cancel.key(UiKey::Escape);
            }
            if player.controls == Controls::Keys {
                cancel = cancel.unlisted();
            }
            cancel.sends(SiegeCommand::Cancel(player.controls));
        }
    }

    fn wave_button(&self, ui: &mut Ui, world: &World, siege: &Siege) {
        let hint = match siege.early_bonus() {
            0 => world.reword("Start the wave when you are ready."),
            bonus => format!(
                "{} {}.",
                world.reword("Start the next wave early, and get"),
                facts::coins(bonus, world)
            ),
        };
        ui.card(WAVE_BUTTON, &world.reword("Next wave"))
            .binding(WAVE)
            .hint(hint)
            .disabled_if(siege.next_wave().is_none(), &world.reword("This is the last wave."))
            .costly()
            .sends(SiegeCommand::CallWave);
        let key = ui.by_device(ui.key_name(WAVE.keys[0]), String::new());
        drawing::wave_button(ui.canvas, &key, WAVE_BUTTON, world, siege);
    }

    fn time_buttons(&self, ui: &mut Ui, world: &World, siege: &Siege) {
        ui.icon(top_button(544, 28), Picture::of(Sprite::PauseIcon), "Pause")
            .binding(PAUSE)
            .on(self.is_paused)
            .hint("Pause. You can still build.")
            .sends(SiegeCommand::TogglePause);
        for (place, pace) in (0..).zip([Pace::Single, Pace::Double, Pace::Quadruple]) {
            ui.button(top_button(574 + 30 * place, 28), &format!("{}x", pace as u32))
                .on(pace == self.pace && !self.is_paused)
                .hint("Sets the speed of the game.")
                .unlisted()
                .sends(SiegeCommand::SetPace(pace));
        }
        let pace = format!("{}x", self.pace as u32);
        ui.off_screen("Speed").value(pace).binding(SPEED).sends(SiegeCommand::NextPace);
        ui.icon(top_button(512, 28), Picture::of(Sprite::BackIcon), &world.reword("Replay wave"))
            .binding(GO_BACK)
            .hint(world.reword("Go back to just before this wave."))
            .disabled_if(siege.waves.begun == 0, &world.reword("No wave has started yet."))
            .asks_if(true, world.reword("Go back to just before this wave?"))
            .sends(SiegeCommand::GoBack);
    }
}

fn top_button(x: i32, width: i32) -> Rect {
    Rect::new(x, 1, width, TILE - 2)
}
