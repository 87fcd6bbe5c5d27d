//! What the builder draws: marks on the map, the faces of its buttons, and tips.

use super::controls::WAVE_BUTTON;
use super::facts::{self, Fact};
use super::{Builder, Chosen, FIELD};
use crate::assets::sprite::Sprite;
use crate::draw::colours::{self, ACCENT, BAD, GOOD, QUIET, TEXT};
use crate::draw::{
    self, BOTTOM_ROW, Canvas, HUD, LINE_HEIGHT, Line, MAP, Picture, Rect, Style, TOP_ROW,
};
use crate::game::Game;
use crate::text::{shortened, titled};
use crate::world::siege::{Siege, Tower, TowerKindId};
use crate::world::{Direction, HudItem, Point, Power, TILE, Ticks, Tile, World};

const CARD_COLUMNS: usize = 32;
const MOST_GROUPS_SHOWN: usize = 12;

impl Builder {
    pub(super) fn frame(&self) -> u64 {
        draw::frames_in(self.age)
    }

    /// Draws routes, ranges, the tower that would be built, and the cursor.
    pub(super) fn draw_marks(
        &self,
        screen: &mut dyn Canvas,
        world: &World,
        siege: &Siege,
        shows_wave: bool,
        is_on_panel: bool,
    ) {
        let view = self.view;
        let pointed = self.pointed_cell().filter(|_| !is_on_panel);
        let site = pointed.filter(|&cell| {
            world.tiles[cell] != Tile::Tower
                && !self.would_aim(cell, world, siege)
                && !world.has_clickable_thing(cell)
        });
        let coming = siege.next_wave().map_or(&[][..], |wave| &wave.groups);
        let shows_routes = !siege.waves.is_under_way() || shows_wave;
        if let (Chosen::Kind(kind), Some(cell)) = (self.chosen, site) {
            let rank = &siege.kinds[kind.0].ranks[0];
            let routes = siege.routes_with_tower(cell, world);
            let is_allowed = routes.is_ok() && siege.can_buy(kind, world.age).is_ok();
            let colour = if is_allowed { colours::CREAM } else { colours::RED };
            let current = siege.plan.wave(siege.waves.begun).filter(|_| siege.waves.is_under_way());
            let groups = coming.iter().chain(current.iter().flat_map(|wave| &wave.groups));
            draw::siege::routes(
                &mut view.on(screen),
                world,
                routes.as_ref().unwrap_or(&siege.routes),
                groups,
                self.frame(),
            );
            draw::siege::range(screen, view, &siege.kinds[kind.0], rank, cell, colour);
            view.on(screen)
                .sprite(Picture::of(rank.sprite).tinted(colour.faded(190)), cell.position());
        } else if shows_routes {
            draw::siege::routes(
                &mut view.on(screen),
                world,
                &siege.routes,
                coming.iter(),
                self.frame(),
            );
        }
        if shows_routes {
            draw::siege::next_wave_labels(screen, world, coming, self.view);
        }
        if let Some(tower) = self.active_tower(siege) {
            draw::siege::range(
                screen,
                view,
                &siege.kinds[tower.kind.0],
                siege.rank_of(tower),
                tower.cell,
                colours::CREAM,
            );
            screen.outline(self.view.tile_at(tower.cell.position()).grown(2), 2, colours::GOLD);
        }
        if let Some(cell) = pointed {
            if self.has_cursor {
                screen.outline(self.view.tile_at(cell.position()).grown(3), 4, colours::INK);
            }
            let thickness = if self.has_cursor { 2 } else { 1 };
            screen.outline(
                self.view.tile_at(cell.position()).grown(thickness),
                thickness,
                colours::CREAM,
            );
        }
    }
}

pub(super) fn tower_panel(
    canvas: &mut dyn Canvas,
    tower: &Tower,
    facts: &[Fact],
    area: Rect,
    siege: &Siege,
) {
    let kind = &siege.kinds[tower.kind.0];
    draw::panel(canvas, area);
    let picture = Picture::of(siege.rank_of(tower).sprite).frame(tower.rank);
    Line::at(canvas, area.at(8, 8)).icon(picture).text(&shortened(&titled(&kind.name), 15), ACCENT);
    if kind.ranks.len() > 1 {
        let rank = format!("rank {}/{}", tower.rank + 1, kind.ranks.len());
        canvas.text_ending_at(&rank, area.at(area.width - 8, 8), QUIET);
    }
    draw_facts(canvas, facts, area.at(10, 30));
}

