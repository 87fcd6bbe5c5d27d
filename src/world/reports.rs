//! What a test or a bot can read from a `World`: events, cooldowns, variables and a siege.

use super::input::Key;
use super::siege::SiegeEvent;
use super::{Cell, Event, Point, Power, SpellId, Ticks, World};
use crate::text::names::names;

/// The kinds of [`GameEvent`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each name says what happened")]
pub enum EventKind {
    Attacked,
    Dashed,
    Teleported,
    TileTouched,
    HeroHurt,
    BrickHit,
    EnemyThrew,
    EnemyHit,
    EnemyDied,
    EnemySpawned,
    PowerupShown,
    PowerupTaken,
    TowerBuilt,
    TowerFell,
    KeepHit,
    WaveBegan,
    WaveCleared,
    LevelBegan,
    LevelWon,
    LifeLost,
    LifeEarned,
    GameWon,
    GameOver,
}

names!(pub EventKind {
    Attacked "attacked", Dashed "dashed", Teleported "teleported", TileTouched "tile_touched",
    HeroHurt "hero_hurt", BrickHit "brick_hit", EnemyThrew "enemy_threw", EnemyHit "enemy_hit",
    EnemyDied "enemy_died", EnemySpawned "enemy_spawned", PowerupShown "powerup_shown",
    PowerupTaken "powerup_taken", TowerBuilt "tower_built", TowerFell "tower_fell",
    KeepHit "keep_hit", WaveBegan "wave_began", WaveCleared "wave_cleared",
    LevelBegan "level_began", LevelWon "level_won", LifeLost "life_lost", LifeEarned "life_earned",
    GameWon "game_won", GameOver "game_over",
});

/// Something that happened in a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct GameEvent {
    /// What happened.
    pub kind: EventKind,
    /// Where it happened, if it has a place.
    pub position: Option<Point>,
}

impl Event {
    /// Returns `None` for an event that is only there for sounds and particles.
    pub fn report(self) -> Option<GameEvent> {
        use EventKind::*;
        let on = |cell: Cell| Some(cell.position());
        let (kind, position) = match self {
            Self::Cast(_) | Self::Swung { .. } => (Attacked, None),
            Self::Dashed => (Dashed, None),
            Self::Teleported { to, .. } => (Teleported, on(to)),
            Self::Touched(_, cell) => (TileTouched, on(cell)),
            Self::Hurt(_) => (HeroHurt, None),
            Self::BrickHit(cell) | Self::RuneHit(cell) => (BrickHit, on(cell)),
            Self::Thrown => (EnemyThrew, None),
            Self::EnemyHit(at) => (EnemyHit, Some(at)),
            Self::EnemyDied(at) | Self::Siege(SiegeEvent::MarcherDefeated(at)) => {
                (EnemyDied, Some(at))
            }
            Self::EnemySpawned(at) => (EnemySpawned, Some(at)),
            Self::PowerupShown(cell) => (PowerupShown, on(cell)),
            Self::PowerupTaken(cell) => (PowerupTaken, on(cell)),
            Self::Siege(SiegeEvent::Built(cell)) => (TowerBuilt, on(cell)),
            Self::Siege(SiegeEvent::TowerFell(cell)) => (TowerFell, on(cell)),
            Self::Siege(SiegeEvent::KeepHit(cell)) => (KeepHit, on(cell)),
            Self::Siege(SiegeEvent::WaveBegan) => (WaveBegan, None),
            Self::Siege(SiegeEvent::WaveCleared) => (WaveCleared, None),
            Self::LevelBegan => (LevelBegan, None),
            Self::LevelWon(_) => (LevelWon, None),
            Self::LifeLost => (LifeLost, None),
            Self::LifeEarned => (LifeEarned, None),
            Self::GameWon => (GameWon, None),
            Self::GameOver => (GameOver, None),
            _ => return None,
        };
        Some(GameEvent { kind, position })
    }
}

/// The wait before the hero can use a power again.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Cooldown {
    pub power: Power,
    pub key: Key,
    pub left: Ticks,
    pub whole: Ticks,
}

