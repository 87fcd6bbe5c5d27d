//! The duel in words: its rules, what each turn asks, and how raids and the match went.

use crate::assets::sprite::Sprite;
use crate::draw::{clock_time, minutes, outfit};
use crate::duel::{Duel, Leg, Phase, Player, RaidEnding, RaidReport, Seat, Weapon};
use crate::pack::duel::LAST_ROUND;
use crate::text::{counted, titled};
use crate::world::Ticks;

/// A heading, and paragraphs that each have a picture.
pub(super) type Text = (String, Vec<(Sprite, String)>);

/// For the help page.
#[rustfmt::skip]
pub(crate) const STRATEGY: &[(Sprite, &str, &str)] = &[
    (Sprite::Treasure, "How to win", "Beat the guardian, then run home to your treasure."),
    (Sprite::Coin, "Earn early", "Buy things that earn gold in the first rounds."),
    (Sprite::AttackIcon, "Buy attack", "You can buy only 1 in each round, so start early."),
    (Sprite::Alert, "Be careful", "Your own traps can hurt you on your way home."),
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
        (Sprite::ShovelIcon, "Build: fill your dungeon with monsters and traps."),
        (Sprite::Sword, "Raid: go into your rival's dungeon, take gold and grow stronger."),
        (Sprite::Treasure, "Win: beat your rival's guardian, then run home to your treasure."),
    ];
    ("The Duel".into(), paragraphs.map(|(icon, words)| (icon, words.into())).into())
}

pub(super) fn hero_facts(duel: &Duel, seat: Seat) -> [(Sprite, String); 4] {
    let side = &duel.sides[seat];
    let raid = duel.raid.as_ref().filter(|raid| raid.seat == seat);
    let hearts = raid.map_or(duel.hearts_of(side), |raid| raid.game.lives());
    let mut health = counted(hearts as usize, "heart");
    let mut weapon = titled(side.weapon.name());
    if let Some(outfit) = duel.outfit_of(seat) {
        health = format!("{}: {health}", outfit::armour_name(outfit));
        weapon = format!("{} {}", outfit::material_name(outfit), side.weapon.name());
    }
    if let percent @ 1.. = side.training_percent(side.weapon, &duel.terms) {
        weapon += &format!(", {percent}% faster");
    }
    [
        (Sprite::Heart, health),
        (icon_of(side.weapon), weapon),
        (Sprite::AttackIcon, format!("Attack {}", side.attack(&duel.terms, duel.round))),
        (Sprite::Coin, format!("{} gold", side.gold)),
    ]
}

pub(super) fn before_turn(duel: &Duel, seat: Seat) -> Text {
    let is_building = matches!(duel.phase, Phase::Building(_));
    let (verb, mut paragraphs) = if is_building {
        ("build", before_building(duel, seat))
    } else {
        ("raid", before_raiding(duel, seat))
    };
    if duel.start.players != [Player::Human; 2] {
        return (format!("Round {}: {verb}", duel.round), paragraphs);
    }
    let has_chest = duel.raid.as_ref().is_some_and(|raid| raid.chest_gold.is_some());
    if !has_chest {
        let when = if is_building { "" } else { " when the raider leaves your dungeon" };
        let warning = format!("{}, look away{when}!", duel.name_of(seat.rival()));
        paragraphs.insert(0, (Sprite::Alert, warning));
    }
    (format!("{}: {verb}", duel.name_of(seat)), paragraphs)
}

fn before_building(duel: &Duel, seat: Seat) -> Vec<(Sprite, String)> {
    let (terms, side) = (&duel.terms, &duel.sides[seat]);
    let rival = duel.name_of(seat.rival());
    if duel.round == 1 {
        return vec![
            (Sprite::Skeleton, format!("{rival} is coming to raid your dungeon. Get it ready!")),
            (Sprite::Coin, format!("You have {} gold. A guide shows you what to buy.", terms.gold)),
        ];
    }
    let earned = if duel.start.players == [Player::Human; 2] {
        "Your dungeon has earned more gold.".into()
    } else {
        format!("Your dungeon has earned {} gold.", side.income(terms))
    };
    let mut paragraphs = vec![(Sprite::Coin, earned)];
    // The rival can buy one more attack before the raid.
    if duel.sides[seat.rival()].known_attack(terms, duel.round) + 1 >= side.dungeon.attack_needed()
    {
        let warning = format!("{rival} could beat your guardian now. Add monsters and traps!");
        paragraphs.push((Sprite::Alert, warning));
    }
    paragraphs
}

