//! Deciding whether the input is a list or a document, and so what its text lines mean.
//!
//! The input is a document from its first board on. Until then a text line waits: a board makes it
//! part of the document, and a situation or the end of the input makes it part of a list.

use super::Item;
use super::classify::{DeferredLine, ParseResult, TextLine};
use super::id_scan::parse_gnubg_id;
use crate::FileKind;
use crate::backgammon::notation::situations::formats::BadSituation;

/// To bound memory, this many waiting lines are treated as part of a list.
const MAX_PENDING_LINES: usize = 10_000;

/// Items with their line numbers.
pub type NumberedItems = Vec<(u64, Item)>;

#[derive(Default)]
pub struct ReaderState {
    is_document: bool,
    /// Whether a record or an error has been output.
    pub has_situation: bool,
    /// Whether any line is text or a board.
    pub has_text: bool,
    /// The input is the wrong kind of file, so the rest is not read.
    pub is_rejected: bool,
    pending_lines: Vec<(u64, TextLine)>,
    /// Whether a complete ID is among `pending_lines`.
    has_pending_id: bool,
    /// A Position ID that waits for its Match ID.
    pending_position_id: Option<(u64, Box<[u8]>)>,
}

impl ReaderState {
    pub fn new(is_document: bool) -> Self {
        Self { is_document, ..Self::default() }
    }

    /// Whether a situation would be output without anything before it.
    pub fn is_idle(&self) -> bool {
        self.pending_lines.is_empty() && self.pending_position_id.is_none() && !self.is_rejected
    }

    pub fn add_item(&mut self, line: u64, item: Item, out: &mut NumberedItems) {
        if !self.is_rejected {
            self.flush_pending(out);
            self.has_situation = true;
            out.push((line, item));
        }
    }

    pub fn add_deferred_line(
        &mut self,
        line: u64,
        deferred_line: DeferredLine,
        out: &mut NumberedItems,
    ) {
        match deferred_line {
            _ if self.is_rejected => {}
            DeferredLine::Board => {
                self.is_document = true;
                self.has_text = true;
                self.flush_pending(out);
            }
            // A diagram starts with its Position ID, so the text above that may be a document's.
            DeferredLine::PositionId { id, has_prefix } if has_prefix || self.is_document => {
                self.flush_position_id(out);
                self.pending_position_id = Some((line, id));
            }
            DeferredLine::PositionId { id, .. } => {
                self.add_item(line, parse_gnubg_id(&id, None).into(), out)
            }
            DeferredLine::MatchId { id, is_labelled, fallback } => {
                let pending = self.pending_position_id.as_ref();
                match pending.map(|(first_line, position_id)| {
                    (*first_line, parse_gnubg_id(position_id, Some(&id)))
                }) {
                    Some((first_line, result)) if is_labelled || result.is_ok() => {
                        self.pending_position_id = None;
                        self.add_paired_id(first_line, result, out);
                    }
                    _ => self.add_text_line(line, fallback, out),
                }
            }
            DeferredLine::Text(text_line) => self.add_text_line(line, text_line, out),
        }
    }

    /// Outputs everything that waits. Call it at the end of the input.
    pub fn flush_pending(&mut self, out: &mut NumberedItems) {
        self.has_pending_id = false;
        for (line, text_line) in std::mem::take(&mut self.pending_lines) {
            if self.is_document {
                self.push_results(line, text_line.document_results, out);
            } else if self.has_situation || text_line.could_be_situation {
                self.push_results(line, text_line.list_results, out);
            } else {
                out.push((line, Item::Title));
            }
        }
        if let Some((line, id)) = self.pending_position_id.take() {
            self.push_results(line, [parse_gnubg_id(&id, None)], out);
        }
    }

    /// If text waits above the ID, both keep waiting, since the ID's board may follow.
    fn add_paired_id(&mut self, line: u64, result: ParseResult, out: &mut NumberedItems) {
        if self.pending_lines.is_empty() || self.has_pending_id {
            return self.add_item(line, result.into(), out);
        }
        let results = vec![result];
        let text_line = TextLine {
            list_results: results.clone(),
            document_results: results,
            could_be_situation: true,
            file_kind: None,
        };
        self.pending_lines.push((line, text_line));
        self.has_pending_id = true;
    }

    fn flush_position_id(&mut self, out: &mut NumberedItems) {
        if self.pending_position_id.is_some() {
            self.flush_pending(out);
        }
    }

    fn add_text_line(&mut self, line: u64, text_line: TextLine, out: &mut NumberedItems) {
        self.has_text = true;
        // A document may quote a match or a board.
        let is_quoted =
            |kind| self.is_document && matches!(kind, FileKind::Match | FileKind::ConwayBoard);
        if let Some(kind) = text_line.file_kind
            && !is_quoted(kind)
            && !self.has_situation
            && self.pending_position_id.is_none()
        {
            self.pending_lines.clear();
            self.add_item(line, Item::Bad(BadSituation::WrongFileKind(kind)), out);
            self.is_rejected = true;
        } else if !self.is_document || !text_line.document_results.is_empty() {
            self.flush_position_id(out);
            self.pending_lines.push((line, text_line));
            if self.is_document || self.pending_lines.len() >= MAX_PENDING_LINES {
                self.flush_pending(out);
            }
        }
    }

    fn push_results(
        &mut self,
        line: u64,
        results: impl IntoIterator<Item = ParseResult>,
        out: &mut NumberedItems,
    ) {
        for result in results {
            self.has_situation = true;
            out.push((line, result.into()));
        }
    }
}
