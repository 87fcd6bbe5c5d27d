//! "How to play": the controls, and each row of the symbol table with its picture and its help.

use super::back_on_right_click;
use crate::app::session::commands_for;
use crate::assets::sprite::Sprite;
use crate::draw::colours::{self, ACCENT, QUIET, TEXT};
use crate::draw::{self, LINE_HEIGHT, Line, Picture, Rect};
use crate::duel::screens::{BUILDING_KEYS, STRATEGY};
use crate::game::Game;
use crate::pack::symbols::{Entry, Thing};
use crate::screen::{
    Action, Context, CurrentGame, Screen, Transition, ZOOM_IN, ZOOM_OUT, hero_keys,
};
use crate::siege;
use crate::text::titled;
use crate::ui::{KeyboardMode, Message, Ui, UiEvent, UiKey};
use crate::world::siege::{TowerKindId, with_branches};
use crate::world::{Direction, Hero, Level, Point, Power, TILE, Tile};

const PANEL: Rect = Rect::new(30, 14, 660, 632);
const BODY: Rect = Rect::new(PANEL.x + 24, PANEL.y + 76, PANEL.width - 48, PANEL.height - 120);
const COLUMNS: usize = 76;
/// A row has room for the largest sprite, and for two lines of text.
const ROW_HEIGHT: i32 = 38;
/// A phone shows the text again under the picture, and has room for this many topics.
const TOPICS_ON_A_PHONE: usize = 4;
const PREVIOUS: Rect = Rect::new(BODY.x, PANEL.y + PANEL.height - 36, 110, 26);
const NEXT: Rect = Rect { x: BODY.x + BODY.width - 110, ..PREVIOUS };
const BACK: Rect = Rect { x: PANEL.x + PANEL.width / 2 - 55, ..PREVIOUS };

/// The hero's powers, which are on no map and so are not in the symbol table.
#[rustfmt::skip]
const POWERS: &[(Power, Sprite, &str, &str)] = &[
    (Power::Fireball, Sprite::Fireball, "Fireball", "Breaks a brick, cancels slime or sends an enemy away."),
    (Power::Frost, Sprite::FrostBolt, "Frost bolt", "Freezes enemies near where it hits, for four seconds."),
    (Power::Sword, Sprite::Sword, "Sword", "The knight's. Hits all in an arc, and knocks it back."),
    (Power::Bow, Sprite::BowIcon, "Bow", "The ranger's. Arrows are quick, and pierce a whole row."),
    (Power::Dash, Sprite::Dash, "Dash", "Crosses four tiles, safe from harm, where a level has it."),
    (Power::Steer, Sprite::Ball, "Ball", "Bounces by itself. You steer it left and right."),
];

fn level_contains(level: &Level, thing: Thing) -> bool {
    match thing {
        Thing::Start => level.rules.heroes.contains(&Hero::Wizard),
        Thing::Tile(Tile::Pad) | Thing::PadOf(_) => {
            let has_pad = level.rules.wants_random_pad || level.has(Tile::Pad);
            has_pad && level.rules.has_walking_hero() && level.siege.is_none()
        }
        Thing::OwnTile(..) | Thing::Tower(_) => level.cast.things.contains(&thing),
        Thing::Tile(tile) => level.has(tile),
        Thing::Enemy(breed) => level.cast_breeds().any(|id| id == breed),
    }
}

/// How soon the player will meet something. The soonest topics come first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Relevance {
    OnThisLevel,
    InThisPack,
    Elsewhere,
}

struct HelpTopic {
    relevance: Relevance,
    picture: Picture,
    title: String,
    help: String,
}

impl HelpTopic {
    fn new(relevance: Relevance, sprite: Sprite, title: &str, help: &str) -> Self {
        Self { relevance, picture: Picture::of(sprite), title: title.into(), help: help.into() }
    }
}

fn topics(game: &Game) -> Vec<HelpTopic> {
    let world = game.world();
    let mut topics = Vec::new();
    if game.pack().is_for_duels() {
        for &(sprite, title, help) in STRATEGY.iter() {
            topics.push(HelpTopic::new(Relevance::OnThisLevel, sprite, title, help));
        }
    }
    let shop = world.siege.as_ref().map(|siege| with_branches(&siege.kinds, &siege.shop));
    let shop = shop.unwrap_or_default();
    for (index, kind) in game.pack().catalog().towers.iter().enumerate() {
        let rank = &kind.ranks[0];
        let relevance = if shop.contains(&TowerKindId(index)) {
            Relevance::OnThisLevel
        } else {
            Relevance::InThisPack
        };
        let help = rank
            .help
            .clone()
            .unwrap_or(world.reword(&format!("A tower, for {} coins.", rank.cost)));
        topics.push(HelpTopic::new(relevance, rank.sprite, &titled(&kind.name), &help));
    }
    let has_usual_hero = world.has_hero() && world.level.rules.powers.is_none();
    for &(power, sprite, title, help) in POWERS {
        let relevance =
            if world.can(power) { Relevance::OnThisLevel } else { Relevance::Elsewhere };
        if relevance == Relevance::OnThisLevel || has_usual_hero {
            topics.push(HelpTopic::new(relevance, sprite, title, help));
        }
    }
    let entries = game.pack().config().entries().filter(|entry| entry.thing != Thing::FLOOR);
    topics.extend(entries.filter_map(|entry| topic_of(&entry, game)));
    // The things of other games mean nothing without a hero, or in a game with rules of its own.
    let is_like_others = world.has_hero() && !world.level.cast.has_own_mechanics;
    topics.retain(|topic| is_like_others || topic.relevance != Relevance::Elsewhere);
    topics.retain(|topic| !topic.help.is_empty());
    topics.sort_by_cached_key(|topic| topic.relevance);
    topics
}

