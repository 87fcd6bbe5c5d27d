//! The menu's list of the packs that are not built in.

use super::pages::{Choice, Page};
use crate::pack::source::Source;
use crate::screens::context::Campaign;
use crate::screens::list::Row;
use crate::screens::{Context, Play};

/// One that cannot be read has no campaign.
pub(super) type Found = Vec<(Source, Option<Campaign>)>;

/// Those made in the editor and those opened lately, each once.
pub(super) fn page(play: &Play, context: &Context) -> Page {
    let own = context.folder.iter().flat_map(|folder| crate::platform::disk::list(&folder.packs()));
    let recent = context.store.recent().iter().map(Into::into);
    let paths = own.chain(recent).chain(play.source.path().map(Into::into));
    let mut found = Found::new();
    for source in
        paths.filter_map(|path| Source::at(&crate::platform::disk::canonical(&path)?).ok())
    {
        if found.iter().all(|(other, _)| *other != source) {
            let campaign = source.load().ok().map(|pack| Campaign::new(source.clone(), pack));
            found.push((source, campaign));
        }
    }
    Page::Campaigns(found)
}

pub(super) fn rows(found: &Found, context: &Context) -> Vec<Row<Choice>> {
    let mut rows = Vec::new();
    for (source, campaign) in found {
        let name = campaign.as_ref().map_or_else(|| source.name(), Campaign::name);
        let progress = campaign.as_ref().map(|campaign| campaign.progress(&context.store));
        let path = source.path().map(|path| path.display().to_string());
        let row = Row::new(name, Choice::Pick(source.clone()));
        rows.push(row.value(progress.unwrap_or("broken".into())).hint(path.unwrap_or_default()));
    }
    let make = Row::new("Make one", Choice::Open(super::packs::page));
    rows.push(
        make.hint("Games that you make in the editor, or open from a file, are listed here."),
    );
    rows
}
