//! A run through a pack: lives, the order of levels, and the end screens.

mod checksum;
#[cfg(test)]
mod fairness_tests;
#[cfg(test)]
mod release_tests;
mod rooms;
mod run_stats;
pub(crate) mod script;
#[cfg(test)]
pub(crate) mod testing;

pub(crate) use checksum::Checksum;

use crate::game::run_stats::RunStats;
use crate::pack::Pack;
use crate::pack::config::MAX_LIVES;
use crate::text::names::names;
use crate::world::input::{Input, Key, Keys};
use crate::world::siege::{Order, OwnedResearch, Refusal, SiegeEvent};
use crate::world::trigger::FiringLog;
use crate::world::{Event, Hero, Penalty, Random, RulesVersion, Ticks, Tile, World};
use serde::Deserialize;
use std::mem;
use std::sync::Arc;

/// How long the game pauses after a hit, so that the player can see the cause.
const DEATH_PAUSE: Ticks = Ticks(30);
/// How long an end screen ignores keys, so that a player who is still pressing Space sees it.
const END_SCREEN_PAUSE: Ticks = Ticks(30);

/// The state of a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum State {
    /// A level is being played.
    Playing,
    /// The game is paused after a lost life.
    Dying,
    /// The last level is won.
    Won,
    /// The last life is lost.
    GameOver,
}

names!(pub(crate) State { Playing "playing", Dying "dying", Won "won", GameOver "game_over" });

/// A whole game, which needs no window: call [`Game::update`] once a tick.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Game {
    pack: Pack,
    world: World,
    state: State,
    level: usize,
    lives: u32,
    /// Reloading the level leaves at most this many lives, so its hearts cannot be farmed.
    lives_on_entry: u32,
    /// The points from finished levels.
    earlier_score: u32,
    /// The extra lives that points have earned so far.
    lives_earned: u32,
    hero: Option<Hero>,
    /// The research for the next level. A siege that has already started keeps its own.
    research: OwnedResearch,
    rules: RulesVersion,
    /// A copy of the game from the last time that a level was won.
    last_win: Option<Arc<Game>>,
    /// The levels with `keep_map` that `go to level` has led out of, as they were left.
    rooms: Vec<(usize, Arc<World>)>,
    /// The level as it was when `go to level` led into it. Starting it again goes back to this.
    entrance: Option<Arc<World>>,
    /// Whether the hero has not been hurt since entering or restarting this level.
    is_unhurt: bool,
    seed: u64,
    tick: u64,
    stats: RunStats,
    pause: Ticks,
    held: Keys,
    /// Directions held since before the level began. They are ignored, to keep the hero safe.
    stale: Keys,
    /// Only a test play has this. It is part of the game so that it rewinds with it.
    firings: Option<Box<FiringLog>>,
}

impl Game {
    /// A game at the start of level 1.
    pub fn new(pack: &Pack, seed: u64) -> Self {
        Self::nearest_level(pack, 1, seed)
    }

    /// Starts at `level`, or at the closest one if the pack no longer has that level.
    pub(crate) fn nearest_level(pack: &Pack, level: usize, seed: u64) -> Self {
        Self::at_level(pack, level.clamp(1, pack.level_count()), seed)
            .expect("every game has a level")
    }

    /// A game at the start of `level`, counted from 1, if the pack has that one.
    pub fn at_level(pack: &Pack, level: usize, seed: u64) -> Option<Self> {
        let mut world = World::new(pack.level(level)?.clone(), None, Random::new(seed));
        world.start_triggers(pack.lives());
        Some(Self {
            world,
            pack: pack.clone(),
            state: State::Playing,
            level,
            lives: pack.lives(),
            lives_on_entry: pack.lives(),
            earlier_score: 0,
            lives_earned: 0,
            hero: None,
            research: OwnedResearch::default(),
            rules: RulesVersion::NEWEST,
            last_win: None,
            rooms: Vec::new(),
            entrance: None,
            is_unhurt: true,
            seed,
            tick: 0,
            stats: RunStats::default(),
            pause: Ticks::ZERO,
            held: Keys::NONE,
            stale: Keys::NONE,
            firings: None,
        })
    }

