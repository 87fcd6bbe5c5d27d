//! The builder's side of a siege: what is chosen and pointed at, and how clicks and keys become
//! orders. The rules see only the orders.

mod buttons;
mod drawing;
mod facts;
mod hints;
mod result;

pub(super) use drawing::{banner, draw_status};
pub(super) use facts::{describe_study, picture_of_study};
pub(super) use result::{draw_stars, figures_of};

use super::bindings::{Bindings, Command, Meaning, Press};
use super::{Button, Mouse, UiEvent};
use crate::draw::{MAP, Rect};
use crate::text::sentence;
use crate::world::siege::{KindId, Order, Preference, Siege, Tower};
use crate::world::{Cell, Direction, Point, TILE, World};
use std::time::Duration;

/// The map without its top and bottom rows, which are stone and carry the controls.
const FIELD: Rect = Rect::new(0, TILE, MAP.width, MAP.height - 2 * TILE);
const COMPLAINT_TIME: Duration = Duration::from_secs(3);
const LAPSING_TIME: Duration = Duration::from_secs(4);

/// Ticks for each that passes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Pace {
    #[default]
    Single = 1,
    Double = 2,
    Quadruple = 4,
}

/// What a button or a key of the siege does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Control {
    /// A place on the shop's page, counted from 0.
    Card(usize),
    MoreCards,
    Cursor,
    /// Shows who comes next, as pointing at `Wave` does.
    Scout,
    Wave,
    Pause,
    Pace(Pace),
    NextPace,
    GoBack,
    Tower(Deed),
    Menu,
}

/// What is done to a tower that stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Deed {
    Upgrade,
    Repair,
    Target,
    Sell,
}

/// What the builder wants of the game.
#[derive(Debug, PartialEq)]
pub(super) enum Wish {
    /// The event was the builder's, and asks nothing.
    Nothing,
    Order(Order),
    Orders(Vec<Order>),
    GoBack,
    Menu,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Chosen {
    #[default]
    Nothing,
    /// To build, as often as he likes.
    Kind(KindId),
    Tower(Cell),
}

/// A tip that a key has brought up. It holds no place in the shop, because rewinding or research
/// can change the shop while it shows.
#[derive(Clone, Copy)]
enum Tip {
    ChosenTower,
    NextWave,
}

#[derive(Default)]
pub(super) struct Builder {
    pub pace: Pace,
    pub is_paused: bool,
    chosen: Chosen,
    shop_page: usize,
    /// The mouse's place, or the middle of the cursor's cell.
    pointer: Option<Point>,
    /// Whether the direction keys move the cursor, and not the hero.
    has_cursor: bool,
    is_dragging: bool,
    /// What was asked for once, and is done only when it is asked for again.
    armed: Option<Control>,
    tipped: Option<Tip>,
    /// When those two lapse.
    lapses_at: Duration,
    complaint: Option<(String, Duration)>,
    /// It runs on in a pause, for what moves on the screen.
    age: Duration,
}

impl Builder {
    pub fn paused() -> Self {
        Self { is_paused: true, ..Self::default() }
    }

    /// For a level that begins, or begins again.
    pub fn reset(&mut self) {
        *self = Self { pointer: self.pointer, ..Self::default() };
    }

    pub fn let_go(&mut self) {
        self.is_dragging = false;
        self.armed = None;
    }

    pub fn complain(&mut self, reason: impl ToString) {
        self.complaint = Some((sentence(reason), self.age + COMPLAINT_TIME));
    }

    pub fn update(&mut self, elapsed: Duration, siege: &Siege) {
        self.age += elapsed;
        if self.lapses_at <= self.age {
            self.armed = None;
            self.tipped = None;
        }
        self.complaint.take_if(|(_, until)| *until <= self.age);
        let is_gone = match self.chosen {
            Chosen::Nothing => false,
            Chosen::Kind(kind) => !siege.shop.contains(&kind),
            Chosen::Tower(_) => self.chosen_tower(siege).is_none(),
        };
        if is_gone {
            self.choose(Chosen::Nothing);
        }
    }

