//! The Levels page: the levels in their order, and the rules of the selected one.

use super::{LIST, Page, RIGHT, Selection, game, level_buttons, triggers, under_list};
use crate::draw::colours::{ACCENT, TEXT};
use crate::draw::{self, Rect, thumbnail};
use crate::editor::command::{Command, edit, edit_then, prompt, update};
use crate::editor::document::Document;
use crate::editor::form::short_form;
use crate::editor::popups;
use crate::pack::config::LevelEntry;
use crate::pack::json::Json;
use crate::pack::keys::Keyed;
use crate::store::draft::{Draft, Genre, Setting};
use crate::text::names::Named;
use crate::ui::{ButtonRow, Items, Ui};
use crate::world::{Point, Theme};

pub(super) fn lay_out(ui: &mut Ui, document: &Document, selection: &Selection) {
    let view = &document.view;
    list_buttons(ui, &document.draft);
    level_buttons(ui, None, document);
    let picture = thumbnail::area(RIGHT.at(0, 0), 4);
    thumbnail::draw(ui.canvas, &view.things, view.rules.theme, picture.at(0, 0), 4);
    let beside = RIGHT.beyond(picture.width + 14);
    ui.heading(beside, &document.level_name(document.draft.level));
    ui.note(Rect { height: 60, ..beside.below(38) }, &triggers::ways_to_win(view));
    let mut row = ButtonRow(beside.at(0, 108));
    row.button(ui, "Paint the map").sends(Command::Open(Page::Map));
    row.button(ui, "Its goal").sends(Command::Open(Page::Triggers));
    row.button(ui, "Its waves")
        .disabled_if(view.genre != Genre::Siege, "This level is not a tower defence.")
        .sends(Command::Open(Page::Waves));
    thumbnails(ui, document);

    let name = LevelEntry::descriptions().into_iter().filter(|key| key.name == "name").collect();
    let mut settings = Setting::all(&document.level_path(), name, &[]);
    settings.extend(Setting::all(&document.level_path(), game::rule_keys(), &[document.json()]));
    short_form(ui, RIGHT.below(picture.height + 12), "level rules", document, selection, settings);
}

fn thumbnails(ui: &mut Ui, document: &Document) {
    let draft = &document.draft;
    let legend = &document.view.config.legend;
    let size = Point::new(LIST.width, 82);
    let items = Items { name: "levels", count: draft.level_count(), size, chosen: draft.level };
    for (level, place) in ui.list(LIST, items) {
        let name = document.level_name(level);
        ui.card(place, &format!("{}. {name}", level + 1))
            .on(level == draft.level)
            .sends(update(move |document| document.draft.level = level));
        // Reading a map is slow, so it is done only when the thumbnail will be seen.
        if ui.canvas.is_visible() {
            let things = legend.things(&draft.grid_of(level, legend));
            let theme = draft.levels()[level].get("theme").or(draft.json().get("theme"));
            let theme = theme.and_then(Json::as_text).and_then(Theme::named);
            thumbnail::draw(ui.canvas, &things, theme.unwrap_or(Theme::Classic), place.at(6, 7), 2);
        }
        ui.canvas.text(&(level + 1).to_string(), place.at(84, 8), ACCENT);
        let mut lines = draw::wrapped(&name, ((place.width - 84) / draw::GLYPH.x) as usize);
        lines.truncate(3);
        draw::paragraph(ui.canvas, &lines, place.at(84, 26), TEXT);
    }
}

fn list_buttons(ui: &mut Ui, draft: &Draft) {
    let (level, count) = (draft.level, draft.level_count());
    under_list(ui, 0, (0, 1), "Add a level…")
        .hint("From a map that works, or a blank one.")
        .sends(edit_then(|it| Ok(Command::ShowPopup(popups::new_levels(&it.view)))));
    under_list(ui, 1, (0, 2), "Duplicate").hint("With its map, rules, waves and triggers.").sends(
        edit(|Document { draft, storage, .. }| draft.copy_level(|layout| storage.is_taken(layout))),
    );
    under_list(ui, 1, (1, 2), "Remove")
        .disabled_if(count == 1, "A game needs at least one level.")
        .hint("Takes it out of the game. Its file is not deleted.")
        .sends(edit(|document| document.draft.remove_level()));
    for (part, label, arrow, to) in
        [(0, "Move up", "↑", level.saturating_sub(1)), (1, "Move down", "↓", level + 1)]
    {
        under_list(ui, 2, (part, 4), label)
            .caption(arrow)
            .hint("Move it in the order of play.")
            .sends(update(move |document| document.draft.move_level(to)));
    }
    let help = format!("It takes a number from 1 to {count}.");
    under_list(ui, 2, (1, 2), "Move to…").hint("To any place in the order of play.").sends(prompt(
        ["Its new place", &help, &(level + 1).to_string()],
        None,
        move_level,
    ));
}

fn move_level(typed: String) -> Command {
    edit(move |Document { draft, .. }| {
        let count = draft.level_count();
        let to = typed.trim().parse::<usize>().ok().filter(|to| (1..=count).contains(to));
        draft.move_level(to.ok_or(format!("Expected a number from 1 to {count}."))? - 1);
        Ok(())
    })
}
