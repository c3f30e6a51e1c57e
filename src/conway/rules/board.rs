//! The board, and the only definition of a legal jump.

use std::ops::Range;

use thiserror::Error;

use super::{IllegalJump, Jump, Square};

/// As many squares as a board file has room for.
const MAX_SQUARES: usize = 32 << 20;

/// A width and a height that no board has.
#[derive(Clone, Copy, Debug, Error, PartialEq, Eq, Hash)]
#[error("a board has 1 to {MAX_SQUARES} squares, so it cannot be {width} wide and {height} high")]
#[non_exhaustive]
pub struct BadSize {
    /// The requested width.
    pub width: usize,
    /// The requested height.
    pub height: usize,
}

/// A square that the board does not have.
#[derive(Clone, Copy, Debug, Error, PartialEq, Eq, Hash)]
#[error("{},{} is off the board, which has rows 0 to {} and columns 0 to {}", .square.row, .square.column, .height - 1, .width - 1)]
#[non_exhaustive]
pub struct OffBoard {
    /// The square.
    pub square: Square,
    /// The board's width.
    pub width: usize,
    /// The board's height.
    pub height: usize,
}

/// A rectangle of squares, some with a piece. `Display` gives the rows, without a size line.
///
/// ```
/// use pegs_and_pips::conway::{Board, Jump, Square};
///
/// let mut board = Board::new(1, 3)?.with_pieces([Square::new(1, 0), Square::new(2, 0)])?;
/// assert!(board.jumps().eq([Jump::new([2, 0, 0, 0])]));
/// board.make(Jump::new([2, 0, 0, 0]))?;
/// assert_eq!(board.to_string(), "X\n.\n.\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    width: usize,
    /// Row by row; never empty.
    pieces: Vec<bool>,
    pieces_in_top_row: usize,
}

impl Board {
    /// An empty board.
    ///
    /// # Errors
    /// If it would have no squares, or more than a board file can hold.
    pub fn new(width: usize, height: usize) -> Result<Self, BadSize> {
        let squares = width.checked_mul(height).filter(|count| (1..=MAX_SQUARES).contains(count));
        squares
            .map(|count| Self::from_rows(width, vec![false; count]))
            .ok_or(BadSize { width, height })
    }

    /// This board with a piece on each of `squares` too.
    ///
    /// # Errors
    /// If one of them is off the board.
    pub fn with_pieces(
        mut self,
        squares: impl IntoIterator<Item = Square>,
    ) -> Result<Self, OffBoard> {
        for square in squares {
            self.set(square, true)?;
        }
        Ok(self)
    }

    /// Puts a piece on `square`, or takes it off.
    ///
    /// # Errors
    /// If the square is off the board.
    pub fn set(&mut self, square: Square, has_piece: bool) -> Result<(), OffBoard> {
        if self.has_piece(self.validate_square(square)?) != has_piece {
            self.toggle_square(square);
        }
        Ok(())
    }

    pub(crate) fn validate_square(&self, square: Square) -> Result<Square, OffBoard> {
        let (width, height) = (self.width, self.height());
        self.contains(square).then_some(square).ok_or(OffBoard { square, width, height })
    }

    /// `pieces` holds one or more whole rows.
    pub(crate) fn from_rows(width: usize, pieces: Vec<bool>) -> Self {
        let pieces_in_top_row = pieces[..width].iter().filter(|&&piece| piece).count();
        Self { width, pieces, pieces_in_top_row }
    }

    pub(crate) fn from_fn(width: usize, height: usize, has_piece: impl Fn(Square) -> bool) -> Self {
        let squares =
            (0..height).flat_map(|row| (0..width).map(move |column| Square::new(row, column)));
        Self::from_rows(width, squares.map(has_piece).collect())
    }

    /// The number of columns.
    pub fn width(&self) -> usize {
        self.width
    }

    /// The number of rows.
    pub fn height(&self) -> usize {
        self.pieces.len() / self.width
    }

    /// Whether `square` is on the board.
    pub fn contains(&self, square: Square) -> bool {
        self.get_index(square).is_some()
    }

    /// Whether a piece stands on `square`.
    pub fn has_piece(&self, square: Square) -> bool {
        self.get_index(square).is_some_and(|index| self.pieces[index])
    }

    /// The rows from the top, with `true` for a piece.
    pub fn rows(&self) -> impl ExactSizeIterator<Item = &[bool]> {
        self.pieces.chunks_exact(self.width)
    }

