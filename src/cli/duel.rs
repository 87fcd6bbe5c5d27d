//! `gremlins duel` plays a match in the window, or between two computers with no window.

use super::{Args, Failure, given, load, locate, open, show, start};
use crate::app::App;
use crate::duel::{Duel, DuelSetup, MAX_PHASES, Phase, Player, Seat};
use crate::pack::Problem;
use crate::pack::built_in::BuiltIn;
use crate::pack::source::Source;
use crate::store::replay::write_recording;
use crate::store::share::Shared;
use serde_json::json;
use std::io::{self, Write};

pub(super) fn run(args: &Args) -> Result<(), Failure> {
    match given(args)? {
        Some(turn @ Shared::Turn(_)) if !args.no_window => return open(args, turn),
        _ => {}
    }
    let source = match args.paths.first() {
        Some(_) => locate(args)?,
        None => Source::BuiltIn(
            BuiltIn::named("duel").ok_or_else(|| Failure::because("no duel is built in"))?,
        ),
    };
    let pack = load(&source)?;
    let game = start(&pack, args, 0)?;
    let seed = args.seed.unwrap_or(0);
    let level = if args.level.is_none() && args.no_window {
        1 + (seed % pack.level_count() as u64) as usize
    } else {
        game.level()
    };
    let players = args.players.unwrap_or([Player::Normal; 2]);
    let duel = Duel::new(DuelSetup { pack, level, seed, players })
        .map_err(|reason| Problem::error(source.name(), reason))?;
    if !args.no_window {
        return show(args, |mut context| {
            context.launch.seed = args.seed;
            let mut app = App::playing(source, game, context);
            if let Some(players) = args.players {
                app.start_match(players);
            }
            app
        });
    }
    if players.contains(&Player::Human) || players.contains(&Player::Friend) {
        return Err(Failure::Usage(
            "--no-window needs two computers, such as --players easy,hard".into(),
        ));
    }
    play_without_window(duel, args)
}

/// The match is played to its end even if the output is closed, so that it can be recorded.
fn play_without_window(mut duel: Duel, args: &Args) -> Result<(), Failure> {
    let mut output = Ok(());
    for _ in 0..MAX_PHASES {
        if duel.winner().is_some() {
            break;
        }
        let ends_round = duel.phase == Phase::Raiding(Seat::Second);
        let round = duel.round;
        duel.play_phase().map_err(Failure::because)?;
        if ends_round {
            output = output.and_then(|()| writeln!(io::stdout(), "{}", round_line(&duel, round)));
        }
    }
    if let Some(path) = &args.record {
        write_recording(path, &duel.to_text())?;
    }
    Ok(output?)
}

/// Describes a finished round. The gold already includes the next round's income.
fn round_line(duel: &Duel, round: u32) -> serde_json::Value {
    let raids = duel.reports.iter().filter(|report| report.round == round).map(|report| {
        json!({
            "weapon": report.weapon.name(), "ending": report.ending.name(), "leg": report.leg as u32 + 1,
            "ticks": report.time, "loot": report.loot, "beaten": report.beaten,
        })
    });
    let sides = &duel.sides;
    json!({
        "round": round,
        "gold": sides.each_ref().map(|side| side.gold),
        "income": sides.each_ref().map(|side| side.income(&duel.terms)),
        "hearts": sides.each_ref().map(|side| side.hearts(duel.start.pack.lives(), &duel.terms, round)),
        "attack": sides.each_ref().map(|side| side.attack(&duel.terms, round)),
        "raids": raids.collect::<Vec<_>>(),
        "winner": duel.winner().map(Seat::number),
    })
}
