//! A person's building turn: from clicks and keys to moves.

use super::shop::{self, Control, Tool};
use crate::assets::sound::Sound;
use crate::assets::sprite::Sprite;
use crate::draw::Part;
use crate::draw::colours::{self, ACCENT, BAD, QUIET, TEXT};
use crate::draw::{self, Canvas, Particles, Picture, Rect, Style};
use crate::duel::{Duel, Ending, IllegalMove, Leg, Move, Phase, Seat, Weapon};
use crate::pack::symbols::Thing;
use crate::screens::clock::frames_in;
use crate::screens::rebinding::KeyChoices;
use crate::screens::{Action, Button, Context, Mouse, UiEvent};
use crate::text::sentence;
use crate::world::{Cell, Point, Random, TILE, World};
use std::sync::Arc;
use std::time::Duration;

const MESSAGE_TIME: Duration = Duration::from_secs(3);

pub(super) struct Workshop {
    seat: Seat,
    tool: Tool,
    /// The mouse's place, or the middle of the keyboard's cursor.
    pointer: Point,
    /// The cell of what the hand has lifted. It stays there until it is set down.
    lifted: Option<Cell>,
    /// What a drag of the shovel makes of each cell.
    stroke: Option<fn(Cell) -> Move>,
    /// What the tool would be refused for where it is. A proof is too dear to make in every frame.
    objection: Option<IllegalMove>,
    /// Each goes after a while. "End turn" is asked twice while a message about it shows.
    message: Option<(String, Style, Duration)>,
    is_ending: bool,
    age: Duration,
}

impl Workshop {
    pub fn new(duel: &Duel) -> Self {
        let seat = if let Phase::Building(seat) = duel.phase { seat } else { Seat::First };
        let way = &duel.sides[seat].dungeon.way_in;
        Self {
            seat,
            tool: Tool::Hand,
            pointer: way[way.len() / 2].position().middle(),
            lifted: None,
            stroke: None,
            objection: None,
            message: None,
            is_ending: false,
            age: Duration::ZERO,
        }
    }

    pub fn let_go(&mut self) {
        self.stroke = None;
    }

    pub fn update(&mut self, elapsed: Duration) {
        self.age += elapsed;
        self.message.take_if(|(.., until)| *until <= self.age);
        self.is_ending &= self.message.is_some();
    }

    fn cell(&self) -> Option<Cell> {
        Cell::under(self.pointer).filter(|cell| !cell.is_border())
    }

    fn pointed_control(&self, duel: &Duel) -> Option<Control> {
        shop::buttons(duel)
            .into_iter()
            .find(|(_, area)| area.contains(self.pointer))
            .map(|(control, _)| control)
    }

    fn say(&mut self, words: String, style: Style) {
        self.message = Some((words, style, self.age + MESSAGE_TIME));
    }

    pub fn handle(
        &mut self,
        event: UiEvent,
        duel: &mut Duel,
        context: &mut Context,
    ) -> Option<Action> {
        let before = (self.cell(), self.tool, self.lifted, duel.history.len());
        match event {
            UiEvent::PointerMoved(at) => self.drag_to(at, duel, context),
            UiEvent::MouseDown(Mouse::Left, at) => {
                self.pointer = at;
                match self.pointed_control(duel) {
                    Some(control) => self.work(control, duel, context),
                    None => self.use_tool(duel, context),
                }
            }
            UiEvent::KeyDown(Button::Enter | Button::Character(' ')) => {
                self.use_tool(duel, context)
            }
            UiEvent::MouseUp(..) | UiEvent::KeyUp(Button::Enter | Button::Character(' ')) => {
                self.let_go()
            }
            UiEvent::KeyDown(Button::Escape) if self.lifted.is_none() => {
                return Some(Action::Pause);
            }
            UiEvent::KeyDown(Button::Escape) | UiEvent::MouseDown(Mouse::Right, _) => {
                self.take_up(Tool::Hand)
            }
            UiEvent::Shortcut('z') => self.work(Control::Undo, duel, context),
            UiEvent::KeyDown(button) | UiEvent::KeyRepeat(button) => {
                if let Some(way) = button.direction() {
                    let here = self.cell().unwrap_or(duel.sides[self.seat].dungeon.origin.start);
                    let next = here.beside(way).filter(|cell| !cell.is_border()).unwrap_or(here);
                    self.drag_to(next.position().middle(), duel, context);
                } else if let (Some(control), UiEvent::KeyDown(_)) =
                    (shop::control_of(button), event)
                {
                    self.work(control, duel, context);
                }
            }
            _ => {}
        }
        if before != (self.cell(), self.tool, self.lifted, duel.history.len()) {
            let the_move = self.cell().and_then(|cell| self.move_at(cell, duel));
            self.objection =
                the_move.and_then(|the_move| duel.side_after(self.seat, &the_move).err());
        }
        None
    }

