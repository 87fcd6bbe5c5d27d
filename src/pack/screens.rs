//! The config's `screens`: the title page and the ending of a pack.

use super::breeds::Picture;
use super::keys::keys;
use super::kinds::{Kind, Maybe::Given, Text, object};
use crate::assets::sprite::Sprite;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Screens {
    pub title: Option<Card>,
    pub ending: Option<Card>,
}

keys! { Screens:
    "title" title: Given(object::<Card>()) => None, Looks,
        "Title page", "Shown before level 1.";
    "ending" ending: Given(object::<Card>()) => None, Looks,
        "Ending", "Shown when the last level is won.";
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Card {
    pub heading: Option<String>,
    pub text: Option<String>,
    pub picture: Option<Sprite>,
}

keys! { Card:
    "heading" heading: Given(Text::Shown) => None, Looks,
        "Heading", "In large letters. With none, the pack's name, or \"You win\".";
    "text" text: Given(Text::Shown) => None, Looks,
        "Text", "A few sentences under the heading.";
    "picture" picture: Given(Picture(Sprite::Gremlin)) => None, Looks,
        "Picture", "Shown large. With none, the hero.";
}