    /// Returns a new game from the start of this level. `hero` plays every level with a walking
    /// hero.
    #[must_use]
    pub fn with_hero(&self, hero: Option<Hero>) -> Self {
        self.copy_with(hero, self.research, self.rules)
    }

    pub(crate) fn with_seed(&self, seed: u64) -> Self {
        Self { seed, ..self.clone() }.with_hero(self.hero)
    }

    pub(crate) fn with_research(&self, research: OwnedResearch) -> Self {
        self.copy_with(self.hero, research, self.rules)
    }

    pub(crate) fn with_rules(&self, rules: RulesVersion) -> Self {
        self.copy_with(self.hero, self.research, rules)
    }

    fn copy_with(&self, hero: Option<Hero>, research: OwnedResearch, rules: RulesVersion) -> Self {
        let world = World::new(self.world.level.clone(), hero, Random::new(self.seed));
        let mut world = world.with_siege(research, rules);
        world.start_triggers(self.pack.lives());
        let start = Self::nearest_level(&self.pack, self.level, self.seed);
        Self { world, hero, research, rules, ..start }
    }

    /// Makes this game note which triggers fire. That changes nothing in play.
    pub(crate) fn with_firings(self) -> Self {
        Self { firings: Some(Box::default()), ..self }
    }

    pub(crate) fn firings(&self) -> Option<&FiringLog> {
        self.firings.as_deref()
    }

    /// Carries out an order between two ticks, or returns the reason for refusing it.
    pub fn order(&mut self, order: &Order) -> Result<(), Refusal> {
        match order {
            Order::Research(names) => self.change_research(names),
            _ if self.state != State::Playing => Err(Refusal::NotPlaying),
            _ => self.world.apply_order(order),
        }
    }

    fn change_research(&mut self, names: &[String]) -> Result<(), Refusal> {
        let research = self.pack.catalog().research_named(names);
        self.research = research.map_err(|_| Refusal::UnknownResearch)?;
        if let Some(siege) = &mut self.world.siege {
            if self.state == State::Playing && siege.is_untouched() {
                siege.change_research(self.research);
            }
        }
        Ok(())
    }

    /// Runs one tick.
    pub fn update(&mut self, input: Input) {
        self.tick += 1;
        // On most ticks the keys are the same as before.
        let is_same = input.held == self.held && input.pressed_again.is_empty();
        let new_presses = if is_same { Keys::NONE } else { self.take_new_keys(input) };
        if self.state != State::Playing || (!is_same && new_presses.contains(Key::Restart)) {
            return self.wait_or_begin(new_presses);
        }
        self.world.update(self.held.without(self.stale));
        self.stats.time.count_up();
        // Every change to lives, score or level comes with an event, and most ticks have none.
        if !self.world.events.is_empty() {
            self.apply_events(0);
        }
        if self.world.level.cast.has_triggers {
            self.run_triggers(new_presses);
        }
    }

    /// Returns the keys that are newly pressed.
    #[cold]
    fn take_new_keys(&mut self, input: Input) -> Keys {
        let new_presses = input.new_presses(self.held);
        self.held = input.held;
        self.stale = self.stale.without(new_presses);
        new_presses
    }

