//! A private X server with a window manager, and the game in it.
//!
//! `GREMLINS_LAUNCHER` names a program to start instead of the game. The scripts in
//! `tests/platforms/` use it to run these tests under Wine and weston.

use crate::common::Sandbox;
use crate::picture::{Colour, Picture, Place};
use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Output, Stdio};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

/// Software GL is slow, so these tests run one at a time.
static TURN: Mutex<()> = Mutex::new(());

/// A process that ends with the test.
pub struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        // Use SIGTERM and not SIGKILL, so that Xvfb removes its lock file.
        if matches!(self.0.try_wait(), Ok(None)) {
            _ = Command::new("kill").arg(self.0.id().to_string()).status();
        }
        _ = self.0.wait();
    }
}

pub struct Desktop {
    pub sandbox: Sandbox,
    display: String,
    game: Option<Process>,
    window: String,
    _manager: Process,
    _server: Process,
    _turn: MutexGuard<'static, ()>,
}

#[track_caller]
pub fn wait_until(what: &str, mut condition: impl FnMut() -> bool) {
    let start = Instant::now();
    while !condition() {
        assert!(start.elapsed() < Duration::from_secs(30), "gave up waiting until {what}");
        std::thread::sleep(Duration::from_millis(50));
    }
}

impl Drop for Desktop {
    /// A failed test leaves a screenshot in `target/tmp/`.
    fn drop(&mut self) {
        if std::thread::panicking() {
            let name = std::thread::current().name().unwrap_or("test").replace("::", "-");
            _ = self.command(&format!("import -window root ../{name}.png")).output();
        }
    }
}

impl Desktop {
    pub fn new() -> Self {
        Self::with_server_options(&[])
    }

    pub fn with_server_options(options: &[&str]) -> Self {
        let turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
        let mut server = Command::new("Xvfb");
        server.args([
            "-displayfd",
            "1",
            "-screen",
            "0",
            "1280x900x24",
            "-nolisten",
            "tcp",
            "-noreset",
        ]);
        server.args(options);
        let mut server =
            Process(server.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().expect("Xvfb"));
        let number =
            BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let display = format!(":{number}");
        let mut manager = Command::new("openbox");
        let manager = Process(
            manager
                .env("DISPLAY", &display)
                .stdout(Stdio::null())
                .stderr(Stdio::null())
                .spawn()
                .expect("openbox"),
        );
        let sandbox = Sandbox::new();
        // No test may play through the machine's own speakers.
        sandbox.write("alsa.conf", "");
        let desktop = Self {
            sandbox,
            display,
            game: None,
            window: String::new(),
            _manager: manager,
            _server: server,
            _turn: turn,
        };
        wait_until("the window manager runs", || !desktop.tool("wmctrl -m").is_empty());
        desktop
    }

