//! Winning runs. A `Win` is shared with a level as proof that the level can be won.

use crate::game::script::{Script, ScriptAction};
use crate::game::{Game, State};
use crate::pack::Pack;
use crate::store::replay::work::{self, within_limit};
use crate::store::replay::{Outcome, Recording};
use crate::world::{Event, Hero, RulesVersion, Ticks};
use serde::{Deserialize, Serialize};

/// The longest shared run. The receiver has to wait while it is replayed.
const MAX_LENGTH: Ticks = Ticks::seconds(3 * 60 * 60);

/// The inputs that win one level from its start. They are not trusted until they are replayed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Win {
    /// The seed is a string, as it is in a recording.
    seed: String,
    hero: Option<String>,
    #[serde(default = "RulesVersion::before_wins_had_a_number")]
    rules: RulesVersion,
    inputs: Script,
}

impl Win {
    /// Returns `None` if the script wins no level.
    pub fn of(start: &Game, script: &Script) -> Option<Self> {
        Some(Self {
            seed: start.seed().to_string(),
            hero: start.chosen_hero().map(|hero| hero.name().into()),
            rules: start.rules(),
            inputs: up_to_last_win(start, script)?.0,
        })
    }

    /// Replays the win. Returns `None` if it does not win this level.
    pub fn recording(&self, pack: &Pack, level: usize) -> Option<Recording> {
        let hero = self.hero.as_deref().and_then(Hero::walker_named);
        let start = Game::at_level(pack, level, self.seed.parse().ok()?)?.with_hero(hero);
        let start = start.with_rules(self.rules);
        let outcome = Outcome::of(&play_through(&start, &self.inputs).ok()?);
        let recording = Recording { start, script: self.inputs.clone(), outcome };
        recording.is_won().then_some(recording)
    }
}

impl Recording {
    /// Whether the recording ends by winning the game, or on a later level than it began on. Walking
    /// into a later room is not a win.
    pub fn is_won(&self) -> bool {
        let has_moved_on = self.outcome.level > self.start.level()
            && (!self.start.pack().has_rooms()
                || up_to_last_win(&self.start, &self.script).is_some());
        self.outcome.state == State::Won || (has_moved_on && self.outcome.state == State::Playing)
    }
}

/// Returns the game at the end of a shared run. An error says which limit the run is over.
pub(super) fn play_through(start: &Game, script: &Script) -> Result<Game, String> {
    if script.ticks() > MAX_LENGTH.0.into() {
        return Err("it is over 3 hours long, the limit for a shared run".into());
    }
    work::play(start, script, &mut within_limit)
}

/// Returns the script up to its last win, and the number of the level that was won then.
pub(super) fn up_to_last_win(start: &Game, script: &Script) -> Option<(Script, usize)> {
    let mut game = start.clone();
    let mut last_win = None;
    for (count, act) in (1..).zip(script.acts()) {
        let level = game.level();
        game.act(act);
        let is_won = game.world().events.iter().any(|event| matches!(event, Event::LevelWon(_)));
        if is_won && matches!(act, ScriptAction::Tick(_)) {
            last_win = Some((count, level));
        }
    }
    let (count, level) = last_win?;
    let mut winning = Script::default();
    for act in script.acts().take(count) {
        winning.push_act(act);
    }
    Some((winning, level))
}
