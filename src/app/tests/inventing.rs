//! Inventing a game in the editor: own things, behaviours, variables and sounds.

use super::authoring::{saved, solved};
use super::editor::{CTRL_Z, ENTER, editing, middle};
use super::*;
use crate::assets::sound::Sound;
use crate::pack::json::Json;
use crate::pack::json_path::JsonPath;
use crate::store::draft::{Behaviour, BehaviourQuestion, Genre, ItemKind, Storage, ThingKind};

impl App {
    fn new_tile(&mut self, name: &str, behaviour: &str) -> &mut Self {
        self.tab("Tiles").click_on("New tile").enter_text(name);
        self.click_on("Add a behaviour").click_exactly(behaviour)
    }
}

/// Each ready-made behaviour is valid for every kind of thing that it is offered for, changes the
/// thing, and is one step to undo.
#[test]
fn every_behaviour_works_where_it_is_offered() {
    let (mut draft, _) = Storage::open(&EditTarget::NewPack, 0, None).unwrap();
    draft.start_from_preset(&Genre::Siege.presets()[0], |_| false).unwrap();
    let thing = |text| Json::parse("", text).unwrap();
    draft.add(ItemKind::Breed, "Big rat", thing(r#"{"sprite": "bat"}"#)).unwrap();
    draft.add(ItemKind::Tile, "moss", thing("{}")).unwrap();
    let before = draft.json().clone();
    let triggers_of = |kind: ItemKind, name| kind.table().key(name).key("triggers");
    for (kind, name, lines) in [
        (ThingKind::Breed, "Big_rat", triggers_of(ItemKind::Breed, "Big_rat")),
        (ThingKind::Breed, "gremlin", triggers_of(ItemKind::Breed, "gremlin")),
        (ThingKind::Tile, "moss", triggers_of(ItemKind::Tile, "moss")),
        (ThingKind::Tower, "arrow", triggers_of(ItemKind::Tower, "arrow")),
        (ThingKind::Hero, "hero", JsonPath::of(&["hero_triggers"])),
    ] {
        assert!(Behaviour::all_for(kind).len() >= 4);
        for behaviour in Behaviour::all_for(kind) {
            let answer = match behaviour.asks {
                Some(BehaviourQuestion::Thing(_)) => "moss",
                _ => "1",
            };
            let result = draft.add_behaviour(&behaviour, (kind, name), &lines, answer);
            assert_eq!(result, Ok(()), "{} for {name}", behaviour.name);
            assert!(!draft.json().is_same_as(&before));
            draft.undo();
            assert!(draft.json().is_same_as(&before), "{}", behaviour.name);
        }
    }
}

/// A form shows only what applies, with units, and keeps the rest behind a button.
#[test]
fn forms_show_what_applies() {
    let folder = TempFolder::new();
    let mut app = editing(&folder, "new");
    app.tab("Enemies").click_on("New enemy").press(ENTER);
    assert!(app.has_text("Speed"));
    assert!(!app.has_text("Throws every"));
    assert!(!app.has_text("Guards the exit"));
    assert!(!app.click_value("How it moves").click_exactly("Stand").has_text("Speed"));
    assert!(app.click_on("More settings").has_text("Guards the exit"));
    assert_eq!(app.value_of("Takes"), "1 hit");
    assert_eq!(app.fill_in("Takes", "3").value_of("Takes"), "3 hits");
    assert!(app.fill_in("Takes", "0").has_text("\"Takes\" is 0"));
}

/// A variable's new name goes into triggers, messages and the HUD. One that is used cannot be removed.
#[test]
fn a_variable_is_renamed_everywhere() {
    let folder = TempFolder::new();
    let mut app = editing(&folder, "new");
    app.new_tile("gem", "Can be picked up");
    app.click_on("Write a trigger").enter_text("when gems > 1: say You have {gems} gems");
    app.tab("Variables").fill_in("Starts at", "-2").click_value("Starts again on level 1");
    assert!(app.click_exactly("Remove").has_text("in the triggers"));
    let pack = saved(app.click_on("Rename").enter_text("Rubies"), &folder);
    let config = std::fs::read_to_string(folder.join("new/config.json")).unwrap();
    assert_eq!(config.matches("gems").count(), 1, "{config}");
    assert!(config.contains("You have {Rubies} gems"));
    let rules = &pack.level(1).unwrap().rules;
    assert_eq!((rules.variables[0].start, rules.variables[0].is_carried), (-2, false));
    assert_eq!(rules.hud.variables.len(), 1);
}

/// A rolled sound is played at once, differs each time, and can be undone.
#[test]
fn a_sound_is_rolled_and_heard() {
    let folder = TempFolder::new();
    let mut app = editing(&folder, "new");
    app.tab("Sounds").click_on("New sound").press(ENTER);
    let heard_after = |app: &mut App, button| {
        app.context.feedback.sounds.clear();
        app.click_on(button);
        let is_own = |sound: &&Sound| matches!(sound, Sound::Own(_));
        *app.context.feedback.sounds.iter().find(is_own).unwrap()
    };
    let first = heard_after(&mut app, "Listen");
    let rolled = heard_after(&mut app, "Roll a new one");
    assert_ne!(rolled, first);
    assert_ne!(heard_after(&mut app, "Roll a new one"), rolled);
    assert_eq!(heard_after(app.input(CTRL_Z), "Listen"), rolled);
}

/// With the editor's events alone, an author makes a game in which rocks fall, the hero digs for
/// gems, and the exit opens at 10 gems. The solver then wins it.
#[test]
fn a_digging_game_is_invented_and_won() {
    let folder = TempFolder::new();
    let mut app = editing(&folder, "new");
    app.new_tile("earth", "Can be dug away").click_on("Put on the map");
    app.drag(Mouse::Left, middle(0, 1), middle(11, 1));
    app.new_tile("rock", "Falls").click_on("Put on the map").click(middle(5, 0));
    app.new_tile("gem", "Can be picked up").click_on("Put on the map");
    app.drag(Mouse::Left, middle(0, 2), middle(11, 2));
    app.tab("Triggers")
        .click_on("Add a goal")
        .click_on("The exit opens with enough gems")
        .press(ENTER);
    assert!(app.has_text("Valid"));

    let pack = saved(&mut app, &folder);
    assert_eq!(pack.warnings(), []);
    let mut scene = Scene::of(&pack, 0);
    assert!(!scene.is_exit_open());
    assert_eq!(scene.run("10 down; 70 right; 30").places_of("rock"), [(6, 2)]);
    let won = &solved(&pack)[0];
    assert!(won.world().triggers.variables[0] >= 10);
}
