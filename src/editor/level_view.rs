//! What the editor knows about the current level. It is worked out once after each change.

use super::map::Board;
use super::pack_check::problems_of;
use crate::assets::sprite::{Art, CustomSprite, Sprite};
use crate::draw::Picture;
use crate::game::Game;
use crate::pack::config::Config;
use crate::pack::source::{Source, check_sprites};
use crate::pack::symbols::Thing;
use crate::pack::triggers::{Owner, TriggerParser};
use crate::pack::{MAX_CUSTOM_SPRITES, Problem, is_plain_name};
use crate::siege::picture_of_research;
use crate::store::draft::{Draft, Genre, ItemKind, Storage};
use crate::text::is_same_key;
use crate::world::{Grid, Level, Rules, TILE, Tile};
use std::path::Path;
use std::sync::Arc;

pub(super) struct LevelView {
    /// The config, with this level as its only level.
    pub config: Config,
    pub genre: Genre,
    pub rules: Rules,
    pub grid: Grid<char>,
    pub things: Grid<Thing>,
    pub has_keep: bool,
    has_right_size: bool,
    pub has_unsaved_work: bool,
    /// This includes pictures that nothing uses yet, so that they can be chosen.
    pub art: Art,
    /// The level as a pack of its own.
    pub source: Source,
    /// A new game of that pack. It is None if the level has an error.
    pub game: Option<Game>,
    /// What `gremlins check` finds in the level, with errors first.
    pub problems: Vec<Problem>,
}

/// What is wrong with the pictures. It is remembered, because finding out means decoding them all.
#[derive(Default)]
pub(super) struct PictureCheck {
    art: Art,
    pub warnings: Vec<Problem>,
    unused: Vec<CustomSprite>,
}

impl PictureCheck {
    fn of(art: Art) -> Self {
        let is_unused = |name: &String| {
            art.sprite_named(name).is_none() && is_plain_name(name) && !name.ends_with("_walk")
        };
        let names = art.pictures.names().into_iter().filter(is_unused);
        let unused = names.map(|name| CustomSprite { name, fallback: Sprite::Gremlin });
        let unused = unused.take(MAX_CUSTOM_SPRITES - 1).collect();
        Self { warnings: check_sprites(&art), unused, art }
    }
}

impl LevelView {
    pub fn of(draft: &Draft, storage: &Storage, pictures: &mut PictureCheck) -> Self {
        let config = draft.config();
        let source = Source::Memory(Arc::new(storage.pack_of(draft.files_of_current_level())));
        let loaded = source.load();
        let mut problems = problems_of(&loaded);
        problems.sort_by_cached_key(|problem| !problem.is_error());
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
        let grid = draft.grid_of(draft.level, &config.legend);
        let things = config.legend.things(&grid);
        Self {
            rules: config.levels.first().map(|level| level.rules.clone()).unwrap_or_default(),
            genre: Genre::of(&config),
            has_keep: things.count(|thing| thing.tile() == Tile::Keep) > 0,
            grid,
            things,
            config,
            has_right_size: draft.has_right_size(),
            has_unsaved_work: storage.has_unsaved_work(draft),
            art,
            source,
            game: loaded.ok().map(|pack| Game::new(&pack, 0)),
            problems,
        }
    }

    /// Returns None if the level has an error.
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
            is_locked: !self.has_right_size,
        }
    }

    /// Returns the game to test or solve, or else the error that prevents it.
    pub fn playable(&self) -> Result<&Game, String> {
        let error = self.problems.first().map_or("", |problem| &problem.message);
        self.game.as_ref().ok_or_else(|| format!("Fix this first: {error}"))
    }

    pub fn trigger_parser(&self, owner: Owner) -> TriggerParser<'_> {
        let has_siege = match owner {
            Owner::Thing => !self.config.catalog.towers.is_empty(),
            _ => self.config.levels.first().is_some_and(|level| level.siege.is_some()),
        };
        let vocabulary = &self.config.vocabulary;
        TriggerParser {
            vocabulary,
            owner,
            has_siege,
            has_border: !self.rules.fits_text && owner != Owner::Thing,
        }
    }

    pub fn first_brush(&self) -> char {
        let road = self.symbol_for(Tile::Road).filter(|_| self.genre == Genre::Siege);
        road.or(self.symbol_for(Tile::Stone)).unwrap_or(' ')
    }

    fn symbol_for(&self, tile: Tile) -> Option<char> {
        self.config.legend.symbol_for(Thing::Tile(tile))
    }

    /// The picture of the enemy, tower, research or shop item with this name.
    pub fn portrait(&self, kind: ItemKind, name: &str) -> Option<Picture> {
        let catalog = &self.config.catalog;
        match kind {
            ItemKind::Breed | ItemKind::Tile | ItemKind::ShopItem => {
                Some(within_a_tile(self.board().picture_of(self.config.thing_named(name)?)))
            }
            ItemKind::Variable | ItemKind::Sound => None,
            ItemKind::Tower => {
                let tower = catalog.towers.iter().find(|tower| is_same_key(&tower.name, name))?;
                Some(Picture::of(tower.ranks[0].sprite))
            }
            ItemKind::ResearchItem => {
                let item = catalog.research.iter().find(|item| item.name == name)?;
                Some(picture_of_research(item, catalog))
            }
        }
    }

    pub fn picture_named(&self, name: &str) -> Option<Picture> {
        self.art.sprite_named(name).map(Picture::of).map(within_a_tile)
    }

    pub fn explain(&self, thing: Thing) -> String {
        let entry = self.config.entry(thing);
        let symbol = match self.config.legend.symbol_for(thing) {
            Some('T') if thing == Thing::Tile(Tile::Door) => " (T, 1 to 9)".into(),
            Some(' ') => " (Space)".into(),
            Some(symbol) => format!(" ({symbol})"),
            None => String::new(),
        };
        let gap = if entry.help.is_empty() { "" } else { ": " };
        format!("{}{symbol}{gap}{}", entry.title(), entry.help)
    }
}

/// Shrinks one of our bosses, so that it does not cover the words beside it.
fn within_a_tile(picture: Picture) -> Picture {
    match picture.sprite {
        Sprite::Own(_) => picture,
        ours => Picture { tile_size: TILE * TILE / ours.longest_side() as i32, ..picture },
    }
}
