//! The popups that ask for a map's size. Each press shows the popup again with the new numbers, and
//! only its last button changes the game.

use crate::draw::colours::{QUIET, TEXT};
use crate::draw::{Rect, thumbnail};
use crate::editor::command::{Command, edit, edit_then, prompt};
use crate::editor::form::number_field;
use crate::editor::level_view::LevelView;
use crate::editor::popups::{self, Popup, Stays};
use crate::pack::symbols::Thing;
use crate::store::draft::{Genre, Margins};
use crate::ui::Ui;
use crate::world::{Direction, Grid, Point, Size, Theme, Tile};
use std::rc::Rc;

const PANEL_SIZE: Point = Point::new(560, 276);
/// A blank map needs room for its wall, its hero and its goal.
const SMALLEST_BLANK: usize = 5;

/// `command_for` makes the map once its size is chosen.
pub(in crate::editor) fn for_blank_map(
    genre: Genre,
    size: Size,
    command_for: impl Fn(Size) -> Command + 'static,
) -> Popup {
    let sides = [size.columns, size.rows].map(|tiles| tiles.max(SMALLEST_BLANK));
    blank_map(genre, sides, Rc::new(command_for))
}

fn blank_map(genre: Genre, sides: [usize; 2], command_for: Rc<dyn Fn(Size) -> Command>) -> Popup {
    let size = match sides == [Size::CLASSIC.columns, Size::CLASSIC.rows] {
        true => Size::CLASSIC,
        false => Size::without_border(sides[0], sides[1]),
    };
    let things = genre.blank_map(size);
    Popup::new(move |ui, _, _| {
        let (least, most) = (SMALLEST_BLANK, Size::MAX_SIDE);
        let area = frame(ui, "How large is the map?", &things, Theme::Classic);
        for (index, label) in ["Width", "Height"].into_iter().enumerate() {
            let command_for = command_for.clone();
            row(ui, area, index, label, sides[index] as i32, move |tiles, _| {
                let mut sides = sides;
                let tiles = usize::try_from(tiles).ok().filter(|it| (least..=most).contains(it));
                sides[index] = tiles.ok_or(format!("Choose from {least} to {most} tiles."))?;
                Ok(blank_map(genre, sides, command_for.clone()))
            });
        }
        last_button(ui, area, "Make the map", command_for(size), "You can resize it later.");
    })
    .staying(Stays::UntilAnswered)
}

/// The new map is worked out here and not in each frame, because that is slow on a large map.
pub(super) fn resize(margins: Margins, view: &LevelView) -> Result<Popup, String> {
    let (ground, legend, theme) = (view.board().ground, &view.config.legend, view.rules.theme);
    let things = legend.things(&margins.applied_to(&view.grid, ground, legend)?);
    let is_cut_off = |&kind: &Thing| {
        view.things.count(|it| it == kind) > 0 && things.count(|it| it == kind) == 0
    };
    let needed = [Thing::Start, Thing::Tile(Tile::Exit), Thing::Tile(Tile::Keep)];
    let note = match needed.into_iter().find(is_cut_off) {
        Some(lost) => format!("Careful: this cuts off the {}.", view.config.entry(lost).name),
        None => "A number below 0 takes tiles away.".into(),
    };
    let popup = Popup::new(move |ui, _, _| {
        let area = frame(ui, "Resize the map", &things, theme);
        let sides = [
            (Direction::Left, "Add on the left"),
            (Direction::Right, "Add on the right"),
            (Direction::Up, "Add at the top"),
            (Direction::Down, "Add at the bottom"),
        ];
        for (index, (side, label)) in sides.into_iter().enumerate() {
            row(ui, area, index, label, margins[side], move |tiles, view| {
                let mut margins = margins;
                margins[side] = tiles;
                resize(margins, view)
            });
        }
        let apply = edit(move |it| it.draft.resize(margins, ground));
        last_button(ui, area, "Resize it", apply, &note);
    });
    Ok(popup.staying(Stays::UntilAnswered))
}

/// Draws the panel and the map as it would be. Returns the room beside the map.
fn frame(ui: &mut Ui, title: &str, things: &Grid<Thing>, theme: Theme) -> Rect {
    let inside = popups::frame(ui, title, PANEL_SIZE);
    let picture = thumbnail::area(inside.at(0, 0), 7);
    if ui.canvas.is_visible() {
        thumbnail::draw(ui.canvas, things, theme, inside.at(0, 0), 7);
    }
    let size = format!("{} by {} tiles", things.size().columns, things.size().rows);
    ui.canvas.centred_text(&size, picture.at(picture.width / 2, picture.height + 16), TEXT);
    ui.describe(size);
    ui.focus_next_control();
    inside.beyond(picture.width + 20)
}

/// A number of tiles. `with` returns the popup that has another number.
fn row(
    ui: &mut Ui,
    area: Rect,
    index: usize,
    label: &str,
    tiles: i32,
    with: impl Fn(i32, &LevelView) -> Result<Popup, String> + Clone + 'static,
) {
    let area = Rect { height: 28, ..area.below(36 * index as i32) };
    let change = move |tiles: Option<i32>| {
        let with = with.clone();
        edit_then(move |it| {
            with(tiles.ok_or("Type a whole number.")?, &it.view).map(Command::ShowPopup)
        })
    };
    ui.label(area, label, TEXT);
    let (field, text) = (area.beyond(152), tiles.to_string());
    let steps = [tiles - 1, tiles + 1].map(Some).map(&change);
    let typed = move |typed: String| change(typed.trim().parse().ok());
    number_field(ui, field, label, &text, steps).sends(prompt(
        [label, "A number of tiles.", &text],
        Some(field),
        typed,
    ));
}

fn last_button(ui: &mut Ui, area: Rect, label: &str, command: Command, note: &str) {
    ui.paragraph(Rect { height: 40, ..area.below(area.height - 84) }, note, QUIET);
    ui.button(Rect { height: 32, ..area.below(area.height - 40) }, label).sends(command);
}
