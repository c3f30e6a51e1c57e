//! The assignment's input line: 26 numbers for the board, a semicolon, and two dice.

use std::fmt;

use super::tokenizer::{SEMICOLON, Tokenizer, build_separator_test};
use super::{BadSituation, Record};
use crate::backgammon::rules::{Position, Roll, Situation};
use crate::text::{self, InlineString, OutputBuffer};

pub const POSITION_LENGTH: usize = 26;
const SITUATION_LENGTH: usize = POSITION_LENGTH + 2;

static NUMBER_STRINGS: [InlineString; 256] = InlineString::build_i8_table(",");
static GROUP_END_STRINGS: [InlineString; 256] = InlineString::build_i8_table(", ");

/// Parses the situation that `tokens` start with, and returns the remaining tokens. A non-number
/// token is rejected by the range checks of the position and the dice.
#[inline(always)]
pub fn parse_situation(tokens: &[i8]) -> Result<(Situation, &[i8]), BadSituation> {
    let Some((board, [SEMICOLON, first, second, rest @ ..] | [first, second, rest @ ..])) =
        tokens.split_first_chunk()
    else {
        return Err(BadSituation::Count(tokens.len()));
    };
    Position::validate_numbers(board)?;
    let roll = Roll::from_numbers((*first).into(), (*second).into())?;
    Ok((Situation { position: Position::from_valid_numbers(board), roll }, rest))
}

/// Calls `on_result` for each situation on `line`, or once with an error if they cannot be
/// separated.
pub fn parse_line(
    line: &[u8],
    tokenizer: &mut Tokenizer,
    mut on_result: impl FnMut(Result<Record, BadSituation>),
) {
    match parse_numbers(line, tokenizer) {
        Err(error) => on_result(Err(error)),
        Ok(values) => match values[..].try_into() {
            Ok(board) => on_result(
                Position::new(board)
                    .map(|position| Record::new(position, None))
                    .map_err(Into::into),
            ),
            Err(_) => {
                for values in values.chunks(SITUATION_LENGTH) {
                    on_result(parse_situation(values).map(|(situation, _)| situation.into()));
                }
            }
        },
    }
}

/// The numbers of a line that holds whole situations, or one board.
pub fn parse_numbers(line: &[u8], tokenizer: &mut Tokenizer) -> Result<Vec<i8>, BadSituation> {
    let (mut values, mut misplaced_semicolon) = (Vec::with_capacity(SITUATION_LENGTH), None);
    let mut has_comma = false;
    for group in tokenizer.tokenize_line(text::trim_cell(line))?.split(|&token| token == SEMICOLON)
    {
        let is_inside = |gap: usize| !matches!(gap % SITUATION_LENGTH, 0 | POSITION_LENGTH);
        misplaced_semicolon =
            misplaced_semicolon.or(Some(values.len()).filter(|&gap| is_inside(gap)));
        has_comma |= (values.len()..values.len() + group.len()).skip(1).any(is_inside);
        values.extend(group);
    }
    match (values.len(), misplaced_semicolon) {
        // Two empty cells must not turn a situation into a board without dice.
        (POSITION_LENGTH, _) if starts_with_empty_cell(line) => Err(BadSituation::EmptyCell),
        (count, _) if count != POSITION_LENGTH && !count.is_multiple_of(SITUATION_LENGTH) => {
            Err(BadSituation::Count(count))
        }
        // A semicolon inside a board shows that a number is lost or extra, unless all gaps have one.
        (_, Some(after)) if has_comma => Err(BadSituation::Semicolon(after)),
        _ => Ok(values),
    }
}

fn starts_with_empty_cell(line: &[u8]) -> bool {
    line.iter()
        .copied()
        .take_while(|byte| b" \t\",;".contains(byte))
        .any(build_separator_test(line))
}

/// Whether `text` starts as a position does, with three small integers and commas between them.
pub fn starts_with_number_list(text: &[u8]) -> bool {
    let mut rest = text;
    for is_last in [false, false, true] {
        let ([_] | [_, _], after_digits) = text::split_digits(rest.trim_prefix(b"-")) else {
            return false;
        };
        match after_digits.trim_ascii_start() {
            _ if is_last => {}
            [b',', after_comma @ ..] => rest = after_comma.trim_ascii_start(),
            _ => return false,
        }
    }
    true
}

pub fn write_line(position: &Position, roll: Option<Roll>, out: &mut OutputBuffer) {
    out.write_with_cursor(|cursor| {
        let [numbers @ .., last_number] = position.numbers();
        for (index, number) in numbers.into_iter().enumerate() {
            let table = if index % 6 == 1 { &GROUP_END_STRINGS } else { &NUMBER_STRINGS };
            cursor.push_string(table[usize::from(number as u8)]);
        }
        cursor.push_i8(last_number);
        if let Some([first, second]) = roll.map(Roll::dice) {
            for byte in [b';', b' ', b'0' + first, b',', b'0' + second] {
                cursor.push_byte(byte);
            }
        }
    });
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        OutputBuffer::format_with(f, |out| write_line(self, None, out))
    }
}

impl fmt::Display for Situation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        OutputBuffer::format_with(f, |out| write_line(&self.position, Some(self.roll), out))
    }
}

impl fmt::Display for Roll {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.dice()[0], self.dice()[1])
    }
}
