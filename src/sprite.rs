//! The names of the pictures in `resources/`, and their compiled-in bytes.
//!
//! A file is a row of square frames. A creature's `_walk` file holds its walk cycle.

use std::path::PathBuf;

const MOST_FRAMES: u32 = 8;
const FONT_SIZE: (u32, u32) = (128, 98);

/// Where to look for pictures that take the place of the built-in ones.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Art {
    /// A pack's folder. Its pictures are in `resources` there.
    pub folder: Option<PathBuf>,
}

macro_rules! sprites {
    ($($variant:ident $name:literal,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum Sprite {
            $($variant,)*
        }

        /// Each sprite with its file's name and bytes, in the order of the enum.
        pub(crate) static BUILT_IN: &[(Sprite, &str, &[u8])] = &[
            $((Sprite::$variant, $name, include_bytes!(concat!("../resources/", $name, ".png"))),)*
        ];
    };
}

sprites! {
    Font "font",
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
    WizardRight "wizard1",
    WizardUp "wizard2",
    WizardDown "wizard3",
    WizardLeftWalk "wizard0_walk",
    WizardRightWalk "wizard1_walk",
    WizardUpWalk "wizard2_walk",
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
}

impl Sprite {
    /// Its file's name, without `.png`.
    pub fn name(self) -> &'static str {
        BUILT_IN[self as usize].1
    }

    /// The walk cycle that goes with it, or itself if it has none.
    pub fn walking(self) -> Self {
        let is_walk = |name: &str| name.strip_suffix("_walk") == Some(self.name());
        BUILT_IN.iter().find(|(_, name, _)| is_walk(name)).map_or(self, |&(walk, ..)| walk)
    }

    /// How many frames a PNG of this size holds, or why it cannot stand for this sprite.
    pub fn frames_in(self, width: u32, height: u32) -> Result<usize, String> {
        let side = 20;
        let expected = match self {
            Self::Font if (width, height) == FONT_SIZE => return Ok(1),
            Self::Font => format!("{}x{}", FONT_SIZE.0, FONT_SIZE.1),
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
