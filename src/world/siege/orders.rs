//! The orders that the player can give between two ticks. An order is fully checked before it
//! changes anything.

use super::{Preference, Refusal, RouteKind, Routes, Siege, SiegeEvent, Tower, TowerKindId};
use crate::text::is_same_key;
use crate::world::trigger::ThingState;
use crate::world::{Cell, Gremlin, Point, Size, Ticks, Tile, World};

const REFUND_PERCENT: u64 = 70;
/// How long a sold tower stays while enemies are on the map. Without this delay, the player could
/// open and close two routes in turn, and no enemy would ever arrive.
const DEMOLITION_TIME: Ticks = Ticks::seconds(3);

/// A column and a row, counted from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place(pub usize, pub usize);

impl From<Cell> for Place {
    fn from(cell: Cell) -> Self {
        Self(cell.column(), cell.row())
    }
}

impl Place {
    pub(crate) fn cell(self, world: &World) -> Result<Cell, Refusal> {
        world.tiles.at(self.0, self.1).ok_or(match world.tiles.size() {
            Size::CLASSIC => Refusal::OffTheMap,
            size => Refusal::OffMapOfSize(size),
        })
    }
}

/// Something for [`Game::order`](crate::Game::order) to do between two ticks.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Order {
    /// Builds a tower of the kind with this name.
    Build(String, Place),
    /// Upgrades a tower to its next rank, or else into the only kind that it can become.
    Upgrade(Place),
    /// Upgrades a tower at its last rank into the kind with this name.
    UpgradeInto(String, Place),
    /// Repairs a tower to full health.
    Repair(Place),
    /// Sells a tower, for some or all of what it cost.
    Sell(Place),
    /// Tells a tower which enemy to shoot at.
    Target(Preference, Place),
    /// Sets the target cell of every manually aimed tower.
    Aim(Place),
    /// Calls the next wave.
    Wave,
    /// Moves the pointer to these map pixels, for [`Key::AtPointer`](crate::Key::AtPointer). This
    /// order also works outside a siege.
    Point(i16, i16),
    /// Clicks a cell, for the `on click` triggers there. This order also works outside a siege.
    Click(Place),
    /// Replaces the player's research with the topics of these names. It applies at once if nothing
    /// is built and no wave has begun, and otherwise when a level next begins.
    Research(Vec<String>),
}

impl Order {
    pub(crate) fn point_at(at: Point) -> Self {
        let narrowed = |pixels: i32| pixels.clamp(i16::MIN.into(), i16::MAX.into()) as i16;
        Self::Point(narrowed(at.x), narrowed(at.y))
    }
}

impl World {
    pub(crate) fn apply_order(&mut self, order: &Order) -> Result<(), Refusal> {
        if let Order::Point(x, y) = *order {
            self.wizard.pointer = Some(Point::new(x.into(), y.into()));
            return Ok(());
        }
        if let Order::Click(place) = *order {
            return self.click(place.cell(self)?);
        }
        let mut siege = self.siege.take().ok_or(Refusal::NoSiege)?;
        let done = siege.apply_order(order, self);
        self.siege = Some(siege);
        done
    }
}

impl Siege {
    fn apply_order(&mut self, order: &Order, world: &mut World) -> Result<(), Refusal> {
        match *order {
            Order::Build(ref name, place) => {
                self.build(self.offered(name)?, place.cell(world)?, world)
            }
            Order::Upgrade(place) => self.upgrade(self.own_tower(place, world)?, None, world),
            Order::UpgradeInto(ref name, place) => {
                self.upgrade(self.own_tower(place, world)?, Some(self.kind_named(name)?), world)
            }
            Order::Repair(place) => self.repair(self.own_tower(place, world)?, world),
            Order::Sell(place) => self.sell(self.own_tower(place, world)?, world),
            Order::Target(preference, place) => {
                self.prefer(self.own_tower(place, world)?, preference)
            }
            Order::Aim(place) => self.aim(place.cell(world)?),
            Order::Wave => self.call_wave(world),
            // `World::apply_order` and `Game::order` handle these.
            Order::Point(..) | Order::Click(_) | Order::Research(_) => Ok(()),
        }
    }

