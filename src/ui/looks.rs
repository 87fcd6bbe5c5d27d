//! How each kind of control is drawn. A button stands out, a field is sunken, a switch has a
//! slider and a drop-down has an arrow.

use super::{Control, Kind};
use crate::assets::sprite::Sprite;
use crate::draw::colours::{self, ACCENT, QUIET, TEXT};
use crate::draw::{self, Canvas, GLYPH, LINE_HEIGHT, MAP, Picture, Rect, Style};
use crate::text::shortened;
use crate::world::{Point, TILE};

/// More stars than this are shown as a number.
const MOST_STARS: u32 = 6;
const DETAIL_COLUMNS: usize = 28;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Shape {
    Centred,
    Item,
    Blank,
    Box,
    Invisible,
}

/// What only the drawing needs to know about a control.
pub(super) struct Look {
    shape: Shape,
    pub scale: i32,
    pub picture: Option<Picture>,
    pub key: String,
    pub caption: Option<String>,
    pub value_style: Style,
    pub details: Option<[String; 2]>,
    /// How many stars are lit, and how many there are.
    pub stars: (u32, u32),
    pub is_highlighted: bool,
    pub has_focus: bool,
    /// Whether it has been pressed once and is waiting to be confirmed.
    pub is_waiting: bool,
}

impl Look {
    pub fn of(shape: Shape) -> Self {
        Self {
            shape,
            scale: 1,
            picture: None,
            key: String::new(),
            caption: None,
            value_style: if shape == Shape::Box { TEXT } else { QUIET },
            details: None,
            stars: (0, 0),
            is_highlighted: false,
            has_focus: false,
            is_waiting: false,
        }
    }

    fn margin(&self) -> i32 {
        if self.scale > 1 { 12 } else { 5 }
    }
}

/// Returns the places of the two arrows, if the control has a value to adjust.
pub(super) fn draw(
    canvas: &mut dyn Canvas,
    area: Rect,
    control: &Control,
    look: &Look,
) -> Option<[Rect; 2]> {
    let is_chosen = (control.is_on && control.kind != Kind::Switch) || look.is_waiting;
    let style = match control.refusal {
        Some(_) => QUIET,
        None if is_chosen || look.has_focus => ACCENT,
        None => TEXT,
    };
    let style = style.scaled(look.scale);
    let label = look.caption.as_ref().unwrap_or(&control.label);
    let label = if look.is_waiting { "Sure?" } else { label };
    match look.shape {
        Shape::Invisible => {}
        Shape::Box => value_box(canvas, area, control, look),
        Shape::Blank => {
            face(canvas, area, control, look, is_chosen);
            if let Some(picture) = look.picture {
                canvas.sprite(picture, area.middle() - Point::new(TILE / 2, TILE / 2));
            }
        }
        Shape::Centred => {
            face(canvas, area, control, look, is_chosen);
            let margin = ((area.width - style.width(label)) / 2).max(2);
            line(canvas, area.beyond(margin), label, style);
            // There is no room for a value, so a dot shows that it has one.
            if !control.value.is_empty() {
                canvas.rectangle(
                    Rect::new(area.x + area.width - 12, area.y + 5, 6, 6),
                    colours::GOLD,
                );
            }
        }
        Shape::Item => {
            face(canvas, area, control, look, is_chosen);
            return item(canvas, area, control, look, (label, style));
        }
    }
    None
}

/// The raised ground of a button.
fn face(canvas: &mut dyn Canvas, area: Rect, control: &Control, look: &Look, is_chosen: bool) {
    let is_lit = look.is_highlighted || is_chosen;
    if control.refusal.is_some() && !is_lit {
        canvas.rectangle(area, colours::PANEL);
        return canvas.outline(area, 1, colours::RAISED);
    }
    canvas.rectangle(area, if is_lit { colours::LIT } else { colours::RAISED });
    canvas.rectangle(Rect { height: 1, ..area }, colours::EDGE);
    canvas.rectangle(area.below(area.height - 2), colours::INK.faded(170));
    if is_chosen || (look.has_focus && look.shape == Shape::Blank) {
        canvas.outline(area, 2, colours::GOLD);
    } else if look.has_focus {
        canvas.outline(area, 1, colours::GOLD);
    }
}

