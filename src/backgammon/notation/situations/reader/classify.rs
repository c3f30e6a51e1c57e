//! Classifying one line by itself. What it means can depend on the lines around it, which
//! [`ReaderState`](super::ReaderState) decides.

use std::borrow::Cow;

use super::id_scan::{FoundId, IdScan, IdValue, parse_bare_id};
use crate::FileKind;
use crate::backgammon::notation::situations::formats::tokenizer::Tokenizer;
use crate::backgammon::notation::situations::formats::{BadSituation, Record, lab};
use crate::text::{self, ByteSet, Excerpt};

/// A longer line is not scanned for IDs. No ID or line of analysis comes near this length.
const MAX_TEXT_BYTES: usize = 4096;
/// A line with this many numbers is a situation, valid or not. A line of analysis has up to 16.
const MIN_SITUATION_NUMBERS: usize = 20;
/// The points in half of a board. So many consecutive numbers are labels, never checker counts.
const HALF_BOARD_POINTS: usize = 12;

static CELL_SEPARATORS: ByteSet = ByteSet::new(b" \t,;\"");

pub type ParseResult = Result<Record, BadSituation>;

pub enum LineKind {
    /// A situation or an error, in a list and in a document alike. A line can give several.
    Situation(ParseResult),
    Deferred(DeferredLine),
}

/// A line whose meaning depends on the lines around it.
pub enum DeferredLine {
    /// The line of a diagram that shows that it is a board.
    Board,
    /// A valid Position ID, whose Match ID may be on a later line.
    PositionId {
        id: Box<[u8]>,
        has_prefix: bool,
    },
    /// A Match ID, and what the line means if no Position ID precedes it.
    MatchId {
        id: Box<[u8]>,
        is_labelled: bool,
        fallback: TextLine,
    },
    Text(TextLine),
}

pub struct TextLine {
    pub list_results: Vec<ParseResult>,
    pub document_results: Vec<ParseResult>,
    /// If false, the line is a title when it is above the first situation of a list.
    pub could_be_situation: bool,
    pub file_kind: Option<FileKind>,
}

/// Calls `on_kind` for what `line` holds. A blank line or a comment holds nothing.
pub fn classify_line(
    number: u64,
    line: &[u8],
    tokenizer: &mut Tokenizer,
    mut on_kind: impl FnMut(LineKind),
) {
    if let Some(record) = parse_bare_id(line) {
        return on_kind(LineKind::Situation(Ok(record)));
    }
    let content = strip_comment(line);
    let text = text::trim_cell(&content);
    if text.is_empty() {
        return;
    }
    let has_letter = text.iter().any(u8::is_ascii_alphabetic);
    let detect_kind =
        || FileKind::detect(number, line).filter(|&kind| kind != FileKind::Situations);
    let file_kind =
        if has_letter || number == 1 || text.contains(&b')') { detect_kind() } else { None };
    let scan = if has_letter && text.len() <= MAX_TEXT_BYTES {
        IdScan::new(text)
    } else {
        IdScan::default()
    };
    if is_board_label_row(text) && scan.ids.iter().all(|id| id.parse_record().is_err()) {
        return on_kind(LineKind::Deferred(DeferredLine::Board));
    }
    if !scan.ids.is_empty()
        && !has_many_numbers(scan.prefix)
        && file_kind.is_none_or(|kind| kind == FileKind::OpenGammonIds)
    {
        return classify_ids(&scan, file_kind, on_kind);
    }
    let is_situation = has_many_numbers(text)
        || (!has_letter && lab::starts_with_number_list(text) && !has_consecutive_numbers(text));
    if is_situation && file_kind.is_none() {
        return lab::parse_line(&content, tokenizer, |result| on_kind(LineKind::Situation(result)));
    }
    let is_numeric = is_situation || is_mostly_small_numbers(text);
    let error = match lab::parse_numbers(&content, tokenizer) {
        Err(error) if is_situation || (is_numeric && !has_letter) => error,
        _ => BadSituation::NotASituation(Excerpt::new(text)),
    };
    on_kind(LineKind::Deferred(DeferredLine::Text(TextLine {
        list_results: vec![Err(error)],
        document_results: Vec::new(),
        could_be_situation: is_numeric || is_spreadsheet_error(text),
        file_kind,
    })));
}

