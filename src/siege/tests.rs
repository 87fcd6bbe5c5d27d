//! How a siege looks on a small, zoomed map, and with towers that work by triggers.

use super::*;
use crate::assets::sprite::Sprite;
use crate::draw::recording::RecordingCanvas;
use crate::draw::{self, Rect, colours};
use crate::game::testing::*;
use serde_json::json;

/// Three lanes, and one wave that uses the first two.
fn lanes() -> Scene {
    let towers = json!({
        "gun": {"damage": 1, "range": 20, "aims": "row"},
        "drum": {"becomes": "horn", "triggers": ["every 1: heal towers within 1 1"]},
        "horn": {"help": "Heals more.", "triggers": ["every 1: heal towers within 2 1"]},
    });
    let mut config = config_with_towers(towers, json!([{"breed": "biter", "count": 2}]));
    config["hero"] = json!("none");
    config["tiles"] = json!({"home": {"sprite": "heart", "like": "keep"}});
    config["legend"]["H"] = json!("home");
    drawn_scene(&["K      S", "H      S", "H      S"], config)
}

fn view_of(world: &World) -> MapView {
    MapCamera::default().view(Subject::of(world))
}

/// Returns the screen areas that show the range of a kind of tower in the middle lane.
fn range_of(name: &str, scene: &Scene) -> Vec<Rect> {
    let kind = scene.siege().kinds.iter().find(|kind| kind.name == name).unwrap();
    let drawn = RecordingCanvas::of(|canvas| {
        draw::siege::range(
            canvas,
            view_of(scene),
            kind,
            &kind.ranks[0],
            Cell::new(3, 1),
            colours::RED,
        )
    });
    drawn.rectangles.into_iter().map(|(area, _)| area).collect()
}

/// A keep that has its own picture is not covered by the castle.
#[test]
fn an_own_keep_has_no_castle() {
    let scene = lanes();
    let drawn = RecordingCanvas::of(|canvas| draw::siege::buildings(canvas, &scene, scene.siege()));
    assert_eq!(drawn.positions_of(Sprite::Keep).len(), 1);
}

/// A range ends at the edge of the map.
#[test]
fn a_range_stays_on_the_map() {
    let scene = lanes();
    let left = view_of(&scene).to_screen(Point::default()).x;
    assert_eq!(range_of("gun", &scene).iter().map(|area| area.x).min(), Some(left));
}

/// A tower that does not shoot shows the tiles that its triggers reach.
#[test]
fn a_trigger_shows_its_reach() {
    let scene = lanes();
    let rows = [0, 1, 2].map(|row| view_of(&scene).tile_at(Cell::new(2, row).position()));
    assert_eq!(range_of("drum", &scene), rows.map(|tile| Rect { width: 3 * tile.width, ..tile }));
}

/// Only the lanes that the wave uses have dots, and each label is in its own lane.
#[test]
fn dots_and_labels_mark_the_right_lanes() {
    let scene = lanes();
    let (siege, view) = (scene.siege(), view_of(&scene));
    let groups = &siege.plan.waves[0].groups;
    let drawn = RecordingCanvas::of(|canvas| {
        draw::siege::routes(&mut view.on(canvas), &scene, &siege.routes, groups.iter(), 0);
        draw::siege::next_wave_labels(canvas, &scene, groups, view);
    });
    let lane = |at: Point| Cell::under(view.to_map(at)).row();
    assert_eq!(drawn.texts.iter().map(|&(_, at, _)| lane(at)).collect::<Vec<_>>(), [0, 1]);
    let dots = drawn.rectangles.iter().filter(|&&(_, colour)| colour == colours::RED);
    assert_eq!(dots.map(|(dot, _)| lane(dot.middle())).max(), Some(1));
}

/// A drag does not build a line of towers that have triggers, as it would with walls.
#[test]
fn a_tower_with_triggers_is_not_a_wall() {
    let scene = lanes();
    let drum = scene.siege().kinds.iter().position(|kind| kind.name == "drum").unwrap();
    let mut player = Player::default();
    player.choose(Chosen::Kind(TowerKindId(drum)));
    assert!(!player.is_building_walls(scene.siege()));
}

/// A branch that changes no attribute shows its help line.
#[test]
fn a_branch_with_triggers_shows_its_help() {
    let mut scene = lanes();
    let siege = scene.run("build drum 3 1").siege();
    let tower = &siege.towers[0];
    assert_eq!(branches::help_lines(siege.branches_of(tower)[0], siege), ["Heals more."]);
}

/// A tower has one gold mark for each rank, and a star once it has become another tower.
#[test]
fn ranks_and_branches_are_marked() {
    let towers = json!({
        "gun": {"damage": 1, "upgrades": [{"damage": 2}], "becomes": "big_gun"},
        "big_gun": {"damage": 3},
    });
    let config = config_with_towers(towers, json!([{"breed": "walker"}]));
    let mut scene = drawn_scene(&["S..K", "W,,,", ",,,,"], config);
    for (order, marks, stars) in
        [("build gun 2 1", 1, 0), ("upgrade 2 1", 2, 0), ("upgrade 2 1", 0, 1)]
    {
        scene.run(order);
        let drawn =
            RecordingCanvas::of(|canvas| draw::siege::buildings(canvas, &scene, scene.siege()));
        let gold = drawn.rectangles.iter().filter(|&&(_, colour)| colour == colours::GOLD);
        assert_eq!((gold.count(), drawn.positions_of(Sprite::RankStar).len()), (marks, stars));
    }
}
