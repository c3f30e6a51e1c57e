//! Each part of a proof by itself, since in a whole search one can mask another's fault.

use std::collections::HashSet;

use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};

use super::Solver;
use super::bounds::pagoda::DualBound;
use super::bounds::reach::{ReachableBoard, find_reachable_squares};
use super::bounds::weight::{DECAY, RingSweep};
use super::model::Model;
use super::order::order_jumps;
use super::partial_solution::{PartialSolution, TranspositionTable};
use super::search::forward::ForwardSearch;
use crate::conway::{Board, Goal, Jump, Square};

fn parse_board(rows: &str) -> Board {
    rows.replace(' ', "\n").parse().unwrap()
}

/// A model with `size` near squares, in which every square counts as reachable.
fn build_model(board: &Board, target: Square, size: usize) -> Model {
    let reach = &Board::from_fn(board.width(), board.height(), |_| true);
    let reachable_board =
        ReachableBoard::new(board, board.pieces().count(), reach, Goal::Target(target));
    Model::new(reachable_board, target, size).unwrap()
}

fn find_jump_index(model: &Model, jump: [usize; 4]) -> usize {
    (0..model.jumps.len())
        .find(|&index| model.get_board_jump(index) == Some(Jump::new(jump)))
        .unwrap()
}

fn build_partial_solution(model: &Model, jumps: &[[usize; 4]]) -> PartialSolution {
    let mut partial_solution = PartialSolution::new(model);
    jumps.iter().for_each(|&jump| partial_solution.add_jump(model, find_jump_index(model, jump)));
    partial_solution
}

/// The jumps that are not allowed, other than the reverses of those made.
fn list_forbidden_jumps(model: &Model, partial_solution: &PartialSolution) -> Vec<String> {
    let is_reverse = |jump| {
        partial_solution.jumps.iter().any(|&made| {
            model.get_row_indices(made).into_iter().rev().eq(model.get_row_indices(jump))
        })
    };
    let jumps = (0..model.jumps.len())
        .filter(|&jump| !partial_solution.is_allowed[jump] && !is_reverse(jump));
    jumps.map(|jump| model.get_board_jump(jump).unwrap().to_string()).collect()
}

#[test]
fn dual_bound_is_deficit_over_gain() {
    let model = build_model(&parse_board(". X . X X"), Square::new(0, 0), 99);
    let moves = |partial_solution: &PartialSolution, weighting: [f64; 5]| {
        let mut bound = DualBound::default();
        bound.evaluate(&model, partial_solution, &weighting);
        bound.get_min_moves()
    };
    let mut partial_solution = PartialSolution::new(&model);
    assert_eq!(moves(&partial_solution, [2.0, 0.0, 1.0, 0.0, 0.0]), 2);
    assert_eq!(moves(&partial_solution, [8.0, 0.0, 3.0, 0.0, 0.0]), 2, "8/5 rounds up");
    assert_eq!(
        moves(&partial_solution, [2e30, 0.0, 1e30, -5.0, f64::NAN]),
        2,
        "odd weights do no harm"
    );
    assert_eq!(moves(&partial_solution, [2.0, 2.0, 0.0, 0.0, 0.0]), 0, "there is no deficit");
    assert_eq!(moves(&partial_solution, [2.0, 4.0, 0.0, 0.0, 0.0]), 0);
    partial_solution.is_allowed[find_jump_index(&model, [4, 0, 2, 0])] = false;
    assert_eq!(moves(&partial_solution, [2.0, 0.0, 2.0, 0.0, 0.0]), u32::MAX);
}

#[test]
fn reduced_cost_fixing_forbids_only_low_gain_jumps() {
    let model = build_model(&parse_board(". X . X X"), Square::new(0, 0), 99);
    let narrowed = |moves| {
        let (mut partial_solution, mut bound) =
            (PartialSolution::new(&model), DualBound::default());
        bound.evaluate(&model, &partial_solution, &[2.0, 0.0, 1.0, 0.0, 0.0]);
        bound.fix_by_reduced_cost(&mut partial_solution, moves);
        list_forbidden_jumps(&model, &partial_solution).len()
    };
    // Two jumps gain 1, and the three that take a piece from row 2 elsewhere lose 1.
    assert_eq!([2, 3, 4].map(narrowed), [3, 3, 0]);
}

