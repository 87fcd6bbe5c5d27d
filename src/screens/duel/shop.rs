//! The workshop's bar: its buttons, their keys, and what each is for.

use super::story::icon_of;
use crate::assets::sprite::Sprite;
use crate::draw::colours::{self, ACCENT, QUIET, TEXT};
use crate::draw::{self, Canvas, HUD, Line, Part, Picture, Rect, TOP_ROW};
use crate::duel::{Duel, Seat, Weapon};
use crate::pack::duel::ShopItem;
use crate::pack::symbols::Thing;
use crate::screens::Button;
use crate::screens::rebinding::KeyChoices;
use crate::text::{shortened, titled};

const CARD_STEP: i32 = 36;

/// What a click on the map does.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Tool {
    Shovel,
    Hand,
    Sell,
    /// By its place in the shop.
    ShopItem(usize),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Control {
    Tool(Tool),
    /// So many cards on.
    NextTool(isize),
    Armour,
    Attack,
    NextWeapon,
    Undo,
    Done,
}

/// Each control's name and its keys, the first of which is shown. The second is the same on every layout.
#[rustfmt::skip]
const KEYS: &[(Control, &str, [Button; 2])] = &[
    (Control::Tool(Tool::Shovel), "shovel", [Button::Character('1'); 2]),
    (Control::Tool(Tool::Hand), "hand", [Button::Character('2'); 2]),
    (Control::Tool(Tool::Sell), "sell", [Button::Character('3'); 2]),
    (Control::NextTool(-1), "tool before", [Button::Character('q'), Button::PageUp]),
    (Control::NextTool(1), "next tool", [Button::Character('e'), Button::PageDown]),
    (Control::Armour, "armour", [Button::Character('h'), Button::Character('4')]),
    (Control::Attack, "attack", [Button::Character('t'), Button::Character('5')]),
    (Control::NextWeapon, "weapon", [Button::Character('r'), Button::Character('6')]),
    (Control::Undo, "undo", [Button::Character('u'), Button::Backspace]),
    (Control::Done, "end turn", [Button::Character('n'), Button::End]),
];

pub(super) fn control_of(button: Button) -> Option<Control> {
    KEYS.iter().find(|(_, _, buttons)| buttons.contains(&button)).map(|&(control, ..)| control)
}

/// The first key of each control, with what it does.
pub(in crate::screens) fn first_building_keys() -> impl Iterator<Item = (&'static str, Button)> {
    KEYS.iter().map(|&(_, deed, [key, _])| (deed, key))
}

/// For the help page.
pub(in crate::screens) fn building_keys(choices: &KeyChoices) -> String {
    let phrase = |(deed, key)| format!("{} {deed}", choices.own(key).label());
    format!("Building: {}", first_building_keys().map(phrase).collect::<Vec<_>>().join(", "))
}

fn key_of(control: Control, choices: &KeyChoices) -> String {
    let row = KEYS.iter().find(|(known, ..)| *known == control);
    row.map(|&(_, _, [key, _])| choices.own(key).label()).unwrap_or_default()
}

pub(super) fn tools(duel: &Duel) -> Vec<Tool> {
    [Tool::Shovel, Tool::Hand, Tool::Sell]
        .into_iter()
        .chain((0..duel.terms.wares.len()).map(Tool::ShopItem))
        .collect()
}

pub(super) fn buttons(duel: &Duel) -> Vec<(Control, Rect)> {
    let cards = (0..).zip(tools(duel)).map(|(place, tool)| {
        (Control::Tool(tool), Rect::new(1 + place * CARD_STEP, HUD.y + 1, CARD_STEP - 2, 37))
    });
    let below = |x, width| Rect::new(x, HUD.y + 40, width, 19);
    let others = [
        (Control::Armour, below(1, 142)),
        (Control::Attack, below(145, 142)),
        (Control::NextWeapon, below(289, 142)),
        (Control::Undo, below(469, 88)),
        (Control::Done, below(577, 142)),
    ];
    cards.chain(others).collect()
}

pub(super) fn picture_of(thing: Thing, duel: &Duel) -> Picture {
    let theme = duel.sides[0].dungeon.origin.rules.theme;
    duel.start.pack.config().entry(thing).picture_in(theme)
}

/// Its name and what it does.
pub(super) fn describe(thing: Thing, duel: &Duel) -> String {
    let entry = duel.start.pack.config().entry(thing);
    let ware = duel.terms.ware_of(thing);
    let name = ware.and_then(|ware| ware.label.clone()).unwrap_or(entry.title());
    let help = ware.and_then(|ware| ware.help.as_deref()).unwrap_or(entry.help);
    let price = |ware: &ShopItem| match ware.income {
        0 => format!(", {} gold", ware.cost),
        income => format!(", {} gold, pays {income} a round", ware.cost),
    };
    format!("{name}{}: {help}", ware.map(price).unwrap_or_default())
}

