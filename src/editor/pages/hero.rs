//! The Hero page: who the hero is, what the hero can do, and the hero's own triggers.

use super::behaviours::{self, Subject};
use super::{BODY, Selection, pictures};
use crate::assets::sprite::drawing::Drawing;
use crate::assets::sprite::{BUILT_IN, Sprite};
use crate::draw::{Rect, hero_sprite, thumbnail};
use crate::editor::command::{Command, edit};
use crate::editor::document::Document;
use crate::editor::form::short_form;
use crate::editor::lines::LineList;
use crate::editor::popups::{self, Popup};
use crate::pack::json_path::JsonPath;
use crate::pack::keys::Keyed;
use crate::pack::triggers::Owner;
use crate::store::draft::{Setting, ThingKind};
use crate::ui::{ButtonRow, Ui};
use crate::world::{Direction, Hero, Point, Rules, TILE, Thing};

pub(super) const KEYS: [&str; 7] =
    ["hero", "powers", "walks", "wizard_cooldown", "attack", "dash_cooldown", "mouse_aim"];

pub(super) fn lay_out(ui: &mut Ui, document: &Document, selection: &Selection) {
    let view = &document.view;
    let portrait = Rect { width: 104, height: 104, ..BODY };
    ui.canvas.rectangle(portrait, thumbnail::floor_of(view.rules.theme));
    ui.canvas.sprite(view.board().picture_of(Thing::Start).scaled(3), portrait.at(42, 42));
    // A key that this level has for itself is changed there. Any other is changed for every level.
    let setting_for = |key: crate::pack::keys::KeyInfo| {
        let path = document.draft.nearest_key(key.name).parent();
        let parents = if path == JsonPath::default() { vec![] } else { vec![document.json()] };
        Setting::all(&path, vec![key], &parents)
    };
    let keys = Rules::descriptions().into_iter().filter(|key| KEYS.contains(&key.name));
    let area = BODY.beyond(portrait.width + 12);
    let settings = keys.flat_map(setting_for).collect();
    picture_buttons(ui, area, view.rules.heroes[0]);
    let height = 32 + short_form(ui, area.below(32), "hero", document, selection, settings);
    let list = LineList::at(document.draft.nearest_key("hero_triggers"), Owner::Hero);
    let subject = Subject { kind: ThingKind::Hero, name: "hero".into(), list };
    behaviours::lay_out(ui, BODY.below(height.max(portrait.height) + 12), document, subject);
}

fn picture_name(hero: Hero, facing: Direction) -> &'static str {
    BUILT_IN[hero_sprite(hero, facing).index()].1
}

fn picture_buttons(ui: &mut Ui, area: Rect, hero: Hero) {
    const NO_PICTURES: &str = "Only a hero who walks has these pictures.";
    let chooser = Popup::new(move |ui, document, _| {
        let inside = popups::frame(ui, "Pick the hero's picture", Point::new(664, 492));
        let choose = |name: String| edit(move |it| give_picture(it, hero, &name));
        pictures::sheet(ui, inside, &document.view, Sprite::Crate, "", choose);
    });
    let mut row = ButtonRow(area.at(0, 0));
    row.button(ui, "Pick a picture")
        .disabled_if(!hero.walks(), NO_PICTURES)
        .hint("The hero then looks like it in all 4 directions.")
        .sends(Command::ShowPopup(chooser));
    for (facing, word) in [
        (Direction::Left, "left"),
        (Direction::Right, "right"),
        (Direction::Up, "up"),
        (Direction::Down, "down"),
    ] {
        row.button(ui, &format!("Draw {word}"))
            .disabled_if(!hero.walks(), NO_PICTURES)
            .hint(format!("Change the picture of the hero facing {word}."))
            .sends(Command::Design(picture_name(hero, facing).into()));
    }
}

/// Replaces the hero's 4 pictures, as one undo step. Creatures face right, so the left one is flipped.
fn give_picture(document: &mut Document, hero: Hero, name: &str) -> Result<(), String> {
    let right = Drawing::fitted(&document.drawing(name)?.bitmap(), TILE as usize);
    let mut left = right.clone();
    (0..left.frames.len()).for_each(|frame| left.flip(frame));
    let Document { draft, storage, .. } = document;
    draft.try_edit(|draft| {
        for facing in Direction::ALL {
            let drawing = if facing == Direction::Left { &left } else { &right };
            let png = drawing.bitmap().encode().map_err(|error| error.to_string())?;
            storage.put_picture(draft, picture_name(hero, facing), png.into());
        }
        Ok(())
    })
}
