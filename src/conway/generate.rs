//! Seeded puzzles, built by reversing jumps from a solved board.

use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};
use thiserror::Error;

use super::{Board, Jump, Solver, Square};

/// The maximum solution length for [`generate`].
pub const MOST_MOVES: usize = 60;

/// Puzzles start from this square, in the middle of the top row of a board of `HEIGHT` rows.
const GOAL: Square = Square::new(0, 7);
const HEIGHT: usize = 18;
/// The number of jumps to reverse before the solver checks for a shorter solution.
const JUMPS_PER_CHECK: usize = 8;

/// A length above [`MOST_MOVES`].
#[derive(Clone, Copy, Debug, Error, PartialEq, Eq)]
#[error("a generated puzzle takes at most {MOST_MOVES} moves, not {0}")]
pub struct TooManyMoves(pub usize);

/// A puzzle whose shortest solution has exactly `moves` moves, the same for a seed everywhere.
///
/// ```
/// # use pegs_and_pips::conway::{Solver, generate};
/// let puzzle = generate(12, 7)?;
/// assert_eq!(Solver::new(&puzzle).solve().moves().map(<[_]>::len), Some(12));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// If `moves` exceeds [`MOST_MOVES`].
pub fn generate(moves: usize, seed: u64) -> Result<Board, TooManyMoves> {
    if moves > MOST_MOVES {
        return Err(TooManyMoves(moves));
    }
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    let mut reversed_jumps = Vec::new();
    loop {
        let mut board = Board::from_fn(2 * GOAL.column + 1, HEIGHT, |square| square == GOAL);
        for &jump in &reversed_jumps {
            board.toggle_jump(jump);
        }
        let verified_count = reversed_jumps.len();
        if verified_count == moves {
            return Ok(board.reduce_to_solution(&reversed_jumps));
        }
        for _ in 0..JUMPS_PER_CHECK.min(moves - verified_count) {
            if let Some(jump) = choose_previous_jump(&board, &mut random) {
                board.toggle_jump(jump);
                reversed_jumps.push(jump);
            }
        }
        let is_stuck = reversed_jumps.len() == verified_count;
        if is_stuck || !Solver::new(&board).needs_more_than(reversed_jumps.len() as u32 - 1) {
            // An earlier choice may be the cause, so some of those are discarded too.
            reversed_jumps
                .truncate(verified_count.saturating_sub(random.random_range(0..5_u8).into()));
        }
    }
}

/// The seed that `text` stands for: its value if it is a number, and otherwise a hash of it that is
/// the same everywhere. So a student's name can be a seed.
pub fn seed_from_text(text: &str) -> u64 {
    // FNV-1a, since the standard library's hashes may change from one release to the next.
    let mix = |hash: u64, byte: u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    text.parse().unwrap_or_else(|_| text.bytes().fold(0xcbf2_9ce4_8422_2325, mix))
}

/// A random jump that could have led to `board`. Jumps toward the goal, upward ones above all, keep
/// the army's weight low, which makes a shorter solution less likely.
fn choose_previous_jump(board: &Board, random: &mut ChaCha8Rng) -> Option<Jump> {
    let is_free =
        |square: Square| square.row > 0 && board.contains(square) && !board.has_piece(square);
    let jumps = board.pieces().flat_map(Square::iter_jumps).map(Jump::reverse);
    jumps
        .filter(|jump| is_free(jump.from) && is_free(jump.over()))
        .filter(|jump| jump.from.measure_distance(GOAL) > jump.to.measure_distance(GOAL))
        .min_by_key(|jump| random.random_range(0..32_u8) + 8 * u8::from(jump.is_horizontal()))
}
