//! The Waves page: a graph of the strength of a siege's waves, and the groups of one wave.

use super::{Page, RIGHT, Selection, item_list, level_buttons, under_list};
use crate::assets::sprite::Sprite;
use crate::draw::colours::{self, ACCENT, QUIET, TEXT};
use crate::draw::{Picture, Rect, Rgba};
use crate::editor::command::{Command, edit, edit_then};
use crate::editor::document::Document;
use crate::editor::form::{LABEL_WIDTH, ROW_HEIGHT, form, number_field, set};
use crate::editor::level_view::LevelView;
use crate::editor::map::PlacePicker;
use crate::editor::test_play::StartAt;
use crate::pack::json::Json;
use crate::pack::json_path::JsonPath;
use crate::pack::keys::Keyed;
use crate::store::draft::{ItemKind, Setting};
use crate::ui::{ButtonRow, Items, Ui};
use crate::world::siege::{Group, SiegeSettings, Wave};
use crate::world::{Movement, Point, Tile};

const GRAPH: Rect = Rect { height: 140, ..RIGHT.below(38) };
const UNDER_GRAPH: Rect = RIGHT.below(190);
const WIDEST_BAR: i32 = 44;
const BREED_COLOURS: [Rgba; 6] =
    [colours::GREEN, colours::FLAME, colours::ICE, colours::VIOLET, colours::RED, colours::GOLD];

fn waves_path(document: &Document) -> JsonPath {
    document.level_path().key("siege").key("waves")
}

pub(super) fn lay_out(ui: &mut Ui, document: &Document, selection: &Selection) {
    level_buttons(ui, Some(RIGHT), document);
    let siege = document.level_path().key("siege");
    if document.json().at(&siege).is_none() {
        ui.note(RIGHT.below(48), "This level has no waves. A tower defence needs a gate, a castle, and a road between them.");
        let area = Rect { width: 280, height: 30, ..RIGHT.below(96) };
        return ui.button(area, "Make it a tower defence").sends(edit(|it| it.draft.add_siege()));
    }
    let waves = document.json().items_at(&waves_path(document));
    let mut entries = vec![(Some(Picture::of(Sprite::KeepIcon)), "Coins and castle".to_owned())];
    for (number, wave) in (1..).zip(waves) {
        let first = wave.items_in("groups").first();
        let picture = first.and_then(|group| picture_of_group(&document.view, group));
        entries.push((picture, format!("Wave {number}")));
    }
    let chosen = selection.item(entries.len()).checked_sub(1);
    list_buttons(ui, chosen, waves.len());
    item_list(ui, selection, &entries);
    graph(ui, &document.view, chosen);
    if let Some(wave) = chosen {
        return wave_form(ui, document, wave, selection.part);
    }
    ui.button(Rect { width: 160, height: 24, ..UNDER_GRAPH }, "Remove the siege")
        .hint("Makes it a level with an exit to reach.")
        .sends(edit(|document| document.draft.remove_siege()));
    let settings = Setting::all(&siege, SiegeSettings::descriptions(), &[]);
    form(ui, UNDER_GRAPH.below(34), "siege", document, settings);
}

fn list_buttons(ui: &mut Ui, chosen: Option<usize>, count: usize) {
    const NO_WAVE: &str = "Choose a wave first.";
    let wave = chosen.unwrap_or(0);
    under_list(ui, 0, (0, 1), "Add a wave")
        .hint("Like the last one, and a little larger.")
        .sends(add_wave(None));
    under_list(ui, 1, (0, 2), "Duplicate")
        .disabled_if(chosen.is_none(), NO_WAVE)
        .sends(change_waves(wave + 1, move |waves| waves.insert(wave + 1, waves[wave].clone())));
    under_list(ui, 1, (1, 2), "Remove")
        .disabled_if(chosen.is_none(), NO_WAVE)
        .hint("With no waves left, the level is no longer a tower defence.")
        .sends(match count {
            1 => edit(|document| document.draft.remove_siege()),
            _ => change_waves(wave, move |waves| _ = waves.remove(wave)),
        });
    let later = (wave + 1).min(count.saturating_sub(1));
    for (part, label, arrow, to) in
        [(0, "Move up", "↑", wave.saturating_sub(1)), (1, "Move down", "↓", later)]
    {
        under_list(ui, 2, (part, 4), label)
            .caption(arrow)
            .disabled_if(chosen.is_none(), NO_WAVE)
            .hint("Send it earlier or later.")
            .sends(change_waves(to, move |waves| waves.swap(wave, to)));
    }
    under_list(ui, 2, (1, 2), "Play it")
        .disabled_if(chosen.is_none(), NO_WAVE)
        .hint("From this wave, with the coins that those before it pay.")
        .sends(Command::Play(StartAt::Wave(wave)));
}

