//! Turns the player's clicks, taps and keys into `click` orders, on a level that has `on click`.

use crate::draw::{Canvas, MapView, colours};
use crate::ui::{Binding, Device, Mouse, UiEvent, UiKey};
use crate::world::{Cell, Point, TILE, World};

/// Clicks what the cursor is on, or else the nearest thing that can be clicked.
pub(crate) const PICK: Binding =
    Binding { action: "pick", keys: &[UiKey::Character('v'), UiKey::Character('.')] };

/// How far from a moving thing a click still counts, in screen pixels.
const MOUSE_MARGIN: i32 = 8;
const FINGER_MARGIN: i32 = 24;

#[derive(Default)]
pub(crate) struct Clicker {
    /// The keyboard's cursor. It is used only on a level with no hero and no siege.
    cursor: Option<Cell>,
}

impl Clicker {
    pub fn has_own_cursor(world: &World) -> bool {
        world.level.cast.has_clicks && !world.has_hero() && world.siege.is_none()
    }

    pub fn cursor(&self) -> Option<Cell> {
        self.cursor
    }

    /// Returns the cell that this event clicks.
    pub fn on_event(
        &mut self,
        event: UiEvent,
        world: &World,
        view: MapView,
        device: &Device,
    ) -> Option<Cell> {
        match event {
            _ if !world.level.cast.has_clicks => None,
            UiEvent::MouseDown(Mouse::Left, at) if view.shows(view.to_map(at)) => {
                self.cursor = None;
                let margin = if device.is_touch { FINGER_MARGIN } else { MOUSE_MARGIN };
                cell_under(view.to_map(at), view.unscaled(margin), world)
            }
            _ if !Self::has_own_cursor(world) => None,
            UiEvent::KeyDown(UiKey::Enter | UiKey::Character(' ')) => {
                self.cursor.replace(self.cursor.unwrap_or(world.level.start))
            }
            _ => {
                let direction = event.repeating_key()?.direction()?;
                let next = self.cursor.map_or(world.level.start, |at| at.neighbour(direction));
                self.cursor = Some(next).filter(|&at| world.level.is_editable(at)).or(self.cursor);
                None
            }
        }
    }

    /// Returns the cell that the [`PICK`] key clicks. `cursor` is a siege's cursor.
    pub fn picked_cell(&self, world: &World, cursor: Option<Point>) -> Option<Cell> {
        let hero = world.wizard.position.cell();
        let ahead = if world.has_hero() { hero.neighbour(world.wizard.facing) } else { hero };
        let from = cursor.map(Cell::under).or(self.cursor).unwrap_or(ahead);
        if world.takes_any_click() {
            return Some(from);
        }
        world.clickable_cells().into_iter().min_by_key(|&cell| cell.distance_squared(from))
    }

    pub fn draw(&self, canvas: &mut dyn Canvas, view: MapView) {
        if let Some(cell) = self.cursor {
            let area = view.tile_at(cell.position());
            canvas.outline(area.grown(3), 5, colours::INK);
            canvas.outline(area.grown(2), 3, colours::CREAM);
        }
    }
}

/// A breed member may be between two cells, and moving, so a click near it counts.
fn cell_under(at: Point, margin: i32, world: &World) -> Option<Cell> {
    let cell = Cell::under(at);
    let reach = TILE / 2 + margin;
    let near = world.clickable_members().map(|member| member.position).filter(|position| {
        let gap = position.middle() - at;
        gap.x.abs().max(gap.y.abs()) <= reach
    });
    let member = near.min_by_key(|position| position.middle().distance_squared(at));
    let is_clickable = world.has_clickable_thing(cell) || world.takes_any_click();
    member.map(Point::cell).or(Some(cell).filter(|_| is_clickable && world.tiles.contains(cell)))
}
