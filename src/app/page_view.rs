//! The top screen as the web page shows it. The side panel and a phone's large buttons are both
//! made from the screen's own `Layout`, so the page knows no screen, control or meter by name.

use super::App;
use crate::draw::NoCanvas;
use crate::ui::{Control, Kind, Layout, Listing, Reaction, TouchMode, UiEvent, UiKey};
use serde::{Deserialize, Serialize};

/// The side panel begins with this heading, so that Tab on the page reaches a harmless one.
const FIRST_HEADING: &str = "Game";

#[derive(Serialize)]
pub(crate) struct PageView {
    /// It changes whenever another screen is showing.
    pub screen: String,
    pub title: String,
    pub words: Vec<String>,
    pub status: String,
    /// Whether the status says why a press did nothing.
    pub is_refusal: bool,
    /// A question that is waiting for the player's yes.
    pub question: Option<String>,
    pub goal: String,
    pub meters: Vec<(String, String)>,
    pub controls: Vec<PageControl>,
    pub keys: Vec<(String, String)>,
    /// What has been typed so far, if something can be typed.
    pub typed_text: Option<String>,
    /// Whether the picture shows a map, and so needs more room on a phone than a menu does.
    pub shows_map: bool,
    pub can_steer: bool,
    /// The label of the button that calls `press_back`.
    pub back_label: &'static str,
    /// Whether a game is moving, and so must be paused if it loses the keyboard.
    pub is_running: bool,
    pub needs_every_key: bool,
    /// Whether the browser should ask before it leaves the page.
    pub would_lose_work: bool,
}

#[derive(Serialize)]
pub(crate) struct PageControl {
    pub id: ControlId,
    pub kind: &'static str,
    pub label: String,
    pub value: String,
    pub hint: String,
    /// The heading of a control that is only for the side panel.
    pub heading: Option<&'static str>,
    pub is_on: bool,
    pub is_enabled: bool,
    pub has_steps: bool,
}

/// Names a control on one screen. It means nothing once another screen is showing.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct ControlId {
    screen: String,
    index: usize,
}

/// Which part of a control was pressed.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum ControlPart {
    #[default]
    Main,
    Less,
    More,
}

impl App {
    /// A name for what is showing. A level gets a new one when the card that covers it goes, and a
    /// text box gets one when its text changes, because its suggestions change too.
    pub fn screen_name(&self, layout: &Layout) -> String {
        let is_covered = layout.touch == TouchMode::Browse;
        let is_touch = self.context.device.is_touch;
        let typed = layout.typed_text.as_deref().unwrap_or_default();
        format!("{} {} {is_covered} {is_touch} {typed}", self.screen_changes, layout.title)
    }

    fn page_layout(&self) -> (String, Layout) {
        let layout =
            self.top().lay_out(&mut NoCanvas, &self.context, |ui| ui.lists_everything = true);
        (self.screen_name(&layout), layout)
    }

