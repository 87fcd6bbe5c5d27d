//! Level select: the levels reached, with their best times.

use super::pages::{Choice, Page};
use crate::draw::clock_time;
use crate::save::LevelId;
use crate::screens::list::Row;
use crate::screens::{Action, Context, Play};

/// A level is open once it has been reached, or the one before it won.
pub(super) fn page(play: &Play, context: &Context) -> Page {
    let all: Vec<_> = (1..).zip(play.game().pack().levels().map(LevelId::of)).collect();
    let is_open = |&(number, id): &(usize, LevelId)| {
        number == 1
            || number == play.game().level()
            || context.save.has_reached(id)
            || context.save.best_time(all[number - 2].1).is_some()
    };
    Page::Levels(all.iter().copied().filter(is_open).collect())
}

pub(super) fn rows(open: &[(usize, LevelId)], play: &Play, context: &Context) -> Vec<Row<Choice>> {
    let row = |&(number, id): &(usize, LevelId)| {
        let name = play.game().pack().level(number).and_then(|level| level.name.as_ref());
        let (time, hint) = match context.save.best_time(id) {
            None => (String::new(), "Not won yet."),
            Some(best) if best.is_assisted => {
                (clock_time(best.time) + "*", "* This best time was made with an assist.")
            }
            Some(best) => (clock_time(best.time) + " ", "Your best time."),
        };
        let label =
            name.map_or_else(|| format!("Level {number}"), |name| format!("{number} {name}"));
        Row::new(
            label,
            Choice::Do(Action::Start {
                source: play.source.clone(),
                level: number,
                hero: play.game().chosen_hero(),
            }),
        )
        .value(time)
        .hint(hint)
    };
    open.iter().map(row).collect()
}
