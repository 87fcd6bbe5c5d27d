//! Tests of the kind that a tutor would write. They use only the library's public items, so they
//! also work in another crate. Run them with `cargo test --test tutor_test`.

use gremlins::{Direction, EventKind, Game, Key, LoadError, Pack, State, Tile};

fn start(rows: &[&str]) -> Result<Game, LoadError> {
    Ok(Game::new(&Pack::from_rows(rows)?, 0))
}

/// A brick blocks the wizard until a fireball has broken it.
#[test]
fn a_fireball_opens_the_way() -> Result<(), LoadError> {
    let mut game = start(&["WB E"])?;
    let ahead = game.world().wizard.position.cell().neighbour(Direction::Right);
    game.run("30 right")?;
    assert_eq!(game.world().wizard.position.cell().column(), 0);

    let events = game.run("1 fire; 30")?;
    assert!(events.iter().any(|event| event.kind == EventKind::BrickHit));
    assert_eq!(game.world().tiles[ahead], Tile::Floor);

    game.run("30 right")?;
    assert_eq!(game.state(), State::Won);
    Ok(())
}

/// Holding the attack key casts one fireball in every 20 ticks.
#[test]
fn fireballs_wait_for_the_cooldown() -> Result<(), LoadError> {
    let mut game = start(&["W    E"])?;
    let events = game.run("41 fire")?;
    assert_eq!(events.iter().filter(|event| event.kind == EventKind::Attacked).count(), 3);
    assert_eq!(game.world().cooldown(Key::Fire), Some(20));
    Ok(())
}

/// A gremlin's touch costs one life.
#[test]
fn a_gremlin_costs_a_life() -> Result<(), LoadError> {
    let mut game = start(&["EW  G"])?;
    game.run("30 right")?;
    assert_eq!(game.lives(), 2);
    Ok(())
}
