//! The levels in their order, and the rules of one.

use super::{LEFT, Page, RIGHT, pack, under_list};
use crate::draw::colours::{ACCENT, TEXT};
use crate::draw::{Rect, thumbnail};
use crate::pack::config::LevelEntry;
use crate::pack::json::Json;
use crate::pack::keys::Keyed;
use crate::screens::editor::Editor;
use crate::screens::editor::dialog::Prompt;
use crate::screens::editor::ui::{Items, Row, Scroller, Ui};
use crate::store::draft::{Genre, Setting};
use crate::text::names::Named;
use crate::world::{Point, Theme};

/// A siege takes no notice of these, nor the ball of those.
const NOT_IN_SIEGE: [&str; 3] = ["time_limit", "keep_map", "crates_crush"];
const FOR_BALL: [&str; 4] = ["hero", "time_limit", "keep_map", "darkness"];

impl Editor {
    pub(super) fn lay_out_levels(&self, ui: &mut Ui) {
        self.lay_out_thumbnails(ui);
        self.lay_out_level_buttons(ui);
        let picture = thumbnail::area(RIGHT.at(0, 0), 4);
        thumbnail::draw(ui.canvas, &self.view.things(), self.view.rules.theme, picture.at(0, 0), 4);
        let beside = RIGHT.beyond(picture.width + 14);
        ui.heading(beside, &self.level_name(self.draft.level));
        let traits = self.view.genre.traits();
        ui.note(
            Rect { height: 60, ..beside.below(38) },
            &format!("{}. {}", traits.title, traits.about),
        );
        let mut row = Row(beside.at(0, 108));
        row.button(ui, "Paint the map").does(|editor| editor.open(Page::Map));
        if self.view.genre == Genre::Siege {
            row.button(ui, "Its waves").does(|editor| editor.open(Page::Waves));
        }
        row.button(ui, "Its goal").does(|editor| editor.open(Page::Triggers));

        let mut rules = pack::rule_keys();
        rules.retain(|key| match self.view.genre {
            Genre::Siege => !NOT_IN_SIEGE.contains(&key.name),
            Genre::Gold => FOR_BALL.contains(&key.name),
            _ => true,
        });
        let name =
            LevelEntry::descriptions().into_iter().filter(|key| key.name == "name").collect();
        let mut settings = Setting::all(&self.level_path(), name, &[]);
        settings.extend(Setting::all(&self.level_path(), rules, &[self.draft.json()]));
        self.form(ui, RIGHT.below(picture.height + 12), settings);
    }

    fn lay_out_thumbnails(&self, ui: &mut Ui) {
        let legend = &self.view.config.legend;
        let area = Rect { height: LEFT.height - 88, ..LEFT };
        let (count, chosen) = (self.draft.level_count(), self.draft.level);
        let items =
            Items { scroller: Scroller::Things, count, size: Point::new(area.width, 82), chosen };
        for (level, place) in ui.list(area, items) {
            let things = legend.things(&self.draft.grid_of(level, legend));
            let theme = self.draft.levels()[level].get("theme").or(self.draft.json().get("theme"));
            let theme =
                theme.and_then(Json::as_text).and_then(Theme::named).unwrap_or(Theme::Classic);
            ui.ground(place, level == chosen);
            thumbnail::draw(ui.canvas, &things, theme, place.at(6, 7), 2);
            let words = place.beyond(84);
            ui.canvas.text(&(level + 1).to_string(), words.at(0, 8), ACCENT);
            ui.paragraph(words.below(26), &self.level_name(level), TEXT);
            ui.spot(place).does(move |editor| editor.draft.level = level);
        }
    }

    fn lay_out_level_buttons(&self, ui: &mut Ui) {
        let add = under_list(ui, 2, (0, 1), "Add a level…")
            .hint("From a map that works, or a blank one.");
        add.does(Self::offer_levels);
        let copy =
            under_list(ui, 1, (0, 2), "Duplicate").hint("With its map, rules, waves and triggers.");
        copy.tries(|editor| {
            editor.focus.follow(Scroller::Things);
            editor.draft.copy_level(|layout| editor.storage.is_taken(layout))
        });
        let remove = under_list(ui, 1, (1, 2), "Remove")
            .hint("Takes it out of the pack. Its file is not deleted.");
        remove.tries(|editor| match editor.draft.level_count() {
            1 => Err("a pack needs at least one level".into()),
            _ => {
                editor.draft.remove_level();
                Ok(())
            }
        });
        let level = self.draft.level;
        for (part, arrow, to) in [(0, "↑", level.saturating_sub(1)), (1, "↓", level + 1)] {
            let spot = under_list(ui, 0, (part, 4), arrow).hint("Move it in the order of play.");
            spot.does(move |editor| editor.move_level(to));
        }
        let anywhere = under_list(ui, 0, (1, 2), "Move to…");
        anywhere.hint("To any place in the order of play.").does(Self::ask_for_place);
    }

    fn ask_for_place(&mut self) {
        let count = self.draft.level_count();
        let range = format!("a number from 1 to {count}");
        let now = (self.draft.level + 1).to_string();
        let prompt = Prompt::new("Its new place", &format!("It takes {range}."), now);
        self.ask(prompt, move |editor, typed| {
            let to = typed.trim().parse::<usize>().ok().filter(|to| (1..=count).contains(to));
            editor.move_level(to.ok_or(format!("Expected {range}."))? - 1);
            Ok(())
        });
    }

    fn move_level(&mut self, to: usize) {
        self.draft.move_level(to);
        self.focus.follow(Scroller::Things);
    }
}
