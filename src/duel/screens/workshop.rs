//! A person's building turn: turns clicks and keys on the map into moves.

use super::portraits;
use super::shop::{self, NEXT_TOOL, PREVIOUS_TOOL};
use crate::assets::sound::Sound;
use crate::assets::sprite::Sprite;
use crate::draw::colours::{self, ACCENT, BAD, QUIET, TEXT};
use crate::draw::{self, Canvas, Particles, Picture, Rect, Style};
use crate::duel::{Duel, IllegalMove, Leg, Move, Phase, RaidEnding, Seat};
use crate::pack::symbols::Thing;
use crate::screen::hero_keys::ARROWS;
use crate::screen::{Feedback, Transition};
use crate::text::{counted, sentence};
use crate::ui::{Device, KeyboardMode, Message, Mouse, TouchMode, Ui, UiEvent, UiKey};
use crate::world::{Cell, Point, Random, Size, TILE, Tile, World};
use std::sync::Arc;
use std::time::Duration;

/// How long the line at the bottom describes a tool that has just been chosen.
const TOOL_HELP_TIME: Duration = Duration::from_secs(3);
/// How long the hero is shown after an upgrade.
const UPGRADE_TIME: Duration = Duration::from_secs(2);
const UPGRADE_PANEL: Rect = Rect::new(170, 250, 380, portraits::SIZE + 24);

/// What a click on the map does.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Tool {
    Shovel,
    Hand,
    Sell,
    /// Buys the item with this index in the shop.
    Buy(usize),
}

pub(super) enum WorkshopCommand {
    Choose(Tool),
    Make(Vec<Move>),
}

pub(super) struct Workshop {
    pub seat: Seat,
    pub tool: Tool,
    pub age: Duration,
    chosen_at: Option<Duration>,
    upgraded_at: Option<Duration>,
    /// The mouse's position, or the middle of the keyboard's cursor.
    pub pointer: Point,
    /// The cell of the thing that the hand has lifted. The thing stays there until it is set down.
    lifted: Option<Cell>,
    /// The move that a drag of the shovel makes on each cell.
    stroke: Option<fn(Cell) -> Move>,
    /// The moves of a finger's stroke. They are offered when it is lifted.
    planned: Vec<Move>,
    /// Why the tool cannot be used where it is. Finding out is too slow to do in every frame.
    refusal_here: Option<IllegalMove>,
}

impl Workshop {
    pub fn new(duel: &Duel) -> Self {
        let seat = if let Phase::Building(seat) = duel.phase { seat } else { Seat::First };
        let way = &duel.sides[seat].dungeon.way_in;
        // The cursor starts halfway along the part of the route that the rival will walk.
        let chest = rivals_chest(duel, seat);
        let length = way.iter().position(|&cell| Some(cell) == chest).unwrap_or(way.len());
        Self {
            seat,
            tool: Tool::Hand,
            age: Duration::ZERO,
            chosen_at: None,
            upgraded_at: None,
            pointer: way[length / 2].position().middle(),
            lifted: None,
            stroke: None,
            planned: Vec::new(),
            refusal_here: None,
        }
    }

    pub fn cancel_stroke(&mut self) {
        self.stroke = None;
        self.planned.clear();
    }

    fn cell(&self) -> Option<Cell> {
        Some(Cell::under(self.pointer)).filter(|&cell| Size::CLASSIC.is_inside(cell))
    }

    pub fn on_command(
        &mut self,
        command: &WorkshopCommand,
        duel: &mut Duel,
        feedback: &mut Feedback,
    ) -> Option<Transition> {
        let mut refusal = None;
        match command {
            &WorkshopCommand::Choose(tool) => {
                self.choose(tool);
                self.chosen_at = Some(self.age);
                self.upgraded_at = None;
                feedback.play(Sound::Click);
            }
            WorkshopCommand::Make(moves) => {
                for next in moves {
                    match duel.make(next) {
                        Ok(()) => {
                            self.lifted = None;
                            let is_upgrade =
                                matches!(next, Move::Armour | Move::Attack | Move::Arm(_));
                            self.upgraded_at = is_upgrade.then_some(self.age);
                            feedback.play(sound_of(next));
                        }
                        Err(reason) => refusal = Some(Transition::Refuse(reason.to_string())),
                    }
                }
            }
        }
        self.check_tool(duel);
        refusal
    }

