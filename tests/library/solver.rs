//! The solver, against exhaustive search and boards with known answers.

use std::collections::HashSet;
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use pegs_and_pips::conway::{
    Board, Game, Limit, MOST_MOVES, Outcome, Proof, Solver, Square, full_army, generate,
    smallest_army,
};
use proptest::prelude::*;
use proptest::sample::Index;
use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};

use crate::build_seeded_config;
use crate::conway::arbitrary_boards;

fn load_fixture(name: &str) -> Board {
    std::fs::read_to_string(format!("{}/fixtures/conway/{name}.in", env!("CARGO_MANIFEST_DIR")))
        .unwrap()
        .parse()
        .unwrap()
}

/// The fewest moves, by trying every sequence, shortest first.
fn search_exhaustively(board: &Board, is_goal: impl Fn(&Board) -> bool) -> Option<usize> {
    let (mut layer, mut moves) = (HashSet::from([board.clone()]), 0);
    while !layer.iter().any(&is_goal) {
        let after = |board: &Board, jump| {
            let mut game = Game::new(board.clone());
            game.make_move(jump).unwrap();
            game.board().clone()
        };
        let next = layer.iter().flat_map(|board| {
            board
                .pieces()
                .flat_map(|square| board.jumps_from(square))
                .map(move |jump| after(board, jump))
        });
        (layer, moves) = (next.collect(), moves + 1);
        if layer.is_empty() {
            return None;
        }
    }
    Some(moves)
}

/// The length of the outcome's solution, which must be legal and reach the goal.
fn verify_solution_length(
    board: &Board,
    outcome: &Outcome,
    is_goal: impl Fn(&Board) -> bool,
) -> Option<usize> {
    assert!(!matches!(outcome, Outcome::Unsettled { .. }));
    let mut game = Game::new(board.clone());
    outcome.moves()?.iter().for_each(|&jump| game.make_move(jump).unwrap());
    assert!(is_goal(game.board()));
    Some(game.total_moves())
}

fn find_min_moves(board: &Board) -> Option<usize> {
    verify_solution_length(board, &Solver::new(board).solve(), Board::is_solved)
}

fn arbitrary_small_boards() -> impl Strategy<Value = Board> {
    prop_oneof![arbitrary_boards(6, 7), arbitrary_boards(2, 26), arbitrary_boards(26, 3)]
        .prop_filter("too slow", |board| board.pieces().count() <= 16)
}

proptest! {
    #![proptest_config(build_seeded_config(1500))]

    #[test]
    fn top_row_result_matches_exhaustive_search(board in arbitrary_small_boards()) {
        let expected = search_exhaustively(&board, Board::is_solved);
        prop_assert_eq!(find_min_moves(&board), expected);
        prop_assert_eq!(
            verify_solution_length(&board, &Solver::new(&board).any(true).solve(), Board::is_solved).is_some(),
            expected.is_some()
        );
    }

    #[test]
    fn target_result_matches_exhaustive_search(
        board in arbitrary_small_boards(),
        row: Index,
        column: Index,
    ) {
        let target = Square::new(row.index(board.height()), column.index(board.width()));
        let is_goal = |board: &Board| board.has_piece(target);
        let outcome = Solver::new(&board).target(target).unwrap().solve();
        prop_assert_eq!(verify_solution_length(&board, &outcome, is_goal), search_exhaustively(&board, is_goal));
    }
}

/// A random army around a clearing, which `list_images` makes symmetric about the middle of the board.
fn generate_symmetric_army(
    random: &mut impl RngExt,
    side: usize,
    list_images: impl Fn(usize, usize) -> Vec<(usize, usize)>,
    seeds: usize,
) -> Board {
    let empty_radius = random.random_range(1..=side / 4 + 1);
    let squares = (0..seeds).map(|_| (random.random_range(0..side), random.random_range(0..side)));
    let squares = squares
        .filter(|(row, column)| row.abs_diff(side / 2) + column.abs_diff(side / 2) > empty_radius);
    let squares = squares
        .flat_map(|(row, column)| list_images(row, column).into_iter().chain([(row, column)]));
    Board::new(side, side)
        .unwrap()
        .with_pieces(squares.map(|(row, column)| Square::new(row, column)))
        .unwrap()
}

/// Each way to be symmetric, as the other squares that go with one.
fn list_images(kind: usize, last: usize, row: usize, column: usize) -> Vec<(usize, usize)> {
    let (up, left) = (last - row, last - column);
    match kind % 7 {
        0 => vec![(row, left)],
        1 => vec![(up, column)],
        2 => vec![(up, left)],
        3 => vec![(column, row)],
        4 => vec![(left, up)],
        5 => vec![(column, up), (up, left), (left, row)],
        _ => vec![
            (row, left),
            (up, column),
            (up, left),
            (column, row),
            (left, up),
            (column, up),
            (left, row),
        ],
    }
}

