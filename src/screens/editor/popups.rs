//! Things to choose from, on a panel over the page.

use super::Editor;
use super::commands::{Command, Outset};
use super::pages::Page;
use super::painter::Painter;
use super::ui::{Items, Outcome, Scroller, Spot, Ui};
use super::view::View;
use crate::assets::sprite::Sprite;
use crate::draw::colours::{ACCENT, TEXT};
use crate::draw::{self, MAP, Part, Picture, Rect, thumbnail};
use crate::store::draft::{Genre, Preset};
use crate::text::titled;
use crate::world::{Direction, Hero, Point};
use std::rc::Rc;

/// It lays itself out, as a page does.
pub(super) type Popup = Rc<dyn Fn(&Editor, &mut Ui)>;

const TALLEST: i32 = 520;
const ROW_HEIGHT: i32 = 32;
const COLUMN_WIDTH: i32 = 220;
const PRESET: Point = Point::new(164, 172);

/// A panel with a title and a way out. Returns the room inside it, of this `size` or as high as fits.
pub(super) fn frame(ui: &mut Ui, title: &str, size: Point) -> Rect {
    let width = size.x.max(ACCENT.scaled(2).width(title) + 80).min(MAP.width - 48) + 24;
    let height = size.y.min(TALLEST) + 58;
    let area = Rect::new((MAP.width - width) / 2, (MAP.height - 20 - height) / 2, width, height);
    draw::dim_map(ui.canvas);
    draw::panel(ui.canvas, area);
    ui.canvas.describe(Part::Words(title));
    ui.spot(area);
    ui.label(Rect::new(area.x + 12, area.y + 8, width - 90, 30), title, ACCENT.scaled(2));
    ui.closing = Some(Rect::new(area.x + width - 72, area.y + 10, 60, 24));
    Rect::new(area.x + 12, area.y + 48, width - 24, height - 58)
}

/// Places for `count` buttons, in as few columns as hold them.
pub(super) fn rows(ui: &mut Ui, title: &str, count: usize) -> Vec<(usize, Rect)> {
    let columns = count.div_ceil((TALLEST / ROW_HEIGHT) as usize).clamp(1, 3);
    let size =
        Point::new(columns as i32 * COLUMN_WIDTH, count.div_ceil(columns) as i32 * ROW_HEIGHT);
    let inside = frame(ui, title, size);
    let size = Point::new(inside.width / columns as i32, ROW_HEIGHT);
    ui.list(inside, Items::on_popup(count, size))
}

/// Places for `count` things of one size, each under the last.
pub(super) fn column(ui: &mut Ui, title: &str, count: usize, size: Point) -> Vec<(usize, Rect)> {
    let inside = frame(ui, title, Point::new(size.x, size.y * count as i32));
    ui.list(inside, Items::on_popup(count, size))
}

/// A row of the popup "Play from".
#[derive(Clone, Copy)]
enum Way {
    Place,
    Start,
    /// Counted from 1.
    Wave(usize),
    As(Hero),
}

impl Editor {
    pub(super) fn show(&mut self, popup: impl Fn(&Self, &mut Ui) + 'static) {
        self.popup = Some(Rc::new(move |editor, ui| {
            popup(editor, ui);
            // Last, so that the first arrow key comes to a choice.
            if let Some(area) = ui.closing.take() {
                ui.button(area, "Close").does(|_| {});
            }
        }));
        self.focus.follow(Scroller::Popup);
    }

    pub(in crate::screens) fn offer_genres(&mut self) {
        self.show(|_, ui| {
            let size = Point::new(600, 64);
            for (index, area) in column(ui, "What kind of game?", Genre::ALL.len(), size) {
                let genre = Genre::ALL[index];
                let traits = genre.traits();
                ui.name(area, traits.title, false);
                ui.ground(area, false);
                ui.canvas.sprite(Picture::of(traits.sprite).scaled(2), area.at(22, 21));
                ui.canvas.text(traits.title, area.at(68, 6), ACCENT.scaled(2));
                ui.canvas.text(traits.about, area.at(68, 40), TEXT);
                ui.spot(area).does(move |editor| editor.offer_first_maps(genre));
            }
        });
    }

    fn offer_first_maps(&mut self, genre: Genre) {
        let presets = genre.presets();
        self.show(move |_, ui| {
            for (index, area) in preset_places(ui, "Choose the first map", presets.len()) {
                let preset = presets[index].clone();
                preset_button(ui, area, &preset).tries(move |editor| {
                    editor.draft.begin_with(&preset, |layout| editor.storage.is_taken(layout))?;
                    let view = View::of(&editor.draft, &editor.storage, &mut editor.pictures);
                    editor.painter = Painter::new(view.first_brush());
                    editor.open(Page::Map);
                    Ok(())
                });
            }
        });
    }

