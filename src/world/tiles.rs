//! The kinds of tile, and the one table of what each does. The rules, the solver and the drawing
//! code usually test a tile's [`TileProperties`], not which tile it is.

use super::{Cell, Colour, Direction, Grid};

/// What stands on one cell of the map.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Tile {
    /// Plain floor.
    Floor,
    /// A wall that nothing breaks.
    Stone,
    /// A wall that a fireball breaks.
    Brick,
    /// A brick that freezes every enemy when it is hit.
    RuneBrick,
    /// A brick that has been hit, and is a wall until it has fallen.
    Crumbling,
    /// The way out of the level.
    Exit,
    /// Where power-ups appear.
    Pad,
    /// A teleporter.
    Door,

    /// A wall that a hero of the same colour can take.
    ColouredBrick(Colour),
    /// A wall that gives the hero its colour.
    Bucket(Colour),
    /// A wall that an orange hero can take. It opens one lock.
    Key,
    /// A wall that an orange hero opens with a key.
    Lock,
    /// A wall that hurts.
    Devil,
    /// A wall that swaps left and right when the hero takes it.
    Inverter,
    /// A wall that the hero can take once the coloured bricks are gone.
    Gold,

    /// A heart to pick up.
    Heart,
    /// The key to the exit, to pick up.
    DoorKey,
    /// Floor that hurts at regular intervals.
    Spikes,
    /// Floor that hurts at regular intervals. The flames move along a row of jets.
    FireJet,
    /// A slamming wall while it is open.
    SlamWall,
    /// A slamming wall while it is shut.
    Slammed,
    /// A wall that can be pushed.
    Crate,
    /// A wall that breaks, and may leave a heart.
    Barrel,
    /// A barrel with the door key in it.
    KeyBarrel,

    /// Marchers can walk here. Towers cannot be built here.
    Road,
    /// Towers can be built here. Marchers cannot walk here.
    Turf,
    /// Only ships can cross water. Shots fly over it.
    Water,
    /// Marchers enter the map here.
    Gate,
    /// The castle that marchers walk to.
    Keep,
    /// A tower stands here. Shots fly over it.
    Tower,

    /// Floor that lights a dark level.
    Torch,
    /// A wall that pushes spikes into the tiles beside it, at regular intervals.
    SpikeWall,
    /// A wall that shoots fire 2 tiles out, at regular intervals.
    FireWall,
    /// A wall that opens for a hero with the door key.
    LockedDoor,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct TileProperties {
    pub solidity: Solidity,
    pub touch: OnTouch,
    pub hit: OnHit,
    pub on_enter: OnEnter,
    pub terrain: Terrain,
}

/// What a tile blocks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Solidity {
    Ground,
    /// Stops everything, and casts a shadow.
    Wall,
    /// A wall that goes away by itself.
    TemporaryWall,
    /// Stops everything, like a wall, but is drawn as an object on the floor.
    Object,
    /// Stops walkers, but not shots.
    Low,
}

/// How a siege can use a tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Terrain {
    /// Marchers can walk here, and towers can be built here.
    Open,
    Road,
    Turf,
    Water,
    /// Both walkers and ships can enter.
    Harbour,
    Closed,
}

impl Terrain {
    pub fn is_walkable(self) -> bool {
        matches!(self, Self::Open | Self::Road | Self::Harbour)
    }

    pub fn is_sailable(self) -> bool {
        matches!(self, Self::Water | Self::Harbour)
    }

    pub fn takes_towers(self) -> bool {
        matches!(self, Self::Open | Self::Turf)
    }
}

/// What happens when the hero runs into a tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum OnTouch {
    Nothing,
    Take { needs: Requirement, points: u32 },
    Paint(Colour),
    Hurt,
    Push,
}

/// What the hero needs in order to take a tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Requirement {
    Nothing,
    Colour(Colour),
    /// For these two, the hero must also be orange.
    NoKeyYet,
    Key,
    NoColouredBricks,
    /// A door key is not used up, so it opens any number of doors.
    DoorKey,
}

/// What a fireball or a sword does to a tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum OnHit {
    Nothing,
    Crumble,
    /// The tile crumbles, and every enemy freezes.
    Freeze,
    /// The tile breaks at once, and may drop an item.
    Smash,
    /// An attack of this colour takes the tile.
    Take(Colour),
}

/// What happens when the hero stands on a tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum OnEnter {
    Nothing,
    Leave,
    Teleport,
    PowerUp,
    PickUp,
    Trap,
}

