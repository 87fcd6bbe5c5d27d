//! What interrupts an enemy's walk: a boss attack, or being knocked back.

use crate::world::gremlin::EnemyContext;
use crate::world::{
    BossAttack, Direction, Event, Gremlin, Point, Shot, ShotKind, Speed, TILE, Ticks,
};

pub(in crate::world) const ATTACK_COOLDOWN: Ticks = Ticks::seconds(3);
const WIND_UP: Ticks = Ticks(50);
const REST: Ticks = Ticks(50);
const KNOCKBACK: u8 = 40;
pub(crate) const CHARGE: u8 = 160;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum EnemyState {
    Roaming,
    /// A boss shows a warning before it attacks.
    WindingUp(Ticks),
    /// In these two states the enemy slides along its heading. The number is the pixels left.
    Charging(u8),
    KnockedBack(u8),
    Resting(Ticks),
    /// The enemy is part of a siege wave, and the siege rules move it.
    Marching,
}

impl EnemyState {
    pub fn name(self) -> &'static str {
        match self {
            Self::Roaming => "roaming",
            Self::WindingUp(_) => "winding_up",
            Self::Charging(_) => "charging",
            Self::KnockedBack(_) => "reeling",
            Self::Resting(_) => "resting",
            Self::Marching => "marching",
        }
    }
}

/// Returns the start and direction of each shot of a volley: 3 side by side in each direction.
pub(crate) fn volley(from: Point) -> impl Iterator<Item = (Point, Direction)> {
    Direction::ALL.into_iter().flat_map(move |direction| {
        [-TILE, 0, TILE].map(|offset| (from.moved(direction.perpendicular(), offset), direction))
    })
}

impl Gremlin {
    /// A boss is not knocked back during its attack, or the sword could always interrupt it.
    pub(in crate::world) fn knock_back(&mut self, direction: Direction) {
        if matches!(self.stance, EnemyState::Roaming | EnemyState::KnockedBack(_)) {
            self.position = self.position.in_lane(direction);
            self.heading = Some(direction);
            self.stance = EnemyState::KnockedBack(KNOCKBACK);
        }
    }

    /// Starts a boss attack if one is due. Call it on whole tiles only, so attacks follow the grid.
    pub(in crate::world) fn try_start_attack(&mut self, context: &mut EnemyContext) -> bool {
        let begins = self.is_alert
            && self.attacks_at <= context.now
            && context.level.breed(self.breed).boss_attack.is_some();
        if begins {
            self.heading = Some(self.position.direction_to(context.wizard));
            self.stance = EnemyState::WindingUp(WIND_UP);
            context.events.push(Event::BossWarned);
        }
        begins
    }

    /// Runs one tick for an enemy that is not roaming.
    #[cold]
    pub(in crate::world) fn update_action(&mut self, context: &mut EnemyContext) {
        self.stance = match self.stance {
            EnemyState::WindingUp(Ticks(left @ 2..)) => EnemyState::WindingUp(Ticks(left - 1)),
            EnemyState::WindingUp(_) => self.release_attack(context),
            EnemyState::Charging(pixels) => {
                self.slide(pixels, context).map_or(EnemyState::Resting(REST), EnemyState::Charging)
            }
            EnemyState::KnockedBack(pixels) => {
                self.slide(pixels, context).map_or(EnemyState::Roaming, EnemyState::KnockedBack)
            }
            EnemyState::Resting(Ticks(left @ 2..)) => EnemyState::Resting(Ticks(left - 1)),
            EnemyState::Resting(_) | EnemyState::Roaming => EnemyState::Roaming,
            EnemyState::Marching => EnemyState::Marching,
        };
    }

    fn release_attack(&mut self, context: &mut EnemyContext) -> EnemyState {
        let breed = context.level.breed(self.breed);
        self.attacks_at = context.now.after(self.boosts.reload(ATTACK_COOLDOWN));
        if let Some(attack) = breed.boss_attack {
            context.events.push(Event::BossAttacked(attack));
        }
        if breed.boss_attack == Some(BossAttack::Charge) {
            return EnemyState::Charging(CHARGE);
        }
        for (from, direction) in volley(self.position) {
            if !context.tiles[from.cell()].stops_shots() {
                context.slimes.push(Shot::new(ShotKind::Thrown(self.breed), from, direction));
            }
        }
        EnemyState::Resting(REST)
    }

    /// Returns the pixels left to slide, or `None` once stopped. A slide ends on a whole tile.
    fn slide(&mut self, mut pixels: u8, context: &EnemyContext) -> Option<u8> {
        let direction = self.heading?;
        for _ in 0..Speed::FASTEST.0 / Speed::ONE_PIXEL.0 {
            if let Some(cell) = self.position.whole_cell() {
                if pixels < TILE as u8 / 2 || !context.is_open(cell.neighbour(direction)) {
                    return None;
                }
            }
            self.position = self.position.moved(direction, 1);
            pixels = pixels.saturating_sub(1);
        }
        Some(pixels)
    }
}
