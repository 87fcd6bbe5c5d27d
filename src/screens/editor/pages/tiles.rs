//! Everything that can be painted, to choose or to drag onto the map.

use super::BODY;
use crate::draw::{self, colours::TEXT};
use crate::screens::editor::Editor;
use crate::screens::editor::ui::{Items, Scroller, Ui};
use crate::world::Point;

impl Editor {
    pub(super) fn lay_out_tiles(&self, ui: &mut Ui) {
        let config = &self.view.config;
        let entries: Vec<_> = config.entries().collect();
        let brush = config.legend.thing(self.painter.brush);
        let chosen = entries.iter().position(|entry| entry.thing == brush).unwrap_or(0);
        let size = Point::new(176, 36);
        let items = Items { scroller: Scroller::Things, count: entries.len(), size, chosen };
        for (index, area) in ui.list(BODY, items) {
            let thing = entries[index].thing;
            ui.ground(area, thing == brush);
            draw::swatch(ui.canvas, self.view.board().picture_of(thing), area.at(7, 7));
            ui.label(area.beyond(36), &entries[index].title(), TEXT);
            ui.spot(area)
                .hint(self.view.explain(thing))
                .tries(move |editor| editor.choose_tile(thing));
        }
    }
}