    pub fn on_event(
        &mut self,
        event: UiEvent,
        duel: &mut Duel,
        device: &Device,
        feedback: &mut Feedback,
    ) -> Option<Transition> {
        let before = (self.cell(), self.tool, self.lifted);
        let mut moves = Vec::new();
        match event {
            UiEvent::PointerMoved(at) => moves = self.drag_to(at, duel),
            UiEvent::MouseDown(Mouse::Right, _) => self.choose(Tool::Hand),
            UiEvent::MouseDown(..) | UiEvent::KeyDown(UiKey::Enter | UiKey::Character(' ')) => {
                if let UiEvent::MouseDown(_, at) = event {
                    self.pointer = at;
                }
                match self.use_tool(duel) {
                    Ok(made) => moves.extend(made),
                    Err(advice) => return Some(Transition::Refuse(advice.into())),
                }
            }
            UiEvent::MouseUp(..) | UiEvent::KeyUp(UiKey::Enter | UiKey::Character(' ')) => {
                self.stroke = None;
                return self.offer_planned_moves(duel);
            }
            _ => {
                let direction = event.repeating_key()?.direction()?;
                let here =
                    self.cell().unwrap_or(duel.sides[self.seat].dungeon.starting_level.start);
                let next = Some(here.neighbour(direction))
                    .filter(|&cell| Size::CLASSIC.is_inside(cell))
                    .unwrap_or(here);
                moves = self.drag_to(next.position().middle(), duel);
            }
        }
        // Moving a thing is free. On a touch screen, every other move must be confirmed.
        if device.is_touch && self.tool != Tool::Hand {
            moves.retain(|next| !self.planned.contains(next));
            self.planned.append(&mut moves);
        }
        if !moves.is_empty() {
            return self.on_command(&WorkshopCommand::Make(moves), duel, feedback);
        }
        if before != (self.cell(), self.tool, self.lifted) {
            self.check_tool(duel);
        }
        None
    }

    fn offer_planned_moves(&mut self, duel: &Duel) -> Option<Transition> {
        let moves = std::mem::take(&mut self.planned);
        if let Err(reason) = duel.side_after(self.seat, moves.first()?) {
            return Some(Transition::Refuse(reason.to_string()));
        }
        let question = match self.tool {
            Tool::Buy(index) => {
                let item = &duel.terms.shop_items[index];
                format!("Buy {} here for {} gold?", shop::name_of(item.thing, duel), item.cost)
            }
            Tool::Sell | Tool::Hand => "Sell it for half of its price?".into(),
            Tool::Shovel => format!(
                "Dig or fill {} for {} gold each?",
                counted(moves.len(), "tile"),
                duel.terms.dig
            ),
        };
        Some(Transition::Confirm(question, Message::new(WorkshopCommand::Make(moves))))
    }

    fn check_tool(&mut self, duel: &Duel) {
        let next = self.cell().and_then(|cell| self.move_at(cell, duel));
        self.refusal_here = next.and_then(|next| duel.side_after(self.seat, &next).err());
    }

    fn choose(&mut self, tool: Tool) {
        self.tool = tool;
        self.lifted = None;
        self.cancel_stroke();
    }

    /// Moves the pointer, and returns the moves that the shovel makes on the way.
    fn drag_to(&mut self, at: Point, duel: &Duel) -> Vec<Move> {
        let from = self.cell();
        self.pointer = at;
        let (Some(stroke), Some(from), Some(to)) = (self.stroke, from, self.cell()) else {
            return Vec::new();
        };
        let cells = from.line_to(to).into_iter().skip(1);
        cells.filter(|&cell| self.move_at(cell, duel) == Some(stroke(cell))).map(stroke).collect()
    }

    /// The move that the tool would make on a cell.
    fn move_at(&self, cell: Cell, duel: &Duel) -> Option<Move> {
        Some(match self.tool {
            Tool::Shovel if duel.sides[self.seat].dungeon.things[cell] == Thing::STONE => {
                Move::Dig(cell)
            }
            Tool::Shovel => Move::Fill(cell),
            Tool::Hand => Move::Shift(self.lifted.filter(|&from| from != cell)?, cell),
            Tool::Sell => Move::Sell(cell),
            Tool::Buy(index) => Move::Buy(duel.terms.shop_items[index].name.clone(), cell),
        })
    }

