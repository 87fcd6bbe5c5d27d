//! Enemies, towers and research: one on show, with its picture and its keys.

use super::{Page, RIGHT, under_list};
use crate::draw::colours::QUIET;
use crate::draw::{Picture, Rect, thumbnail};
use crate::pack::json::Json;
use crate::pack::json_path::JsonPath;
use crate::pack::keys::Keyed;
use crate::screens::editor::dialog::Prompt;
use crate::screens::editor::ui::{Outcome, Row, Ui};
use crate::screens::editor::{Editor, popups};
use crate::screens::siege::{describe_study, picture_of_study};
use crate::store::draft::{Family, Genre, Setting};
use crate::text::{is_same_key, titled};
use crate::world::siege::{Marcher, Rank, ResearchItem};
use crate::world::{Breed, Movement, Ticks};

const PORTRAIT: Rect = Rect { width: 104, height: 104, ..RIGHT };
/// A marcher takes no notice of its other keys.
const FOR_MARCHER: [&str; 7] = ["sprite", "speed", "health", "damage", "moves", "shot", "bounty"];

fn noun(family: Family) -> &'static str {
    match family {
        Family::Breed => "enemy",
        Family::Tower => "tower",
        Family::ResearchItem => "research",
        Family::ShopItem => "ware",
    }
}

