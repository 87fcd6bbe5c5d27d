//! Gremlins: a wizard crosses a maze, blasts bricks, dodges gremlins and reaches the exit.
//!
//! # How the program works
//!
//! Everything flows one way:
//!
//! ```text
//! files -> Pack -> Game { World } -> draw -> Canvas -> macroquad
//!                    ^        \
//! keys, script,    Input     Events -> sound, particles
//! replay, solver
//! ```
//!
//! A [`Pack`] is a config and its maps, checked. A [`World`] is one level in play: plain integers
//! and its own random generator. A [`Game`] holds a `World` and adds lives, the order of levels
//! and the end screens. Sixty times a second it is given one [`Input`], and in a siege an
//! [`Order`] now and then. Nothing else changes it, so the same pack, seed and inputs give the
//! same game on every machine. Replays, rewinding, the solver and most tests rely on that.
//!
//! Drawing reads the `World` afterwards and changes nothing. Only `window` draws with macroquad.
//!
//! To read the source, start with the loop in `run.rs`, then `World::update` in `world/mod.rs`, and
//! then the draw pass in `draw/mod.rs`. `docs/tour.md` covers the rest.
//!
//! # Playing with no window
//!
//! ```
//! use gremlins::{Game, Input, Key, Pack, State};
//!
//! let pack = Pack::load("climb")?;
//! let mut game = Game::new(&pack, 7);
//! for _ in 0..10 {
//!     game.update(Input::holding(&[Key::Right, Key::Fire]));
//! }
//! assert_eq!(game.tick(), 10);
//! assert_eq!(game.state(), State::Playing);
//! println!("the wizard is at {:?}", game.world().wizard.position);
//! # Ok::<(), gremlins::LoadError>(())
//! ```
//!
//! For a test, make a small level with [`Pack::from_rows`], and play it with [`Game::run`]. Then
//! read [`World::events`], [`World::cooldown`], [`World::variable`] and [`World::siege`].

mod app;
mod assets;
mod cli;
mod draw;
mod duel;
mod editor;
mod game;
mod pack;
mod platform;
mod run;
mod screen;
mod siege;
mod solver;
mod store;
mod text;
mod ui;
mod window;
mod world;

#[doc(hidden)]
pub use cli::main;
pub use game::{Game, State};
pub use pack::{LoadError, Pack, Problem};
pub use world::input::{Input, Key};
pub use world::siege::{Order, Place, Preference, Refusal};
pub use world::{
    Cell, Colour, Direction, Effect, EventKind, GameEvent, Gremlin, Grid, Hero, Point, Shot,
    SiegeStatus, Size, Tile, Wizard, World,
};
