//! A siege that was left in the middle. What is saved is its recording, so playing that through
//! puts every enemy back in its place.

use crate::game::Game;
use crate::pack::Pack;
use crate::pack::source::Source;
use crate::replay::{Recording, Run};
use crate::save::{PackId, Save};

/// Nothing, if there is none. An error is a sentence for the player.
pub(in crate::screens) fn load(
    source: &Source,
    pack: &Pack,
    save: &Save,
) -> Result<Option<Run>, String> {
    let played_through = || {
        let Some(bytes) = save.game(&PackId::of(source))? else { return Ok(None) };
        let Recording { start, script, outcome, .. } = Recording::from_bytes(&bytes)?;
        // On the pack as it is today, whose levels are the ones that stars are filed under.
        let research = start.pack().armoury().names_of(start.studies());
        let today = Game::nearest_level(pack, start.level(), start.seed())
            .with_hero(start.chosen_hero())
            .with_research(pack.armoury().studies_named(&research)?);
        let run = Run::of(today, &script);
        if run.outcome() == outcome {
            Ok(Some(run))
        } else if pack.is_same_as(start.pack()) {
            Err("it no longer ends as it was saved".to_owned())
        } else {
            Err("its pack has changed".to_owned())
        }
    };
    played_through().map_err(|reason| {
        format!("Your saved game cannot be played through: {reason}. You keep your stars.")
    })
}
