//! Ordering jump counts into a sequence that can be played.

use foldhash::HashMap;

use crate::conway::{Board, Jump, Square};

/// Orders `jumps`, in which no square gives up more pieces than it has or receives.
///
/// Walk from the target to an empty square that its jump needs, and so on. The walk ends at a
/// legal jump, or closes a cycle, whose jumps have no effect and are dropped. Each move is checked
/// by the rules. Returns `None` if the counts do not meet the precondition.
pub fn order_jumps(
    board: &Board,
    target: Square,
    jumps: impl Iterator<Item = Jump>,
) -> Option<Vec<Jump>> {
    let mut jumps_by_landing: HashMap<Square, Vec<Jump>> = HashMap::default();
    for jump in jumps {
        jumps_by_landing.entry(jump.to).or_default().push(jump);
    }
    // Only the changed squares are stored, since a copy of the board can take 32 MiB.
    let mut changed_squares: HashMap<Square, bool> = HashMap::default();
    let (mut path, mut moves) = (vec![target], Vec::new());
    while let Some(square) = path.last() {
        let has_piece = |square| {
            changed_squares.get(&square).copied().unwrap_or_else(|| board.has_piece(square))
        };
        let jump = *jumps_by_landing.get(square)?.last()?;
        let Some(empty_square) =
            [jump.from, jump.over()].into_iter().find(|&square| !has_piece(square))
        else {
            board.check_with_pieces(jump, has_piece).ok()?;
            changed_squares.extend(jump.get_squares().into_iter().zip([false, false, true]));
            moves.push(jump);
            jumps_by_landing.get_mut(&path.pop()?)?.pop();
            continue;
        };
        match path.iter().position(|&square| square == empty_square) {
            Some(0) => return None,
            Some(cycle_start) => {
                for square in path.drain(cycle_start..) {
                    jumps_by_landing.get_mut(&square)?.pop();
                }
            }
            None => path.push(empty_square),
        }
    }
    Some(moves)
}