fn find_min_moves_to(board: &Board, target: Square) -> Option<usize> {
    verify_solution_length(board, &Solver::new(board).target(target).unwrap().solve(), |board| {
        board.has_piece(target)
    })
}

#[test]
fn symmetry_loses_no_solution() {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    for kind in 0..210 {
        let copies = 1 + list_images(kind, 0, 0, 0).len();
        let small = generate_symmetric_army(
            &mut random,
            7,
            |row, column| list_images(kind, 6, row, column),
            16 / copies,
        );
        let target = Square::new(3, 3);
        assert_eq!(
            find_min_moves_to(&small, target),
            search_exhaustively(&small, |square| square.has_piece(target)),
            "{small}"
        );

        // Too large for that, but a piece that is of no use to anyone spoils the symmetry.
        let large = generate_symmetric_army(
            &mut random,
            9,
            |row, column| list_images(kind, 8, row, column),
            64 / copies,
        );
        let moved = large.pieces().map(|square| Square::new(square.row + 7, square.column + 7));
        let mut padded = Board::new(23, 23).unwrap().with_pieces(moved).unwrap();
        let expected = find_min_moves_to(&padded, Square::new(11, 11));
        padded.set(Square::new(0, 1), true).unwrap();
        assert_eq!(find_min_moves_to(&padded, Square::new(11, 11)), expected, "{large}");
    }
}

#[test]
fn decides_sparse_boards_deserts_and_forced_lines() {
    assert_eq!(find_min_moves(&load_fixture("nomove_24x24")), None);
    assert_eq!(find_min_moves_to(&load_fixture("defect_1070"), Square::new(11, 4)), None);
    assert_eq!(find_min_moves_to(&load_fixture("rhombus13_in15"), Square::new(7, 7)), None);
    let fuse = (0..1000).map(|link| 2 * link + 1).chain([2000]).map(|row| Square::new(row, 60));
    assert_eq!(
        find_min_moves(&Board::new(120, 2001).unwrap().with_pieces(fuse).unwrap()),
        Some(1000)
    );
    // Here an army has to start it.
    let line = (0..1000).map(|link| Square::new(2 * link + 1, 4));
    let army = (2003..2009).flat_map(|row| (0..9).map(move |column| Square::new(row, column)));
    assert_eq!(
        find_min_moves(&Board::new(9, 2009).unwrap().with_pieces(line.chain(army)).unwrap()),
        Some(1007)
    );
}

/// Turning a board changes every choice that the search makes, and which blocks it forbids.
#[test]
fn hard_boards_keep_their_answers_when_transposed() {
    for (name, expected) in [
        ("holes_l4_11x12", Some(32)),
        ("holes_l4_13x13", Some(44)),
        ("scouts_l6_13x14", Some(38)),
        ("scatter_14x14", None),
        ("conway_21", Some(20)),
    ] {
        let board = load_fixture(name);
        assert_eq!(find_min_moves(&board), expected, "{name}");
        // On its side, the top row's squares become targets in the first column.
        let line = |column| {
            (0..board.height())
                .map(|row| if board.has_piece(Square::new(row, column)) { 'X' } else { '.' })
                .chain(['\n'])
                .collect::<String>()
        };
        let transposed: Board = (0..board.width()).map(line).collect::<String>().parse().unwrap();
        let reach = |row| {
            Solver::new(&transposed)
                .target(Square::new(row, 0))
                .unwrap()
                .solve()
                .moves()
                .map(<[_]>::len)
        };
        assert_eq!((0..transposed.height()).filter_map(reach).min(), expected, "{name}, turned");
    }
}

#[test]
fn the_weakest_sufficient_proof_is_given() {
    let proof = |name| match Solver::new(&load_fixture(name)).solve() {
        Outcome::Impossible(proof) => proof,
        other => panic!("{name}: {other:?}"),
    };
    assert!(
        matches!(proof("minimal_l4_minus1"), Proof::Weight { weight } if (0.9..1.0).contains(&weight))
    );
    assert_eq!(
        ["minimal_l4_one_moved", "holes_l3_11x9", "scatter_14x14"].map(proof),
        [Proof::Weighting, Proof::Weighting, Proof::Search]
    );
}

