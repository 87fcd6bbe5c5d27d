//! The one table of the language's words. The parser's messages, the editor's buttons and the
//! reference in `docs/triggers.md` all come from it.

/// What a word is used as. One spelling may have several uses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Part {
    Event,
    Condition,
    Figure,
    Comparison,
    Who,
    Filter,
    Place,
    Direction,
    Action,
    Attribute,
    /// A word or a sign that joins the others.
    Link,
    /// The parts below are the names in a pack, and are not in the table.
    Name,
    Variable,
    Sound,
    Picture,
}

impl Part {
    /// Describes the part, in words that can follow "expected".
    pub fn in_words(self) -> &'static str {
        match self {
            Self::Event => "an event such as `when`",
            Self::Condition => "a condition such as `hero at 3 4`",
            Self::Figure => "a figure such as `time`",
            Self::Comparison => "a comparison such as `>=`",
            Self::Who => "a word such as `hero`",
            Self::Filter => "a filter such as `within 2`",
            Self::Place => "a place such as `here`",
            Self::Direction => "a direction such as `up`",
            Self::Action => "an action such as `say`",
            Self::Attribute => "an attribute such as `speed`",
            Self::Link => "a sign",
            Self::Name => "the name of a breed, a tower or a tile",
            Self::Variable => "one of `variables`",
            Self::Sound => "the name of a sound",
            Self::Picture => "the name of a picture",
        }
    }
}

pub(crate) struct Word {
    pub part: Part,
    pub word: &'static str,
    /// What follows the word. Only the reference shows this.
    #[cfg(test)]
    pub followed_by: &'static str,
    pub help: &'static str,
}

macro_rules! words {
    ($($part:ident { $($word:literal $followed_by:literal $help:literal;)* })*) => {
        pub(crate) const WORDS: &[Word] = &[$($(Word {
            part: Part::$part,
            word: $word,
            #[cfg(test)]
            followed_by: $followed_by,
            help: $help,
        },)*)*];
    };
}

words! {
    Event {
        "when" "CONDITION" "once, when the condition is first true";
        "whenever" "CONDITION" "each time the condition turns true";
        "every" "SECONDS" "again and again";
        "on spawn" "" "the thing appears, or the level starts";
        "on step" "" "the hero has walked one tile";
        "on touch" "WHO" "someone steps on it or bumps it";
        "on hit" "" "an attack lands on it";
        "on beaten" "" "its health is gone";
        "on click" "" "it is clicked or tapped";
        "on fire" "" "the attack key is pressed";
    }
    Condition {
        "hero" "FILTER" "the hero is there";
        "me" "FILTER" "this thing is there";
        "it" "FILTER" "the other thing is there";
        "chance" "PERCENT" "true this many times in 100";
        "not" "CONDITION" "the opposite";
    }
    Figure {
        "count" "WHO" "how many there are";
        "health" "" "this thing's health";
        "time" "" "seconds since the level began";
        "lives" "" "lives or hearts left";
        "score" "" "points on this level";
        "bricks" "" "bricks left, coloured ones too";
        "enemies" "[BREED]" "enemies alive";
        "beaten" "[BREED]" "enemies beaten, even if they come back";
        "wave" "" "waves begun, in a siege";
        "coins" "" "coins in hand, in a siege";
        "keep" "" "the castle's health, in a siege";
        "towers" "" "towers standing, in a siege";
    }
    Comparison {
        ">=" "" "is at least";
        ">" "" "is more than";
        "=" "" "is exactly";
        "<" "" "is less than";
        "<=" "" "is at most";
    }
    Who {
        "me" "" "the thing that has this trigger";
        "it" "" "the other thing in a touch or a hit";
        "hero" "" "the hero";
        "enemies" "" "every enemy";
        "towers" "" "every tower";
    }
    Filter {
        "within" "TILES" "only those this near to me";
        "in row" "" "only those in my row";
        "in column" "" "only those in my column";
        "in sight" "" "in my row or column, with no wall between";
        "on" "TILE" "only those standing on such a tile";
        "at" "PLACE" "only those at a place";
    }
    Place {
        "here" "" "where I am";
        "ahead" "" "the next tile, the way I face";
        "behind" "" "the tile behind me";
        "above" "" "the tile above me";
        "below" "" "the tile below me";
        "left" "" "the tile to the left of me";
        "right" "" "the tile to the right of me";
        "random" "WHO" "where one of them is, such as `random floor`";
    }
    Direction {
        "up" "" "up the screen";
        "down" "" "down the screen";
        "left" "" "to the left";
        "right" "" "to the right";
        "forward" "" "the way it faces";
        "back" "" "the opposite way";
        "toward" "WHO" "toward the nearest of them";
        "away from" "WHO" "away from the nearest of them";
    }
    Action {
        "win" "" "the level is won";
        "lose" "" "a life is lost, and the level starts again";
        "say" "TEXT" "shows a message";
        "sound" "NAME" "plays a sound";
        "spawn" "[NUMBER] NAME PLACE" "makes something appear";
        "set" "TILE PLACE" "lays a tile, or gives a variable a value";
        "remove" "WHO" "takes it away, with no reward";
        "replace" "WHO with NAME" "turns it into something else";
        "add" "NUMBER to VARIABLE" "makes a variable larger";
        "take" "NUMBER from VARIABLE" "makes a variable smaller";
        "coins" "NUMBER" "gives coins in a siege, and points elsewhere";
        "hurt" "WHO NUMBER" "takes health, as an attack would";
        "heal" "WHO NUMBER" "gives health back";
        "move" "WHO DIRECTION" "moves it one tile, or to a place";
        "change" "WHO ATTRIBUTE by PERCENT [for SECONDS]" "makes it faster, stronger and so on";
        "shoot" "PICTURE DIRECTION" "fires a shot of my side";
        "go to level" "NUMBER [at COLUMN ROW]" "sends the hero to another room";
    }
    Attribute {
        "speed" "" "how fast it moves";
        "damage" "" "how much its attacks take";
        "range" "" "how far it sees, shoots or reaches";
        "reload" "" "the time between its attacks";
    }
    Link {
        "and" "" "both must be true";
        "or" "" "either may be true";
        "if" "" "only if this is true";
        ":" "" "then";
        ";" "" "and also";
        "to" "" "to";
        "from" "" "from";
        "with" "" "with";
        "by" "" "by so many percent";
        "for" "" "for so many seconds";
        "at" "" "at";
    }
}

/// Returns a word's help. It is empty for a name.
pub(super) fn help_for(part: Part, word: &str) -> &'static str {
    WORDS.iter().find(|row| row.part == part && row.word == word).map_or("", |row| row.help)
}
