//! The Duel page: a duel's terms, and the items in its shop.

use super::{Page, RIGHT, Selection, item_list, under_list};
use crate::assets::sprite::Sprite;
use crate::draw::Picture;
use crate::editor::command::{Command, edit, edit_then};
use crate::editor::document::Document;
use crate::editor::form::form;
use crate::editor::popups::{self, Popup};
use crate::pack::duel::{DuelSettings, ShopItem, for_sale};
use crate::pack::json::Json;
use crate::pack::json_path::JsonPath;
use crate::pack::keys::Keyed;
use crate::store::draft::{ItemKind, Setting};
use crate::text::{is_same_key, titled};
use crate::ui::Ui;

const SHOP: ItemKind = ItemKind::ShopItem;

pub(super) fn lay_out(ui: &mut Ui, document: &Document, selection: &Selection) {
    let names = SHOP.names(document.json());
    let mut entries = vec![(Some(Picture::of(Sprite::Treasure)), "The terms".to_owned())];
    entries.extend(names.iter().map(|name| (document.view.portrait(SHOP, name), titled(name))));
    let chosen = selection.item(entries.len());
    let name = chosen.checked_sub(1).map(|index| names[index].clone());
    let settings = match &name {
        Some(name) => Setting::all(&SHOP.table().key(name), ShopItem::descriptions(), &[]),
        None => Setting::all(&JsonPath::of(&["duel"]), DuelSettings::descriptions(), &[]),
    };
    under_list(ui, 1, (0, 1), "Add an item…")
        .hint("A trap, an obstacle or an enemy.")
        .sends(Command::ShowPopup(Popup::new(unsold_items)));
    under_list(ui, 2, (0, 1), "Remove")
        .disabled_if(name.is_none(), "Choose an item first.")
        .sends(edit(move |it| it.draft.remove(SHOP, name.as_deref().unwrap_or_default())));
    item_list(ui, selection, &entries);
    let (picture, title) = &entries[chosen];
    if let Some(picture) = picture {
        ui.canvas.sprite(picture.scaled(2), RIGHT.at(12, 10));
    }
    ui.heading(RIGHT.beyond(56).below(5), title);
    form(ui, RIGHT.below(48), title, document, settings);
}

fn unsold_items(ui: &mut Ui, document: &Document, _: &Selection) {
    let sold = SHOP.names(document.json());
    let new_index = sold.len() + 1;
    let mut entries = for_sale(&document.view.config.breeds.table);
    entries.retain(|entry| !sold.iter().any(|name| is_same_key(name, entry.name)));
    for (index, area) in popups::rows(ui, "Add an item", entries.len()) {
        let entry = entries[index];
        let name = entry.name.to_owned();
        let add = edit_then(move |document| {
            document.draft.add(SHOP, &name, Json::object([("cost", Json::literal(5))]))?;
            Ok(Command::OpenAt(Page::Duel, new_index))
        });
        ui.item(area, &entry.title())
            .picture(document.view.board().picture_of(entry.thing))
            .hint(entry.help)
            .sends(add);
    }
}
