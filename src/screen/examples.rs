//! The example games, with a picture and a few words for each.

use super::Campaign;
use crate::assets::sprite::{Art, Bitmap, CustomSprite, Sprite};
use crate::draw::{self, Picture};
use crate::pack::MAX_CUSTOM_SPRITES;
use crate::pack::built_in::EXAMPLES;
use crate::pack::source::Source;
use crate::world::{Direction, TILE};
use std::sync::Arc;

pub(crate) struct Example {
    pub campaign: Campaign,
    pub about: String,
    pub picture: Picture,
}

#[derive(Default)]
pub(crate) struct Examples {
    pub list: Vec<Example>,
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
}
