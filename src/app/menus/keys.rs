//! The menu in which keys are changed.

use super::{back_on_right_click, lay_out_menu};
use crate::app::session::{SHARE, retry_binding};
use crate::screen::hero_keys::{REWIND, UNDO, hero_actions};
use crate::screen::{Context, PICK, Screen, Transition, ZOOM_IN, ZOOM_OUT};
use crate::store::Change;
use crate::text::titled;
use crate::ui::{Binding, KeyChoices, KeyboardMode, Message, SECOND_ESCAPE, Ui, UiEvent, UiKey};
use crate::{duel, siege};

#[derive(Default)]
pub(super) struct KeysMenu {
    /// The usual key whose replacement the player is about to press.
    changing: Option<UiKey>,
}

enum KeysCommand {
    Change(UiKey),
    Reset,
    Cancel,
}

/// Each usual key, with everything that it does in one kind of game or another.
fn jobs() -> Vec<(UiKey, Vec<String>)> {
    let mut jobs: Vec<(UiKey, Vec<String>)> = Vec::new();
    let mut add = |key: UiKey, job: String| match jobs.iter_mut().find(|(known, _)| *known == key) {
        Some((_, known)) if known.contains(&job) => {}
        Some((_, known)) => known.push(job),
        None => jobs.push((key, vec![job])),
    };
    for action in hero_actions() {
        for key in action.keys {
            add(key, titled(key.direction().map_or(action.name, |direction| direction.name())));
        }
    }
    let menu = Binding { action: "menu, as Esc does", keys: &[SECOND_ESCAPE] };
    for binding in [retry_binding(false), UNDO, REWIND, PICK, ZOOM_IN, ZOOM_OUT, SHARE, menu] {
        add(binding.keys[0], titled(binding.action));
    }
    for key in siege::CARD_KEYS {
        add(key, format!("Siege: tower {}", key.label()));
    }
    for binding in siege::KEYS.into_iter().chain(siege::BRANCH_KEYS).chain([retry_binding(true)]) {
        add(binding.keys[0], format!("Siege: {}", binding.action));
    }
    for binding in [duel::screens::RETREAT].into_iter().chain(duel::screens::BUILDING_KEYS) {
        add(binding.keys[0], format!("Duel: {}", binding.action));
    }
    jobs
}

fn choose(keys: KeyChoices, context: &mut Context) {
    context.store.change(Change::Keys(keys.written()));
    context.device.keys = keys;
}

impl Screen for KeysMenu {
    fn lay_out(&self, ui: &mut Ui, _: &Context) {
        lay_out_menu(ui, "Keys", &|rows| {
            let hint =
                "Esc and the keys of the menus never change, so you can always come back here.";
            rows.row("Back to the usual keys").hint(hint).sends(KeysCommand::Reset);
            for (index, (usual, jobs)) in jobs().into_iter().enumerate() {
                let mut hint = format!("Usually {}.", usual.label());
                if jobs.len() > 1 {
                    hint += &format!(" These go with it: {}.", jobs[1..].join(", "));
                }
                let mut value = rows.ui.key_name(usual);
                if self.changing == Some(usual) {
                    value = "press a key".into();
                    hint = "Esc cancels. If your new key is in use, the two keys swap.".into();
                }
                rows.row(&jobs[0])
                    .value(value)
                    .hint(hint)
                    .default_if(index == 0)
                    .sends(KeysCommand::Change(usual));
            }
        });
        if self.changing.is_some() {
            // Every key now goes to `on_event`, and Esc or a click cancels.
            ui.layout.keyboard = KeyboardMode::Direct;
            ui.region(crate::draw::SCREEN, "")
                .key(UiKey::Escape)
                .unlisted()
                .sends(KeysCommand::Cancel);
        }
    }

    fn on_message(&mut self, message: &Message, context: &mut Context) -> Option<Transition> {
        self.changing = None;
        match *message.get::<KeysCommand>()? {
            KeysCommand::Change(usual) => self.changing = Some(usual),
            KeysCommand::Reset => choose(KeyChoices::default(), context),
            KeysCommand::Cancel => {}
        }
        None
    }

    fn on_event(&mut self, event: UiEvent, context: &mut Context) -> Option<Transition> {
        let (UiEvent::KeyDown(own), Some(usual)) = (event, self.changing) else {
            return back_on_right_click(event).filter(|_| self.changing.take().is_none());
        };
        self.changing = None;
        let mut keys = context.device.keys.clone();
        let freed = keys.own(usual);
        keys.bind(usual, own);
        if keys != context.device.keys {
            context.feedback.say(format!(
                "{} and {} have changed places.",
                own.label(),
                freed.label()
            ));
        }
        choose(keys, context);
        None
    }

    fn is_overlay(&self) -> bool {
        true
    }
}
