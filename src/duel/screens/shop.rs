//! The workshop's bar: its buttons and their keys, and the strip with the player's gold.

use super::story::icon_of;
use super::workshop::{Tool, Workshop, WorkshopCommand};
use crate::assets::sprite::Sprite;
use crate::draw::colours::{self, ACCENT, QUIET, TEXT};
use crate::draw::{self, GLYPH, HUD, Line, Picture, Rect, TOP_ROW};
use crate::duel::{Duel, Move, Seat, Weapon};
use crate::pack::duel::ShopItem;
use crate::pack::symbols::Thing;
use crate::text::{shortened, titled};
use crate::ui::UiKey::Character;
use crate::ui::{Binding, Ui, UiEvent, UiKey};
use crate::world::TILE;

const SHOVEL: Binding = Binding { action: "dig", keys: &[Character('1')] };
const HAND: Binding = Binding { action: "move", keys: &[Character('2')] };
const SELL: Binding = Binding { action: "sell", keys: &[Character('3')] };
pub(super) const PREVIOUS_TOOL: Binding =
    Binding { action: "previous card", keys: &[Character('q'), UiKey::PageUp] };
pub(super) const NEXT_TOOL: Binding =
    Binding { action: "next card", keys: &[Character('e'), UiKey::PageDown] };
const ARMOUR: Binding = Binding { action: "armour", keys: &[Character('h'), Character('4')] };
pub(super) const ATTACK: Binding =
    Binding { action: "attack", keys: &[Character('t'), Character('5')] };
const WEAPON: Binding = Binding { action: "weapon", keys: &[Character('r'), Character('6')] };
const UNDO: Binding = Binding { action: "undo", keys: &[Character('u'), UiKey::Backspace] };
pub(super) const END_TURN: Binding =
    Binding { action: "end turn", keys: &[Character('n'), UiKey::End] };
/// For the help page and the page of keys.
pub(crate) const BUILDING_KEYS: [Binding; 10] =
    [SHOVEL, HAND, SELL, PREVIOUS_TOOL, NEXT_TOOL, ARMOUR, ATTACK, WEAPON, UNDO, END_TURN];

/// The cards share the bar's width, up to this much each.
const WIDEST_CARD: i32 = 144;

impl Tool {
    fn first_round(self, duel: &Duel) -> u32 {
        match self {
            Self::Shovel => 1,
            Self::Hand | Self::Sell => duel.terms.move_and_sell_round,
            Self::Buy(index) => duel.terms.shop_items[index].from_round,
        }
    }

    pub fn is_available(self, duel: &Duel) -> bool {
        self.first_round(duel) <= duel.round
    }

    pub fn is_new(self, duel: &Duel) -> bool {
        duel.round > 1 && self.first_round(duel) == duel.round
    }

    pub fn name_and_picture(self, duel: &Duel) -> (String, Picture) {
        match self {
            Self::Shovel => ("Dig".into(), Picture::of(Sprite::ShovelIcon)),
            Self::Hand => ("Move".into(), Picture::of(Sprite::ToolHand)),
            Self::Sell => ("Sell".into(), Picture::of(Sprite::SellIcon)),
            Self::Buy(index) => {
                let thing = duel.terms.shop_items[index].thing;
                (name_of(thing, duel), picture_of(thing, duel))
            }
        }
    }
}

/// The cards of this round, from left to right.
pub(super) fn tools(duel: &Duel) -> Vec<Tool> {
    let mut tools = vec![Tool::Shovel, Tool::Hand, Tool::Sell];
    tools.extend((0..duel.terms.shop_items.len()).map(Tool::Buy));
    tools.retain(|tool| tool.is_available(duel));
    tools
}

