//! "How to play": one page with the controls, and a picture of each thing that is in this game.

use super::back_on_right_click;
use crate::app::session::commands_for;
use crate::assets::sprite::Sprite;
use crate::draw::colours::{self, ACCENT, QUIET, TEXT};
use crate::draw::{self, Picture, Rect};
use crate::duel::screens::{BUILDING_KEYS, STRATEGY};
use crate::game::Game;
use crate::pack::symbols::{Entry, Thing};
use crate::screen::{
    Action, Context, CurrentGame, Screen, Transition, ZOOM_IN, ZOOM_OUT, hero_keys,
};
use crate::siege;
use crate::text::titled;
use crate::ui::{Items, Message, Ui, UiEvent, UiKey};
use crate::world::siege::{TowerKindId, with_branches};
use crate::world::{Hero, Level, Point, Power, SpellId, TILE, Tile};

const PANEL: Rect = Rect::new(8, 8, 704, 704);
const BODY: Rect = Rect::new(PANEL.x + 16, PANEL.y + 70, PANEL.width - 32, PANEL.height - 138);
const COLUMNS: usize = 82;
const BACK: Rect = Rect::new(PANEL.x + PANEL.width - 96, PANEL.y + 22, 80, 28);
/// A card with room for its help, and a card with only a name. Both fit the largest sprite.
const LARGE_CARD: Point = Point::new(BODY.width / 2, 56);
const SMALL_CARD: Point = Point::new(BODY.width / 5, 38);

/// The hero's powers other than spells. They are on no map, so they are not in the symbol table.
#[rustfmt::skip]
const POWERS: &[(Power, Sprite, &str, &str)] = &[
    (Power::Fireball, Sprite::Fireball, "Fireball", "It breaks bricks, and hits enemies and their shots."),
    (Power::Sword, Sprite::Sword, "Sword", "It hits everything in front of you."),
    (Power::Bow, Sprite::BowIcon, "Bow", "An arrow hits every enemy in a line."),
    (Power::Dash, Sprite::Dash, "Dash", "You rush 4 tiles, and nothing can hurt you."),
    (Power::Steer, Sprite::Ball, "Ball", "It bounces by itself. You steer it left and right."),
];

fn level_contains(level: &Level, thing: Thing) -> bool {
    match thing {
        Thing::Start => level.rules.heroes.contains(&Hero::Wizard),
        Thing::Tile(Tile::Pad) | Thing::PadOf(_) => {
            let has_pad = level.rules.wants_random_pad || level.has(Tile::Pad);
            has_pad && level.rules.has_walking_hero() && level.siege.is_none()
        }
        Thing::OwnTile(..) | Thing::Tower(_) => level.cast.things.contains(&thing),
        Thing::Tile(tile) => level.has(tile) && !level.is_unbreakable_brick(tile),
        Thing::Enemy(breed) => level.cast_breeds().any(|id| id == breed),
    }
}

struct HelpTopic {
    is_on_this_level: bool,
    picture: Picture,
    title: String,
    help: String,
}

impl HelpTopic {
    fn new(is_on_this_level: bool, sprite: Sprite, title: &str, help: &str) -> Self {
        Self {
            is_on_this_level,
            picture: Picture::of(sprite),
            title: title.into(),
            help: help.into(),
        }
    }
}

/// The things of this level come first, and then those of the game's other levels.
fn topics(game: &Game) -> Vec<HelpTopic> {
    let world = game.world();
    let mut topics = Vec::new();
    if game.pack().is_for_duels() {
        for &(sprite, title, help) in STRATEGY.iter() {
            topics.push(HelpTopic::new(true, sprite, title, help));
        }
    }
    let shop = world.siege.as_ref().map(|siege| with_branches(&siege.kinds, &siege.shop));
    let shop = shop.unwrap_or_default();
    for (index, kind) in game.pack().catalog().towers.iter().enumerate() {
        let rank = &kind.ranks[0];
        let help = rank
            .help
            .clone()
            .unwrap_or(world.reword(&format!("A tower, for {} coins.", rank.cost)));
        let is_for_sale = shop.contains(&TowerKindId(index));
        topics.push(HelpTopic::new(is_for_sale, rank.sprite, &titled(&kind.name), &help));
    }
    for &(_, sprite, title, help) in POWERS.iter().filter(|row| world.can(row.0)) {
        topics.push(HelpTopic::new(true, sprite, title, help));
    }
    for id in SpellId::all().filter(|&id| world.can(Power::Spell(id))) {
        let spell = id.spell();
        topics.push(HelpTopic::new(true, spell.sprite, &titled(spell.name), spell.help));
    }
    let entries = game.pack().config().entries().filter(|entry| entry.thing != Thing::FLOOR);
    topics.extend(entries.filter_map(|entry| topic_of(&entry, game)));
    topics.retain(|topic| !topic.help.is_empty());
    topics.sort_by_cached_key(|topic| !topic.is_on_this_level);
    topics
}

