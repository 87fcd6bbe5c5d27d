//! The panel of a chosen tower, with its buttons to upgrade, repair, target and sell.

use super::controls::{REPAIR, SELL, TARGET, UPGRADE};
use super::player::{Controls, Player};
use super::{Builder, FIELD, SiegeCommand, branches, drawing, facts};
use crate::assets::sprite::Sprite;
use crate::draw::colours::{GOOD, TEXT};
use crate::draw::{self, LINE_HEIGHT, MapView, Picture, Rect};
use crate::ui::Ui;
use crate::world::siege::{Order, Preference, Siege, Tower};
use crate::world::{TILE, World};

const PANEL_WIDTH: i32 = 244;
const ROW_HEIGHT: i32 = 24;
/// The room for a panel's title and the margins around its facts.
const PANEL_HEAD: i32 = 34;

impl Builder {
    /// The second player's panel keeps clear of the first player's mouse and panel.
    pub(super) fn panel(&self, player: &Player, ui: &Ui, siege: &Siege) -> Option<Rect> {
        let usual = player.usual_panel(self.view, siege)?;
        if player.controls != Controls::Keys {
            return Some(usual);
        }
        let other = self.player.usual_panel(self.view, siege);
        let tower = self.view.tile_at(player.chosen_tower(siege)?.cell.position());
        let is_clear = |panel: &Rect| {
            !ui.pointer().is_some_and(|mouse| panel.grown(TILE).contains(mouse))
                && other.into_iter().chain([tower]).all(|area| area.within(*panel).is_none())
        };
        let columns = [usual.x, 0, FIELD.width - PANEL_WIDTH];
        let rows = [usual.y, FIELD.y + 6, FIELD.y + FIELD.height - usual.height - 6];
        let mut places = rows.into_iter().flat_map(|y| columns.map(|x| Rect { x, y, ..usual }));
        places.find(is_clear).or(Some(usual))
    }
}

impl Player {
    /// The chosen tower's panel is clear of most of its range, on the side that has more room.
    fn usual_panel(&self, view: MapView, siege: &Siege) -> Option<Rect> {
        let tower = self.chosen_tower(siege)?;
        let facts = facts::of_tower(tower, siege).len() as i32;
        let rows =
            TowerAction::ALL.iter().filter(|action| action.suits(tower, siege)).count() as i32;
        let height = PANEL_HEAD + facts * LINE_HEIGHT + rows * ROW_HEIGHT + 2;
        let height = height + branches::height(tower, siege);
        let at = view.tile_at(tower.cell.position());
        let gap = view.scaled(siege.rank_of(tower).extent().x).clamp(TILE, 5 * TILE) + TILE / 2;
        let x =
            if at.x < FIELD.width / 2 { at.x + at.width + gap } else { at.x - gap - PANEL_WIDTH };
        let x = x.clamp(0, FIELD.width - PANEL_WIDTH);
        let y = (at.y - height / 2).clamp(FIELD.y + 6, FIELD.y + FIELD.height - height - 6);
        Some(Rect::new(x, y, PANEL_WIDTH, height))
    }

    pub fn tower_buttons(&self, ui: &mut Ui, builder: &Builder, world: &World, siege: &Siege) {
        let (view, panel) = (builder.view, builder.panel(self, ui, siege));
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
                    view,
                    &siege.kinds[tower.kind.0],
                    next,
                    tower.cell,
                    draw::colours::GREEN,
                );
            }
            drawing::tower_panel(ui.canvas, tower, &facts, panel, siege);
            drawing::mark_as_owned(ui.canvas, panel, self.controls);
            ui.region(panel, "").unlisted().add();
            next_row = Some(row);
        }
        branches::lay_out(ui, self.controls, view, next_row, tower, siege);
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
            action.button(ui, self.controls, area, tower, world, siege);
        }
    }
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
        controls: Controls,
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
                "The green numbers show what the upgrade gives.",
            ),
            Self::Repair => {
                ("Repair", Sprite::RepairIcon, REPAIR, "Gives this tower its full health back.")
            }
            Self::Target => (
                "Target",
                Sprite::Crosshair,
                TARGET,
                "Shoot the first enemy in the line, the strongest or the closest.",
            ),
            Self::Sell => (
                "Sell",
                Sprite::SellIcon,
                SELL,
                "Sell for the full price, or 70% once it has been used.",
            ),
        };
        let button = ui.item(area, label).picture(Picture::of(icon)).hint(world.reword(hint));
        let button = controls.bind(button, binding);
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
                        (Order::Upgrade(place), "top rank")
                    }
                    Self::Upgrade => (Order::Upgrade(place), "choose one"),
                    _ => (Order::Repair(place), "not hurt"),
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
        button.target(tower.cell).sends(SiegeCommand::ToTower(controls, tower.cell, order));
    }
}
