//! Keeping a game in progress, and telling the player once if that fails.

use super::Context;
use crate::store::PackId;

#[derive(Default)]
pub(crate) struct GameSaver {
    has_failed: bool,
}

impl GameSaver {
    /// With no text, the saved game is removed. `shortfall` is why the text is not the whole game.
    /// Returns whether it was written.
    pub fn keep(
        &mut self,
        id: &PackId,
        text: Option<&str>,
        shortfall: Option<String>,
        context: &mut Context,
    ) -> bool {
        let written = context.store.keep_game(id, text);
        let is_written = written.is_ok();
        let failure = written.err().or(shortfall);
        if let Some(reason) = failure.as_ref().filter(|_| !self.has_failed) {
            context.warn(format!("This game is not being saved: {reason}."));
        }
        self.has_failed = failure.is_some();
        is_written
    }
}
