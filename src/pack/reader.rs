//! The one reader: a config and the maps that it names, to a checked `Pack`.

use super::config::Config;
use super::fields::Fields;
use super::json::{Json, with_plain_spaces};
use super::layout::Layout;
use super::map::MapReader;
use super::unknown::UnknownSymbols;
use super::{Contents, LoadError, Pack, Problem, Stored};
use crate::text::{nearest, quoted};
use std::collections::{BTreeMap, HashSet};
use std::path::PathBuf;
use std::sync::Arc;

/// A file's text, with the name that messages give it.
#[derive(Clone, Debug)]
pub(crate) struct TextFile {
    pub name: String,
    pub text: String,
    /// Something to warn of about how it was found.
    pub caveat: Option<String>,
}

impl TextFile {
    pub fn new(name: impl Into<String>, text: impl Into<String>) -> Self {
        Self { name: name.into(), text: text.into(), caveat: None }
    }
}

/// Reads on past every problem, so that one run reports them all. `open` finds the map for a
/// `layout`, or says why it cannot. `missing_sprite` says where a pack's own picture should be, if
/// it is not there.
pub(crate) fn read_pack(
    file: &TextFile,
    missing_sprite: impl Fn(&str) -> Option<PathBuf>,
    mut open: impl FnMut(&str) -> Result<TextFile, String>,
) -> Result<Pack, LoadError> {
    let source = with_plain_spaces(&file.text);
    let mut json = Json::parse(&file.name, &source)?;
    if json.get("inputs").and(json.get("outcome")).is_some() {
        return Err(Problem::error(
            &file.name,
            "this is a recording, expected a config; watch it with `gremlins replay`",
        )
        .into());
    }
    let mut fields = Fields::new(&file.name, &source);
    let config = Config::read(&json, &mut fields);
    for (own, offset) in &config.breeds.own_sprites {
        if let Some(path) = missing_sprite(&own.name) {
            let nearest = nearest(&own.name, own.stand_in.alike());
            let message = format!(
                "unknown sprite {}; expected a file {}, or a built-in one such as `{nearest}`",
                quoted(&own.name),
                path.display()
            );
            fields.error(*offset, message);
        }
    }
    let mut levels = Vec::new();
    let mut maps = BTreeMap::new();
    let mut map_problems = Vec::new();
    let mut unknown_symbols = UnknownSymbols::default();
    for entry in &config.levels {
        let map = match open(&entry.layout) {
            Ok(map) => map,
            Err(reason) => {
                fields.error(entry.layout_offset, reason);
                continue;
            }
        };
        if let Some(caveat) = map.caveat {
            fields.warning(entry.layout_offset, caveat);
        }
        let layout = Layout::find(&map.name, &map.text, &config.legend);
        let mut reader = MapReader::new(&layout, &config.legend);
        levels.extend(reader.level(&config, entry).map(Arc::new));
        if maps.insert(entry.layout.clone(), reader.rows()).is_none() {
            unknown_symbols.look_in(&layout, &config.legend);
        }
        reader.problems.sort_by_key(|problem| problem.position);
        map_problems.append(&mut reader.problems);
    }
    let mut problems = fields.problems;
    problems.sort_by_key(|problem| (problem.position.is_none(), problem.position));
    problems.append(&mut map_problems);
    problems.extend(unknown_symbols.warnings(&json));
    // Two levels may share a map, whose faults need telling only once.
    let mut told = HashSet::new();
    problems.retain(|problem| told.insert(problem.clone()));
    if problems.iter().any(Problem::is_error) {
        return Err(LoadError { problems });
    }
    json.drop_keys_at(&fields.ignored);
    for (entry, level) in json.list_mut("levels").iter_mut().zip(&levels) {
        if let Some(name) = &level.name {
            entry.set("name", Json::text(name));
        }
    }
    let stored = Arc::new(Stored { config: json, maps });
    let lives = config.lives;
    Ok(Pack(Arc::new(Contents {
        config: Arc::new(config),
        lives,
        levels,
        warnings: problems,
        stored,
    })))
}