pub(super) fn name_of(control: Control, duel: &Duel, seat: Seat, is_armed: bool) -> String {
    let side = &duel.sides[seat];
    match control {
        Control::Tool(Tool::Shovel) => "Dig".into(),
        Control::Tool(Tool::Hand) => "Move".into(),
        Control::Tool(Tool::Sell) => "Sell".into(),
        Control::Tool(Tool::ShopItem(index)) => {
            let ware = &duel.terms.wares[index];
            let title = duel.start.pack.config().entry(ware.thing).title();
            format!("{} {}", ware.label.as_ref().unwrap_or(&title), ware.cost)
        }
        Control::Armour => format!("Armour {}", side.armour_price(&duel.terms)),
        Control::Attack => match side.attack_price(&duel.terms, duel.round) {
            Some(price) => format!("Attack {price}"),
            None => "Attack: done".into(),
        },
        Control::NextWeapon => titled(side.weapon.name()),
        Control::Undo | Control::NextTool(_) => "Undo".into(),
        Control::Done => if is_armed { "Really end?" } else { "End turn" }.into(),
    }
}

pub(super) fn about(control: Control, duel: &Duel, seat: Seat) -> String {
    let terms = &duel.terms;
    let side = &duel.sides[seat];
    match control {
        Control::Tool(Tool::Shovel) => format!("Shovel, {} gold a tile: digs rock, and fills floor in. Drag for a line.", terms.dig),
        Control::Tool(Tool::Hand) => "Hand, free: one click lifts a thing, and the next sets it down.".into(),
        Control::Tool(Tool::Sell) => "Sell: gives half of a thing's price. Undo gives all of it.".into(),
        Control::Tool(Tool::ShopItem(index)) => describe(terms.wares[index].thing, duel),
        Control::NextTool(_) => String::new(),
        Control::Armour => format!("Armour: {} more hearts in every raid. Each piece costs more.", terms.armour_hearts),
        Control::Attack => format!("Attack: each hit takes one more. Once a round. The guardian needs {}.", side.dungeon.attack_needed()),
        Control::NextWeapon => match side.weapon {
            Weapon::Sword => "Sword: hits all in an arc, knocks back, cuts shots. Best on swarms. Click to change.",
            Weapon::Bow => "Bow: quick arrows that pierce a whole line. Best on shooters. Click to change.",
            Weapon::Wand => "Wand: fireballs, and a frost bolt that freezes. Best on brutes. Click to change.",
        }
        .into(),
        Control::Undo => "Takes back your last move of this turn, with all of its gold.".into(),
        Control::Done => "Ends your turn. Gold that is left stays yours.".into(),
    }
}

/// The strip at the top, and the ground of the two below.
pub(super) fn draw_status(canvas: &mut dyn Canvas, duel: &Duel, seat: Seat) {
    let side = &duel.sides[seat];
    draw::strips(canvas);
    canvas.rectangle(HUD, colours::PANEL);
    canvas.describe(Part::Words(&format!("Round {}: {} gold", duel.round, side.gold)));
    let mut line = Line::at(canvas, TOP_ROW.at(8, 3));
    line.text(&format!("Round {} · {}", duel.round, duel.name_of(seat)), TEXT).gap().gap();
    line.icon(Picture::of(Sprite::Coin)).text(&side.gold.to_string(), ACCENT);
    line.text(&format!(" +{} a round", side.income(&duel.terms)), QUIET).gap().gap();
    line.icon(Picture::of(Sprite::Heart)).text(&duel.hearts_of(side).to_string(), TEXT).gap();
    line.icon(Picture::of(Sprite::AttackIcon))
        .text(&side.attack(&duel.terms, duel.round).to_string(), TEXT)
        .gap()
        .gap();
    line.text(&format!("The way: {} tiles", side.dungeon.way_in.len()), QUIET);
}

pub(super) fn draw_button(
    canvas: &mut dyn Canvas,
    control: Control,
    area: Rect,
    duel: &Duel,
    seat: Seat,
    is_armed: bool,
    choices: &KeyChoices,
) {
    let side = &duel.sides[seat];
    let price = |cost| draw::price(cost, side.gold);
    let (icon, label, (value, style)) = match control {
        Control::Tool(tool) => {
            let (picture, (words, style)) = match tool {
                Tool::Shovel => (Picture::of(Sprite::ShovelIcon), ("dig".into(), TEXT)),
                Tool::Hand => (Picture::of(Sprite::ToolHand), ("move".into(), TEXT)),
                Tool::Sell => (Picture::of(Sprite::SellIcon), ("sell".into(), TEXT)),
                Tool::ShopItem(index) => (
                    picture_of(duel.terms.wares[index].thing, duel),
                    price(duel.terms.wares[index].cost),
                ),
            };
            canvas.sprite(picture, area.at(7, 3));
            return canvas.centred_text(&shortened(&words, 4), area.at(area.width / 2, 23), style);
        }
        Control::Armour => {
            (Sprite::ArmourIcon, "Armour".into(), price(side.armour_price(&duel.terms)))
        }
        Control::Attack => (
            Sprite::AttackIcon,
            "Attack".into(),
            side.attack_price(&duel.terms, duel.round).map_or(("done".into(), QUIET), price),
        ),
        Control::NextWeapon => {
            let training = side.training(side.weapon, &duel.terms);
            (
                icon_of(side.weapon),
                titled(side.weapon.name()),
                (if training > 0 { format!("+{training}") } else { String::new() }, QUIET),
            )
        }
        Control::Undo | Control::NextTool(_) => {
            (Sprite::ToolUndo, "Undo".into(), (String::new(), TEXT))
        }
        Control::Done => (
            Sprite::Horn,
            if is_armed { "Really end?" } else { "End turn" }.into(),
            (String::new(), TEXT),
        ),
    };
    draw::deed(canvas, area, (icon, &key_of(control, choices), &label), (&value, style));
}