    /// Returns the move that a click makes, if it makes one. An error is advice.
    fn use_tool(&mut self, duel: &Duel) -> Result<Option<Move>, &'static str> {
        let Some(cell) = self.cell() else { return Ok(None) };
        let can_lift = Tool::Hand.is_available(duel)
            && duel.terms.item_for(duel.sides[self.seat].dungeon.things[cell]).is_some();
        let next = self.move_at(cell, duel);
        match next {
            Some(Move::Dig(_)) => self.stroke = Some(Move::Dig),
            Some(Move::Fill(_)) => self.stroke = Some(Move::Fill),
            Some(_) => {}
            None if self.lifted.is_some() => self.lifted = None,
            None if can_lift => self.lifted = Some(cell),
            None => {
                return Err("First choose a card at the bottom of the screen.");
            }
        }
        Ok(next)
    }

    pub fn lay_out(&self, ui: &mut Ui, duel: &Duel) {
        ui.layout.keyboard = KeyboardMode::Play;
        ui.layout.touch = if self.tool == Tool::Shovel { TouchMode::Draw } else { TouchMode::Aim };
        ui.layout.goal =
            "Spend your gold on your dungeon and your hero, then end your turn.".into();
        shop::status(ui, duel, self.seat);
        self.turn_buttons(ui, duel);
        let is_idle = self.tool == Tool::Hand && self.lifted.is_none();
        let mut cancel = ui.off_screen("Cancel").disabled_if(is_idle, "Nothing is chosen.");
        if self.lifted.is_some() {
            cancel = cancel.key(UiKey::Escape);
        }
        cancel.sends(WorkshopCommand::Choose(Tool::Hand));
        self.tool_cards(ui, duel);
        let (advice, style) = self.advice(ui, duel);
        ui.status_line(&advice, style);
        self.guide(ui, duel);
    }

    pub fn draw(&self, canvas: &mut dyn Canvas, duel: &Duel) {
        draw_dungeon(canvas, duel, self.seat, draw::frames_in(self.age));
        let things = &duel.sides[self.seat].dungeon.things;
        if let Some(from) = self.lifted {
            canvas.rectangle(Rect::of_cell(from), colours::INK.faded(150));
        }
        if let Some(cell) = self.cell() {
            let carried = match self.tool {
                Tool::Buy(index) => Some(duel.terms.shop_items[index].thing),
                _ => self.lifted.map(|from| things[from]),
            };
            // A red cursor on a thing that has just been bought would look like a mistake.
            let is_refused = self.refusal_here.is_some() && carried != Some(things[cell]);
            let colour = if is_refused { colours::RED } else { colours::CREAM };
            let is_bare = [Thing::STONE, Thing::FLOOR].contains(&things[cell]);
            if let Some(thing) = carried.filter(|_| is_bare) {
                canvas.sprite(
                    shop::picture_of(thing, duel).tinted(colour.faded(200)),
                    cell.position(),
                );
            }
            canvas.outline(Rect::of_cell(cell).grown(3), 4, colours::INK);
            canvas.outline(Rect::of_cell(cell).grown(2), 2, colour);
        }
        if self.upgraded_at.is_some_and(|time| self.age < time + UPGRADE_TIME) {
            draw::panel(canvas, UPGRADE_PANEL);
            portraits::hero_with_facts(canvas, duel, self.seat, UPGRADE_PANEL.at(12, 12));
        }
    }

    /// The most urgent thing to say. Call it after declaring the controls.
    fn advice(&self, ui: &Ui, duel: &Duel) -> (String, Style) {
        if let Some(question) = ui.question() {
            return (question.into(), ACCENT);
        }
        if self.chosen_at.is_some_and(|time| self.age < time + TOOL_HELP_TIME) {
            return (shop::about(self.tool, duel), TEXT);
        }
        if let Some(hint) = ui.hint() {
            return (hint, TEXT);
        }
        let dungeon = &duel.sides[self.seat].dungeon;
        let is_a_thing =
            |&cell: &Cell| ![Thing::STONE, Thing::FLOOR].contains(&dungeon.things[cell]);
        if let Some(cell) = self.cell().filter(is_a_thing).filter(|_| self.lifted.is_none()) {
            let thing = dungeon.things[cell];
            if thing == Thing::Tile(Tile::Exit) {
                return (
                    "The exit. Your rival leaves here. You come home through it.".into(),
                    TEXT,
                );
            }
            let earns = duel.terms.item_for(thing).is_some_and(|item| item.income > 0);
            if earns && !dungeon.reached()[cell] {
                return ("This earns no gold, because your rival cannot reach it.".into(), ACCENT);
            }
            return (shop::describe(thing, duel), TEXT);
        }
        if self.cell() == Some(dungeon.starting_level.start) {
            return ("Your treasure. Get back here to win. Your rival starts here.".into(), TEXT);
        }
        if self.cell().is_some() && self.cell() == rivals_chest(duel, self.seat) {
            return ("Your rival wants this chest. Build on the path before it.".into(), TEXT);
        }
        match &self.refusal_here {
            Some(reason) => (sentence(reason), BAD),
            None if ui.device.is_touch => (shop::about(self.tool, duel), TEXT),
            None => {
                let (arrows, enter) = (ui.device.keys.names(ARROWS), ui.key_name(UiKey::Enter));
                let [previous, next] =
                    [PREVIOUS_TOOL, NEXT_TOOL].map(|binding| ui.key_name(binding.keys[0]));
                (
                    format!(
                        "{arrows} cursor · {enter} or click: use the card · {previous} {next} change card · Esc menu"
                    ),
                    QUIET,
                )
            }
        }
    }
}

