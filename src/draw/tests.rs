use super::recording::RecordingCanvas;
use super::*;
use crate::assets::sprite::Sprite;
use crate::game::testing::{Scene, at, cell, rich_scene, scene, scene_with};
use crate::screen::hero_keys::key_line;
use crate::world::{Effect, Event, SpellId};
use serde_json::json;

fn picture(scene: &Scene) -> RecordingCanvas {
    RecordingCanvas::of(|canvas| {
        super::scene(
            canvas,
            &scene.game,
            &Particles::default(),
            super::MapView::default(),
            scene.message(),
        );
        if scene.game.has_ended() {
            ending(canvas, &scene.game, &cards::CardView::end_of(&scene.game));
        }
        hud(canvas, &scene.game, None, &key_line(scene, &[], &Default::default()));
        signs::dead_end(canvas, &scene.game, None);
    })
}

/// The floor is beige, and every tile and creature is drawn on its own cell.
#[test]
fn everything_is_drawn_in_its_place() {
    let drawn = picture(&scene(&["WBG&E?P1T", "1T"]));
    assert_eq!(drawn.rectangles[0], (SCREEN, Rgba::opaque(191, 153, 114)));
    use Sprite::*;
    for (column, sprite) in
        [WizardRight, Brickwall, Gremlin, Hunter, Exit, RuneBrick, Pad, Door, Door, Stonewall]
            .into_iter()
            .enumerate()
    {
        assert!(drawn.positions_of(sprite).contains(&at(column, 0)), "{sprite:?}");
    }
}

/// The wizard's sprite faces the direction of movement, and is animated while walking.
#[test]
fn the_wizard_faces_four_ways_and_walks() {
    for (key, file) in
        [("left", "wizard0"), ("right", "wizard1"), ("up", "wizard2"), ("down", "wizard3")]
    {
        let drawn = picture(scene(&["W"]).run(&format!("1 {key}")));
        assert!(drawn.positions_of(Sprite::named(file).unwrap()).contains(&at(0, 0)));
    }
    let mut scene = scene(&["W   "]);
    let mut frame = || {
        let sprites = picture(scene.run("5 right")).sprites;
        let walking = sprites.iter().find(|(picture, _)| picture.sprite == Sprite::WizardRightWalk);
        walking.unwrap().0.frame
    };
    assert_ne!(frame(), frame());
}

/// A brick that is hit shows its 4 images for 4 ticks each.
#[test]
fn a_brick_shows_its_four_images() {
    let mut scene = scene(&["WB"]);
    scene.run("1 fire");
    for tick in 0..16 {
        let drawn = picture(scene.run("1"));
        let shown = drawn.sprites.iter().find(|(_, place)| *place == at(1, 0)).unwrap();
        assert_eq!(
            Some(shown.0.sprite),
            Sprite::named(&format!("brickwall_destroyed{}", tick / 4))
        );
    }
}

/// The HUD shows lives as icons or a count, the level, the keys, and the effect with its time.
#[test]
fn the_hud_shows_the_run() {
    let icons = |drawn: &RecordingCanvas| {
        drawn.positions_of(Sprite::WizardRight).iter().filter(|at| at.y >= HUD.y).count()
    };
    let drawn = picture(scene(&["W"]).give(Effect::Haste).run("61"));
    assert_eq!(icons(&drawn), 3);
    assert!(drawn.has_text("Level 1/1"));
    assert!(drawn.has_text("Haste  9s"));
    assert!(drawn.has_text("frost"));
    let drawn = picture(&scene_with(&["W"], json!({"lives": 999})));
    assert_eq!(icons(&drawn), 1);
    assert!(drawn.has_text("×999"));
}

