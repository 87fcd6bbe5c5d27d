//! The page on which keys are changed.

use super::pages::Choice;
use crate::screens::Button;
use crate::screens::bindings::first_keys;
use crate::screens::duel::first_building_keys;
use crate::screens::list::Row;
use crate::screens::rebinding::{KeyChoices, SECOND_ESCAPE};
use crate::text::titled;

/// Each usual key, and all that it does in one kind of game or another.
fn jobs() -> Vec<(Button, Vec<String>)> {
    let building = first_building_keys().map(|(deed, key)| (deed.to_owned(), key));
    let menu = ("menu, as Esc does".to_owned(), SECOND_ESCAPE);
    let mut jobs: Vec<(Button, Vec<String>)> = Vec::new();
    for (deed, key) in first_keys().into_iter().chain(building).chain([menu]) {
        match jobs.iter_mut().find(|(known, _)| *known == key) {
            Some((_, deeds)) if deeds.contains(&deed) => {}
            Some((_, deeds)) => deeds.push(deed),
            None if key == Button::Escape => {}
            None => jobs.push((key, vec![deed])),
        }
    }
    jobs
}

/// `awaited` is the usual key whose new one is to be pressed.
pub(super) fn rows(choices: &KeyChoices, awaited: Option<Button>) -> Vec<Row<Choice>> {
    let reset = Row::new("Back to the usual keys", Choice::UsualKeys);
    let mut rows = vec![
        reset.hint("Esc and the keys of the menus never change, so you can always come back here."),
    ];
    for (usual, deeds) in jobs() {
        let deeds = deeds.join(", ");
        let row = Row::new(titled(&deeds), Choice::Rebind(usual));
        rows.push(match awaited == Some(usual) {
            true => row
                .value("press a key")
                .hint("Esc leaves it as it is. A key that has a job changes places with this one."),
            false => row.value(choices.own(usual).label()).hint(format!(
                "{}. Usually {}.",
                titled(&deeds),
                usual.label()
            )),
        });
    }
    rows
}
