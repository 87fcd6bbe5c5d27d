//! The page on which keys are changed.

use super::pages::Choice;
use crate::screens::Button;
use crate::screens::bindings::{Scope, first_keys};
use crate::screens::duel::first_building_keys;
use crate::screens::list::Row;
use crate::screens::play::SHARE_KEY;
use crate::screens::rebinding::{KeyChoices, SECOND_ESCAPE};
use crate::text::titled;

/// Each usual key, and all that it does in one kind of game or another. The widest use is first.
fn jobs() -> Vec<(Button, Vec<String>)> {
    let mut keys = first_keys();
    keys.push((Scope::Anywhere, "share a finished run".into(), SHARE_KEY));
    keys.push((Scope::Anywhere, "menu, as Esc does".into(), SECOND_ESCAPE));
    keys.extend(first_building_keys().map(|(deed, key)| (Scope::Duel, deed.to_owned(), key)));
    keys.sort_by_key(|&(scope, ..)| scope);
    let mut jobs: Vec<(Button, Vec<String>)> = Vec::new();
    for (scope, deed, key) in keys {
        let deed = match scope {
            Scope::Anywhere => titled(&deed),
            Scope::Siege => format!("Siege: {deed}"),
            Scope::Duel => format!("Duel: {deed}"),
        };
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
        let row = Row::new(&deeds[0], Choice::Rebind(usual));
        let mut hint = format!("Usually {}.", usual.label());
        if deeds.len() > 1 {
            hint += &format!(" These go with it: {}.", deeds[1..].join(", "));
        }
        rows.push(match awaited == Some(usual) {
            true => row
                .value("press a key")
                .hint("Esc leaves it as it is. A key that has a job changes places with this one."),
            false => row.value(choices.own(usual).label()).hint(hint),
        });
    }
    rows
}
