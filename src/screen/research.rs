//! The player's stars in a pack, and the research that they are spent on.

use super::Launch;
use crate::game::Game;
use crate::pack::Pack;
use crate::pack::source::Source;
use crate::store::{Change, LevelId, Origin, PackId, Store};
use crate::text::counted;
use crate::world::siege::OwnedResearch;

#[derive(Default)]
pub(crate) struct Research {
    pub items: OwnedResearch,
    pub free_stars: u32,
}

/// What a new run of this pack starts with.
pub(crate) fn owned(source: &Source, pack: &Pack, store: &Store, launch: &Launch) -> Research {
    match launch.research.as_deref().map(|names| pack.catalog().research_named(names)) {
        Some(Ok(items)) => Research { items, free_stars: 0 },
        _ if pack.catalog().research.is_empty() => Research::default(),
        _ => bought(source, pack, store),
    }
}

/// The saved research, as far as the stars still pay for it. A changed level loses its stars.
fn bought(source: &Source, pack: &Pack, store: &Store) -> Research {
    let free_stars = pack.levels().map(|level| store.stars(LevelId::of(level))).sum();
    let mut research = Research { free_stars, ..Research::default() };
    // Release 864d2e6 filed the research of a shared pack under the bytes of its link.
    let ids = [storage_id(source, pack), PackId::of(source)];
    let names = ids.iter().find_map(|id| store.research(id)).unwrap_or_default();
    for (index, item) in pack.catalog().research.iter().enumerate() {
        if names.contains(&item.name) && item.stars <= research.free_stars {
            research.items = research.items.with(index);
            research.free_stars -= item.stars;
        }
    }
    research
}

/// Buys an item, or takes its stars back. An error says why it cannot be bought.
pub(crate) fn toggle(
    source: &Source,
    pack: &Pack,
    index: usize,
    store: &mut Store,
) -> Result<(), String> {
    let Research { items, free_stars } = bought(source, pack, store);
    let price = pack.catalog().research[index].stars;
    let items = if items.has(index) {
        items.without(index)
    } else if price <= free_stars {
        items.with(index)
    } else {
        let missing = counted((price - free_stars) as usize, "more star");
        return Err(format!("You need {missing}. Win more, or give back other research."));
    };
    let names = pack.catalog().names_of(items);
    store.change(Change::Research { pack: storage_id(source, pack), names });
    Ok(())
}

/// When the pack of a saved game has gone, the game's own copy of the pack gets the research that
/// the player owned in the original.
pub(crate) fn carry_over(origin: &Origin, source: &Source, game: &Game, store: &mut Store) {
    let pack = storage_id(source, game.pack());
    if !matches!(source, Source::Memory(_)) || store.research(&pack).is_some() {
        return;
    }
    let in_run = game.pack().catalog().names_of(game.chosen_research());
    let names = store.research(&origin.pack_id()).map_or(in_run, <[_]>::to_vec);
    if !names.is_empty() {
        store.change(Change::Research { pack, names });
    }
}

fn storage_id(source: &Source, pack: &Pack) -> PackId {
    match source {
        Source::Memory(_) => PackId::of_levels(pack),
        _ => PackId::of(source),
    }
}