    pub fn page_view(&self) -> PageView {
        let (screen, mut layout) = self.page_layout();
        let is_touch = self.context.device.is_touch;
        let is_listed = |control: &Control| match control.listing {
            Listing::Everywhere => !control.label.is_empty(),
            Listing::SidePanel(_) => !is_touch,
            Listing::Nowhere => false,
        };
        let mut controls = Vec::new();
        for (index, control) in layout.controls.iter().enumerate() {
            if is_listed(control) {
                let id = ControlId { screen: screen.clone(), index };
                controls.push(PageControl::of(control, id));
            }
        }
        if let Some(first) = controls.iter().position(|it| it.heading == Some(FIRST_HEADING)) {
            controls[..=first].rotate_right(1);
        }
        let focus = &self.top().focus;
        // Notices are drawn on the picture, where they are too small to read on a phone.
        let notice = self.context.feedback.notice().filter(|_| is_touch);
        if let Some(status) = focus.refusal().or(notice) {
            layout.status = status.into();
        }
        let failure = self.context.store.failure().filter(|_| notice.is_none());
        layout.words.extend(failure.map(str::to_owned));
        let game = self.top().screen.game();
        let name_of = |meter: &str| game.map_or(meter.into(), |game| game.world().reword(meter));
        PageView {
            screen,
            shows_map: layout.touch != TouchMode::Browse || !layout.goal.is_empty(),
            title: layout.title,
            words: layout.words,
            status: layout.status,
            is_refusal: focus.refusal().is_some(),
            question: focus.question().map(str::to_owned),
            goal: layout.goal,
            meters: layout
                .meters
                .into_iter()
                .map(|(meter, value)| (name_of(meter), value))
                .collect(),
            controls,
            keys: layout.key_help,
            typed_text: layout.typed_text,
            back_label: if self.stack.len() == 1 { "Menu" } else { "Back" },
            can_steer: layout.steering.is_some(),
            is_running: self.speed() > 0.0,
            needs_every_key: layout.needs_every_key,
            would_lose_work: self.would_lose_work(),
        }
    }

    /// Presses a control from the page. Returns the event that lets go of it, if it is held.
    pub fn press_control(&mut self, id: &ControlId, part: ControlPart) -> Option<UiEvent> {
        self.follow_layout();
        let (screen, layout) = self.page_layout();
        let control = layout.controls.get(id.index).filter(|_| id.screen == screen)?;
        if let Kind::Held(key) = control.kind {
            self.handle(UiEvent::KeyDown(key));
            return Some(UiEvent::KeyUp(key));
        }
        if self.context.device.is_touch && self.focus().is_tap_too_soon() {
            return None;
        }
        self.focus().move_to(control);
        match (part, &control.steps) {
            (ControlPart::Less, Some([step, _])) | (ControlPart::More, Some([_, step])) => {
                self.react(Reaction::Send(step.clone()), &layout);
            }
            _ => self.click_control(control, &layout),
        }
        None
    }

    /// Presses a phone's Menu or Back button. It does what Esc does when nothing is chosen.
    pub fn press_back(&mut self) {
        let layout = self.follow_layout();
        if self.focus().is_tap_too_soon() {
            return;
        }
        let escape = UiEvent::KeyDown(UiKey::Escape);
        match layout.controls.iter().find(|control| control.keys.contains(&escape)) {
            Some(control) => self.click_control(control, &layout),
            None => self.handle(escape),
        }
    }

    fn click_control(&mut self, control: &Control, layout: &Layout) {
        let top = self.stack.len() - 1;
        let reaction = self.stack[top].focus.click(control, &self.context.device);
        self.react(reaction, layout);
    }

    /// Changes between the controls for fingers and the side panel.
    pub fn set_touch(&mut self, is_touch: bool) {
        self.context.device.is_touch = is_touch;
        self.follow_layout();
        self.focus().cancel();
        self.focus().ignore_next_taps();
    }

    /// Answers the question of `PageView::question`.
    pub fn answer_question(&mut self, is_yes: bool) {
        let layout = self.follow_layout();
        let message = self.focus().confirm().filter(|_| is_yes);
        self.react(message.map_or(Reaction::Used, Reaction::Send), &layout);
    }
}

impl PageControl {
    fn of(control: &Control, id: ControlId) -> Self {
        Self {
            id,
            kind: match control.kind {
                Kind::Button => "button",
                Kind::Row => "row",
                Kind::Switch => "switch",
                Kind::Field => "field",
                Kind::DropDown => "drop_down",
                Kind::Held(_) => "held",
            },
            label: control.label.clone(),
            value: control.value.clone(),
            hint: control.hint.clone(),
            heading: if let Listing::SidePanel(heading) = control.listing {
                Some(heading)
            } else {
                None
            },
            is_on: control.is_on,
            is_enabled: control.refusal.is_none(),
            has_steps: control.steps.is_some(),
        }
    }
}
