//! The Screens page: everything that changes how a game looks and sounds, but not how it plays.

use super::{BODY, RIGHT, Selection, item_list, level_buttons};
use crate::assets::sprite::Sprite;
use crate::draw::cards::CardView;
use crate::draw::{self, HUD, Picture, Rect, Shifted, thumbnail};
use crate::editor::document::Document;
use crate::editor::form::form;
use crate::editor::level_view::LevelView;
use crate::pack::json_path::JsonPath;
use crate::pack::keys::{KeyInfo, KeyRole, Keyed};
use crate::pack::screens::Screens;
use crate::store::draft::{Genre, Setting};
use crate::ui::Ui;
use crate::world::{Point, Rules};

const FORM: Rect = Rect { height: 134, ..RIGHT.below(38) };
const PREVIEW: Point = RIGHT.at(RIGHT.width / 2, 344);

#[derive(Clone, Copy, PartialEq)]
pub(in crate::editor) enum Part {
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

pub(in crate::editor) fn cosmetic_keys() -> Vec<KeyInfo> {
    Rules::descriptions().into_iter().filter(|key| key.role == KeyRole::Cosmetic).collect()
}

pub(super) fn lay_out(ui: &mut Ui, document: &Document, selection: &Selection) {
    let entries = PARTS.map(|(_, sprite, label)| (Some(Picture::of(sprite)), label.to_owned()));
    item_list(ui, selection, &entries);
    let (part, _, label) = PARTS[selection.item(PARTS.len())];
    level_buttons(ui, (part == Part::ThisLevel).then_some(RIGHT), document);
    if part != Part::ThisLevel {
        ui.heading(RIGHT, label);
    }
    let settings = match part {
        Part::Title | Part::Ending => {
            let key = Screens::descriptions().remove(part as usize);
            Setting::all(&JsonPath::of(&["screens"]), vec![key], &[])
        }
        Part::AllLevels => Setting::all(&JsonPath::default(), cosmetic_keys(), &[]),
        Part::ThisLevel => {
            Setting::all(&document.level_path(), cosmetic_keys(), &[document.json()])
        }
    };
    form(ui, FORM, label, document, settings);
    match part {
        Part::Title | Part::Ending => preview_card(ui, document, part),
        Part::AllLevels | Part::ThisLevel => preview_level(ui, &document.view),
    }
}

fn preview_card(ui: &mut Ui, document: &Document, part: Part) {
    let Document { view, storage, draft, .. } = document;
    let screens = &view.config.screens;
    let hero = view.rules.heroes[0];
    let name = view.config.name.clone().unwrap_or_else(|| storage.source(draft).name());
    match (part, &screens.title) {
        (Part::Title, Some(card)) => CardView::title(card, &name, hero).draw(ui.canvas, PREVIEW),
        (Part::Title, None) => ui.note(
            RIGHT.below(80),
            "With no title page, the game opens in level 1. Switch it on to give it one.",
        ),
        _ if view.genre == Genre::Duel => {
            ui.note(RIGHT.below(160), "A duel ends on the story of its match.")
        }
        _ => CardView::ending(screens.ending.as_ref(), hero).draw(ui.canvas, PREVIEW),
    }
}

fn preview_level(ui: &mut Ui, view: &LevelView) {
    let Some(game) = &view.game else { return };
    let is_siege = view.genre == Genre::Siege;
    let corner = PREVIEW - Point::new(180, 172);
    thumbnail::draw(ui.canvas, &view.things, view.rules.theme, corner, 10);
    match &view.rules.briefing {
        Some(briefing) if is_siege => ui.note(Rect { height: 72, ..RIGHT.below(506) }, briefing),
        Some(_) => CardView::briefing(game).draw(ui.canvas, PREVIEW),
        None => {}
    }
    if !is_siege {
        let by = Point::new(0, BODY.y + BODY.height - HUD.height - HUD.y);
        let keys = [("←↑↓→".into(), "move"), ("Esc".into(), "menu")];
        draw::hud(&mut Shifted { canvas: ui.canvas, by }, game, None, &keys);
        let by = Point::new(PREVIEW.x - HUD.width / 2, corner.y);
        draw::goal::draw(
            &mut Shifted { canvas: ui.canvas, by },
            game,
            draw::MapView::default(),
            None,
        );
    }
}
