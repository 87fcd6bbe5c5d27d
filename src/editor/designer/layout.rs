//! The designer's screen: the enlarged frame, the pens and colours, the frames and the preview.

use super::{DRAWING_AREA, Designer, DesignerChange, Pen};
use crate::assets::sprite::Sprite;
use crate::assets::sprite::drawing::{CLEAR, Drawing, PixelColour, hue_shifted};
use crate::draw::colours::{self, QUIET};
use crate::draw::{Canvas, Picture, Rect, Rgba, thumbnail};
use crate::editor::command::Command;
use crate::editor::import;
use crate::text::titled;
use crate::ui::{ButtonRow, KeyboardMode, TouchMode, Ui, UiKey};
use crate::world::{Point, Theme};

const SIDE_PANEL: Rect = Rect::new(470, 30, 242, 586);
const SWATCH: i32 = 30;
const FRAME_MILLISECONDS: u128 = 160;

const HUES: [&str; 8] = ["grey", "brown", "red", "orange", "yellow", "green", "blue", "purple"];
const SHADES: [&str; 4] = ["Pale", "Bright", "Deep", "Dark"];
/// The palette has a row for each shade and a column for each hue.
#[rustfmt::skip]
const PALETTE: [u32; 32] = [
    0xFFFFFF, 0xFFD2B0, 0xFFA8A0, 0xFFC878, 0xFFF4AE, 0xC4F48C, 0xB8ECFF, 0xE6C4FF,
    0xC4CCD8, 0xD89C6C, 0xF05454, 0xFF9834, 0xFFCE48, 0x8EE250, 0x6ED2FA, 0xC084F4,
    0x747890, 0x96643C, 0xB82C40, 0xD0601C, 0xC89428, 0x3AAC3E, 0x3C80D2, 0x8448C0,
    0x1E1626, 0x58382C, 0x6C1C34, 0x843418, 0x786020, 0x206438, 0x284078, 0x482C78,
];
pub(super) const FIRST_COLOUR: PixelColour = opaque(PALETTE[10]);

#[rustfmt::skip]
const PENS: [(Pen, &str, Sprite, &str); 5] = [
    (Pen::Pencil, "Pencil", Sprite::ToolBrush, "draws in the chosen colour."),
    (Pen::Eraser, "Eraser", Sprite::ToolEraser, "makes pixels clear."),
    (Pen::Fill, "Fill", Sprite::ToolFill, "paints a whole patch of like pixels."),
    (Pen::Recolour, "Recolour", Sprite::ToolRecolour, "changes one colour, everywhere and in every frame."),
    (Pen::Eyedropper, "Eyedropper", Sprite::ToolEyedropper, "picks a colour from the picture."),
];

const fn opaque(colour: u32) -> PixelColour {
    let [_, red, green, blue] = colour.to_be_bytes();
    [red, green, blue, 255]
}

fn change(change: impl Fn(&mut Designer) + 'static) -> DesignerChange {
    DesignerChange(Box::new(change))
}

impl Designer {
    pub fn lay_out(&self, ui: &mut Ui, theme: Theme) {
        let name = titled(self.name.rsplit('/').next().unwrap_or_default());
        ui.heading(Rect::new(10, 28, 360, 30), &name);
        ui.layout.title = format!("Picture: {name}");
        ui.layout.touch = TouchMode::Draw;
        // While the cursor is on the picture, the arrow keys move it instead of the focus.
        if self.cursor.is_some() {
            ui.layout.keyboard = KeyboardMode::Direct;
        }
        self.draw_board(ui.canvas);
        self.draw_preview(ui.canvas, theme);
        ui.button(Rect::new(374, 30, 76, 26), "Done")
            .on(true)
            .key(UiKey::Escape)
            .hint("The picture is part of the game already.")
            .sends(Command::CloseDesigner);
        self.lay_out_pens(ui);
        self.lay_out_colours(ui);
        self.lay_out_frames(ui);
        self.lay_out_changes(ui);
    }

    fn draw_board(&self, canvas: &mut dyn Canvas) {
        let (board, zoom) = (self.board(), self.zoom());
        let square = |(x, y): (usize, usize)| {
            Rect::new(board.x + x as i32 * zoom, board.y + y as i32 * zoom, zoom, zoom)
        };
        canvas.rectangle(board, Rgba::opaque(150, 142, 156));
        let side = self.drawing.side;
        for y in 0..side {
            for x in (y % 2..side).step_by(2) {
                canvas.rectangle(square((x, y)), Rgba::opaque(164, 156, 170));
            }
        }
        draw_frame(canvas, &self.drawing, self.frame, board.at(0, 0), zoom);
        if self.is_mirrored {
            canvas.rectangle(Rect { x: board.middle().x - 1, width: 2, ..board }, colours::GOLD);
        }
        if let Some(at) = self.cursor {
            canvas.outline(square(self.pixel_nearest(at)).grown(1), 3, colours::INK);
            canvas.outline(square(self.pixel_nearest(at)), 1, colours::CREAM);
        }
    }

