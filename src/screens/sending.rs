//! Share: from what is on the screen to a code, and the ways of handing it over.

use super::app::Screen;
use super::editor::Question;
use super::{Action, App};
use crate::pack::Pack;
use crate::pack::source::Source;
use crate::store::share::{Code, Kind};
use crate::text::sentence;
use serde::Serialize;
use std::sync::Arc;

/// Chat programs take no more in one message.
pub(crate) const LONGEST_MESSAGE: usize = 2000;

/// What to share.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Gift {
    Level,
    Pack,
    Run,
    Match,
    /// All that the editor holds, finished or not.
    Draft,
}

/// Something that only the system can do.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Errand {
    Copy(String),
    File {
        name: String,
        text: String,
    },
    /// A copy of the web page that opens this code.
    Page {
        name: String,
        code: String,
    },
    /// Fetch a code from the clipboard, or ask for one.
    Receive,
}

/// A code, and what to say of it.
struct Parcel {
    code: Code,
    name: String,
    about: String,
    /// More that can be done with the same thing.
    others: Vec<(&'static str, Action)>,
}

impl App {
    pub(super) fn share(&mut self, gift: Gift) {
        self.play.release_keys();
        match self.wrap(gift) {
            Ok(parcel) => self.question = Some(self.offer(parcel)),
            Err(reason) => {
                self.context.warn(format!("This cannot be shared: {}", sentence(reason)))
            }
        }
    }

    fn wrap(&self, gift: Gift) -> Result<Parcel, String> {
        let game = self.play.game();
        match (gift, &self.screen) {
            (Gift::Draft, Screen::Editor(editor)) => {
                let whole = editor.whole();
                let files = whole.files.clone();
                match Source::Memory(Arc::new(whole)).load() {
                    Ok(pack) => {
                        let mut parcel = self.wrap_pack(&pack, None)?;
                        if pack.level_count() > 1 {
                            parcel
                                .others
                                .push(("Share just this level", Action::Share(Gift::Level)));
                        }
                        Ok(parcel)
                    }
                    Err(error) => Ok(Parcel {
                        code: Code::of_files(&files)?,
                        name: "unfinished game".into(),
                        about: format!(
                            "It cannot be played yet, and opens in the editor: {}",
                            error.summary()
                        ),
                        others: Vec::new(),
                    }),
                }
            }
            (Gift::Level, Screen::Editor(editor)) => {
                let pack = Source::Memory(Arc::new(editor.whole())).load();
                self.wrap_pack(
                    &pack.map_err(|error| error.summary())?,
                    Some(editor.draft.level + 1),
                )
            }
            (Gift::Level, _) => self.wrap_pack(game.pack(), Some(game.level())),
            (Gift::Pack | Gift::Draft, _) => self.wrap_pack(game.pack(), None),
            (Gift::Run, _) => {
                let recording = self.play.run.recording();
                let text = recording.to_json().to_string();
                let watch = Action::Watch(text.as_bytes().into());
                let save = Action::Send(Errand::File { name: "recording.json".into(), text });
                Ok(Parcel {
                    code: Code::of_challenge(&recording)?,
                    name: "challenge".into(),
                    about: "Your run is a challenge: a friend can watch it, or race its ghost."
                        .into(),
                    others: vec![("Save the recording", save), ("Watch it", watch)],
                })
            }
            (Gift::Match, _) => {
                let duel = &self.duel.as_ref().ok_or("there is no match")?.duel;
                let friend = duel.friends_seat();
                if friend.is_some() && duel.phase.mover().is_some_and(|seat| Some(seat) != friend) {
                    return Err("finish your turn first".into());
                }
                Ok(Parcel {
                    code: Code::of_turn(duel)?,
                    name: format!("duel round {}", duel.round),
                    about: match duel.friends_seat() {
                        Some(_) => {
                            "Send this turn to your friend, and open the one that comes back."
                        }
                        None => "The match so far. A friend can watch it, or take a person's seat.",
                    }
                    .into(),
                    others: Vec::new(),
                })
            }
        }
    }

    fn wrap_pack(&self, pack: &Pack, level: Option<usize>) -> Result<Parcel, String> {
        let code = Code::of_pack(pack, level, &self.context.wins)?;
        let level_name = pack.level(level.unwrap_or(1)).and_then(|level| level.name.as_deref());
        let name = if level.is_some() { level_name } else { pack.name().or(level_name) };
        let what = if code.kind == Kind::Map { "This level" } else { "The whole game" };
        Ok(Parcel {
            code,
            name: name.unwrap_or("gremlins").into(),
            about: format!("{what}, with its pictures. A friend can play it, and change a copy."),
            others: Vec::new(),
        })
    }

    fn offer(&self, Parcel { code, name, about, others }: Parcel) -> Question<Action> {
        let site = self.context.site.as_deref();
        let line = code.for_site(site);
        let name = file_name(&name);
        let copy = if site.is_some() { "Copy the link" } else { "Copy the code" };
        let file = Errand::File { name: format!("{name}.txt"), text: format!("{line}\n") };
        let mut answers = vec![
            (copy, Action::Send(Errand::Copy(line.clone()))),
            ("Save it as a file", Action::Send(file)),
        ];
        let mut size = format!("It takes {} characters", line.len());
        if line.len() > LONGEST_MESSAGE {
            size += ", too many for some chat programs, so a file is safer";
            answers.reverse();
        }
        if !self.context.is_desktop {
            let page = Errand::Page { name: format!("{name}.html"), code: code.text };
            answers.push(("Save a page that plays it", Action::Send(page)));
        }
        answers.extend(others);
        answers.push(("Close", Action::Dismiss));
        Question::new(&format!("{about}\n{size}."), answers)
    }
}

/// Letters and digits with hyphens between, which every system takes.
fn file_name(title: &str) -> String {
    let words = title.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    let name: String =
        words.collect::<Vec<_>>().join("-").to_lowercase().chars().take(40).collect();
    if name.is_empty() { "gremlins".into() } else { name }
}
