//! The builder's marks on the map, the shop and the other controls.

use super::facts::{self, Fact};
use super::hints::Coaching;
use super::{Builder, Chosen, Control, Deed, FIELD, buttons};
use crate::assets::sprite::Sprite;
use crate::draw::Part;
use crate::draw::colours::{self, ACCENT, BAD, GOOD, QUIET, TEXT};
use crate::draw::{
    self, BOTTOM_ROW, Canvas, HUD, LINE_HEIGHT, Line, MAP, Picture, Rect, Style, TOP_ROW,
};
use crate::game::Game;
use crate::screens::bindings::Bindings;
use crate::screens::clock::frames_in;
use crate::text::{shortened, titled};
use crate::world::siege::{KindId, Siege};
use crate::world::{Direction, FROST_COOLDOWN, Gauge, Point, Power, TILE, Tile, World};

const CARD_COLUMNS: usize = 32;
const MOST_GROUPS_SHOWN: usize = 12;

impl Builder {
    fn frame(&self) -> u64 {
        frames_in(self.age)
    }

    /// All of it goes over the scene.
    pub fn draw(
        &self,
        canvas: &mut dyn Canvas,
        game: &Game,
        bindings: &Bindings,
        is_first_level: bool,
    ) {
        let world = game.world();
        let Some(siege) = world.siege.as_deref() else { return };
        self.draw_marks(canvas, world, siege);
        draw_status(canvas, world, (game.level(), game.pack().level_count()), game.lives());
        self.draw_panel(canvas, siege);
        for (control, area) in self.buttons(siege) {
            self.draw_button(canvas, control, area, world, siege, bindings);
        }
        let (hint, style) = self.hint(world, siege, bindings);
        draw::foot_line(canvas, &hint, style);
        let is_fresh = siege.is_untouched() && self.chosen == Chosen::Nothing && !self.has_cursor;
        if let Some(briefing) = world.level.rules.briefing.as_deref().filter(|_| is_fresh) {
            banner(canvas, briefing, world, TEXT);
        }
        match self.control_with_tip(siege) {
            Some(Control::Card(place)) => {
                draw_card_tip(canvas, self.cards(siege)[place], place, siege)
            }
            Some(Control::Wave) => draw_wave_tip(canvas, world, siege),
            _ if is_first_level => self.draw_coaching(canvas, world, siege),
            _ => {}
        }
    }

    /// Routes, ranges, the tower that would be built, and the cursor.
    fn draw_marks(&self, canvas: &mut dyn Canvas, world: &World, siege: &Siege) {
        let pointed = self.pointed_cell().filter(|_| self.pointed_control(siege).is_none());
        let site = pointed.filter(|&cell| {
            world.tiles[cell] != Tile::Tower && !self.would_aim(cell, world, siege)
        });
        let coming = siege.next_wave().map_or(&[][..], |wave| &wave.groups);
        let is_told =
            !siege.waves.is_under_way() || self.control_with_tip(siege) == Some(Control::Wave);
        if let (Chosen::Kind(kind), Some(cell)) = (self.chosen, site) {
            let rank = &siege.kinds[kind.0].ranks[0];
            let routes = siege.routes_with_tower(cell, world);
            let is_allowed = routes.is_ok() && siege.can_pay(rank.cost).is_ok();
            let colour = if is_allowed { colours::CREAM } else { colours::RED };
            let current = siege.plan.wave(siege.waves.begun).filter(|_| siege.waves.is_under_way());
            let groups = coming.iter().chain(current.iter().flat_map(|wave| &wave.groups));
            draw::siege::routes(
                canvas,
                world,
                routes.as_ref().unwrap_or(&siege.routes),
                groups,
                self.frame(),
            );
            draw::siege::range(canvas, rank, cell, colour);
            canvas.sprite(Picture::of(rank.sprite).tinted(colour.faded(190)), cell.position());
        } else if is_told {
            draw::siege::routes(canvas, world, &siege.routes, coming.iter(), self.frame());
        }
        if is_told {
            draw::siege::heralds(canvas, world, coming);
        }
        if let Some(tower) = self.chosen_tower(siege).or(self.pointed_tower(siege)) {
            let is_tempted = self.pointed_control(siege) == Some(Control::Tower(Deed::Upgrade));
            if let Some(next) = siege.next_rank_of(tower).filter(|_| is_tempted) {
                draw::siege::range(canvas, next, tower.cell, colours::GREEN);
            }
            draw::siege::range(canvas, siege.rank_of(tower), tower.cell, colours::CREAM);
            canvas.outline(Rect::of_cell(tower.cell).grown(2), 2, colours::GOLD);
        }
        let is_on_panel =
            self.panel(siege).zip(self.pointer).is_some_and(|(panel, at)| panel.contains(at));
        if let Some(cell) = pointed.filter(|_| !is_on_panel) {
            if self.has_cursor {
                canvas.outline(Rect::of_cell(cell).grown(3), 4, colours::INK);
            }
            let thickness = if self.has_cursor { 2 } else { 1 };
            canvas.outline(Rect::of_cell(cell).grown(thickness), thickness, colours::CREAM);
        }
    }

