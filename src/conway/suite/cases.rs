//! The cases for each rule. Boards are square and moves few, except where that is the point.

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};

use super::case::{Case, GameCase, Mode};
use crate::conway::{Board, Game, Jump, Square};
use crate::harness::{Input, RowKind, RowSpec};
use crate::sampling::sample_index;

const BOARD_SIZE: usize = 7;
const BOTH_MODES: [Mode; 2] = [Mode::Play, Mode::Check];
const UP: (isize, isize) = (-1, 0);

/// The shortest way to solve the default board.
const SAMPLE_SOLUTION: [[usize; 4]; 3] = [[3, 3, 1, 3], [2, 1, 2, 3], [2, 3, 0, 3]];

/// One case for each mode, both of which must end without reading to the end of stdin.
pub fn build_smoke_cases() -> [Case; 2] {
    in_both_modes(None, &SAMPLE_SOLUTION.map(Jump::new)).map(Case::Valid)
}

fn build_input_from_args(args: &str) -> Input {
    Input { args: args.split(' ').map(Into::into).collect(), ..Input::default() }
}

/// Jumps that leave the top and the left edge by one and by two. An index has no sign in the
/// assignment, so these are bad input and not illegal moves.
fn build_negative_index_cases(is_interactive: bool) -> Vec<Input> {
    let moves = ["1 1 -1 1", "1 1 1 -1", "1 0 1 -2", "-1 1 1 1", "1 -1 1 1", "0 1 -2 1"];
    let build_input = |(text, file): (&str, Option<&str>)| {
        let file_args = file.map_or_default(|_| format!("-f {} ", Input::FILE));
        let input = match is_interactive {
            true => Input {
                stdin: format!("{text}\n"),
                ..build_input_from_args(format!("-i {file_args}").trim_end())
            },
            false => build_input_from_args(&format!("{file_args}{text}")),
        };
        Input { file: file.map(Into::into), ..input }
    };
    let on_default_board =
        ["1 1 -1 1", "0 3 -2 3", "2 1 2 -1", "2 0 2 -2"].map(|text| (text, None));
    // With pieces beside the edge, a program gets as far as reading the landing square.
    on_default_board
        .into_iter()
        .chain(moves.map(|text| (text, Some("3 3\n...\nXX.\n...\n"))))
        .map(build_input)
        .collect()
}

fn build_invalid_argument_cases() -> Vec<Input> {
    let arguments =
        ["3 3 1", "3 3 one 3", "3 3 99999999999999999999 3", "-f", "-i -f", "-f no-such-board.in"];
    arguments
        .map(build_input_from_args)
        .into_iter()
        .chain(build_negative_index_cases(false))
        .collect()
}

fn build_invalid_file_cases() -> Vec<Input> {
    let files = ["", "three by three\n", "3 3\n...\n", "3 3\n.\n.X\n.X.....\n", "-3 -3\n", "0 0\n"];
    files
        .map(|text| Input {
            file: Some(text.into()),
            ..build_input_from_args(&format!("-f {} 2 1 0 1", Input::FILE))
        })
        .into()
}

fn build_invalid_line_cases() -> Vec<Input> {
    let solution: String =
        SAMPLE_SOLUTION.map(|indices| format!("{}\n", Jump::new(indices))).concat();
    let inputs = ["help", "3 3\n", "3 3 99999999999999999999 3"]
        .map(|text| Input { stdin: format!("{text}\n{solution}"), ..build_input_from_args("-i") });
    inputs.into_iter().chain(build_negative_index_cases(true)).collect()
}

pub struct CaseGenerator(Xoshiro256PlusPlus);

