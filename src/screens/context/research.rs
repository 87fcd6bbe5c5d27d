//! The player's stars in a pack, and what they are spent on.

use super::Context;
use crate::game::Game;
use crate::pack::Pack;
use crate::pack::source::Source;
use crate::store::{Change, LevelId, Origin, PackId};
use crate::text::counted;
use crate::world::siege::OwnedResearch;

pub(crate) struct Research {
    pub studies: OwnedResearch,
    pub free_stars: u32,
}

impl Context {
    pub fn stars_in(&self, pack: &Pack) -> u32 {
        let sieges = pack.levels().filter(|level| level.siege.is_some());
        sieges.map(|level| self.store.stars(LevelId::of(level))).sum()
    }

    /// What was saved, as far as the stars still pay for it: a changed level loses its own.
    fn bought_research(&self, source: &Source, pack: &Pack) -> Research {
        let mut research =
            Research { studies: OwnedResearch::default(), free_stars: self.stars_in(pack) };
        // Release 864d2e6 filed the research of a shared pack under the bytes of its link.
        let ids = [research_id(source, pack), PackId::of(source)];
        let names = ids.iter().find_map(|id| self.store.research(id)).unwrap_or_default();
        for (index, study) in pack.armoury().research.iter().enumerate() {
            if names.contains(&study.name) && study.stars <= research.free_stars {
                research.studies = research.studies.with(index);
                research.free_stars -= study.stars;
            }
        }
        research
    }

    /// What a new run of this pack starts with.
    pub fn research(&self, source: &Source, pack: &Pack) -> Research {
        let given = self.given_research.as_deref().map(|names| pack.armoury().studies_named(names));
        match given {
            Some(Ok(studies)) => Research { studies, free_stars: 0 },
            _ if pack.armoury().research.is_empty() => {
                Research { studies: OwnedResearch::default(), free_stars: 0 }
            }
            _ => self.bought_research(source, pack),
        }
    }

    /// For a saved game whose pack has gone. Its own copy of the pack gets the research that the
    /// player owned in the original.
    pub fn carry_research_over(&mut self, origin: &Origin, source: &Source, game: &Game) {
        let pack = research_id(source, game.pack());
        if !matches!(source, Source::Memory(_)) || self.store.research(&pack).is_some() {
            return;
        }
        let in_run = game.pack().armoury().names_of(game.chosen_research());
        let names = self.store.research(&origin.pack_id()).map_or(in_run, <[_]>::to_vec);
        if !names.is_empty() {
            self.change(Change::Research { pack, names });
        }
    }

    /// Buys one, or takes its stars back.
    pub fn switch_study(&mut self, source: &Source, pack: &Pack, index: usize) {
        if self.given_research.is_some() {
            return self
                .warn("--research has fixed what you own, until the game is started without it.");
        }
        let Research { studies, free_stars } = self.bought_research(source, pack);
        let price = pack.armoury().research[index].stars;
        let studies = if studies.has(index) {
            studies.without(index)
        } else if price <= free_stars {
            studies.with(index)
        } else {
            let missing = counted((price - free_stars) as usize, "more star");
            return self.say(format!("That takes {missing}. Win some, or take some back."));
        };
        let names = pack.armoury().names_of(studies);
        self.change(Change::Research { pack: research_id(source, pack), names });
    }
}

fn research_id(source: &Source, pack: &Pack) -> PackId {
    match source {
        Source::Memory(_) => PackId::of_levels(pack),
        _ => PackId::of(source),
    }
}
