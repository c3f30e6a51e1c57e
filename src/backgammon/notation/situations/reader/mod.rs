//! Reading the situations of a list or a document, in any mix of formats.

mod block;
mod classify;
mod from_str;
mod id_scan;
mod state;

use std::fmt;
use std::io::{self, Read};

pub(crate) use self::block::BlockParser;
pub(crate) use self::state::ReaderState;
use super::formats::{BadSituation, Record};
use crate::backgammon::rules::Roll;
use crate::text::{self, Decoded, LineBlock, LineBlockReader};

/// What a line of situations holds.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Item {
    /// A position, with or without a roll.
    Record(Record),
    /// An invalid situation, or text below the first situation of a list.
    Bad(BadSituation),
    /// Text above the first situation of a list.
    Title,
}

impl From<Result<Record, BadSituation>> for Item {
    fn from(result: Result<Record, BadSituation>) -> Self {
        result.map_or_else(Self::Bad, Self::Record)
    }
}

/// An iterator over the situations of a file in any mix of formats, each with its line number.
///
/// Input that draws a board is a *document*, whose other text is skipped. Any other input is a
/// *list*, in which text below the first situation is an error. The reader is `Send` if `R` is.
///
/// ```
/// use pegs_and_pips::backgammon::{Item, SituationReader};
///
/// let text = "Two openings\n4HPwATDgc/ABMA:cAkHAAAAAAAE\n1,2,3\n";
/// let items = SituationReader::new(text.as_bytes()).collect::<Result<Vec<_>, _>>()?;
/// assert!(matches!(items[..], [(1, Item::Title), (2, Item::Record(_)), (3, Item::Bad(_))]));
/// # Ok::<(), std::io::Error>(())
/// ```
pub struct SituationReader<R> {
    blocks: LineBlockReader<Decoded<R>>,
    block: LineBlock,
    parser: BlockParser,
    state: ReaderState,
    roll: Option<Roll>,
    /// The index of the next item in `parser`.
    item_index: usize,
    is_at_end: bool,
}

impl<R: Read> SituationReader<R> {
    /// A reader of `source`.
    pub fn new(source: R) -> Self {
        let (block, parser, state) = Default::default();
        let blocks = LineBlockReader::new(text::decode_stream(source));
        Self { blocks, block, parser, state, roll: None, item_index: 0, is_at_end: false }
    }

    /// Sets the roll of the positions that have none.
    #[must_use]
    pub fn with_roll(self, roll: Option<Roll>) -> Self {
        Self { roll, ..self }
    }

    /// Sets whether the input is a document even if it draws no board.
    #[must_use]
    pub fn with_extraction(self, is_document: bool) -> Self {
        Self { state: ReaderState::new(is_document), ..self }
    }
}

impl<R> fmt::Debug for SituationReader<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SituationReader").finish_non_exhaustive()
    }
}

impl<R: Read> Iterator for SituationReader<R> {
    type Item = io::Result<(u64, Item)>;

    fn next(&mut self) -> Option<Self::Item> {
        while self.item_index == self.parser.get_items().len() {
            if self.is_at_end || self.state.is_rejected {
                return None;
            }
            match self.blocks.read_block(&mut self.block) {
                Ok(has_lines) => self.is_at_end = !has_lines,
                Err(error) => return Some(Err(error)),
            }
            self.parser.parse_block(&self.block);
            self.parser.resolve_lines(&mut self.state, self.is_at_end);
            self.item_index = 0;
        }
        let (line, mut item) = self.parser.get_items()[self.item_index].clone();
        self.item_index += 1;
        if let Item::Record(record) = &mut item {
            record.roll = record.roll.or(self.roll);
        }
        Some(Ok((line, item)))
    }
}
