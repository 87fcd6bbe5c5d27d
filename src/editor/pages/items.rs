//! The pages of enemies, tiles, towers and research. Each shows one item: its picture, its settings
//! and its behaviour.

use super::behaviours::{self, Subject};
use super::{Page, RIGHT, Selection, item_list, pictures, under_list, waves};
use crate::assets::sprite::{BUILT_IN, Sprite};
use crate::draw::{Rect, thumbnail};
use crate::editor::command::{Command, edit, edit_then, prompt};
use crate::editor::document::Document;
use crate::editor::form::{form, short_form};
use crate::editor::level_view::LevelView;
use crate::editor::lines::LineList;
use crate::editor::map::MapCommand;
use crate::editor::popups::{self, Popup};
use crate::pack::json::Json;
use crate::pack::json_path::JsonPath;
use crate::pack::keys::Keyed;
use crate::pack::triggers::Owner;
use crate::pack::{sprite_by_short_name, whole_tower_keys};
use crate::siege::describe_research;
use crate::store::draft::{Draft, Genre, ItemKind, Setting, ThingKind};
use crate::text::{is_same_key, titled};
use crate::ui::{ButtonRow, Ui};
use crate::world::siege::{Marcher, Rank, ResearchItem};
use crate::world::{Breed, Movement, OwnTile, Ticks};

const PORTRAIT: Rect = Rect { width: 104, height: 104, ..RIGHT };
const BESIDE_PORTRAIT: Rect = RIGHT.beyond(PORTRAIT.width + 12);
/// The behaviours are left out if the settings leave them less room than this.
const BEHAVIOUR_HEIGHT: i32 = 80;

