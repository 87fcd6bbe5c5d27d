//! The menu's page for a siege's research.

use super::pages::{Choice, Page};
use crate::screens::list::Row;
use crate::screens::siege::{describe_study, picture_of_study};
use crate::screens::{Context, Play};
use crate::text::{counted, titled};

pub(super) fn research_row(play: &Play, context: &Context) -> Option<Row<Choice>> {
    let pack = play.game().pack();
    if pack.armoury().research.is_empty() {
        return None;
    }
    let free = context.research(&play.source, pack).free_stars;
    let row = Row::new("Research", Choice::Open(|_, _| Page::Research));
    let value =
        if free > 0 { format!("{} free", counted(free as usize, "star")) } else { String::new() };
    Some(row.value(value).hint("Spend your stars on new towers and lasting boosts."))
}

pub(super) fn research_rows(play: &Play, context: &Context) -> Vec<Row<Choice>> {
    let pack = play.game().pack();
    let armoury = pack.armoury();
    let studies = context.research(&play.source, pack).studies;
    let mut rows = Vec::new();
    for (index, study) in armoury.research.iter().enumerate() {
        let picture = picture_of_study(study, armoury);
        let lit = if studies.has(index) { study.stars } else { 0 };
        let row = Row::new(titled(&study.name), Choice::ResearchItem(index)).icon(picture);
        rows.push(row.stars(lit, study.stars).hint(describe_study(study, armoury)));
    }
    rows
}
