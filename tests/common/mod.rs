//! Runs the real binary in a temporary folder.
#![allow(dead_code, reason = "each test program uses a part of this")]

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::atomic::{AtomicU32, Ordering};

/// A working folder with its own home, removed when the test ends.
pub struct Sandbox(pub PathBuf);

pub struct CommandOutput {
    pub status: i32,
    pub out: String,
    pub err: String,
}

impl CommandOutput {
    pub fn last_state(&self) -> serde_json::Value {
        serde_json::from_str(self.out.lines().last().expect(&self.err)).unwrap()
    }
}

impl Sandbox {
    pub fn new() -> Self {
        static COUNT: AtomicU32 = AtomicU32::new(0);
        let name = format!("{}-{}", std::process::id(), COUNT.fetch_add(1, Ordering::Relaxed));
        let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
        std::fs::create_dir_all(&path).unwrap();
        Self(path)
    }

    pub fn write(&self, name: &str, contents: &str) {
        let path = self.0.join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, contents).unwrap();
    }

    /// A map of stone whose second row begins with `row`, and has a pad sealed away at its end.
    pub fn write_level(&self, name: &str, row: &str) {
        let stone = "X".repeat(36) + "\n";
        self.write(name, &format!("{stone}X{row:X<33}PX\n{}", stone.repeat(31)));
    }

    pub fn data_folder(&self) -> PathBuf {
        self.0.join("home/gremlins")
    }

    /// Prepares a command that runs the game with no display.
    pub fn command(&self, args: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_gremlins"));
        command.args(args.split_whitespace()).current_dir(&self.0);
        command
            .env_remove("DISPLAY")
            .env_remove("WAYLAND_DISPLAY")
            .env("XDG_DATA_HOME", self.0.join("home"));
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    pub fn run(&self, args: &str, input: &str) -> CommandOutput {
        let mut child = self.command(args).spawn().unwrap();
        // A command that fails early never reads its input.
        _ = child.stdin.take().unwrap().write_all(input.as_bytes());
        let output = child.wait_with_output().unwrap();
        let [out, err] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        CommandOutput { status: output.status.code().unwrap(), out, err }
    }
}

impl Drop for Sandbox {
    fn drop(&mut self) {
        _ = std::fs::remove_dir_all(&self.0);
    }
}