#[test]
fn weight_test_is_exact_beyond_float_precision() {
    let army = |level| {
        (0..300)
            .map(|row| if row < level { "." } else { "X" }.repeat(301) + "\n")
            .collect::<String>()
            .parse::<Board>()
            .unwrap()
    };
    assert!(matches!(Solver::new(&army(5)).solve(), Outcome::Impossible(Proof::Weight { .. })));
    assert_eq!(find_min_moves(&army(4)), Some(19));
}

/// Two full rows at distance 4 weigh exactly 1 in the limit, so every column is decided at the edge.
#[test]
fn wide_critical_band_is_decided_exactly() {
    let band = (4..6).flat_map(|row| (0..100_000).map(move |column| Square::new(row, column)));
    let mut board = Board::new(100_000, 7).unwrap().with_pieces(band).unwrap();
    assert!(matches!(Solver::new(&board).solve(), Outcome::Impossible(Proof::Weight { .. })));
    board.set(Square::new(6, 50_000), true).unwrap();
    let is_ruled_out = |column| {
        matches!(
            Solver::new(&board).target(Square::new(0, column)).unwrap().solve(),
            Outcome::Impossible(Proof::Weight { .. })
        )
    };
    assert_eq!([10_000, 30_000].map(is_ruled_out), [true, false]);
}

#[test]
fn timeout_counts_from_solve() {
    let board = Board::default();
    let solver = Solver::new(&board).timeout(Duration::from_millis(500));
    std::thread::sleep(Duration::from_millis(510));
    assert!(matches!(solver.solve(), Outcome::Shortest(_)));
}

#[test]
fn pieces_far_from_the_target_are_used() {
    // Each jump along the chain lands next to the following piece.
    let chain = |links: usize, end: &str| {
        format!(".{}{end}", "X.".repeat(links))
            .replace('X', "X\n")
            .replace('.', ".\n")
            .parse::<Board>()
            .unwrap()
    };
    for links in [5, 12, 40, 150] {
        assert_eq!(find_min_moves(&chain(links, "XX")), Some(links + 1));
        assert_eq!(find_min_moves(&chain(links, "X.X")), None);
    }
}

#[test]
fn cancelled_search_reports_valid_bounds() {
    let board = load_fixture("holes_l4_13x13");
    assert!(matches!(
        Solver::new(&board).deadline(Instant::now()).solve(),
        Outcome::Unsettled { best: None, limit: Limit::Time, .. }
    ));
    let (mut call_limit, mut saw_solution) = (0, false);
    let finished = loop {
        let mut calls = 0..call_limit;
        let outcome = Solver::new(&board).solve_watched(|bounds| {
            assert!(bounds.at_least <= 44 && bounds.at_most.is_none_or(|moves| moves >= 44));
            calls.next().map_or(ControlFlow::Break(()), |_| ControlFlow::Continue(()))
        });
        let Outcome::Unsettled { at_least, limit: Limit::Cancelled, .. } = outcome else {
            break outcome;
        };
        assert!(at_least <= 44);
        saw_solution |= outcome.moves().is_some();
        call_limit += 1 + call_limit / 4;
    };
    assert!(saw_solution);
    assert_eq!(finished, Solver::new(&board).solve());
}

#[test]
fn smallest_armies_are_solvable_and_minimal() {
    for (level, size) in [1, 2, 4, 8, 20].into_iter().enumerate() {
        let army = smallest_army(level).unwrap();
        assert_eq!(
            (army.pieces().count(), army.pieces().next().unwrap().row, find_min_moves(&army)),
            (size, level, Some(size - 1))
        );
    }
    // In 20 moves no piece from outside this board can matter, so it stands for an infinite army.
    let squares =
        |level| (level..41).flat_map(|row| (0..81).map(move |column| Square::new(row, column)));
    for (level, move_count) in [0, 1, 3, 7, 19].into_iter().enumerate() {
        let army = Board::new(81, 41).unwrap().with_pieces(squares(level)).unwrap();
        assert_eq!(find_min_moves_to(&army, Square::new(0, 40)), Some(move_count));
        assert_eq!(find_min_moves(&full_army(level).unwrap()), Some(move_count));
    }
    assert!([5, 6, 41, usize::MAX].into_iter().all(|level| smallest_army(level).is_err()));
}

#[test]
fn generated_puzzle_has_requested_length() {
    for moves in (0..=30).chain([MOST_MOVES]) {
        let puzzle = generate(moves, moves as u64).unwrap();
        assert_eq!(find_min_moves(&puzzle), Some(moves));
        assert!(moves > 12 || search_exhaustively(&puzzle, Board::is_solved) == Some(moves));
    }
    assert!(generate(MOST_MOVES + 1, 0).is_err());
}
