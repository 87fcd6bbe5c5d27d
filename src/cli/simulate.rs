//! `gremlins simulate`: the same `Game` as in the window, driven by a script.

use super::{Args, Failure, record, start_headless};
use crate::cli::state_line::StateLine;
use crate::game::Game;
use crate::game::script::{Script, ScriptAction};
use crate::pack::Problem;
use crate::platform::disk::Limit;
use crate::text;
use crate::world::GameEvent;
use std::io::{self, BufWriter, Write};

pub(super) const SCRIPT_NAME: &str = "<stdin>";
const SCRIPT_LIMIT: Limit = Limit::mebibytes(16, "a script");

pub(super) fn run(args: &Args) -> Result<(), Failure> {
    let mut game = start_headless(args)?;
    let bytes =
        SCRIPT_LIMIT.read(io::stdin()).map_err(|reason| Problem::error(SCRIPT_NAME, reason))?;
    let script = Script::parse(SCRIPT_NAME, &text::decode(&bytes).0)?;
    record(args, &game, &script)?;
    let mut out = BufWriter::new(io::stdout().lock());
    let mut events = Vec::new();
    // A tick's line is printed after the orders that follow that tick.
    for act in script.acts() {
        if matches!(act, ScriptAction::Tick(_)) && !args.last {
            print_line(&mut out, &StateLine::of(&game, std::mem::take(&mut events)))?;
        }
        if let Err(message) = carry_out(&mut game, act, &mut events) {
            text::print_error(Problem::warning(SCRIPT_NAME, message));
        }
    }
    print_line(&mut out, &StateLine::of(&game, events))?;
    Ok(out.flush()?)
}

/// Returns a message if `act` is an order that is refused.
pub(super) fn carry_out(
    game: &mut Game,
    act: ScriptAction,
    events: &mut Vec<GameEvent>,
) -> Result<(), String> {
    match (game.act_and_report(act, events), act) {
        (Err(refusal), ScriptAction::Order(order)) => {
            let order = text::quoted(&order.to_string());
            Err(format!("{order} is refused at tick {}: {refusal}", game.tick()))
        }
        _ => Ok(()),
    }
}

pub(super) fn print_line(out: &mut impl Write, line: &impl serde::Serialize) -> io::Result<()> {
    serde_json::to_writer(&mut *out, line)?;
    writeln!(out)
}
