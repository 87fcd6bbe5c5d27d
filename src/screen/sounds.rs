//! Which event in the world makes which sound.

use crate::assets::sound::{OwnSound, Sound};
use crate::world::siege::SiegeEvent;
use crate::world::trigger::TriggerSound;
use crate::world::{BossAttack, Event, ShotKind, Tile};

/// `own` is the pack's table of sounds.
pub(crate) fn sound_of(event: Event, own: &[OwnSound]) -> Option<Sound> {
    Some(match event {
        Event::Cast(ShotKind::Frost) => Sound::FrostCast,
        Event::Cast(ShotKind::Arrow(_)) => Sound::ArrowShot,
        Event::Cast(_) => Sound::Cast,
        Event::Thrown => Sound::Throw,
        Event::ShotHit { kind: ShotKind::Thrown(_) | ShotKind::Own { .. }, .. }
        | Event::EnemySpawned(_)
        | Event::LostByTrigger
        | Event::LivesSet(_)
        | Event::Removed(_)
        | Event::LevelBegan => return None,
        Event::Changed(_) | Event::Pushed(_) => Sound::Push,
        Event::SentTo(_) => Sound::Door,
        Event::Paid(..) => Sound::Coins,
        Event::SoundPlayed(cue) => sound_of_cue(cue, own)?,
        Event::ShotHit { .. } => Sound::Fizzle,
        Event::BrickHit(_) => Sound::Crumble,
        Event::RuneHit(_) | Event::Frosted(_) => Sound::Freeze,
        Event::Blasted(_) => Sound::Boom,
        Event::Deflected(_) => Sound::Clank,
        Event::EnemyHit(_) => Sound::EnemyHit,
        Event::Teleported { .. } => Sound::Door,
        Event::PowerupShown(_) => Sound::Appear,
        Event::PowerupTaken(_) => Sound::Pickup,
        Event::Hurt(_) => Sound::Wound,
        Event::LifeLost => Sound::Death,
        Event::LifeEarned => Sound::ExtraLife,
        Event::Hurry => Sound::Hurry,
        Event::Bounced => Sound::Bounce,
        Event::Swung { .. } => Sound::Swing,
        Event::Dashed => Sound::Dash,
        Event::Noticed => Sound::Notice,
        Event::EnemyDied(_) => Sound::EnemyDied,
        Event::BossWarned => Sound::WindUp,
        Event::BossAttacked(BossAttack::Charge) => Sound::Charge,
        Event::BossAttacked(BossAttack::Volley) => Sound::Volley,
        Event::Touched(tile, _) | Event::TrapFired(tile, _) => sound_of_tile(tile),
        Event::Siege(event) => return sound_of_siege(event),
        Event::LevelWon(_) => Sound::LevelWon,
        Event::GameWon => Sound::GameWon,
        Event::GameOver => Sound::GameOver,
    })
}

fn sound_of_cue(cue: TriggerSound, own: &[OwnSound]) -> Option<Sound> {
    Some(match cue {
        TriggerSound::Alarm => Sound::Alarm,
        TriggerSound::Boom => Sound::Boom,
        TriggerSound::Cheer => Sound::Cheer,
        TriggerSound::Chime => Sound::DoorKey,
        TriggerSound::Coins => Sound::Gold,
        TriggerSound::Door => Sound::Door,
        TriggerSound::Horn => Sound::Horn,
        TriggerSound::Roar => Sound::WindUp,
        TriggerSound::Slam => Sound::Slam,
        TriggerSound::Own(index) => Sound::Own(*own.get(usize::from(index))?),
    })
}

fn sound_of_siege(event: SiegeEvent) -> Option<Sound> {
    Some(match event {
        SiegeEvent::Built(_) => Sound::Build,
        SiegeEvent::Upgraded(_) => Sound::Upgrade,
        SiegeEvent::Repaired(_) => Sound::Repair,
        SiegeEvent::Sold(_) | SiegeEvent::Earned { .. } => Sound::Coins,
        SiegeEvent::TowerFell(_) => Sound::Crumble,
        SiegeEvent::TowerFired { slows: true, .. } => Sound::Tinkle,
        SiegeEvent::TowerFired { is_heavy: true, .. } => Sound::Thump,
        SiegeEvent::TowerFired { .. } => Sound::Twang,
        SiegeEvent::Landed { splash: 1.., slows: false, .. } => Sound::Burst,
        SiegeEvent::Landed { .. } | SiegeEvent::KeepFell => return None,
        SiegeEvent::MarcherAttacked { .. } => Sound::Clank,
        SiegeEvent::MarcherDefeated(_) | SiegeEvent::GaveUp(_) => Sound::Pop,
        SiegeEvent::KeepHit(_) => Sound::Alarm,
        SiegeEvent::WaveBegan => Sound::Horn,
        SiegeEvent::WaveCleared => Sound::Cheer,
        SiegeEvent::KnockedOut => Sound::Wound,
    })
}

fn sound_of_tile(tile: Tile) -> Sound {
    match tile {
        Tile::Bucket(_) => Sound::Paint,
        Tile::Key => Sound::Key,
        Tile::Lock | Tile::LockedDoor => Sound::Unlock,
        Tile::Devil => Sound::Devil,
        Tile::Inverter => Sound::Invert,
        Tile::Gold => Sound::Gold,
        Tile::Heart => Sound::Heart,
        Tile::DoorKey => Sound::DoorKey,
        Tile::Spikes | Tile::SpikeWall => Sound::Spikes,
        Tile::FireJet | Tile::FireWall => Sound::Flame,
        Tile::SlamWall | Tile::Slammed => Sound::Slam,
        Tile::Crate => Sound::Push,
        Tile::Barrel | Tile::KeyBarrel => Sound::Splinter,
        _ if tile.is_wall() => Sound::Take,
        _ => Sound::Pickup,
    }
}
