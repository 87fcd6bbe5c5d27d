//! The Hero page: who the hero is, what the hero can do, and the hero's own triggers.

use super::behaviours::{self, Subject};
use super::{BODY, Selection};
use crate::draw::{Rect, thumbnail};
use crate::editor::document::Document;
use crate::editor::form::short_form;
use crate::editor::lines::LineList;
use crate::pack::json_path::JsonPath;
use crate::pack::keys::Keyed;
use crate::pack::triggers::Owner;
use crate::store::draft::{Setting, ThingKind};
use crate::ui::Ui;
use crate::world::{Rules, Thing};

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
    let height = short_form(ui, area, "hero", document, selection, settings);
    let list = LineList::at(document.draft.nearest_key("hero_triggers"), Owner::Hero);
    let subject = Subject { kind: ThingKind::Hero, name: "hero".into(), list };
    behaviours::lay_out(ui, BODY.below(height.max(portrait.height) + 12), document, subject);
}
