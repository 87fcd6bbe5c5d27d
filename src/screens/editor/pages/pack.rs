//! The pack's own keys, and the rules that all its levels start from.

use super::BODY;
use crate::draw::Rect;
use crate::pack::config::Config;
use crate::pack::json::Json;
use crate::pack::json_path::JsonPath;
use crate::pack::keys::{Description, Keyed, Role};
use crate::pack::kinds::Shape;
use crate::screens::editor::Editor;
use crate::screens::editor::form::ROW_HEIGHT;
use crate::screens::editor::ui::Ui;
use crate::store::draft::Setting;
use crate::world::Rules;

/// Those that bear on play. The rest are on the page of screens.
pub(super) fn rule_keys() -> Vec<Description> {
    Rules::descriptions().into_iter().filter(|key| key.role != Role::Looks).collect()
}

impl Editor {
    pub(super) fn lay_out_pack(&self, ui: &mut Ui) {
        let area = Rect { width: 520, ..BODY.beyond(92) };
        let top = JsonPath::default();
        let mut keys = Config::descriptions();
        keys.retain(|key| matches!(key.shape, Shape::Text | Shape::Number { .. }));
        // Beside hearts there are no lives.
        let own = Setting::all(&top, keys, &[&Json::object([("lives", Json::text("none"))])]);
        let height = own.len() as i32 * ROW_HEIGHT;
        ui.heading(area, "The game");
        self.form(ui, Rect { height, ..area.below(36) }, own);

        let area = area.below(height + 52);
        ui.heading(area, "Rules for all levels");
        self.form(ui, area.below(36), Setting::all(&top, rule_keys(), &[]));
    }
}
