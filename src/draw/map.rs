//! Draws the tiles: walls, traps, doors and items.

use super::colours::{self, TEXT};
use super::{Canvas, MAP, Picture, Rect, Rgba, terrain, thumbnail};
use crate::assets::sprite::Sprite;
use crate::pack::symbols::{self, Entry, Thing};
use crate::world::trigger::PlacedTile;
use crate::world::{Cell, Direction, Grid, OnEnter, Point, TILE, Theme, Tile, TrapPhase, World};

const CRUMBLING: [Sprite; 4] = [
    Sprite::BrickwallDestroyed0,
    Sprite::BrickwallDestroyed1,
    Sprite::BrickwallDestroyed2,
    Sprite::BrickwallDestroyed3,
];
const RING_COLOURS: [Rgba; 5] =
    [colours::ICE, colours::GOLD, colours::GREEN, colours::RED, colours::VIOLET];
/// A brick that cannot be broken is drawn as darker stone, so that a map keeps its pattern.
const WALL_SHADE: Rgba = Rgba::opaque(150, 150, 170);
const TICKS_PER_FRAME: u64 = 9;

pub(super) fn draw(canvas: &mut dyn Canvas, world: &World, tick: u64) {
    let frame = animation_frame(tick);
    let mut resting = match &world.siege {
        Some(siege) => siege.ground(&world.tiles),
        None => world.tiles.clone(),
    };
    // A crate moves to its new tile at once, but is drawn sliding there in front of the hero.
    let pushed = world.wizard.pushing;
    if let Some(cell) = pushed {
        resting[cell] = Tile::Floor;
    }
    // An own tile with a picture is drawn on plain ground. With none, it looks like its model.
    let mut own_tiles = Vec::new();
    if world.level.cast.has_own_tiles {
        let cells = terrain::visible_cells(canvas, resting.size());
        own_tiles.extend(cells.filter_map(|cell| Some((cell, world.triggers.own_tile(cell)?))));
    }
    // On a map that is zoomed far out, plain squares are clearer than pictures, and quicker.
    if canvas.visible_area().width > 2 * MAP.width {
        canvas.clear(colours::INK);
        let (mut things, theme) = (resting.map(Thing::Tile), world.level.rules.theme);
        for (cell, _) in own_tiles.drain(..) {
            things[cell] = world.thing_at(cell);
        }
        thumbnail::squares(canvas, &things, theme, Point::default(), &|tiles| tiles * TILE);
    } else {
        for &(cell, placed) in own_tiles.iter().filter(|&&(cell, _)| Some(cell) != pushed) {
            resting[cell] = world.level.own_tile(placed.id).backing();
        }
        tiles(canvas, world, &resting, frame);
    }
    let visible = canvas.visible_area().grown(2 * TILE);
    for cell in world.level.backdrop.iter().filter(|cell| visible.contains(cell.position())) {
        canvas.rectangle(Rect::of_cell(*cell), colours::INK);
    }
    for (cell, placed) in own_tiles {
        own_tile(canvas, world, cell, placed);
    }
    let has_own_look = |&cell: &Cell| {
        world.triggers.own_tile(cell).is_some_and(|it| world.level.own_tile(it.id).sprite.is_some())
    };
    if let Some(picture) = pushed
        .filter(|cell| !has_own_look(cell))
        .and_then(|cell| still_picture(Tile::Crate, cell, world.level.rules.theme))
    {
        canvas.sprite(picture, world.wizard.position.moved(world.wizard.facing, TILE));
    }
    if world.level.has_traps_or_items {
        for cell in world.tiles.cells_where(|tile| tile.wall_trap_reach() > 0) {
            wall_trap(canvas, world, cell, frame);
        }
    }
    for brick in &world.crumbling {
        canvas.sprite(Picture::of(CRUMBLING[brick.image()]), brick.cell.position());
    }
    for each in &world.level.doors {
        door(canvas, each.ring, each.cell.position(), tick);
    }
    for (cell, effect) in world.powerups().filter(|&(cell, _)| !resting[cell].is_wall()) {
        canvas.sprite(symbols::entry(Thing::PadOf(effect)).picture(), cell.position() + bob(frame));
    }
}

