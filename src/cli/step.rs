//! `gremlins simulate --step`: a program in any language plays, one line of script at a time.

use super::simulate::{SCRIPT_NAME, carry_out, print_line};
use super::state_line::{MapLine, StateLine};
use super::{Args, Failure, record, start_headless};
use crate::game::Game;
use crate::game::script::{Script, ScriptCursor};
use crate::text::quoted;
use crate::world::{GameEvent, Grid, Thing, Ticks};
use serde::Serialize;
use std::io::{self, BufRead, BufWriter, Read, Write};

const MAX_LINE_BYTES: u64 = 64 * 1024;
const MAX_LINE_TIME: Ticks = Ticks::seconds(3600);

#[derive(Serialize)]
struct Answer<'a> {
    #[serde(flatten)]
    state: StateLine<'a>,
    #[serde(flatten)]
    map: MapLine<'a>,
    error: Option<String>,
}

/// One game, from the start or from a `reset`.
struct Playing {
    start: Game,
    game: Game,
    /// It keeps the keys that are held from one line to the next.
    cursor: ScriptCursor,
    /// What has been played, if it is to be recorded.
    played: Script,
    events: Vec<GameEvent>,
    /// The level and the tiles that the latest answer described.
    told: Option<(usize, Grid<Thing>)>,
}

impl Playing {
    fn new(game: Game) -> Self {
        let (cursor, played) = Default::default();
        Self { start: game.clone(), game, cursor, played, events: Vec::new(), told: None }
    }

    /// A line that cannot be read changes nothing. A refused order does not stop the rest of its line.
    fn play(&mut self, line: &str, args: &Args) -> Result<(), String> {
        let mut words = line.split('#').next().unwrap_or_default().split_whitespace();
        if words.next().is_some_and(|word| word.eq_ignore_ascii_case("reset")) {
            let seed = words.collect::<Vec<_>>().join(" ");
            let seed = seed.parse().map_err(|_| {
                format!("the seed is {}, expected a whole number, as in `reset 7`", quoted(&seed))
            })?;
            *self = Self::new(self.start.with_seed(seed));
            return Ok(());
        }
        let script = Script::parse(SCRIPT_NAME, line).map_err(|problem| problem.message)?;
        if script.ticks() > MAX_LINE_TIME.0.into() {
            return Err(format!("a line may last {} ticks at most", MAX_LINE_TIME.0));
        }
        let mut result = Ok(());
        self.cursor.begin_next_script();
        while let Some(act) = self.cursor.next(&script) {
            result = result.and(carry_out(&mut self.game, act, &mut self.events));
        }
        if args.record.is_some() {
            self.played.steps.extend(script.steps);
        }
        result
    }

    fn answer(&mut self, out: &mut impl Write, error: Option<String>) -> io::Result<()> {
        let state = StateLine::of(&self.game, std::mem::take(&mut self.events));
        let map = MapLine::of(&self.game, &mut self.told);
        print_line(out, &Answer { state, map, error })?;
        out.flush()
    }
}

pub(super) fn run(args: &Args) -> Result<(), Failure> {
    let mut playing = Playing::new(start_headless(args)?);
    let (mut input, mut out) = (io::stdin().lock(), BufWriter::new(io::stdout().lock()));
    playing.answer(&mut out, None)?;
    let mut line = Vec::new();
    while input.by_ref().take(MAX_LINE_BYTES + 1).read_until(b'\n', &mut line)? > 0 {
        let result = if line.len() as u64 > MAX_LINE_BYTES && !line.ends_with(b"\n") {
            input.skip_until(b'\n')?;
            Err(format!("a line may have {MAX_LINE_BYTES} bytes at most"))
        } else {
            // Some shells put a byte order mark before the first line.
            playing.play(String::from_utf8_lossy(&line).trim_start_matches('\u{feff}'), args)
        };
        playing.answer(&mut out, result.err())?;
        line.clear();
    }
    Ok(record(args, &playing.start, &playing.played)?)
}
