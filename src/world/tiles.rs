//! The kinds of tile, and the one table of what each does. The rules, the solver and the drawing
//! ask a tile's [`TileProperties`], and seldom which tile it is.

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
    /// A teleport door.
    Door,

    /// A wall that a hero of its colour takes.
    ColouredBrick(Colour),
    /// A wall that gives the hero its colour.
    Bucket(Colour),
    /// A wall that an orange hero takes, to open one lock with.
    Key,
    /// A wall that an orange hero opens with a key.
    Lock,
    /// A wall that hurts.
    Devil,
    /// A wall that is taken, and swaps left and right.
    Inverter,
    /// A wall that is taken once the coloured bricks are gone.
    Gold,

    /// A heart to pick up.
    Heart,
    /// The key to the exit, to pick up.
    DoorKey,
    /// Floor that hurts on a rhythm.
    Spikes,
    /// Floor that hurts on a rhythm, which runs along a row of them.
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

    /// Where marchers walk, and no tower stands.
    Road,
    /// Where towers stand, and no marcher walks.
    Turf,
    /// Where only ships go. Shots fly over it.
    Water,
    /// Where marchers come in.
    Gate,
    /// What marchers make for.
    Keep,
    /// Where a tower stands. Shots fly over it.
    Tower,

    /// Floor that lights a dark level.
    Torch,
    /// A wall that thrusts spikes into the tiles beside it, on a rhythm.
    SpikeWall,
    /// A wall that breathes fire two tiles out, on a rhythm.
    FireWall,
    /// A wall that opens for a hero with the door key.
    LockedDoor,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct TileProperties {
    pub body: Body,
    pub touch: Touch,
    pub hit: Hit,
    pub tread: OnEnter,
    pub land: Land,
}

/// What a tile is in the way of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Body {
    Ground,
    /// Stops everything, and casts a shadow.
    Wall,
    /// A wall that goes away by itself.
    BriefWall,
    /// Stops everything as a wall does, but is a thing that stands on the floor.
    Object,
    /// Stops whoever walks, and no shot.
    Low,
}

/// What it is to a siege.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Land {
    /// Both walked and built on.
    Open,
    Road,
    Turf,
    Water,
    /// Both walked and sailed.
    Harbour,
    Closed,
}

impl Land {
    pub fn is_walked(self) -> bool {
        matches!(self, Self::Open | Self::Road | Self::Harbour)
    }

    pub fn is_sailed(self) -> bool {
        matches!(self, Self::Water | Self::Harbour)
    }

    pub fn takes_towers(self) -> bool {
        matches!(self, Self::Open | Self::Turf)
    }
}

/// What running into it does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Touch {
    Nothing,
    Take { needs: Need, points: u32 },
    Paint(Colour),
    Hurt,
    Push,
}

/// What it takes to take a tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Need {
    Nothing,
    Colour(Colour),
    /// These two need orange as well.
    RoomForKey,
    Key,
    NoColouredBricks,
    /// It is kept, and opens any number.
    DoorKey,
}

/// What a fireball or a sword does to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Hit {
    Nothing,
    Crumble,
    /// It crumbles, and every enemy freezes.
    Freeze,
    /// It breaks at once, and may leave something.
    Smash,
    /// An attack of this colour takes it.
    Take(Colour),
}