    fn command(&self, line: &str) -> Command {
        let line = line.replace("WINDOW", &self.window);
        let game = std::env::var("GREMLINS_LAUNCHER");
        let game = game.as_deref().unwrap_or(env!("CARGO_BIN_EXE_gremlins"));
        let mut words = line.split_whitespace().map(|word| word.replace("GREMLINS", game));
        let mut command = Command::new(words.next().unwrap());
        command.args(words);
        command.current_dir(&self.sandbox.0).env("DISPLAY", &self.display);
        command.env("XDG_DATA_HOME", self.sandbox.0.join("home"));
        command.env("ALSA_CONFIG_PATH", self.sandbox.0.join("alsa.conf"));
        command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    /// In a command line, `WINDOW` stands for the game's window and `GREMLINS` for its program.
    pub fn run(&self, line: &str) -> Output {
        // Some tools can wait forever. For example, `import` waits for a click if its window is
        // gone.
        self.command(&format!("timeout 20 {line}")).output().expect(line)
    }

    pub fn tool(&self, line: &str) -> Vec<u8> {
        self.run(line).stdout
    }

    pub fn spawn(&self, line: &str) -> Process {
        Process(self.command(line).spawn().expect(line))
    }

    pub fn start(&mut self, args: &str) {
        self.start_by(&format!("GREMLINS {args}"));
    }

    pub fn start_by(&mut self, line: &str) {
        self.game = Some(self.spawn(line));
        wait_until("the window has the focus", || {
            self.tool("xdotool getactivewindow getwindowname") == b"Gremlins\n" || self.is_weston()
        });
        self.window = String::from_utf8(self.tool("xdotool getactivewindow")).unwrap();
        self.wait_for("a level is drawn", |picture| {
            !picture.find_sprites("stonewall").is_empty() || picture.find_text("Menu").is_some()
        });
    }

    /// Under weston the window on this desktop is weston's own, and the game fills it.
    pub fn is_weston(&self) -> bool {
        self.tool("xdotool getactivewindow getwindowname").starts_with(b"Weston")
    }

    pub fn xdotool(&self, line: &str) {
        let output = self.run(&format!("xdotool {line}"));
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    }

    pub fn point_at(&self, (x, y): Place) {
        // Move in two steps, because on Wayland miniquad ignores where the pointer enters.
        self.xdotool(&format!("mousemove --window WINDOW {} {y}", x + 1));
        self.xdotool(&format!("mousemove --window WINDOW {x} {y}"));
    }

    pub fn click(&self, place: Place) {
        self.point_at(place);
        self.xdotool("click 1");
    }

    /// Waits until `look` finds something in the window.
    #[track_caller]
    fn find<T>(&self, what: &str, look: impl Fn(&Picture) -> Option<T>) -> T {
        let mut found = None;
        wait_until(what, || {
            let import = format!("import -window WINDOW {}", Picture::FORMAT);
            found = Picture::read(&self.tool(&import)).and_then(|picture| look(&picture));
            found.is_some()
        });
        found.unwrap()
    }

    #[track_caller]
    pub fn wait_for(&self, what: &str, condition: impl Fn(&Picture) -> bool) {
        self.find(what, |picture| condition(picture).then_some(()));
    }

    /// Waits for these words, and returns where they are.
    #[track_caller]
    pub fn text(&self, words: &str) -> Place {
        self.find(&format!("it says `{words}`"), |picture| picture.find_text(words))
    }

    /// Waits for a tile with this sprite, and returns where the first one is.
    #[track_caller]
    pub fn sprite(&self, name: &str) -> Place {
        self.find(&format!("it shows {name}"), |picture| {
            picture.find_sprites(name).first().copied()
        })
    }

    #[track_caller]
    pub fn wait_for_sprites(&self, name: &str, count: usize) {
        let what = format!("it shows {count} of {name}");
        self.wait_for(&what, |picture| picture.find_sprites(name).len() == count);
    }

    /// Reads one pixel, for tests of where the game is drawn in the window.
    pub fn pixel(&self, x: u32, y: u32) -> Vec<u8> {
        self.tool(&format!("import -window WINDOW -crop 1x1+{x}+{y} -depth 8 rgb:-"))
    }

    #[track_caller]
    pub fn wait_for_pixel(&self, x: u32, y: u32, colour: Colour) {
        wait_until(&format!("({x}, {y}) is {colour:?}"), || self.pixel(x, y) == colour);
    }

    /// Closes the window, and checks that the game exits successfully and prints no errors.
    #[track_caller]
    pub fn close(&mut self) {
        if self.is_weston() {
            self.signal("TERM");
        } else {
            self.tool("wmctrl -i -c WINDOW");
        }
        self.wait_for_the_end();
    }

    pub fn signal(&self, name: &str) {
        self.tool(&format!("kill -{name} {}", self.game.as_ref().unwrap().0.id()));
    }

    #[track_caller]
    pub fn wait_for_the_end(&mut self) {
        let mut game = self.game.take().unwrap();
        wait_until("the game ends", || game.0.try_wait().unwrap().is_some());
        let complaints = std::io::read_to_string(game.0.stderr.take().unwrap()).unwrap();
        assert!(game.0.wait().unwrap().success(), "{complaints}");
        assert!(complaints.is_empty(), "{complaints}");
    }

    pub fn recording(&self, name: &str) -> serde_json::Value {
        assert_eq!(self.sandbox.run(&format!("replay --verify {name}"), "").status, 0);
        serde_json::from_str(&self.read(name)).unwrap()
    }

    /// Lists each set of held keys in a recording, such as "fire aim_left", or "" for none.
    pub fn held_keys(&self, name: &str) -> Vec<String> {
        let mut held = Vec::new();
        for line in self.recording(name)["inputs"].as_array().unwrap() {
            for step in line.as_str().unwrap().split(';').filter(|step| !step.trim().is_empty()) {
                held.push(step.split_whitespace().skip(1).collect::<Vec<_>>().join(" "));
            }
        }
        held
    }

    /// Reads a file in the sandbox. A missing file gives an empty string.
    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.sandbox.0.join(name)).unwrap_or_default()
    }
}