    /// Those of this level's kind first. A duel has only its own kind, and no other pack has that.
    pub(super) fn offer_levels(&mut self) {
        let own = self.view.genre;
        let mut genres = Genre::ALL.to_vec();
        genres.retain(|&genre| (genre == Genre::Duel) == (own == Genre::Duel));
        genres.sort_by_key(|&genre| genre != own);
        let presets: Vec<_> = genres.into_iter().flat_map(Genre::presets).collect();
        self.show(move |_, ui| {
            let count = presets.len() + usize::from(own != Genre::Duel);
            for (index, area) in preset_places(ui, "Add a level", count) {
                let Some(preset) = presets.get(index).cloned() else {
                    let blank = ui
                        .button(area, "A blank map")
                        .hint("With a start and an exit, and this level's rules.");
                    blank.tries(|editor| editor.add_level(None));
                    continue;
                };
                preset_button(ui, area, &preset)
                    .tries(move |editor| editor.add_level(Some(&preset)));
            }
        });
    }

    fn add_level(&mut self, preset: Option<&Preset>) -> Outcome {
        let is_taken = |layout: &str| self.storage.is_taken(layout);
        self.focus.follow(Scroller::Things);
        match preset {
            Some(preset) => self.draft.add_preset(preset, is_taken),
            None => self.draft.add_level(is_taken),
        }
    }

    pub(super) fn offer_outsets(&mut self) {
        self.show(|editor, ui| {
            let mut ways = vec![Way::Place, Way::Start];
            if let Some(plan) = editor.view.level().and_then(|level| level.siege.as_ref()) {
                ways.extend((2..=plan.waves.len()).map(Way::Wave));
            }
            if editor.view.rules.is_walked() {
                ways.extend(Hero::ALL.into_iter().filter(|hero| hero.walks()).map(Way::As));
            }
            for (index, area) in rows(ui, "Play from", ways.len()) {
                editor.lay_out_way(ui, area, ways[index]);
            }
        });
    }

    fn lay_out_way(&self, ui: &mut Ui, area: Rect, way: Way) {
        let play = Some(Picture::of(Sprite::ToolPlay));
        match way {
            Way::Place => {
                let spot = ui.item(area, Some(Picture::of(Sprite::Flag)), "A place…", false);
                spot.hint("The hero starts at the cursor, or where you click.").does(|editor| {
                    editor.pick_place("Play from where?", |editor, cell| {
                        editor.wish = Some(Command::Try(Outset::Place(cell)));
                        Ok(())
                    })
                });
            }
            Way::Start => ui.item(area, play, "The start", false).asks(Command::Try(Outset::Start)),
            Way::Wave(wave) => {
                let spot = ui.item(area, play, &format!("Wave {wave}"), false);
                spot.hint("With all the coins that the waves before it would have paid.");
                spot.asks(Command::Try(Outset::After(wave - 1)));
            }
            Way::As(hero) => {
                let picture = Picture::of(draw::hero_sprite(hero, Direction::Right));
                let is_on = self.view.rules.hero(self.hero) == hero;
                let spot = ui.item(area, Some(picture), &format!("As the {}", hero.name()), is_on);
                spot.hint("For Play and Solve too.").stays();
                spot.does(move |editor| editor.hero = Some(hero));
            }
        }
    }
}

fn preset_places(ui: &mut Ui, title: &str, count: usize) -> Vec<(usize, Rect)> {
    let size = Point::new(PRESET.x * count.min(4) as i32 + 16, PRESET.y * count.div_ceil(4) as i32);
    let inside = frame(ui, title, size);
    ui.list(inside, Items::on_popup(count, PRESET))
}

fn preset_button<'u>(ui: &'u mut Ui, area: Rect, preset: &Preset) -> &'u mut Spot {
    ui.name(area, &titled(preset.name()), false);
    ui.ground(area, false);
    let corner = area.at((area.width - thumbnail::area(Point::default(), 4).width) / 2, 8);
    thumbnail::draw(ui.canvas, &preset.things(), preset.rules().theme, corner, 4);
    ui.canvas.centred_text(&titled(preset.name()), area.at(area.width / 2, 148), TEXT);
    let traits = preset.genre.traits();
    ui.spot(area).hint(format!("{}: {}", traits.title, traits.about))
}
