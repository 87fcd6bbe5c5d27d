//! What lasts from one screen to the next.

use super::{Campaign, Feedback, SaveSlot, SystemRequest, research};
use crate::game::Game;
use crate::game::script::Script;
use crate::pack::Pack;
use crate::pack::source::Source;
use crate::platform::disk;
use crate::store::share::{Win, Wins};
use crate::store::{Change, Document, LevelId, Store};
use crate::ui::{Device, KeyChoices};
use crate::world::{Hero, Random};
use std::path::PathBuf;
use std::time::Duration;

/// How often failed writes are tried again, and the work of other windows is looked for.
pub(crate) const RETRY_INTERVAL: Duration = Duration::from_secs(1);

/// A screen gets all of this, and passes on to its parts only the fields that they need.
pub(crate) struct Context {
    pub store: Store,
    pub slot: SaveSlot,
    pub feedback: Feedback,
    pub device: Device,
    pub launch: Launch,
    /// What the system must do after this frame.
    pub requests: Vec<SystemRequest>,
    /// What the system's clipboard holds, in a frame in which Ctrl+V was pressed.
    pub pasted: Option<String>,
    /// Wins by authors and by the solver, which are sent along when their levels are shared.
    pub wins: Wins,
    /// The built-in packs that the title screen has read so far. A broken one is None.
    pub campaigns: Vec<Option<Campaign>>,
    /// The game behind the menus. The app sets it whenever it shows the title screen.
    pub paused_game: Option<CurrentGame>,
    /// The level of each game over since the program started.
    pub defeats: Vec<LevelId>,
    seeds: Random,
}

/// What the command line or the web page asked for when the program started.
#[derive(Default)]
pub(crate) struct Launch {
    /// The file that `--record` names.
    pub record: Option<PathBuf>,
    /// Whether a run in which something was pressed has been written to that file.
    pub has_recorded: bool,
    /// The seed that `--seed` fixes for every run.
    pub seed: Option<u64>,
    /// The names that `--research` gives, in place of what stars have bought.
    pub research: Option<Vec<String>>,
    /// The page's address, which makes a code into a link.
    pub site: Option<String>,
}

/// The game at the bottom of the stack, as the menus see it.
#[derive(Clone)]
pub(crate) struct CurrentGame {
    pub source: Source,
    pub game: Game,
    pub progress: GameProgress,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum GameProgress {
    NotBegun,
    UnderWay,
    Over,
}

impl Context {
    /// The seeds of new runs come from `entropy`.
    pub fn new(store: Store, entropy: u64) -> Self {
        Self {
            device: Device { keys: KeyChoices::read(store.keys()), ..Device::default() },
            store,
            slot: SaveSlot::default(),
            feedback: Feedback::default(),
            launch: Launch::default(),
            requests: Vec::new(),
            pasted: None,
            wins: Wins::new(),
            campaigns: Vec::new(),
            paused_game: None,
            defeats: Vec::new(),
            seeds: Random::new(entropy),
        }
    }

    pub fn next_seed(&mut self) -> u64 {
        self.launch.seed.unwrap_or_else(|| self.seeds.between(0..=u32::MAX).into())
    }

    /// Starts a game with the next seed and the research that the player owns.
    pub fn new_game(
        &mut self,
        source: &Source,
        pack: &Pack,
        level: usize,
        hero: Option<Hero>,
    ) -> Game {
        let research = research::owned(source, pack, &self.store, &self.launch).items;
        Game::nearest_level(pack, level, self.next_seed()).with_hero(hero).with_research(research)
    }

    /// Keeps the script if it wins the level that `start` is on.
    pub fn note_win(&mut self, start: &Game, script: &Script) {
        if let Some(win) = Win::of(start, script) {
            self.wins.push((LevelId::of(&start.world().level), win));
        }
    }

    /// Lists a pack on disk among those that were opened recently.
    pub fn remember(&mut self, source: &Source) {
        let path = source.path().and_then(disk::canonical);
        if let Some(path) = path.as_ref().and_then(|path| path.to_str()) {
            self.store.change(Change::Opened(path.into()));
        }
    }

    /// Writes the file that `--record` names, if there is one.
    pub fn record_if_asked(&mut self, document: impl FnOnce() -> Document) {
        if let Some(path) = &self.launch.record {
            self.store.record_to(path.clone(), document());
        }
    }
}

/// Says when it is time to repeat a job that goes by real time, such as looking at the disk.
#[derive(Default)]
pub(crate) struct Timer(Duration);

impl Timer {
    pub fn is_due(&mut self, elapsed: Duration, interval: Duration) -> bool {
        self.0 += elapsed;
        let is_due = self.0 >= interval;
        if is_due {
            self.0 = Duration::ZERO;
        }
        is_due
    }
}
