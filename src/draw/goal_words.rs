//! Puts a level's goals into words for the player, such as `Beat 5 enemies: 2/5`.

use super::minutes;
use crate::pack::config::Config;
use crate::text::{counted, titled};
use crate::world::trigger::*;
use crate::world::{Breed, Thing, Ticks, World};

pub(crate) struct GoalWords<'a> {
    config: &'a Config,
    /// A copy of the world in play, for showing the progress.
    world: Option<World>,
    /// The author's own words, until the first condition has used them.
    label: Option<String>,
}

impl<'a> GoalWords<'a> {
    pub fn without_progress(config: &'a Config) -> Self {
        Self { config, world: None, label: None }
    }

    pub fn with_progress(config: &'a Config, world: &World) -> Self {
        Self { config, world: Some(world.clone()), label: world.level.rules.goal.clone() }
    }

    pub fn of_goal(&mut self, goal: &Trigger) -> String {
        let mut conditions = [goal.conditions(), &goal.only_if].concat();
        match goal.event {
            TriggerEvent::Every(Ticks(ticks)) if conditions.is_empty() => {
                let time = Figure::Quantity(Quantity::Time, None);
                conditions.push(Condition::Compare(
                    time,
                    Comparison::AtLeast,
                    Figure::Number(ticks as i32),
                ));
            }
            TriggerEvent::Click => return self.label_or("Click the right place".into()),
            _ => {}
        }
        self.of_conditions(&conditions)
    }

    /// Describes the conditions that are not true now.
    pub fn of_missing(&mut self, conditions: &[Condition]) -> String {
        let mut missing = conditions.to_vec();
        if let Some(world) = &mut self.world {
            missing.retain(|condition| !world.is_true_for_level(condition));
        }
        self.of_conditions(if missing.is_empty() { conditions } else { &missing })
    }

    fn of_conditions(&mut self, conditions: &[Condition]) -> String {
        let parts: Vec<_> = conditions.iter().map(|each| self.of_condition(each, false)).collect();
        parts.join(" · ")
    }

    fn of_condition(&mut self, condition: &Condition, is_negated: bool) -> String {
        if let Some(test) = condition.as_test().filter(|_| !is_negated) {
            return self.of_test(test);
        }
        let has_label = self.label.is_some();
        let words = match condition {
            Condition::Not(inner) => return self.of_condition(inner, !is_negated),
            Condition::Compare(left, Comparison::Equal, Figure::Number(0)) if is_negated => {
                return self.of_comparison(left, Comparison::AtLeast, &Figure::Number(1));
            }
            Condition::Compare(left, comparison, right) => {
                self.of_comparison(left, *comparison, right)
            }
            _ if condition.hero_cell().is_some() => self.label_or("Reach the flag".into()),
            Condition::Exists(group) => self.label_or(titled(&self.of_group(group))),
            Condition::Chance(_) => "Be lucky".into(),
            Condition::Any(choices) => {
                let parts: Vec<_> = choices.iter().map(|all| self.of_conditions(all)).collect();
                parts.join(", or: ")
            }
        };
        if is_negated && !has_label { format!("Not: {words}") } else { words }
    }

    fn label_or(&mut self, ours: String) -> String {
        self.label.take().unwrap_or(ours)
    }

    fn of_test(&mut self, test: QuantityTest) -> String {
        let target = self.label_or(describe_target(test, &self.config.breeds.table));
        match self.world.as_ref().map(|world| describe_progress(test, world.quantity(test))) {
            Some(progress) if test.quantity == Quantity::Time => {
                format!("{target} (now {progress})")
            }
            Some(progress) => format!("{target}: {progress}"),
            None => target,
        }
    }

    /// Returns words such as `Box on target: 2/3` or `Pellet: 12 left`.
    fn of_comparison(&mut self, left: &Figure, comparison: Comparison, right: &Figure) -> String {
        let name = self.label_or(titled(&self.of_figure(left)));
        let Some(world) = &mut self.world else {
            return format!("{name} {} {}", comparison.name(), self.of_figure(right));
        };
        let (value, limit) = (world.level_figure(left), world.level_figure(right));
        let is_count = matches!(left, Figure::Count(_));
        match (comparison, limit) {
            (Comparison::Equal | Comparison::AtMost, 0) | (Comparison::Less, 1)
                if is_count || value > 0 =>
            {
                format!("{name}: {value} left")
            }
            (Comparison::AtLeast | Comparison::Equal, _) => format!("{name}: {value}/{limit}"),
            (Comparison::More, _) => format!("{name}: {value}/{}", limit + 1),
            (Comparison::AtMost, _) => format!("{name}: {value}, at most {limit}"),
            (Comparison::Less, _) => format!("{name}: {value}, at most {}", limit - 1),
        }
    }