    /// Runs a tick of a pause, an end screen or a restart.
    #[cold]
    fn wait_or_begin(&mut self, new_presses: Keys) {
        self.world.events.clear();
        let can_restart = self.has_free_retry() || (!self.has_ended() && self.lives > 0);
        if new_presses.contains(Key::Restart) && can_restart {
            self.mark_directions_stale();
            self.lives = self.lives.min(self.lives_on_entry);
            if self.has_free_retry() {
                self.lives = self.lives_on_entry.max(self.pack.lives());
            }
            self.is_unhurt = true;
            return self.begin(self.restarted_world());
        }
        if !self.pause.expires() {
            return;
        }
        match self.state {
            State::Dying if self.lives == 0 => self.end(State::GameOver, Event::GameOver),
            State::Dying if self.world.level.rules.penalty() == Penalty::KeepMap => {
                self.begin(self.world.clone().with_map_kept())
            }
            State::Dying => self.begin(self.restarted_world()),
            _ if !new_presses.is_empty() => self.start_again(),
            _ => {}
        }
    }

    /// Returns whether restarting this level gives back all lives, even if none is left.
    pub(crate) fn has_free_retry(&self) -> bool {
        self.world.level.rules.has_free_retries && !self.has_ended() && !self.world.is_won
    }

    fn start_again(&mut self) {
        self.lives = self.pack.lives();
        self.lives_earned = 0;
        self.stats = RunStats::default();
        self.earlier_score = 0;
        self.world.score = 0;
        self.rooms.clear();
        if let Some(world) = self.world_for(1) {
            self.enter(1, world);
        }
    }

    /// Runs the triggers, unless this tick has ended the level.
    #[inline(never)]
    fn run_triggers(&mut self, new_presses: Keys) {
        self.firings.iter_mut().for_each(|log| log.pass_one_tick());
        if self.state == State::Playing && !self.world.events.contains(&Event::LevelBegan) {
            if new_presses.contains(Key::Fire) {
                self.world.note_fire_key();
            }
            self.run_and_apply(World::run_triggers);
        }
        if self.state == State::Dying {
            self.world.note_hero_beaten();
            self.run_and_apply(World::run_last_triggers);
        }
    }

    fn run_and_apply(&mut self, run: impl FnOnce(&mut World, u32)) {
        let applied = self.world.events.len();
        self.world.triggers.log = self.firings.take();
        run(&mut self.world, self.lives);
        self.firings = self.world.triggers.log.take();
        self.apply_events(applied);
    }

    /// Updates lives, statistics and the level from this tick's events, starting at index `first`.
    #[inline(never)]
    fn apply_events(&mut self, first: usize) {
        let mut damage = 0;
        let mut loses_life = false;
        let mut destination = None;
        for &event in &self.world.events[first..] {
            self.stats.count(event);
            match event {
                Event::Touched(Tile::Heart, _) => self.lives += 1,
                Event::LivesSet(lives) => self.lives = lives,
                Event::SentTo(place) => destination = Some(place),
                Event::Hurt(hearts) => damage += hearts,
                Event::Siege(SiegeEvent::KeepFell) | Event::LostByTrigger => loses_life = true,
                _ => {}
            }
        }
        self.is_unhurt &= damage == 0 && !loses_life;
        self.award_extra_lives();
        self.lives = self.lives.min(self.world.level.rules.max_hearts.unwrap_or(MAX_LIVES));
        if self.world.is_won {
            self.lives = self.lives.max(1);
            self.win_level();
        } else if self.state == State::Playing && (loses_life || self.lives == 0) {
            self.lose_life(1);
        } else if let Some(destination) = destination.filter(|_| self.lives > 0) {
            self.visit(destination);
        } else if damage > 0 {
            self.take_damage(damage);
        }
    }

    fn award_extra_lives(&mut self) {
        let Some(points) = self.pack.config().extra_life_every else { return };
        let earned = (self.score() / points).saturating_sub(self.lives_earned);
        if earned > 0 {
            self.lives_earned += earned;
            self.lives = self.lives.saturating_add(earned);
            self.lives_on_entry = self.lives_on_entry.saturating_add(earned);
            self.world.events.push(Event::LifeEarned);
        }
    }

    fn take_damage(&mut self, damage: u32) {
        if self.world.level.rules.penalty() != Penalty::Hearts {
            self.lose_life(1);
        } else if damage < self.lives {
            self.lives -= damage;
        } else {
            self.lose_life(damage);
        }
    }

