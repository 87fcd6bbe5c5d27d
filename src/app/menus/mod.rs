//! The title screen, which is also the pause menu (`title.rs`), and the menus that it leads to.

mod backups;
mod examples;
mod games;
mod help;
mod keys;
mod levels;
mod options;
mod packs;
mod posters;
mod saved_games;
mod title;

pub(super) use backups::{export_backup, import_question};
pub(super) use games::{heroes, research_button};
pub(super) use options::assists_menu;
pub(super) use title::Title;

use crate::assets::sprite::Art;
use crate::draw::colours::ACCENT;
use crate::screen::{Action, Context, CurrentGame, Screen, Transition};
use crate::ui::{MENU_PANEL, MENU_ROWS, Message, Mouse, Rows, Ui, UiEvent, UiKey};

const MENU_KEYS: &str = "↑↓ select · Enter choose · Esc back";

/// A menu with a heading, a column of rows and a Back button. Its rows send `Action`s.
pub(super) struct Menu<T> {
    title: String,
    /// Reads what is too slow to read in every frame. It runs whenever the menu comes to the top.
    load: fn(&Context) -> T,
    loaded: Option<T>,
    add_rows: AddRows<T>,
    plays_music: bool,
    /// The pictures of a menu that does not show those of the game behind it.
    art: fn(&T) -> Option<Art>,
}

type AddRows<T> = Box<dyn Fn(&mut Rows, &T, &Context)>;

impl Menu<()> {
    fn new(title: &str, add_rows: impl Fn(&mut Rows, &Context) + 'static) -> Self {
        Self::loading(title, |_| (), move |rows, (), context| add_rows(rows, context))
    }

    /// A menu about the game that is paused.
    fn about_game(title: &str, add_rows: fn(&mut Rows, &CurrentGame, &Context)) -> Self {
        Self::new(title, move |rows, context| {
            if let Some(paused) = &context.paused_game {
                add_rows(rows, paused, context);
            }
        })
    }
}

impl<T> Menu<T> {
    fn loading(
        title: &str,
        load: fn(&Context) -> T,
        add_rows: impl Fn(&mut Rows, &T, &Context) + 'static,
    ) -> Self {
        Self {
            title: title.into(),
            load,
            loaded: None,
            add_rows: Box::new(add_rows),
            plays_music: false,
            art: |_| None,
        }
    }
}

impl<T: 'static> Screen for Menu<T> {
    fn lay_out(&self, ui: &mut Ui, context: &Context) {
        lay_out_menu(ui, &self.title, &|rows| {
            if let Some(loaded) = &self.loaded {
                (self.add_rows)(rows, loaded, context);
            }
        });
    }

    fn on_message(&mut self, message: &Message, context: &mut Context) -> Option<Transition> {
        let ChangeAndReload(change) = message.get()?;
        let transition = change(context);
        self.on_resume(context);
        transition
    }

    fn on_event(&mut self, event: UiEvent, _: &mut Context) -> Option<Transition> {
        back_on_right_click(event)
    }

    fn on_resume(&mut self, context: &mut Context) {
        self.loaded = Some((self.load)(context));
    }

    fn art(&self) -> Option<Art> {
        (self.art)(self.loaded.as_ref()?)
    }

    fn is_overlay(&self) -> bool {
        true
    }

    fn plays_music(&self) -> bool {
        self.plays_music
    }
}

/// The message of a row that changes something that its menu lists.
struct ChangeAndReload(MenuTask);

type MenuTask = Box<dyn Fn(&mut Context) -> Option<Transition>>;

fn lay_out_menu(ui: &mut Ui, title: &str, add_rows: &dyn Fn(&mut Rows)) {
    ui.menu_panel(MENU_PANEL, title, ACCENT);
    ui.rows(MENU_ROWS, |rows| {
        add_rows(rows);
        rows.row("Back").key(UiKey::Escape).sends(Action::Back);
    });
    ui.menu_footer(MENU_PANEL, MENU_KEYS);
}

fn back_on_right_click(event: UiEvent) -> Option<Transition> {
    matches!(event, UiEvent::MouseDown(Mouse::Right, _)).then_some(Transition::Pop)
}
