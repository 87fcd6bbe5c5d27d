//! What the siege says: the line at the foot of the map, a level's briefing, and the coaching by
//! which a first level teaches itself.

use super::{Builder, Chosen, Control, Deed, buttons, facts};
use crate::draw::colours::{ACCENT, BAD, QUIET, TEXT};
use crate::draw::{Rect, Style};
use crate::screens::bindings::Bindings;
use crate::text::sentence;
use crate::world::siege::Siege;
use crate::world::{Tile, World};

/// A lesson, and the button that it is about.
pub(super) struct Coaching {
    pub words: String,
    pub button: Option<Rect>,
}

impl Builder {
    /// The most pressing thing that there is to say.
    pub(super) fn hint(
        &self,
        world: &World,
        siege: &Siege,
        bindings: &Bindings,
    ) -> (String, Style) {
        let key = |control| bindings.label_of(control);
        let worded = |text: &str| bindings.choices.worded(text);
        if let Some((complaint, _)) = &self.complaint {
            return (complaint.clone(), BAD);
        }
        match self.armed {
            Some(Control::GoBack) => {
                return ("Press it again to go back to just before this wave.".into(), ACCENT);
            }
            Some(_) => return ("Press it again to sell.".into(), ACCENT),
            None => {}
        }
        if let Some(control) = self.pointed_control(siege) {
            let words = self.about(control, siege);
            return (format!("{words} Key: {}", key(control)), TEXT);
        }
        if let (Chosen::Kind(kind), Some(cell)) = (self.chosen, self.pointed_cell()) {
            let cost = siege.kinds[kind.0].ranks[0].cost;
            return match siege.routes_with_tower(cell, world).and(siege.can_pay(cost)) {
                _ if world.tiles[cell] == Tile::Tower => ("Choose this tower.".into(), TEXT),
                _ if self.would_aim(cell, world, siege) => ("Aim here.".into(), TEXT),
                Err(refusal) => (sentence(refusal), BAD),
                Ok(()) if self.has_cursor => {
                    (worded("←↑↓→ place it · Enter builds · Esc puts it back"), TEXT)
                }
                Ok(()) => ("A click builds it. A right click puts it back.".into(), TEXT),
            };
        }
        if self.has_cursor {
            let aims = if siege.has_hand_tower() { ", or aims" } else { "" };
            return (
                worded(&format!(
                    "←↑↓→ cursor · Enter chooses a tower{aims} · Esc back to the hero"
                )),
                TEXT,
            );
        }
        if self.is_paused {
            return (
                format!("Paused. You can still build. {} goes on.", key(Control::Pause)),
                ACCENT,
            );
        }
        if siege.has_hand_tower() && siege.mark.is_none() {
            return ("Click the map to aim, and drag to follow a target.".into(), ACCENT);
        }
        let [cursor, wave, pause, pace] =
            [Control::Cursor, Control::Wave, Control::Pause, Control::NextPace].map(key);
        let keys =
            format!("1-9 build · {cursor} cursor · {wave} wave · {pause} pause · {pace} speed");
        (keys + &worded(" · ←↑↓→ Space hero"), QUIET)
    }

    fn about(&self, control: Control, siege: &Siege) -> String {
        match control {
            Control::Card(_) => "Choose it, and then a place on the map.".into(),
            Control::MoreCards => "More towers.".into(),
            Control::Scout => "Who comes next.".into(),
            Control::Cursor => "The keyboard's cursor.".into(),
            Control::Wave if siege.next_wave().is_none() => "This is the last wave.".into(),
            Control::Wave if siege.early_bonus() > 0 => {
                format!("Call the next wave early, for {}.", facts::coins(siege.early_bonus()))
            }
            Control::Wave => "Call the wave when you are ready.".into(),
            Control::Pause => "Pause. You can still build.".into(),
            Control::Pace(_) | Control::NextPace => {
                "The game's speed. It changes no result.".into()
            }
            Control::GoBack => "Go back to just before this wave.".into(),
            Control::Tower(Deed::Upgrade) => {
                "The numbers in green are what it would become.".into()
            }
            Control::Tower(Deed::Repair) => "Back to full health.".into(),
            Control::Tower(Deed::Target) => {
                "Whom it shoots: nearest the keep, most health, or nearest itself.".into()
            }
            Control::Tower(Deed::Sell) => {
                "All comes back until it has served, and then 70%.".into()
            }
            Control::Menu => "The menu. Your game is saved as it stands.".into(),
        }
    }

    /// Each lesson goes as soon as it has been followed.
    pub(super) fn coaching(&self, siege: &Siege) -> Option<Coaching> {
        let lesson = |words: &str, button| Some(Coaching { words: words.into(), button });
        let is_affordable = |cost: u32| cost <= siege.coins;
        let can_build =
            siege.shop.iter().any(|kind| is_affordable(siege.kinds[kind.0].ranks[0].cost));
        let can_upgrade = siege
            .towers
            .iter()
            .filter_map(|tower| siege.next_rank_of(tower))
            .any(|rank| is_affordable(rank.cost));
        let has_upgraded = siege.towers.iter().any(|tower| tower.rank > 0);
        match (siege.waves.begun, self.chosen) {
            (_, Chosen::Tower(_)) => None,
            (0, Chosen::Nothing) if siege.towers.is_empty() => {
                lesson("Click here to choose a tower.", Some(buttons::card(0)))
            }
            (0, Chosen::Kind(_)) if siege.towers.is_empty() => {
                lesson("Now click beside the dotted way. At a bend, a tower sees more of it.", None)
            }
            (0, _) if can_build => lesson("Good. You have the coins for another.", None),
            (0, _) => lesson("Now call the first wave.", Some(buttons::WAVE)),
            (1..=4, _) if can_upgrade && !has_upgraded => lesson(
                "Each one that you beat pays. Build more, or click a tower to upgrade it.",
                None,
            ),
            _ => None,
        }
    }
}