impl CaseGenerator {
    pub fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    /// The rows in report order. Scripts depend on the names and the order, so a new row goes last.
    pub fn build_rows(&mut self) -> Vec<RowSpec<Case>> {
        let build_row = |name, kind, cases: Vec<GameCase>| RowSpec {
            name,
            kind,
            cases: cases.into_iter().map(Case::Valid).collect(),
        };
        let output_row = |name, cases| build_row(name, RowKind::Output, cases);
        let survival_row = |name, rule, inputs: Vec<Input>| RowSpec {
            name,
            kind: RowKind::OutputAndExit(rule),
            cases: inputs.into_iter().map(Case::Invalid).collect(),
        };
        vec![
            output_row("the default board", in_both_modes(None, &[]).into()),
            output_row("board files, with the width first", self.build_file_cases()),
            output_row("jumping up", self.build_legal_jump_cases(UP)),
            output_row("jumping down", self.build_legal_jump_cases((1, 0))),
            output_row("jumping left", self.build_legal_jump_cases((0, -1))),
            output_row("jumping right", self.build_legal_jump_cases((0, 1))),
            output_row(
                "a jump needs a piece to move",
                self.build_illegal_jump_cases([false, true, false]),
            ),
            output_row(
                "a jump needs a piece to jump over",
                self.build_illegal_jump_cases([true, false, false]),
            ),
            output_row(
                "a jump needs an empty square to land on",
                self.build_illegal_jump_cases([true, true, true]),
            ),
            output_row(
                "a jump is exactly two squares long",
                self.build_invalid_shape_cases(&[(0, 0), (0, 1), (0, 3), (0, 4)]),
            ),
            output_row(
                "a jump is along a row or a column",
                self.build_invalid_shape_cases(&[(1, 1), (2, 2), (1, 2), (2, 4)]),
            ),
            output_row("a jump stays on the board", self.build_off_board_cases()),
            output_row(
                "boards that are wide, tall and dozens across",
                self.build_large_board_cases(),
            ),
            output_row("an illegal move's position and board", self.build_position_cases()),
            output_row("reaching the top row", self.build_solving_cases()),
            output_row("what \"N moves\" counts", self.build_counting_cases()),
            build_row(
                "stopping when solved",
                RowKind::OutputAndExit(
                    "the program must exit once the puzzle is solved, without waiting for more input",
                ),
                self.build_stopping_cases(),
            ),
            output_row("spacing", self.build_spacing_cases()),
            build_row(
                "stopping at the end of input",
                RowKind::EveryExit("the program must exit after its last output"),
                self.build_end_of_input_cases(),
            ),
            survival_row(
                "surviving bad arguments",
                "bad arguments must cause no crash and no hang",
                build_invalid_argument_cases(),
            ),
            survival_row(
                "surviving bad files",
                "a bad file must cause no crash and no hang",
                build_invalid_file_cases(),
            ),
            survival_row(
                "surviving bad lines",
                "a bad line must cause no crash and no hang",
                build_invalid_line_cases(),
            ),
            build_row("the output format", RowKind::Format, Vec::new()),
            output_row("everything mixed", self.build_mixed_cases()),
        ]
    }

    /// Whole games with legal and illegal moves, with and without a file.
    fn build_mixed_cases(&mut self) -> Vec<GameCase> {
        let sample = [[3, 3, 1, 3], [1, 3, 0, 3], [2, 1, 2, 3], [2, 3, 0, 3]].map(Jump::new);
        let mut cases = in_both_modes(None, &sample).to_vec();
        cases.extend(in_both_modes(None, &[sample[0], sample[2], sample[3]]));
        for _ in 0..3 {
            let (width, height) = (5 + self.sample_index(9), 6 + self.sample_index(6));
            let board = self.generate_board(width, height, 2);
            let (mut game, mut attempted_moves, mut legal) =
                (Game::new(board.clone()), Vec::new(), Vec::new());
            while !game.is_solved()
                && let Some(&jump) = game.board().jumps().collect::<Vec<_>>().choose(&mut self.0)
            {
                // Squares that the last move has changed are the likeliest to be judged wrongly.
                let near = legal.last().into_iter().flat_map(|last: &Jump| last.get_squares());
                attempted_moves.extend(
                    near.flat_map(Square::iter_jumps)
                        .filter(|&jump| !game.is_legal_move(jump))
                        .step_by(2)
                        .chain([jump]),
                );
                if game.make_move(jump).is_ok() {
                    legal.push(jump);
                }
            }
            cases.push(GameCase {
                board: Some(board.clone()),
                moves: attempted_moves,
                mode: Mode::Play,
            });
            cases.push(GameCase { board: Some(board), moves: legal, mode: Mode::Check });
        }
        cases
    }

    fn build_file_cases(&mut self) -> Vec<GameCase> {
        let sizes =
            [(5, 3), (3, 6), (1, 4), (12, 11)].into_iter().zip(BOTH_MODES.into_iter().cycle());
        sizes
            .map(|((width, height), mode)| GameCase {
                board: Some(self.generate_board(width, height, 1)),
                moves: Vec::new(),
                mode,
            })
            .collect()
    }

    fn build_legal_jump_cases(&mut self, direction: (isize, isize)) -> Vec<GameCase> {
        let (board, moves) = self.build_jump_board(direction, [true, true, false], 1);
        in_both_modes(Some(board), &moves).into()
    }

    fn build_illegal_jump_cases(&mut self, pattern: [bool; 3]) -> Vec<GameCase> {
        let cases = Square::DIRECTIONS.map(|direction| {
            let (board, moves) = self.build_jump_board(
                direction,
                pattern,
                usize::from(direction != UP || pattern[2]),
            );
            in_both_modes(Some(board), &moves)
        });
        cases.concat()
    }

