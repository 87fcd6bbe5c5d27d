//! Parses events, conditions, figures, groups and places. `actions.rs` parses the actions.
//!
//! The functions follow the grammar from the top down: `EVENT if CONDITION: ACTION; ACTION`.

use super::table::Part;
use super::words::{Blank, Mention, ParseError, Suggestion, TriggerWords};
use super::{Owner, TriggerParser};
use crate::pack::kinds::{Integer, Kind, Seconds};
use crate::text::names::Named;
use crate::text::quoted;
use crate::world::trigger::*;
use crate::world::{COLUMNS, Cell, Direction, ROWS, Size, Thing, Ticks};

const MAX_NUMBER: i32 = 1_000_000;

pub(super) type Parsed<T> = Result<T, ParseError>;

/// One line that is being parsed.
pub(super) struct Line<'a> {
    pub parser: TriggerParser<'a>,
    text: &'a str,
    pub words: TriggerWords<'a>,
    /// Whether `me` and `it` mean anything after this line's event.
    pub has_me: bool,
    has_it: bool,
}

/// The numbers that a figure may be written as.
#[derive(Clone, Copy)]
pub(super) struct Numbers(pub i32, pub i32);

impl Numbers {
    pub const ANY: Self = Self(-MAX_NUMBER, MAX_NUMBER);
    pub const FROM_ZERO: Self = Self(0, MAX_NUMBER);
}

impl<'a> Line<'a> {
    pub fn new(parser: TriggerParser<'a>, line: &'a str) -> Self {
        let has_me = parser.owner != Owner::Level;
        Self { parser, text: line, words: TriggerWords::of(line), has_me, has_it: false }
    }

    pub fn trigger(&mut self) -> Parsed<Trigger> {
        let mut event = self.event()?;
        let mut only_if = Vec::new();
        if self.words.takes(Part::Link, "if") {
            only_if = self.conditions()?;
        }
        // A `when` is not used up while its `if` is false.
        if let TriggerEvent::When(conditions) = &mut event {
            conditions.append(&mut only_if);
        }
        self.words.expect(":")?;
        let mut actions = Vec::new();
        loop {
            let before = self.words.standard.len();
            let action = self.action()?;
            let goes_on = self.words.takes(Part::Link, ";");
            if !action.affects_play() {
                self.words.standard.truncate(before);
            }
            actions.push(action);
            match (goes_on, self.words.is_at_end()) {
                (_, true) => break,
                (true, false) => {}
                (false, false) => return Err(self.words.unexpected()),
            }
        }
        let id_words = self.words.standard.trim_end_matches([' ', ';']).into();
        Ok(Trigger { event, only_if, actions, id_words, text: self.text.trim().into() })
    }

    pub fn win_requirement(&mut self) -> Parsed<WinRequirement> {
        let conditions = self.conditions()?;
        if !self.words.is_at_end() {
            return Err(self.words.unexpected());
        }
        Ok(WinRequirement { conditions, id_words: self.words.standard.clone() })
    }

