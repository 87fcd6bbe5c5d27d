//! Reads the triggers in a config, and checks what they refer to.

use super::grammar::{Line, Parsed};
use super::words::Mention;
use super::{Owner, TriggerParser};
use crate::assets::sprite::Sprite;
use crate::pack::breeds::Picture;
use crate::pack::fields::ConfigReader;
use crate::pack::json::Json;
use crate::pack::json_writing::quote;
use crate::pack::kinds::{Kind, List, Shape};
use crate::text::counted;
use crate::world::trigger::{MAX_THING_TRIGGERS, Trigger, TriggerAction, Triggers, WinRequirement};
use crate::world::{Cell, Level};
use std::sync::Arc;

/// The limit on a level's own triggers.
pub(crate) const MAX_TRIGGERS: usize = 100;

/// A cell or a level that a trigger names. It is checked when every map has been read.
pub(in crate::pack) struct Reference {
    offset: usize,
    /// The level's number. It is `None` for a cell in a line that any level may use.
    level: Option<usize>,
    cell: Option<Cell>,
}

/// Returns the offset in the config of a byte in a line. It counts the opening quote, and the JSON
/// escapes before that byte.
fn offset_in_config(json: &Json, line: &str, offset: usize) -> usize {
    json.offset + quote(&line[..offset]).len() - 1
}

/// Parses a line with `parse`, and checks its mentions. Returns the result and the line's pictures.
fn read_line<T>(
    json: &Json,
    owner: Owner,
    fields: &mut ConfigReader,
    parse: fn(&mut Line) -> Parsed<T>,
) -> Option<(T, Vec<Sprite>)> {
    let text = json.as_text()?;
    let known = &fields.known;
    let (has_siege, has_border) = (known.is_in_siege, known.has_border);
    let parser = TriggerParser { vocabulary: &known.vocabulary, owner, has_siege, has_border };
    let parsed =
        parser.begin(text).and_then(|mut line| Ok((parse(&mut line)?, line.words.mentions)));
    let (value, mentions) = match parsed {
        Ok(parsed) => parsed,
        Err(error) => {
            let offset = offset_in_config(json, text, error.offset);
            fields.error(offset, format!("in a trigger, {}", error.message));
            return None;
        }
    };
    let mut pictures = Vec::new();
    for (bytes, mention) in mentions {
        let offset = offset_in_config(json, text, bytes.start);
        let mut refer =
            |level, cell| fields.known.references.push(Reference { offset, level, cell });
        match mention {
            Mention::Cell(cell) => refer(fields.known.level, Some(cell)),
            Mention::Level(level, cell) => refer(Some(level.into()), cell),
            Mention::Message => fields.check_letters(json.offset, &text[bytes]),
            Mention::Picture => {
                let name = Json { offset, ..Json::text(&text[bytes]) };
                pictures.push(Picture(Sprite::Slime).read(&name, "a shot's picture", fields)?);
            }
            Mention::Thing(_) | Mention::Variable | Mention::Sound => {}
        }
    }
    Some((value, pictures))
}

/// Reports each reference to a level or a cell that does not exist.
pub(in crate::pack) fn check_references(levels: &[Arc<Level>], fields: &mut ConfigReader) {
    for Reference { offset, level, cell } in std::mem::take(&mut fields.known.references) {
        let named = level.map_or(Some(levels), |number| levels.get(number - 1..number));
        let problem = match (named, cell) {
            (None, _) => format!("the game has only {}", counted(levels.len(), "level")),
            (Some(named), Some(cell)) if !named.iter().any(|level| level.is_editable(cell)) => {
                let size =
                    named.iter().map(|level| level.tiles.size()).max_by_key(|size| size.area());
                let Some(size) = size else { continue };
                format!(
                    "this place is off the map{}; the map has columns 0 to {} and rows 0 to {}",
                    if size.has_border { " or on its border" } else { "" },
                    size.columns - 1,
                    size.rows - 1
                )
            }
            _ => continue,
        };
        fields.error(offset, format!("in a trigger, {problem}"));
    }
}

