//! The duel in words: its rules, what each turn asks, and how raids and the match went.

use crate::assets::sprite::Sprite;
use crate::draw::{clock_time, minutes};
use crate::duel::{Duel, LAST_ROUND, Leg, Phase, Player, RaidEnding, RaidReport, Seat, Weapon};
use crate::text::{counted, titled};
use crate::world::Ticks;

/// A heading, and paragraphs that each have a picture.
pub(super) type Text = (String, Vec<(Sprite, String)>);

/// For the help page.
#[rustfmt::skip]
pub(crate) const STRATEGY: &[(Sprite, &str, &str)] = &[
    (Sprite::Barrel, "Earn early", "Barrels and torches bought early pay for themselves."),
    (Sprite::Torch, "But hide them", "A raider loots barrels, and sees by torches."),
    (Sprite::AttackIcon, "Raise attack", "It rises once a round, so begin before you need it."),
    (Sprite::Skeleton, "Buy time", "Monsters hunt your rival and not you, but they pay him."),
    (Sprite::Spikes, "Mind your traps", "They hurt you too, on your way home. Learn their beat."),
    (Sprite::ShovelIcon, "Dig a long way", "It is long for you too, but you walk it in the light."),
    (Sprite::Sword, "Pick a weapon", "Sword for swarms, bow for shooters, wand for brutes."),
    (Sprite::HourglassIcon, "Watch and learn", "Where your rival fell is where to build more."),
];

pub(super) fn icon_of(weapon: Weapon) -> Sprite {
    match weapon {
        Weapon::Sword => Sprite::Sword,
        Weapon::Bow => Sprite::BowIcon,
        Weapon::Wand => Sprite::WandIcon,
    }
}

/// Whether this seat is the only person at this machine, who is called "you".
fn is_you(duel: &Duel, seat: Seat) -> bool {
    duel.start.players[seat] == Player::Human && duel.start.players[seat.rival()] != Player::Human
}

pub(super) fn dungeon_of(duel: &Duel, seat: Seat) -> String {
    if is_you(duel, seat) {
        "your dungeon".into()
    } else {
        format!("{}'s dungeon", duel.name_of(seat))
    }
}

pub(super) fn rules() -> Text {
    let paragraphs = [
        (Sprite::ShovelIcon, "Each round, you both build your dungeons in secret."),
        (
            Sprite::Sword,
            "Then each raids the other's in the dark, and must come home backwards through their own.",
        ),
        (Sprite::Treasure, "The first to get home to the treasure wins."),
    ];
    ("The Duel".into(), paragraphs.map(|(icon, words)| (icon, words.into())).into())
}

pub(super) fn hero_facts(duel: &Duel, seat: Seat) -> [(Sprite, String); 4] {
    let side = &duel.sides[seat];
    let training = side.training(side.weapon, &duel.terms);
    let raid = duel.raid.as_ref().filter(|raid| raid.seat == seat);
    let hearts = raid.map_or(duel.hearts_of(side), |raid| raid.game.lives());
    [
        (Sprite::Heart, counted(hearts as usize, "heart")),
        (Sprite::AttackIcon, format!("Attack {}", side.attack(&duel.terms, duel.round))),
        (icon_of(side.weapon), format!("{}, training {training}", titled(side.weapon.name()))),
        (Sprite::Coin, format!("{} gold, and {} a round", side.gold, side.income(&duel.terms))),
    ]
}

pub(super) fn before_turn(duel: &Duel, seat: Seat) -> Text {
    let is_shared = duel.start.players == [Player::Human; 2];
    let side = &duel.sides[seat];
    let needed = side.dungeon.attack_needed();
    let mut paragraphs = Vec::new();
    let mut say = |icon, words: &str| paragraphs.push((icon, words.to_owned()));
    let is_building = matches!(duel.phase, Phase::Building(_));
    let verb = if is_building { "build" } else { "raid" };
    if is_shared {
        let when = if is_building { "" } else { " once the raid leaves your dungeon" };
        say(Sprite::Alert, &format!("{}, look away{when}!", duel.name_of(seat.rival())));
    }
    match (duel.phase, duel.round) {
        (Phase::Building(_), 1) => {
            say(Sprite::Coin, "Gold buys three things, and there is never enough for all.");
            say(Sprite::Barrel, "Income: barrels and torches pay every round. Start with these.");
            say(
                Sprite::Skeleton,
                "Hindrances: traps and monsters, on the dotted way that your rival must take. You must come home along it too.",
            );
            say(Sprite::ArmourIcon, "Your hero: armour for hearts, and attack for harder hits.");
            if needed > 1 {
                say(
                    Sprite::Guardian,
                    &format!(
                        "A guardian keeps the way out shut, and only attack {needed} hurts it."
                    ),
                );
            }
        }
        (Phase::Building(_), _) => {
            say(Sprite::Coin, "This round's income has been paid.");
            let rival = duel.reports.iter().rfind(|report| report.seat != seat);
            if let Some(report) = rival {
                say(icon_of(report.weapon), &sentence_of(duel, report));
            }
        }
        (_, round) => {
            if duel.can_hurt_guardians(side) {
                say(
                    Sprite::Guardian,
                    "You can hurt the guardian now. Beat it, leave by its door, and cross your own dungeon to the treasure.",
                );
            } else {
                say(
                    Sprite::Guardian,
                    &format!(
                        "The guardian needs attack {needed}, so you cannot win yet. Raid for gold: beat monsters and break barrels."
                    ),
                );
            }
            let time = match duel.raid.as_ref().filter(|raid| raid.has_begun) {
                Some(raid) => format!("You have {} left.", minutes(raid.time_left())),
                None => format!(
                    "You have {} for both dungeons, and one set of hearts.",
                    minutes(duel.terms.clock)
                ),
            };
            say(Sprite::HourglassIcon, &time);
            if round == 1 {
                say(icon_of(side.weapon), "You can retreat at any time, and keep your gold.");
            }
            if let Some(time) = duel
                .reports
                .last()
                .filter(|report| report.round == round)
                .and_then(RaidReport::winning_time)
            {
                say(
                    Sprite::Treasure,
                    &format!("Your rival got home in {}. You must be quicker.", clock_time(time)),
                );
            }
        }
    }
    let heading = if is_shared {
        format!("{}: {verb}", duel.name_of(seat))
    } else {
        format!("Round {}: {verb}", duel.round)
    };
    (heading, paragraphs)
}