/// Returns what to call each sort of new item, a name for it, and the JSON that it starts with.
#[rustfmt::skip]
fn templates(kind: ItemKind, genre: Genre) -> Vec<(&'static str, &'static str, &'static str)> {
    let object = ("object", "box", r#"{"sprite": "crate", "side": "neutral", "moves": "stand"}"#);
    let marcher = r#"{"sprite": "siege/grunt", "moves": "march", "speed": 0.6, "health": 12, "bounty": 3}"#;
    let tower = r#"{"sprite": "siege/tower_arrow", "cost": 30, "damage": 5, "reload": 0.7, "range": 3.5}"#;
    match (kind, genre) {
        (ItemKind::Breed, Genre::Siege) => vec![("enemy", "monster", marcher), object],
        (ItemKind::Breed, _) => vec![("enemy", "monster", r#"{"sprite": "imp"}"#), object],
        (ItemKind::Tile, _) => vec![("tile", "gem", r#"{"sprite": "stock/gem"}"#)],
        (ItemKind::Tower, _) => vec![("tower", "turret", tower)],
        (ItemKind::Variable, _) => vec![("variable", "gems", "0")],
        (ItemKind::Sound, _) => vec![("sound", "zap", r#"{"from": 80, "to": 50}"#)],
        (ItemKind::ResearchItem | ItemKind::ShopItem, _) => vec![("research", "sharpness", r#"{"stars": 2, "damage": 20}"#)],
    }
}

pub(super) fn lay_out(ui: &mut Ui, document: &Document, selection: &Selection, kind: ItemKind) {
    let Some(name) = list(ui, document, selection, kind) else { return };
    heading(ui, document, selection, kind, &name);
    let mut area = RIGHT.below(PORTRAIT.height + 10);
    let mut settings = settings_of(document, kind, &name, selection.part);
    // The buttons beside the portrait choose the picture.
    settings.retain(|setting| setting.key.name != "sprite");
    let thing_kind = match kind {
        ItemKind::Breed => ThingKind::Breed,
        ItemKind::Tile => ThingKind::Tile,
        ItemKind::Tower => ThingKind::Tower,
        _ => return form(ui, area, &name, document, settings),
    };
    if kind == ItemKind::Tower {
        rank_buttons(ui, area, document.json(), &name, selection.part);
        area = area.below(32);
    }
    area = area.below(short_form(ui, area, &name, document, selection, settings) + 14);
    if area.height >= BEHAVIOUR_HEIGHT {
        let list = LineList::at(kind.table().key(&name).key("triggers"), Owner::Thing);
        behaviours::lay_out(ui, area, document, Subject { kind: thing_kind, name, list });
    }
}

/// Lays out the list on the left, with its buttons. Returns the name of the selected item.
pub(super) fn list(
    ui: &mut Ui,
    document: &Document,
    selection: &Selection,
    kind: ItemKind,
) -> Option<String> {
    let names = kind.names(document.json());
    let chosen = names.get(selection.item(names.len()));
    list_buttons(ui, document, kind, chosen.map(String::as_str));
    let entry = |name: &String| (document.view.portrait(kind, name), titled(name));
    item_list(ui, selection, &names.iter().map(entry).collect::<Vec<_>>());
    if chosen.is_none() {
        ui.note(RIGHT.below(8), &format!("{} There is none yet.", selection.page.about()));
    }
    chosen.cloned()
}

fn list_buttons(ui: &mut Ui, document: &Document, kind: ItemKind, chosen: Option<&str>) {
    let templates = templates(kind, document.view.genre);
    let parts = templates.len() as i32;
    let has_any_picture = matches!(kind, ItemKind::Tile | ItemKind::Breed);
    for (part, (noun, new_name, json)) in (0..).zip(templates) {
        let title = format!("Name the new {noun}");
        let new_name = document.draft.unused_name(kind, new_name);
        let create = move |typed: String| {
            edit_then(move |Document { draft, .. }| {
                let mut json = Json::parse("", json).map_err(|problem| problem.message)?;
                if let Some(sprite) = picture_for_name(&typed).filter(|_| has_any_picture) {
                    json.set("sprite", Json::text(sprite));
                }
                let name = draft.add(kind, &typed, json)?;
                Ok(select(draft, kind, &name))
            })
        };
        under_list(ui, 0, (part, parts), &format!("New {noun}"))
            .hint(format!("Make a new {noun} of your own."))
            .sends(prompt([&title, "Use letters and digits.", &new_name], None, create));
    }
    if matches!(kind, ItemKind::Breed | ItemKind::Tower | ItemKind::ResearchItem) {
        under_list(ui, 1, (0, 1), "Take one of ours…")
            .hint("Use it as it is, or change it.")
            .sends(edit_then(move |it| Ok(Command::ShowPopup(built_in_items(kind, it)))));
    }
    let name = chosen.unwrap_or_default().to_owned();
    under_list(ui, 2, (0, 2), "Duplicate")
        .disabled_if(chosen.is_none(), "There is none yet.")
        .sends(duplicate(kind, name.clone()));
    under_list(ui, 2, (1, 2), if kind.is_built_in(&name) { "Reset" } else { "Remove" })
        .disabled_if(chosen.is_none(), "There is none yet.")
        .sends(edit(move |document| document.draft.remove(kind, &name)));
}

/// A new thing called `torch` starts with our picture of a torch.
fn picture_for_name(typed: &str) -> Option<String> {
    let name = typed.trim().to_lowercase().replace(' ', "_");
    let sprite = Sprite::named(&format!("stock/{name}")).or_else(|| Sprite::named(&name));
    Some(BUILT_IN[sprite.or_else(|| sprite_by_short_name(&name))?.index()].1.into())
}

/// The command that selects the item with this name.
fn select(draft: &Draft, kind: ItemKind, name: &str) -> Command {
    let index = kind.names(draft.json()).iter().position(|known| known == name);
    Command::OpenAt(Page::of_items(kind), index.unwrap_or(0))
}

fn duplicate(kind: ItemKind, original: String) -> Command {
    edit_then(move |Document { draft, .. }| {
        let copy = match kind {
            ItemKind::Breed => draft.whole_breed(&original),
            _ => draft.json().at(&kind.table().key(&original)).cloned().unwrap_or(Json::literal(0)),
        };
        let name = draft.add(kind, &draft.unused_name(kind, &original), copy)?;
        Ok(select(draft, kind, &name))
    })
}

/// The items from the built-in pack of this genre come first. Marchers need a game with waves.
fn built_in_items(kind: ItemKind, document: &Document) -> Popup {
    let mut items = kind.shipped();
    let has_waves = Page::Waves.is_offered(document);
    items.retain(|it| has_waves || it.json.get("moves").and_then(Json::as_text) != Some("march"));
    items.sort_by_cached_key(|item| item.pack != document.view.genre.name());
    Popup::new(move |ui, document, _| {
        for (index, area) in popups::rows(ui, "Take one of ours", items.len()) {
            let item = items[index].clone();
            let sprite = item.json.get("sprite").map(Json::as_typed);
            let is_second = items[..index].iter().any(|other| other.name == item.name);
            let pack = if is_second { format!(" ({})", item.pack) } else { String::new() };
            ui.item(area, &(titled(&item.name) + &pack))
                .picture(sprite.and_then(|name| document.view.picture_named(&name)))
                .hint(&item.about)
                .sends(edit_then(move |Document { draft, .. }| {
                    let name = draft.take(kind, &item)?;
                    Ok(select(draft, kind, &name))
                }));
        }
    })
}

/// An item's name, with the button that changes it.
pub(super) fn title(ui: &mut Ui, area: Rect, kind: ItemKind, name: &str) {
    ui.heading(Rect { width: area.width - 76, ..area }, &titled(name));
    let old = name.to_owned();
    let rename = move |new: String| {
        let old = old.clone();
        edit(move |document| document.draft.rename(kind, &old, &new))
    };
    ui.button(Rect { height: 24, ..area.beyond(area.width - 68).below(3) }, "Rename")
        .sends(prompt(["Its name", "It changes wherever it is used.", name], None, rename));
}

fn heading(ui: &mut Ui, document: &Document, selection: &Selection, kind: ItemKind, name: &str) {
    let view = &document.view;
    let setting = picture_setting(document, selection);
    let sprite = setting.as_ref().map(|setting| setting.value(document.json()).as_typed());
    let picture = sprite.and_then(|sprite| view.picture_named(&sprite));
    ui.canvas.rectangle(PORTRAIT, thumbnail::floor_of(view.rules.theme));
    if let Some(picture) = picture.or(view.portrait(kind, name)) {
        ui.canvas.sprite(picture.frame(selection.part).scaled(3), PORTRAIT.at(42, 42));
    }
    let area = BESIDE_PORTRAIT;
    title(ui, area, kind, name);
    ui.note(Rect { height: 36, ..area.below(38) }, &summary(view, kind, name, selection.part));
    let mut row = ButtonRow(area.at(0, 80));
    if let Some(setting) = setting {
        row.button(ui, "Draw it")
            .hint("Change this picture, or clear it and draw your own.")
            .sends(pictures::redraw(setting.clone(), name.into()));
        row.button(ui, "Pick a picture")
            .hint("From all of ours and yours.")
            .sends(pictures::chooser(setting));
    }
    let can_be_painted = matches!(kind, ItemKind::Breed | ItemKind::Tile);
    let Some(thing) = view.config.thing_named(name).filter(|_| can_be_painted) else { return };
    if is_marcher(view, name) && view.genre == Genre::Siege {
        row.button(ui, "Send in a wave")
            .hint("Adds a wave of it to this level.")
            .sends(waves::add_wave(Some(name.into())));
    } else {
        row.button(ui, "Put on the map")
            .hint("Choose it, to paint with.")
            .sends(Command::Map(MapCommand::ChooseTile(thing, None)));
    }
}

fn summary(view: &LevelView, kind: ItemKind, name: &str, rank: usize) -> String {
    let config = &view.config;
    let catalog = &config.catalog;
    let summary = match kind {
        ItemKind::Variable | ItemKind::Sound => None,
        ItemKind::Breed | ItemKind::Tile | ItemKind::ShopItem => {
            config.thing_named(name).map(|thing| config.entry(thing).help.into())
        }
        ItemKind::ResearchItem => {
            let item = catalog.research.iter().find(|item| item.name == name);
            item.map(|item| describe_research(item, catalog, &view.config.words))
        }
        ItemKind::Tower => catalog.towers.iter().find(|tower| tower.name == name).map(|tower| {
            let rank = &tower.ranks[rank.min(tower.ranks.len() - 1)];
            let per_second = f64::from(rank.damage * Ticks::PER_SECOND) / f64::from(rank.reload.0);
            format!("{per_second:.1} damage a second, for {} coins.", rank.cost)
        }),
    };
    summary.unwrap_or_default()
}

fn is_marcher(view: &LevelView, name: &str) -> bool {
    let mut breeds = view.config.breeds.table.iter();
    breeds.any(|breed| is_same_key(&breed.name, name) && breed.movement == Movement::March)
}

fn settings_of(document: &Document, kind: ItemKind, name: &str, rank: usize) -> Vec<Setting> {
    let path = kind.table().key(name);
    let json = document.json();
    match kind {
        ItemKind::Breed => {
            let keys = [Breed::descriptions(), Marcher::descriptions()].concat();
            let built_in = Breed::built_in_named(name).map(|breed| breed.written(|_| true));
            Setting::all(&path, keys, built_in.as_ref().as_slice())
        }
        ItemKind::Tile => {
            // Until it is set, "Blocks the way" follows the tile that this one is like.
            let thing = document.view.config.thing_named(name);
            let is_solid = thing.is_some_and(|thing| thing.tile().is_wall());
            let usual = Json::object([("solid", Json::literal(is_solid))]);
            Setting::all(&path, OwnTile::descriptions(), &[&usual])
        }
        ItemKind::Variable | ItemKind::Sound => Vec::new(),
        ItemKind::Tower => {
            let upgrades = json.items_at(&path.key("upgrades"));
            let Some(upgrade) = rank.min(upgrades.len()).checked_sub(1) else {
                return Setting::all(
                    &path,
                    [Rank::descriptions(), whole_tower_keys()].concat(),
                    &[],
                );
            };
            let earlier: Vec<_> = json.at(&path).into_iter().chain(&upgrades[..upgrade]).collect();
            Setting::all(&path.key("upgrades").item(upgrade), Rank::upgrade_keys(), &earlier)
        }
        ItemKind::ResearchItem | ItemKind::ShopItem => {
            Setting::all(&path, ResearchItem::descriptions(), &[])
        }
    }
}

/// The setting for the picture of the thing that is showing, if one is.
pub(in crate::editor) fn picture_setting(
    document: &Document,
    selection: &Selection,
) -> Option<Setting> {
    let kinds = [ItemKind::Breed, ItemKind::Tile, ItemKind::Tower];
    let kind = kinds.into_iter().find(|&kind| Page::of_items(kind) == selection.page)?;
    let names = kind.names(document.json());
    let name = names.get(selection.item(names.len()))?;
    let settings = settings_of(document, kind, name, selection.part);
    settings.into_iter().find(|setting| setting.key.name == "sprite")
}

fn rank_buttons(ui: &mut Ui, area: Rect, config: &Json, name: &str, chosen: usize) {
    let tower = ItemKind::Tower.table().key(name);
    let upgrades = tower.key("upgrades");
    let count = config.items_at(&upgrades).len();
    let chosen = chosen.min(count);
    let mut row = ButtonRow(area.at(0, 0));
    row.button(ui, "Add upgrade").sends(edit_then(move |Document { draft, .. }| {
        let upgrade = next_upgrade(draft.json(), &tower);
        draft.change_list(&tower.key("upgrades"), |list| list.push(upgrade))?;
        Ok(Command::SelectPart(count + 1))
    }));
    row.button(ui, "Remove upgrade")
        .disabled_if(chosen == 0, "Choose an upgrade first.")
        .sends(edit(move |it| it.draft.change_list(&upgrades, |list| _ = list.remove(chosen - 1))));
    row.next(8);
    for rank in 0..=count {
        let caption = if rank == 0 { "As built".into() } else { (rank + 1).to_string() };
        ui.button(row.next(if rank == 0 { 76 } else { 20 }), &format!("Rank {}", rank + 1))
            .caption(&caption)
            .on(rank == chosen)
            .hint("An upgrade changes only what you set on it.")
            .sends(Command::SelectPart(rank));
    }
}

/// A new upgrade has 50% more of each number than the last rank, so it is already worth buying.
fn next_upgrade(config: &Json, tower: &JsonPath) -> Json {
    let upgrades = config.items_at(&tower.key("upgrades"));
    let raised = |key| {
        let mut ranks = upgrades.iter().rev().chain(config.at(tower));
        let last = ranks.find_map(|rank| rank.get(key)?.as_number())?;
        Some((key, Json::literal((last * 1.5).ceil().min(100_000.0))))
    };
    Json::object(["cost", "damage", "income", "health"].into_iter().filter_map(raised))
}