fn sound_of(made: &Move) -> Sound {
    match made {
        Move::Dig(_) | Move::Fill(_) => Sound::Push,
        Move::Buy(..) | Move::Shift(..) => Sound::Build,
        Move::Sell(_) => Sound::Coins,
        Move::Armour | Move::Attack => Sound::Upgrade,
        Move::Done => Sound::Horn,
        Move::Arm(_) | Move::Undo | Move::Raid(_) | Move::Retreat => Sound::Click,
    }
}

/// Where the chest is in this player's dungeon, unless the rival is known to be too strong for one.
pub(super) fn rivals_chest(duel: &Duel, seat: Seat) -> Option<Cell> {
    let attack = duel.sides[seat.rival()].known_attack(&duel.terms, duel.round);
    duel.sides[seat].dungeon.chest(attack, &duel.terms, duel.round)
}

/// Draws a dungeon with its route, its protected ends, its chest, and where the rival has died.
pub(super) fn draw_dungeon(canvas: &mut dyn Canvas, duel: &Duel, seat: Seat, frame: u64) {
    let dungeon = &duel.sides[seat].dungeon;
    let mut level = dungeon.level(Leg::Away);
    level.rules.spawns.clear();
    let mut world = World::new(Arc::new(level), None, Random::new(0));
    // This makes the traps move.
    world.age.0 = frame as u32 + 1;
    world.wizard.position = Point::new(-2 * TILE, 0);
    draw::world(canvas, &world, frame, &Particles::default());
    for cell in Cell::all().filter(|&cell| dungeon.is_protected(cell)) {
        canvas.rectangle(Rect::of_cell(cell), colours::ICE.faded(22));
    }
    draw::dotted_way(canvas, &dungeon.way_in, colours::CREAM, frame);
    if !dungeon
        .way_home
        .iter()
        .all(|cell| dungeon.way_in.iter().any(|near| near.is_within(2, *cell)))
    {
        draw::dotted_way(canvas, &dungeon.way_home, colours::GOLD, frame);
    }
    canvas.sprite(
        Picture::of(Sprite::Treasure).frame(frame as usize / 9),
        dungeon.starting_level.start.position(),
    );
    if let Some(chest) = rivals_chest(duel, seat) {
        canvas.sprite(Picture::of(Sprite::Chest).frame(frame as usize / 9), chest.position());
    }
    for report in duel.reports.iter().filter(|report| report.seat != seat) {
        if (report.ending, report.leg) == (RaidEnding::Fell, Leg::Away) {
            canvas.sprite(Picture::of(Sprite::Crosshair), report.place.position());
        }
    }
}
