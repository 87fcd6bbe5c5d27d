//! The cards that are shown over the map: a pack's title, a level's briefing, "You win" and "Game over".

use super::colours::{self, ACCENT, BAD, QUIET, TEXT};
use super::goal_words::GoalWords;
use super::{Canvas, GLYPH, LINE_HEIGHT, Picture, Rect, Style};
use super::{clock_time, hero_sprite, minutes, panel, wrapped};
use crate::assets::sprite::Sprite;
use crate::game::{Game, State};
use crate::pack::screens::StoryPage;
use crate::text::shortened;
use crate::world::{Direction, Hero, Level, Point, TILE, Thing, Tile};

const WIDTH: i32 = 440;
const COLUMNS: usize = 48;
const MAX_LINES: usize = 10;
const ROW_HEIGHT: i32 = 20;
const MAX_NEW_THINGS: usize = 3;
const NEW_THINGS_HEIGHT: i32 = 80;

pub(crate) struct CardView {
    picture: Picture,
    pub heading: String,
    pub style: Style,
    pub text: String,
    /// Labels and their values.
    rows: Vec<(String, String)>,
    /// The picture and the name of each thing that a briefing introduces.
    new_things: Vec<(Picture, String)>,
    prompt: &'static str,
}

impl CardView {
    /// `heading` and `hero` are used if the page has no heading or no picture.
    fn of_page(page: Option<&StoryPage>, heading: &str, hero: Hero) -> Self {
        let page = page.cloned().unwrap_or_default();
        let sprite = page.picture.unwrap_or(hero_sprite(hero, Direction::Down));
        Self {
            picture: Picture::of(sprite),
            heading: page.heading.unwrap_or(heading.into()),
            style: ACCENT,
            text: page.text.unwrap_or_default(),
            rows: Vec::new(),
            new_things: Vec::new(),
            prompt: "",
        }
    }

    pub fn title(page: &StoryPage, pack_name: &str, hero: Hero) -> Self {
        Self { prompt: "Press any key to begin", ..Self::of_page(Some(page), pack_name, hero) }
    }

    pub fn ending(page: Option<&StoryPage>, hero: Hero) -> Self {
        Self::of_page(page, "You win", hero)
    }

    pub fn briefing(game: &Game) -> Self {
        let level = &game.world().level;
        let name = level.name.clone().unwrap_or(format!("Level {}", game.level()));
        // An author's own mechanics have no good words, so the briefing should explain them.
        let goals = level.goals().take(1).filter(|goal| goal.is_simple());
        let goals =
            goals.map(|goal| GoalWords::without_progress(game.pack().config()).of_goal(goal));
        let text: Vec<_> = level.rules.briefing.iter().cloned().chain(goals).collect();
        let card = Self::title(&StoryPage::default(), &name, game.world().wizard.hero);
        let rows =
            level.rules.par.map(|par| ("Time to beat".into(), minutes(par))).into_iter().collect();
        Self { text: text.join("\n\n"), rows, new_things: new_things(game), ..card }
    }

    pub fn end_of(game: &Game) -> Self {
        let world = game.world();
        let mut card =
            Self::ending(game.pack().config().screens.ending.as_ref(), world.wizard.hero);
        if game.state() != State::Won {
            card = Self::of_page(None, "Game over", world.wizard.hero);
            card.picture = Picture::of(Sprite::Gremlin);
            card.style = BAD;
        }
        card.picture = match card.picture.sprite {
            Sprite::Ball => card.picture.frame(world.inventory.colour as usize),
            sprite if sprite.walking() == sprite => card.picture,
            sprite => Picture::of(sprite.walking()).frame((game.tick() / 12) as usize),
        };
        let rows = stat_rows(game).into_iter().map(|(label, value)| (world.reword(label), value));
        Self { rows: rows.collect(), ..card }
    }

    pub fn with_prompt(self, prompt: &'static str) -> Self {
        Self { prompt, ..self }
    }

    /// Returns the lines of text under the heading.
    pub fn lines(&self) -> impl Iterator<Item = String> {
        let rows = self.rows.iter().map(|(label, value)| format!("{label}: {value}"));
        self.text.lines().map(str::to_owned).chain(rows)
    }

