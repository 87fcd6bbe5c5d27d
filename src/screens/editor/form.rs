//! Rows for a config's keys. What a row looks like and does follows from its key's `Shape`.

use super::Editor;
use super::dialog::Prompt;
use super::popups;
use super::ui::{Items, Outcome, Scroller, Spot, Ui};
use crate::draw::colours::{self, QUIET, TEXT};
use crate::draw::{Picture, Rect};
use crate::pack::json::{Json, Member};
use crate::pack::keys::Description;
use crate::pack::kinds::{Kind, Shape};
use crate::pack::rules::SPAWN_COUNT;
use crate::store::draft::{Family, Nudge, Setting};
use crate::text::{is_same_key, titled};
use crate::world::{Movement, Point, TILE};

pub(super) const ROW_HEIGHT: i32 = 26;
const LABEL_WIDTH: i32 = 164;
const SQUARE: i32 = 26;

/// A word that a key may have for its value.
struct Word {
    word: String,
    picture: Option<Picture>,
}

impl Editor {
    /// A key that holds an object is followed by that object's keys.
    pub(super) fn form(&self, ui: &mut Ui, area: Rect, settings: Vec<Setting>) {
        let json = self.draft.json();
        let mut rows = Vec::new();
        for setting in settings {
            let mut parts = Vec::new();
            match &setting.key.shape {
                Shape::Named(_) => continue,
                Shape::List(item) if matches!(**item, Shape::Object(_) | Shape::Text) => continue,
                Shape::Object(keys) if !setting.value(json).is_null() => {
                    parts = Setting::all(&setting.path(), keys.clone(), &[])
                }
                _ => {}
            }
            rows.push((setting, 0));
            rows.extend(parts.into_iter().map(|part| (part, 16)));
        }
        let size = Point::new(area.width, ROW_HEIGHT);
        for (index, place) in
            ui.list(area, Items { scroller: Scroller::Form, count: rows.len(), size, chosen: 0 })
        {
            let (setting, indent) = &rows[index];
            self.row(ui, place, setting, *indent);
        }
    }

    fn row(&self, ui: &mut Ui, area: Rect, setting: &Setting, indent: i32) {
        let json = self.draft.json();
        let key = &setting.key;
        let label = Rect { width: LABEL_WIDTH - indent, ..area.beyond(indent) };
        ui.label(label, &titled(key.label), TEXT);
        ui.spot(area).hint(help_for(key));
        let mut control = area.beyond(LABEL_WIDTH);
        control.width -= SQUARE + 2;
        match &key.shape {
            Shape::Object(_) if !setting.may_be_none() => return,
            Shape::Number { .. } => self.stepper(ui, control, setting),
            _ => self.value(ui, control, setting),
        }
        let is_needed = key.example.is_some() && !setting.is_inherited();
        if setting.is_set(json) && !is_needed && !matches!(key.shape, Shape::Object(_)) {
            let setting = setting.clone();
            let reset = ui.button(area.beyond(area.width - SQUARE), "×");
            reset.hint(format!("Back to {}.", shown(setting.fallback(), &key.shape)));
            reset.tries(move |editor| editor.draft.set(&setting, None));
        }
    }

    fn stepper(&self, ui: &mut Ui, area: Rect, setting: &Setting) {
        let less = Rect { width: SQUARE, ..area };
        let more = area.beyond(area.width - SQUARE);
        let between = Rect { width: area.width - 2 * SQUARE - 4, ..area.beyond(SQUARE + 2) };
        self.value(ui, between, setting);
        for (area, sign, nudge) in [(less, "-", Nudge::Less), (more, "+", Nudge::More)] {
            let spot = ui.button(area, sign).hint(help_for(&setting.key));
            let setting = setting.clone();
            spot.tries(move |editor| match setting.value(editor.draft.json()).as_number() {
                Some(_) => editor.draft.set(&setting, setting.nudged(editor.draft.json(), nudge)),
                None => editor.change(&setting),
            });
        }
    }

