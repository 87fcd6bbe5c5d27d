//! The Game page: the pack's own keys, and the rules that all of its levels start from.

use super::{BODY, Selection};
use crate::draw::Rect;
use crate::editor::document::Document;
use crate::editor::form::{ROW_HEIGHT, form, short_form};
use crate::pack::config::Config;
use crate::pack::json::Json;
use crate::pack::json_path::JsonPath;
use crate::pack::keys::{KeyInfo, KeyRole, Keyed};
use crate::pack::kinds::Shape;
use crate::store::draft::Setting;
use crate::ui::Ui;
use crate::world::Rules;

/// The rules that affect play. The others are on the Screens page.
pub(super) fn rule_keys() -> Vec<KeyInfo> {
    Rules::descriptions().into_iter().filter(|key| key.role != KeyRole::Cosmetic).collect()
}

pub(super) fn lay_out(ui: &mut Ui, document: &Document, selection: &Selection) {
    let area = Rect { width: 520, ..BODY.beyond(92) };
    let top = JsonPath::default();
    let mut keys = Config::descriptions();
    keys.retain(|key| matches!(key.shape, Shape::Text | Shape::Number { .. }));
    // A pack that has hearts has no lives, and shows "none" for them.
    let own = Setting::all(&top, keys, &[&Json::object([("lives", Json::text("none"))])]);
    let height = own.len() as i32 * ROW_HEIGHT;
    ui.heading(area, "The game");
    form(ui, Rect { height, ..area.below(36) }, "pack", document, own);

    let area = area.below(height + 52);
    ui.heading(area, "Rules for all levels");
    let mut settings = Setting::all(&top, rule_keys(), &[]);
    let words = Config::descriptions().into_iter().filter(|key| key.name == "words").collect();
    settings.extend(Setting::all(&top, words, &[]));
    short_form(ui, area.below(36), "pack rules", document, selection, settings);
}