#[test]
fn two_jumps_of_a_dominated_block_forbid_the_third() {
    let model =
        build_model(&parse_board("..... ..... ..... ..... ..... ....."), Square::new(0, 0), 99);
    let block = [[3, 2, 1, 2], [2, 4, 2, 2], [3, 4, 3, 2]];
    for last in 0..3 {
        let two = [block[(last + 1) % 3], block[(last + 2) % 3]];
        assert_eq!(
            list_forbidden_jumps(&model, &build_partial_solution(&model, &two[..1])),
            [""; 0]
        );
        let mut expected = vec![Jump::new(block[last]).to_string()];
        // The two horizontal jumps would feed a downward one just as well.
        expected.extend((last == 0).then(|| "2 2 4 2".into()));
        assert_eq!(list_forbidden_jumps(&model, &build_partial_solution(&model, &two)), expected);
    }
    let other_way = [[1, 4, 1, 2], [3, 3, 1, 3], [3, 4, 1, 4]];
    assert_eq!(list_forbidden_jumps(&model, &build_partial_solution(&model, &other_way)), [""; 0]);

    let (dominated, preferred, mut transpositions) = (
        build_partial_solution(&model, &block),
        build_partial_solution(&model, &other_way),
        TranspositionTable::default(),
    );
    let order = [
        &dominated,
        &dominated,
        &preferred,
        &preferred,
        &dominated,
        &build_partial_solution(&model, &block[..2]),
    ];
    assert_eq!(
        order.map(|partial_solution| transpositions.insert_if_better(&model, partial_solution)),
        [true, false, true, false, false, true]
    );
}

#[test]
fn model_contains_every_piece_and_useful_jump() {
    let board = Board::from_fn(47, 40, |square| (square.row * square.column) % 3 == 1);
    let (target, radius) = (Square::new(3, 6), 4);
    let model = build_model(&board, target, 2 * radius * radius);
    let near = model.landing_jumps.len();
    let last = model.piece_balance.len() - 1;
    let square_of = |row_index| {
        (0..model.jumps.len())
            .find(|&jump| model.is_board_jump(jump) && model.get_row_indices(jump)[2] == row_index)
            .map(|jump| model.get_board_jump(jump).unwrap().to)
    };
    let squares: Vec<_> = (0..near).map(square_of).collect();
    let row_index = |square: Square| match square.measure_distance(target) {
        distance if distance > radius => last.min(near + distance - radius - 1),
        _ => squares.iter().position(|&near| near == Some(square)).unwrap(),
    };

    let mut piece_balance = vec![0; last + 1];
    piece_balance[0] = -1;
    board.pieces().for_each(|square| piece_balance[row_index(square)] += 1);
    assert_eq!(model.piece_balance, piece_balance);

    let everywhere = Board::from_fn(board.width(), board.height(), |_| true);
    let mut row_indices: Vec<_> = everywhere
        .pieces()
        .flat_map(Square::iter_jumps)
        .filter(|jump| board.contains(jump.to))
        .map(|jump| jump.get_squares().map(row_index))
        .collect();
    row_indices.retain(|&[from, over, to]| from != 0 && over != 0 && from != to && over != to);
    let jumps: Vec<_> = (0..model.jumps.len()).map(|jump| model.get_row_indices(jump)).collect();
    assert!(row_indices.iter().all(|row_indices| jumps.contains(row_indices)));
    assert!(jumps.iter().all(|jump| row_indices.contains(jump) || jump[1] == jump[2]));
}