    /// One that is only inherited or a default is dimmer.
    fn value(&self, ui: &mut Ui, area: Rect, setting: &Setting) {
        let json = self.draft.json();
        let value = setting.value(json);
        let shape = &setting.key.shape;
        let is_pointed = ui.is_pointed(area);
        ui.canvas.rectangle(area, colours::INK);
        ui.canvas.outline(area, 1, if is_pointed { colours::GOLD } else { colours::RAISED });
        let mut words = area.beyond(8);
        if let Some(picture) = self.picture_of(shape, &value.as_typed()) {
            ui.canvas.sprite(picture, words.at(0, (area.height - TILE) / 2));
            words = words.beyond(TILE + 8);
        }
        words.width -= 4;
        ui.name(area, &format!("{}: {}", titled(setting.key.label), shown(value, shape)), false);
        ui.label(words, &shown(value, shape), if setting.is_set(json) { TEXT } else { QUIET });
        let spot = ui.spot(area).hint(help_for(&setting.key));
        let setting = setting.clone();
        spot.tries(move |editor| editor.change(&setting));
    }

    /// What a click on a value does.
    pub(super) fn change(&mut self, setting: &Setting) -> Outcome {
        let value = setting.value(self.draft.json());
        let setting = setting.clone();
        match &setting.key.shape {
            Shape::Switch => {
                return self.draft.set(&setting, Some(Json::literal(!is_true(value))));
            }
            Shape::Object(_) => {
                let next = if value.is_null() { Some(Json::object([])) } else { setting.none() };
                return self.draft.set(&setting, next);
            }
            Shape::Picture(_) => self.offer_pictures(setting),
            Shape::Choice(_) | Shape::Tower | Shape::Marcher => self.offer_words(setting),
            Shape::List(_) => self.offer_several(setting),
            Shape::Counts => self.offer_counts(setting),
            Shape::Text | Shape::Number { .. } | Shape::Named(_) | Shape::Hidden => {
                let text = if value.is_null() { String::new() } else { value.as_typed() };
                let prompt = Prompt::new(&titled(setting.key.label), &help_for(&setting.key), text);
                self.ask(prompt, move |editor, text| {
                    editor.draft.set(&setting, setting.typed(text))
                });
            }
        }
        Ok(())
    }

    fn words_for(&self, shape: &Shape) -> Vec<Word> {
        let config = &self.view.config;
        let words: Vec<String> = match shape {
            Shape::Choice(words) => words.iter().map(|&word| word.into()).collect(),
            Shape::Tower => Family::Tower.names(self.draft.json()),
            Shape::Marcher => {
                let marchers =
                    config.breeds.table.iter().filter(|breed| breed.movement == Movement::March);
                marchers.map(|breed| breed.name.clone()).collect()
            }
            Shape::List(item) => return self.words_for(item),
            _ => Vec::new(),
        };
        words
            .into_iter()
            .map(|word| Word { picture: self.picture_of(shape, &word), word })
            .collect()
    }

    fn picture_of(&self, shape: &Shape, word: &str) -> Option<Picture> {
        match shape {
            Shape::Picture(_) => self.view.picture_named(word),
            Shape::Tower => self.portrait(Family::Tower, word),
            Shape::Marcher => self.portrait(Family::Breed, word),
            _ => None,
        }
    }

    fn offer_words(&mut self, setting: Setting) {
        self.show(move |editor, ui| {
            let words = editor.words_for(&setting.key.shape);
            let value = setting.value(editor.draft.json());
            let count = words.len() + usize::from(setting.may_be_none());
            for (index, area) in popups::rows(ui, &titled(setting.key.label), count) {
                let (spot, new) = match words.get(index) {
                    Some(Word { word, picture }) => {
                        let is_on = is_same_key(word, &value.as_typed());
                        (ui.item(area, *picture, &titled(word), is_on), Some(Json::text(word)))
                    }
                    None => (ui.item(area, None, "None", value.is_null()), setting.none()),
                };
                let setting = setting.clone();
                spot.hint(setting.key.help)
                    .tries(move |editor| editor.draft.set(&setting, new.clone()));
            }
        });
    }

