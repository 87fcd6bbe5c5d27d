//! The names of the pictures in `resources/`, and their compiled-in bytes.
//!
//! A file is a row of square frames. A creature's `_walk` file holds its walk cycle, and is
//! listed straight after it.

mod art;
mod bitmap;
pub(crate) mod drawing;
#[cfg(test)]
mod tests;

pub(crate) use art::{Art, OwnSprite, PNG_LIMIT, Pictures, Slot};
pub(crate) use bitmap::Bitmap;

const MOST_FRAMES: u32 = 8;

macro_rules! sprites {
    ($($variant:ident $name:literal,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum Sprite {
            $($variant,)*
            /// One that a pack brings. Each has two numbers: standing, and then walking.
            Own(u8),
        }

        impl Sprite {
            /// Its place in `BUILT_IN`, or in the pack's own sprites after that.
            pub fn index(self) -> usize {
                enum Place {
                    $($variant,)*
                }
                match self {
                    $(Self::$variant => Place::$variant as usize,)*
                    Self::Own(number) => BUILT_IN.len() + usize::from(number),
                }
            }
        }

        /// Each sprite with its file's name and bytes, in the order of the enum.
        pub(crate) static BUILT_IN: &[(Sprite, &str, &[u8])] = &[
            $((Sprite::$variant, $name, include_bytes!(concat!("../resources/", $name, ".png"))),)*
        ];
    };
}

sprites! {
    Font "font",
    Alphabets "alphabets",
    Hud "hud",
    Floor "floor",
    Stonewall "stonewall",
    Brickwall "brickwall",
    BrickwallDestroyed0 "brickwall_destroyed0",
    BrickwallDestroyed1 "brickwall_destroyed1",
    BrickwallDestroyed2 "brickwall_destroyed2",
    BrickwallDestroyed3 "brickwall_destroyed3",
    RuneBrick "rune_brick",
    Exit "exit",
    Door "door",
    Pad "pad",
    WizardLeft "wizard0",
    WizardLeftWalk "wizard0_walk",
    WizardRight "wizard1",
    WizardRightWalk "wizard1_walk",
    WizardUp "wizard2",
    WizardUpWalk "wizard2_walk",
    WizardDown "wizard3",
    WizardDownWalk "wizard3_walk",
    Gremlin "gremlin",
    GremlinWalk "gremlin_walk",
    Hunter "hunter",
    HunterWalk "hunter_walk",
    Alert "alert",
    Slime "slime",
    Fireball "fireball",
    FireballBig "fireball_big",
    FrostBolt "frost_bolt",
    Haste "powerup_haste",
    Shield "powerup_shield",
    Freeze "powerup_freeze",
    Slow "powerup_slow",
    Rapid "powerup_rapid",
    Blast "powerup_blast",
    ShieldRing "shield_ring",
    Ice "ice",
    Spark "spark",
    Puff "puff",
    ColourBrick "colour_brick",
    Bucket "bucket",
    Ball "ball",
    ColourBadge "colour_badge",
    Key "key",
    Lock "lock",
    Devil "devil",
    Inverter "inverter",
    Gold "gold",
    ExitShut "exit_shut",
    DungeonFloor "dungeon_floor",
    DungeonWall "dungeon_wall",
    Slash "slash",
    Sword "sword",
    Dash "dash",
    Heart "heart",
    DoorKey "door_key",
    Spikes "spikes",
    FireJet "fire_jet",
    SlamWall "slam_wall",
    Crate "crate",
    Barrel "barrel",
    KeyBarrel "key_barrel",
    Bone "bone",
    Ember "ember",
    Bat "bat",
    BatWalk "bat_walk",
    Skeleton "skeleton",
    SkeletonWalk "skeleton_walk",
    Archer "archer",
    ArcherWalk "archer_walk",
    Sniper "sniper",
    SniperWalk "sniper_walk",
    Imp "imp",
    ImpWalk "imp_walk",
    Golem "golem",
    GolemWalk "golem_walk",
    Ogre "ogre",
    OgreWalk "ogre_walk",
    Lich "lich",
    LichWalk "lich_walk",
    KnightLeft "knight0",
    KnightLeftWalk "knight0_walk",
    KnightRight "knight1",
    KnightRightWalk "knight1_walk",
    KnightUp "knight2",
    KnightUpWalk "knight2_walk",
    KnightDown "knight3",
    KnightDownWalk "knight3_walk",
    ToolBrush "tool_brush",
    ToolLine "tool_line",
    ToolRectangle "tool_rectangle",
    ToolFill "tool_fill",
    ToolEyedropper "tool_eyedropper",
    ToolHand "tool_hand",
    ToolPlay "tool_play",
    ToolSolve "tool_solve",
    ToolUndo "tool_undo",
    ToolRedo "tool_redo",
    ToolSave "tool_save",
    ToolPalette "tool_palette",

    // Later pictures are in folders, so that none takes a name that a released pack has for its own.
    Meadow "siege/meadow",
    Thicket "siege/thicket",
    Turf "siege/turf",
    Road "siege/road",
    RoadEdge "siege/road_edge",
    Water "siege/water",
    Shore "siege/shore",
    Gate "siege/gate",
    Keep "siege/keep",
    Rubble "siege/rubble",
    ArrowTower "siege/tower_arrow",
    MortarTower "siege/tower_mortar",
    FrostTower "siege/tower_frost",
    StormTower "siege/tower_storm",
    FalconTower "siege/tower_falcon",
    FlameTower "siege/tower_flame",
    ThornTower "siege/tower_thorn",
    MintTower "siege/tower_mint",
    CannonTower "siege/tower_cannon",
    WallTower "siege/tower_wall",
    ArrowBolt "siege/bolt_arrow",
    ShellBolt "siege/bolt_shell",
    StormBolt "siege/bolt_storm",
    FeatherBolt "siege/bolt_feather",
    ThornBolt "siege/bolt_thorn",
    StoneBolt "siege/bolt_stone",
    Grunt "siege/grunt",
    GruntWalk "siege/grunt_walk",
    Runner "siege/runner",
    RunnerWalk "siege/runner_walk",
    Mite "siege/mite",
    MiteWalk "siege/mite_walk",
    Ironhead "siege/ironhead",
    IronheadWalk "siege/ironhead_walk",
    Brute "siege/brute",
    BruteWalk "siege/brute_walk",
    Wasp "siege/wasp",
    WaspWalk "siege/wasp_walk",
    Glider "siege/glider",
    GliderWalk "siege/glider_walk",
    Muncher "siege/muncher",
    MuncherWalk "siege/muncher_walk",
    Slinger "siege/slinger",
    SlingerWalk "siege/slinger_walk",
    Skiff "siege/skiff",
    SkiffWalk "siege/skiff_walk",
    Galleon "siege/galleon",
    GalleonWalk "siege/galleon_walk",
    Warlord "siege/warlord",
    WarlordWalk "siege/warlord_walk",
    Dreadnought "siege/dreadnought",
    DreadnoughtWalk "siege/dreadnought_walk",
    Wyrm "siege/wyrm",
    WyrmWalk "siege/wyrm_walk",
    Coin "siege/coin",
    Star "siege/star",
    Horn "siege/horn",
    Crosshair "siege/crosshair",
    KeepIcon "siege/icon_keep",
    UpgradeIcon "siege/icon_upgrade",
    SellIcon "siege/icon_sell",
    RepairIcon "siege/icon_repair",
    PauseIcon "siege/icon_pause",
    BackIcon "siege/icon_back",
    BookIcon "siege/icon_book",
    Rock "duel/rock",
    Dirt "duel/dirt",
    Boulder "duel/boulder",
    Torch "duel/torch",
    SpikeWall "duel/spike_wall",
    FireWall "duel/fire_wall",
    WallSpikes "duel/wall_spikes",
    WallFlame "duel/wall_flame",
    LockedDoor "duel/locked_door",
    Treasure "duel/treasure",
    Arrow "duel/arrow",
    RangerLeft "duel/ranger0",
    RangerLeftWalk "duel/ranger0_walk",
    RangerRight "duel/ranger1",
    RangerRightWalk "duel/ranger1_walk",
    RangerUp "duel/ranger2",
    RangerUpWalk "duel/ranger2_walk",
    RangerDown "duel/ranger3",
    RangerDownWalk "duel/ranger3_walk",
    Guardian "duel/guardian",
    GuardianWalk "duel/guardian_walk",
    Ram "duel/ram",
    RamWalk "duel/ram_walk",
    Wisp "duel/wisp",
    WispWalk "duel/wisp_walk",
    Toad "duel/toad",
    ToadWalk "duel/toad_walk",
    ShovelIcon "duel/icon_shovel",
    BowIcon "duel/icon_bow",
    WandIcon "duel/icon_wand",
    ArmourIcon "duel/icon_armour",
    AttackIcon "duel/icon_attack",
    HourglassIcon "duel/icon_hourglass",
    Logo "title/logo",
    Medal "title/medal",
    Flag "editor/flag",
    ToolSelect "editor/select",
    ToolMirror "editor/mirror",
    ToolPlayFrom "editor/play_from",
    ToolEraser "editor/eraser",
    ToolRecolour "editor/recolour",
    IceFloor "themes/ice_floor",
    IceWall "themes/ice_wall",
    LibraryFloor "themes/library_floor",
    LibraryWall "themes/library_wall",
    ForgeFloor "themes/forge_floor",
    ForgeWall "themes/forge_wall",
    GardenFloor "themes/garden_floor",
    GardenWall "themes/garden_wall",
    ObservatoryFloor "themes/observatory_floor",
    ObservatoryWall "themes/observatory_wall",
    PalaceFloor "themes/palace_floor",
    PalaceWall "themes/palace_wall",
    CryptFloor "themes/crypt_floor",
    CryptWall "themes/crypt_wall",
}

impl Sprite {
    pub fn own(index: usize) -> Self {
        Self::Own(2 * index as u8)
    }

    pub fn named(name: &str) -> Option<Self> {
        BUILT_IN
            .iter()
            .find(|&&(sprite, known, _)| {
                known.eq_ignore_ascii_case(name) && sprite.sheet_size().is_none()
            })
            .map(|&(sprite, ..)| sprite)
    }

    /// The built-in pictures made for the same use as this one: shots, towers, or else creatures.
    pub fn alike(self) -> impl Iterator<Item = &'static str> {
        let is = |sprite: Self, prefix| BUILT_IN[sprite.index()].1.starts_with(prefix);
        let is_shot = move |sprite| {
            matches!(sprite, Self::Slime | Self::Bone | Self::Ember) || is(sprite, "siege/bolt")
        };
        let is_alike = move |other: Self| match self {
            _ if is_shot(self) => is_shot(other),
            Self::ArrowTower => is(other, "siege/tower"),
            _ => other.walking() != other,
        };
        BUILT_IN.iter().filter(move |&&(other, ..)| is_alike(other)).map(|&(_, name, _)| name)
    }

    /// The walk cycle that goes with it, or itself if it has none.
    pub fn walking(self) -> Self {
        if let Self::Own(number) = self {
            return Self::Own(number | 1);
        }
        let is_walk = |name: &str| name.strip_suffix("_walk") == Some(BUILT_IN[self.index()].1);
        BUILT_IN
            .get(self.index() + 1)
            .filter(|(_, name, _)| is_walk(name))
            .map_or(self, |&(walk, ..)| walk)
    }

    /// The one size of a picture that holds letters.
    fn sheet_size(self) -> Option<(u32, u32)> {
        match self {
            Self::Logo => Some((92, 22)),
            Self::Font => Some((128, 98)),
            Self::Alphabets => Some((256, 224)),
            _ => None,
        }
    }

    /// In pixels.
    pub fn longest_side(self) -> u32 {
        match self {
            Self::Slash => 60,
            Self::Ogre | Self::OgreWalk | Self::Lich | Self::LichWalk | Self::Own(_) => 32,
            Self::Warlord | Self::WarlordWalk | Self::Wyrm | Self::WyrmWalk => 32,
            Self::Dreadnought | Self::DreadnoughtWalk | Self::Keep => 32,
            Self::Guardian | Self::GuardianWalk => 32,
            _ => 20,
        }
    }

    /// How many frames a PNG of this size holds, or why it cannot stand for this sprite.
    pub fn frames_in(self, width: u32, height: u32) -> Result<usize, String> {
        let side = self.longest_side();
        let expected = match self.sheet_size() {
            Some(size) if (width, height) == size => return Ok(1),
            Some((width, height)) => format!("{width}x{height}"),
            _ if (1..=side).contains(&width) && (1..=side).contains(&height) => return Ok(1),
            _ if (1..=side).contains(&height)
                && width % height == 0
                && (1..=MOST_FRAMES).contains(&(width / height)) =>
            {
                return Ok((width / height) as usize);
            }
            _ => format!("at most {side}x{side}, or a row of up to {MOST_FRAMES} such squares"),
        };
        Err(format!("it is {width}x{height} pixels, expected {expected}"))
    }
}
