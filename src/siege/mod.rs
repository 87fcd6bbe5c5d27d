//! The player's side of a siege: choosing towers, pointing at the map, and turning that into
//! orders. The rules are in `world/siege/`, and see only the orders.

mod advice;
mod branches;
mod controls;
mod drawing;
mod facts;
mod new_enemy;
mod player;
mod result;
#[cfg(test)]
mod tests;
mod tower_panel;

pub(crate) use branches::{BRANCH_KEYS, keys_in as branch_keys};
pub(crate) use controls::{CARD_KEYS, KEYS, PAUSE, card_keys};
pub(crate) use drawing::{banner, draw_status};
pub(crate) use facts::{describe_research, picture_of_research};
pub(crate) use result::{draw_stars, result_figures};

use crate::draw::{FIELD, MapView};
use crate::screen::{MapCamera, Subject};
use crate::ui::{Device, UiEvent};
use crate::world::siege::{Order, TowerKindId};
use crate::world::{Cell, Point, World};
use player::{Chosen, Controls, Player, Tip};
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
    Cancel(Controls),
    MoreCards,
    ToggleCursor,
    ToggleTwoPlayers,
    ShowNextWave,
    TogglePause,
    SetPace(Pace),
    /// Changes the pace and leaves a pause as it is.
    NextPace,
    /// Chooses the tower on this cell, and gives it an order.
    ToTower(Controls, Cell, Order),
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

#[derive(Default)]
pub(crate) struct Builder {
    pub pace: Pace,
    pub is_paused: bool,
    pub view: MapView,
    shop_page: usize,
    /// The player with the mouse, who also has the keys unless there is a second player.
    player: Player,
    second_player: Option<Player>,
    /// This time runs during a pause too, for animations.
    age: Duration,
}

impl Builder {
    /// The builder for a level that begins or begins again. None if the level is not a siege.
    pub fn for_level(world: &World, earlier: Option<&Self>) -> Option<Self> {
        world.siege.as_ref()?;
        let view = MapCamera::default().view(Subject::of(world));
        let cell = earlier.and_then(|builder| builder.player.cell);
        let cell = cell.filter(|cell| view.shows(cell.position().middle()));
        let player = Player::new(Controls::Both, cell, world);
        let mut builder = Self { player, view, ..Self::default() };
        if earlier.is_some_and(Self::has_two_players) {
            builder.toggle_two_players(world);
        }
        Some(builder)
    }

    /// The map position of the keyboard's cursor, if it is in use.
    pub fn cursor(&self) -> Option<Point> {
        let player = self.players().find(|player| player.has_cursor)?;
        Some(player.cell?.position().middle())
    }

    /// False while one person alone uses the keyboard's cursor.
    pub fn follows_mouse(&self) -> bool {
        !self.player.has_cursor
    }

    pub fn end_drag(&mut self) {
        self.player.end_drag();
    }

    pub fn on_frame(&mut self, elapsed: Duration, world: &World) {
        let Some(siege) = world.siege.as_deref() else { return };
        self.age += elapsed;
        self.player.on_frame(self.age, siege);
        if let Some(second) = &mut self.second_player {
            second.on_frame(self.age, siege);
        }
    }

    pub fn on_command(&mut self, command: &SiegeCommand, world: &World) -> BuildRequest {
        let tip_ends = self.age + TIP_TIME;
        self.player_with(Controls::Keys).tip = None;
        match *command {
            SiegeCommand::Choose { kind, by_key: false } => self.player.choose(Chosen::Kind(kind)),
            SiegeCommand::Choose { kind, by_key: true } => {
                let player = self.player_with(Controls::Keys);
                player.choose(Chosen::Kind(kind));
                player.show_cursor(world);
                player.tip = Some((Tip::ChosenCard, tip_ends));
            }
            SiegeCommand::Cancel(controls) => match self.player_with(controls) {
                player if player.chosen == Chosen::Nothing => player.has_cursor = false,
                player => player.choose(Chosen::Nothing),
            },
            SiegeCommand::MoreCards => self.shop_page += 1,
            SiegeCommand::ToggleCursor => match self.player_with(Controls::Keys) {
                player if player.has_cursor => player.has_cursor = false,
                player => player.show_cursor(world),
            },
            SiegeCommand::ToggleTwoPlayers => self.toggle_two_players(world),
            SiegeCommand::ShowNextWave => {
                self.player_with(Controls::Keys).tip = Some((Tip::NextWave, tip_ends));
            }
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
            SiegeCommand::ToTower(controls, cell, ref order) => {
                self.player_with(controls).chosen = Chosen::Tower(cell);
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
        let controls = match event {
            UiEvent::PointerMoved(_) | UiEvent::MouseDown(..) | UiEvent::MouseUp(..) => {
                Controls::Mouse
            }
            _ => Controls::Keys,
        };
        let view = self.view;
        self.player_with(controls).on_event(event, world, view, device)
    }

    fn toggle_two_players(&mut self, world: &World) {
        if self.second_player.take().is_some() {
            self.player.controls = Controls::Both;
        } else {
            self.player.controls = Controls::Mouse;
            self.player.has_cursor = false;
            self.second_player = Some(Player::new(Controls::Keys, None, world));
        }
    }

    fn has_two_players(&self) -> bool {
        self.second_player.is_some()
    }

    /// The player with the mouse comes last, so that their panel is on top.
    fn players(&self) -> impl Iterator<Item = &Player> {
        self.second_player.iter().chain([&self.player])
    }

    fn player_with(&mut self, controls: Controls) -> &mut Player {
        match &mut self.second_player {
            Some(second) if controls == Controls::Keys => second,
            _ => &mut self.player,
        }
    }
}
