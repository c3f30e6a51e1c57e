//! A board and the moves made on it.

use std::ops::Range;

use super::{Board, IllegalJump, Jump, OffBoard, Square};

/// Where a piece has to get.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Goal {
    /// Any square of row 0.
    #[default]
    TopRow,
    /// This square. The top row is then a row like any other.
    Target(Square),
}

impl Goal {
    /// Whether a piece on `square` has reached the goal.
    pub fn includes(self, square: Square) -> bool {
        self == Self::Target(square) || (self == Self::TopRow && square.row == 0)
    }

    /// Its row, and its columns on `board`.
    pub(crate) fn get_row_and_columns(self, board: &Board) -> (usize, Range<usize>) {
        match self {
            Self::TopRow => (0, 0..board.width()),
            Self::Target(Square { row, column }) => (row, column..column + 1),
        }
    }

    /// Whether a piece on `board` has reached the goal. Takes constant time.
    pub fn is_reached(self, board: &Board) -> bool {
        match self {
            Self::TopRow => board.is_solved(),
            Self::Target(square) => board.has_piece(square),
        }
    }
}

/// A game in progress. The default is the assignment's four-piece puzzle.
///
/// ```
/// use pegs_and_pips::conway::{Game, IllegalJump, Jump};
///
/// let mut game: Game = "3 3\n...\n.X.\n.X.\n".parse()?;
/// assert_eq!(game.make_move(Jump::new([1, 1, 1, 3])), Err(IllegalJump::OffBoard));
/// game.make_move(Jump::new([2, 1, 0, 1]))?;
/// assert!(game.is_solved());
/// assert_eq!(game.total_moves(), 1);
/// assert_eq!(game.to_string(), ".X.\n...\n...\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Game {
    board: Board,
    goal: Goal,
    moves: Vec<Jump>,
}

/// How a list of moves ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Verdict {
    /// A piece has reached the goal.
    Solved,
    /// Every move is legal, and the puzzle is not solved.
    Unfinished,
    /// A move is illegal.
    Illegal {
        /// Its index in the list, from 0.
        index: usize,
        /// The rule that it breaks.
        reason: IllegalJump,
    },
}

impl Game {
    /// A game that starts on `board`.
    pub fn new(board: Board) -> Self {
        Self { board, goal: Goal::TopRow, moves: Vec::new() }
    }

    /// Makes `square` the goal, in place of the top row.
    ///
    /// # Errors
    /// If the square is off the board.
    pub fn with_target(self, square: Square) -> Result<Self, OffBoard> {
        Ok(Self { goal: Goal::Target(self.board.validate_square(square)?), ..self })
    }

    /// Where a piece has to get.
    pub fn goal(&self) -> Goal {
        self.goal
    }

    /// The board as it is now.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// For editing a game that has no moves.
    pub(crate) fn get_board_mut(&mut self) -> &mut Board {
        debug_assert!(self.moves.is_empty());
        &mut self.board
    }

    /// The board as it was before the first move.
    pub fn start(&self) -> Board {
        let mut board = self.board.clone();
        for &jump in &self.moves {
            board.toggle_jump(jump);
        }
        board
    }

    /// The moves made so far.
    pub fn moves(&self) -> &[Jump] {
        &self.moves
    }

    /// The number of moves made so far.
    pub fn total_moves(&self) -> usize {
        self.moves.len()
    }

    /// Whether a piece stands on the goal.
    pub fn is_solved(&self) -> bool {
        self.goal.is_reached(&self.board)
    }

    /// Whether `jump` can be made now.
    pub fn is_legal_move(&self, jump: Jump) -> bool {
        self.board.check(jump).is_ok()
    }

    /// Makes `jump`.
    ///
    /// # Errors
    /// The rule that it breaks. Nothing changes then.
    pub fn make_move(&mut self, jump: Jump) -> Result<(), IllegalJump> {
        self.board.make(jump)?;
        self.moves.push(jump);
        Ok(())
    }

    /// Takes back the last move, if there is one.
    pub fn undo(&mut self) -> Option<Jump> {
        let jump = self.moves.pop()?;
        self.board.toggle_jump(jump);
        Some(jump)
    }

    /// Makes `jumps` until the puzzle is solved or one is illegal.
    pub fn play(&mut self, jumps: impl IntoIterator<Item = Jump>) -> Verdict {
        self.play_moves(jumps, true)
    }

    pub(crate) fn play_moves(
        &mut self,
        jumps: impl IntoIterator<Item = Jump>,
        stops_when_solved: bool,
    ) -> Verdict {
        for (index, jump) in jumps.into_iter().enumerate() {
            if stops_when_solved && self.is_solved() {
                break;
            }
            if let Err(reason) = self.make_move(jump) {
                return Verdict::Illegal { index, reason };
            }
        }
        if self.is_solved() { Verdict::Solved } else { Verdict::Unfinished }
    }
}
