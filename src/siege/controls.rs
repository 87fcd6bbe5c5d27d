//! The siege's buttons and their keys. Every button is declared in every frame, even when it cannot
//! be used, so that a phone's buttons never move.

use super::{Builder, Chosen, FIELD, Pace, SiegeCommand, Tip, branches, drawing, facts};
use crate::assets::sprite::Sprite;
use crate::draw::colours::{GOOD, TEXT};
use crate::draw::{self, HUD, LINE_HEIGHT, Picture, Rect};
use crate::game::Game;
use crate::screen::Action;
use crate::text::titled;
use crate::ui::UiKey::{Character, Function};
use crate::ui::{Binding, KeyChoices, TouchMode, Ui, UiKey};
use crate::world::siege::{Order, Preference, Siege, Tower, TowerKindId};
use crate::world::{TILE, World};

#[rustfmt::skip]
pub(crate) const CARD_KEYS: [UiKey; 9] = [
    Character('1'), Character('2'), Character('3'), Character('4'), Character('5'),
    Character('6'), Character('7'), Character('8'), Character('9'),
];
const MORE_CARDS: Binding = Binding { action: "more towers", keys: &[Character('0')] };
pub(super) const CURSOR: Binding =
    Binding { action: "cursor", keys: &[Character('c'), UiKey::Tab] };
const UPGRADE: Binding = Binding { action: "upgrade", keys: &[Character('u'), UiKey::PageUp] };
const REPAIR: Binding = Binding { action: "repair", keys: &[Character('r'), UiKey::End] };
const TARGET: Binding = Binding { action: "target", keys: &[Character('t'), UiKey::PageDown] };
const SELL: Binding = Binding { action: "sell", keys: &[Character('x'), UiKey::Delete] };
const SCOUT: Binding = Binding { action: "who comes", keys: &[Character('i'), Function(3)] };
pub(super) const WAVE: Binding = Binding { action: "wave", keys: &[Character('n'), Function(2)] };
pub(crate) const PAUSE: Binding = Binding { action: "pause", keys: &[Character('p'), Function(5)] };
pub(super) const SPEED: Binding = Binding { action: "speed", keys: &[Character('g'), Function(8)] };
const GO_BACK: Binding = Binding { action: "wave again", keys: &[Character('b'), UiKey::Home] };
/// For the help page and the page of keys.
pub(crate) const KEYS: [Binding; 11] =
    [MORE_CARDS, CURSOR, UPGRADE, REPAIR, TARGET, SELL, SCOUT, WAVE, PAUSE, SPEED, GO_BACK];