    fn draw_panel(&self, canvas: &mut dyn Canvas, siege: &Siege) {
        let Some((tower, area)) = self.chosen_tower(siege).zip(self.panel(siege)) else { return };
        let kind = &siege.kinds[tower.kind.0];
        draw::panel(canvas, area);
        let picture = Picture::of(siege.rank_of(tower).sprite).frame(tower.rank);
        Line::at(canvas, area.at(8, 8))
            .icon(picture)
            .text(&shortened(&titled(&kind.name), 15), ACCENT);
        let rank = format!("rank {}/{}", tower.rank + 1, kind.ranks.len());
        canvas.text_ending_at(&rank, area.at(area.width - 8, 8), QUIET);
        draw_facts(canvas, &facts::of_tower(tower, siege), area.at(10, 30));
    }

    fn draw_button(
        &self,
        canvas: &mut dyn Canvas,
        control: Control,
        area: Rect,
        world: &World,
        siege: &Siege,
        bindings: &Bindings,
    ) {
        let is_on = match control {
            Control::Card(place) => self.chosen == Chosen::Kind(self.cards(siege)[place]),
            Control::Pause => self.is_paused,
            Control::Pace(pace) => pace == self.pace && !self.is_paused,
            _ => self.armed == Some(control),
        };
        let is_pointed = self.pointed_control(siege) == Some(control);
        draw::button(canvas, area, is_on, is_pointed);
        if let Some(label) = self.name_of(control, siege) {
            canvas.describe(Part::Button { area, label: &label, is_on });
        }
        let icon_place = area.at((area.width - TILE) / 2, (area.height - TILE) / 2);
        let text_place = area.at(area.width / 2, (area.height - 12) / 2);
        let key = bindings.label_of(control);
        match control {
            Control::Card(place) => draw_card(canvas, self.cards(siege)[place], &key, area, siege),
            Control::MoreCards => canvas.centred_text("→", text_place, TEXT),
            Control::Wave => draw_wave_button(canvas, &key, area, world, siege),
            Control::Pause => canvas.sprite(Picture::of(Sprite::PauseIcon), icon_place),
            Control::GoBack => canvas.sprite(Picture::of(Sprite::BackIcon), icon_place),
            Control::Pace(pace) => {
                canvas.centred_text(&format!("{}x", pace as u32), text_place, TEXT)
            }
            Control::Menu => canvas.centred_text("Menu", text_place, TEXT),
            Control::Tower(deed) => self.draw_tower_button(canvas, deed, &key, area, siege),
            Control::Cursor | Control::Scout | Control::NextPace => {}
        }
    }

