//! Turns a grid of symbols into a `Level`, and reports everything that is wrong with it.

use super::config::{Config, LevelEntry};
use super::fields::missing_letters;
use super::layout::{MapText, OUTSIDE};
use super::symbols::{self, Legend, Thing};
use super::{Problem, gates, winnable};
use crate::text::{counted, quoted, shortened};
use crate::world::siege::SiegeSettings;
use crate::world::trigger::{QuantityTest, Trigger};
use crate::world::{COLUMNS, Cell, Direction, DistanceMap, Door, Grid, Level, ROWS, Task, Tile};
use std::collections::BTreeMap;

/// With more gaps than this, the whole border is wrong, and the first few messages are enough.
const MAX_GAPS: usize = 12;
const MAX_MEMBERS: usize = 4000;
const MAX_WARNINGS: usize = 100;
const MAX_TITLE_LENGTH: usize = 80;

/// Checks one map, and builds its level.
pub(crate) struct MapReader<'a> {
    layout: &'a MapText<'a>,
    legend: &'a Legend,
    symbols: Grid<char>,
    things: Grid<Thing>,
    /// The tile on each cell, under anything that stands there.
    grounds: Grid<Thing>,
    pub problems: Vec<Problem>,
}

impl<'a> MapReader<'a> {
    pub fn new(layout: &'a MapText, legend: &'a Legend) -> Self {
        let symbols = layout.grid();
        let things = legend.things(&symbols);
        let grounds = symbols.map(|symbol| legend.ground(symbol));
        Self { layout, legend, symbols, things, grounds, problems: layout.shape_errors() }
    }

    /// Returns the map as text. A classic map is normalised. A fit map stays as it was written,
    /// because a row that became all spaces would no longer be a row.
    pub fn rows(&self) -> Vec<String> {
        if self.layout.fits_text {
            return self.layout.rows.iter().map(|row| row.symbols.into()).collect();
        }
        let normal = |&symbol: &char| self.legend.look_up(symbol).map_or(' ', |(symbol, _)| symbol);
        self.symbols.rows().map(|row| row.iter().map(normal).collect()).collect()
    }

    /// Returns the level, if the map is valid.
    pub fn level(&mut self, config: &Config, entry: &LevelEntry) -> Option<Level> {
        self.check_border();
        let start = if entry.rules.has_hero() {
            self.find_start()
        } else {
            Some(self.middle_of_open_ground())
        };
        self.check_goal(config, entry);
        self.check_things(entry);
        self.check_triggers(entry);
        if self.problems.iter().any(Problem::is_error) {
            return None;
        }
        if entry.rules.has_ball() {
            self.clear_what_needs_a_walker(config);
        }
        let title = self.layout.title.map(|title| shortened(title, MAX_TITLE_LENGTH));
        let name = entry.name.clone().or(title);
        let tiles = self.grounds.map(Thing::tile);
        let mut level =
            Level::new(name, entry.rules.clone(), config.breeds.table.clone(), tiles, start?);
        if level.rules.has_ball() && !level.rules.spawns.is_empty() {
            level.rules.spawns.clear();
            let message = "the ball knows no enemies, so `spawns` is ignored on this level";
            self.warning(level.start, message);
        }
        level.own_tiles = config.own_tiles.clone();
        level.looping_sprites = config.breeds.looping_sprites();
        for (cell, ground) in self.grounds.iter() {
            if ground.tile() == Tile::Pad {
                level.pads.push((cell, ground.effect()));
            }
            if let Thing::OwnTile(..) = ground {
                level.placed.push((cell, ground));
            }
            match self.things[cell] {
                Thing::Enemy(breed) => level.enemies.push((cell, breed)),
                tower @ Thing::Tower(_) => level.placed.push((cell, tower)),
                _ => {}
            }
        }
        if self.layout.fits_text {
            level.set_backdrop(self.backdrop(&level));
        }
        self.link_doors(&mut level);
        level.work_out_facts();
        self.check_room_for_spawns(&level);
        if let Some(plan) = &entry.siege {
            let plan = SiegeSettings { catalog: config.catalog.clone(), ..plan.clone() };
            if !self.set_up_siege(&mut level, plan) {
                return None;
            }
        }
        let trigger_problems = super::triggers::warnings(&level, config.lives);
        for problem in winnable::problems(&level).into_iter().chain(trigger_problems) {
            self.warning(problem.cell, problem.reason);
        }
        if entry.name.is_none() {
            if let Some(message) = self.layout.title.and_then(missing_letters) {
                let message = format!("in the title, {message}");
                self.problems.push(Problem::warning(self.layout.file, message));
            }
        }
        Some(level)
    }