    /// Every move of these shapes, turned every way, from a piece to an empty square or to itself.
    fn build_invalid_shape_cases(&mut self, shapes: &[(isize, isize)]) -> Vec<GameCase> {
        let board = self.generate_board(10, 10, 1);
        let mut moves_by_shape = Vec::new();
        for &(short, long) in shapes {
            let offsets = [1, -1].map(|sign| {
                [
                    (short, sign * long),
                    (-short, sign * long),
                    (sign * long, short),
                    (sign * long, -short),
                ]
            });
            let jump = |from: Square| {
                offsets.concat().into_iter().filter_map(move |(rows, columns)| {
                    Some(Jump { from, to: from.checked_offset(rows, columns)? })
                })
            };
            let mut moves: Vec<_> = board.pieces().flat_map(jump).collect();
            moves.retain(|jump| {
                board.contains(jump.to) && (jump.to == jump.from || !board.has_piece(jump.to))
            });
            moves.dedup();
            moves.shuffle(&mut self.0);
            // With a piece halfway, it is the more like a jump.
            moves.sort_by_key(|jump| !board.has_piece(jump.over()));
            moves_by_shape.push(moves);
        }
        let case = |moves: &[Jump], mode| GameCase {
            board: Some(board.clone()),
            moves: moves.to_vec(),
            mode,
        };
        let mut cases = vec![case(&moves_by_shape.concat(), Mode::Play)];
        cases.extend(
            moves_by_shape.iter().map(|moves| case(&moves[..moves.len().min(1)], Mode::Check)),
        );
        cases
    }

    /// Each would be legal if the board were larger, or if its rows ran on into each other.
    fn build_off_board_cases(&mut self) -> Vec<GameCase> {
        let mut cases = Vec::new();
        for (width, height) in [(5, 7), (7, 5)] {
            let (right, bottom) = (width - 1, height - 1);
            let landing = Board::from_fn(width, height, |square| {
                square.row > 0 && (square.column + 2 > right || square.row + 2 > bottom)
            });
            let mut moves: Vec<_> =
                (1..height).map(|row| Jump::new([row, right - 1, row, width])).collect();
            moves.extend((0..width).map(|column| Jump::new([bottom - 1, column, height, column])));
            moves.extend(
                [
                    [1, right, 1, width + 1],
                    [bottom, 0, height + 1, 0],
                    [1, right, 1, right + 258],
                    [100, 100, 100, 102],
                ]
                .map(Jump::new),
            );
            cases.extend(in_both_modes(
                Some(landing),
                &moves[if width < height { 0 } else { bottom }..],
            ));

            let starting = Board::from_fn(width, height, |square| {
                square.row > 0 && (square.column % right == 0 || square.row == bottom)
            });
            let mut moves = [
                [1, width, 1, right - 1],
                [height, 1, bottom - 1, 1],
                [2, width + 1, 2, right],
                [height + 1, 1, bottom, 1],
            ]
            .map(Jump::new);
            moves.rotate_left(usize::from(width > height));
            cases.extend(in_both_modes(Some(starting), &moves));
        }
        cases
    }

    fn build_large_board_cases(&mut self) -> Vec<GameCase> {
        let cases = [
            (60 + self.sample_index(30), 4),
            (4, 60 + self.sample_index(30)),
            (24 + self.sample_index(20), 36),
        ]
        .map(|(width, height)| {
            let (right, bottom) = (width - 1, height - 1);
            let moves = [
                Jump::new([bottom, right, bottom - 2, right]),
                Jump::new([bottom, 0, bottom - 2, 0]),
            ];
            let is_used =
                |square: Square| square.row + 2 > bottom && square.column.is_multiple_of(right);
            in_both_modes(Some(Board::from_fn(width, height, is_used)), &moves)
        });
        cases.concat()
    }

    fn build_position_cases(&mut self) -> Vec<GameCase> {
        let cases = [0, 2, 11].map(|legal| {
            let (board, mut moves) = build_pair_board(12, 3);
            // Twice in the list, and with legal moves after it.
            let illegal = Jump::new([5, self.sample_index(12), 6, 11]);
            moves.insert(legal, illegal);
            moves.push(illegal);
            GameCase { board: Some(board), moves, mode: Mode::Check }
        });
        cases.into()
    }

    /// In the first, a middle and the last column; and a piece in row 1 is not there yet.
    fn build_solving_cases(&mut self) -> Vec<GameCase> {
        let (board, moves) = build_pair_board(BOARD_SIZE, 2);
        let cases = [0, 1 + self.sample_index(BOARD_SIZE - 2), BOARD_SIZE - 1].map(|column| {
            GameCase { board: Some(board.clone()), moves: vec![moves[column]], mode: Mode::Check }
        });
        [&cases[..], &[GameCase { mode: Mode::Play, ..cases[2].clone() }]].concat()
    }