/// The mana bar is in the bottom right corner, refills evenly, and changes colour under rapid.
#[test]
fn the_mana_bar_follows_the_cooldown() {
    let bar = |scene: &Scene, colour| {
        picture(scene).rectangles.iter().rfind(|(_, fill)| *fill == colour).unwrap().0
    };
    let mut scene = scene(&["W"]);
    let full = bar(&scene, colours::FLAME);
    assert!(full.x + full.width > 700);
    assert!(full.y > 700);
    assert_eq!(bar(scene.run("1 fire"), colours::FLAME).width, 0);
    assert_eq!(bar(scene.run("10"), colours::FLAME).width, full.width / 2);
    assert_eq!(bar(scene.give(Effect::Rapid).run("5"), colours::GREEN), full);
}

/// Effects, shots and a hunter's alert sign are all drawn.
#[test]
fn effects_can_be_seen() {
    let drawing = ["W      &", "XXXXXXXX", "G       "];
    let shows = |effect, script, sprite| {
        let mut scene = scene_with(&drawing, json!({"enemy_cooldown": 0}));
        !picture(scene.give(effect).run(script)).positions_of(sprite).is_empty()
    };
    assert!(shows(Effect::Shield, "1", Sprite::ShieldRing));
    assert!(shows(Effect::Freeze, "1", Sprite::Ice));
    assert!(shows(Effect::Blast, "1 fire", Sprite::FireballBig));
    assert!(shows(Effect::Haste, "1 fire", Sprite::Fireball));
    for sprite in [Sprite::FrostBolt, Sprite::Slime, Sprite::Alert] {
        assert!(shows(Effect::Haste, "1 frost", sprite), "{sprite:?}");
    }
    let slowed = picture(scene(&["G "]).give(Effect::Slow));
    assert!(
        slowed
            .sprites
            .iter()
            .any(|(picture, _)| picture.sprite == Sprite::Gremlin && picture.tint.0 != [255; 4])
    );
}

/// Both end screens show their text.
#[test]
fn end_screens_say_what_happened() {
    let mut won = scene(&["WE"]);
    assert!(picture(won.run("10 right; 29")).has_text("You win"));
    assert!(picture(&won).has_text("0:00.1"));
    let mut lost = scene_with(&["WG"], json!({"lives": 1}));
    assert!(!picture(lost.run("20")).has_text("Game over"));
    assert!(picture(lost.run("20")).has_text("Game over"));
}

/// A hit makes a spark, and a respawn makes a puff. Particles fade out, and their number is
/// limited.
#[test]
fn particles_follow_events() {
    let (mut scene, mut particles) = (scene(&["W G         "]), Particles::default());
    let mut play = |scene: &mut Scene, keys: &str, ticks| {
        for _ in 0..ticks {
            particles.update(scene.run(&format!("1 {keys}")));
        }
        RecordingCanvas::of(|canvas| particles.draw(canvas))
    };
    let drawn = play(scene.give(Effect::Freeze), "fire", 8);
    assert_eq!(
        (drawn.positions_of(Sprite::Spark).len(), drawn.positions_of(Sprite::Puff)),
        (1, vec![scene.gremlins[0].position])
    );
    let drawn = play(&mut scene, "", 60);
    assert!(drawn.sprites.is_empty());
    assert!(drawn.rectangles.is_empty());
    scene.events = vec![Event::Hurt(1); 1000];
    particles.update(&scene);
    assert_eq!(RecordingCanvas::of(|canvas| particles.draw(canvas)).rectangles.len(), 500);
}

/// Every text colour has a contrast of at least 4.5 to 1 on every background that is used for text.
#[test]
fn text_has_enough_contrast() {
    use colours::*;
    let luminance = |Rgba([red, green, blue, _])| {
        let linear = |byte| ((f64::from(byte) / 255.0 + 0.055) / 1.055_f64).powf(2.4);
        0.2126 * linear(red) + 0.7152 * linear(green) + 0.0722 * linear(blue) + 0.05
    };
    for text in [CREAM, MIST, GOLD, FLAME, RED, GREEN, ICE, VIOLET] {
        for ground in [INK, PANEL, RAISED] {
            assert!(luminance(text) / luminance(ground) >= 4.5, "{text:?} on {ground:?}");
        }
    }
}