struct TriggerLine(Owner);

impl Kind for TriggerLine {
    type Value = Trigger;

    fn expected(&self) -> String {
        "a line in quotes, such as \"when time >= 60: win\"".into()
    }

    fn read(&self, json: &Json, what: &str, fields: &mut ConfigReader) -> Option<Trigger> {
        self.or_wrong(json.as_text(), json, what, fields)?;
        let (mut trigger, pictures) = read_line(json, self.0, fields, |line| line.trigger())?;
        let shots = trigger.actions.iter_mut().filter_map(|action| match action {
            TriggerAction::Shoot(sprite, _) => Some(sprite),
            _ => None,
        });
        for (sprite, picture) in shots.zip(pictures) {
            *sprite = picture;
        }
        Some(trigger)
    }

    fn write(&self, trigger: &Trigger) -> Json {
        Json::text(&trigger.id_words)
    }

    fn shape(&self) -> Shape {
        Shape::Text
    }
}

/// The triggers of a level, of the hero or of a thing.
pub(in crate::pack) struct TriggerList(pub Owner);

impl TriggerList {
    fn list(&self) -> List<TriggerLine> {
        let most = if self.0 == Owner::Level { MAX_TRIGGERS } else { MAX_THING_TRIGGERS };
        List { of: TriggerLine(self.0), noun: "trigger", least: 0, most }
    }
}

impl Kind for TriggerList {
    type Value = Triggers;

    fn expected(&self) -> String {
        self.list().expected()
    }

    fn read(&self, json: &Json, what: &str, fields: &mut ConfigReader) -> Option<Triggers> {
        self.list().read(json, what, fields).map(Arc::new)
    }

    fn write(&self, triggers: &Triggers) -> Json {
        let affects_play = |line: &&Trigger| line.actions.iter().any(TriggerAction::affects_play);
        Json::list(triggers.iter().filter(affects_play).map(|line| TriggerLine(self.0).write(line)))
    }

    fn shape(&self) -> Shape {
        self.list().shape()
    }
}

/// The `triggers` of a breed, a tower or a tile. They may name things that are defined after
/// them, so they are read later, by `read_thing_triggers`.
pub(in crate::pack) struct ThingTriggers;

impl Kind for ThingTriggers {
    type Value = Triggers;

    fn expected(&self) -> String {
        TriggerList(Owner::Thing).expected()
    }

    fn read(&self, _: &Json, _: &str, _: &mut ConfigReader) -> Option<Triggers> {
        None
    }

    fn write(&self, triggers: &Triggers) -> Json {
        TriggerList(Owner::Thing).write(triggers)
    }

    fn shape(&self) -> Shape {
        TriggerList(Owner::Thing).shape()
    }
}

/// Reads the triggers of the member of `table` that is called `name`.
pub(in crate::pack) fn read_thing_triggers(
    table: Option<&Json>,
    name: &str,
    fields: &mut ConfigReader,
) -> Triggers {
    let json = table.and_then(|table| table.get(name)?.get("triggers"));
    json.and_then(|json| TriggerList(Owner::Thing).read(json, "`triggers`", fields))
        .unwrap_or_default()
}

pub(in crate::pack) struct WinRequires;

impl Kind for WinRequires {
    type Value = WinRequirement;

    fn expected(&self) -> String {
        "a condition in quotes, such as \"beaten >= 3\"".into()
    }

    fn read(&self, json: &Json, what: &str, fields: &mut ConfigReader) -> Option<WinRequirement> {
        if json.is_null() {
            return Some(WinRequirement::default());
        }
        self.or_wrong(json.as_text(), json, what, fields)?;
        Some(read_line(json, Owner::Level, fields, |line| line.win_requirement())?.0)
    }

    fn write(&self, requirement: &WinRequirement) -> Json {
        Json::text(if requirement.conditions.is_empty() { "none" } else { &requirement.id_words })
    }

    fn shape(&self) -> Shape {
        Shape::Text
    }
}
