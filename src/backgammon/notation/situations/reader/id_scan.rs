//! Finding the IDs on a line, among labels and punctuation.

use crate::backgammon::notation::situations::formats::{
    BadId, BadSituation, Record, fibs, gnubg, xgid,
};
use crate::file_kind::is_opengammon_id;
use crate::text::{self, ByteSet, strip_prefix_ignore_case};

static WORD_SEPARATORS: ByteSet = ByteSet::new(b" \t\",;=()[]<>|");

/// The labels after which any word is an ID.
const POSITION_LABELS: [&str; 4] = ["Position ID", "Position-ID", "GNUbg ID", "GNUbgID"];
const MATCH_LABELS: [&str; 2] = ["Match ID", "Match-ID"];

pub enum IdValue<'a> {
    Complete(Result<Record, BadSituation>),
    /// A Position ID or a Match ID whose other half is not on the line.
    PositionId(&'a [u8]),
    MatchId(&'a [u8]),
}

/// A word that has the shape or the label of an ID.
pub struct FoundId<'a> {
    pub value: IdValue<'a>,
    pub is_labelled: bool,
}

impl FoundId<'_> {
    pub fn parse_record(&self) -> Result<Record, BadSituation> {
        match self.value {
            IdValue::Complete(ref result) => result.clone(),
            IdValue::PositionId(id) => parse_gnubg_id(id, None),
            IdValue::MatchId(_) => {
                Err(BadSituation::Id { format: gnubg::NAME, fault: BadId::NoPosition })
            }
        }
    }
}

/// The IDs of a line, valid or not, and the text around them.
#[derive(Default)]
pub struct IdScan<'a> {
    pub ids: Vec<FoundId<'a>>,
    pub prefix: &'a [u8],
    suffix: &'a [u8],
}

impl<'a> IdScan<'a> {
    pub fn new(line: &'a [u8]) -> Self {
        let mut scan = Self::default();
        for word in line.split(|byte| WORD_SEPARATORS.contains(byte) || !byte.is_ascii()) {
            let length =
                word.iter().rposition(|byte| !b".?!'".contains(byte)).map_or(0, |last| last + 1);
            let Some(range) = line.subslice_range(&word[..length]).filter(|_| length > 0) else {
                continue;
            };
            let is_first = scan.ids.is_empty();
            if scan.add_word(line, range.start, &word[..length]) {
                if is_first {
                    scan.prefix = &line[..range.start];
                }
                scan.suffix = &line[range.end..];
            }
        }
        scan
    }