/// Gold's HUD shows score, time, colour, key, inversion, and the bricks and gold left.
#[test]
fn the_hud_shows_golds_figures() {
    let mut scene = rich_scene(&["~W lllr k$$"], json!({"hero": "ball", "time_limit": 120}));
    let is_lit = |drawn: &RecordingCanvas, sprite| {
        drawn.sprites.iter().any(|(picture, at)| {
            picture.sprite == sprite && at.y > HUD.y && picture.tint.0[3] == 255
        })
    };
    assert!(!is_lit(&picture(&scene), Sprite::Inverter));
    let drawn = picture(scene.run("3 left; 60"));
    for words in ["Score 3", "Time left 1:59", "Light blue", "3 ", "1 ", "2 ", "steer"] {
        assert!(drawn.has_text(words), "{words}");
    }
    assert!(is_lit(&drawn, Sprite::Inverter));
    assert!(!is_lit(&drawn, Sprite::Key));
    assert!(!drawn.has_text("Fire"));
}

/// The HUD lists only the keys that the current hero can use.
#[test]
fn each_hero_shows_its_own_keys() {
    let actions = |settings| {
        key_line(&scene_with(&["W"], settings), &[], &Default::default())
            .into_iter()
            .map(|(_, action)| action.to_owned())
            .collect::<Vec<_>>()
    };
    assert_eq!(actions(json!({"hero": "knight"})), ["move", "sword"]);
    let spells: Vec<_> = SpellId::all().map(|id| id.spell().name).collect();
    assert_eq!(actions(json!({"words": {"fire": "zap"}})), [&["move", "zap"], &*spells].concat());
    let with_dash = [&["move", "fire"], &*spells, &["dash"]].concat();
    assert_eq!(actions(json!({"dash_cooldown": 1})), with_dash);
    assert_eq!(actions(json!({"hero": "ball", "dash_cooldown": 1})), ["steer"]);
}

/// The classic game's hint about the menu is left out when a third cooldown bar needs its place.
#[test]
fn the_menu_hint_makes_room_for_a_third_bar() {
    let has_hint = |powers: &[&str]| {
        let scene = scene_with(&["W"], json!({"powers": powers}));
        let drawn = RecordingCanvas::of(|canvas| signs::classic_goal(canvas, &scene.game, "Esc"));
        assert!(drawn.has_text("Reach the exit."));
        drawn.has_text("more games")
    };
    assert!(has_hint(&["fire", "frost"]));
    assert!(!has_hint(&["fire", "frost", "dash"]));
}

/// A dungeon has its own floor and walls, hearts and a closed exit. The key barrel looks normal.
#[test]
fn the_dungeon_has_its_own_look() {
    let drawn = picture(
        rich_scene(&["WC EY^f|"], json!({"theme": "dungeon", "hearts": 10, "hero": "knight"}))
            .run("3 right"),
    );
    assert!(drawn.positions_of(Sprite::Stonewall).is_empty());
    assert!(drawn.positions_of(Sprite::DungeonFloor).contains(&at(2, 0)));
    assert_eq!(
        (drawn.positions_of(Sprite::Heart).len(), drawn.positions_of(Sprite::ExitShut)),
        (10, vec![at(3, 0)])
    );
    assert_eq!(
        (drawn.positions_of(Sprite::Barrel), drawn.positions_of(Sprite::Crate)[0].x),
        (vec![at(4, 0)], at(1, 0).x + 6)
    );
}

/// A boss has a health bar with its name, and marks the tiles that it is about to attack.
#[test]
fn a_boss_shows_its_health_and_its_attack() {
    for attack in ["charge", "volley"] {
        let breeds = json!({"ogre": {"sprite": "ogre", "moves": "stand", "boss_attack": attack}});
        let mut scene =
            scene_with(&["W     M"], json!({"breeds": breeds, "legend": {"M": "ogre"}}));
        let marks_lane = |scene: &Scene| {
            picture(scene)
                .rectangles
                .iter()
                .any(|(area, _)| area.grown(1) == Rect::of_cell(cell(2, 0)))
        };
        assert!(picture(&scene).has_text("Ogre"));
        assert!(!marks_lane(&scene));
        assert!(marks_lane(scene.run("200")));
    }
}

