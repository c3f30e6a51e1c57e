//! Conway's weight argument, in exact arithmetic.
//!
//! A piece `d` steps from the target weighs `1/φ^d`. No jump adds weight, and a piece on the
//! target weighs 1, so an army that weighs less can never reach it. Smallest armies weigh exactly
//! 1 and large unsolvable ones fall short by 1e-1000, so floating point cannot decide this.

use std::fmt;
use std::ops::Range;

use crate::conway::{Board, Goal, Square};

/// `1/φ`, the factor by which weight falls with each step of distance.
pub const DECAY: f64 = 0.618_033_988_749_894_9;
/// Rings from this distance on add less than 1e-7 to a floating-point weight.
const MAX_WEIGHED_DISTANCE: usize = 48;
/// [`ArmyWeight`] sweeps a wide board this many columns at a time, to bound memory.
const WINDOW_COLUMNS: usize = 4096;

/// The weight of an army for display. It never rounds up to 1, since that would misstate the proof.
#[derive(Clone, Copy)]
pub struct ArmyWeight {
    /// The square that distances are measured from.
    pub origin: Square,
    pub value: f64,
    is_sufficient: bool,
}

impl ArmyWeight {
    pub fn from_origin(board: &Board, origin: Square) -> Self {
        let (window, offset) = crop_around(board, origin.row, origin.column..origin.column + 1);
        let mut sweep = RingSweep::new(&window, origin.row - offset.row);
        sweep.advance_to(origin.column - offset.column);
        Self {
            origin,
            value: sweep.estimate_weight(),
            is_sufficient: sweep.count_required_pieces().is_some(),
        }
    }

    /// The weight from the square of `goal` where it is greatest, the rightmost on a tie.
    pub fn from_best_goal_square(board: &Board, goal: Goal) -> Self {
        let (row, columns) = goal.get_row_and_columns(board);
        let (mut best_column, mut best_weight) = (columns.start, 0.0);
        for start in columns.clone().step_by(WINDOW_COLUMNS) {
            let window_columns = start..columns.end.min(start + WINDOW_COLUMNS);
            let (window, offset) = crop_around(board, row, window_columns.clone());
            let mut sweep = RingSweep::new(&window, row - offset.row);
            for column in window_columns {
                sweep.advance_to(column - offset.column);
                let weight = sweep.estimate_weight();
                if weight >= best_weight * (1.0 - 1e-12) {
                    best_column = column;
                    best_weight = weight;
                }
            }
        }
        Self::from_origin(board, Square::new(row, best_column))
    }
}

impl fmt::Display for ArmyWeight {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:.4}", if self.is_sufficient { self.value } else { self.value.min(0.9999) })
    }
}

/// Returns the part of `board` that has weight from `columns` of `row`, and its top left square.
fn crop_around(board: &Board, row: usize, columns: Range<usize>) -> (Board, Square) {
    let widen = |range: Range<usize>, limit: usize| {
        range.start.saturating_sub(MAX_WEIGHED_DISTANCE)
            ..limit.min(range.end + MAX_WEIGHED_DISTANCE)
    };
    let (rows, columns) = (widen(row..row + 1, board.height()), widen(columns, board.width()));
    (board.crop(rows.clone(), columns.clone()), Square::new(rows.start, columns.start))
}

/// The piece counts of one family of diagonals.
struct Diagonals {
    counts: Vec<u32>,
    /// The last run of equal counts that was found.
    cached_run: Range<usize>,
}

impl Diagonals {
    fn get_count(&self, index: usize) -> u32 {
        self.counts.get(index).copied().unwrap_or(0)
    }

    /// The number of equal counts from `index` on, none of which may have changed since an earlier
    /// call saw it. The cache makes this constant time on average over a sweep.
    fn measure_run(&mut self, index: usize) -> usize {
        let mut end = index;
        while end < self.counts.len() && self.counts[end] == self.counts[index] {
            end = if self.cached_run.contains(&end) { self.cached_run.end } else { end + 1 };
        }
        self.cached_run = index..end;
        if index < self.counts.len() { end - index } else { usize::MAX }
    }
}

/// The number of pieces at each distance from a square that moves right along a row.
pub struct RingSweep<'a> {
    board: &'a Board,
    square: Square,
    /// The pieces left of the square, and all others. Each ring around the square is one diagonal
    /// of each, so a step to the right moves only one column's pieces.
    left: Diagonals,
    right: Diagonals,
}

