//! Changes the text of triggers, so that they stay right when the pack around them changes.

use super::words::{Mention, is_gap};
use super::{Owner, TriggerParser, Vocabulary};
use crate::pack::config::Config;
use crate::pack::json::Json;
use crate::text::{is_same_key, quoted};
use crate::world::Cell;
use std::ops::{Range, RangeInclusive};

/// Returns a mention's new text, and the bytes of the line that it replaces.
type Rewrite<'a> = &'a mut dyn FnMut(&str, Range<usize>, Mention) -> Option<(Range<usize>, String)>;

/// Renames what is called `old` and passes `is_meant`, in every line of `config`. Returns whether
/// any line names it.
pub(crate) fn rename_in_triggers(
    config: &mut Json,
    is_meant: impl Fn(Mention) -> bool,
    old: &str,
    new: &str,
) -> bool {
    let vocabulary = Config::of(config).vocabulary;
    rewrite_lines(config, &vocabulary, &mut |line, bytes, mention| {
        let (text, shown) = (&line[bytes.clone()], format!("{{{old}}}"));
        let new = match mention {
            _ if !is_meant(mention) => None,
            Mention::Message => {
                text.contains(&shown).then(|| text.replace(&shown, &format!("{{{new}}}")))
            }
            _ => is_same_key(text, old).then(|| new.replace(' ', "_")),
        };
        Some((bytes, new?))
    })
}

/// Call this on a config that has only the `kept` levels left. A `go to level` gets the level's
/// new number, or wins if that level is gone. The variables of the `others` stay known.
pub(crate) fn keep_lines_valid(part: &mut Json, others: &[Json], kept: RangeInclusive<usize>) {
    let is_named =
        |json: &Json, name: &str| json.get("variables").and_then(|all| all.get(name)).is_some();
    for member in others.iter().flat_map(|level| level.members_in("variables")) {
        let is_known = is_named(part, &member.key)
            || part.items_in("levels").iter().any(|level| is_named(level, &member.key));
        if !is_known && lines_of(part).iter().any(|line| mentions_word(line, &member.key)) {
            if let Some(level) = part.list_mut("levels").first_mut() {
                level.entry("variables").push(&member.key, Json::literal(0));
            }
        }
    }
    renumber_levels(part, |level| kept.contains(&level).then(|| level + 1 - kept.start()));
}

/// Gives each `go to level` its level's new number. If there is none, the line wins instead, and
/// one such line is returned as it was.
pub(crate) fn renumber_levels(
    config: &mut Json,
    new_number: impl Fn(usize) -> Option<usize>,
) -> Option<String> {
    if !lines_of(config).iter().any(|line| mentions_word(line, "level")) {
        return None;
    }
    let vocabulary = Config::of(config).vocabulary;
    let mut stranded = None;
    rewrite_lines(config, &vocabulary, &mut |line, bytes, mention| {
        let Mention::Level(level, _) = mention else { return None };
        if let Some(number) = new_number(level.into()) {
            let digits = line[bytes.clone()].split(is_gap).next()?.len();
            return Some((bytes.start..bytes.start + digits, number.to_string()));
        }
        stranded = Some(line.to_owned());
        let action = line[..bytes.start].rfind([':', ';'])? + 1;
        Some((action..bytes.end, " win".into()))
    });
    stranded
}

/// Moves each place on the map that `levels` share, which are counted from 0. A place in a line
/// for the whole game moves only if every level has that map. It is an error if a place is gone.
pub(crate) fn move_places(
    config: &mut Json,
    levels: &[usize],
    new_place: impl Fn(Cell) -> Option<Cell>,
) -> Result<(), String> {
    if lines_of(config).is_empty() {
        return Ok(());
    }
    let vocabulary = Config::of(config).vocabulary;
    let mut result = Ok(());
    let mut rewrite = |json: &mut Json, is_on_map: bool| {
        rewrite_lines(json, &vocabulary, &mut |line, bytes, mention| {
            let old = match mention {
                Mention::Cell(cell) if is_on_map => cell,
                Mention::Level(level, cell) if levels.contains(&(usize::from(level) - 1)) => cell?,
                _ => return None,
            };
            let new = new_place(old);
            if new.is_none() {
                let line = quoted(line);
                result = Err(format!("That would cut off a place in the trigger {line}."));
            }
            Some((bytes.clone(), with_place(&line[bytes], new.filter(|&new| new != old)?)))
        })
    };
    let mut all = std::mem::take(config.list_mut("levels"));
    rewrite(config, levels.len() == all.len());
    for (index, level) in all.iter_mut().enumerate() {
        rewrite(level, levels.contains(&index));
    }
    *config.list_mut("levels") = all;
    result
}

/// Replaces the last two words with a column and a row, and keeps what is between them.
fn with_place(text: &str, cell: Cell) -> String {
    let before_row = text.trim_end_matches(|letter| !is_gap(letter));
    let to_column = before_row.trim_end_matches(is_gap);
    let start = to_column.trim_end_matches(|letter| !is_gap(letter));
    format!("{start}{}{}{}", cell.column(), &before_row[to_column.len()..], cell.row())
}

/// This quick test may be true for a line that only contains the letters.
fn mentions_word(line: &Json, word: &str) -> bool {
    let letters = |text: &str| text.to_lowercase().replace(['_', '-', ' '], "");
    letters(line.as_text().unwrap_or_default()).contains(&letters(word))
}

/// Returns every trigger and every `win_requires` in a config.
fn lines_of(json: &mut Json) -> Vec<&mut Json> {
    let mut lines = Vec::new();
    add_lines(json, &mut lines);
    lines
}

fn add_lines<'j>(json: &'j mut Json, lines: &mut Vec<&'j mut Json>) {
    if !json.items().is_empty() {
        return json.items_mut().iter_mut().for_each(|item| add_lines(item, lines));
    }
    if !json.is_object() {
        return;
    }
    for member in json.members_mut() {
        let is_key = |key| is_same_key(&member.key, key);
        if (is_key("triggers") || is_key("hero_triggers")) && !member.json.items().is_empty() {
            lines.extend(member.json.items_mut());
        } else if is_key("win_requires") && member.json.as_text().is_some() {
            lines.push(&mut member.json);
        } else {
            add_lines(&mut member.json, lines);
        }
    }
}

/// Returns whether any line was rewritten. A line with an error is rewritten up to the error.
fn rewrite_lines(config: &mut Json, vocabulary: &Vocabulary, rewrite: Rewrite) -> bool {
    let parser =
        TriggerParser { vocabulary, owner: Owner::Anyone, has_siege: true, has_border: false };
    let mut has_changed = false;
    for json in lines_of(config) {
        let old = json.as_typed();
        let Ok(mut line) = parser.begin(&old) else { continue };
        if old.contains(':') {
            _ = line.trigger()
        } else {
            _ = line.win_requirement()
        }
        let mut new = old.clone();
        for (bytes, mention) in line.words.mentions.into_iter().rev() {
            if let Some((bytes, text)) = rewrite(&old, bytes, mention) {
                new.replace_range(bytes, &text);
                *json = Json::text(&new);
                has_changed = true;
            }
        }
    }
    has_changed
}
