//! The palette: everything that can be painted, to choose or to drag onto the map.

use super::BODY;
use crate::draw::colours::TEXT;
use crate::draw::{self, Rect};
use crate::editor::command::Command;
use crate::editor::level_view::LevelView;
use crate::editor::map::MapCommand;
use crate::pack::symbols::Thing;
use crate::ui::{Items, Ui};
use crate::world::Point;

pub(super) fn lay_out(ui: &mut Ui, view: &LevelView, brush: Thing) {
    let mut entries: Vec<_> = view.config.entries().collect();
    entries.sort_by_cached_key(|entry| !entry.thing.is_own());
    let chosen = entries.iter().position(|entry| entry.thing == brush).unwrap_or(0);
    let items = Items { name: "tiles", count: entries.len(), size: Point::new(176, 36), chosen };
    for (index, area) in ui.list(BODY, items) {
        let (thing, title) = (entries[index].thing, entries[index].title());
        let command = choose(ui, area, thing);
        ui.card(area, &title)
            .on(thing == brush)
            .default_if(index == chosen)
            .hint(view.explain(thing))
            .sends(command);
        draw::swatch(ui.canvas, view.board().picture_of(thing), area.at(7, 7));
        ui.label(area.beyond(36), &title, TEXT);
    }
}

/// The command of a tile's button. If the pointer is on the button, a drag can start there.
pub(in crate::editor) fn choose(ui: &Ui, button: Rect, thing: Thing) -> Command {
    Command::Map(MapCommand::ChooseTile(thing, ui.pointer().filter(|&at| button.contains(at))))
}
