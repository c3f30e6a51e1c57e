//! Recognizing a kind of file from one of its lines, so that every reader can name a wrong one.

use std::fmt;

use crate::text::{split_digits, split_lines, strip_prefix_ignore_case};

/// A kind of file. `Display` gives its name in the plural.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum FileKind {
    /// Smart Game Format, in which GNU Backgammon saves.
    Sgf,
    /// A `.xg` or `.xgp` file.
    XgBinary,
    /// Any other file that is not text, such as a spreadsheet's own format.
    Binary,
    /// A position in Snowie's text format.
    SnowiePosition,
    /// OpenGammon's IDs.
    OpenGammonIds,
    /// A `.mat` match file.
    Match,
    /// Backgammon situations, as a list or in a text export.
    Situations,
    /// A board of Conway's Soldiers.
    ConwayBoard,
}

impl FileKind {
    /// The length of the prefix that [`Self::detect_in_prefix`] reads.
    pub(crate) const PREFIX_BYTES: usize = 4 << 10;

    /// Returns the kind that the first lines of `text` show, if any.
    pub(crate) fn detect_in_prefix(text: &[u8]) -> Option<Self> {
        let lines = split_lines(&text[..text.len().min(Self::PREFIX_BYTES)]);
        (1..).zip(lines).find_map(|(line_number, line)| Self::detect(line_number, line))
    }

    /// Returns the kind of file that has `line` as its line number `line_number`, if that shows.
    pub(crate) fn detect(line_number: u64, line: &[u8]) -> Option<Self> {
        let line = line.trim_ascii();
        let contains = |text: &str| memchr::memmem::find(line, text.as_bytes()).is_some();
        let count_fields = |separator: u8| {
            line.split(|&byte| byte == separator).filter(|field| !field.is_empty()).count()
        };
        let has_binary_signature = line.starts_with(b"PK\x03\x04")
            || line.starts_with(b"%PDF-")
            || memchr::memchr_iter(0, line).count() > 1;
        Some(match line {
            [b'R', b'G', b'M', b'H', ..] if line_number == 1 => Self::XgBinary,
            _ if line_number == 1 && has_binary_signature => Self::Binary,
            [b'(', b';', ..] if contains("[") => Self::Sgf,
            [b'0'..=b'9', ..] if is_snowie_position(line) => Self::SnowiePosition,
            _ if line.split(|byte| b" =".contains(byte)).any(is_opengammon_id) => {
                Self::OpenGammonIds
            }
            _ if is_match_row(line) => Self::Match,
            [b'X' | b'.', _, _, ..]
                if contains("X")
                    && contains(".")
                    && line.iter().all(|byte| b"X.".contains(byte)) =>
            {
                Self::ConwayBoard
            }
            [b';' | b'#', ..] => return None,
            [b'-' | b'0'..=b'9', ..] if count_fields(b',') >= 26 => Self::Situations,
            _ if contains("XGID=")
                || contains("|BAR|")
                || strip_prefix_ignore_case(line, "board:").is_some() =>
            {
                Self::Situations
            }
            _ if line.len() == 27 && line[14] == b':' && !contains(" ") => Self::Situations,
            _ => return None,
        })
    }

    pub(crate) fn get_plural_name(self) -> &'static str {
        match self {
            Self::Sgf => "SGF files",
            Self::XgBinary => "eXtreme Gammon's binary files",
            Self::Binary => "binary files",
            Self::SnowiePosition => "Snowie positions",
            Self::OpenGammonIds => "OpenGammon's OGIDs",
            Self::Match => "backgammon match files",
            Self::Situations => "backgammon situations and text exports",
            Self::ConwayBoard => "boards of Conway's Soldiers",
        }
    }
}

impl fmt::Display for FileKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.get_plural_name())
    }
}

/// An OGID has each side's checkers, and then a cube field such as `N0N`.
pub fn is_opengammon_id(word: &[u8]) -> bool {
    let cube_field = word.split(|&byte| byte == b':').nth(2);
    matches!(cube_field, Some([b'N' | b'W' | b'B' | b'D', b'0'..=b'9', b'N' | b'O' | b'T' | b'P']))
}

/// Whether `line` has Snowie's 38 to 40 fields, all integers but the two names.
fn is_snowie_position(line: &[u8]) -> bool {
    let fields = line.split(|&byte| byte == b';');
    let is_integer =
        |field: &&[u8]| str::from_utf8(field).is_ok_and(|text| text.parse::<i32>().is_ok());
    (36..=40).contains(&fields.filter(is_integer).count())
}

/// Whether `line` starts with a move number and a roll, as in `1) 61:`.
fn is_match_row(line: &[u8]) -> bool {
    let ([_, ..], [b')', cells @ ..]) = split_digits(line) else { return false };
    matches!(cells.trim_ascii_start(), [b'1'..=b'6', b'1'..=b'6', b':', ..])
}