impl Cooldown {
    /// The ticks that have passed, out of the whole wait.
    pub fn charge(self) -> (u32, u32) {
        (self.whole.0.saturating_sub(self.left.0), self.whole.0)
    }
}

/// How a tower defence stands.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SiegeStatus {
    /// The coins that the player can spend.
    pub coins: u32,
    /// The health of the castle.
    pub keep: u32,
    /// How many waves have begun.
    pub wave: u32,
    /// Where each tower stands, and the name of its kind.
    pub towers: Vec<(Cell, String)>,
}

impl World {
    /// What happened on the latest tick, and in the orders since then.
    ///
    /// ```
    /// # use gremlins::*;
    /// let mut game = Game::new(&Pack::from_rows(&["W  E"])?, 0);
    /// game.update(Input::holding(&[Key::Fire]));
    /// assert!(game.world().events().any(|event| event.kind == EventKind::Attacked));
    /// # Ok::<(), LoadError>(())
    /// ```
    pub fn events(&self) -> impl Iterator<Item = GameEvent> {
        self.events.iter().filter_map(|event| event.report())
    }

    /// The ticks until `key` works again, or `None` if the hero has no such power here.
    ///
    /// ```
    /// # use gremlins::*;
    /// let mut game = Game::new(&Pack::from_rows(&["W  E"])?, 0);
    /// game.run("1 frost; 100")?;
    /// assert_eq!(game.world().cooldown(Key::Frost), Some(200));
    /// assert_eq!(game.world().cooldown(Key::Dash), None);
    /// # Ok::<(), LoadError>(())
    /// ```
    pub fn cooldown(&self, key: Key) -> Option<u32> {
        self.cooldowns().find(|cooldown| cooldown.key == key).map(|cooldown| cooldown.left.0)
    }

    /// One for each power that the hero has on this level: the attack, the spells and the dash.
    pub(crate) fn cooldowns(&self) -> impl Iterator<Item = Cooldown> {
        let wizard = &self.wizard;
        let cooldown = |power, key, left, whole| Cooldown { power, key, left, whole };
        let attacks = [Power::Fireball, Power::Sword, Power::Bow]
            .map(|power| cooldown(power, Key::Fire, wizard.attack_timer, self.attack_cooldown()));
        let spells = SpellId::all().zip(wizard.spell_timers).map(move |(id, left)| {
            cooldown(Power::Spell(id), Key::of_spell(id), left, id.spell().cooldown)
        });
        let dash_time = self.level.rules.dash_time().unwrap_or_default();
        let dash = cooldown(Power::Dash, Key::Dash, wizard.dash_timer, dash_time);
        attacks.into_iter().chain(spells).chain([dash]).filter(|cooldown| self.can(cooldown.power))
    }

    /// The value of one of the config's `variables`.
    ///
    /// ```
    /// # use gremlins::*;
    /// let game = Game::new(&Pack::load("quest")?, 0);
    /// assert_eq!(game.world().variable("coins"), Some(0));
    /// assert_eq!(game.world().variable("unicorns"), None);
    /// # Ok::<(), LoadError>(())
    /// ```
    pub fn variable(&self, name: &str) -> Option<i32> {
        let mut variables = self.level.rules.variables.iter();
        let variable = variables.find(|known| crate::text::is_same_key(&known.name, name))?;
        Some(self.triggers.variable(variable.id))
    }

    /// The tower defence, if this level is one.
    ///
    /// ```
    /// # use gremlins::*;
    /// let mut game = Game::new(&Pack::load("siege")?, 0);
    /// game.run("build arrow 6 4; wave; 60")?;
    /// let siege = game.world().siege().unwrap();
    /// assert_eq!((siege.wave, &*siege.towers[0].1), (1, "arrow"));
    /// # Ok::<(), LoadError>(())
    /// ```
    pub fn siege(&self) -> Option<SiegeStatus> {
        let siege = self.siege.as_deref()?;
        let towers = siege.towers.iter();
        Some(SiegeStatus {
            coins: siege.coins,
            keep: siege.keep,
            wave: siege.waves.begun,
            towers: towers.map(|it| (it.cell, siege.kinds[it.kind.0].name.clone())).collect(),
        })
    }
}
