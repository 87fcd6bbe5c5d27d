//! Tower defence: marchers make for the keep, and the player builds towers by giving orders.
//!
//! Start at [`World::run_siege`], which lists what happens in a tick, and at `orders.rs` for what
//! happens between two.

mod bolts;
mod detours;
mod marchers;
mod orders;
mod plan;
mod refusal;
mod research;
mod routes;
mod slows;
mod towers;
mod waves;

pub use orders::{Order, Place};
pub use refusal::Refusal;
pub use towers::Preference;

pub(crate) use bolts::Bolt;
pub(crate) use detours::LONGEST_WAIT;
pub(crate) use marchers::March;
pub(crate) use plan::*;
pub(crate) use research::{MOST_STUDIES, OwnedResearch, ResearchItem};
pub(crate) use routes::{Routes, Way};
pub(crate) use towers::Tower;
pub(crate) use waves::{MOST_WAVES, Waves};

use super::crowd::Crowd;
use super::{BreedId, Cell, Event, Gremlin, Grid, Point, RulesNumber, Ticks, Tile, World};
use slows::WaitingSlows;
use std::mem;
use std::sync::Arc;

/// How long a hit puts the hero out, and how long he is safe in all.
const KNOCKED_OUT: Ticks = Ticks::seconds(3);
const KNOCKED_OUT_GRACE: Ticks = Ticks::seconds(5);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum SiegeEvent {
    Built(Cell),
    Upgraded(Cell),
    Repaired(Cell),
    Sold(Cell),
    TowerFell(Cell),
    Loosed {
        is_heavy: bool,
        chills: bool,
    },
    Landed {
        at: Point,
        splash: u16,
        chills: bool,
    },
    /// A marcher hit a tower or shelled the keep.
    Struck {
        from: Cell,
        to: Cell,
        breed: BreedId,
    },
    Slain(Point),
    /// A marcher with no way to the keep has left the map.
    GaveUp(Cell),
    Earned {
        at: Cell,
        coins: u32,
    },
    KeepHit(Cell),
    KeepFell,
    WaveBegan,
    WaveCleared,
    KnockedOut,
}

/// A siege in play.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Siege {
    pub plan: Arc<Plan>,
    pub studies: OwnedResearch,
    rules: RulesNumber,
    /// The pack's towers, as research has left them, and those that can be built here.
    pub kinds: Arc<[TowerKind]>,
    pub shop: Arc<[KindId]>,

    pub coins: u32,
    pub keep: u32,
    pub full_keep: u32,
    pub waves: Waves,
    pub towers: Vec<Tower>,
    pub bolts: Vec<Bolt>,
    pub routes: Routes,
    /// Whether the map has changed since `routes` were found. Many changes then cost one search.
    pub(super) has_stale_routes: bool,
    /// How many times the routes were found again because a tower went or the map changed.
    pub reroutings: u32,
    waiting_slows: WaitingSlows,
    /// Where the towers that are aimed by hand shoot.
    pub mark: Option<Cell>,
    /// How long the hero is still knocked out.
    pub hero_out: Ticks,
    pub slain: u32,
    crowd: Crowd,
    /// For each enemy. Many towers ask, so it is worked out once a tick.
    pixels_to_keep: Vec<i32>,
}

impl Siege {
    /// Notes where the marchers are, for the towers and their bolts.
    fn survey(&mut self, enemies: &[Gremlin]) {
        self.crowd.sort(enemies, |enemy| enemy.is_on_the_march().then_some(enemy.position));
        self.pixels_to_keep.clear();
        self.pixels_to_keep.extend(enemies.iter().map(|enemy| enemy.pixels_to_keep(&self.routes)));
    }

    pub(super) fn new(
        plan: Arc<Plan>,
        studies: OwnedResearch,
        rules: RulesNumber,
        tiles: &Grid<Tile>,
    ) -> Self {
        let keep = plan.starting_keep(studies);
        Self {
            studies,
            rules,
            kinds: plan.armoury.boosted_towers(studies).into(),
            shop: plan.shop(studies).into(),
            coins: plan.starting_coins(studies),
            keep,
            full_keep: keep,
            waves: Waves::default(),
            towers: Vec::new(),
            bolts: Vec::new(),
            routes: Routes::on(tiles),
            has_stale_routes: false,
            reroutings: 0,
            waiting_slows: WaitingSlows::default(),
            mark: None,
            hero_out: Ticks::ZERO,
            slain: 0,
            crowd: Crowd::default(),
            pixels_to_keep: Vec::new(),
            plan,
        }
    }

