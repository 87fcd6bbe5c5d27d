//! The computer players as characters: their names, their faces and what they say. The command
//! line and stored matches use `Player::name` instead.

use super::Player;
use crate::assets::sprite::Sprite;
use crate::text::titled;

/// In the order of the frames of a face.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Mood {
    Calm,
    Pleased,
    Upset,
}

/// What a rival is talking about.
#[derive(Clone, Copy)]
pub(super) enum News {
    OwnRaid,
    OtherRaid,
    MatchResult,
}

pub(super) struct Rival {
    pub name: &'static str,
    pub face: Sprite,
    /// How this rival plays.
    pub about: &'static str,
    greeting: &'static str,
    /// Each has one line for each kind of `News`.
    when_pleased: [&'static str; 3],
    when_upset: [&'static str; 3],
}

impl Rival {
    pub fn says(&self, mood: Mood, news: News) -> &'static str {
        match mood {
            Mood::Calm => self.greeting,
            Mood::Pleased => self.when_pleased[news as usize],
            Mood::Upset => self.when_upset[news as usize],
        }
    }
}

impl Player {
    /// `None` for a person.
    pub(super) fn character(self) -> Option<Rival> {
        Some(match self {
            Self::Human | Self::Friend => return None,
            Self::Easy => Rival {
                name: "Pip",
                face: Sprite::PipFace,
                about: "Pip is new to this, and makes many mistakes.",
                greeting: "Hello! This is my very first dungeon.",
                when_pleased: [
                    "I did it! I am learning!",
                    "Hee hee! My dungeon works!",
                    "I won? I really won!",
                ],
                when_upset: [
                    "Ouch! Your dungeon is scary.",
                    "Hey! That was my gold!",
                    "You are so good! Can we play again?",
                ],
            },
            Self::Normal => Rival {
                name: "Mara",
                face: Sprite::MaraFace,
                about: "Captain Mara saves gold first, and then attacks.",
                greeting: "I have robbed bigger dungeons than yours.",
                when_pleased: [
                    "More gold for my ship!",
                    "Too slow, sailor!",
                    "The treasure sails with me!",
                ],
                when_upset: [
                    "Grr! I will be back.",
                    "You were lucky this time.",
                    "You win, sailor. Now try King Vex.",
                ],
            },
            Self::Hard => Rival {
                name: "Vex",
                face: Sprite::VexFace,
                about: "King Vex loves monsters, and almost never misses.",
                greeting: "Come in. My monsters are hungry.",
                when_pleased: [
                    "Just as I planned.",
                    "Is that your best?",
                    "Nobody beats the king.",
                ],
                when_upset: [
                    "Who built this horrible place?",
                    "You will pay for that.",
                    "Impossible! Take my crown, then.",
                ],
            },
            Self::Miser => Rival {
                name: "Penny",
                face: Sprite::PennyFace,
                about: "Penny buys only things that earn gold.",
                greeting: "Every coin counts, my dear.",
                when_pleased: [
                    "Lovely! More for my purse.",
                    "Come again soon, my dear.",
                    "I am rich, and I won too!",
                ],
                when_upset: [
                    "That was an expensive trip.",
                    "Oh, my poor coins!",
                    "Maybe gold is not everything.",
                ],
            },
            Self::Mason => Rival {
                name: "Brock",
                face: Sprite::BrockFace,
                about: "Brock buys only traps and monsters.",
                greeting: "I build the best traps in the land.",
                when_pleased: [
                    "Your walls need some work.",
                    "I built that myself!",
                    "Good building always wins.",
                ],
                when_upset: [
                    "That is a fine dungeon.",
                    "I need more traps.",
                    "Well done. Back to work for me.",
                ],
            },
            Self::Champion => Rival {
                name: "Freya",
                face: Sprite::FreyaFace,
                about: "Freya buys only armour and attack.",
                greeting: "Who needs traps? I am strong!",
                when_pleased: [
                    "Ha! What a fight!",
                    "You need more training.",
                    "Nobody can stop me!",
                ],
                when_upset: [
                    "I need better armour.",
                    "Maybe I do need traps.",
                    "You are the champion now.",
                ],
            },
        })
    }

    pub(super) fn shown_name(self) -> String {
        self.character().map_or_else(|| titled(self.name()), |rival| rival.name.into())
    }
}