    fn build_counting_cases(&mut self) -> Vec<GameCase> {
        let cases =
            [(0, 0), (2, 0), (1, 2), (10 + self.sample_index(3), 1)].map(|(legal, illegal)| {
                let (mut board, mut moves) = build_pair_board(14, 3);
                moves.truncate(legal);
                moves.splice(legal / 2..legal / 2, vec![Jump::new([5, 5, 6, 6]); illegal]);
                let last = [Square::new(1, 13), Square::new(2, 13)];
                board = Board::from_fn(14, 14, |square| {
                    last.contains(&square) || (board.has_piece(square) && square.column < legal)
                });
                moves.push(Jump::new([2, 13, 0, 13]));
                GameCase { board: Some(board), moves, mode: Mode::Play }
            });
        cases.into()
    }

    /// After the solving move comes a legal one, or an illegal one.
    fn build_stopping_cases(&mut self) -> Vec<GameCase> {
        let (board, moves) = build_pair_board(BOARD_SIZE, 2);
        let first = moves[1 + self.sample_index(BOARD_SIZE - 2)];
        let mut cases = [[first, moves[0]], [first, first]]
            .map(|moves| in_both_modes(Some(board.clone()), &moves))
            .concat();
        cases.push(GameCase { board: Some(board), moves: vec![first], mode: Mode::OpenStdin });
        cases
    }

    fn build_spacing_cases(&mut self) -> Vec<GameCase> {
        let (board, moves) = build_pair_board(12, 9);
        let mut cases = vec![GameCase { board: Some(board), moves, mode: Mode::SpacedMoves }];
        cases
            .extend((0..3).map(|variant| self.build_case_without_moves(Mode::SpacedSize(variant))));
        cases
    }

    fn build_end_of_input_cases(&mut self) -> Vec<GameCase> {
        let unterminated = GameCase {
            moves: vec![Jump::new([1, 1, 1, 1])],
            ..self.build_case_without_moves(Mode::Unterminated)
        };
        vec![unterminated, self.build_case_without_moves(Mode::Play)]
    }

    fn build_case_without_moves(&mut self, mode: Mode) -> GameCase {
        GameCase { board: Some(self.generate_board(3, 3, 1)), moves: Vec::new(), mode }
    }

    /// A board with `pattern` (from, over, to) in every row or column, at every distance from the
    /// edges that row `first_row` and those below it allow, and a move for each.
    fn build_jump_board(
        &mut self,
        (rows, columns): (isize, isize),
        pattern: [bool; 3],
        first_row: usize,
    ) -> (Board, Vec<Jump>) {
        let (is_vertical, rotation) = (columns == 0, self.sample_index(BOARD_SIZE));
        let mut moves = Vec::new();
        for line_index in if is_vertical { 0..BOARD_SIZE } else { 1..BOARD_SIZE } {
            let first = if is_vertical { first_row } else { 0 };
            let start = first + (line_index + rotation) % (BOARD_SIZE - 2 - first);
            let [from, to] =
                if rows + columns > 0 { [start, start + 2] } else { [start + 2, start] };
            moves.push(Jump::new(if is_vertical {
                [from, line_index, to, line_index]
            } else {
                [line_index, from, line_index, to]
            }));
        }
        moves.shuffle(&mut self.0);
        let squares = moves.iter().flat_map(|jump| jump.get_squares().into_iter().zip(pattern));
        let pieces: Vec<_> =
            squares.filter_map(|(square, has_piece)| has_piece.then_some(square)).collect();
        (Board::from_fn(BOARD_SIZE, BOARD_SIZE, |square| pieces.contains(&square)), moves)
    }

    /// A board that is about half full from row `first_row` down.
    fn generate_board(&mut self, width: usize, height: usize, first_row: usize) -> Board {
        let pieces =
            (0..width * height).map(|index| index >= first_row * width && self.0.random_bool(0.55));
        Board::from_rows(width, pieces.collect())
    }

    fn sample_index(&mut self, length: usize) -> usize {
        sample_index(&mut self.0, length)
    }
}

/// A square board on which each column has a piece in `row` that can jump up, and those jumps.
fn build_pair_board(size: usize, row: usize) -> (Board, Vec<Jump>) {
    let board = Board::from_fn(size, size, |square| square.row == row || square.row + 1 == row);
    (board, (0..size).map(|column| Jump::new([row, column, row - 2, column])).collect())
}

fn in_both_modes(board: Option<Board>, moves: &[Jump]) -> [GameCase; 2] {
    BOTH_MODES.map(|mode| GameCase { board: board.clone(), moves: moves.to_vec(), mode })
}