/// Outlines a button of the bar, and puts a lesson above it.
pub(super) fn point_at(canvas: &mut dyn Canvas, button: Rect, words: &str, frame: u64) {
    let pulse = [0, 1, 2, 3, 2, 1][frame as usize / 6 % 6];
    canvas.outline(button.grown(pulse), 3, colours::GOLD);
    let area = above(button, ACCENT.width(words) + 40, 26);
    draw::panel(canvas, area);
    Line::at(canvas, area.at(10, 6)).text("↓ ", ACCENT).text(words, ACCENT);
}

/// Draws the strips at the top and bottom of the map, and the coins and the keep beside the shop.
pub(crate) fn draw_status(canvas: &mut dyn Canvas, game: &Game) {
    let world = game.world();
    let Some(siege) = world.siege.as_deref() else { return };
    draw::strips(canvas);
    canvas.rectangle(HUD, colours::PANEL);
    let name = world.level.name.as_deref().unwrap_or_default();
    let wave = world.reword(&format!("Wave {}", draw::wave_count(siege)));
    let mut line = Line::at(canvas, TOP_ROW.at(8, 4));
    let shows = |gauge| world.level.rules.shows(gauge);
    line.text(&wave, ACCENT).gap();
    let room = 45_usize.saturating_sub(wave.chars().count()).min(35);
    if shows(HudItem::Level) {
        line.text(&shortened(&format!("Level {} {name}", draw::level_number(game)), room), TEXT);
    }
    let mut line = Line::at(canvas, TOP_ROW.at(396, 3));
    if shows(HudItem::Lives) {
        line.icon(Picture::of(draw::hero_sprite(world.wizard.hero, Direction::Right)));
        line.text(&format!("×{}", game.lives()), TEXT).space(6);
    }
    for cooldown in world.cooldowns().filter(|_| shows(HudItem::Powers)) {
        if let Power::Spell(id) = cooldown.power {
            line.icon(Picture::of(id.spell().sprite)).bar(24, cooldown.charge(), colours::ICE);
        }
    }
    let keep_style = [BAD, ACCENT, TEXT][siege.stars() as usize - 1];
    for (top, icon, amount, style) in
        [(6, Sprite::Coin, siege.coins, ACCENT), (34, Sprite::KeepIcon, siege.keep, keep_style)]
    {
        let amount = amount.to_string();
        canvas.sprite(Picture::of(icon), HUD.at(6, top));
        match amount.len() {
            ..=4 => canvas.text(&amount, HUD.at(32, top - 3), style.scaled(2)),
            _ => canvas.text(&amount, HUD.at(27, top + 4), style),
        }
    }
}

pub(super) fn card(
    canvas: &mut dyn Canvas,
    kind: TowerKindId,
    key: &str,
    area: Rect,
    siege: &Siege,
    now: Ticks,
) {
    let rank = &siege.kinds[kind.0].ranks[0];
    let is_affordable = rank.cost <= siege.coins;
    let picture = Picture::of(rank.sprite).scaled(2);
    let dimmed = picture.tinted(colours::MIST.faded(130));
    canvas.sprite(if is_affordable { picture } else { dimmed }, area.at(11, 11));
    let left = siege.recharge_left(kind, now);
    if left.is_running() {
        // A shadow covers the card, and the card fills up from the bottom.
        let whole = siege.kinds[kind.0].recharge;
        let height = (u64::from(left.0) * area.height as u64).div_ceil(whole.0.into()) as i32;
        canvas.rectangle(Rect { height, ..area }, colours::INK.faded(190));
        canvas.rectangle(Rect { y: area.y + height - 1, height: 1, ..area }, colours::ICE);
    }
    canvas.text(&shortened(key, 4), area.at(3, 2), QUIET);
    let cost = shortened(&rank.cost.to_string(), 5);
    canvas.centred_text(
        &cost,
        area.at(area.width / 2, 42),
        if is_affordable { ACCENT } else { BAD },
    );
}

