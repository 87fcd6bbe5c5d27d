//! The drawing tools: what a press, a move and a release do to a grid of symbols.

use crate::draft::shapes;
use crate::pack::symbols::{Legend, Thing};
use crate::world::{Cell, Grid};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Tool {
    Brush,
    Line,
    Rectangle,
    Fill,
    Eyedropper,
    Hand,
}

impl Tool {
    /// Itself, or the brush in the place of one that paints nothing.
    pub(super) fn for_painting(self) -> Self {
        match self {
            Self::Brush | Self::Line | Self::Rectangle | Self::Fill => self,
            Self::Eyedropper | Self::Hand => Self::Brush,
        }
    }
}

/// One use of a tool, from its press to its end. It is one step to undo.
pub(super) struct Stroke {
    /// The map as it would be if the stroke ended now.
    pub grid: Grid<char>,
    before: Grid<char>,
    tool: Tool,
    symbol: char,
    from: Cell,
    to: Cell,
}

impl Stroke {
    /// The hand carries what is under it, and the other tools paint `symbol`.
    pub fn begin(tool: Tool, symbol: char, at: Cell, grid: &Grid<char>, legend: &Legend) -> Self {
        let symbol = if tool == Tool::Hand { grid[at] } else { symbol };
        let mut stroke =
            Self { grid: grid.clone(), before: grid.clone(), tool, symbol, from: at, to: at };
        stroke.move_to(at, legend);
        stroke
    }

    pub fn move_to(&mut self, to: Cell, legend: &Legend) {
        if self.tool != Tool::Brush {
            self.grid = self.before.clone();
        }
        let cells = match self.tool {
            // The pointer jumps when it moves fast, so each jump is a line.
            Tool::Brush => self.to.line_to(to),
            Tool::Line => self.from.line_to(to),
            Tool::Rectangle => shapes::rectangle(self.from, to),
            Tool::Fill => shapes::patch(
                &Grid::from_fn(|cell| legend.look_up(self.before[cell]).ok_or(self.before[cell])),
                self.from,
            ),
            Tool::Hand if !to.is_border() && !self.from.is_border() => {
                self.grid[self.from] = ' ';
                vec![to]
            }
            Tool::Hand | Tool::Eyedropper => Vec::new(),
        };
        for cell in cells {
            self.put(cell, legend);
        }
        self.to = to;
    }

    fn put(&mut self, cell: Cell, legend: &Legend) {
        let thing = legend.thing(self.symbol);
        if cell.is_border() && thing != Thing::STONE {
            return;
        }
        // A map has one start, so painting one moves it.
        if thing == Thing::Start {
            for other in Cell::all() {
                if legend.thing(self.grid[other]) == Thing::Start {
                    self.grid[other] = ' ';
                }
            }
        }
        self.grid[cell] = self.symbol;
    }

    /// A tool with two ends that is let go where it began waits for a second press. So it works by
    /// dragging, by two clicks, and by two presses of Enter.
    pub fn waits_for_second_press(&self) -> bool {
        matches!(self.tool, Tool::Line | Tool::Rectangle | Tool::Hand) && self.from == self.to
    }
}
