//! The Variables page: the numbers that triggers count with.

use super::{RIGHT, Selection, items};
use crate::draw::Rect;
use crate::draw::colours::TEXT;
use crate::editor::command::{Command, edit, prompt};
use crate::editor::document::Document;
use crate::editor::form::{LABEL_WIDTH, ROW_HEIGHT, number_field};
use crate::pack::json::Json;
use crate::store::draft::ItemKind;
use crate::ui::Ui;

pub(super) fn lay_out(ui: &mut Ui, document: &Document, selection: &Selection) {
    let Some(name) = items::list(ui, document, selection, ItemKind::Variable) else { return };
    items::title(ui, RIGHT, ItemKind::Variable, &name);
    let draft = &document.draft;
    let mut rows = (0..).map(|row| Rect { height: 24, ..RIGHT.below(44 + row * ROW_HEIGHT) });
    let mut place_beside = |ui: &mut Ui, label: &str| {
        let row = rows.next().unwrap_or(RIGHT);
        ui.label(row, label, TEXT);
        row.beyond(LABEL_WIDTH + 40)
    };

    let start = document.json().at(&draft.variable_path(&name)).and_then(Json::as_number);
    let start = start.unwrap_or(0.0);
    let variable = name.clone();
    let set_to = move |typed: String| -> Command {
        let (name, value) =
            (variable.clone(), Json::parse("", &typed).unwrap_or(Json::text(typed)));
        edit(move |it| it.draft.set_variable(&name, value.clone()))
    };
    let (label, help) = ("Starts at", "A whole number, which may be below 0.");
    let area = place_beside(ui, label);
    let steps = [start - 1.0, start + 1.0].map(|next| set_to(next.to_string()));
    number_field(ui, area, label, &start.to_string(), steps).hint(help).sends(prompt(
        [label, help, &start.to_string()],
        Some(area),
        set_to,
    ));

    let (label, is_shown, variable) =
        ("Shown to the player", draft.shows_variable(&name), name.clone());
    let area = place_beside(ui, label);
    ui.switch(area, label, is_shown)
        .caption(if is_shown { "yes" } else { "no" })
        .hint("It has the picture of a thing with the same name, such as gem for gems.")
        .sends(edit(move |it| it.draft.show_variable(&variable, !is_shown)));

    let label = format!("Starts again on level {}", draft.level + 1);
    let (restarts, variable) = (draft.restarts_variable(&name), name.clone());
    let area = place_beside(ui, &label);
    ui.switch(area, &label, restarts)
        .caption(if restarts { "yes" } else { "no" })
        .hint("If not, it keeps the value that it had at the end of the level before.")
        .sends(edit(move |it| it.draft.restart_variable(&variable, !restarts)));

    let examples = format!(
        "A trigger can change it with \"add 1 to {name}\", test it with \"{name} >= 10\", and show it with \"say You have {{{name}}}\"."
    );
    ui.note(RIGHT.below(44 + 4 * ROW_HEIGHT), &examples);
}
