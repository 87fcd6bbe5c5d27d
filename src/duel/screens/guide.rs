//! The guide to the first turn. Its step follows from what the player has bought, so it also
//! follows an undo, and it skips whatever the player cannot pay for.

use super::shop::{self, ATTACK, END_TURN, NEXT_TOOL, PREVIOUS_TOOL};
use super::workshop::{Tool, Workshop, rivals_chest};
use crate::draw::colours::{self, ACCENT, TEXT};
use crate::draw::{BOTTOM_ROW, Rect};
use crate::duel::Duel;
use crate::pack::duel::ShopItem;
use crate::pack::symbols::Thing;
use crate::text::shortened;
use crate::ui::{Binding, Ui, UiKey};
use crate::world::{Cell, Direction, Point, TILE};

const BANNER: Rect = Rect::new(0, BOTTOM_ROW.y - 2 * TILE, BOTTOM_ROW.width, 2 * TILE);
const COLUMNS: usize = 79;
const STEP_COUNT: u32 = 4;

struct Step {
    number: u32,
    instruction: String,
    reason: String,
    /// The label of the button to press.
    button: Option<String>,
}

impl Workshop {
    /// Call this after declaring the controls, because it marks one of them.
    pub(super) fn guide(&self, ui: &mut Ui, duel: &Duel) {
        if duel.round > 1 {
            return;
        }
        let Step { number, instruction, reason, button } = self.step(ui, duel);
        let marked = ui.layout.controls.iter().find(|it| Some(&it.label) == button.as_ref());
        if let Some(area) = marked.and_then(|control| control.area) {
            ui.canvas.outline(area.grown(1), 3, colours::GREEN);
        }
        let start = duel.sides[self.seat].dungeon.starting_level.start;
        label(ui, start, "Rival starts here");
        if let Some(chest) = rivals_chest(duel, self.seat) {
            label(ui, chest, "Protect this chest");
        }
        let level = &duel.sides[self.seat].dungeon.starting_level;
        let things = &duel.sides[self.seat].dungeon.things;
        let is_guardian = |thing| matches!(thing, Thing::Enemy(breed) if level.breed(breed).guards);
        if let Some(guardian) = things.cells_where(is_guardian).next() {
            label(ui, guardian.neighbour(Direction::Up), "Your guardian");
        }
        ui.layout.goal = format!("{instruction} {reason}");
        // A refusal is shown in the same place as the banner.
        if ui.refusal().is_some() {
            return;
        }
        // The player can still build under the banner.
        let opacity = if BANNER.contains(self.pointer) { 130 } else { 255 };
        ui.canvas.rectangle(BANNER, colours::PANEL.faded(opacity));
        ui.canvas.outline(BANNER, 2, colours::GREEN);
        let count = format!("{number}/{STEP_COUNT}");
        ui.canvas.text(&count, BANNER.at(14, 7), colours::GOOD.scaled(2));
        let at = BANNER.at(78, 5);
        ui.canvas.text(&shortened(&instruction, COLUMNS), at, ACCENT);
        ui.canvas.text(&shortened(&reason, COLUMNS), at + Point::new(0, 16), TEXT);
    }

    fn step(&self, ui: &Ui, duel: &Duel) -> Step {
        let (terms, side) = (&duel.terms, &duel.sides[self.seat]);
        if side.spent.income == 0 {
            if let Some(item) = self.item_to_suggest(duel, |item| item.income > 0) {
                let reason = format!(
                    "Each one earns you {} gold in every round. It is good to buy a few early.",
                    item.income
                );
                return self.buying_step(ui, duel, (1, item), "an empty floor tile", reason);
            }
        }
        if side.spent.defences == 0 {
            let is_defence = |item: &ShopItem| item.income == 0 && item.ground() == Thing::FLOOR;
            if let Some(item) = self.item_to_suggest(duel, is_defence) {
                let reason =
                    "Your rival will walk along the dots. Put traps and monsters in the way."
                        .into();
                return self.buying_step(ui, duel, (2, item), "the dotted path", reason);
            }
        }
        let press = |label: &str, binding: Binding| {
            let key = ui.key_name(binding.keys[0]);
            ui.by_device(format!("Click {label}, or press {key}."), format!("Tap {label}."))
        };
        let price = side.attack_price(terms, duel.round);
        if price.is_some_and(|price| price <= side.gold) && !duel.can_hurt_guardians(side) {
            let (attack, needed) = (side.attack(terms, duel.round), side.dungeon.attack_needed());
            return Step {
                number: 3,
                instruction: format!("Get a better weapon. {}", press("Attack", ATTACK)),
                reason: format!(
                    "To win, beat your rival's guardian. You have attack {attack}, and you need {needed}."
                ),
                button: Some("Attack".into()),
            };
        }
        Step {
            number: STEP_COUNT,
            instruction: format!(
                "Buy more if you like, then finish. {}",
                press("End turn", END_TURN)
            ),
            reason: "Next, you raid your rival's dungeon. You keep the gold that is left.".into(),
            button: Some("End turn".into()),
        }
    }

    /// The chosen card if it suits the step, or else the first card that does.
    fn item_to_suggest<'d>(
        &self,
        duel: &'d Duel,
        suits: impl Fn(&ShopItem) -> bool,
    ) -> Option<&'d ShopItem> {
        let (items, side) = (&duel.terms.shop_items, &duel.sides[self.seat]);
        let chosen = if let Tool::Buy(index) = self.tool { items.get(index) } else { None };
        chosen.into_iter().chain(items).find(|item| {
            let has_room = side.dungeon.count(item.thing) < item.most;
            suits(item) && item.from_round <= duel.round && item.cost <= side.gold && has_room
        })
    }

    /// Asks the player to choose the item's card, and then to put the item on `place`.
    fn buying_step(
        &self,
        ui: &Ui,
        duel: &Duel,
        (number, item): (u32, &ShopItem),
        place: &str,
        reason: String,
    ) -> Step {
        if matches!(self.tool, Tool::Buy(index) if duel.terms.shop_items[index] == *item) {
            let enter = ui.key_name(UiKey::Enter);
            let instruction = ui.by_device(
                format!("Now click {place}, or move the cursor there and press {enter}."),
                format!("Now tap {place}."),
            );
            return Step { number, instruction, reason, button: None };
        }
        let name = shop::name_of(item.thing, duel);
        let [previous, next] = [PREVIOUS_TOOL, NEXT_TOOL].map(|it| ui.key_name(it.keys[0]));
        let instruction = ui.by_device(
            format!("Click the {name} card, or choose it with {previous} and {next}."),
            format!("Tap the {name} card."),
        );
        Step { number, instruction, reason, button: Some(name) }
    }
}

/// Writes a few words above a cell of the map.
fn label(ui: &mut Ui, cell: Cell, words: &str) {
    let width = TEXT.width(words) + 8;
    let middle = cell.position().middle();
    let left = (middle.x - width / 2).clamp(0, BANNER.width - width);
    let area = Rect::new(left, (middle.y - 30).max(TILE), width, 17);
    ui.canvas.rectangle(area, colours::PANEL.faded(200));
    ui.canvas.text(words, area.at(4, 2), TEXT);
}