fn tiles(canvas: &mut dyn Canvas, world: &World, resting: &Grid<Tile>, frame: usize) {
    terrain::draw(canvas, resting, world.level.rules.theme, frame);
    for cell in terrain::visible_cells(canvas, resting.size()) {
        let tile = resting[cell];
        let Some(still) = still_picture(tile, cell, world.level.rules.theme) else { continue };
        let picture = match (tile, world.trap_phase(cell)) {
            (_, Some(phase)) => trap(still, phase, frame).facing(trap_direction(resting, cell)),
            (Tile::Exit, _) if !world.is_exit_open() => Picture::of(Sprite::ExitShut),
            (Tile::Exit, _) => {
                world.level.rules.exit_sprite.map_or(still, Picture::of).frame(frame)
            }
            (Tile::Gold, _) if world.coloured_bricks_left > 0 => still.tinted(colours::MIST),
            // `siege::buildings` draws the castle, because its picture shows its damage.
            (Tile::Keep, _) if world.siege.is_some() => continue,
            (Tile::KeyBarrel, _) => Picture::of(Sprite::Barrel),
            _ if world.level.is_unbreakable_brick(tile) => {
                let wall = Picture::of(world.level.rules.theme.sprites().wall);
                wall.frame(terrain::variant(cell)).tinted(WALL_SHADE)
            }
            (Tile::Stone | Tile::Brick, _) => still,
            _ if symbols::entry(Thing::Tile(tile)).is_animated => still.frame(frame),
            _ => still,
        };
        let lift = if tile.properties().on_enter == OnEnter::PickUp {
            bob(frame)
        } else {
            Point::default()
        };
        canvas.sprite(picture, cell.position() + lift);
    }
}

/// Returns how far an item is lifted in this frame.
fn bob(frame: usize) -> Point {
    Point::new(0, [0, -1, -2, -1][frame % 4])
}

fn own_tile(canvas: &mut dyn Canvas, world: &World, cell: Cell, placed: PlacedTile) {
    let own = world.level.own_tile(placed.id);
    let at = match world.wizard.pushing {
        Some(pushed) if pushed == cell => world.wizard.position.moved(world.wizard.facing, TILE),
        _ => placed.state.drawn_at(cell.position(), world.age),
    };
    if let Some(sprite) = own.sprite {
        if own.is_reward {
            super::rewards::stand(canvas, cell);
        }
        let picture = match world.trap_phase(cell) {
            Some(phase) => Picture::of(sprite).frame(phase as usize),
            None => Picture::of(sprite).frame(own_frame(world, sprite)),
        };
        let is_shut = own.like == Tile::Exit && !world.is_exit_open();
        canvas.sprite(if is_shut { picture.tinted(colours::MIST.faded(120)) } else { picture }, at);
    }
    if let Some(full) = own.health.filter(|&full| u32::from(placed.health) < full) {
        let area = Rect::new(at.x + 2, at.y + TILE - 3, TILE - 4, 2);
        super::bar(canvas, area, (placed.health.into(), full), colours::RED);
    }
}

/// Returns the frame for a thing that an author has made.
pub(super) fn own_frame(world: &World, sprite: Sprite) -> usize {
    let loops = world.level.looping_sprites.contains(&sprite);
    if loops { animation_frame(world.age.0.into()) } else { 0 }
}

/// Draws the spikes or flames that come out of a wall trap.
fn wall_trap(canvas: &mut dyn Canvas, world: &World, cell: Cell, frame: usize) {
    let picture = match (world.tiles[cell], world.trap_phase(cell)) {
        (Tile::SpikeWall, Some(TrapPhase::Warning)) => Picture::of(Sprite::WallSpikes),
        (Tile::SpikeWall, Some(TrapPhase::Striking)) => Picture::of(Sprite::WallSpikes).frame(1),
        (_, Some(TrapPhase::Warning)) => {
            Picture::of(Sprite::WallFlame).tinted(colours::CREAM.faded(50))
        }
        (_, Some(TrapPhase::Striking)) => Picture::of(Sprite::WallFlame).frame(frame),
        _ => return,
    };
    for direction in Direction::ALL {
        for struck in world.cells_hit_from(cell, direction) {
            canvas.sprite(picture.facing(direction), struck.position());
        }
    }
}

