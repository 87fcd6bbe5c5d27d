//! What the editor knows of the level being edited, worked out once after each change.

use super::audit::problems_of;
use super::painter::Board;
use crate::assets::sprite::{Art, OwnSprite, Sprite};
use crate::draw::Picture;
use crate::game::Game;
use crate::pack::config::Config;
use crate::pack::source::{Source, check_sprites};
use crate::pack::symbols::Thing;
use crate::pack::{MOST_OWN_SPRITES, Problem, is_plain_name};
use crate::store::draft::{Draft, Genre, Storage};
use crate::world::{Grid, Level, Rules, Tile};
use std::path::Path;
use std::sync::Arc;

pub(super) struct View {
    /// With this level for its only one.
    pub config: Config,
    pub genre: Genre,
    pub rules: Rules,
    pub grid: Grid<char>,
    pub is_in_shape: bool,
    pub has_unsaved_work: bool,
    /// With the pictures that nothing shows yet, so that they can be chosen.
    pub art: Art,
    /// The level as a pack of its own.
    pub source: Source,
    /// The start of that pack, if it is valid.
    pub game: Option<Game>,
    /// What `check` says of it, errors first.
    pub problems: Vec<Problem>,
}

/// What is wrong with the pictures, remembered because finding out means unpacking them all.
#[derive(Default)]
pub(super) struct PictureCheck {
    art: Art,
    pub warnings: Vec<Problem>,
    unused: Vec<OwnSprite>,
}

impl PictureCheck {
    fn of(art: Art) -> Self {
        let is_unused = |name: &String| {
            art.sprite_named(name).is_none() && is_plain_name(name) && !name.ends_with("_walk")
        };
        let names = art.pictures.names().into_iter().filter(is_unused);
        let unused = names.map(|name| OwnSprite { name, stand_in: Sprite::Gremlin });
        let unused = unused.take(MOST_OWN_SPRITES - 1).collect();
        Self { warnings: check_sprites(&art), unused, art }
    }
}

impl View {
    pub fn of(draft: &Draft, storage: &Storage, pictures: &mut PictureCheck) -> Self {
        let config = draft.config();
        let source = Source::Memory(Arc::new(storage.pack_of(draft.level_alone())));
        let loaded = source.load();
        let mut problems = problems_of(&loaded);
        problems.sort_by_key(|problem| !problem.is_error());
        let mut art = config.art(source.pictures());
        if pictures.art != art {
            *pictures = PictureCheck::of(art.clone());
        }
        art.own.extend_from_slice(&pictures.unused);
        for warning in &pictures.warnings {
            // The status line shows a message without its file, and these do not name theirs.
            let name = Path::new(&warning.file).file_name().unwrap_or_default().to_string_lossy();
            problems.push(Problem::warning(&warning.file, format!("{name}: {}", warning.message)));
        }
        Self {
            rules: config.levels.first().map(|level| level.rules.clone()).unwrap_or_default(),
            genre: Genre::of(&config),
            grid: draft.grid_of(draft.level, &config.legend),
            config,
            is_in_shape: draft.is_in_shape(),
            has_unsaved_work: storage.has_unsaved_work(draft),
            art,
            source,
            game: loaded.ok().map(|pack| Game::new(&pack, 0)),
            problems,
        }
    }

    /// If it is valid.
    pub fn level(&self) -> Option<&Level> {
        Some(&self.game.as_ref()?.world().level)
    }

    pub fn board(&self) -> Board<'_> {
        // In a siege, bare floor would open a short cut.
        let turf = self.symbol_for(Tile::Turf).filter(|_| self.genre == Genre::Siege);
        Board {
            grid: &self.grid,
            config: &self.config,
            rules: &self.rules,
            ground: turf.unwrap_or(' '),
            is_locked: !self.is_in_shape,
        }
    }

    pub fn things(&self) -> Grid<Thing> {
        self.config.legend.things(&self.grid)
    }

    pub fn first_brush(&self) -> char {
        let road = self.symbol_for(Tile::Road).filter(|_| self.genre == Genre::Siege);
        road.or(self.symbol_for(Tile::Stone)).unwrap_or(' ')
    }

    fn symbol_for(&self, tile: Tile) -> Option<char> {
        self.config.legend.symbol_for(Thing::Tile(tile))
    }

    /// By its name in a config.
    pub fn picture_named(&self, name: &str) -> Option<Picture> {
        self.art.sprite_named(name).map(Picture::of)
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
