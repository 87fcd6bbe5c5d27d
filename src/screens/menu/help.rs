//! "How to play": the keys, and each row of the symbol table with its sprite and its line.

use crate::assets::sprite::Sprite;
use crate::draw::colours::{self, ACCENT, QUIET, TEXT};
use crate::draw::{self, Canvas, LINE_HEIGHT, Picture, Rect};
use crate::game::Game;
use crate::pack::symbols::{Entry, Thing};
use crate::screens::bindings::Bindings;
use crate::screens::duel::{STRATEGY, building_keys};
use crate::screens::{Button, Mouse, UiEvent};
use crate::text::{shortened, titled};
use crate::world::siege::KindId;
use crate::world::{Direction, Hero, Level, Power, TILE, Tile};

const PANEL: Rect = Rect::new(30, 24, 660, 612);
const COLUMNS: usize = 76;
const ROW_HEIGHT: i32 = 26;
/// The most keys on a line.
const KEYS_ACROSS: usize = 6;
const PREVIOUS: Rect = Rect::new(PANEL.x + 20, PANEL.y + PANEL.height - 36, 110, 24);
const NEXT: Rect = Rect { x: PANEL.x + PANEL.width - 130, ..PREVIOUS };
const BACK: Rect = Rect { x: PANEL.x + PANEL.width / 2 - 55, ..PREVIOUS };

/// What no map holds, and so is not in the symbol table.
#[rustfmt::skip]
const POWERS: &[(Power, Sprite, &str, &str)] = &[
    (Power::Fireball, Sprite::Fireball, "Fireball", "Breaks a brick, cancels slime or sends an enemy away."),
    (Power::Frost, Sprite::FrostBolt, "Frost bolt", "Freezes enemies near where it hits, for four seconds."),
    (Power::Sword, Sprite::Sword, "Sword", "The knight's. Hits all in an arc, and knocks it back."),
    (Power::Bow, Sprite::BowIcon, "Bow", "The ranger's. Arrows are quick, and pierce a whole row."),
    (Power::Dash, Sprite::Dash, "Dash", "Crosses four tiles, safe from harm, where a level has it."),
    (Power::Steer, Sprite::Ball, "Ball", "Bounces by itself. You steer it left and right."),
];

fn holds(level: &Level, thing: Thing) -> bool {
    match thing {
        Thing::Start => level.rules.heroes.contains(&Hero::Wizard),
        Thing::Tile(Tile::Pad) | Thing::PadOf(_) => {
            level.rules.is_walked() && level.siege.is_none()
        }
        Thing::Tile(tile) => level.has(tile),
        Thing::Enemy(breed) => level.cast().any(|id| id == breed),
    }
}

/// How soon the player will meet something. The page tells of the soonest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Met {
    OnThisLevel,
    InThisPack,
    Elsewhere,
}

struct Topic {
    met: Met,
    picture: Picture,
    title: String,
    help: String,
}

impl Topic {
    fn new(met: Met, sprite: Sprite, title: &str, help: &str) -> Self {
        Self { met, picture: Picture::of(sprite), title: title.into(), help: help.into() }
    }
}

fn topics(game: &Game) -> Vec<Topic> {
    let world = game.world();
    let mut topics = Vec::new();
    if game.pack().is_for_duels() {
        for &(sprite, title, help) in STRATEGY.iter() {
            topics.push(Topic::new(Met::OnThisLevel, sprite, title, help));
        }
    }
    let shop = world.siege.as_ref().map_or(&[][..], |siege| &siege.shop);
    for (index, kind) in game.pack().armoury().towers.iter().enumerate() {
        let rank = &kind.ranks[0];
        let met = if shop.contains(&KindId(index)) { Met::OnThisLevel } else { Met::InThisPack };
        let help = rank.help.clone().unwrap_or(format!("A tower, for {} coins.", rank.cost));
        topics.push(Topic::new(met, rank.sprite, &titled(&kind.name), &help));
    }
    for &(power, sprite, title, help) in POWERS {
        let met = if world.can(power) { Met::OnThisLevel } else { Met::Elsewhere };
        topics.push(Topic::new(met, sprite, title, help));
    }
    let entries = game.pack().config().entries().filter(|entry| entry.thing != Thing::FLOOR);
    topics.extend(entries.filter_map(|entry| topic_of(&entry, game)));
    topics.sort_by_key(|topic| topic.met);
    topics
}

