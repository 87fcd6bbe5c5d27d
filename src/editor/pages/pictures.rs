//! The sheet of every picture. The Pictures page redraws one, and a popup gives one to a setting.

use super::BODY;
use crate::assets::sprite::drawing::Drawing;
use crate::assets::sprite::{BUILT_IN, Sprite};
use crate::draw::colours;
use crate::draw::{Picture, Rect, thumbnail};
use crate::editor::command::{Command, edit_then};
use crate::editor::document::Document;
use crate::editor::level_view::LevelView;
use crate::editor::popups::{self, Popup};
use crate::editor::{form, import};
use crate::pack::json::Json;
use crate::pack::json_path::PathStep;
use crate::pack::kinds::Shape;
use crate::store::draft::Setting;
use crate::text::titled;
use crate::ui::{ButtonRow, Items, Ui};
use crate::world::{Point, TILE};

pub(super) fn lay_out(ui: &mut Ui, document: &Document) {
    let verb = ui.by_device("Click", "Tap");
    ui.note(BODY.below(6), &format!("{verb} one to change it wherever this game shows it."));
    let mut row = ButtonRow(BODY.at(456, 0));
    row.button(ui, "Draw a new one")
        .hint("For an enemy, a tower or a screen to pick.")
        .sends(Command::PlacePicture("picture".into(), Drawing::blank(TILE as usize)));
    import::button(ui, row.next(112));
    sheet(ui, BODY.below(32), &document.view, Sprite::Gremlin, "", Command::Design);
}

/// The command that opens a popup to choose the picture for a setting.
pub(in crate::editor) fn chooser(setting: Setting) -> Command {
    Command::ShowPopup(Popup::new(move |ui, document, _| {
        let Shape::Picture(similar) = setting.key.shape else { return };
        let inside = popups::frame(ui, "Pick a picture", Point::new(664, 492));
        let value = setting.value(document.json());
        let mut row = ButtonRow(inside.at(0, 0));
        let target = setting.clone();
        row.button(ui, "Draw a new one").default_if(true).sends(edit_then(move |document| {
            let blank = Drawing::blank(TILE as usize);
            Ok(Command::Design(document.give_picture(&target, &name_for(&target), &blank)?))
        }));
        row.button(ui, "Change this one")
            .disabled_if(value.is_null(), "Pick a picture first.")
            .hint("Recolour it, or draw on it.")
            .sends(redraw(setting.clone(), name_for(&setting)));
        if setting.may_be_none() {
            row.button(ui, "None").on(value.is_null()).sends(form::set(&setting, setting.none()));
        }
        let choose = |name: String| form::set(&setting, Some(Json::text(name)));
        sheet(ui, inside.below(32), &document.view, similar, &value.as_typed(), choose);
    }))
}

/// The command that opens a setting's picture in the designer. A built-in picture, or one that
/// something else uses too, is copied first.
pub(super) fn redraw(setting: Setting, name_of_copy: String) -> Command {
    edit_then(move |document| {
        let value = setting.value(document.json());
        let mut name = value.as_typed().trim_end_matches(".png").to_owned();
        if Sprite::named(&name).is_some() || uses(document.json(), setting.key.name, value) > 1 {
            name = document.give_picture(&setting, &name_of_copy, &document.drawing(&name)?)?;
        }
        Ok(Command::Design(name))
    })
}

/// The pack's own pictures come first, then those like `similar`, and then the other built-in ones.
/// Letters, the editor's icons and walk cycles are left out.
fn all_pictures(view: &LevelView, similar: Sprite) -> Vec<(Sprite, &str)> {
    let mut built_in: Vec<_> = BUILT_IN.iter().map(|&(sprite, name, _)| (sprite, name)).collect();
    built_in.retain(|&(sprite, name)| {
        let is_icon =
            name.starts_with("tool_") || (name.starts_with("editor/") && sprite != Sprite::Flag);
        let is_usable = Sprite::named(name).is_some() && sprite.longest_side() <= 32;
        is_usable && !is_icon && !name.ends_with("_walk")
    });
    let similar: Vec<_> = similar.similar_names().collect();
    built_in.sort_by_cached_key(|(_, name)| !similar.contains(name));
    let own = view.art.own.iter().enumerate();
    own.map(|(index, own)| (Sprite::own(index), own.name.as_str())).chain(built_in).collect()
}

pub(super) fn sheet(
    ui: &mut Ui,
    area: Rect,
    view: &LevelView,
    similar: Sprite,
    chosen: &str,
    command_for: impl Fn(String) -> Command,
) {
    let pictures = all_pictures(view, similar);
    let size = Point::new(46, 46);
    for (index, place) in
        ui.list(area, Items { name: "sheet", count: pictures.len(), size, chosen: 0 })
    {
        let (sprite, name) = pictures[index];
        let label = titled(name.rsplit('/').next().unwrap_or(name));
        ui.region(place, &label).on(name == chosen).hint(name).sends(command_for(name.into()));
        let scale = if sprite.longest_side() > TILE as u32 { 1 } else { 2 };
        ui.canvas.rectangle(place, thumbnail::floor_of(view.rules.theme));
        let corner = place.middle() - Point::new(TILE / 2, TILE / 2);
        ui.canvas.sprite(Picture::of(sprite).scaled(scale), corner);
        if name == chosen || ui.is_highlighted(place) {
            let colour = if name == chosen { colours::GOLD } else { colours::CREAM };
            ui.canvas.outline(place.grown(1), 3, colour);
        }
    }
}

/// Counts the places, at any depth, where `key` has this value.
fn uses(json: &Json, key: &str, value: &Json) -> usize {
    let own = usize::from(json.get(key).is_some_and(|found| found.is_same_as(value)));
    let children = json.members().iter().map(|member| &member.json).chain(json.items());
    own + children.map(|child| uses(child, key, value)).sum::<usize>()
}

/// Names a new picture after its owner, such as `rat` or `rat_shot`.
fn name_for(setting: &Setting) -> String {
    let mut keys = setting.object_path.0.iter().rev().filter_map(|step| match step {
        PathStep::Key(key) => Some(key.as_str()),
        PathStep::Item(_) => None,
    });
    let owner = keys.find(|&key| key != "upgrades").unwrap_or_default();
    match setting.key.name {
        "sprite" | "picture" => owner.into(),
        key => format!("{owner}_{key}"),
    }
}
