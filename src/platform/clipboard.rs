//! The desktop clipboard. miniquad's clipboard does nothing on macOS, and few programs can paste
//! from it on Linux.

use super::system::Backend;
use macroquad::miniquad::window::{clipboard_get, clipboard_set};
use std::io::Write;
use std::process::{Command, Stdio};

const FAILED: &str =
    "The game could not copy it. Share it again, and choose \"Save it as a file\".";
const UNSURE: &str = "On Wayland, some programs cannot paste from the game. If pasting fails, share \
                      it again and choose \"Save it as a file\".";

pub(crate) fn read(backend: Backend) -> Option<String> {
    match backend {
        Backend::MacOs => String::from_utf8(macos_tool("pbpaste").output().ok()?.stdout).ok(),
        _ => clipboard_get(),
    }
}

/// Succeeds only if other programs can now paste the text. An error is a message for the player.
pub(crate) fn write(backend: Backend, text: &str) -> Result<(), &'static str> {
    let is_copied = match backend {
        #[cfg(target_os = "linux")]
        Backend::X11 => super::linux::clipboard::offer(text).is_some(),
        Backend::MacOs => pipe_to(macos_tool("pbcopy"), text).is_some(),
        Backend::Wayland => {
            // miniquad offers the text only under its old X11 name, and reports no failure.
            clipboard_set(text);
            return Err(UNSURE);
        }
        _ => {
            clipboard_set(text);
            clipboard_get().as_deref() == Some(text)
        }
    };
    if is_copied { Ok(()) } else { Err(FAILED) }
}

/// These tools come with macOS. They take their text encoding from the locale.
fn macos_tool(name: &str) -> Command {
    let mut command = Command::new(format!("/usr/bin/{name}"));
    command.env("LC_ALL", "en_US.UTF-8");
    command
}

/// Returns `Some` if the program read the text and ended without an error.
fn pipe_to(mut command: Command, text: &str) -> Option<()> {
    let mut child = command.stdin(Stdio::piped()).spawn().ok()?;
    let written = child.stdin.take()?.write_all(text.as_bytes());
    (child.wait().ok()?.success() && written.is_ok()).then_some(())
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    /// A copy counts only if the clipboard tool exists, gets the whole text and reports success.
    #[test]
    fn a_failed_clipboard_tool_is_noticed() {
        let expects_code = || {
            let mut command = Command::new("grep");
            command.args(["-qx", "code"]);
            command
        };
        assert!(pipe_to(expects_code(), "code").is_some());
        assert!(pipe_to(expects_code(), "other").is_none());
        assert!(pipe_to(Command::new("/no/such/tool"), "code").is_none());
    }
}
