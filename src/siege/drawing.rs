//! What the builder draws: marks on the map, the faces of its buttons, and tips.

use super::controls::WAVE_BUTTON;
use super::facts::{self, Fact};
use super::player::{Chosen, Controls, Player};
use super::{Builder, FIELD};
use crate::assets::sprite::Sprite;
use crate::draw::colours::{self, ACCENT, BAD, GOOD, QUIET, TEXT};
use crate::draw::{
    self, BOTTOM_ROW, Canvas, HUD, LINE_HEIGHT, Line, MAP, Picture, Rect, Style, TOP_ROW,
};
use crate::game::Game;
use crate::text::{shortened, titled};
use crate::world::siege::{Siege, Tower, TowerKindId};
use crate::world::{Cell, Direction, HudItem, Point, Power, TILE, Ticks, Tile, World};

const CARD_COLUMNS: usize = 32;
const MOST_GROUPS_SHOWN: usize = 12;
const LABEL_WIDTH: i32 = 20;

impl Builder {
    pub(super) fn frame(&self) -> u64 {
        draw::frames_in(self.age)
    }

    /// Draws the routes, and each player's range, cursor and the tower that they would build.
    pub(super) fn draw_marks(
        &self,
        screen: &mut dyn Canvas,
        world: &World,
        siege: &Siege,
        shows_wave: bool,
        is_mouse_on_panel: bool,
    ) {
        let view = self.view;
        let pointed = |player: &Player| {
            player.pointed_cell().filter(|_| player.has_cursor || !is_mouse_on_panel)
        };
        let coming = siege.next_wave().map_or(&[][..], |wave| &wave.groups);
        let shows_routes = !siege.waves.is_under_way() || shows_wave;
        let mut has_site = false;
        for player in self.players() {
            let site = pointed(player).filter(|&cell| {
                world.tiles[cell] != Tile::Tower
                    && !player.would_aim(cell, world, siege)
                    && !world.has_clickable_thing(cell)
            });
            if let (Chosen::Kind(kind), Some(cell)) = (player.chosen, site) {
                self.draw_site(screen, kind, cell, world, siege);
                has_site = true;
            }
        }
        if shows_routes && !has_site {
            let canvas = &mut view.on(screen);
            draw::siege::routes(canvas, world, &siege.routes, coming.iter(), self.frame());
        }
        if shows_routes {
            draw::siege::next_wave_labels(screen, world, coming, view);
        }
        for player in self.players() {
            if let Some(tower) = player.active_tower(siege) {
                let (kind, rank) = (&siege.kinds[tower.kind.0], siege.rank_of(tower));
                draw::siege::range(screen, view, kind, rank, tower.cell, colours::CREAM);
                let tile = view.tile_at(tower.cell.position());
                screen.outline(tile.grown(2), 2, player.controls.colour());
            }
        }
        if let Some(cell) = pointed(&self.player) {
            draw_cursor(screen, view.tile_at(cell.position()), &self.player);
        }
    }

    /// This is drawn after the panels, so that the first player's panel cannot hide it.
    pub(super) fn draw_second_cursor(&self, screen: &mut dyn Canvas) {
        let Some(second) = &self.second_player else { return };
        if let Some(cell) = second.pointed_cell() {
            draw_cursor(screen, self.view.tile_at(cell.position()), second);
        }
    }

    /// Draws the tower that would be built on `cell`, and the routes that enemies would then take.
    fn draw_site(
        &self,
        screen: &mut dyn Canvas,
        kind: TowerKindId,
        cell: Cell,
        world: &World,
        siege: &Siege,
    ) {
        let routes = siege.routes_with_tower(cell, world);
        let is_allowed = routes.is_ok() && siege.can_buy(kind, world.age).is_ok();
        let colour = if is_allowed { colours::CREAM } else { colours::RED };
        let current = siege.plan.wave(siege.waves.begun).filter(|_| siege.waves.is_under_way());
        let groups = siege.next_wave().into_iter().chain(current).flat_map(|wave| &wave.groups);
        let routes = routes.as_ref().unwrap_or(&siege.routes);
        draw::siege::routes(&mut self.view.on(screen), world, routes, groups, self.frame());
        let kind = &siege.kinds[kind.0];
        draw::siege::range(screen, self.view, kind, &kind.ranks[0], cell, colour);
        let picture = Picture::of(kind.ranks[0].sprite).tinted(colour.faded(190));
        self.view.on(screen).sprite(picture, cell.position());
    }
}

fn draw_cursor(canvas: &mut dyn Canvas, tile: Rect, player: &Player) {
    if player.controls == Controls::Both && !player.has_cursor {
        canvas.outline(tile.grown(2), 1, colours::INK.faded(150));
        return canvas.outline(tile.grown(1), 1, colours::CREAM);
    }
    canvas.outline(tile.grown(3), 4, colours::INK);
    canvas.outline(tile.grown(2), 2, colours::CREAM);
    mark_as_owned(canvas, tile.grown(2), player.controls);
}

/// With two players, outlines a cursor or a panel in its player's colour and puts their label on top.
pub(super) fn mark_as_owned(canvas: &mut dyn Canvas, area: Rect, controls: Controls) {
    draw_owner(canvas, area, area.at(0, -LINE_HEIGHT), controls);
}

/// Both players may choose the same card, so each label has its own `row`.
pub(super) fn mark_card(canvas: &mut dyn Canvas, card: Rect, row: i32, controls: Controls) {
    draw_owner(canvas, card, card.at(card.width - LABEL_WIDTH, row * LINE_HEIGHT), controls);
}

fn draw_owner(canvas: &mut dyn Canvas, area: Rect, label_at: Point, controls: Controls) {
    let Some(label) = controls.label() else { return };
    canvas.outline(area, 2, controls.colour());
    canvas.rectangle(Rect::new(label_at.x, label_at.y, LABEL_WIDTH, LINE_HEIGHT), colours::INK);
    canvas.text(label, label_at + Point::new(2, 1), Style::plain(controls.colour()));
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

/// Draws the strips at the top and bottom of the map, and the coins and the castle beside the shop.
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
    let room = 42_usize.saturating_sub(wave.chars().count()).min(35);
    if shows(HudItem::Level) {
        line.text(&shortened(&format!("Level {} {name}", draw::level_number(game)), room), TEXT);
    }
    let mut line = Line::at(canvas, TOP_ROW.at(378, 3));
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
        None => world.reword(&format!("Start wave {}", siege.waves.begun + 1)),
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
        let mut line = Line::at(canvas, at + Point::new(64, 0));
        line.text(&fact.now, TEXT);
        if let Some(next) = &fact.next {
            line.text(&format!(" → {next}"), GOOD);
        }
    }
}

/// A box of this size over a button of the bar.
pub(super) fn above(button: Rect, width: i32, height: i32) -> Rect {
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
            format!("Beat them all to get {}", facts::coins(wave.reward, world)),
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
