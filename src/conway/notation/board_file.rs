//! Board files: an optional size line, then one line of `X` and `.` for each row.
//!
//! Any text above a size line is a title. Every other line is a row, a blank or a comment.

use std::fmt;
use std::io::{self, Read};
use std::str::FromStr;

use thiserror::Error;

use crate::FileKind;
use crate::conway::{Board, Game};
use crate::text::{self, Excerpt};

pub const MAX_FILE_BYTES: u64 = 32 << 20;

/// Why a board file cannot be read. Lines and columns count from 1.
#[derive(Debug, Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message explains its fields")]
pub enum BadBoard {
    #[error(transparent)]
    Read(#[from] io::Error),
    #[error("the file is larger than 32 MiB")]
    TooLarge,
    #[error("the file is empty: it holds no board")]
    Empty,
    #[error(
        "line {line}: expected the width and the height, or a row of X and '.', found \"{found}\""
    )]
    NotABoard { line: usize, found: Excerpt },
    #[error("{0} cannot be read as a board")]
    WrongFileKind(FileKind),
    #[error(
        "line {line}: this row has only spaces; write '.' for an empty square, or remove the line"
    )]
    SpacesForSquares { line: usize },
    #[error("line {line}: the width and the height must be at least 1")]
    ZeroSize { line: usize },
    #[error("line {line}, column {column}: expected X or '.', found {found:?}")]
    Character { line: usize, column: usize, found: char },
    #[error("line {line}: this row is {found} wide, but the first row is {expected} wide")]
    Ragged { line: usize, expected: usize, found: usize },
    #[error("line {line}: the size line says {} wide and {} high, but this row is {found} wide", .stated.0, .stated.1)]
    RowWidth { line: usize, stated: (usize, usize), found: usize },
    #[error(
        "line {line}: the size line says {} wide and {} high, but the rows are {} wide and {} high{}",
        .stated.0, .stated.1, .found.0, .found.1,
        if *.stated == (.found.1, .found.0) { "; the width comes first" } else { "" }
    )]
    Size { line: usize, stated: (usize, usize), found: (usize, usize) },
}

/// A line that is not blank, and its number.
type NumberedLine<'a> = (usize, &'a [u8]);

impl Board {
    /// Reads a board file, as UTF-8 or, with a byte-order mark and the `utf16` feature, UTF-16.
    ///
    /// # Errors
    /// If reading fails, the file exceeds 32 MiB, or it is not a board.
    pub fn read(source: impl Read) -> Result<Self, BadBoard> {
        Self::from_file_text(&read_file_text(source)?)
    }

    pub(crate) fn from_file_text(text: &[u8]) -> Result<Self, BadBoard> {
        let detect_other_kind =
            || FileKind::detect_in_prefix(text).filter(|&kind| kind != FileKind::ConwayBoard);
        parse_board(text)
            .map_err(|error| detect_other_kind().map_or(error, BadBoard::WrongFileKind))
    }

    /// The board as a file: the size line, then the rows.
    pub fn file(&self) -> impl fmt::Display {
        fmt::from_fn(move |f| write!(f, "{} {}\n{self}", self.width(), self.height()))
    }
}

/// Reads and decodes a whole board file.
pub fn read_file_text(source: impl Read) -> Result<Vec<u8>, BadBoard> {
    let (mut source, mut text) = (source.take(MAX_FILE_BYTES + 1), Vec::new());
    text::decode_stream(&mut source).read_to_end(&mut text)?;
    text.shrink_to_fit();
    if source.limit() == 0 { Err(BadBoard::TooLarge) } else { Ok(text) }
}

/// The lines that are neither blank nor comments.
fn iter_content_lines(text: &[u8]) -> impl Iterator<Item = NumberedLine<'_>> + Clone {
    (1..)
        .zip(text::split_lines(text))
        .filter(|(_, line)| iter_visible_chars(line).next().is_some() && !is_comment(line))
}

/// Finds a line of at least `min_length` spaces above the last row. It could be a row of empty
/// squares, and skipping it would move the pieces toward the goal.
fn find_row_of_spaces(text: &[u8], last_row_line: usize, min_length: usize) -> Option<usize> {
    let is_row_of_spaces = |line: &[u8]| {
        iter_visible_chars(line).next().is_none() && text::decode_chars(line).count() >= min_length
    };
    text::split_lines(text)
        .take(last_row_line)
        .position(|line| is_row_of_spaces(line.trim_prefix("\u{feff}".as_bytes())))
        .map(|index| index + 1)
}

/// Returns the number of the size line, and the width and the height on it.
fn find_size_line(text: &[u8]) -> Option<(usize, (usize, usize))> {
    let is_row =
        |line: &[u8]| iter_visible_chars(line).all(|character| parse_square(character).is_some());
    let mut lines_above_rows = iter_content_lines(text).take_while(|(_, line)| !is_row(line));
    lines_above_rows.find_map(|(number, line)| Some((number, parse_size(line)?)))
}