    /// Any number of words, each switched on and off.
    fn offer_several(&mut self, setting: Setting) {
        self.show(move |editor, ui| {
            let words = editor.words_for(&setting.key.shape);
            let mut chosen = setting.words(editor.draft.json());
            if setting.value(editor.draft.json()).is_null() {
                chosen = words.iter().map(|each| each.word.clone()).collect();
            }
            for (index, area) in popups::rows(ui, &titled(setting.key.label), words.len()) {
                let Word { word, picture } = &words[index];
                let is_on = chosen.iter().any(|other| is_same_key(other, word));
                let mut next = chosen.clone();
                if is_on {
                    next.retain(|other| !is_same_key(other, word));
                } else {
                    next.push(word.clone());
                }
                let label = format!("{} {}", if is_on { "•" } else { " " }, titled(word));
                let spot = ui.item(area, *picture, &label, is_on).stays();
                let (setting, word) = (setting.clone(), word.clone());
                spot.hint(format!("{} Switch on all that you want.", setting.key.help)).tries(
                    move |editor| {
                        let list =
                            |words: &[String]| Some(Json::list(words.iter().map(Json::text)));
                        match editor.draft.set(&setting, list(&next)) {
                            Err(_) if is_on => Err("at least one must stay".into()),
                            // It does not go with the others, so it takes their place.
                            Err(_) => editor.draft.set(&setting, list(std::slice::from_ref(&word))),
                            Ok(()) => Ok(()),
                        }
                    },
                );
            }
        });
    }

    /// A number for each breed.
    fn offer_counts(&mut self, setting: Setting) {
        self.show(move |editor, ui| {
            let breeds = Family::Breed.names(editor.draft.json());
            let size = Point::new(400, ROW_HEIGHT + 4);
            for (index, area) in popups::column(ui, setting.key.label, breeds.len(), size) {
                let name = &breeds[index];
                let counts = setting.value(editor.draft.json());
                let count = counts.get(name).and_then(Json::as_number).unwrap_or(0.0) as u32;
                if let Some(picture) = editor.portrait(Family::Breed, name) {
                    ui.canvas.sprite(picture, area.at(6, 4));
                }
                ui.label(Rect { width: 190, ..area.beyond(36) }, &titled(name), TEXT);
                let button = |x, width| Rect { width, ..area.beyond(x) };
                for (place, sign, next) in
                    [(236, "-", count.saturating_sub(1)), (336, "+", count + 1)]
                {
                    let (setting, name) = (setting.clone(), name.clone());
                    let spot = ui.button(button(place, 36), sign).hint(setting.key.help).stays();
                    spot.tries(move |editor| {
                        editor.set_count(&setting, &name, Json::literal(next))
                    });
                }
                let number = ui.switch(button(274, 60), &count.to_string(), count > 0);
                ask_for_count(number, &setting, name, count);
            }
        });
    }

    fn set_count(&mut self, setting: &Setting, breed: &str, count: Json) -> Outcome {
        let mut counts = setting.value(self.draft.json()).clone();
        match count.as_number() {
            Some(0.0) => counts.remove(breed),
            _ => counts.set(breed, count),
        }
        self.draft
            .set(setting, if counts.members().is_empty() { setting.none() } else { Some(counts) })
    }
}

fn ask_for_count(spot: &mut Spot, setting: &Setting, breed: &str, count: u32) {
    let (setting, breed) = (setting.clone(), breed.to_owned());
    spot.hint("Type a number.").stays().does(move |editor| {
        let help = format!("It takes {}.", SPAWN_COUNT.expected());
        let (setting, name) = (setting.clone(), breed.clone());
        editor.ask(Prompt::new(&titled(&breed), &help, count.to_string()), move |editor, text| {
            editor.set_count(&setting, &name, Json::parse("", text).unwrap_or(Json::text(text)))
        });
    });
}

fn help_for(key: &Description) -> String {
    match key.shape {
        Shape::Number { .. } => format!("{} It takes {}.", key.help, key.expected),
        _ => key.help.into(),
    }
}

fn is_true(value: &Json) -> bool {
    value.as_typed().eq_ignore_ascii_case("true")
}

/// A value in words.
fn shown(value: &Json, shape: &Shape) -> String {
    let typed = value.as_typed();
    match shape {
        Shape::Object(_) => if value.is_null() { "no" } else { "yes" }.into(),
        Shape::Switch => if is_true(value) { "yes" } else { "no" }.into(),
        Shape::List(item) if value.is_null() && **item == Shape::Tower => "all".into(),
        _ if value.is_null() => "none".into(),
        Shape::Number { unit, .. } => format!("{typed} {unit}").trim_end().into(),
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
