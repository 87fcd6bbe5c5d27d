//! Opening what a friend has sent: a game, a challenge, a duel's turn or a backup.

use super::app::Screen;
use super::editor::Question;
use super::{Action, App, Play, Viewer};
use crate::draw::clock_time;
use crate::duel::{Duel, check_if_turn};
use crate::pack::source::{Bytes, Source};
use crate::store::LevelId;
use crate::store::backup::Backup;
use crate::store::draft::Subject;
use crate::store::replay::{Recording, Run, Timeline};
use crate::store::share::{Shared, holds_code, source_of};
use crate::text::sentence;
use crate::world::input::Key;
use std::path::Path;

const PNG_SIGNATURE: &[u8] = b"\x89PNG";

impl App {
    /// A file that was dropped or chosen, or text that was pasted. `path` may be only a name.
    pub fn receive(&mut self, path: &Path, bytes: &[u8]) {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let is_picture = bytes.starts_with(PNG_SIGNATURE) || name.to_lowercase().ends_with(".png");
        if is_picture {
            return match &mut self.screen {
                Screen::Editor(editor) => editor.drop_file(&name, bytes, &mut self.context),
                _ => self.context.say("A picture can be dropped on the editor."),
            };
        }
        if Backup::is_in(bytes) {
            return self.offer_import(bytes);
        }
        let on_disk =
            Source::at(path).ok().filter(|source| path.has_root() && source.load().is_ok());
        let action = match (on_disk, Shared::of_bytes(bytes).and_then(check_if_turn)) {
            (Some(source), _) => Action::Start { source, level: 1, hero: None },
            (None, Ok(_)) => Action::Open(bytes.into()),
            (None, Err(reason)) => return self.refuse(&reason),
        };
        self.question = None;
        let action = match &mut self.screen {
            Screen::Editor(editor) => editor.leave(action),
            _ => Some(action),
        };
        if let Some(action) = action {
            self.act(action);
        }
    }

    /// Whether Ctrl+V, with this on the clipboard, is for `receive` and not for the screen.
    pub fn opens_paste(&self, text: &str) -> bool {
        let is_taken = matches!(&self.screen, Screen::Editor(editor) if editor.takes_paste());
        !is_taken && holds_code(text)
    }

    pub(super) fn refuse(&mut self, reason: &str) {
        self.play.release_keys();
        let text = format!("It cannot be opened. {}", sentence(reason));
        self.question = Some(Question::new(&text, vec![("Close", Action::Dismiss)]));
    }

    pub(super) fn open_bytes(&mut self, bytes: &[u8]) {
        match Shared::of_bytes(bytes) {
            Ok(shared) => self.open(shared),
            Err(reason) => self.refuse(&reason),
        }
    }

    pub fn open(&mut self, shared: Shared) {
        self.act(Action::Pause);
        self.context.wins.extend(shared.wins());
        match shared {
            Shared::Pack(source, _) => self.open_pack(source),
            Shared::Run(recording) => self.offer_challenge(*recording),
            Shared::Turn(turn) => match Duel::from_turn(&turn) {
                Ok(duel) => self.open_turn(duel),
                Err(reason) => self.refuse(&reason),
            },
        }
    }

    fn open_pack(&mut self, source: Source) {
        let Ok(pack) = source.load() else {
            self.act(Action::Edit { subject: Subject::Pack(source), level: 1 });
            return self.context.say("This game cannot be played yet, so it opens in the editor.");
        };
        self.act(Action::Start { source, level: 1, hero: None });
        let name = pack.name().or(pack.level(1).and_then(|level| level.name.as_deref()));
        self.context.say(format!(
            "{}. The menu has the editor, to change a copy of it.",
            name.unwrap_or("A shared game")
        ));
        self.play.wait_for_player();
        self.keep_shared_game();
    }

    /// The one that came with the level being played.
    pub(super) fn offer_win(&mut self) {
        let game = self.play.game();
        let level = LevelId::of(&game.world().level);
        let mut claims = self.context.wins.iter().rev().filter(|(known, _)| *known == level);
        match claims.find_map(|(_, win)| win.recording(game.pack(), game.level())) {
            Some(recording) => self.offer_challenge(recording),
            None => self.context.warn("The win that came with this level does not win it."),
        }
    }

    fn offer_challenge(&mut self, recording: Recording) {
        let start = &recording.start;
        let time = clock_time(Run::of(start.clone(), &recording.script).game().figures().time);
        let result = if recording.is_won() {
            format!("Won in {time}")
        } else {
            format!("Played for {time}, and not won")
        };
        let aid = if recording.script.presses(Key::Unhurtable) { ", unhurtable" } else { "" };
        let name = start.world().level.name.clone().unwrap_or(format!("Level {}", start.level()));
        let text = format!("{name}\n{result}{aid}. It has been played through here, and is true.");
        let file = Bytes::from(recording.to_json().to_string().as_bytes());
        let answers = vec![
            ("Race its ghost", Action::Race(file.clone())),
            ("Watch it", Action::Watch(file)),
            ("Close", Action::Dismiss),
        ];
        self.question = Some(Question::new(&text, answers));
    }

    pub(super) fn watch(&mut self, file: Bytes) {
        let Ok(recording) = Recording::from_bytes(&file) else { return };
        let viewer = Viewer::new(Timeline::new(recording), Action::Open(file));
        self.screen = Screen::Viewer(Box::new(viewer));
    }

    pub(super) fn race(&mut self, file: &[u8]) {
        let Ok(recording) = Recording::from_bytes(file) else { return };
        self.take_up(Play::racing(source_of(recording.start.pack()), recording));
        self.screen = Screen::Play;
    }
}