    /// A tower's buttons name themselves.
    fn name_of(&self, control: Control, siege: &Siege) -> Option<String> {
        Some(match control {
            Control::Card(place) => {
                let kind = &siege.kinds[self.cards(siege)[place].0];
                format!("{} {}", titled(&kind.name), kind.ranks[0].cost)
            }
            Control::MoreCards => "More".into(),
            Control::Wave => "Next wave".into(),
            Control::Pause => "Pause".into(),
            Control::GoBack => "Wave again".into(),
            Control::Pace(pace) => format!("{}x", pace as u32),
            Control::Tower(_) | Control::Menu => return None,
            Control::Cursor | Control::Scout | Control::NextPace => return None,
        })
    }

    fn draw_tower_button(
        &self,
        canvas: &mut dyn Canvas,
        deed: Deed,
        key: &str,
        area: Rect,
        siege: &Siege,
    ) {
        let Some(tower) = self.chosen_tower(siege) else { return };
        let price = |cost| draw::price(cost, siege.coins);
        let (icon, label, (value, style)) = match deed {
            Deed::Upgrade => {
                let cost = siege.next_rank_of(tower).map(|next| price(next.cost));
                (Sprite::UpgradeIcon, "Upgrade", cost.unwrap_or(("at its best".into(), QUIET)))
            }
            Deed::Repair => {
                let cost = Some(siege.repair_cost(tower)).filter(|&cost| cost > 0);
                (Sprite::RepairIcon, "Repair", cost.map_or(("unhurt".into(), QUIET), price))
            }
            Deed::Target => (Sprite::Crosshair, "Target", (tower.preference.name().into(), TEXT)),
            Deed::Sell => {
                let label =
                    if self.armed == Some(Control::Tower(deed)) { "Really sell?" } else { "Sell" };
                (Sprite::SellIcon, label, (format!("+{}", siege.refund(tower)), GOOD))
            }
        };
        canvas.describe(Part::Button { area, label: &format!("{label} {value}"), is_on: false });
        draw::deed(canvas, area, (icon, key, label), (&value, style));
    }

    fn draw_coaching(&self, canvas: &mut dyn Canvas, world: &World, siege: &Siege) {
        let Some(Coaching { words, button }) = self.coaching(siege) else { return };
        let Some(button) = button else { return banner(canvas, &words, world, ACCENT) };
        canvas.describe(Part::Words(&words));
        let bob = [0, 1, 2, 3, 2, 1][self.frame() as usize / 6 % 6];
        canvas.outline(button.grown(bob), 3, colours::GOLD);
        let area = above(button, ACCENT.width(&words) + 40, 26);
        draw::panel(canvas, area);
        Line::at(canvas, area.at(10, 6)).text("↓ ", ACCENT).text(&words, ACCENT);
    }
}

