//! The screen designer: all that changes how a game looks and sounds, and not how it plays.

use super::{BODY, RIGHT};
use crate::assets::sprite::Sprite;
use crate::draw::cards::Page as CardPage;
use crate::draw::{self, HUD, Picture, Rect, Shifted, thumbnail};
use crate::pack::json_path::JsonPath;
use crate::pack::keys::{Description, Keyed, Role};
use crate::pack::screens::Screens;
use crate::screens::editor::Editor;
use crate::screens::editor::ui::Ui;
use crate::store::draft::{Genre, Setting};
use crate::world::{Point, Rules};

const FORM: Rect = Rect { height: 134, ..RIGHT.below(38) };
const PREVIEW: Point = RIGHT.at(RIGHT.width / 2, 350);

#[derive(Clone, Copy, PartialEq)]
pub(in crate::screens::editor) enum Part {
    Title,
    Ending,
    AllLevels,
    ThisLevel,
}

const PARTS: [(Part, Sprite, &str); 4] = [
    (Part::Title, Sprite::BookIcon, "Title page"),
    (Part::Ending, Sprite::Star, "Ending"),
    (Part::AllLevels, Sprite::ToolPalette, "All levels"),
    (Part::ThisLevel, Sprite::Flag, "This level"),
];

pub(in crate::screens::editor) fn looks_keys() -> Vec<Description> {
    Rules::descriptions().into_iter().filter(|key| key.role == Role::Looks).collect()
}

impl Editor {
    pub(super) fn lay_out_screens(&self, ui: &mut Ui) {
        let things = PARTS.map(|(_, sprite, label)| (Some(Picture::of(sprite)), label.to_owned()));
        let (part, _, label) = PARTS[self.lay_out_list(ui, 3, &things)];
        match part {
            Part::ThisLevel => self.lay_out_level_switch(ui, RIGHT),
            _ => ui.heading(RIGHT, label),
        }
        let settings = match part {
            Part::Title | Part::Ending => {
                let key = Screens::descriptions().remove(part as usize);
                Setting::all(&JsonPath::of(&["screens"]), vec![key], &[])
            }
            Part::AllLevels => Setting::all(&JsonPath::default(), looks_keys(), &[]),
            Part::ThisLevel => Setting::all(&self.level_path(), looks_keys(), &[self.draft.json()]),
        };
        self.form(ui, FORM, settings);
        match part {
            Part::Title | Part::Ending => self.preview_card(ui, part),
            Part::AllLevels | Part::ThisLevel => self.preview_level(ui),
        }
    }

    fn preview_card(&self, ui: &mut Ui, part: Part) {
        let config = &self.view.config;
        let hero = self.view.rules.heroes[0];
        let name = config.name.clone().unwrap_or_else(|| self.source().name());
        let note = RIGHT.below(80);
        match (part, &config.screens.title) {
            (Part::Title, Some(card)) => {
                CardPage::title(card, &name, hero).draw(ui.canvas, PREVIEW)
            }
            (Part::Title, None) => ui.note(
                note,
                "With no title page, the game opens in level 1. Click \"no\" to give it one.",
            ),
            _ if self.view.genre == Genre::Duel => {
                ui.note(note.below(80), "A duel ends on the story of its match.")
            }
            _ => CardPage::ending(config.screens.ending.as_ref(), hero).draw(ui.canvas, PREVIEW),
        }
    }

    fn preview_level(&self, ui: &mut Ui) {
        let Some(game) = &self.view.game else { return };
        let is_siege = self.view.genre == Genre::Siege;
        let corner = PREVIEW - Point::new(180, 172);
        thumbnail::draw(ui.canvas, &self.view.things(), self.view.rules.theme, corner, 10);
        match &self.view.rules.briefing {
            Some(briefing) if is_siege => {
                ui.note(Rect { height: 72, ..RIGHT.below(516) }, briefing)
            }
            Some(_) => CardPage::briefing(game).draw(ui.canvas, PREVIEW),
            None => {}
        }
        if !is_siege {
            let by = Point::new(0, BODY.y + BODY.height - HUD.height - HUD.y);
            let keys = [("←↑↓→", "move"), ("Esc", "menu")];
            draw::hud(&mut Shifted { canvas: ui.canvas, by }, game, &keys);
            let by = Point::new(PREVIEW.x - HUD.width / 2, corner.y);
            draw::goal::draw(&mut Shifted { canvas: ui.canvas, by }, game);
        }
    }
}
