//! What the editor knows of its draft, worked out once after each change.

use super::painter::Board;
use crate::draft::{Draft, Storage};
use crate::pack::config::Config;
use crate::pack::json::Json;
use crate::pack::source::{MemoryPack, Source, check_sprites};
use crate::pack::symbols::Thing;
use crate::pack::{LoadError, Pack, Problem};
use crate::sprite::Art;
use crate::world::{Grid, Rules, Tile};
use std::path::Path;
use std::sync::Arc;

pub(super) struct View {
    pub json: Json,
    pub config: Config,
    pub rules: Rules,
    pub grid: Grid<char>,
    pub level: usize,
    pub level_count: usize,
    pub layout: String,
    pub is_in_shape: bool,
    pub has_unsaved_work: bool,
    pub art: Art,
    /// The level as a pack of its own.
    pub source: Source,
    /// That pack, if it is valid.
    pub pack: Option<Pack>,
    /// What `check` says of it, errors first.
    pub problems: Vec<Problem>,
    /// What `check` says of the whole pack, in its order.
    pub pack_problems: Vec<Problem>,
}

/// What is wrong with the pictures, remembered because finding out means unpacking them all.
#[derive(Default)]
pub(super) struct PictureCheck {
    art: Art,
    warnings: Vec<Problem>,
}

impl PictureCheck {
    fn warnings_for(&mut self, art: &Art) -> &[Problem] {
        if self.art != *art {
            *self = Self { art: art.clone(), warnings: check_sprites(art) };
        }
        &self.warnings
    }
}

fn problems_of(loaded: &Result<Pack, LoadError>) -> Vec<Problem> {
    match loaded {
        Ok(pack) => pack.warnings().to_vec(),
        Err(error) => error.problems.clone(),
    }
}

impl View {
    pub fn of(draft: &Draft, storage: &Storage, pictures: &mut PictureCheck) -> Self {
        let config = draft.config();
        let whole = storage.preview(draft);
        let mut pack_problems = problems_of(&whole.load());
        let source = Source::Memory(Arc::new(MemoryPack { files: draft.level_alone(), ..whole }));
        let loaded = source.load();
        let mut problems = problems_of(&loaded);
        problems.sort_by_key(|problem| !problem.is_error());
        let art = source.art(&config);
        for warning in pictures.warnings_for(&art) {
            pack_problems.push(warning.clone());
            // The status line shows a message without its file, and these do not name theirs.
            let name = Path::new(&warning.file).file_name().unwrap_or_default().to_string_lossy();
            problems.push(Problem::warning(&warning.file, format!("{name}: {}", warning.message)));
        }
        Self {
            json: draft.json(),
            rules: config
                .levels
                .get(draft.level)
                .map(|level| level.rules.clone())
                .unwrap_or_default(),
            config,
            grid: draft.grid(),
            level: draft.level,
            level_count: draft.level_count(),
            layout: draft.layout(),
            is_in_shape: draft.is_in_shape(),
            has_unsaved_work: storage.has_unsaved_work(draft),
            art,
            source,
            pack: loaded.ok(),
            problems,
            pack_problems,
        }
    }

    pub fn board(&self) -> Board<'_> {
        Board {
            grid: &self.grid,
            config: &self.config,
            rules: &self.rules,
            is_locked: !self.is_in_shape,
        }
    }

    /// Everything that can be painted.
    pub fn things(&self) -> Vec<Thing> {
        self.config.entries().map(|entry| entry.thing).collect()
    }

    pub fn stone(&self) -> char {
        self.config.legend.symbol_for(Thing::STONE).unwrap_or(' ')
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
