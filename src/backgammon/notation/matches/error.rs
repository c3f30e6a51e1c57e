//! The errors of parsing a match file.

use thiserror::Error;

use crate::backgammon::notation::plays::BadPlay;
use crate::backgammon::notation::situations::BadId;
use crate::backgammon::rules::BadDie;
use crate::text::{Excerpt, LineTooLong};

/// Why part of a match file cannot be read.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
#[non_exhaustive]
pub enum BadMatchLine {
    /// A cell that is neither a roll nor a cube action or result.
    #[error("expected a roll such as \"61:\", a cube action or a result, found \"{0}\"")]
    Cell(Excerpt),
    /// More than one roll for each player.
    #[error("a line holds at most two rolls, one for each player")]
    ThreeRolls,
    /// Moves before the first heading, or after a game's result.
    #[error("these moves belong to no game: a \"Game\" line must come before them")]
    NoGame,
    /// A game other than backgammon, Nackgammon or Hypergammon.
    #[error("unknown variation \"{0}\"")]
    Variation(Excerpt),
    /// A die outside 1 to 6.
    #[error(transparent)]
    Die(#[from] BadDie),
    /// An unreadable play.
    #[error("in the play \"{1}\", {0}")]
    Play(BadPlay, Excerpt),
    /// A `Set Pos` comment or an `Illegal play (...)` record without a position.
    #[error("the position that is set here: {0}")]
    Position(#[from] BadId),
    /// A play that is hidden, or that does not fit a board which earlier errors have made
    /// uncertain.
    #[error("the board is not known at \"{0}\", so the game is unchecked from here")]
    UnknownBoard(Excerpt),
    /// A file in the format named. Nothing more of it is read.
    #[error("{0} cannot be replayed: export the match as a .mat file")]
    Unsupported(&'static str),
    /// An overlong line.
    #[error(transparent)]
    TooLong(#[from] LineTooLong),
}
