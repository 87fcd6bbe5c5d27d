//! A form has a row for each key of the config. The key's `Shape` decides what control the row has.

use super::command::{Command, edit, prompt};
use super::document::Document;
use super::pages::{Selection, pictures};
use super::popups::{self, Popup, Stays};
use super::relevance;
use crate::draw::colours::{QUIET, TEXT};
use crate::draw::{Picture, Rect};
use crate::pack::json::{Json, Member};
use crate::pack::keys::KeyInfo;
use crate::pack::kinds::{Kind, Shape};
use crate::pack::rules::SPAWN_COUNT;
use crate::store::draft::{ItemKind, Setting, StepDirection};
use crate::text::{is_same_key, titled};
use crate::ui::{Items, NewControl, Ui, UiKey};
use crate::world::{Movement, Point};

pub(super) const ROW_HEIGHT: i32 = 26;
pub(super) const LABEL_WIDTH: i32 = 196;
const SQUARE: i32 = 26;

/// Shows every setting that applies. `name` keeps the scroll position.
pub(super) fn form(ui: &mut Ui, area: Rect, name: &str, document: &Document, keys: Vec<Setting>) {
    lay_out_rows(ui, area, name, document, &rows_of(&keys, document, |_| true));
}

/// Shows the main settings, and a button for the others. Returns the height that it takes.
pub(super) fn short_form(
    ui: &mut Ui,
    area: Rect,
    name: &str,
    document: &Document,
    selection: &Selection,
    keys: Vec<Setting>,
) -> i32 {
    let mut rows = rows_of(&keys, document, relevance::is_main);
    let more = rows_of(&keys, document, |setting| !relevance::is_main(setting));
    if ui.device.is_touch {
        // A phone's buttons must stay where they are, so it always lists every setting.
        let height = (rows.len().max(3) as i32).min(area.height / ROW_HEIGHT) * ROW_HEIGHT;
        rows.extend(more);
        lay_out_rows(ui, Rect { height, ..area }, name, document, &rows);
        return height;
    }
    let (count, shows_more) = (more.len(), selection.shows_more_settings);
    if shows_more {
        rows.extend(more);
    }
    let height = (rows.len() as i32).min(area.height / ROW_HEIGHT - 1) * ROW_HEIGHT;
    lay_out_rows(ui, Rect { height, ..area }, name, document, &rows);
    ui.button(
        Rect { width: LABEL_WIDTH - 8, height: 24, ..area.below(height + 2) },
        "More settings",
    )
    .caption(&if shows_more { "Fewer settings".into() } else { format!("More settings ({count})") })
    .on(shows_more)
    .disabled_if(count == 0, "There are no more.")
    .hint("The settings that are needed less often.")
    .sends(Command::ShowMoreSettings(!shows_more));
    height + ROW_HEIGHT
}

/// Returns each row with its indent. A key that holds an object is followed by that object's keys.
fn rows_of(
    keys: &[Setting],
    document: &Document,
    is_wanted: fn(&Setting) -> bool,
) -> Vec<(Setting, i32)> {
    let mut rows = Vec::new();
    for setting in keys.iter().filter(|setting| is_wanted(setting)) {
        let mut parts = Vec::new();
        match &setting.key.shape {
            _ if !relevance::applies(setting, keys, document) => continue,
            Shape::Named(_) => continue,
            Shape::List(item) if matches!(**item, Shape::Object(_) | Shape::Text) => continue,
            Shape::Object(keys) if !setting.value(document.json()).is_null() => {
                parts = Setting::all(&setting.path(), keys.clone(), &[])
            }
            _ => {}
        }
        rows.push((setting.clone(), 0));
        rows.extend(parts.into_iter().map(|part| (part, 16)));
    }
    rows
}

