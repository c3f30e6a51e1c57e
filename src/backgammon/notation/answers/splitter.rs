//! The state machine that collects moves into answers.
//!
//! A move belongs to an answer wherever it stands. So does a number or a pass word that `;` or `,`
//! joins to a move. Everything else is other text.

use std::ops::ControlFlow;

use super::{Answer, AnswerKind, Delimiter, Segment};
use crate::backgammon::notation::plays::tokens::{match_move, match_pass, parse_point};
use crate::backgammon::notation::situations::{POSITION_LENGTH, starts_with_number_list};
use crate::text::{self, LineTooLong, MAX_LINE_BYTES};

/// What lies between two tokens of an answer. Of several, the greatest counts.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Gap {
    Spaces,
    /// Other text or a line break, which separates plays.
    Break,
    Comma,
    Semicolon,
}

/// Numbers and pass words joined by separators. They are text unless a move is joined to them.
#[derive(Clone, Copy)]
struct Chain {
    start: usize,
    ends_with_separator: bool,
}

/// The state of the line being scanned.
#[derive(Default)]
struct LineState<'a> {
    number: u64,
    text: &'a [u8],
    chain: Option<Chain>,
    other_text_start: Option<usize>,
    has_move: bool,
    /// With [`Delimiter::LineEnd`]: the word of a pass, and whether it has a period.
    pass: Option<(&'a [u8], bool)>,
}

pub struct AnswerSplitter<F> {
    delimiter: Delimiter,
    on_segment: F,
    is_stopped: bool,
    /// The text of the unfinished answer, which is empty if there is none.
    pending_answer: Vec<u8>,
    pending_line: u64,
    period_count: usize,
    ends_with_period: bool,
    /// What has followed the last token of `pending_answer`.
    gap: Gap,
    has_text_in_gap: bool,
}

