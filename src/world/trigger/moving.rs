//! Moving things from cell to cell, by a trigger or by a push, and the solid things that block them.

use super::fighting::gap_along;
use super::finding::Scope;
use super::things::Actor;
use super::{Aim, Group, ThingId, TileChange};
use crate::world::{
    Cell, Direction, Event, Gremlin, Hitbox, MoveState, Movement, Point, Side, Thing, Ticks, Tile,
    World,
};

/// How long a thing that a trigger moves is drawn gliding.
const GLIDE_TIME: Ticks = Ticks(5);
const LONGEST_GLIDE: Ticks = Ticks(30);
/// How long the hero needs to walk one tile. A pushed thing glides just ahead.
const PUSH_TIME: Ticks = Ticks(10);

/// The cells that solid things cover, for the members that walk. Both lists are sorted.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Obstacles {
    standing: Vec<Cell>,
    walking: Vec<Cell>,
}

impl Obstacles {
    pub fn blocks(&self, cell: Cell) -> bool {
        self.stands_on(cell) || self.walking.binary_search(&cell).is_ok()
    }

    /// Chasers find their way around only the things that stand still.
    pub fn stands_on(&self, cell: Cell) -> bool {
        self.standing.binary_search(&cell).is_ok()
    }

    /// Keeps `cell` for a solid walker that is about to step there.
    pub fn reserve(&mut self, cell: Cell) {
        self.walking.insert(self.walking.partition_point(|&other| other < cell), cell);
    }
}

impl World {
    pub(super) fn find_obstacles(&mut self) {
        if !(self.level.cast.has_solid_things && self.level.cast.has_walkers) {
            return;
        }
        let mut obstacles = Obstacles::default();
        for member in &self.gremlins {
            let breed = self.level.breed(member.breed);
            match breed.movement {
                _ if !breed.blocks() => {}
                Movement::Stand => obstacles.standing.push(member.position.cell()),
                _ => obstacles.walking.extend(member.position.cells_under(Hitbox::Body)),
            }
        }
        obstacles.standing.sort_unstable();
        obstacles.walking.sort_unstable();
        if obstacles.standing != self.triggers.obstacles.standing {
            self.chase_map.invalidate();
        }
        self.triggers.obstacles = obstacles;
    }

    /// Returns the index of a solid member that is on `cell`, even partly.
    pub(in crate::world) fn solid_thing_on(&self, cell: Cell) -> Option<usize> {
        if !self.level.cast.has_solid_things {
            return None;
        }
        let is_there = |member: &Gremlin| {
            member.position.overlaps(cell) && self.level.breed(member.breed).blocks()
        };
        self.gremlins.iter().position(is_there)
    }

    /// Like `solid_thing_on`, for triggers, which may ask very often and so use the crowd's index.
    pub(super) fn solid_member_on(&mut self, cell: Cell, except: Option<ThingId>) -> Option<usize> {
        if !self.level.cast.has_solid_things {
            return None;
        }
        self.members_on(cell).into_iter().find(|&index| {
            let member = &self.gremlins[index];
            self.level.breed(member.breed).blocks() && except != Some(ThingId::Gremlin(member.id()))
        })
    }

    /// Lets the hero, who is on `from`, push or bump into the solid thing that is in the way.
    pub(in crate::world) fn push_solid_thing(&mut self, from: Cell, direction: Direction) {
        let cell = from.neighbour(direction);
        let Some(index) = self.solid_thing_on(cell) else { return };
        let thing = self.gremlins[index].actor();
        let breed = self.level.breed(self.gremlins[index].breed);
        let damage = if breed.side == Side::Enemy && !breed.is_pushable { breed.damage } else { 0 };
        let can_push = breed.is_pushable && thing.cell() == cell && !self.tiles[cell].is_wall();
        self.note_bump(ThingId::Hero, thing.id);
        self.record_damage(damage);
        // The hero takes the first step of this push on this same tick.
        let glide = Ticks(PUSH_TIME.0 - 1);
        if can_push && self.step(thing, direction, glide).is_some() {
            self.wizard.is_pushing_thing = true;
            self.events.push(Event::Pushed(cell));
            self.find_obstacles();
        }
        self.triggers.crowd.invalidate();
    }

    pub(super) fn move_group(&mut self, group: &Group, aim: &Aim, scope: &mut Scope) {
        let before = *scope;
        let mut things = self.find(group, scope);
        // Otherwise each tile of a conveyor would hand a thing on to the next within one tick.
        if !group.filters.is_empty() && scope.me.is_some_and(|me| me.kind.is_tile()) {
            things.retain(|thing| !self.state_of(thing.id).is_some_and(|it| it.set_off(self.age)));
        }
        let targets = match aim {
            // Those in front move first, so that a whole row of solid things can move together.
            &Aim::Along(heading) => {
                let way = |thing| before.direction(heading, Some(thing));
                things.sort_by_cached_key(|&thing| -thing.position.along(way(thing)));
                Vec::new()
            }
            Aim::At(targets) | Aim::AwayFrom(targets) => self.find(targets, scope),
        };
        let glide = scope.period.filter(|&period| period <= LONGEST_GLIDE).unwrap_or(GLIDE_TIME);
        self.act_on(things, scope, &mut |world, thing| {
            world.triggers.work += targets.len() as u32 / 4;
            let direction = match *aim {
                Aim::Along(heading) => before.direction(heading, Some(thing)),
                _ => world.best_direction(thing, gap_along(aim, &targets, thing)?),
            };
            // A hero who is carried slowly, as on a raft, can be steered between the moves.
            let is_short = thing.id == ThingId::Hero && glide > PUSH_TIME;
            world.step(thing, direction, if is_short { GLIDE_TIME } else { glide })
        });
    }

