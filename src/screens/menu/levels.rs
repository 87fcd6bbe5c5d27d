//! Level select: the levels reached, with their best times or stars.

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
    let mut rows = Vec::new();
    for &(number, id) in open {
        let Some(level) = play.game().pack().level(number) else { continue };
        let label = level
            .name
            .as_ref()
            .map_or_else(|| format!("Level {number}"), |name| format!("{number} {name}"));
        let start = Action::Start {
            source: play.source.clone(),
            level: number,
            hero: play.game().chosen_hero(),
        };
        let row = Row::new(label, Choice::Do(start));
        rows.push(match context.save.best_time(id) {
            _ if level.is_endless() => row
                .value(format!("wave {}", context.save.best_wave(id)))
                .hint("The most waves that you have beaten."),
            _ if level.siege.is_some() => row
                .stars(context.save.stars(id), 3)
                .hint("Two stars for half of the keep, and three for nine tenths."),
            None => row.hint("Not won yet."),
            Some(best) if best.is_assisted => row
                .value(clock_time(best.time) + "*")
                .hint("* This best time was made with an assist."),
            Some(best) => row.value(clock_time(best.time) + " ").hint("Your best time."),
        });
    }
    rows
}
