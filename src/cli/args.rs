//! The command line, to a command and its options.

use crate::text::{edit_distance, nearest, quoted};
use crate::world::Hero;
use std::ffi::OsString;
use std::path::PathBuf;
use std::str::FromStr;
use std::time::Duration;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Command {
    #[default]
    Play,
    Simulate,
    Check,
    Solve,
    Replay,
    Edit,
    Help,
    Version,
}

/// Each command with its word and its options. Playing has no word.
const COMMANDS: &[(Command, &str, &[&str])] = &[
    (Command::Play, "", &["--level", "--seed", "--hero", "--record", "--mute"]),
    (Command::Simulate, "simulate", &["--level", "--seed", "--hero", "--record", "--last"]),
    (Command::Check, "check", &[]),
    (Command::Solve, "solve", &["--level", "--seed", "--hero", "--record", "--seconds"]),
    (Command::Replay, "replay", &["--verify", "--mute"]),
    (Command::Edit, "edit", &["--level", "--mute"]),
];

#[derive(Debug, Default, PartialEq)]
pub(super) struct Args {
    pub command: Command,
    pub paths: Vec<PathBuf>,
    pub level: Option<usize>,
    pub seed: Option<u64>,
    pub hero: Option<Hero>,
    pub record: Option<PathBuf>,
    pub seconds: Option<Duration>,
    pub last: bool,
    pub verify: bool,
    pub mute: bool,
}

impl Args {
    /// An error is a sentence about wrong usage.
    pub fn parse(words: Vec<OsString>) -> Result<Self, String> {
        let before_paths = || words.iter().take_while(|word| *word != "--");
        for (command, flags) in
            [(Command::Help, ["--help", "-h"]), (Command::Version, ["--version", "-V"])]
        {
            if before_paths().any(|word| flags.iter().any(|flag| word == flag)) {
                return Ok(Self { command, ..Self::default() });
            }
        }
        let mut words = words.into_iter().peekable();
        let named =
            COMMANDS[1..].iter().find(|(_, name, _)| words.next_if(|word| word == name).is_some());
        let &(command, _, options) = named.unwrap_or(&COMMANDS[0]);
        let mut args = Self { command, ..Self::default() };
        while let Some(word) = words.next() {
            let text = word.to_string_lossy();
            if text == "--" {
                args.paths.extend(words.by_ref().map(PathBuf::from));
            } else if text.starts_with('-') {
                let (option, joined) =
                    text.split_once('=').map_or((&*text, None), |(a, b)| (a, Some(b.into())));
                if !options.contains(&option) {
                    return Err(unknown_option(option, options));
                }
                args.set(option, joined, &mut words)?;
            } else {
                args.paths.push(word.into());
            }
        }
        args.check_paths().map(|()| args)
    }

    fn set(
        &mut self,
        option: &str,
        mut joined: Option<OsString>,
        rest: &mut impl Iterator<Item = OsString>,
    ) -> Result<(), String> {
        let mut value =
            || joined.take().or_else(|| rest.next()).ok_or(format!("{option} needs a value"));
        match option {
            "--level" => self.level = Some(number(option, &value()?, "a level's number")?),
            "--seed" => {
                self.seed = Some(number(option, &value()?, "a whole number from 0 to 2^64 - 1")?)
            }
            "--hero" => {
                let name = value()?.to_string_lossy().into_owned();
                self.hero = Some(
                    Hero::walker_named(&name)
                        .ok_or(format!("--hero is {}, expected wizard or knight", quoted(&name)))?,
                );
            }
            "--record" => self.record = Some(value()?.into()),
            "--seconds" => self.seconds = Some(seconds(&value()?)?),
            "--mute" => self.mute = true,
            "--verify" => self.verify = true,
            _ => self.last = true,
        }
        joined.map_or(Ok(()), |_| Err(format!("{option} takes no value")))
    }

    fn check_paths(&self) -> Result<(), String> {
        let first = self
            .paths
            .first()
            .filter(|path| self.command == Command::Play && !crate::disk::exists(path));
        let word = first.map(|path| path.to_string_lossy()).unwrap_or_default();
        let commands = COMMANDS[1..].iter().map(|&(_, name, _)| name).chain(["--help"]);
        match &self.paths[..] {
            [_, ..]
                if edit_distance(
                    &word,
                    nearest(&word, commands.clone()).trim_start_matches('-'),
                ) <= 1 =>
            {
                Err(format!(
                    "there is no file {}; for the command, put `{}` first",
                    quoted(&word),
                    nearest(&word, commands)
                ))
            }
            [] if self.command == Command::Replay => Err("replay needs a FILE".into()),
            [first, second, ..] if !self.verify => {
                let [first, second] = [first, second].map(|path| quoted(&path.to_string_lossy()));
                Err(format!(
                    "found {first} and {second}, expected a command and then one PATH at most"
                ))
            }
            _ => Ok(()),
        }
    }
}

fn number<T: FromStr>(option: &str, value: &OsString, expected: &str) -> Result<T, String> {
    let value = value.to_string_lossy();
    value.parse().map_err(|_| format!("{option} is {}, expected {expected}", quoted(&value)))
}

fn seconds(value: &OsString) -> Result<Duration, String> {
    let expected = "a number of seconds above 0";
    let time = Duration::try_from_secs_f64(number("--seconds", value, expected)?).ok();
    time.filter(|time| !time.is_zero()).ok_or_else(|| {
        format!("--seconds is {}, expected {expected}", quoted(&value.to_string_lossy()))
    })
}

fn unknown_option(option: &str, known: &[&str]) -> String {
    let hint = match nearest(option, known.iter().copied()) {
        "" => "it takes none".into(),
        nearest => format!("the nearest is {nearest}"),
    };
    format!("this command has no option {}; {hint}", quoted(option))
}
