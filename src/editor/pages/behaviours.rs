//! The part of a thing's page that shows its triggers, and offers ready-made ones.

use crate::draw::colours::{ACCENT, TEXT};
use crate::draw::{self, Rect};
use crate::editor::command::{Command, edit, prompt};
use crate::editor::document::Document;
use crate::editor::lines::LineList;
use crate::editor::popups::{self, Popup};
use crate::store::draft::{Behaviour, BehaviourQuestion, ThingKind};
use crate::text::titled;
use crate::ui::{ButtonRow, Ui};
use crate::world::{Point, Thing};

/// The thing whose behaviour is shown.
#[derive(Clone)]
pub(super) struct Subject {
    pub kind: ThingKind,
    pub name: String,
    pub list: LineList,
}

pub(super) fn lay_out(ui: &mut Ui, area: Rect, document: &Document, subject: Subject) {
    ui.label(Rect { height: 24, ..area }, "Behaviour", ACCENT);
    let mut row = ButtonRow(area.at(96, 0));
    row.button(ui, "Add a behaviour…")
        .hint("Choose something ready-made for it to do. You can change it afterwards.")
        .sends(Command::ShowPopup(chooser(subject.clone())));
    row.button(ui, "Write a trigger…")
        .hint("Build a rule of your own, one word at a time.")
        .sends(subject.list.write_new());
    if subject.list.lines(document.json()).is_empty() {
        ui.note(area.below(34), "It has no triggers yet, so it only does what its settings say.");
    }
    subject.list.lay_out(ui, area.below(30), document);
}

fn chooser(subject: Subject) -> Popup {
    let behaviours = Behaviour::all_for(subject.kind);
    Popup::new(move |ui, _, _| {
        let size = Point::new(326, 56);
        for (index, area) in popups::grid(ui, "Add a behaviour", behaviours.len(), 2, size) {
            let Behaviour { name, about, .. } = &behaviours[index];
            ui.card(area, name).hint(about).sends(choose(&behaviours[index], &subject));
            ui.label(Rect { height: 20, ..area.beyond(8) }, name, ACCENT);
            let lines = draw::wrapped(about, 38);
            draw::paragraph(ui.canvas, &lines[..lines.len().min(2)], area.at(8, 20), TEXT);
        }
    })
}

/// The command that asks the behaviour's question, if it has one, and then adds it.
fn choose(behaviour: &Behaviour, subject: &Subject) -> Command {
    let (chosen, subject) = (behaviour.clone(), subject.clone());
    let add = move |answer: String| {
        let (behaviour, Subject { kind, name, list }) = (chosen.clone(), subject.clone());
        // A `;` would end the action.
        let answer = answer.trim().replace(';', ",");
        edit(move |it| it.draft.add_behaviour(&behaviour, (kind, &name), &list.path, &answer))
    };
    match &behaviour.asks {
        None => add(String::new()),
        Some(BehaviourQuestion::Words(question)) => prompt([question, "", "Hello!"], None, add),
        Some(BehaviourQuestion::Number(question)) => prompt([question, "", "1"], None, add),
        Some(BehaviourQuestion::Thing(question)) => {
            Command::ShowPopup(thing_chooser(question.clone(), add))
        }
    }
}

/// The author's own things come first.
pub(super) fn thing_chooser(title: String, then: impl Fn(String) -> Command + 'static) -> Popup {
    Popup::new(move |ui, document, _| {
        let mut entries: Vec<_> = document.view.config.entries().collect();
        entries.retain(|entry| entry.thing.can_be_placed() && entry.thing != Thing::FLOOR);
        entries.sort_by_cached_key(|entry| !entry.thing.is_own());
        for (index, area) in popups::rows(ui, &title, entries.len()) {
            let entry = entries[index];
            ui.item(area, &titled(&entry.title()))
                .picture(document.view.board().picture_of(entry.thing))
                .hint(entry.help)
                .sends(then(entry.name.replace(' ', "_")));
        }
    })
}
