//! Finds the things and the places that a trigger names.

use super::things::Actor;
use super::{Filter, Group, Heading, Location, ThingId, Who};
use crate::world::{Cell, Direction, Point, Side, TILE, Thing, Ticks, World};

/// How many cells can be looked at in one step of work.
const CELLS_PER_STEP: u32 = 4;
/// No map is larger than this many tiles.
const MAX_RADIUS: i64 = 200;

/// What `me` and `it` mean while one trigger runs.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Scope {
    /// A level's trigger has no `me`, except for the cell that was clicked.
    pub me: Option<Actor>,
    pub it: Option<Actor>,
    /// The period of an `every`. What it moves glides for this long, and so looks smooth.
    pub period: Option<Ticks>,
}

impl Scope {
    /// Returns the direction that `heading` means for `thing`. A thing that faces no way, such as
    /// a tile, uses the way that `me` or `it` faces.
    pub fn direction(&self, heading: Heading, thing: Option<Actor>) -> Direction {
        let facing = [thing, self.me, self.it].into_iter().find_map(|each| each?.facing);
        match heading {
            Heading::Towards(direction) => direction,
            Heading::Forward => facing.unwrap_or(Direction::Right),
            Heading::Backward => facing.unwrap_or(Direction::Right).opposite(),
        }
    }
}

/// A rectangle of cells, which may reach outside the map. Its corners are the positions of cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Area {
    first: Point,
    last: Point,
}

impl Area {
    pub fn around(cell: Cell, radius: i32) -> Self {
        let reach = Point::new(radius * TILE, radius * TILE);
        Self { first: cell.position() - reach, last: cell.position() + reach }
    }

    fn within(self, other: Self) -> Self {
        Self {
            first: Point::new(self.first.x.max(other.first.x), self.first.y.max(other.first.y)),
            last: Point::new(self.last.x.min(other.last.x), self.last.y.min(other.last.y)),
        }
    }

    pub fn contains(self, cell: Cell) -> bool {
        let Point { x, y } = cell.position();
        (self.first.x..=self.last.x).contains(&x) && (self.first.y..=self.last.y).contains(&y)
    }

    /// Returns the first and the last cell of each row.
    pub fn rows(self) -> impl Iterator<Item = (Cell, Cell)> {
        let tops = (self.first.y..=self.last.y).step_by(TILE as usize);
        tops.map(move |y| (Point::new(self.first.x, y).cell(), Point::new(self.last.x, y).cell()))
    }

    fn cells(self) -> impl Iterator<Item = Cell> {
        self.rows().flat_map(|(first, last)| {
            let row =
                std::iter::successors(Some(first), |cell| Some(cell.neighbour(Direction::Right)));
            row.take_while(move |&cell| cell <= last)
        })
    }
}

/// A group's filters, with their figures and places worked out.
struct Search<'a> {
    area: Area,
    centre: Cell,
    /// The smallest radius of any `within`, in tiles.
    radius: Option<i32>,
    filters: &'a [Filter],
}

impl World {
    pub(super) fn whole_map(&self) -> Area {
        let size = self.tiles.size();
        Area {
            first: Point::default(),
            last: Cell::new(size.columns - 1, size.rows - 1).position(),
        }
    }

    pub(super) fn find(&mut self, group: &Group, scope: &Scope) -> Vec<Actor> {
        let Some(search) = self.prepare(&group.filters, scope) else { return Vec::new() };
        let mut found = match group.who {
            Who::Me => Vec::from_iter(scope.me.and_then(|me| self.refreshed(me))),
            Who::It => Vec::from_iter(scope.it.and_then(|it| self.refreshed(it))),
            Who::All(Thing::Start) => Vec::from_iter(self.actor(ThingId::Hero)),
            Who::Enemies | Who::All(Thing::Enemy(_)) => {
                let indexes = self.members_in(search.area);
                let members = indexes.into_iter().map(|index| self.gremlins[index].actor());
                members.filter(|&member| self.is_kind(member.kind, group.who, scope)).collect()
            }
            Who::Towers | Who::All(Thing::Tower(_)) => {
                self.towers_in(search.area, group.who, scope)
            }
            Who::All(kind) => self.tiles_in(search.area, kind),
        };
        self.triggers.work += 1 + found.len() as u32;
        found.retain(|&actor| self.passes(actor, &search));
        found
    }

    pub(super) fn count(&mut self, group: &Group, scope: &Scope) -> u32 {
        match group.who {
            _ if !group.filters.is_empty() => self.find(group, scope).len() as u32,
            Who::Enemies => self.living_enemies(None),
            Who::All(Thing::Enemy(breed)) => self.count_alive(|_, other| other == breed),
            Who::All(Thing::OwnTile(id, _)) => self.triggers.own_tile_counts[usize::from(id.0)],
            _ => self.find(group, scope).len() as u32,
        }
    }

    /// Returns whether one thing, which may be gone by now, belongs to `group`.
    pub(super) fn belongs(&mut self, actor: Actor, group: &Group, scope: &Scope) -> bool {
        self.is_kind(actor.kind, group.who, scope)
            && self.prepare(&group.filters, scope).is_some_and(|search| self.passes(actor, &search))
    }