const MOST_CARDS: usize = CARD_KEYS.len();
pub(super) const WAVE_BUTTON: Rect = Rect::new(510, HUD.y + 2, 208, 57);
const PANEL_WIDTH: i32 = 236;
const ROW_HEIGHT: i32 = 24;
/// The room for a panel's title and the margins around its facts.
const PANEL_HEAD: i32 = 34;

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
            if self.is_building_walls(siege) { TouchMode::Draw } else { TouchMode::Aim };
        // The mouse lights nothing up while the keyboard's cursor is in use.
        ui.is_covered |= self.has_cursor;
        let panel = self.panel(siege);
        let tip = self.tip.map(|(tip, _)| tip);
        let shows_wave = ui.is_highlighted(WAVE_BUTTON) || tip == Some(Tip::NextWave);
        let is_on_panel = panel.is_some_and(|panel| ui.is_highlighted(panel));
        self.draw_marks(ui.canvas, world, siege, shows_wave, is_on_panel);
        drawing::draw_status(ui.canvas, game);

        ui.button(top_button(674, 44), menu.0)
            .key(UiKey::Escape)
            .unlisted()
            .hint("Stops the game, and shows the menu.")
            .sends(menu.1);
        self.shop(ui, world, siege);
        self.tower_buttons(ui, world, siege, panel);
        self.wave_button(ui, world, siege);
        self.time_buttons(ui, world, siege);
        ui.shortcut().binding(CURSOR).sends(SiegeCommand::ToggleCursor);
        ui.shortcut().binding(SCOUT).sends(SiegeCommand::ShowNextWave);

        let (advice, style) = self.advice(ui, world, siege);
        ui.status_line(&advice, style);
        if siege.is_untouched() && self.chosen == Chosen::Nothing && !self.has_cursor {
            if let Some(briefing) = &world.level.rules.briefing {
                ui.describe(briefing);
                drawing::banner(ui.canvas, briefing, world, TEXT);
            }
        }
        let has_tip = |&(place, &kind): &(usize, &TowerKindId)| {
            let is_chosen = self.chosen == Chosen::Kind(kind);
            ui.is_highlighted(card_area(place)) || (is_chosen && tip == Some(Tip::ChosenCard))
        };
        if let Some((place, &kind)) = self.cards(siege).iter().enumerate().find(has_tip) {
            drawing::card_tip(ui.canvas, kind, card_area(place), siege);
        } else if shows_wave {
            drawing::wave_tip(ui.canvas, world, siege);
        } else if has_lessons {
            self.teach(ui, world, siege);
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
            let by_key = !ui.device.is_touch && !ui.is_highlighted(area);
            let value = match siege.recharge_left(kind, world.age).whole_seconds() {
                0 => tower.ranks[0].cost.to_string(),
                seconds => format!("in {seconds} s"),
            };
            ui.card(area, &titled(&tower.name))
                .value(value)
                .key(key)
                .on(self.chosen == Chosen::Kind(kind))
                .hint("Choose it, and then a place on the map.")
                .sends(SiegeCommand::Choose { kind, by_key });
            let key_name = ui.by_device(ui.key_name(key), String::new());
            drawing::card(ui.canvas, kind, &key_name, area, siege, world.age);
        }
        if siege.shop.len() > MOST_CARDS {
            for _ in cards.len()..MOST_CARDS - 1 {
                ui.off_screen("-").disabled_if(true, "There are no more towers.").add();
            }
            let more = ui.button(card_area(MOST_CARDS - 1), "More").binding(MORE_CARDS);
            more.hint("More towers.").sends(SiegeCommand::MoreCards);
        }
        let has_choice = self.has_cursor || self.chosen != Chosen::Nothing;
        let mut cancel = ui.off_screen("Cancel").disabled_if(!has_choice, "Nothing is chosen.");
        if has_choice {
            cancel = cancel.key(UiKey::Escape);
        }
        cancel.sends(SiegeCommand::Cancel);
    }

    /// The chosen tower's panel is clear of most of its range, on the side that has more room.
    fn panel(&self, siege: &Siege) -> Option<Rect> {
        let tower = self.chosen_tower(siege)?;
        let facts = facts::of_tower(tower, siege).len() as i32;
        let rows =
            TowerAction::ALL.iter().filter(|action| action.suits(tower, siege)).count() as i32;
        let height = PANEL_HEAD + facts * LINE_HEIGHT + rows * ROW_HEIGHT + 2;
        let height = height + branches::height(tower, siege);
        let at = self.view.tile_at(tower.cell.position());
        let gap =
            self.view.scaled(siege.rank_of(tower).extent().x).clamp(TILE, 5 * TILE) + TILE / 2;
        let x =
            if at.x < FIELD.width / 2 { at.x + at.width + gap } else { at.x - gap - PANEL_WIDTH };
        let x = x.clamp(0, FIELD.width - PANEL_WIDTH);
        let y = (at.y - height / 2).clamp(FIELD.y + 6, FIELD.y + FIELD.height - height - 6);
        Some(Rect::new(x, y, PANEL_WIDTH, height))
    }

    fn tower_buttons(&self, ui: &mut Ui, world: &World, siege: &Siege, panel: Option<Rect>) {
        let tower = self.active_tower(siege);
        let mut next_row = None;
        if let (Some(tower), Some(panel)) = (tower, panel) {
            let facts = facts::of_tower(tower, siege);
            let top = panel.y + PANEL_HEAD + facts.len() as i32 * LINE_HEIGHT;
            let row = Rect::new(panel.x + 4, top, panel.width - 8, ROW_HEIGHT - 2);
            // Upgrade is the first row.
            if let Some(next) = siege.next_rank_of(tower).filter(|_| ui.is_highlighted(row)) {
                draw::siege::range(
                    ui.canvas,
                    self.view,
                    &siege.kinds[tower.kind.0],
                    next,
                    tower.cell,
                    draw::colours::GREEN,
                );
            }
            drawing::tower_panel(ui.canvas, tower, &facts, panel, siege);
            ui.region(panel, "").unlisted().add();
            next_row = Some(row);
        }
        branches::lay_out(ui, self.view, next_row, tower, siege);
        if let (Some(row), Some(tower)) = (&mut next_row, tower) {
            row.y += branches::height(tower, siege);
        }
        for action in TowerAction::ALL {
            if action == TowerAction::Repair && !siege.plan.has_attackers {
                continue;
            }
            let area = next_row.filter(|_| tower.is_some_and(|tower| action.suits(tower, siege)));
            if let Some(area) = area {
                next_row = Some(Rect { y: area.y + ROW_HEIGHT, ..area });
            }
            action.button(ui, area, tower, world, siege);
        }
    }

    fn wave_button(&self, ui: &mut Ui, world: &World, siege: &Siege) {
        let hint = match siege.early_bonus() {
            0 => world.reword("Call the wave when you are ready."),
            bonus => format!(
                "{} {}.",
                world.reword("Call the next wave early, for"),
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
                .hint("The game's speed. It changes no result.")
                .unlisted()
                .sends(SiegeCommand::SetPace(pace));
        }
        let pace = format!("{}x", self.pace as u32);
        ui.off_screen("Speed").value(pace).binding(SPEED).sends(SiegeCommand::NextPace);
        ui.icon(top_button(512, 28), Picture::of(Sprite::BackIcon), &world.reword("Wave again"))
            .binding(GO_BACK)
            .hint(world.reword("Go back to just before this wave."))
            .disabled_if(siege.waves.begun == 0, &world.reword("No wave has begun yet."))
            .asks_if(true, world.reword("Go back to just before this wave?"))
            .sends(SiegeCommand::GoBack);
    }
}

