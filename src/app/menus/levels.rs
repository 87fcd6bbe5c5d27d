//! Level select: a card for each level, with its map, its medals and its best time.

use super::back_on_right_click;
use crate::app::session::time_with_mark;
use crate::assets::sprite::Sprite;
use crate::draw::colours::{self, ACCENT, QUIET, TEXT};
use crate::draw::{self, Canvas, Line, Picture, Rect, SCREEN, thumbnail};
use crate::screen::{Action, Campaign, Context, CurrentGame, Screen, Transition};
use crate::store::{LevelId, Medal, Origin, SavedGame, Store};
use crate::text::shortened;
use crate::ui::{Items, Ui, UiEvent, UiKey};
use crate::world::{Hero, Level, Point, TILE};

const CARD_SIZE: Point = Point::new(138, 190);
const CARDS: Rect = Rect::new(12, 78, 698, 3 * CARD_SIZE.y);
const BACK: Rect = Rect::new(12, 22, 132, 32);
const CONTINUE: Rect = Rect { x: 576, ..BACK };

pub(super) struct LevelSelect {
    campaign: Campaign,
    /// The level that has the focus at first. It is always open.
    offered: usize,
    hero: Option<Hero>,
    saved: Option<SavedGame>,
}

impl LevelSelect {
    pub fn of_game(CurrentGame { source, game, .. }: &CurrentGame) -> Self {
        let campaign = Campaign::new(source.clone(), game.pack().clone());
        Self { campaign, offered: game.level(), hero: game.chosen_hero(), saved: None }
    }

    /// Offers the first level that is not won yet, and the newest saved game.
    pub fn of_campaign(campaign: Campaign, store: &Store) -> Self {
        let origin = Origin::of(&campaign.source, &campaign.pack);
        let saved = store.games().iter().find(|game| game.origin == origin).cloned();
        Self { offered: campaign.first_not_won(store).unwrap_or(1), campaign, hero: None, saved }
    }

    fn card(
        &self,
        ui: &mut Ui,
        area: Rect,
        number: usize,
        (level, id): (&Level, LevelId),
        store: &Store,
    ) {
        let is_open = number == self.offered || self.campaign.is_open(number, store);
        let name = match &level.name {
            _ if !is_open => "Locked".into(),
            Some(name) => name.clone(),
            None => format!("Level {number}"),
        };
        let (best, hint) =
            if is_open { best_result(level, id, store) } else { (String::new(), LOCKED.into()) };
        let is_saved_here = self.saved.as_ref().is_some_and(|saved| saved.level == number);
        ui.card(area, &format!("{number} {name}"))
            .value(&best)
            .hint(hint)
            .default_if(number == self.offered && !is_saved_here)
            .disabled_if(!is_open, LOCKED)
            .sends(Action::Start {
                source: self.campaign.source.clone(),
                level: number,
                hero: self.hero,
            });

        let style = if ui.is_highlighted(area) { ACCENT } else { TEXT };
        let canvas = &mut *ui.canvas;
        let middle = area.width / 2;
        thumbnail::of_level(canvas, level, area.at(middle - 54, 8), 3);
        if is_open {
            draw_prizes(canvas, area, level, id, store);
        } else {
            canvas.rectangle(area.grown(-2), colours::PANEL.faded(215));
            canvas.sprite(Picture::of(Sprite::Lock), area.at(middle - TILE / 2, 140));
        }
        let number = number.to_string();
        canvas.rectangle(
            Rect::new(area.x + 4, area.y + 4, TEXT.width(&number) + 8, 16),
            colours::INK,
        );
        canvas.text(&number, area.at(8, 6), style);
        for (line, words) in (0..2).zip(draw::wrapped(&name, 16)) {
            canvas.centred_text(
                &words,
                area.at(middle, 112 + 14 * line),
                if is_open { style } else { QUIET },
            );
        }
        canvas.centred_text(&best, area.at(middle, 168), TEXT);
    }
}

