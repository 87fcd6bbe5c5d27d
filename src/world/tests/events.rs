//! What a tick reports. Sound and particles follow these, so each must come just when it should.

use super::*;
use siege::SiegeEvent;

/// Each of a time limit's last ten seconds is counted out.
#[test]
fn the_last_seconds_are_counted_out() {
    let mut scene = scene_with(&["W"], json!({"time_limit": 12}));
    let ticks = scene.ticks_with(11 * 60, "", |event| *event == Event::Hurry);
    assert_eq!(ticks, (2..=11).map(|second| 60 * second).collect::<Vec<_>>());
}

/// A bucket is heard when it changes his colour, and a devil when it can hurt him.
#[test]
fn a_touch_that_does_nothing_is_silent() {
    let is_met = |event: &Event| matches!(event, Event::Met(..));
    assert_eq!(rich_scene(&["WO"], json!({})).ticks_with(9, "right", is_met), [1]);
    let mut devil = rich_scene(&["WD"], json!({"hearts": 9}));
    assert_eq!(devil.ticks_with(9, "right", is_met), [1]);
}

/// An enemy cries out on noticing him, and not again while it sees him. A blind one never does.
#[test]
fn an_enemy_notices_once() {
    for (sight, cries) in [(5, 1), (0, 0)] {
        let breeds = json!({"own": {"sprite": "bat", "moves": "stand", "sight": sight}});
        let settings = json!({"hearts": 99, "breeds": breeds, "legend": {"M": "own"}});
        let mut scene = scene_with(&["WM"], settings);
        scene.gremlins[0].position = scene.place();
        assert_eq!(scene.ticks_with(30, "", |event| *event == Event::Noticed).len(), cries);
    }
}

/// A trap nearby is heard as it strikes, once in each of its rounds.
#[test]
fn a_trap_is_heard_as_it_strikes() {
    let mut scene = rich_scene(&["W ^"], json!({}));
    assert_eq!(scene.ticks_with(300, "", |event| matches!(event, Event::Sprang(..))), [100, 240]);
}

/// A life that points have earned is told of once, and other points are not.
#[test]
fn an_earned_life_is_told_of_once() {
    let settings = json!({"extra_life_every": 3, "triggers": ["every 0.1: coins 1"]});
    let mut scene = scene_with(&["W"], settings);
    assert_eq!(scene.ticks_with(40, "", |event| *event == Event::LifeEarned), [18, 36]);
}

/// A bolt tells, as it leaves and as it lands, whether it splashes and whether it chills.
#[test]
fn a_bolt_tells_its_kind() {
    let kinds = [("arrow", (false, false)), ("bomb", (true, false)), ("frost", (false, true))];
    for (tower, kind) in kinds {
        let mut scene = siege(&["S    K", ",,,,,,"], json!([{"breed": "walker"}]));
        scene.run(&format!("build {tower} 2 2; wave"));
        let mut told = Vec::new();
        for _ in 0..20 {
            for event in &scene.run("1").events {
                match *event {
                    Event::Siege(SiegeEvent::Loosed { is_heavy, chills }) => {
                        told.push((is_heavy, chills))
                    }
                    Event::Siege(SiegeEvent::Landed { splash, chills, .. }) => {
                        told.push((splash > 0, chills))
                    }
                    _ => {}
                }
            }
        }
        assert_eq!(told, [kind; 2], "{tower}");
    }
}

/// A ship's shell lands on the keep.
#[test]
fn a_shell_lands_on_the_keep() {
    let mut scene = siege(&["S~~,,K"], json!([{"breed": "ship"}]));
    let hit = Event::Siege(SiegeEvent::KeepHit(cell(5, 0)));
    assert!(scene.run("wave").ticks_until("", |scene| scene.events.contains(&hit)) < 50);
}
