//! Tower defence. Waves of enemies, called marchers, walk from the gates to the player's castle,
//! called the keep. The player builds towers by giving orders.
//!
//! Start reading at [`World::run_siege`], which lists what happens in a tick. `orders.rs` has what
//! happens between two ticks.
//!
//! `docs/siege.md` has the main rules. These are the finer ones:
//!
//! - The break before a wave begins when the map is clear. A wave pays its reward when its last
//!   enemy is gone.
//! - An enemy goes straight on if two paths are equally short. When it arrives, the castle loses
//!   its `damage`. When it is beaten, it pays its bounty in coins and in points.
//! - An attacker hits the tower in its way, or else the nearest tower in its range. A ship that
//!   cannot reach the castle shoots at it from the nearest water.
//! - An enemy is turned back when its path gets longer. This counts again only after a tower is
//!   removed or the map changes. An enemy also gives up when triggers turn it back 20 times. An
//!   enemy that gives up does no damage and pays no bounty.
//! - A tower shoots the enemy nearest the castle, unless the player chooses the strongest or the
//!   closest. It never misses, unless its shot flies straight.
//! - A tower that the player aims fires if the mark is in range and an enemy is within 2 tiles of
//!   the blast. Two players share one mark.
//! - A tower counts as used once it has seen a wave start, shot, earned coins or been hit. While
//!   enemies are on the map, a sold tower stays for 3 seconds and does nothing.

mod bolts;
mod detours;
mod marchers;
mod orders;
mod refusal;
mod research;
mod routes;
mod settings;
mod slows;
mod things;
mod towers;
mod waves;

pub use orders::{Order, Place};
pub use refusal::Refusal;
pub use towers::Preference;

pub(crate) use bolts::Bolt;
pub(crate) use detours::MAX_WAIT;
pub(crate) use marchers::MarchState;
pub(crate) use research::{MAX_RESEARCH_ITEMS, OwnedResearch, ResearchItem};
pub(crate) use routes::{RouteKind, Routes};
pub(crate) use settings::*;
pub(crate) use towers::Tower;
pub(crate) use waves::{MAX_WAVES, Waves};

use super::spatial_index::SpatialIndex;
use super::{BreedId, Cell, Event, Gremlin, Grid, Point, RulesVersion, Side, Ticks, Tile, World};
use slows::WaitingSlows;
use std::mem;
use std::sync::Arc;

/// How long a hit stuns the hero.
const STUN_TIME: Ticks = Ticks::seconds(3);
/// How long the hero cannot be hurt after a hit. This includes the stun.
const INVULNERABLE_TIME: Ticks = Ticks::seconds(5);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum SiegeEvent {
    Built(Cell),
    Upgraded(Cell),
    Repaired(Cell),
    Sold(Cell),
    TowerFell(Cell),
    TowerFired {
        is_heavy: bool,
        slows: bool,
    },
    Landed {
        at: Point,
        splash: u16,
        slows: bool,
    },
    /// A marcher attacked a tower, or shot at the keep.
    MarcherAttacked {
        from: Cell,
        to: Cell,
        breed: BreedId,
    },
    MarcherDefeated(Point),
    /// A marcher with no route to the keep has left the map.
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

/// The state of a siege that is being played.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Siege {
    pub plan: Arc<SiegeSettings>,
    pub owned_research: OwnedResearch,
    rules: RulesVersion,
    /// The pack's kinds of tower, with research applied.
    pub kinds: Arc<[TowerKind]>,
    /// The kinds of tower that the player can build on this level.
    pub shop: Arc<[TowerKindId]>,
    /// For each kind of tower, the time from which another can be bought.
    recharged_at: Vec<Ticks>,

    pub coins: u32,
    pub keep: u32,
    pub max_keep: u32,
    pub waves: Waves,
    pub towers: Vec<Tower>,
    pub bolts: Vec<Bolt>,
    pub routes: Routes,
    /// Whether the map has changed since `routes` was computed. Many changes then cost one search.
    pub(super) has_stale_routes: bool,
    /// How many times the routes were recomputed because a tower was removed or the map changed.
    pub reroutings: u32,
    waiting_slows: WaitingSlows,
    /// The cell that manually aimed towers shoot at.
    pub mark: Option<Cell>,
    /// How long the hero is still stunned.
    pub stun_time: Ticks,
    pub defeated: u32,
    spatial_index: SpatialIndex,
    /// Each enemy's distance to the keep. Many towers need it, so it is computed once per tick.
    pixels_to_keep: Vec<i32>,
}

impl Siege {
    /// Records where the marchers are, for the towers and their bolts.
    fn index_marchers(&mut self, enemies: &[Gremlin]) {
        self.spatial_index.rebuild(enemies, |enemy| {
            (enemy.is_marching() && enemy.side == Side::Enemy).then_some(enemy.position)
        });
        self.pixels_to_keep.clear();
        self.pixels_to_keep.extend(enemies.iter().map(|enemy| enemy.pixels_to_keep(&self.routes)));
    }

