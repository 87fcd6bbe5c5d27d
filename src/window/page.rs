//! What the web page asks for and shows, as the JSON that it exchanges with the game.

use super::camera::Pixels;
use super::touch::{Fingers, Touch};
use crate::screens::dashboard::{Dashboard, Request};
use crate::screens::deck::Deck;
use crate::screens::{App, Button, UiEvent};
use serde::{Deserialize, Serialize};

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Wish {
    /// From now on there are controls for fingers.
    BeginTouch,
    /// The page is being hidden or closed, and may never get another frame.
    PauseAndSave,
    Touch(Touch),
    /// A button of the deck, by its number.
    Press(usize),
    Release(usize),
    Escape,
    Enter,
    Zoom,
    /// All that the field now holds.
    Type(String),
    #[serde(untagged)]
    Control(Request),
}

#[derive(Serialize)]
struct Shown {
    #[serde(flatten)]
    dashboard: Dashboard,
    /// Whether the browser should ask before it leaves the page.
    would_lose_work: bool,
    touch: Option<TouchControls>,
}

#[derive(Serialize)]
struct TouchControls {
    #[serde(flatten)]
    deck: Deck,
    is_zoomed: bool,
    /// What the page's lens is to show.
    hidden_place: Option<Pixels>,
}

#[derive(Default)]
pub(super) struct Page {
    /// None, until there has been a touch.
    pub fingers: Option<Fingers>,
    /// How to let go of each button that is held.
    held: Vec<(usize, UiEvent)>,
}

impl Page {
    pub fn obey(&mut self, app: &mut App, wish: &[u8]) {
        let Ok(wish) = serde_json::from_slice(wish) else { return };
        self.follow(app);
        let tap = |key| vec![UiEvent::KeyDown(key), UiEvent::KeyUp(key)];
        let events = match (wish, &mut self.fingers) {
            (Wish::Control(request), _) => return request.carry_out(app),
            (Wish::PauseAndSave, _) => {
                app.handle(UiEvent::FocusLost);
                return app.save_now();
            }
            (Wish::BeginTouch, fingers) => {
                fingers.get_or_insert_with(Fingers::new);
                return;
            }
            (_, None) => return,
            (Wish::Zoom, Some(fingers)) => return fingers.switch_zoom(),
            (Wish::Touch(touch), Some(fingers)) => fingers.take(touch),
            (Wish::Press(number), _) => self.press(number, app),
            (Wish::Release(number), _) => {
                let place = self.held.iter().position(|&(held, _)| held == number);
                place.map(|place| self.held.remove(place).1).into_iter().collect()
            }
            (Wish::Escape, _) => tap(Button::Escape),
            (Wish::Enter, _) => tap(Button::Enter),
            (Wish::Type(text), _) => retyping(&text, app),
        };
        for event in events {
            app.handle(event);
        }
    }

    fn press(&mut self, number: usize, app: &App) -> Vec<UiEvent> {
        let deck = Deck::of(app);
        let Some(button) = deck.buttons().find(|button| button.number == number) else {
            return Vec::new();
        };
        match button.events.last() {
            Some(&UiEvent::KeyDown(key)) => self.held.push((number, UiEvent::KeyUp(key))),
            Some(&UiEvent::MouseDown(mouse, at)) => {
                self.held.push((number, UiEvent::MouseUp(mouse, at)))
            }
            _ => {}
        }
        button.events.clone()
    }

    fn follow(&mut self, app: &mut App) {
        let Some(fingers) = &mut self.fingers else { return };
        for event in fingers.follow(&app.handling()) {
            app.handle(event);
        }
    }

    pub fn show(&mut self, app: &mut App) -> String {
        self.follow(app);
        let touch = self.fingers.as_ref().map(|fingers| TouchControls {
            deck: Deck::of(app),
            is_zoomed: fingers.is_zoomed(),
            hidden_place: fingers.hidden_place(),
        });
        let shown =
            Shown { dashboard: Dashboard::of(app), would_lose_work: app.would_lose_work(), touch };
        serde_json::to_string(&shown).unwrap_or_default()
    }
}

/// A phone's keyboard changes words as it pleases, so the field is emptied and typed again.
fn retyping(text: &str, app: &App) -> Vec<UiEvent> {
    let Some(old) = Deck::of(app).field else { return Vec::new() };
    let mut events = vec![UiEvent::KeyDown(Button::End)];
    events.extend(old.chars().map(|_| UiEvent::KeyRepeat(Button::Backspace)));
    events.extend(text.chars().filter(|c| !c.is_control()).map(UiEvent::Pasted));
    events
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::testing::scene;
    use crate::pack::source::Source;
    use crate::screens::{Context, Play};
    use crate::store::Store;
    use serde_json::Value;

    /// A control's request is understood when it comes back, and nonsense is ignored.
    #[test]
    fn a_request_comes_back_as_it_went() {
        let play = Play::new(Source::classic(), scene(&["W B"]).game);
        let mut app = App::playing(play, Context::new(Store::default(), None, 0));
        let mut page = Page::default();
        let before = page.show(&mut app);
        page.obey(&mut app, b"nonsense");
        page.obey(&mut app, br#"{"campaign": "none"}"#);
        assert_eq!(page.show(&mut app), before);
        let shown: Value = serde_json::from_str(&before).unwrap();
        page.obey(&mut app, shown["groups"][0]["controls"][0]["request"].to_string().as_bytes());
        assert!(app.is_paused());
    }
}
