//! Opening what a friend has sent: a game, a challenge, a duel's turn, a picture or a backup.

use super::session::Session;
use super::{App, menus};
use crate::draw::clock_time;
use crate::duel::screens::{OpenedTurn, open_turn};
use crate::duel::{self, Duel};
use crate::editor::DroppedPicture;
use crate::pack::source::Source;
use crate::screen::{Action, Question};
use crate::store::backup::Backup;
use crate::store::draft::EditTarget;
use crate::store::replay::{Recording, Run};
use crate::store::share::{Shared, contains_code};
use crate::text::sentence;
use crate::ui::Message;
use crate::world::input::Key;
use std::path::Path;
use std::rc::Rc;

/// Pictures of any kind go to the editor, which says that it takes only a PNG.
const PICTURE_SIGNATURES: [&[u8]; 3] = [b"\x89PNG", b"\xff\xd8\xff", b"GIF8"];
const PICTURE_ENDINGS: [&str; 10] =
    [".png", ".jpg", ".jpeg", ".gif", ".webp", ".bmp", ".svg", ".heic", ".avif", ".tiff"];

impl App {
    /// Opens a file that was dropped or chosen, or text that was pasted. `path` may be only a name.
    pub fn receive(&mut self, path: &Path, bytes: &[u8]) {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        if PICTURE_SIGNATURES.iter().any(|signature| bytes.starts_with(signature))
            || PICTURE_ENDINGS.iter().any(|ending| name.to_lowercase().ends_with(ending))
        {
            return self.receive_picture(DroppedPicture { name: name.into(), bytes: bytes.into() });
        }
        if Backup::is_backup(bytes) {
            return self.push(Box::new(menus::import_question(bytes)));
        }
        let on_disk =
            Source::at(path).ok().filter(|source| path.has_root() && source.load().is_ok());
        match (on_disk, Shared::of_bytes(bytes).and_then(duel::check_if_turn)) {
            (Some(source), _) => self.leave_for(Action::Start { source, level: 1, hero: None }),
            (None, Ok(_)) => self.leave_for(Action::Open(bytes.into())),
            (None, Err(reason)) => self.push(Box::new(cannot_open(&reason))),
        }
    }

    fn receive_picture(&mut self, picture: DroppedPicture) {
        // The editor may be under the box that asks for a picture's path.
        let is_typing = self.top().screen.is_overlay() && self.layout().typed_text.is_some();
        let index = self.stack.len() - if is_typing { 2 } else { 1 };
        if !self.stack[index].screen.takes_pictures() {
            return self
                .context
                .feedback
                .say("To use a picture, drop it on one of the editor's pages.");
        }
        self.pop_to(index + 1);
        self.send(&Message::new(picture));
    }

    /// Whether Ctrl+V, with this text on the clipboard, is for `receive` and not for the screen.
    pub fn opens_paste(&self, text: &str) -> bool {
        !self.layout().uses_paste && contains_code(text)
    }

    pub(super) fn open_bytes(&mut self, bytes: &[u8]) {
        match Shared::of_bytes(bytes) {
            Ok(shared) => self.open(shared),
            Err(reason) => self.push(Box::new(cannot_open(&reason))),
        }
    }

    pub fn open(&mut self, shared: Shared) {
        self.act(Action::Pause);
        self.context.wins.extend(shared.wins());
        match shared {
            Shared::Pack(source, _) => self.open_pack(source),
            Shared::Run(recording) => self.push(Box::new(challenge_question(*recording))),
            Shared::Turn(turn) => match Duel::from_turn(&turn) {
                Ok(sent) => self.open_turn(sent),
                Err(reason) => self.push(Box::new(cannot_open(&reason))),
            },
        }
    }

    fn open_pack(&mut self, source: Source) {
        let Ok(pack) = source.load() else {
            self.act(Action::Edit { subject: EditTarget::Pack(source), level: 1 });
            return self
                .context
                .feedback
                .say("This game cannot be played yet, so it opens in the editor.");
        };
        self.start(source.clone(), 1, None);
        let Some(game) = self.stack[0].screen.game().cloned() else { return };
        if self.stack.len() == 1 && !pack.is_for_duels() {
            let session = Session::new(source.clone(), game.clone()).waiting_for_player();
            self.play(Box::new(session), self.context.slot.clone());
        }
        self.keep_shared_game(source, game);
        let name = pack.name().or(pack.level(1).and_then(|level| level.name.as_deref()));
        let name = name.unwrap_or("A shared game");
        self.context
            .feedback
            .say(format!("{name}. The menu has the editor, to change a copy of it."));
    }

    fn open_turn(&mut self, sent: Duel) {
        let OpenedTurn { screen, slot, question } = open_turn(sent, &mut self.context);
        if let Some(screen) = screen {
            self.play(Box::new(screen), slot);
            self.stack[0].screen.on_suspend(&mut self.context);
        }
        if let Some(question) = question {
            self.push(Box::new(question));
        }
    }
}

pub(super) fn cannot_open(reason: &str) -> Question {
    Question::new(format!("It cannot be opened. {}", sentence(reason)))
}

pub(super) fn challenge_question(recording: Recording) -> Question {
    let start = &recording.start;
    let time = clock_time(Run::of(start.clone(), &recording.script).game().stats().time);
    let result = if recording.is_won() {
        format!("Won in {time}")
    } else {
        format!("Played for {time}, and not won")
    };
    let assist = if recording.script.presses(Key::Unhurtable) {
        ", with \"can't be hurt\" switched on"
    } else {
        ""
    };
    let name = start.world().level.name.clone().unwrap_or(format!("Level {}", start.level()));
    let recording = Rc::new(recording);
    Question::new(format!("{name}\n{result}{assist}. Replay verified."))
        .answer("Race its ghost", Action::Race(recording.clone()))
        .answer("Watch it", Action::Watch(recording))
}
