//! The workshop's bar: its buttons and their keys, and the strip with the player's gold.

use super::story::icon_of;
use super::workshop::{Tool, Workshop, WorkshopCommand};
use crate::assets::sprite::Sprite;
use crate::draw::colours::{self, ACCENT, QUIET, TEXT};
use crate::draw::{self, HUD, Line, Picture, Rect, TOP_ROW};
use crate::duel::{Duel, Move, Seat, Weapon};
use crate::pack::duel::ShopItem;
use crate::pack::symbols::Thing;
use crate::text::{shortened, titled};
use crate::ui::UiKey::Character;
use crate::ui::{Binding, Ui, UiEvent, UiKey};

const SHOVEL: Binding = Binding { action: "shovel", keys: &[Character('1')] };
const HAND: Binding = Binding { action: "hand", keys: &[Character('2')] };
const SELL: Binding = Binding { action: "sell", keys: &[Character('3')] };
pub(super) const PREVIOUS_TOOL: Binding =
    Binding { action: "tool before", keys: &[Character('q'), UiKey::PageUp] };
pub(super) const NEXT_TOOL: Binding =
    Binding { action: "next tool", keys: &[Character('e'), UiKey::PageDown] };
const ARMOUR: Binding = Binding { action: "armour", keys: &[Character('h'), Character('4')] };
const ATTACK: Binding = Binding { action: "attack", keys: &[Character('t'), Character('5')] };
const WEAPON: Binding = Binding { action: "weapon", keys: &[Character('r'), Character('6')] };
const UNDO: Binding = Binding { action: "undo", keys: &[Character('u'), UiKey::Backspace] };
const END_TURN: Binding = Binding { action: "end turn", keys: &[Character('n'), UiKey::End] };
/// For the help page and the page of keys.
pub(crate) const BUILDING_KEYS: [Binding; 10] =
    [SHOVEL, HAND, SELL, PREVIOUS_TOOL, NEXT_TOOL, ARMOUR, ATTACK, WEAPON, UNDO, END_TURN];

const CARD_STEP: i32 = 36;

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
            .hint(format!(
                "Armour: {} more hearts in every raid. Each piece costs more.",
                terms.armour_hearts
            ))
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
                "Attack: +1 damage. Once a round. The guardian needs {}.",
                side.dungeon.attack_needed()
            ))
            .costly()
            .sends(WorkshopCommand::Make(vec![Move::Attack]));

        let about = match side.weapon {
            Weapon::Sword => "Sword: hits all in an arc, knocks back, cuts shots. Best on swarms.",
            Weapon::Bow => "Bow: quick arrows that pierce a whole line. Best on shooters.",
            Weapon::Wand => "Wand: fireballs, and a frost bolt that freezes. Best on brutes.",
        };
        let training = side.training(side.weapon, terms);
        let next = Weapon::ALL[(side.weapon as usize + 1) % Weapon::ALL.len()];
        ui.item(area(289, 142), &titled(side.weapon.name()))
            .picture(Picture::of(icon_of(side.weapon)))
            .binding(WEAPON)
            .shows_key()
            .value(if training > 0 { format!("+{training}") } else { String::new() })
            .hint(format!("{about} Press to change."))
            .sends(WorkshopCommand::Make(vec![Move::Arm(next)]));

        ui.item(area(469, 94), "Undo")
            .picture(Picture::of(Sprite::ToolUndo))
            .binding(UNDO)
            .key(UiEvent::Shortcut('z'))
            .shows_key()
            .hint("Takes back your last move of this turn, with all of its gold.")
            .sends(WorkshopCommand::Make(vec![Move::Undo]));
        ui.item(area(565, 154), "End turn")
            .picture(Picture::of(Sprite::Horn))
            .binding(END_TURN)
            .shows_key()
            .hint("Ends your turn. Gold that is left stays yours.")
            .asks_if(true, format!("End your turn? You keep the {} gold that is left.", side.gold))
            .sends(WorkshopCommand::Make(vec![Move::Done]));
    }

    pub(super) fn tool_cards(&self, ui: &mut Ui, duel: &Duel) {
        let mut tools = vec![Tool::Shovel, Tool::Hand, Tool::Sell];
        tools.extend((0..duel.terms.shop_items.len()).map(Tool::Buy));
        for (place, &tool) in tools.iter().enumerate() {
            let area = Rect::new(1 + place as i32 * CARD_STEP, HUD.y + 1, CARD_STEP - 2, 37);
            let (label, picture) = match tool {
                Tool::Shovel => ("Dig".into(), Picture::of(Sprite::ShovelIcon)),
                Tool::Hand => ("Move".into(), Picture::of(Sprite::ToolHand)),
                Tool::Sell => ("Sell".into(), Picture::of(Sprite::SellIcon)),
                Tool::Buy(index) => {
                    let thing = duel.terms.shop_items[index].thing;
                    (name_of(thing, duel), picture_of(thing, duel))
                }
            };
            let card = ui.card(area, &label).on(tool == self.tool).hint(about(tool, duel));
            let (card, (words, style)) = match tool {
                Tool::Buy(index) => {
                    let price =
                        draw::price(duel.terms.shop_items[index].cost, duel.sides[self.seat].gold);
                    (card.value(&price.0), price)
                }
                _ => (card.binding([SHOVEL, HAND, SELL][place]), (label.to_lowercase(), TEXT)),
            };
            card.sends(WorkshopCommand::Choose(tool));
            ui.canvas.sprite(picture, area.at(7, 3));
            ui.canvas.centred_text(&shortened(&words, 4), area.at(area.width / 2, 23), style);
        }
        let place = tools.iter().position(|&tool| tool == self.tool).unwrap_or(0);
        ui.shortcut()
            .binding(PREVIOUS_TOOL)
            .sends(WorkshopCommand::Choose(tools[(place + tools.len() - 1) % tools.len()]));
        ui.shortcut()
            .binding(NEXT_TOOL)
            .sends(WorkshopCommand::Choose(tools[(place + 1) % tools.len()]));
    }
}

pub(super) fn about(tool: Tool, duel: &Duel) -> String {
    match tool {
        Tool::Shovel => format!(
            "Shovel, {} gold a tile: digs rock, and fills floor in. Drag for a line.",
            duel.terms.dig
        ),
        Tool::Hand => {
            "Hand, free: choose a thing to lift it, and then a place to set it down.".into()
        }
        Tool::Sell => "Sell: gives half of a thing's price. Undo gives all of it.".into(),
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
        income => format!(", {} gold, pays {income} a round", item.cost),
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
    line.text(&format!(" +{income} a round"), QUIET).gap().gap();
    line.icon(Picture::of(Sprite::Heart)).text(&hearts, TEXT).gap();
    line.icon(Picture::of(Sprite::AttackIcon)).text(&attack, TEXT).gap().gap();
    line.text(&format!("The way: {} tiles", side.dungeon.way_in.len()), QUIET);
    ui.layout.meters = vec![
        ("Gold", gold),
        ("Income", income.to_string()),
        ("Hearts", hearts),
        ("Attack", attack),
        ("Round", duel.round.to_string()),
    ];
}
