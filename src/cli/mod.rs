//! Arguments to a command, and a command's end to an exit status.

mod args;
mod simulate;

use crate::game::Game;
use crate::pack::source::Source;
use crate::pack::text::escaped;
use crate::pack::{LoadError, Pack, Problem};
use crate::screens::Play;
use args::{Args, Command};
use std::fmt::Display;
use std::hash::{BuildHasher, RandomState};
use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

/// Why a command stopped early.
enum Failure {
    Usage(String),
    /// The whole message, ready to print.
    Error(String),
    /// Whoever read the output has gone, as `head` does.
    ClosedPipe,
}

impl Failure {
    fn because(reason: impl Display) -> Self {
        Self::Error(format!("gremlins: error: {reason}"))
    }
}

impl From<LoadError> for Failure {
    fn from(error: LoadError) -> Self {
        Self::Error(error.to_string())
    }
}

impl From<Problem> for Failure {
    fn from(problem: Problem) -> Self {
        Self::Error(problem.to_string())
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Self::ClosedPipe,
            _ => Self::because(format!("cannot write the output: {}", crate::disk::reason(&error))),
        }
    }
}

/// Runs the `gremlins` command with this process's arguments.
pub fn main() -> ExitCode {
    let args = Args::parse(std::env::args_os().skip(1).collect()).map_err(Failure::Usage);
    match args.and_then(|args| run(&args)) {
        Ok(()) | Err(Failure::ClosedPipe) => ExitCode::SUCCESS,
        Err(Failure::Error(message)) => {
            tell(message);
            ExitCode::FAILURE
        }
        Err(Failure::Usage(message)) => {
            tell(format!("gremlins: error: {}\nTry `gremlins --help`.", escaped(&message)));
            ExitCode::from(2)
        }
    }
}

fn run(args: &Args) -> Result<(), Failure> {
    match args.command {
        Command::Help => Ok(write!(io::stdout(), "{}", include_str!("help.txt"))?),
        Command::Version => Ok(writeln!(io::stdout(), "gremlins {}", env!("CARGO_PKG_VERSION"))?),
        Command::Play => play(args),
        Command::Simulate => simulate::run(args),
    }
}

fn play(args: &Args) -> Result<(), Failure> {
    let source = locate(args)?;
    let seed = args.seed.unwrap_or_else(|| RandomState::new().hash_one(()));
    let play = Play::new(start(&load(&source)?, args, seed)?);
    crate::platform::open_window(play, source.folder().map(Path::to_owned))
        .map_err(|reason| Failure::because(format!("cannot open a window: {reason}")))
}

/// Prints to standard error. Unlike `eprintln!`, it does not panic if nobody is listening.
pub(crate) fn tell(message: impl Display) {
    _ = writeln!(io::stderr(), "{message}");
}

fn locate(args: &Args) -> Result<Source, Problem> {
    if let Some(path) = args.paths.first() {
        return Source::at(path);
    }
    let (source, warning) = Source::default_in(Path::new(""));
    warning.into_iter().for_each(tell);
    Ok(source)
}

fn load(source: &Source) -> Result<Pack, LoadError> {
    source.load().inspect(|pack| pack.warnings().iter().for_each(tell))
}

fn start(pack: &Pack, args: &Args, seed: u64) -> Result<Game, Failure> {
    let level = args.level.unwrap_or(1);
    Game::at_level(pack, level, seed).ok_or_else(|| {
        Failure::Usage(format!("--level is {level}, expected 1 to {}", pack.level_count()))
    })
}
