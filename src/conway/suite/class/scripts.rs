//! The scripts for each row of the class test.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::operation::Operation::{self, *};
use super::operation::{Statement, Variable};
use crate::conway::{Board, Game, Square};

pub type Script = Vec<Statement>;

const A: Variable = Variable(0);
const B: Variable = Variable(1);
const C: Variable = Variable(2);
const SAMPLE_SOLUTION: [[i32; 4]; 3] = [[3, 3, 1, 3], [2, 1, 2, 3], [2, 3, 0, 3]];
/// The offsets of the four jumps, and of moves of other shapes.
const MOVE_OFFSETS: [(i32, i32); 11] =
    [(-2, 0), (2, 0), (0, -2), (0, 2), (0, 0), (0, 1), (-1, 0), (2, 2), (-2, 2), (0, 3), (4, 0)];

/// Applies each of `operations` to `target`.
fn apply_to(target: Variable, operations: impl IntoIterator<Item = Operation>) -> Script {
    operations.into_iter().map(|operation| Statement(target, operation)).collect()
}

/// Reads the board and the move count of `target`.
fn build_observations(target: Variable) -> Script {
    apply_to(target, [ToString, TotalMoves])
}

/// Every move of [`MOVE_OFFSETS`] from each square of `board`, and from two squares beyond it.
fn list_candidate_moves(board: &Board) -> Vec<[i32; 4]> {
    let (width, height) = (board.width() as i32, board.height() as i32);
    let squares = (-2..height + 2).flat_map(|row| (-2..width + 2).map(move |column| (row, column)));
    squares
        .flat_map(|(row, column)| {
            MOVE_OFFSETS.map(|(rows, columns)| [row, column, row + rows, column + columns])
        })
        .collect()
}

pub struct ScriptGenerator {
    /// Boards that are wide and tall, with an empty top row.
    boards: Vec<Board>,
}

impl ScriptGenerator {
    pub fn new(seed: u64) -> Self {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
        let generate_board = |(width, height): (usize, usize)| {
            Board::from_rows(
                width,
                (0..width * height)
                    .map(|index| index >= width && random.random_bool(0.6))
                    .collect(),
            )
        };
        Self { boards: [(7, 4), (4, 7), (11, 12)].map(generate_board).into() }
    }

    /// Each way to construct an object, with the board that it gives.
    fn list_constructors(&self) -> impl Iterator<Item = (Operation, Board)> {
        let from_files =
            self.boards.iter().map(|board| (ConstructFrom(board.clone()), board.clone()));
        [(ConstructDefault, Board::default())].into_iter().chain(from_files)
    }

    pub fn build_constructor_scripts(&self) -> Vec<Script> {
        self.list_constructors().map(|(construct, _)| apply_to(A, [construct, ToString])).collect()
    }

    pub fn build_legality_scripts(&self) -> Vec<Script> {
        // On this board each jump off an edge has a piece to move and one to jump over.
        let full_board = Board::from_fn(4, 5, |square| square.row > 0);
        let constructors = self
            .list_constructors()
            .take(3)
            .chain([(ConstructFrom(full_board.clone()), full_board)]);
        let build_script = |(construct, board): (Operation, Board)| {
            let queries = list_candidate_moves(&board)
                .into_iter()
                .chain([[100, 100, 100, 102]])
                .map(IsLegalMove);
            apply_to(A, [construct].into_iter().chain(queries).chain([ToString]))
        };
        constructors.map(build_script).collect()
    }

    pub fn build_move_scripts(&self) -> Vec<Script> {
        let build_script = |(construct, board): (Operation, Board)| {
            let (mut script, mut game) = (apply_to(A, [construct, TotalMoves]), Game::new(board));
            // The assignment leaves open what happens after the puzzle is solved.
            let find_jump = |game: &Game| game.board().jumps().find(|jump| jump.to.row > 0);
            while let Some(jump) = find_jump(&game)
                && game.make_move(jump).is_ok()
            {
                let indices = [jump.from.row, jump.from.column, jump.to.row, jump.to.column]
                    .map(|index| index as i32);
                let [row, column, ..] = indices;
                // Only the second of these is legal.
                for indices in
                    [[row, column, row - 1, column], indices, indices, [row, column, -1, 100]]
                {
                    script.push(Statement(A, MakeMove(indices)));
                    script.extend(build_observations(A));
                }
            }
            script
        };
        self.list_constructors().map(build_script).collect()
    }

