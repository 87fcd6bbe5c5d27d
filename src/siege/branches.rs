//! The buttons that upgrade a tower into one of the kinds that it `becomes`.

use super::{SiegeCommand, facts};
use crate::draw::colours::{self, GOOD};
use crate::draw::{self, LINE_HEIGHT, MapView, Picture, Rect};
use crate::text::titled;
use crate::ui::UiKey::Character;
use crate::ui::{Binding, Ui};
use crate::world::siege::{Order, Siege, Tower, TowerKindId, with_branches};

/// There is one for each branch that a tower may have.
pub(crate) const BRANCH_KEYS: [Binding; 4] = [
    Binding { action: "path 1", keys: &[Character('j'), Character(',')] },
    Binding { action: "path 2", keys: &[Character('k'), Character('.')] },
    Binding { action: "path 3", keys: &[Character('l'), Character('/')] },
    Binding { action: "path 4", keys: &[Character('o'), Character(';')] },
];
const ROW_HEIGHT: i32 = 24;
const COLUMNS: usize = 27;
const MOST_LINES: usize = 3;

/// The keys that this level has a use for.
pub(crate) fn keys_in(siege: &Siege) -> &'static [Binding] {
    let kinds = with_branches(&siege.kinds, &siege.shop);
    let most = kinds.iter().map(|kind| siege.kinds[kind.0].becomes.len()).max();
    &BRANCH_KEYS[..most.unwrap_or(0)]
}

pub(super) fn fact_lines(tower: &Tower, kind: TowerKindId, siege: &Siege) -> Vec<String> {
    let rank = &siege.kinds[kind.0].ranks[0];
    let facts = facts::of_branch(tower, rank, siege);
    let text = match &rank.help {
        // Only the author can say what a tower's triggers do.
        Some(help) if facts.is_empty() => help.clone(),
        // A line may break only between two facts.
        _ => facts.replace(' ', "_").replace(",_", ", "),
    };
    let lines = draw::wrapped(&text, COLUMNS);
    lines.iter().take(MOST_LINES).map(|line| line.replace('_', " ")).collect()
}

/// The room that a tower's branches take in its panel.
pub(super) fn height(tower: &Tower, siege: &Siege) -> i32 {
    let lines = |&kind: &TowerKindId| fact_lines(tower, kind, siege).len() as i32;
    siege.branches_of(tower).iter().map(|kind| ROW_HEIGHT + lines(kind) * LINE_HEIGHT).sum()
}

/// `row` is the place of the first button, if the tower's panel is showing.
pub(super) fn lay_out(
    ui: &mut Ui,
    view: MapView,
    mut row: Option<Rect>,
    tower: Option<&Tower>,
    siege: &Siege,
) {
    for (index, &binding) in keys_in(siege).iter().enumerate() {
        let kind = tower.and_then(|tower| siege.branches_of(tower).get(index));
        let (Some(tower), Some(&kind)) = (tower, kind) else {
            let reason = "Choose a tower that can become another, at its last rank.";
            ui.off_screen(&titled(binding.action)).binding(binding).disabled_if(true, reason).add();
            continue;
        };
        let branch = &siege.kinds[kind.0];
        let (name, rank) = (titled(&branch.name), &branch.ranks[0]);
        let facts = facts::of_branch(tower, rank, siege);
        let (price, style) = draw::price(rank.cost, siege.coins);
        let is_unlocked = siege.plan.catalog.is_unlocked(kind, siege.owned_research);
        let order = Order::UpgradeInto(branch.name.clone(), tower.cell.into());
        ui.item(row, &name)
            .picture(Picture::of(rank.sprite))
            .binding(binding)
            .shows_key()
            .value(price)
            .value_style(style)
            .hint(rank.help.as_ref().unwrap_or(&facts))
            .disabled_if(!is_unlocked, "That tower must be researched first.")
            .costly()
            .target(tower.cell)
            .sends(SiegeCommand::ToTower(tower.cell, order));
        let Some(area) = &mut row else { continue };
        ui.describe(format!("{name}: {facts}"));
        let lines = fact_lines(tower, kind, siege);
        draw::paragraph(ui.canvas, &lines, area.at(6, ROW_HEIGHT), GOOD);
        if ui.is_highlighted(*area) {
            draw::siege::range(ui.canvas, view, branch, rank, tower.cell, colours::GREEN);
        }
        area.y += ROW_HEIGHT + lines.len() as i32 * LINE_HEIGHT;
    }
}
