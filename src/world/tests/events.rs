//! Tests of events. Sound and particles depend on them, so each must come at the right time.

use super::*;
use siege::SiegeEvent;

/// Each of the last 10 seconds of a time limit causes an event.
#[test]
fn each_of_the_last_seconds_is_reported() {
    let mut scene = scene_with(&["W"], json!({"time_limit": 12}));
    let ticks = scene.ticks_with(11 * 60, "", |event| *event == Event::Hurry);
    assert_eq!(ticks, (2..=11).map(|second| 60 * second).collect::<Vec<_>>());
}

/// A bucket causes an event only when it changes the colour, and a devil only when it can hurt.
#[test]
fn a_touch_that_does_nothing_is_silent() {
    let is_met = |event: &Event| matches!(event, Event::Touched(..));
    assert_eq!(rich_scene(&["WO"], json!({})).ticks_with(9, "right", is_met), [1]);
    let mut devil = rich_scene(&["WD"], json!({"hearts": 9}));
    assert_eq!(devil.ticks_with(9, "right", is_met), [1]);
}

/// An enemy reports noticing the hero once while it sees the hero. A blind enemy never does.
#[test]
fn an_enemy_notices_once() {
    for (sight, cries) in [(5, 1), (0, 0)] {
        let breeds = json!({"own": {"sprite": "bat", "moves": "stand", "sight": sight}});
        let settings = json!({"hearts": 99, "breeds": breeds, "legend": {"M": "own"}});
        let mut scene = scene_with(&["WM"], settings);
        scene.gremlins[0].position = scene.hero_position();
        assert_eq!(scene.ticks_with(30, "", |event| *event == Event::Noticed).len(), cries);
    }
}

/// A nearby trap causes an event when it strikes, once per cycle.
#[test]
fn a_trap_is_heard_as_it_strikes() {
    let mut scene = rich_scene(&["W ^"], json!({}));
    assert_eq!(
        scene.ticks_with(300, "", |event| matches!(event, Event::TrapFired(..))),
        [100, 240]
    );
}

/// An extra life from points causes one event. Other points cause none.
#[test]
fn an_extra_life_is_reported_once() {
    let settings = json!({"extra_life_every": 3, "triggers": ["every 0.1: coins 1"]});
    let mut scene = scene_with(&["W"], settings);
    assert_eq!(scene.ticks_with(40, "", |event| *event == Event::LifeEarned), [18, 36]);
}

/// A bolt's events say whether it splashes and whether it slows, both when fired and on landing.
#[test]
fn bolt_events_report_splash_and_slow() {
    let kinds = [("arrow", (false, false)), ("bomb", (true, false)), ("frost", (false, true))];
    for (tower, kind) in kinds {
        let mut scene = siege(&["S    K", ",,,,,,"], json!([{"breed": "walker"}]));
        scene.run(&format!("build {tower} 2 2; wave"));
        let mut reported = Vec::new();
        for _ in 0..20 {
            for event in &scene.run("1").events {
                match *event {
                    Event::Siege(SiegeEvent::TowerFired { is_heavy, slows }) => {
                        reported.push((is_heavy, slows))
                    }
                    Event::Siege(SiegeEvent::Landed { splash, slows, .. }) => {
                        reported.push((splash > 0, slows))
                    }
                    _ => {}
                }
            }
        }
        assert_eq!(reported, [kind; 2], "{tower}");
    }
}

/// A ship's shot hits the keep.
#[test]
fn a_shell_lands_on_the_keep() {
    let mut scene = siege(&["S~~,,K"], json!([{"breed": "ship"}]));
    let hit = Event::Siege(SiegeEvent::KeepHit(cell(5, 0)));
    assert!(scene.run("wave").ticks_until("", |scene| scene.events.contains(&hit)) < 50);
}
