//! Tests of several slow effects on one marcher.

use super::*;

/// On every tick, the strongest active slow effect applies, whatever the order, strength and
/// duration of the effects.
#[test]
fn the_strongest_slow_that_lasts_counts() {
    let mut random = Random::new(21);
    for _ in 0..30 {
        let mut config = siege_config(json!({"waves": waves_of(&["walker"])}));
        let mut slows = Vec::new();
        for name in ["a", "b", "c", "d"] {
            let (percent, seconds) = (20 * random.between(1..=4), random.between(1..=6));
            config["siege"]["towers"][name] = json!({
                "sprite": "archer", "cost": 1, "range": 1.1, "reload": 999, "slow": percent, "slow_time": seconds,
            });
            slows.push((percent, seconds));
        }
        let pack = read_siege(&["S.............................K", ",,,,,"], &config).unwrap();
        let mut scene = Scene::of(&pack, 0);
        scene.run("build a 2 2; build b 3 2; build c 4 2; build d 5 2; wave");
        // The towers hit once each, in their order along the road.
        let mut hits: Vec<(u32, u32)> = Vec::new();
        let mut hundredths = 0;
        for tick in 1..600 {
            let lasting = hits.iter().filter(|&&(_, until)| tick < until);
            hundredths += 100 - lasting.map(|&(percent, _)| percent).max().unwrap_or(0);
            scene.run("1");
            assert_eq!(scene.gremlins[0].position.x, TILE + hundredths as i32 / 100, "{slows:?}");
            if scene
                .events
                .iter()
                .any(|event| matches!(event, Event::Siege(siege::SiegeEvent::Landed { .. })))
            {
                let (percent, seconds) = slows[hits.len()];
                hits.push((percent, tick + 60 * seconds));
            }
        }
        assert!(hits.len() >= 3, "{slows:?}");
    }
}