    /// Nothing, for an event that is the hero's.
    pub fn handle(&mut self, event: UiEvent, world: &World, bindings: &Bindings) -> Option<Wish> {
        let siege = world.siege.as_deref()?;
        let has_something_up = self.has_cursor || self.chosen != Chosen::Nothing;
        match event {
            UiEvent::PointerMoved(at) => return Some(self.point_at(at, siege)),
            UiEvent::MouseDown(Mouse::Left, at) => return Some(self.click(at, world, siege)),
            UiEvent::MouseUp(..) => self.is_dragging = false,
            UiEvent::MouseDown(Mouse::Right, _) => self.choose(Chosen::Nothing),
            UiEvent::KeyDown(Button::Escape) if has_something_up => {
                self.has_cursor &= self.chosen != Chosen::Nothing;
                self.choose(Chosen::Nothing);
            }
            UiEvent::KeyDown(Button::Enter | Button::Character(' ')) if self.has_cursor => {
                return Some(self.act_on(self.pointed_cell()?, world, siege));
            }
            _ => return self.press(event, world, siege, bindings),
        }
        Some(Wish::Nothing)
    }

    fn press(
        &mut self,
        event: UiEvent,
        world: &World,
        siege: &Siege,
        bindings: &Bindings,
    ) -> Option<Wish> {
        let button = event.repeating_key()?;
        if let Some(way) = button.direction().filter(|_| self.has_cursor) {
            self.move_cursor(way);
            return Some(Wish::Nothing);
        }
        let Meaning::Screen(Command::Siege(control)) =
            bindings.meaning_of(Press::Button(button))?
        else {
            return None;
        };
        if let UiEvent::KeyRepeat(_) = event {
            return Some(Wish::Nothing);
        }
        let wish = self.work(control, siege);
        if matches!((control, self.chosen), (Control::Card(_), Chosen::Kind(_))) {
            self.has_cursor = true;
            self.tipped = Some(Tip::ChosenTower);
        }
        if self.has_cursor {
            self.put_cursor(self.pointed_cell().unwrap_or(world.wizard.position.cell()));
        }
        Some(wish)
    }

    fn put_cursor(&mut self, cell: Cell) {
        self.pointer = Some(cell.position().middle());
    }

    fn move_cursor(&mut self, way: Direction) {
        let next = self.pointed_cell().and_then(|cell| cell.beside(way));
        if let Some(next) = next.filter(|next| !next.is_border()) {
            self.put_cursor(next);
        }
        self.armed = None;
        self.tipped = None;
        if let Chosen::Tower(_) = self.chosen {
            self.choose(Chosen::Nothing);
        }
    }

    /// A drag goes on aiming, or draws a line of walls.
    fn point_at(&mut self, at: Point, siege: &Siege) -> Wish {
        let before = self.pointed_cell();
        self.pointer = Some(at);
        self.has_cursor = false;
        let Some(cell) =
            self.pointed_cell().filter(|&cell| self.is_dragging && Some(cell) != before)
        else {
            return Wish::Nothing;
        };
        match self.chosen {
            Chosen::Kind(kind) => {
                let line = before
                    .unwrap_or(cell)
                    .line_to(cell)
                    .into_iter()
                    .filter(|&cell| siege.tower_at(cell).is_none());
                Wish::Orders(
                    line.filter(|&cell| Some(cell) != before)
                        .map(|cell| build(kind, cell, siege))
                        .collect(),
                )
            }
            Chosen::Nothing => Wish::Order(Order::Aim(cell.into())),
            Chosen::Tower(_) => Wish::Nothing,
        }
    }

    fn click(&mut self, at: Point, world: &World, siege: &Siege) -> Wish {
        self.pointer = Some(at);
        self.has_cursor = false;
        if let Some(control) = self.pointed_control(siege) {
            return self.work(control, siege);
        }
        let is_on_panel = self.panel(siege).is_some_and(|panel| panel.contains(at));
        let Some(cell) = self.pointed_cell().filter(|_| !is_on_panel) else { return Wish::Nothing };
        let wish = self.act_on(cell, world, siege);
        self.is_dragging = match (&wish, self.chosen) {
            (Wish::Order(Order::Aim(_)), _) => true,
            (Wish::Order(_), Chosen::Kind(kind)) => siege.kinds[kind.0].ranks[0].is_wall(),
            _ => false,
        };
        wish
    }

