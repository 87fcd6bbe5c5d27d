//! What an attack does to a tile, and how a brick crumbles.

use super::trigger::ThingId;
use super::{Cell, Colour, Event, OnHit, Ticks, Tile, World};

const CRUMBLE_IMAGES: u32 = 4;
const TICKS_PER_IMAGE: u32 = 4;
const RUNE_FREEZE: Ticks = Ticks::seconds(5);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Crumbling {
    pub cell: Cell,
    left: Ticks,
}

impl Crumbling {
    const TIME: Ticks = Ticks(CRUMBLE_IMAGES * TICKS_PER_IMAGE);

    /// Returns which of the 4 images to show, counted from 0.
    pub fn image(self) -> usize {
        ((Self::TIME.0 - self.left.0) / TICKS_PER_IMAGE) as usize
    }
}

impl World {
    /// How many bricks have not been hit yet, rune bricks included.
    pub fn bricks(&self) -> usize {
        self.tiles.count(Tile::is_brick) as usize
    }

    /// Applies the hit of a fireball or a sword to a tile. Only a direct hit has a colour.
    pub(super) fn hit_tile(&mut self, cell: Cell, colour: Option<Colour>) {
        self.damage_tile(cell, colour, self.hero_damage(false), Some(ThingId::Hero));
    }

    pub(super) fn damage_tile(
        &mut self,
        cell: Cell,
        colour: Option<Colour>,
        damage: u32,
        attacker: Option<ThingId>,
    ) {
        if self.damage_own_tile(cell, damage, attacker) {
            return;
        }
        match self.tiles[cell].properties().hit {
            OnHit::Crumble => self.crumble(cell),
            OnHit::Freeze => {
                self.crumble(cell);
                for gremlin in &mut self.gremlins {
                    gremlin.freeze_until(self.age.after(RUNE_FREEZE));
                }
                self.events.push(Event::RuneHit(cell));
            }
            OnHit::Smash => self.break_barrel(cell),
            OnHit::Take(own) if Some(own) == colour => self.take_tile(cell),
            OnHit::Take(_) | OnHit::Nothing => {}
        }
    }

    fn crumble(&mut self, cell: Cell) {
        self.set_tile(cell, Tile::Crumbling);
        self.crumbling.push(Crumbling { cell, left: Crumbling::TIME });
        self.events.push(Event::BrickHit(cell));
    }

    pub(super) fn crumble_bricks(&mut self) {
        for brick in &mut self.crumbling {
            brick.left.count_down();
        }
        // All bricks take equally long to crumble, so they fall in the order they were hit.
        while self.crumbling.first().is_some_and(|brick| !brick.left.is_running()) {
            let fallen = self.crumbling.remove(0);
            self.set_tile(fallen.cell, Tile::Floor);
        }
    }
}