const LOCKED: &str = "To open this level, win the one before it.";

/// The player's best result on a level, and a hint about it.
fn best_result(level: &Level, id: LevelId, store: &Store) -> (String, String) {
    let reword = |sentence: &str| level.rules.words.reword(sentence);
    if level.is_endless() {
        return (
            reword(&format!("wave {}", store.best_wave(id))),
            reword("The most waves that you have beaten."),
        );
    }
    if level.siege.is_some() {
        return (String::new(), reword("Castle health 50%: 2 stars. 90%: 3 stars."));
    }
    let Some(best) = store.best_time(id) else {
        let hint = if store.has_won(id) {
            "This level has changed since you won it."
        } else {
            "Not won yet."
        };
        return (String::new(), hint.into());
    };
    let mut words = Vec::new();
    if best.is_assisted {
        words.push("* with an assist".to_owned());
        words.extend(
            store
                .best_time_by_assist(id, false)
                .map(|time| format!("{} without", time_with_mark(time))),
        );
    }
    words.extend(level.rules.par.map(|par| format!("Time to beat {}", draw::minutes(par))));
    words.extend(store.best_score(id).map(|score| reword(&format!("Best score {score}"))));
    for (medal, is_earned) in store.medals(level, id) {
        if !is_earned {
            words.push(format!("To earn: {}", medal.name()));
        }
    }
    (time_with_mark(best), words.join(" · "))
}

/// Draws a level's medals, or a siege's stars.
fn draw_prizes(canvas: &mut dyn Canvas, card: Rect, level: &Level, id: LevelId, store: &Store) {
    let prizes: Vec<_> = if level.siege.is_some() && !level.is_endless() {
        (0..3)
            .map(|star| Picture::of(Sprite::Star).frame(if star < store.stars(id) { 0 } else { 1 }))
            .collect()
    } else {
        store
            .medals(level, id)
            .into_iter()
            .map(|(medal, is_earned)| draw::medal(medal, is_earned))
            .collect()
    };
    let mut line =
        Line::at(canvas, card.at((card.width - prizes.len() as i32 * (TILE + 2)) / 2, 146));
    for prize in prizes {
        line.icon(prize);
    }
}

impl Screen for LevelSelect {
    fn lay_out(&self, ui: &mut Ui, context: &Context) {
        let store = &context.store;
        ui.layout.title = self.campaign.name();
        ui.canvas.clear(colours::INK);
        ui.canvas.centred_text(
            &shortened(&ui.layout.title, 17),
            SCREEN.at(SCREEN.width / 2, 8),
            ACCENT.scaled(3),
        );
        let (earned, offered) = self.campaign.medals(store);
        let won = self.campaign.progress(store);
        ui.describe(format!("{won} won, and {earned} of {offered} medals"));
        Line::at(ui.canvas, SCREEN.at(SCREEN.width / 2 - 110, 54))
            .text(&format!("{won} won   "), QUIET)
            .icon(draw::medal(Medal::Won, true))
            .text(&format!("{earned}/{offered}"), QUIET);

        if let Some(saved) = &self.saved {
            ui.button(CONTINUE, "Continue")
                .hint(format!("Go back to where you stopped: {}.", saved.place))
                .default_if(saved.level == self.offered)
                .sends(Action::Continue(saved.id.clone()));
        }
        let levels: Vec<_> = self.campaign.levels().collect();
        let items = Items {
            name: "levels",
            count: levels.len(),
            size: CARD_SIZE,
            chosen: self.offered - 1,
        };
        for (index, area) in ui.list(CARDS, items) {
            self.card(ui, area.grown(-1), index + 1, levels[index], store);
        }
        ui.button(BACK, "Back").key(UiKey::Escape).sends(Action::Back);
        ui.screen_footer();
    }

    fn on_event(&mut self, event: UiEvent, _: &mut Context) -> Option<Transition> {
        back_on_right_click(event)
    }
}