fn topic_of(entry: &Entry, game: &Game) -> Option<HelpTopic> {
    let level = &game.world().level;
    let relevance = if level_contains(level, entry.thing) {
        Relevance::OnThisLevel
    } else if game.pack().levels().any(|level| level_contains(level, entry.thing)) {
        Relevance::InThisPack
    } else {
        Relevance::Elsewhere
    };
    let picture = entry.picture_in(level.rules.theme);
    let mut topic = HelpTopic { relevance, picture, title: entry.title(), help: entry.help.into() };
    if entry.thing == Thing::Tile(Tile::Keep) {
        topic.title = game.world().reword(&topic.title);
    } else if matches!(entry.thing, Thing::Enemy(_)) {
        topic.help = game.world().reword(&topic.help);
    }
    let Some(terms) = &game.pack().config().duel else { return Some(topic) };
    // A duel describes the items of its shop in its own words, and leaves out most other things.
    match terms.item_for(entry.thing) {
        Some(item) => Some(HelpTopic {
            relevance: Relevance::OnThisLevel,
            picture,
            title: item.label.clone().unwrap_or(topic.title),
            help: item.help.clone().unwrap_or(topic.help),
        }),
        None => (relevance != Relevance::Elsewhere && matches!(entry.thing, Thing::Enemy(_)))
            .then_some(topic),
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
        page: 0,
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
    if !game.pack().is_for_duels() {
        let zoom_keys = [ZOOM_IN, ZOOM_OUT].map(|binding| device.keys.names(&binding.keys[..1]));
        first.push((format!("{} or wheel", zoom_keys.join(" ")), "zoom"));
    }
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
    /// The paragraphs about the controls, which are on the first page.
    controls: Vec<String>,
    topics: Vec<HelpTopic>,
    page: usize,
}

struct TurnTo(usize);

impl Help {
    /// The topics of each page.
    fn pages(&self, ui: &Ui) -> Vec<&[HelpTopic]> {
        let lines: usize =
            self.controls.iter().map(|text| draw::wrapped(text, COLUMNS).len()).sum();
        let beside_controls = (BODY.height - lines as i32 * LINE_HEIGHT - 20) / ROW_HEIGHT;
        let first = ui.by_device(beside_controls as usize, TOPICS_ON_A_PHONE / 2);
        let (first, rest) = self.topics.split_at(first.min(self.topics.len()));
        let per_page = ui.by_device((BODY.height / ROW_HEIGHT) as usize, TOPICS_ON_A_PHONE);
        [first].into_iter().chain(rest.chunks(per_page)).collect()
    }
}

fn show_topic(ui: &mut Ui, area: Rect, HelpTopic { picture, title, help, .. }: &HelpTopic) {
    let side = ROW_HEIGHT - 4;
    let ground = Rect { width: side, height: side, ..area };
    ui.canvas.rectangle(ground, colours::BEIGE);
    ui.canvas.sprite(*picture, ground.middle() - Point::new(TILE / 2, TILE / 2));
    ui.label(Rect { width: 132, height: side, ..area.beyond(side + 8) }, title, ACCENT);
    let lines = draw::wrapped(help, 54);
    let top = if lines.len() > 1 { 2 } else { 11 };
    draw::paragraph(ui.canvas, &lines[..lines.len().min(2)], area.at(side + 146, top), TEXT);
    ui.describe(format!("{title}: {help}"));
}

impl Screen for Help {
    fn lay_out(&self, ui: &mut Ui, _: &Context) {
        ui.menu_panel(PANEL, "How to play", ACCENT);
        ui.layout.keyboard = KeyboardMode::Direct;
        let pages = self.pages(ui);
        let page = self.page.min(pages.len() - 1);
        let mut area = BODY;
        if page == 0 {
            for (index, text) in self.controls.iter().enumerate() {
                area = area
                    .below(ui.paragraph(area, text, if index == 0 { ACCENT } else { QUIET }) + 3);
            }
            area = area.below(10);
        }
        for topic in pages[page] {
            show_topic(ui, area, topic);
            area = area.below(ROW_HEIGHT);
        }
        ui.layout.status = format!("Page {} of {}", page + 1, pages.len());
        Line::at(ui.canvas, PANEL.at(PANEL.width - 64, 36))
            .text(&format!("{}/{}", page + 1, pages.len()), QUIET);

        let turns = [
            (PREVIOUS, "← Previous", [Direction::Left, Direction::Up], page.saturating_sub(1)),
            (NEXT, "Next →", [Direction::Right, Direction::Down], (page + 1).min(pages.len() - 1)),
        ];
        for (area, label, [sideways, vertical], to) in turns {
            ui.button(area, label)
                .key(UiKey::Arrow(sideways))
                .key(UiKey::Arrow(vertical))
                .key(UiEvent::Wheel(vertical))
                .repeats()
                .disabled_if(to == page, "There are no more pages.")
                .sends(TurnTo(to));
        }
        ui.button(BACK, "Back")
            .key(UiKey::Escape)
            .key(UiKey::Enter)
            .key(UiKey::Character(' '))
            .sends(Action::Back);
    }

    fn on_message(&mut self, message: &Message, _: &mut Context) -> Option<Transition> {
        self.page = message.get::<TurnTo>()?.0;
        None
    }

    fn on_event(&mut self, event: UiEvent, _: &mut Context) -> Option<Transition> {
        back_on_right_click(event)
    }

    fn is_overlay(&self) -> bool {
        true
    }
}
