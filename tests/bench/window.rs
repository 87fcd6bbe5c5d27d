//! What the window costs with no graphics card: `cargo bench --bench window_cost [PATH]`. It needs Linux,
//! Xvfb and xdotool. `docs/performance.md` has the method.

use std::io::{BufRead, BufReader};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};
use std::{env, fs};

const ROUNDS: usize = 7;
const SETTLING: Duration = Duration::from_secs(1);
const STRETCH: Duration = Duration::from_secs(3);
const FRAME: Duration = Duration::from_nanos(1_000_000_000 / 60);
const SIDES: [u32; 5] = [720, 700, 600, 360, 1080];

/// A child process that is killed when this value is dropped.
struct Process(Child);

impl Process {
    /// The CPU time that all of its threads have used so far.
    fn time_used(&self) -> Duration {
        let threads = fs::read_dir(format!("/proc/{}/task", self.0.id())).expect("it is running");
        let nanoseconds = threads.flatten().filter_map(|thread| {
            let figures = fs::read_to_string(thread.path().join("schedstat")).ok()?;
            figures.split(' ').next()?.parse::<u64>().ok()
        });
        Duration::from_nanos(nanoseconds.sum())
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

struct Screen {
    server: Process,
    display: String,
    /// This folder holds the screen's pixels and the game's saved data.
    folder: PathBuf,
}

impl Screen {
    fn new() -> Self {
        let folder = PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join("window-bench");
        fs::create_dir_all(&folder).expect("a folder");
        let mut command = Command::new("Xvfb");
        command.args("-displayfd 1 -noreset -screen 0 1100x1100x24 -fbdir".split(' ')).arg(&folder);
        let mut server = Process(command.stdout(Stdio::piped()).spawn().expect("Xvfb"));
        let number = BufReader::new(server.0.stdout.take().expect("a pipe")).lines().next();
        let display = format!(":{}", number.and_then(Result::ok).expect("a display"));
        Self { server, display, folder }
    }

    fn start(&self, program: &[&str]) -> Process {
        let mut command = Command::new(program[0]);
        command
            .args(&program[1..])
            .env("DISPLAY", &self.display)
            .env("XDG_DATA_HOME", &self.folder);
        Process(command.spawn().expect(program[0]))
    }

    fn is_blank(&self) -> bool {
        let file = fs::read(self.folder.join("Xvfb_screen0")).expect("the screen's pixels");
        let middle = &file[file.len() / 2..][..4 * 1100];
        middle.chunks(4).all(|pixel| pixel[..3] == [0; 3])
    }

    fn seconds_to_first_frame(&self, program: &[&str]) -> f64 {
        sleep(SETTLING);
        let start = Instant::now();
        let _game = self.start(program);
        while self.is_blank() {
            assert!(start.elapsed() < STRETCH, "no frame has come");
            sleep(Duration::from_millis(4));
        }
        start.elapsed().as_secs_f64()
    }

    /// The share of one core that the program and the X server use together.
    fn percent(&self, program: &[&str], side: u32) -> f64 {
        let game = self.start(program);
        sleep(SETTLING);
        let resize =
            format!("xdotool search --name Gremlins windowmove 0 0 windowsize {side} {side}");
        let resize: Vec<_> = resize.split(' ').collect();
        assert!(self.start(&resize).0.wait().expect("xdotool").success());
        sleep(SETTLING);
        let used = || game.time_used() + self.server.time_used();
        let before = used();
        sleep(STRETCH);
        100.0 * (used() - before).as_secs_f64() / STRETCH.as_secs_f64()
    }
}

/// The baseline for any macroquad game: it only clears its window, 60 times per second.
async fn empty_window() {
    let start = Instant::now();
    for frame in 0.. {
        macroquad::window::clear_background(macroquad::color::BEIGE);
        sleep((FRAME * frame).saturating_sub(start.elapsed()));
        macroquad::window::next_frame().await;
    }
}

fn median(mut figures: Vec<f64>) -> f64 {
    figures.sort_by(f64::total_cmp);
    figures[figures.len() / 2]
}

fn main() {
    let path = env::args().skip(1).find(|arg| arg != "--bench").unwrap_or("classic".into());
    if path == "--empty" {
        return macroquad::Window::new("Gremlins", empty_window());
    }
    let screen = Screen::new();
    let own = env::current_exe().expect("its own path");
    let empty = [own.to_str().expect("a plain path"), "--empty"];
    let game = [env!("CARGO_BIN_EXE_gremlins"), &path, "--seed", "1", "--mute"];
    let waits = (0..3 * ROUNDS).map(|_| screen.seconds_to_first_frame(&game));
    println!("first frame        {:.2} s", median(waits.collect()));
    // Each round runs every case, so that a change in the machine's load affects them all equally.
    let cases: Vec<_> =
        [(&empty[..], 720)].into_iter().chain(SIDES.map(|side| (&game[..], side))).collect();
    let mut figures = vec![Vec::new(); cases.len()];
    for _ in 0..ROUNDS {
        for (figures, &(program, side)) in figures.iter_mut().zip(&cases) {
            figures.push(screen.percent(program, side));
        }
    }
    let medians: Vec<_> = figures.into_iter().map(median).collect();
    println!("empty window  720  {:.1}% of a core", medians[0]);
    for (side, percent) in SIDES.iter().zip(&medians[1..]) {
        println!("playing      {side:4}  {percent:.1}%, {:.2} times as much", percent / medians[0]);
    }
}