    fn kind_named(&self, name: &str) -> Result<TowerKindId, Refusal> {
        let index = self.kinds.iter().position(|kind| is_same_key(&kind.name, name));
        index.map(TowerKindId).ok_or(Refusal::UnknownTower)
    }

    fn offered(&self, name: &str) -> Result<TowerKindId, Refusal> {
        let kind = self.kind_named(name)?;
        if self.shop.contains(&kind) {
            Ok(kind)
        } else if self.plan.offered().contains(&kind) {
            Err(Refusal::NotResearched)
        } else {
            Err(Refusal::NotOffered)
        }
    }

    fn own_tower(&self, place: Place, world: &World) -> Result<usize, Refusal> {
        let index = self.index_of_tower(place.cell(world)?).ok_or(Refusal::NoTower)?;
        match self.towers[index].removed_at {
            Some(_) => Err(Refusal::ComingDown),
            None => Ok(index),
        }
    }

    fn can_pay(&self, cost: u32) -> Result<(), Refusal> {
        if cost > self.coins {
            Err(Refusal::TooDear { short_by: cost - self.coins })
        } else {
            Ok(())
        }
    }

    /// Checks that a tower of this kind has recharged, and that there are enough coins for it.
    pub fn can_buy(&self, kind: TowerKindId, now: Ticks) -> Result<(), Refusal> {
        match self.recharge_left(kind, now).whole_seconds() {
            0 => self.can_pay(self.kinds[kind.0].ranks[0].cost),
            seconds => Err(Refusal::Recharging { seconds }),
        }
    }

    /// This must be an order's last check, because it changes the state.
    fn pay(&mut self, cost: u32) -> Result<(), Refusal> {
        self.can_pay(cost)?;
        self.coins -= cost;
        Ok(())
    }

    /// Returns the routes with a new tower on `cell`, or the reason why none can be built there.
    pub fn routes_with_tower(&self, cell: Cell, world: &World) -> Result<Routes, Refusal> {
        if world.tiles[cell] == Tile::Tower {
            return Err(Refusal::Taken);
        }
        if !world.tiles[cell].terrain().takes_towers() {
            return Err(Refusal::BadGround);
        }
        let is_in_the_way = |member: &Gremlin| {
            member.position.overlaps(cell)
                && member.march.route_kind != RouteKind::Air
                && world.level.breed(member.breed).takes_up_room()
        };
        if world.hero_or_nowhere().overlaps(cell) || world.gremlins.iter().any(is_in_the_way) {
            return Err(Refusal::SomeoneThere);
        }
        if self.routes.steps(RouteKind::AroundTowers, cell).is_none() {
            return Ok(self.routes.clone());
        }
        let mut tiles = world.tiles.clone();
        tiles[cell] = Tile::Tower;
        let routes = self.routes.around_towers(&tiles);
        let is_cut_off = |route_kind: RouteKind, from: Cell| {
            self.routes.steps(route_kind, from).is_some()
                && routes.steps(route_kind, from).is_none()
        };
        for group in self.plan.groups() {
            let route_kind = RouteKind::of(&world.level.breed(group.breed).marcher);
            if group.gates.iter().any(|&gate| is_cut_off(route_kind, gate)) {
                return Err(Refusal::CutsOffGate);
            }
        }
        for enemy in world.gremlins.iter().filter(|enemy| enemy.is_marching()) {
            if is_cut_off(enemy.march.route_kind, enemy.position.cell()) {
                return Err(Refusal::TrapsMarcher);
            }
        }
        Ok(routes)
    }

    fn build(&mut self, kind: TowerKindId, cell: Cell, world: &mut World) -> Result<(), Refusal> {
        let routes = self.routes_with_tower(cell, world)?;
        self.can_buy(kind, world.age)?;
        let rank = &self.kinds[kind.0].ranks[0];
        let tower = Tower { spent: rank.cost, ..Tower::new(kind, rank, cell, world) };
        self.pay(tower.spent)?;
        self.recharged_at[kind.0] = world.age.after(self.kinds[kind.0].recharge);
        self.towers.push(tower);
        self.routes = routes;
        world.set_tile(cell, Tile::Tower);
        world.report(SiegeEvent::Built(cell));
        Ok(())
    }