    pub(super) fn is_kind(&self, kind: Thing, who: Who, scope: &Scope) -> bool {
        match who {
            Who::Me => scope.me.is_some_and(|me| me.kind == kind),
            Who::It => true,
            Who::Enemies => self.side_of(kind) == Side::Enemy,
            Who::Towers => matches!(kind, Thing::Tower(_)),
            Who::All(wanted) => is_same_kind(kind, wanted),
        }
    }

    fn towers_in(&mut self, area: Area, who: Who, scope: &Scope) -> Vec<Actor> {
        let Some(siege) = &self.siege else { return Vec::new() };
        self.triggers.work += siege.towers.len() as u32 / CELLS_PER_STEP;
        let inside = siege.towers.iter().filter(|tower| area.contains(tower.cell));
        let towers = inside.filter_map(|tower| self.actor(ThingId::Tower(tower.cell)));
        towers.filter(|tower| self.is_kind(tower.kind, who, scope)).collect()
    }

    fn tiles_in(&mut self, area: Area, kind: Thing) -> Vec<Actor> {
        let mut found = Vec::new();
        let mut looked_at = 0;
        for cell in area.cells() {
            looked_at += 1;
            if is_same_kind(self.thing_at(cell), kind) {
                found.push(self.tile_actor(cell));
            }
        }
        self.triggers.work += looked_at / CELLS_PER_STEP;
        found
    }

    /// Returns `None` if the filters name a place that does not exist.
    fn prepare<'a>(&mut self, filters: &'a [Filter], scope: &Scope) -> Option<Search<'a>> {
        let centre = scope.me.map_or(self.level.start, Actor::cell);
        let map = self.whole_map();
        // `at` may name a cell just outside the map, which is stone.
        let is_one_cell = filters.iter().any(|filter| matches!(filter, Filter::At(_)));
        let everywhere = if is_one_cell { Area::around(centre, MAX_RADIUS as i32) } else { map };
        let mut search = Search { area: everywhere, centre, radius: None, filters };
        let Point { x, y } = centre.position();
        for filter in filters {
            search.area = search.area.within(match filter {
                Filter::Within(figure) => {
                    let radius = self.value_of(figure, scope).clamp(-1, MAX_RADIUS) as i32;
                    search.radius = Some(search.radius.map_or(radius, |other| other.min(radius)));
                    Area::around(centre, radius)
                }
                Filter::InRow => Area {
                    first: Point { y, ..everywhere.first },
                    last: Point { y, ..everywhere.last },
                },
                Filter::InColumn => Area {
                    first: Point { x, ..everywhere.first },
                    last: Point { x, ..everywhere.last },
                },
                Filter::At(location) => Area::around(self.locate(location, scope)?, 0),
                Filter::InSight | Filter::On(_) => everywhere,
            });
        }
        Some(search)
    }

    fn passes(&self, actor: Actor, search: &Search) -> bool {
        let cell = actor.cell();
        // The distance is rounded to whole tiles, so `within 1` includes the four corners.
        let is_near =
            |radius: i32| cell.distance_squared(search.centre) < (radius * TILE + TILE / 2).pow(2);
        let passes = |filter: &Filter| match *filter {
            Filter::InSight => self.is_in_sight(search.centre, cell),
            Filter::On(tile) => is_same_kind(self.thing_at(cell), tile) && !self.is_gliding(actor),
            _ => true,
        };
        search.area.contains(cell)
            && search.radius.is_none_or(is_near)
            && search.filters.iter().all(passes)
    }

    pub(super) fn is_gliding(&self, actor: Actor) -> bool {
        self.state_of(actor.id).is_some_and(|state| state.is_gliding(self.age))
    }

    fn is_in_sight(&self, from: Cell, to: Cell) -> bool {
        let gap = to.position() - from.position();
        let direction = from.position().direction_to(to.position());
        let line = std::iter::successors(Some(from), |cell| Some(cell.neighbour(direction)));
        let mut between = line.take_while(|&cell| cell != to).skip(1);
        (gap.x == 0 || gap.y == 0) && between.all(|cell| !self.tiles[cell].stops_shots())
    }

    pub(super) fn locate(&mut self, location: &Location, scope: &Scope) -> Option<Cell> {
        match location {
            Location::Cell(cell) => Some(*cell),
            Location::Here => Some(scope.me?.cell()),
            Location::Beside(heading) => {
                Some(scope.me?.cell().neighbour(scope.direction(*heading, None)))
            }
            Location::Random(group) => self.random_cell(group, scope),
        }
    }

    /// Picks the cell of one of the group. Of tiles, it prefers one that nobody stands on.
    fn random_cell(&mut self, group: &Group, scope: &Scope) -> Option<Cell> {
        let mut choices = self.find(group, scope);
        let mut cell = None;
        while let Some(index) = self.random.pick(0..choices.len()) {
            let choice = choices.swap_remove(index);
            cell = Some(choice.cell());
            if !choice.kind.is_tile() || self.is_vacant(choice.cell()) || self.is_overloaded() {
                break;
            }
        }
        cell
    }

    fn is_vacant(&mut self, cell: Cell) -> bool {
        !self.tiles[cell].is_wall()
            && !self.hero_or_nowhere().overlaps(cell)
            && self.members_on(cell).is_empty()
    }
}

/// A pad is a pad, whichever effect it gives.
fn is_same_kind(kind: Thing, wanted: Thing) -> bool {
    kind == wanted || (wanted.effect().is_some() && kind == Thing::Tile(wanted.tile()))
}
