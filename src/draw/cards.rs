//! The pages that stand over the map: a pack's title, a level's briefing, "You win" and "Game over".

use super::Part;
use super::colours::{ACCENT, BAD, QUIET, TEXT};
use super::{Canvas, GLYPH, LINE_HEIGHT, MAP, Picture, Rect, Style};
use super::{clock_time, dim_map, goal, hero_sprite, minutes, panel, wrapped};
use crate::assets::sprite::Sprite;
use crate::game::{Game, State};
use crate::pack::screens::Card;
use crate::world::{Direction, Hero, Point, TILE};

const WIDTH: i32 = 440;
const COLUMNS: usize = 48;
const MOST_LINES: usize = 10;
const ROW_HEIGHT: i32 = 20;

pub(crate) struct Page {
    picture: Picture,
    heading: String,
    style: Style,
    text: String,
    /// Labels and their values.
    rows: Vec<(&'static str, String)>,
    prompt: &'static str,
}

impl Page {
    /// `heading` and `hero` stand in for what the card does not give.
    fn of_card(card: Option<&Card>, heading: &str, hero: Hero) -> Self {
        let card = card.cloned().unwrap_or_default();
        let sprite = card.picture.unwrap_or(hero_sprite(hero, Direction::Down));
        Self {
            picture: Picture::of(sprite),
            heading: card.heading.unwrap_or(heading.into()),
            style: ACCENT,
            text: card.text.unwrap_or_default(),
            rows: Vec::new(),
            prompt: "",
        }
    }

    pub fn title(card: &Card, pack_name: &str, hero: Hero) -> Self {
        Self { prompt: "Press any key to begin", ..Self::of_card(Some(card), pack_name, hero) }
    }

    pub fn ending(card: Option<&Card>, hero: Hero) -> Self {
        Self::of_card(card, "You win", hero)
    }

    pub fn briefing(game: &Game) -> Self {
        let level = &game.world().level;
        let name = level.name.clone().unwrap_or(format!("Level {}", game.level()));
        let goals =
            level.goals().take(1).map(|each| goal::describe(each, &level.breeds, &|_| None));
        let text: Vec<_> = level.rules.briefing.iter().cloned().chain(goals).collect();
        let page = Self::title(&Card::default(), &name, game.world().wizard.hero);
        let rows = level.rules.par.map(|par| ("Par", minutes(par))).into_iter().collect();
        Self { text: text.join("\n\n"), rows, ..page }
    }

    pub(super) fn end_of(game: &Game) -> Self {
        let world = game.world();
        let mut page =
            Self::ending(game.pack().config().screens.ending.as_ref(), world.wizard.hero);
        if game.state() != State::Won {
            page = Self::of_card(None, "Game over", world.wizard.hero);
            page.picture = Picture::of(Sprite::Gremlin);
            page.style = BAD;
        }
        page.picture = match page.picture.sprite {
            Sprite::Ball => page.picture.frame(world.inventory.colour as usize),
            sprite if sprite.walking() == sprite => page.picture,
            sprite => Picture::of(sprite.walking()).frame((game.tick() / 12) as usize),
        };
        let prompt = if game.awaits_key() { "Press any key to play again" } else { "" };
        Self { rows: figures(game), prompt, ..page }
    }

    pub fn draw_over_map(&self, canvas: &mut dyn Canvas) {
        dim_map(canvas);
        self.draw(canvas, Point::new(MAP.width / 2, MAP.height / 2 - 10));
    }

    /// It is as high as its words need.
    pub fn draw(&self, canvas: &mut dyn Canvas, middle: Point) {
        let room = |scale: i32| ((WIDTH - 32) / (GLYPH.x * scale)) as usize;
        let fits = |&scale: &i32| self.heading.chars().count() <= room(scale);
        let scale = [4, 3].into_iter().find(fits).unwrap_or(2);
        let mut headings = wrapped(&self.heading, room(scale));
        headings.truncate(2);
        let mut lines = wrapped(&self.text, COLUMNS);
        lines.truncate(MOST_LINES);
        let text_top = 120 + headings.len() as i32 * GLYPH.y * scale + 12;
        let text_height = lines.len() as i32 * LINE_HEIGHT;
        let rows_top = text_top + text_height + if lines.is_empty() { 0 } else { 12 };
        let height = rows_top + self.rows.len() as i32 * ROW_HEIGHT + 52;
        let area = Rect::new(middle.x - WIDTH / 2, middle.y - height / 2, WIDTH, height);

        panel(canvas, area);
        canvas.describe(Part::Words(&self.heading));
        canvas.describe(Part::Lines(&lines));
        let is_large = self.picture.sprite.longest_side() > TILE as u32;
        canvas
            .sprite(self.picture.scaled(if is_large { 3 } else { 4 }), area.at(WIDTH / 2 - 10, 54));
        for (row, heading) in (0..).zip(&headings) {
            let at = area.at(WIDTH / 2, 120 + row * GLYPH.y * scale);
            canvas.centred_text(heading, at, self.style.scaled(scale));
        }
        for (row, line) in (0..).zip(&lines) {
            canvas.centred_text(line, area.at(WIDTH / 2, text_top + row * LINE_HEIGHT), TEXT);
        }
        for (row, (label, value)) in (0..).zip(&self.rows) {
            let y = rows_top + row * ROW_HEIGHT;
            canvas.describe(Part::Words(&format!("{label}: {value}")));
            canvas.text(label, area.at(110, y), QUIET);
            canvas.text_ending_at(value, area.at(WIDTH - 110, y), TEXT);
        }
        canvas.centred_text(self.prompt, area.at(WIDTH / 2, height - 32), ACCENT);
    }
}

fn figures(game: &Game) -> Vec<(&'static str, String)> {
    let figures = game.figures();
    let mut rows = vec![
        ("Time", clock_time(figures.time)),
        ("Level", format!("{}/{}", game.level(), game.pack().level_count())),
        ("Bricks broken", figures.bricks.to_string()),
        ("Enemies hit", figures.enemies.to_string()),
        ("Power-ups", figures.powerups.to_string()),
        ("Times hurt", figures.hits.to_string()),
    ];
    rows.retain(|(label, value)| value != "0" || *label == "Times hurt");
    if let Some(siege) = game.last_win().and_then(|won| won.world().siege.as_ref()) {
        rows.push(("Stars", siege.stars().to_string()));
    }
    if game.score() > 0 {
        rows.push(("Score", game.score().to_string()));
    }
    rows
}
