//! The card that introduces an enemy before the first wave that has it.

use super::Builder;
use super::controls::WAVE_BUTTON;
use super::drawing::above;
use super::player::Chosen;
use crate::draw::colours::{self, ACCENT, TEXT};
use crate::draw::{self, Picture, Rect};
use crate::game::Game;
use crate::text::{shortened, titled};
use crate::ui::Ui;
use crate::world::siege::Siege;
use crate::world::{Breed, Point, TILE};

const COLUMNS: usize = 27;
const MOST_LINES: usize = 3;
const PORTRAIT_SIDE: i32 = 64;

/// An enemy of the next wave that has a help line, and that no earlier wave or level has had.
fn find<'a>(game: &'a Game, siege: &Siege) -> Option<&'a Breed> {
    let earlier_levels = game.pack().levels().take(game.level() - 1);
    let earlier_waves = earlier_levels
        .filter_map(|level| level.siege.as_deref())
        .flat_map(|plan| &plan.waves)
        .chain(siege.plan.waves.iter().take(siege.waves.begun as usize));
    let known: Vec<_> =
        earlier_waves.flat_map(|wave| &wave.groups).map(|group| group.breed).collect();
    let new = siege.next_wave()?.groups.iter().filter(|group| !known.contains(&group.breed));
    new.map(|group| game.world().level.breed(group.breed)).find(|breed| breed.help.is_some())
}

impl Builder {
    /// The card shows between waves. It hides while a player points at the map behind it.
    pub(super) fn introduce_enemy(&self, ui: &mut Ui, game: &Game, siege: &Siege) {
        if siege.waves.is_under_way() {
            return;
        }
        let Some(breed) = find(game, siege) else { return };
        let heading = format!("New enemy: {}", titled(&breed.name));
        let help = breed.help.as_deref().unwrap_or_default();
        if ui.device.is_touch && ui.question().is_none() && self.player.chosen == Chosen::Nothing {
            ui.layout.status = format!("{heading}. {help}");
        }
        let area = above(WAVE_BUTTON, 308, PORTRAIT_SIDE + 12);
        let is_in_the_way = self.players().any(|player| {
            let tile = player.pointed_cell().map(|cell| self.view.tile_at(cell.position()));
            tile.and_then(|tile| tile.within(area)).is_some()
                || player.chosen_tower(siege).is_some()
        });
        if is_in_the_way {
            return;
        }
        draw::panel(ui.canvas, area);
        let portrait = Rect::new(area.x + 6, area.y + 6, PORTRAIT_SIDE, PORTRAIT_SIDE);
        ui.canvas.rectangle(portrait, colours::BEIGE);
        let at = portrait.middle() - Point::new(TILE / 2, TILE / 2);
        ui.canvas.sprite(Picture::of(breed.sprite).scaled(2), at);
        ui.canvas.text(&shortened(&heading, COLUMNS), area.at(80, 9), ACCENT);
        let mut lines = draw::wrapped(help, COLUMNS);
        lines.truncate(MOST_LINES);
        draw::paragraph(ui.canvas, &lines, area.at(80, 27), TEXT);
    }
}
