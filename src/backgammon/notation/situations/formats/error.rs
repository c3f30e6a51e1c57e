//! The errors of parsing a situation.

use thiserror::Error;

use crate::FileKind;
use crate::backgammon::rules::{BadDie, BadPosition};
use crate::text::{Excerpt, LineTooLong};

/// Why text is not a situation.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
#[non_exhaustive]
pub enum BadSituation {
    /// A word among the numbers.
    #[error("\"{0}\" is not a whole number")]
    NotANumber(Excerpt),
    /// A number of three digits or more.
    #[error("{0} is too large: a side has at most 15 checkers, and a die shows 1 to 6")]
    TooLarge(Excerpt),
    /// The count of numbers found.
    #[error("expected 28 numbers (26 for the board, then 2 dice), found {0}")]
    Count(usize),
    /// The count of numbers found, where a position without dice is expected.
    #[error("expected the 26 numbers of a position, found {0}")]
    BoardCount(usize),
    /// The count of numbers before a misplaced semicolon.
    #[error("the ';' belongs after the 26 numbers of the board, but comes after {0}")]
    Semicolon(usize),
    /// Two separators with nothing between them.
    #[error("a cell of the row is empty: write 0 for an empty point")]
    EmptyCell,
    /// Text after an ID that is neither a comment nor a new sentence.
    #[error("\"{0}\" follows the ID: remove it, or put '#' before it")]
    AfterId(Excerpt),
    /// OpenGammon's ID.
    #[error("OpenGammon's OGIDs are not supported: use an XGID or a GNU Backgammon ID")]
    Ogid,
    /// A position where a roll is needed too.
    #[error("the position has no roll")]
    NoRoll,
    /// The count of situations, where one is expected.
    #[error("expected one situation, found {0}")]
    NotOne(usize),
    /// Text that is not two dice.
    #[error("\"{0}\" is not a roll such as 6,1")]
    NotARoll(Excerpt),
    /// A die outside 1 to 6.
    #[error(transparent)]
    Die(#[from] BadDie),
    /// An invalid position.
    #[error(transparent)]
    Position(#[from] BadPosition),
    /// A damaged ID.
    #[error("{format}: {fault}")]
    Id {
        /// The format that the text has the shape of.
        format: &'static str,
        /// What is wrong with it.
        fault: BadId,
    },
    /// An overlong line.
    #[error(transparent)]
    TooLong(#[from] LineTooLong),
    /// Text where a situation is expected.
    #[error("\"{0}\" is not a situation")]
    NotASituation(Excerpt),
    /// The input is another kind of file. The rest of it is not read.
    #[error("{0} cannot be read as situations")]
    WrongFileKind(FileKind),
}

/// What is wrong with a GNU Backgammon ID, an XGID or a FIBS board line.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
#[non_exhaustive]
pub enum BadId {
    /// A part with too many or too few characters or fields.
    #[error("expected {expected} {what}, found {found}")]
    Size {
        /// What is counted.
        what: &'static str,
        /// The right count.
        expected: u8,
        /// The count found.
        found: u32,
    },
    /// A field with a value that it cannot have.
    #[error("bad {name}: \"{text}\"")]
    Field {
        /// The field.
        name: &'static str,
        /// Its value.
        text: Excerpt,
    },
    /// A Match ID alone.
    #[error("a Match ID needs a Position ID")]
    NoPosition,
    /// Checkers of one side where only the other's can be.
    #[error("both sides have checkers on point {0}")]
    Shared(u8),
    /// A bar with checkers of the wrong side.
    #[error("a bar holds checkers of the wrong side")]
    WrongBar,
    /// A Position ID with a checker beyond the last point and the bar.
    #[error("a checker stands beyond the board")]
    OffBoard,
    /// More checkers than the game has.
    #[error("a side has more than 15 checkers")]
    TooManyCheckers,
    /// A die outside 1 to 6.
    #[error(transparent)]
    Die(#[from] BadDie),
}

impl BadId {
    pub(crate) fn from_size(what: &'static str, expected: usize, found: usize) -> Self {
        Self::Size { what, expected: expected as u8, found: found as u32 }
    }

    #[cold]
    pub(crate) fn from_field(name: &'static str, text: &[u8]) -> Self {
        Self::Field { name, text: Excerpt::new(text) }
    }
}

impl From<BadPosition> for BadId {
    fn from(fault: BadPosition) -> Self {
        match fault {
            BadPosition::OpponentBarSign(_) | BadPosition::MoverBarSign(_) => Self::WrongBar,
            _ => Self::TooManyCheckers,
        }
    }
}