fn picture_of_group(view: &LevelView, group: &Json) -> Option<Picture> {
    view.portrait(ItemKind::Breed, group.get("breed")?.as_text()?)
}

/// Each wave has a bar, with a part for each group. The height is the total health of the marchers.
fn graph(ui: &mut Ui, view: &LevelView, chosen: Option<usize>) {
    ui.canvas.rectangle(GRAPH, colours::INK);
    let Some(plan) = view.config.levels.first().and_then(|level| level.siege.as_ref()) else {
        return;
    };
    let strength = |group: &Group| {
        let breed = &view.config.breeds.table[usize::from(group.breed.0)];
        let health = breed.health + view.rules.extra_health;
        u64::from(group.count) * u64::from(health) * u64::from(group.health) / 100
    };
    let total = |wave: &Wave| wave.groups.iter().map(strength).sum::<u64>();
    let greatest = plan.waves.iter().map(total).max().unwrap_or(0).max(1);
    let caption = format!("Strength: the health of a whole wave, up to {greatest}");
    ui.canvas.text(&caption, GRAPH.at(8, 5), QUIET);
    let step = ((GRAPH.width - 16) / plan.waves.len().max(1) as i32).clamp(2, WIDEST_BAR);
    let room = Rect::new(GRAPH.x + 8, GRAPH.y + 24, step, GRAPH.height - 42);
    for (index, wave) in plan.waves.iter().enumerate() {
        let column = Rect { x: room.x + index as i32 * step, ..room };
        if chosen == Some(index) || ui.is_highlighted(column) {
            ui.canvas.rectangle(Rect { height: column.height + 17, ..column }, colours::RAISED);
        }
        let mut bottom = column.y + column.height;
        let mut so_far = 0;
        for group in &wave.groups {
            so_far += strength(group);
            let height = (so_far * room.height as u64).div_ceil(greatest) as i32;
            let top = column.y + column.height - height;
            let colour = usize::from(group.breed.0).wrapping_sub(2) % BREED_COLOURS.len();
            let part = Rect::new(column.x + step / 8, top, step - step / 4 - 1, bottom - top);
            ui.canvas.rectangle(part, BREED_COLOURS[colour]);
            bottom = top;
        }
        if step >= 20 || chosen == Some(index) {
            let style = if chosen == Some(index) { ACCENT } else { QUIET };
            let foot = column.at(step / 2, column.height + 3);
            ui.canvas.centred_text(&(index + 1).to_string(), foot, style);
        }
        // A bar has no label, because the web page already lists each wave.
        ui.region(column, "")
            .hint(format!("Wave {}: {} health in all.", index + 1, total(wave)))
            .sends(Command::OpenAt(Page::Waves, index + 1));
    }
}