/// What standing on it does.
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
    pub(crate) fn nature(self) -> TileProperties {
        let plain = |body| TileProperties { body, touch: Touch::Nothing, hit: Hit::Nothing, tread: OnEnter::Nothing, land: Land::Closed };
        let ground = |tread| TileProperties { tread, land: Land::Road, ..plain(Body::Ground) };
        let field = |land| TileProperties { land, ..plain(Body::Ground) };
        let wall = |hit| TileProperties { hit, ..plain(Body::Wall) };
        let object = |touch| TileProperties { touch, ..plain(Body::Object) };
        let prize = |needs, points| object(Touch::Take { needs, points });
        match self {
            Self::Floor => field(Land::Open),
            Self::Stone => wall(Hit::Nothing),
            Self::Brick => wall(Hit::Crumble),
            Self::RuneBrick => wall(Hit::Freeze),
            Self::Crumbling | Self::Slammed => plain(Body::BriefWall),
            Self::Exit => ground(OnEnter::Leave),
            Self::Pad => ground(OnEnter::PowerUp),
            Self::Door => ground(OnEnter::Teleport),

            Self::ColouredBrick(colour) => TileProperties { hit: Hit::Take(colour), ..prize(Need::Colour(colour), 2) },
            Self::Bucket(colour) => object(Touch::Paint(colour)),
            Self::Key => prize(Need::RoomForKey, 5),
            Self::Lock => prize(Need::Key, 5),
            Self::Devil => object(Touch::Hurt),
            Self::Inverter => prize(Need::Nothing, 3),
            Self::Gold => prize(Need::NoColouredBricks, 10),

            Self::Heart | Self::DoorKey => ground(OnEnter::PickUp),
            Self::Spikes | Self::FireJet | Self::SlamWall => ground(OnEnter::Trap),
            Self::Crate => TileProperties { touch: Touch::Push, ..plain(Body::Wall) },
            Self::Barrel | Self::KeyBarrel => wall(Hit::Smash),

            Self::Road => field(Land::Road),
            Self::Turf => field(Land::Turf),
            Self::Gate | Self::Keep => field(Land::Harbour),
            Self::Water => TileProperties { land: Land::Water, ..plain(Body::Low) },
            Self::Tower => plain(Body::Low),

            Self::Torch => ground(OnEnter::Nothing),
            Self::SpikeWall | Self::FireWall => TileProperties { tread: OnEnter::Trap, ..plain(Body::Wall) },
            Self::LockedDoor => prize(Need::DoorKey, 0),
        }
    }

    /// Whether it stops whoever walks. All but water and towers stop shots too.
    #[inline]
    pub fn is_wall(self) -> bool {
        self.nature().body != Body::Ground
    }

    #[inline]
    pub(crate) fn stops_shots(self) -> bool {
        !matches!(self.nature().body, Body::Ground | Body::Low)
    }

    #[inline]
    pub(crate) fn land(self) -> Land {
        self.nature().land
    }

    pub(crate) fn casts_shadow(self) -> bool {
        matches!(self.nature().body, Body::Wall | Body::BriefWall)
    }

    /// What taking it needs, if it can be taken.
    pub(crate) fn need(self) -> Option<Need> {
        match self.nature().touch {
            Touch::Take { needs, .. } => Some(needs),
            _ => None,
        }
    }

    pub(crate) fn points(self) -> u32 {
        match self.nature().touch {
            Touch::Take { points, .. } => points,
            _ => 0,
        }
    }

    /// Whether the hero's colour matters to it, or it to his colour.
    pub(crate) fn uses_colour(self) -> bool {
        matches!(self.nature().touch, Touch::Paint(_))
            || matches!(self.need(), Some(Need::Colour(_) | Need::RoomForKey | Need::Key))
    }

    /// Whether it is of use only to a hero who walks and attacks.
    pub(crate) fn needs_walker(self) -> bool {
        let TileProperties { touch, hit, tread, .. } = self.nature();
        touch == Touch::Push
            || self.need() == Some(Need::DoorKey)
            || matches!(hit, Hit::Freeze | Hit::Smash)
            || !matches!(tread, OnEnter::Nothing | OnEnter::Leave)
    }

    /// A barrel counts, for what may be in it.
    pub(crate) fn is_trap_or_item(self) -> bool {
        matches!(self.nature().tread, OnEnter::Trap | OnEnter::PickUp)
            || self.nature().hit == Hit::Smash
    }

    pub(crate) fn is_lamp(self) -> bool {
        matches!(self, Self::Torch | Self::Exit)
    }

    pub(crate) fn holds_door_key(self) -> bool {
        matches!(self, Self::DoorKey | Self::KeyBarrel)
    }

    pub(crate) fn is_brick(self) -> bool {
        matches!(self.nature().hit, Hit::Crumble | Hit::Freeze)
    }

    /// Whether any attack clears it away.
    pub(crate) fn is_breakable(self) -> bool {
        self.is_brick() || self.nature().hit == Hit::Smash
    }
}

impl Grid<Tile> {
    /// Whether no wall stands between two cells, going by one corner or the other.
    pub(super) fn has_way_round(&self, from: Cell, to: Cell) -> bool {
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
