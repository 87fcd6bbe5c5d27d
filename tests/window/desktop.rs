//! A private X server with a window manager, and the game in it.

use crate::common::Sandbox;
use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

/// Software GL is heavy, so these tests take turns.
static TURN: Mutex<()> = Mutex::new(());

/// A process that ends with the test.
struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        // Asked nicely, so that Xvfb removes its lock file.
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
pub fn wait_until(what: &str, mut is_so: impl FnMut() -> bool) {
    let start = Instant::now();
    while !is_so() {
        assert!(start.elapsed() < Duration::from_secs(30), "gave up waiting until {what}");
        std::thread::sleep(Duration::from_millis(50));
    }
}

impl Desktop {
    pub fn new() -> Self {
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
        let (sandbox, window) = (Sandbox::new(), String::new());
        // No test may play through the machine's own speakers.
        sandbox.write("alsa.conf", "");
        let desktop = Self {
            sandbox,
            display,
            game: None,
            window,
            _manager: manager,
            _server: server,
            _turn: turn,
        };
        wait_until("the window manager runs", || !desktop.tool("wmctrl -m").is_empty());
        desktop
    }

    pub fn tool(&self, line: &str) -> Vec<u8> {
        let line = line.replace("WINDOW", &self.window);
        let mut words = line.split_whitespace();
        let mut command = Command::new(words.next().unwrap());
        command
            .args(words)
            .env("DISPLAY", &self.display)
            .current_dir(&self.sandbox.0)
            .output()
            .expect(&line)
            .stdout
    }

    pub fn start(&mut self, args: &str) {
        let mut command = self.sandbox.command(args);
        command
            .env("DISPLAY", &self.display)
            .env("ALSA_CONFIG_PATH", self.sandbox.0.join("alsa.conf"));
        self.game = Some(Process(command.spawn().unwrap()));
        wait_until("the window has the focus", || {
            self.tool("xdotool getactivewindow getwindowname") == b"Gremlins\n"
        });
        self.window = String::from_utf8(self.tool("xdotool getactivewindow")).unwrap();
        self.wait_for_pixel(2, 718, crate::PANEL);
    }

    pub fn xdotool(&self, line: &str) {
        self.tool(&format!("xdotool {line}"));
    }

    pub fn pixel(&self, x: u32, y: u32) -> Vec<u8> {
        self.tool(&format!("import -window WINDOW -crop 1x1+{x}+{y} -depth 8 rgb:-"))
    }

    #[track_caller]
    pub fn wait_for_pixel(&self, x: u32, y: u32, colour: [u8; 3]) {
        wait_until(&format!("({x}, {y}) is {colour:?}"), || self.pixel(x, y) == colour);
    }

    /// Closes the window, and checks that the game ends well and has nothing to say.
    #[track_caller]
    pub fn close(&mut self) {
        self.tool("wmctrl -i -c WINDOW");
        self.wait_for_the_end();
    }

    /// As Ctrl+C in its terminal does.
    #[track_caller]
    pub fn interrupt(&mut self) {
        self.tool(&format!("kill -INT {}", self.game.as_ref().unwrap().0.id()));
        self.wait_for_the_end();
    }

    #[track_caller]
    fn wait_for_the_end(&mut self) {
        let mut game = self.game.take().unwrap();
        wait_until("the game ends", || game.0.try_wait().unwrap().is_some());
        let complaints = std::io::read_to_string(game.0.stderr.take().unwrap()).unwrap();
        assert!(game.0.wait().unwrap().success() && complaints.is_empty(), "{complaints}");
    }

    pub fn recording(&self, name: &str) -> serde_json::Value {
        assert_eq!(self.sandbox.run(&format!("replay --verify {name}"), "").status, 0);
        serde_json::from_slice(&std::fs::read(self.sandbox.0.join(name)).unwrap()).unwrap()
    }
}
