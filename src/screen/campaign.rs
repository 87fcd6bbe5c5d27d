//! A pack as the menu shows it, with how far the player has come in it.

use crate::pack::Pack;
use crate::pack::source::Source;
use crate::store::{LevelId, Origin, Store};
use crate::text::counted;
use crate::world::Level;

#[derive(Clone)]
pub(crate) struct Campaign {
    pub source: Source,
    pub pack: Pack,
    /// These are worked out once, because that means hashing every map.
    ids: Vec<LevelId>,
}

impl Campaign {
    pub fn new(source: Source, pack: Pack) -> Self {
        Self { source, ids: pack.levels().map(LevelId::of).collect(), pack }
    }

    /// Returns None if the pack cannot be read.
    pub fn load(source: &Source) -> Option<Self> {
        Some(Self::new(source.clone(), source.load().ok()?))
    }

    pub fn name(&self) -> String {
        self.pack.name().map_or_else(|| self.source.name(), str::to_owned)
    }

    pub fn levels(&self) -> impl Iterator<Item = (&Level, LevelId)> {
        self.pack.levels().zip(self.ids.iter().copied())
    }

    /// A level is open once it has been reached, or the one before it has been won. Levels count from 1.
    pub fn is_open(&self, number: usize, store: &Store) -> bool {
        number == 1
            || store.has_reached(self.ids[number - 1])
            || store.has_won(self.ids[number - 2])
    }

    pub fn first_not_won(&self, store: &Store) -> Option<usize> {
        self.ids.iter().position(|&id| !store.has_won(id)).map(|index| index + 1)
    }

    /// Whether it has a won level or a saved game. A duel has no levels to choose from.
    pub fn has_been_played(&self, store: &Store) -> bool {
        let origin = Origin::of(&self.source, &self.pack);
        let is_saved = store.games().iter().any(|game| game.origin == origin);
        !self.pack.is_for_duels() && (is_saved || self.ids.iter().any(|&id| store.has_won(id)))
    }

    pub fn progress(&self, store: &Store) -> String {
        if self.pack.is_for_duels() {
            return "two players".into();
        }
        let won = self.ids.iter().filter(|&&id| store.has_won(id));
        let winnable = self.pack.levels().filter(|level| !level.is_endless());
        format!("{}/{}", won.count(), counted(winnable.count(), "level"))
    }

    /// How many medals are earned and how many are on offer. A siege's stars count as medals.
    pub fn medals(&self, store: &Store) -> (usize, usize) {
        let (mut earned, mut offered) = (0, 0);
        for (level, id) in self.levels().filter(|(level, _)| !level.is_endless()) {
            let medals = store.medals(level, id);
            earned += medals.iter().filter(|(_, is_earned)| *is_earned).count();
            earned += store.stars(id) as usize;
            offered += if level.siege.is_some() { 3 } else { medals.len() };
        }
        (earned, offered)
    }
}
