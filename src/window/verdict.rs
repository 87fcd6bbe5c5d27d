//! The web page's "Verify a recording".

use crate::duel::Duel;
use crate::game::State;
use crate::store::match_file::is_match;
use crate::store::replay::{LIMIT, Outcome, Recording, work};

/// Plays a recording or a match to its end. Returns the result as words that follow the file's name.
pub(super) fn verdict(file: &[u8]) -> String {
    match ending_of(file) {
        Ok(ending) => format!("plays back exactly as recorded. {ending}"),
        Err(reason) => format!("does not verify: {reason}."),
    }
}

fn ending_of(file: &[u8]) -> Result<String, String> {
    LIMIT.check(file.len())?;
    if is_match(file) {
        let duel = Duel::from_bytes_watched(file, &mut work::within_limit)?;
        return Ok(format!("The match is {}.", duel.status_line()));
    }
    let recording = Recording::from_bytes(file)?;
    let played = work::play(&recording.start, &recording.script, &mut work::within_limit)?;
    let Outcome { state, tick, level, checksum, .. } = recording.compare(&played)?;
    let ending = match state {
        State::Won => "in a win",
        State::GameOver => "in game over",
        State::Playing | State::Dying => "with the game unfinished",
    };
    Ok(format!(
        "It ends {ending}, on level {level}, after {tick} ticks. Its checksum is {checksum}."
    ))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::testing::scene;
    use crate::store::replay::Run;

    /// A real recording verifies, and any other file does not.
    #[test]
    fn a_recording_is_verified() {
        let text = Run::new(scene(&["W B"]).game).recording().to_json().to_string();
        assert!(verdict(text.as_bytes()).contains("as recorded. It ends with the game unfinished"));
        assert!(verdict(b"{}").starts_with("does not verify: this is not a recording"));
    }
}