    /// Returns the kind and the rank that a tower has after an upgrade.
    fn upgrade_of(
        &self,
        tower: &Tower,
        choice: Option<TowerKindId>,
    ) -> Result<(TowerKindId, usize), Refusal> {
        if self.next_rank_of(tower).is_some() {
            let next = (tower.kind, tower.rank + 1);
            return if choice.is_none() { Ok(next) } else { Err(Refusal::NotTopRank) };
        }
        let kind = match (self.branches_of(tower), choice) {
            ([], _) => return Err(Refusal::TopRank),
            (&[only], None) => only,
            (branches, Some(kind)) if branches.contains(&kind) => kind,
            (branches, _) => {
                let choices = branches.iter().map(|kind| self.kinds[kind.0].name.clone()).collect();
                return Err(Refusal::NeedsChoice { choices });
            }
        };
        let is_unlocked = self.plan.catalog.is_unlocked(kind, self.owned_research);
        if is_unlocked { Ok((kind, 0)) } else { Err(Refusal::NotResearched) }
    }

    /// An upgraded tower keeps the damage that it has taken.
    fn upgrade(
        &mut self,
        index: usize,
        choice: Option<TowerKindId>,
        world: &mut World,
    ) -> Result<(), Refusal> {
        let tower = &self.towers[index];
        let (kind, rank) = self.upgrade_of(tower, choice)?;
        let next = &self.kinds[kind.0].ranks[rank];
        let cost = next.cost;
        let health = next.health.saturating_sub(self.rank_of(tower).health - tower.health).max(1);
        self.pay(cost)?;
        let tower = &mut self.towers[index];
        if tower.kind != kind {
            tower.state = ThingState::new(world.age);
        }
        tower.kind = kind;
        tower.rank = rank;
        tower.spent = tower.spent.saturating_add(cost);
        tower.health = health;
        world.report(SiegeEvent::Upgraded(tower.cell));
        Ok(())
    }

    /// The cost is proportional to the damage. At 0 health it would be half of the coins spent.
    pub fn repair_cost(&self, tower: &Tower) -> u32 {
        let full = u64::from(self.rank_of(tower).health);
        let missing = full - u64::from(tower.health);
        (u64::from(tower.spent) * missing).div_ceil(2 * full) as u32
    }

    fn repair(&mut self, index: usize, world: &mut World) -> Result<(), Refusal> {
        let cost = self.repair_cost(&self.towers[index]);
        if cost == 0 {
            return Err(Refusal::Undamaged);
        }
        self.pay(cost)?;
        self.towers[index].health = self.rank_of(&self.towers[index]).health;
        world.report(SiegeEvent::Repaired(self.towers[index].cell));
        Ok(())
    }

    /// A tower sells for its full price until it is used, so mistakes are free but shots are not.
    pub fn refund(&self, tower: &Tower) -> u32 {
        let percent = if tower.is_used { REFUND_PERCENT } else { 100 };
        (u64::from(tower.spent) * percent / 100) as u32
    }

    fn sell(&mut self, index: usize, world: &mut World) -> Result<(), Refusal> {
        self.earn(self.refund(&self.towers[index]));
        let is_attacked = world.gremlins.iter().any(Gremlin::is_marching);
        let wait = if is_attacked { DEMOLITION_TIME } else { Ticks::ZERO };
        self.towers[index].removed_at = Some(world.age.after(wait));
        world.report(SiegeEvent::Sold(self.towers[index].cell));
        self.remove_fallen_towers(world);
        Ok(())
    }

    fn prefer(&mut self, index: usize, preference: Preference) -> Result<(), Refusal> {
        if !self.rank_of(&self.towers[index]).picks_targets() {
            return Err(Refusal::PicksNoTargets);
        }
        self.towers[index].preference = preference;
        Ok(())
    }

    fn aim(&mut self, cell: Cell) -> Result<(), Refusal> {
        if !self.has_manual_tower() {
            return Err(Refusal::NoHandTower);
        }
        self.mark = Some(cell);
        Ok(())
    }

    fn call_wave(&mut self, world: &mut World) -> Result<(), Refusal> {
        if self.next_wave().is_none() {
            return Err(Refusal::NoMoreWaves);
        }
        if self.waves.is_full() {
            return Err(Refusal::TooManyWaves);
        }
        self.earn(self.early_bonus());
        self.begin_wave(world);
        Ok(())
    }
}
