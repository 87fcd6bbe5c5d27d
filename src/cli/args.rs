//! Parses the command line into a command and its options. `--help` is made from the same tables.

use crate::duel::Player;
use crate::pack::built_in::BuiltIn;
use crate::pack::source::built_in_names;
use crate::text::names::Named;
use crate::text::{edit_distance, nearest, quoted, suggestion};
use crate::world::Hero;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::time::Duration;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Subcommand {
    #[default]
    Play,
    Simulate,
    Check,
    Solve,
    Replay,
    Edit,
    Duel,
    Share,
    Help,
    Version,
}
use Subcommand::*;

/// `Play` has no command word. These words always mean commands, so a folder needs `./share`.
const COMMANDS: &[(Subcommand, &str)] = &[
    (Simulate, "simulate"),
    (Check, "check"),
    (Solve, "solve"),
    (Replay, "replay"),
    (Edit, "edit"),
    (Duel, "duel"),
    (Share, "share"),
];

#[derive(Debug, Default, PartialEq)]
pub(super) struct Args {
    pub command: Subcommand,
    pub paths: Vec<PathBuf>,
    pub level: Option<usize>,
    pub seed: Option<u64>,
    pub hero: Option<Hero>,
    pub research: Option<Vec<String>>,
    pub record: Option<PathBuf>,
    pub seconds: Option<Duration>,
    pub players: Option<[Player; 2]>,
    pub site: Option<String>,
    pub with_wins: bool,
    pub no_window: bool,
    pub last: bool,
    pub verify: bool,
    pub mute: bool,
}

enum FlagValue {
    Nothing(fn(&mut Args)),
    /// The value's name in the help, a description of valid values, and a function that stores it.
    Value(&'static str, &'static str, fn(&mut Args, &OsString) -> Option<()>),
}

struct Flag {
    name: &'static str,
    commands: &'static [Subcommand],
    help: &'static str,
    takes: FlagValue,
}

const FLAGS: &[Flag] = &[
    Flag {
        name: "--level",
        commands: &[Play, Simulate, Solve, Edit, Duel, Share],
        help: "start at level N; solve, share: that level alone",
        takes: FlagValue::Value("N", "a level's number", |args, value| {
            set_if_valid(&mut args.level, parsed(value))
        }),
    },
    Flag {
        name: "--seed",
        commands: &[Play, Simulate, Solve, Duel],
        help: "fix the random choices (default: random in play, otherwise 0)",
        takes: FlagValue::Value("N", "a whole number from 0 to 2^64 - 1", |args, value| {
            set_if_valid(&mut args.seed, parsed(value))
        }),
    },
    Flag {
        name: "--hero",
        commands: &[Play, Simulate, Solve],
        help: "play as the wizard, the knight or the ranger",
        takes: FlagValue::Value("NAME", "wizard or knight, or ranger", |args, value| {
            set_if_valid(&mut args.hero, Hero::walker_named(value.to_str()?))
        }),
    },
    Flag {
        name: "--research",
        commands: &[Play, Simulate, Check, Solve],
        help: "own this research of a siege game, whatever the stars",
        takes: FlagValue::Value("A,B", "names with commas between", |args, value| {
            let names = value.to_str()?.split(',').filter(|name| !name.trim().is_empty());
            set_if_valid(&mut args.research, Some(names.map(str::to_owned).collect()))
        }),
    },
    Flag {
        name: "--record",
        commands: &[Play, Simulate, Solve, Duel],
        help: "play, simulate, solve, duel: write a recording",
        takes: FlagValue::Value("FILE", "a file", |args, value| {
            set_if_valid(&mut args.record, Some(value.into()))
        }),
    },
    Flag {
        name: "--mute",
        commands: &[Play, Replay, Edit, Duel],
        help: "make no sound",
        takes: FlagValue::Nothing(|args| args.mute = true),
    },
    Flag {
        name: "--last",
        commands: &[Simulate],
        help: "simulate: print the last line only",
        takes: FlagValue::Nothing(|args| args.last = true),
    },
    Flag {
        name: "--seconds",
        commands: &[Solve],
        help: "solve: the time allowed for each level (default: 10; a siege, 30)",
        takes: FlagValue::Value("N", "a number of seconds above 0", |args, value| {
            let time = Duration::try_from_secs_f64(parsed(value)?).ok();
            set_if_valid(&mut args.seconds, time.filter(|time| !time.is_zero()))
        }),
    },
    Flag {
        name: "--players",
        commands: &[Duel],
        help: "duel: each is human, easy, normal or hard; or human,friend",
        takes: FlagValue::Value(
            "A,B",
            "two of human, easy, normal and hard, with a comma between, or human,friend",
            |args, value| {
                let (first, second) = value.to_str()?.split_once(',')?;
                let players = [Player::named(first.trim())?, Player::named(second.trim())?];
                let has_friend = players.contains(&Player::Friend);
                let is_playable = !has_friend || players == [Player::Human, Player::Friend];
                set_if_valid(&mut args.players, is_playable.then_some(players))
            },
        ),
    },
    Flag {
        name: "--no-window",
        commands: &[Duel],
        help: "duel: two computers play, and each round is printed",
        takes: FlagValue::Nothing(|args| args.no_window = true),
    },
    Flag {
        name: "--site",
        commands: &[Play, Edit, Duel, Share],
        help: "share links to the web page at URL, and not bare codes",
        takes: FlagValue::Value(
            "URL",
            "the page's address, such as https://example.org/gremlins/",
            |args, value| {
                let is_address =
                    |url: &&str| url.contains("://") && !url.contains(char::is_whitespace);
                set_if_valid(&mut args.site, value.to_str().filter(is_address).map(str::to_owned))
            },
        ),
    },
    Flag {
        name: "--solved",
        commands: &[Share],
        help: "share: send the solver's win with each level",
        takes: FlagValue::Nothing(|args| args.with_wins = true),
    },
    Flag {
        name: "--verify",
        commands: &[Replay],
        help: "replay: check the files, with no window",
        takes: FlagValue::Nothing(|args| args.verify = true),
    },
];