pub(super) fn wave_button(
    canvas: &mut dyn Canvas,
    key: &str,
    area: Rect,
    world: &World,
    siege: &Siege,
) {
    let Some(wave) = siege.next_wave() else {
        return canvas.centred_text(
            &world.reword("The last wave!"),
            area.at(area.width / 2, 22),
            ACCENT,
        );
    };
    let label = match siege.waves.countdown {
        Some(left) => format!("Next in {} s", left.whole_seconds()),
        None => world.reword(&format!("Call wave {}", siege.waves.begun + 1)),
    };
    let mut line = Line::at(canvas, area.at(6, 7));
    line.icon(Picture::of(Sprite::Horn))
        .text(key, ACCENT)
        .space(8)
        .text(&shortened(&label, if siege.early_bonus() > 0 { 15 } else { 19 }), TEXT);
    if siege.early_bonus() > 0 {
        let bonus = format!("+{}", siege.early_bonus());
        canvas.text_ending_at(&bonus, area.at(area.width - 6, 7), GOOD);
    }
    let mut line = Line::at(canvas, area.at(6, 35));
    for (sprite, count) in draw::siege::enemy_counts(world, &wave.groups, None).into_iter().take(4)
    {
        line.icon(Picture::of(sprite)).text(&count.to_string(), TEXT).space(8);
    }
}

fn draw_facts(canvas: &mut dyn Canvas, facts: &[Fact], at: Point) {
    for (row, fact) in (0..).zip(facts) {
        let at = at + Point::new(0, row * LINE_HEIGHT);
        canvas.text(fact.label, at, QUIET);
        let mut line = Line::at(canvas, at + Point::new(60, 0));
        line.text(&fact.now, TEXT);
        if let Some(next) = &fact.next {
            line.text(&format!(" → {next}"), GOOD);
        }
    }
}

/// A box of this size over a button of the bar.
fn above(button: Rect, width: i32, height: i32) -> Rect {
    Rect::new(button.x.min(MAP.width - width - 6), BOTTOM_ROW.y - height - 6, width, height)
}

pub(super) fn card_tip(canvas: &mut dyn Canvas, kind: TowerKindId, card: Rect, siege: &Siege) {
    let kind = &siege.kinds[kind.0];
    let rank = &kind.ranks[0];
    let mut help = draw::wrapped(rank.help.as_deref().unwrap_or_default(), CARD_COLUMNS);
    help.truncate(6);
    let facts = facts::of_kind(kind, siege);
    let lines = (help.len() + facts.len()) as i32;
    let area = above(card, 276, 38 + lines * LINE_HEIGHT);
    draw::panel(canvas, area);
    canvas.text(&titled(&kind.name), area.at(10, 7), ACCENT);
    let cost = rank.cost.to_string();
    Line::at(canvas, area.at(area.width - 32 - TEXT.width(&cost), 7))
        .icon(Picture::of(Sprite::Coin))
        .text(&cost, ACCENT);
    draw::paragraph(canvas, &help, area.at(10, 28), TEXT);
    draw_facts(canvas, &facts, area.at(10, 32 + help.len() as i32 * LINE_HEIGHT));
}

pub(super) fn wave_tip(canvas: &mut dyn Canvas, world: &World, siege: &Siege) {
    let Some(wave) = siege.next_wave() else { return };
    let mut rows: Vec<(Sprite, String)> = Vec::new();
    for group in wave.groups.iter().take(MOST_GROUPS_SHOWN) {
        let words = shortened(&facts::of_group(group, siege, &world.level), 70);
        rows.push((world.level.breed(group.breed).sprite, words));
    }
    if wave.reward > 0 {
        rows.push((
            Sprite::Coin,
            format!("{} when it is beaten", facts::coins(wave.reward, world)),
        ));
    }
    let width = rows.iter().map(|(_, words)| TEXT.width(words)).max().unwrap_or(0) + 52;
    let area = above(
        Rect { x: MAP.width - width - 90, ..WAVE_BUTTON },
        width,
        10 + 26 * rows.len() as i32,
    );
    draw::panel(canvas, area);
    for (row, (sprite, words)) in (0..).zip(rows) {
        Line::at(canvas, area.at(12, 11 + 26 * row))
            .icon(Picture::of(sprite))
            .space(6)
            .text(&words, TEXT);
    }
}

/// Shows words across the top of the map, under the goals if there are any.
pub(crate) fn banner(canvas: &mut dyn Canvas, words: &str, world: &World, style: Style) {
    let goals = world.level.goals().take(draw::goal::MOST_SHOWN).count() as i32;
    draw::banner(canvas, words, FIELD.y + 8 + goals * TILE, style);
}
