//! What the player and the editor have in common. Neither depends on keys or on the terminal.

use super::background_solver::SolverStatus;
use crate::conway::{Board, Game, Square};

#[derive(Clone, Copy)]
pub enum Action {
    /// Move the cursor by rows and columns.
    MoveCursor(isize, isize),
    Select,
    Click(Square),
    Deselect,
    Undo,
    Redo,
    Hint,
    /// Show or hide whether the position can be solved.
    ToggleSolverStatus,
    ToggleWeights,
    /// Add this many rows or columns at an edge, or remove them if it is negative.
    Resize(Edge, isize),
    Quit,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Edge {
    Top,
    Bottom,
    Right,
}

/// What there is to draw.
pub struct View<'a> {
    pub game: &'a Game,
    pub cursor: Square,
    /// The selected piece, and where it or the piece under the cursor can land.
    pub selected: Option<Square>,
    pub landings: Vec<Square>,
    /// If weights are shown: the square that they are measured from.
    pub weight_origin: Option<Square>,
    /// The reply to the last action.
    pub message: &'a str,
    /// The status line, and the solver's part of it unless that is hidden.
    pub status: String,
    pub solver_status: Option<&'a SolverStatus>,
    pub key_help: &'static str,
}

pub trait App {
    /// Returns whether the game has changed.
    fn handle_action(&mut self, action: Action) -> bool;

    /// Returns whether the solver's status has changed.
    fn poll_solver(&mut self) -> bool;

    fn build_view(&self) -> View<'_>;
}

/// Offsets `from` by `rows` and `columns`, clamped to the board.
pub fn move_cursor(board: &Board, from: Square, rows: isize, columns: isize) -> Square {
    Square::new(
        from.row.saturating_add_signed(rows).min(board.height() - 1),
        from.column.saturating_add_signed(columns).min(board.width() - 1),
    )
}