fn top_button(x: i32, width: i32) -> Rect {
    Rect::new(x, 1, width, TILE - 2)
}

#[derive(Clone, Copy, PartialEq)]
enum TowerAction {
    Upgrade,
    Repair,
    Target,
    Sell,
}

impl TowerAction {
    const ALL: [Self; 4] = [Self::Upgrade, Self::Repair, Self::Target, Self::Sell];

    fn suits(self, tower: &Tower, siege: &Siege) -> bool {
        match self {
            Self::Upgrade => {
                siege.kinds[tower.kind.0].ranks.len() > 1 && siege.branches_of(tower).is_empty()
            }
            Self::Repair => siege.plan.has_attackers,
            Self::Target => siege.rank_of(tower).picks_targets(),
            Self::Sell => true,
        }
    }

    fn button(
        self,
        ui: &mut Ui,
        area: Option<Rect>,
        tower: Option<&Tower>,
        world: &World,
        siege: &Siege,
    ) {
        let (label, icon, binding, hint) = match self {
            Self::Upgrade => (
                "Upgrade",
                Sprite::UpgradeIcon,
                UPGRADE,
                "The numbers in green are what it would become.",
            ),
            Self::Repair => ("Repair", Sprite::RepairIcon, REPAIR, "Back to full health."),
            Self::Target => (
                "Target",
                Sprite::Crosshair,
                TARGET,
                "Whom it shoots: nearest the keep, most health, or nearest itself.",
            ),
            Self::Sell => (
                "Sell",
                Sprite::SellIcon,
                SELL,
                "Sell for the full price, or 70% once it has been used.",
            ),
        };
        let button = ui
            .item(area, label)
            .picture(Picture::of(icon))
            .binding(binding)
            .shows_key()
            .hint(world.reword(hint));
        let Some(tower) = tower else {
            return button.disabled_if(true, "Choose one of your towers first.").add();
        };
        let place = tower.cell.into();
        let cost = match self {
            Self::Upgrade => match siege.branches_of(tower) {
                [only] => Some(siege.kinds[only.0].ranks[0].cost),
                _ => siege.next_rank_of(tower).map(|next| next.cost),
            },
            _ => Some(siege.repair_cost(tower)).filter(|&cost| cost > 0),
        };
        let (button, order) = match (self, cost) {
            (Self::Upgrade | Self::Repair, _) => {
                let (order, when_free) = match self {
                    Self::Upgrade if siege.branches_of(tower).is_empty() => {
                        (Order::Upgrade(place), "at its best")
                    }
                    Self::Upgrade => (Order::Upgrade(place), "choose a path"),
                    _ => (Order::Repair(place), "unhurt"),
                };
                match cost.map(|cost| draw::price(cost, siege.coins)) {
                    Some((price, style)) => {
                        (button.value(price).value_style(style).costly(), order)
                    }
                    None => (button.value(when_free), order),
                }
            }
            (Self::Target, _) => {
                let next = Preference::ALL[(tower.preference as usize + 1) % Preference::ALL.len()];
                (
                    button.value(tower.preference.name()).value_style(TEXT),
                    Order::Target(next, place),
                )
            }
            (Self::Sell, _) => {
                let refund = siege.refund(tower);
                let question = format!("Sell this tower for {}?", facts::coins(refund, world));
                let button = button.value(format!("+{refund}")).value_style(GOOD);
                (button.asks_if(true, question), Order::Sell(place))
            }
        };
        button.target(tower.cell).sends(SiegeCommand::ToTower(tower.cell, order));
    }
}
