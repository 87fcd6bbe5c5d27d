//! Chooses the next order for the siege solver.

use super::forecast::Forecast;
use super::own_rules::{self, Role};
use crate::world::siege::{Order, Rank, RouteKind, Siege, TowerKindId};
use crate::world::{Cell, Gremlin, Point, Random, Side, Speed, TILE, World};

/// The number of cells that are tried for each kind of tower, at each choice.
const SITES: usize = 16;
/// A typical builder uses a bomb when an enemy is this many pixels from the keep.
const BOMB_DISTANCE: f32 = 5.0 * TILE as f32;

/// A builder's preferences. Each game of the search is played with different ones.
#[derive(Clone)]
pub(super) struct Strategy {
    /// A weight for each kind of tower, followed by a weight for upgrades.
    weights: Vec<f32>,
    /// How many income towers and income upgrades the builder wants.
    earners: u32,
    /// In how many choices out of 10 the builder tries to protect its towers with a wall.
    caution: u32,
    /// What each kind of tower is good for. This is the same for every builder.
    roles: Vec<Role>,
    /// In how many choices out of 10 the builder tries something that the forecast cannot judge.
    /// It is `None` on a level with no such thing, so that no random number is drawn there.
    curiosity: Option<u32>,
}

impl Strategy {
    pub fn plain(world: &World) -> Self {
        let roles = own_rules::find_roles(world);
        let curiosity = world.level.cast.has_own_mechanics.then_some(1);
        Self { weights: vec![1.0; roles.len() + 1], earners: 3, caution: 2, roles, curiosity }
    }

    pub fn earns(&self, kind: TowerKindId, rank: &Rank) -> bool {
        rank.income > 0 || self.roles[kind.0] == Role::Earner
    }

    fn is_curious(&self, random: &mut Random) -> bool {
        self.curiosity.is_some_and(|curiosity| random.between(0..=9) < curiosity)
    }

    pub fn varied(&self, random: &mut Random) -> Self {
        let mut strategy = self.clone();
        for weight in &mut strategy.weights {
            if random.between(0..=2) == 0 {
                *weight = random.pick([0.4, 0.7, 1.0, 1.0, 1.5, 2.5].into_iter()).unwrap_or(1.0);
            }
        }
        if random.between(0..=2) == 0 {
            strategy.earners = random.between(0..=10);
            strategy.caution = random.between(0..=6);
        }
        if let Some(curiosity) = &mut strategy.curiosity {
            *curiosity = random.pick([*curiosity, 0, 1, 2, 5].into_iter()).unwrap_or(0);
        }
        strategy
    }
}

/// Returns orders to repair damaged towers, and to aim the manually aimed towers.
pub(super) fn maintenance(world: &World) -> Vec<Order> {
    let Some(siege) = world.siege.as_deref() else { return Vec::new() };
    let damaged =
        siege.towers.iter().filter(|tower| 2 * tower.health < siege.rank_of(tower).health);
    let mut orders: Vec<_> = damaged.map(|tower| Order::Repair(tower.cell.into())).collect();
    if let Some(mark) = best_mark(world, siege).filter(|&mark| Some(mark) != siege.mark) {
        orders.push(Order::Aim(mark.into()));
    }
    orders
}

/// Returns the orders that cannot wait for the next purchase: a click, and a bomb.
pub(super) fn reactions(world: &World, strategy: &Strategy, random: &mut Random) -> Vec<Order> {
    let click = own_rules::choose_click(world, strategy.is_curious(random), random);
    click.into_iter().chain(bomb(world, strategy, random)).collect()
}

