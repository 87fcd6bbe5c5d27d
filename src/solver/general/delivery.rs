//! Advice for a goal of pushing things onto tiles, such as `count box on target = count box`.
//!
//! It assumes that only pushes move the things. Where triggers do more, it may give up a position
//! too early, and the explorer must then find the win.

use crate::world::trigger::{Condition, Figure, Filter, Group, Trigger, Who};
use crate::world::{BreedId, Cell, Direction, DistanceMap, Grid, Level, Thing, World};

pub(super) struct Delivery {
    breed: BreedId,
    is_wall: Grid<bool>,
    /// The pushes from each cell to the nearest target, if no other thing is in the way.
    pushes: DistanceMap,
    /// How many of the things can be given up.
    spare: usize,
}

impl Delivery {
    pub fn of(world: &World) -> Option<Self> {
        let level = &world.level;
        let (breed, tile) = counted_on_tile(level).filter(|it| level.breed(it.0).is_pushable)?;
        let targets = world.tiles.cells().filter(|&cell| world.thing_at(cell) == tile);
        let is_wall =
            Grid::from_fn(world.tiles.size(), true, |cell| world.thing_at(cell) == Thing::STONE);
        let is_open = |cell: Cell| !is_wall[cell];
        let pushed_from = |cell: Cell| {
            let has_room = move |&way: &Direction| is_open(cell.neighbour(way).neighbour(way));
            Direction::ALL.into_iter().filter(has_room).map(move |way| cell.neighbour(way))
        };
        let mut pushes = DistanceMap::none(world.tiles.size());
        pushes.spread(targets.clone(), pushed_from, is_open);
        let mut delivery = Self { breed, is_wall, pushes, spare: 0 };
        let things = delivery.things_in(world);
        let surplus = things.len().saturating_sub(targets.count());
        delivery.spare = surplus.max(delivery.count_lost(&things));
        Some(delivery)
    }

    /// Returns `None` if too many things can never reach a target.
    pub fn pushes_left(&self, world: &World) -> Option<u32> {
        let things = self.things_in(world);
        let pushes = things.iter().filter_map(|&cell| self.pushes.to(cell));
        (self.count_lost(&things) <= self.spare).then(|| pushes.map(u32::from).sum())
    }

    fn things_in(&self, world: &World) -> Vec<Cell> {
        let things = world.gremlins.iter().filter(|member| member.breed == self.breed);
        things.map(|member| member.position.cell()).collect()
    }

    fn count_lost(&self, things: &[Cell]) -> usize {
        let jammed = self.jammed(things);
        let is_lost = |cell: &&Cell| match self.pushes.to(**cell) {
            Some(0) => false,
            Some(_) => jammed.contains(cell),
            None => true,
        };
        things.iter().filter(is_lost).count()
    }

    /// Takes away each thing that has room on two opposite sides. Those that are left block each other.
    fn jammed(&self, things: &[Cell]) -> Vec<Cell> {
        let mut left = things.to_vec();
        let can_move = |cell: Cell, left: &[Cell]| {
            [Direction::Left, Direction::Up].into_iter().any(|way| {
                let sides = [cell.neighbour(way), cell.neighbour(way.opposite())];
                sides.iter().all(|side| !self.is_wall[*side] && !left.contains(side))
                    && sides.iter().any(|&side| self.pushes.to(side).is_some())
            })
        };
        while let Some(index) = left.iter().position(|&cell| can_move(cell, &left)) {
            left.swap_remove(index);
        }
        left
    }
}

fn counted_on_tile(level: &Level) -> Option<(BreedId, Thing)> {
    let in_figure = |figure: &Figure| match figure {
        Figure::Count(Group { who: Who::All(Thing::Enemy(breed)), filters }) => match filters[..] {
            [Filter::On(tile)] => Some((*breed, tile)),
            _ => None,
        },
        _ => None,
    };
    let goals = level.goals().flat_map(Trigger::conditions);
    goals.chain(&level.rules.win_requires.conditions).find_map(|condition| match condition {
        Condition::Compare(left, _, right) => in_figure(left).or_else(|| in_figure(right)),
        _ => None,
    })
}