    /// Draws the moving picture on this level's ground, both enlarged and at its real size.
    fn draw_preview(&self, canvas: &mut dyn Canvas, theme: Theme) {
        let area = Rect { height: 140, ..SIDE_PANEL };
        canvas.rectangle(area, thumbnail::floor_of(theme));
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
        for (pen, label, sprite, help) in PENS {
            ui.icon(area, Picture::of(sprite), label)
                .on(pen == self.pen)
                .hint(format!("{label}: {help}"))
                .sends(change(move |designer| designer.pen = pen));
            area.x += 41;
        }
        ui.icon(area, Picture::of(Sprite::ToolMirror), "Mirror")
            .on(self.is_mirrored)
            .hint("Mirror: draw both halves at once.")
            .sends(change(|designer| designer.is_mirrored = !designer.is_mirrored));
    }

    fn lay_out_colours(&self, ui: &mut Ui) {
        ui.label(Rect::new(SIDE_PANEL.x, 354, 240, 18), "In the picture", QUIET);
        let used = self.drawing.colours_used().into_iter().take(3 * HUES.len());
        for (index, colour) in PALETTE.map(opaque).into_iter().chain(used).enumerate() {
            let (column, row) = (index % HUES.len(), index / HUES.len());
            let top = if row < SHADES.len() { 228 } else { 254 };
            let x = SIDE_PANEL.x + column as i32 * SWATCH;
            let area = Rect::new(x, top + row as i32 * SWATCH, SWATCH, SWATCH);
            let is_chosen = colour == self.colour;
            let is_marked = is_chosen || ui.is_highlighted(area);
            ui.canvas.rectangle(area, if is_marked { colours::CREAM } else { colours::RAISED });
            ui.canvas.rectangle(area.grown(if is_chosen { -4 } else { -1 }), Rgba(colour));
            let [red, green, blue, _] = colour;
            let swatch = match SHADES.get(row) {
                Some(shade) => ui.region(area, &format!("{shade} {}", HUES[column])),
                // These change with each stroke, so a phone does not list them.
                None => ui
                    .region(area, &format!("#{red:02X}{green:02X}{blue:02X}"))
                    .in_side_panel("In the picture"),
            };
            swatch.on(is_chosen).sends(change(move |designer| {
                designer.colour = colour;
                if matches!(designer.pen, Pen::Eraser | Pen::Eyedropper) {
                    designer.pen = Pen::Pencil;
                }
            }));
        }
    }

    fn lay_out_frames(&self, ui: &mut Ui) {
        let count = self.drawing.frames.len();
        let zoom = (44 / self.drawing.side as i32).max(1);
        for frame in 0..Drawing::MAX_FRAMES {
            let area = Rect::new(DRAWING_AREA.x + 55 * frame as i32, 520, 52, 52);
            ui.card(area, &format!("Frame {}", frame + 1))
                .on(frame == self.frame)
                .disabled_if(frame >= count, "Add a frame first.")
                .hint("A creature's frames are its steps. A tower's are its ranks.")
                .sends(change(move |designer| designer.frame = frame));
            if frame < count {
                let margin = (area.width - zoom * self.drawing.side as i32) / 2;
                draw_frame(ui.canvas, &self.drawing, frame, area.at(margin, margin), zoom);
            }
        }
        let mut row = ButtonRow(Point::new(DRAWING_AREA.x, 582));
        row.button(ui, "Add a frame")
            .disabled_if(count >= Drawing::MAX_FRAMES, "There is no room for more frames.")
            .hint("A copy of this one, to change a little.")
            .sends(change(|designer| {
                let copy = designer.drawing.frames[designer.frame].clone();
                designer.frame += 1;
                designer.drawing.frames.insert(designer.frame, copy);
                designer.draws_on_every_frame = false;
            }));
        row.button(ui, "Remove frame")
            .disabled_if(count == 1, "A picture needs at least one frame.")
            .sends(change(|designer| {
                designer.drawing.frames.remove(designer.frame);
                designer.frame = designer.frame.saturating_sub(1);
            }));
        let is_on = self.draws_on_every_frame;
        ui.switch(row.next(212), "Draw on every frame", is_on)
            .hint("Switch it off to change one frame alone.")
            .sends(change(move |designer| designer.draws_on_every_frame = !is_on));
    }

    fn lay_out_changes(&self, ui: &mut Ui) {
        let place =
            |index: i32| Rect::new(SIDE_PANEL.x + index % 2 * 122, 490 + index / 2 * 30, 118, 26);
        ui.button(place(0), "Next hue")
            .hint("Turns every colour at once. Six turns bring them back.")
            .sends(change(|designer| designer.drawing.recolour(hue_shifted)));
        ui.button(place(1), "Flip ←→").hint("Creatures face right.").sends(change(|designer| {
            for frame in designer.frames_to_change() {
                designer.drawing.flip(frame);
            }
        }));
        ui.button(place(2), "Clear").hint("Start again, with nothing.").sends(change(|designer| {
            for frame in designer.frames_to_change() {
                designer.drawing.frames[frame].fill(CLEAR);
            }
        }));
        import::button(ui, place(3));
        for (index, side) in [(4, 20), (5, 32)] {
            ui.button(place(index), &format!("{side} by {side}"))
                .on(side == self.drawing.side)
                .disabled_if(self.longest_side() != 32, "This picture cannot change its size.")
                .hint("A tile is 20 pixels wide. A boss may have 32.")
                .sends(change(move |designer| designer.drawing = designer.drawing.resized(side)));
        }
        ui.button(Rect { width: 240, ..place(6) }, "Draw with the keys")
            .in_side_panel("Keyboard")
            .hint("The arrows move, Enter draws and Delete erases. Move off the picture to stop.")
            .sends(change(|designer| designer.cursor = Some(designer.board().middle())));
    }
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