    fn take_up(&mut self, tool: Tool) {
        self.tool = tool;
        self.lifted = None;
        self.stroke = None;
    }

    fn drag_to(&mut self, at: Point, duel: &mut Duel, context: &mut Context) {
        let from = self.cell();
        let control = self.pointed_control(duel);
        self.pointer = at;
        if self.pointed_control(duel) != control {
            self.message = None;
        }
        let (Some(stroke), Some(from), Some(to)) = (self.stroke, from, self.cell()) else { return };
        for cell in from.line_to(to).into_iter().skip(1) {
            if self.move_at(cell, duel) == Some(stroke(cell)) {
                self.make(&stroke(cell), duel, context);
            }
        }
    }

    /// What the tool would do there.
    fn move_at(&self, cell: Cell, duel: &Duel) -> Option<Move> {
        Some(match self.tool {
            Tool::Shovel if duel.sides[self.seat].dungeon.things[cell] == Thing::STONE => {
                Move::Dig(cell)
            }
            Tool::Shovel => Move::Fill(cell),
            Tool::Hand => Move::Shift(self.lifted.filter(|&from| from != cell)?, cell),
            Tool::Sell => Move::Sell(cell),
            Tool::ShopItem(index) => Move::Buy(duel.terms.wares[index].name.clone(), cell),
        })
    }

    fn use_tool(&mut self, duel: &mut Duel, context: &mut Context) {
        let Some(cell) = self.cell() else { return };
        let is_a_ware = duel.terms.ware_of(duel.sides[self.seat].dungeon.things[cell]).is_some();
        match self.move_at(cell, duel) {
            Some(the_move) => {
                self.stroke = match the_move {
                    Move::Dig(_) => Some(Move::Dig),
                    Move::Fill(_) => Some(Move::Fill),
                    _ => None,
                };
                self.make(&the_move, duel, context);
            }
            None if self.lifted.is_some() => self.lifted = None,
            None if is_a_ware => self.lifted = Some(cell),
            None => self.say(
                "Choose something from the bar below, or click a thing to move it.".into(),
                ACCENT,
            ),
        }
    }

    fn work(&mut self, control: Control, duel: &mut Duel, context: &mut Context) {
        let side = &duel.sides[self.seat];
        let the_move = match control {
            Control::Tool(tool) => {
                self.take_up(tool);
                context.play(Sound::Click);
                return self.say(shop::about(control, duel, self.seat), TEXT);
            }
            Control::NextTool(step) => {
                let tools = shop::tools(duel);
                let place =
                    tools.iter().position(|&tool| tool == self.tool).unwrap_or(0) + tools.len();
                return self.work(
                    Control::Tool(tools[place.wrapping_add_signed(step) % tools.len()]),
                    duel,
                    context,
                );
            }
            Control::Armour => Move::Armour,
            Control::Attack => Move::Attack,
            Control::NextWeapon => {
                Move::Arm(Weapon::ALL[(side.weapon as usize + 1) % Weapon::ALL.len()])
            }
            Control::Undo => Move::Undo,
            Control::Done if self.is_ending => Move::Done,
            Control::Done => {
                self.is_ending = true;
                return self.say(format!("You have {} gold left, which stays yours. Press it again to end your turn.", side.gold), ACCENT);
            }
        };
        if self.make(&the_move, duel, context) && control != Control::Undo {
            self.say(shop::about(control, duel, self.seat), TEXT);
        }
    }