    pub(super) fn new(
        plan: Arc<SiegeSettings>,
        research: OwnedResearch,
        rules: RulesVersion,
        tiles: &Grid<Tile>,
    ) -> Self {
        let keep = plan.starting_keep(research);
        Self {
            owned_research: research,
            rules,
            kinds: plan.catalog.boosted_towers(research).into(),
            shop: plan.shop(research).into(),
            recharged_at: vec![Ticks::ZERO; plan.catalog.towers.len()],
            coins: plan.starting_coins(research),
            keep,
            max_keep: keep,
            waves: Waves::default(),
            towers: Vec::new(),
            bolts: Vec::new(),
            routes: Routes::on(tiles),
            has_stale_routes: false,
            reroutings: 0,
            waiting_slows: WaitingSlows::default(),
            mark: None,
            stun_time: Ticks::ZERO,
            defeated: 0,
            spatial_index: SpatialIndex::new(tiles.size()),
            pixels_to_keep: Vec::new(),
            plan,
        }
    }

    /// Returns whether the last wave is gone and the keep still stands.
    pub fn is_held(&self) -> bool {
        Some(self.waves.cleared) == self.plan.wave_count() && self.keep > 0
    }

    /// Returns the stars for winning now. Keep health 50%: 2 stars. 90%: 3 stars.
    pub fn stars(&self) -> u32 {
        match self.keep * 10 / self.max_keep {
            9.. => 3,
            5.. => 2,
            _ => 1,
        }
    }

    /// Returns whether no wave has begun and nothing is built, so a restart would lose nothing.
    pub fn is_untouched(&self) -> bool {
        self.waves.begun == 0 && self.towers.iter().all(|tower| tower.spent == 0)
    }

    /// Returns the map without its towers.
    pub fn ground(&self, tiles: &Grid<Tile>) -> Grid<Tile> {
        let mut ground = tiles.clone();
        for tower in &self.towers {
            ground[tower.cell] = tower.ground;
        }
        ground
    }

    fn refresh_routes(&mut self, tiles: &Grid<Tile>) {
        if mem::take(&mut self.has_stale_routes) {
            self.routes = Routes::on(&self.ground(tiles)).around_towers(tiles);
            self.reroutings += 1;
        }
    }

    pub(super) fn earn(&mut self, coins: u32) {
        self.coins = self.coins.saturating_add(coins);
    }
}

impl World {
    /// Returns the siege, if there is one and it is no longer [untouched](Siege::is_untouched).
    pub(crate) fn started_siege(&self) -> Option<&Siege> {
        self.siege.as_deref().filter(|siege| !siege.is_untouched())
    }

    /// Runs the siege's part of a tick. The siege is taken out of the world during this, so that
    /// each rule can borrow both mutably.
    #[inline(never)]
    pub(super) fn run_siege(&mut self) {
        let Some(mut siege) = self.siege.take() else { return };
        siege.stun_time.count_down();
        siege.refresh_routes(&self.tiles);
        siege.waiting_slows.resume(self);
        siege.spawn_marchers(self);
        siege.march(self);
        siege.index_marchers(&self.gremlins);
        siege.update_towers(self);
        siege.move_bolts(self);
        siege.remove_finished_marchers(self);
        siege.remove_fallen_towers(self);
        siege.end_waves(self);
        if siege.keep == 0 {
            self.report(SiegeEvent::KeepFell);
        }
        self.siege = Some(siege);
    }

    /// Recomputes the routes once, after all of a tick's triggers. The marchers that they spawned
    /// have ids above `last_id`, and are removed if they have no route to the keep.
    pub(super) fn reroute_after_triggers(&mut self, last_id: u32) {
        let Some(siege) = self.siege.as_mut().filter(|siege| siege.has_stale_routes) else {
            return;
        };
        siege.refresh_routes(&self.tiles);
        if !siege.rules.finds_routes_for_each_spawn() {
            self.gremlins.retain(|enemy| {
                let stays = enemy.march.id <= last_id || siege.has_route(enemy);
                if !stays {
                    siege.waves.remove_marcher(enemy.march.wave);
                }
                stays
            });
        }
    }

    /// Sets up the level's siege, if it has one.
    pub(crate) fn with_siege(mut self, research: OwnedResearch, rules: RulesVersion) -> Self {
        if let Some(earlier) = &self.siege {
            self.tiles = earlier.ground(&self.tiles);
        }
        let plan = self.level.siege.clone();
        self.siege = plan.map(|plan| Box::new(Siege::new(plan, research, rules, &self.tiles)));
        self.add_placed_towers();
        if let Some(siege) = &mut self.siege {
            siege.refresh_routes(&self.tiles);
            siege.skip_waves(&self.level);
        }
        self
    }

    /// In a siege, a hit stuns the hero and costs no life.
    pub(super) fn stun_hero(&mut self) {
        let Some(siege) = &mut self.siege else { return };
        siege.stun_time = STUN_TIME;
        self.wizard.invulnerable_time = INVULNERABLE_TIME;
        self.report(SiegeEvent::KnockedOut);
    }

    pub(crate) fn is_hero_stunned(&self) -> bool {
        self.siege.as_ref().is_some_and(|siege| siege.stun_time.is_running())
    }

    fn report(&mut self, event: SiegeEvent) {
        self.events.push(Event::Siege(event));
    }
}
