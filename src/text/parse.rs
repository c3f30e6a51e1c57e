//! Parsing primitives for typed and pasted text.

use std::borrow::Cow;

const ESCAPE: u8 = 0x1b;

/// Decodes `bytes` as UTF-8, with U+FFFD for each invalid sequence.
pub fn decode_chars(bytes: &[u8]) -> impl Iterator<Item = char> {
    bytes.utf8_chunks().flat_map(|chunk| {
        let replacement = (!chunk.invalid().is_empty()).then_some(char::REPLACEMENT_CHARACTER);
        chunk.valid().chars().chain(replacement)
    })
}

/// Replaces the dashes, spaces and quotes of a word processor by their ASCII forms, and removes
/// colour codes.
pub fn normalize_to_ascii(bytes: &[u8]) -> Cow<'_, [u8]> {
    // Unlike `all`, a fold has no early exit, so it is vectorized.
    let is_normal = |byte: u8| byte.is_ascii() & (byte != ESCAPE);
    if bytes.iter().fold(true, |are_normal, &byte| are_normal & is_normal(byte)) {
        return Cow::Borrowed(bytes);
    }
    let mut out = Vec::with_capacity(bytes.len());
    for chunk in strip_colour_codes(bytes).utf8_chunks() {
        for character in chunk.valid().chars() {
            match character {
                '\u{2010}'..='\u{2015}' | '\u{2212}' | '\u{fe63}' | '\u{ff0d}' => out.push(b'-'),
                '\u{201c}' | '\u{201d}' => out.push(b'"'),
                '\u{200b}' | '\u{feff}' => {}
                _ if character.is_whitespace() && !character.is_ascii() => out.push(b' '),
                _ => out.extend_from_slice(character.encode_utf8(&mut [0; 4]).as_bytes()),
            }
        }
        out.extend_from_slice(chunk.invalid());
    }
    Cow::Owned(out)
}

/// Removes each colour code of a terminal: an escape, `[`, numbers and `m`.
fn strip_colour_codes(bytes: &[u8]) -> Vec<u8> {
    let (mut stripped, mut copied_length) = (Vec::new(), 0);
    for start in memchr::memchr_iter(ESCAPE, bytes) {
        let Some(parameters) = bytes[start + 1..].strip_prefix(b"[") else { continue };
        let length =
            parameters.iter().take_while(|byte| matches!(byte, b'0'..=b'9' | b';')).count();
        if parameters.get(length) == Some(&b'm') {
            stripped.extend_from_slice(&bytes[copied_length..start]);
            copied_length = start + "\x1b[m".len() + length;
        }
    }
    stripped.extend_from_slice(&bytes[copied_length..]);
    stripped
}

/// A set of bytes as a lookup table, which is five times as fast as searching a slice.
pub struct ByteSet([bool; 256]);

impl ByteSet {
    pub const fn new(mut bytes: &[u8]) -> Self {
        let mut table = [false; 256];
        while let [byte, rest @ ..] = bytes {
            table[*byte as usize] = true;
            bytes = rest;
        }
        Self(table)
    }

    #[inline]
    pub fn contains(&self, byte: &u8) -> bool {
        self.0[usize::from(*byte)]
    }
}

/// Trims the whitespace, quotes and separators that a spreadsheet puts around a cell.
pub fn trim_cell(text: &[u8]) -> &[u8] {
    let is_content = |byte: &u8| !matches!(byte, b' ' | b'\t'..=b'\r' | b'"' | b',' | b';');
    let start = text.iter().position(is_content).unwrap_or(text.len());
    let end = text.iter().rposition(is_content).map_or(start, |last| last + 1);
    &text[start..end]
}

/// Returns the rest of `text` if it starts with `prefix` in any letter case.
#[inline]
pub fn strip_prefix_ignore_case<'a>(text: &'a [u8], prefix: &str) -> Option<&'a [u8]> {
    let (start, rest) = text.split_at_checked(prefix.len())?;
    start.eq_ignore_ascii_case(prefix.as_bytes()).then_some(rest)
}

/// Splits `text` after its leading decimal digits.
#[inline]
pub fn split_digits(text: &[u8]) -> (&[u8], &[u8]) {
    text.split_at(text.iter().take_while(|byte| byte.is_ascii_digit()).count())
}

/// Parses a non-empty string of decimal digits, saturating at `usize::MAX`.
#[inline]
pub fn parse_decimal(digits: &[u8]) -> Option<usize> {
    let append_digit = |value: usize, digit: &u8| {
        let next_value = || value.saturating_mul(10).saturating_add(usize::from(digit - b'0'));
        digit.is_ascii_digit().then(next_value)
    };
    if digits.is_empty() { None } else { digits.iter().try_fold(0, append_digit) }
}

/// Splits `text` into lines without their `\n`. A final line need not end in one.
pub fn split_lines(mut text: &[u8]) -> impl Iterator<Item = &[u8]> + Clone {
    std::iter::from_fn(move || {
        if text.is_empty() {
            return None;
        }
        let length = memchr::memchr(b'\n', text).unwrap_or(text.len());
        let line = &text[..length];
        text = text.get(length + 1..).unwrap_or_default();
        Some(line)
    })
}

/// Collects exactly `N` items into an array. The error is the actual count.
#[inline]
pub fn collect_exactly<T: Copy + Default, const N: usize>(
    items: impl Iterator<Item = T>,
) -> Result<[T; N], usize> {
    let mut array = [T::default(); N];
    let mut count = 0;
    for item in items {
        array[count.min(N - 1)] = item;
        count += 1;
    }
    if count == N { Ok(array) } else { Err(count) }
}
