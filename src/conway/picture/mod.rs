//! Pictures of a game, as text and as SVG.

mod animation;
mod svg;
mod text;

use std::io;

use thiserror::Error;

use super::solve::ArmyWeight;
use super::{Board, Game, Jump, Square};
use crate::text::format_count;

/// Browsers cannot show more squares than this.
const MAX_SQUARES: usize = 250_000;

/// A game's boards, drawn as text by `Display` or as SVG.
///
/// ```
/// use pegs_and_pips::conway::{Game, Picture};
///
/// let game: Game = "..\nX.\n".parse()?;
/// assert_eq!(Picture::new(&game).to_string(), "   0  1\n0  .  .  goal\n1  X  .\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct Picture<'a> {
    game: &'a Game,
    is_coloured: bool,
    /// If weights are shown: the square that they are measured from.
    weight_origin: Option<Square>,
}

/// Why an SVG picture was not written.
#[derive(Debug, Error)]
#[non_exhaustive]
pub enum BadPicture {
    /// The count of squares that it would have.
    #[error("a picture holds at most {MAX_SQUARES} squares, and this one needs {0}")]
    TooLarge(usize),
    /// A failed write.
    #[error(transparent)]
    Write(#[from] io::Error),
}

impl<'a> Picture<'a> {
    /// A picture of `game` from its start.
    pub fn new(game: &'a Game) -> Self {
        Self { game, is_coloured: false, weight_origin: None }
    }

    /// Whether the text has a terminal's colour codes.
    pub fn coloured(self, is_coloured: bool) -> Self {
        Self { is_coloured, ..self }
    }

    /// Sets whether to show Conway's weights: on each square its distance `n` from the goal, where
    /// a piece weighs `1/φ^n`, and after each move the army's total. For the top row, distances are
    /// measured from the square that gives the starting army the most weight.
    pub fn with_weights(self, shows_weights: bool) -> Self {
        let find_origin =
            || ArmyWeight::from_best_goal_square(&self.game.start(), self.game.goal()).origin;
        Self { weight_origin: shows_weights.then(find_origin), ..self }
    }

    /// The line that explains the numbers on the squares, if weights are shown.
    fn format_weight_legend(&self) -> Option<String> {
        self.weight_origin.map(|origin| {
            format!("a piece n steps from {origin} weighs 1/φ^n, where φ is the golden ratio")
        })
    }

    /// The total of `board`, and what `last_jump` did to it, if weights are shown.
    fn format_total_weight(&self, board: &Board, last_jump: Option<Jump>) -> Option<String> {
        let origin = self.weight_origin?;
        let change =
            last_jump.map_or_default(|jump| format!(", {}", format_weight_change(jump, origin)));
        Some(format!("total weight {}{change}", ArmyWeight::from_origin(board, origin)))
    }

    fn check_size(&self, boards: usize) -> Result<(), BadPicture> {
        let squares = boards.saturating_mul(self.game.board().width() * self.game.board().height());
        if squares > MAX_SQUARES { Err(BadPicture::TooLarge(squares)) } else { Ok(()) }
    }
}

/// The number of moves made, and whether they solve `game`.
pub fn format_game_status(game: &Game) -> String {
    let moves = format_count(game.total_moves(), "move");
    if game.is_solved() { format!("solved in {moves}") } else { format!("{moves} made") }
}

/// Only a jump straight toward `origin` keeps the weight, since `1/φ^(n+2) + 1/φ^(n+1) = 1/φ^n`.
pub fn format_weight_change(jump: Jump, origin: Square) -> &'static str {
    let is_toward_origin =
        jump.to.measure_distance(origin) + 2 == jump.from.measure_distance(origin);
    if is_toward_origin { "the jump kept weight" } else { "the jump lost weight" }
}

/// Returns the width in characters of the row numbers of `board`, and that of each square.
pub fn measure_text_widths(board: &Board, weight_origin: Option<Square>) -> (usize, usize) {
    let count_digits = |number: usize| number.to_string().len();
    let (last_row, last_column) = (board.height() - 1, board.width() - 1);
    let max_distance = weight_origin
        .map(|Square { row, column }| row.max(last_row - row) + column.max(last_column - column));
    let symbol_width = max_distance.map_or(2, |distance| 1 + count_digits(distance));
    (count_digits(last_row), count_digits(last_column).max(symbol_width) + 1)
}
