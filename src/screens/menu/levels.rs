//! Level select: a card for each level, with its map, its medals and its best time.

use super::pages::{Choice, Page};
use crate::assets::sprite::Sprite;
use crate::draw::colours::{self, ACCENT, QUIET, TEXT};
use crate::draw::{self, Canvas, Line, Picture, Rect, SCREEN, thumbnail};
use crate::screens::context::Campaign;
use crate::screens::debrief::marked;
use crate::screens::list::Row;
use crate::screens::{Action, Context, Play};
use crate::store::{Medal, Origin, SavedGame, Store};
use crate::text::shortened;
use crate::world::{Hero, TILE};

const COLUMNS: usize = 5;
const CARD: Rect = Rect::new(12, 76, 132, 182);
const GAP: i32 = 9;
/// One page of cards.
pub(super) const AREA: Rect = Rect { width: 696, height: 3 * (CARD.height + GAP), ..CARD };
const BACK: Rect = Rect::new(12, 22, 132, 32);
const CONTINUE: Rect = Rect { x: 576, ..BACK };

pub(super) struct Levels {
    campaign: Campaign,
    /// The one that is chosen at first.
    offered: usize,
    hero: Option<Hero>,
    saved: Option<SavedGame>,
}

/// Of the game being played.
pub(super) fn page(play: &Play, _: &Context) -> Page {
    let game = play.game();
    let campaign = Campaign::new(play.source.clone(), game.pack().clone());
    Page::Levels(Levels { campaign, offered: game.level(), hero: game.chosen_hero(), saved: None })
}

impl Levels {
    /// Nothing, for one with no progress, which simply begins.
    pub fn on_picking(campaign: Campaign, store: &Store) -> Option<Self> {
        let origin = Origin::of(&campaign.source, &campaign.pack);
        let saved = store.games().iter().find(|game| game.origin == origin).cloned();
        let next = campaign.first_not_won(store);
        let is_new = campaign.pack.is_for_duels() || (saved.is_none() && next == Some(1));
        (!is_new).then(|| Self { campaign, offered: next.unwrap_or(1), hero: None, saved })
    }

    /// The saved game, if it is on the level that is offered.
    pub fn first_selection(&self) -> usize {
        let saved_level = self.saved.as_ref().map(|saved| saved.level);
        match saved_level == Some(self.offered) {
            true => self.campaign.pack.level_count(),
            false => self.offered - 1,
        }
    }

    fn is_open(&self, number: usize, store: &Store) -> bool {
        number == self.offered || self.campaign.is_open(number, store)
    }

    pub fn rows(&self, store: &Store) -> Vec<Row<Choice>> {
        let mut rows = Vec::new();
        for (index, (level, id)) in self.campaign.levels().enumerate() {
            let number = index + 1;
            let source = self.campaign.source.clone();
            let start = Choice::Do(Action::Start { source, level: number, hero: self.hero });
            let name = level.name.as_ref().map(|name| format!("{number} {name}"));
            let row = Row::new(name.unwrap_or(format!("Level {number}")), start);
            let row = match store.best_time(id) {
                _ if !self.is_open(number, store) => {
                    Row::new(format!("{number} Locked"), Choice::Nothing)
                        .hint("Win the level before it.")
                }
                _ if level.is_endless() => row
                    .value(format!("wave {}", store.best_wave(id)))
                    .hint("The most waves that you have beaten."),
                _ if level.siege.is_some() => {
                    row.hint("Two stars for half of the keep, and three for nine tenths.")
                }
                None => row.hint("Not won yet."),
                Some(best) => {
                    let mut words = Vec::new();
                    if best.is_assisted {
                        let plain = store.best_of_kind(id, false).map(marked);
                        words.push("* with an assist".to_owned());
                        words.extend(plain.map(|time| format!("{time} without")));
                    }
                    words.extend(level.rules.par.map(|par| format!("Par {}", draw::minutes(par))));
                    words.extend(store.best_score(id).map(|score| format!("Best score {score}")));
                    let missing = store.medals(level, id).into_iter().filter(|medal| !medal.1);
                    words.extend(missing.map(|(medal, _)| format!("To earn: {}", medal.name())));
                    row.value(marked(best)).hint(words.join(" · "))
                }
            };
            let x = CARD.x + (index % COLUMNS) as i32 * (CARD.width + GAP);
            let y = CARD.y + (index / COLUMNS) as i32 * (CARD.height + GAP);
            rows.push(row.at(Rect { x, y, ..CARD }));
        }
        if let Some(saved) = &self.saved {
            let row = Row::new("Continue", Choice::Do(Action::Continue(saved.id.clone())));
            rows.push(
                row.hint(format!("Go back to where you stopped: {}.", saved.place)).at(CONTINUE),
            );
        }
        rows.push(Row::new("Back", Choice::Back).at(BACK));
        rows
    }

    pub fn draw_backdrop(&self, canvas: &mut dyn Canvas, store: &Store) {
        canvas.clear(colours::INK);
        let name = shortened(&self.campaign.name(), 17);
        canvas.centred_text(&name, SCREEN.at(SCREEN.width / 2, 8), ACCENT.scaled(3));
        let (earned, offered) = self.campaign.medals(store);
        let words = format!("{} won   ", self.campaign.progress(store));
        Line::at(canvas, SCREEN.at(SCREEN.width / 2 - 110, 54))
            .text(&words, QUIET)
            .icon(draw::medal(Medal::Won, true))
            .text(&format!("{earned}/{offered}"), QUIET);
    }

    pub fn draw_row(
        &self,
        canvas: &mut dyn Canvas,
        (index, row): (usize, &Row<Choice>),
        area: Rect,
        is_selected: bool,
        store: &Store,
    ) {
        let style = if is_selected { ACCENT } else { TEXT };
        let middle = area.width / 2;
        draw::button(canvas, area, is_selected, false);
        let Some((level, id)) = self.campaign.levels().nth(index) else {
            return canvas.centred_text(&row.label, area.at(middle, 10), style);
        };
        thumbnail::of_level(canvas, level, area.at(12, 8), 3);
        if !self.is_open(index + 1, store) {
            canvas.rectangle(area.grown(-2), colours::PANEL.faded(215));
            canvas.sprite(Picture::of(Sprite::Lock), area.at(middle - TILE / 2, 140));
            return canvas.centred_text(&row.label, area.at(middle, 112), QUIET);
        }
        for (line, words) in (0..2).zip(draw::wrapped(&row.label, 16)) {
            canvas.centred_text(&words, area.at(middle, 112 + 14 * line), style);
        }
        let medals = store.medals(level, id).into_iter();
        let mut prizes: Vec<_> =
            medals.map(|(medal, is_earned)| draw::medal(medal, is_earned)).collect();
        if level.siege.is_some() && !level.is_endless() {
            let star = |star| Picture::of(Sprite::Star).frame(usize::from(star >= store.stars(id)));
            prizes = (0..3).map(star).collect();
        }
        let left = middle - prizes.len() as i32 * (TILE + 2) / 2;
        let mut line = Line::at(canvas, area.at(left, 144));
        for prize in prizes {
            line.icon(prize);
        }
        canvas.centred_text(&row.value, area.at(middle, 165), TEXT);
    }
}