impl Tile {
    #[rustfmt::skip]
    #[inline(always)]
    pub(crate) fn properties(self) -> TileProperties {
        let plain = |solidity| TileProperties { solidity, touch: OnTouch::Nothing, hit: OnHit::Nothing, on_enter: OnEnter::Nothing, terrain: Terrain::Closed };
        let ground = |on_enter| TileProperties { on_enter, terrain: Terrain::Road, ..plain(Solidity::Ground) };
        let field = |terrain| TileProperties { terrain, ..plain(Solidity::Ground) };
        let wall = |hit| TileProperties { hit, ..plain(Solidity::Wall) };
        let object = |touch| TileProperties { touch, ..plain(Solidity::Object) };
        let prize = |needs, points| object(OnTouch::Take { needs, points });
        match self {
            Self::Floor => field(Terrain::Open),
            Self::Stone => wall(OnHit::Nothing),
            Self::Brick => wall(OnHit::Crumble),
            Self::RuneBrick => wall(OnHit::Freeze),
            Self::Crumbling | Self::Slammed => plain(Solidity::TemporaryWall),
            Self::Exit => ground(OnEnter::Leave),
            Self::Pad => ground(OnEnter::PowerUp),
            Self::Door => ground(OnEnter::Teleport),

            Self::ColouredBrick(colour) => TileProperties { hit: OnHit::Take(colour), ..prize(Requirement::Colour(colour), 2) },
            Self::Bucket(colour) => object(OnTouch::Paint(colour)),
            Self::Key => prize(Requirement::NoKeyYet, 5),
            Self::Lock => prize(Requirement::Key, 5),
            Self::Devil => object(OnTouch::Hurt),
            Self::Inverter => prize(Requirement::Nothing, 3),
            Self::Gold => prize(Requirement::NoColouredBricks, 10),

            Self::Heart | Self::DoorKey => ground(OnEnter::PickUp),
            Self::Spikes | Self::FireJet | Self::SlamWall => ground(OnEnter::Trap),
            Self::Crate => TileProperties { touch: OnTouch::Push, ..plain(Solidity::Wall) },
            Self::Barrel | Self::KeyBarrel => wall(OnHit::Smash),

            Self::Road => field(Terrain::Road),
            Self::Turf => field(Terrain::Turf),
            Self::Gate | Self::Keep => field(Terrain::Harbour),
            Self::Water => TileProperties { terrain: Terrain::Water, ..plain(Solidity::Low) },
            Self::Tower => plain(Solidity::Low),

            Self::Torch => ground(OnEnter::Nothing),
            Self::SpikeWall | Self::FireWall => TileProperties { on_enter: OnEnter::Trap, ..plain(Solidity::Wall) },
            Self::LockedDoor => prize(Requirement::DoorKey, 0),
        }
    }

    /// Whether the tile stops walkers. All such tiles except water and towers also stop shots.
    #[inline]
    pub fn is_wall(self) -> bool {
        self.properties().solidity != Solidity::Ground
    }

    #[inline]
    pub(crate) fn stops_shots(self) -> bool {
        !matches!(self.properties().solidity, Solidity::Ground | Solidity::Low)
    }

    #[inline]
    pub(crate) fn terrain(self) -> Terrain {
        self.properties().terrain
    }

    /// Returns whether a map or a trigger may put a tower here. A player can build on fewer tiles.
    pub(crate) fn can_carry_tower(self) -> bool {
        !self.is_wall() && !matches!(self, Self::Gate | Self::Keep | Self::Door)
    }

    pub(crate) fn casts_shadow(self) -> bool {
        matches!(self.properties().solidity, Solidity::Wall | Solidity::TemporaryWall)
    }

    /// Returns what the hero needs to take this tile, or `None` if it cannot be taken.
    pub(crate) fn requirement(self) -> Option<Requirement> {
        match self.properties().touch {
            OnTouch::Take { needs, .. } => Some(needs),
            _ => None,
        }
    }

    pub(crate) fn points(self) -> u32 {
        match self.properties().touch {
            OnTouch::Take { points, .. } => points,
            _ => 0,
        }
    }

    /// Returns whether the tile depends on the hero's colour, or changes it.
    pub(crate) fn uses_colour(self) -> bool {
        matches!(self.properties().touch, OnTouch::Paint(_))
            || matches!(
                self.requirement(),
                Some(Requirement::Colour(_) | Requirement::NoKeyYet | Requirement::Key)
            )
    }

    /// Returns whether only a hero who walks and attacks can use this tile.
    pub(crate) fn needs_walker(self) -> bool {
        let TileProperties { touch, hit, on_enter, .. } = self.properties();
        touch == OnTouch::Push
            || self.requirement() == Some(Requirement::DoorKey)
            || matches!(hit, OnHit::Freeze | OnHit::Smash)
            || !matches!(on_enter, OnEnter::Nothing | OnEnter::Leave)
    }

    /// A barrel counts too, because it may contain an item.
    pub(crate) fn is_trap_or_item(self) -> bool {
        matches!(self.properties().on_enter, OnEnter::Trap | OnEnter::PickUp)
            || self.properties().hit == OnHit::Smash
    }

    pub(crate) fn gives_light(self) -> bool {
        matches!(self, Self::Torch | Self::Exit)
    }

    pub(crate) fn holds_door_key(self) -> bool {
        matches!(self, Self::DoorKey | Self::KeyBarrel)
    }

    pub(crate) fn is_brick(self) -> bool {
        matches!(self.properties().hit, OnHit::Crumble | OnHit::Freeze)
    }

    /// Returns whether an attack of any colour removes this tile.
    pub(crate) fn is_breakable(self) -> bool {
        self.is_brick() || self.properties().hit == OnHit::Smash
    }
}

impl Grid<Tile> {
    /// Returns whether at least one of the two L-shaped paths between two cells has no wall.
    pub(super) fn has_clear_corner_path(&self, from: Cell, to: Cell) -> bool {
        let is_clear = |corner: Cell| {
            from.line_to(corner)
                .into_iter()
                .chain(corner.line_to(to))
                .all(|cell| [from, to].contains(&cell) || !self[cell].is_wall())
        };
        [Cell::new(from.column(), to.row()), Cell::new(to.column(), from.row())]
            .into_iter()
            .any(is_clear)
    }

    pub(crate) fn is_open(&self, from: Cell, direction: Direction) -> bool {
        !self[from.neighbour(direction)].is_wall()
    }
}