/// Draws from both ends inwards, so that the label gets the room that is left.
fn item(
    canvas: &mut dyn Canvas,
    area: Rect,
    control: &Control,
    look: &Look,
    (label, style): (&str, Style),
) -> Option<[Rect; 2]> {
    let mut room = Rect { width: area.width - 2 * look.margin(), ..area.beyond(look.margin()) };
    if let Some(picture) = look.picture {
        canvas.sprite(picture, room.at(0, (area.height - TILE) / 2));
        room = room.beyond(TILE + look.margin());
    }
    if !look.key.is_empty() {
        line(canvas, room, &look.key, ACCENT);
        room = room.beyond(ACCENT.width(&look.key) + GLYPH.x);
    }
    let mut arrows = None;
    if control.kind == Kind::Switch {
        slider(canvas, take_right(&mut room, 30 * look.scale), control.is_on, look.scale);
    } else if look.stars.1 > 0 {
        stars(canvas, &mut room, look.stars);
    } else if let Some(details) = &look.details {
        let lines = details.clone().map(|line| shortened(&line, DETAIL_COLUMNS));
        let place = take_right(&mut room, TEXT.widest(&lines));
        canvas.text_ending_at(&lines[0], place.at(place.width, 3), TEXT);
        canvas.text_ending_at(&lines[1], place.at(place.width, 3 + GLYPH.y), QUIET);
    } else if !control.value.is_empty() {
        let style = look.value_style;
        let mut value = shortened(&control.value, columns(room, style) * 2 / 3);
        if control.steps.is_some() {
            value = format!("← {value} →");
        }
        let place = take_right(&mut room, style.width(&value));
        line(canvas, place, &value, style);
        let half = Rect { width: place.width / 2, ..place };
        arrows = Some([half, Rect { x: half.x + half.width, ..half }]);
    }
    line(canvas, room, label, style);
    arrows
}

/// Cuts a piece off the right of `room`, and leaves a small gap beside it.
fn take_right(room: &mut Rect, width: i32) -> Rect {
    let piece = room.beyond(room.width - width);
    room.width -= width + 2;
    piece
}

fn slider(canvas: &mut dyn Canvas, place: Rect, is_on: bool, scale: i32) {
    let side = 6 + 7 * scale;
    let track = Rect { y: place.middle().y - side / 2, height: side, ..place };
    canvas.rectangle(track, if is_on { colours::GREEN } else { colours::INK });
    let knob = if is_on { track.beyond(track.width - side) } else { Rect { width: side, ..track } };
    canvas.rectangle(knob.grown(-2), if is_on { colours::INK } else { colours::MIST });
    if scale > 1 && is_on {
        line(canvas, track.beyond(12), "on", Style::plain(colours::INK));
    } else if scale > 1 {
        line(canvas, track.beyond(side + 8), "off", QUIET);
    }
}

fn stars(canvas: &mut dyn Canvas, room: &mut Rect, (lit, mut all): (u32, u32)) {
    if all > MOST_STARS {
        let number = all.to_string();
        line(canvas, take_right(room, TEXT.width(&number)), &number, TEXT);
        all = 1;
    }
    for star in (0..all).rev() {
        let place = take_right(room, TILE);
        let frame = if star < lit { 0 } else { 1 };
        canvas
            .sprite(Picture::of(Sprite::Star).frame(frame), place.at(0, (place.height - TILE) / 2));
    }
}

/// The sunken ground of a field or a text box.
pub(super) fn well(canvas: &mut dyn Canvas, area: Rect, is_lit: bool) {
    canvas.rectangle(area, colours::INK);
    canvas.outline(area, 1, if is_lit { colours::GOLD } else { colours::EDGE });
}

fn value_box(canvas: &mut dyn Canvas, area: Rect, control: &Control, look: &Look) {
    well(canvas, area, look.is_highlighted);
    let mut room = area.beyond(8);
    if control.kind == Kind::DropDown {
        let end = take_right(&mut room, 20).grown(-1);
        canvas.rectangle(end, colours::RAISED);
        for row in 0..5 {
            let start = end.middle() + Point::new(row - 5, row - 2);
            canvas.rectangle(Rect::new(start.x, start.y, 10 - 2 * row, 1), colours::CREAM);
        }
    }
    if let Some(picture) = look.picture {
        canvas.sprite(picture, room.at(0, (area.height - TILE) / 2));
        room = room.beyond(TILE + 8);
    }
    line(canvas, Rect { width: room.width - 4, ..room }, &control.value, look.value_style);
}

fn columns(area: Rect, style: Style) -> usize {
    (area.width / (GLYPH.x * style.scale)).max(1) as usize
}

/// One line of text, cut to fit and centred in the height of the area.
pub(super) fn line(canvas: &mut dyn Canvas, area: Rect, words: &str, style: Style) {
    let top = (area.height - GLYPH.y * style.scale) / 2 + 1;
    canvas.text(&shortened(words, columns(area, style)), area.at(0, top), style);
}

/// Words on a small panel, under or over the place that they are about.
pub(crate) fn tip(canvas: &mut dyn Canvas, about: Rect, words: &str, style: Style) {
    let lines = draw::wrapped(words, 44);
    let width = style.widest(&lines) + 18;
    let height = lines.len() as i32 * LINE_HEIGHT + 8;
    let is_low = about.y > MAP.height / 2;
    let y = if is_low { about.y - height - 10 } else { about.y + about.height + 10 };
    let x = (about.middle().x - width / 2).clamp(8, MAP.width - width - 8);
    draw::panel(canvas, Rect::new(x, y, width, height));
    draw::paragraph(canvas, &lines, Point::new(x + 9, y + 6), style);
}
