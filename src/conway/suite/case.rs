//! The input of one run of the assignment's program.

use crate::conway::{Board, Game, Jump, Verdict};
use crate::harness::Input;

#[derive(Clone, Copy, PartialEq)]
pub enum Mode {
    /// The moves are arguments. All other modes are interactive.
    Check,
    Play,
    /// With irregular whitespace and leading zeros in the moves.
    SpacedMoves,
    /// With irregular whitespace in the size line, which is the given variant of it.
    SpacedSize(usize),
    /// With no line end after the last move.
    Unterminated,
    /// With stdin held open after the last move.
    OpenStdin,
}

#[derive(Clone, PartialEq)]
pub enum Case {
    Valid(GameCase),
    /// Input that the program need only survive.
    Invalid(Input),
}

#[derive(Clone, PartialEq)]
pub struct GameCase {
    /// `None` for the default board, which needs no file.
    pub board: Option<Board>,
    pub moves: Vec<Jump>,
    pub mode: Mode,
}

impl GameCase {
    pub fn start_game(&self) -> Game {
        Game::new(self.board.clone().unwrap_or_default())
    }

    pub fn build_input(&self) -> Input {
        let mut args = if self.mode == Mode::Check { vec![] } else { vec!["-i".into()] };
        if self.board.is_some() {
            args.extend(["-f".into(), Input::FILE.into()]);
        }
        let lines: Vec<_> = self.moves.iter().map(Jump::to_string).collect();
        let stdin = match self.mode {
            Mode::Check => {
                args.extend(lines.iter().flat_map(|line| line.split(' ').map(Into::into)));
                String::new()
            }
            Mode::SpacedMoves => lines
                .iter()
                .enumerate()
                .map(|(index, line)| add_spacing(line, index) + "\n")
                .collect(),
            Mode::Unterminated => lines.join("\n"),
            _ => lines.iter().map(|line| format!("{line}\n")).collect(),
        };
        let file = self.board.as_ref().map(|board| match self.mode {
            Mode::SpacedSize(variant) => format!(
                "{}\n{board}",
                add_spacing(&format!("{} {}", board.width(), board.height()), variant)
            ),
            _ => board.file().to_string(),
        });
        Input { args, stdin, file, keeps_stdin_open: self.mode == Mode::OpenStdin }
    }

    /// Cases with fewer moves, fewer pieces or a smaller board, the greatest reduction first.
    pub fn generate_shrink_candidates(&self) -> Vec<Self> {
        let move_count = self.moves.len();
        let mut candidates = Vec::new();
        for kept_count in [0, move_count / 2, move_count.saturating_sub(1)] {
            candidates.push(Self { moves: self.moves[..kept_count].to_vec(), ..self.clone() });
        }
        for skipped_count in [move_count.saturating_sub(1), move_count / 2, move_count.min(1)] {
            candidates.extend(self.skip_moves(skipped_count));
        }
        if let Some(board) = &self.board {
            let used_board = board.keep_pieces_used_by(&self.moves);
            let (used_width, used_height) = Jump::get_extent(&self.moves);
            let (width, height) =
                (used_width.max(3).min(board.width()), used_height.max(3).min(board.height()));
            let cropped_boards =
                [(width, height), (width, board.height()), (board.width(), height)]
                    .map(|(width, height)| board.crop(0..height, 0..width));
            candidates.extend(
                [used_board]
                    .into_iter()
                    .chain(cropped_boards)
                    .map(|board| Self { board: Some(board), ..self.clone() }),
            );
        }
        // With stdin held open, only a game that ends solved is expected to stop.
        candidates.retain(|candidate| {
            candidate != self && (self.mode != Mode::OpenStdin || candidate.is_solved_at_end())
        });
        candidates.dedup();
        candidates
    }

    /// The case that starts after the first `count` moves, unless they solve the puzzle.
    fn skip_moves(&self, count: usize) -> Option<Self> {
        let mut game = self.start_game();
        for &jump in &self.moves[..count] {
            if game.make_move(jump).is_ok() && game.is_solved() {
                return None;
            }
        }
        (count > 0).then(|| Self {
            board: Some(game.board().clone()),
            moves: self.moves[count..].to_vec(),
            ..*self
        })
    }

    fn is_solved_at_end(&self) -> bool {
        let mut game = self.start_game();
        game.play(self.moves.iter().copied()) == Verdict::Solved
    }
}

/// Spaces the numbers of `line` in one of four ways. The last adds leading zeros instead.
fn add_spacing(line: &str, variant: usize) -> String {
    match variant % 4 {
        0 => format!("  {line}"),
        1 => format!("{line} \t"),
        2 => format!("\t{}", line.replace(' ', " \t  ")),
        _ => format!("0{}", line.replace(' ', " 0")),
    }
}
