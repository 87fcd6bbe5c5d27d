//! An index of the breed members by cell, so that a trigger looks only at those near it.

use super::GremlinId;
use super::finding::Area;
use crate::world::{BreedId, Cell, Gremlin, World};

/// With this many members or fewer, looking at each is quicker than building the index.
const FEW: usize = 12;

/// The index is built when it is first needed on a tick, and actions then keep it up to date.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(in crate::world) struct Crowd {
    is_built: bool,
    /// This is sorted, so the cells of a row are together.
    places: Vec<(Cell, GremlinId)>,
    counts_by_breed: Vec<u32>,
}

impl Crowd {
    /// Call this before members move by themselves.
    pub fn invalidate(&mut self) {
        self.is_built = false;
        self.places.clear();
    }

    pub fn add(&mut self, member: &Gremlin) {
        if self.is_built {
            let place = (member.position.cell(), member.id());
            let index = self.places.partition_point(|&other| other < place);
            self.places.insert(index, place);
            self.counts_by_breed[usize::from(member.breed.0)] += 1;
        }
    }

    pub fn remove(&mut self, member: &Gremlin) {
        if let Ok(index) = self.places.binary_search(&(member.position.cell(), member.id())) {
            self.places.remove(index);
            self.counts_by_breed[usize::from(member.breed.0)] -= 1;
        }
    }
}

impl World {
    fn build_crowd(&mut self) {
        let crowd = &mut self.triggers.crowd;
        if crowd.is_built {
            return;
        }
        crowd.is_built = true;
        crowd.counts_by_breed.clear();
        crowd.counts_by_breed.resize(self.level.breeds.len(), 0);
        for member in &self.gremlins {
            crowd.places.push((member.position.cell(), member.id()));
            crowd.counts_by_breed[usize::from(member.breed.0)] += 1;
        }
        crowd.places.sort_unstable();
    }

    /// Returns how many members are alive of the breeds that pass `is_counted`.
    pub(super) fn count_members(&mut self, is_counted: impl Fn(&Self, BreedId) -> bool) -> u32 {
        if self.gremlins.len() <= FEW {
            return self.gremlins.iter().filter(|each| is_counted(self, each.breed)).count() as u32;
        }
        self.build_crowd();
        let counts = (0..).map(BreedId).zip(&self.triggers.crowd.counts_by_breed);
        counts.filter(|&(breed, &count)| count > 0 && is_counted(self, breed)).map(|(_, n)| n).sum()
    }

    /// Returns the indexes of the members whose middles are in `area`, oldest first.
    pub(super) fn members_in(&mut self, area: Area) -> Vec<usize> {
        let count = self.gremlins.len();
        if count <= FEW || area == self.whole_map() {
            self.triggers.work += count as u32;
            let is_inside = |&index: &usize| area.contains(self.gremlins[index].position.cell());
            return (0..count).filter(is_inside).collect();
        }
        self.build_crowd();
        let places = &self.triggers.crowd.places;
        let mut indexes = Vec::new();
        for (first, last) in area.rows() {
            let from_first = &places[places.partition_point(|&(cell, _)| cell < first)..];
            let in_row = from_first.iter().take_while(|&&(cell, _)| cell <= last);
            indexes.extend(in_row.filter_map(|&(_, id)| self.gremlin_index(id)));
            self.triggers.work += 1;
        }
        self.triggers.work += 2 * indexes.len() as u32;
        indexes.sort_unstable();
        indexes
    }

    /// Returns the indexes of the members that are on `cell`, even partly.
    pub(in crate::world) fn members_on(&mut self, cell: Cell) -> Vec<usize> {
        let mut indexes = self.members_in(Area::around(cell, 1));
        indexes.retain(|&index| self.gremlins[index].position.overlaps(cell));
        indexes
    }
}
