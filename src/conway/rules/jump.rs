//! Squares, and jumps from one to another.

use thiserror::Error;

/// A square, counted from 0 at the top left. It need not be on any board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Square {
    /// The row; 0 is the top.
    pub row: usize,
    /// The column.
    pub column: usize,
}

impl Square {
    /// Up, left, right and down, as changes of row and column.
    pub(crate) const DIRECTIONS: [(isize, isize); 4] = [(-1, 0), (0, -1), (0, 1), (1, 0)];

    /// The square in this row and column.
    pub const fn new(row: usize, column: usize) -> Self {
        Self { row, column }
    }

    /// The square `rows` down and `columns` right, unless an index would be negative.
    pub(crate) fn checked_offset(self, rows: isize, columns: isize) -> Option<Self> {
        Some(Self::new(
            self.row.checked_add_signed(rows)?,
            self.column.checked_add_signed(columns)?,
        ))
    }

    /// The Manhattan distance to `other`.
    pub(crate) fn measure_distance(self, other: Self) -> usize {
        self.row.abs_diff(other.row) + self.column.abs_diff(other.column)
    }

    /// The jumps that start here, legal or not.
    pub(crate) fn iter_jumps(self) -> impl Iterator<Item = Jump> {
        let landing = move |(rows, columns)| self.checked_offset(2 * rows, 2 * columns);
        Self::DIRECTIONS.into_iter().filter_map(landing).map(move |to| Jump { from: self, to })
    }
}

/// A move, legal or not. `Display` gives `R C R C`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Jump {
    /// Where the piece starts.
    pub from: Square,
    /// Where it lands.
    pub to: Square,
}

impl Jump {
    /// The jump from the first row and column to the second.
    pub const fn new([from_row, from_column, to_row, to_column]: [usize; 4]) -> Self {
        Self { from: Square::new(from_row, from_column), to: Square::new(to_row, to_column) }
    }

    pub(crate) fn is_horizontal(self) -> bool {
        self.from.row == self.to.row
    }

    /// The squares that it starts from, passes over and lands on.
    pub(crate) fn get_squares(self) -> [Square; 3] {
        [self.from, self.over(), self.to]
    }

    pub(crate) fn reverse(self) -> Self {
        Self { from: self.to, to: self.from }
    }

    /// The width and the height of the least board that holds the squares of `jumps`.
    pub(crate) fn get_extent(jumps: &[Self]) -> (usize, usize) {
        let squares = jumps.iter().flat_map(|jump| jump.get_squares());
        squares.fold((0, 0), |(width, height), square| {
            (width.max(square.column + 1), height.max(square.row + 1))
        })
    }

    /// The square halfway, whose piece is removed.
    pub fn over(self) -> Square {
        Square::new(self.from.row.midpoint(self.to.row), self.from.column.midpoint(self.to.column))
    }
}

/// Why a jump cannot be made.
#[derive(Clone, Copy, Debug, Error, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum IllegalJump {
    /// It starts or ends off the board.
    #[error("that square is off the board")]
    OffBoard,
    /// It has the wrong shape.
    #[error("a piece jumps exactly two squares, along a row or a column")]
    NotAJump,
    /// It starts on an empty square.
    #[error("there is no piece to move")]
    NoPiece,
    /// It passes over an empty square.
    #[error("there is no piece to jump over")]
    NothingToJump,
    /// It ends on a piece.
    #[error("the landing square is taken")]
    Occupied,
}
