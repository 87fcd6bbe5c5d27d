//! The player's side of a siege: choosing towers, pointing at the map, and turning that into
//! orders. The rules are in `world/siege/`, and see only the orders.

mod advice;
mod branches;
mod controls;
mod drawing;
mod facts;
mod result;
#[cfg(test)]
mod tests;

pub(crate) use branches::{BRANCH_KEYS, keys_in as branch_keys};
pub(crate) use controls::{CARD_KEYS, KEYS, PAUSE, card_keys};
pub(crate) use drawing::{banner, draw_status};
pub(crate) use facts::{describe_research, picture_of_research};
pub(crate) use result::{draw_stars, result_figures};

use crate::draw::{FIELD, MapView};
use crate::screen::{MapCamera, Subject};
use crate::text::titled;
use crate::ui::{Device, Mouse, UiEvent, UiKey};
use crate::world::siege::{Order, Siege, Tower, TowerKindId};
use crate::world::{Cell, Direction, Point, TILE, World};
use std::time::Duration;

const TIP_TIME: Duration = Duration::from_secs(4);

/// How many ticks are run in the time of one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Pace {
    #[default]
    Single = 1,
    Double = 2,
    Quadruple = 4,
}

/// The message of a siege's control.
#[derive(Clone)]
pub(crate) enum SiegeCommand {
    /// Chooses a card of the shop. The keyboard's cursor is shown if it was chosen by its key.
    Choose {
        kind: TowerKindId,
        by_key: bool,
    },
    Cancel,
    MoreCards,
    ToggleCursor,
    ShowNextWave,
    TogglePause,
    SetPace(Pace),
    /// Changes the pace and leaves a pause as it is.
    NextPace,
    /// Chooses the tower on this cell, and gives it an order.
    ToTower(Cell, Order),
    Give(Vec<Order>),
    CallWave,
    GoBack,
}

