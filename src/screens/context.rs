//! What every screen shares: saved data, sounds to play, and a line of news for the player.

mod campaigns;
mod notice;
mod research;
mod saving;

pub(super) use campaigns::Campaign;
pub(super) use saving::SaveSlot;

use super::Errand;
use super::rebinding::KeyChoices;
use super::watch::Timer;
use crate::assets::sound::Sound;
use crate::draw::{Canvas, Rect};
use crate::duel::Player;
use crate::game::Game;
use crate::game::script::Script;
use crate::pack::source::Source;
use crate::pack::{LoadError, Pack, Problem};
use crate::store::draft::{Draft, Storage, Subject};
use crate::store::share::{Win, Wins};
use crate::store::{Change, DataFolder, LevelId, Store};
use crate::world::{Event, Hero, Random};
use notice::Notice;
use std::path::PathBuf;
use std::time::Duration;

/// How often failed writes are tried again, and the work of other windows is looked for.
pub(super) const RETRY_INTERVAL: Duration = Duration::from_secs(1);

pub(crate) struct Context {
    pub store: Store,
    /// False in a browser, which has no program to quit and little room.
    pub is_desktop: bool,
    /// Absent where there is no home.
    pub folder: Option<DataFolder>,
    /// The file that `--record` names.
    pub record: Option<PathBuf>,
    /// Why that file was not written, if its latest writing failed.
    pub record_failure: Option<Problem>,
    /// The seed that `--seed` fixes for every run.
    pub seed: Option<u64>,
    /// The names that `--research` gives, in place of what stars have bought.
    pub given_research: Option<Vec<String>>,
    /// Those that `--players` names, for the first duel.
    pub given_players: Option<[Player; 2]>,
    /// The page's address, which makes a code a link.
    pub site: Option<String>,
    /// Authors' and the solver's, which go with their levels when those are shared.
    pub wins: Wins,
    /// What the system is to do after this frame.
    pub errands: Vec<Errand>,
    /// The sounds of this frame, each once.
    pub sounds: Vec<Sound>,
    pub(super) keys: KeyChoices,
    pub(super) slot: Option<SaveSlot>,
    /// As many of the built-in packs as the title screen has read so far.
    pub(super) campaigns: Vec<Option<Campaign>>,
    has_recorded: bool,
    was_saving_failing: bool,
    seeds: Random,
    notice: Option<Notice>,
    retry: Timer,
}

impl Context {
    /// `entropy` is where the seeds of new runs come from.
    pub fn new(store: Store, folder: Option<DataFolder>, entropy: u64) -> Self {
        Self {
            keys: KeyChoices::read(store.keys()),
            slot: None,
            campaigns: Vec::new(),
            store,
            is_desktop: true,
            has_recorded: false,
            was_saving_failing: false,
            folder,
            record: None,
            record_failure: None,
            seed: None,
            given_research: None,
            given_players: None,
            site: None,
            wins: Wins::new(),
            errands: Vec::new(),
            sounds: Vec::new(),
            seeds: Random::new(entropy),
            notice: None,
            retry: Timer::default(),
        }
    }

    pub fn next_seed(&mut self) -> u64 {
        self.seed.unwrap_or_else(|| self.seeds.between(0..=u32::MAX).into())
    }

    /// With the next seed, and the research that the player owns.
    pub fn new_game(
        &mut self,
        source: &Source,
        pack: &Pack,
        level: usize,
        hero: Option<Hero>,
    ) -> Game {
        let game = Game::nearest_level(pack, level, self.next_seed());
        game.with_hero(hero).with_research(self.research(source, pack).studies)
    }

    /// `level` counts from 0.
    pub fn open_draft(
        &self,
        subject: &Subject,
        level: usize,
    ) -> Result<(Draft, Storage), LoadError> {
        Storage::open(subject, level, self.folder.as_ref())
    }

    /// If the script wins the level that `start` is on.
    pub fn note_win(&mut self, start: &Game, script: &Script) {
        let level = LevelId::of(&start.world().level);
        self.wins.extend(Win::of(start, script).map(|win| (level, win)));
    }

    pub fn play(&mut self, sound: Sound) {
        if !self.sounds.contains(&sound) {
            self.sounds.push(sound);
        }
    }

    pub fn hear(&mut self, events: &[Event]) {
        for &event in events {
            if let Some(sound) = super::sounds::sound_of(event) {
                self.play(sound);
            }
        }
    }

    pub fn change(&mut self, change: Change) {
        self.store.change(change);
        self.follow_store();
    }

    /// Lists a pack on disk among those opened lately.
    pub fn remember(&mut self, source: &Source) {
        if let Some(path) = full_path(source) {
            self.change(Change::Opened(path));
        }
    }

    pub(super) fn choose_keys(&mut self, keys: KeyChoices) {
        self.change(Change::Keys(keys.written()));
        self.keys = keys;
    }

    pub fn say(&mut self, text: impl Into<String>) {
        self.notice = Some(Notice::news(&text.into()));
    }

    pub fn warn(&mut self, text: impl Into<String>) {
        self.notice = Some(Notice::warning(&text.into()));
    }

    /// A warning that stays until the next notice, or `clear_notice`.
    pub fn warn_until_mended(&mut self, text: impl Into<String>) {
        let notice = Notice::warning(&text.into()).lasting();
        // Saying it again must not turn a long one back to its first page.
        if !self.notice.as_ref().is_some_and(|old| old.repeats(&notice)) {
            self.notice = Some(notice);
        }
    }

    pub fn clear_notice(&mut self) {
        self.notice = None;
    }

    pub(super) fn update(&mut self, elapsed: Duration) {
        if let Some(notice) = &mut self.notice {
            notice.age += elapsed;
        }
        self.notice.take_if(|notice| notice.is_over());
        if self.retry.is_due(elapsed, RETRY_INTERVAL) {
            self.store.refresh();
        }
        self.follow_store();
    }

    /// A failure to save interrupts play only once, but a paused game shows it until it is mended.
    pub(super) fn draw_notice(&self, canvas: &mut dyn Canvas, area: Rect, is_paused: bool) {
        if let Some(notice) = &self.notice {
            notice.draw(canvas, area);
        } else if let Some(failure) = self.store.failure().filter(|_| is_paused) {
            Notice::warning(failure).draw(canvas, area);
        }
    }
}

fn full_path(source: &Source) -> Option<String> {
    crate::platform::disk::canonical(source.path()?)?.into_os_string().into_string().ok()
}
