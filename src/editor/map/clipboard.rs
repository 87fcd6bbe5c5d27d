//! The region that was last copied or cut.

use super::painter::Board;
use super::region::Clip;
use crate::pack::layout::OUTSIDE;
use crate::world::{Grid, Size};

pub(super) struct Clipboard {
    pub clip: Clip,
    /// The file and the size of the map that it was cut from. A copy has none.
    cut_from: Option<(String, Size)>,
    /// The map as it was before the paste that moved it.
    pub pasted_on: Option<Grid<char>>,
}

fn map_of(board: Board) -> Option<(String, Size)> {
    Some((board.config.levels.first()?.layout.clone(), board.grid.size()))
}

impl Clipboard {
    pub fn new(clip: Clip, cut_from: Option<Board>) -> Self {
        Self { clip, cut_from: cut_from.and_then(map_of), pasted_on: None }
    }

    /// Whether the system's clipboard still holds this region. Some systems change the line ends.
    pub fn matches(&self, text: &str) -> bool {
        self.clip.text().lines().eq(text.lines())
    }

    /// Whether pasting it on this board finishes a move. Only the first paste after a cut does. The
    /// board shows whether Undo has taken back the cut or that paste.
    pub fn is_moved_on(&self, board: Board) -> bool {
        let is_bare = |(_, cell)| [board.ground, OUTSIDE].contains(&board.grid[cell]);
        let is_back = |(symbol, cell)| board.grid[cell] == symbol;
        let is_waiting = match &self.pasted_on {
            Some(before) => before.iter().eq(board.grid.iter()),
            None => self.clip.symbols().all(is_bare) || !self.clip.symbols().all(is_back),
        };
        is_waiting && self.cut_from.is_some() && self.cut_from == map_of(board)
    }
}