fn parsed<T: FromStr>(value: &OsString) -> Option<T> {
    value.to_str()?.parse().ok()
}

fn set_if_valid<T>(place: &mut Option<T>, value: Option<T>) -> Option<()> {
    *place = Some(value?);
    Some(())
}

pub(super) fn help() -> String {
    let mut options = String::new();
    for flag in FLAGS {
        let usage = match flag.takes {
            FlagValue::Nothing(_) => flag.name.to_owned(),
            FlagValue::Value(value, ..) => format!("{} {value}", flag.name),
        };
        options += &format!("  {usage:18}{}\n", flag.help);
    }
    include_str!("help.txt").replace("{options}", &options).replace("{packs}", &built_in_names())
}

impl Args {
    /// An error is a message about wrong usage.
    pub fn parse(words: Vec<OsString>) -> Result<Self, String> {
        for (command, flags) in [(Help, ["--help", "-h"]), (Version, ["--version", "-V"])] {
            let mut before_paths = words.iter().take_while(|word| *word != "--");
            if before_paths.any(|word| flags.iter().any(|flag| word == flag)) {
                return Ok(Self { command, ..Self::default() });
            }
        }
        let mut words = words.into_iter().peekable();
        let mut args = Self::default();
        for &(command, name) in COMMANDS {
            if words.next_if(|word| word == name).is_some() {
                args.command = command;
                break;
            }
        }
        while let Some(word) = words.next() {
            let text = word.to_string_lossy();
            if text == "--" {
                args.paths.extend(words.by_ref().map(PathBuf::from));
            } else if text.starts_with('-') {
                args.read_flag(&text, &mut words)?;
            } else {
                args.paths.push(word.into());
            }
        }
        args.check_paths()?;
        Ok(args)
    }

    /// Reads one option. Its value follows `=`, or is the next word.
    fn read_flag(
        &mut self,
        word: &str,
        rest: &mut impl Iterator<Item = OsString>,
    ) -> Result<(), String> {
        let (name, joined) = match word.split_once('=') {
            Some((name, value)) => (name, Some(OsString::from(value))),
            None => (word, None),
        };
        let command = self.command;
        let known = || FLAGS.iter().filter(|flag| flag.commands.contains(&command));
        let Some(flag) = known().find(|flag| flag.name == name) else {
            let hint = suggestion(name, known().map(|flag| flag.name));
            return Err(format!("this command has no option {}{hint}", quoted(name)));
        };
        match flag.takes {
            FlagValue::Nothing(_) if joined.is_some() => {
                return Err(format!("{name} takes no value"));
            }
            FlagValue::Nothing(set) => set(self),
            FlagValue::Value(_, expected, set) => {
                let value =
                    joined.or_else(|| rest.next()).ok_or(format!("{name} needs a value"))?;
                let found = quoted(&value.to_string_lossy());
                set(self, &value).ok_or(format!("{name} is {found}, expected {expected}"))?;
            }
        }
        Ok(())
    }

    fn check_paths(&self) -> Result<(), String> {
        if let (Play, Some(path)) = (self.command, self.paths.first()) {
            check_for_mistyped_command(path)?;
        }
        match &self.paths[..] {
            [] if self.command == Replay => Err("replay needs a FILE".into()),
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

fn check_for_mistyped_command(path: &Path) -> Result<(), String> {
    let word = path.to_string_lossy();
    let command = nearest(&word, COMMANDS.iter().map(|&(_, name)| name).chain(["--help"]));
    let is_pack = crate::platform::disk::exists(path) || BuiltIn::named(&word).is_some();
    if !is_pack && edit_distance(&word, command.trim_start_matches('-')) <= 1 {
        return Err(format!(
            "there is no file {}; for the command, put `{command}` first",
            quoted(&word)
        ));
    }
    Ok(())
}
