//! Moves as four indices: `R C R C`.

use std::fmt;
use std::str::FromStr;

use thiserror::Error;

use crate::conway::{Jump, Square};
use crate::text::{self, Excerpt};

/// Why text is not a move or a square.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
#[non_exhaustive]
pub enum BadMove {
    /// A word that is not an index.
    #[error("\"{0}\" is not a row or column: write digits only, with no sign")]
    NotAnIndex(Excerpt),
    /// The count of numbers in a move.
    #[error("a move is four numbers (row and column from, row and column to), found {0}")]
    Count(usize),
    /// The count of numbers in a square.
    #[error("a square is two numbers, as in 0,3; found {0}")]
    SquareCount(usize),
}

/// A move with its digits as typed, which may be too many for any integer type.
#[derive(Clone, Copy, Debug)]
pub struct WrittenJump<'a>([&'a [u8]; 4]);

/// An index that overflows becomes `usize::MAX`, which is off every board too.
impl From<WrittenJump<'_>> for Jump {
    fn from(written: WrittenJump<'_>) -> Self {
        Self::new(written.0.map(|digits| text::parse_decimal(digits).unwrap_or(usize::MAX)))
    }
}

/// The digits of each index in `text`, without leading zeros.
fn iter_indices(text: &[u8]) -> impl Iterator<Item = Result<&[u8], BadMove>> {
    let words = text.split(|byte| byte.is_ascii_whitespace() || *byte == b',');
    words.filter(|word| !word.is_empty()).map(|word| {
        text::parse_decimal(word).ok_or_else(|| BadMove::NotAnIndex(Excerpt::new(word)))?;
        Ok(&word[word.iter().position(|&digit| digit != b'0').unwrap_or(word.len() - 1)..])
    })
}

/// Parses exactly `N` indices. The inner error is the actual count.
fn parse_indices<const N: usize>(text: &[u8]) -> Result<Result<[&[u8]; N], usize>, BadMove> {
    if let Some(error) = iter_indices(text).find_map(Result::err) {
        return Err(error);
    }
    Ok(text::collect_exactly(iter_indices(text).flatten()))
}

/// Parses the indices of all `arguments` as moves. An error comes with its move's number, from 1.
pub fn parse_moves(arguments: &[String]) -> Result<Vec<WrittenJump<'_>>, (usize, BadMove)> {
    let mut all = Vec::with_capacity(arguments.len());
    for index in arguments.iter().flat_map(|argument| iter_indices(argument.as_bytes())) {
        all.push(index.map_err(|error| (all.len() / 4 + 1, error))?);
    }
    match all.as_chunks() {
        (moves, []) => Ok(moves.iter().copied().map(WrittenJump).collect()),
        (moves, rest) => Err((moves.len() + 1, BadMove::Count(rest.len()))),
    }
}

/// The move on a line, or `None` if the line is blank.
pub fn parse_line(line: &[u8]) -> Result<Option<Jump>, BadMove> {
    match parse_indices(&text::normalize_to_ascii(line))? {
        Ok(indices) => Ok(Some(WrittenJump(indices).into())),
        Err(0) => Ok(None),
        Err(count) => Err(BadMove::Count(count)),
    }
}

impl FromStr for Jump {
    type Err = BadMove;

    fn from_str(text: &str) -> Result<Self, BadMove> {
        parse_line(text.as_bytes())?.ok_or(BadMove::Count(0))
    }
}

impl FromStr for Square {
    type Err = BadMove;

    /// Reads `R,C` or `R C`.
    fn from_str(text: &str) -> Result<Self, BadMove> {
        let [row, column] = parse_indices(text.as_bytes())?.map_err(BadMove::SquareCount)?;
        Ok(Jump::from(WrittenJump([row, column, row, column])).from)
    }
}

impl fmt::Display for WrittenJump<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&String::from_utf8_lossy(&self.0.join(&b' ')))
    }
}

impl fmt::Display for Jump {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {} {} {}", self.from.row, self.from.column, self.to.row, self.to.column)
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.row, self.column)
    }
}