    /// Whether the last wave is gone, and the keep stands.
    pub fn is_held(&self) -> bool {
        Some(self.waves.cleared) == self.plan.wave_count() && self.keep > 0
    }

    /// What a win now would give: three for nine tenths of the keep, and two for half.
    pub fn stars(&self) -> u32 {
        match self.keep * 10 / self.full_keep {
            9.. => 3,
            5.. => 2,
            _ => 1,
        }
    }

    /// Whether starting again would lose nothing.
    pub fn is_untouched(&self) -> bool {
        self.waves.begun == 0 && self.towers.is_empty()
    }

    /// The map as it would be with no towers.
    pub fn ground(&self, tiles: &Grid<Tile>) -> Grid<Tile> {
        let mut ground = tiles.clone();
        for tower in &self.towers {
            ground[tower.cell] = tower.ground;
        }
        ground
    }

    fn refresh_routes(&mut self, tiles: &Grid<Tile>) {
        if mem::take(&mut self.has_stale_routes) {
            self.routes = Routes::on(&self.ground(tiles)).round_towers(tiles);
            self.reroutings += 1;
        }
    }

    pub(super) fn earn(&mut self, coins: u32) {
        self.coins = self.coins.saturating_add(coins);
    }
}

impl World {
    /// The siege, if there is one and it is no longer [untouched](Siege::is_untouched).
    pub(crate) fn siege_under_way(&self) -> Option<&Siege> {
        self.siege.as_deref().filter(|siege| !siege.is_untouched())
    }

    /// The siege's part of a tick. It is lifted out of the world meanwhile, so that each rule can
    /// change both.
    #[inline(never)]
    pub(super) fn run_siege(&mut self) {
        let Some(mut siege) = self.siege.take() else { return };
        siege.hero_out.count_down();
        siege.refresh_routes(&self.tiles);
        siege.waiting_slows.resume(self);
        siege.send_marchers(self);
        siege.march(self);
        siege.survey(&self.gremlins);
        siege.work_towers(self);
        siege.fly_bolts(self);
        siege.clear_away_marchers(self);
        siege.clear_away_towers(self);
        siege.end_waves(self);
        if siege.keep == 0 {
            self.report(SiegeEvent::KeepFell);
        }
        self.siege = Some(siege);
    }

    /// Finds the routes once for all that a tick's triggers have set. The marchers that they
    /// spawned have the serials after `last_serial`, and those with no way to the keep are dropped.
    pub(super) fn reroute_after_triggers(&mut self, last_serial: u32) {
        let Some(siege) = self.siege.as_mut().filter(|siege| siege.has_stale_routes) else {
            return;
        };
        siege.refresh_routes(&self.tiles);
        if !siege.rules.finds_routes_for_each_spawn() {
            self.gremlins.retain(|enemy| enemy.march.serial <= last_serial || siege.has_way(enemy));
        }
    }

    /// Sets up the level's siege, if it has one.
    pub(crate) fn with_siege(mut self, studies: OwnedResearch, rules: RulesNumber) -> Self {
        let plan = self.level.siege.clone();
        self.siege = plan.map(|plan| Box::new(Siege::new(plan, studies, rules, &self.tiles)));
        if let Some(siege) = &mut self.siege {
            siege.skip_waves(&self.level);
        }
        self
    }

    /// What a hit does to the hero here, in place of costing anything.
    pub(super) fn knock_out(&mut self) {
        let Some(siege) = &mut self.siege else { return };
        siege.hero_out = KNOCKED_OUT;
        self.wizard.grace = KNOCKED_OUT_GRACE;
        self.report(SiegeEvent::KnockedOut);
    }

    pub(crate) fn is_hero_out(&self) -> bool {
        self.siege.as_ref().is_some_and(|siege| siege.hero_out.is_running())
    }

    fn report(&mut self, event: SiegeEvent) {
        self.events.push(Event::Siege(event));
    }
}
