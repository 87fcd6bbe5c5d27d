//! Everything that the player controls or must avoid has to be visible without colour vision.
//!
//! Each pixel of a frame is compared with each pixel of a ground tile. A pair stands out if its
//! WCAG contrast ratio is at least 3. A frame's score is the share of pairs that stand out, so a
//! busy floor scores lower than a plain one.
//!
//! At least 25% of each frame's pixels must stand out from every theme's floor, and from road,
//! turf and water. `cargo test --lib contrast -- --nocapture` prints the lowest figures.

use crate::assets::sprite::{BUILT_IN, Bitmap, Sprite};
use crate::pack::symbols::TABLE;
use crate::world::{OnEnter, OnTouch, Theme};
use std::collections::BTreeMap;

const MIN_RATIO: f64 = 3.0;
const MIN_SCORE: f64 = 0.25;

/// Counts the pixels of each RGBA colour.
type Pixels = BTreeMap<[u8; 4], u32>;

fn frames_of(sprite: Sprite) -> Vec<Pixels> {
    let bitmap = Bitmap::decode(BUILT_IN[sprite.index()].2, sprite).unwrap();
    let mut frames = vec![Pixels::new(); bitmap.frames];
    for (index, pixel) in bitmap.bytes.chunks(4).enumerate().filter(|(_, pixel)| pixel[3] > 0) {
        let frame = index % bitmap.width * bitmap.frames / bitmap.width;
        *frames[frame].entry(pixel.try_into().unwrap()).or_default() += 1;
    }
    frames
}

fn plain([red, green, blue]: [u8; 3]) -> Pixels {
    Pixels::from([([red, green, blue, 255], 1)])
}

fn floors_of(theme: Theme) -> Vec<Pixels> {
    let scenery = theme.sprites();
    scenery.floor.map_or_else(|| vec![plain(scenery.floor_colour)], frames_of)
}

/// Lists every kind of ground. A pack may put any creature on any of them.
fn grounds() -> Vec<(&'static str, Vec<Pixels>)> {
    let mut grounds = Theme::ALL.map(|theme| (theme.name(), floors_of(theme))).to_vec();
    let mut sprites = vec![Sprite::Water];
    for landscape in Theme::ALL.map(Theme::landscape) {
        if !sprites.contains(&landscape.turf) {
            sprites.extend([landscape.turf, landscape.road]);
        }
    }
    for sprite in sprites {
        grounds.push((BUILT_IN[sprite.index()].1, frames_of(sprite)));
    }
    grounds
}

/// Lists heroes, enemies, shots and traps. Most come from the game's tables, so new ones are
/// included.
fn figures() -> Vec<Sprite> {
    use Sprite::*;
    let mut figures = vec![Ball, Fireball, FireballBig, FrostBolt, Arrow, WallSpikes, WallFlame];
    for name in Gremlin.similar_names().chain(Slime.similar_names()) {
        let sprite = Sprite::named(name).unwrap();
        figures.extend([sprite, sprite.walking()]);
    }
    for entry in TABLE {
        let tile = entry.thing.tile();
        let properties = tile.properties();
        if properties.on_enter == OnEnter::Trap
            || properties.touch == OnTouch::Hurt
            || tile.wall_trap_reach() > 0
        {
            figures.push(entry.sprite);
        }
    }
    figures.dedup();
    figures
}

/// The luminance of `pixel` drawn over `under`, from 0 (black) to 1 (white).
fn luminance(pixel: [u8; 4], under: [u8; 4]) -> f64 {
    let alpha = f64::from(pixel[3]) / 255.0;
    let light = |channel: usize| {
        let blend = f64::from(pixel[channel]) * alpha + f64::from(under[channel]) * (1.0 - alpha);
        let level = blend / 255.0;
        if level <= 0.04045 { level / 12.92 } else { ((level + 0.055) / 1.055).powf(2.4) }
    };
    0.2126 * light(0) + 0.7152 * light(1) + 0.0722 * light(2)
}

fn ratio(first: f64, second: f64) -> f64 {
    (first.max(second) + 0.05) / (first.min(second) + 0.05)
}

fn score(figure: &Pixels, ground: &Pixels) -> f64 {
    let mut pairs = 0;
    let mut standing_out = 0;
    for (&pixel, count) in figure {
        for (&under, count_under) in ground {
            pairs += count * count_under;
            if ratio(luminance(pixel, under), luminance(under, under)) >= MIN_RATIO {
                standing_out += count * count_under;
            }
        }
    }
    f64::from(standing_out) / f64::from(pairs)
}

fn mean_luminance(pixels: &Pixels) -> f64 {
    let sum: f64 =
        pixels.iter().map(|(&pixel, &count)| luminance(pixel, pixel) * f64::from(count)).sum();
    sum / f64::from(pixels.values().sum::<u32>())
}

/// Every frame of every figure stands out from every variant of every ground.
#[test]
fn every_figure_stands_out_from_every_ground() {
    let grounds = grounds();
    let mut scores = Vec::new();
    for sprite in figures() {
        for (frame, figure) in frames_of(sprite).iter().enumerate() {
            for (name, variants) in &grounds {
                let worst = variants.iter().map(|ground| score(figure, ground)).fold(1.0, f64::min);
                scores.push((worst, format!("{sprite:?}, frame {frame}, on {name}")));
            }
        }
    }
    scores.sort_by(|a, b| a.0.total_cmp(&b.0));
    for (score, what) in &scores[..10] {
        println!("{:.1}% {what}", 100.0 * score);
    }
    assert!(scores[0].0 >= MIN_SCORE, "{} is hard to see", scores[0].1);
}

/// The list has each kind of figure, so the test above cannot pass by measuring too few.
#[test]
fn every_kind_of_figure_is_measured() {
    use Sprite::*;
    let figures = figures();
    for sprite in [KnightUp, BatWalk, Wyrm, Ember, StormBolt, Spikes, SlamWall, FireWall, Devil] {
        assert!(figures.contains(&sprite), "{sprite:?}");
    }
}

/// The check can fail: a violet bat on a dark violet floor does not pass, even with its outline.
#[test]
fn a_violet_bat_on_a_violet_floor_fails() {
    let bat = Pixels::from([
        ([30, 22, 38, 255], 57),
        ([150, 74, 206, 255], 38),
        ([208, 150, 246, 255], 18),
        ([244, 62, 172, 255], 16),
        ([86, 44, 130, 255], 11),
        ([255, 255, 255, 255], 2),
        ([255, 206, 60, 255], 2),
        ([236, 60, 60, 255], 2),
    ]);
    assert!(score(&bat, &plain([90, 86, 108])) < MIN_SCORE);
}

/// In every theme each wall is darker than each floor, on the map and in a thumbnail.
#[test]
fn walls_are_darker_than_floors() {
    for theme in Theme::ALL {
        let scenery = theme.sprites();
        let walls = [frames_of(scenery.wall), vec![plain(scenery.wall_colour)]].concat();
        let floors = [floors_of(theme), vec![plain(scenery.floor_colour)]].concat();
        let wall = walls.iter().map(mean_luminance).fold(0.0, f64::max);
        let floor = floors.iter().map(mean_luminance).fold(1.0, f64::min);
        assert!(wall < floor, "{theme:?}: {wall} and {floor}");
        assert!(ratio(wall, floor) >= 1.75, "{theme:?}: {wall} and {floor}");
    }
}
