//! What differs between the classic game, a campaign and a test play. It is decided once, when the
//! session is made.

use crate::pack::Pack;
use crate::screen::{Action, PICK, hero_keys};
use crate::store::Options;
use crate::ui::{Binding, UiKey};
use crate::world::World;

pub(in crate::app) const SHARE: Binding =
    Binding { action: "share a finished run", keys: &[UiKey::Function(4)] };
const RETRY: Binding =
    Binding { action: "again", keys: &[UiKey::Character('r'), UiKey::Function(9)] };

pub(super) struct Features {
    /// Whether times, medals and the game itself are saved, and the run can be shared. It is false
    /// only in a test play, which lies on top of the editor.
    pub keeps_progress: bool,
    /// Whether a result page follows each level. Without it, the next level starts at once.
    pub has_result_pages: bool,
    /// Whether the map shakes, and the hero is pointed out even on a level with no name.
    pub has_effects: bool,
    pub has_retry_key: bool,
    /// Whether the HUD says what the goal is and how to find the menu.
    pub has_instructions: bool,
    /// Whether a siege's first level teaches the player.
    pub has_lessons: bool,
    /// What Esc does, and the name that it has in the HUD.
    pub leave: Action,
    pub leave_key: Binding,
}

impl Features {
    pub fn of(pack: &Pack) -> Self {
        let is_campaign = !pack.is_classic();
        Self {
            keeps_progress: true,
            has_result_pages: is_campaign,
            has_effects: is_campaign,
            // A new run would lose everything that was found in the other rooms.
            has_retry_key: is_campaign && !pack.has_rooms(),
            has_instructions: !is_campaign,
            has_lessons: true,
            leave: Action::Pause,
            leave_key: hero_keys::MENU,
        }
    }

    pub fn of_test_play(pack: &Pack) -> Self {
        Self {
            keeps_progress: false,
            has_result_pages: false,
            has_retry_key: false,
            has_instructions: false,
            has_lessons: false,
            leave: Action::Back,
            leave_key: Binding { action: "editor", keys: &[UiKey::Escape, UiKey::Function(7)] },
            ..Self::of(pack)
        }
    }

    pub fn of_whole_test(pack: &Pack) -> Self {
        let Self { has_result_pages, has_instructions, has_lessons, .. } = Self::of(pack);
        Self { has_result_pages, has_instructions, has_lessons, ..Self::of_test_play(pack) }
    }

    /// The keys for the session itself, in the order in which the HUD shows them.
    pub fn commands(&self, world: &World, options: Options) -> Vec<Binding> {
        let mut commands = Vec::new();
        if world.level.cast.has_clicks {
            commands.push(PICK);
        }
        if world.level.allows_undo() {
            commands.push(hero_keys::UNDO);
        }
        if self.has_retry_key || world.level.allows_undo() {
            commands.push(retry_binding(world.siege.is_some()));
        }
        if options.rewind {
            commands.push(hero_keys::REWIND);
        }
        commands.push(self.leave_key);
        commands
    }
}

/// In a siege, R repairs a tower.
pub(in crate::app) fn retry_binding(is_siege: bool) -> Binding {
    if is_siege { Binding { keys: &RETRY.keys[1..], ..RETRY } } else { RETRY }
}

/// For the help page.
pub(in crate::app) fn commands_for(pack: &Pack, world: &World, options: Options) -> Vec<Binding> {
    Features::of(pack).commands(world, options)
}
