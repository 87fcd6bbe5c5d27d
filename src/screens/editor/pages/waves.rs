//! A level's siege: a graph of its waves' strength, and the groups of one wave.

use super::{Page, RIGHT, under_list};
use crate::assets::sprite::Sprite;
use crate::draw::colours::{self, ACCENT, QUIET};
use crate::draw::{Picture, Rect, Rgba};
use crate::pack::json::Json;
use crate::pack::json_path::JsonPath;
use crate::pack::keys::Keyed;
use crate::screens::editor::Editor;
use crate::screens::editor::commands::{Command, Outset};
use crate::screens::editor::ui::{Items, Outcome, Row, Scroller, Ui};
use crate::store::draft::{Family, Genre, Setting};
use crate::world::siege::{Group, Plan, Wave};
use crate::world::{Movement, Point};

const GRAPH: Rect = Rect { height: 140, ..RIGHT.below(38) };
const WIDEST_BAR: i32 = 44;
const BREED_COLOURS: [Rgba; 6] =
    [colours::GREEN, colours::FLAME, colours::ICE, colours::VIOLET, colours::RED, colours::GOLD];

impl Editor {
    fn waves_path(&self) -> JsonPath {
        self.level_path().key("siege").key("waves")
    }

    pub(super) fn lay_out_waves(&self, ui: &mut Ui) {
        self.lay_out_level_switch(ui, RIGHT);
        let json = self.draft.json();
        let siege = self.level_path().key("siege");
        if json.at(&siege).is_none() {
            ui.note(RIGHT.below(48), "This level has no waves. A tower defence needs a gate, a keep, and a road between them.");
            let area = Rect { width: 280, height: 30, ..RIGHT.below(96) };
            let button = ui.button(area, "Make it a tower defence");
            return button.tries(|editor| editor.draft.besiege());
        }
        let waves = json.items_at(&self.waves_path());
        let mut things = vec![(Some(Picture::of(Sprite::KeepIcon)), "Coins and keep".to_owned())];
        for (number, wave) in (1..).zip(waves) {
            let first = wave.items_in("groups").first();
            let picture = first.and_then(|group| self.picture_of_group(group));
            things.push((picture, format!("Wave {number}")));
        }
        let chosen = self.lay_out_list(ui, 3, &things).checked_sub(1);
        let add =
            under_list(ui, 2, (0, 1), "Add a wave").hint("Like the last one, and a little larger.");
        add.tries(|editor| editor.add_wave(None));
        self.lay_out_graph(ui, chosen);
        let area = RIGHT.below(GRAPH.y + GRAPH.height + 12 - RIGHT.y);
        match chosen {
            Some(wave) => {
                self.lay_out_wave_buttons(ui, wave, waves.len());
                self.lay_out_wave(ui, area, wave);
            }
            None => {
                self.form(ui, area, Setting::all(&siege, Plan::descriptions(), &[]));
                let off = under_list(ui, 0, (0, 1), "Remove the siege")
                    .hint("Makes it a level with an exit to reach.");
                off.tries(|editor| editor.draft.lift_siege());
            }
        }
    }

    fn picture_of_group(&self, group: &Json) -> Option<Picture> {
        self.portrait(Family::Breed, group.get("breed")?.as_text()?)
    }

    /// A bar for each wave, and a part of it for each group: its marchers' health, all added up.
    fn lay_out_graph(&self, ui: &mut Ui, chosen: Option<usize>) {
        ui.canvas.rectangle(GRAPH, colours::INK);
        let Some(plan) = self.view.config.levels.first().and_then(|level| level.siege.as_ref())
        else {
            return;
        };
        let strength = |group: &Group| {
            let health = self.view.config.breeds.table[usize::from(group.breed.0)].health
                + self.view.rules.extra_health;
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
            if chosen == Some(index) || ui.is_pointed(column) {
                ui.canvas.rectangle(Rect { height: column.height + 17, ..column }, colours::RAISED);
            }
            let mut bottom = column.y + column.height;
            let mut so_far = 0;
            for group in &wave.groups {
                so_far += strength(group);
                let top = column.y + column.height
                    - (so_far * room.height as u64).div_ceil(greatest) as i32;
                let colour =
                    BREED_COLOURS[usize::from(group.breed.0).wrapping_sub(2) % BREED_COLOURS.len()];
                let part = Rect::new(column.x + step / 8, top, step - step / 4 - 1, bottom - top);
                ui.canvas.rectangle(part, colour);
                bottom = top;
            }
            if step >= 20 || chosen == Some(index) {
                let style = if chosen == Some(index) { ACCENT } else { QUIET };
                let foot = column.at(step / 2, column.height + 3);
                ui.canvas.centred_text(&(index + 1).to_string(), foot, style);
            }
            let spot =
                ui.spot(column).hint(format!("Wave {}: {} health in all.", index + 1, total(wave)));
            spot.does(move |editor| editor.select_and_show(index + 1));
        }
    }