/// What a new one is called, and starts as.
fn newborn(family: Family, genre: Genre) -> (&'static str, &'static str) {
    match (family, genre) {
        (Family::Breed, Genre::Siege) => (
            "monster",
            r#"{"sprite": "siege/grunt", "moves": "march", "speed": 0.6, "health": 12, "bounty": 3}"#,
        ),
        (Family::Breed, _) => ("monster", r#"{"sprite": "imp"}"#),
        (Family::Tower, _) => (
            "turret",
            r#"{"sprite": "siege/tower_arrow", "cost": 30, "damage": 5, "reload": 0.7, "range": 3.5}"#,
        ),
        (Family::ResearchItem | Family::ShopItem, _) => {
            ("sharpness", r#"{"stars": 2, "damage": 20}"#)
        }
    }
}

impl Editor {
    pub(in crate::screens::editor) fn portrait(
        &self,
        family: Family,
        name: &str,
    ) -> Option<Picture> {
        let config = &self.view.config;
        let armoury = &config.armoury;
        match family {
            Family::Breed | Family::ShopItem => {
                Some(config.entry(config.thing_named(name)?).picture())
            }
            Family::Tower => {
                let tower = armoury.towers.iter().find(|tower| is_same_key(&tower.name, name))?;
                Some(Picture::of(tower.ranks[0].sprite))
            }
            Family::ResearchItem => Some(picture_of_study(
                armoury.research.iter().find(|study| study.name == name)?,
                armoury,
            )),
        }
    }

    pub(super) fn lay_out_family(&self, ui: &mut Ui, family: Family) {
        let names = family.names(self.draft.json());
        let things: Vec<_> =
            names.iter().map(|name| (self.portrait(family, name), titled(name))).collect();
        let chosen = names.get(self.lay_out_list(ui, 3, &things));
        let new =
            under_list(ui, 2, (0, 1), &format!("New {}…", noun(family))).hint("One of your own.");
        new.does(move |editor| editor.ask_for_new(family));
        let take = under_list(ui, 1, (0, 1), "Take one of ours…")
            .hint("Whole, to use as it is or to change.");
        take.does(move |editor| editor.offer_ours(family));
        let Some(name) = chosen else {
            return ui.note(RIGHT.below(8), &format!("{} There is none yet.", self.page.about()));
        };
        let original = name.clone();
        under_list(ui, 0, (0, 2), "Duplicate").tries(move |editor| {
            let json = editor.draft.json().at(&family.table().key(&original));
            let copy = json.cloned().filter(|_| !family.is_built_in(&original));
            let copy = copy.unwrap_or_else(|| editor.whole_built_in(&original));
            let name =
                editor.draft.add(family, &editor.draft.unused_name(family, &original), copy)?;
            editor.select_named(family, &name)
        });
        let unwanted = name.clone();
        let remove =
            under_list(ui, 0, (1, 2), if family.is_built_in(name) { "Reset" } else { "Remove" });
        remove.tries(move |editor| editor.draft.remove(family, &unwanted));

        self.lay_out_heading(ui, family, name);
        let mut area = RIGHT.below(PORTRAIT.height + 10);
        if family == Family::Tower {
            self.lay_out_ranks(ui, area, name);
            area = area.below(32);
        }
        self.form(ui, area, self.settings_of(family, name));
    }

    fn lay_out_heading(&self, ui: &mut Ui, family: Family, name: &str) {
        let setting = self.portrait_setting();
        let own = setting.as_ref().and_then(|setting| {
            self.view.picture_named(&setting.value(self.draft.json()).as_typed())
        });
        ui.canvas.rectangle(PORTRAIT, thumbnail::floor_of(self.view.rules.theme));
        if let Some(picture) = own.or(self.portrait(family, name)) {
            let rank = if family == Family::Tower { self.selection.part } else { 0 };
            ui.canvas.sprite(picture.frame(rank).scaled(3), PORTRAIT.at(42, 42));
        }
        let beside = RIGHT.beyond(PORTRAIT.width + 12);
        ui.heading(Rect { width: beside.width - 76, ..beside }, &titled(name));
        ui.paragraph(Rect { height: 36, ..beside.below(38) }, &self.summary(family, name), QUIET);
        let mut row = Row(beside.at(0, 80));
        if let Some(setting) = setting {
            let (drawn, wanted) = (setting.clone(), name.to_owned());
            let draw = row
                .button(ui, "Draw it")
                .hint("Change this picture, or clear it and draw your own.");
            draw.tries(move |editor| editor.redraw(&drawn, &wanted));
            row.button(ui, "Pick a picture")
                .hint("From all of ours and yours.")
                .tries(move |editor| editor.change(&setting));
        }
        let breed = name.to_owned();
        match self.breed_named(name).filter(|_| family == Family::Breed) {
            Some(Breed { movement: Movement::March, .. }) if self.view.genre == Genre::Siege => {
                let send =
                    row.button(ui, "Send in a wave").hint("Adds a wave of it to this level.");
                send.tries(move |editor| editor.add_wave(Some(&breed)));
            }
            Some(_) => {
                let put = row.button(ui, "Put on the map").hint("Choose it, to paint with.");
                put.tries(move |editor| {
                    let thing = editor.view.config.thing_named(&breed).ok_or("it has an error")?;
                    editor.choose_tile(thing)
                });
            }
            None => {}
        }
        let old = name.to_owned();
        let corner = Rect { height: 24, ..beside.beyond(beside.width - 68).below(3) };
        ui.button(corner, "Rename").does(move |editor| {
            let prompt = Prompt::new("Its name", "It changes wherever it is used.", old.clone());
            let old = old.clone();
            editor.ask(prompt, move |editor, new| editor.draft.rename(family, &old, new));
        });
    }

    fn summary(&self, family: Family, name: &str) -> String {
        let config = &self.view.config;
        let armoury = &config.armoury;
        let summary = match family {
            Family::Breed | Family::ShopItem => {
                config.thing_named(name).map(|thing| config.entry(thing).help.into())
            }
            Family::ResearchItem => armoury
                .research
                .iter()
                .find(|study| study.name == name)
                .map(|study| describe_study(study, armoury)),
            Family::Tower => armoury.towers.iter().find(|tower| tower.name == name).map(|tower| {
                let rank = &tower.ranks[self.selection.part.min(tower.ranks.len() - 1)];
                let per_second =
                    f64::from(rank.damage * Ticks::PER_SECOND) / f64::from(rank.reload.0);
                format!("{per_second:.1} damage a second, for {} coins.", rank.cost)
            }),
        };
        summary.unwrap_or_default()
    }

    fn breed_named(&self, name: &str) -> Option<&Breed> {
        self.view.config.breeds.table.iter().find(|breed| is_same_key(&breed.name, name))
    }

    /// Every key of the gremlin or the hunter that a breed of one's own would not have by default.
    fn whole_built_in(&self, name: &str) -> Json {
        let breed = Breed::built_in_named(name);
        let mut json = breed.map_or(Json::object([]), |breed| breed.written(|_| true));
        if json.get("sprite").is_none() {
            json.set("sprite", Json::text(name.to_lowercase()));
        }
        let own = self.draft.json().get("breeds");
        for member in own.map_or(&[][..], |breeds| breeds.members_in(name)) {
            json.set(&member.key, member.json.clone());
        }
        json
    }

    fn settings_of(&self, family: Family, name: &str) -> Vec<Setting> {
        let path = family.table().key(name);
        let json = self.draft.json();
        match family {
            Family::Breed => {
                let mut keys = Breed::descriptions();
                if self.breed_named(name).is_some_and(|breed| breed.movement == Movement::March) {
                    keys.retain(|key| FOR_MARCHER.contains(&key.name));
                    keys.extend(Marcher::descriptions());
                }
                let built_in = Breed::built_in_named(name).map(|breed| breed.written(|_| true));
                Setting::all(&path, keys, built_in.as_ref().as_slice())
            }
            Family::Tower => {
                let upgrades = json.items_at(&path.key("upgrades"));
                let Some(upgrade) = self.selection.part.min(upgrades.len()).checked_sub(1) else {
                    return Setting::all(&path, Rank::descriptions(), &[]);
                };
                let elders: Vec<_> =
                    json.at(&path).into_iter().chain(&upgrades[..upgrade]).collect();
                Setting::all(&path.key("upgrades").item(upgrade), Rank::upgrade_keys(), &elders)
            }
            Family::ResearchItem | Family::ShopItem => {
                Setting::all(&path, ResearchItem::descriptions(), &[])
            }
        }
    }

    /// The picture of the enemy or tower on show.
    pub(in crate::screens::editor) fn portrait_setting(&self) -> Option<Setting> {
        let family = match self.page {
            Page::Enemies => Family::Breed,
            Page::Towers => Family::Tower,
            _ => return None,
        };
        let names = family.names(self.draft.json());
        let settings = self.settings_of(family, names.get(self.selected(names.len()))?);
        settings.into_iter().find(|setting| setting.key.name == "sprite")
    }

    fn lay_out_ranks(&self, ui: &mut Ui, area: Rect, name: &str) {
        let tower = Family::Tower.table().key(name);
        let upgrades = tower.key("upgrades");
        let count = self.draft.json().items_at(&upgrades).len();
        let chosen = self.selection.part.min(count);
        let mut row = Row(area.at(0, 0));
        for rank in 0..=count {
            let label = if rank == 0 { "As built".into() } else { (rank + 1).to_string() };
            let spot = row
                .switch(ui, &label, rank == chosen)
                .hint("An upgrade changes only what you set on it.");
            spot.does(move |editor| editor.selection.part = rank);
        }
        let list = upgrades.clone();
        row.button(ui, "Add upgrade").tries(move |editor| {
            let upgrade = editor.next_upgrade(&tower, &list);
            editor.draft.change_list(&list, |list| list.push(upgrade))?;
            editor.selection.part = count + 1;
            Ok(())
        });
        if chosen > 0 {
            let remove = row.button(ui, "Remove it").hint("Take this upgrade out.");
            remove.tries(move |editor| {
                editor.draft.change_list(&upgrades, |list| _ = list.remove(chosen - 1))
            });
        }
    }

    /// Half as much again as the last rank, so that it is worth buying as it is.
    fn next_upgrade(&self, tower: &JsonPath, upgrades: &JsonPath) -> Json {
        let json = self.draft.json();
        let ranks = || json.items_at(upgrades).iter().rev().chain(json.at(tower));
        let raised = |key| {
            let last = ranks().find_map(|rank| rank.get(key)?.as_number())?;
            Some((key, Json::literal((last * 1.5).ceil().min(100_000.0))))
        };
        Json::object(["cost", "damage", "income", "health"].into_iter().filter_map(raised))
    }

    fn select_named(&mut self, family: Family, name: &str) -> Outcome {
        let names = family.names(self.draft.json());
        self.select_and_show(names.iter().position(|known| known == name).ok_or("it has gone")?);
        Ok(())
    }

    fn ask_for_new(&mut self, family: Family) {
        let (name, json) = newborn(family, self.view.genre);
        let title = format!("Name the new {}", noun(family));
        let prompt =
            Prompt::new(&title, "Letters and digits.", self.draft.unused_name(family, name));
        self.ask(prompt, move |editor, typed| {
            let json = Json::parse("", json).map_err(|problem| problem.message)?;
            let name = editor.draft.add(family, typed, json)?;
            editor.select_named(family, &name)
        });
    }

    /// Those of the pack that this level is like come first.
    fn offer_ours(&mut self, family: Family) {
        let mut ours = family.shipped();
        ours.sort_by_key(|shipped| shipped.pack != self.view.genre.name());
        self.show(move |editor, ui| {
            for (index, area) in popups::rows(ui, "Take one of ours", ours.len()) {
                let shipped = ours[index].clone();
                let picture = shipped
                    .json
                    .get("sprite")
                    .and_then(|name| editor.view.picture_named(&name.as_typed()));
                let spot = ui.item(area, picture, &titled(&shipped.name), false);
                spot.hint(format!("From the {} pack. {}", shipped.pack, shipped.about)).tries(
                    move |editor| {
                        let name = editor.draft.take(family, &shipped)?;
                        editor.select_named(family, &name)
                    },
                );
            }
        });
    }
}
