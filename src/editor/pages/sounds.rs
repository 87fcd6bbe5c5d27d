//! The Sounds page: the author's own sounds, each made of up to four tones.

use super::{RIGHT, Selection, items};
use crate::assets::sound::{MAX_TONES, Sound, Wave};
use crate::editor::command::{Command, edit_then};
use crate::editor::document::Document;
use crate::editor::form::form;
use crate::game::Checksum;
use crate::pack::json::Json;
use crate::pack::keys::Keyed;
use crate::screen::Action;
use crate::store::draft::{CheckScope, Draft, ItemKind, Setting};
use crate::text::is_same_key;
use crate::ui::{ButtonRow, Ui};
use crate::world::Random;

pub(super) fn lay_out(ui: &mut Ui, document: &Document, selection: &Selection) {
    let Some(name) = items::list(ui, document, selection, ItemKind::Sound) else { return };
    items::title(ui, RIGHT, ItemKind::Sound, &name);
    ui.note(RIGHT.below(38), &format!("A trigger plays it with \"sound {name}\"."));
    let mut row = ButtonRow(RIGHT.at(0, 64));
    row.button(ui, "Listen").sends(change_and_play(&name, |_, _| {}));
    row.button(ui, "Roll a new one")
        .hint("Makes a different sound at random, and plays it. Undo brings this one back.")
        .sends(change_and_play(&name, |tones, random| *tones = random_tones(random)));

    let path = ItemKind::Sound.table().key(&name);
    let is_list = document.json().at(&path).is_some_and(|json| !json.is_object());
    let count = tones_of(&document.draft, &name).len().max(1);
    let chosen = selection.part.min(count - 1);
    row.button(ui, "Add a tone")
        .disabled_if(count == MAX_TONES, "A sound has at most 4 tones.")
        .sends(change_and_play(&name, |tones, _| {
            let start = Json::fraction(tones.len() as u32, 10);
            tones.push(Json::object([("from", Json::literal(76)), ("start", start)]));
        }));
    row.button(ui, "Remove tone")
        .disabled_if(count == 1, "A sound needs at least one tone.")
        .sends(change_and_play(&name, move |tones, _| _ = tones.remove(chosen)));
    let mut row = ButtonRow(RIGHT.at(0, 100));
    for tone in 0..count {
        let label = format!("Tone {}", tone + 1);
        row.button(ui, &label).on(tone == chosen).sends(Command::SelectPart(tone));
    }
    let path = if is_list { path.item(chosen) } else { path };
    let settings = Setting::all(&path, crate::assets::sound::OwnTone::descriptions(), &[]);
    form(ui, RIGHT.below(132), &name, document, settings);
}

/// A sound of one tone may be written without a list.
fn tones_of(draft: &Draft, name: &str) -> Vec<Json> {
    match draft.json().at(&ItemKind::Sound.table().key(name)) {
        Some(tone) if tone.is_object() => vec![tone.clone()],
        list => list.map_or(&[][..], Json::items).to_vec(),
    }
}

fn change_and_play(name: &str, change: impl Fn(&mut Vec<Json>, &mut Random) + 'static) -> Command {
    let name = name.to_owned();
    edit_then(move |Document { draft, .. }| {
        let before = tones_of(draft, &name);
        let mut tones = before.clone();
        change(&mut tones, &mut Random::new(Checksum::default().json(draft.json()).0));
        if tones != before {
            let path = ItemKind::Sound.table().key(&name);
            draft.change(CheckScope::ThisLevel, |it| it.set_at(&path, Some(Json::list(tones))))?;
        }
        let sounds = draft.config().sounds;
        let index = sounds.names.iter().position(|known| is_same_key(known, &name));
        let sound = Sound::Own(sounds.table[index.ok_or("this sound has an error")?]);
        Ok(Command::Do(Action::run(move |context| {
            context.feedback.play(sound);
            None
        })))
    })
}

/// Returns one long slide, or a few short notes in a row.
fn random_tones(random: &mut Random) -> Vec<Json> {
    let wave = random.pick(Wave::ALL.into_iter()).unwrap_or(Wave::Square);
    let count = random.between(1..=3);
    let hundredths = random.between(15..=45) / count;
    let mut pitch = random.between(48..=84);
    let tone = |index: u32| {
        let from = pitch;
        pitch = (pitch + random.between(0..=24)).saturating_sub(12).clamp(30, 100);
        let to = if count == 1 { pitch } else { from };
        Json::object([
            ("wave", Json::text(wave.name())),
            ("from", Json::literal(from)),
            ("to", Json::literal(to)),
            ("start", Json::fraction(index * hundredths, 100)),
            ("length", Json::fraction(hundredths + 5, 100)),
        ])
    };
    (0..count).map(tone).collect()
}