fn sentence_of(duel: &Duel, report: &RaidReport) -> String {
    let name = duel.name_of(report.seat);
    let place = match report.leg {
        Leg::Home => "on the way home".into(),
        Leg::Away => format!("in {}", dungeon_of(duel, report.seat.rival())),
    };
    let time = minutes(report.time);
    match report.ending {
        RaidEnding::Retreated if report.time == Ticks::ZERO => format!("{name} skipped the raid."),
        RaidEnding::Retreated => format!("{name} retreated {place}, after {time}."),
        RaidEnding::Fell => format!("{name} fell {place}, after {time}."),
        RaidEnding::OutOfTime => format!("{name} ran out of time {place}."),
        RaidEnding::Treasure => {
            format!("{name} reached the treasure in {}.", clock_time(report.time))
        }
    }
}

pub(super) fn in_brief(report: &RaidReport) -> String {
    let words = match (report.ending, report.leg) {
        (RaidEnding::Retreated, _) if report.time == Ticks::ZERO => return "skipped".into(),
        (RaidEnding::Treasure, _) => return format!("treasure in {}", clock_time(report.time)),
        (RaidEnding::Retreated, _) => "retreated",
        (RaidEnding::OutOfTime, _) => "out of time",
        (RaidEnding::Fell, Leg::Away) => "fell",
        (RaidEnding::Fell, Leg::Home) => "fell at home",
    };
    format!("{words} {}, +{}", minutes(report.time), report.loot)
}

pub(super) fn of_last_raid(duel: &Duel) -> Text {
    let Some(report) = duel.reports.last() else { return of_match(duel) };
    let heading = match report.ending {
        RaidEnding::Treasure => "The treasure!",
        RaidEnding::Fell => "Fallen",
        RaidEnding::OutOfTime => "Out of time",
        RaidEnding::Retreated => "Retreat",
    };
    let loot = format!(
        "Loot: {} gold. Training: {}.",
        report.loot,
        counted(report.beaten as usize, "monster")
    );
    let mut paragraphs =
        vec![(icon_of(report.weapon), sentence_of(duel, report)), (Sprite::Coin, loot)];
    if report.ending == RaidEnding::Treasure && report.seat == Seat::First {
        paragraphs
            .push((Sprite::HourglassIcon, "The rival has one raid in which to be quicker.".into()));
    }
    (heading.into(), paragraphs)
}

pub(super) fn of_waiting(duel: &Duel) -> Text {
    let verb = if let Phase::Building(_) = duel.phase { "builds" } else { "raids" };
    let words = format!(
        "Round {}: your friend {verb} next. Share your turn, and open the answer when it comes.",
        duel.round
    );
    ("Your friend's turn".into(), vec![(Sprite::HourglassIcon, words)])
}

pub(super) fn of_match(duel: &Duel) -> Text {
    let Some(winner) = duel.winner() else {
        return (
            "Unfinished".into(),
            vec![(Sprite::HourglassIcon, "The recording ends here.".into())],
        );
    };
    let name = duel.name_of(winner);
    let mut paragraphs = Vec::new();
    let last_of = |seat| duel.reports.iter().rfind(|report| report.seat == seat);
    if last_of(winner).is_some_and(|report| report.ending != RaidEnding::Treasure) {
        paragraphs
            .push((Sprite::Coin, format!("After {LAST_ROUND} rounds, the richer player wins.")));
    }
    for (seat, icon) in [(winner, Sprite::Treasure), (winner.rival(), Sprite::HourglassIcon)] {
        let Some(report) = last_of(seat) else { continue };
        let spent = duel.sides[seat].spent;
        let spending = format!(
            "Gold spent: {} on income, {} on hindrances and {} on the hero.",
            spent.income, spent.defences, spent.hero
        );
        paragraphs.push((icon, format!("{}\n{spending}", sentence_of(duel, report))));
    }
    (if is_you(duel, winner) { "You win!".into() } else { format!("{name} wins") }, paragraphs)
}
