//! `gremlins simulate`: the same `Game` as in the window, driven by a script.

use super::{Args, Failure, record, start_headless};
use crate::cli::state_line::StateLine;
use crate::game::Game;
use crate::game::script::{Script, ScriptAction};
use crate::pack::Problem;
use crate::platform::disk::Limit;
use crate::text;
use std::io::{self, BufWriter, Write};

const SCRIPT_NAME: &str = "<stdin>";
const SCRIPT_LIMIT: Limit = Limit::mebibytes(16, "a script");

pub(super) fn run(args: &Args) -> Result<(), Failure> {
    let mut game = start_headless(args)?;
    let bytes =
        SCRIPT_LIMIT.read(io::stdin()).map_err(|reason| Problem::error(SCRIPT_NAME, reason))?;
    let script = Script::parse(SCRIPT_NAME, &text::decode(&bytes).0)?;
    record(args, &game, &script)?;
    let mut out = BufWriter::new(io::stdout().lock());
    // A tick's line is printed after the orders that follow that tick.
    for act in script.acts() {
        match act {
            ScriptAction::Tick(input) => {
                if !args.last {
                    print_state(&mut out, &game)?;
                }
                game.update(input);
            }
            ScriptAction::Order(order) => {
                if let Err(refusal) = game.order(order) {
                    let order = text::quoted(&order.to_string());
                    let message = format!("{order} is refused at tick {}: {refusal}", game.tick());
                    text::print_error(Problem::warning(SCRIPT_NAME, message));
                }
            }
        }
    }
    print_state(&mut out, &game)?;
    Ok(out.flush()?)
}

fn print_state(out: &mut impl Write, game: &Game) -> io::Result<()> {
    serde_json::to_writer(&mut *out, &StateLine::of(game))?;
    writeln!(out)
}
