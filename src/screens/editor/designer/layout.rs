//! The designer on the screen: the enlarged frame, the pens and paints, the frames and the preview.

use super::{Designer, EASEL, Pen};
use crate::assets::sprite::Sprite;
use crate::assets::sprite::drawing::{CLEAR, Drawing, Paint, turned};
use crate::draw::colours::{self, ACCENT, QUIET};
use crate::draw::{Canvas, Rect, Rgba};
use crate::screens::editor::Editor;
use crate::screens::editor::commands::Command;
use crate::screens::editor::ui::{Row, Spot, Ui};
use crate::text::titled;
use crate::world::Point;

const SIDE_PANEL: Rect = Rect::new(470, 30, 242, 586);
const SWATCH: i32 = 30;
const PER_ROW: usize = 8;
const FRAME_MILLISECONDS: u128 = 160;

/// Four rows from light to dark, in the game's own hues.
#[rustfmt::skip]
const PAINTS: [u32; 32] = [
    0xFFFFFF, 0xFFD2B0, 0xFFA8A0, 0xFFC878, 0xFFF4AE, 0xC4F48C, 0xB8ECFF, 0xE6C4FF,
    0xC4CCD8, 0xD89C6C, 0xF05454, 0xFF9834, 0xFFCE48, 0x8EE250, 0x6ED2FA, 0xC084F4,
    0x747890, 0x96643C, 0xB82C40, 0xD0601C, 0xC89428, 0x3AAC3E, 0x3C80D2, 0x8448C0,
    0x1E1626, 0x58382C, 0x6C1C34, 0x843418, 0x786020, 0x206438, 0x284078, 0x482C78,
];
pub(super) const FIRST_PAINT: Paint = paint(PAINTS[10]);

const PENS: [(Pen, Sprite, &str); 5] = [
    (Pen::Pencil, Sprite::ToolBrush, "Pencil: the left button draws, and the right one erases."),
    (Pen::Eraser, Sprite::ToolEraser, "Eraser: makes pixels clear."),
    (Pen::Fill, Sprite::ToolFill, "Fill: paints a whole patch of like pixels."),
    (
        Pen::Recolour,
        Sprite::ToolRecolour,
        "Recolour: changes the colour that you click, everywhere and in every frame.",
    ),
    (Pen::Eyedropper, Sprite::ToolEyedropper, "Eyedropper: picks a colour from the picture."),
];

const fn paint(colour: u32) -> Paint {
    let [_, red, green, blue] = colour.to_be_bytes();
    [red, green, blue, 255]
}

impl Designer {
    pub fn lay_out(&self, editor: &Editor, ui: &mut Ui) {
        let name = self.name.rsplit('/').next().unwrap_or_default();
        ui.label(Rect::new(10, 28, 360, 30), &titled(name), ACCENT.scaled(2));
        self.lay_out_board(ui);
        self.lay_out_frames(ui);
        self.draw_preview(ui.canvas, editor);
        self.lay_out_pens(ui);
        self.lay_out_paints(ui);
        self.lay_out_changes(ui);
        let done = ui.switch(Rect::new(374, 30, 76, 26), "Done", true);
        done.hint("Esc Back. The picture is part of the game already.")
            .does(|editor| editor.designer = None);
    }

    fn lay_out_board(&self, ui: &mut Ui) {
        let (board, zoom) = (self.board(), self.zoom());
        let square = |(x, y): (usize, usize)| {
            Rect::new(board.x + x as i32 * zoom, board.y + y as i32 * zoom, zoom, zoom)
        };
        ui.canvas.rectangle(board, Rgba::opaque(150, 142, 156));
        let side = self.drawing.side;
        for y in 0..side {
            for x in (y % 2..side).step_by(2) {
                ui.canvas.rectangle(square((x, y)), Rgba::opaque(164, 156, 170));
            }
        }
        draw_frame(ui.canvas, &self.drawing, self.frame, board.at(0, 0), zoom);
        if self.is_mirrored {
            ui.canvas.rectangle(Rect { x: board.middle().x - 1, width: 2, ..board }, colours::GOLD);
        }
        if let Some(at) = ui.pointer.filter(|&at| board.contains(at)) {
            ui.canvas.outline(square(self.pixel_nearest(at)).grown(1), 3, colours::INK);
            ui.canvas.outline(square(self.pixel_nearest(at)), 1, colours::CREAM);
        }
        let help = PENS.iter().find(|&&(pen, ..)| pen == self.pen).map_or("", |pen| pen.2);
        // With a deed, the arrow keys can come to it.
        ui.spot(board).hint(help).does(|_| {});
    }

    fn lay_out_frames(&self, ui: &mut Ui) {
        let count = self.drawing.frames.len();
        let zoom = (44 / self.drawing.side as i32).max(1);
        for frame in 0..count {
            let area = Rect::new(EASEL.x + 55 * frame as i32, 520, 52, 52);
            ui.ground(area, frame == self.frame);
            let margin = (area.width - zoom * self.drawing.side as i32) / 2;
            draw_frame(ui.canvas, &self.drawing, frame, area.at(margin, margin), zoom);
            let spot =
                ui.spot(area).hint("A creature's frames are its steps. A tower's are its ranks.");
            sets(spot, move |designer| designer.frame = frame);
        }
        let mut row = Row(Point::new(EASEL.x, 582));
        if count < Drawing::MOST_FRAMES {
            let add = row.button(ui, "Add a frame").hint("A copy of this one, to change a little.");
            changes(add, |designer| {
                let copy = designer.drawing.frames[designer.frame].clone();
                designer.frame += 1;
                designer.drawing.frames.insert(designer.frame, copy);
                designer.is_on_all = false;
            });
        }
        if count > 1 {
            changes(row.button(ui, "Remove it").hint("Take this frame out."), |designer| {
                designer.drawing.frames.remove(designer.frame);
                designer.frame = designer.frame.saturating_sub(1);
            });
            let all = row.switch(ui, "Draw on every frame", self.is_on_all);
            sets(all.hint("Switch it off to change one frame alone."), |designer| {
                designer.is_on_all = !designer.is_on_all
            });
        }
    }