    /// The squares that hold a piece, row by row.
    pub fn pieces(&self) -> impl Iterator<Item = Square> {
        let indices = self.pieces.iter().enumerate().filter(|(_, piece)| **piece);
        indices.map(|(index, _)| Square::new(index / self.width, index % self.width))
    }

    pub(crate) fn count_pieces(&self) -> usize {
        self.pieces.iter().filter(|&&piece| piece).count()
    }

    /// Whether a piece stands in row 0. Takes constant time.
    pub fn is_solved(&self) -> bool {
        self.pieces_in_top_row > 0
    }

    /// Checks whether `jump` is legal, in constant time.
    ///
    /// # Errors
    /// The rule that it breaks.
    pub fn check(&self, jump: Jump) -> Result<(), IllegalJump> {
        self.check_with_pieces(jump, |square| self.has_piece(square))
    }

    /// Like [`Self::check`], for the pieces that `has_piece` gives on a board of this size.
    #[inline]
    pub(crate) fn check_with_pieces(
        &self,
        jump: Jump,
        has_piece: impl Fn(Square) -> bool,
    ) -> Result<(), IllegalJump> {
        let Jump { from, to } = jump;
        if !self.contains(from) || !self.contains(to) {
            Err(IllegalJump::OffBoard)
        } else if !from.iter_jumps().any(|possible| possible == jump) {
            Err(IllegalJump::NotAJump)
        } else if !has_piece(from) {
            Err(IllegalJump::NoPiece)
        } else if !has_piece(jump.over()) {
            Err(IllegalJump::NothingToJump)
        } else if has_piece(to) {
            Err(IllegalJump::Occupied)
        } else {
            Ok(())
        }
    }

    /// The legal jumps of the piece on `square`.
    pub fn jumps_from(&self, square: Square) -> impl Iterator<Item = Jump> {
        square.iter_jumps().filter(|&jump| self.check(jump).is_ok())
    }

    /// Every legal jump, by the square that it starts from.
    pub fn jumps(&self) -> impl Iterator<Item = Jump> {
        self.pieces().flat_map(|square| self.jumps_from(square))
    }

    /// Makes `jump`.
    ///
    /// # Errors
    /// The rule that it breaks. Nothing changes then.
    pub fn make(&mut self, jump: Jump) -> Result<(), IllegalJump> {
        self.check(jump)?;
        self.toggle_jump(jump);
        Ok(())
    }

    /// Inverts the three squares of `jump`, which makes it or undoes it.
    pub(crate) fn toggle_jump(&mut self, jump: Jump) {
        for square in jump.get_squares() {
            self.toggle_square(square);
        }
    }

    fn toggle_square(&mut self, square: Square) {
        let piece = &mut self.pieces[square.row * self.width + square.column];
        *piece = !*piece;
        match (square.row, *piece) {
            (0, true) => self.pieces_in_top_row += 1,
            (0, false) => self.pieces_in_top_row -= 1,
            _ => {}
        }
    }

    /// This board with only the pieces on the squares of `jumps`.
    pub(crate) fn keep_pieces_used_by(&self, jumps: &[Jump]) -> Self {
        let is_used = |square| jumps.iter().any(|jump| jump.get_squares().contains(&square));
        Self::from_fn(self.width, self.height(), |square| self.has_piece(square) && is_used(square))
    }

    /// The part of the board in `rows` and `columns`, neither of which may be empty.
    pub(crate) fn crop(&self, rows: Range<usize>, columns: Range<usize>) -> Self {
        let mut pieces = Vec::with_capacity(rows.len() * columns.len());
        for row in rows {
            pieces.extend_from_slice(&self.pieces[row * self.width..][columns.clone()]);
        }
        Self::from_rows(columns.len(), pieces)
    }

    /// The least board that holds the squares of `solution`, with only the pieces that it uses.
    pub(crate) fn reduce_to_solution(&self, solution: &[Jump]) -> Self {
        let Some(first_column) =
            solution.iter().map(|jump| jump.from.column.min(jump.to.column)).min()
        else {
            return Self::from_rows(1, vec![true]);
        };
        let (end_column, height) = Jump::get_extent(solution);
        self.keep_pieces_used_by(solution).crop(0..height, first_column..end_column)
    }

    fn get_index(&self, square: Square) -> Option<usize> {
        let index = square.row.checked_mul(self.width)?.checked_add(square.column)?;
        (square.column < self.width && index < self.pieces.len()).then_some(index)
    }
}

/// The assignment's four-piece puzzle.
impl Default for Board {
    fn default() -> Self {
        Self::from_fn(6, 5, |square| matches!((square.row, square.column), (2, 1..=3) | (3, 3)))
    }
}