    fn of_figure(&self, figure: &Figure) -> String {
        match *figure {
            Figure::Number(number) => number.to_string(),
            Figure::Quantity(quantity, None) => quantity.name().into(),
            Figure::Quantity(quantity, Some(breed)) => {
                let state = if quantity == Quantity::Beaten { "beaten" } else { "alive" };
                format!("{} {state}", self.name_of(Thing::Enemy(breed)))
            }
            Figure::Seconds => "seconds".into(),
            Figure::Variable(id) => self.config.vocabulary.variable_name(id).replace('_', " "),
            Figure::Count(ref group) => self.of_group(group),
            Figure::Health => "health".into(),
        }
    }

    fn of_group(&self, group: &Group) -> String {
        let mut words = match group.who {
            Who::All(Thing::Start) | Who::Me | Who::It => "you".into(),
            Who::All(thing) => self.name_of(thing),
            Who::Enemies => "enemies".into(),
            Who::Towers => "towers".into(),
        };
        for filter in &group.filters {
            words += &match *filter {
                Filter::On(tile) => format!(" on {}", self.name_of(tile)),
                Filter::At(Location::Cell(cell)) => format!(" at {} {}", cell.column(), cell.row()),
                _ => " in place".into(),
            };
        }
        words
    }

    fn name_of(&self, thing: Thing) -> String {
        self.config.entry(thing).shown_name().replace('_', " ")
    }
}

/// Returns whether the quantity must stay under the test's number, or come down to it.
fn is_upper_limit(test: QuantityTest) -> bool {
    match test.comparison {
        Comparison::Less | Comparison::AtMost => true,
        Comparison::Equal => matches!(test.quantity, Quantity::Bricks | Quantity::Enemies),
        Comparison::AtLeast | Comparison::More => false,
    }
}

fn describe_target(test: QuantityTest, breeds: &[Breed]) -> String {
    let target = test.target();
    let count = |noun| counted(target as usize, noun);
    let breed = test.breed.map(|id| breeds[usize::from(id.0)].name.replace('_', " "));
    let enemies = match &breed {
        Some(breed) => count(breed),
        None if target == 1 => "1 enemy".into(),
        None => format!("{target} enemies"),
    };
    let lives = if target == 1 { "1 life".into() } else { format!("{target} lives") };
    match (test.quantity, is_upper_limit(test)) {
        (Quantity::Time, false) => format!("Last {}", minutes(Ticks(test.number))),
        (Quantity::Time, true) => format!("Within {}", minutes(Ticks(test.number))),
        (Quantity::Lives, false) => format!("Have {lives}"),
        (Quantity::Lives, true) => format!("Have at most {lives}"),
        (Quantity::Score, false) => format!("Score {target}"),
        (Quantity::Score, true) => format!("Score at most {target}"),
        (Quantity::Bricks, true) if target == 0 => "Break every brick".into(),
        (Quantity::Bricks, true) => format!("Leave at most {}", count("brick")),
        (Quantity::Bricks, false) => format!("Spare {}", count("brick")),
        (Quantity::Enemies, true) if target == 0 => {
            format!("Beat every {}", breed.as_deref().unwrap_or("enemy"))
        }
        (Quantity::Enemies, true) => format!("Leave at most {enemies}"),
        (Quantity::Enemies, false) => format!("Face {enemies}"),
        (Quantity::Beaten, false) => format!("Beat {enemies}"),
        (Quantity::Beaten, true) => format!("Beat at most {enemies}"),
        (Quantity::Wave, false) => format!("Reach wave {target}"),
        (Quantity::Wave, true) => format!("By wave {target}"),
        (Quantity::Coins, false) => format!("Save up {}", count("coin")),
        (Quantity::Coins, true) => format!("Have at most {}", count("coin")),
        (Quantity::Keep, false) => format!("Keep the castle health at {target}"),
        (Quantity::Keep, true) => format!("Let the castle health fall to {target}"),
        (Quantity::Towers, false) => format!("Build {}", count("tower")),
        (Quantity::Towers, true) => format!("Use at most {}", count("tower")),
    }
}

fn describe_progress(test: QuantityTest, value: u32) -> String {
    match test.quantity {
        Quantity::Time => elapsed(value),
        Quantity::Bricks | Quantity::Enemies if is_upper_limit(test) => format!("{value} left"),
        _ => format!("{value}/{}", test.target()),
    }
}

/// Returns minutes and seconds, rounded down as on a stopwatch.
pub(super) fn elapsed(ticks: u32) -> String {
    minutes(Ticks(ticks - ticks % Ticks::PER_SECOND))
}