    /// At the game's own size and four times that, on this level's ground.
    fn draw_preview(&self, canvas: &mut dyn Canvas, editor: &Editor) {
        let area = Rect { height: 140, ..SIDE_PANEL };
        canvas.rectangle(area, crate::draw::thumbnail::floor_of(editor.view.rules.theme));
        let frame =
            (self.age.as_millis() / FRAME_MILLISECONDS) as usize % self.drawing.frames.len();
        let side = self.drawing.side as i32;
        for (middle, zoom) in [(80, (128 / side).min(5)), (196, 1)] {
            let corner = area.at(middle - side * zoom / 2, (area.height - side * zoom) / 2);
            draw_frame(canvas, &self.drawing, frame, corner, zoom);
        }
    }

    fn lay_out_pens(&self, ui: &mut Ui) {
        let mut area = Rect::new(SIDE_PANEL.x, 180, 37, 37);
        for (pen, sprite, help) in PENS {
            let label = help.split(':').next().unwrap_or(help);
            sets(ui.icon(area, sprite, label, pen == self.pen).hint(help), move |designer| {
                designer.pen = pen
            });
            area.x += 41;
        }
        let mirror = ui.icon(area, Sprite::ToolMirror, "Mirror", self.is_mirrored);
        sets(mirror.hint("Mirror: draw both halves at once."), |designer| {
            designer.is_mirrored = !designer.is_mirrored
        });
    }

    fn lay_out_paints(&self, ui: &mut Ui) {
        let own = self.drawing.paints();
        ui.label(Rect::new(SIDE_PANEL.x, 354, 240, 18), "In the picture", QUIET);
        for (paints, top) in
            [(&PAINTS.map(paint)[..], 228), (&own[..own.len().min(3 * PER_ROW)], 374)]
        {
            for (index, &paint) in paints.iter().enumerate() {
                let (column, row) = ((index % PER_ROW) as i32, (index / PER_ROW) as i32);
                let area =
                    Rect::new(SIDE_PANEL.x + column * SWATCH, top + row * SWATCH, SWATCH, SWATCH);
                let is_marked = paint == self.paint || ui.is_pointed(area);
                ui.canvas.rectangle(area, if is_marked { colours::CREAM } else { colours::RAISED });
                ui.canvas
                    .rectangle(area.grown(if paint == self.paint { -4 } else { -1 }), Rgba(paint));
                sets(ui.spot(area), move |designer| {
                    designer.paint = paint;
                    if matches!(designer.pen, Pen::Eraser | Pen::Eyedropper) {
                        designer.pen = Pen::Pencil;
                    }
                });
            }
        }
    }

    fn lay_out_changes(&self, ui: &mut Ui) {
        let place =
            |index: i32| Rect::new(SIDE_PANEL.x + index % 2 * 122, 490 + index / 2 * 30, 118, 26);
        let hues = ui
            .button(place(0), "Next hue")
            .hint("Turns every colour at once. Six turns bring them back.");
        changes(hues, |designer| designer.drawing.recolour(turned));
        changes(ui.button(place(1), "Flip ←→").hint("Creatures face right."), |designer| {
            for frame in designer.frames_to_change() {
                designer.drawing.flip(frame);
            }
        });
        changes(ui.button(place(2), "Clear").hint("Start again, with nothing."), |designer| {
            for frame in designer.frames_to_change() {
                designer.drawing.frames[frame].fill(CLEAR);
            }
        });
        let import = ui
            .button(place(3), "From a file…")
            .hint("Type the path of a PNG, or drop one on the window.");
        import.asks(Command::TakeInFile);
        if Sprite::named(&self.name).unwrap_or(Sprite::own(0)).longest_side() != 32 {
            return;
        }
        for (index, side) in [(4, 20), (5, 32)] {
            let size =
                ui.switch(place(index), &format!("{side} by {side}"), side == self.drawing.side);
            size.hint("A tile is 20 pixels wide. A boss may have 32.");
            changes(size, move |designer| designer.drawing = designer.drawing.resized(side));
        }
    }
}

/// For a button that changes how one draws.
fn sets(spot: &mut Spot, change: impl Fn(&mut Designer) + 'static) {
    spot.does(move |editor| {
        if let Some(designer) = &mut editor.designer {
            change(designer);
        }
    });
}

/// For a button that changes the picture.
fn changes(spot: &mut Spot, change: impl Fn(&mut Designer) + 'static) {
    spot.tries(move |editor| editor.change_picture(&change));
}

fn draw_frame(canvas: &mut dyn Canvas, drawing: &Drawing, frame: usize, corner: Point, zoom: i32) {
    for (y, row) in (0..).zip(drawing.frames[frame].chunks(drawing.side)) {
        let mut x = 0;
        for run in row.chunk_by(|a, b| a == b) {
            let length = run.len() as i32;
            if run[0] != CLEAR {
                canvas.rectangle(
                    Rect::new(corner.x + x * zoom, corner.y + y * zoom, length * zoom, zoom),
                    Rgba(run[0]),
                );
            }
            x += length;
        }
    }
}
