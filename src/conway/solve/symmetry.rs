//! The symmetries of a board about its target.

use arrayvec::ArrayVec;

use super::bounds::reach::ReachableBoard;
use crate::conway::Square;

/// A reflection in the target's row, its column or both. Horizontal jumps stay horizontal.
#[derive(Clone, Copy)]
pub struct Reflection {
    rows: isize,
    columns: isize,
}

impl Reflection {
    const ALL: [Self; 3] = [
        Self { rows: 1, columns: -1 },
        Self { rows: -1, columns: 1 },
        Self { rows: -1, columns: -1 },
    ];

    pub fn reflect(self, square: Square, target: Square) -> Option<Square> {
        let (rows, columns) = subtract_squares(square, target);
        target.checked_offset(self.rows * rows, self.columns * columns)
    }
}

pub struct Symmetry {
    pub reflections: ArrayVec<Reflection, 3>,
    /// Whether some symmetry swaps rows and columns, so that the last jump can be assumed
    /// horizontal.
    pub has_axis_swap_symmetry: bool,
}

impl Symmetry {
    /// The squares `near` the target are compared first, since they almost always show an
    /// asymmetry.
    pub fn new(reachable_board: ReachableBoard<'_>, target: Square, near: &[Square]) -> Self {
        let preserves_board = |image: &dyn Fn(Square) -> Option<Square>| {
            let kind = |square| {
                (reachable_board.is_usable(square), reachable_board.board.has_piece(square))
            };
            let usable = reachable_board
                .reachable_squares
                .pieces()
                .filter(|&square| reachable_board.is_usable(square));
            near.iter()
                .copied()
                .chain(usable)
                .all(|square| image(square).map(kind) == Some(kind(square)))
        };
        let reflections = Reflection::ALL
            .into_iter()
            .filter(|reflection| preserves_board(&|square| reflection.reflect(square, target)));
        let has_axis_swap_symmetry =
            [(1, 1), (1, -1), (-1, -1)].into_iter().any(|(down, right)| {
                preserves_board(&|square| {
                    let (rows, columns) = subtract_squares(square, target);
                    target.checked_offset(down * columns, right * rows)
                })
            });
        Self { reflections: reflections.collect(), has_axis_swap_symmetry }
    }
}

fn subtract_squares(square: Square, target: Square) -> (isize, isize) {
    (square.row as isize - target.row as isize, square.column as isize - target.column as isize)
}
