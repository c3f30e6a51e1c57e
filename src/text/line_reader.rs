//! Reading a stream by lines or by blocks of lines, in bounded memory.

use std::io::{self, Read};

use thiserror::Error;

use super::{OutputBuffer, split_lines};

/// The longest line that is read, in bytes.
pub const MAX_LINE_BYTES: usize = 16 << 20;
/// An overlong line is skipped to reach later lines. This limit ends an infinite one.
const MAX_SKIPPED_BYTES: usize = 1 << 30;
/// Reads start small, so that a short input touches little memory, and grow to suit the cache.
const INITIAL_READ_BYTES: usize = 4 << 10;
const MAX_READ_BYTES: usize = 64 << 10;

/// A line exceeds the limit of 16 MiB.
#[derive(Clone, Copy, Debug, Error, PartialEq, Eq, Hash)]
#[error("the line is longer than 16 MiB")]
pub struct LineTooLong;

/// A line without its line end.
#[derive(Clone, Copy)]
pub struct Line<'a> {
    pub number: u64,
    pub text: Result<&'a [u8], LineTooLong>,
}

/// Consecutive lines of a stream.
#[derive(Default)]
pub struct LineBlock {
    text: OutputBuffer,
    first_line: u64,
    /// The number of the last line, if it exceeds the limit. It is empty in `text`.
    overlong_line_number: Option<u64>,
}

impl LineBlock {
    /// All the lines of `text`.
    pub fn from_text(text: &[u8]) -> Self {
        let mut block = Self { first_line: 1, ..Self::default() };
        block.text.extend(text);
        block.text.extend(b"\n");
        block
    }

    /// Whole lines, each with its `\n`.
    pub fn get_text(&self) -> &[u8] {
        self.text.as_bytes()
    }

    pub fn get_first_line_number(&self) -> u64 {
        self.first_line
    }

    pub fn iter_lines(&self) -> impl Iterator<Item = Line<'_>> {
        (self.first_line..)
            .zip(split_lines(self.get_text()))
            .map(|(number, text)| self.build_line(number, text))
    }

    fn build_line<'a>(&self, number: u64, text: &'a [u8]) -> Line<'a> {
        Line {
            number,
            text: if self.overlong_line_number == Some(number) {
                Err(LineTooLong)
            } else {
                Ok(text)
            },
        }
    }
}

/// Splits a stream into [`LineBlock`]s. It never blocks on input while it holds a complete line.
pub struct LineBlockReader<R> {
    source: R,
    /// Bytes that were read after the end of the previous block.
    unread_bytes: Vec<u8>,
    next_line_number: u64,
    read_size: usize,
    is_in_overlong_line: bool,
    is_at_eof: bool,
}

impl<R: Read> LineBlockReader<R> {
    pub fn new(source: R) -> Self {
        Self {
            source,
            unread_bytes: Vec::new(),
            next_line_number: 1,
            read_size: INITIAL_READ_BYTES,
            is_in_overlong_line: false,
            is_at_eof: false,
        }
    }

    /// Fills `block` with the next lines. Returns `false` at the end of the input.
    pub fn read_block(&mut self, block: &mut LineBlock) -> io::Result<bool> {
        if std::mem::take(&mut self.is_in_overlong_line) {
            self.skip_line(&mut block.text)?;
        }
        block.text.clear();
        block.text.extend(&self.unread_bytes);
        self.unread_bytes.clear();
        self.fill_block(&mut block.text)?;

        block.first_line = self.next_line_number;
        self.next_line_number += memchr::memchr_iter(b'\n', block.text.as_bytes()).count() as u64;
        block.overlong_line_number = self.is_in_overlong_line.then(|| self.next_line_number - 1);
        Ok(block.text.len() > 0)
    }

