//! A pack inside a JSON file: its `config`, its `maps` and its own `pictures`. Recordings, matches
//! and share codes all contain a pack in this form.

use crate::assets::sprite::{Bitmap, Pictures};
use crate::pack::Pack;
use crate::pack::config::MAX_LEVELS;
use crate::pack::json::Json;
use crate::pack::source::{Bytes, CONFIG_NAME, Files, LEVEL_LIMIT, map_key};
use crate::pack::triggers::keep_lines_valid;
use crate::platform::disk::Limit;
use crate::text;
use serde::Deserialize;
use serde_json::value::RawValue;
use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::sync::Arc;

/// This is twice the limit for a config file, because the levels' titles are copied in.
const CONFIG_LIMIT: Limit = Limit::mebibytes(2, "a recording's config");
const PICTURES_LIMIT: Limit = Limit::mebibytes(2, "the pictures that go with a game");
const ALL_LEVELS: RangeInclusive<usize> = 1..=usize::MAX;

#[derive(Deserialize)]
pub(crate) struct StoredPack<'a> {
    #[serde(borrow)]
    config: &'a RawValue,
    #[serde(borrow)]
    maps: BTreeMap<String, &'a RawValue>,
    /// PNG files in hexadecimal.
    #[serde(default)]
    pictures: BTreeMap<String, String>,
}

impl StoredPack<'_> {
    /// If the pictures are over their limit, they are left out and built-in pictures are shown.
    pub fn write(pack: &Pack) -> Json {
        let stored = pack.stored();
        let layouts = pack.config().levels.iter().map(|level| level.layout.as_str());
        let maps = Json::object(layouts.map(|layout| (layout, rows_of(&stored.maps[layout]))));
        let mut json = Json::object([("config", stored.config.clone()), ("maps", maps)]);
        keep_levels(&mut json, ALL_LEVELS);
        _ = Self::add_pictures(&mut json, pack);
        json
    }

    /// Like `write`, for files that may not be a valid pack yet. It includes all their pictures.
    pub fn write_files(files: &Files) -> Result<Json, String> {
        let config = Json::parse(CONFIG_NAME, &text::decode(&files.config).0);
        let maps = files.maps.iter();
        let maps = maps.map(|(layout, map)| (&**layout, rows_of(text::decode(map).0.lines())));
        let config = config.map_err(|problem| problem.message)?;
        let mut json = Json::object([("config", config), ("maps", Json::object(maps))]);
        keep_levels(&mut json, ALL_LEVELS);
        let pixels_only = |(name, png): (&String, &Bytes)| {
            Some((name.clone(), Bitmap::decode_large(png).ok()?.encode_small().ok()?.into()))
        };
        let mut pngs = BTreeMap::new();
        pngs.extend(files.pictures.iter().filter_map(pixels_only));
        add_pngs(&mut json, &pngs)?;
        Ok(json)
    }

    pub fn add_pictures(json: &mut Json, pack: &Pack) -> Result<(), String> {
        add_pngs(json, &pack.art().custom_pngs())
    }

    /// Reads the pack from the text of a recording, a match or a code.
    pub fn read_in(source: &str) -> Result<Pack, String> {
        let stored: StoredPack = serde_json::from_str(source).map_err(|error| error.to_string())?;
        let config = stored.config()?;
        let maps = stored.maps()?;
        let maps: Vec<_> = maps.iter().map(|(layout, map)| (&**layout, &**map)).collect();
        let pack = Pack::from_text(config, &maps).map_err(|error| error.summary())?;
        Ok(pack.with_pictures(stored.pictures()?))
    }

    pub fn config(&self) -> Result<&str, String> {
        // We added the indentation ourselves, so it does not count towards the limit.
        CONFIG_LIMIT.check(self.config.get().split_whitespace().map(str::len).sum())?;
        Ok(self.config.get())
    }

    pub fn maps(&self) -> Result<BTreeMap<String, String>, String> {
        if self.maps.len() > MAX_LEVELS {
            return Err(format!("it has over {MAX_LEVELS} maps, the limit for a game"));
        }
        let mut maps = BTreeMap::new();
        for (layout, rows) in &self.maps {
            LEVEL_LIMIT.check(rows.get().len())?;
            let rows: Vec<String> =
                serde_json::from_str(rows.get()).map_err(|error| error.to_string())?;
            maps.insert(layout.clone(), rows.join("\n"));
        }
        Ok(maps)
    }

    pub fn pictures(&self) -> Result<Pictures, String> {
        PICTURES_LIMIT.check(self.pictures.values().map(|hex| hex.len() / 2).sum())?;
        let mut files = BTreeMap::new();
        for (name, hex) in &self.pictures {
            let byte_at = |index| u8::from_str_radix(hex.get(index..index + 2)?, 16).ok();
            let png: Option<Bytes> = (0..hex.len()).step_by(2).map(byte_at).collect();
            files.insert(name.clone(), png.ok_or("one of its `pictures` is not hexadecimal")?);
        }
        Ok(Pictures { folder: None, files: Arc::new(files) })
    }
}

/// Keeps only the `wanted` levels of a stored pack, a recording or a match. Levels count from 1.
/// Maps get numbered names, so the document reveals nothing about the author's disk.
pub(crate) fn keep_levels(document: &mut Json, wanted: RangeInclusive<usize>) {
    let old_maps = document.entry("maps").clone();
    let levels = document.entry("config").list_mut("levels");
    let mut dropped = levels.split_off(levels.len().min(*wanted.end()));
    dropped.extend(levels.drain(..(wanted.start() - 1).min(levels.len())));
    let mut layouts: Vec<String> = Vec::new();
    for level in levels {
        let Some(layout) = level.get("layout").and_then(Json::as_text).map(map_key) else {
            continue;
        };
        let index = layouts.iter().position(|known| *known == layout).unwrap_or(layouts.len());
        if index == layouts.len() {
            layouts.push(layout);
        }
        level.set("layout", Json::text(layout_name(index)));
    }
    let keys: Vec<_> = old_maps.members().iter().map(|map| map_key(&map.key)).collect();
    let mut maps = Json::object([]);
    for (index, layout) in layouts.iter().enumerate() {
        if let Some(place) = keys.iter().position(|key| key == layout) {
            maps.push(&layout_name(index), old_maps.members()[place].json.clone());
        }
    }
    document.set("maps", maps);
    if !dropped.is_empty() {
        keep_lines_valid(document.entry("config"), &dropped, wanted);
    }
}

/// Whether this is a name that `keep_levels` gives. Such a name cannot be a path.
pub(crate) fn is_layout_name(layout: &str) -> bool {
    let number = layout.strip_prefix("level").and_then(|rest| rest.strip_suffix(".txt"));
    number.is_some_and(|number| number.parse::<u32>().is_ok())
}

/// The name of a map in a stored pack. `index` counts from 0.
fn layout_name(index: usize) -> String {
    format!("level{}.txt", index + 1)
}

fn rows_of(rows: impl IntoIterator<Item = impl ToString>) -> Json {
    Json::list(rows.into_iter().map(Json::text))
}

fn add_pngs(json: &mut Json, pngs: &BTreeMap<String, Bytes>) -> Result<(), String> {
    PICTURES_LIMIT.check(pngs.values().map(|png| png.len()).sum())?;
    for (name, png) in pngs {
        let digits: Vec<_> = png.iter().map(|byte| format!("{byte:02x}")).collect();
        json.entry("pictures").push(name, Json::text(digits.concat()));
    }
    Ok(())
}
