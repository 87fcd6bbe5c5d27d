//! Two windows on one folder, with random plays, saves, reloads, kills and failed writes.

use super::*;
use crate::world::Random;
use crate::world::input::Key;

const PACK_FILES: [&str; 3] = ["pack/a.txt", "pack/b.txt", "pack/config.json"];

/// One save that a window made. Its `parent` is the save that it continued from.
struct Save {
    id: GameId,
    parent: Option<usize>,
    outcome: Outcome,
    is_deleted: bool,
}

/// Something that a window has saved, and that must not be lost.
#[derive(Clone, Copy)]
enum Promise {
    /// An index into `Trial::saves`.
    Game(usize),
    Score(LevelId, u32),
}

struct Window {
    store: Store,
    /// The game on the screen, and its latest save.
    playing: Option<(Run, Option<usize>)>,
    /// What the window has saved, but not yet reported as stored.
    waiting: Vec<Promise>,
}

impl Window {
    fn open(folder: &Path) -> Self {
        Self { store: open(folder), playing: None, waiting: Vec::new() }
    }
}

struct Trial {
    folder: TempFolder,
    random: Random,
    saves: Vec<Save>,
    promises: Vec<Promise>,
    /// What the pack's files may hold: the last successful save, or an interrupted save after it.
    pack_versions: Vec<String>,
}

impl Trial {
    fn roll(&mut self, sides: usize) -> usize {
        self.random.between(0..=sides as u32 - 1) as usize
    }

    fn act(&mut self, window: &mut Window, step: u32) {
        match self.roll(12) {
            0 => window.playing = None,
            1 | 2 => self.continue_a_game(window),
            3 => self.delete_a_game(window),
            4 => {
                let level = level(["WE", "W E", "W  E"][self.roll(3)]);
                window.store.change(Change::Scored(level, step));
                window.waiting.push(Promise::Score(level, step));
            }
            5 => self.save_pack(step),
            6 => window.store.refresh(),
            _ => self.play_and_save(window, step),
        }
    }

    fn listed_save(&mut self, window: &Window) -> Option<(SavedGame, usize)> {
        let games = window.store.games();
        let game = games.get(self.roll(games.len() + 1))?;
        Some((game.clone(), self.saves.iter().position(|save| save.id == game.id).unwrap()))
    }

    fn continue_a_game(&mut self, window: &mut Window) {
        let Some((game, save)) = self.listed_save(window) else { return };
        // The other window may have replaced it since this one last looked.
        let Ok(text) = window.store.text_of(&game) else { return };
        let Recording { start, script, .. } = Recording::from_bytes(text.as_bytes()).unwrap();
        window.playing = Some((Run::of(start, &script), Some(save)));
    }

    fn delete_a_game(&mut self, window: &mut Window) {
        if let Some((game, save)) = self.listed_save(window) {
            self.saves[save].is_deleted = true;
            window.store.delete_game(game.id);
        }
    }

    fn play_and_save(&mut self, window: &mut Window, step: u32) {
        let new_run = || Run::new(Game::new(scene(&["W"]).game.pack(), step.into()));
        let (run, parent) = window.playing.get_or_insert_with(|| (new_run(), None));
        for _ in 0..=self.roll(20) {
            run.update(Input::holding(&[[Key::Left, Key::Right][self.roll(2)]]));
        }
        // Each run counts as a pack of its own, so that none is dropped for being old.
        let game = SavedGame::of_run(Origin::BuiltIn(run.game().seed().to_string()), run, None);
        let replaces = parent.map(|parent| self.saves[parent].id.clone());
        let (id, outcome) = (game.id.clone(), run.outcome());
        self.saves.push(Save { id, parent: *parent, outcome, is_deleted: false });
        *parent = Some(self.saves.len() - 1);
        window.store.save_game(game, replaces);
        window.waiting.push(Promise::Game(self.saves.len() - 1));
    }

    fn save_pack(&mut self, step: u32) {
        let version = format!("version {step}");
        let files = PACK_FILES.map(|name| (self.folder.join(name), version.as_bytes().into()));
        match DataFolder(self.folder.to_path_buf()).write_all(&files) {
            Ok(()) => self.pack_versions = vec![version],
            Err(_) if faults::has_stopped() => self.pack_versions.push(version),
            Err(_) => {}
        }
    }

    fn comes_from(&self, save: usize, ancestor: usize) -> bool {
        save == ancestor
            || self.saves[save].parent.is_some_and(|parent| self.comes_from(parent, ancestor))
    }

    /// Looks at the folder as a new window would.
    fn check(&self, seed: u64) {
        let copy = open(&self.folder);
        let mut kept = Vec::new();
        for (index, save) in self.saves.iter().enumerate() {
            let game = copy.game(&save.id);
            assert!(game.is_none_or(|game| outcome_of(&copy, game) == save.outcome), "seed {seed}");
            if game.is_some() || save.is_deleted {
                kept.push(index);
            }
        }
        for &promise in &self.promises {
            let is_kept = match promise {
                Promise::Game(save) => kept.iter().any(|&later| self.comes_from(later, save)),
                Promise::Score(level, score) => copy.best_score(level) >= Some(score),
            };
            assert!(is_kept, "seed {seed}: something that was reported as saved is missing");
        }
        let texts =
            PACK_FILES.map(|name| fs::read_to_string(self.folder.join(name)).unwrap_or_default());
        assert!(texts.iter().all(|text| *text == texts[0]), "seed {seed}: {texts:?}");
        assert!(self.pack_versions.contains(&texts[0]), "seed {seed}: {texts:?}");
        let files = disk::files_under(&self.folder);
        assert!(files.iter().all(|file| disk::target_of_temp_file(file).is_none()), "seed {seed}");
        assert!(copy.games().iter().all(|game| game.kind == GameKind::Run), "seed {seed}");
    }
}

/// After any faults, each save that was reported as stored still exists, unless it was replaced by
/// a later save or deleted. The files of a pack all come from the same save.
#[test]
fn nothing_that_was_reported_as_saved_is_missing() {
    for seed in 0..25 {
        let mut trial = Trial {
            folder: TempFolder::new(),
            random: Random::new(seed),
            saves: Vec::new(),
            promises: Vec::new(),
            pack_versions: vec![String::new()],
        };
        let mut windows = [Window::open(&trial.folder), Window::open(&trial.folder)];
        for step in 1..=60 {
            let window = &mut windows[trial.roll(2)];
            let fault = [Fault::FailsOnce, Fault::Stops].get(trial.roll(5)).copied();
            if let Some(fault) = fault {
                faults::plan(fault, trial.roll(14) as u32 / (1 + trial.roll(3) as u32));
            }
            trial.act(window, step);
            faults::clear();
            if window.store.is_saving() {
                trial.promises.append(&mut window.waiting);
            }
            // This acts like a reload, or like a kill if a fault has stopped the disk.
            if trial.roll(6) == 0 {
                *window = Window::open(&trial.folder);
                trial.check(seed);
            }
        }
        trial.check(seed);
        assert!(trial.promises.len() > 10, "seed {seed} hardly saved anything");
    }
}