fn before_raiding(duel: &Duel, seat: Seat) -> Vec<(Sprite, String)> {
    let side = &duel.sides[seat];
    let dungeon = dungeon_of(duel, seat.rival());
    let mut paragraphs = Vec::new();
    if let Some(gold) = duel.raid.as_ref().and_then(|raid| raid.chest_gold) {
        paragraphs
            .push((Sprite::Chest, format!("Find the chest in {dungeon}. It holds {gold} gold!")));
    }
    if duel.can_hurt_guardians(side) {
        paragraphs.push((
            Sprite::Guardian,
            "You can hurt the guardian now. Beat it, and go to the exit.".into(),
        ));
        paragraphs.push((
            Sprite::Treasure,
            "Then run through your own dungeon to the treasure, and win!".into(),
        ));
    } else {
        let needed = side.dungeon.attack_needed();
        paragraphs
            .push((Sprite::Barrel, "Beat monsters and break barrels to get extra gold.".into()));
        paragraphs.push((
            Sprite::Guardian,
            format!("When you have attack {needed}, you can fight the guardian and win."),
        ));
    }
    let time_left = duel.raid.as_ref().map_or(duel.terms.clock, |raid| raid.time_left());
    paragraphs.push((Sprite::HourglassIcon, format!("You have {} left.", minutes(time_left))));
    let rivals_raid = duel.reports.last().filter(|report| report.round == duel.round);
    if let Some(time) = rivals_raid.and_then(RaidReport::winning_time) {
        let warning = format!("Your rival got home in {}. You must be faster.", clock_time(time));
        paragraphs.push((Sprite::Alert, warning));
    }
    paragraphs
}

/// The line under a raid that is being watched.
pub(super) fn while_watching(duel: &Duel, raider: Seat) -> String {
    let name = duel.name_of(raider);
    if is_you(duel, raider.rival()) {
        format!("{name} is raiding. Watch to see which of your monsters and traps work.")
    } else {
        "Watch the raid.".into()
    }
}

/// How a raid ended, in a few words.
pub(super) fn headline(duel: &Duel, report: &RaidReport) -> String {
    let words = match report.ending {
        RaidEnding::Treasure => "got the treasure!",
        RaidEnding::Chest => "got the chest!",
        RaidEnding::Fell => "lost all hearts",
        RaidEnding::OutOfTime => "ran out of time",
        RaidEnding::Retreated => "gave up",
    };
    format!("{} {words}", duel.name_of(report.seat))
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
        RaidEnding::Retreated => format!("{name} gave up after {time}."),
        RaidEnding::Fell => format!("{name} lost all hearts {place}, after {time}."),
        RaidEnding::OutOfTime => format!("{name} ran out of time {place}."),
        RaidEnding::Chest => format!("{name} reached the chest in {time}."),
        RaidEnding::Treasure => {
            format!("{name} reached the treasure in {}.", clock_time(report.time))
        }
    }
}

pub(super) fn in_brief(report: &RaidReport) -> String {
    let words = match report.ending {
        RaidEnding::Retreated if report.time == Ticks::ZERO => return "skipped".into(),
        RaidEnding::Treasure => return format!("treasure in {}", clock_time(report.time)),
        RaidEnding::Chest => "got the chest",
        RaidEnding::Retreated => "gave up",
        RaidEnding::OutOfTime => "out of time",
        RaidEnding::Fell => "lost all hearts",
    };
    format!("{words}, +{} gold", report.loot)
}

pub(super) fn of_last_raid(duel: &Duel) -> Text {
    let Some(report) = duel.reports.last() else { return of_match(duel) };
    let loot = format!(
        "{} found {} gold and beat {}.",
        duel.name_of(report.seat),
        report.loot,
        counted(report.beaten as usize, "monster")
    );
    let mut paragraphs =
        vec![(icon_of(report.weapon), sentence_of(duel, report)), (Sprite::Coin, loot)];
    if report.ending == RaidEnding::Treasure && report.seat == Seat::First {
        let words = format!("{} can still win, with one faster raid.", duel.name_of(Seat::Second));
        paragraphs.push((Sprite::HourglassIcon, words));
    }
    (headline(duel, report), paragraphs)
}

pub(super) fn of_waiting(duel: &Duel) -> Text {
    let verb = if let Phase::Building(_) = duel.phase { "builds" } else { "raids" };
    let words = format!(
        "Round {}: your friend {verb} next. Share your turn. Then open the turn that your friend sends back.",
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
            "Gold spent: {} on income, {} on defence, {} on the hero.",
            spent.income, spent.defences, spent.hero
        );
        paragraphs.push((icon, format!("{}\n{spending}", sentence_of(duel, report))));
    }
    (if is_you(duel, winner) { "You win!".into() } else { format!("{name} wins") }, paragraphs)
}