fn topic_of(entry: &Entry, game: &Game) -> Option<HelpTopic> {
    let level = &game.world().level;
    let mut topic = HelpTopic {
        is_on_this_level: level_contains(level, entry.thing),
        picture: entry.picture_in(level.rules.theme),
        title: entry.title(),
        help: entry.help.into(),
    };
    if entry.thing == Thing::Tile(Tile::Keep) {
        topic.title = game.world().reword(&topic.title);
    } else if matches!(entry.thing, Thing::Enemy(_)) {
        topic.help = game.world().reword(&topic.help);
    }
    let is_in_game = game.pack().levels().any(|level| level_contains(level, entry.thing));
    let Some(terms) = &game.pack().config().duel else { return is_in_game.then_some(topic) };
    // A duel describes the items of its shop in its own words, and leaves out most other things.
    match terms.item_for(entry.thing) {
        Some(item) => Some(HelpTopic {
            is_on_this_level: true,
            title: item.label.clone().unwrap_or(topic.title),
            help: item.help.clone().unwrap_or(topic.help),
            ..topic
        }),
        None => (is_in_game && matches!(entry.thing, Thing::Enemy(_))).then_some(topic),
    }
}

pub(super) fn open(paused: &CurrentGame) -> Action {
    let game = paused.game.clone();
    Action::show(move |context| Help {
        controls: if context.device.is_touch {
            touch_controls(&game)
        } else {
            key_controls(&game, context)
        },
        topics: topics(&game),
        chosen: 0,
    })
}

fn key_controls(game: &Game, context: &Context) -> Vec<String> {
    let (world, device) = (game.world(), &context.device);
    let mut commands = commands_for(game.pack(), world, context.store.options());
    let mut first = Vec::new();
    if let Some(siege) = &world.siege {
        commands.splice(0..0, [&siege::KEYS, siege::branch_keys(siege)].concat());
        first.push((siege::card_keys(siege.shop.len(), &device.keys), "build"));
    }
    let list = |keys: Vec<(String, &str)>| {
        in_lines(keys.iter().map(|(key, action)| format!("{key} {}", world.reword(action))))
    };
    first.extend(hero_keys::key_line(world, &commands, &device.keys));
    let zoom_keys = [ZOOM_IN, ZOOM_OUT].map(|binding| device.keys.names(&binding.keys[..1]));
    first.push((format!("{} or wheel", zoom_keys.join(" ")), "zoom"));
    // A browser keeps Tab and F5 for itself.
    let is_for_browser =
        |key| device.is_web_page && [UiKey::Tab, UiKey::Function(5)].contains(&key);
    let others = hero_keys::other_keys(world, &commands, |key| {
        device.keys.own(key) == key && !is_for_browser(key)
    });
    let mut lines = vec![
        list(first),
        in_lines(
            ["Also".to_owned()].into_iter().chain(others.iter().map(|phrase| world.reword(phrase))),
        ),
    ];
    if game.pack().is_for_duels() {
        let keys =
            BUILDING_KEYS.map(|binding| (device.keys.names(&binding.keys[..1]), binding.action));
        lines.push(format!("Building:\n{}", list(keys.into())));
    }
    lines
}

/// Joins phrases into lines, without breaking a line inside a phrase.
fn in_lines(phrases: impl Iterator<Item = String>) -> String {
    let mut lines: Vec<String> = Vec::new();
    for phrase in phrases {
        match lines.last_mut() {
            Some(line) if line.chars().count() + phrase.chars().count() + 3 <= COLUMNS => {
                *line += &format!(" · {phrase}")
            }
            _ => lines.push(phrase),
        }
    }
    lines.join("\n")
}

