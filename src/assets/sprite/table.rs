//! Every picture in `resources/sprites/`, grouped by its subfolder there.
//!
//! A file is a row of square frames. A creature's `_walk` file holds its walk cycle, and must be
//! listed directly after it. Packs refer to a picture by its name, without the group. A new name
//! must include a folder, or it could clash with a custom picture in someone's existing pack.

macro_rules! sprites {
    ($($group:literal { $($variant:ident $name:literal,)* })*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum Sprite {
            $($($variant,)*)*
            /// A pack's custom sprite. Each has two numbers: one for standing, and the next for
            /// walking.
            Own(u8),
        }

        impl Sprite {
            /// The sprite's index in `BUILT_IN`. A pack's custom sprites come after those.
            pub fn index(self) -> usize {
                enum Index {
                    $($($variant,)*)*
                }
                match self {
                    $($(Self::$variant => Index::$variant as usize,)*)*
                    Self::Own(number) => BUILT_IN.len() + usize::from(number),
                }
            }
        }

        /// Each sprite with its name and its file's bytes, in the order of the enum.
        pub(crate) static BUILT_IN: &[(Sprite, &str, &[u8])] = &[
            $($((
                Sprite::$variant,
                $name,
                include_bytes!(concat!("../../../resources/sprites/", $group, "/", $name, ".png")),
            ),)*)*
        ];
    };
}

sprites! {
    "heroes" {
        WizardLeft "wizard0",
        WizardLeftWalk "wizard0_walk",
        WizardRight "wizard1",
        WizardRightWalk "wizard1_walk",
        WizardUp "wizard2",
        WizardUpWalk "wizard2_walk",
        WizardDown "wizard3",
        WizardDownWalk "wizard3_walk",
        Ball "ball",
        ColourBadge "colour_badge",
        KnightLeft "knight0",
        KnightLeftWalk "knight0_walk",
        KnightRight "knight1",
        KnightRightWalk "knight1_walk",
        KnightUp "knight2",
        KnightUpWalk "knight2_walk",
        KnightDown "knight3",
        KnightDownWalk "knight3_walk",
        RangerLeft "duel/ranger0",
        RangerLeftWalk "duel/ranger0_walk",
        RangerRight "duel/ranger1",
        RangerRightWalk "duel/ranger1_walk",
        RangerUp "duel/ranger2",
        RangerUpWalk "duel/ranger2_walk",
        RangerDown "duel/ranger3",
        RangerDownWalk "duel/ranger3_walk",
    }
    "enemies" {
        Gremlin "gremlin",
        GremlinWalk "gremlin_walk",
        Hunter "hunter",
        HunterWalk "hunter_walk",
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
        Guardian "duel/guardian",
        GuardianWalk "duel/guardian_walk",
        Ram "duel/ram",
        RamWalk "duel/ram_walk",
        Wisp "duel/wisp",
        WispWalk "duel/wisp_walk",
        Toad "duel/toad",
        ToadWalk "duel/toad_walk",
    }
    "towers" {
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
    }
    "shots" {
        Slime "slime",
        Fireball "fireball",
        FireballBig "fireball_big",
        FrostBolt "frost_bolt",
        Bone "bone",
        Ember "ember",
        ArrowBolt "siege/bolt_arrow",
        ShellBolt "siege/bolt_shell",
        StormBolt "siege/bolt_storm",
        FeatherBolt "siege/bolt_feather",
        ThornBolt "siege/bolt_thorn",
        StoneBolt "siege/bolt_stone",
        Arrow "duel/arrow",
    }
    "tiles" {
        Brickwall "brickwall",
        BrickwallDestroyed0 "brickwall_destroyed0",
        BrickwallDestroyed1 "brickwall_destroyed1",
        BrickwallDestroyed2 "brickwall_destroyed2",
        BrickwallDestroyed3 "brickwall_destroyed3",
        RuneBrick "rune_brick",
        Exit "exit",
        Door "door",
        Pad "pad",
        ColourBrick "colour_brick",
        Bucket "bucket",
        Lock "lock",
        Devil "devil",
        Inverter "inverter",
        ExitShut "exit_shut",
        Spikes "spikes",
        FireJet "fire_jet",
        SlamWall "slam_wall",
        Crate "crate",
        Barrel "barrel",
        KeyBarrel "key_barrel",
        Gate "siege/gate",
        Keep "siege/keep",
        Rubble "siege/rubble",
        Boulder "duel/boulder",
        Torch "duel/torch",
        SpikeWall "duel/spike_wall",
        FireWall "duel/fire_wall",
        LockedDoor "duel/locked_door",
    }
    "items" {
        Haste "powerup_haste",
        Shield "powerup_shield",
        Freeze "powerup_freeze",
        Slow "powerup_slow",
        Rapid "powerup_rapid",
        Blast "powerup_blast",
        Key "key",
        Gold "gold",
        Heart "heart",
        DoorKey "door_key",
        Treasure "duel/treasure",
    }
    "scenery" {
        Floor "floor",
        Stonewall "stonewall",
        DungeonFloor "dungeon_floor",
        DungeonWall "dungeon_wall",
        Meadow "siege/meadow",
        Thicket "siege/thicket",
        Turf "siege/turf",
        Road "siege/road",
        RoadEdge "siege/road_edge",
        Water "siege/water",
        Shore "siege/shore",
        Rock "duel/rock",
        Dirt "duel/dirt",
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
    "effects" {
        Alert "alert",
        ShieldRing "shield_ring",
        Ice "ice",
        Spark "spark",
        Puff "puff",
        Slash "slash",
        WallSpikes "duel/wall_spikes",
        WallFlame "duel/wall_flame",
    }
    "interface" {
        Font "font",
        Alphabets "alphabets",
        Hud "hud",
        Sword "sword",
        Dash "dash",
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
        ShovelIcon "duel/icon_shovel",
        BowIcon "duel/icon_bow",
        WandIcon "duel/icon_wand",
        ArmourIcon "duel/icon_armour",
        AttackIcon "duel/icon_attack",
        HourglassIcon "duel/icon_hourglass",
        Logo "title/logo",
        Medal "title/medal",
    }
    "stock" {
        StockRock "stock/rock",
        StockGem "stock/gem",
        StockEarth "stock/earth",
        StockApple "stock/apple",
        StockStar "stock/star",
        StockFlower "stock/flower",
        StockMushroom "stock/mushroom",
        StockFish "stock/fish",
        StockLava "stock/lava",
        StockSheep "stock/sheep",
        StockCheese "stock/cheese",
        StockPerson "stock/person",
    }
    "tools" {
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
        Flag "editor/flag",
        ToolSelect "editor/select",
        ToolMirror "editor/mirror",
        ToolPlayFrom "editor/play_from",
        ToolEraser "editor/eraser",
        ToolRecolour "editor/recolour",
    }
}
