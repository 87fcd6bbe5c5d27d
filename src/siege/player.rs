//! One person's part in building: where they point, what they have chosen, and the orders that
//! their clicks and keys become.

use super::{BuildRequest, facts};
use crate::draw::{MapView, Rgba, colours};
use crate::text::titled;
use crate::ui::{Binding, Device, Mouse, NewControl, UiEvent, UiKey};
use crate::world::siege::{Order, Siege, Tower, TowerKindId};
use crate::world::{Cell, Direction, Point, TILE, World};
use std::time::Duration;

/// Which of the controls a player has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Controls {
    /// One person builds alone, and the mouse and the keys move the same cursor.
    #[default]
    Both,
    Mouse,
    Keys,
}

impl Controls {
    /// The label on a player's cursor and card. One person alone needs none.
    pub(super) fn label(self) -> Option<&'static str> {
        match self {
            Self::Both => None,
            Self::Mouse => Some("P1"),
            Self::Keys => Some("P2"),
        }
    }

    pub(super) fn colour(self) -> Rgba {
        if self == Self::Keys { colours::ICE } else { colours::GOLD }
    }

    /// Gives a button its keys, if this player has the keys. The web page lists only the first
    /// player's buttons.
    pub(super) fn bind<'u, 'a>(
        self,
        button: NewControl<'u, 'a>,
        binding: Binding,
    ) -> NewControl<'u, 'a> {
        match self {
            Self::Both => button.binding(binding).shows_key(),
            Self::Mouse => button,
            Self::Keys => button.binding(binding).shows_key().unlisted(),
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Chosen {
    #[default]
    Nothing,
    /// A kind of tower, which stays chosen so that several can be built.
    Kind(TowerKindId),
    Tower(Cell),
}

/// A tip about the chosen card or the next wave. It holds no place in the shop, because rewinding
/// or research can change the shop while it shows.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Tip {
    ChosenCard,
    NextWave,
}

#[derive(Default)]
pub(super) struct Player {
    pub controls: Controls,
    pub chosen: Chosen,
    /// The cell under the mouse, or the last cell of the keyboard's cursor.
    pub cell: Option<Cell>,
    /// Whether the direction keys move the cursor instead of the hero.
    pub has_cursor: bool,
    /// A tip that a key has shown, and the time when it goes.
    pub tip: Option<(Tip, Duration)>,
    is_dragging: bool,
    /// The towers that a finger's stroke would build. They are offered when it is lifted.
    planned: Vec<Order>,
}

impl Player {
    pub fn new(controls: Controls, cell: Option<Cell>, world: &World) -> Self {
        let mut player = Self { controls, cell, ..Self::default() };
        if controls == Controls::Keys {
            player.show_cursor(world);
        }
        player
    }

    pub fn end_drag(&mut self) {
        self.is_dragging = false;
        self.planned.clear();
    }

    /// Drops a tip whose time is over, and a choice that has left the shop or the map.
    pub fn on_frame(&mut self, now: Duration, siege: &Siege) {
        self.tip.take_if(|(_, until)| *until <= now);
        let is_gone = match self.chosen {
            Chosen::Nothing => false,
            Chosen::Kind(kind) => !siege.shop.contains(&kind),
            Chosen::Tower(_) => self.chosen_tower(siege).is_none(),
        };
        if is_gone {
            self.choose(Chosen::Nothing);
        }
    }

    /// Returns None if the event is for the hero.
    pub fn on_event(
        &mut self,
        event: UiEvent,
        world: &World,
        view: MapView,
        device: &Device,
    ) -> Option<BuildRequest> {
        let siege = world.siege.as_deref()?;
        let request = match event {
            UiEvent::PointerMoved(at) => self.move_pointer(cell_at(view.to_map(at), view), siege),
            UiEvent::MouseDown(Mouse::Left, at) => {
                let mut at = view.to_map(at);
                if device.is_touch && !matches!(self.chosen, Chosen::Kind(_)) {
                    at = tower_near_finger(at, view, siege).unwrap_or(at);
                }
                self.click(cell_at(at, view), world, siege)
            }
            UiEvent::MouseDown(Mouse::Right, _) => {
                self.choose(Chosen::Nothing);
                BuildRequest::Nothing
            }
            UiEvent::MouseUp(..) => self.release(world, siege),
            UiEvent::KeyDown(UiKey::Enter | UiKey::Character(' ')) if self.has_cursor => {
                self.use_cell(self.pointed_cell()?, world, siege)
            }
            _ if self.has_cursor || !world.has_hero() => {
                let direction = event.repeating_key()?.direction()?;
                self.show_cursor(world);
                self.move_cursor(direction, world);
                BuildRequest::Nothing
            }
            _ => return None,
        };
        let is_finger_down = device.is_touch && !matches!(event, UiEvent::KeyDown(_));
        match request {
            BuildRequest::Orders(orders) if is_finger_down && self.chosen != Chosen::Nothing => {
                self.planned.extend(orders);
                Some(BuildRequest::Nothing)
            }
            request => Some(request),
        }
    }

    pub fn show_cursor(&mut self, world: &World) {
        self.cell.get_or_insert(world.wizard.position.cell());
        self.has_cursor = true;
    }

    fn move_cursor(&mut self, direction: Direction, world: &World) {
        let next = self.cell.map(|cell| cell.neighbour(direction));
        self.cell = next.filter(|&next| world.level.is_editable(next)).or(self.cell);
        self.tip = None;
        if let Chosen::Tower(_) = self.chosen {
            self.choose(Chosen::Nothing);
        }
    }

    /// A drag keeps aiming, or draws a line of walls.
    fn move_pointer(&mut self, to: Option<Cell>, siege: &Siege) -> BuildRequest {
        let before = std::mem::replace(&mut self.cell, to);
        self.has_cursor = false;
        match (self.chosen, to) {
            _ if !self.is_dragging || to == before => BuildRequest::Nothing,
            (Chosen::Kind(kind), Some(cell)) => {
                let mut line = before.unwrap_or(cell).line_to(cell);
                line.retain(|&cell| Some(cell) != before && siege.tower_at(cell).is_none());
                BuildRequest::Orders(
                    line.into_iter().map(|cell| build(kind, cell, siege)).collect(),
                )
            }
            (Chosen::Nothing, Some(cell)) => BuildRequest::Orders(vec![Order::Aim(cell.into())]),
            _ => BuildRequest::Nothing,
        }
    }

    fn click(&mut self, cell: Option<Cell>, world: &World, siege: &Siege) -> BuildRequest {
        self.cell = cell;
        self.has_cursor = false;
        let Some(cell) = cell else { return BuildRequest::Nothing };
        let request = self.use_cell(cell, world, siege);
        let has_order = matches!(request, BuildRequest::Orders(_));
        self.is_dragging =
            has_order && (self.chosen == Chosen::Nothing || self.is_building_walls(siege));
        request
    }

    /// Offers to build what a finger's stroke has planned.
    fn release(&mut self, world: &World, siege: &Siege) -> BuildRequest {
        let orders = std::mem::take(&mut self.planned);
        self.end_drag();
        let (Chosen::Kind(kind), 1..) = (self.chosen, orders.len()) else {
            return BuildRequest::Nothing;
        };
        let kind = &siege.kinds[kind.0];
        let cost = facts::coins(kind.ranks[0].cost.saturating_mul(orders.len() as u32), world);
        let question = match orders.len() {
            1 => format!("Build {} here for {cost}?", titled(&kind.name)),
            count => format!("Build {count} × {} for {cost}?", titled(&kind.name)),
        };
        BuildRequest::Confirm(question, orders)
    }

    /// What a click or Enter does on the map.
    fn use_cell(&mut self, cell: Cell, world: &World, siege: &Siege) -> BuildRequest {
        if siege.tower_at(cell).is_some() {
            self.choose(Chosen::Tower(cell));
        } else if self.would_aim(cell, world, siege) {
            self.choose(Chosen::Nothing);
            return BuildRequest::Orders(vec![Order::Aim(cell.into())]);
        } else if let Chosen::Kind(kind) = self.chosen {
            return BuildRequest::Orders(vec![build(kind, cell, siege)]);
        } else if self.chosen != Chosen::Nothing {
            self.choose(Chosen::Nothing);
        } else if world.tiles[cell].terrain().takes_towers() {
            return BuildRequest::Refuse("choose a tower from the bar below first");
        }
        BuildRequest::Nothing
    }

    /// With a tower that is aimed by hand, a click aims unless it could mean something else.
    pub fn would_aim(&self, cell: Cell, world: &World, siege: &Siege) -> bool {
        siege.has_manual_tower()
            && (self.chosen == Chosen::Nothing || !world.tiles[cell].terrain().takes_towers())
    }

    pub fn is_building_walls(&self, siege: &Siege) -> bool {
        let Chosen::Kind(TowerKindId(index)) = self.chosen else { return false };
        siege.kinds[index].ranks[0].is_wall() && siege.kinds[index].triggers.is_empty()
    }

    pub fn choose(&mut self, chosen: Chosen) {
        self.chosen = chosen;
        self.end_drag();
    }

    /// The player with the keys points at nothing while the arrows move the hero.
    pub fn pointed_cell(&self) -> Option<Cell> {
        self.cell.filter(|_| self.has_cursor || self.controls != Controls::Keys)
    }

    pub fn shows(&self, tip: Tip) -> bool {
        self.tip.is_some_and(|(shown, _)| shown == tip)
    }

    pub fn chosen_tower<'a>(&self, siege: &'a Siege) -> Option<&'a Tower> {
        let Chosen::Tower(cell) = self.chosen else { return None };
        standing_tower(cell, siege)
    }

    /// The tower that Upgrade and Sell act on: the chosen one, or else the one that is pointed at.
    pub fn active_tower<'a>(&self, siege: &'a Siege) -> Option<&'a Tower> {
        self.chosen_tower(siege).or_else(|| standing_tower(self.pointed_cell()?, siege))
    }
}

/// The cell at a map position, if that is in view.
fn cell_at(at: Point, view: MapView) -> Option<Cell> {
    view.shows(at).then(|| Cell::under(at))
}

/// A finger is wider than a tile, so a tap near a tower means that tower.
fn tower_near_finger(at: Point, view: MapView, siege: &Siege) -> Option<Point> {
    let middles = siege.towers.iter().map(|tower| tower.cell.position().middle());
    let near =
        middles.filter(|middle| middle.distance_squared(at) <= view.unscaled(3 * TILE / 2).pow(2));
    near.min_by_key(|middle| middle.distance_squared(at))
}

fn standing_tower(cell: Cell, siege: &Siege) -> Option<&Tower> {
    siege.tower_at(cell).filter(|tower| tower.removed_at.is_none())
}

fn build(kind: TowerKindId, cell: Cell, siege: &Siege) -> Order {
    Order::Build(siege.kinds[kind.0].name.clone(), cell.into())
}
