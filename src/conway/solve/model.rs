//! The integer program for reaching one target. Each variable counts how often a jump is made.
//!
//! The order of moves does not matter, so the only constraints are that no square gives up more
//! pieces than it has or receives. Each *near* square has its own constraint row. Far squares are
//! pooled into one row for each distance, which is a relaxation. Unreachable squares have no row.

use std::ops::RangeInclusive;

use foldhash::HashMap;

use super::bounds::reach::ReachableBoard;
use super::bounds::weight::DECAY;
use super::symmetry::{Reflection, Symmetry};
use crate::conway::{Jump, Square};

/// The number of pooled rows. The last also holds every square beyond it.
const MAX_POOLED_RINGS: usize = 30;

/// The constraint rows of a jump's squares: from, over and to.
pub type RowIndices = [u16; 3];

/// A jump's coefficient in each of its rows: the number of pieces that it removes there.
pub const COEFFICIENTS: [i8; 3] = [1, 1, -1];

/// The sides that a jump can come from: above and below, left and right.
pub const VERTICAL: [usize; 2] = [0, 1];
pub const HORIZONTAL: [usize; 2] = [2, 3];

pub struct Model {
    pub target: Square,
    /// By row: the pieces at the start, which is the right-hand side. The target's is -1.
    pub piece_balance: Vec<i32>,
    /// By row: Conway's weight.
    pub weights: Vec<f64>,
    pub jumps: Vec<RowIndices>,
    /// By near row: the jump that lands there from each side.
    pub landing_jumps: Vec<[Option<usize>; 4]>,
    pub symmetry: Symmetry,
    /// The squares of the near rows, which come first.
    squares: Vec<Square>,
}

impl Model {
    /// More near squares than this are refused, to bound time and memory.
    const MAX_SQUARES: usize = 20_000;

    /// Builds the model in which the nearest `square_count` squares are near, rounded up to a whole
    /// ring.
    pub fn new(
        reachable_board: ReachableBoard<'_>,
        target: Square,
        square_count: usize,
    ) -> Option<Self> {
        let distance_rings = DistanceRings { reachable_board, target };
        let (mut squares, mut radius) = (vec![target], 0);
        while squares.len() < square_count.min(reachable_board.usable_count + 1)
            && radius < distance_rings.get_max_distance()
        {
            radius += 1;
            squares.extend(
                distance_rings
                    .iter_ring(radius)
                    .filter(|&square| reachable_board.is_usable(square)),
            );
        }
        if squares.len() > Self::MAX_SQUARES {
            return None;
        }
        squares[1..].sort_unstable();
        let mut piece_balance: Vec<_> = squares
            .iter()
            .map(|&square| i32::from(reachable_board.board.has_piece(square)))
            .collect();
        let near_pieces = piece_balance.iter().sum();
        piece_balance[0] = -1;
        piece_balance.extend(distance_rings.count_ring_pieces(radius, near_pieces));
        let distances = squares
            .iter()
            .map(|&square| distance_rings.measure_distance(square))
            .chain(radius + 1..);
        let weights = distances
            .take(piece_balance.len())
            .map(|distance| DECAY.powi(distance as i32))
            .collect();
        let landing_jumps = vec![[None; 4]; squares.len()];
        let mut model = Self {
            target,
            piece_balance,
            weights,
            jumps: Vec::new(),
            landing_jumps,
            symmetry: Symmetry::new(reachable_board, target, &squares[1..]),
            squares,
        };
        model.add_near_jumps(distance_rings, radius);
        model.add_far_jumps();
        Some(model)
    }

    pub fn get_row_indices(&self, jump: usize) -> [usize; 3] {
        self.jumps[jump].map(usize::from)
    }

    /// Whether `jump` is one move on the board, which it is not if it involves a pooled row.
    pub fn is_board_jump(&self, jump: usize) -> bool {
        self.get_row_indices(jump).iter().all(|&row_index| row_index < self.squares.len())
    }

    /// The move that `jump` stands for, unless it involves a pooled row.
    pub fn get_board_jump(&self, jump: usize) -> Option<Jump> {
        let [from, _, to] = self.get_row_indices(jump);
        self.is_board_jump(jump).then(|| Jump { from: self.squares[from], to: self.squares[to] })
    }

    pub fn get_board_landing(&self, row_index: usize, side: usize) -> Option<usize> {
        self.landing_jumps[row_index][side].filter(|&jump| self.is_board_jump(jump))
    }

    /// The image of a board jump under `reflection`.
    pub fn reflect_jump(&self, jump: usize, reflection: Reflection) -> Option<usize> {
        let Jump { from, to } = self.get_board_jump(jump)?;
        let image = Jump {
            from: reflection.reflect(from, self.target)?,
            to: reflection.reflect(to, self.target)?,
        };
        let row_index = self.squares[1..].binary_search(&image.to).map_or(0, |index| index + 1);
        self.landing_jumps[row_index]
            .into_iter()
            .flatten()
            .find(|&candidate| self.get_board_jump(candidate) == Some(image))
    }

