//! What the shipped siege promises: branches, looks, and a word about each new enemy.

use super::authoring::saved;
use super::editor::editing;
use super::*;
use crate::Pack;
use crate::world::siege::OwnedResearch;

/// Each branch has its own picture, and every tower and enemy has a short help line.
#[test]
fn shipped_towers_and_enemies_can_be_told_apart() {
    let pack = Pack::load("siege").unwrap();
    let towers = &pack.catalog().towers;
    let is_short = |help: &Option<String>| help.as_ref().is_some_and(|help| help.len() <= 50);
    for tower in towers {
        let twins = towers.iter().filter(|other| other.ranks[0].sprite == tower.ranks[0].sprite);
        assert_eq!(twins.count(), 1, "{}", tower.name);
        assert!(is_short(&tower.ranks[0].help), "{}", tower.name);
    }
    for level in pack.levels() {
        for group in level.siege.as_ref().unwrap().groups() {
            assert!(is_short(&level.breed(group.breed).help), "{:?}", group.breed);
        }
    }
}

/// Research for one tower also improves its branches, and no other tower.
#[test]
fn shipped_research_outlasts_a_branch() {
    let pack = Pack::load("siege").unwrap();
    let reloads = |research: OwnedResearch| {
        let mut siege = Game::new(&pack, 0).world().siege.clone().unwrap();
        siege.change_research(research);
        siege.kinds.iter().map(|kind| kind.ranks[0].reload).collect::<Vec<_>>()
    };
    let before = reloads(OwnedResearch::default());
    let after = reloads(pack.catalog().research_named(&["fletching"]).unwrap());
    let changed = (0..before.len()).filter(|&index| after[index] < before[index]);
    let names: Vec<_> = changed.map(|index| &pack.catalog().towers[index].name).collect();
    assert_eq!(names, ["arrow", "quick_bow", "sniper"]);
}

/// An enemy is introduced before its first wave in the campaign, and never again.
#[test]
fn shipped_enemies_are_introduced_once() {
    let pack = Pack::load("siege").unwrap();
    let has_card = |level, words| playing(Game::nearest_level(&pack, level, 0)).has_text(words);
    assert!(has_card(8, "New enemy: Boat"));
    assert!(!has_card(11, "New enemy"));
}

/// A preset's towers and a tower that is taken come with their branches, which are not for sale.
#[test]
fn shipped_towers_bring_their_branches_to_the_editor() {
    let folder = TempFolder::new();
    let mut app = editing(&folder, "new");
    app.begin("Tower defence", "Lakeside").tab("Towers").click_on("Take one of ours");
    let pack = saved(app.click_on("Thorn"), &folder);
    let name = |id: &crate::world::siege::TowerKindId| &*pack.catalog().towers[id.0].name;
    let offered = pack.level(1).unwrap().siege.as_ref().unwrap().offered();
    assert_eq!(offered.iter().map(name).collect::<Vec<_>>(), ["arrow", "mortar", "frost", "thorn"]);
    assert!(offered.iter().all(|id| pack.catalog().towers[id.0].becomes.len() == 2));
}
