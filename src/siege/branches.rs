//! The buttons that upgrade a tower into one of the kinds that it `becomes`.

use super::player::Controls;
use super::{SiegeCommand, facts};
use crate::draw::colours::{self, GOOD, TEXT};
use crate::draw::{self, LINE_HEIGHT, MapView, Picture, Rect};
use crate::text::titled;
use crate::ui::UiKey::Character;
use crate::ui::{Binding, Ui};
use crate::world::siege::{Order, Siege, Tower, TowerKindId, with_branches};

/// There is one for each branch that a tower may have.
pub(crate) const BRANCH_KEYS: [Binding; 4] = [
    Binding { action: "upgrade choice 1", keys: &[Character('j'), Character(',')] },
    Binding { action: "upgrade choice 2", keys: &[Character('k'), Character('.')] },
    Binding { action: "upgrade choice 3", keys: &[Character('l'), Character('/')] },
    Binding { action: "upgrade choice 4", keys: &[Character('o'), Character(';')] },
];
const ROW_HEIGHT: i32 = 24;
const COLUMNS: usize = 28;
const MOST_LINES: usize = 3;

/// The keys that this level has a use for.
pub(crate) fn keys_in(siege: &Siege) -> &'static [Binding] {
    let kinds = with_branches(&siege.kinds, &siege.shop);
    let most = kinds.iter().map(|kind| siege.kinds[kind.0].becomes.len()).max();
    &BRANCH_KEYS[..most.unwrap_or(0)]
}

/// The author's words for what a branch is good at.
pub(super) fn help_lines(kind: TowerKindId, siege: &Siege) -> Vec<String> {
    let help = siege.kinds[kind.0].ranks[0].help.iter();
    help.flat_map(|help| draw::wrapped(help, COLUMNS)).take(MOST_LINES).collect()
}

fn fact_lines(tower: &Tower, kind: TowerKindId, siege: &Siege) -> Vec<String> {
    let facts = facts::of_branch(tower, &siege.kinds[kind.0].ranks[0], siege);
    if facts.is_empty() {
        return Vec::new();
    }
    // A line may break only between two facts.
    let lines = draw::wrapped(&facts.replace(' ', "_").replace(",_", ", "), COLUMNS);
    lines.iter().take(MOST_LINES).map(|line| line.replace('_', " ")).collect()
}

/// The room that a tower's branches take in its panel.
pub(super) fn height(tower: &Tower, siege: &Siege) -> i32 {
    let lines = |&kind: &TowerKindId| {
        (help_lines(kind, siege).len() + fact_lines(tower, kind, siege).len()) as i32
    };
    siege.branches_of(tower).iter().map(|kind| ROW_HEIGHT + lines(kind) * LINE_HEIGHT).sum()
}

/// `row` is the place of the first button, if the tower's panel is showing.
pub(super) fn lay_out(
    ui: &mut Ui,
    controls: Controls,
    view: MapView,
    mut row: Option<Rect>,
    tower: Option<&Tower>,
    siege: &Siege,
) {
    for (index, &binding) in keys_in(siege).iter().enumerate() {
        let kind = tower.and_then(|tower| siege.branches_of(tower).get(index));
        let (Some(tower), Some(&kind)) = (tower, kind) else {
            let reason = "First choose a tower that is at its top rank and can become another.";
            controls
                .bind(ui.off_screen(&titled(binding.action)), binding)
                .disabled_if(true, reason)
                .add();
            continue;
        };
        let branch = &siege.kinds[kind.0];
        let (name, rank) = (titled(&branch.name), &branch.ranks[0]);
        let facts = facts::of_branch(tower, rank, siege);
        let (price, style) = draw::price(rank.cost, siege.coins);
        let is_unlocked = siege.plan.catalog.is_unlocked(kind, siege.owned_research);
        let order = Order::UpgradeInto(branch.name.clone(), tower.cell.into());
        controls
            .bind(ui.item(row, &name), binding)
            .picture(Picture::of(rank.sprite))
            .value(price)
            .value_style(style)
            .hint(rank.help.as_ref().unwrap_or(&facts))
            .disabled_if(!is_unlocked, "Buy that tower on the Research page first.")
            .costly()
            .target(tower.cell)
            .sends(SiegeCommand::ToTower(controls, tower.cell, order));
        let Some(area) = &mut row else { continue };
        ui.describe(format!("{name}: {facts}"));
        if ui.is_highlighted(*area) {
            draw::siege::range(ui.canvas, view, branch, rank, tower.cell, colours::GREEN);
        }
        area.y += ROW_HEIGHT;
        for (lines, style) in
            [(help_lines(kind, siege), TEXT), (fact_lines(tower, kind, siege), GOOD)]
        {
            draw::paragraph(ui.canvas, &lines, area.at(6, 0), style);
            area.y += lines.len() as i32 * LINE_HEIGHT;
        }
    }
}