/// Builds a bomb just ahead of the leading enemy, once that is close to the keep.
fn bomb(world: &World, strategy: &Strategy, random: &mut Random) -> Option<Order> {
    let siege = world.siege.as_deref()?;
    let is_ready = |kind: &&TowerKindId| {
        strategy.roles[kind.0] == Role::Bomb && siege.can_buy(**kind, world.age).is_ok()
    };
    let kind = random.pick(siege.shop.iter().filter(is_ready))?;
    let enemies = world.gremlins.iter().filter(|it| it.is_marching() && it.side == Side::Enemy);
    let leader = enemies.min_by_key(|enemy| enemy.pixels_to_keep(&siege.routes))?;
    if leader.pixels_to_keep(&siege.routes) as f32 > BOMB_DISTANCE * strategy.weights[kind.0] {
        return None;
    }
    let ahead = leader.position.moved(leader.heading?, TILE).cell();
    let mut sites = [ahead].into_iter().chain(ahead.neighbours());
    let site = sites.find(|&cell| siege.routes_with_tower(cell, world).is_ok())?;
    Some(Order::Build(siege.kinds[kind.0].name.clone(), site.into()))
}

/// Aims just ahead of the marcher that most manual towers reach. In a tie, the leading one wins.
fn best_mark(world: &World, siege: &Siege) -> Option<Cell> {
    let guns: Vec<_> =
        siege.towers.iter().filter(|tower| siege.rank_of(tower).is_manual()).collect();
    if guns.is_empty() {
        return None;
    }
    let mark_for = |enemy: &Gremlin| {
        let lead =
            i32::from(world.level.breed(enemy.breed).speed.0) * 30 / i32::from(Speed::ONE_PIXEL.0);
        let heading = enemy.heading.filter(|_| world.age >= enemy.attacks_at);
        let ahead =
            heading.map_or(enemy.position, |heading| enemy.position.moved(heading, lead.min(TILE)));
        let cell = ahead.cell();
        let reaches = |rank: &Rank, from: Cell| {
            rank.hits.contains(&enemy.march.route_kind.travel())
                && rank.reaches(from.position(), cell.position())
        };
        let count = guns.iter().filter(|gun| reaches(siege.rank_of(gun), gun.cell)).count();
        (count > 0).then(|| (count, -enemy.pixels_to_keep(&siege.routes), cell))
    };
    let marks = world.gremlins.iter().filter(|enemy| enemy.is_marching()).filter_map(mark_for);
    marks.max().map(|(.., cell)| cell)
}

/// Returns the next thing to buy, even if there are not enough coins for it yet.
pub(super) fn choose_order(
    world: &World,
    strategy: &Strategy,
    random: &mut Random,
) -> Option<Order> {
    let siege = world.siege.as_deref()?;
    let advisor = Advisor { world, siege, forecast: Forecast::of(world, siege), strategy };
    let is_defended = siege.towers.iter().any(|tower| siege.rank_of(tower).shoots());
    let is_curious = strategy.is_curious(random);
    if (is_defended || is_curious) && random.between(0..=1) == 0 {
        if let Some(order) = advisor.earner(random) {
            return Some(order);
        }
    }
    if random.between(0..=9) < strategy.caution {
        if let Some(order) = advisor.shield(random) {
            return Some(order);
        }
    }
    is_curious.then(|| advisor.experiment(random)).flatten().or_else(|| advisor.best_buy(random))
}

struct Advisor<'a> {
    world: &'a World,
    siege: &'a Siege,
    forecast: Forecast<'a>,
    strategy: &'a Strategy,
}