fn lay_out_rows(ui: &mut Ui, area: Rect, name: &str, document: &Document, rows: &[(Setting, i32)]) {
    let size = Point::new(area.width, ROW_HEIGHT);
    for (index, place) in ui.list(area, Items { name, count: rows.len(), size, chosen: 0 }) {
        let (setting, indent) = &rows[index];
        let label = setting.key.title();
        ui.label(Rect { width: LABEL_WIDTH - indent, ..place.beyond(*indent) }, &label, TEXT);
        let right = place.beyond(LABEL_WIDTH);
        control(ui, Rect { width: right.width - SQUARE - 2, ..right }, &label, document, setting);
        reset_button(ui, place, &label, document, setting);
    }
}

/// The command that gives a key this value, or removes the key.
pub(super) fn set(setting: &Setting, value: Option<Json>) -> Command {
    let setting = setting.clone();
    // The reader's message names the key, which the author of a form has never seen.
    let (key, label) = (format!("`{}`", setting.key.name), format!("\"{}\"", setting.key.title()));
    edit(move |it| {
        it.draft.set(&setting, value.clone()).map_err(|error| error.replace(&key, &label))
    })
}

fn control(ui: &mut Ui, area: Rect, label: &str, document: &Document, setting: &Setting) {
    let json = document.json();
    let shape = &setting.key.shape;
    let value = setting.value(json);
    let text = in_words(value, &setting.key);
    let help = help_for(&setting.key);
    let type_it = || {
        let typed = if value.is_null() { String::new() } else { value.as_typed() };
        let setting = setting.clone();
        let answer = move |typed: String| set(&setting, setting.typed(&typed));
        prompt([label, &help, &typed], Some(area), answer)
    };
    let (control, command) = match shape {
        Shape::Object(_) if !setting.may_be_none() => return,
        Shape::Object(_) => {
            let toggled = if value.is_null() { Some(Json::object([])) } else { setting.none() };
            (ui.switch(area, label, !value.is_null()).caption(&text), set(setting, toggled))
        }
        Shape::Switch => {
            let toggled = Some(Json::literal(!is_true(value)));
            (ui.switch(area, label, is_true(value)).caption(&text), set(setting, toggled))
        }
        Shape::Number { .. } => {
            let step = |direction| match value.as_number() {
                Some(_) => set(setting, setting.stepped(json, direction)),
                None => type_it(),
            };
            let steps = [StepDirection::Less, StepDirection::More].map(step);
            (number_field(ui, area, label, &text, steps), type_it())
        }
        Shape::Text | Shape::Named(_) | Shape::Hidden => (ui.field(area, label, &text), type_it()),
        Shape::Picture(_) => (ui.drop_down(area, label, &text), pictures::chooser(setting.clone())),
        Shape::Choice(_) | Shape::Tower | Shape::Marcher => {
            (ui.drop_down(area, label, &text), choose_one(setting.clone()))
        }
        Shape::List(_) => (ui.drop_down(area, label, &text), choose_several(setting.clone())),
        Shape::Counts => (ui.drop_down(area, label, &text), choose_counts(setting.clone())),
    };
    // A value that is only inherited, or is the default, is dimmer.
    control
        .value_style(if setting.is_set(json) { TEXT } else { QUIET })
        .picture(picture_of(document, shape, &value.as_typed()))
        .hint(&help)
        .sends(command);
}

/// A field between a minus and a plus button. The web page shows the three as one control.
pub(super) fn number_field<'u, 'a>(
    ui: &'u mut Ui<'a>,
    area: Rect,
    label: &str,
    value: &str,
    [less, more]: [Command; 2],
) -> NewControl<'u, 'a> {
    ui.button(Rect { width: SQUARE, ..area }, "-").unlisted().sends(less.clone());
    ui.button(area.beyond(area.width - SQUARE), "+").unlisted().sends(more.clone());
    let between = Rect { width: area.width - 2 * SQUARE - 4, ..area.beyond(SQUARE + 2) };
    ui.field(between, label, value).steps(less, more)
}