    /// The text after the last ID, unless that is only punctuation or a new sentence.
    pub fn get_trailing_text(&self) -> Option<&'a [u8]> {
        let bracket_count = self.suffix.iter().take_while(|byte| b")]>'".contains(byte)).count();
        let text = text::trim_cell(&self.suffix[bracket_count..]);
        text.first().is_some_and(|first| !b".?!".contains(first)).then_some(text)
    }

    /// Adds the IDs in `word`, which is at `start` in `line`. Returns whether there are any.
    fn add_word(&mut self, line: &'a [u8], start: usize, word: &'a [u8]) -> bool {
        let colon_count = memchr::memchr_iter(b':', word).count();
        let is_board_line = colon_count >= 2 && strip_prefix_ignore_case(word, "board:").is_some();
        let xgid = strip_prefix_ignore_case(word, "XGID:").filter(|id| !id.is_empty());
        let has_xgid_label = xgid.is_some() || ends_with_label(&line[..start], &["XGID"]);
        let (result, is_labelled) = if is_opengammon_id(word) {
            (Err(BadSituation::Ogid), true)
        } else if is_board_line || colon_count >= 30 {
            (name_format(fibs::NAME, fibs::parse_record(word)), is_board_line)
        } else if has_xgid_label || colon_count >= 6 || xgid::starts_with_board(word) {
            (name_format(xgid::NAME, xgid::parse_record(xgid.unwrap_or(word))), has_xgid_label)
        } else {
            return self.add_gnubg_parts(line, start, word);
        };
        self.ids.push(FoundId { value: IdValue::Complete(result), is_labelled });
        true
    }

    fn add_gnubg_parts(&mut self, line: &'a [u8], mut start: usize, word: &'a [u8]) -> bool {
        let mut has_id = false;
        for part in word.split(|&byte| byte == b':') {
            let before = &line[..start];
            start += part.len() + 1;
            let has_position_label = ends_with_label(before, &POSITION_LABELS);
            let has_known_label = has_position_label || ends_with_label(before, &MATCH_LABELS);
            if part.is_empty() || !(has_id || has_known_label || gnubg::has_id_shape(part)) {
                continue;
            }
            let is_position = has_position_label || part.len() > gnubg::MATCH_ID_LENGTH;
            self.add_gnubg_half(
                part,
                is_position,
                has_known_label || ends_with_generic_label(before),
            );
            has_id = true;
        }
        has_id
    }

    /// Pairs `id` with the previous ID, if that is its other half.
    fn add_gnubg_half(&mut self, id: &'a [u8], is_position: bool, is_labelled: bool) {
        if let Some(previous) = self.ids.last_mut() {
            let pair = match previous.value {
                IdValue::PositionId(position_id) if !is_position => {
                    Some(parse_gnubg_id(position_id, Some(id)))
                }
                // A player's name can have the shape of a Match ID.
                IdValue::MatchId(match_id) => Some(parse_gnubg_id(id, Some(match_id)))
                    .filter(|pair| pair.is_ok() || !is_position),
                _ => None,
            };
            if let Some(result) = pair {
                *previous = FoundId {
                    value: IdValue::Complete(result),
                    is_labelled: is_labelled || previous.is_labelled,
                };
                return;
            }
        }
        let value = if is_position { IdValue::PositionId(id) } else { IdValue::MatchId(id) };
        self.ids.push(FoundId { value, is_labelled });
    }
}

/// Parses a line that is exactly one valid ID. Most lines are, and they need no scan.
#[inline]
pub fn parse_bare_id(line: &[u8]) -> Option<Record> {
    if let Some(id) = line.strip_prefix(b"XGID=") {
        xgid::parse_record(id).ok()
    } else if line.starts_with(b"board:") {
        fibs::parse_record(line).ok()
    } else {
        let (position_id, rest) = line.split_at_checked(gnubg::POSITION_ID_LENGTH)?;
        gnubg::parse_record(position_id, Some(rest.strip_prefix(b":")?)).ok()
    }
}

pub fn parse_gnubg_id(position_id: &[u8], match_id: Option<&[u8]>) -> Result<Record, BadSituation> {
    name_format(gnubg::NAME, gnubg::parse_record(position_id, match_id))
}

fn name_format(
    format: &'static str,
    result: Result<Record, BadId>,
) -> Result<Record, BadSituation> {
    result.map_err(|fault| BadSituation::Id { format, fault })
}

/// Returns `text` without a final `:` or `=`, if it has one.
fn strip_label_end(text: &[u8]) -> Option<&[u8]> {
    let [label @ .., b':' | b'='] = text.trim_ascii_end() else { return None };
    Some(label.trim_ascii_end())
}

fn ends_with_label(text: &[u8], labels: &[&str]) -> bool {
    strip_label_end(text).is_some_and(|text| {
        labels.iter().any(|label| {
            text[text.len().saturating_sub(label.len())..].eq_ignore_ascii_case(label.as_bytes())
        })
    })
}

/// Whether `text` ends with a label that has the word "ID", as GNU Backgammon's translations do.
fn ends_with_generic_label(text: &[u8]) -> bool {
    let words =
        strip_label_end(text).unwrap_or_default().rsplit(|byte| !byte.is_ascii_alphabetic());
    words.take(4).any(|word| word == b"ID")
}