/// A list reports every invalid ID, and text after the last. A document reports only labelled IDs.
fn classify_ids(scan: &IdScan<'_>, file_kind: Option<FileKind>, mut on_kind: impl FnMut(LineKind)) {
    let mut list_results: Vec<_> = scan.ids.iter().map(FoundId::parse_record).collect();
    let reported_results =
        scan.ids.iter().zip(&list_results).filter(|(id, result)| id.is_labelled || result.is_ok());
    let document_results: Vec<_> = reported_results.map(|(_, result)| result.clone()).collect();
    if let Some(text) = scan.get_trailing_text()
        && list_results.iter().all(Result::is_ok)
    {
        list_results = vec![Err(BadSituation::AfterId(Excerpt::new(text)))];
    }
    let is_unambiguous = list_results == document_results && file_kind.is_none();
    let line = TextLine { list_results, document_results, could_be_situation: true, file_kind };
    let deferred_line = match scan.ids[..] {
        [FoundId { value: IdValue::MatchId(id), is_labelled }] => {
            DeferredLine::MatchId { id: id.into(), is_labelled, fallback: line }
        }
        [FoundId { value: IdValue::PositionId(id), .. }] if line.list_results[0].is_ok() => {
            DeferredLine::PositionId { id: id.into(), has_prefix: !scan.prefix.is_empty() }
        }
        _ if is_unambiguous => {
            for result in line.list_results {
                on_kind(LineKind::Situation(result));
            }
            return;
        }
        _ => DeferredLine::Text(line),
    };
    on_kind(LineKind::Deferred(deferred_line));
}

/// Removes a `#` comment, and the NUL that GNU Backgammon sends after each line.
fn strip_comment(line: &[u8]) -> Cow<'_, [u8]> {
    let line = line.trim_prefix(b"\0");
    // A player's name in a FIBS line may contain '#'.
    let is_in_name = |index: usize| {
        line[..index].last().is_some_and(|&byte| byte.is_ascii_alphabetic() || byte == b':')
    };
    let comment_start = memchr::memchr_iter(b'#', line).find(|&index| !is_in_name(index));
    let comment_start = comment_start.filter(|&index| !is_hash_error(&line[index..]));
    text::normalize_to_ascii(&line[..comment_start.unwrap_or(line.len())])
}

/// Whether `text` starts with `#` and capitals, as a spreadsheet's error value does in every
/// language: `#N/A`, `#WERT!`, `#¡VALOR!`, `#ЗНАЧ!`.
fn is_hash_error(text: &[u8]) -> bool {
    let Some(rest) = text.strip_prefix(b"#") else { return false };
    let iter_cell =
        || text::decode_chars(rest).take_while(|&character| !",;\t".contains(character));
    !rest.starts_with(b" ")
        && iter_cell().any(char::is_uppercase)
        && !iter_cell().any(char::is_lowercase)
}

/// `#N/A` and its translations, or LibreOffice's `Err:502` and its translations.
fn is_spreadsheet_error(line: &[u8]) -> bool {
    let first_cell = split_cells(line).next().unwrap_or_default();
    is_hash_error(line)
        || matches!(first_cell, [.., b'a'..=b'z', b':', b'5', b'0'..=b'9', b'0'..=b'9'])
}

/// Whether `line` starts with the point numbers of half a board, as in `+13-14-15-`, or has the bar.
fn is_board_label_row(line: &[u8]) -> bool {
    if line.len() > MAX_TEXT_BYTES {
        return false;
    }
    let numbers: Vec<_> = iter_numbers(line).take(HALF_BOARD_POINTS + 1).collect();
    let run_length = 1 + numbers.array_windows().take_while(|[a, b]| a.abs_diff(*b) == 1).count();
    let is_half_board = run_length == HALF_BOARD_POINTS
        && matches!([numbers[0], numbers[run_length - 1]], [1, 12] | [12, 1] | [13, 24] | [24, 13]);
    (is_half_board && !line.contains(&b',')) || memchr::memmem::find(line, b"|BAR|").is_some()
}

fn has_many_numbers(line: &[u8]) -> bool {
    iter_numbers(line).nth(MIN_SITUATION_NUMBERS - 1).is_some() && !has_consecutive_numbers(line)
}

fn is_mostly_small_numbers(line: &[u8]) -> bool {
    // In the assignment's own text, the letter o stands for 0.
    let is_small_number = |cell: &[u8]| {
        matches!(
            cell.trim_prefix(b"-").trim_prefix(b"+"),
            [b'0'..=b'9' | b'o' | b'O'] | [b'0'..=b'9', b'0'..=b'9']
        )
    };
    2 * split_cells(line).filter(|cell| is_small_number(cell)).count() > split_cells(line).count()
        && !has_consecutive_numbers(line)
}

/// Whether `line` has a run of numbers that ascend or descend by one, as a header row does.
fn has_consecutive_numbers(line: &[u8]) -> bool {
    let (mut previous, mut ascending_count, mut descending_count) = (0_usize, 0, 0);
    for number in iter_numbers(line) {
        ascending_count =
            if number.checked_sub(previous) == Some(1) { ascending_count + 1 } else { 1 };
        descending_count =
            if previous.checked_sub(number) == Some(1) { descending_count + 1 } else { 1 };
        if ascending_count.max(descending_count) >= HALF_BOARD_POINTS {
            return true;
        }
        previous = number;
    }
    false
}

fn split_cells(line: &[u8]) -> impl Iterator<Item = &[u8]> {
    line.split(|byte| CELL_SEPARATORS.contains(byte)).filter(|cell| !cell.is_empty())
}

/// The value of each run of digits.
fn iter_numbers(line: &[u8]) -> impl Iterator<Item = usize> {
    line.split(|byte| !byte.is_ascii_digit()).filter_map(text::parse_decimal)
}