    fn lay_out_wave_buttons(&self, ui: &mut Ui, wave: usize, count: usize) {
        under_list(ui, 1, (0, 2), "Duplicate").tries(move |editor| {
            editor.change_waves(wave + 1, |waves| waves.insert(wave + 1, waves[wave].clone()))
        });
        under_list(ui, 1, (1, 2), "Remove").tries(move |editor| match count {
            1 => Err("a tower defence needs at least one wave".into()),
            _ => editor.change_waves(wave, |waves| _ = waves.remove(wave)),
        });
        for (part, arrow, to) in
            [(0, "↑", wave.saturating_sub(1)), (1, "↓", (wave + 1).min(count - 1))]
        {
            let spot = under_list(ui, 0, (part, 4), arrow).hint("Send it earlier or later.");
            spot.tries(move |editor| editor.change_waves(to, |waves| waves.swap(wave, to)));
        }
        let play = under_list(ui, 0, (1, 2), "Play it")
            .hint("From this wave, with the coins that those before it pay.");
        play.asks(Command::Try(Outset::After(wave)));
    }

    fn lay_out_wave(&self, ui: &mut Ui, area: Rect, wave: usize) {
        let path = self.waves_path().item(wave);
        let list = path.key("groups");
        let groups = self.draft.json().items_at(&list);
        let chosen = self.selection.part.min(groups.len().saturating_sub(1));
        let size = Point::new(100, 34);
        let chips = Rect { height: size.y * groups.len().div_ceil(5) as i32, ..area };
        for (index, place) in
            ui.list(chips, Items { scroller: Scroller::Popup, count: groups.len(), size, chosen })
        {
            let count = groups[index].get("count").map_or("1".into(), Json::as_typed);
            let picture = self.picture_of_group(&groups[index]);
            let spot = ui.item(place, picture, &format!("×{count}"), index == chosen);
            spot.hint("A group: marchers of one breed, one after another.");
            spot.does(move |editor| editor.selection.part = index);
        }
        let area = area.below(chips.height + 2);
        let mut row = Row(area.at(0, 0));
        let (added_to, count) = (list.clone(), groups.len());
        let add = row.button(ui, "Add a group").hint("More marchers in the same wave.");
        add.tries(move |editor| {
            let group = editor.group_of(None)?;
            editor.draft.change_list(&added_to, |groups| groups.push(group))?;
            editor.selection.part = count;
            Ok(())
        });
        let mut settings = Vec::new();
        if count > 0 {
            settings = Setting::all(&list.item(chosen), Group::descriptions(), &[]);
        }
        settings.extend(Setting::all(&path, Wave::descriptions(), &[]));
        if count > 1 {
            let remove = row.button(ui, "Remove this group");
            remove.tries(move |editor| {
                editor.draft.change_list(&list, |groups| _ = groups.remove(chosen))
            });
        }
        self.form(ui, area.below(34), settings);
    }

    /// And then shows the wave at `chosen`.
    fn change_waves(&mut self, chosen: usize, change: impl FnOnce(&mut Vec<Json>)) -> Outcome {
        self.draft.change_list(&self.waves_path(), change)?;
        self.open_at(Page::Waves, chosen + 1);
        Ok(())
    }

    /// Five of `breed`, or else of the pack's newest marcher.
    fn group_of(&self, breed: Option<&str>) -> Result<Json, String> {
        let newest =
            self.view.config.breeds.table.iter().rfind(|breed| breed.movement == Movement::March);
        let breed = breed
            .or(newest.map(|breed| &*breed.name))
            .ok_or("no enemy of this pack marches yet")?;
        Ok(Json::object([("breed", Json::text(breed)), ("count", Json::literal(5))]))
    }

    /// Of `breed` alone, or else a quarter larger than the last.
    pub(super) fn add_wave(&mut self, breed: Option<&str>) -> Outcome {
        if self.view.genre != Genre::Siege {
            return Err("this level is no tower defence".into());
        }
        let waves = self.draft.json().items_at(&self.waves_path());
        let mut wave = waves.last().cloned().unwrap_or(Json::object([]));
        if breed.is_some() || waves.is_empty() {
            wave.set("groups", Json::list([self.group_of(breed)?]));
        } else {
            for group in wave.list_mut("groups") {
                let count = group.get("count").and_then(Json::as_number).unwrap_or(1.0);
                group.set("count", Json::literal((count * 1.25).ceil().min(1000.0)));
            }
        }
        self.change_waves(waves.len(), |waves| waves.push(wave))
    }
}
