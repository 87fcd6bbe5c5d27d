//! A pack as the menu shows it, with how far the player has come in it.

use super::Context;
use crate::pack::Pack;
use crate::pack::built_in::BUILT_IN;
use crate::pack::source::Source;
use crate::store::{LevelId, Store};
use crate::text::counted;
use crate::world::Level;

#[derive(Clone)]
pub(crate) struct Campaign {
    pub source: Source,
    pub pack: Pack,
    /// Worked out once, as that means hashing every map.
    ids: Vec<LevelId>,
}

impl Campaign {
    pub fn new(source: Source, pack: Pack) -> Self {
        Self { source, ids: pack.levels().map(LevelId::of).collect(), pack }
    }

    pub fn name(&self) -> String {
        self.pack.name().map_or_else(|| self.source.name(), str::to_owned)
    }

    pub fn levels(&self) -> impl Iterator<Item = (&Level, LevelId)> {
        self.pack.levels().zip(self.ids.iter().copied())
    }

    /// Once it has been reached, or the one before it won. Levels count from 1.
    pub fn is_open(&self, number: usize, store: &Store) -> bool {
        number == 1
            || store.has_reached(self.ids[number - 1])
            || store.best_time(self.ids[number - 2]).is_some()
    }

    pub fn first_not_won(&self, store: &Store) -> Option<usize> {
        self.ids.iter().position(|&id| store.best_time(id).is_none()).map(|index| index + 1)
    }

    pub fn progress(&self, store: &Store) -> String {
        if self.pack.is_for_duels() {
            return "two players".into();
        }
        let won = self.ids.iter().filter(|&&id| store.best_time(id).is_some());
        let winnable = self.pack.levels().filter(|level| !level.is_endless());
        format!("{}/{}", won.count(), counted(winnable.count(), "level"))
    }

    /// Those earned and those on offer, with a siege's stars among them.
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

impl Context {
    /// One a frame, so that the title screen opens at once.
    pub(in crate::screens) fn read_next_campaign(&mut self) {
        if let Some(source) = BUILT_IN.get(self.campaigns.len()).map(Source::BuiltIn) {
            self.campaigns.push(source.load().ok().map(|pack| Campaign::new(source, pack)));
        }
    }

    pub(in crate::screens) fn campaign(&self, source: &Source) -> Option<&Campaign> {
        self.campaigns.iter().flatten().find(|campaign| campaign.source == *source)
    }
}
