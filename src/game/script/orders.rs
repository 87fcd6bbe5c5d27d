//! Orders as steps of a script: `build arrow 12 7`, `wave`.

use crate::text::names::Named;
use crate::text::quoted;
use crate::world::siege::{Order, Place, Preference};
use std::fmt;
use std::str::SplitWhitespace;

type Reader = fn(&mut OrderWords) -> Option<Order>;

/// The syntax of each order, and the function that parses its words.
const FORMS: &[(&str, Reader)] = &[
    ("build TOWER COLUMN ROW", |words| Some(Order::Build(words.next()?.into(), words.place()?))),
    ("upgrade [TOWER] COLUMN ROW", |words| words.upgrade()),
    ("repair COLUMN ROW", |words| words.place().map(Order::Repair)),
    ("sell COLUMN ROW", |words| words.place().map(Order::Sell)),
    ("target first|strongest|closest COLUMN ROW", |words| {
        Some(Order::Target(Preference::named(words.next()?)?, words.place()?))
    }),
    ("aim COLUMN ROW", |words| words.place().map(Order::Aim)),
    ("click COLUMN ROW", |words| words.place().map(Order::Click)),
    ("point X Y", |words| {
        Some(Order::Point(words.next()?.parse().ok()?, words.next()?.parse().ok()?))
    }),
    ("wave", |_| Some(Order::Wave)),
    ("research A,B", |words| {
        let names = words.rest.by_ref().flat_map(|word| word.split(','));
        Some(Order::Research(names.filter(|name| !name.is_empty()).map(Into::into).collect()))
    }),
];

impl fmt::Display for Order {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let (verb, Place(column, row)) = match *self {
            Self::Build(ref tower, place) => (format!("build {tower}"), place),
            Self::Upgrade(place) => ("upgrade".into(), place),
            Self::UpgradeInto(ref tower, place) => (format!("upgrade {tower}"), place),
            Self::Repair(place) => ("repair".into(), place),
            Self::Sell(place) => ("sell".into(), place),
            Self::Target(preference, place) => (format!("target {}", preference.name()), place),
            Self::Aim(place) => ("aim".into(), place),
            Self::Click(place) => ("click".into(), place),
            Self::Point(x, y) => return write!(out, "point {x} {y}"),
            Self::Wave => return out.write_str("wave"),
            Self::Research(ref names) => {
                return out.write_str(format!("research {}", names.join(",")).trim_end());
            }
        };
        write!(out, "{verb} {column} {row}")
    }
}

struct OrderWords<'a> {
    rest: SplitWhitespace<'a>,
    /// The last word that was read. An error points at it.
    latest: &'a str,
}

impl<'a> OrderWords<'a> {
    fn next(&mut self) -> Option<&'a str> {
        self.latest = self.rest.next()?;
        Some(self.latest)
    }

    /// The tower's name may come before the place or after it.
    fn upgrade(&mut self) -> Option<Order> {
        let is_number = |word: &str| word.parse::<u32>().is_ok();
        match self.rest.clone().nth(2) {
            None => self.place().map(Order::Upgrade),
            Some(third) if is_number(third) => {
                Some(Order::UpgradeInto(self.next()?.into(), self.place()?))
            }
            Some(_) => {
                let place = self.place()?;
                Some(Order::UpgradeInto(self.next()?.into(), place))
            }
        }
    }

    fn place(&mut self) -> Option<Place> {
        let mut number = || self.next()?.parse::<u32>().ok();
        Some(Place(number()? as usize, number()? as usize))
    }
}

fn verb_of(form: &str) -> &str {
    form.split(' ').next().unwrap_or(form)
}

pub(super) fn verbs() -> String {
    FORMS.iter().map(|(form, _)| verb_of(form)).collect::<Vec<_>>().join(", ")
}

/// Returns `None` if no order begins with `verb`. An error includes the word that is wrong.
pub(super) fn parse<'a>(
    verb: &'a str,
    rest: SplitWhitespace<'a>,
) -> Option<Result<Order, (&'a str, String)>> {
    let (form, read) = FORMS.iter().find(|(form, _)| verb_of(form).eq_ignore_ascii_case(verb))?;
    let found = quoted(&[verb].into_iter().chain(rest.clone()).collect::<Vec<_>>().join(" "));
    let mut words = OrderWords { rest, latest: verb };
    let order = read(&mut words).filter(|_| words.next().is_none());
    Some(order.ok_or_else(|| (words.latest, format!("found {found}, expected `{form}`"))))
}