    /// Reads until `text` holds a complete line, and moves a trailing partial line to
    /// `unread_bytes`.
    fn fill_block(&mut self, text: &mut OutputBuffer) -> io::Result<()> {
        let mut searched_length = 0;
        loop {
            if let Some(offset) = memchr::memrchr(b'\n', &text.as_bytes()[searched_length..]) {
                let complete_length = searched_length + offset + 1;
                self.unread_bytes.extend_from_slice(&text.as_bytes()[complete_length..]);
                text.truncate(complete_length);
                return Ok(());
            }
            searched_length = text.len();
            if text.len() > MAX_LINE_BYTES {
                text.clear();
                text.extend(b"\n");
                self.is_in_overlong_line = true;
                return Ok(());
            }
            if self.read_more(text, MAX_LINE_BYTES + 1 - text.len())? == 0 {
                if text.len() > 0 {
                    text.extend(b"\n");
                }
                return Ok(());
            }
        }
    }

    fn read_more(&mut self, text: &mut OutputBuffer, max_length: usize) -> io::Result<usize> {
        // A terminal can return more input after EOF, which must not be read.
        if self.is_at_eof {
            return Ok(0);
        }
        let read = text.read_from(&mut self.source, self.read_size.min(max_length))?;
        self.read_size = self.read_size.max(4 * read).min(MAX_READ_BYTES);
        self.is_at_eof = read == 0;
        Ok(read)
    }

    fn skip_line(&mut self, scratch: &mut OutputBuffer) -> io::Result<()> {
        let mut skipped = 0;
        while skipped < MAX_SKIPPED_BYTES {
            scratch.clear();
            skipped += self.read_more(scratch, MAX_READ_BYTES)?;
            if let Some(end) = memchr::memchr(b'\n', scratch.as_bytes()) {
                self.unread_bytes = scratch.as_bytes()[end + 1..].to_vec();
                return Ok(());
            } else if self.is_at_eof {
                return Ok(());
            }
        }
        Err(io::Error::other(format!(
            "line {} exceeds 1 GiB; stopped reading",
            self.next_line_number - 1
        )))
    }
}

/// The numbered lines of a stream. Each line borrows from the reader, so it is not an `Iterator`.
pub struct LineReader<R> {
    blocks: LineBlockReader<R>,
    block: LineBlock,
    /// The start of the next line in `block`.
    offset: usize,
    line_number: u64,
}

impl<R: Read> LineReader<R> {
    pub fn new(source: R) -> Self {
        let blocks = LineBlockReader::new(source);
        Self { blocks, block: LineBlock::default(), offset: 0, line_number: 0 }
    }

    /// Whether the next call of [`Self::read_line`] reads from the source, and so can block.
    pub fn is_drained(&self) -> bool {
        self.offset == self.block.get_text().len()
    }

    pub fn read_line(&mut self) -> io::Result<Option<Line<'_>>> {
        if self.is_drained() {
            self.offset = 0;
            if !self.blocks.read_block(&mut self.block)? {
                return Ok(None);
            }
        }
        let text = split_lines(&self.block.get_text()[self.offset..]).next().unwrap_or_default();
        self.offset += text.len() + 1;
        self.line_number += 1;
        Ok(Some(self.block.build_line(self.line_number, text)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The number and length of each line, by block.
    fn read_all(mut blocks: LineBlockReader<impl Read>) -> Vec<Vec<(u64, Option<usize>)>> {
        let (mut all, mut block) = (Vec::new(), LineBlock::default());
        while blocks.read_block(&mut block).unwrap() {
            let lines =
                block.iter_lines().map(|line| (line.number, line.text.ok().map(<[u8]>::len)));
            all.push(lines.collect());
        }
        all
    }

    #[test]
    fn line_limit_is_exact_and_later_lines_are_read() {
        let line = |length: usize| io::repeat(b'0').take(length as u64).chain(&b"\n"[..]);
        let source = line(MAX_LINE_BYTES).chain(line(MAX_LINE_BYTES + 1)).chain(&b"ab\nc"[..]);
        let lines = read_all(LineBlockReader::new(source)).concat();
        assert_eq!(lines, [(1, Some(MAX_LINE_BYTES)), (2, None), (3, Some(2)), (4, Some(1))]);
    }
}
