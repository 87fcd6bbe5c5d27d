//! The sheet of every picture: to redraw one for the whole game, or to give one to something.

use super::BODY;
use crate::assets::sprite::drawing::Drawing;
use crate::assets::sprite::{BUILT_IN, Sprite};
use crate::draw::colours::{self, QUIET};
use crate::draw::{Picture, Rect, thumbnail};
use crate::pack::json::Json;
use crate::pack::json_path::Step;
use crate::pack::kinds::Shape;
use crate::screens::editor::commands::Command;
use crate::screens::editor::ui::{Items, Outcome, Row, Scroller, Spot, Ui};
use crate::screens::editor::{Editor, popups};
use crate::store::draft::Setting;
use crate::world::{Point, TILE};

const CELL: Point = Point::new(46, 46);

impl Editor {
    /// The pack's own first, then those that are `like` this one, and then the rest of ours. Letters,
    /// the editor's own icons and our walk cycles are left out.
    fn sheet(&self, like: Sprite) -> Vec<(Sprite, String)> {
        let art = &self.view.art;
        let is_shown = |&&(sprite, name, _): &&(Sprite, &str, _)| {
            let is_tool = name.starts_with("tool_")
                || (name.starts_with("editor/") && sprite != Sprite::Flag);
            Sprite::named(name).is_some()
                && sprite.longest_side() <= 32
                && !is_tool
                && !name.ends_with("_walk")
        };
        let mut ours: Vec<_> = BUILT_IN.iter().filter(is_shown).collect();
        let alike: Vec<_> = like.alike().collect();
        ours.sort_by_key(|(_, name, _)| !alike.contains(name));
        let own =
            art.own.iter().enumerate().map(|(index, own)| (Sprite::own(index), own.name.clone()));
        own.chain(ours.into_iter().map(|&(sprite, name, _)| (sprite, name.to_owned()))).collect()
    }

    /// `offer` says what the button of each does.
    fn lay_out_sheet(
        &self,
        ui: &mut Ui,
        area: Rect,
        scroller: Scroller,
        like: Sprite,
        chosen: &str,
        offer: impl Fn(&mut Spot, String),
    ) {
        let sheet = self.sheet(like);
        for (index, place) in
            ui.list(area, Items { scroller, count: sheet.len(), size: CELL, chosen: 0 })
        {
            let (sprite, name) = sheet[index].clone();
            let scale = if sprite.longest_side() > TILE as u32 { 1 } else { 2 };
            ui.canvas.rectangle(place, thumbnail::floor_of(self.view.rules.theme));
            let corner = place.middle() - Point::new(TILE / 2, TILE / 2);
            ui.canvas.sprite(Picture::of(sprite).scaled(scale), corner);
            if name == chosen || ui.is_pointed(place) {
                let colour = if name == chosen { colours::GOLD } else { colours::CREAM };
                ui.canvas.outline(place.grown(1), 3, colour);
            }
            offer(ui.spot(place).hint(&name), name);
        }
    }

    pub(super) fn lay_out_pictures(&self, ui: &mut Ui) {
        let words = "Click one to change it wherever this game shows it.";
        ui.label(Rect { height: 24, ..BODY }, words, QUIET);
        let offer = |spot: &mut Spot, name: String| spot.tries(move |editor| editor.design(&name));
        self.lay_out_sheet(ui, BODY.below(32), Scroller::Things, Sprite::Gremlin, "", offer);
        let mut row = Row(BODY.at(462, 0));
        row.button(ui, "Draw a new one")
            .hint("For an enemy, a tower or a screen to pick.")
            .tries(|editor| editor.place_picture("picture", &Drawing::blank(TILE as usize)));
        row.button(ui, "From a file…")
            .hint("Type the path of a PNG, or drop one on the window.")
            .asks(Command::TakeInFile);
    }

    pub(in crate::screens::editor) fn offer_pictures(&mut self, setting: Setting) {
        let Shape::Picture(like) = setting.key.shape else { return };
        self.show(move |editor, ui| {
            let inside = popups::frame(ui, "Pick a picture", Point::new(664, 492));
            let value = setting.value(editor.draft.json());
            let offer = |spot: &mut Spot, name: String| {
                let setting = setting.clone();
                spot.tries(move |editor| editor.draft.set(&setting, Some(Json::text(&name))));
            };
            let chosen = value.as_typed();
            editor.lay_out_sheet(ui, inside.below(32), Scroller::Popup, like, &chosen, offer);
            let mut row = Row(inside.at(0, 0));
            let fresh = setting.clone();
            row.button(ui, "Draw a new one").tries(move |editor| {
                let blank = Drawing::blank(TILE as usize);
                let name = editor.give_picture(&fresh, &name_for(&fresh), &blank)?;
                editor.design(&name)
            });
            if !value.is_null() {
                let setting = setting.clone();
                let change = row.button(ui, "Change this one").hint("Recolour it, or draw on it.");
                change.tries(move |editor| editor.redraw(&setting, &name_for(&setting)));
            }
            if setting.may_be_none() {
                let setting = setting.clone();
                row.switch(ui, "None", value.is_null())
                    .tries(move |editor| editor.draft.set(&setting, setting.none()));
            }
        });
    }

    /// One of ours, or one that something else shows too, is copied first under a name like `wanted`.
    pub(super) fn redraw(&mut self, setting: &Setting, wanted: &str) -> Outcome {
        let value = setting.value(self.draft.json());
        let mut name = value.as_typed().trim_end_matches(".png").to_owned();
        if Sprite::named(&name).is_some() || uses(self.draft.json(), setting.key.name, value) > 1 {
            name = self.give_picture(setting, wanted, &self.drawing_named(&name)?)?;
        }
        self.design(&name)
    }

    /// As one step. Returns the picture's name.
    pub(in crate::screens::editor) fn give_picture(
        &mut self,
        setting: &Setting,
        wanted: &str,
        drawing: &Drawing,
    ) -> Result<String, String> {
        let name = self.storage.unused_picture(&self.draft, wanted);
        let png = drawing.bitmap().encode().map_err(|error| error.to_string())?;
        self.draft.try_edit(|draft| {
            self.storage.put_picture(draft, &name, png.into());
            draft.set(setting, Some(Json::text(&name)))
        })?;
        Ok(name)
    }
}

/// How many times, at any depth, `key` has this value.
fn uses(json: &Json, key: &str, value: &Json) -> usize {
    let own = usize::from(json.get(key).is_some_and(|found| found.is_same_as(value)));
    let children = json.members().iter().map(|member| &member.json).chain(json.items());
    own + children.map(|child| uses(child, key, value)).sum::<usize>()
}

/// After what has the picture: `rat`, or `rat_shot`.
fn name_for(setting: &Setting) -> String {
    let mut keys = setting.holder.0.iter().rev().filter_map(|step| match step {
        Step::Key(key) => Some(key.as_str()),
        Step::Item(_) => None,
    });
    let owner = keys.find(|&key| key != "upgrades").unwrap_or_default();
    match setting.key.name {
        "sprite" | "picture" => owner.into(),
        key => format!("{owner}_{key}"),
    }
}