    /// Takes a word that is allowed only in some lines. Elsewhere it is an error with this reason,
    /// and is not suggested.
    pub fn takes_if(&mut self, is_allowed: bool, word: (Part, &'a str), why: &str) -> Parsed<bool> {
        let (part, word) = word;
        match self.words.length_of(word) {
            _ if is_allowed => Ok(self.words.takes(part, word)),
            Some(_) => Err(self.words.error(format!("{} {why}", quoted(word)))),
            None => Ok(false),
        }
    }

    /// Takes a word that is about `me`.
    pub fn takes_for_me(&mut self, part: Part, word: &'a str) -> Parsed<bool> {
        let why = "needs a thing, and this line is a level's; expected it in `hero_triggers`, or in the `triggers` of a breed, a tower or a tile";
        self.takes_if(self.has_me, (part, word), why)
    }

    fn takes_it(&mut self, part: Part) -> Parsed<bool> {
        let why = "is the other thing in a touch or a hit; expected it only after `on touch`, `on hit` or `on beaten`";
        self.takes_if(self.has_it, (part, "it"), why)
    }

    fn event(&mut self) -> Parsed<TriggerEvent> {
        let is_for_hero = matches!(self.parser.owner, Owner::Hero | Owner::Anyone);
        let only_hero = "is the hero's; expected this line in `hero_triggers`";
        let event = if self.words.takes(Part::Event, "when") {
            TriggerEvent::When(self.conditions()?)
        } else if self.words.takes(Part::Event, "whenever") {
            TriggerEvent::Whenever(self.conditions()?)
        } else if self.words.takes(Part::Event, "every") {
            TriggerEvent::Every(self.seconds()?)
        } else if self.words.takes(Part::Event, "on spawn") {
            TriggerEvent::Spawn
        } else if self.words.takes(Part::Event, "on step") {
            TriggerEvent::Step
        } else if self.takes_for_me(Part::Event, "on touch")? {
            TriggerEvent::Touch(self.other_group()?)
        } else if self.takes_for_me(Part::Event, "on hit")? {
            TriggerEvent::Hit
        } else if self.takes_for_me(Part::Event, "on beaten")? {
            TriggerEvent::Beaten
        } else if self.words.takes(Part::Event, "on click") {
            TriggerEvent::Click
        } else if self.takes_if(is_for_hero, (Part::Event, "on fire"), only_hero)? {
            TriggerEvent::Fire
        } else {
            return Err(self.words.unexpected());
        };
        // In a level's `on click`, `me` is the tile that was clicked.
        self.has_me |= event == TriggerEvent::Click;
        self.has_it =
            matches!(event, TriggerEvent::Touch(_) | TriggerEvent::Hit | TriggerEvent::Beaten);
        Ok(event)
    }

    /// `and` binds more tightly than `or`.
    fn conditions(&mut self) -> Parsed<Vec<Condition>> {
        let mut choices = Vec::new();
        loop {
            let mut all = vec![self.condition()?];
            while self.words.takes(Part::Link, "and") {
                all.push(self.condition()?);
            }
            choices.push(all);
            if !self.words.takes(Part::Link, "or") {
                break;
            }
        }
        Ok(if choices.len() == 1 { choices.remove(0) } else { vec![Condition::Any(choices)] })
    }

    fn condition(&mut self) -> Parsed<Condition> {
        if let Some(figure) = self.named_figure()? {
            return self.comparison(figure);
        }
        let who = if self.words.takes(Part::Condition, "hero") {
            Who::All(Thing::Start)
        } else if self.takes_for_me(Part::Condition, "me")? {
            Who::Me
        } else if self.takes_it(Part::Condition)? {
            Who::It
        } else if self.words.takes(Part::Condition, "chance") {
            return Ok(Condition::Chance(self.figure(Numbers(0, 100))?));
        } else if self.words.takes(Part::Condition, "not") {
            return Ok(Condition::Not(Box::new(self.condition()?)));
        } else {
            return Err(self.unknown_figure());
        };
        let filters = self.filters()?;
        if filters.is_empty() {
            return Err(self.words.unexpected());
        }
        Ok(Condition::Exists(Group { who, filters }))
    }

    fn comparison(&mut self, mut left: Figure) -> Parsed<Condition> {
        let mut comparison = self.one_of::<Comparison>(Part::Comparison);
        match &mut left {
            Figure::Quantity(quantity, only)
                if comparison.is_none() && quantity.counts_enemies() =>
            {
                if let Some(Thing::Enemy(breed)) =
                    self.name(|thing| matches!(thing, Thing::Enemy(_)))
                {
                    *only = Some(breed);
                    comparison = self.one_of(Part::Comparison);
                }
            }
            // These two can stand alone, and are then true unless they are 0.
            Figure::Variable(_) | Figure::Count(_) if comparison.is_none() => {
                let is_zero = Condition::Compare(left, Comparison::Equal, Figure::Number(0));
                return Ok(Condition::Not(Box::new(is_zero)));
            }
            _ => {}
        }
        let comparison = comparison.ok_or_else(|| self.words.unexpected())?;
        if left == Figure::Seconds {
            // Compared with a number, the time is exact to the tick.
            if let Some(Ticks(ticks)) = self.try_seconds(Seconds::Wait) {
                let time = Figure::Quantity(Quantity::Time, None);
                return Ok(Condition::Compare(time, comparison, Figure::Number(ticks as i32)));
            }
            let right = self.named_figure()?.ok_or_else(|| self.unknown_figure())?;
            return Ok(Condition::Compare(left, comparison, right));
        }
        let numbers =
            if let Figure::Variable(_) = left { Numbers::ANY } else { Numbers::FROM_ZERO };
        Ok(Condition::Compare(left, comparison, self.figure(numbers)?))
    }

    pub fn figure(&mut self, numbers: Numbers) -> Parsed<Figure> {
        self.try_figure(numbers)?.ok_or_else(|| self.unknown_figure())
    }

    pub fn try_figure(&mut self, Numbers(least, most): Numbers) -> Parsed<Option<Figure>> {
        let range = format!("a whole number from {least} to {most}");
        let read = |number: f64| {
            Some(number as i32)
                .filter(|&whole| f64::from(whole) == number && (least..=most).contains(&whole))
        };
        match self.words.number(Blank::Number(range.clone()), range, read) {
            Some(number) => Ok(Some(Figure::Number(number))),
            None => self.named_figure(),
        }
    }

    /// The author's variables come first, so that they can have any name.
    fn named_figure(&mut self) -> Parsed<Option<Figure>> {
        if let Some(variable) = self.variable() {
            return Ok(Some(Figure::Variable(variable)));
        }
        if self.words.takes(Part::Figure, "count") {
            return Ok(Some(Figure::Count(self.group()?)));
        }
        if self.takes_for_me(Part::Figure, "health")? {
            return Ok(Some(Figure::Health));
        }
        let has_siege = self.parser.has_siege;
        let known = Quantity::ALL.into_iter().filter(|each| has_siege || !each.needs_siege());
        let choices = known.map(|each| (Suggestion::new(Part::Figure, each.name()), each));
        Ok(self.words.take(choices).map(|quantity| match quantity {
            Quantity::Time => Figure::Seconds,
            _ => Figure::Quantity(quantity, None),
        }))
    }

    /// Returns the error for a word that is no figure, with advice for the likely mistakes.
    pub fn unknown_figure(&self) -> ParseError {
        let is_next = |word: &str| self.words.length_of(word).is_some();
        let mut names = self.parser.vocabulary.things.iter().map(|name| &name.word);
        if let Some(quantity) =
            Quantity::ALL.iter().find(|each| each.needs_siege() && is_next(each.name()))
        {
            let name = quantity.name();
            return self.words.error(format!(
                "only a siege has `{name}`; to count your own, list it in `variables`"
            ));
        }
        match names.find(|name| is_next(name)) {
            Some(name) => self.words.error(format!(
                "{} is a thing, expected a figure such as `count {name}`, or one of `variables`",
                quoted(name)
            )),
            None => self.words.unexpected(),
        }
    }

    pub fn variable(&mut self) -> Option<VariableId> {
        let names = self.parser.vocabulary.variables.iter().zip((0..).map(VariableId));
        let start = self.words.offset();
        let id =
            self.words.take(names.map(|(name, id)| (Suggestion::new(Part::Variable, name), id)))?;
        self.words.mention(start, Mention::Variable);
        Some(id)
    }

    pub fn group(&mut self) -> Parsed<Group> {
        if self.takes_for_me(Part::Who, "me")? {
            Ok(Group { who: Who::Me, filters: self.filters()? })
        } else if self.takes_it(Part::Who)? {
            Ok(Group { who: Who::It, filters: self.filters()? })
        } else {
            self.other_group()
        }
    }

    /// Parses a group that is not `me` or `it`.
    fn other_group(&mut self) -> Parsed<Group> {
        let has_siege = self.parser.has_siege;
        // Here a tower's name wins over that of a built-in tile.
        let who = if let Some(thing) =
            self.name(|thing| !matches!(thing, Thing::Tile(_) | Thing::PadOf(_)))
        {
            Who::All(thing)
        } else if self.words.takes(Part::Who, "hero") {
            Who::All(Thing::Start)
        } else if self.words.takes(Part::Who, "enemies") {
            Who::Enemies
        } else if self.takes_if(has_siege, (Part::Who, "towers"), "are only in a siege")? {
            Who::Towers
        } else {
            Who::All(self.name(Thing::is_tile).ok_or_else(|| self.words.unexpected())?)
        };
        Ok(Group { who, filters: self.filters()? })
    }

    fn filters(&mut self) -> Parsed<Vec<Filter>> {
        let mut filters = Vec::new();
        loop {
            filters.push(if self.takes_for_me(Part::Filter, "within")? {
                Filter::Within(self.figure(Numbers(0, Size::MAX_SIDE as i32))?)
            } else if self.takes_for_me(Part::Filter, "in row")? {
                Filter::InRow
            } else if self.takes_for_me(Part::Filter, "in column")? {
                Filter::InColumn
            } else if self.takes_for_me(Part::Filter, "in sight")? {
                Filter::InSight
            } else if self.words.takes(Part::Filter, "on") {
                Filter::On(self.name(Thing::is_tile).ok_or_else(|| self.words.unexpected())?)
            } else if self.words.takes(Part::Filter, "at") {
                Filter::At(self.location()?)
            } else {
                return Ok(filters);
            });
        }
    }

    /// Takes the name of a kind of thing that passes `is_allowed`.
    pub fn name(&mut self, is_allowed: fn(Thing) -> bool) -> Option<Thing> {
        let start = self.words.offset();
        let names = self.parser.vocabulary.things.iter().filter(|name| is_allowed(name.thing));
        let thing = self.words.take(names.map(|name| (name.suggestion(), name.thing)))?;
        self.words.mention(start, Mention::Thing(thing));
        Some(thing)
    }

    pub fn location(&mut self) -> Parsed<Location> {
        let start = self.words.offset();
        if let Some(cell) = self.cell(self.parser.has_border)? {
            self.words.mention(start, Mention::Cell(cell));
            return Ok(Location::Cell(cell));
        }
        let beside = |direction| Location::Beside(Heading::Towards(direction));
        for (word, location) in [
            ("here", Location::Here),
            ("ahead", Location::Beside(Heading::Forward)),
            ("behind", Location::Beside(Heading::Backward)),
            ("above", beside(Direction::Up)),
            ("below", beside(Direction::Down)),
            ("left", beside(Direction::Left)),
            ("right", beside(Direction::Right)),
        ] {
            if self.takes_for_me(Part::Place, word)? {
                return Ok(location);
            }
        }
        if self.words.takes(Part::Place, "random") {
            return Ok(Location::Random(self.other_group()?));
        }
        Err(self.words.unexpected())
    }

    /// Returns `None` if the next word is not a column. Nothing can be on a border.
    pub fn cell(&mut self, has_border: bool) -> Parsed<Option<Cell>> {
        let mut coordinate = |blank, noun: &str, classic: usize| {
            let (numbers, origin) = match has_border {
                true => (Integer(1, classic as u32 - 2), "0, which is the border"),
                false => (Integer(0, Size::MAX_SIDE as u32 - 1), "0"),
            };
            let range = format!(
                "a {noun} from {} to {} (places count from {origin})",
                numbers.0, numbers.1
            );
            self.words.number(blank, range, |number| numbers.of(number))
        };
        let Some(column) = coordinate(Blank::Place, "column", COLUMNS) else { return Ok(None) };
        let row = coordinate(Blank::Row, "row", ROWS).ok_or_else(|| self.words.unexpected())?;
        Ok(Some(Cell::new(column as usize, row as usize)))
    }

    pub fn seconds(&mut self) -> Parsed<Ticks> {
        self.try_seconds(Seconds::AboveZero).ok_or_else(|| self.words.unexpected())
    }

    fn try_seconds(&mut self, kind: Seconds) -> Option<Ticks> {
        self.words.number(Blank::Number(kind.expected()), kind.expected(), |number| kind.of(number))
    }

    pub fn one_of<E: Named>(&mut self, part: Part) -> Option<E> {
        self.words.take(E::WORDS.iter().map(|&(each, word)| (Suggestion::new(part, word), each)))
    }
}
