//! Exporting and importing a backup.

use super::app::Screen;
use super::editor::Question;
use super::rebinding::KeyChoices;
use super::{Action, App, Errand};
use crate::store::backup::{self, Backup, Export};

impl App {
    pub(super) fn export_backup(&mut self) {
        self.save_game();
        let Export { text, left_out } = match self.context.store.export() {
            Ok(export) => export,
            Err(reason) => {
                return self.context.warn(format!("The backup cannot be made: {reason}."));
            }
        };
        self.context.errands.push(Errand::File { name: backup::FILE_NAME.into(), text });
        if !left_out.is_empty() {
            let mut text = "These files cannot be read, so they are not in the backup:".to_owned();
            for file in left_out {
                text += &format!("\n  {}", file.display());
            }
            self.question = Some(Question::new(&text, vec![("Close", Action::Dismiss)]));
        }
    }

    pub fn offer_import(&mut self, file: &[u8]) {
        let backup = match Backup::from_bytes(file) {
            Ok(backup) => backup,
            Err(reason) => return self.refuse(&reason),
        };
        self.play.release_keys();
        let text = format!(
            "This backup has {}. Importing adds all of it, with its medals and best times, and replaces nothing.",
            backup.contents()
        );
        let answers =
            vec![("Import it", Action::ImportBackup(file.into())), ("Close", Action::Dismiss)];
        self.question = Some(Question::new(&text, answers));
    }

    pub(super) fn import_backup(&mut self, file: &[u8]) {
        match Backup::from_bytes(file).and_then(|backup| self.context.store.import(&backup)) {
            Ok(new) => self.context.say(format!("The backup is imported. It added {new}.")),
            Err(reason) => self.context.warn(format!("Nothing was imported: {reason}.")),
        }
        self.context.keys = KeyChoices::read(self.context.store.keys());
        if let Screen::Menu(menu) = &mut self.screen {
            menu.measure_storage(&self.context);
        }
    }
}