    fn make(&mut self, the_move: &Move, duel: &mut Duel, context: &mut Context) -> bool {
        self.is_ending = false;
        if let Err(foul) = duel.make(the_move) {
            self.say(sentence(foul), BAD);
            context.play(Sound::Refuse);
            return false;
        }
        self.lifted = None;
        self.message = None;
        context.play(match the_move {
            Move::Dig(_) | Move::Fill(_) => Sound::Push,
            Move::Buy(..) | Move::Shift(..) => Sound::Build,
            Move::Sell(_) => Sound::Coins,
            Move::Armour | Move::Attack => Sound::Upgrade,
            Move::Done => Sound::Horn,
            Move::Arm(_) | Move::Undo | Move::Raid(_) | Move::Retreat => Sound::Click,
        });
        true
    }

    pub fn draw(&self, canvas: &mut dyn Canvas, duel: &Duel, choices: &KeyChoices) {
        draw_dungeon(canvas, duel, self.seat, frames_in(self.age));
        let things = &duel.sides[self.seat].dungeon.things;
        if let Some(from) = self.lifted {
            canvas.rectangle(Rect::of_cell(from), colours::INK.faded(150));
        }
        if let Some(cell) = self.cell() {
            let colour = if self.objection.is_some() { colours::RED } else { colours::CREAM };
            let carried = match self.tool {
                Tool::ShopItem(index) => Some(duel.terms.wares[index].thing),
                _ => self.lifted.map(|from| things[from]),
            };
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
        shop::draw_status(canvas, duel, self.seat);
        let pointed = self.pointed_control(duel);
        for (control, area) in shop::buttons(duel) {
            let is_on =
                control == Control::Tool(self.tool) || (control == Control::Done && self.is_ending);
            draw::button(canvas, area, is_on, pointed == Some(control));
            let label = shop::name_of(control, duel, self.seat, self.is_ending);
            canvas.describe(Part::Button { area, label: &label, is_on });
            shop::draw_button(canvas, control, area, duel, self.seat, self.is_ending, choices);
        }
        let (hint, style) = self.hint(duel, choices);
        draw::foot_line(canvas, &hint, style);
    }

    /// The most pressing thing that there is to say.
    fn hint(&self, duel: &Duel, choices: &KeyChoices) -> (String, Style) {
        if let Some((words, style, _)) = &self.message {
            return (words.clone(), *style);
        }
        if let Some(control) = self.pointed_control(duel) {
            return (shop::about(control, duel, self.seat), TEXT);
        }
        let dungeon = &duel.sides[self.seat].dungeon;
        let is_a_thing =
            |&cell: &Cell| ![Thing::STONE, Thing::FLOOR].contains(&dungeon.things[cell]);
        if let Some(cell) = self.cell().filter(is_a_thing).filter(|_| self.lifted.is_none()) {
            let thing = dungeon.things[cell];
            let earns = duel.terms.ware_of(thing).is_some_and(|ware| ware.income > 0);
            if earns && !dungeon.reached()[cell] {
                return ("No raider can reach this, so it pays nothing.".into(), ACCENT);
            }
            return (shop::describe(thing, duel), TEXT);
        }
        if self.cell() == Some(dungeon.origin.start) {
            return (
                "Your rival comes in here, and here your treasure waits for you.".into(),
                TEXT,
            );
        }
        match &self.objection {
            Some(foul) => (sentence(foul), BAD),
            None => (
                choices.worded(
                    "←↑↓→ cursor · Enter or click uses the tool · Q E change it · Esc menu",
                ),
                QUIET,
            ),
        }
    }
}

/// With the way through it, the clearings at its ends, and where the rival has fallen.
pub(super) fn draw_dungeon(canvas: &mut dyn Canvas, duel: &Duel, seat: Seat, frame: u64) {
    let dungeon = &duel.sides[seat].dungeon;
    let mut level = dungeon.level(Leg::Away);
    level.rules.spawns.clear();
    let mut world = World::new(Arc::new(level), None, Random::new(0));
    // The traps keep their beat.
    world.age.0 = frame as u32 + 1;
    world.wizard.position = Point::new(-2 * TILE, 0);
    draw::world(canvas, &world, frame, &Particles::default());
    for cell in Cell::all().filter(|&cell| dungeon.is_in_clearing(cell)) {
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
        dungeon.origin.start.position(),
    );
    for report in duel.reports.iter().filter(|report| report.seat != seat) {
        if (report.ending, report.leg) == (Ending::Fell, Leg::Away) {
            canvas.sprite(Picture::of(Sprite::Crosshair), report.place.position());
        }
    }
}
