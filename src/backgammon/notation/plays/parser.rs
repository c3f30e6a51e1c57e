//! Parsing plays in the assignment's notation or in standard notation.
//!
//! There is one grammar. A play is in the assignment's notation, which requires every step and
//! every hit mark, if it has only numbers, `-`, `x` and commas.

use std::fmt;
use std::str::FromStr;

use thiserror::Error;

use super::tokens::{match_pass, parse_point, parse_roll_prefix};
use crate::backgammon::rules::{WrittenMove, WrittenPlay};
use crate::text::{self, Excerpt};

const EXPECTED_POINT: &str = "a point (0 to 25, bar or off)";
const EXPECTED_FEWER_MOVES: &str = "at most four moves in a play, and ';' between plays";

/// A syntax error in a play.
#[derive(Clone, Debug, Error, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct BadPlay {
    /// A description of what the grammar allows at the error.
    pub expected: &'static str,
    /// The text from the error to the end of the play, or `None` if the play ends there.
    pub found: Option<Excerpt>,
}

impl fmt::Display for BadPlay {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.found {
            Some(found) => write!(f, "expected {}, found \"{found}\"", self.expected),
            None => write!(f, "unexpected end of play: expected {}", self.expected),
        }
    }
}

/// Parses a list of plays separated by semicolons.
pub struct PlayParser<'a> {
    text: &'a [u8],
    offset: usize,
    play_start: usize,
    is_standard_notation: bool,
}

impl<'a> PlayParser<'a> {
    /// `text` must have been through [`text::normalize_to_ascii`].
    pub fn new(text: &'a [u8]) -> Self {
        Self { text, offset: 0, play_start: 0, is_standard_notation: false }
    }

    /// Parses all of `text` as one play, which may follow its roll and may be a pass.
    pub fn parse_single(text: &[u8]) -> Result<WrittenPlay, BadPlay> {
        let text = text.trim_ascii().trim_suffix(b".");
        let (roll, text) =
            parse_roll_prefix(text).map_or((None, text), |(roll, rest)| (Some(roll), rest));
        let mut parser = PlayParser::new(text);
        let mut play = WrittenPlay { roll, ..WrittenPlay::default() };
        parser.parse_next(&mut play).transpose()?;
        while parser.consume_byte(b';') {}
        if parser.offset < text.len() { Err(parser.build_error("only one play")) } else { Ok(play) }
    }

    /// Parses the next play into `play`. After an error, parsing resumes at the following play.
    #[inline]
    pub fn parse_next(&mut self, play: &mut WrittenPlay) -> Option<Result<(), BadPlay>> {
        while self.consume_byte(b';') {}
        if self.offset == self.text.len() {
            return None;
        }
        self.play_start = self.offset;
        self.is_standard_notation = false;
        play.moves.clear();
        if let Err(expected) = self.parse_play(play) {
            let error = self.build_error(expected);
            self.offset += self.get_rest_of_play().len();
            return Some(Err(error));
        }
        play.may_join_steps = self.is_standard_notation;
        play.may_omit_hit_marks = self.is_standard_notation;
        if self.is_standard_notation {
            play.sort_moves();
        }
        Some(Ok(()))
    }

