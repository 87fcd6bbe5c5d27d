//! The example games, as the More menu lists them.

use super::{games, packs};
use crate::assets::sprite::{Art, Bitmap, CustomSprite, Sprite};
use crate::draw::colours::{self, QUIET};
use crate::draw::{self, Picture, Rect};
use crate::pack::MAX_CUSTOM_SPRITES;
use crate::pack::built_in::EXAMPLES;
use crate::pack::source::Source;
use crate::screen::{Campaign, Context};
use crate::text::shortened;
use crate::ui::Rows;
use crate::world::{Direction, Point, TILE};
use std::sync::Arc;

const PICTURE_SIDE: i32 = 70;
const EDIT_WIDTH: i32 = 100;
const COLUMNS: usize = 40;

struct Example {
    campaign: Campaign,
    about: String,
    picture: Picture,
}

#[derive(Default)]
pub(super) struct Examples {
    list: Vec<Example>,
    /// One picture from each game, because a screen can show only one set of pictures.
    pub art: Art,
}

impl Examples {
    pub fn load() -> Self {
        let mut examples = Self::default();
        for built_in in EXAMPLES.iter().take(MAX_CUSTOM_SPRITES) {
            if let Some(campaign) = Campaign::load(&Source::BuiltIn(built_in)) {
                examples.add(campaign);
            }
        }
        examples
    }

    fn add(&mut self, campaign: Campaign) {
        let pack = &campaign.pack;
        let title = pack.config().screens.title.as_ref();
        let about = title.and_then(|page| page.text.clone()).unwrap_or_default();
        let hero = pack.levels().next().map(|level| level.rules.heroes[0]);
        let hero = hero.map(|hero| draw::hero_sprite(hero, Direction::Down));
        let sprite = title.and_then(|page| page.picture).or(hero).unwrap_or(Sprite::Gremlin);

        let art = pack.art();
        let slot = art.slots().swap_remove(sprite.index());
        let png = art.pictures.read(&slot.name).ok().flatten().unwrap_or(slot.built_in.into());
        let is_large = Bitmap::decode(&png, sprite).is_ok_and(|it| it.height > TILE as usize);
        let picture =
            Picture::of(Sprite::own(self.list.len())).scaled(if is_large { 2 } else { 3 });
        let name = format!("example{}", self.list.len());
        Arc::make_mut(&mut self.art.pictures.files).insert(name.clone(), png.into());
        self.art.own.push(CustomSprite { name, fallback: Sprite::Gremlin });
        self.list.push(Example { campaign, about: about.replace('\n', " "), picture });
    }

    /// Each game takes two rows: one plays it, and the other describes it and opens a copy.
    pub fn add_rows(&self, rows: &mut Rows, context: &Context) {
        for Example { campaign, about, picture } in &self.list {
            let name = campaign.name();
            let (upper, lower) = (rows.next_place(), rows.next_place());
            let ui = &mut *rows.ui;
            ui.item(upper.map(|row| row.beyond(PICTURE_SIDE + 4)), &name)
                .large()
                .wide()
                .value(campaign.progress(&context.store))
                .hint(about)
                .sends(games::pick(campaign.source.clone()));
            let button = lower.map(|row| row.beyond(row.width - EDIT_WIDTH));
            ui.button(button, &format!("Edit a copy of {name}"))
                .caption("Edit a copy")
                .hint("See how this game is made, and change it. The copy is your own.")
                .sends(packs::edit(&campaign.source, 1));
            let Some(lower) = lower else { continue };
            let mut lines = draw::wrapped(about, COLUMNS);
            if lines.len() > 2 {
                lines[1] = shortened(&lines[1..].join(" "), COLUMNS);
                lines.truncate(2);
            }
            draw::paragraph(ui.canvas, &lines, lower.at(PICTURE_SIDE + 16, 1), QUIET);
            if let Some(upper) = upper {
                let ground = Rect { width: PICTURE_SIDE, height: PICTURE_SIDE, ..upper }.grown(-1);
                ui.canvas.rectangle(ground, colours::BEIGE);
                ui.canvas.sprite(*picture, ground.middle() - Point::new(TILE / 2, TILE / 2));
            }
        }
    }
}
