//! Plans what a computer builds. It builds in patterns, such as a pair of alcoves or a row of
//! traps, so that its dungeons look designed. It chooses items by what they do, and never by name.

use super::Player;
use crate::duel::{Duel, Move, Side};
use crate::pack::duel::ShopItem;
use crate::pack::symbols::Thing;
use crate::world::{Cell, Direction, OnEnter, Random, Size, Tile};

/// How many random plans are tried before giving up.
const TRIES: usize = 24;

pub(super) struct Planner<'a> {
    pub duel: &'a Duel,
    pub side: &'a Side,
    pub player: Player,
}

impl Planner<'_> {
    pub fn plan_income(&self, random: &mut Random) -> Option<Vec<Move>> {
        let items = self.in_stock(|item| item.income > 0);
        // Only `Hard` keeps its barrels out of the raider's sight.
        let is_hidden =
            |cell: Cell| !self.side.dungeon.way_in.iter().any(|&step| cell.is_within(3, step));
        let reached = self.side.dungeon.reached();
        let mut sites: Vec<_> = reached.cells_where(|is_reached| is_reached).collect();
        sites.retain(|&cell| self.is_floor(cell));
        let hidden: Vec<_> = sites
            .iter()
            .copied()
            .filter(|&cell| self.player == Player::Hard && is_hidden(cell))
            .collect();
        (0..TRIES).find_map(|try_number| {
            let sites = if hidden.is_empty() || 2 * try_number > TRIES { &sites } else { &hidden };
            self.allowed_part(self.alcoves(random.pick(items.iter())?, *random.pick(sites.iter())?))
        })
    }

    pub fn plan_defence(&self, random: &mut Random) -> Option<Vec<Move>> {
        // Monsters hunt only the rival, so better players prefer them.
        let likes_monsters = match self.player {
            Player::Easy => false,
            Player::Hard => random.between(0..=9) > 0,
            _ => random.between(0..=3) > 0,
        };
        let is_monster = |item: &ShopItem| match item.thing {
            Thing::Enemy(breed) => self.side.dungeon.starting_level.breed(breed).reward.is_none(),
            _ => false,
        };
        let mut items = self.in_stock(|item| likes_monsters && is_monster(item));
        if items.is_empty() {
            items = self.in_stock(|item| {
                item.income == 0 && item.thing.tile().properties().on_enter != OnEnter::PickUp
            });
        }
        (0..TRIES).find_map(|_| {
            let item = *random.pick(items.iter())?;
            let step = random.pick(self.side.dungeon.way_in.windows(2))?;
            let ahead = step[0].position().direction_to(step[1].position());
            let cells = self.pattern(item, step[0], ahead)?;
            self.allowed_part(
                cells.into_iter().map(|cell| Move::Buy(item.name.clone(), cell)).collect(),
            )
        })
    }

    pub(super) fn in_stock(&self, is_wanted: impl Fn(&ShopItem) -> bool) -> Vec<&ShopItem> {
        let can_buy = |item: &&ShopItem| {
            item.from_round <= self.duel.round
                && item.cost <= self.side.gold
                && self.side.dungeon.count(item.thing) < item.most
        };
        self.duel.terms.shop_items.iter().filter(|item| is_wanted(item)).filter(can_buy).collect()
    }

    fn is_floor(&self, cell: Cell) -> bool {
        self.side.dungeon.things[cell] == Thing::FLOOR
    }

    fn is_rock(&self, cell: Cell) -> bool {
        self.side.dungeon.things[cell] == Thing::STONE
    }

    /// Plans an alcove with the item in each wall beside `cell`, away from other alcoves.
    pub(super) fn alcoves(&self, item: &ShopItem, cell: Cell) -> Vec<Move> {
        let mut moves = Vec::new();
        for direction in Direction::ALL {
            let alcove = cell.neighbour(direction);
            let is_solid = |near: Cell| {
                (near.position() - cell.position()).along(direction) == 0 || self.is_rock(near)
            };
            if Size::CLASSIC.is_inside(alcove) && alcove.square(1).all(is_solid) {
                moves.extend([Move::Dig(alcove), Move::Buy(item.name.clone(), alcove)]);
            }
        }
        moves
    }

    /// Chooses the cells for a few of the item, near a raider who is on `cell` and going `ahead`.
    pub(super) fn pattern(
        &self,
        item: &ShopItem,
        cell: Cell,
        ahead: Direction,
    ) -> Option<Vec<Cell>> {
        let sides = |cell: Cell| {
            [ahead.perpendicular(), ahead.perpendicular().opposite()]
                .map(|direction| cell.neighbour(direction))
        };
        let is_corridor = |cell: Cell| {
            sides(cell).iter().all(|&side| self.side.dungeon.things[side].tile().is_wall())
        };
        let run: Vec<_> = std::iter::successors(Some(cell), |cell| Some(cell.neighbour(ahead)))
            .take(3)
            .take_while(|&cell| self.is_floor(cell) && is_corridor(cell))
            .collect();
        let tile = item.thing.tile();
        match item.thing {
            // Monsters stand in a line across a room.
            Thing::Enemy(_) => {
                let line = sides(cell).into_iter().filter(|&side| self.is_floor(side));
                let line: Vec<_> = [cell].into_iter().chain(line).collect();
                (line.len() > 1).then_some(line)
            }
            _ if tile.wall_trap_reach() > 0 => {
                (run.len() == 3).then(|| vec![sides(run[0])[0], sides(run[2])[1]])
            }
            _ if tile.is_wall() || tile == Tile::SlamWall => Some(vec![*run.first()?]),
            _ => (run.len() == 3).then_some(run),
        }
    }

    /// Returns the moves up to the last allowed purchase, or `None` if no purchase is allowed.
    pub(super) fn allowed_part(&self, moves: Vec<Move>) -> Option<Vec<Move>> {
        let mut side = self.side.clone();
        let mut allowed = 0;
        for (index, the_move) in moves.iter().enumerate() {
            let Ok(next) = side.after(the_move, &self.duel.terms, self.duel.round) else { break };
            side = next;
            if let Move::Buy(..) = the_move {
                allowed = index + 1;
            }
        }
        (allowed > 0).then(|| moves[..allowed].to_vec())
    }
}