/// Each tile of Gold and the dungeon has its own sound.
#[test]
fn every_new_thing_is_heard() {
    use crate::pack::symbols::{TABLE, Thing};
    let mut sounds = Vec::new();
    for entry in TABLE
        .iter()
        .take_while(|entry| entry.name != "road")
        .filter(|entry| entry.symbols.is_empty())
    {
        let Thing::Tile(tile) = entry.thing else { continue };
        sounds.push((
            entry.sprite,
            crate::screen::sounds::sound_of(Event::Touched(tile, cell(0, 0)), &[])
                .expect(entry.name),
        ));
    }
    sounds.retain(|&(sprite, _)| sprite != Sprite::KeyBarrel);
    assert!(
        sounds.iter().all(|a| sounds.iter().all(|b| (a.0 == b.0) == (a.1 == b.1))),
        "one sound for each sprite"
    );
}

/// The HUD shows the remaining bricks in their colours, and says when the level cannot be won.
#[test]
fn the_hud_says_when_only_a_restart_helps() {
    for (drawing, script, left) in
        [(&["OW l$"][..], "1 left", &[0][..]), (&["#kW#$", "XXO"], "1 down; 30 left", &[])]
    {
        let mut scene = rich_scene(drawing, json!({}));
        assert!(!picture(&scene).has_text("You cannot"));
        let drawn = picture(scene.run(script));
        let in_hud = |(picture, at): &&(Picture, crate::Point)| {
            picture.sprite == Sprite::ColourBrick && at.y > HUD.y
        };
        let colours: Vec<_> =
            drawn.sprites.iter().filter(in_hud).map(|(picture, _)| picture.frame).collect();
        assert!(drawn.has_text("Pause, then choose Restart."), "{script}");
        assert_eq!(colours, left);
    }
}

/// A win and a beaten enemy are shown with or without "Less motion", but with it nothing flies.
#[test]
fn less_motion_tones_down_the_celebrations() {
    let mut scene = scene(&["W E"]);
    for is_calm in [false, true] {
        let mut particles = Particles::default();
        particles.is_calm = is_calm;
        particles.celebrate(scene.run("1"));
        particles.follow(&[crate::world::Event::EnemyDied(at(1, 0))], &scene);
        let picture = RecordingCanvas::of(|canvas| particles.draw(canvas));
        assert!(!picture.sprites.is_empty());
        assert_eq!(picture.rectangles.is_empty(), is_calm);
    }
}

/// A boss that a trigger adds falls onto the map at its own size, and its name is shown.
#[test]
fn a_boss_makes_an_entrance() {
    let ogre = json!({"sprite": "ogre", "moves": "stand", "boss_attack": "charge", "scale": 2});
    let settings =
        json!({"breeds": {"ogre": ogre}, "triggers": ["when time >= 1: spawn ogre 21 1"]});
    let mut scene = scene_with(&["W                     "], settings);
    let is_named = |drawn: &RecordingCanvas| drawn.texts.iter().any(|(.., style)| style.scale > 1);
    let falling = picture(scene.run("70"));
    assert!(is_named(&falling));
    assert!(falling.positions_of(Sprite::Ogre)[0].y < at(20, 0).y);
    let landed = picture(scene.run("120"));
    assert!(!is_named(&landed));
    assert!(landed.sprites.contains(&(Picture::of(Sprite::Ogre).scaled(2), at(20, 0))));
}

/// With mouse aim, the key has a label. The label moves to the exit when the key is taken.
#[test]
fn the_key_and_then_the_exit_is_labelled() {
    let settings = json!({"mouse_aim": true, "legend": {"k": "door_key"}});
    let mut scene = scene_with(&["Wk       E"], settings);
    assert!(picture(&scene).has_text("Key") && !picture(&scene).has_text("Exit"));
    let drawn = picture(scene.run("20 right"));
    assert!(drawn.has_text("Exit") && !drawn.has_text("Key"));
}
