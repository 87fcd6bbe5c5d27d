//! The config's `screens`: the title page and the ending of a pack.

use super::breeds::Picture;
use super::keys::keys;
use super::kinds::{Kind, Maybe::Given, Text, object};
use crate::assets::sprite::Sprite;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Screens {
    pub title: Option<StoryPage>,
    pub ending: Option<StoryPage>,
}

keys! { Screens:
    "title" title: Given(object::<StoryPage>()) => None, Cosmetic,
        "Title page", "Shown before level 1.";
    "ending" ending: Given(object::<StoryPage>()) => None, Cosmetic,
        "Ending", "Shown when the last level is won.";
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct StoryPage {
    pub heading: Option<String>,
    pub text: Option<String>,
    pub picture: Option<Sprite>,
}

keys! { StoryPage:
    "heading" heading: Given(Text::Shown) => None, Cosmetic,
        "Heading", "In large letters. With none, the game's name, or \"You win\".";
    "text" text: Given(Text::Shown) => None, Cosmetic,
        "Text", "A few sentences under the heading.";
    "picture" picture: Given(Picture(Sprite::Gremlin)) => None, Cosmetic,
        "Picture", "Shown large. With none, the hero.";
}
