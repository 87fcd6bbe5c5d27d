//! The menu's list of campaigns.

use super::pages::{Choice, Page};
use crate::pack::Pack;
use crate::pack::built_in::BUILT_IN;
use crate::pack::source::Source;
use crate::save::LevelId;
use crate::screens::list::Row;
use crate::screens::{Action, Context, Play};
use crate::text::counted;

pub(super) struct Campaign {
    source: Source,
    pack: Option<Pack>,
    name: String,
    progress: String,
    about: String,
}

/// The built-in packs, those made in the editor, and those opened lately, each once.
pub(super) fn page(play: &Play, context: &Context) -> Page {
    let own = context.folder.iter().flat_map(|folder| crate::disk::list(&folder.packs()));
    let recent = context.save.recent().iter().map(Into::into);
    let paths = own.chain(recent).chain(play.source.path().map(Into::into));
    let on_disk = paths.filter_map(|path| Source::at(&crate::disk::canonical(&path)?).ok());
    let mut found: Vec<Campaign> = Vec::new();
    for source in BUILT_IN.iter().map(Source::BuiltIn).chain(on_disk) {
        let campaign = Campaign::new(source, context);
        if !found.iter().any(|other| {
            other.source == campaign.source
                || other.name == campaign.name && other.holds(campaign.pack.as_ref())
        }) {
            found.push(campaign);
        }
    }
    Page::Campaigns(found)
}

impl Campaign {
    pub fn holds(&self, pack: Option<&Pack>) -> bool {
        self.pack.as_ref().zip(pack).is_some_and(|(own, pack)| own.is_same_as(pack))
    }

    fn new(source: Source, context: &Context) -> Self {
        let pack = source.load().ok();
        let name =
            pack.as_ref().and_then(|pack| pack.name()).map_or_else(|| source.name(), str::to_owned);
        let progress = pack.as_ref().map_or("broken".into(), |pack| {
            if pack.is_for_duels() {
                return "two players".into();
            }
            let won =
                pack.levels().filter(|level| context.save.best_time(LevelId::of(level)).is_some());
            let winnable = pack.levels().filter(|level| !level.is_endless());
            format!("{}/{}", won.count(), counted(winnable.count(), "level"))
        });
        let about = match &source {
            Source::BuiltIn(pack) => pack.about.into(),
            Source::Memory(_) => String::new(),
            Source::Config(path) | Source::Level(path) => path.display().to_string(),
        };
        Self { source, pack, name, progress, about }
    }

    pub fn row(&self) -> Row<Choice> {
        let start = Action::Start { source: self.source.clone(), level: 1, hero: None };
        Row::new(&self.name, Choice::Do(start)).value(&self.progress).hint(&self.about)
    }
}
