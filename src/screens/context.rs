//! What every screen shares: saved data, sounds to play, and a line of news for the player.

use crate::draw::colours::{self, TEXT};
use crate::draw::{self, Canvas, Rect, Style};
use crate::pack::Problem;
use crate::pack::source::Source;
use crate::replay::Run;
use crate::save::{Change, DataFolder, RunId, Save};
use crate::sound::Sound;
use crate::world::{Random, World};
use std::path::PathBuf;
use std::time::Duration;

const NOTICE_TIME: Duration = Duration::from_secs(4);
const NOTICE_COLUMNS: usize = 82;
const MOST_NOTICE_LINES: usize = 6;

struct Notice {
    text: String,
    style: Style,
    left: Duration,
}

pub(crate) struct Context {
    pub save: Save,
    /// False where there are no files to edit, no window to fill the screen and no program to quit.
    pub is_desktop: bool,
    /// Absent where there is no home.
    pub folder: Option<DataFolder>,
    /// The file that `--record` names.
    pub record: Option<PathBuf>,
    /// Why that file was not written, if its latest writing failed.
    pub record_failure: Option<Problem>,
    /// The seed that `--seed` fixes for every run.
    pub seed: Option<u64>,
    /// The sounds of this frame, each once.
    pub sounds: Vec<Sound>,
    has_recorded: bool,
    seeds: Random,
    notice: Option<Notice>,
}

impl Context {
    /// `entropy` is where the seeds of new runs come from.
    pub fn new(save: Save, folder: Option<DataFolder>, entropy: u64) -> Self {
        let (seeds, sounds) = (Random::new(entropy), Vec::new());
        let mut context = Self {
            save,
            is_desktop: true,
            has_recorded: false,
            folder,
            record: None,
            record_failure: None,
            seed: None,
            sounds,
            seeds,
            notice: None,
        };
        context.pass_on_news();
        context
    }

    pub fn next_seed(&mut self) -> u64 {
        self.seed.unwrap_or_else(|| self.seeds.between(0..=u32::MAX).into())
    }

    pub fn play(&mut self, sound: Sound) {
        if !self.sounds.contains(&sound) {
            self.sounds.push(sound);
        }
    }

    pub fn hear(&mut self, world: &World) {
        world
            .events
            .iter()
            .filter_map(|&event| Sound::of(event))
            .for_each(|sound| self.play(sound));
    }

    pub fn change(&mut self, change: Change) {
        self.save.change(change);
        self.pass_on_news();
    }

    /// Lists a pack on disk among those opened lately.
    pub fn remember(&mut self, source: &Source) {
        let path = source.path().and_then(|path| std::fs::canonicalize(path).ok());
        if let Some(path) = path.and_then(|path| path.into_os_string().into_string().ok()) {
            self.change(Change::Opened(path));
        }
    }

    fn pass_on_news(&mut self) {
        if let Some(news) = self.save.take_news() {
            self.warn(news);
        }
    }

    /// A run that had input has an `id`, and is kept among the recent runs too. Those are a courtesy, so a failure to
    /// write one is not worth interrupting play for.
    pub fn keep_run(&mut self, run: &Run, id: Option<&RunId>) {
        if let Some((folder, id)) = self.folder.as_ref().zip(id) {
            _ = folder.keep_run(id, &run.recording());
        }
        // A run in which nothing was pressed does not replace one that was played.
        if let Some(path) = self.record.as_ref().filter(|_| id.is_some() || !self.has_recorded) {
            self.has_recorded |= id.is_some();
            self.record_failure = run.recording().save(path).err();
            if let Some(warning) =
                self.record_failure.as_ref().map(Problem::to_string).or(run.cut_off_warning())
            {
                self.warn(warning);
            }
        }
    }

    pub fn say(&mut self, text: impl Into<String>) {
        self.notice = Some(Notice { text: text.into(), style: TEXT, left: NOTICE_TIME });
    }

    /// A warning that stays until the next notice, or `clear_notice`.
    pub fn warn_until_mended(&mut self, text: impl Into<String>) {
        self.warn(text);
        self.notice.iter_mut().for_each(|notice| notice.left = Duration::MAX);
    }

    pub fn clear_notice(&mut self) {
        self.notice = None;
    }

    pub fn warn(&mut self, text: impl Into<String>) {
        self.notice = Some(Notice {
            text: text.into(),
            style: Style::plain(colours::RED),
            left: 2 * NOTICE_TIME,
        });
    }

    pub(super) fn age_notice(&mut self, elapsed: Duration) {
        self.notice.take_if(|notice| {
            notice.left = notice.left.saturating_sub(elapsed);
            notice.left.is_zero()
        });
    }

    pub(super) fn draw_notice(&self, canvas: &mut dyn Canvas) {
        let Some(notice) = &self.notice else { return };
        let mut lines = draw::wrapped(&notice.text, NOTICE_COLUMNS);
        lines.truncate(MOST_NOTICE_LINES);
        let width = lines.iter().map(|line| TEXT.width(line)).max().unwrap_or(0) + 20;
        let height = lines.len() as i32 * draw::LINE_HEIGHT;
        let area =
            Rect::new((draw::MAP.width - width) / 2, draw::MAP.height - 1 - height, width, height);
        draw::panel(canvas, area);
        draw::paragraph(canvas, &lines, area.at(10, 2), notice.style);
    }
}
