//! The squares that a piece can ever reach. No solution uses any other.
//!
//! A square is reachable if it has a piece, or if two reachable squares are in line next to it and
//! the army's weight from it is at least 1.

use super::weight::DECAY;
use crate::conway::{Board, Goal, Square};

/// Rings beyond this distance are not counted, and are assumed to be full.
const MAX_RING_DISTANCE: usize = 24;
/// Far exceeds the rounding error of a weight. Keeping an extra square is sound.
const WEIGHT_EPSILON: f64 = 1e-9;
/// After this many weight evaluations, it is faster to keep every square.
const MAX_WEIGHT_EVALUATIONS: usize = 20_000;

/// A board, and which of its squares a solution may use.
#[derive(Clone, Copy)]
pub struct ReachableBoard<'a> {
    pub board: &'a Board,
    pub piece_count: usize,
    /// It has a piece on each square that one can ever reach.
    pub reachable_squares: &'a Board,
    /// The number of [usable](Self::is_usable) squares.
    pub usable_count: usize,
    pub goal: Goal,
}

impl<'a> ReachableBoard<'a> {
    pub fn new(
        board: &'a Board,
        piece_count: usize,
        reachable_squares: &'a Board,
        goal: Goal,
    ) -> Self {
        let (row, columns) = goal.get_row_and_columns(board);
        let goal_count =
            columns.filter(|&column| reachable_squares.has_piece(Square::new(row, column))).count();
        Self {
            board,
            piece_count,
            reachable_squares,
            usable_count: reachable_squares.count_pieces() - goal_count,
            goal,
        }
    }

    /// Whether a solution may use `square` before its last move, which is its first onto the goal.
    pub fn is_usable(self, square: Square) -> bool {
        self.reachable_squares.has_piece(square) && !self.goal.includes(square)
    }
}

/// A board with a piece on every such square, or on every square if there are too many to find.
pub fn find_reachable_squares(board: &Board, goal: Goal) -> Board {
    let (mut reachable_squares, mut stack, mut evaluation_count) = (board.clone(), Vec::new(), 0);
    let is_full: Vec<_> = board.rows().map(|row| !row.contains(&false)).collect();
    // A pair is visited from both of its squares, one of which is adjacent to the landing square.
    let is_enclosed =
        |row: usize| !is_full[row.saturating_sub(1)..is_full.len().min(row + 2)].contains(&false);
    for piece in board.pieces().filter(|piece| !is_enclosed(piece.row)) {
        stack.push(piece);
        while let Some(square) = stack.pop() {
            for (rows, columns) in Square::DIRECTIONS {
                let Some(neighbour) = square.checked_offset(rows, columns) else { continue };
                if !reachable_squares.has_piece(neighbour)
                    || goal.includes(square)
                    || goal.includes(neighbour)
                {
                    continue;
                }
                for landing in [
                    square.checked_offset(-rows, -columns),
                    neighbour.checked_offset(rows, columns),
                ]
                .into_iter()
                .flatten()
                {
                    let is_new = board.contains(landing) && !reachable_squares.has_piece(landing);
                    evaluation_count += usize::from(is_new);
                    if evaluation_count > MAX_WEIGHT_EVALUATIONS {
                        drop(reachable_squares);
                        return Board::from_rows(
                            board.width(),
                            vec![true; board.width() * board.height()],
                        );
                    }
                    if is_new
                        && may_weigh_one(board, landing)
                        && reachable_squares.set(landing, true).is_ok()
                    {
                        stack.push(landing);
                    }
                }
            }
        }
    }
    reachable_squares
}

fn may_weigh_one(board: &Board, centre: Square) -> bool {
    let (mut weight, mut ring_weight) = (WEIGHT_EPSILON, 1.0);
    for distance in 1..=MAX_RING_DISTANCE as isize {
        ring_weight *= DECAY;
        let get_ring_offsets = |step: isize| {
            [
                (step, distance - step),
                (distance - step, -step),
                (-step, step - distance),
                (step - distance, step),
            ]
        };
        let ring = (0..distance)
            .flat_map(get_ring_offsets)
            .filter_map(|(rows, columns)| centre.checked_offset(rows, columns));
        weight += ring_weight * ring.filter(|&square| board.has_piece(square)).count() as f64;
        // Full rings from the next one on would weigh this much.
        let max_outer_weight =
            4.0 * ring_weight * (distance as f64 + 1.0 / (1.0 - DECAY)) * DECAY / (1.0 - DECAY);
        if weight >= 1.0 || weight + max_outer_weight < 1.0 {
            return weight >= 1.0;
        }
    }
    true
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Full rings from distance 10 on weigh 0.99, so the rings not yet seen must be counted in full.
    #[test]
    fn outer_rings_are_bounded_by_full_rings() {
        let centre = Square::new(40, 40);
        let mut board = Board::from_fn(81, 81, |square| square.measure_distance(centre) >= 10);
        assert!(!may_weigh_one(&board, centre));
        board.set(Square::new(40, 49), true).unwrap();
        assert!(may_weigh_one(&board, centre));
    }
}
