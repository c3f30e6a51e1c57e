//! Parsing a block of lines. Blocks can be parsed in parallel, and are then resolved in order.

use fearless_simd::{Level, dispatch};

use super::Item;
use super::classify::{DeferredLine, LineKind, classify_line};
use super::state::{NumberedItems, ReaderState};
use crate::backgammon::notation::situations::formats::lab;
use crate::backgammon::notation::situations::formats::tokenizer::{LINE_END, Tokenizer};
use crate::text::{Line, LineBlock};

/// Finds the situations in blocks of lines, reusing its buffers.
#[derive(Default)]
pub struct BlockParser {
    items: NumberedItems,
    /// Each line with its number, and the number of `items` that precede it.
    deferred_lines: Vec<(usize, u64, DeferredLine)>,
    block_tokenizer: Tokenizer,
    line_tokenizer: Tokenizer,
}

impl BlockParser {
    pub fn parse_block(&mut self, block: &LineBlock) {
        self.items.clear();
        let mut lines = block.iter_lines().peekable();
        // Tokenizing a block of IDs as numbers would be wasted work.
        if lines.peek().is_some_and(|line| line.text.is_ok_and(|text| text.contains(&b':'))) {
            for line in lines {
                self.parse_line(line);
            }
            return;
        }
        dispatch!(Level::new(), _ => self.parse_number_lines(block));
    }

    #[inline(always)]
    fn parse_number_lines(&mut self, block: &LineBlock) {
        let mut lines = block.iter_lines();
        let mut tokenizer = std::mem::take(&mut self.block_tokenizer);
        let mut tokens = tokenizer.tokenize(block.get_text());
        let mut line_number = block.get_first_line_number();
        while !tokens.is_empty() {
            if let Ok((situation, [LINE_END, rest @ ..])) = lab::parse_situation(tokens) {
                // Assigning in place avoids a copy from the stack, which would stall the processor.
                self.items.push_mut((line_number, Item::Title)).1 = Item::Record(situation.into());
                tokens = rest;
            } else {
                if let Some(line) = lines.find(|line| line.number == line_number) {
                    self.parse_line(line);
                }
                tokens = tokens.splitn(2, |&token| token == LINE_END).nth(1).unwrap_or_default();
            }
            line_number += 1;
        }
        self.block_tokenizer = tokenizer;
    }

    fn parse_line(&mut self, Line { number, text }: Line<'_>) {
        match text {
            Err(error) => self.items.push((number, Item::Bad(error.into()))),
            Ok(text) => classify_line(number, text, &mut self.line_tokenizer, |kind| match kind {
                LineKind::Situation(result) => self.items.push((number, result.into())),
                LineKind::Deferred(line) => {
                    self.deferred_lines.push((self.items.len(), number, line))
                }
            }),
        }
    }

    /// Decides the deferred lines of the parsed block.
    pub fn resolve_lines(&mut self, state: &mut ReaderState, is_end_of_input: bool) {
        if self.deferred_lines.is_empty() && state.is_idle() {
            state.has_situation |= !self.items.is_empty();
            return;
        }
        let mut deferred_lines = self.deferred_lines.drain(..).peekable();
        let items = std::mem::take(&mut self.items).into_iter().map(Some).chain([None]);
        for (index, item) in items.enumerate() {
            while let Some((_, line, deferred_line)) =
                deferred_lines.next_if(|entry| entry.0 == index)
            {
                state.add_deferred_line(line, deferred_line, &mut self.items);
            }
            if let Some((line, item)) = item {
                state.add_item(line, item, &mut self.items);
            }
        }
        if is_end_of_input {
            state.flush_pending(&mut self.items);
        }
    }

    /// The items that [`Self::resolve_lines`] has output, with their line numbers.
    pub fn get_items(&self) -> &[(u64, Item)] {
        &self.items
    }
}
