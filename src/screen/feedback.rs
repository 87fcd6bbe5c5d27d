//! What the game tells the player outside any one screen: sounds, and a notice at the bottom.

use super::sounds::sound_of;
use crate::assets::sound::Sound;
use crate::draw::colours::{BAD, TEXT};
use crate::draw::{self, Canvas, LINE_HEIGHT, Rect, Style};
use crate::pack::{Pack, Problem};
use crate::store::Store;
use crate::world::Event;
use std::time::Duration;

const COLUMNS: usize = 82;
const LINES_PER_PAGE: usize = 8;
const NEWS_TIME: Duration = Duration::from_secs(4);
const WARNING_TIME: Duration = Duration::from_secs(8);
const READING_TIME_PER_LINE: Duration = Duration::from_secs(2);

#[derive(Default)]
pub(crate) struct Feedback {
    /// The sounds of this frame. Each is listed once.
    pub sounds: Vec<Sound>,
    notice: Option<Notice>,
    /// The store's failures as they were last reported.
    was_saving_failing: bool,
    reported_record_failure: Option<Problem>,
}

impl Feedback {
    pub fn play(&mut self, sound: Sound) {
        if !self.sounds.contains(&sound) {
            self.sounds.push(sound);
        }
    }

    pub fn play_sounds_of(&mut self, events: &[Event], pack: &Pack) {
        let own = &pack.config().sounds.table;
        for sound in events.iter().filter_map(|&event| sound_of(event, own)) {
            self.play(sound);
        }
    }

    pub fn say(&mut self, text: impl Into<String>) {
        self.notice = Some(Notice::new(&text.into(), TEXT, NEWS_TIME));
    }

    /// Shows a notice that goes away when the title screen opens.
    pub fn say_during_play(&mut self, text: &str) {
        self.notice = Some(Notice { is_for_play: true, ..Notice::new(text, TEXT, NEWS_TIME) });
    }

    pub fn end_play_notice(&mut self) {
        self.notice.take_if(|notice| notice.is_for_play);
    }

    pub fn warn(&mut self, text: impl Into<String>) {
        self.notice = Some(Notice::new(&text.into(), BAD, WARNING_TIME));
    }

    /// Shows a warning until the next notice, or until `clear_notice`.
    pub fn warn_until_fixed(&mut self, text: &str) {
        // Saying it again must not turn a long warning back to its first page.
        if !self.notice.as_ref().is_some_and(|old| old.is_lasting && old.text == text) {
            self.notice = Some(Notice { is_lasting: true, ..Notice::new(text, BAD, WARNING_TIME) });
        }
    }

    pub fn clear_notice(&mut self) {
        self.notice = None;
    }

    pub fn pass_time(&mut self, elapsed: Duration) {
        if let Some(notice) = &mut self.notice {
            notice.age += elapsed;
        }
        self.notice.take_if(|notice| notice.is_over());
    }

    /// Tells the player how the store's latest writes went.
    pub fn report_on(&mut self, store: &mut Store) {
        store.check_reports();
        if store.record_failure() != self.reported_record_failure.as_ref() {
            self.reported_record_failure = store.record_failure().cloned();
            if let Some(problem) = store.record_failure() {
                self.warn(problem.to_string());
            }
        }
        if self.was_saving_failing && store.failure().is_none() {
            self.say("Progress is being saved again.");
        }
        self.was_saving_failing = store.failure().is_some();
        if let Some(news) = store.take_message() {
            self.warn(news);
        }
    }

    #[cfg(any(test, target_arch = "wasm32"))]
    pub fn notice(&self) -> Option<&str> {
        self.notice.as_ref().map(|notice| &*notice.text)
    }

    /// Draws the notice at the bottom of `area`. With no notice, it draws `lasting_warning`.
    pub fn draw(&self, canvas: &mut dyn Canvas, area: Rect, lasting_warning: Option<&str>) {
        if let Some(notice) = &self.notice {
            notice.draw(canvas, area);
        } else if let Some(warning) = lasting_warning {
            Notice::new(warning, BAD, WARNING_TIME).draw(canvas, area);
        }
    }
}

/// A long notice turns its own pages, so that none of it is lost.
struct Notice {
    text: String,
    lines: Vec<String>,
    style: Style,
    age: Duration,
    page_time: Duration,
    /// Whether it starts again after its last page.
    is_lasting: bool,
    is_for_play: bool,
}

impl Notice {
    fn new(text: &str, style: Style, least_time: Duration) -> Self {
        let lines = draw::wrapped(text, COLUMNS);
        let reading_time = READING_TIME_PER_LINE * lines.len().min(LINES_PER_PAGE) as u32;
        let page_time = reading_time.max(least_time);
        Self {
            text: text.into(),
            age: Duration::ZERO,
            lines,
            style,
            page_time,
            is_lasting: false,
            is_for_play: false,
        }
    }

    fn is_over(&self) -> bool {
        !self.is_lasting && self.pages_shown() >= self.page_count()
    }

    fn page_count(&self) -> usize {
        self.lines.len().div_ceil(LINES_PER_PAGE).max(1)
    }

    fn pages_shown(&self) -> usize {
        self.age.div_duration_f64(self.page_time) as usize
    }

    fn draw(&self, canvas: &mut dyn Canvas, within: Rect) {
        let page = self.pages_shown() % self.page_count();
        let mut lines = self.lines.chunks(LINES_PER_PAGE).nth(page).unwrap_or_default().to_vec();
        if self.page_count() > 1 {
            lines.push(format!("(part {} of {})", page + 1, self.page_count()));
        }
        let width = TEXT.widest(&lines) + 20;
        let height = lines.len() as i32 * LINE_HEIGHT;
        let area = Rect::new((within.width - width) / 2, within.height - 1 - height, width, height);
        draw::panel(canvas, area);
        draw::paragraph(canvas, &lines, area.at(10, 2), self.style);
    }
}