/// The strips at the top and foot of the map, and the purse and the keep beside the shop.
pub(in crate::screens) fn draw_status(
    canvas: &mut dyn Canvas,
    world: &World,
    (level, levels): (usize, usize),
    lives: u32,
) {
    let Some(siege) = world.siege.as_deref() else { return };
    draw::strips(canvas);
    canvas.rectangle(HUD, colours::PANEL);
    let name = world.level.name.as_deref().unwrap_or_default();
    let wave = format!("Wave {}", draw::wave_count(siege));
    let mut line = Line::at(canvas, TOP_ROW.at(8, 4));
    let shows = |gauge| world.level.rules.shows(gauge);
    line.text(&wave, ACCENT).gap();
    if shows(Gauge::Level) {
        line.text(&shortened(&format!("Level {level}/{levels} {name}"), 32), TEXT);
    }
    let mut line = Line::at(canvas, TOP_ROW.at(384, 3));
    if shows(Gauge::Lives) {
        line.icon(Picture::of(draw::hero_sprite(world.wizard.hero, Direction::Right)));
        line.text(&format!("×{lives}"), TEXT).space(6);
    }
    if world.can(Power::Frost) && shows(Gauge::Powers) {
        let charge = (FROST_COOLDOWN.0 - world.wizard.frost_wait.0, FROST_COOLDOWN.0);
        line.icon(Picture::of(Sprite::FrostBolt)).bar(24, charge, colours::ICE);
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

fn draw_card(canvas: &mut dyn Canvas, kind: KindId, key: &str, area: Rect, siege: &Siege) {
    let rank = &siege.kinds[kind.0].ranks[0];
    let is_affordable = rank.cost <= siege.coins;
    let picture = Picture::of(rank.sprite).scaled(2);
    let dimmed = picture.tinted(colours::MIST.faded(130));
    canvas.sprite(if is_affordable { picture } else { dimmed }, area.at(11, 11));
    canvas.text(key, area.at(3, 2), QUIET);
    let cost = shortened(&rank.cost.to_string(), 5);
    canvas.centred_text(
        &cost,
        area.at(area.width / 2, 42),
        if is_affordable { ACCENT } else { BAD },
    );
}

fn draw_wave_button(canvas: &mut dyn Canvas, key: &str, area: Rect, world: &World, siege: &Siege) {
    let Some(wave) = siege.next_wave() else {
        return canvas.centred_text("The last wave!", area.at(area.width / 2, 22), ACCENT);
    };
    let label = match siege.waves.countdown {
        Some(left) => format!("Next in {} s", left.whole_seconds()),
        None => format!("Call wave {}", siege.waves.begun + 1),
    };
    let mut line = Line::at(canvas, area.at(6, 7));
    line.icon(Picture::of(Sprite::Horn))
        .text(key, ACCENT)
        .space(8)
        .text(&shortened(&label, 15), TEXT);
    if siege.early_bonus() > 0 {
        let bonus = format!("+{}", siege.early_bonus());
        canvas.text_ending_at(&bonus, area.at(area.width - 6, 7), GOOD);
    }
    let mut line = Line::at(canvas, area.at(6, 35));
    for (sprite, count) in draw::siege::comers(world, &wave.groups, None).into_iter().take(4) {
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

fn draw_card_tip(canvas: &mut dyn Canvas, kind: KindId, place: usize, siege: &Siege) {
    let kind = &siege.kinds[kind.0];
    let rank = &kind.ranks[0];
    let mut help = draw::wrapped(rank.help.as_deref().unwrap_or_default(), CARD_COLUMNS);
    help.truncate(6);
    let facts = facts::of_rank(rank, None, siege);
    let lines = (help.len() + facts.len()) as i32;
    let area = above(buttons::card(place), 276, 38 + lines * LINE_HEIGHT);
    draw::panel(canvas, area);
    canvas.text(&titled(&kind.name), area.at(10, 7), ACCENT);
    let cost = rank.cost.to_string();
    Line::at(canvas, area.at(area.width - 32 - TEXT.width(&cost), 7))
        .icon(Picture::of(Sprite::Coin))
        .text(&cost, ACCENT);
    draw::paragraph(canvas, &help, area.at(10, 28), TEXT);
    draw_facts(canvas, &facts, area.at(10, 32 + help.len() as i32 * LINE_HEIGHT));
}

fn draw_wave_tip(canvas: &mut dyn Canvas, world: &World, siege: &Siege) {
    let Some(wave) = siege.next_wave() else { return };
    let mut rows: Vec<(Sprite, String)> = Vec::new();
    for group in wave.groups.iter().take(MOST_GROUPS_SHOWN) {
        let words = shortened(&facts::of_group(group, siege, &world.level), 70);
        rows.push((world.level.breed(group.breed).sprite, words));
    }
    if wave.reward > 0 {
        rows.push((Sprite::Coin, format!("{} when it is beaten", facts::coins(wave.reward))));
    }
    let width = rows.iter().map(|(_, words)| TEXT.width(words)).max().unwrap_or(0) + 52;
    let area = above(
        Rect { x: MAP.width - width - 90, ..buttons::WAVE },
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

/// Across the top of the map, under a goal if there is one.
pub(in crate::screens) fn banner(
    canvas: &mut dyn Canvas,
    words: &str,
    world: &World,
    style: Style,
) {
    let goals = world.level.goals().take(draw::goal::MOST_SHOWN).count() as i32;
    draw::banner(canvas, words, FIELD.y + 8 + goals * TILE, style);
}
