//! A sense of progress that needs no knowledge of the rules. A record is the fewest of some kind of
//! thing, the highest value of a variable, or a room's first visit.

use super::clues::Clues;
use crate::game::Game;
use crate::world::Thing;
use crate::world::trigger::VariableId;

/// One change counts as at most this much, so that a variable with large values does not rule.
const LARGEST_CHANGE: i64 = 20;
/// Spending one of a variable for nothing cancels this much progress.
const WASTE_COST: i64 = 2;

#[derive(Clone, Copy, PartialEq)]
enum Subject {
    /// The number of tiles of a kind in a room, or the total health of a breed.
    Amount(usize, Thing),
    Variable(VariableId),
    Visit(usize),
}

/// A variable's values are negated, so that lower is always better.
#[derive(Clone, Copy)]
struct Record {
    subject: Subject,
    best: i64,
    latest: i64,
}

/// The records on the way to one position.
#[derive(Clone, Default)]
pub(super) struct Records {
    records: Vec<Record>,
    /// By how much records have been broken, in all.
    pub progress: i64,
    /// How far the room falls short of its records now, as it does when an enemy has healed.
    pub shortfall: i64,
}

impl Records {
    pub fn update(&mut self, game: &Game, clues: &Clues) {
        let (mut gained, mut spent) = (0, 0);
        self.shortfall = 0;
        for (subject, value) in self.measure(game, clues) {
            let Some(record) = self.records.iter_mut().find(|it| it.subject == subject) else {
                gained += i64::from(matches!(subject, Subject::Visit(_)));
                self.records.push(Record { subject, best: value, latest: value });
                continue;
            };
            gained += (record.best - value).clamp(0, LARGEST_CHANGE);
            if let Subject::Variable(_) = subject {
                spent += (value - record.latest).clamp(0, LARGEST_CHANGE);
            }
            *record = Record { subject, best: record.best.min(value), latest: value };
            self.shortfall += value - record.best;
        }
        self.progress += if gained > 0 { gained } else { -WASTE_COST * spent };
    }

    fn measure(&self, game: &Game, clues: &Clues) -> Vec<(Subject, i64)> {
        let (world, room) = (game.world(), game.level());
        let negated = |(id, value)| (Subject::Variable(id), -i64::from(value));
        let mut values: Vec<_> = clues.variables(world).map(negated).collect();
        values.push((Subject::Visit(room), 0));
        // A kind that has gone completely must still be counted, as 0.
        for record in &self.records {
            if matches!(record.subject, Subject::Amount(other, _) if other == room) {
                values.push((record.subject, 0));
            }
        }
        let tiles = world.tiles.cells().map(|cell| (world.thing_at(cell), 1));
        let members = world.gremlins.iter().map(|it| (Thing::Enemy(it.breed), it.health));
        let matters = |&(kind, _): &(Thing, u32)| kind != Thing::FLOOR && kind != Thing::STONE;
        for (kind, amount) in tiles.filter(matters).chain(members) {
            let subject = Subject::Amount(room, kind);
            match values.iter_mut().find(|(other, _)| *other == subject) {
                Some((_, total)) => *total += i64::from(amount),
                None => values.push((subject, amount.into())),
            }
        }
        values
    }
}