    fn error(&mut self, cell: Cell, message: impl Into<String>) {
        self.problems.push(self.layout.place(Problem::error(self.layout.file, message), cell));
    }

    fn warning(&mut self, cell: Cell, message: impl Into<String>) {
        if self.problems.len() < MAX_WARNINGS {
            self.problems
                .push(self.layout.place(Problem::warning(self.layout.file, message), cell));
        }
    }

    /// Reports something that the map lacks. The error points at the first row.
    fn missing(&mut self, message: &str) {
        if let Some(position) = self.layout.first_position() {
            self.problems.push(Problem::error(self.layout.file, message).at(position));
        }
    }

    /// Adjacent gaps in a row give one error. Rows of the wrong size already have their own error.
    fn check_border(&mut self) {
        let rows = &self.layout.rows;
        let is_gap = |cell: Cell| {
            !self.things.size().is_inside(cell)
                && self.things[cell] != Thing::STONE
                && rows.get(cell.row()).is_some_and(|row| row.width() == COLUMNS)
                && (rows.len() == ROWS || cell.row() != ROWS - 1)
        };
        let gaps: Vec<_> = self.things.cells().filter(|&cell| is_gap(cell)).collect();
        let are_neighbours = |a: &Cell, b: &Cell| a.neighbour(Direction::Right) == *b;
        for run in gaps.chunk_by(are_neighbours).take(MAX_GAPS) {
            let found = match self.symbols[run[0]] {
                ' ' => "a space".into(),
                symbol => quoted(&symbol.to_string()),
            };
            let gap = counted(run.len(), "tile");
            let message =
                format!("the border has a gap of {gap}: found {found}, expected stone `X`");
            self.error(run[0], message);
        }
    }

    fn find_start(&mut self) -> Option<Cell> {
        let starts: Vec<_> = self.things.cells_where(|thing| thing == Thing::Start).collect();
        if !self.layout.holds(self.legend, Thing::Start) {
            self.missing("the map has no start, expected one `W`");
        }
        if let [first, second, ..] = starts[..] {
            let line = self.layout.rows[first.row()].line_number;
            let count = starts.len();
            let message = format!(
                "the map has {count} starts, expected one `W`; the first is on line {line}"
            );
            self.error(second, message);
        }
        starts.first().copied()
    }

    /// With no hero, this is only where a siege's cursor starts.
    fn middle_of_open_ground(&self) -> Cell {
        let is_open = |thing: Thing| thing.tile().terrain().takes_towers();
        let open: Vec<_> = self.things.cells_where(is_open).collect();
        open.get(open.len() / 2).copied().unwrap_or(Cell::new(1, 1))
    }