    pub fn is_horizontal(&self, jump: usize) -> bool {
        self.get_board_jump(jump).is_some_and(Jump::is_horizontal)
    }

    fn add_near_jumps(&mut self, distance_rings: DistanceRings<'_>, radius: usize) {
        let (near_count, last) = (self.squares.len(), self.piece_balance.len() - 1);
        let row_by_square: HashMap<_, _> = self.squares.iter().copied().zip(0..).collect();
        let find_row_index = |square: Square| match distance_rings.measure_distance(square) {
            distance if distance <= radius => row_by_square.get(&square).copied(),
            _ if !distance_rings.reachable_board.is_usable(square) => None,
            distance => Some(last.min(near_count + distance - radius - 1) as u16),
        };
        let mut jumped_squares: Vec<_> =
            self.squares.iter().copied().chain(distance_rings.iter_ring(radius + 1)).collect();
        jumped_squares.sort_unstable();
        for middle in jumped_squares {
            for (sides, rows, columns) in [(VERTICAL, 1, 0), (HORIZONTAL, 0, 1)] {
                let end = |sign: isize| {
                    middle.checked_offset(sign * rows, sign * columns).and_then(find_row_index)
                };
                let (Some(first_end), Some(over), Some(second_end)) =
                    (end(-1), find_row_index(middle), end(1))
                else {
                    continue;
                };
                for (side, [from, over, to]) in sides
                    .into_iter()
                    .zip([[first_end, over, second_end], [second_end, over, first_end]])
                {
                    let is_near = usize::from(from.min(over).min(to)) < near_count;
                    // Nothing leaves the target, and a jump within one ring only loses a piece.
                    if is_near && from != 0 && over != 0 && from != to {
                        if let Some(landing_jumps) = self.landing_jumps.get_mut(usize::from(to)) {
                            landing_jumps[side] = Some(self.jumps.len());
                        }
                        self.jumps.push([from, over, to]);
                    }
                }
            }
        }
    }

    fn add_far_jumps(&mut self) {
        let last = self.piece_balance.len() as u16 - 1;
        for ring in self.squares.len() as u16..last {
            let outer = last.min(ring + 2);
            self.jumps.extend([[outer, ring + 1, ring], [ring, ring + 1, outer]]);
        }
    }
}

/// The usable squares by their distance from the target.
#[derive(Clone, Copy)]
struct DistanceRings<'a> {
    reachable_board: ReachableBoard<'a>,
    target: Square,
}

impl DistanceRings<'_> {
    fn measure_distance(self, square: Square) -> usize {
        square.measure_distance(self.target)
    }

    fn get_max_distance(self) -> usize {
        let (board, Square { row, column }) = (self.reachable_board.board, self.target);
        row.max(board.height() - 1 - row) + column.max(board.width() - 1 - column)
    }

    fn iter_ring(self, distance: usize) -> impl Iterator<Item = Square> {
        let (board, Square { row, column }) = (self.reachable_board.board, self.target);
        let widest = column.max(board.width() - 1 - column);
        // On a tall board, only the rows near the ring's top and bottom cross it.
        let depths: RangeInclusive<_> =
            distance.saturating_sub(widest)..=distance.min(board.height());
        let with_both_signs = |magnitude: usize| {
            [-(magnitude as isize), magnitude as isize]
                .into_iter()
                .take(1 + usize::from(magnitude > 0))
        };
        let offsets = depths.flat_map(move |depth| {
            with_both_signs(depth).flat_map(move |rows| {
                with_both_signs(distance - depth).map(move |columns| (rows, columns))
            })
        });
        let squares = offsets.filter_map(move |(rows, columns)| {
            Square::new(row, column).checked_offset(rows, columns)
        });
        squares.filter(move |&square| board.contains(square))
    }

    /// The pieces on each ring beyond `radius`.
    fn count_ring_pieces(self, radius: usize, near_pieces: i32) -> Vec<i32> {
        let pieces = |distance| {
            self.iter_ring(distance)
                .filter(|&square| self.reachable_board.board.has_piece(square))
                .count() as i32
        };
        let mut rings: Vec<_> = (radius + 1
            ..=self.get_max_distance().min(radius + MAX_POOLED_RINGS))
            .map(pieces)
            .collect();
        let beyond =
            self.reachable_board.piece_count as i32 - near_pieces - rings.iter().sum::<i32>();
        if let Some(last) = rings.last_mut() {
            *last += beyond;
        }
        rings
    }
}
