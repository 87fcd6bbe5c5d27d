//! The config's `variables`, and the `hud` list that can show them.

use super::breeds::{MAX_NAME_LENGTH, is_plain_name};
use super::fields::ConfigReader;
use super::json::Json;
use super::kinds::{Kind, List, Shape, one_of};
use crate::text::{is_same_key, quoted, suggestion};
use crate::world::trigger::{MAX_VALUE, Variable, VariableId};
use crate::world::{Hud, HudItem};

/// The limit on the different names in a pack and all its levels.
const MAX_VARIABLES: usize = 200;
const MAX_HUD_ITEMS: usize = 20;

/// Lists the names in the pack and its levels. This comes first, because a trigger of a breed or
/// of the pack may use a variable of a level.
pub(crate) fn variable_names(config: &Json) -> Vec<String> {
    let mut names: Vec<String> = Vec::new();
    for rules in [config].into_iter().chain(config.items_in("levels")) {
        for member in rules.members_in("variables") {
            if names.len() < MAX_VARIABLES && id_of(&names, &member.key).is_none() {
                names.push(member.key.clone());
            }
        }
    }
    names
}

fn id_of(names: &[String], name: &str) -> Option<VariableId> {
    let index = names.iter().position(|known| is_same_key(known, name))?;
    Some(VariableId(index as u8))
}

/// A level has the pack's variables as well as its own.
pub(super) struct Variables;

impl Kind for Variables {
    type Value = Vec<Variable>;

    fn expected(&self) -> String {
        "an object such as {\"gems\": 0}".into()
    }

    fn read(&self, json: &Json, what: &str, fields: &mut ConfigReader) -> Option<Vec<Variable>> {
        self.expect_object(json, what, fields)?;
        let mut variables = fields.known.rules.variables.clone();
        for member in fields.named(json, MAX_VARIABLES, "variable")? {
            let name = quoted(&member.key);
            if !is_plain_name(&member.key) || !member.key.starts_with(char::is_alphabetic) {
                let expected = format!(
                    "a letter, and then up to {} letters, digits or `_`",
                    MAX_NAME_LENGTH - 1
                );
                fields.error(
                    member.key_offset,
                    format!("a variable is called {name}, expected {expected}"),
                );
            }
            let Some(id) = id_of(&fields.known.vocabulary.variables, &member.key) else {
                let message = format!(
                    "the game and its levels have over {MAX_VARIABLES} variables, the limit"
                );
                fields.error(member.key_offset, message);
                break;
            };
            let number = member.json.as_number();
            let start =
                number.filter(|number| number.fract() == 0.0 && number.abs() <= MAX_VALUE.into());
            let expected = format!("a whole number from -{MAX_VALUE} to {MAX_VALUE}");
            let start =
                start.or_else(|| fields.wrong(&member.json, &name, &expected)).unwrap_or(0.0);
            variables.retain(|of_pack| of_pack.id != id);
            let is_carried = fields.known.level.is_none();
            variables.push(Variable {
                id,
                name: member.key.clone(),
                start: start as i32,
                is_carried,
            });
        }
        Some(variables)
    }

    /// The names are sorted, so that their order makes no difference to a level's id.
    fn write(&self, variables: &Vec<Variable>) -> Json {
        let mut sorted: Vec<_> = variables.iter().map(|each| (&*each.name, each.start)).collect();
        sorted.sort_unstable();
        Json::object(sorted.into_iter().map(|(name, start)| (name, Json::literal(start))))
    }

    fn shape(&self) -> Shape {
        Shape::Hidden
    }
}

/// A list of built-in figures and variables. A variable wins over a figure of the same name.
pub(super) struct HudList;

impl HudList {
    const LIST: List<super::kinds::OneOf<HudItem>> =
        List { of: one_of(), noun: "figure", least: 0, most: MAX_HUD_ITEMS };
}

impl Kind for HudList {
    type Value = Hud;

    fn expected(&self) -> String {
        Self::LIST.expected()
    }

    fn read(&self, json: &Json, what: &str, fields: &mut ConfigReader) -> Option<Hud> {
        let mut hud = Hud { items: Vec::new(), variables: Vec::new() };
        for item in Self::LIST.items(json, what, fields)? {
            let name = item.as_text().unwrap_or_default();
            let variables = &fields.known.vocabulary.variables;
            let built_in = HudItem::ALL.into_iter().find(|each| is_same_key(each.name(), name));
            match (id_of(variables, name), built_in) {
                // A variable called `keys` must not take the place of the hints for the keys.
                (Some(variable), Some(HudItem::Keys)) => {
                    hud.variables.push(variable);
                    hud.items.push(HudItem::Keys);
                }
                (Some(variable), _) => hud.variables.push(variable),
                (None, Some(built_in)) => hud.items.push(built_in),
                (None, None) => {
                    let names =
                        variables.iter().map(String::as_str).chain(HudItem::ALL.map(HudItem::name));
                    let hint = suggestion(name, names);
                    let expected =
                        format!("{}, or one of `variables`{hint}", Self::LIST.of.expected());
                    fields.wrong::<()>(item, "a figure", &expected);
                }
            }
        }
        Some(hud)
    }

    fn write(&self, hud: &Hud) -> Json {
        Self::LIST.write(&hud.items)
    }

    fn shape(&self) -> Shape {
        Self::LIST.shape()
    }
}