    fn check_goal(&mut self, config: &Config, entry: &LevelEntry) {
        let layout = self.layout;
        let legend = self.legend;
        let has = |tile| layout.holds_tile(legend, tile);
        let mut triggers = entry.rules.own_triggers().chain(config.thing_triggers());
        let may_give_a_win = |trigger: &Trigger| {
            let mut created = trigger.created_things();
            trigger.wins()
                || trigger.changes_level()
                || created.any(|thing| thing.tile() == Tile::Exit)
        };
        if entry.siege.is_some() {
            for tile in [Tile::Gate, Tile::Keep].into_iter().filter(|&tile| !has(tile)) {
                let name = symbols::entry(Thing::Tile(tile)).name;
                self.missing(&format!(
                    "the map has no {name}, expected one for its siege: a symbol that `legend` makes \"{name}\""
                ));
            }
        } else if Task::all_for(|tile| entry.rules.has_hero() && has(tile)).is_empty()
            && !triggers.any(may_give_a_win)
        {
            self.missing(if has(Tile::Keep) {
                "the map has a castle and no exit, expected its level to have a `siege` with `waves`"
            } else if !entry.rules.has_hero() {
                "the level has no hero, so there is no way to win; expected a `siege`, or a trigger with `win`"
            } else {
                "the map has no exit, so there is no way to win; expected at least one `E`, gold, or a trigger with `win`"
            });
        }
    }

    fn check_things(&mut self, entry: &LevelEntry) {
        let extra =
            self.things.cells_where(|thing| matches!(thing, Thing::Enemy(_))).nth(MAX_MEMBERS);
        if let Some(cell) = extra {
            self.error(cell, format!("the map has over {MAX_MEMBERS} members of breeds, the limit; expected `tiles` for things that are so many"));
        }
        let towers: Vec<_> =
            self.things.cells_where(|thing| matches!(thing, Thing::Tower(_))).collect();
        if let Some(&cell) = towers.first().filter(|_| entry.siege.is_none()) {
            self.error(cell, "this is a tower, expected its level to have a `siege`");
        } else if let Some(&cell) =
            towers.iter().find(|&&cell| !self.grounds[cell].tile().can_carry_tower())
        {
            self.error(
                cell,
                "this tower is on a wall, a gate or a castle; expected open ground under it",
            );
        }
    }

    /// Checks the parts of each trigger that depend on the level, which the parser could not check.
    fn check_triggers(&mut self, entry: &LevelEntry) {
        for (number, trigger) in (1..).zip(entry.rules.triggers.iter()) {
            let is_misplaced =
                |test: &QuantityTest| test.quantity.needs_siege() && entry.siege.is_none();
            if let Some(test) = trigger.tests().find(is_misplaced) {
                let quantity = test.quantity.name();
                self.missing(&format!(
                    "trigger {number} counts `{quantity}`, which only a siege has"
                ));
            }
            let is_for_walker =
                trigger.tile_changes().any(|change| change.thing.tile().needs_walker());
            if entry.rules.has_ball() && (is_for_walker || trigger.spawns().next().is_some()) {
                self.missing(&format!(
                    "trigger {number} brings what the ball cannot meet; expected only walls and Gold's tiles"
                ));
            }
            for change in trigger.tile_changes() {
                let old = self.grounds[change.cell].tile();
                if old == Tile::Door || (old == Tile::Keep && entry.siege.is_some()) {
                    let name = symbols::entry(Thing::Tile(old)).shown_name();
                    let message =
                        format!("trigger {number} sets this tile, but a {name} must stay");
                    self.error(change.cell, message);
                }
            }
        }
    }

    /// Makes the level a siege. Returns whether it can be played.
    fn set_up_siege(&mut self, level: &mut Level, mut plan: SiegeSettings) -> bool {
        if let Some(exit) = level.tiles.cells_where(|tile| tile == Tile::Exit).next() {
            self.warning(exit, "an exit never opens in a siege, which is won by its waves");
        }
        if level.rules.time_limit.is_some() {
            let message = "`time_limit` is ignored in a siege, which waits for its player";
            self.warning(level.start, message);
        }
        let problems = gates::assign(&mut plan, level);
        let is_playable = problems.is_empty();
        for problem in problems.into_iter().take(MAX_GAPS) {
            self.error(problem.cell, problem.reason);
        }
        if is_playable {
            level.set_siege(plan);
        }
        is_playable
    }

