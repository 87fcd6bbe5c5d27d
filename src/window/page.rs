//! The JSON that the game and its web page exchange: the page's requests, and what it must show.

use super::camera::Pixels;
use super::touch::{Fingers, Touch};
use crate::app::App;
use crate::app::page_view::{ControlId, ControlPart, PageView};
use crate::store::Change;
use crate::ui::{UiEvent, UiKey};
use serde::{Deserialize, Serialize};

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum PageRequest {
    /// Whether the page now shows the controls for fingers.
    SetTouch(bool),
    /// Whether the page now fills the screen.
    FullScreen(bool),
    FocusLost,
    /// The page is being hidden or closed, and may never get another frame.
    PauseAndSave,
    Touch(Touch),
    Press(ControlId, ControlPart),
    /// A finger has left a button that holds a key down.
    Release(ControlId),
    /// Yes or Cancel.
    Answer(bool),
    Back,
    Zoom,
    /// The whole text of the page's text field.
    Type(String),
    /// The Enter key of a phone's keyboard.
    Enter,
}

#[derive(Serialize)]
struct ViewWithCamera {
    #[serde(flatten)]
    view: PageView,
    is_zoomed: bool,
    lens_place: Option<Pixels>,
}

#[derive(Default)]
pub(super) struct Page {
    pub fingers: Fingers,
    /// Each button that is held, with the event that releases its key.
    held: Vec<(ControlId, UiEvent)>,
}

impl Page {
    pub fn handle(&mut self, app: &mut App, request: &[u8]) {
        let Ok(request) = serde_json::from_slice(request) else { return };
        self.follow_screen(app);
        match request {
            PageRequest::SetTouch(is_touch) => {
                app.set_touch(is_touch);
                send(self.fingers.reset(), app);
            }
            PageRequest::FullScreen(is_on) => {
                if app.context.store.options().full_screen != is_on {
                    app.context.store.change(Change::FullScreen(is_on));
                }
            }
            PageRequest::FocusLost => app.handle(UiEvent::FocusLost),
            PageRequest::PauseAndSave => {
                app.handle(UiEvent::FocusLost);
                app.save_now();
            }
            PageRequest::Touch(touch) => send(self.fingers.handle(touch), app),
            PageRequest::Press(id, part) => {
                self.held.extend(app.press_control(&id, part).map(|release| (id, release)));
            }
            PageRequest::Release(id) => {
                if let Some(index) = self.held.iter().position(|(held, _)| *held == id) {
                    app.handle(self.held.remove(index).1);
                }
            }
            PageRequest::Answer(is_yes) => app.answer_question(is_yes),
            PageRequest::Back => app.press_back(),
            PageRequest::Zoom => self.fingers.toggle_zoom(),
            PageRequest::Type(text) => send(events_to_retype(&text, app), app),
            PageRequest::Enter => {
                send(vec![UiEvent::KeyDown(UiKey::Enter), UiEvent::KeyUp(UiKey::Enter)], app);
            }
        }
    }

    fn follow_screen(&mut self, app: &mut App) {
        if app.context.device.is_touch {
            let layout = app.layout();
            send(self.fingers.follow(app.screen_name(&layout), &layout), app);
        }
    }

    pub fn view_as_json(&mut self, app: &mut App) -> String {
        self.follow_screen(app);
        let view = ViewWithCamera {
            view: app.page_view(),
            is_zoomed: self.fingers.is_zoomed(),
            lens_place: self.fingers.lens_place(),
        };
        serde_json::to_string(&view).unwrap_or_default()
    }
}

fn send(events: Vec<UiEvent>, app: &mut App) {
    for event in events {
        app.handle(event);
    }
}

/// A phone's keyboard can change any word, so the game's text box is emptied and typed again.
fn events_to_retype(text: &str, app: &App) -> Vec<UiEvent> {
    let Some(old) = app.layout().typed_text else { return Vec::new() };
    let mut events = vec![UiEvent::KeyDown(UiKey::End)];
    events.extend(old.chars().map(|_| UiEvent::KeyRepeat(UiKey::Backspace)));
    events.extend(text.chars().filter(|c| !c.is_control()).map(UiEvent::Pasted));
    events
}