impl Workshop {
    /// The buttons for the hero, and for the turn itself.
    pub(super) fn turn_buttons(&self, ui: &mut Ui, duel: &Duel) {
        let (terms, side) = (&duel.terms, &duel.sides[self.seat]);
        let area = |x, width| Rect::new(x, HUD.y + 40, width, 19);
        let (price, style) = draw::price(side.armour_price(terms), side.gold);
        ui.item(area(1, 142), "Armour")
            .picture(Picture::of(Sprite::ArmourIcon))
            .binding(ARMOUR)
            .shows_key()
            .value(price)
            .value_style(style)
            .hint(format!("Armour: +{} hearts in every raid.", terms.armour_hearts))
            .costly()
            .sends(WorkshopCommand::Make(vec![Move::Armour]));

        let price = side.attack_price(terms, duel.round).map(|cost| draw::price(cost, side.gold));
        let (price, style) = price.unwrap_or(("done".into(), QUIET));
        ui.item(area(145, 142), "Attack")
            .picture(Picture::of(Sprite::AttackIcon))
            .binding(ATTACK)
            .shows_key()
            .value(price)
            .value_style(style)
            .hint(format!(
                "Attack: +1 damage. You can buy 1 in each round. You need {} to hurt the guardian.",
                side.dungeon.attack_needed()
            ))
            .costly()
            .sends(WorkshopCommand::Make(vec![Move::Attack]));

        let about = match side.weapon {
            Weapon::Sword => "Sword: hits all the monsters in front of you, and blocks shots.",
            Weapon::Bow => "Bow: each arrow goes through a whole line of monsters.",
            Weapon::Wand => "Wand: shoots fire, and can freeze a strong monster.",
        };
        let training = side.training(side.weapon, terms);
        let next = Weapon::ALL[(side.weapon as usize + 1) % Weapon::ALL.len()];
        ui.item(area(289, 142), &titled(side.weapon.name()))
            .picture(Picture::of(icon_of(side.weapon)))
            .binding(WEAPON)
            .shows_key()
            .value(if training > 0 { format!("+{training}") } else { String::new() })
            .hint(format!("{about} Changing is free."))
            .sends(WorkshopCommand::Make(vec![Move::Arm(next)]));

        ui.item(area(469, 94), "Undo")
            .picture(Picture::of(Sprite::ToolUndo))
            .binding(UNDO)
            .key(UiEvent::Shortcut('z'))
            .shows_key()
            .hint("Undo your last move, and get all its gold back.")
            .sends(WorkshopCommand::Make(vec![Move::Undo]));
        ui.item(area(565, 154), "End turn")
            .picture(Picture::of(Sprite::Horn))
            .binding(END_TURN)
            .shows_key()
            .hint("End your turn. You keep the gold that is left.")
            .asks_if(true, format!("End your turn? You keep the {} gold that is left.", side.gold))
            .sends(WorkshopCommand::Make(vec![Move::Done]));
    }

    pub(super) fn tool_cards(&self, ui: &mut Ui, duel: &Duel) {
        let tools = tools(duel);
        let step = (HUD.width / tools.len() as i32).min(WIDEST_CARD);
        let columns = ((step - 2) / GLYPH.x) as usize;
        let names_fit =
            tools.iter().all(|tool| tool.name_and_picture(duel).0.chars().count() <= columns);
        for (place, &tool) in (0..).zip(&tools) {
            let area = Rect::new(1 + place * step, HUD.y + 1, step - 2, 37);
            let (name, picture) = tool.name_and_picture(duel);
            let card = ui.card(area, &name).on(tool == self.tool).hint(about(tool, duel));
            let (card, price) = match tool {
                Tool::Shovel => (card.binding(SHOVEL), None),
                Tool::Hand => (card.binding(HAND), None),
                Tool::Sell => (card.binding(SELL), None),
                Tool::Buy(index) => {
                    let cost = duel.terms.shop_items[index].cost;
                    let price = draw::price(cost, duel.sides[self.seat].gold);
                    (card.value(&price.0), Some(price))
                }
            };
            card.sends(WorkshopCommand::Choose(tool));
            // With room for its name, a card has its price beside its picture.
            let middle = area.width / 2;
            let (mut left, mut caption) = (middle - TILE / 2, (name, TEXT));
            match price {
                Some((price, style)) if names_fit => {
                    left -= (style.width(&price) + 4) / 2;
                    ui.canvas.text(&price, area.at(left + TILE + 4, 6), style);
                }
                Some(price) => caption = price,
                None => {}
            }
            ui.canvas.sprite(picture, area.at(left, 2));
            ui.canvas.centred_text(&shortened(&caption.0, columns), area.at(middle, 22), caption.1);
            if tool.is_new(duel) && tool != self.tool {
                ui.canvas.outline(area, 2, colours::GREEN);
            }
        }
        let last = tools.len() - 1;
        let (previous, next) = match tools.iter().position(|&tool| tool == self.tool) {
            Some(place) => ((place + last) % tools.len(), (place + 1) % tools.len()),
            None => (last, 0),
        };
        ui.shortcut().binding(PREVIOUS_TOOL).sends(WorkshopCommand::Choose(tools[previous]));
        ui.shortcut().binding(NEXT_TOOL).sends(WorkshopCommand::Choose(tools[next]));
    }
}