    /// Returns the direction that is closest to `gap`. If that is blocked, a thing goes sideways,
    /// but only if this also takes it along `gap`.
    fn best_direction(&mut self, thing: Actor, gap: Point) -> Direction {
        let main = Point::default().direction_to(gap);
        let sides = [main.perpendicular(), main.perpendicular().opposite()];
        let mut choices = [main].into_iter().chain(sides).filter(|&way| gap.along(way) > 0);
        let is_free =
            |&way: &Direction| self.obstacle_for(thing, thing.cell().neighbour(way)).is_none();
        choices.find(is_free).unwrap_or(main)
    }

    /// Moves a thing one tile if that is free, and returns it. Otherwise it bumps into what is there.
    fn step(&mut self, thing: Actor, direction: Direction, glide: Ticks) -> Option<Actor> {
        let to = thing.cell().neighbour(direction);
        if let Some(obstacle) = self.obstacle_for(thing, to) {
            self.note_bump(thing.id, obstacle);
            return None;
        }
        if self.is_gliding(thing) && !thing.kind.is_tile() {
            // It goes on before it has arrived, but it has still been on this tile.
            self.note_bump(thing.id, self.tile_id(thing.cell()));
        }
        let moved = self.relocate(thing, to, Some(direction))?;
        let arrives_at = self.age.after(glide);
        if let Some(state) = self.state_mut(moved.id) {
            state.facing = Some(direction);
            state.arrives_at = arrives_at;
            state.glide_ticks = glide.0 as u8 + 1;
        }
        self.actor(moved.id)
    }

    /// Moves a thing to any free cell at once.
    pub(super) fn jump(&mut self, thing: Actor, to: Cell) -> Option<Actor> {
        if self.obstacle_for(thing, to).is_some() {
            return None;
        }
        let moved = self.relocate(thing, to, None)?;
        if let Some(state) = self.state_mut(moved.id) {
            *state = state.at_rest();
        }
        Some(moved)
    }

    /// Returns what stops `thing` from going to `to`. A tile needs plain floor.
    fn obstacle_for(&mut self, thing: Actor, to: Cell) -> Option<ThingId> {
        let (is_solid, is_blocked) = match thing.kind {
            Thing::Start => (false, self.tiles[to].is_wall()),
            Thing::Enemy(breed) => (self.level.breed(breed).blocks(), self.tiles[to].is_wall()),
            Thing::Tower(_) => (true, !self.tiles[to].terrain().takes_towers()),
            tile => {
                let is_floor = self.thing_at(to) == Thing::FLOOR && !self.tiles[to].is_wall();
                (tile.tile().is_wall(), !is_floor)
            }
        };
        if is_blocked {
            Some(self.obstacle_id(to))
        } else if is_solid {
            self.body_on(to, Some(thing.id))
        } else if thing.kind.is_tile() {
            None
        } else {
            let index = self.solid_member_on(to, Some(thing.id))?;
            Some(ThingId::Gremlin(self.gremlins[index].id()))
        }
    }

    fn relocate(&mut self, thing: Actor, to: Cell, direction: Option<Direction>) -> Option<Actor> {
        match thing.id {
            ThingId::Hero => {
                self.wizard.jump_to(to);
                if let Some(direction) = direction.filter(|_| self.wizard.hero.walks()) {
                    self.wizard.facing = direction;
                    self.wizard.move_state = MoveState::Carried;
                }
                self.actor(ThingId::Hero)
            }
            ThingId::Gremlin(id) => {
                let index = self.gremlin_index(id)?;
                let member = &mut self.gremlins[index];
                self.triggers.crowd.remove(member);
                member.position = to.position();
                member.heading = member.heading.and(direction).or(member.heading);
                self.triggers.crowd.add(member);
                Some(member.actor())
            }
            ThingId::Tower(from) => {
                self.move_tower(from, to);
                self.actor(ThingId::Tower(to))
            }
            // A tower holds its ground in place.
            ThingId::Tile(from, _) if self.tiles[from] == Tile::Tower => None,
            ThingId::Tile(from, _) => {
                let own = self.triggers.own_tile(from);
                if !self.lay_tile(TileChange { cell: from, thing: Thing::FLOOR }) {
                    return None;
                }
                self.lay_tile(TileChange { cell: to, thing: thing.kind });
                self.triggers.set_own_tile(to, own);
                Some(self.tile_actor(to))
            }
        }
    }
}