fn topic_of(entry: &Entry, game: &Game) -> Option<Topic> {
    let level = &game.world().level;
    let met = if holds(level, entry.thing) {
        Met::OnThisLevel
    } else if game.pack().levels().any(|level| holds(level, entry.thing)) {
        Met::InThisPack
    } else {
        Met::Elsewhere
    };
    let picture = entry.picture_in(level.rules.theme);
    let topic = Topic { met, picture, title: entry.title(), help: entry.help.into() };
    let Some(terms) = &game.pack().config().duel else { return Some(topic) };
    // A duel tells of its shop in its own words, and of little else.
    match terms.ware_of(entry.thing) {
        Some(ware) => Some(Topic {
            met: Met::OnThisLevel,
            picture,
            title: ware.label.clone().unwrap_or(topic.title),
            help: ware.help.clone().unwrap_or(topic.help),
        }),
        None => (met != Met::Elsewhere && matches!(entry.thing, Thing::Enemy(_))).then_some(topic),
    }
}

pub(super) struct Help {
    keys: Vec<(String, &'static str)>,
    other_keys: Vec<String>,
    rows: Vec<Topic>,
    page: usize,
}

impl Help {
    pub fn new(game: &Game, bindings: &Bindings) -> Self {
        let keys = bindings.key_line();
        let mut other_keys =
            draw::wrapped(&format!("Also: {}", bindings.other_ways().join(", ")), COLUMNS);
        if game.pack().is_for_duels() {
            other_keys.extend(draw::wrapped(&building_keys(&bindings.choices), COLUMNS));
        }
        Self { keys, other_keys, rows: topics(game), page: 0 }
    }

    /// Of the first row, under the keys.
    fn top(&self) -> i32 {
        let lines = self.keys.len().div_ceil(KEYS_ACROSS) + self.other_keys.len().max(2);
        PANEL.y + 75 + lines as i32 * LINE_HEIGHT
    }

    fn rows_per_page(&self) -> usize {
        ((PREVIOUS.y - self.top()) / ROW_HEIGHT) as usize
    }

    fn pages(&self) -> usize {
        self.rows.len().div_ceil(self.rows_per_page())
    }

    /// Returns whether the player has closed it.
    pub fn handle(&mut self, event: UiEvent) -> bool {
        let way = match event {
            UiEvent::KeyDown(Button::Enter | Button::Character(' ')) => return true,
            UiEvent::MouseDown(Mouse::Left, at) if PREVIOUS.contains(at) => Some(Direction::Left),
            UiEvent::MouseDown(Mouse::Left, at) if NEXT.contains(at) => Some(Direction::Right),
            UiEvent::MouseDown(Mouse::Left, at) => return BACK.contains(at),
            UiEvent::Wheel(way) => Some(way),
            _ => event.repeating_key().and_then(Button::direction),
        };
        self.page = match way {
            Some(Direction::Left | Direction::Up) => self.page.saturating_sub(1),
            Some(_) => (self.page + 1).min(self.pages() - 1),
            None => self.page,
        };
        false
    }

    pub fn draw(&self, canvas: &mut dyn Canvas) {
        draw::panel(canvas, PANEL);
        canvas.centred_text("How to play", PANEL.at(PANEL.width / 2, 14), ACCENT.scaled(3));
        let mut at = PANEL.at(24, 70);
        for keys in self.keys.chunks(KEYS_ACROSS) {
            draw::Line::at(canvas, at).keys(keys);
            at.y += LINE_HEIGHT;
        }
        draw::paragraph(canvas, &self.other_keys, at, QUIET);
        let rows =
            self.rows.iter().skip(self.page * self.rows_per_page()).take(self.rows_per_page());
        for (row, Topic { picture, title, help, .. }) in (0..).zip(rows) {
            let tile = Rect::new(PANEL.x + 24, self.top() + row * ROW_HEIGHT, TILE, TILE);
            draw::swatch(canvas, *picture, tile.at(0, 0));
            canvas.text(&shortened(title, 16), tile.at(34, 4), ACCENT);
            canvas.text(&shortened(help, 57), tile.at(168, 4), TEXT);
        }
        let buttons = [
            (PREVIOUS, "← Previous", self.page > 0),
            (BACK, "Esc Back", true),
            (NEXT, "Next →", self.page + 1 < self.pages()),
        ];
        for (area, label, _) in buttons.into_iter().filter(|&(.., is_shown)| is_shown) {
            canvas.rectangle(area, colours::RAISED);
            canvas.centred_text(label, area.at(area.width / 2, 6), TEXT);
        }
        if self.pages() > 1 {
            canvas.text(
                &format!("{}/{}", self.page + 1, self.pages()),
                PANEL.at(PANEL.width - 48, 28),
                QUIET,
            );
        }
    }
}
