//! Symbols that a pack's maps use and its legend does not explain.

use super::Problem;
use super::json::Json;
use super::json_writing::quote;
use super::layout::MapText;
use super::symbols::Legend;
use crate::text::{counted, escaped, quoted};

/// A file with more unknown symbols is not a map, and more messages would not help.
const MAX_SYMBOLS: usize = 100;

struct Unknown {
    symbol: char,
    count: usize,
    /// A symbol on the border can only mean stone.
    is_on_border: bool,
    /// The warning points at the symbol's first use.
    warning: Problem,
}

#[derive(Default)]
pub(super) struct UnknownSymbols(Vec<Unknown>);

impl UnknownSymbols {
    pub fn look_in(&mut self, layout: &MapText, legend: &Legend) {
        let symbols = layout.grid();
        for (cell, symbol) in symbols.iter() {
            if legend.look_up(symbol).is_some() {
                continue;
            }
            let is_on_border = !symbols.size().is_inside(cell);
            if let Some(known) = self.0.iter_mut().find(|known| known.symbol == symbol) {
                known.count += 1;
                known.is_on_border |= is_on_border;
            } else if self.0.len() < MAX_SYMBOLS {
                let warning = layout.place(Problem::warning(layout.file, ""), cell);
                self.0.push(Unknown { symbol, count: 1, is_on_border, warning });
            }
        }
    }

    /// Returns a warning for each symbol. The last includes a complete legend that the user can
    /// paste, with the config's existing entries.
    pub fn warnings(self, config: &Json) -> Vec<Problem> {
        let pair = |symbol: &str, meaning: &str| format!("{}: {}", quote(symbol), quote(meaning));
        let mut pairs = Vec::new();
        for member in config.members_in("legend") {
            pairs.push(format!("{}: {}", quote(&member.key), member.json.compact()));
        }
        let mut warnings = Vec::new();
        let mut last_visible = None;
        for Unknown { symbol, count, is_on_border, mut warning } in self.0 {
            let symbol = symbol.to_string();
            let times = counted(count, "time");
            warning.message =
                format!("{} has no meaning, so it is floor; it occurs {times}", quoted(&symbol));
            if escaped(&symbol) == symbol {
                pairs.push(pair(&symbol, if is_on_border { "stone" } else { "floor" }));
                last_visible = Some(warnings.len());
            } else {
                warning.message += ", and is invisible, so delete it";
            }
            warnings.push(warning);
        }
        if let Some(index) = last_visible {
            let action = if config.get("legend").is_some() {
                "replace the config's legend with this"
            } else {
                "put this in the config"
            };
            warnings[index].message += &format!(
                ". To give meanings, {action}, and change each \"floor\" to a name such as stone, brick, gremlin, teleporter or powerup: \"legend\": {{{}}}",
                pairs.join(", ")
            );
        }
        warnings
    }
}