#[test]
fn sweep_weight_matches_definition() {
    let board = Board::from_fn(23, 17, |square| {
        (square.row * square.row + square.column) % 5 < 2 && square.row > 2
    });
    for row in [0, 1, 2] {
        let mut sweep = RingSweep::new(&board, row);
        for column in 0..board.width() {
            sweep.advance_to(column);
            let mut weights: Vec<_> = board
                .pieces()
                .map(|piece| DECAY.powi(piece.measure_distance(Square::new(row, column)) as i32))
                .collect();
            weights.sort_by(|one, other| other.total_cmp(one));
            let needed = (1..=weights.len())
                .find(|&count| weights[..count].iter().sum::<f64>() > 1.0 - 1e-12);
            assert_eq!(sweep.count_required_pieces(), needed.map(|count| count as u32));
            assert!((sweep.estimate_weight() - weights.iter().sum::<f64>()).abs() < 1e-9);
        }
    }
}

#[test]
fn distant_ring_reaches_weight_one() {
    let board = Board::from_fn(25, 25, |square| square.measure_distance(Square::new(12, 12)) >= 9);
    let mut sweep = RingSweep::new(&board, 12);
    sweep.advance_to(12);
    assert!(sweep.estimate_weight() > 1.1 && sweep.count_required_pieces().is_some());
}

#[test]
fn ordering_drops_cycles_and_rejects_infeasible_counts() {
    let order = |jumps: &[[usize; 4]]| {
        order_jumps(
            &parse_board(". X . X X"),
            Square::new(0, 0),
            jumps.iter().copied().map(Jump::new),
        )
    };
    assert_eq!(
        order(&[[2, 0, 0, 0], [4, 0, 2, 0]]),
        Some(vec![Jump::new([4, 0, 2, 0]), Jump::new([2, 0, 0, 0])])
    );
    assert_eq!([order(&[[2, 0, 0, 0]]), order(&[[2, 0, 0, 0], [0, 0, 2, 0]])], [None, None]);

    let jumps = [[2, 0, 0, 0], [4, 0, 2, 0], [2, 0, 2, 2], [2, 2, 2, 0]].map(Jump::new);
    let moves =
        order_jumps(&parse_board("... X.. .X. X.. X.."), Square::new(0, 0), jumps.into_iter());
    assert_eq!(moves, Some(vec![jumps[1], jumps[0]]));
}

/// Small random boards, each with a goal that it has not reached.
fn generate_puzzles() -> impl Iterator<Item = (Board, Goal)> {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    let generate_puzzles = (0..600).map(move |_| {
        let (width, height) = (random.random_range(1..8), random.random_range(3..8));
        let mut square =
            || Square::new(random.random_range(1..height), random.random_range(0..width));
        let goal = if width % 2 == 0 { Goal::TopRow } else { Goal::Target(square()) };
        (Board::new(width, height).unwrap().with_pieces((0..11).map(|_| square())).unwrap(), goal)
    });
    generate_puzzles.filter(|(board, goal)| !goal.is_reached(board))
}

/// Every position of every game, by the number of moves.
fn list_positions_by_depth(board: &Board, goal: Goal) -> Vec<HashSet<Board>> {
    let after = |board: &Board| -> Vec<_> {
        let made =
            |jump| Some(board.clone()).and_then(|mut next| next.make(jump).ok().map(|()| next));
        board.jumps().filter(|_| !goal.is_reached(board)).filter_map(made).collect()
    };
    let next =
        |layer: &HashSet<_>| (!layer.is_empty()).then(|| layer.iter().flat_map(after).collect());
    std::iter::successors(Some(HashSet::from([board.clone()])), next).collect()
}

#[test]
fn reachable_squares_cover_every_position() {
    let mut dropped = 0;
    for (board, goal) in generate_puzzles() {
        let reach = find_reachable_squares(&board, goal);
        let positions = list_positions_by_depth(&board, goal);
        assert!(
            positions
                .iter()
                .flatten()
                .flat_map(Board::pieces)
                .all(|element| reach.has_piece(element)),
            "{board}"
        );
        dropped += board.width() * board.height() - reach.pieces().count();
    }
    assert!(dropped > 1000);
}