    fn lose_life(&mut self, cost: u32) {
        self.lives = self.lives.saturating_sub(cost);
        if self.world.level.rules.penalty() == Penalty::Reload {
            self.lives = self.lives.min(self.lives_on_entry);
        }
        self.world.events.push(Event::LifeLost);
        self.state = State::Dying;
        self.pause = DEATH_PAUSE;
        self.mark_directions_stale();
    }

    fn win_level(&mut self) {
        self.last_win = Some(Arc::new(Self { last_win: None, ..self.clone() }));
        // An earlier visit's map is out of date, so a room that is won starts afresh next time.
        self.rooms.retain(|&(number, _)| number != self.level);
        match self.world_for(self.level + 1) {
            Some(mut next) if !next.level.is_endless() => {
                next.carry_variables_from(&self.world);
                self.enter(self.level + 1, next);
            }
            _ => self.end(State::Won, Event::GameWon),
        }
    }

    fn enter(&mut self, number: usize, world: World) {
        self.level = number;
        self.is_unhurt = true;
        self.lives_on_entry = self.lives;
        self.earlier_score = self.score();
        self.entrance = None;
        self.firings.iter_mut().for_each(|log| log.forget_places());
        self.mark_directions_stale();
        self.begin(world);
    }

    fn begin(&mut self, world: World) {
        let events = mem::take(&mut self.world.events);
        self.world = world.with_siege(self.research, self.rules);
        self.world.start_triggers(self.lives);
        self.world.events = events;
        self.world.events.push(Event::LevelBegan);
        self.state = State::Playing;
    }

    fn end(&mut self, state: State, event: Event) {
        self.state = state;
        self.pause = END_SCREEN_PAUSE;
        self.world.events.push(event);
    }

    fn mark_directions_stale(&mut self) {
        self.stale = self.held.filtered(|key| key.direction().is_some());
    }

    /// The level being played, or the one on which the run ended.
    pub fn world(&self) -> &World {
        &self.world
    }

    /// The levels that this game plays.
    pub fn pack(&self) -> &Pack {
        &self.pack
    }

    /// The current state of the game.
    pub fn state(&self) -> State {
        self.state
    }

    /// The level's number, counted from 1.
    pub fn level(&self) -> usize {
        self.level
    }

    /// The lives left, including the current one. In a pack with hearts, this is the hearts left.
    pub fn lives(&self) -> u32 {
        self.lives
    }

    /// The points of this run. The classic game gives none.
    pub fn score(&self) -> u32 {
        self.earlier_score.saturating_add(self.world.score)
    }

    /// Returns the hero that the player chose, if any.
    pub(crate) fn chosen_hero(&self) -> Option<Hero> {
        self.hero
    }

    /// Returns the player's latest research. A siege that has started may still use an older set.
    pub(crate) fn chosen_research(&self) -> OwnedResearch {
        self.research
    }

    pub(crate) fn rules(&self) -> RulesVersion {
        self.rules
    }

    pub(crate) fn last_win(&self) -> Option<&Self> {
        self.last_win.as_deref()
    }

    pub(crate) fn is_unhurt(&self) -> bool {
        self.is_unhurt
    }

    /// Ticks since the game was made. It never goes back to 0.
    pub fn tick(&self) -> u64 {
        self.tick
    }

    pub(crate) fn stats(&self) -> RunStats {
        self.stats
    }

    pub(crate) fn seed(&self) -> u64 {
        self.seed
    }

    pub(crate) fn has_ended(&self) -> bool {
        matches!(self.state, State::Won | State::GameOver)
    }

    /// Returns whether an end screen is ready for the key that restarts the game.
    pub(crate) fn awaits_key(&self) -> bool {
        self.has_ended() && !self.pause.is_running()
    }
}

#[cfg(test)]
mod tests;
