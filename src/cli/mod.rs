//! The command line. It runs the command that the arguments name, and chooses the exit status.

mod args;
mod check;
mod duel;
mod replay;
mod saved_data;
mod share;
mod simulate;
mod solve;
mod state_line;

use crate::app::App;
use crate::game::Game;
use crate::game::script::Script;
use crate::pack::built_in::BUILT_IN;
use crate::pack::source::{Source, maps_in};
use crate::pack::{LoadError, Pack, Problem};
use crate::screen::{Action, Context};
use crate::store::backup::{self, Backup};
use crate::store::draft::EditTarget;
use crate::store::replay::{Run, check_destination};
use crate::store::share::Shared;
use crate::text::{escaped, print_error};
use crate::window;
use crate::world::siege::OwnedResearch;
use args::{Args, Subcommand};
use std::fmt::Display;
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
            _ => Self::because(format!(
                "cannot write the output: {}",
                crate::platform::disk::reason(&error)
            )),
        }
    }
}

/// Runs the `gremlins` command with this process's arguments.
pub fn main() -> ExitCode {
    let args = Args::parse(std::env::args_os().skip(1).collect()).map_err(Failure::Usage);
    match args.and_then(|args| run(&args)) {
        Ok(()) | Err(Failure::ClosedPipe) => ExitCode::SUCCESS,
        Err(Failure::Error(message)) => {
            print_error(message);
            ExitCode::FAILURE
        }
        Err(Failure::Usage(message)) => {
            print_error(format!("gremlins: error: {}\nTry `gremlins --help`.", escaped(&message)));
            ExitCode::from(2)
        }
    }
}

fn run(args: &Args) -> Result<(), Failure> {
    // A page has no command line, and its download is smaller without the commands.
    if cfg!(target_arch = "wasm32") {
        return play(&Args::default());
    }
    match args.command {
        Subcommand::Help => Ok(write!(io::stdout(), "{}", args::help())?),
        Subcommand::Version => {
            Ok(writeln!(io::stdout(), "gremlins {}", env!("CARGO_PKG_VERSION"))?)
        }
        Subcommand::Play => play(args),
        Subcommand::Edit => edit(args),
        Subcommand::Duel => duel::run(args),
        Subcommand::Share => share::run(args),
        Subcommand::Simulate => simulate::run(args),
        Subcommand::Check => check::run(args),
        Subcommand::Solve => solve::run(args),
        Subcommand::Replay if args.verify => replay::verify(args),
        Subcommand::Replay => replay::watch(args),
    }
}

fn play(args: &Args) -> Result<(), Failure> {
    let file =
        args.paths.first().and_then(|path| crate::platform::disk::read(path, backup::LIMIT).ok());
    if let Some(file) = file.filter(|file| Backup::is_backup(file)) {
        return import(args, &file);
    }
    let (source, wins) = match given(args)? {
        Some(pack @ Shared::Pack(..)) if pack.source().load().is_ok() => {
            (pack.source(), pack.wins())
        }
        Some(other) => return open(args, other),
        None => (locate(args)?, Vec::new()),
    };
    let pack = load(&source)?;
    let level = start(&pack, args, 0)?.level();
    let has_options =
        args.level.is_some() || args.seed.is_some() || args.hero.is_some() || args.record.is_some();
    let is_undecided = args.paths.is_empty() && source.path().is_none() && !has_options;
    show(args, |mut context| {
        context.wins = wins;
        context.launch.seed = args.seed;
        context.launch.research = args.research.clone();
        let game = context.new_game(&source, &pack, level, args.hero);
        let open = if is_undecided { App::at_title_screen } else { App::playing };
        open(source, game, context)
    })
}

/// Opens a challenge, a duel's turn, or work that cannot be played yet.
fn open(args: &Args, given: Shared) -> Result<(), Failure> {
    let (source, game) = background_game()?;
    check_record(args)?;
    show(args, |context| {
        let mut app = App::playing(source, game, context);
        app.open(given);
        app
    })
}

/// The window asks before it imports a backup.
fn import(args: &Args, backup: &[u8]) -> Result<(), Failure> {
    let (source, game) = background_game()?;
    show(args, |context| {
        let mut app = App::at_title_screen(source, game, context);
        app.receive(Path::new(""), backup);
        app
    })
}

