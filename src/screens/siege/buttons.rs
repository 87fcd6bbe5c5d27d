//! Where the siege's buttons are. Clicks and the drawing both go by this one list.

use super::{Builder, Chosen, Control, Deed, FIELD, Pace, Tip, facts};
use crate::draw::{HUD, LINE_HEIGHT, Rect};
use crate::world::TILE;
use crate::world::siege::{KindId, Siege, Tower};

const MOST_CARDS: usize = 9;
const FIRST_CARD: Rect = Rect::new(108, HUD.y + 2, 42, 57);
const CARD_STEP: i32 = 44;
/// In the corner furthest from the speed buttons.
pub(super) const WAVE: Rect = Rect::new(510, HUD.y + 2, 208, 57);
const PANEL_WIDTH: i32 = 236;
const ROW_HEIGHT: i32 = 24;
/// A panel's title, and the margins round its facts.
const PANEL_HEAD: i32 = 34;

pub(super) fn card(place: usize) -> Rect {
    Rect { x: FIRST_CARD.x + place as i32 * CARD_STEP, ..FIRST_CARD }
}

fn tower_controls(tower: &Tower, siege: &Siege) -> Vec<Control> {
    let rows = [
        (Control::Tower(Deed::Upgrade), siege.kinds[tower.kind.0].ranks.len() > 1),
        (Control::Tower(Deed::Repair), siege.plan.has_attackers),
        (Control::Tower(Deed::Target), siege.rank_of(tower).picks_targets()),
        (Control::Tower(Deed::Sell), true),
    ];
    rows.into_iter().filter(|&(_, is_shown)| is_shown).map(|(control, _)| control).collect()
}

impl Builder {
    /// The shop's present page. With several, each leaves a place for the button that turns them.
    pub(super) fn cards<'a>(&self, siege: &'a Siege) -> &'a [KindId] {
        if siege.shop.len() <= MOST_CARDS {
            return &siege.shop;
        }
        let mut pages = siege.shop.chunks(MOST_CARDS - 1);
        pages.nth(self.shop_page % pages.len()).unwrap_or_default()
    }

    /// Clear of most of the chosen tower's range, on the side that has more room.
    pub(super) fn panel(&self, siege: &Siege) -> Option<Rect> {
        let tower = self.chosen_tower(siege)?;
        let facts = facts::of_tower(tower, siege).len() as i32;
        let rows = tower_controls(tower, siege).len() as i32;
        let height = PANEL_HEAD + facts * LINE_HEIGHT + rows * ROW_HEIGHT + 2;
        let at = tower.cell.position();
        let clear = siege.rank_of(tower).extent().x.clamp(TILE, 5 * TILE) + TILE / 2;
        let x =
            if at.x < FIELD.width / 2 { at.x + TILE + clear } else { at.x - clear - PANEL_WIDTH };
        let y = (at.y - height / 2).clamp(FIELD.y + 6, FIELD.y + FIELD.height - height - 6);
        Some(Rect::new(x, y, PANEL_WIDTH, height))
    }

    pub(super) fn buttons(&self, siege: &Siege) -> Vec<(Control, Rect)> {
        let on_top = |x, width| Rect::new(x, 1, width, TILE - 2);
        let mut buttons = vec![
            (Control::GoBack, on_top(500, 28)),
            (Control::Pause, on_top(544, 28)),
            (Control::Pace(Pace::Single), on_top(574, 28)),
            (Control::Pace(Pace::Double), on_top(604, 28)),
            (Control::Pace(Pace::Quadruple), on_top(634, 28)),
            (Control::Menu, on_top(674, 44)),
            (Control::Wave, WAVE),
        ];
        for place in 0..self.cards(siege).len() {
            buttons.push((Control::Card(place), card(place)));
        }
        if siege.shop.len() > MOST_CARDS {
            buttons.push((Control::MoreCards, card(MOST_CARDS - 1)));
        }
        if let Some((tower, panel)) = self.chosen_tower(siege).zip(self.panel(siege)) {
            let controls = tower_controls(tower, siege);
            let top = panel.y + panel.height - controls.len() as i32 * ROW_HEIGHT - 2;
            for (row, control) in (0..).zip(controls) {
                let y = top + row * ROW_HEIGHT;
                buttons.push((control, Rect::new(panel.x + 4, y, panel.width - 8, ROW_HEIGHT - 2)));
            }
        }
        buttons
    }

    /// The button that is pointed at, or else the one whose tip a key has brought up.
    pub(super) fn control_with_tip(&self, siege: &Siege) -> Option<Control> {
        self.pointed_control(siege).or_else(|| match self.tipped? {
            Tip::NextWave => Some(Control::Wave),
            Tip::ChosenTower => {
                let is_chosen = |&kind| self.chosen == Chosen::Kind(kind);
                self.cards(siege).iter().position(is_chosen).map(Control::Card)
            }
        })
    }

    pub(super) fn pointed_control(&self, siege: &Siege) -> Option<Control> {
        let at = self.pointer.filter(|_| !self.has_cursor)?;
        let pointed = self.buttons(siege).into_iter().find(|(_, area)| area.contains(at));
        pointed.map(|(control, _)| control)
    }
}