fn reset_button(ui: &mut Ui, row: Rect, label: &str, document: &Document, setting: &Setting) {
    let is_required = setting.key.example.is_some() && !setting.is_inherited();
    if is_required || matches!(setting.key.shape, Shape::Object(_)) {
        return;
    }
    let is_set = setting.is_set(document.json());
    let has_focus = ui.is_highlighted(row);
    let area = is_set.then_some(row.beyond(row.width - SQUARE));
    let button = ui.button(area, &format!("Reset {label}")).caption("×");
    let button = if has_focus { button.key(UiKey::Delete) } else { button };
    button
        .disabled_if(!is_set, "It has its usual value already.")
        .hint(format!("Back to {}.", in_words(setting.fallback(), &setting.key)))
        .sends(set(setting, None));
}

/// The words that a key of this shape may have as its value.
fn choices(document: &Document, shape: &Shape) -> Vec<String> {
    match shape {
        Shape::Choice(words) => words.iter().map(|&word| word.into()).collect(),
        Shape::Tower => ItemKind::Tower.names(document.json()),
        Shape::Marcher => {
            let breeds = document.view.config.breeds.table.iter();
            let marchers = breeds.filter(|breed| breed.movement == Movement::March);
            marchers.map(|breed| breed.name.clone()).collect()
        }
        _ => Vec::new(),
    }
}

fn picture_of(document: &Document, shape: &Shape, word: &str) -> Option<Picture> {
    match shape {
        Shape::Picture(_) => document.view.picture_named(word),
        Shape::Tower => document.view.portrait(ItemKind::Tower, word),
        Shape::Marcher => document.view.portrait(ItemKind::Breed, word),
        _ => None,
    }
}

fn choose_one(setting: Setting) -> Command {
    Command::ShowPopup(Popup::new(move |ui, document, _| {
        let KeyInfo { help, shape, .. } = &setting.key;
        let words = choices(document, shape);
        let value = setting.value(document.json());
        let count = if setting.may_be_none() { words.len() + 1 } else { words.len() };
        for (index, area) in popups::rows(ui, &setting.key.title(), count) {
            let Some(word) = words.get(index) else {
                let none = set(&setting, setting.none());
                ui.item(area, "None")
                    .on(value.is_null())
                    .default_if(value.is_null())
                    .hint(*help)
                    .sends(none);
                continue;
            };
            let is_current = is_same_key(word, &value.as_typed());
            ui.item(area, &titled(word))
                .picture(picture_of(document, shape, word))
                .on(is_current)
                .default_if(is_current)
                .hint(*help)
                .sends(set(&setting, Some(Json::text(word))));
        }
    }))
}

/// The popup has a switch for each word that the list may hold.
fn choose_several(setting: Setting) -> Command {
    let popup = Popup::new(move |ui, document, _| {
        let KeyInfo { help, shape: Shape::List(shape), .. } = &setting.key else { return };
        let words = choices(document, shape);
        let has_all = setting.may_be_none() && setting.value(document.json()).is_null();
        let catalog = &document.view.config.catalog;
        let chosen = match **shape {
            _ if !has_all => setting.words(document.json()),
            Shape::Tower => catalog
                .default_offers()
                .iter()
                .map(|id| catalog.towers[id.0].name.clone())
                .collect(),
            _ => words.clone(),
        };
        for (index, area) in popups::rows(ui, &setting.key.title(), words.len()) {
            let word = &words[index];
            ui.switch(area, &titled(word), chosen.iter().any(|other| is_same_key(other, word)))
                .picture(picture_of(document, shape, word))
                .hint(format!("{help} Switch on all that you want."))
                .sends(toggle(setting.clone(), chosen.clone(), word.clone()));
        }
    });
    Command::ShowPopup(popup.staying(Stays::ForManyEdits))
}

