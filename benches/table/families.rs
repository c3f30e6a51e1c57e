//! Random boards for the solver, in families that are hard in different ways.

use pegs_and_pips::conway::{Board, Square};
use rand::RngExt;
use rand::rngs::ChaCha8Rng;

/// A board, and its target unless that is the top row.
pub type Puzzle = (Board, Option<Square>);
type Family = (&'static str, fn(&mut ChaCha8Rng) -> Puzzle);

pub const FAMILIES: [Family; 9] = [
    ("holes", |random| {
        generate_marginal_army(random, |random| (4, random.random_range(0.6..0.85), 0.0))
    }),
    ("scatter", |random| {
        generate_marginal_army(random, |random| (3, random.random_range(0.3..0.55), 0.0))
    }),
    ("scouts", |random| {
        generate_marginal_army(random, |random| (random.random_range(5..8), 1.0, 0.07))
    }),
    ("diagonals", |random| generate_lattice(random, 3)),
    ("checkers", |random| generate_lattice(random, 2)),
    ("fuse", |random| generate_forced_line(random, 0)),
    ("fed", |random| generate_forced_line(random, 11)),
    ("crowd", |random| generate_crowd(random, false)),
    ("corner", |random| generate_crowd(random, true)),
];

fn build_board(
    width: usize,
    height: usize,
    mut has_piece: impl FnMut(usize, usize) -> bool,
) -> Board {
    let squares =
        (0..height).flat_map(|row| (0..width).map(move |column| Square::new(row, column)));
    Board::new(width, height)
        .unwrap()
        .with_pieces(squares.filter(|square| has_piece(square.row, square.column)))
        .unwrap()
}

/// Conway's weight of the army, from `goal`.
fn compute_weight(board: &Board, goal: Square) -> f64 {
    let distances = board
        .pieces()
        .map(|square| square.row.abs_diff(goal.row) + square.column.abs_diff(goal.column));
    distances.map(|distance| 0.618_034_f64.powi(distance as i32)).sum()
}

/// An army that passes Conway's weight test, but only just. `shape` gives its front row, and its
/// density behind that and ahead of it.
fn generate_marginal_army(
    random: &mut ChaCha8Rng,
    shape: fn(&mut ChaCha8Rng) -> (usize, f64, f64),
) -> Puzzle {
    loop {
        let (width, height) = (random.random_range(10..18), random.random_range(11..18));
        let (front, behind, ahead) = shape(random);
        let army = build_board(width, height, |row, _| {
            row >= 2 && random.random_bool(if row >= front { behind } else { ahead })
        });
        let max_weight = (0..width)
            .map(|column| compute_weight(&army, Square::new(0, column)))
            .fold(0.0, f64::max);
        if (1.005..1.13).contains(&max_weight) {
            return (army, None);
        }
    }
}

/// Every second or third diagonal, which allows no move, with a few squares flipped.
fn generate_lattice(random: &mut ChaCha8Rng, period: usize) -> Puzzle {
    let (width, height) = (random.random_range(12..25), random.random_range(12..25));
    let choose_square = |random: &mut ChaCha8Rng| {
        Square::new(random.random_range(2..height), random.random_range(0..width))
    };
    let flipped: Vec<_> = (0..random.random_range(0..5)).map(|_| choose_square(random)).collect();
    let army = build_board(width, height, |row, column| {
        row >= 2
            && (row + column).is_multiple_of(period) != flipped.contains(&Square::new(row, column))
    });
    let target = Some(choose_square(random))
        .filter(|&square| random.random_bool(0.3) && !army.has_piece(square));
    (army, target)
}

/// A forced line up one column. With rows of `army` below it, those have to start it.
fn generate_forced_line(random: &mut ChaCha8Rng, army: usize) -> Puzzle {
    let (width, jump_count) = if army > 0 {
        (random.random_range(9..16), random.random_range(5..40))
    } else {
        (random.random_range(1..200), random.random_range(20..400))
    };
    let has_piece = |row: usize, column| match row.checked_sub(2 * jump_count) {
        None => {
            (column == width / 2 && row % 2 == 1)
                || (army > 0 && row > 2 && random.random_bool(0.03))
        }
        Some(0) => column == width / 2,
        Some(depth) => depth > 4 && random.random_bool(0.9),
    };
    let mut line = build_board(width, 2 * jump_count + 1 + army, has_piece);
    line.set(Square::new(2 * jump_count, width / 2), army == 0).unwrap();
    (line, None)
}

/// A random army around an empty region, whose centre or whose corner is the target.
fn generate_crowd(random: &mut ChaCha8Rng, is_in_corner: bool) -> Puzzle {
    loop {
        let (side, radius, density) = (
            random.random_range(14..20),
            random.random_range(3..7),
            random.random_range(0.4..0.95),
        );
        let target = if is_in_corner { Square::new(0, 0) } else { Square::new(side / 2, side / 2) };
        let army = build_board(side, side, |row, column| {
            row.abs_diff(target.row) + column.abs_diff(target.column) > radius
                && random.random_bool(density)
        });
        if (if is_in_corner { 1.03..1.3 } else { 1.9..2.9 })
            .contains(&compute_weight(&army, target))
        {
            return (army, Some(target));
        }
    }
}
