//! "How to play": the keys, and each row of the symbol table with its sprite and its line.

use crate::draw::colours::{self, ACCENT, QUIET, TEXT};
use crate::draw::{self, Canvas, LINE_HEIGHT, Picture, Rect};
use crate::game::Game;
use crate::pack::symbols::Thing;
use crate::screens::bindings::Bindings;
use crate::screens::duel::{STRATEGY, building_keys};
use crate::screens::{Button, Mouse, UiEvent};
use crate::sprite::Sprite;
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

/// The pack's towers, each with whether this level and the pack offer it.
fn towers(game: &Game) -> Vec<([bool; 2], (Picture, String, String))> {
    let shop = game.world().siege.as_ref().map_or(&[][..], |siege| &siege.shop);
    let mut rows = Vec::new();
    for (index, kind) in game.pack().armoury().towers.iter().enumerate() {
        let rank = &kind.ranks[0];
        let help =
            rank.help.clone().unwrap_or_else(|| format!("A tower, for {} coins.", rank.cost));
        rows.push((
            [shop.contains(&KindId(index)), true],
            (Picture::of(rank.sprite), titled(&kind.name), help),
        ));
    }
    rows
}

pub(super) struct Help {
    keys: Vec<(String, &'static str)>,
    other_keys: Vec<String>,
    rows: Vec<(Picture, String, String)>,
    page: usize,
}

impl Help {
    pub fn new(game: &Game, bindings: &Bindings) -> Self {
        let world = game.world();
        let keys = bindings.key_line();
        let mut other_keys =
            draw::wrapped(&format!("Also: {}", bindings.other_ways().join(", ")), COLUMNS);
        if game.pack().is_for_duels() {
            other_keys.extend(draw::wrapped(&building_keys(&bindings.choices), COLUMNS));
        }
        let powers = POWERS.iter().map(|&(power, sprite, title, help)| {
            ([world.can(power); 2], (Picture::of(sprite), title.into(), help.into()))
        });
        let terms = game.pack().config().duel.as_deref();
        let mut things = Vec::new();
        for entry in game.pack().config().entries().filter(|entry| entry.thing != Thing::FLOOR) {
            let is_met = [
                holds(&world.level, entry.thing),
                game.pack().levels().any(|level| holds(level, entry.thing)),
            ];
            let mut row = (entry.picture(), entry.title(), entry.help.to_owned());
            match terms.map(|terms| terms.ware_of(entry.thing)) {
                None => things.push((is_met, row)),
                // A duel tells of its shop in its own words, and of little else.
                Some(Some(ware)) => {
                    row.1 = ware.label.clone().unwrap_or(row.1);
                    row.2 = ware.help.clone().unwrap_or(row.2);
                    things.push(([true; 2], row));
                }
                Some(None) if is_met[1] && matches!(entry.thing, Thing::Enemy(_)) => {
                    things.push((is_met, row))
                }
                Some(None) => {}
            }
        }
        let hints = STRATEGY.iter().filter(|_| game.pack().is_for_duels());
        let hints = hints.map(|&(sprite, title, help)| {
            ([true; 2], (Picture::of(sprite), title.into(), help.into()))
        });
        // What this level has comes first, and then what the rest of the pack has.
        let mut rows: Vec<_> = hints.chain(towers(game)).chain(powers).chain(things).collect();
        rows.sort_by_key(|&(is_met, _)| std::cmp::Reverse(is_met));
        Self { keys, other_keys, rows: rows.into_iter().map(|(_, row)| row).collect(), page: 0 }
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
        for (row, (picture, title, help)) in (0..).zip(rows) {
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