impl<F: FnMut(Segment<'_>) -> ControlFlow<()>> AnswerSplitter<F> {
    pub fn new(delimiter: Delimiter, on_segment: F) -> Self {
        Self {
            delimiter,
            on_segment,
            is_stopped: false,
            pending_answer: Vec::new(),
            pending_line: 0,
            period_count: 0,
            ends_with_period: false,
            gap: Gap::Spaces,
            has_text_in_gap: false,
        }
    }

    pub fn is_stopped(&self) -> bool {
        self.is_stopped
    }

    /// An overlong line could be an answer, so it is reported as one.
    pub fn add_overlong_line(&mut self, line: u64, error: LineTooLong) {
        self.emit_answer(Answer {
            line,
            kind: AnswerKind::Plays,
            text: Err(error),
            has_period: false,
        });
    }

    pub fn scan_line(&mut self, number: u64, text: &[u8]) {
        let mut line = LineState { number, text, ..LineState::default() };
        let mut offset = 0;
        while offset < text.len() && !self.is_stopped {
            offset += match text[offset] {
                b' ' | b'\t' => 1,
                b',' => self.scan_separator(&mut line, Gap::Comma),
                b';' => self.scan_separator(&mut line, Gap::Semicolon),
                b'.' => self.scan_period(&mut line, offset),
                _ => self.scan_token(&mut line, offset),
            };
        }
        self.finish_line(&mut line);
    }

    // Each `scan_` function below returns the number of bytes that it consumed.

    #[inline]
    fn scan_separator(&mut self, line: &mut LineState<'_>, separator: Gap) -> usize {
        match &mut line.chain {
            Some(chain) => chain.ends_with_separator = true,
            None => self.gap = self.gap.max(separator),
        }
        1
    }

    #[inline]
    fn scan_token<'a>(&mut self, line: &mut LineState<'a>, offset: usize) -> usize {
        let rest = &line.text[offset..];
        let Some(token) = match_move(rest).filter(|token| token.is_forward) else {
            return self.scan_non_move(line, offset);
        };
        let length = if line.has_move { None } else { match_joined_tokens(rest) };
        let length = length.unwrap_or(token.length);
        let joined_chain = line.chain.take_if(|chain| chain.ends_with_separator);
        self.discard_chain(line);
        let start = joined_chain.map_or(offset, |chain| chain.start);
        self.append_token(line.number, &line.text[start..offset + length]);
        line.has_move = true;
        length
    }

    #[cold]
    fn scan_non_move<'a>(&mut self, line: &mut LineState<'a>, offset: usize) -> usize {
        let rest = &line.text[offset..];
        let pass_length = match_pass(rest);
        let Some(length) = pass_length.or_else(|| match_number_token(rest)) else {
            self.add_other_text(line, offset);
            return rest.iter().take_while(|byte| byte.is_ascii_alphabetic()).count().max(1);
        };
        let (token, after_token) = rest.split_at(length);
        // A bare number at the start of a line is a line number.
        let is_line_number = !line.has_move && token.iter().all(u8::is_ascii_digit);
        if matches!(after_token, [b':' | b')', ..]) && pass_length.is_none() {
            self.add_other_text(line, offset);
        } else if self.is_after_answer(line) && self.gap >= Gap::Comma && !is_line_number {
            self.append_token(line.number, token);
        } else if let Some(suffix_length) = pass_length.and_then(|_| match_pass_suffix(after_token))
        {
            self.discard_chain(line);
            self.add_pass(line, token, after_token[..suffix_length].ends_with(b"."));
            return length + suffix_length;
        } else {
            let joined_chain = line.chain.take_if(|chain| chain.ends_with_separator);
            self.discard_chain(line);
            line.chain = Some(Chain {
                start: joined_chain.map_or(offset, |chain| chain.start),
                ends_with_separator: false,
            });
        }
        length
    }

    fn scan_period(&mut self, line: &mut LineState<'_>, offset: usize) -> usize {
        let (before, after) = (&line.text[..offset], &line.text[offset + 1..]);
        let is_after_answer = self.is_after_answer(line);
        self.discard_chain(line);
        let is_isolated =
            before.last().is_none_or(|&byte| !byte.is_ascii_alphanumeric() && byte != b'.')
                && after.first().is_none_or(|byte| b" \t\",;".contains(byte));
        let is_among_answers =
            self.delimiter == Delimiter::Period && line.other_text_start.is_none();
        if !self.pending_answer.is_empty() && (is_after_answer || is_isolated) {
            self.period_count += 1;
            self.ends_with_period = true;
            self.gap = self.gap.max(Gap::Break);
            self.has_text_in_gap = true;
            if self.delimiter == Delimiter::Period {
                self.finish_answer();
            }
        } else if self.pending_answer.is_empty() && (is_isolated || is_among_answers) {
            self.add_pass(line, b"", true);
        } else {
            self.add_other_text(line, offset);
        }
        1
    }

    /// Whether only separators and whitespace have followed the last token of an answer.
    fn is_after_answer(&self, line: &LineState<'_>) -> bool {
        !self.pending_answer.is_empty() && !self.has_text_in_gap && line.chain.is_none()
    }

    #[inline]
    fn append_token(&mut self, line: u64, token: &[u8]) {
        if self.pending_answer.is_empty() {
            self.pending_line = line;
        } else {
            // A line of standard notation is often wrapped at a space inside a play.
            let is_wrapped_play = || {
                self.delimiter == Delimiter::Period
                    && !self.has_text_in_gap
                    && token.contains(&b'/')
            };
            let separator = match self.gap {
                Gap::Spaces => b' ',
                Gap::Break if is_wrapped_play() => b' ',
                Gap::Comma => b',',
                Gap::Break | Gap::Semicolon => b';',
            };
            self.pending_answer.push(separator);
        }
        if self.pending_answer.len() > MAX_LINE_BYTES {
            self.pending_answer.truncate(MAX_LINE_BYTES + 1);
        } else {
            self.pending_answer.extend_from_slice(token);
        }
        self.gap = Gap::Spaces;
        self.has_text_in_gap = false;
        self.ends_with_period = false;
    }

    fn add_pass<'a>(&mut self, line: &mut LineState<'a>, word: &'a [u8], has_period: bool) {
        match self.delimiter {
            Delimiter::LineEnd => line.pass = Some((word, has_period && line.pass.is_none())),
            Delimiter::Period => self.emit_answer(Answer {
                line: line.number,
                kind: AnswerKind::Pass,
                text: Ok(word),
                has_period,
            }),
        }
    }

    #[inline]
    fn discard_chain(&mut self, line: &mut LineState<'_>) {
        if let Some(chain) = line.chain.take() {
            self.add_other_text(line, chain.start);
        }
    }

    fn add_other_text(&mut self, line: &mut LineState<'_>, offset: usize) {
        let start = line.chain.take().map_or(offset, |chain| chain.start);
        line.other_text_start.get_or_insert(start);
        self.gap = self.gap.max(Gap::Break);
        self.has_text_in_gap = true;
    }

    fn finish_line(&mut self, line: &mut LineState<'_>) {
        self.discard_chain(line);
        self.gap = self.gap.max(Gap::Break);
        let build_answer =
            |kind, text, has_period| Answer { line: line.number, kind, text: Ok(text), has_period };
        let mut other_text = line.other_text_start.map_or_default(|start| &line.text[start..]);
        if line.has_move {
            if self.delimiter == Delimiter::LineEnd {
                self.finish_answer();
            }
        } else if let Some(start) = find_positions(other_text) {
            let positions = text::trim_cell(&other_text[start..]);
            other_text = &other_text[..start];
            self.emit_answer(build_answer(
                AnswerKind::Positions,
                positions.trim_suffix(b"."),
                positions.ends_with(b"."),
            ));
        } else if let Some((word, has_period)) = line.pass {
            self.emit_answer(build_answer(AnswerKind::Pass, word, has_period));
        } else if self.pending_answer.is_empty() && text::trim_cell(line.text).is_empty() {
            self.emit_answer(build_answer(AnswerKind::BlankLine, b"", false));
        }
        // The quotes that a spreadsheet puts around a cell are not reported.
        let text = text::trim_cell(other_text);
        if !text.is_empty() {
            self.emit_segment(Segment::OtherText { line: line.number, text });
        }
    }

    /// Emits the pending answer, if there is one.
    pub fn finish_answer(&mut self) {
        let mut text = std::mem::take(&mut self.pending_answer);
        if !text.is_empty() {
            self.emit_segment(Segment::Answer(Answer {
                line: self.pending_line,
                kind: AnswerKind::Plays,
                text: if text.len() > MAX_LINE_BYTES { Err(LineTooLong) } else { Ok(&text) },
                has_period: self.ends_with_period && self.period_count == 1,
            }));
        }
        text.clear();
        self.pending_answer = text;
        self.period_count = 0;
    }

    fn emit_answer(&mut self, answer: Answer<'_>) {
        self.finish_answer();
        self.emit_segment(Segment::Answer(answer));
    }

    fn emit_segment(&mut self, segment: Segment<'_>) {
        if !self.is_stopped {
            self.is_stopped = (self.on_segment)(segment).is_break();
        }
    }
}

