//! Towers, enemies and research in words and numbers, all from their attributes.

use crate::assets::sprite::Sprite;
use crate::draw::Picture;
use crate::text::words::Words;
use crate::text::{counted, shortened, titled};
use crate::world::siege::{
    AimMode, Group, Rank, ResearchItem, Siege, Tower, TowerCatalog, TowerKind, TowerKindId, Travel,
};
use crate::world::{Level, TILE, Ticks, World};

/// The value of an attribute that a rank does not have.
const NOTHING: &str = "-";

/// One attribute, and what the next upgrade would make of it if that differs.
pub(super) struct Fact {
    pub label: &'static str,
    pub now: String,
    pub next: Option<String>,
}

/// A fraction with two decimal places at most.
fn decimal(part: u32, whole: u32) -> String {
    ((f64::from(part) * 100.0 / f64::from(whole)).round() / 100.0).to_string()
}

fn seconds(time: Ticks) -> String {
    format!("{} s", decimal(time.0, Ticks::PER_SECOND))
}

fn tiles(pixels: i32) -> String {
    decimal(pixels as u32, TILE as u32)
}

/// Every attribute, with a value where it matters to this rank.
fn attributes(rank: &Rank, can_be_hurt: bool) -> [(&'static str, Option<String>); 11] {
    let shoots = rank.shoots();
    let missed = Travel::ALL.into_iter().find(|travel| !rank.hits.contains(travel));
    let targets = match (&rank.hits[..], missed) {
        ([Travel::Walk], _) => Some("walking enemies"),
        ([Travel::Fly], _) => Some("flying enemies"),
        ([Travel::Sail], _) => Some("ships"),
        (_, Some(Travel::Walk)) => Some("nothing that walks"),
        (_, Some(Travel::Fly)) => Some("nothing that flies"),
        (_, Some(Travel::Sail)) => Some("no ships"),
        (_, None) => None,
    };
    let aims = match rank.aims {
        AimMode::Automatic => None,
        AimMode::Row => Some("along its row"),
        AimMode::Column => Some("along its column"),
        AimMode::Manual => Some("where you point"),
    };
    [
        ("Damage", (rank.damage > 0).then(|| rank.damage.to_string())),
        ("Earns", (rank.income > 0).then(|| rank.income.to_string())),
        (
            if shoots && rank.income == 0 { "Reload" } else { "Every" },
            (!rank.is_wall()).then(|| seconds(rank.reload)),
        ),
        ("Range", shoots.then(|| tiles(rank.range))),
        ("Blast", (shoots && rank.splash > 0).then(|| tiles(rank.splash))),
        ("Passes", (shoots && rank.pierce > 1).then(|| format!("through {}", rank.pierce))),
        ("Shots", (shoots && !rank.is_homing).then(|| "can miss".into())),
        ("Slows", (rank.slow > 0).then(|| format!("{}%", rank.slow))),
        ("Hits", targets.filter(|_| shoots).map(str::to_owned)),
        ("Aims", aims.filter(|_| shoots).map(str::to_owned)),
        ("Health", (can_be_hurt || rank.is_wall()).then(|| rank.health.to_string())),
    ]
}

fn of_rank(rank: &Rank, next: Option<&Rank>, siege: &Siege) -> Vec<Fact> {
    let now = attributes(rank, siege.plan.has_attackers);
    let next = attributes(next.unwrap_or(rank), siege.plan.has_attackers);
    let mut facts = Vec::new();
    for ((label, now), (_, next)) in now.into_iter().zip(next) {
        if now.is_some() || next.is_some() {
            let shown = |value: Option<String>| value.unwrap_or(NOTHING.into());
            let next = (next != now).then(|| shown(next));
            facts.push(Fact { label, now: shown(now), next });
        }
    }
    facts
}

pub(super) fn of_tower(tower: &Tower, siege: &Siege) -> Vec<Fact> {
    let rank = siege.rank_of(tower);
    let mut facts = of_rank(rank, siege.next_rank_of(tower), siege);
    if let Some(health) = facts.last_mut().filter(|_| tower.health < rank.health) {
        let missing = rank.health - tower.health;
        let hurt = |full: u32| format!("{}/{full}", full.saturating_sub(missing).max(1));
        health.now = hurt(rank.health);
        health.next = siege
            .next_rank_of(tower)
            .filter(|next| next.health != rank.health)
            .map(|next| hurt(next.health));
    }
    if siege.next_rank_of(tower).is_some() {
        facts.extend(later_choice(&siege.kinds[tower.kind.0], siege));
    }
    facts
}

/// Names what a tower can become after its top rank, so that the player can plan for it.
fn later_choice(kind: &TowerKind, siege: &Siege) -> Option<Fact> {
    let names: Vec<_> = kind.becomes.iter().map(|id| titled(&siege.kinds[id.0].name)).collect();
    let now = shortened(&names.join(" or "), 20);
    (!names.is_empty()).then_some(Fact { label: "Becomes", now, next: None })
}

/// The facts on a card of the shop.
pub(super) fn of_kind(kind: &TowerKind, siege: &Siege) -> Vec<Fact> {
    let mut facts = of_rank(&kind.ranks[0], None, siege);
    if kind.recharge.is_running() {
        facts.push(Fact {
            label: "Wait",
            now: format!("{} to buy again", seconds(kind.recharge)),
            next: None,
        });
    }
    facts.extend(later_choice(kind, siege));
    facts
}

/// What a tower would gain or lose by becoming `branch`, in one line.
pub(super) fn of_branch(tower: &Tower, branch: &Rank, siege: &Siege) -> String {
    let mut changes = Vec::new();
    for fact in of_rank(siege.rank_of(tower), Some(branch), siege) {
        match (fact.label, fact.next.as_deref()) {
            (_, None) => {}
            ("Shots", Some(NOTHING)) => changes.push("Never misses".into()),
            ("Hits", Some(NOTHING)) => changes.push("Hits everything".into()),
            ("Aims", Some(NOTHING)) => changes.push("Aims by itself".into()),
            (label, Some(NOTHING)) => changes.push(format!("{label}: no")),
            (label, Some(next)) => changes.push(format!("{label} {next}")),
        }
    }
    changes.join(", ")
}

pub(super) fn in_one_line(facts: &[Fact]) -> String {
    let phrase = |fact: &Fact| match &fact.next {
        Some(next) => format!("{} {} → {next}", fact.label, fact.now),
        None => format!("{} {}", fact.label, fact.now),
    };
    facts.iter().map(phrase).collect::<Vec<_>>().join(", ")
}

/// A group of the next wave, in one line.
pub(super) fn of_group(group: &Group, siege: &Siege, level: &Level) -> String {
    let breed = level.breed(group.breed);
    let marcher = &breed.marcher;
    let mut words = vec![format!("health {}", siege.next_health(group, level))];
    if marcher.armour > 0 {
        words.push(format!("armour {}", marcher.armour));
    }
    let traits = [
        ("boss", marcher.is_boss),
        ("fast", breed.speed.0 >= 120),
        ("flies", marcher.travel == Travel::Fly),
        ("ship", marcher.travel == Travel::Sail),
        ("attacks towers", marcher.attack.is_some()),
    ];
    words.extend(traits.iter().filter(|(_, has_it)| *has_it).map(|(word, _)| word.to_string()));
    format!("{} × {}: {}", group.count, titled(&breed.name), words.join(", "))
}

pub(crate) fn describe_research(
    item: &ResearchItem,
    catalog: &TowerCatalog,
    words: &Words,
) -> String {
    let name = |TowerKindId(index): TowerKindId| catalog.towers[index].name.replace('_', " ");
    let mut sentences = Vec::new();
    if let Some(kind) = item.unlocks {
        let help = catalog.towers[kind.0].ranks[0].help.as_deref().unwrap_or_default();
        sentences.push(format!("You can build the {} tower. {help}", name(kind)));
    }
    let percentages = |amounts: &[(u32, &str)]| {
        let given = amounts.iter().filter(|&&(percent, _)| percent > 0);
        given.map(|(percent, words)| format!("{percent}% {words}")).collect::<Vec<_>>().join(", ")
    };
    let boosts = percentages(&[
        (item.damage, "more damage"),
        (item.range, "more range"),
        (item.haste, "faster"),
        (item.health, "more health"),
        (item.discount, "cheaper"),
    ]);
    if !boosts.is_empty() {
        let towers = item.tower.map_or("All".into(), |kind| titled(&name(kind)));
        sentences.push(format!("{towers} towers: {boosts}."));
    }
    let start = percentages(&[(item.coins, "more coins"), (item.keep, "more castle health")]);
    if !start.is_empty() {
        sentences.push(words.reword(&format!("Each level starts with {start}.")));
    }
    sentences.join(" ")
}

pub(super) fn coins(count: u32, world: &World) -> String {
    world.reword(&counted(count as usize, "coin"))
}

pub(crate) fn picture_of_research(item: &ResearchItem, catalog: &TowerCatalog) -> Picture {
    Picture::of(match item.unlocks.or(item.tower) {
        Some(kind) => catalog.towers[kind.0].ranks[0].sprite,
        None if item.coins > 0 => Sprite::Coin,
        None if item.keep > 0 => Sprite::KeepIcon,
        None => Sprite::BookIcon,
    })
}