    /// The text of the last play parsed.
    pub fn get_play_text(&self) -> &'a [u8] {
        self.text[self.play_start..self.offset].trim_ascii()
    }

    /// The error is what was expected at `self.offset`, here and in the functions below.
    #[inline]
    fn parse_play(&mut self, play: &mut WrittenPlay) -> Result<(), &'static str> {
        if !self.peek_byte().is_ascii_digit()
            && let Some(length) = match_pass(&self.text[self.offset..])
        {
            self.offset += length;
            self.is_standard_notation = true;
            self.skip_annotations();
            return self.is_at_play_end().ok_or("nothing after a pass");
        }
        loop {
            self.parse_checker_path(play)?;
            if self.consume_byte(b',') {
                continue;
            }
            self.skip_annotations();
            if self.is_at_play_end() {
                return Ok(());
            }
            if !self.consume_byte(b',') {
                self.is_standard_notation = true;
            }
        }
    }

    /// Parses the points of one checker and a repeat count: `24-18x-13`, `13/10*(2)`, `13/10(2)*`.
    #[inline]
    fn parse_checker_path(&mut self, play: &mut WrittenPlay) -> Result<(), &'static str> {
        let start = play.moves.len();
        let mut from = self.parse_point()?;
        while self.consume_byte(b'-') || self.consume_standard_byte(b'/') {
            let to = self.parse_point()?;
            let has_hit_mark = self.consume_hit_mark();
            play.moves
                .try_push(WrittenMove { from, to, has_hit_mark })
                .map_err(|_| EXPECTED_FEWER_MOVES)?;
            from = to;
        }
        let end = play.moves.len();
        if end == start {
            return Err("'-' or '/' between two points, as in 13-7 or 13/7");
        }
        if self.consume_standard_byte(b'(') {
            let &[digit @ b'1'..=b'9', b')', ..] = &self.text[self.offset..] else {
                return Err("a repeat count, as in 13/10(2)");
            };
            self.offset += 2;
            play.moves[end - 1].has_hit_mark |= self.consume_hit_mark();
            for index in (b'1'..digit).flat_map(|_| start..end) {
                let repeated_move = WrittenMove { has_hit_mark: false, ..play.moves[index] };
                play.moves.try_push(repeated_move).map_err(|_| EXPECTED_FEWER_MOVES)?;
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn parse_point(&mut self) -> Result<u8, &'static str> {
        self.is_standard_notation |= !self.peek_byte().is_ascii_digit();
        let (point, length) = parse_point(&self.text[self.offset..]).ok_or(EXPECTED_POINT)?;
        self.offset += length;
        Ok(point)
    }

    #[inline]
    fn consume_hit_mark(&mut self) -> bool {
        self.consume_byte(b'x') || self.consume_byte(b'X') || self.consume_standard_byte(b'*')
    }

    #[inline]
    fn skip_annotations(&mut self) {
        while self.consume_byte(b'?') || self.consume_byte(b'!') {}
    }

    #[inline]
    fn is_at_play_end(&mut self) -> bool {
        self.peek_byte() == b';' || self.offset == self.text.len()
    }

    /// Consumes a byte that only standard notation has.
    #[inline]
    fn consume_standard_byte(&mut self, byte: u8) -> bool {
        let is_match = self.consume_byte(byte);
        self.is_standard_notation |= is_match;
        is_match
    }

    #[inline]
    fn consume_byte(&mut self, byte: u8) -> bool {
        let is_match = self.peek_byte() == byte;
        if is_match {
            self.offset += 1;
        }
        is_match
    }

    /// Skips whitespace, and returns the next byte, or 0 at the end.
    #[inline]
    fn peek_byte(&mut self) -> u8 {
        loop {
            let byte = self.text.get(self.offset).copied().unwrap_or(0);
            if byte > b' ' || !byte.is_ascii_whitespace() {
                return byte;
            }
            self.offset += 1;
        }
    }

    fn get_rest_of_play(&self) -> &'a [u8] {
        let rest = &self.text[self.offset..];
        &rest[..memchr::memchr(b';', rest).unwrap_or(rest.len())]
    }

    #[cold]
    fn build_error(&self, expected: &'static str) -> BadPlay {
        let found = self.get_rest_of_play();
        BadPlay { expected, found: (!found.is_empty()).then(|| Excerpt::new(found)) }
    }
}

impl FromStr for WrittenPlay {
    type Err = BadPlay;

    /// Parses `24-18x-13,6-5`, `bar/22* 13/8(2)`, `13-9 24-22` or `53: 8/3 6/3`. A pass is empty,
    /// `.`, `no play` or `fan`.
    fn from_str(text: &str) -> Result<Self, BadPlay> {
        PlayParser::parse_single(&text::normalize_to_ascii(text.as_bytes()))
    }
}