fn animation_frame(tick: u64) -> usize {
    (tick / TICKS_PER_FRAME) as usize
}

/// Returns a tile's picture with no animation. It is `None` for ground, which is drawn earlier, and
/// for doors, towers and crumbling bricks, which need more information than the tile.
pub(crate) fn still_picture(tile: Tile, cell: Cell, theme: Theme) -> Option<Picture> {
    Some(match tile {
        Tile::Floor | Tile::Crumbling | Tile::Door => return None,
        Tile::Road | Tile::Turf | Tile::Water | Tile::Tower => return None,
        Tile::Stone => Picture::of(theme.sprites().wall).frame(terrain::variant(cell)),
        Tile::Crate if theme == Theme::Cavern => Picture::of(Sprite::Boulder),
        Tile::Slammed => Picture::of(Sprite::SlamWall),
        _ => symbols::entry(Thing::Tile(tile)).picture(),
    })
}

/// A trap has one frame for each phase. A fire jet has one extra frame, so that it can flicker.
fn trap(picture: Picture, phase: TrapPhase, frame: usize) -> Picture {
    let flicker = if picture.sprite == Sprite::FireJet && phase == TrapPhase::Striking {
        frame % 2
    } else {
        0
    };
    picture.frame(phase as usize + flicker)
}

/// Chooses the direction of a slamming wall, so that it closes across its corridor.
fn trap_direction(tiles: &Grid<Tile>, cell: Cell) -> Direction {
    let has_wall = |direction: Direction| {
        !tiles.is_open(cell, direction) || tiles[cell.neighbour(direction)] == Tile::SlamWall
    };
    let is_turned = matches!(tiles[cell], Tile::SlamWall | Tile::Slammed)
        && !(has_wall(Direction::Left) && has_wall(Direction::Right));
    if is_turned { Direction::Down } else { Direction::Right }
}

pub(crate) fn ring_colour(ring: char) -> Rgba {
    RING_COLOURS[ring as usize % RING_COLOURS.len()]
}

/// Draws a door. Linked doors share a symbol as well as a colour, so colour is not the only clue.
pub(crate) fn door(canvas: &mut dyn Canvas, ring: char, at: Point, tick: u64) {
    let tint = ring_colour(ring);
    canvas.sprite(Picture::of(Sprite::Door).frame(animation_frame(tick)).tinted(tint), at);
    if ring != 'T' {
        canvas.rectangle(Rect::new(at.x + 5, at.y + 4, 10, 12), colours::INK);
        canvas.text(&ring.to_string(), at + Point::new(6, 3), TEXT);
    }
}

impl Entry<'_> {
    /// The picture as it looks in a level with this theme.
    pub fn picture_in(&self, theme: Theme) -> Picture {
        let themed = match self.thing {
            Thing::FLOOR => theme.sprites().floor.map(Picture::of),
            Thing::Tile(Tile::Turf) => Some(Picture::of(theme.landscape().turf)),
            Thing::Tile(Tile::Road) => Some(Picture::of(theme.landscape().road)),
            Thing::Tile(tile) => still_picture(tile, Cell::new(0, 0), theme),
            _ => None,
        };
        themed.unwrap_or(self.picture())
    }

    /// The picture with its most recognisable frame.
    pub fn picture(&self) -> Picture {
        Picture::of(self.sprite).frame(match self.thing {
            Thing::Tile(Tile::ColouredBrick(colour) | Tile::Bucket(colour)) => colour as usize,
            Thing::Tile(Tile::Spikes | Tile::FireJet | Tile::SpikeWall | Tile::FireWall) => {
                TrapPhase::Striking as usize
            }
            _ => 0,
        })
    }
}