impl Advisor<'_> {
    fn shop(&self) -> impl Iterator<Item = (TowerKindId, &Rank)> {
        let siege = self.siege;
        let is_ready =
            |kind: &&TowerKindId| !siege.recharge_left(**kind, self.world.age).is_running();
        siege.shop.iter().filter(is_ready).map(|&kind| (kind, &siege.kinds[kind.0].ranks[0]))
    }

    fn build(&self, kind: TowerKindId, cell: Cell) -> Order {
        Order::Build(self.siege.kinds[kind.0].name.clone(), cell.into())
    }

    fn is_wall(&self, kind: TowerKindId, rank: &Rank) -> bool {
        rank.is_wall() && matches!(self.strategy.roles[kind.0], Role::Plain | Role::Helper)
    }

    fn is_free(&self, cell: Cell) -> bool {
        let has_hero = self.world.has_hero() && cell == self.world.wizard.position.cell();
        self.world.tiles[cell].terrain().takes_towers() && !has_hero
    }

    /// Buys an income tower or upgrade in the first half of a level. It builds far from the gates.
    fn earner(&self, random: &mut Random) -> Option<Order> {
        let siege = self.siege;
        let earners: Vec<_> = siege
            .towers
            .iter()
            .filter(|tower| self.strategy.earns(tower.kind, siege.rank_of(tower)))
            .collect();
        let bought: usize = earners.iter().map(|tower| tower.rank + 1).sum();
        if bought >= self.strategy.earners as usize
            || 2 * siege.waves.begun as usize > siege.plan.waves.len()
        {
            return None;
        }
        let growing = earners.iter().find(|tower| siege.next_rank_of(tower).is_some());
        if let Some(tower) = growing.filter(|_| random.between(0..=2) == 0) {
            return Some(Order::Upgrade(tower.cell.into()));
        }
        let (kind, _) = self.shop().find(|&(kind, rank)| self.strategy.earns(kind, rank))?;
        let safety = |cell: Cell| {
            let gates = self.forecast.threats.iter().map(|threat| threat.route[0]);
            gates.map(|gate| gate.distance_squared(cell)).min()
        };
        let free = self
            .world
            .tiles
            .cells()
            .filter(|&cell| self.is_free(cell) && !self.forecast.diverts(cell));
        Some(self.build(kind, free.max_by_key(|&cell| safety(cell))?))
    }

    /// Builds a wall that an attacker will meet before the first tower on its route.
    fn shield(&self, random: &mut Random) -> Option<Order> {
        let (kind, _) = self.shop().find(|&(kind, rank)| self.is_wall(kind, rank))?;
        let attackers =
            self.forecast.threats.iter().filter(|threat| threat.breed.marcher.attack.is_some());
        let threat = random.pick(attackers)?;
        let reach = threat.breed.marcher.attack?.range;
        let is_exposed = |cell: Cell, step: Cell| cell.distance_squared(step) <= reach.pow(2);
        let (contact, victim) = threat.route.iter().enumerate().find_map(|(index, &step)| {
            Some((index, self.siege.towers.iter().find(|tower| is_exposed(tower.cell, step))?))
        })?;
        if self.is_wall(victim.kind, self.siege.rank_of(victim)) {
            let can_grow = self.siege.next_rank_of(victim).is_some() && random.between(0..=3) == 0;
            return can_grow.then(|| Order::Upgrade(victim.cell.into()));
        }
        let step = threat.route[contact.saturating_sub(random.between(1..=4) as usize)];
        let sites =
            self.world.tiles.cells().filter(|&cell| self.is_free(cell) && is_exposed(cell, step));
        Some(self.build(kind, sites.min_by_key(|&cell| cell.distance_squared(step))?))
    }

    /// Builds a helper beside a route or a tower, or upgrades a tower into one. Only the rest of
    /// the game shows whether that was a good idea.
    fn experiment(&self, random: &mut Random) -> Option<Order> {
        let siege = self.siege;
        let is_helper = |kind: TowerKindId| self.strategy.roles[kind.0] == Role::Helper;
        let mut orders = Vec::new();
        let tower = random.pick(siege.towers.iter());
        if let Some(tower) = tower {
            if is_helper(tower.kind) && siege.next_rank_of(tower).is_some() {
                orders.push(Order::Upgrade(tower.cell.into()));
            }
            for &kind in siege.branches_of(tower).iter().filter(|&&kind| is_helper(kind)) {
                orders
                    .push(Order::UpgradeInto(siege.kinds[kind.0].name.clone(), tower.cell.into()));
            }
        }
        let route = self.forecast.threats.iter().flat_map(|threat| &threat.route);
        for near in random.pick(route.copied()).into_iter().chain(tower.map(|it| it.cell)) {
            let sites = near.neighbours().into_iter().chain([near]);
            let Some(site) = random.pick(sites.filter(|&cell| self.is_free(cell))) else {
                continue;
            };
            let helpers = self.shop().filter(|&(kind, _)| is_helper(kind));
            orders.extend(helpers.map(|(kind, _)| self.build(kind, site)));
        }
        random.pick(orders.iter()).cloned()
    }

    /// Compares every upgrade and some new towers near the routes. Returns the order that reduces
    /// the danger most for its cost.
    fn best_buy(&self, random: &mut Random) -> Option<Order> {
        let siege = self.siege;
        let danger = self.forecast.danger();
        // `price` is what the order costs now. `cost` also has the later steps that it leads to.
        let worth = |after: f32, price: u32, cost: u32, weight: f32| {
            let wait = price.saturating_sub(siege.coins) as f32;
            let patience = if siege.waves.begun == 0 { 0.1 } else { 80.0 };
            weight * (danger - after) / cost as f32 / (1.0 + wait / patience)
        };
        let mut choices = Vec::new();
        for tower in &siege.towers {
            let mut consider = |kind: TowerKindId, goal: &Rank, price, cost, order| {
                let after = self.forecast.danger_with(goal, tower.cell, Some(siege.rank_of(tower)));
                let weight =
                    self.strategy.weights[kind.0] * self.strategy.weights[siege.kinds.len()];
                choices.push((worth(after, price, cost, weight), order));
            };
            let (own, place) = (&siege.kinds[tower.kind.0], tower.cell.into());
            let next = siege.next_rank_of(tower);
            if let Some(next) = next {
                consider(tower.kind, next, next.cost, next.cost, Order::Upgrade(place));
            }
            // An upgrade may be worth buying only for the branch that it leads to.
            let cost_to_top: u32 = own.ranks[tower.rank + 1..].iter().map(|rank| rank.cost).sum();
            for &kind in &own.becomes {
                if siege.plan.catalog.is_unlocked(kind, siege.owned_research) {
                    let branch = &siege.kinds[kind.0];
                    let goal = &branch.ranks[0];
                    let (price, order) = match next {
                        Some(next) => (next.cost, Order::Upgrade(place)),
                        None => (goal.cost, Order::UpgradeInto(branch.name.clone(), place)),
                    };
                    consider(kind, goal, price, cost_to_top.saturating_add(goal.cost), order);
                }
            }
        }
        for (kind, rank) in
            self.shop().filter(|&(kind, rank)| rank.shoots() || self.is_wall(kind, rank))
        {
            for cell in self.sites_for(rank, random) {
                let after = if self.forecast.diverts(cell) {
                    let Ok(routes) = siege.routes_with_tower(cell, self.world) else { continue };
                    self.forecast.rerouted(&routes).danger_with(rank, cell, None)
                } else {
                    self.forecast.danger_with(rank, cell, None)
                };
                choices.push((
                    worth(after, rank.cost, rank.cost, self.strategy.weights[kind.0]),
                    self.build(kind, cell),
                ));
            }
        }
        let best = choices.into_iter().max_by(|a, b| a.0.total_cmp(&b.0))?;
        (best.0 > 0.0).then_some(best.1)
    }

    /// Returns free cells that have a route in range. For a wall, the cells are on a route.
    fn sites_for(&self, rank: &Rank, random: &mut Random) -> Vec<Cell> {
        let extent = if rank.shoots() { rank.extent() } else { Point::default() };
        let concerns = |route_kind: RouteKind| {
            if rank.shoots() {
                rank.hits.contains(&route_kind.travel())
            } else {
                route_kind == RouteKind::AroundTowers
            }
        };
        let threats = self.forecast.threats.iter().filter(|threat| concerns(threat.route_kind));
        let mut sites = Vec::new();
        for _ in 0..4 * SITES {
            let Some(threat) = random.pick(threats.clone()) else { break };
            let step = threat.route[random.between(0..=threat.route.len() as u32 - 1) as usize];
            let mut near = |middle: usize, pixels: i32| {
                let reach = random.between(0..=(pixels / TILE).min(36) as u32);
                (middle + random.between(0..=2 * reach) as usize).checked_sub(reach as usize)
            };
            let place = near(step.column(), extent.x).zip(near(step.row(), extent.y));
            let cell = place.and_then(|(column, row)| self.world.tiles.at(column, row));
            sites.extend(cell.filter(|&cell| self.is_free(cell) && !sites.contains(&cell)));
            if sites.len() == SITES {
                break;
            }
        }
        sites
    }
}
