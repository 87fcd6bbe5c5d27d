//! What the editor knows of its draft, worked out once after each change.

use crate::draft::Draft;
use crate::pack::config::Config;
use crate::pack::json::Json;
use crate::pack::symbols::Thing;
use crate::pack::{Pack, Problem};
use crate::world::{Grid, Rules, Tile};

pub(super) struct View {
    pub json: Json,
    pub config: Config,
    pub grid: Grid<char>,
    pub level: usize,
    pub level_count: usize,
    pub layout: String,
    pub is_in_shape: bool,
    pub has_unsaved_work: bool,
    /// The level as a pack of its own, if it is valid.
    pub pack: Option<Pack>,
    /// What `check` says of it, errors first.
    pub problems: Vec<Problem>,
}

impl View {
    pub fn of(draft: &Draft) -> Self {
        let (pack, mut problems) = match draft.check_level() {
            Ok(pack) => (Some(pack.clone()), pack.warnings().to_vec()),
            Err(error) => (None, error.problems),
        };
        problems.sort_by_key(|problem| !problem.is_error());
        Self {
            json: draft.json(),
            config: draft.config(),
            grid: draft.grid(),
            level: draft.level,
            level_count: draft.level_count(),
            layout: draft.layout(),
            is_in_shape: draft.is_in_shape(),
            has_unsaved_work: draft.has_unsaved_work(),
            pack,
            problems,
        }
    }

    pub fn rules(&self) -> Rules {
        self.config.levels.get(self.level).map(|level| level.rules.clone()).unwrap_or_default()
    }

    pub fn explain(&self, thing: Thing) -> String {
        let entry = self.config.entry(thing);
        let symbol = match self.config.legend.symbol_for(thing) {
            Some('T') if thing == Thing::Tile(Tile::Door) => " (T, 1 to 9)".into(),
            Some(' ') => " (Space)".into(),
            Some(symbol) => format!(" ({symbol})"),
            None => String::new(),
        };
        format!("{}{symbol}: {}", entry.title(), entry.help)
    }
}