pub(super) fn about(tool: Tool, duel: &Duel) -> String {
    match tool {
        Tool::Shovel => format!(
            "Dig, {} gold a tile: turns rock into floor, or floor into rock. Drag to make a line.",
            duel.terms.dig
        ),
        Tool::Hand if !tool.is_available(duel) => "Choose a card.".into(),
        Tool::Hand => {
            "Move, free: choose a thing on the map, and then choose its new place.".into()
        }
        Tool::Sell => "Sell: choose a thing on the map, and get half of its price back.".into(),
        Tool::Buy(index) => describe(duel.terms.shop_items[index].thing, duel),
    }
}

pub(super) fn picture_of(thing: Thing, duel: &Duel) -> Picture {
    let theme = duel.sides[0].dungeon.starting_level.rules.theme;
    duel.start.pack.config().entry(thing).picture_in(theme)
}

pub(super) fn name_of(thing: Thing, duel: &Duel) -> String {
    let label = duel.terms.item_for(thing).and_then(|item| item.label.clone());
    label.unwrap_or_else(|| duel.start.pack.config().entry(thing).title())
}

/// A thing's name, its price and what it does.
pub(super) fn describe(thing: Thing, duel: &Duel) -> String {
    let entry = duel.start.pack.config().entry(thing);
    let item = duel.terms.item_for(thing);
    let help = item.and_then(|item| item.help.as_deref()).unwrap_or(entry.help);
    let price = |item: &ShopItem| match item.income {
        0 => format!(", {} gold", item.cost),
        income => format!(", {} gold, +{income} each round", item.cost),
    };
    format!("{}{}: {help}", name_of(thing, duel), item.map(price).unwrap_or_default())
}

/// Shows the strip at the top, and draws the background of the bar.
pub(super) fn status(ui: &mut Ui, duel: &Duel, seat: Seat) {
    let side = &duel.sides[seat];
    let gold = side.gold.to_string();
    let income = side.income(&duel.terms);
    let hearts = duel.hearts_of(side).to_string();
    let attack = side.attack(&duel.terms, duel.round).to_string();
    ui.layout.title = format!("Round {} · {}", duel.round, duel.name_of(seat));
    draw::strips(ui.canvas);
    ui.canvas.rectangle(HUD, colours::PANEL);
    let mut line = Line::at(ui.canvas, TOP_ROW.at(8, 3));
    line.text(&ui.layout.title, TEXT).gap().gap();
    line.icon(Picture::of(Sprite::Coin)).text(&gold, ACCENT);
    line.text(&format!(" +{income} each round"), QUIET).gap().gap();
    line.icon(Picture::of(Sprite::Heart)).text(&hearts, TEXT).gap();
    line.icon(Picture::of(Sprite::AttackIcon)).text(&attack, TEXT).gap().gap();
    line.text(&format!("Path: {} tiles", side.dungeon.way_in.len()), QUIET);
    ui.layout.meters = vec![
        ("Gold", gold),
        ("Income", income.to_string()),
        ("Hearts", hearts),
        ("Attack", attack),
        ("Round", duel.round.to_string()),
    ];
}
