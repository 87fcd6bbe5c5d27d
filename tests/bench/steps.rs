//! Runs `steps.py` on the benchmark's own build of the game. It needs `python3`.

use std::process::{Command, ExitCode};

fn main() -> std::io::Result<ExitCode> {
    let arguments = ["tests/bench/steps.py", env!("CARGO_BIN_EXE_gremlins")];
    let status = Command::new("python3").args(arguments).status()?;
    Ok(if status.success() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
