//! `conway edit`: placing pieces, and resizing the board.

use anyhow::{Context, Result, ensure};

use super::app::{Action, App, Edge, View, move_cursor};
use super::background_solver::BackgroundSolver;
use crate::conway::notation::board_file::MAX_FILE_BYTES;
use crate::conway::solve::ArmyWeight;
use crate::conway::{Board, Game, Goal, Square};
use crate::text::format_count;

const KEY_HELP: &str =
    "Space piece · +- rows · >< columns · ][ top rows · w weights · u undo · q quit";

/// A change to the board, with what it takes to undo it.
enum Edit {
    Toggle(Square),
    /// `removed_pieces` are in the coordinates of the board before the edit.
    Resize {
        edge: Edge,
        delta: isize,
        removed_pieces: Vec<Square>,
    },
}

pub struct Editor {
    /// It has no moves.
    pub game: Game,
    /// The length of the title and comments that are saved with the board.
    annotation_bytes: usize,
    cursor: Square,
    message: String,
    piece_count: usize,
    weight: ArmyWeight,
    shows_weights: bool,
    solver: BackgroundSolver,
    undo_stack: Vec<Edit>,
}

impl Editor {
    pub fn new(game: Game, annotation_bytes: usize) -> Result<Self> {
        ensure_file_fits(game.board().width(), game.board().height(), annotation_bytes)?;
        let cursor = game.board().pieces().next().unwrap_or(Square::new(0, 0));
        Ok(Self {
            annotation_bytes,
            cursor,
            message: String::new(),
            piece_count: game.board().count_pieces(),
            weight: ArmyWeight::from_best_goal_square(game.board(), game.goal()),
            shows_weights: false,
            solver: BackgroundSolver::start(&game),
            undo_stack: Vec::new(),
            game,
        })
    }

    fn toggle_piece(&mut self, square: Square) -> Result<Edit> {
        let has_piece = self.game.board().has_piece(square);
        self.game.get_board_mut().set(square, !has_piece)?;
        Ok(Edit::Toggle(square))
    }

    /// Adds `delta` rows or columns at `edge`. The pieces and the target move with the top edge.
    fn resize_board(&mut self, edge: Edge, delta: isize) -> Result<Edit> {
        let old_board = self.game.board();
        let (added_rows, added_columns) = if edge == Edge::Right { (0, delta) } else { (delta, 0) };
        let (width, height) = (
            old_board.width().saturating_add_signed(added_columns),
            old_board.height().saturating_add_signed(added_rows),
        );
        ensure_file_fits(width, height, self.annotation_bytes)?;
        let mut board = Board::new(width, height)?;
        let shift_square =
            |square: Square| square.checked_offset(if edge == Edge::Top { delta } else { 0 }, 0);
        let mut removed_pieces = Vec::new();
        for square in old_board.pieces() {
            match shift_square(square).filter(|&shifted| board.contains(shifted)) {
                Some(shifted) => board.set(shifted, true)?,
                None => removed_pieces.push(square),
            }
        }
        self.game = match self.game.goal() {
            Goal::TopRow => Game::new(board),
            Goal::Target(square) => shift_square(square)
                .and_then(|target| Game::new(board).with_target(target).ok())
                .context("the target has to stay on the board")?,
        };
        Ok(Edit::Resize { edge, delta, removed_pieces })
    }

    fn undo_edit(&mut self) -> Result<()> {
        match self.undo_stack.pop().context("there is nothing to undo")? {
            Edit::Toggle(square) => drop(self.toggle_piece(square)?),
            Edit::Resize { edge, delta, removed_pieces } => {
                self.resize_board(edge, -delta)?;
                for square in removed_pieces {
                    self.game.get_board_mut().set(square, true)?;
                }
            }
        }
        Ok(())
    }

    /// Applies `change`, which returns the edit to record. Returns whether it succeeded.
    fn change_board(&mut self, change: impl FnOnce(&mut Self) -> Result<Option<Edit>>) -> bool {
        self.solver.stop();
        let result = change(self);
        let is_changed = result.is_ok();
        match result {
            Ok(edit) => self.undo_stack.extend(edit),
            Err(reason) => self.message = format!("No: {reason}."),
        }
        self.cursor = move_cursor(self.game.board(), self.cursor, 0, 0);
        self.piece_count = self.game.board().count_pieces();
        self.weight = ArmyWeight::from_best_goal_square(self.game.board(), self.game.goal());
        self.solver.restart(&self.game);
        is_changed
    }
}

/// The editor must never save a file that `conway` would refuse.
fn ensure_file_fits(width: usize, height: usize, annotation_bytes: usize) -> Result<()> {
    let file_bytes = annotation_bytes + format!("{width} {height}\n").len() + (width + 1) * height;
    ensure!(
        file_bytes as u64 <= MAX_FILE_BYTES,
        "a board file of {width} by {height} would exceed the 32 MiB limit"
    );
    Ok(())
}

impl App for Editor {
    fn handle_action(&mut self, action: Action) -> bool {
        self.message.clear();
        match action {
            Action::MoveCursor(rows, columns) => {
                self.cursor = move_cursor(self.game.board(), self.cursor, rows, columns)
            }
            Action::ToggleWeights => self.shows_weights = !self.shows_weights,
            Action::Click(square) if self.game.board().contains(square) => {
                self.cursor = square;
                return self.handle_action(Action::Select);
            }
            Action::Select => {
                return self.change_board(|editor| editor.toggle_piece(editor.cursor).map(Some));
            }
            Action::Resize(edge, delta) => {
                return self.change_board(|editor| editor.resize_board(edge, delta).map(Some));
            }
            Action::Undo => return self.change_board(|editor| editor.undo_edit().map(|()| None)),
            _ => {}
        }
        false
    }

    fn poll_solver(&mut self) -> bool {
        self.solver.poll_status()
    }

    fn build_view(&self) -> View<'_> {
        View {
            game: &self.game,
            cursor: self.cursor,
            selected: None,
            landings: Vec::new(),
            weight_origin: self.shows_weights.then_some(self.weight.origin),
            message: &self.message,
            status: format!("{} · weight {}", format_count(self.piece_count, "piece"), self.weight),
            solver_status: Some(&self.solver.status),
            key_help: KEY_HELP,
        }
    }
}