/// What the builder wants from the game.
pub(crate) enum BuildRequest {
    Nothing,
    Orders(Vec<Order>),
    /// On a touch screen, the player must answer this question before the orders are given.
    Confirm(String, Vec<Order>),
    Refuse(&'static str),
    /// Go back to just before the latest wave.
    GoBack,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Chosen {
    #[default]
    Nothing,
    /// A kind of tower, which stays chosen so that several can be built.
    Kind(TowerKindId),
    Tower(Cell),
}

/// A tip about the chosen card or the next wave. It holds no place in the shop, because rewinding
/// or research can change the shop while it shows.
#[derive(Clone, Copy, PartialEq)]
enum Tip {
    ChosenCard,
    NextWave,
}

#[derive(Default)]
pub(crate) struct Builder {
    pub pace: Pace,
    pub is_paused: bool,
    chosen: Chosen,
    shop_page: usize,
    pub view: MapView,
    /// The mouse's position on the map, or the middle of the cursor's cell.
    pointer: Option<Point>,
    /// Whether the direction keys move the cursor instead of the hero.
    has_cursor: bool,
    is_dragging: bool,
    /// The towers that a finger's stroke would build. They are offered when it is lifted.
    planned: Vec<Order>,
    /// A tip that a key has shown, and the time when it goes.
    tip: Option<(Tip, Duration)>,
    /// This time runs during a pause too, for animations.
    age: Duration,
}

impl Builder {
    /// The builder for a level that begins or begins again. None if the level is not a siege.
    pub fn for_level(world: &World, earlier: Option<&Self>) -> Option<Self> {
        let pointer = earlier.and_then(|builder| builder.pointer);
        let view = MapCamera::default().view(Subject::of(world));
        world.siege.as_ref().map(|_| Self { pointer, view, ..Self::default() })
    }

    /// The map position of the keyboard's cursor, if it is in use.
    pub fn cursor(&self) -> Option<Point> {
        self.pointer.filter(|_| self.has_cursor)
    }

    pub fn end_drag(&mut self) {
        self.is_dragging = false;
        self.planned.clear();
    }

    pub fn on_frame(&mut self, elapsed: Duration, world: &World) {
        let Some(siege) = world.siege.as_deref() else { return };
        self.age += elapsed;
        self.tip.take_if(|(_, until)| *until <= self.age);
        let is_gone = match self.chosen {
            Chosen::Nothing => false,
            Chosen::Kind(kind) => !siege.shop.contains(&kind),
            Chosen::Tower(_) => self.chosen_tower(siege).is_none(),
        };
        if is_gone {
            self.choose(Chosen::Nothing);
        }
    }

    pub fn on_command(&mut self, command: &SiegeCommand, world: &World) -> BuildRequest {
        self.tip = None;
        match *command {
            SiegeCommand::Choose { kind, by_key } => {
                self.choose(Chosen::Kind(kind));
                if by_key {
                    self.show_cursor(world);
                    self.tip = Some((Tip::ChosenCard, self.age + TIP_TIME));
                }
            }
            SiegeCommand::Cancel if self.chosen == Chosen::Nothing => self.has_cursor = false,
            SiegeCommand::Cancel => self.choose(Chosen::Nothing),
            SiegeCommand::MoreCards => self.shop_page += 1,
            SiegeCommand::ToggleCursor if self.has_cursor => self.has_cursor = false,
            SiegeCommand::ToggleCursor => self.show_cursor(world),
            SiegeCommand::ShowNextWave => self.tip = Some((Tip::NextWave, self.age + TIP_TIME)),
            SiegeCommand::TogglePause => self.is_paused = !self.is_paused,
            SiegeCommand::NextPace => {
                self.pace = match self.pace {
                    Pace::Single => Pace::Double,
                    Pace::Double => Pace::Quadruple,
                    Pace::Quadruple => Pace::Single,
                }
            }
            SiegeCommand::SetPace(pace) => {
                self.pace = pace;
                self.is_paused = false;
            }
            SiegeCommand::ToTower(cell, ref order) => {
                self.chosen = Chosen::Tower(cell);
                return BuildRequest::Orders(vec![order.clone()]);
            }
            SiegeCommand::Give(ref orders) => return BuildRequest::Orders(orders.clone()),
            SiegeCommand::CallWave => {
                self.is_paused = false;
                return BuildRequest::Orders(vec![Order::Wave]);
            }
            SiegeCommand::GoBack => return BuildRequest::GoBack,
        }
        BuildRequest::Nothing
    }

    /// Returns None if the event is for the hero.
    pub fn on_event(
        &mut self,
        event: UiEvent,
        world: &World,
        device: &Device,
    ) -> Option<BuildRequest> {
        let siege = world.siege.as_deref()?;
        let request = match event {
            UiEvent::PointerMoved(at) => self.move_pointer(self.view.to_map(at), siege),
            UiEvent::MouseDown(Mouse::Left, at) => {
                self.click(self.view.to_map(at), world, siege, device)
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

    fn show_cursor(&mut self, world: &World) {
        let cell = self.pointed_cell().unwrap_or(world.wizard.position.cell());
        self.pointer = Some(cell.position().middle());
        self.has_cursor = true;
    }

    fn move_cursor(&mut self, direction: Direction, world: &World) {
        let next = self.pointed_cell().map(|cell| cell.neighbour(direction));
        if let Some(next) = next.filter(|&next| world.level.is_editable(next)) {
            self.pointer = Some(next.position().middle());
        }
        self.tip = None;
        if let Chosen::Tower(_) = self.chosen {
            self.choose(Chosen::Nothing);
        }
    }

    /// A drag keeps aiming, or draws a line of walls.
    fn move_pointer(&mut self, at: Point, siege: &Siege) -> BuildRequest {
        let before = self.pointed_cell();
        self.pointer = Some(at);
        self.has_cursor = false;
        match (self.chosen, self.pointed_cell()) {
            (_, cell) if !self.is_dragging || cell == before => BuildRequest::Nothing,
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

    fn click(&mut self, at: Point, world: &World, siege: &Siege, device: &Device) -> BuildRequest {
        self.pointer = Some(at);
        self.has_cursor = false;
        if device.is_touch && !matches!(self.chosen, Chosen::Kind(_)) {
            // A finger is wider than a tile, so a tap near a tower means that tower.
            let middles = siege.towers.iter().map(|tower| tower.cell.position().middle());
            let near = middles.filter(|middle| {
                middle.distance_squared(at) <= self.view.unscaled(3 * TILE / 2).pow(2)
            });
            self.pointer = near.min_by_key(|middle| middle.distance_squared(at)).or(self.pointer);
        }
        let Some(cell) = self.pointed_cell() else { return BuildRequest::Nothing };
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
    fn would_aim(&self, cell: Cell, world: &World, siege: &Siege) -> bool {
        siege.has_manual_tower()
            && (self.chosen == Chosen::Nothing || !world.tiles[cell].terrain().takes_towers())
    }

    fn is_building_walls(&self, siege: &Siege) -> bool {
        let Chosen::Kind(TowerKindId(index)) = self.chosen else { return false };
        siege.kinds[index].ranks[0].is_wall() && siege.kinds[index].triggers.is_empty()
    }

    fn choose(&mut self, chosen: Chosen) {
        self.chosen = chosen;
        self.end_drag();
    }

    fn pointed_cell(&self) -> Option<Cell> {
        self.pointer.filter(|&at| self.has_cursor || self.view.shows(at)).map(Cell::under)
    }

    fn chosen_tower<'a>(&self, siege: &'a Siege) -> Option<&'a Tower> {
        let Chosen::Tower(cell) = self.chosen else { return None };
        standing_tower(cell, siege)
    }

    /// The tower that Upgrade and Sell act on: the chosen one, or else the one that is pointed at.
    fn active_tower<'a>(&self, siege: &'a Siege) -> Option<&'a Tower> {
        self.chosen_tower(siege).or_else(|| standing_tower(self.pointed_cell()?, siege))
    }
}

fn standing_tower(cell: Cell, siege: &Siege) -> Option<&Tower> {
    siege.tower_at(cell).filter(|tower| tower.removed_at.is_none())
}

fn build(kind: TowerKindId, cell: Cell, siege: &Siege) -> Order {
    Order::Build(siege.kinds[kind.0].name.clone(), cell.into())
}