    /// Draws the card. Its height depends on the length of its text.
    pub fn draw(&self, canvas: &mut dyn Canvas, middle: Point) {
        let room = |scale: i32| ((WIDTH - 32) / (GLYPH.x * scale)) as usize;
        let fits = |&scale: &i32| self.heading.chars().count() <= room(scale);
        let scale = [4, 3].into_iter().find(fits).unwrap_or(2);
        let mut headings = wrapped(&self.heading, room(scale));
        headings.truncate(2);
        let mut lines = wrapped(&self.text, COLUMNS);
        lines.truncate(MAX_LINES);
        let text_top = 120 + headings.len() as i32 * GLYPH.y * scale + 12;
        let text_height = lines.len() as i32 * LINE_HEIGHT;
        let things_top = text_top + text_height + if lines.is_empty() { 0 } else { 12 };
        let rows_top = things_top + if self.new_things.is_empty() { 0 } else { NEW_THINGS_HEIGHT };
        let height = rows_top + self.rows.len() as i32 * ROW_HEIGHT + 52;
        let area = Rect::new(middle.x - WIDTH / 2, middle.y - height / 2, WIDTH, height);

        panel(canvas, area);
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
        for (index, (picture, name)) in self.new_things.iter().enumerate() {
            let x = area.column(index, self.new_things.len()).middle().x;
            let tile = Rect::new(x - TILE / 2, area.y + things_top + 14, TILE, TILE);
            canvas.rectangle(tile.grown(14), colours::BEIGE);
            canvas.sprite(picture.scaled(2), tile.at(0, 0));
            canvas.centred_text(&shortened(name, 17), tile.at(TILE / 2, TILE + 18), ACCENT);
        }
        for (row, (label, value)) in (0..).zip(&self.rows) {
            let y = rows_top + row * ROW_HEIGHT;
            canvas.text(label, area.at(110, y), QUIET);
            canvas.text_ending_at(value, area.at(WIDTH - 110, y), TEXT);
        }
        canvas.centred_text(self.prompt, area.at(WIDTH / 2, height - 32), ACCENT);
    }
}

/// Returns the first things on this level's map that no earlier map has. Enemies come first, and
/// mere new colours last. Only mazes and Gold boards have any, unless they may hide things.
fn new_things(game: &Game) -> Vec<(Picture, String)> {
    let level = &game.world().level;
    let hides_things = level.rules.darkness.is_some() || level.cast.has_own_tiles;
    if hides_things || level.siege.is_some() || level.rules.has_hearts || level.is_room() {
        return Vec::new();
    }
    let is_on = |level: &Level, thing| match thing {
        Thing::FLOOR | Thing::STONE | Thing::Tile(Tile::Pad | Tile::KeyBarrel) => false,
        Thing::Tile(tile) => level.has(tile) && !level.is_unbreakable_brick(tile),
        Thing::Enemy(breed) => level.enemies.iter().any(|&(_, id)| id == breed),
        Thing::PadOf(effect) => level.pads.iter().any(|&(_, given)| given == Some(effect)),
        _ => false,
    };
    let is_known = |thing| game.pack().levels().take(game.level() - 1).any(|it| is_on(it, thing));
    let entries = game.pack().config().entries();
    let mut new: Vec<_> =
        entries.filter(|it| is_on(level, it.thing) && !is_known(it.thing)).collect();
    let is_coloured_brick = |thing| matches!(thing, Thing::Tile(Tile::ColouredBrick(_)));
    let is_bucket = |thing| matches!(thing, Thing::Tile(Tile::Bucket(_)));
    new.sort_by_cached_key(|it| {
        (!matches!(it.thing, Thing::Enemy(_)), is_coloured_brick(it.thing), is_bucket(it.thing))
    });
    new.iter()
        .take(MAX_NEW_THINGS)
        .map(|it| (it.picture_in(level.rules.theme), it.title()))
        .collect()
}

fn stat_rows(game: &Game) -> Vec<(&'static str, String)> {
    let stats = game.stats();
    let mut rows = vec![("Time", clock_time(stats.time)), ("Level", super::level_number(game))];
    let counts = [
        ("Bricks broken", stats.bricks),
        ("Enemies hit", stats.enemies),
        ("Power-ups", stats.powerups),
    ];
    for (label, count) in counts {
        if count > 0 {
            rows.push((label, count.to_string()));
        }
    }
    if !game.world().level.allows_undo() {
        rows.push(("Times hurt", stats.hits.to_string()));
    }
    if let Some(siege) = game.last_win().and_then(|won| won.world().siege.as_ref()) {
        rows.push(("Stars", siege.stars().to_string()));
    }
    if game.score() > 0 {
        rows.push(("Score", game.score().to_string()));
    }
    rows
}