fn touch_controls(game: &Game) -> Vec<String> {
    let world = game.world();
    let mut lines = Vec::new();
    if world.siege.is_some() {
        lines.push("To build, tap a tower's button, tap the map, and then tap Yes. Tap a tower to upgrade or sell it.");
    } else if game.pack().is_for_duels() {
        lines.push("To build, tap a button, tap or drag on the map, and then tap Yes.");
    }
    if world.can(Power::Walk) {
        lines.push("Hold and drag on the pad to walk.");
        if world.can_attack() {
            lines.push("Tap the buttons beside it to attack.");
        } else if world.can(Power::Use) {
            lines.push("Tap the button beside it to act.");
        }
    } else if world.can(Power::Steer) {
        lines.push("Hold and drag left or right on the pad to steer the ball.");
    }
    if world.level.allows_undo() {
        lines.push("Tap Undo to take back a move.");
    }
    vec![lines.join(" ")]
}

struct Help {
    /// The paragraphs about the controls.
    controls: Vec<String>,
    topics: Vec<HelpTopic>,
    /// The topic that was tapped last, which a phone shows in large letters.
    chosen: usize,
}

struct Choose(usize);

fn show_topic(ui: &mut Ui, area: Rect, topic: &HelpTopic, has_room_for_help: bool) {
    let side = area.height - 4;
    let ground = Rect::new(area.x + 2, area.y + 2, side, side);
    let is_doubled = 2 * topic.picture.sprite.longest_side() as i32 <= side;
    let picture = if is_doubled { topic.picture.scaled(2) } else { topic.picture };
    ui.canvas.rectangle(ground, colours::BEIGE);
    ui.canvas.sprite(picture, ground.middle() - Point::new(TILE / 2, TILE / 2));
    let words = area.beyond(side + 8);
    if has_room_for_help {
        ui.label(Rect { height: 20, ..words }, &topic.title, ACCENT);
        let lines = draw::wrapped(&topic.help, 34);
        draw::paragraph(ui.canvas, &lines[..lines.len().min(2)], words.at(0, 19), TEXT);
    } else {
        let lines = draw::wrapped(&topic.title, 11);
        let top = if lines.len() > 1 { 4 } else { 12 };
        draw::paragraph(ui.canvas, &lines[..lines.len().min(2)], words.at(0, top), TEXT);
    }
}

impl Screen for Help {
    fn lay_out(&self, ui: &mut Ui, _: &Context) {
        ui.menu_panel(PANEL, "How to play", ACCENT);
        ui.button(BACK, "Back").key(UiKey::Escape).sends(Action::Back);
        let mut area = BODY;
        for (index, text) in self.controls.iter().enumerate() {
            area =
                area.below(ui.paragraph(area, text, if index == 0 { ACCENT } else { QUIET }) + 3);
        }
        area = area.below(6);
        let count = self.topics.len();
        let has_room_for_help = count.div_ceil(2) as i32 * LARGE_CARD.y <= area.height;
        let size = if has_room_for_help { LARGE_CARD } else { SMALL_CARD };
        for (index, place) in ui.list(area, Items { name: "topics", count, size, chosen: 0 }) {
            let topic = &self.topics[index];
            ui.card(place, &topic.title).hint(&topic.help).sends(Choose(index));
            show_topic(ui, place, topic, has_room_for_help);
        }
        ui.menu_footer(PANEL, "Point at a picture, or use the arrows, to read about it · Esc back");
        if let Some(topic) = self.topics.get(self.chosen).filter(|_| ui.device.is_touch) {
            ui.layout.status = format!("{}: {}", topic.title, topic.help);
        }
    }

    fn on_message(&mut self, message: &Message, _: &mut Context) -> Option<Transition> {
        self.chosen = message.get::<Choose>()?.0;
        None
    }

    fn on_event(&mut self, event: UiEvent, _: &mut Context) -> Option<Transition> {
        back_on_right_click(event)
    }

    fn is_overlay(&self) -> bool {
        true
    }
}