fn edit(args: &Args) -> Result<(), Failure> {
    let given = given(args)?;
    let subject = match (&given, args.paths.first()) {
        (Some(given), _) => EditTarget::Pack(given.source()),
        (None, Some(path)) => EditTarget::at(path),
        (None, None) => EditTarget::Pack(locate(args)?),
    };
    let (source, game) = background_game()?;
    show(args, |mut context| {
        context.wins = given.as_ref().map(Shared::wins).unwrap_or_default();
        let mut app = App::new(source, game, context);
        app.act(Action::Edit { subject, level: args.level.unwrap_or(1) });
        app
    })
}

/// The game that waits behind another screen. It is `classic`, unless those files are broken.
fn background_game() -> Result<(Source, Game), Failure> {
    let mut built_in = BUILT_IN.iter().map(Source::BuiltIn);
    let loaded = built_in.find_map(|source| Some((source.load().ok()?, source)));
    let (pack, source) = loaded.ok_or_else(|| Failure::because("no built-in game loads"))?;
    Ok((source, Game::new(&pack, crate::platform::disk::entropy() >> 32)))
}

/// Opens the window. Saved data is touched only once it is certain that there will be one.
fn show(args: &Args, app: impl FnOnce(Context) -> App) -> Result<(), Failure> {
    let display = window::Display::find()
        .map_err(|reason| Failure::because(format!("cannot open a window: {reason}")))?;
    let mut context = saved_data::context();
    context.launch.site = args.site.clone().or(context.launch.site);
    context.launch.record = args.record.clone();
    display.open(app(context), args.mute, crate::run::run);
    Ok(())
}

/// What the PATH holds, if it is a code.
fn given(args: &Args) -> Result<Option<Shared>, Problem> {
    args.paths.first().map_or(Ok(None), |path| share::open_code(path))
}

fn locate(args: &Args) -> Result<Source, Problem> {
    if let Some(given) = given(args)? {
        return Ok(given.source());
    }
    if let Some(path) = args.paths.first() {
        return Source::at(path);
    }
    let (source, warning) = Source::default_in(Path::new(""));
    if let Some(warning) = warning {
        print_error(warning);
    } else if source == Source::classic() && args.command != Subcommand::Play {
        if let Some(map) = maps_in(Path::new(".")).first() {
            let message = "there is no config.json here, so the built-in game `classic` is used; to use this map, give it as the PATH";
            print_error(Problem::warning(map.display(), message));
        }
    }
    Ok(source)
}

fn load(source: &Source) -> Result<Pack, LoadError> {
    source.load().inspect(|pack| pack.warnings().iter().for_each(print_error))
}

/// This is checked before play begins, so that no run is wasted.
fn check_record(args: &Args) -> Result<(), Problem> {
    args.record.as_deref().map_or(Ok(()), check_destination)
}

/// The game that the options ask for.
fn start(pack: &Pack, args: &Args, seed: u64) -> Result<Game, Failure> {
    let level = args.level.unwrap_or(1);
    let game = Game::at_level(pack, level, seed).ok_or_else(|| {
        Failure::Usage(format!("--level is {level}, expected 1 to {}", pack.level_count()))
    })?;
    check_record(args)?;
    Ok(game.with_hero(args.hero).with_research(research(pack, args)?.unwrap_or_default()))
}

fn research(pack: &Pack, args: &Args) -> Result<Option<OwnedResearch>, Failure> {
    let owned = args.research.as_deref().map(|names| pack.catalog().research_named(names));
    owned.transpose().map_err(Failure::Usage)
}

fn start_headless(args: &Args) -> Result<Game, Failure> {
    start(&load(&locate(args)?)?, args, args.seed.unwrap_or(0))
}

/// Writes the recording, if `--record` asks for one.
fn record(args: &Args, start: &Game, script: &Script) -> Result<(), Problem> {
    let Some(path) = &args.record else { return Ok(()) };
    let run = Run::of(start.clone(), script);
    if let Some(warning) = run.cut_off_warning() {
        print_error(Problem::warning(path.display(), warning));
    }
    run.recording().save(path)
}