fn wave_form(ui: &mut Ui, document: &Document, wave: usize, chosen: usize) {
    let path = waves_path(document).item(wave);
    let list = path.key("groups");
    let groups = document.json().items_at(&list);
    let count = groups.len();
    let chosen = chosen.min(count.saturating_sub(1));
    let mut settings = Vec::new();
    if count > 0 {
        settings = Setting::all(&list.item(chosen), Group::descriptions(), &[]);
    }
    settings.extend(Setting::all(&path, Wave::descriptions(), &[]));

    let mut row = ButtonRow(UNDER_GRAPH.at(0, 0));
    let add = edit_then(move |document| {
        let group = new_group(&document.view, None)?;
        document.draft.change_list(&path.key("groups"), |groups| groups.push(group))?;
        Ok(Command::SelectPart(count))
    });
    row.button(ui, "Add a group").hint("More enemies in the same wave.").sends(add);
    row.button(ui, "Remove this group")
        .disabled_if(count <= 1, "A wave needs at least one group.")
        .sends(edit(move |it| it.draft.change_list(&list, |groups| _ = groups.remove(chosen))));
    let size = Point::new(100, 34);
    let area = Rect { height: size.y * count.div_ceil(5) as i32, ..UNDER_GRAPH.below(30) };
    for (index, place) in ui.list(area, Items { name: "groups", count, size, chosen }) {
        let marchers = groups[index].get("count").map_or("1".into(), Json::as_typed);
        ui.item(place, &format!("Group {}", index + 1))
            .caption(&format!("×{marchers}"))
            .picture(picture_of_group(&document.view, &groups[index]))
            .on(index == chosen)
            .hint("A group: enemies of one kind, one after another.")
            .sends(Command::SelectPart(index));
    }
    let mut area = UNDER_GRAPH.below(area.height + 34);
    if let Some(gate) = settings.iter().position(|setting| setting.key.name == "gate") {
        gate_row(ui, Rect { height: ROW_HEIGHT - 2, ..area }, document, settings.remove(gate));
        area = area.below(ROW_HEIGHT);
    }
    form(ui, area, "wave", document, settings);
}

/// "-" and "+" go through the gates that the map has, and a press picks one on the map.
fn gate_row(ui: &mut Ui, area: Rect, document: &Document, setting: Setting) {
    let gates: Vec<_> = document.view.things.cells_where(|it| it.tile() == Tile::Gate).collect();
    let (label, count) = (setting.key.title(), gates.len());
    // 0 stands for every gate.
    let number = setting.value(document.json()).as_number().unwrap_or(0.0) as usize;
    let choose = move |number: usize| set(&setting, (number > 0).then(|| Json::literal(number)));
    let [less, more] = [number.min(count + 1) + count, number.min(count) + 1];
    let steps = [less, more].map(|number| choose(number % (count + 1)));
    let text = if number == 0 { "all gates".into() } else { format!("gate {number} of {count}") };
    let pick = PlacePicker::open("Which gate?", move |cell| match gates.binary_search(&cell) {
        Ok(index) => choose(index + 1),
        Err(_) => edit(|_| Err("That is not a gate.".into())),
    });
    ui.label(area, &label, TEXT);
    let field = Rect { width: area.width - LABEL_WIDTH - 30, ..area.beyond(LABEL_WIDTH) };
    number_field(ui, field, &label, &text, steps)
        .hint("Where this group comes in. Press it to pick a gate on the map.")
        .sends(pick);
}

/// The command that changes the list of waves, and then selects the wave at the index `chosen`.
fn change_waves(chosen: usize, change: impl Fn(&mut Vec<Json>) + 'static) -> Command {
    edit_then(move |document| {
        document.draft.change_list(&waves_path(document), &change)?;
        Ok(Command::OpenAt(Page::Waves, chosen + 1))
    })
}

/// Returns a group of five of `breed`, or else of the pack's newest marcher.
fn new_group(view: &LevelView, breed: Option<&str>) -> Result<Json, String> {
    let newest = view.config.breeds.table.iter().rfind(|breed| breed.movement == Movement::March);
    let breed = breed.or(newest.map(|breed| &*breed.name));
    let breed = breed.ok_or("no enemy of this game marches yet")?;
    Ok(Json::object([("breed", Json::text(breed)), ("count", Json::literal(5))]))
}

/// The new wave has only `breed`. With no breed, it is like the last wave but 25% larger.
pub(super) fn add_wave(breed: Option<String>) -> Command {
    edit_then(move |document| {
        let waves = document.json().items_at(&waves_path(document));
        let mut wave = waves.last().cloned().unwrap_or(Json::object([]));
        if breed.is_some() || waves.is_empty() {
            wave.set("groups", Json::list([new_group(&document.view, breed.as_deref())?]));
        } else {
            for group in wave.list_mut("groups") {
                let count = group.get("count").and_then(Json::as_number).unwrap_or(1.0);
                group.set("count", Json::literal((count * 1.25).ceil().min(1000.0)));
            }
        }
        Ok(change_waves(waves.len(), move |waves| waves.push(wave.clone())))
    })
}
