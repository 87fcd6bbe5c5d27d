//! The drawing tools: what a press, a move and a release do to a grid of symbols.

use super::painter::Board;
use super::region::{Clip, Flip, Region, in_tiles};
use crate::pack::layout::OUTSIDE;
use crate::pack::symbols::Thing;
use crate::store::draft::{Moves, shapes};
use crate::world::{Cell, Grid, Point, Size};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::editor) enum Tool {
    Brush,
    Line,
    Rectangle,
    Fill,
    Eyedropper,
    Hand,
    Select,
}

impl Tool {
    /// Returns this tool if it paints, and otherwise the brush.
    pub(super) fn for_painting(self) -> Self {
        match self {
            Self::Brush | Self::Line | Self::Rectangle | Self::Fill => self,
            Self::Eyedropper | Self::Hand | Self::Select => Self::Brush,
        }
    }
}

/// Which mirror images of each painted cell are painted too.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::editor) enum Mirror {
    None,
    LeftRight,
    TopBottom,
    Both,
}

impl Mirror {
    pub(super) fn next(self) -> Self {
        match self {
            Self::None => Self::LeftRight,
            Self::LeftRight => Self::TopBottom,
            Self::TopBottom => Self::Both,
            Self::Both => Self::None,
        }
    }

    pub(super) fn has(self, flip: Flip) -> bool {
        matches!(
            (self, flip),
            (Self::Both, _)
                | (Self::LeftRight, Flip::LeftRight)
                | (Self::TopBottom, Flip::TopBottom)
        )
    }

    /// Returns `cell` and its mirror images.
    fn images(self, cell: Cell, size: Size) -> [Cell; 4] {
        let (x, y) = (cell.column(), cell.row());
        let other_x = if self.has(Flip::LeftRight) { size.columns - 1 - x } else { x };
        let other_y = if self.has(Flip::TopBottom) { size.rows - 1 - y } else { y };
        [cell, Cell::new(other_x, y), Cell::new(x, other_y), Cell::new(other_x, other_y)]
    }
}

/// A clip that is being moved or pasted. The cursor is `offset` tiles from its corner.
pub(super) struct CarriedClip {
    pub clip: Clip,
    pub offset: Point,
    /// Whether it follows the cursor with no button down, as after Paste.
    pub is_floating: bool,
    /// Whether it has left the place that it came from, so that triggers must follow it.
    pub is_moved: bool,
}

/// One use of a tool, from its press to its end. It is one undo step.
pub(super) struct Stroke {
    /// The map as it would be if the stroke ended now.
    pub grid: Grid<char>,
    pub moves: Moves,
    pub carried: Option<CarriedClip>,
    pub before: Grid<char>,
    tool: Tool,
    symbol: char,
    mirror: Mirror,
    from: Cell,
    to: Cell,
}

impl Stroke {
    /// The hand carries what is under it, and the other tools paint `symbol`.
    pub fn begin(tool: Tool, symbol: char, mirror: Mirror, at: Cell, board: Board) -> Self {
        let grid = board.grid.clone();
        let symbol = if tool == Tool::Hand { grid[at] } else { symbol };
        let is_single = tool == Tool::Hand || board.config.legend.thing(symbol) == Thing::Start;
        let mirror = if is_single { Mirror::None } else { mirror };
        let mut stroke = Self {
            before: grid.clone(),
            grid,
            moves: Moves::new(),
            carried: None,
            tool,
            symbol,
            mirror,
            from: at,
            to: at,
        };
        stroke.move_to(at, board);
        stroke
    }

    pub fn carrying(carried: CarriedClip, at: Cell, board: Board) -> Self {
        let mut stroke = Self::begin(Tool::Select, board.ground, Mirror::None, at, board);
        stroke.carried = Some(carried);
        stroke.move_to(at, board);
        stroke
    }

    pub fn move_to(&mut self, to: Cell, board: Board) {
        let legend = &board.config.legend;
        let size = self.grid.size();
        if self.tool != Tool::Brush {
            self.grid = self.before.clone();
            self.moves.clear();
        }
        let cells = match self.tool {
            // The pointer jumps when it moves fast, so each jump is a line.
            Tool::Brush => self.to.line_to(to),
            Tool::Line => self.from.line_to(to),
            Tool::Rectangle => shapes::rectangle(self.from, to),
            Tool::Fill => shapes::flood_fill(
                &self.before.map(|symbol| {
                    legend.look_up(symbol).filter(|_| symbol != OUTSIDE).ok_or(symbol)
                }),
                self.from,
            ),
            Tool::Hand if size.is_inside(to) && size.is_inside(self.from) => {
                self.grid[self.from] = board.ground;
                self.moves.insert(self.from, to);
                vec![to]
            }
            Tool::Hand | Tool::Eyedropper | Tool::Select => Vec::new(),
        };
        let mut starts = Vec::new();
        if legend.thing(self.symbol) == Thing::Start {
            starts.extend(self.grid.cells_where(|symbol| legend.thing(symbol) == Thing::Start));
        }
        for cell in cells {
            for image in self.mirror.images(cell, size) {
                self.put(image, &mut starts, board);
            }
        }
        self.to = to;
        if let Some((region, carried)) = self.region().zip(self.carried.as_ref()) {
            let moves = carried.clip.stamp(&mut self.grid, region);
            if carried.is_moved {
                self.moves = moves;
            }
            // A map has one start, and the one that is there already stays.
            let is_start = |symbol| board.config.legend.thing(symbol) == Thing::Start;
            if self.grid.count(is_start) > 1 {
                for cell in region.cells() {
                    if is_start(self.grid[cell]) {
                        self.grid[cell] = board.ground;
                    }
                }
            }
        }
    }

    fn put(&mut self, cell: Cell, starts: &mut Vec<Cell>, board: Board) {
        let legend = &board.config.legend;
        let thing = legend.thing(self.symbol);
        if !self.grid.size().is_inside(cell) && thing != Thing::STONE {
            return;
        }
        // A map has one start, so painting one moves it.
        if thing == Thing::Start {
            for other in starts.drain(..) {
                self.grid[other] = board.ground;
            }
            starts.push(cell);
        }
        self.grid[cell] = self.symbol;
    }

    /// Returns the region that the stroke selects, or that its clip covers.
    pub fn region(&self) -> Option<Region> {
        match &self.carried {
            Some(carried) => {
                Some(carried.clip.region_at(in_tiles(self.to) - carried.offset, self.grid.size()))
            }
            None => (self.tool == Tool::Select)
                .then(|| Region::between(in_tiles(self.from), in_tiles(self.to), self.grid.size())),
        }
    }

    pub fn is_floating(&self) -> bool {
        self.carried.as_ref().is_some_and(|carried| carried.is_floating)
    }

    /// A tool with two ends that is let go where it began waits for a second press. So it works by
    /// dragging, by two clicks, and by two presses of Enter.
    pub fn waits_for_second_press(&self) -> bool {
        let has_two_ends =
            matches!(self.tool, Tool::Line | Tool::Rectangle | Tool::Hand | Tool::Select);
        self.is_floating() || (has_two_ends && self.from == self.to)
    }
}
