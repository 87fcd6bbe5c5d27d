//! The example games, as the More menu lists them.

use super::{games, packs};
use crate::draw::colours::{self, QUIET};
use crate::draw::{self, Rect};
use crate::screen::{Context, Example, Examples};
use crate::text::shortened;
use crate::ui::Rows;
use crate::world::{Point, TILE};

const PICTURE_SIDE: i32 = 70;
const EDIT_WIDTH: i32 = 100;
const COLUMNS: usize = 40;

/// Each game takes two rows: one plays it, and the other describes it and opens a copy.
pub(super) fn add_rows(examples: &Examples, rows: &mut Rows, context: &Context) {
    for Example { campaign, about, picture } in &examples.list {
        let name = campaign.name();
        let (upper, lower) = (rows.next_place(), rows.next_place());
        let ui = &mut *rows.ui;
        ui.item(upper.map(|row| row.beyond(PICTURE_SIDE + 4)), &name)
            .large()
            .wide()
            .value(campaign.progress(&context.store))
            .hint(about)
            .sends(games::pick(campaign.source.clone()));
        let button = lower.map(|row| row.beyond(row.width - EDIT_WIDTH));
        ui.button(button, &format!("Edit a copy of {name}"))
            .caption("Edit a copy")
            .hint("See how this game is made, and change it. The copy is your own.")
            .sends(packs::edit(&campaign.source, 1));
        let Some(lower) = lower else { continue };
        let mut lines = draw::wrapped(about, COLUMNS);
        if lines.len() > 2 {
            lines[1] = shortened(&lines[1..].join(" "), COLUMNS);
            lines.truncate(2);
        }
        draw::paragraph(ui.canvas, &lines, lower.at(PICTURE_SIDE + 16, 1), QUIET);
        if let Some(upper) = upper {
            let ground = Rect { width: PICTURE_SIDE, height: PICTURE_SIDE, ..upper }.grown(-1);
            ui.canvas.rectangle(ground, colours::BEIGE);
            ui.canvas.sprite(*picture, ground.middle() - Point::new(TILE / 2, TILE / 2));
        }
    }
}
