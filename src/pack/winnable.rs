//! What plainly keeps a level from being won, for `check` to warn of and the solver to quote.

use crate::world::{Cell, Colour, Level, Tile, is_beside};

/// Each reason, with a tile that shows it. The root causes come first.
pub(crate) fn flaws(level: &Level) -> Vec<(Cell, String)> {
    let reached = level.reachable();
    let cells = |kind: Tile| level.tiles.cells_where(move |tile| tile == kind);
    let can_be = |colour| {
        colour == Colour::LightBlue
            || cells(Tile::Bucket(colour)).any(|bucket| is_beside(&reached, bucket))
    };
    let mut flaws = Vec::new();
    let mut note =
        |cell: Option<Cell>, reason: String| flaws.extend(cell.map(|cell| (cell, reason)));

    for colour in Colour::ALL {
        let (name, mut bricks) =
            (colour.name().replace('_', " "), cells(Tile::ColouredBrick(colour)));
        if !can_be(colour) {
            note(
                bricks.next(),
                format!(
                    "the hero can never be {name} to take this brick; expected a bucket of that colour within reach"
                ),
            );
        } else if level.has(Tile::Gold) {
            note(
                bricks.find(|&brick| !reached[brick]),
                format!("this {name} brick is out of reach, so the gold cannot be taken"),
            );
        }
    }
    let lock = cells(Tile::Lock).next();
    if !can_be(Colour::Orange) {
        note(lock, "the hero can never be orange to open this lock; expected an orange bucket within reach".into());
    } else if !cells(Tile::Key).any(|key| reached[key]) {
        note(lock, "this lock has no key; expected one within reach".into());
    }
    if level.has(Tile::Exit)
        && !level.tiles.cells_where(Tile::holds_door_key).any(|key| reached[key])
    {
        note(
            level.tiles.cells_where(Tile::holds_door_key).next(),
            "this door key is out of reach, so the exit stays shut".into(),
        );
    }
    if flaws.is_empty() {
        let gold = cells(Tile::Gold).find(|&gold| !reached[gold]);
        flaws.extend(
            gold.map(|gold| {
                (gold, "this gold is out of reach; expected a way to every piece".into())
            }),
        );
    }
    // One exit behind another is not sealed: it is only never needed.
    let is_sealed = |&exit: &Cell| {
        !reached[exit]
            && !exit.square(1).any(|near| reached[near] && level.tiles[near] == Tile::Exit)
    };
    let sealed = cells(Tile::Exit).find(is_sealed).filter(|_| flaws.is_empty());
    flaws.extend(sealed.map(|exit| {
        (
            exit,
            "stone or another lasting wall seals this exit off; expected a way from the start, by floor, bricks or doors"
                .into(),
        )
    }));
    flaws
}

/// Why the level cannot be won at all, if the map alone shows that.
pub(crate) fn obstacle(level: &Level) -> Option<String> {
    if level.is_goal_in(&level.reachable(), &level.tiles, false) {
        return None;
    }
    let flaw = flaws(level).into_iter().next();
    Some(flaw.map_or("its goal is out of reach".into(), |(cell, reason)| {
        format!("{reason} (row {}, column {})", cell.row() + 1, cell.column() + 1)
    }))
}