fn toggle(setting: Setting, mut words: Vec<String>, word: String) -> Command {
    let was_on = words.iter().any(|other| is_same_key(other, &word));
    if was_on {
        words.retain(|other| !is_same_key(other, &word));
    } else {
        words.push(word.clone());
    }
    edit(move |Document { draft, .. }| {
        match draft.set(&setting, Some(Json::list(words.iter().map(Json::text)))) {
            Err(_) if was_on => Err("at least one must stay".into()),
            // The word cannot be combined with the others, so it replaces them.
            Err(_) => draft.set(&setting, Some(Json::list([Json::text(&word)]))),
            Ok(()) => Ok(()),
        }
    })
}

/// The popup has a number for each breed.
fn choose_counts(setting: Setting) -> Command {
    let popup = Popup::new(move |ui, document, _| {
        let breeds = ItemKind::Breed.names(document.json());
        let counts = setting.value(document.json());
        let size = Point::new(384, ROW_HEIGHT + 4);
        for (index, area) in popups::grid(ui, &setting.key.title(), breeds.len(), 1, size) {
            let breed = breeds[index].clone();
            let label = titled(&breed);
            if let Some(picture) = document.view.portrait(ItemKind::Breed, &breed) {
                ui.canvas.sprite(picture, area.at(6, 4));
            }
            ui.label(Rect { width: 190, ..area.beyond(36) }, &label, TEXT);
            let count = counts.get(&breed).and_then(Json::as_number).unwrap_or(0.0) as u32;
            let key = setting.clone();
            let set_to = move |typed: String| set_count(key.clone(), breed.clone(), typed);
            let steps = [count.saturating_sub(1), count.saturating_add(1)]
                .map(|next| set_to(next.to_string()));
            let help = format!("It takes {}.", SPAWN_COUNT.expected());
            number_field(ui, area.beyond(236), &label, &count.to_string(), steps)
                .hint(setting.key.help)
                .sends(prompt([&label, &help, &count.to_string()], Some(area.beyond(236)), set_to));
        }
    });
    Command::ShowPopup(popup.staying(Stays::ForManyEdits))
}

fn set_count(setting: Setting, breed: String, typed: String) -> Command {
    edit(move |Document { draft, .. }| {
        let mut counts = setting.value(draft.json()).clone();
        match Json::parse("", &typed).unwrap_or(Json::text(&typed)) {
            count if count.as_number() == Some(0.0) => counts.remove(&breed),
            count => counts.set(&breed, count),
        }
        draft.set(&setting, if counts.members().is_empty() { setting.none() } else { Some(counts) })
    })
}

fn help_for(key: &KeyInfo) -> String {
    match key.shape {
        Shape::Number { .. } => format!("{} It takes {}.", key.help, key.expected),
        _ => key.help.into(),
    }
}

fn is_true(value: &Json) -> bool {
    value.as_typed().eq_ignore_ascii_case("true")
}

fn in_words(value: &Json, key: &KeyInfo) -> String {
    let typed = value.as_typed();
    match &key.shape {
        Shape::Object(_) => if value.is_null() { "no" } else { "yes" }.into(),
        _ if value.is_null() => key.word_for_none().into(),
        Shape::Switch => if is_true(value) { "yes" } else { "no" }.into(),
        Shape::Number { unit, .. } => {
            let unit = key.unit().unwrap_or(unit);
            let is_one = value.as_number() == Some(1.0) && unit.len() > 1 && !unit.ends_with("'s");
            let unit = unit.strip_suffix('s').filter(|_| is_one).unwrap_or(unit);
            format!("{typed} {unit}").trim_end().into()
        }
        Shape::List(_) if value.as_text().is_none() => {
            let words: Vec<_> = value.items().iter().map(Json::as_typed).collect();
            if words.is_empty() { "none".into() } else { words.join(", ") }
        }
        Shape::Counts => {
            let count = |each: &Member| format!("{} {}", each.json.as_typed(), each.key);
            value.members().iter().map(count).collect::<Vec<_>>().join(", ")
        }
        Shape::Picture(_) => typed.rsplit('/').next().unwrap_or_default().into(),
        _ => typed,
    }
}
