//! Asks what kind of game to begin, and with what map. The open game stays until the last answer.

use super::command::{Command, edit_then};
use super::map::sizing;
use super::popups::{self, Popup};
use crate::assets::sprite::{Art, Sprite};
use crate::draw::colours::{self, ACCENT, QUIET, TEXT};
use crate::draw::{self, Canvas, GLYPH, Picture, Rect};
use crate::pack::source::Source;
use crate::screen::{Action, Context, Example, Examples, Screen, Transition};
use crate::store::draft::{Genre, NewGame};
use crate::ui::{Items, Message, Ui, UiKey};
use crate::world::{Point, Size, TILE};

const BODY: Rect = Rect::new(12, 56, 698, 650);
const CARD_HEIGHT: i32 = 100;
const PICTURE_SIDE: i32 = 78;
const SMALL_MAP: Size = Size::without_border(17, 13);

pub(super) fn ask_for_kind() -> Command {
    Command::Do(Action::show(|_| KindChooser::new()))
}

/// It is a screen of its own, because it shows the examples' pictures and not the open game's.
pub(super) struct KindChooser(Examples);

impl KindChooser {
    pub fn new() -> Self {
        Self(Examples::load())
    }
}

impl Screen for KindChooser {
    fn draw(&self, canvas: &mut dyn Canvas, _: &Context) {
        canvas.clear(colours::PANEL);
    }

    fn lay_out(&self, ui: &mut Ui, _: &Context) {
        const TITLE: &str = "What kind of game?";
        ui.cover(TITLE);
        ui.heading(Rect::new(BODY.x, 12, 500, 32), TITLE);
        let own = sizing::for_blank_map(Genre::Maze, SMALL_MAP, |it| begin(NewGame::OwnKind(it)));
        card(
            ui,
            Rect { width: BODY.width - 2, height: CARD_HEIGHT - 2, ..BODY },
            Picture::of(Sprite::ToolBrush).scaled(3),
            [
                "Your own kind of game",
                "A small map with a hero and an exit. You make the tiles, the enemies and the goal.",
            ],
            Command::ShowPopup(own),
        );
        for (index, area) in column(ui, 0, "Or one of these kinds", Genre::ALL.len()) {
            let genre = Genre::ALL[index];
            let info = genre.info();
            let picture = Picture::of(info.sprite).scaled(3);
            card(
                ui,
                area,
                picture,
                [info.title, info.about],
                Command::ShowPopup(first_maps(genre)),
            );
        }
        for (index, area) in column(ui, 1, "Or a copy of an example, to change", self.0.list.len())
        {
            let Example { campaign, about, picture } = &self.0.list[index];
            if let Source::BuiltIn(pack) = campaign.source {
                card(ui, area, *picture, [&campaign.name(), about], begin(NewGame::Example(pack)));
            }
        }
        let corner = Rect::new(BODY.x + BODY.width - 62, 16, 60, 24);
        ui.button(corner, "Close").key(UiKey::Escape).sends(Action::Back);
    }

    fn on_message(&mut self, message: &Message, _: &mut Context) -> Option<Transition> {
        Some(Transition::Answer(message.clone()))
    }

    fn art(&self) -> Option<Art> {
        Some(self.0.art.clone())
    }
}

/// Draws the heading of the left or the right column, and returns the places of its cards.
fn column(ui: &mut Ui, index: i32, name: &str, count: usize) -> Vec<(usize, Rect)> {
    let width = BODY.width / 2 - 4;
    let area = Rect { x: BODY.x + index * (width + 8), width, ..BODY.below(CARD_HEIGHT + 14) };
    ui.canvas.text(name, area.at(0, 4), QUIET);
    ui.list(area.below(26), Items { name, count, size: Point::new(width, CARD_HEIGHT), chosen: 0 })
}

fn card(ui: &mut Ui, area: Rect, picture: Picture, [title, about]: [&str; 2], command: Command) {
    ui.card(area, title).hint(about).sends(command);
    let ground = Rect::new(area.x + 10, area.y + 10, PICTURE_SIDE, PICTURE_SIDE);
    ui.canvas.rectangle(ground, colours::BEIGE);
    ui.canvas.sprite(picture, ground.middle() - Point::new(TILE / 2, TILE / 2));
    let words = area.beyond(PICTURE_SIDE + 22);
    let style = if area.width > BODY.width / 2 { ACCENT.scaled(2) } else { ACCENT };
    ui.canvas.text(title, words.at(0, 10), style);
    let mut lines = draw::wrapped(about, (words.width / GLYPH.x) as usize - 1);
    lines.truncate(3);
    draw::paragraph(ui.canvas, &lines, words.at(0, 18 + style.scale * 14), TEXT);
}

fn begin(game: NewGame) -> Command {
    edit_then(move |document| {
        Ok(Command::Leave(Action::Edit { subject: document.storage.target_for(game), level: 1 }))
    })
}

fn first_maps(genre: Genre) -> Popup {
    let blank =
        sizing::for_blank_map(genre, Size::CLASSIC, move |it| begin(NewGame::Blank(genre, it)));
    let presets = genre.presets().into_iter().enumerate();
    let presets = presets.map(|(index, preset)| (preset, begin(NewGame::Preset(genre, index))));
    popups::maps("Choose the first map", genre, presets.collect(), blank)
}