/// Returns the title and the comments of a board file, as lines that can precede a size line.
pub fn extract_annotations(text: &[u8]) -> String {
    let size_line_number = find_size_line(text).map_or(0, |(number, _)| number);
    let mut annotations = String::new();
    for (number, line) in (1..).zip(text::split_lines(text)) {
        let size_comment =
            line.iter().position(|&byte| byte == b'#').filter(|_| number == size_line_number);
        if number < size_line_number || is_comment(line) || size_comment.is_some() {
            annotations += &String::from_utf8_lossy(&line[size_comment.unwrap_or(0)..]);
            annotations.push('\n');
        }
    }
    annotations
}

fn parse_board(text: &[u8]) -> Result<Board, BadBoard> {
    let size_line = find_size_line(text);
    match (size_line, iter_content_lines(text).next().ok_or(BadBoard::Empty)?) {
        (Some((line, (0, _) | (_, 0))), _) => return Err(BadBoard::ZeroSize { line }),
        (None, (line, first))
            if iter_visible_chars(first).next().and_then(parse_square).is_none() =>
        {
            return Err(BadBoard::NotABoard { line, found: Excerpt::new(first.trim_ascii()) });
        }
        _ => {}
    }

    let (mut pieces, mut first, mut height) = (Vec::with_capacity(text.len()), None, 0);
    let mut last_row_line = 0;
    for (line, row) in iter_content_lines(text)
        .skip_while(|&(line, _)| size_line.is_some_and(|size| line <= size.0))
    {
        let found = read_row((line, row), &mut pieces)?;
        last_row_line = line;
        let (first_line, width) = *first.get_or_insert((line, found));
        match size_line {
            _ if found == width => height += 1,
            Some((_, stated)) if stated.0 == found => {
                return Err(BadBoard::RowWidth { line: first_line, stated, found: width });
            }
            Some((_, stated)) => return Err(BadBoard::RowWidth { line, stated, found }),
            None => return Err(BadBoard::Ragged { line, expected: width, found }),
        }
    }
    let found = (first.map_or(0, |(_, width)| width), height);
    match size_line {
        Some((line, stated)) if stated != found => Err(BadBoard::Size { line, stated, found }),
        None if let Some(line) = find_row_of_spaces(
            text,
            last_row_line,
            if pieces[..found.0].contains(&true) { 1 } else { found.0 },
        ) =>
        {
            Err(BadBoard::SpacesForSquares { line })
        }
        _ => Ok(Board::from_rows(found.0, pieces)),
    }
}

/// Appends the row's squares, and returns how many there are.
fn read_row((line, row): NumberedLine<'_>, pieces: &mut Vec<bool>) -> Result<usize, BadBoard> {
    let start = pieces.len();
    // Most rows have only squares, and then need no decoding.
    if row.iter().fold(true, |is_plain, &byte| is_plain & parse_square(byte.into()).is_some()) {
        pieces.extend(row.iter().map(|&byte| parse_square(byte.into()) == Some(true)));
    } else {
        for (column, found) in
            (1..).zip(text::decode_chars(row)).filter(|&(_, character)| is_visible(character))
        {
            pieces.push(parse_square(found).ok_or(BadBoard::Character { line, column, found })?);
        }
    }
    Ok(pieces.len() - start)
}

fn parse_square(character: char) -> Option<bool> {
    let piece = (character == 'X') | (character == 'x');
    (piece | (character == '.')).then_some(piece)
}

fn is_visible(character: char) -> bool {
    !character.is_whitespace() && !matches!(character, '\u{200b}' | '\u{feff}')
}

fn iter_visible_chars(line: &[u8]) -> impl Iterator<Item = char> {
    text::decode_chars(line).filter(|&character| is_visible(character))
}

/// A comment has a letter or a digit in it, since a `#` among squares could be a mistyped piece.
fn is_comment(line: &[u8]) -> bool {
    let is_word =
        |character: char| character.is_alphanumeric() && parse_square(character).is_none();
    iter_visible_chars(line).next() == Some('#') && iter_visible_chars(line).any(is_word)
}

/// The width and height on a line such as `9 9`, `9,9` or `9 x 9 # width, height`.
fn parse_size(line: &[u8]) -> Option<(usize, usize)> {
    let line = str::from_utf8(line.split(|&byte| byte == b'#').next()?).ok()?;
    let is_separator = |character: char| !is_visible(character) || ",;xX×\"".contains(character);
    let mut numbers = line
        .split(is_separator)
        .filter(|word| !word.is_empty())
        .map(|word| text::parse_decimal(word.as_bytes()));
    let size = (numbers.next()??, numbers.next()??);
    numbers.next().is_none().then_some(size)
}

impl FromStr for Board {
    type Err = BadBoard;

    fn from_str(text: &str) -> Result<Self, BadBoard> {
        Self::read(text.as_bytes())
    }
}

impl FromStr for Game {
    type Err = BadBoard;

    fn from_str(text: &str) -> Result<Self, BadBoard> {
        text.parse().map(Self::new)
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut line = Vec::with_capacity(self.width() + 1);
        self.rows().try_for_each(|row| {
            line.clear();
            line.extend(row.iter().map(|&piece| if piece { b'X' } else { b'.' }));
            line.push(b'\n');
            f.write_str(str::from_utf8(&line).map_err(|_| fmt::Error)?)
        })
    }
}

impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.board().fmt(f)
    }
}