    /// What a click or Enter does on the map.
    fn act_on(&mut self, cell: Cell, world: &World, siege: &Siege) -> Wish {
        if siege.tower_at(cell).is_some() {
            let is_chosen = self.chosen == Chosen::Tower(cell);
            self.choose(if is_chosen { Chosen::Nothing } else { Chosen::Tower(cell) });
        } else if self.would_aim(cell, world, siege) {
            self.choose(Chosen::Nothing);
            return Wish::Order(Order::Aim(cell.into()));
        } else if let Chosen::Kind(kind) = self.chosen {
            self.armed = None;
            return Wish::Order(build(kind, cell, siege));
        } else if self.chosen != Chosen::Nothing {
            self.choose(Chosen::Nothing);
        } else if world.tiles[cell].land().takes_towers() {
            self.complain("choose a tower from the bar below first");
        }
        Wish::Nothing
    }

    /// With a tower that is aimed by hand, any click aims that could not mean something else.
    fn would_aim(&self, cell: Cell, world: &World, siege: &Siege) -> bool {
        siege.has_hand_tower()
            && (self.chosen == Chosen::Nothing || !world.tiles[cell].land().takes_towers())
    }

    fn choose(&mut self, chosen: Chosen) {
        self.chosen = chosen;
        self.let_go();
    }

    fn work(&mut self, control: Control, siege: &Siege) -> Wish {
        let is_confirmed = self.armed.take() == Some(control);
        self.lapses_at = self.age + LAPSING_TIME;
        self.tipped = None;
        match control {
            Control::Card(place) => match self.cards(siege).get(place) {
                Some(&kind) if self.chosen != Chosen::Kind(kind) => self.choose(Chosen::Kind(kind)),
                _ => self.choose(Chosen::Nothing),
            },
            Control::MoreCards => self.shop_page += 1,
            Control::Cursor => self.has_cursor = !self.has_cursor,
            Control::Scout => self.tipped = Some(Tip::NextWave),
            Control::Wave => {
                self.is_paused = false;
                return Wish::Order(Order::Wave);
            }
            Control::Pause => self.is_paused = !self.is_paused,
            Control::Pace(pace) => {
                self.pace = pace;
                self.is_paused = false;
            }
            Control::NextPace => {
                self.pace = match self.pace {
                    Pace::Single => Pace::Double,
                    Pace::Double => Pace::Quadruple,
                    Pace::Quadruple => Pace::Single,
                }
            }
            Control::GoBack if siege.waves.begun == 0 => self.complain("no wave has begun yet"),
            Control::GoBack if is_confirmed => return Wish::GoBack,
            Control::GoBack => self.armed = Some(control),
            Control::Menu => return Wish::Menu,
            Control::Tower(deed) => return self.work_on_tower(deed, is_confirmed, siege),
        }
        Wish::Nothing
    }

    /// On the chosen tower, or else on the one that is pointed at.
    fn work_on_tower(&mut self, deed: Deed, is_confirmed: bool, siege: &Siege) -> Wish {
        let Some(tower) = self.chosen_tower(siege).or(self.pointed_tower(siege)) else {
            self.complain("choose one of your towers first");
            return Wish::Nothing;
        };
        self.chosen = Chosen::Tower(tower.cell);
        let place = tower.cell.into();
        Wish::Order(match deed {
            Deed::Upgrade => Order::Upgrade(place),
            Deed::Repair => Order::Repair(place),
            Deed::Target => {
                let next = (tower.preference as usize + 1) % Preference::ALL.len();
                Order::Target(Preference::ALL[next], place)
            }
            Deed::Sell if is_confirmed => Order::Sell(place),
            Deed::Sell => {
                self.armed = Some(Control::Tower(deed));
                return Wish::Nothing;
            }
        })
    }

    fn pointed_cell(&self) -> Option<Cell> {
        Cell::under(self.pointer.filter(|&at| FIELD.contains(at))?)
    }

    fn pointed_tower<'a>(&self, siege: &'a Siege) -> Option<&'a Tower> {
        siege.tower_at(self.pointed_cell()?).filter(|tower| tower.falls_at.is_none())
    }

    fn chosen_tower<'a>(&self, siege: &'a Siege) -> Option<&'a Tower> {
        let Chosen::Tower(cell) = self.chosen else { return None };
        siege.tower_at(cell).filter(|tower| tower.falls_at.is_none())
    }
}

fn build(kind: KindId, cell: Cell, siege: &Siege) -> Order {
    Order::Build(siege.kinds[kind.0].name.clone(), cell.into())
}
