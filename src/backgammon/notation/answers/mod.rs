//! Reading the answers out of a program's output, wherever they stand. `check` and `test` share it.

mod splitter;
mod unwrap;

use std::io::{self, Read};
use std::ops::ControlFlow;

use self::splitter::AnswerSplitter;
use self::unwrap::is_break_inside_token;
use crate::text::{self, LineReader, LineTooLong, MAX_LINE_BYTES};

/// Where an answer ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Delimiter {
    /// At the period after its last move. Line breaks before that are ignored.
    Period,
    LineEnd,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AnswerKind {
    Plays,
    /// The resulting positions, separated by semicolons.
    Positions,
    /// A period or a pass word.
    Pass,
    /// A blank line, which the caller may count as a pass.
    BlankLine,
}

#[derive(Clone, Copy)]
pub struct Answer<'a> {
    /// The line on which it starts.
    pub line: u64,
    pub kind: AnswerKind,
    /// Without its period, and without any other text that stood among its moves.
    pub text: Result<&'a [u8], LineTooLong>,
    /// Whether it has exactly one period, at its end.
    pub has_period: bool,
}

#[derive(Clone, Copy)]
pub enum Segment<'a> {
    Answer(Answer<'a>),
    /// A line from the first text on it that belongs to no answer.
    OtherText {
        line: u64,
        text: &'a [u8],
    },
}

/// Calls `on_segment` for each segment of `source`, until it breaks.
pub fn split_answers(
    source: impl Read,
    delimiter: Delimiter,
    on_segment: impl FnMut(Segment<'_>) -> ControlFlow<()>,
) -> io::Result<()> {
    let mut reader = LineReader::new(text::decode_stream(source));
    let mut splitter = AnswerSplitter::new(delimiter, on_segment);
    // Lines that were wrapped inside a token are joined here, and scanned as one.
    let (mut joined_text, mut joined_line) = (Vec::new(), None);
    while !splitter.is_stopped()
        && let Some(line) = reader.read_line()?
    {
        let text = line.text.map(text::normalize_to_ascii);
        if let Some(number) = joined_line {
            if let Ok(text) = &text
                && joined_text.len() < MAX_LINE_BYTES
                && is_break_inside_token(&joined_text, text)
            {
                joined_text.extend_from_slice(text);
                continue;
            }
            splitter.scan_line(number, &joined_text);
            joined_line = None;
        }
        match text {
            Err(too_long) => splitter.add_overlong_line(line.number, too_long),
            Ok(text) if delimiter == Delimiter::LineEnd => splitter.scan_line(line.number, &text),
            Ok(text) => {
                text.as_ref().clone_into(&mut joined_text);
                joined_line = Some(line.number);
            }
        }
    }
    if let Some(number) = joined_line {
        splitter.scan_line(number, &joined_text);
    }
    splitter.finish_answer();
    Ok(())
}

#[cfg(test)]
mod tests;