/// Matches the rest of a line up to its period, if that is only tokens joined by `,` or `;`. After
/// a move they all belong to the answer, and this test is ten times as fast as matching each.
fn match_joined_tokens(text: &[u8]) -> Option<usize> {
    let tokens = text.trim_ascii_end().trim_suffix(b".");
    let is_separator = |byte: u8| (byte == b',') | (byte == b';');
    let is_valid_pair = |(&previous, &byte): (&u8, &u8)| {
        let is_symbol = is_separator(byte) | (byte == b'-') | (byte == b'x');
        byte.is_ascii_digit() | (is_symbol & !is_separator(previous))
    };
    // Unlike `all`, a fold has no early exit, so it is vectorized.
    let pairs = tokens.iter().zip(tokens.get(1..)?);
    let is_match = pairs.fold(true, |is_match, pair| is_match & is_valid_pair(pair));
    (is_match && !is_separator(*tokens.last()?)).then_some(tokens.len())
}

/// Matches a number or a malformed move, such as `6-8`, `3--2` or `bar/26`.
fn match_number_token(text: &[u8]) -> Option<usize> {
    let starts_as_move =
        parse_point(text).is_some_and(|(_, length)| matches!(text.get(length), Some(b'-' | b'/')));
    let length = text
        .iter()
        .take_while(|byte| byte.is_ascii_alphanumeric() || b"-/*".contains(byte))
        .count();
    (text[0].is_ascii_digit() || starts_as_move).then_some(length)
}

/// Matches what may follow a pass word that is a whole answer: a period, or the end of the line.
fn match_pass_suffix(text: &[u8]) -> Option<usize> {
    let length = text.iter().take_while(|byte| b" \t!?;,\"".contains(byte)).count();
    match text.get(length) {
        None => Some(length),
        Some(b'.') => Some(length + 1),
        Some(_) => None,
    }
}

/// Finds where a list of whole positions starts in `text`. An echoed situation has two more numbers.
fn find_positions(text: &[u8]) -> Option<usize> {
    let is_number_start =
        |start: usize| text[..start].last().is_none_or(|byte| !byte.is_ascii_digit());
    let start = (0..text.len())
        .find(|&start| starts_with_number_list(&text[start..]) && is_number_start(start))?;
    let numbers =
        text[start..].split(|byte| !byte.is_ascii_digit()).filter(|digits| !digits.is_empty());
    numbers.count().is_multiple_of(POSITION_LENGTH).then_some(start)
}