    pub fn build_solved_scripts(&self) -> Vec<Script> {
        let moves = SAMPLE_SOLUTION.into_iter().flat_map(|indices| [MakeMove(indices), IsSolved]);
        let mut scripts = vec![apply_to(A, [ConstructDefault, IsSolved].into_iter().chain(moves))];
        for (width, column) in [(3, 0), (3, 2), (7, 6)] {
            let board = Board::from_fn(width, 4, |square| {
                square.column == column && (1..3).contains(&square.row)
            });
            let solving_move = MakeMove([2, column as i32, 0, column as i32]);
            scripts.push(apply_to(A, [ConstructFrom(board), IsSolved, solving_move, IsSolved]));
        }
        scripts.push(apply_to(
            A,
            [ConstructFrom(Board::from_fn(2, 2, |square| square == Square::new(0, 1))), IsSolved],
        ));
        scripts
    }

    pub fn build_printing_scripts(&self) -> Vec<Script> {
        self.list_constructors()
            .map(|(construct, _)| apply_to(A, [construct, ToString, InsertIntoStream]))
            .collect()
    }

    pub fn build_copy_scripts(&self) -> Vec<Script> {
        let mut scripts = self.build_transfer_scripts(CopyConstruct, CopyAssign);
        let [_, second_move, _] = SAMPLE_SOLUTION.map(MakeMove);
        for script in &mut scripts {
            // A move on the copy must not show on the original.
            script.extend(
                [apply_to(B, [second_move.clone()]), build_observations(A), build_observations(B)]
                    .concat(),
            );
        }
        scripts.push(
            [
                apply_to(A, [ConstructDefault, MakeMove(SAMPLE_SOLUTION[0]), CopyAssign(A)]),
                build_observations(A),
            ]
            .concat(),
        );
        let chained_assignment = [
            apply_to(B, [ConstructDefault, CopyAssign(A)]),
            apply_to(C, [CopyConstruct(B)]),
            build_observations(C),
        ];
        scripts.push(
            [apply_to(A, [ConstructFrom(self.boards[2].clone())]), chained_assignment.concat()]
                .concat(),
        );
        scripts
    }

    pub fn build_moving_scripts(&self) -> Vec<Script> {
        let mut scripts = self.build_transfer_scripts(MoveConstruct, MoveAssign);
        for script in &mut scripts {
            script.extend(
                [
                    apply_to(A, [Destroy]),
                    apply_to(B, [MakeMove(SAMPLE_SOLUTION[1])]),
                    build_observations(B),
                ]
                .concat(),
            );
        }
        // Copying a board of this size allocates more than the driver allows.
        let large_board = Board::from_fn(60, 60, |square| square.row > 50);
        scripts.push(
            [apply_to(A, [ConstructFrom(large_board)]), apply_to(B, [MoveConstruct(A)])].concat(),
        );
        scripts
    }

    /// Transfers `A` to `B` after one move, by construction and by assignment to each size of board.
    fn build_transfer_scripts(
        &self,
        construct: fn(Variable) -> Operation,
        assign: fn(Variable) -> Operation,
    ) -> Vec<Script> {
        let assignments =
            self.list_constructors().map(|(construct_target, _)| vec![construct_target, assign(A)]);
        let source = apply_to(A, [ConstructDefault, MakeMove(SAMPLE_SOLUTION[0])]);
        [vec![construct(A)]]
            .into_iter()
            .chain(assignments)
            .map(|transfer| [source.clone(), apply_to(B, transfer), build_observations(B)].concat())
            .collect()
    }
}
