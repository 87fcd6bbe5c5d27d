//! The config's settings for how a level looks. No rule reads them.

use super::Colour;
use super::trigger::VariableId;
use crate::assets::sprite::Sprite;
use crate::text::names::names;

/// What a hero has bought, for drawing the armour and the weapon.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Outfit {
    /// How many pieces of armour the hero has.
    pub armour: u32,
    pub attack: u32,
    /// The scarf's colour shows whose hero this is.
    pub scarf: Colour,
}

/// A theme's sprites, each with the RGB colour that represents it in a thumbnail.
pub(crate) struct ThemeSprites {
    /// `None` means that the floor is drawn in plain `floor_colour`.
    pub floor: Option<Sprite>,
    pub floor_colour: [u8; 3],
    pub wall: Sprite,
    pub wall_colour: [u8; 3],
}

macro_rules! themes {
    ($($variant:ident $name:literal:
        $floor:expr, $floor_colour:expr, $wall:expr, $wall_colour:expr;)*) => {
        /// The look of floor, stone, turf and roads.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum Theme {
            $($variant,)*
        }

        names!(pub Theme { $($variant $name,)* });

        impl Theme {
            pub fn sprites(self) -> ThemeSprites {
                use Sprite::*;
                match self {
                    $(Self::$variant => ThemeSprites {
                        floor: $floor,
                        floor_colour: $floor_colour,
                        wall: $wall,
                        wall_colour: $wall_colour,
                    },)*
                }
            }
        }
    };
}

// Creatures have dark outlines, so no floor may be dark. `draw/contrast_tests.rs` checks that.
themes! {
    Classic "classic":         None,                   [191, 153, 114], Stonewall,       [ 92,  92, 108];
    Dungeon "dungeon":         Some(DungeonFloor),     [138, 136, 152], DungeonWall,     [ 48,  74,  72];
    Meadow "meadow":           Some(Meadow),           [168, 176, 108], Thicket,         [ 34,  62,  52];
    Cavern "cavern":           Some(Dirt),             [164, 136, 102], Rock,            [ 40,  34,  42];
    Ice "ice":                 Some(IceFloor),         [188, 220, 234], IceWall,         [ 53, 105, 159];
    Library "library":         Some(LibraryFloor),     [207, 171, 120], LibraryWall,     [ 66,  48,  44];
    Forge "forge":             Some(ForgeFloor),       [176, 148, 128], ForgeWall,       [ 62,  36,  38];
    Garden "garden":           Some(GardenFloor),      [214, 207, 162], GardenWall,      [ 48, 102,  52];
    Observatory "observatory": Some(ObservatoryFloor), [154, 164, 198], ObservatoryWall, [ 32,  38,  90];
    Palace "palace":           Some(PalaceFloor),      [230, 209, 197], PalaceWall,      [ 20,  84,  96];
    Crypt "crypt":             Some(CryptFloor),       [134, 152, 138], CryptWall,       [ 50,  54,  66];
    Autumn "autumn":           Some(AutumnFloor),      [214, 190, 120], AutumnWall,      [112,  52,  34];
    Snow "snow":               Some(SnowFloor),        [176, 200, 222], SnowWall,        [ 44,  82,  96];
    Swamp "swamp":             Some(SwampFloor),       [160, 164, 118], SwampWall,       [ 40,  52,  40];
    Beach "beach":             Some(BeachFloor),       [196, 170, 128], BeachWall,       [ 36,  96,  60];
    Volcano "volcano":         Some(ForgeFloor),       [176, 148, 128], ForgeWall,       [ 62,  36,  38];
    Night "night":             Some(NightFloor),       [150, 160, 190], NightWall,       [ 28,  36,  70];
}

/// The look of a siege's turf and roads. The colours are for a thumbnail.
pub(crate) struct Landscape {
    pub turf: Sprite,
    pub turf_colour: [u8; 3],
    pub road: Sprite,
    pub road_colour: [u8; 3],
    /// The rim of turf that hangs over a road.
    pub edge: Sprite,
}

impl Theme {
    #[rustfmt::skip]
    pub fn landscape(self) -> Landscape {
        use Sprite::*;
        let (turf, turf_colour, road, road_colour, edge) = match self {
            Self::Autumn  => (AutumnTurf,  [170, 150,  66], AutumnRoad,  [160, 124,  96], AutumnEdge),
            Self::Snow    => (SnowTurf,    [226, 236, 244], SnowRoad,    [160, 140, 132], SnowEdge),
            Self::Swamp   => (SwampTurf,   [122, 144,  84], SwampRoad,   [158, 134, 100], SwampEdge),
            Self::Beach   => (BeachTurf,   [232, 208, 146], BeachRoad,   [176, 134,  96], BeachEdge),
            Self::Volcano => (VolcanoTurf, [144, 134, 138], VolcanoRoad, [186, 128,  92], VolcanoEdge),
            Self::Night   => (NightTurf,   [104, 142, 162], NightRoad,   [150, 132, 156], NightEdge),
            _             => (Turf,        [ 70, 130,  72], Road,        [160, 124,  94], RoadEdge),
        };
        Landscape { turf, turf_colour, road, road_colour, edge }
    }
}

/// Something that the HUD can show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum HudItem {
    Lives,
    Level,
    Score,
    Items,
    Powers,
    Keys,
    Goal,
    Clock,
    Enemies,
    Bricks,
}

names!(pub HudItem {
    Lives "lives", Level "level", Score "score", Items "items", Powers "powers", Keys "keys",
    Goal "goal", Clock "clock", Enemies "enemies", Bricks "bricks",
});

/// What a level's HUD shows.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Hud {
    pub items: Vec<HudItem>,
    pub variables: Vec<VariableId>,
}

impl HudItem {
    pub const DEFAULT: [Self; 7] =
        [Self::Lives, Self::Level, Self::Score, Self::Items, Self::Powers, Self::Keys, Self::Goal];
}
