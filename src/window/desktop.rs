//! What a desktop gives the loop: a clock, sleep, and the clipboard.

use super::pacer::Pacer;
use crate::app::App;
use crate::draw::{Canvas, Rect};
use crate::platform::clipboard;
use crate::platform::disk;
use crate::platform::system::Backend;
use crate::screen::{Action, SystemRequest};
use crate::store::backup;
use crate::store::share::contains_code;
use std::panic::{self, PanicHookInfo};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

/// At rest a frame is drawn this often, or as soon as an event comes.
const REST: Duration = Duration::from_millis(500);
const EVENT_CHECK: Duration = Duration::from_millis(8);
/// The wait at rest where we cannot look for events.
const BLIND_REST: Duration = Duration::from_millis(50);

pub(super) struct Host {
    backend: Backend,
    start: Instant,
    last_frame: Instant,
    pacer: Pacer,
    #[cfg(windows)]
    window: Option<crate::platform::windows::Window>,
}

impl Host {
    pub fn new(backend: Backend) -> Self {
        crate::platform::signals::listen();
        panic::set_hook(Box::new(explain_failure_to_open));
        Self {
            backend,
            start: Instant::now(),
            last_frame: Instant::now(),
            pacer: Pacer::default(),
            #[cfg(windows)]
            window: None,
        }
    }

    pub fn note_window_open(&mut self) {
        // From here on a panic is a bug of ours, and is reported as one.
        drop(panic::take_hook());
        #[cfg(windows)]
        {
            let size = (crate::draw::SCREEN.width as f32, crate::draw::SCREEN.height as f32);
            self.window = Some(crate::platform::windows::Window::prepare(size));
        }
    }

    #[cfg(windows)]
    pub fn capture_pointer(&mut self, is_held: bool) {
        if let Some(window) = &mut self.window {
            window.capture_pointer(is_held);
        }
    }

    /// Passes on what came from outside the window.
    pub fn exchange(&mut self, app: &mut App) {
        if crate::platform::signals::quit_was_requested() {
            app.act(Action::Quit);
        }
        #[cfg(windows)]
        for path in self.window.iter().flat_map(|window| window.dropped_files.try_iter()) {
            open_file(app, &path);
        }
        for request in std::mem::take(&mut app.context.requests) {
            match request {
                SystemRequest::Copy(text) => match clipboard::write(self.backend, &text) {
                    Ok(()) => app
                        .context
                        .feedback
                        .say("Copied. Paste it in a message before you close the game."),
                    Err(advice) => app.context.feedback.warn(advice),
                },
                SystemRequest::CopyQuietly(text) => _ = clipboard::write(self.backend, &text),
                SystemRequest::File { name, text } => {
                    match save_to_send(&downloads(), &name, &text) {
                        Ok(path) => {
                            app.context.feedback.say(format!("Saved as {}", path.display()))
                        }
                        Err(reason) => {
                            app.context.feedback.warn(format!("It cannot be saved: {reason}."))
                        }
                    }
                }
                SystemRequest::Receive => open_copied(app, &self.clipboard().unwrap_or_default()),
                SystemRequest::Page { .. } | SystemRequest::ChoosePicture => {}
            }
        }
    }

    pub fn clipboard(&self) -> Option<String> {
        clipboard::read(self.backend)
    }

    pub fn view(&self, window: (f32, f32)) -> Rect {
        super::viewport::fit(window)
    }

    /// A desktop adds nothing to the picture.
    pub fn draw(&self, _: &mut dyn Canvas) {}

    pub fn set_full_screen(&mut self, is_on: bool) {
        macroquad::window::set_fullscreen(is_on);
        #[cfg(windows)]
        if let Some(window) = &mut self.window {
            window.fix_size_after_full_screen(is_on);
        }
    }

    pub fn time_since_last_frame(&mut self) -> Duration {
        let before = std::mem::replace(&mut self.last_frame, Instant::now());
        self.last_frame - before
    }

    pub fn wait(&mut self, is_idle: bool) {
        std::thread::sleep(self.pacer.wait_at(self.start.elapsed()));
        while is_idle && self.last_frame.elapsed() < REST {
            match has_events() {
                Some(true) => return,
                Some(false) => std::thread::sleep(EVENT_CHECK),
                None => return std::thread::sleep(BLIND_REST),
            }
        }
    }

    /// On some systems closing the window ends the process, so a failure cannot wait for `main`.
    pub fn finish(&self, app: &App) {
        if let Some(problem) = app.context.store.record_failure() {
            crate::text::print_error(problem);
            std::process::exit(1);
        }
    }
}

/// Opens a copied code, or the file at a copied path. The path is for the many Linux file managers
/// whose drops miniquad cannot take.
fn open_copied(app: &mut App, text: &str) {
    // Windows puts quotes around a copied path.
    let path = Path::new(text.trim().trim_matches('"'));
    if path.is_absolute() && disk::exists(path) {
        open_file(app, path);
    } else if contains_code(text) {
        app.receive(Path::new(""), text.as_bytes());
    } else {
        app.context
            .feedback
            .say("Copy a link, a code or a file's full path first. Then choose this again.");
    }
}

/// Opens a file, or a pack's folder. The largest kind of file is a backup.
fn open_file(app: &mut App, path: &Path) {
    match disk::read(path, backup::LIMIT) {
        Ok(bytes) => app.receive(path, &bytes),
        Err(_) if disk::is_folder(path) => app.receive(path, &[]),
        Err(reason) => {
            app.context.feedback.warn(format!("{} cannot be opened: {reason}.", path.display()))
        }
    }
}

/// Where people look for a file that they are to send, or else the working folder.
fn downloads() -> PathBuf {
    let home = std::env::var_os(if cfg!(windows) { "USERPROFILE" } else { "HOME" });
    let downloads = home.map(|home| Path::new(&home).join("Downloads"));
    downloads.filter(|folder| disk::is_folder(folder)).unwrap_or_default()
}

/// It never takes the place of another file.
pub(super) fn save_to_send(folder: &Path, name: &str, text: &str) -> Result<PathBuf, String> {
    let (stem, ending) = name.rsplit_once('.').unwrap_or((name, "txt"));
    let path = disk::unused_path(|number| folder.join(format!("{stem}-{number}.{ending}")));
    disk::write(&path, text.as_bytes())?;
    Ok(disk::resolved(&path))
}

/// miniquad has no way to say that it cannot open a window but to panic.
fn explain_failure_to_open(panic: &PanicHookInfo) {
    let payload = panic.payload();
    let formatted = payload.downcast_ref::<String>().map(String::as_str);
    let detail = formatted.or(payload.downcast_ref::<&str>().copied()).unwrap_or_default();
    crate::text::print_error(format!(
        "gremlins: error: cannot open a window: OpenGL, or a library that the window needs, is \
         missing or does not work ({detail})"
    ));
    std::process::exit(1);
}

fn has_events() -> Option<bool> {
    #[cfg(target_os = "linux")]
    return crate::platform::linux::display::has_events();
    #[cfg(not(target_os = "linux"))]
    None
}
