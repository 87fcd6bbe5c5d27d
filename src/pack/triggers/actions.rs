//! Parses one action of a trigger.

use super::grammar::{Line, Numbers, Parsed};
use super::table::Part;
use super::words::{Blank, Mention, Suggestion};
use crate::assets::sprite::Sprite;
use crate::pack::config::MAX_LEVELS;
use crate::pack::kinds::{Integer, Kind};
use crate::world::trigger::*;
use crate::world::{Direction, Thing};

const COUNTERS: [(&str, Counter); 4] = [
    ("score", Counter::Score),
    ("coins", Counter::Coins),
    ("lives", Counter::Lives),
    ("keep", Counter::Keep),
];

impl Line<'_> {
    pub fn action(&mut self) -> Parsed<TriggerAction> {
        use TriggerAction::*;
        Ok(if self.takes_action("win") {
            Win
        } else if self.takes_action("lose") {
            Lose
        } else if self.takes_action("say") {
            self.say()?
        } else if self.takes_action("sound") {
            Sound(self.sound()?)
        } else if self.takes_action("spawn") {
            self.spawn()?
        } else if self.takes_action("set") {
            self.set()?
        } else if self.takes_action("remove") {
            Remove(self.group()?)
        } else if self.takes_action("replace") {
            self.replace()?
        } else if self.takes_action("add") {
            self.adjust(Adjustment::Add, "to")?
        } else if self.takes_action("take") {
            self.adjust(Adjustment::Take, "from")?
        } else if self.takes_action("coins") {
            Adjust(Counter::Coins, Adjustment::Add, self.figure(Numbers::FROM_ZERO)?)
        } else if self.takes_action("hurt") {
            Hurt(self.group()?, self.figure(Numbers::FROM_ZERO)?)
        } else if self.takes_action("heal") {
            Heal(self.group()?, self.figure(Numbers::FROM_ZERO)?)
        } else if self.takes_action("move") {
            self.movement()?
        } else if self.takes_action("change") {
            self.change()?
        } else if self.takes_for_me(Part::Action, "shoot")? {
            self.shoot()?
        } else if self.takes_action("go to level") {
            GoTo(self.destination()?)
        } else {
            return Err(self.words.unexpected());
        })
    }

    fn takes_action(&mut self, word: &'static str) -> bool {
        self.words.takes(Part::Action, word)
    }

    fn say(&mut self) -> Parsed<TriggerAction> {
        let start = self.words.offset();
        let text = self.words.text()?;
        self.words.mention(start, Mention::Message);
        Ok(TriggerAction::Say(text.into()))
    }

    fn sound(&mut self) -> Parsed<TriggerSound> {
        let own = self.parser.vocabulary.sounds.iter().map(String::as_str);
        let sounds = own.zip((0..).map(TriggerSound::Own)).chain(TriggerSound::BUILT_IN);
        let choices = sounds.map(|(name, sound)| (Suggestion::new(Part::Sound, name), sound));
        let start = self.words.offset();
        let sound = self.words.take(choices).ok_or_else(|| self.words.unexpected())?;
        self.words.mention(start, Mention::Sound);
        Ok(sound)
    }

    /// A name comes before a number, because a stored pack may have a breed called `3`.
    fn spawn(&mut self) -> Parsed<TriggerAction> {
        let (count, thing) = match self.name(Thing::can_be_placed) {
            Some(thing) => (Figure::Number(1), thing),
            None => match self.try_figure(Numbers(1, MAX_LIVING as i32))? {
                Some(count) => (count, self.new_thing()?),
                None => (Figure::Number(1), self.new_thing()?),
            },
        };
        Ok(TriggerAction::Put(count, thing, self.location()?))
    }

    /// A tile and a variable may have the same name, so the word after it decides.
    fn set(&mut self) -> Parsed<TriggerAction> {
        let variables = self.parser.vocabulary.variables.iter().map(String::as_str);
        let mut counters = variables.chain(COUNTERS.map(|(word, _)| word));
        if !counters.any(|name| self.words.comes_before(name, "to")) {
            if let Some(thing) = self.name(Thing::can_be_placed) {
                return Ok(TriggerAction::Put(Figure::Number(1), thing, self.location()?));
            }
        }
        let Some(counter) = self.counter()? else { return Err(self.unplaceable()) };
        self.words.expect("to")?;
        Ok(TriggerAction::Adjust(counter, Adjustment::Set, self.figure(Numbers::ANY)?))
    }

    fn new_thing(&mut self) -> Parsed<Thing> {
        self.name(Thing::can_be_placed).ok_or_else(|| self.unplaceable())
    }

    fn unplaceable(&self) -> super::ParseError {
        let mut names = self.parser.vocabulary.things.iter();
        let is_next = |word: &str| self.words.length_of(word).is_some();
        if is_next("hero") || names.any(|name| !name.thing.can_be_placed() && is_next(&name.word)) {
            self.words.error("the start and teleporters cannot be set; draw them on the map".into())
        } else {
            self.words.unexpected()
        }
    }

    fn replace(&mut self) -> Parsed<TriggerAction> {
        let error = self.words.error("the hero cannot be replaced; expected another thing".into());
        let is_hero_line = self.parser.owner == super::Owner::Hero;
        let group = self.group().inspect_err(|_| {
            let is_hero =
                |word| matches!(word, "hero" | "wizard") || (word == "me" && is_hero_line);
            self.words.tried.words.retain(|choice| !is_hero(choice.word));
        })?;
        if group.who == Who::All(Thing::Start) || (group.who == Who::Me && is_hero_line) {
            return Err(error);
        }
        self.words.expect("with")?;
        Ok(TriggerAction::Replace(group, self.new_thing()?))
    }

    fn adjust(&mut self, adjustment: Adjustment, link: &'static str) -> Parsed<TriggerAction> {
        let amount = self.figure(Numbers::ANY)?;
        self.words.expect(link)?;
        match self.counter()? {
            Some(counter) => Ok(TriggerAction::Adjust(counter, adjustment, amount)),
            None => {
                let mut error = self.words.unexpected();
                error.message += "; list a new name in `variables`";
                Err(error)
            }
        }
    }

    fn counter(&mut self) -> Parsed<Option<Counter>> {
        if let Some(variable) = self.variable() {
            return Ok(Some(Counter::Variable(variable)));
        }
        for (word, counter) in COUNTERS {
            let is_allowed = counter != Counter::Keep || self.parser.has_siege;
            if self.takes_if(is_allowed, (Part::Figure, word), "is only in a siege")? {
                return Ok(Some(counter));
            }
        }
        Ok(None)
    }

    fn movement(&mut self) -> Parsed<TriggerAction> {
        let group = self.group()?;
        if let Some(aim) = self.aim()? {
            return Ok(TriggerAction::Move(group, aim));
        }
        self.words.expect("to")?;
        Ok(TriggerAction::MoveTo(group, self.location()?))
    }

    fn aim(&mut self) -> Parsed<Option<Aim>> {
        Ok(Some(if let Some(direction) = self.one_of::<Direction>(Part::Direction) {
            Aim::Along(Heading::Towards(direction))
        } else if self.words.takes(Part::Direction, "forward") {
            Aim::Along(Heading::Forward)
        } else if self.words.takes(Part::Direction, "back") {
            Aim::Along(Heading::Backward)
        } else if self.words.takes(Part::Direction, "toward") {
            Aim::At(self.group()?)
        } else if self.words.takes(Part::Direction, "away from") {
            Aim::AwayFrom(self.group()?)
        } else {
            return Ok(None);
        }))
    }

    fn change(&mut self) -> Parsed<TriggerAction> {
        let group = self.group()?;
        let attribute = self.one_of(Part::Attribute).ok_or_else(|| self.words.unexpected())?;
        self.words.expect("by")?;
        let percent = self.figure(Numbers(-100, 1000))?;
        let time = if self.words.takes(Part::Link, "for") { Some(self.seconds()?) } else { None };
        Ok(TriggerAction::Change(group, attribute, percent, time))
    }

    /// Any word may be the name of a picture, so the reader looks it up afterwards.
    fn shoot(&mut self) -> Parsed<TriggerAction> {
        let start = self.words.offset();
        if self.words.any_word().is_none() {
            for name in Sprite::Slime.similar_names() {
                let picture =
                    Suggestion { part: Part::Picture, word: name, sprite: Sprite::named(name) };
                self.words.offer(picture, &mut 0);
            }
            return Err(self.words.unexpected());
        }
        self.words.mention(start, Mention::Picture);
        let aim = match self.aim()? {
            Some(aim) => aim,
            None => {
                self.words.expect("at")?;
                Aim::At(self.group()?)
            }
        };
        Ok(TriggerAction::Shoot(Sprite::Slime, aim))
    }

    fn destination(&mut self) -> Parsed<Destination> {
        let start = self.words.offset();
        let levels = Integer(1, MAX_LEVELS as u32);
        let blank = Blank::Number(levels.expected());
        let level = self.words.number(blank, levels.expected(), |number| levels.of(number));
        let level = level.ok_or_else(|| self.words.unexpected())? as u16;
        let mut cell = None;
        if self.words.takes(Part::Link, "at") {
            cell = Some(self.cell(false)?.ok_or_else(|| self.words.unexpected())?);
        }
        self.words.mention(start, Mention::Level(level, cell));
        Ok(Destination { level, cell })
    }
}
