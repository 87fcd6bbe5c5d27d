//! A duel's terms, and the wares of its shop.

use super::{RIGHT, under_list};
use crate::assets::sprite::Sprite;
use crate::draw::colours::ACCENT;
use crate::draw::{Picture, Rect};
use crate::pack::duel::{ShopItem, Terms, for_sale};
use crate::pack::json::Json;
use crate::pack::json_path::JsonPath;
use crate::pack::keys::Keyed;
use crate::screens::editor::ui::Ui;
use crate::screens::editor::{Editor, popups};
use crate::store::draft::{Family, Setting};
use crate::text::{is_same_key, titled};

impl Editor {
    pub(super) fn lay_out_duel(&self, ui: &mut Ui) {
        let wares = Family::ShopItem.names(self.draft.json());
        let mut things = vec![(Some(Picture::of(Sprite::Treasure)), "The terms".to_owned())];
        things
            .extend(wares.iter().map(|name| (self.portrait(Family::ShopItem, name), titled(name))));
        let chosen = self.lay_out_list(ui, 2, &things);
        under_list(ui, 1, (0, 1), "Add a ware…")
            .hint("A trap, an obstacle or an enemy.")
            .does(Self::offer_wares);
        let (picture, title) = &things[chosen];
        if let Some(picture) = picture {
            ui.canvas.sprite(picture.scaled(2), RIGHT.at(12, 10));
        }
        ui.label(Rect { height: 40, ..RIGHT.beyond(56) }, title, ACCENT.scaled(2));
        let form = RIGHT.below(48);
        let Some(name) = chosen.checked_sub(1).map(|index| wares[index].clone()) else {
            let terms = Setting::all(&JsonPath::of(&["duel"]), Terms::descriptions(), &[]);
            return self.form(ui, form, terms);
        };
        let ware = Family::ShopItem.table().key(&name);
        self.form(ui, form, Setting::all(&ware, ShopItem::descriptions(), &[]));
        under_list(ui, 0, (0, 1), "Remove")
            .tries(move |editor| editor.draft.remove(Family::ShopItem, &name));
    }

    fn offer_wares(&mut self) {
        self.show(|editor, ui| {
            let sold = Family::ShopItem.names(editor.draft.json());
            let mut entries = for_sale(&editor.view.config.breeds.table);
            entries.retain(|entry| !sold.iter().any(|name| is_same_key(name, entry.name)));
            for (index, area) in popups::rows(ui, "Add a ware", entries.len()) {
                let entry = entries[index];
                let (name, place) = (entry.name.to_owned(), sold.len() + 1);
                let spot = ui.item(area, Some(entry.picture()), &entry.title(), false);
                spot.hint(entry.help).tries(move |editor| {
                    let ware = Json::object([("cost", Json::literal(5))]);
                    editor.draft.add(Family::ShopItem, &name, ware)?;
                    editor.select_and_show(place);
                    Ok(())
                });
            }
        });
    }
}