    /// Teleporters with one symbol form a ring in reading order. An unusable one becomes floor.
    fn link_doors(&mut self, level: &mut Level) {
        let mut rings: BTreeMap<char, Vec<Cell>> = BTreeMap::new();
        for cell in level.tiles.clone().cells_where(|tile| tile == Tile::Door) {
            let Some((ring, _)) = self.legend.look_up(self.symbols[cell]) else { continue };
            let is_shut = |direction| level.is_permanent(level.tiles[cell.neighbour(direction)]);
            if Direction::ALL.into_iter().all(is_shut) {
                self.warning(cell, format!("teleporter `{ring}` has stone on all four sides, so it is floor; expected a way off it"));
                level.tiles[cell] = Tile::Floor;
            } else {
                rings.entry(ring).or_default().push(cell);
            }
        }
        for (ring, cells) in rings {
            if let [alone] = cells[..] {
                let message = format!(
                    "teleporter `{ring}` has no partner, so it is floor; expected a second `{ring}`"
                );
                self.warning(alone, message);
                level.tiles[alone] = Tile::Floor;
            } else {
                let pairs = cells.iter().zip(cells.iter().cycle().skip(1));
                level.doors.extend(pairs.map(|(&cell, &leads_to)| Door { cell, leads_to, ring }));
            }
        }
    }

    /// Finds the cells past the ends of short rows, and the floor that reaches the map's edge but
    /// is walled off from everything else on the map.
    fn backdrop(&self, level: &Level) -> Vec<Cell> {
        let size = self.things.size();
        let is_open = |cell| self.things[cell] != Thing::STONE;
        let used = self.things.cells_where(|thing| thing != Thing::STONE && thing != Thing::FLOOR);
        let changed = level.rules.tile_changes().map(|change| change.cell);
        let in_play = DistanceMap::from(size, used.chain(changed), is_open);
        let is_outside = |cell: Cell| self.symbols[cell] == OUTSIDE;
        let is_at_edge =
            |cell: Cell| is_open(cell) && cell.neighbours().into_iter().any(is_outside);
        let starts = size.cells().filter(|&cell| is_at_edge(cell) && in_play.to(cell).is_none());
        let unused = DistanceMap::from(size, starts, is_open);
        size.cells().filter(|&cell| is_outside(cell) || unused.to(cell).is_some()).collect()
    }

    fn check_room_for_spawns(&mut self, level: &Level) {
        let wanted: u32 = level.rules.spawns.iter().map(|&(_, count)| count).sum();
        let is_far = |cell: &Cell| {
            !level.rules.has_hero()
                || cell.distance_squared(level.start) >= level.rules.spawn_distance.pow(2)
        };
        let floor = self.things.cells_where(|thing| thing == Thing::FLOOR);
        let room = floor.filter(|cell| is_far(cell) && !level.is_backdrop(*cell)).count();
        if room < wanted as usize {
            self.warning(level.start, format!("only {room} of the {wanted} `spawns` fit; expected more floor at `spawn_distance` from here"));
        }
    }

    /// The ball uses only walls, exits and Gold tiles. Anything else becomes floor or stone.
    fn clear_what_needs_a_walker(&mut self, config: &Config) {
        let mut reported = Vec::new();
        for (cell, thing) in self.things.clone().iter() {
            let ground = self.grounds[cell];
            if matches!(thing, Thing::Enemy(_)) || ground.tile().needs_walker() {
                let (plain, name) = if ground.tile().is_wall() {
                    (Thing::STONE, "stone")
                } else {
                    (Thing::FLOOR, "floor")
                };
                self.grounds[cell] = plain;
                if thing != Thing::Start {
                    self.things[cell] = plain;
                }
                if !reported.contains(&thing) {
                    reported.push(thing);
                    let drawn = config.entry(thing).name;
                    let message = format!(
                        "the ball knows only walls and Gold's tiles, so `{drawn}` is {name} here"
                    );
                    self.warning(cell, message);
                }
            }
        }
    }
}