impl<'a> RingSweep<'a> {
    pub fn new(board: &'a Board, row: usize) -> Self {
        let [left, mut right] = [(); 2].map(|()| Diagonals {
            counts: vec![0; board.width() + board.height()],
            cached_run: 0..0,
        });
        for (other_row, pieces) in board.rows().enumerate() {
            for (count, &piece) in right.counts[other_row.abs_diff(row)..].iter_mut().zip(pieces) {
                *count += u32::from(piece);
            }
        }
        Self { board, square: Square::new(row, 0), left, right }
    }

    pub fn advance_to(&mut self, column: usize) {
        for passed_column in self.square.column..column {
            for (row, pieces) in self.board.rows().enumerate() {
                let (depth, piece_count) =
                    (row.abs_diff(self.square.row), u32::from(pieces[passed_column]));
                self.right.counts[depth + passed_column] -= piece_count;
                self.left.counts[depth + self.board.width() - 1 - passed_column] += piece_count;
            }
        }
        self.square.column = column;
    }

    /// The indices in `left` and `right` of the ring at `distance`.
    fn get_ring_indices(&self, distance: usize) -> (usize, usize) {
        (distance + self.board.width() - 1 - self.square.column, distance + self.square.column)
    }

    fn count_ring_pieces(&self, distance: usize) -> u32 {
        let (left_index, right_index) = self.get_ring_indices(distance);
        self.left.get_count(left_index) + self.right.get_count(right_index)
    }

    /// The army's weight in floating point, which is enough to order targets and to display.
    pub fn estimate_weight(&self) -> f64 {
        let distances = 0..self.right.counts.len().min(MAX_WEIGHED_DISTANCE);
        distances.rev().fold(0.0, |outer_weight, distance| {
            f64::from(self.count_ring_pieces(distance)) + DECAY * outer_weight
        })
    }

    /// The fewest pieces that weigh 1, or `None` if the whole army weighs less.
    pub fn count_required_pieces(&mut self) -> Option<u32> {
        // A ring has at most four squares for each row or column, and all further rings together
        // weigh less than twice a full one.
        let height = self.board.height();
        let max_outer_weight = 8 * self.board.width().min(height) as i64;
        // The weight still missing, in units of a piece on the current ring.
        let mut deficit = GoldenInteger { integer: 1, phi_coefficient: 0 };
        let (mut distance, mut piece_count) = (0, 0);
        loop {
            let ring_count = self.count_ring_pieces(distance);
            if !deficit.exceeds(ring_count.into()) {
                return (1..=ring_count)
                    .find(|&count| !deficit.exceeds(count.into()))
                    .map(|count| piece_count + count);
            }
            let remainder =
                GoldenInteger { integer: deficit.integer - i64::from(ring_count), ..deficit };
            if remainder.exceeds(max_outer_weight) {
                return None;
            }
            // At a fixed point, equal rings leave the deficit as it is. Skipping them keeps a wide
            // band that weighs exactly 1 in the limit from taking quadratic time.
            let mut ring_run_length = 1;
            if remainder.multiply_by_phi() == deficit && distance >= height {
                let (left_index, right_index) = self.get_ring_indices(distance);
                ring_run_length =
                    self.left.measure_run(left_index).min(self.right.measure_run(right_index));
            }
            deficit = remainder.multiply_by_phi();
            piece_count += ring_count * ring_run_length as u32;
            distance += ring_run_length;
        }
    }
}

/// The number `integer + phi_coefficient * φ`. Both parts stay small as long as the value does,
/// because multiplying by φ shrinks the conjugate.
#[derive(Clone, Copy, PartialEq)]
struct GoldenInteger {
    integer: i64,
    phi_coefficient: i64,
}

impl GoldenInteger {
    fn multiply_by_phi(self) -> Self {
        Self { integer: self.phi_coefficient, phi_coefficient: self.integer + self.phi_coefficient }
    }

    fn exceeds(self, number: i64) -> bool {
        // Twice the difference is `rational + phi_coefficient * √5`; compare the signed squares.
        let rational = 2 * (self.integer - number) + self.phi_coefficient;
        rational * rational.abs() + 5 * self.phi_coefficient * self.phi_coefficient.abs() > 0
    }
}
