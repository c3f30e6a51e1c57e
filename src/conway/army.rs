//! The classic armies: the smallest that can advance a number of rows, and the full one.

use thiserror::Error;

use super::{BadSize, Board};

/// By level, as rows. Saved games refer to a level, so these must never change. A test proves
/// that each is solvable and minimal.
const SMALLEST_ARMIES: [&[&str]; TooFar::MIN_LEVEL] = [
    &["X"],
    &[".", "X", "X"],
    &["...", "...", "XXX", "X.."],
    &[".....", ".....", ".....", "XXXXX", "XXX.."],
    &[".......", ".......", ".......", ".......", "XXXXXXX", ".XXXXXX", "..XXXXX", "..X.X.."],
];

/// A full army grows with its level up to this one.
const MAX_SCALED_LEVEL: usize = 10;

/// No army can advance five rows or more.
#[derive(Clone, Copy, Debug, Error, PartialEq, Eq)]
#[error(
    "no army can advance five rows or more: by Conway's weight argument, with powers of the golden \
     ratio as weights, even an endless army only reaches a weight of 1 from there, a finite one \
     weighs less, a piece on the goal weighs 1, and no jump adds weight"
)]
#[non_exhaustive]
pub struct TooFar;

impl TooFar {
    pub(crate) const MIN_LEVEL: usize = 5;
}

/// A smallest army that can advance `level` rows, on a board just large enough.
///
/// ```
/// # use pegs_and_pips::conway::smallest_army;
/// assert_eq!(smallest_army(3)?.pieces().count(), 8);
/// assert!(smallest_army(5).is_err());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// If `level` is 5 or more.
pub fn smallest_army(level: usize) -> Result<Board, TooFar> {
    let rows = SMALLEST_ARMIES.get(level).ok_or(TooFar)?;
    Ok(Board::from_rows(rows[0].len(), rows.concat().chars().map(|square| square == 'X').collect()))
}

/// A board with a piece on every square from row `level` down. Up to level 4 it is large enough
/// for a shortest solution.
///
/// # Errors
/// If the board would be too large.
pub fn full_army(level: usize) -> Result<Board, BadSize> {
    let scale = level.min(MAX_SCALED_LEVEL);
    let board = Board::new(2 * scale + 5, level.saturating_add(scale + 2))?;
    Ok(Board::from_fn(board.width(), board.height(), |square| square.row >= level))
}

/// A lower bound on the moves that bring a piece of `board` to its top row. No army does better
/// than the smallest one at the distance of its front row.
pub(super) fn get_level_lower_bound(board: &Board) -> u32 {
    let smallest = board.pieces().next().and_then(|front| smallest_army(front.row).ok());
    smallest.map_or(0, |army| army.count_pieces() as u32 - 1)
}