#[test]
fn reachability_requires_a_pair_and_weight_one() {
    let reach = |rows| {
        find_reachable_squares(&parse_board(rows), Goal::TopRow).to_string().replace('\n', " ")
    };
    assert_eq!(reach("..... X.X.X .X.X. "), "..... X.X.X .X.X. ");
    assert_eq!(reach("...... ..XX.. "), "...... .XXXX. ");
    let stripes = Board::from_fn(300, 300, |square| square.row % 3 > 0 && square.row > 9);
    assert_eq!(
        find_reachable_squares(&stripes, Goal::TopRow).pieces().count(),
        300 * 300,
        "too many to find"
    );
    let full = Board::from_fn(61, 40, |square| square.row >= 6);
    assert_eq!(
        find_reachable_squares(&full, Goal::TopRow)
            .pieces()
            .find(|element| element.column == 3)
            .unwrap()
            .row,
        2
    );
}

#[test]
fn forward_search_matches_breadth_first_search() {
    for (board, goal) in generate_puzzles() {
        let fewest = list_positions_by_depth(&board, goal)
            .iter()
            .position(|layer| layer.iter().any(|element| goal.is_reached(element)));
        let length = |cutoff| {
            let mut search =
                ForwardSearch::new(super::Problem { goal, ..Solver::new(&board).problem }, cutoff);
            ForwardSearch::advance(&mut search, usize::MAX)
                .break_value()
                .unwrap()
                .map(|moves| moves.len())
        };
        assert_eq!(length(99), fewest, "{board}");
        assert!(fewest.is_none_or(|moves| (length(moves), length(moves - 1)) == (fewest, None)));
    }
}

#[test]
fn forbidding_a_jump_forbids_its_reflections() {
    let model = build_model(
        &parse_board("XXXXXXX XXXXXXX XXXXXXX XXX.XXX XXXXXXX XXXXXXX XXXXXXX"),
        Square::new(3, 3),
        99,
    );
    let newly_forbidden = |made: &[[usize; 4]], jump| {
        let mut partial_solution = build_partial_solution(&model, made);
        let before = list_forbidden_jumps(&model, &partial_solution).len();
        partial_solution.forbid_jump(&model, find_jump_index(&model, jump));
        list_forbidden_jumps(&model, &partial_solution).len() - before
    };
    assert_eq!(list_forbidden_jumps(&model, &PartialSolution::new(&model)), ["1 3 3 3", "5 3 3 3"]);
    assert_eq!(newly_forbidden(&[], [3, 1, 3, 3]), 2);
    assert_eq!(newly_forbidden(&[], [0, 0, 0, 2]), 4);
    assert_eq!(newly_forbidden(&[[3, 1, 3, 3]], [0, 0, 0, 2]), 2);
    assert_eq!(newly_forbidden(&[[3, 1, 3, 3], [1, 1, 3, 1]], [0, 0, 0, 2]), 1);
}

#[test]
fn forced_line_is_fixed_at_the_root() {
    let model = build_model(&parse_board(". X . X . X X . ."), Square::new(0, 0), 99);
    assert_eq!(PartialSolution::new(&model).find_violated_row(), Some(0));
    let partial_solution = PartialSolution::new(&model).with_forced_jumps(&model);
    let line = [[2, 0, 0, 0], [4, 0, 2, 0], [6, 0, 4, 0]];
    assert_eq!(partial_solution.jumps, line.map(|jump| find_jump_index(&model, jump)));
    assert!(
        partial_solution.find_violated_row().is_none()
            && !partial_solution.is_allowed[find_jump_index(&model, [2, 0, 4, 0])]
    );
}

#[test]
fn forward_search_is_dropped_at_high_branching_factor() {
    // Each triple has one move, after which it has two.
    let is_kept = |triples: usize| {
        let board = Board::from_fn(6, 3 * triples + 9, |square| {
            square.row >= 9 && square.row % 3 == 0 && [0, 1, 3].contains(&square.column)
        });
        let mut search = ForwardSearch::new(Solver::new(&board).problem, 99);
        let starts = search.is_some();
        assert!(ForwardSearch::advance(&mut search, 1).is_continue());
        (starts, search.is_some())
    };
    assert_eq!([23, 24, 25].map(is_kept), [(true, true), (true, false), (false, false)]);
}
